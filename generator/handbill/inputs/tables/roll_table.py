"""A roll table as a format's reader drafts it, and as it is once its die and ranges are settled."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from handbill.inputs.formats.blocks import Cell, Span
from handbill.inputs.tables.die import Die
from handbill.inputs.tables.ranges import Range


class Hints(NamedTuple):
    """What the user has said of a file, where it could be read two ways."""

    die: Die | None = None
    header: bool | None = None
    numbers: str = ""  # "rolls" or "weights"


class Line(NamedTuple):
    """A row as it was written: with ranges, with a weight, or with neither."""

    number: int
    cells: tuple[Cell, ...]
    ranges: tuple[Range, ...] = ()
    weight: Fraction | None = None
    once: bool = False  # whether it is used up once it has been rolled


@dataclass
class Draft:
    source: str
    title: str = ""
    lines: list[Line] = field(default_factory=list)
    die: Die | None = None  # if its header names one
    columns: tuple[str, ...] = ()
    parent: str = ""
    note: str = ""
    percent: bool = False  # whether the weights are percentages
    unit: str = "line"  # what the lines' numbers count
    warnings: list[str] = field(default_factory=list)
    secret: bool = False  # whether the players have none of it
    together: bool = False  # as in `RollTable`
    bare_dice: bool = True

    def place(self, *numbers: int) -> str:
        lines = list(dict.fromkeys(numbers))
        return f"{self.source}, {self.unit}{'s' * (len(lines) > 1)} {' and '.join(map(str, lines))}"

    def warn(self, what: str, *numbers: int) -> None:
        self.warnings.append(f"{self.place(*numbers)}: {what}")


class Entry(NamedTuple):
    low: int
    high: int
    cells: tuple[Cell, ...]
    line: int
    or_less: bool = False
    or_more: bool = False
    again: bool = False  # the row that takes up the faces which the weights left over
    once: bool = False


@dataclass(frozen=True)
class RollTable:
    title: str
    die: Die
    columns: tuple[str, ...]  # a heading for each cell of a row, which may be blank
    rows: tuple[Entry, ...]
    note: str = ""
    source: str = ""
    aliases: tuple[str, ...] = ()  # what it was called before it was told apart from its namesakes
    warnings: tuple[str, ...] = ()
    together: bool = False  # whether a roll gives every row that it falls in, so that overlaps are meant
    bare_dice: bool = True  # whether dice may be rolled without brackets round them

    def faces(self, row: Entry) -> tuple[int, ...]:
        faces = self.die.faces
        return faces[bisect_left(faces, row.low) : bisect_right(faces, row.high)]

    def chance(self, row: Entry) -> Fraction:
        """Of one throw landing in the row's range."""
        faces = self.faces(row)
        return Fraction(len(faces) if self.die.even else sum(map(self.die.ways.__getitem__, faces)), self.die.throws)


def joined(first: Cell, second: Cell) -> Cell:
    if not (first.spans and second.spans):
        return Cell(first.spans + second.spans)
    last, following = first.spans[-1], second.spans[0]
    if last[1:] != following[1:]:
        return Cell((*first.spans, Span(" "), *second.spans))
    return Cell((*first.spans[:-1], last._replace(text=f"{last.text} {following.text}"), *second.spans[1:]))
