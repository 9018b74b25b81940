"""Every command in the manual runs, every link leads somewhere, and the gallery is that of today's sheets."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image, ImageChops, ImageStat

import make_gallery
from handbill.kit.options import flag
from handbill.sheets import catalog

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
TEXTS = {page.relative_to(ROOT).as_posix(): page.read_text(encoding="utf-8") for page in PAGES}
STALE = "Run docs/make_gallery.py, and look at what changed."


def commands(text):
    """In order: the lines of each shell block, and the commands in the first column of a table."""
    found = re.findall(r"^```sh\n(.*?)^```|^\| `(handbill [^`]*)` \|", text, re.S | re.M)
    lines = (line for block, cell in found for line in (block or cell).replace("\\\n", "").splitlines())
    return [shlex.split(line, comments=True)[1:] for line in lines if line.startswith("handbill ")]


def saved_files(text):
    return re.findall(r"as `([\w.-]+)`:\n\n```\w*\n(.*?)```", text, re.S)


# The gallery's commands are the sheets' examples, which the tests of reprinting run.
@pytest.mark.parametrize("page", [page for page, text in TEXTS.items() if commands(text) and "gallery" not in page])
def test_every_command_runs(run, page):
    shutil.copytree(ROOT / "examples", "examples")
    for name, content in (file for text in TEXTS.values() for file in saved_files(text)):
        Path(name).write_text(content, encoding="utf-8")
    examples = [[sheet.name, *shlex.split(sheet.example)] for sheet in catalog.every_sheet()]
    for words in (words for words in commands(TEXTS[page]) if words not in examples):
        words = words[: words.index(">")] if ">" in words else words
        # These never end or write to the desktop, and have tests of their own.
        result = run(*words, *["--help"] * ("--watch" in words or words[0] in ("studio", "shortcut")))
        assert result.code == 0, (words, result.err)


def test_the_campaign_file_and_the_new_sheet_that_the_manual_shows_work(run):
    Path("campaign.toml").write_text(re.search(r"```toml\n(.*?)```", TEXTS["docs/recipes/game-night.md"], re.S)[1])
    assert "Locks (2 copies)" in run("build").err
    section = TEXTS["docs/recipes/making-it-yours.md"].partition("## A new sheet")[2]
    for name, content in zip(
        ["omens.toml", "omens-players.xml.j2"], re.findall(r"```\w+\n(.*?)```", section, re.S), strict=False
    ):
        Path(name).write_text(content)
    assert run.pdf("omens", "--layouts", ".").text.count("Meaning") == 2


@pytest.mark.parametrize("page", TEXTS)
def test_every_link_leads_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", TEXTS[page], flags=re.S)
    for path, anchor in re.findall(r'(?:\]\(|src=")(?!http)([^)#"]*)#?([^)"]*)', prose):
        target = (ROOT / page).parent / path if path else ROOT / page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def test_the_gallery_is_not_stale():
    assert TEXTS["docs/gallery.md"] == make_gallery.gallery(), STALE


@pytest.mark.parametrize("sheet", catalog.every_sheet(), ids=catalog.names())
def test_a_sheets_picture_and_page_are_not_stale(sheet):
    with Image.open(ROOT / "docs" / "pictures" / f"{sheet.name}.png") as kept:
        difference = ImageChops.difference(kept.convert("L").reduce(3), make_gallery.picture(sheet).reduce(3))
    assert ImageStat.Stat(difference).mean[0] < 2.5, STALE
    page = TEXTS[f"docs/sheets/{sheet.name}.md"]
    listed = set(re.findall(r"^\| `(--[\w-]+)", page, re.M)) - {
        "--format",
        "--tables",
        "--for",
        "--seed",
        "--bare",
        "--paper",
        "--tile",
    }
    assert listed <= {flag(option.name) for option in sheet.options.declared()}


@pytest.mark.parametrize("name", [*catalog.names(), *catalog.books()])
def test_every_option_is_described(name):
    """On its sheet's page, or on that of the map or the weather whose options it takes."""
    sheet = catalog.find(name)
    pages = [f"docs/sheets/{one}.md" for one in (name, *sheet.follows)]
    described = set(re.findall(r"--[\w-]+", " ".join(TEXTS[page] for page in (*pages, "docs/recipes/world.md"))))
    assert {flag(option.name) for option in sheet.options.declared() if not option.kind.positional} <= described


@pytest.mark.parametrize(("typed", "offered"), [("handbill sw", "swamp"), ("handbill map --fla", "--flavour")])
def test_shell_completion(typed, offered):
    settings = {"_HANDBILL_COMPLETE": "bash_complete", "COMP_WORDS": typed, "COMP_CWORD": str(typed.count(" "))}
    done = subprocess.run([sys.executable, "-m", "handbill"], env=os.environ | settings, capture_output=True, text=True)
    assert done.stdout.split() == [f"plain,{offered}"]
