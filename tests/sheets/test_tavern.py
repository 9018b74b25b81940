import math
from fractions import Fraction
from functools import cache
from itertools import combinations, permutations
from random import Random

import pytest

import handbill
from typed_pages import discs, field_kinds, noted

DICE = [4, 6, 8, 10, 12, 20]


def key(run, *flags):
    return run.data("tavern", "--for", "gm", *flags)


def gains(data):
    return {pick["die"]: [Fraction(gain) for gain in pick["gain"]] for pick in data["odds"]}


def throw(dice, mine, theirs):
    """My takings, by the words on the players' page."""
    a, b = dice.randint(1, mine), dice.randint(1, theirs)
    if a == b:
        return 0
    for_the_higher = -1 if max(a, b) > 2 * min(a, b) else 3
    return for_the_higher if a > b else -for_the_higher


def test_no_die_is_dominant_and_none_is_dominated(run):
    data = key(run)
    table = gains(data)
    assert list(table) == DICE
    for row in table.values():
        assert min(row) <= Fraction(-1, 6) and max(row) >= Fraction(1, 6)
    for one, other in permutations(table.values(), 2):
        assert any(a < b for a, b in zip(one, other, strict=True))
    assert [pick["beaten_by"] for pick in data["odds"]] == [6, 10, 12, 12, 20, 4]
    assert max(Fraction(pick["against_sharp"]) for pick in data["odds"]) == 0


def test_the_odds_agree_with_playing(run):
    dice = Random(7)
    for pick in key(run)["odds"]:
        for theirs, gain, paid in zip(DICE, pick["gain"], pick["paid"], strict=True):
            takings = [throw(dice, pick["die"], theirs) for _ in range(6000)]
            assert sum(takings) / 6000 == pytest.approx(float(Fraction(gain)), abs=0.09)
            assert sum(coins > 0 for coins in takings) / 6000 == pytest.approx(float(Fraction(paid)), abs=0.025)


def test_only_the_gms_page_has_the_odds_and_the_regulars(run):
    data, gm, players = key(run), run.pdf("tavern", "--for", "gm"), run.pdf("tavern")
    assert gm.says("d4 even 38% −0.33 42% −0.25 50% even 60% +0.17 67% +0.50 80% d6")
    assert players.says("The higher roll wins 3 coins") and "%" not in players.text
    assert not {"odds", "regulars"} & run.data("tavern").keys()
    for regular in data["regulars"]:
        replies = {
            die: sum(row[DICE.index(theirs)] for theirs in regular["dice"]) / len(regular["dice"])
            for die, row in gains(data).items()
        }
        assert Fraction(regular["reply_gains"]) == replies[regular["best_reply"]] == max(replies.values())
        assert gm.says(regular["boast"]) and not players.says(regular["name"])


def spots(**options):
    return discs(*noted("spot", handbill.make("tavern", seed=1, **options).pages[0]))


@pytest.mark.parametrize("landscape", [False, True])
@pytest.mark.parametrize("paper", ["letter", "a4", "a5", "half-letter"])
def test_ten_spots_each_take_a_coin(paper, landscape):
    found = spots(paper=paper, landscape=landscape)
    assert len(found) == 10
    assert all(2 * r >= 19 / 25.4 * 72 for _, _, r in found)
    assert all(math.dist(a[:2], b[:2]) > a[2] + b[2] + 2 for a, b in combinations(found, 2))


def test_perfect_crows_win_in_eight_moves_and_no_fewer():
    """Played out on the board as it is drawn."""
    at = [spot[:2] for spot in spots(paper="letter")]
    leaps = {
        (a, b, c)
        for a, b, c in permutations(range(10), 3)
        if math.dist(at[a], at[b]) + math.dist(at[b], at[c]) - math.dist(at[a], at[c]) < 0.01
    }
    leaps = {(a, b, c) for a, b, c in leaps if not any((a, x, b) in leaps or (b, x, c) in leaps for x in range(10))}
    steps = [{b for a, b, _ in leaps if a == spot} | {c for _, b, c in leaps if b == spot} for spot in range(10)]
    assert sorted(map(len, steps)) == [2] * 5 + [4] * 5

    @cache
    def crows_win(crows, owl, in_hand, moves):
        if not moves or len(crows) + in_hand <= 3:
            return False
        if in_hand:
            choices = [crows | {spot} for spot in range(10) if spot not in crows | {owl}]
        else:
            choices = [crows - {crow} | {spot} for crow in crows for spot in steps[crow] - crows - {owl}]
        return any(
            all(crows_win(*after, max(0, in_hand - 1), moves - 1) for after in replies(choice, owl))
            for choice in choices
        )

    @cache
    def replies(crows, owl):
        eaten = [(crows - {b}, c) for a, b, c in leaps if a == owl and b in crows and c not in crows]
        return eaten + [(crows, spot) for spot in (set(range(10)) if owl is None else steps[owl]) - crows]

    assert [crows_win(frozenset(), None, 7, moves) for moves in (7, 8)] == [False, True]


@pytest.mark.parametrize("paper", [["letter"], ["a4"], ["letter", "--landscape"]])
@pytest.mark.parametrize("party", ["Asha", ",".join(f"Guest {letter}" for letter in "ABCDEFGH")])
def test_a_party_has_a_line_each_on_one_page(run, paper, party):
    printed = run.pdf("tavern", "--party", party, "--house", "The Green Man", "--paper", *paper)
    assert len(printed.pages) == 1
    assert all(map(printed.says, [*party.split(","), "The Green Man", *run.data("tavern")["subjects"]]))


def test_twelve_boasters_have_five_mugs_each():
    handout = handbill.make("tavern", seed=1, paper="letter", party=list("ABCDEFGHIJKL"), mugs=5)
    assert field_kinds(*handout.pages).count("box") == 60


def rows_of_names(run, name, *flags):
    """How many heights the names stand at. Each ends in a letter that is nowhere else on the page."""
    printed = run.pdf("tavern", "--party", ",".join(f"{name}{number}Ж" for number in range(4)), *flags)
    return len({round(letter.bottom) for letter in printed.letters() if letter.char == "Ж"})


def test_wide_names_get_fewer_columns_than_narrow_ones_of_more_letters(run):
    assert rows_of_names(run, "illillillil", "--paper", "letter") == 1
    assert rows_of_names(run, "WOMWOM", "--paper", "letter") == 2


def test_only_names_too_wide_for_the_sidebar_go_across_the_foot(run):
    assert rows_of_names(run, "ill" * 8, "--paper", "letter", "--landscape") == 4
    assert rows_of_names(run, "WOM" * 5, "--paper", "letter", "--landscape") == 2
