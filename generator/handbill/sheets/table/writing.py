"""Tables written back out, as CSV or Markdown that Handbill reads the same way again."""

import csv
import io
import re
from collections.abc import Iterator, Sequence

from handbill.readers.blocks import Cell, Span, plain_cell
from handbill.sheets.table.listing import Listing


def _grid(listing: Listing, odds: bool) -> Iterator[list[Cell]]:
    extra = ["Odds"] if odds else []
    yield [
        plain_cell(text) for text in (listing.die.name, *(c.heading or "Description" for c in listing.columns), *extra)
    ]
    for line in listing.lines:
        yield [plain_cell(line.rolls), *line.cells, *(plain_cell(line.odds.replace("/", " in ")) for _ in extra)]


def _inert(text: str) -> str:
    """A spreadsheet would run a cell that opens like a formula. A range's en dash keeps it from becoming a date."""
    return f"'{text}" if re.match(r"'*[-+=@]", text) else text


def as_csv(listings: Sequence[Listing], odds: bool) -> bytes:
    file = io.StringIO()
    writer = csv.writer(file)
    for number, listing in enumerate(listings):
        if len(listings) > 1:
            writer.writerows([[]] * bool(number) + [[_inert(listing.title)]])
        writer.writerows([_inert(cell.text) for cell in cells] for cells in _grid(listing, odds))
    # Without the mark, Excel reads UTF-8 as Windows-1252.
    return file.getvalue().encode("utf-8-sig")


def _escaped(text: str) -> str:
    return re.sub(r"([\\*_`<&~|{#]|(?<=\[)\[|(?<=\])\()", r"\\\1", text)


def _marked(span: Span, after: str) -> str:
    words = span.text.strip()
    if not (words and (span.bold or span.italic)):
        return _escaped(span.text)
    opening = closing = "*" * (2 * span.bold + span.italic)
    if not words[-1].isalnum() and after[:1].isalnum() and not span.text.endswith(" "):
        # Stars do not close between a stop and a letter.
        opening, closing = "<b>" * span.bold + "<i>" * span.italic, "</i>" * span.italic + "</b>" * span.bold
    return span.text.replace(words, opening + _escaped(words) + closing, 1)


def _markdown(cell: Cell) -> str:
    following = [span.text for span in cell.spans[1:]]
    return "".join(map(_marked, cell.spans, [*following, ""]))


def as_markdown(listings: Sequence[Listing], odds: bool) -> bytes:
    parts = []
    for listing in listings:
        header, *rows = (f"| {' | '.join(map(_markdown, cells))} |" for cells in _grid(listing, odds))
        rule = "|:-:|" + "---|" * (len(listing.columns) + odds)
        parts += [f"## {_escaped(listing.title)}", _escaped(listing.note), "\n".join([header, rule, *rows])]
    return ("\n\n".join(filter(None, parts)) + "\n").encode()
