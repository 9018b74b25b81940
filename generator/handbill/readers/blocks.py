"""What every container comes down to: blocks of rows of cells, each row with the line that it came from."""

from typing import NamedTuple


class Span(NamedTuple):
    text: str
    bold: bool = False
    italic: bool = False


class Cell(NamedTuple):
    spans: tuple[Span, ...]

    @property
    def text(self) -> str:
        return "".join(span.text for span in self.spans)


class Row(NamedTuple):
    line: int  # the line of a text file, or the row of a spreadsheet
    cells: tuple[Cell, ...]


class Block(NamedTuple):
    """One table's worth of rows, with any header still among them."""

    source: str  # for messages: the file's name, and the workbook's sheet
    title: str  # the heading or title row above it, else the workbook's sheet, else nothing
    rows: tuple[Row, ...]
