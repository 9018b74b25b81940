"""The towns' writing keeps to docs/reference/town-material.md."""

import re
import tomllib
from collections import Counter
from pathlib import Path

import pytest

from handbill.folders import LAYOUTS
from handbill.world import tables
from handbill.world.options import FLAVOURS

FOLDER = Path(tables.__file__).with_name("towns")
GAZETTEER = tables.GAZETTEER.built_in()
PEOPLE, MONEY = {"own", "inn", "temple", "hall", "forge", "trade", "other"}, {"purse", "sum", "hoard"}
STANDS = ("within", "edge", "outside", "shore")


def read(name):
    return tomllib.loads((FOLDER / f"{name}.toml").read_text("utf-8"))


def faults(text, most, blanks):
    yield from [f"over {most} words: {text}"] * (len(text.split()) > most)
    yield from (f"no blank {{{one}}}: {text}" for one in set(re.findall(r"{(\w+)}", text)) - blanks)
    yield from [f"straight quotes or dashes: {text}"] * bool(re.search("['\"—]|--", text))
    yield from [f"not a sentence: {text}"] * (not re.fullmatch(r"[A-Z“{].*[.!?]”?", text))


def place_faults(place):
    buildings = read("buildings")
    sound = place["building"] in {*buildings["landmarks"], *buildings["works"]} and place["stands"] in STANDS
    yield from [f"{place}"] * (not sound or len(place["name"]) > 22 or len(place["trade"]) > 18)


def rumour_faults(row):
    though = row.get("though", "")
    yield from [f"only and always if half true, a `though`: {row}"] * (bool(though) != (row["truth"] == "half true"))
    yield from [f"not a short clause with no blank: {though}"] * bool(
        len(though.split()) > 9 or re.search("[{}'\"—.]|--", though)
    )


def trouble_faults(one, setting):
    public = PEOPLE | (set() if setting in ("open", "city", "fort", "ruined") else {"near"})
    texts = [(one["talk"], 13, public), (one["truth"], 60, public | MONEY), (one["answer"], 50, public | MONEY)]
    texts += [(row["says"], 13, public) for row in one["people"]]
    texts += [(row["knows"], 26, public | MONEY) for row in one["people"]]
    texts += [(row["text"], 13, public | MONEY) for row in one["rumours"]]
    texts += [(text, most, public | MONEY) for key, most in (("clock", 14), ("street", 16)) for text in one[key]]
    yield from (fault for text in texts for fault in faults(*text))
    yield from place_faults(one["own"])
    yield from (fault for row in one["rumours"] for fault in rumour_faults(row))
    sound = [len(one[key]) for key in ("clock", "people", "rumours", "street")] == [3, 8, 4, 2]
    sound &= {row["truth"] for row in one["rumours"]} <= {"true", "half true", "false"} and one["own"]["sex"] in "fm"
    sound &= one.get("foe", {"like": "wolf"})["like"] in tables.CREATURES.built_in()["creatures"]
    yield from [f"out of form: {one['hook']}"] * (not sound)


@pytest.mark.parametrize("setting", GAZETTEER["hooks"])
def test_each_hook_has_its_answer(setting):
    troubles = read(setting)["troubles"].values()
    assert [fault for one in troubles for fault in trouble_faults(one, setting)] == []
    assert sorted(one["hook"] for one in troubles) == sorted(GAZETTEER["hooks"][setting])


def test_each_trade_has_something_to_see():
    trades = read("trades")["trades"]
    assert trades.keys() == {trade for some in GAZETTEER["trades"].values() for trade in some}
    assert [fault for one in trades.values() for fault in place_faults(one)] == []


def test_each_building_is_drawn():
    drawn = re.findall(r"{% macro (\w+)\(c\)", "".join(path.read_text("utf-8") for path in LAYOUTS.glob("town/*.j2")))
    assert {name for some in read("buildings").values() for name in some} - set(drawn) == set()


def test_the_stock_is_in_form():
    stock = read("places")
    for place in stock["places"].values():
        assert "people" not in place or len(place["people"]) >= 12
        rows = [(row[key], most) for row in place.get("people", ()) for key, most in (("says", 13), ("knows", 22))]
        assert [fault for text, most in rows for fault in faults(text, most, PEOPLE | MONEY)] == []
    lines = [line for some in stock["street"].values() for line in some]
    assert [fault for line in lines for fault in faults(line, 16, PEOPLE | MONEY)] == []
    assert all(max(Counter(some).values()) == 1 for some in (lines, *stock["lists"].values()))


@pytest.mark.parametrize("flavour", FLAVOURS)
def test_there_are_names_enough_and_none_is_a_sellers(flavour):
    names, sellers = {key: words.split() for key, words in read("folk")[flavour].items()}, tables.PEOPLE.built_in()
    every = [name for some in names.values() for name in some]
    assert {key: len(some) for key, some in names.items()} == {"women": 60, "men": 60, "bynames": 77}
    assert len(set(every)) == len(every) and not {*every} & {*sellers["names"], *sellers["bynames"]}
