from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from handbill.inputs.prices.sums import read_coinage, read_sum, value_of, worth
from handbill.kit.money import STANDARD, scaled


@pytest.mark.parametrize(
    ("price", "times", "paid"),
    [
        ("5 sp", "3/2", "7 sp 5 cp"),
        ("1 cp", "1/2", "1 cp"),
        ("1 cp", "1/4", "1 cp"),
        ("7 sp", "5/4", "8 sp 8 cp"),
        ("25 sp", "4", "10 gp"),
        ("1 gp 5 cp", "1", "1 gp 5 cp"),
        ("3 pp 1 ep", "1", "30 gp 5 sp"),
        ("90071992547409931 gp", "3/2", "135,107,988,821,114,896 gp 5 sp"),
    ],
)
def test_a_changed_price_is_exact(price, times, paid):
    assert STANDARD.spell(scaled(value_of(price), Fraction(times))) == paid


@given(st.integers(1, 10**9))
def test_a_sum_prints_in_the_fewest_coins_and_reads_back(value):
    words = STANDARD.spell(value).split()
    assert value_of(STANDARD.spell(value)) == value
    for count, coin in zip(words[::2], words[1::2], strict=True):
        assert count != "0"
        assert coin == "gp" or int(count) < 10


@given(st.integers(1, 10**6), st.fractions(Fraction(1, 100), 4))
def test_no_bargain_rounds_to_nothing_or_by_a_whole_coin(value, times):
    assert scaled(value, times) >= 1
    assert 0 <= scaled(value, times) - value * times < 1


@pytest.mark.parametrize("typed", ["", "5", "0.5 cp", "-2 sp", "3 groats", "2 gp or so"])
def test_what_is_not_a_price_is_refused_with_an_example(typed):
    with pytest.raises(ValueError, match="Write it like 7 sp 5 cp"):
        value_of(typed)


@pytest.mark.parametrize(
    "typed",
    [
        "crown=240,shilling=12,penny=1",
        "penny=1, crown=240, shilling=12",
        "1 crown = 20 shilling = 240 penny",
        "crown=20 shilling, shilling=12 pence, penny/pence=1",
        "crown=20,shilling=1,shilling=12 penny",
    ],
)
def test_a_coinage_may_be_described_in_several_ways(typed):
    coinage = read_coinage(typed)
    assert [coin.worth for coin in coinage.coins] == [240, 12, 1]
    assert worth(read_sum("2 Crowns, 3s 4d"), coinage) == 520


def test_a_coin_takes_its_plural_if_given_one():
    coinage = read_coinage("1 crown/crowns = 20 shilling/shillings")
    assert coinage.spell(41) == "2 crowns 1 shilling"
    assert coinage.rates == "1 crown = 20 shillings"


@given(st.lists(st.integers(2, 500), max_size=3, unique=True), st.integers(1, 10**7))
def test_any_coinage_reads_back_what_it_prints(worths, value):
    coinage = read_coinage(
        ",".join(f"{n}={w}" for n, w in zip(("bit", "mark", "orb", "sun"), [1, *worths], strict=False))
    )
    assert worth(read_sum(coinage.spell(value)), coinage) == value


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("crown=0", "cannot read 'crown=0'"),
        ("crown,penny", "nothing says what 'penny' is worth"),
        ("a=5,b=2", "'a' is not a whole number of the smallest coin"),
        ("a=1,b=1", "two coins are worth the same"),
        ("a=10,a=5,b=1", "disagree"),
        ("5", "found 0 coins"),
    ],
)
def test_an_unsound_coinage_is_refused(run, typed, said):
    message = run.refusal("prices", "--coins", typed)
    assert "--coins" in message
    assert said in message
