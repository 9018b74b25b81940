"""A spreadsheet's rows as the players may see them and as the GM may."""

from collections.abc import Sequence

from handbill.inputs.formats.blocks import Cell, Row, plain_cell
from handbill.inputs.secrecy import marks
from handbill.inputs.secrecy.grids import Grid, secrets_in
from handbill.inputs.secrecy.text import shown_of_cell, views_of_cell


def views_of_grid(grid: Grid, *, typed: bool) -> tuple[list[list[str]], list[list[str]]]:
    seen = [list(map(views_of_cell, row)) for row in grid]
    players, gm = ([[cell[view] for cell in row] for row in seen] for view in (0, 1))
    secrets = secrets_in(gm, typed=typed)
    return secrets.without(players), secrets.with_marks(gm)


def _text(cell: Cell) -> str:
    return "".join(span.text for span in cell.lined())


def _saying(cell: Cell, text: str) -> Cell:
    """The cell with other words, in its own styles if only marks were taken off."""
    if text == _text(cell):
        return cell
    return bare if _text(bare := marks.unmarked_cell(cell)) == text else plain_cell(text)


def views_of_rows(rows: Sequence[Row], *, typed: bool) -> tuple[list[Row], list[Row]]:
    grid: list[list[str]] = []
    places = []
    for at, row in enumerate(rows):
        grid += [[]] * (row.line > rows[at - 1].line + 1 and at > 0)  # a gap may part two tables
        places.append(len(grid))
        grid.append(list(map(_text, row.cells)))
    players, gm = (
        [Row(row.line, tuple(map(_saying, row.cells, view[at]))) for row, at in zip(rows, places, strict=True)]
        for view in views_of_grid(grid, typed=typed)
    )
    return players, gm


def without_unseen(rows: Sequence[Row]) -> list[Row]:
    """With their secrets still marked, to be read again."""
    return [Row(line, tuple(_saying(cell, shown_of_cell(_text(cell))) for cell in cells)) for line, cells in rows]
