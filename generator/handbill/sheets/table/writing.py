"""Tables written back out, as CSV or Markdown that Handbill reads the same way again."""

from collections.abc import Iterator, Sequence

from handbill.readers import grids_out
from handbill.readers.blocks import Cell, Span, plain_cell
from handbill.readers.grids_out import literal
from handbill.sheets.table.listing import Listing


def _grid(listing: Listing, odds: bool) -> Iterator[list[Cell]]:
    extra = ["Odds"] if odds else []
    yield [
        plain_cell(text) for text in (listing.die.name, *(c.heading or "Description" for c in listing.columns), *extra)
    ]
    for line in listing.lines:
        yield [plain_cell(line.rolls), *line.cells, *(plain_cell(line.odds.replace("/", " in ")) for _ in extra)]


def as_csv(listings: Sequence[Listing], odds: bool) -> bytes:
    rows: list[list[str]] = []
    for listing in listings:
        if len(listings) > 1:
            rows += [*[[]] * bool(rows), [listing.title]]
        rows += [[cell.text for cell in cells] for cells in _grid(listing, odds)]
    return grids_out.as_csv(rows)


def _marked(span: Span, after: str) -> str:
    words = span.text.strip()
    if not (words and (span.bold or span.italic)):
        return literal(span.text)
    opening = closing = "*" * (2 * span.bold + span.italic)
    if not words[-1].isalnum() and after[:1].isalnum() and not span.text.endswith(" "):
        # Stars do not close between a stop and a letter.
        opening, closing = "<b>" * span.bold + "<i>" * span.italic, "</i>" * span.italic + "</b>" * span.bold
    return span.text.replace(words, opening + literal(words) + closing, 1)


def _markdown(cell: Cell) -> str:
    following = [span.text for span in cell.spans[1:]]
    return "".join(map(_marked, cell.spans, [*following, ""]))


def as_markdown(listings: Sequence[Listing], odds: bool) -> bytes:
    parts = []
    for listing in listings:
        rows = [list(map(_markdown, cells)) for cells in _grid(listing, odds)]
        parts += [f"## {literal(listing.title)}", literal(listing.note), grids_out.markdown_table(rows)]
    return grids_out.as_markdown(parts)
