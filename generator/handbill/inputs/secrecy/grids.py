"""The secret rows and columns of a grid."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from handbill.inputs.formats import headings
from handbill.inputs.secrecy import marks
from handbill.inputs.secrecy.rule import NO, YES, heads_a_secret, names_a_secret, only_says_secret

Grid = Sequence[Sequence[str]]
Place = tuple[int, int]  # row and column

# The heading of a column that may say which rows are secret.
_FLAG = re.compile(r"(?i)(?:is[ _]?)?(?:secret|hidden|private|spoiler|[gd]m(?:[-_ ]?only)?)s?\W*(?:\(.*\))?")
_FIGURE = re.compile(r"\d[-–\d.,% ]*+[^\W\dd]{0,3}")


class Secrets(NamedTuple):
    heads: set[Place]
    cells: set[Place]  # under those heads, or in a secret row
    labels: set[Place]  # they only say what else is secret, and that is marked in their place

    def without(self, grid: Grid) -> list[list[str]]:
        gone = self.heads | self.cells | self.labels
        return [[" " if (row, at) in gone else cell for at, cell in enumerate(cells)] for row, cells in enumerate(grid)]

    def with_marks(self, grid: Grid) -> list[list[str]]:
        """A column is marked once, at its head. Rolls and weights are not, since the GM's table still goes by them."""

        def shown(place: Place, cell: str) -> str:
            words = " " if place in self.labels else marks.unmarked(cell)
            odds = any(kind.fullmatch(words.strip()) for kind in (headings.WEIGHT, headings.LOW, headings.HIGH))
            if place in self.heads and not (odds or headings.only_a_roll(words.strip())):
                return marks.marked(words.strip())
            return words

        every = self.heads | self.cells | self.labels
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


def _filled(row: Sequence[str]) -> list[int]:
    return [at for at, cell in enumerate(row) if cell.strip()]


def _is_labelled_secret(row: Sequence[str]) -> bool:
    """As `GM notes | A spy` is, in a table whose headings run down its side."""
    label, *values = (_words(row[at]) for at in _filled(row))
    return only_says_secret(label) and (len(values) == 1 or " " in label) and not any(map(headings.is_heading, values))


def _secret_columns(row: Sequence[str], first: bool, apart: bool) -> set[int] | None:
    """`None` unless the row is a header. Further down, "Hidden" may be only a trap's kind, and needs bearing out."""
    words = list(map(_words, row))
    if any(map(_FIGURE.fullmatch, words)):
        return None
    coins = not {"SM", "KM"}.isdisjoint(words)  # beside these, GM is a German gold piece
    known = sum(map(headings.is_heading, words)) + any(map(headings.only_a_roll, words))
    plain = {at for at, text in enumerate(words) if (heads_a_secret if first or known > 1 else only_says_secret)(text)}
    named = plain | {at for at, text in enumerate(words) if names_a_secret(text) and not (coins and text == "GM")}
    if not (first or known > 1 or (named and known) or any(apart or " " in words[at] for at in plain)):
        return None
    return named | {at for at, cell in enumerate(row) if _is_hidden(cell) and not _is_hidden_row(row)}


def _grouped(above: Sequence[str], width: int) -> set[int]:
    """The columns under a label such as "GM only", which reaches to the next label. One at the left is a title."""
    spans = pairwise([*_filled(above), width])
    return {at for start, end in spans if start and heads_a_secret(_words(above[start])) for at in range(start, end)}


def _heads(grid: Grid, found: Secrets) -> dict[int, set[int]]:
    """Each header's secret columns."""
    filled = [at for at, row in enumerate(grid) if len(_filled(row)) > 1]
    heads: dict[int, set[int]] = {}
    for before, at in pairwise([-1, *filled]):
        if before >= 0 and _is_labelled_secret(grid[at]):
            continue
        if (columns := _secret_columns(grid[at], before < 0, at > before + 1)) is not None:
            over = at and (before < 0 or before in heads) and _grouped(grid[at - 1], len(grid[at]))
            if over and len(_filled(grid[at - 1])) < len(_filled(grid[at])):
                found.labels.update((at - 1, column) for column in _filled(grid[at - 1]))
                heads.pop(at - 1, None)
                columns |= over
            heads[at] = columns
    return heads


def _ticked(cells: Mapping[int, str]) -> list[int]:
    """In a column that is mostly yes and no, whatever is not a plain no is a yes."""
    said = [text for text in cells.values() if text]
    flags = 2 * sum(bool(YES.fullmatch(text) or NO.fullmatch(text)) for text in said) >= len(said)
    return [at for at, text in cells.items() if YES.fullmatch(text) or (flags and not NO.fullmatch(text))]


def _secret_rows(grid: Grid, heads: Collection[int]) -> Iterator[int]:
    """A subheading such as "GM only" covers the rows down to the next."""
    covered = False
    for at, row in enumerate(grid):
        filled, below_a_header = _filled(row), at > min(heads, default=-1)
        if len(filled) == 1 and below_a_header and heads:
            covered = heads_a_secret(_words(row[filled[0]])) and filled == [0]
        labelled = len(filled) > 1 and below_a_header and at not in heads and _is_labelled_secret(row)
        if covered or labelled or _is_hidden_row(row):
            yield at


def secrets_in(grid: Grid, *, typed: bool) -> Secrets:
    """The cells are as the GM may see them. In a grid that was `typed`, a stray separator pushes a note rightward."""
    found = Secrets(set(), set(), set())
    heads = _heads(grid, found)
    rows = set(_secret_rows(grid, heads))
    for head, end in pairwise([*heads, len(grid)]):
        for column in heads[head]:
            found.heads.add((head, column))
            cells = {at: _words(grid[at][column]) for at in range(head + 1, end) if column < len(grid[at])}
            for at in cells:
                spill = max(0, max(_filled(grid[at]), default=0) - max(_filled(grid[head]))) * typed
                found.cells.update((at, n) for n in range(column, column + spill + 1))
            if _FLAG.fullmatch(_words(grid[head][column])):
                rows.update(ticked := _ticked(cells))
                if ticked and all(YES.fullmatch(text) or NO.fullmatch(text) for text in cells.values()):
                    found.labels.update((at, column) for at in (head, *cells))
    found.cells.update((at, n) for at in rows for n in range(len(grid[at])))
    return found
