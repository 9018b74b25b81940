"""Tables written back out, as CSV or Markdown that Handbill reads the same way again."""

from collections.abc import Iterator, Sequence

from handbill.inputs.formats import grids_out
from handbill.inputs.formats.blocks import Cell, plain_cell
from handbill.inputs.formats.grids_out import literal
from handbill.inputs.secrecy import marks
from handbill.sheets.table.listing import Listing


def each_marked(title: str, headings: Sequence[str], cells: Sequence[Cell]) -> Iterator[Cell]:
    """A page marks a secret table or column once. A file marks each cell, which stays secret wherever it is moved."""
    for heading, cell in zip(headings, cells, strict=True):
        yield marks.marked_cell(cell) if marks.is_all_secret(title) or marks.is_all_secret(heading) else cell


def _grid(listing: Listing, odds: bool) -> Iterator[list[Cell]]:
    extra = ["Odds"] if odds else []
    yield [
        plain_cell(text) for text in (listing.die.name, *(c.heading or "Description" for c in listing.columns), *extra)
    ]
    for line in listing.lines:
        cells = each_marked(listing.title, [column.heading for column in listing.columns], line.cells)
        yield [plain_cell(line.rolls), *cells, *(plain_cell(line.odds.replace("/", " in ")) for _ in extra)]


def as_csv(listings: Sequence[Listing], odds: bool) -> bytes:
    rows: list[list[str]] = []
    for listing in listings:
        if len(listings) > 1:
            rows += [*[[]] * bool(rows), [listing.title]]
        rows += [[cell.text for cell in cells] for cells in _grid(listing, odds)]
    return grids_out.as_csv(rows)


def as_markdown(listings: Sequence[Listing], odds: bool) -> bytes:
    parts = []
    for listing in listings:
        rows = [list(map(grids_out.marked_up, cells)) for cells in _grid(listing, odds)]
        parts += [f"## {literal(listing.title)}", literal(listing.note), grids_out.markdown_table(rows)]
    return grids_out.as_markdown(parts)
