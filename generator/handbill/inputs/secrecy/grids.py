"""The secret rows and columns of a grid."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from handbill.inputs.formats import headings
from handbill.inputs.secrecy import marks
from handbill.inputs.secrecy.rule import heads_a_secret, names_a_secret

Grid = Sequence[Sequence[str]]
Place = tuple[int, int]  # row and column

_YES = re.compile(r"y|yes|true|x|1|✓|✔|secret|hidden", re.IGNORECASE)
_NO = re.compile(r"n|no|false|0|[-–—]|", re.IGNORECASE)
_FIGURE = re.compile(r"\d[-–\d.,% ]*+[^\W\dd]{0,3}")


class Secrets(NamedTuple):
    heads: set[Place]
    cells: set[Place]  # under those heads, or in a secret row

    def without(self, grid: Grid) -> list[list[str]]:
        gone = self.heads | self.cells
        return [[" " if (row, at) in gone else cell for at, cell in enumerate(cells)] for row, cells in enumerate(grid)]

    def with_marks(self, grid: Grid) -> list[list[str]]:
        """A column is marked once, at its head. Rolls and weights are not, since the GM's table still goes by them."""

        def shown(place: Place, cell: str) -> str:
            words = marks.unmarked(cell)
            odds = any(kind.fullmatch(words.strip()) for kind in (headings.WEIGHT, headings.LOW, headings.HIGH))
            if place in self.heads and not (odds or headings.only_a_roll(words.strip())):
                return marks.marked(words.strip())
            return words

        every = self.heads | self.cells
        return [
            [shown((row, at), cell) if (row, at) in every else cell for at, cell in enumerate(cells)]
            for row, cells in enumerate(grid)
        ]


def _words(cell: str) -> str:
    return marks.unmarked(cell).strip("*_ \t")


def _is_hidden(cell: str) -> bool:
    return marks.is_all_secret(cell.strip("*_ \t"))


def _is_hidden_row(row: Sequence[str]) -> bool:
    return any(map(_is_hidden, row)) and all(_is_hidden(cell) for cell in row if cell.strip())


def _secret_columns(row: Sequence[str], first: bool, apart: bool) -> set[int] | None:
    """`None` unless the row is a header. Further down, "Hidden" may be only a trap's kind, and needs bearing out."""
    words = list(map(_words, row))
    if any(map(_FIGURE.fullmatch, words)):
        return None
    coins = not {"SM", "KM"}.isdisjoint(words)  # beside these, GM is a German gold piece
    plain = {at for at, text in enumerate(words) if heads_a_secret(text)}
    named = plain | {at for at, text in enumerate(words) if names_a_secret(text) and not (coins and text == "GM")}
    known = sum(map(headings.is_heading, words)) + any(map(headings.only_a_roll, words))
    if not (first or known > 1 or (named and known) or any(apart or " " in words[at] for at in plain)):
        return None
    return named | {at for at, cell in enumerate(row) if _is_hidden(cell) and not _is_hidden_row(row)}


def _width(row: Sequence[str]) -> int:
    return max((at + 1 for at, cell in enumerate(row) if cell.strip()), default=0)


def secrets_in(grid: Grid, *, typed: bool) -> Secrets:
    """The cells are as the GM may see them. In a grid that was `typed`, a stray separator pushes a note rightward."""
    found = Secrets(set(), set())
    filled = [at for at, row in enumerate(grid) if sum(bool(cell.strip()) for cell in row) > 1]
    heads = {
        at: columns
        for before, at in pairwise([-1, *filled])
        if (columns := _secret_columns(grid[at], before < 0, at > before + 1)) is not None
    }
    for head, end in pairwise([*heads, len(grid)]):
        for column in heads[head]:
            found.heads.add((head, column))
            cells = {at: _words(grid[at][column]) for at in range(head + 1, end) if column < len(grid[at])}
            for at in cells:
                spill = max(0, _width(grid[at]) - _width(grid[head])) * typed
                found.cells.update((at, n) for n in range(column, column + spill + 1))
            # A column of yes and no says which rows are secret.
            ticks = all(_YES.fullmatch(text) or _NO.fullmatch(text) for text in cells.values())
            if ticks and names_a_secret(_words(grid[head][column])):
                found.cells.update((at, n) for at in cells if _YES.fullmatch(cells[at]) for n in range(len(grid[at])))
    found.cells.update((at, n) for at, row in enumerate(grid) if _is_hidden_row(row) for n in range(len(row)))
    return found
