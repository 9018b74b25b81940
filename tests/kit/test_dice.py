import hashlib
import itertools
from collections import Counter
from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from handbill.kit.dice import Dice
from handbill.kit.dice.seeds import WORDS_IN_A_SEED, seed_words


def test_a_roll_is_the_sha256_of_seed_stream_and_counter():
    dice = Dice("winter", "locks").stream("lock", 3)
    for count in range(5):
        digest = hashlib.sha256(b"6:winter5:locks4:lock1:3#%d" % count).digest()
        assert dice.d(20) == int.from_bytes(digest[:8], "big") % 20 + 1


def test_a_stream_depends_on_its_name_alone():
    used = Dice("a")
    used.roll("9d6")
    assert used.stream("x").bytes(40) == Dice("a").stream("x").bytes(40)
    assert Dice("ab", "c").bytes(8) != Dice("a", "bc").bytes(8)


def test_any_stream_can_reach_another_sheets_dice():
    assert Dice("winter", "journey").stream("day", 3).of_sheet("map").bytes(40) == Dice("winter", "map").bytes(40)


def test_faces_are_equally_likely():
    dice = Dice("fair")
    counts = Counter(dice.d(6) for _ in range(12_000))
    assert sum((counts[face] - 2000) ** 2 / 2000 for face in range(1, 7)) < 20.5  # chi-squared, 1 in 1,000


@pytest.mark.parametrize(("notation", "low", "high"), [("d6", 1, 6), ("1d4+1", 2, 5), ("2d6", 2, 12), ("2d4-3", -1, 5)])
def test_notation(notation, low, high):
    dice = Dice(notation)
    assert {dice.roll(notation) for _ in range(500)} == set(range(low, high + 1))


@given(st.text(st.characters(codec="utf-8")), st.integers(1, 30))
def test_a_deck_deals_everything_before_it_repeats(seed, size):
    dealt = list(islice(Dice(seed).deck(range(size)), 2 * size))
    assert sorted(dealt[:size]) == sorted(dealt[size:]) == list(range(size))


def test_a_made_up_seed_has_fifty_bits():
    words = seed_words()
    assert len(set(words)) == len(words)
    assert len(words) ** WORDS_IN_A_SEED >= 2**50


def test_a_deck_deals_all_before_any_repeats_and_none_twice_running():
    dealt = list(itertools.islice(Dice("deck").deck("abc"), 300))
    assert all(sorted(dealt[start : start + 3]) == ["a", "b", "c"] for start in range(0, 300, 3))
    assert all(first != second for first, second in itertools.pairwise(dealt))
