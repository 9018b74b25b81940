"""The hex key, and the creatures in it."""

import json
import re
from collections import Counter

import pytest

import handbill
from handbill.sheets.hexes.tables import ENCOUNTERS, FINDS
from handbill.world.creatures import Creature
from handbill.world.tables import CREATURES
from map_seeds import SEEDS


def key(seed="a", sheet="hexes", **options):
    return handbill.make(sheet, seed=seed, edition="gm", printing=False, **options).data


def test_a_third_of_the_empty_hexes_have_a_find_and_none_comes_twice():
    empty = found = 0
    for seed in SEEDS:
        hexes = [h for h in key(seed)["hexes"] if h["terrain"] not in ("sea", "lake")]
        finds = [h["find"]["words"] for h in hexes if h["find"]]
        assert not any(h["find"] and h["standing"] for h in hexes) and "{" not in "".join(finds)
        assert max(Counter(finds).values()) == 1
        empty, found = empty + sum(not h["standing"] for h in hexes), found + len(finds)
    assert 0.28 < found / empty < 0.39


@pytest.mark.parametrize("seed", SEEDS)
def test_it_has_all_that_is_on_the_map_and_a_table_for_each_terrain(seed):
    data, country = key(seed), key(seed, "map")
    kinds = ("city", "town", "village", "fort", "site")
    names = [f["properties"]["name"] for f in country["features"] if f["properties"]["kind"] in kinds]
    assert sorted(one["name"] for h in data["hexes"] for one in h["standing"]) == sorted(names)
    assert {table["terrain"] for table in data["tables"]} == {h["terrain"] for h in data["hexes"]} - {"lake"}
    listed = {line["name"] for line in data["creatures"]}
    for table in data["tables"]:
        assert [row["roll"] for row in table["rows"]] == list(range(2, 13))
        assert all(
            row["sign"] and row["doing"] and Creature.called(row["creature"]).name in listed for row in table["rows"]
        )
        assert any(name in row["who"] for row in table["rows"] for name in names)
    sites = {f["properties"].get("number") for f in country["features"]}
    assert set(map(int, re.findall(r"site (\d+)", json.dumps(data)))) <= sites


def test_the_key_and_the_gazetteer_give_a_place_one_hex(run):
    gazetteer = run.pdf("map", "--seed", "a", "--grid", "hex", "--for", "gm")
    assert all(gazetteer.says(f"{one['name']}. ({h['number']})") for h in key()["hexes"] for one in h["standing"])


@pytest.mark.parametrize(
    ("stats", "line"),
    [
        ("none", "Bandit (2d4): HD 1, armour as leather, sword d6, morale 8. Wants the toll."),
        ("ascending", "Bandit (2d4): HD 1 (4 hp), armour as leather (AC 12), sword d6, morale 8. Wants the toll."),
        ("descending", "Bandit (2d4): HD 1 (4 hp), armour as leather (AC 7), sword d6, morale 8. Wants the toll."),
    ],
)
def test_a_creatures_line(run, stats, line):
    assert run.pdf("hexes", "--seed", "a", "--stats", stats, "--for", "gm").says(line)
    assert line in [one["line"] for one in key(stats=stats)["creatures"]]


def test_treasure_follows_the_level_in_the_campaigns_coin():
    first, fifth = (json.dumps(key(**options)["hexes"]) for options in ({}, {"level": 5, "coins": "crown=240,penny=1"}))
    sums = [int(found) for found in re.findall(r"(\d+) gp", first)]
    assert sums and [int(found.replace(",", "")) for found in re.findall(r"([\d,]+) crown", fifth)] == [
        5 * one for one in sums
    ]


def test_the_gms_notes_take_the_place_of_a_find_and_of_a_sites_creature():
    before = key()
    site = re.search(r"\(site (\d+)\)", " ".join(row["who"] for table in before["tables"] for row in table["rows"]))
    number = next(h["number"] for h in before["hexes"] if h["find"])
    after = key(note={number: "A troll.", site[1]: "Cleared."})
    assert [h["find"]["words"] for h in after["hexes"] if h["number"] == number] == ["A troll."]
    assert site[0] not in json.dumps(after["tables"])


def test_every_creature_that_a_table_names_is_described():
    creatures, haunts = CREATURES.built_in()["creatures"], CREATURES.built_in()["haunts"]
    blanks = set(re.findall(r"{(\w+)}", json.dumps(FINDS.built_in()))) - {"place", "site", "treasure"}
    met = {row["creature"] for rows in ENCOUNTERS.built_in()["encounters"].values() for row in rows}
    haunting = {key for _, key in haunts["words"]} | set(haunts["kinds"].values())
    assert blanks | met | haunting | {"soldier", "traveller"} == creatures.keys() and haunting == haunts["signs"].keys()


def test_the_players_log_is_blank_whatever_the_land(run):
    one, other = (
        run.output("hexes", "--seed", "a", "--for", "players", *flags) for flags in ([], ["--reroll", "mountains"])
    )
    assert one == other and run.pdf("hexes", "--for", "players").says("What we found")


@pytest.mark.parametrize(
    "flags", ["--sea none", "--sea all", "--region 4x4", "--grid square --cell 3mi", "--no-mans-land", "--landscape"]
)
@pytest.mark.sweep(3)
def test_any_land_has_a_key(run, flags):
    printed = run.pdf("hexes", *flags.split(), "--for", "gm")
    assert printed.says("The Key") and printed.says("Creatures") and "{" not in printed.text
