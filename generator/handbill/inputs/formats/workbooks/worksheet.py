"""One sheet of a workbook, or one table of a document, whatever the format."""

from dataclasses import dataclass, field
from itertools import groupby, product
from typing import NamedTuple

from handbill.errors import HandbillError
from handbill.inputs.formats.blocks import Cell, Row, check_size, refusal
from handbill.inputs.secrecy.marks import marked_cell
from handbill.inputs.tables.ranges import read_ranges

MOST_CELLS = 2_000_000

Place = tuple[int, int]  # row and column, from 1


class Merge(NamedTuple):
    top: int
    left: int
    bottom: int
    right: int


def too_wide(name: str) -> HandbillError:
    advice = "Delete any stray cells far below or beside the table."
    return refusal(name, f"a sheet spreads over more than {MOST_CELLS:,} cells. {advice}")


def address(place: Place) -> str:
    row, column = place
    letters = ""
    while column:
        column, letter = divmod(column - 1, 26)
        letters = chr(65 + letter) + letters
    return f"{letters}{row}"


@dataclass
class Worksheet:
    name: str
    hidden: bool = False
    cells: dict[Place, Cell] = field(default_factory=dict)  # only those that hold something
    merges: list[Merge] = field(default_factory=list)
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    invisible: set[Place] = field(default_factory=set)  # in the colour of their ground, or formatted to show nothing
    errors: dict[Place, str] = field(default_factory=dict)  # such as #REF!, or nothing for a formula with no result

    def _unmerged(self) -> dict[Place, Cell]:
        """A cell that is merged downward belongs to each of its rows."""
        cells, first = dict(self.cells), min((column for _, column in self.cells), default=0)
        grouping = {merge.top for merge in self.merges if merge.right > merge.left and merge.top == merge.bottom}
        for top, left, bottom, right in self.merges:
            if (cell := cells.pop((top, left), None)) is None:
                continue
            column = next((at for at in range(left, right + 1) if at not in self.hidden_columns), left)
            rows = range(top, bottom + 1)
            if top in grouping and not any(row < top and column == at for row, at in self.cells):
                rows = rows[-1:]  # a heading, beside one that groups the columns under it
            elif (left == first and read_ranges(cell.text)) or right - left > 1:
                rows = rows[:1]  # one roll with several lines of result, or a title
            cells.update(dict.fromkeys(product(rows, [column]), cell))
            if (top, left) in self.invisible:
                self.invisible.update(product(rows, [column]))
        return cells

    def rows(self, source: str) -> list[Row]:
        """Whatever the spreadsheet does not show is marked as secret."""
        cells, found = self._unmerged(), []
        columns = sorted({column for _, column in cells})
        check_size(source, 0, len(columns))
        for row, _ in groupby(sorted(cells), lambda place: place[0]):
            shown = []
            for column in columns:
                cell = cells.get((row, column), Cell(()))
                lines_hidden = self.hidden or row in self.hidden_rows or column in self.hidden_columns
                shown.append(marked_cell(cell) if lines_hidden or (row, column) in self.invisible else cell)
            found.append(Row(row, tuple(shown)))
        return found
