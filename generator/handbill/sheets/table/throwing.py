"""One throw of a table's die, and the rows that it gives."""

from bisect import bisect_right
from collections.abc import Callable, Iterable
from itertools import accumulate
from typing import NamedTuple

from handbill.errors import quoted
from handbill.inputs.tables.die import MOST_FACES
from handbill.inputs.tables.roll_table import Entry, RollTable
from handbill.kit.dice import Dice
from handbill.sheets.table.shelf import refused


class _Odds(NamedTuple):
    """The faces that give a result, each with its rows, and how many throws give it or one before it."""

    faces: list[int]
    rows: dict[int, list[Entry]]
    reach: list[int]


class Thrower:
    def __init__(self, table: RollTable) -> None:
        if sum(row.high - row.low for row in table.rows) > 10 * MOST_FACES:
            raise refused(f"the ranges of {quoted(table.title)} overlap too much to roll. Mend them.")
        self._table, self._used = table, set[Entry]()
        self._rows = [row for row in table.rows if not row.again and table.faces(row)]
        if not self._rows:
            name = quoted(table.title)
            raise refused(f"no row of {name} can come up on {table.die.name}. Name its die with --die.")
        self._usual = self._odds(self._rows)

    def _odds(self, allowed: Iterable[Entry]) -> _Odds:
        rows: dict[int, list[Entry]] = {}
        for row in allowed:
            for face in self._table.faces(row):
                rows.setdefault(face, []).append(row)
        return _Odds(list(rows), rows, list(accumulate(self._table.die.ways[face] for face in rows)))

    def _once(self, odds: _Odds, dice: Dice) -> tuple[int, list[Entry]]:
        # Twenty large dice have more throws than one draw can tell apart.
        limit = odds.reach[-1]
        throw = dice.below(limit) if limit < 1 << 64 else int.from_bytes(dice.bytes(64), "big") % limit
        face = odds.faces[bisect_right(odds.reach, throw)]
        either = dice.pick(odds.rows[face])
        return face, odds.rows[face] if self._table.together else [either]

    def throw(self, dice: Dice, allowed: Callable[[Entry], bool]) -> tuple[int, list[Entry]]:
        """A gap, a “roll again” row, or one that is used up or not allowed, is thrown again."""
        face, rows = self._once(self._usual, dice)
        if any(row in self._used or not allowed(row) for row in rows):
            left = list(filter(allowed, self._rows)) or self._rows
            if self._used.issuperset(left):
                self._used.clear()  # as a deck is shuffled again
            face, rows = self._once(self._odds(row for row in left if row not in self._used), dice)
        self._used.update(row for row in rows if row.once)
        return face, rows
