"""Rolling on tables: dice in a result are thrown, and `[another table]` is rolled on in its turn."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from handbill.dice import Dice
from handbill.dice.notation import with_dice_rolled
from handbill.errors import HandbillError, Mistake, quoted
from handbill.frozen import frozen
from handbill.readers.blocks import Cell, Span, styled_cell
from handbill.readers.die import MOST_FACES
from handbill.readers.roll_table import Entry, RollTable

DEEPEST = 50
MOST_LOOKUPS = 2_000  # for one result
MOST_CHARACTERS = 5_000_000
_LOOKUP_COST = 20  # in characters, so that empty results count too
_REFERENCE = re.compile(r"\[([^\[\]]{1,200})\]")
_PREFIX = re.compile(r"(same|here|nearby|other|global|with|and|capitalize|titlecase) ")  # Hex Describe's


class Result(NamedTuple):
    roll: int
    cells: tuple[Cell, ...]


def key(title: str) -> str:
    """A title without its capitals and punctuation."""
    return " ".join(re.findall(r"[^\W_]+", title.casefold())) or title


def _refused(what: str) -> HandbillError:
    return HandbillError(Mistake("--roll", what))


class Shelf:
    """The tables that a result may refer to."""

    def __init__(self, tables: Sequence[RollTable]) -> None:
        self._named = {key(alias): table for table in reversed(tables) for alias in table.aliases}
        self._named |= {key(table.title): table for table in reversed(tables)}

    def find(self, name: str) -> RollTable | None:
        return self._named.get(key(name)) or self._named.get(key(_PREFIX.sub("", name, count=1)))

    def links(self, table: RollTable) -> bool:
        """Whether the table refers to any on the shelf."""
        return any(self.find(name) for _, name in _references(table))

    def checked(self, tables: Sequence[RollTable]) -> list[str]:
        """Refuses references that go round in a circle or too deep, and warns of those that name no table."""
        depths: dict[str, int] = {}
        unknown: dict[str, str] = {}

        def depth(table: RollTable, path: tuple[str, ...]) -> int:
            if table.title in path:
                circle = " → ".join(map(quoted, (*path[path.index(table.title) :], table.title)))
                raise _refused(f"the tables refer to each other in a cycle: {circle}. Take out one reference.")
            if len(path) + depths.get(table.title, 0) > DEEPEST:
                raise _refused(f"references from {quoted(path[0])} nest over {DEEPEST} deep. Take out some.")
            if table.title not in depths:
                deepest = 0
                for row, name in _references(table):
                    if other := self.find(name):
                        deepest = max(deepest, 1 + depth(other, (*path, table.title)))
                    elif "|" not in name and with_dice_rolled(f"[{name}]", Dice()).startswith("["):
                        unknown.setdefault(name, f"{table.source}, line {row.line}")
                depths[table.title] = deepest
            return depths[table.title]

        for table in tables:
            depth(table, ())
        remedy = "so it stays as written. Give its file too, or mend the name."
        return [f"{place}: there is no table called {quoted(name)}, {remedy}" for name, place in unknown.items()]


def _references(table: RollTable) -> Iterator[tuple[Entry, str]]:
    for row in table.rows:
        for span in (span for cell in row.cells for span in cell.spans):
            yield from ((row, name) for name in _REFERENCE.findall(span.text))


@frozen
class _Odds:
    """The faces that give a result, each with its rows, and how many throws give it or one before it."""

    faces: list[int]
    rows: dict[int, list[Entry]]
    reach: list[int]


class Roller:
    def __init__(self, shelf: Shelf) -> None:
        self._shelf = shelf
        self._odds: dict[str, _Odds] = {}
        self._lookups = self._characters = 0

    def results(self, table: RollTable, count: int, dice: Dice) -> tuple[Result, ...]:
        results = []
        for number in range(count):
            self._lookups = 0
            results.append(self._result(table, dice.stream(table.title, number)))
        return tuple(results)

    def _result(self, table: RollTable, dice: Dice, depth: int = 0) -> Result:
        self._lookups += 1
        if self._lookups > MOST_LOOKUPS or self._characters > MOST_CHARACTERS or depth > DEEPEST:
            raise _refused(f"the references grow without bound at {quoted(table.title)}. Take out some, or roll fewer.")
        face, row = self._throw(table, dice)
        return Result(face, tuple(self._resolved(cell, dice, depth) for cell in row.cells))

    def _throw(self, table: RollTable, dice: Dice) -> tuple[int, Entry]:
        """A gap or a “roll again” row is thrown again, and an overlap goes to either of its rows."""
        if table.title not in self._odds:
            self._odds[table.title] = _odds(table)
        odds = self._odds[table.title]
        # Twenty large dice have more throws than one draw can tell apart.
        throw = dice.below(odds.reach[-1]) if odds.reach[-1] < 1 << 64 else _big_below(odds.reach[-1], dice)
        face = odds.faces[bisect_right(odds.reach, throw)]
        return face, dice.pick(odds.rows[face])

    def _resolved(self, cell: Cell, dice: Dice, depth: int) -> Cell:
        spans: list[Span] = []
        for span in cell.spans:
            self._characters += len(span.text) + _LOOKUP_COST
            for at, piece in enumerate(_REFERENCE.split(span.text)):
                if at % 2 and (other := self._shelf.find(piece)):
                    spans += _inside(span, self._result(other, dice, depth + 1).cells)
                    continue
                words = piece if at % 2 == 0 else dice.pick(piece.split("|")) if "|" in piece else f"[{piece}]"
                spans.append(span._replace(text=with_dice_rolled(words, dice)))
        return styled_cell(spans)


def _inside(outer: Span, cells: Sequence[Cell]) -> Iterator[Span]:
    for number, cell in enumerate(cell for cell in cells if cell.spans):
        yield outer._replace(text=", " if number else "")
        yield from (Span(span.text, span.bold or outer.bold, span.italic or outer.italic) for span in cell.spans)


def _big_below(limit: int, dice: Dice) -> int:
    return int.from_bytes(dice.bytes(64), "big") % limit


def _odds(table: RollTable) -> _Odds:
    rows: dict[int, list[Entry]] = {}
    if sum(row.high - row.low for row in table.rows) > 10 * MOST_FACES:
        raise _refused(f"the ranges of {quoted(table.title)} overlap too much to roll. Mend them.")
    for row in table.rows:
        for face in () if row.again else table.faces(row):
            rows.setdefault(face, []).append(row)
    if not rows:
        raise _refused(f"no row of {quoted(table.title)} can come up on {table.die.name}. Name its die with --die.")
    return _Odds(list(rows), rows, list(accumulate(table.die.ways[face] for face in rows)))
