"""Whose pack the user's own text, PDFs and tables go in, and what a recipe keeps of them."""

import io
import re
from pathlib import Path

import pikepdf
import pytest
from PIL import Image

from making import SEED, built, campaign, numbered
from reading import Printed

ENTRIES = {"notes.md": 'text = "notes.md"', "pages.pdf": 'pdf = "pages.pdf"'}
ENTRIES["loot.csv"] = 'sheet = "table"\nfiles = "loot.csv"'
WORDS = {"notes.md": "vampire", "pages.pdf": "P1", "loot.csv": "Mimic"}


@pytest.fixture(autouse=True)
def files(run):
    Path("notes.md").write_text("The count is a vampire.")
    Path("loot.csv").write_text("d2,Find\n1,Mimic\n2,Bell\n")
    numbered(3)


def in_the_players_pack(run):
    players, gm = built(run)
    assert all(map(gm.says, WORDS.values()))
    return {name for name, words in WORDS.items() if players.says(words)}


def test_with_no_for_they_are_the_gms_and_every_build_gives_the_line_to_add(run):
    campaign("time", *ENTRIES.values())
    assert in_the_players_pack(run) == set()
    for command in (["build"], ["build", "--share"], ["build", "--count", 2], ["zine"]):
        said = run(*command).err
        for name in ENTRIES:
            assert f'{name} is for the GM only. To share it, add this line to its entry: for = "both"' in said


def test_an_entry_that_says_whose_it_is_gets_no_notice(run):
    campaign("time", *(f'{entry}\nfor = "both"' for entry in ENTRIES.values()))
    assert in_the_players_pack(run) == set(ENTRIES) and "GM only" not in run("build").err
    campaign("time", *(f'{entry}\nfor = "gm"' for entry in ENTRIES.values()))
    assert in_the_players_pack(run) == set() and "GM only" not in run("build").err


def test_for_above_the_first_entry_sets_the_default_but_a_table_must_ask(run):
    campaign("time", *ENTRIES.values(), head='for = "both"')
    assert in_the_players_pack(run) == {"notes.md", "pages.pdf"}
    campaign(
        "time", ENTRIES["notes.md"] + '\nfor = "gm"', ENTRIES["pages.pdf"], ENTRIES["loot.csv"], head='for = "both"'
    )
    assert in_the_players_pack(run) == {"pages.pdf"}


def test_a_table_alone_is_the_gms_unless_the_players_is_asked_for(run):
    assert run("table", "loot.csv", "--seed", SEED).code == 0
    assert [path.name for path in Path("output").iterdir()] == ["table-gm.pdf"]
    players = run.pdf("table", "loot.csv", "--for", "players", "--seed", SEED)
    assert players.says("Mimic") and SEED not in players.everything()


@pytest.mark.parametrize("resaved", [False, True])
def test_a_gms_edition_never_goes_to_the_players(run, resaved):
    assert run("locks", "--for", "gm", "--seed", "obsidian-owl", "-o", "key.pdf").code == 0
    if resaved:  # as a print-to-PDF driver leaves it: the pages alone
        with pikepdf.open(io.BytesIO(Path("key.pdf").read_bytes())) as theirs, pikepdf.new() as pdf:
            pdf.pages.extend(theirs.pages)
            pdf.save("key.pdf")
    campaign("time", 'pdf = "key.pdf"\nfor = "both"')
    players, gm = built(run)
    assert "obsidian" not in players.everything() and gm.says("obsidian-owl")
    assert "key.pdf is a GM’s copy" in run("build").err
    assert "obsidian" not in Printed(run("reprint", "output/gm.pdf", "--for", "players", "-o", "-").out).everything()
    assert "key.pdf is a GM’s copy" in run.refusal("zine", "key.pdf", "--for", "players")
    assert "Keep it to yourself" in run("zine", "key.pdf").err


def test_each_file_from_outside_the_campaigns_folder_is_named(run):
    Path("game").mkdir()
    Image.new("RGB", (40, 40), "red").save("seal.png")
    Path("game/inside.md").write_text("Words.\n\n![](../seal.png)\n")
    Path("game/link.csv").symlink_to(Path("loot.csv").resolve())
    entries = ['text = "../notes.md"', 'text = "inside.md"', 'sheet = "table"\nfiles = "link.csv"']
    campaign(*entries, name="game/campaign.toml")
    named = [line for line in run("build", "game").err.splitlines() if "outside" in line]
    assert all(any(name in line for line in named) for name in ("notes.md", "seal.png", "loot.csv"))
    assert not any("inside.md" in line for line in named)


@pytest.mark.parametrize("name", ENTRIES)
def test_what_is_printed_for_nobody_is_not_in_the_recipe(run, name):
    campaign("time", f'{ENTRIES[name]}\nfor = "players"\ncopies = 0')
    players, gm = built(run)
    assert name not in gm.everything() and f"({WORDS[name]})" not in gm.everything()
    assert name == "pages.pdf" or WORDS[name] not in gm.everything() + players.everything()


def test_a_recipe_holds_only_the_pages_that_were_used(run):
    campaign('pdf = "pages.pdf"\npages = "2"')
    _, gm = built(run)
    # A string may be written in letters or in hexadecimal.
    assert [bool(re.search(rf"\(P{n}\)|<503{n}>", gm.everything())) for n in (1, 2, 3)] == [False, True, False]
    Path("pages.pdf").unlink()
    assert run("reprint", "output/gm.pdf", "-o", "-").out == gm.content


@pytest.mark.parametrize("size", [(300, 200), (6000, 4000)])
def test_a_photograph_is_scaled_to_its_page_and_stored_once_without_its_exif(run, size):
    exif = Image.Exif()
    exif[0x013B] = "Photographer"
    Image.effect_mandelbrot((300, 200), (-2, -1, 1, 1), 50).resize(size).save("photo.jpg", exif=exif)
    Path("notes.md").write_text("![](photo.jpg)\n\nAgain:\n\n![](./photo.jpg)\n")
    campaign('text = "notes.md"\nfor = "both"\ncolumns = 1', head='paper = "letter"')
    for pack in built(run):
        with pikepdf.open(io.BytesIO(pack.content)) as pdf:
            streams = (thing for thing in pdf.objects if isinstance(thing, pikepdf.Stream))
            (photo,) = (one for one in streams if one.get("/Subtype") == "/Image")
            assert min(size[0], 7 * 300) <= photo.Width <= min(size[0], 8.5 * 300)
            assert len(pack.content) < len(photo.read_raw_bytes()) + 60_000
        assert "Photographer" not in pack.everything()


def test_a_page_of_the_gms_prose_is_known_by_its_secrets(run):
    Path("notes.md").write_text("The count is kind. ||He is a vampire.||")
    campaign(ENTRIES["notes.md"])
    with pikepdf.open(io.BytesIO(built(run)[1].content)) as theirs, pikepdf.new() as pdf:
        pdf.pages.extend(theirs.pages)
        pdf.save("key.pdf")
    assert "key.pdf is a GM’s copy" in run.refusal("zine", "key.pdf", "--for", "players")
