from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from handbill.errors import HandbillError
from handbill.inputs.formats.containers import Source
from handbill.inputs.prices import reading
from handbill.inputs.prices.sums import amount, read_coinage, read_sum, worth
from handbill.kit.money import STANDARD

WORTHS = {"pp": 1000, "gp": 100, "ep": 50, "sp": 10, "cp": 1, "GP": 100, "gold": 100, "Silver Pieces": 10, "c.p.": 1}


def coppers(text):
    money = read_sum(text)
    return money and worth(money, STANDARD)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("5 gp", 500),
        ("15gp", 1500),
        ("1,500 gp", 150_000),
        ("1 500 gp", 150_000),
        ("1.500,50 gp", 150_050),
        ("1 gp, 5 sp", 150),
        ("1gp5sp", 150),
        ("1 gp and 5 cp", 105),
        ("1150 gold", 115_000),
        ("2,5 gp", 250),
        (".5 gp", 50),
        ("0.07 gp", 7),
        ("½ gp", 50),
        ("1½ sp", 15),
        ("2 1/2 gp", 250),
        ("gp 12", 1200),
        ("5k gp", 500_000),
        ("2 sp/day", 20),
        ("2 sp per mile", 20),
        ("3 cp each", 3),
        ("4 gp*", 400),
    ],
)
def test_a_price_reads_as_people_write_it(text, value):
    assert coppers(text) == value


@pytest.mark.parametrize(
    "text",
    ["", "10%", "varies", "x10 gp", "+50 gp", "-5 gp", "5-10 gp", "2d6 gp", "50 gp+", "½ lb.", "1,2,3 gp", "5 5 gp"],
)
def test_what_is_not_a_sum_has_no_value(text):
    assert coppers(text) is None


@given(
    st.lists(st.tuples(st.integers(0, 10**8), st.sampled_from(list(WORTHS))), min_size=1, max_size=3),
    st.sampled_from(["", ",", ".", " ", "'"]),
    st.sampled_from(["", " "]),
    st.sampled_from([" ", ", ", " and ", " + "]),
)
def test_any_purse_reads_exactly_however_it_is_spaced(purse, thousands, gap, between):
    text = between.join(f"{count:,}".replace(",", thousands) + gap + coin for count, coin in purse)
    assert len(text) > 80 or coppers(text) == sum(count * WORTHS[coin] for count, coin in purse)


@given(st.integers(0, 10**12), st.sampled_from([",.", ".,", " ,", " ."]), st.booleans())
def test_decimals_are_exact_with_either_mark(hundredths, marks, grouped):
    whole, part = divmod(hundredths, 100)
    text = f"{whole:,}".replace(",", marks[0] * grouped) + f"{marks[1]}{part:02}"
    assert amount(text) == Fraction(hundredths, 100)
    assert coppers(f"{text} gp") == hundredths


@given(st.text("0123456789,./ gpsc½$%-+=k²٣", max_size=14) | st.text(max_size=10))
def test_no_text_breaks_the_parsers(text):
    value = coppers(text)
    assert value is None or value >= 0
    try:
        assert read_coinage(text).coins[-1].worth == 1
    except ValueError as error:
        assert str(error).endswith(".")


CELLS = st.sampled_from(
    ["", "Item", "Price", "gp", "Type", "Rope", "~ x", "**A**", "5", "1,5", "2 gp", "$3", "-", "lb"]
)


@given(st.lists(st.lists(CELLS, max_size=5), max_size=6), st.sampled_from([",", "\t", " ", " | "]))
def test_any_jumble_is_read_or_refused(rows, separator):
    try:
        assert reading.read(Source("list", "\n".join(map(separator.join, rows)).encode())).goods
    except HandbillError as error:
        assert str(error).startswith("list")
