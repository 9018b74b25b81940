import math
import random
from collections import Counter
from fractions import Fraction
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

import handbill
from reading import overlapping
from typed_pages import noted

TWELVE = "Asha,Brannoc,Cyr,Dunya,Evander,Fen,Gil,Hob,Isolde,Jory,Kit,Lark"
LONG = ",".join(f"Ysolde Featherstonehaugh the Thrice-Drowned {letter}" for letter in "ABCDEF")


def key(run, *flags):
    return run.data("aether", "--for", "gm", *flags)


def board(data):
    """Each spot's number, and the spots that a line joins it to."""
    numbers = [spot["number"] for spot in data["spots"]]
    return numbers, [[a + b - at for a, b in data["lines"] if at in (a, b)] for at in range(len(numbers))]


def slips(luck, numbers, beside, at, steps, bonus):
    """The printed rules, played by one traveller on the printed lines."""
    for _ in range(steps):
        face = luck.randint(1, 6)
        if numbers[at] == 2 and face == 1:
            if not bonus:
                return True
            face, bonus = 2, 0
        allowed = [spot for spot in beside[at] if numbers[spot] <= face]
        at = max(allowed, key=numbers.__getitem__) if allowed else min(beside[at], key=numbers.__getitem__)
    return False


def test_the_rings_run_from_six_to_two(run):
    data = run.data("aether")
    numbers, beside = board(data)
    assert Counter(numbers) == {6: 1, 5: 4, 4: 6, 3: 8, 2: 8}
    assert {spot["number"]: spot["combat"] for spot in data["spots"]} == {6: 1, 5: 0, 4: 0, 3: -1, 2: -2}
    assert [numbers[spot] for spot in beside[0]] == [5] * 4
    for number, spots in zip(numbers[1:], beside[1:], strict=True):
        touching = Counter(numbers[spot] for spot in spots)
        assert touching.pop(number) == 2
        assert touching.keys() == {number - 1, number + 1} - {1}
        assert set(touching.values()) <= {1, 2}


@given(st.tuples(*(st.integers(3, most) for most in (5, 8, 10, 12))))
def test_on_any_rings_a_spot_touches_its_own_ring_and_those_beside_it(rings):
    numbers, beside = board(handbill.make("aether", rings=rings, steps=1, seed=1, printing=False).data)
    for number, spots in zip(numbers[1:], beside[1:], strict=True):
        assert {numbers[spot] for spot in spots} == {number - 1, number, number + 1} - {1}


@pytest.mark.parametrize("flags", [["letter"], ["a4"], ["letter", "--landscape"], ["a4", "--landscape"]])
@pytest.mark.parametrize("party", ["Asha", LONG])
def test_every_spot_takes_a_sixteen_millimetre_die(flags, party):
    handout = handbill.make("aether", party=party, paper=flags[0], landscape="--landscape" in flags)
    stones = noted("spot", handout.pages[0])
    assert len(stones) == 27
    sides = [2 * stone.items[0].box().right for stone in stones]
    assert min(sides) >= 16 * 72 / 25.4
    centres = [stone.matrix.point(0, 0) for stone in stones]
    assert min(math.dist(a, b) for a, b in combinations(centres, 2)) > max(sides) + 6


def test_the_odds_agree_with_playing_the_printed_rules(run):
    data, luck = key(run, "--steps", 9), random.Random(1)
    numbers, beside = board(data)
    assert [odds["start"] for odds in data["odds"]] == [6, 5, 4, 3, 2]
    for odds in data["odds"]:
        for name, steps, bonus in (("slips", 9, 0), ("slips_helped", 9, 1), ("slips_returning", 18, 0)):
            lost = sum(slips(luck, numbers, beside, numbers.index(odds["start"]), steps, bonus) for _ in range(2500))
            assert lost / 2500 == pytest.approx(Fraction(odds[name]), abs=0.03)


def test_the_quickest_slip_from_the_centre_takes_five_steps(run):
    # To a 5 on any roll, then outward on 1-4, 1-3 and 1-2, and off on a 1.
    assert [key(run, "--steps", steps)["odds"][0]["slips"] for steps in (4, 5)] == ["0", str(Fraction(24, 6**4))]


def test_the_gms_page_prints_the_odds_the_exits_and_what_was_rolled(run):
    data, printed = key(run, "--party", "Asha,Cyr"), run.pdf("aether", "--for", "gm", "--party", "Asha,Cyr")
    assert printed.says("6 14.6% 3.1% 34.5%") and printed.says("for a lone traveller")
    assert len(data["exits"]) == 12
    assert all(printed.says(f"{face} {place}") for face, place in enumerate(data["exits"], 1))
    for step in data["steps"]:
        assert printed.says("{number}. {rolls[0]} {rolls[1]} {exit} {sight}".format(**step))


def test_prerolled_steps_follow_the_dice(run):
    steps = [step for seed in range(8) for step in key(run, "--seed", seed, "--steps", 30)["steps"]]
    faces = Counter(face for step in steps for face in step["rolls"])
    assert faces == pytest.approx(dict.fromkeys(range(1, 7), 240), rel=0.2)
    assert {step["exit"] for step in steps} == set(range(1, 13))
    assert len(set(zip(*(step["rolls"] for step in steps), strict=True))) == 6


def test_a_traveller_keeps_their_rolls_whoever_comes_along(run):
    alone, together = key(run, "--party", "Cyr")["steps"], key(run, "--party", TWELVE, "--steps", 20)["steps"]
    assert [step["rolls"][0] for step in alone] == [step["rolls"][2] for step in together[:12]]


def test_the_players_handout_holds_no_secret(run):
    assert run.output("aether", "--seed", 1) == run.output("aether", "--seed", 2)
    assert not {"steps", "odds", "exits"} & run.data("aether").keys()


@pytest.mark.parametrize("edition", ["players", "gm"])
@pytest.mark.parametrize(("party", "steps", "rings"), [("Asha", 1, "3,3,3,3"), (TWELVE, 30, "5,8,10,12")])
def test_any_party_and_journey_take_one_page(run, edition, party, steps, rings):
    printed = run.pdf("aether", "--for", edition, "--party", party, "--steps", steps, "--rings", rings)
    assert len(printed.pages) == 1
    assert all(map(printed.says, party.split(",")))
    assert overlapping(printed.letters()) == []


@pytest.mark.parametrize(
    ("party", "words"),
    [
        ("Lilli Illil,Kit", "Step Lilli Illil Kit Exit"),
        ("WWWWWWW,Kit", "A WWWWWWW. B Kit. Step A B Exit"),
        (",".join(["Gwendolyn"] * 6), "F Gwendolyn. Step A B C D E F Exit"),
    ],
)
def test_names_head_their_columns_only_if_they_are_narrow_enough(run, party, words):
    assert run.pdf("aether", "--for", "gm", "--party", party).says(words)


@pytest.mark.parametrize(("name", "on_first_page"), [("i" * 16, True), ("W" * 10, False)])
def test_on_small_paper_a_key_of_several_lines_starts_a_page(run, name, on_first_page):
    printed = run.pdf("aether", "--for", "gm", "--paper", "a5", "--steps", 6, "--party", ",".join([name] * 6))
    assert ("Steps to Hand" in printed.texts[0]) == on_first_page


def test_mistakes_name_the_option_and_the_remedy(run):
    assert "--steps: '0' will not do. Give a whole number from 1 to 30." in run.refusal("aether", "--steps", 0)
    assert "--rings: the ring of 5s has no room for 6 spots. Give it 3 to 5." in run.refusal(
        "aether", "--rings", "6,6,8,8"
    )
    assert "too small for a 16 mm die" in run("aether", "--rings", "4,6,8,12", "-o", "wide.json").err
