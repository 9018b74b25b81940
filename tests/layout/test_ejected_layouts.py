"""Ejected layouts, new sheets and themes."""

import shutil
from pathlib import Path

import pikepdf
import pytest

from handbill.folders import FONTS
from handbill.sheets import catalog
from making import built, campaign, structure
from reading import command

EXAMPLE = Path(__file__).parents[2] / "examples" / "new-sheet"


def edit(path, old, new):
    text = Path(path).read_text(encoding="utf-8")
    assert old in text
    Path(path).write_text(text.replace(old, new), encoding="utf-8")


@pytest.mark.parametrize("name", catalog.names())
@pytest.mark.sweep
def test_every_sheet_prints_the_same_from_its_ejected_layouts(run, name):
    assert run("eject", name).code == 0
    for edition in catalog.find(name).editions:
        flags = [*command(name), "--for", edition, "--format", "svg", "--page", 1]
        assert run.output(*flags, "--layouts", "my-layouts") == run.output(*flags)


def test_edits_to_the_layout_and_the_tables_are_used_and_never_overwritten(run):
    run("eject", "swamp", "-o", "mine")
    edit("mine/swamp/players.xml.j2", "The damp gets in.", "Mind the leeches.")
    edit("mine/swamp-tables.md", "| 1 | ", "| 1 | Frogs everywhere. ")
    assert "swamp/players.xml.j2 is there already" in run("eject", "swamp", "-o", "mine").err
    assert run.pdf("swamp", "--layouts", "mine").says("Mind the leeches.")
    assert run.pdf("swamp", "--layouts", "mine", "--for", "gm", "--prerolled", 60).says("Frogs everywhere.")
    campaign("swamp", head="cover = true\ncontents = true\ncredits = true")
    assert built(run, "--layouts", "mine")[0].says("Mind the leeches.")
    assert "--layouts DIR" in run("reprint", "output/gm.pdf").err
    shutil.copytree("mine", "layouts")
    assert not built(run)[0].says("Mind the leeches.")


def test_the_worked_example_of_a_new_sheet_keeps_its_secrets(run):
    players, gm = (run.data("omens", "--layouts", EXAMPLE, "--for", edition) for edition in ("players", "gm"))
    assert players["drawn"] == gm["drawn"] and len(set(gm["drawn"]["signs"])) == 6 and "secrets" not in players
    meanings = gm["secrets"]["meanings"]
    assert all(map(run.pdf("omens", f"--layouts={EXAMPLE}", "--for", "gm").says, meanings))
    assert not any(map(run.pdf("omens", "--layouts", EXAMPLE).says, meanings))
    campaign("omens")
    assert built(run, "--layouts", EXAMPLE)[0].says("Omens")
    assert "no sheet called 'omens'" in run.refusal("build")


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("{{ nothing }}", "line 3: 'nothing' is undefined"),
        ("{% if %}", "line 3: Expected an expression"),
        ("{{ 1 / 0 }}", "line 3: division by zero"),
        ("<paragraph>", "not well-formed"),
        ("<paragraph>Kick & smash</paragraph>", "Kick & smash</paragraph>"),
        ("{{ “Word” }}", "line 3: unexpected char '“'. Quotes inside braces must be straight"),
        ("<blink/>", "no box <blink>"),
        ("{% macro a(p) %}<script/>{% endmacro %}<figure draw='{{ later(a) }}'/>", "cannot use <script>"),
        ("{% macro a(p) %}<image href='x.png'/>{% endmacro %}<figure draw='{{ later(a) }}'/>", "its own PNG"),
        ("{{ data.__class__.__mro__ }}", "unsafe"),
        ("{{ ruler.fonts.shape('a', 'text') }}", "unsafe"),
        ("{{ '{0.__class__}'.format(data) }}", "unsafe"),
        ("{{ drawing('map.chart') }}", "line 3"),
        ("{{ 'a' * 10 ** 10 }}", "too big"),
        ("{% include '../diary.txt' %}", "no layout '../diary.txt'"),
        ("{% include 'link.txt' %}", "no layout 'link.txt'"),
    ],
)
def test_a_layout_that_is_faulty_or_reaches_out_is_refused_at_its_line(run, body, words):
    Path("diary.txt").write_text("<paragraph>Mine</paragraph>")
    Path("mine/swamp").mkdir(parents=True)
    Path("mine/link.txt").symlink_to("../diary.txt")
    Path("mine/swamp/players.xml.j2").write_text(
        f'{{% extends "base.xml.j2" %}}\n{{% block body %}}\n{body}{{% endblock %}}'
    )
    said = run.refusal("swamp", "--layouts", "mine", "--for", "players")
    assert "swamp/players.xml.j2" in said and words in said


def test_a_folder_from_a_newer_handbill_or_none_at_all(run):
    assert "handbill eject" in run.refusal("swamp", "--layouts", "gone")
    run("eject", "prose")
    edit("my-layouts/layouts.toml", "format = 2", "format = 9")
    assert "newer Handbill" in run.refusal("swamp", "--layouts", "my-layouts")


def test_a_theme_sets_fonts_and_one_colour_and_black_stays_on_one_plate(run):
    shutil.copy(FONTS / "DejaVuSans.ttf", "Plain.ttf")
    Path("theme.toml").write_text('format = 1\naccent = "#336699"\nheadings = "Plain.ttf"')
    assert run("swamp", "--theme", "theme.toml", "-o", "themed.pdf").code == 0
    with structure("themed.pdf") as pdf:
        steps = pikepdf.parse_content_stream(pdf.pages[0], "rg RG")
        assert {tuple(map(float, step.operands)) for step in steps} == {(0.2, 0.4, 0.6)}
        fonts = " ".join(str(font.BaseFont) for _, font in pdf.pages[0].Resources.Font.items())
    assert "DejaVuSans" in fonts and "Alegreya" not in fonts
    Path("theme.toml").write_text('format = 1\nacent = "red"\ntext = "gone.ttf"')
    said = run.refusal("swamp", "--theme", "theme.toml")
    assert "line 2" in said and "Did you mean 'accent'" in said and "line 3: 'gone.ttf': cannot read" in said
