import random
from fractions import Fraction
from xml.etree import ElementTree

import icepool
import pytest

from handbill.sheets.montage import plan
from reading import overlapping

FOUR = "Asha,Brannoc,Cyr,Dunya"
TWELVE = ",".join(f"Player {letter}" for letter in "ABCDEFGHIJKL")


def table(data):
    return {
        (row["target"], size): Fraction(chance)
        for row in data["odds"]
        for size, chance in zip(data["sizes"], row["any_failure"], strict=True)
    }


def test_four_players_at_plus_two_against_twelve(run):
    assert round(table(run.data("montage"))[12, 4], 4) == Fraction("0.9085")
    printed = run.pdf("montage", "--party", FOUR)
    assert printed.says("On one leg, if all roll d20+2.")
    assert printed.says("12 69.75% 83.36% 90.85% 94.97% 97.23%")


@pytest.mark.parametrize(("bonus", "rounds", "target"), [(2, 1, 12), (7, 2, 11), (-1, 1, 3)])
def test_the_odds_agree_with_icepool_and_with_playing_it(run, bonus, rounds, target):
    odds = table(run.data("montage", f"--bonus={bonus}", "--rounds", rounds, "--target", target, "--party", "Asha"))
    assert (target, 1) in odds
    die = random.Random(1).randint
    for (needed, size), chance in odds.items():
        assert chance == (icepool.d20 + bonus).lowest(size * rounds).probability("<", needed)
        if needed == target:
            failed = sum(any(die(1, 20) + bonus < needed for _ in range(size * rounds)) for _ in range(3000))
            assert failed / 3000 == pytest.approx(chance, abs=0.03)


def test_the_rules_print_the_chosen_numbers(run):
    printed = run.pdf("montage", "--rounds", 2, "--target", 15, "--bonus=-1")
    for words in ("every player takes two turns", "On 15 or more", "if all roll d20−1 twice"):
        assert printed.says(words)


def test_a_turn_is_told_in_order_and_each_kind_of_trouble_is_explained(run):
    text = run.pdf("montage").text
    order = ("A leg is one stage", "1. Pick any skill", "2. Tell how", "3. Roll d20", "4. On 12", "Trouble now. The")
    places = [text.index(words) for words in (*order, "Trouble later. Tick", "That encounter comes when")]
    assert places == sorted(places)


def test_there_is_a_ring_for_each_roll(run):
    def rings(*flags):
        drawn = ElementTree.fromstring(run.output("montage", "--format", "svg", *flags))
        return len(drawn.findall(".//{*}circle[@r='6.5']"))

    assert rings() == 6 * 4
    assert rings("--party", FOUR, "--legs", 3, "--rounds", 2) == 4 * 3 * 2


def test_legs_are_counted_from_their_names_or_terrain(run):
    def legs(*flags):
        return [(leg["name"], leg["terrain"]) for leg in run.data("montage", *flags)["legs"]]

    assert legs("--route", "Out,Back") == [("Out", "forest"), ("Back", "river")]
    assert legs("--terrain", "sea,desert", "--legs", 3, "--route", "Gulf") == [
        ("Gulf", "sea"),
        ("", "desert"),
        ("", "sea"),
    ]


def test_the_gms_page_prints_what_was_rolled(run):
    flags = ("montage", "--for", "gm", "--terrain", "marsh", "--legs", 2)
    data, printed = run.data(*flags), run.pdf(*flags)
    troubles = [trouble for leg in data["legs"] for trouble in leg["troubles"]]
    assert len(set(troubles)) == 6
    assert [rung["threat"] for rung in data["ladder"]][:2] == ["patrol", "troll"]
    for words in (*troubles, *(leg["trial"] for leg in data["legs"]), *(rung["twist"] for rung in data["ladder"])):
        assert printed.says(words)


def test_a_longer_journey_keeps_its_first_legs(run):
    short, long = (run.data("montage", "--for", "gm", "--legs", legs) for legs in (3, 8))
    assert (short["legs"], short["ladder"]) == (long["legs"][:3], long["ladder"])


def test_the_players_handout_holds_no_secret(run):
    for kind in ("pdf", "json"):
        assert run.output("montage", "--seed", 1, "--format", kind) == run.output(
            "montage", "--seed", 2, "--format", kind
        )


@pytest.mark.parametrize(
    ("flags", "pages"),
    [
        (["--party", "Asha", "--legs", 1], 1),
        (["--party", TWELVE], 1),
        (["--party", TWELVE, "--paper", "half-letter"], 2),
        (["--party", TWELVE, "--legs", 8, "--rounds", 2], 2),
        (["--legs", 8], 1),
        (["--legs", 8, "--for", "gm"], 1),
        (["--legs", 8, "--for", "gm", "--paper", "a5", "--landscape"], 2),
    ],
)
def test_the_largest_and_smallest_parties_and_journeys_print_cleanly(run, flags, pages):
    printed = run.pdf("montage", *flags)
    assert len(printed.pages) == pages
    for index in range(pages):
        assert overlapping(printed.letters(index)) == []
        assert printed.ink(index)[0] <= 0.12


def test_a_roll_that_is_certain_is_warned_of(run):
    result = run("montage", "--target", 30, "-o", "hard.pdf")
    assert result.code == 0
    assert "At d20+2 against 30, no roll ever succeeds." in result.err


def test_mistakes_name_the_option_and_the_remedy(run):
    assert "--legs: '0' will not do. Give a whole number from 1 to 8." in run.refusal("montage", "--legs", 0)
    assert "--route has 3 legs, not 2. Shorten it" in run.refusal("montage", "--legs", 2, "--route", "A,B,C")
    assert "forest" in run.refusal("montage", "--terrain", "forrest")


@pytest.mark.parametrize("paper", ["letter", "a5", "tabloid"])
def test_the_column_of_names_widens_for_wide_letters_and_not_for_many(run, paper):
    def first_banner(name):
        letters = run.pdf("montage", "--paper", paper, "--party", name, "--route", "Quay").letters()
        return next(letter.left for letter in letters if letter.char == "Q")

    assert first_banner("i" * 18) == first_banner("Al") < first_banner("W" * 9)


@pytest.mark.parametrize(("word", "stretches"), [("i" * 14, 1), ("W" * 7, 2)])
def test_legs_with_wide_names_take_another_stretch_of_road(run, word, stretches):
    printed = run.pdf("montage", "--party", "Asha", "--legs", 5, "--route", word)
    assert printed.text.count("Name each leg") == stretches


def test_a_long_name_wraps_rather_than_cost_a_stretch_of_road(run):
    printed = run.pdf("montage", "--party", "Ysolde of the Nine Lanterns", "--legs", 5)
    assert printed.text.count("Name each leg") == 1


def test_two_long_names_do_not_push_the_tower_overleaf(run):
    party = f"Ysolde of the Nine Lanterns,Brannoc Featherstonehaugh,{FOUR}"
    assert len(run.pdf("montage", "--party", party, "--landscape").pages) == 1


@pytest.mark.parametrize("legs", [1, 4, 8])
def test_views_stand_in_order_between_the_walkers_and_the_edge(legs):
    scene = plan.roadside(378, 90, 1, legs, lead=76, gap=5)
    first, last = scene.views[0], scene.views[-1]
    assert 0 < min(scene.walkers) <= max(scene.walkers) < first <= last < 378 - 80 * scene.view_scale
    assert (len(scene.views), scene.views) == (legs, sorted(scene.views))
