from collections import Counter
from pathlib import Path

import icepool
import pytest

import handbill
from handbill.art.heraldic_hatching import tincture
from reading import overlapping

TWELVE = [f"Hero {letter}" for letter in "ABCDEFGHIJKL"]
LONG = [f"The Colour of Featherstonehaugh’s Drowned Coat {letter}" for letter in "ABCDEFGHIJKLMNOP"]


def rolled(seed, **options):
    return handbill.make("colours", edition="gm", seed=seed, **options).data


def spans(run, *flags):
    return {colour["name"]: (colour["low"], colour["high"]) for colour in run.data("colours", *flags)["colours"]}


def test_the_d100_has_no_gaps_and_eight_faces_for_each_colour_but_clear(run):
    found = spans(run)
    assert " ".join(found) == "Black Blue Clear Brown Dolm Green Jale Orange Purple Red Ulfire White Yellow"
    assert [face for low, high in found.values() for face in range(low, high + 1)] == list(range(1, 101))
    assert (found.pop("Clear"), found["Jale"]) == ((17, 20), (45, 52))
    assert {high - low + 1 for low, high in found.values()} == {8}
    printed = run.pdf("colours")
    assert all(printed.says(words) for words in ("Clear 17–20", "Jale 45–52", "Yellow 93–00"))


def test_your_own_colours_share_what_is_left_and_spare_faces_are_rolled_again(run):
    flags = ("--colours", "Rust=10,Bone,Red,Ash,Moss")
    assert list(spans(run, *flags).values()) == [(1, 10), (11, 32), (33, 54), (55, 76), (77, 98)]
    for edition in ("players", "gm"):
        printed = run.pdf("colours", "--for", edition, *flags)
        assert printed.says("On 99–00, roll again.") and not printed.says("Ulfire")


@pytest.mark.parametrize("colours", [None, LONG, ["Gold", "Yellow", "Teal", "Red"]])
def test_every_colour_has_a_hatching_of_its_own(colours):
    found = {colour["name"]: colour["hatching"] for colour in rolled(1, colours=colours)["colours"]}
    assert len({tincture(hatching, "M0 0H30V30H0Z") for hatching in found.values()}) == len(found)
    assert found.get("Red", "gules") == "gules"


def test_names_too_long_for_the_wheel_are_keyed_under_it(run):
    for edition, paper in (("players", "a5"), ("gm", "letter")):
        printed = run.pdf("colours", "--for", edition, "--paper", paper, "--colours", ",".join(LONG), "--prerolled", 2)
        assert all(printed.says(name) for name in LONG)
        assert overlapping(printed.letters()) == []


def test_monsters_come_as_often_as_the_tables_say():
    monsters = [monster for seed in range(50) for monster in rolled(seed, prerolled=120)["monsters"]]
    tables = {
        "feature": {"fangs claws": [8], "frill crest": [9], "soft spot": [10], "spots stripes": [11], "immune": [12]},
        "temper": {"drawn": [8, 9], "enraged": [10], "afraid": [11], "blind": [12]},
    }
    for trait, rows in tables.items():
        seen = Counter(monster[trait]["kind"] for monster in monsters if monster[trait])
        for kinds, totals in rows.items():
            share = sum(seen[kind] for kind in {kinds, *kinds.split()}) / len(monsters)
            assert share == pytest.approx(float(sum(map((2 @ icepool.d6).probability, totals))), abs=0.015)
    bases = Counter(monster["colour"]["name"] for monster in monsters)
    assert [bases[name] / len(monsters) for name in ("Clear", "Jale")] == pytest.approx([0.04, 0.08], abs=0.01)
    assert not any(monster["feature"] and monster["feature"]["colour"] == monster["colour"] for monster in monsters)
    showing = [monster["feature"]["kind"] for monster in monsters if monster["eyes"]]
    assert set(showing) == {"immune"} and len(showing) / len(monsters) == pytest.approx(1 / 108, abs=0.004)


def test_more_monsters_or_names_for_them_move_none(run):
    few, many = rolled("a", prerolled=3)["monsters"], rolled("a", prerolled=20, monsters="Mire Hound")["monsters"]
    assert [{**monster, "name": ""} for monster in many[:3]] == few
    printed = run.pdf("colours", "--seed", "a", "--only", "monsters", "--monsters", "Mire Hound", "--prerolled", 20)
    assert printed.says(f"1. {few[0]['colour']['name']} Mire Hound") and not printed.says("Temper")
    for monster in many:
        if monster["feature"] and monster["feature"]["kind"] != "immune":
            assert printed.says(f"{monster['feature']['colour']['name']} {monster['feature']['kind']}:")


@pytest.mark.parametrize(
    ("con", "counts", "effects"),
    [(7, {2}, range(1, 8)), (8, {1}, range(1, 9)), (14, {1}, range(1, 9)), (15, {0, 1}, range(2, 9))],
)
def test_constitution_decides_how_many_foods_are_baleful_and_how_badly(con, counts, effects):
    party = [
        one
        for seed in range(60)
        for one in rolled(seed, only="foods", party=TWELVE, con=dict.fromkeys(TWELVE, con))["party"]
    ]
    assert {len(one["baleful"]) for one in party} == counts
    assert {food["effect"]["roll"] for one in party for food in one["baleful"]} == set(effects)
    for one in party:
        colours = [one["colour"]["name"], *(food["colour"]["name"] for food in one["baleful"])]
        assert len(set(colours)) == len(colours)
    if con == 15:
        assert sum(not one["baleful"] for one in party) / len(party) == pytest.approx(0.0784, abs=0.025)


def test_the_players_learn_their_own_colours_but_not_their_baleful_foods(run):
    flags = ("colours", "--party", "Asha,Cyr", "--born", "asha=jale", "--con", "Cyr=6")
    data = run.data(*flags)
    assert data["party"][0]["colour"]["name"] == "Jale"
    assert "monsters" not in data and not any("baleful" in one for one in data["party"])
    assert run.pdf(*flags).says("Asha Jale")
    key, printed = run.data(*flags, "--for", "gm")["party"], run.pdf(*flags, "--for", "gm")
    for food in key[1]["baleful"]:
        assert printed.says(f"{food['colour']['name']} {food['effect']['name']}. {food['effect']['detail']}")
    assert run.data("colours", "--for", "gm", "--party", "New,Cyr", "--con", "Cyr=6")["party"][1] == key[1]


@pytest.mark.parametrize("party", [TWELVE[:1], TWELVE])
def test_a_party_of_one_or_twelve_keeps_to_one_page(run, party):
    printed = run.pdf("colours", "--party", ",".join(party))
    assert len(printed.pages) == 1 and all(printed.says(name) for name in party)


def test_the_tables_alone_are_one_page(run):
    printed = run.pdf("colours", "--for", "gm", "--only", "tables")
    assert len(printed.pages) == 1
    for words in (
        "8–9 Drawn toward anything of that colour",
        "≤1 Death",
        "8+ Wind",
        "13–17 makes that +3, and 18 makes it +4",
        "within 200 ft",
    ):
        assert printed.says(words)


def test_one_edited_table_of_gear_serves_this_sheet_and_the_cards(run):
    Path("gear.csv").write_text("Gear\nd1,Name,Drawing,Rule\n1,Buckler,shield,It hums near its colour.\n")
    for command in (["colours"], ["cards", "--deck", "gear"]):
        assert run.pdf(*command, "--tables", "gear.csv").says("It hums near its colour.")


@pytest.mark.parametrize(
    ("flags", "advice"),
    [
        (["--colours", "Red,Blue"], "Give from 3 to 16 colours"),
        (["--colours", "Red=60,Blue=40,Green"], "these need 101 faces"),
        (["--colours", "Red=0,Blue,Green"], "from 1 to 98"),
        (["--party", "Asha", "--born", "Asha=Jail"], "Did you mean 'Jale'?"),
        (["--party", "Asha", "--con", "Ash=9"], "Did you mean 'Asha'?"),
        (["--only", "foods"], "Name them with --party"),
        (["--only", "monsters", "--prerolled", "0"], "nothing to print"),
        (["--only", "monsters", "--for", "players"], "Use --for gm"),
    ],
)
def test_mistakes_get_advice(run, flags, advice):
    assert advice in run.refusal("colours", *flags)


def test_with_no_party_the_gm_has_lines_for_baleful_foods(run):
    assert run.pdf("colours", "--for", "gm").says("Name Own colour Baleful Effect")
    assert not run.pdf("colours", "--for", "gm", "--only", "monsters").says("Baleful")


@pytest.mark.parametrize(("name", "keyed"), [("i" * 14, False), ("W" * 9, True)])
def test_it_is_a_names_width_and_not_its_letters_that_takes_it_off_the_wheel(run, name, keyed):
    assert run.pdf("colours", "--colours", f"{name},Red,Blue,Green").says("26–50 Red 51–75 Blue 76–00 Green") == keyed


def test_the_rules_say_how_far_immunity_fear_blindness_weapons_and_safe_food_go(run):
    players, gm = run.pdf("colours"), run.pdf("colours", "--for", "gm", "--only", "tables")
    for rule in (
        "Immune to that colour’s special attacks",
        "avoids it, or flees from it",
        "it cannot see that colour at all; attackers of that colour get +2 to hit; or they surprise it",
        "A weapon must be specially made",
        "can still be ordinary poison",
    ):
        assert gm.says(rule)
    assert players.says("A weapon must be specially made") and players.says("poison in it still works")
    rolled = run.pdf("colours", "--for", "gm", "--only", "monsters", "--prerolled", 120)
    assert all(map(rolled.says, ("special attacks, with no sign", ": avoids it, or flees", ": cannot see it, or")))
