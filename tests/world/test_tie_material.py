"""The threads, factions and leads keep to docs/reference/atlas-material.md."""

import re
import tomllib
from collections import Counter
from pathlib import Path

import pytest

from handbill.typeset.pictograms import is_pictogram
from handbill.world import premises
from handbill.world.country import SITE_KINDS
from handbill.world.creatures import Creature

FOLDER = Path(premises.__file__).parents[1] / "ties"
MONEY, ROLES = {"purse", "sum", "hoard"}, {"inn", "temple", "hall", "forge", "trade"}


def read(pattern):
    return [tomllib.loads(file.read_text(encoding="utf-8")) for file in sorted(FOLDER.glob(f"{pattern}.toml"))]


THREADS = {name: one for file in read("threads*") for name, one in file.get("threads", {}).items()}
FACTIONS, LEADS = read("factions")[0]["factions"], read("leads")[0]


def assert_written(text, most, allowed, needed=""):
    blanks = set(re.findall(r"{(\w+)}", text))
    assert len(text.split()) <= most and len(text) <= 7 * most + 20, text
    assert set(needed.split()) <= blanks <= allowed | MONEY, text
    assert not re.search(r"""['"—–]|\b[Tt]he {(site|faction|rival)}""", text), text


@pytest.mark.parametrize("name", THREADS)
def test_a_thread(name):
    one, prop = THREADS[name], THREADS[name]["prop"]
    allowed = {"patron", "holder", "home", "away", "site", *["someone"] * ("someone" in one)}
    assert one["at"] in ("land", "sea") and {one["patron"], one["holder"]} <= ROLES and one.get("someone", "f") in "fm"
    for key, most, needed in (
        ("name", 5, ""),
        ("story", 65, "patron holder home away site"),
        ("opening", 65, "patron site"),
        ("asks", 38, "site holder away"),
        ("holds", 38, "site patron"),
        ("room", 42, "patron holder home away"),
        ("ending", 45, ""),
        ("rumour", 16, "home"),
    ):
        assert_written(one[key], most, allowed, needed)
    assert "someone" not in one or "{someone}" in one["room"]
    assert prop.keys() <= {"kind", "has", "finish", "heading", "words", "signed", "reward", "face"}
    assert prop["kind"] in ("letter", "poster", "treasure") and prop["has"] in ("patron", "holder", "room")
    assert prop.get("finish", "torn") in ("torn", "stained", "cipher")
    assert_written(prop["words"], {"letter": 70, "poster": 40, "treasure": 20}[prop["kind"]], allowed)


@pytest.mark.parametrize("name", FACTIONS)
def test_a_faction(name):
    one, allowed = FACTIONS[name], {"faction", "leader", "seat", "first", "second", "site", "rival"}
    leader, patrol, (true, false) = one["leader"], one["patrol"], one["rumours"]
    assert one["name"].startswith("The ") and is_pictogram(one["emblem"]) and Creature.exists(patrol["like"])
    assert one["seat"] in ("city", "town", "village", "fort") and leader["sex"] in "fm" and leader["title"]
    assert len(one["agents"]) == 2 and len(one["clock"]) == 4 and "instead" not in true
    for texts, most, needed in (
        ([leader["notice"]], 6, ""),
        ([leader["secret"], one["known"]], 24, ""),
        ([one["goal"]], 32, "site"),
        ([one["quarrel"]], 22, "rival"),
        ([one["offer"]], 30, ""),
        ([one["house"]], 24, "leader faction"),
        (one["agents"], 22, "faction"),
        ([one["site"]], 20, "faction"),
        (one["clock"], 18, ""),
        ([patrol["doing"]], 12, ""),
        ([patrol["sign"]], 8, ""),
        ([true["text"], false["text"], false["instead"]], 16, ""),
    ):
        for text in texts:
            assert_written(text, most, allowed, needed)


@pytest.mark.parametrize("kind", SITE_KINDS)
def test_every_sight_has_its_leads(kind):
    assert LEADS[kind].keys() == premises.FILES[kind].load()["sights"].keys()
    for one in LEADS[kind].values():
        for key, most in (("true", 18), ("half", 18), ("clue", 18), ("notice", 30)):
            assert_written(one[key], most, {"site"}, "site")
        assert_written(one["though"], 9, set())


def test_no_name_or_emblem_comes_twice():
    names = [one["name"] for one in (*THREADS.values(), *FACTIONS.values())]
    assert max(Counter([*names, *(one["emblem"] for one in FACTIONS.values())]).values()) == 1
