from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from handbill.sheets._money import in_coins, scaled, value_of


@pytest.mark.parametrize(
    ("price", "times", "paid"),
    [
        ("5 sp", "3/2", "7 sp 5 cp"),
        ("1 cp", "1/2", "1 cp"),
        ("1 cp", "1/4", "1 cp"),
        ("7 sp", "5/4", "8 sp 8 cp"),
        ("25 sp", "4", "10 gp"),
        ("1 gp 5 cp", "1", "1 gp 5 cp"),
        ("90071992547409931 gp", "3/2", "135107988821114896 gp 5 sp"),
    ],
)
def test_a_changed_price_is_exact(price, times, paid):
    assert in_coins(scaled(value_of(price), Fraction(times))) == paid


@given(st.integers(1, 10**9))
def test_a_sum_prints_in_the_fewest_coins_and_reads_back(value):
    words = in_coins(value).split()
    assert value_of(in_coins(value)) == value
    for count, coin in zip(words[::2], words[1::2], strict=True):
        assert int(count) > 0
        assert coin == "gp" or int(count) < 10


@given(st.integers(1, 10**6), st.fractions(Fraction(1, 100), 4))
def test_no_bargain_rounds_to_nothing_or_by_a_whole_coin(value, times):
    assert scaled(value, times) >= 1
    assert 0 <= scaled(value, times) - value * times < 1


@pytest.mark.parametrize("typed", ["", "5", "1.5 gp", "-2 sp", "3 groats", "2 gp or so"])
def test_what_is_not_a_price_is_refused_with_an_example(typed):
    with pytest.raises(ValueError, match="Write it like 7 sp 5 cp"):
        value_of(typed)
