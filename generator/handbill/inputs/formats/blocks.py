"""What every container comes down to: blocks of rows of cells, each row with the line that it came from."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from handbill.errors import HandbillError, Mistake

MOST_ROWS = 150_000
MOST_COLUMNS = 200

# Pasted text is full of colour codes, control characters, soft hyphens and zero-width spaces. None can be printed.
_UNSEEN = re.compile(
    "\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u2060\ud800-\udfff\ufeff\ufffe\uffff]"
)


class Span(NamedTuple):
    text: str
    bold: bool = False
    italic: bool = False


class Cell(NamedTuple):
    spans: tuple[Span, ...]  # on one line
    breaks: tuple[int, ...] = ()  # which of its text's spaces were line breaks

    @property
    def text(self) -> str:
        return "".join(span.text for span in self.spans)

    def lined(self) -> Iterator[Span]:
        """Its spans, with their line breaks put back."""
        start, breaks = 0, set(self.breaks)
        for span in self.spans:
            text = (
                "".join("\n" if at in breaks else c for at, c in enumerate(span.text, start)) if breaks else span.text
            )
            start += len(text)
            yield span._replace(text=text)

    def lines(self) -> list["Cell"]:
        found: list[list[Span]] = [[]]
        for span in self.lined():
            first, *others = span.text.split("\n")
            found[-1].append(span._replace(text=first))
            found += [[span._replace(text=other)] for other in others]
        return list(map(styled_cell, found))


class Row(NamedTuple):
    line: int  # the line of a text file, or the row of a spreadsheet
    cells: tuple[Cell, ...]


class Block(NamedTuple):
    """One table's worth of rows, with any header still among them."""

    source: str  # for messages: the file's name, and the workbook's sheet
    title: str  # the heading or title row above it, else the workbook's sheet, else nothing
    rows: tuple[Row, ...]
    parent: str = ""  # the heading above the title's
    note: str = ""  # a line or two between the title and the rows
    headed: bool = False  # whether the container itself marks the first row as the header


def tidy(text: str) -> str:
    """One line, with single spaces."""
    return " ".join(_UNSEEN.sub("", text).split())


def plain_cell(text: str) -> Cell:
    if "\n" in text:
        return styled_cell([Span(text)])
    text = tidy(text)
    return Cell((Span(text),) if text else ())


def styled_cell(spans: Iterable[Span]) -> Cell:
    """As `tidy`, with neighbours of one style joined."""
    kept: list[Span] = []
    for span in spans:
        text = re.sub(r"\s+", lambda gap: "\n" if "\n" in gap[0] else " ", _UNSEEN.sub("", span.text))
        if kept and text[:1] == "\n" and kept[-1].text.endswith(" "):
            kept[-1] = kept[-1]._replace(text=kept[-1].text[:-1] + "\n")
        if not kept or kept[-1].text[-1].isspace():
            text = text.lstrip()
        if text and kept and kept[-1][1:] == span[1:]:
            kept[-1] = span._replace(text=kept[-1].text + text)
        elif text:
            kept.append(span._replace(text=text))
    if kept:
        kept[-1] = kept[-1]._replace(text=kept[-1].text.rstrip())
    breaks = tuple(found.start() for found in re.finditer("\n", "".join(span.text for span in kept)))
    return Cell(tuple(span._replace(text=span.text.replace("\n", " ")) for span in kept if span.text), breaks)


def refusal(source: str, what: str, line: int = 0) -> HandbillError:
    return HandbillError(Mistake(f"{source}, line {line}" if line else source, what))


def check_size(source: str, rows: int, columns: int = 0) -> None:
    if rows > MOST_ROWS:
        raise refusal(source, f"it has over {MOST_ROWS:,} rows. Split it into smaller files.")
    if columns > MOST_COLUMNS:
        raise refusal(source, f"it has over {MOST_COLUMNS} columns. Keep only those that you want to print.")


def squared(source: str, rows: Iterable[Row]) -> tuple[Row, ...]:
    """Rows of one length, without empty rows or columns."""
    kept = [row for row in rows if any(cell.spans for cell in row.cells)]
    used = sorted({column for row in kept for column, cell in enumerate(row.cells) if cell.spans})
    check_size(source, len(kept), len(used))
    empty = Cell(())
    return tuple(Row(line, tuple(cells[at] if at < len(cells) else empty for at in used)) for line, cells in kept)


def struck_out(spans: Iterable[Span]) -> list[Span]:
    """No sheet draws a line through words, and printed plainly they would seem to stand."""
    return [Span("(struck out: "), *spans, Span(")")]


def titled(source: str, rows: Iterable[Row], title: str = "") -> Block:
    """A spreadsheet's rows as a block. Lone cells above the grid are its title and note."""
    kept = squared(source, rows)
    filled = [[cell.text for cell in row.cells if cell.spans] for row in kept]
    lone = 0
    while lone < len(kept) and len(filled[lone]) == 1 and re.search(r"[^\W\d_]{2}", filled[lone][0]):
        lone += 1
    below = filled[lone:]
    if not 0 < lone <= 4 or sum(len(cells) > 1 for cells in below) * 2 <= len(below):
        return Block(source, title, kept)
    note = " ".join(cells[0] for cells in filled[1:lone])
    return Block(source, filled[0][0], squared(source, kept[lone:]), title, note)
