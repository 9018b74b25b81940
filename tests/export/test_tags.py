"""Every PDF of Handbill's own pages is tagged, in reading order, and meets PDF/UA-1."""

import io
import shlex
import shutil
import subprocess
from pathlib import Path

import pikepdf
import pytest

from making import campaign, numbered, picture
from test_examples import COMMANDS, EXAMPLES

DIALECTS = Path(__file__).parents[1] / "prose/dialects"


def elements(element):
    yield element
    for child in element.K if isinstance(element.K, pikepdf.Array) else [element.K]:
        if isinstance(child, pikepdf.Dictionary) and "/S" in child:
            yield from elements(child)


@pytest.mark.skipif(not shutil.which("verapdf"), reason="not installed: verapdf")
def test_verapdf_finds_no_failure(run):
    shutil.copytree(EXAMPLES, ".", dirs_exist_ok=True, ignore=shutil.ignore_patterns("output"))
    shutil.copytree(DIALECTS, ".", dirs_exist_ok=True)
    picture("tall.png")
    commands = [["sampler"], *map(shlex.split, COMMANDS.values()), ["map", "--tile", "2x2"], ["testpage"]]
    commands += [["build", name, "--share", "--fillable", "-o", f"output/{name}"] for name in ("game-night", "zine")]
    commands += [
        ["zine", "zine/campaign.toml", "--printer", "drivethru"],
        ["atlas", "--seed", "small", "--region", "6x6"],
        ["text", *sorted(map(str, Path().glob("[ho]*.md")))],
    ]
    for command in commands:
        assert (result := run(*command)).code == 0, result.err
    files = sorted(map(str, Path("output").rglob("*.pdf")))
    checked = subprocess.run(["verapdf", "-f", "ua1", "--format", "text", "-v", *files], capture_output=True, text=True)
    assert checked.stdout.splitlines() == [f"PASS {Path(file).resolve()} ua1" for file in files]


def test_prose_is_tagged_for_what_it_is(run):
    picture("eel.png")
    long = "Eels run uphill when nobody is looking. " * 150
    text = (
        f"# Eels\n\n#### Deep\n\n{long}[^1]\n\n[^1]: Rarely.\n\n- [ ] One\n\n|a|b|\n|-|-|\n|1|2|\n\n![An eel](eel.png)"
    )
    Path("a.md").write_text(text)
    with pikepdf.open(io.BytesIO(run.output("text", "a.md", "--paper", "a5", "--fillable"))) as pdf:
        found = list(elements(pdf.Root.StructTreeRoot.K))
        assert " ".join(str(one.S)[1:] for one in found) == (
            "Document H1 H2 P L LI Lbl Form LBody P Table TR TH TH TR TD TD Sect Figure P Note Lbl P"
        )
        assert [str(one.Alt) for one in found if "/Alt" in one] == ["An eel"]
        assert [str(field.TU) for field in pdf.Root.AcroForm.Fields] == ["One: box 1"]


def test_a_booklet_is_read_in_the_order_of_its_pages_and_not_of_its_sheets(run):
    Path("a.md").write_text("\n\n\\page\n\n".join(f"Page {n}." for n in range(8)))
    with pikepdf.open(io.BytesIO(run.output("zine", campaign('text = "a.md"\nfor = "both"'), seeded=False))) as pdf:
        paragraphs = [one for one in elements(pdf.Root.StructTreeRoot.K) if one.S == "/P"]
        assert [pikepdf.Page(one.Pg).index for one in paragraphs] == [0, 1, 2, 3, 3, 2, 1, 0]


def test_only_a_file_of_handbills_own_pages_claims_to_conform(run):
    campaign("swamp", f'pdf = "{numbered(1)}"')
    assert run("build").code == 0
    claims = [b"<pdfuaid:part>1<" in Path(f"output/{name}.pdf").read_bytes() for name in ("players", "gm")]
    assert claims == [True, False]
