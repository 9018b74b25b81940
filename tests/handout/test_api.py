"""The Python API, which must give just what the command gives."""

import dataclasses
import re
import shutil
from pathlib import Path

import pytest

import handbill
from handbill.sheets import catalog
from handbill.sheets.locks import rules as locks
from reading import Printed


def test_python_values_give_the_same_bytes_as_typed_ones(run):
    made = handbill.make(
        "locks", seed=42, edition="gm", actions=["Tap", "Turn", "Tug"], solutions={"Tin": "CAC"}, prerolled=3
    )
    flags = [
        "locks",
        "--seed",
        "42",
        "--for",
        "gm",
        "--actions",
        "Tap, Turn,Tug",
        "--solutions",
        "Tin=CAC",
        "--prerolled",
        3,
    ]
    assert made.pdf() == run.output(*flags)
    assert made.svg() == run.output(*flags, "--format", "svg")
    assert made.png(dpi=40) == run.output(*flags, "--format", "png", "--dpi", 40)
    assert made.data == run.data(*flags)
    assert made.data["handbill"] == {"version": 1, "sheet": "locks", "revision": 1, "edition": "gm", "seed": "42"}


def test_both_editions_come_from_one_roll_and_the_players_knows_no_secret():
    rolled = handbill.roll("locks")
    players, gm = map(rolled.edition, rolled.editions)
    assert (players.seed, gm.seed) == (None, rolled.seed)
    assert rolled.seed not in repr(players)
    assert not re.search("letters='[ABC]", repr(players))


def test_mistakes_are_raised_together():
    with pytest.raises(handbill.HandbillError) as raised:
        handbill.make("locks", famly="Elf", paper="big")
    assert [mistake.where for mistake in raised.value.mistakes] == ["--famly", "--paper"]
    assert "Did you mean 'family'?" in str(raised.value)
    with pytest.raises(handbill.HandbillError, match="Did you mean 'swamp'"):
        handbill.make("swamps")


def test_a_sheet_with_one_edition(run, monkeypatch):
    monkeypatch.setattr(locks, "SHEET", dataclasses.replace(locks.SHEET, editions=("gm",)))
    assert "Use --for gm" in run.refusal("locks", "--for", "players")
    assert run.pdf("locks").says("Locks to Hand")
    monkeypatch.setattr(locks, "SHEET", dataclasses.replace(locks.SHEET, editions=("players",)))
    assert run.pdf("locks", "--for", "gm").says("seed test")


def test_an_earlier_revision_stays_available(run, monkeypatch):
    first = run.data("locks", "--for", "gm")

    def changed(options, dice):
        return locks.roll(options, dice.stream("changed"))

    monkeypatch.setattr(locks, "SHEET", dataclasses.replace(locks.SHEET, roll=changed, earlier_rolls=(locks.roll,)))
    assert run.data("locks", "--for", "gm", "--revision", 1) == first
    assert run.data("locks", "--for", "gm")["locks"] != first["locks"]
    assert catalog.find("locks").revision == 2


def test_the_manuals_examples_run(run):
    manual = (Path(__file__).parents[2] / "docs" / "reference" / "python.md").read_text(encoding="utf-8")
    shutil.copytree(Path(__file__).parents[2] / "examples", "examples")
    for example in re.findall(r"```python\n(.*?)```", manual, re.S):
        exec(example, {})
    assert Printed(Path("key.pdf").read_bytes()).says("Goblin Tin")
