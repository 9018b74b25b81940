"""Properties of the range and dice parsers, and of the whole reader on arbitrary text."""

import contextlib
import datetime
from fractions import Fraction

import icepool
from hypothesis import given, settings
from hypothesis import strategies as st

from handbill.errors import HandbillError
from handbill.inputs.formats.containers import Source
from handbill.inputs.tables.die import read_die
from handbill.inputs.tables.ranges import Range, from_date, read_ranges, read_weight
from handbill.inputs.tables.reading import read_tables
from handbill.kit.dice import Dice
from handbill.kit.dice.notation import with_dice_rolled

PIECES = ["1", "2", "3", "6", "00", "-", "–", "+", "d", "d6", "%", " or ", "less", "a", "Bat", "Jan", "Weight", "#"]
PIECES += [",", ";", "|", "\t", " ", "\n", "\n", "\n", ".", '"', "*", "[", "]", "{", "|-|-|\n", "### "]
soup = st.lists(st.sampled_from(PIECES), max_size=40).map("".join)
SIDES = st.sampled_from([2, 3, 4, 6, 8, 10, 12, 20])


@given(st.integers(-99, 999), st.integers(1, 99), st.sampled_from(["-", "–", " - ", " — ", " to "]), st.integers(1, 3))
def test_a_range_reads_back_however_it_is_typed(low, length, dash, digits):
    high = low + length
    assert read_ranges(f"{low:0{digits}}{dash}{high:0{digits}}") == [Range(low, high)]


@given(st.integers(1, 11), st.integers(1, 11), st.sampled_from(["%Y-%m-%d", "%d-%b", "%m/%d/%Y", "%d.%m.%Y", "%b %d"]))
def test_a_date_gives_back_its_range_in_either_order(low, length, form):
    high = min(12, low + length)
    for month, day in ((low, high), (high, low)):
        assert from_date(datetime.date(2024, month, day).strftime(form))[0] == Range(low, high)


@given(soup | st.text(max_size=20))
def test_no_cell_breaks_a_parser(text):
    assert all(span.low <= span.high for span in read_ranges(text) + from_date(text))
    assert (read_weight(text) or 0) >= 0
    with_dice_rolled(text, Dice("any"), lambda *_: True)
    with contextlib.suppress(ValueError):
        assert read_die(read_die(text).name) == read_die(text)


@given(st.integers(1, 5), SIDES, SIDES, st.integers(-9, 9))
def test_odds_agree_with_icepool(count, sides, other, bonus):
    die = read_die(f"{count}d{sides} + 1d{other}{bonus:+}")
    theirs = count @ icepool.d(sides) + icepool.d(other) + bonus
    assert {face: Fraction(ways, die.throws) for face, ways in die.ways.items()} == dict(
        zip(theirs.outcomes(), theirs.probabilities(), strict=True)
    )


@given(st.integers(1, 9), SIDES, st.integers(0, 9), st.integers(1, 100), st.text(max_size=4))
def test_inline_dice_land_within_their_bounds(count, sides, bonus, times, seed):
    total, unit = with_dice_rolled(f"{count}d{sides}+{bonus} × {times} gp", Dice(ascii(seed)), lambda *_: True).split()
    assert (int(total) % times, unit) == (0, "gp")
    assert count + bonus <= int(total) // times <= count * sides + bonus


@given(st.lists(st.integers(1, 40), min_size=2, max_size=12))
def test_weights_keep_their_exact_proportions(weights):
    text = "Result,Weight\n" + "".join(f"r{at},{weight}\n" for at, weight in enumerate(weights))
    [table] = read_tables(Source("w", text.encode())).tables
    chances = [table.chance(row) for row in table.rows if not row.again]
    assert [chance / sum(chances) for chance in chances] == [Fraction(weight, sum(weights)) for weight in weights]
    assert sum(map(table.chance, table.rows)) == 1


@settings(max_examples=400)
@given(soup)
def test_any_text_gives_tables_or_a_refusal(text):
    with contextlib.suppress(HandbillError):
        assert all(table.rows for table in read_tables(Source("soup", text.encode())).tables)
