"""A draft in, a table out: its die is settled, its weights become ranges, and whatever is amiss is named."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

from handbill.errors import quoted
from handbill.inputs.formats.blocks import Cell, check_size, plain_cell, refusal
from handbill.inputs.tables.die import MOST_FACES, Die, die_for, die_in, implied_die, next_die_up
from handbill.inputs.tables.roll_table import Draft, Entry, RollTable

LONGEST_CELL = 100_000
ROLL_AGAIN = "Roll again"


def settled(draft: Draft, chosen: Die | None = None) -> RollTable:
    """Adds to the draft's warnings. `chosen` is the user's own die, which overrides the file's."""
    check_size(draft.source, len(draft.lines))
    for line in draft.lines:
        if any(len(cell.text) > LONGEST_CELL for cell in line.cells):
            raise refusal(draft.place(line.number), f"it has over {LONGEST_CELL:,} characters. Shorten it.")
    ranged = any(line.ranges for line in draft.lines)
    die, rows = _from_ranges(draft, chosen) if ranged else _from_weights(draft, chosen)
    count = max(len(row.cells) for row in rows)
    rows = [row._replace(cells=row.cells + (Cell(()),) * (count - len(row.cells))) for row in rows]
    if ranged:
        _check(draft, die, rows)
    if all(line.weight is None and all(low == high for low, high, *_ in line.ranges) for line in draft.lines):
        merged = _merged(die, rows)
        # One repeat among numbered rows of several columns is the author's own, not a list of one line a face.
        rows = rows if ranged and count > 1 and len(rows) - len(merged) == 1 else merged
    columns = (*draft.columns, *[""] * count)[:count]
    return RollTable(
        draft.title, die, columns, tuple(rows), draft.note, draft.source, (), (), draft.together, draft.bare_dice
    )


def _span(low: int, high: int) -> str:
    return str(low) if low == high else f"{low}{' to ' if low < 0 else '-'}{high}"


def _from_ranges(draft: Draft, chosen: Die | None) -> tuple[Die, list[Entry]]:
    rows = [
        Entry(low, high, line.cells, line.number, less, more, once=line.once)
        for line in draft.lines
        for low, high, less, more in line.ranges
    ]
    if len(rows) > len(draft.lines):
        rows.sort(key=lambda row: row.low)
    numbers = {number for row in rows for number in (row.low, row.high)}
    if max(numbers) - min(0, min(numbers)) >= MOST_FACES:
        raise refusal(draft.source, f"its rolls span over {MOST_FACES:,} faces. Number it for a smaller die.")
    die = chosen or draft.die or _named_nearby(draft, rows)
    if not die:
        die, sure = implied_die(numbers, any(row.or_less for row in rows), any(row.or_more for row in rows))
        if not sure:
            span = _span(min(numbers), max(numbers))
            what = f"{quoted(draft.title)} names no die, and runs {span}, so it is taken for {die.name}."
            draft.warn(f"{what} If it is another, give --die.", rows[0].line)
    die = die.as_numbered(numbers)
    least, most = die.faces[0], die.faces[-1]
    return die, [
        row._replace(
            low=min(row.low, least) if row.or_less else row.low, high=max(row.high, most) if row.or_more else row.high
        )
        for row in rows
    ]


def _named_nearby(draft: Draft, rows: Sequence[Entry]) -> Die | None:
    """The die in the title; or in the note, which may speak of other dice, if the rows bear it out."""
    if die := die_in(draft.title)[0]:
        return die
    die = die_in(draft.note)[0]
    first, last = min(rows), max(rows, key=lambda row: row.high)
    fits = die and (first.or_less or first.low == die.faces[0]) and (last.or_more or last.high == die.faces[-1])
    return die if fits else None


def _check(draft: Draft, die: Die, rows: Sequence[Entry]) -> None:
    faces = die.faces

    def among(low: int, high: int) -> str:
        start, end = bisect_left(faces, low), bisect_right(faces, high)
        return _span(faces[start], faces[end - 1]) if start < end else ""

    first, *others = sorted(rows, key=lambda row: (row.low, row.line))
    mend = "Mend the ranges, or name the right die with --die."
    if missing := among(faces[0], first.low - 1):
        draft.warn(f"there is a gap: no row has {missing} on the {die.name}. {mend}", first.line)
    reach = first
    for row in others:
        if row.low <= reach.high and not draft.together:
            twice = _span(row.low, min(row.high, reach.high))
            draft.warn(f"the ranges overlap: {twice} appears twice. Mend one of them.", reach.line, row.line)
        elif missing := among(reach.high + 1, row.low - 1):
            draft.warn(f"there is a gap: no row has {missing}. Widen a range, or add a row.", reach.line, row.line)
        reach = row if row.high > reach.high else reach
    if missing := among(reach.high + 1, faces[-1]):
        draft.warn(f"there is a gap: no row has {missing} on the {die.name}. {mend}", reach.line)
    # An open end shows that the roll takes a modifier, and so may pass the die's own ends.
    if not any(row.or_less or row.or_more for row in rows) and (
        beyond := [row for row in rows if row.low not in die.ways or row.high not in die.ways]
    ):
        what = f"the {die.name} disagrees with its rows: it cannot roll all of {_span(beyond[0].low, beyond[0].high)}"
        more = f", or of {len(beyond) - 1} more" if len(beyond) > 1 else ""
        draft.warn(f"{what}{more}. {mend}", beyond[0].line)


def _shares(draft: Draft, weights: Sequence[Fraction]) -> list[int]:
    """Whole numbers in the weights' own proportions."""
    total = sum(weights)
    if total <= 1 and not draft.percent and all((weight * 100).denominator == 1 for weight in weights):
        weights = [weight * 100 for weight in weights]  # a spreadsheet keeps 25% as 0.25
    if draft.percent and total != 100:
        what = f"the percentages add up to {float(total):g}, not 100, so they are taken as weights."
        draft.warn(f"{what} Mend them if that is a slip.", draft.lines[0].number, draft.lines[-1].number)
    # A spreadsheet's 0.166666666666667 is a sixth.
    weights = [weight.limit_denominator(MOST_FACES) for weight in weights]
    scale = 1
    for weight in weights:
        scale = min(math.lcm(scale, weight.denominator), MOST_FACES**2)
    shares = [math.ceil(weight * scale) for weight in weights]
    common = 1 if die_for(sum(shares)) else math.gcd(*shares)
    if not 0 < sum(shares) <= MOST_FACES * common:
        what = f"the weights need a die of over {MOST_FACES:,} faces. Round them to smaller whole numbers."
        raise refusal(draft.place(draft.lines[0].number), what)
    return [share // common for share in shares]


def _from_weights(draft: Draft, chosen: Die | None) -> tuple[Die, list[Entry]]:
    lines = [line for line in draft.lines if line.weight != 0]
    if not lines:
        raise refusal(draft.place(draft.lines[0].number), "every weight is 0. Give each row a weight of 1 or more.")
    for line in draft.lines:
        if line.weight == 0:
            name = quoted(line.cells[0].text)
            draft.warn(f"{name} has a weight of 0, so it is left out. Give it 1 or more to keep it.", line.number)
    shares = _shares(draft, [line.weight or Fraction(1) for line in lines])
    total, weighted = sum(shares), any(line.weight for line in lines)
    has = f"{quoted(draft.title)} has " + (f"weights that add up to {total}" if weighted else f"{total} rows")
    die = chosen or draft.die or die_in(draft.title)[0]
    if die and total == 66 and die.name == "d66":
        die = die.as_numbered((1, 66))
    if die and not ((total == len(die.faces) and not weighted) or (die.even and total <= len(die.faces))):
        if chosen:
            what = f"{has}, which {die.name} cannot share out. Give one die of {total} faces or more, or drop --die."
            raise refusal(draft.place(lines[0].number), what)
        draft.warn(f"the {die.name} disagrees with its rows: {has}. Mend them, or give --die.", lines[0].number)
        die = None
    elif die and not chosen and total != len(die.faces) and not weighted:
        draft.warn(f"the {die.name} disagrees with its rows: {has}. Mend them, or give --die.", lines[0].number)
    die = die or die_for(total) or next_die_up(total)
    faces, each = die.faces, len(die.faces) // total
    rows, used = [], 0
    for line, share in zip(lines, shares, strict=True):
        rows.append(Entry(faces[used], faces[used + share * each - 1], line.cells, line.number, once=line.once))
        used += share * each
    if used < len(faces):
        rows.append(Entry(faces[used], faces[-1], (plain_cell(ROLL_AGAIN),), lines[-1].number, again=True))
        spare = f"It gets a {die.name}, with a “roll again” row for {_span(faces[used], faces[-1])}."
        heading = not weighted and not draft.columns and total > 4 and die_for(total - 1)
        advice = "If its first line is a heading, give --header yes." if heading else "For another, give --die."
        draft.warn(f"{has}, too few to fill a die evenly. {spare} {advice}", lines[0].number)
    return die, rows


def _merged(die: Die, rows: Sequence[Entry]) -> list[Entry]:
    """One line for each face, with like neighbours joined into ranges."""
    after = dict(pairwise(die.faces))
    merged = [rows[0]]
    for row in rows[1:]:
        last = merged[-1]
        if (
            not row.once
            and row.cells == last.cells
            and any(cell.spans for cell in row.cells)
            and after.get(last.high) == row.low
        ):
            merged[-1] = last._replace(high=row.high, or_more=row.or_more)
        else:
            merged.append(row)
    return merged
