"""A table, or the results rolled on one, in the words and figures that are printed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from handbill.inputs.formats.blocks import Cell
from handbill.inputs.tables.die import COMMON, Die, next_die_up
from handbill.inputs.tables.roll_table import Entry, RollTable
from handbill.sheets.table.rolling import Result, as_printed


class Line(NamedTuple):
    rolls: str
    cells: tuple[Cell, ...]
    chance: Fraction = Fraction(0)
    odds: str = ""  # the chance in throws of the die, such as 5/36
    again: bool = False


class Column(NamedTuple):
    """Its heading, and how much it holds, in letters. Only layouts ejected from earlier releases go by those."""

    heading: str
    usual: int  # nine cells in ten are no longer
    mean: float
    longest_word: int


@dataclass(frozen=True)
class Listing:
    title: str
    die: Die
    note: str
    how: str  # how to roll it, if its name does not say
    columns: tuple[Column, ...]
    lines: tuple[Line, ...]


def _face(die: Die, face: int) -> str:
    padded = die.name in ("d100", "d1000") and face >= 0
    return str(face).zfill(len(die.name) - 2 if padded else 0).replace("-", "−")


def rolls(die: Die, row: Entry) -> str:
    low, high = _face(die, row.low), _face(die, row.high)
    if row.or_less:
        return f"{high} or less"
    if row.or_more:
        return f"{low}+"
    return low if low == high else f"{low}{' to ' if row.low < 0 else '–'}{high}"


def _how(die: Die) -> str:
    if die.digits:
        if len(die.sides) > 2:
            return (
                f"Roll a d{die.sides[0]} for each digit." if len(set(die.sides)) == 1 else "Roll a die for each digit."
            )
        tens, units = die.sides
        return f"Roll a d{tens} for the tens, and {'another' if units == tens else f'a d{units}'} for the units."
    sides = die.sides[0]
    if die.name.endswith("F") or len(die.sides) > 1 or die.bonus or sides in (*COMMON, 30):
        return ""
    if sides in (2, 3, 5):
        return f"Roll a d{2 * sides} and halve it, rounding up."
    larger = next_die_up(sides).sides[0]
    throw = f"a d{larger}" if larger <= 100 else f"{len(str(larger)) - 1} d10s for the digits"
    return (
        f"Roll {throw}, and again if it is over {sides}." if larger > sides else f"Roll {throw}; all zeros is {sides}."
    )


def _rules(table: RollTable) -> Iterator[str]:
    """What the program that it came from would do by itself."""
    if table.together and any(row.low <= above.high for above, row in pairwise(table.rows)):
        yield "Take every row that your roll falls in."
    once = [rolls(table.die, row) for row in table.rows if row.once]
    if len(once) == sum(not row.again for row in table.rows):
        yield "Use each result only once."
    elif once:
        yield f"Use each of these only once: {', '.join(once)}."


def _columns(table: RollTable, lines: Sequence[Line]) -> tuple[Column, ...]:
    columns = []
    for at, heading in enumerate(table.columns):
        texts = [line.cells[at].text for line in lines]
        lengths = sorted(map(len, texts))
        word = max((len(word) for text in (heading, *texts) for word in text.split()), default=0)
        heading = heading or ("" if at else "Result")
        columns.append(
            Column(heading, max(len(heading), lengths[len(lengths) * 9 // 10]), sum(lengths) / len(texts), word)
        )
    return tuple(columns)


def of_table(table: RollTable) -> Listing:
    die, lines = table.die, []
    for row in table.rows:
        chance = table.chance(row)
        lines.append(
            Line(
                rolls(die, row),
                tuple(map(as_printed, row.cells)),
                chance,
                f"{chance * die.throws}/{die.throws}",
                row.again,
            )
        )
    return Listing(
        table.title,
        die,
        table.note,
        " ".join(filter(None, [_how(die), *_rules(table)])),
        _columns(table, lines),
        tuple(lines),
    )


def of_results(table: RollTable, results: Sequence[Result]) -> Listing:
    lines = tuple(Line(_face(table.die, result.roll), result.cells) for result in results)
    return Listing(table.title, table.die, "", "", _columns(table, lines), lines)
