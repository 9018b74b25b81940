"""A word is planted in each hiding place, in each format. It must be in no players' file, however that is made."""

import json
import re
from pathlib import Path

import pytest

import handbill
import hiding
from hiding import OPEN, SECRET, UNSEEN
from making import built, campaign
from reading import Printed

ROLLS = [["d4", "Find"], ["1", OPEN], ["2", "Bell"], ["3", "Boot"], ["4", "Eel"]]
GOODS = [["Item", "Price"], [OPEN, "5 gp"], ["Bell", "1 gp"], ["Boot", "2 sp"], ["Eel", "3 cp"]]
CHART = [
    [f"Column {sides}" for sides in (4, 6, 8, 10, 12, 20)],
    *([OPEN * (row <= sides) for sides in (4, 6, 8, 10, 12, 20)] for row in range(1, 21)),
]
CREATURES = [["Name", "Moves"], [OPEN, "fly"], ["Bell", "walk"], ["Boot", "walk"], ["Eel", "swim"], ["Owl", "fly"]]
CAMPS = [["d4", "Entry"], *ROLLS[1:]]
NAMES = [["Name", "Land"], *([f"Kar{a}{b}ak", "North"] for a in "aeiou" for b in "lmn")]
MONTHS = [["Month", "Temperature (°C)", "Rain (mm)", "Remark"], *([str(n), "9", "50", "Wet"] for n in range(1, 13))]

# How each sheet is given a file, with the grid that it takes and the column that holds its words.
SHEETS = {
    "table": ('sheet = "table"\nfiles', ROLLS, 1),
    "rolled table": ('sheet = "table"\nroll = 40\nfiles', ROLLS, 1),
    "cards": ('sheet = "cards"\nbacks = "long"\nfiles', [["Name", "Text"], *GOODS[1:]], 0),
    "prices": ('sheet = "prices"\nnews = 2\nfiles', GOODS, 0),
    "shop": ('sheet = "shop"\nprices', GOODS, 0),
    "columns": ('sheet = "columns"\nfiles', CHART, 5),
    "shapes": ('sheet = "shapes"\nbestiary', CREATURES, 0),
    "edited tables": ('sheet = "swamp"\ndry_ground = 5\ntables', CAMPS, 1),
    "map names": ('sheet = "map"\nregion = "6x6"\nnames', NAMES, 0),
    "climate": ('sheet = "weather"\nfigures', MONTHS, 3),
    "text": ("text", ROLLS, 1),
}
LISTS = {
    "table": ["1. Lantern", "2. Bell", "3. Boot", "4. Eel"],
    "cards": ["- Lantern", "- Bell", "- Boot", "- Eel"],
    "prices": ["Lantern 5 gp", "Bell 1 gp", "Boot 2 sp"],
    "shapes": ["Lantern", "Bell", "Boot", "Eel"],
    "text": ["Lantern light.", "Bell song.", "Boot leather."],
}
PRINTS_ALL = ("table", "cards", "prices", "shop", "text")


def every_file():
    for sheet, (_, grid, at) in SHEETS.items():
        for name, content in hiding.grid_files(grid, at):
            prose = name.endswith((".md", ".html", ".docx")) and "label" not in name
            # Edited tables need a title, which a sheet of a workbook or a heading gives.
            if sheet == "edited tables" and name.endswith(".md") and "front" not in name:
                yield sheet, name, f"## Dry ground\n\n{content}"
            elif sheet != "edited tables" and (prose or sheet != "text"):
                yield sheet, name, content
    for sheet, lines in LISTS.items():
        yield from ((sheet, f"list {name}", content) for name, content in hiding.list_files(lines))
    yield from ((sheet, *file) for sheet in ("table", "rolled table", "cards") for file in hiding.generator_files())


FILES = {f"{sheet}: {name}": (sheet, name, content) for sheet, name, content in every_file()}
# A year needs all its months, and these two sheets have no use for a column with no heading.
REFUSED = {
    which: FILES.pop(which)
    for which in list(FILES)
    if re.fullmatch(r"climate: (?!undisplayed)\w+ row\.\w+|(columns|shapes): note with a comma.csv", which)
}


def written(name, content):
    content = content() if callable(content) else content
    Path(file := "mine" + Path(name).suffix).write_bytes(content.encode() if isinstance(content, str) else content)
    return file


def holds(content, word):
    return word.lower() in Printed(content).everything().lower()


def rolled_from(sheet, file):
    *keys, option = SHEETS[sheet][0].split("\n")
    name, *options = ([key.strip(), json.loads(value)] for key, value in (line.split("=") for line in keys))
    return handbill.roll(name[1], seed="planted", **dict(options), **{option: file})


@pytest.mark.parametrize("which", [which for which, (sheet, *_) in FILES.items() if sheet != "text"])
@pytest.mark.sweep(12)
def test_a_sheet_keeps_it_from_the_players_and_marks_it_for_the_gm(run, which):
    sheet, name, content = FILES[which]
    rolled = rolled_from(sheet, file := written(name, content))
    players, gm = rolled.edition("players"), rolled.edition("gm")
    formats = [players.json(), *(part for kind in rolled.sheet.writers for part in players.parts(kind).values())]
    for word in (SECRET, UNSEEN):
        assert not holds(players.pdf(), word) and word.lower().encode() not in b"".join(formats).lower()
    assert not holds(gm.pdf(), UNSEEN)
    if sheet in PRINTS_ALL:
        assert Printed(players.pdf()).says(OPEN)
    if sheet in PRINTS_ALL and rolled.notices and "lazy" not in name and not any("left out" in w for w in gm.warnings):
        assert Printed(gm.pdf()).says(SECRET) and Printed(gm.pdf()).says("⟦secret:")
    # The recipe keeps secrets as secrets.
    Path(file).unlink()
    gm.save("gm.pdf")
    assert list(handbill.reprint("gm.pdf", edition="players").files.values()) == [players.pdf()]


@pytest.mark.parametrize("which", REFUSED)
def test_a_file_that_will_not_do_without_it_is_refused(run, which):
    sheet, name, content = REFUSED[which]
    with pytest.raises(handbill.HandbillError, match="Unhide it" if sheet == "climate" else "column"):
        rolled_from(sheet, written(name, content))


def players_files(run):
    """Every way to make one from the campaign."""
    yield built(run)[0].content
    yield built(run, "--share", "--fillable", "--bleed", "3mm", "--paper", "a4")[0].content
    yield run("reprint", "output/gm.pdf", "--for", "players", "-o", "-").out
    yield run("zine", "-o", "-").out
    yield run("zine", "output/players.pdf", "-o", "-").out
    assert run("init", "found", "--from", "output/gm.pdf").code == 0
    yield built(run, "found", folder="found/output")[0].content


@pytest.mark.parametrize("which", [which for which, (sheet, *_) in FILES.items() if sheet == "text"])
@pytest.mark.sweep(4)
def test_prose_keeps_it_from_the_players_and_marks_it_for_the_gm(run, which):
    _, name, content = FILES[which]
    campaign(f'text = "{written(name, content)}"\nfor = "both"')
    players, gm = built(run)
    assert players.says(OPEN) and not holds(players.content, SECRET) and not holds(players.content, UNSEEN)
    assert not holds(gm.content, UNSEEN) and not {"|", "%%", "secret", "[!"} & set(
        players.text.split() + gm.text.split()
    )
    if "what is hidden" in run("build").err:
        assert gm.says(SECRET) and (gm.says("⟦secret:") or gm.says("Secret:"))
    assert run("reprint", "output/gm.pdf", "--for", "players", "-o", "-").out == players.content


@pytest.mark.parametrize("which", list(FILES)[::29])
@pytest.mark.sweep(6)
def test_no_way_of_building_lets_it_through(run, which):
    sheet, name, content = FILES[which]
    campaign(f'{SHEETS[sheet][0]} = "{written(name, content)}"\nfor = "both"')
    for pdf in players_files(run):
        assert not holds(pdf, SECRET) and not holds(pdf, UNSEEN)


@pytest.mark.parametrize(("name", "content"), list(hiding.pdf_files()), ids=[name for name, _ in hiding.pdf_files()])
def test_what_cannot_be_seen_on_a_pdfs_page_is_not_in_the_players_file(run, name, content):
    file = written(name, content)
    assert holds(Path(file).read_bytes(), SECRET)
    campaign(f'pdf = "{file}"\nfor = "both"')
    rasterised = "rasterised" in run("build").err
    partly = name.startswith(("half", "picture cropped", "picture clipped", "picture fogged", "hidden layer within"))
    assert rasterised == partly
    for pdf in (
        (*players_files(run), run("zine", file, "-o", "-").out) if partly or "crop" in name else [built(run)[0].content]
    ):
        assert not holds(pdf, SECRET) and "100 288 m" not in Printed(pdf).everything()
        assert partly or Printed(pdf).says(OPEN)
