"""Layouts that were ejected in format 1 still print, whichever of their files the user has kept.

The archive holds the first release's layouts, and for each sheet the files that it ejected and the words it printed.
"""

import json
import re
from collections import Counter
from pathlib import Path
from zipfile import ZipFile

import pytest

from handbill.sheets import catalog
from making import built

ARCHIVE, BOOK = Path(__file__).parent / "layouts-1.zip", Path(__file__).parents[1] / "reference" / "book"
with ZipFile(ARCHIVE) as archive:
    EJECTED = json.loads(archive.read("ejected.json"))
SHEETS = [name for name in EJECTED if name in catalog.names()]
# A journey's kept words include its games', whose layouts are ejected under their own names.
ENCLOSED = {"journey": ("desert", "forest", "jungle", "mountain", "ocean", "swamp", "tundra")}
# The release did not eject these with their sheet, so a user who has no copy of them gets today's words.
INCLUDED = {"time": ("time-dungeon.xml.j2", "time-wilderness.xml.j2", "time-parts.xml.j2", "figures/time.svg.j2")}


def eject(*files):
    with ZipFile(ARCHIVE) as archive:
        archive.extractall("mine", [*files, "layouts.toml"])


def share_kept(words, printed):
    """Which of a map's hexes have room for their numbers is the drawing's affair."""
    wanted = Counter(word for word in words.split() if not re.fullmatch(r"[01]\d[01]\d", word))
    return (wanted & Counter(printed.text.split())).total() / wanted.total()


@pytest.mark.parametrize("sheet", SHEETS)
def test_a_whole_folder_prints_the_words_that_it_did_and_is_left_as_it_was(run, sheet):
    for name in (sheet, *ENCLOSED.get(sheet, ())):
        eject(*EJECTED[name]["files"], *INCLUDED.get(name, ()))
    before = {path: path.read_bytes() for path in Path("mine").rglob("*.*")}
    for command, words in EJECTED[sheet]["printed"].items():
        assert share_kept(words, run.pdf(*command.split(), "--format", "pdf", "--layouts", "mine")) > 0.97
    assert {path: path.read_bytes() for path in Path("mine").rglob("*.*")} == before


@pytest.mark.parametrize("sheet", INCLUDED)
def test_a_folder_that_only_includes_built_in_files_prints_todays_words(run, sheet):
    eject(*EJECTED[sheet]["files"])
    for command in map(str.split, EJECTED[sheet]["printed"]):
        assert share_kept(run.pdf(*command).text, run.pdf(*command, "--layouts", "mine")) > 0.97


@pytest.mark.parametrize(("sheet", "file"), [(s, f) for s in SHEETS for f in EJECTED[s]["files"] if f.endswith(".j2")])
@pytest.mark.sweep(8)
def test_any_one_file_works_among_todays(run, sheet, file):
    eject(file)
    for command, words in EJECTED[sheet]["printed"].items():
        assert share_kept(words, run.pdf(*command.split(), "--format", "pdf", "--layouts", "mine")) > 0.6


@pytest.mark.parametrize("files", [EJECTED["book"]["files"], *([file] for file in EJECTED["book"]["files"])], ids=str)
def test_a_books_own_pages(run, files):
    eject(*files)
    players, gm = built(run, BOOK, "--share", "--layouts", "mine", "-o", "output")
    assert players.says("Odo the miller") and not players.says("poisoned") and gm.says("Secret: What Odo knows")


@pytest.mark.parametrize("sheet", SHEETS)
def test_the_users_file_is_the_one_that_is_read(run, sheet):
    file = next(file for file in EJECTED[sheet]["files"] if file.startswith(f"{sheet}-gm") or "-players" in file)
    eject(file)
    Path("mine", file).write_text("\n{{ 1 + }}")
    said = (run(*command.split(), "--layouts", "mine").err for command in EJECTED[sheet]["printed"])
    assert any(f"{file}, line 2" in one for one in said)


def test_ejecting_into_such_a_folder_keeps_its_edits(run):
    eject(*EJECTED["swamp"]["files"])
    (base := Path("mine/base.xml.j2")).write_text(base.read_text("utf-8").replace("Players’ copy", "Ours"), "utf-8")
    (rules := Path("mine/swamp-players.xml.j2")).write_text(
        rules.read_text("utf-8").replace("gets in", "wins"), "utf-8"
    )
    assert run("eject", "swamp", "-o", "mine").code == 0 and run("eject", "forest", "-o", "mine").code == 0
    assert run.pdf("swamp", "--layouts", "mine").says("The damp wins.")
    assert run.pdf("forest", "--layouts", "mine").says("Ours")
