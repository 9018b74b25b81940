"""Choose your columns: roll six dice together, then put one on each of six columns. Higher is better."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Generic, TypeVar

from handbill.kit.dice import Dice


@dataclass(frozen=True)
class Result:
    name: str
    detail: str
    tag: str  # a figure printed beside the name, such as ×2
    brings: str  # what the GM hands out with it, if anything


Row = TypeVar("Row", bound=Result)


@dataclass(frozen=True)
class Column(Generic[Row]):
    name: str
    results: tuple[Row, ...]  # worst first

    @property
    def sides(self) -> int:
        return len(self.results)


@dataclass(frozen=True)
class Placed(Generic[Row]):
    """One die of a worked example, on the column that it was given to."""

    column: str
    sides: int
    face: int
    picked: bool  # the die was above the column's top
    row: int
    result: Row


def _place(chart: Sequence[Column[Row]], faces: Sequence[int], wish: Column[Row]) -> tuple[Placed[Row], ...]:
    """The best die goes to the biggest column, the next to `wish`, and the worst to the smallest."""
    by_need = [*(column for column in chart[:-1] if column != wish), wish, chart[-1]]
    rolled = sorted(zip(faces, (column.sides for column in chart), strict=True))
    placed = []
    for column in chart:
        face, sides = rolled[by_need.index(column)]
        row = min(face, column.sides)
        placed.append(Placed(column.name, sides, face, face > row, row, column.results[row - 1]))
    return tuple(placed)


def examples(chart: Sequence[Column[Row]], wish: Column[Row], dice: Dice) -> Iterator[tuple[Placed[Row], ...]]:
    """Throws that teach the game: the biggest column needs rescuing, and just one die is above its column's top."""
    for attempt in count():
        throw = dice.stream(attempt)
        faces = [throw.d(column.sides) for column in chart]
        placed = _place(chart, faces, wish)
        if faces[-1] < max(faces) and [die.column for die in placed if die.picked] == [wish.name]:
            yield placed
