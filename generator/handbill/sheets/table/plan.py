"""The size of the type, and how the tables share the page. Text is measured in ems, and the page in layout points."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from math import ceil, fsum, sqrt
from typing import NamedTuple

from handbill.inputs.formats.blocks import Span
from handbill.sheets.table.listing import Listing
from handbill.sheets.table.rules import Tables
from handbill.typeset.fonts import Fonts
from handbill.typeset.plate import Plate

__all__ = ["arranged", "cells", "note_fits_beside", "tablets"]

_GAP = 18  # between columns
_MASTHEAD = 90
_LIST_SIZE = 10  # the type when nothing larger keeps to one page
_ROW, _GUTTER = 1.6, 0.7  # ems: the height of a row of one line, and the space before a cell
_STRETCH = 0.45  # ems: how far a row may grow on a page that is well filled
_FONTS = {(False, False): "text", (True, False): "bold", (False, True): "italic", (True, True): "bold-italic"}


class Placed(NamedTuple):
    table: Listing
    parts: list[range]  # its columns by number, in several parts if they are too many for the page
    across: int  # how many columns of the page its rows run down
    stretch: float  # how far each row may grow
    bars: bool  # whether there is room to draw the odds


class Group(NamedTuple):
    """One table with the page's width to itself, or several small ones that share it."""

    tables: list[Placed]
    across: int
    level: bool  # whether they are so nearly of a length that they can stand in rows


class Arrangement(NamedTuple):
    size: int
    gap: int
    framed: bool
    groups: list[Group]


class Cells(NamedTuple):
    shares: list[float]  # of the table's width, for each column
    short: bool  # whether a row usually takes one line


class Tablets(NamedTuple):
    """The shapes behind the rolls."""

    every: int  # a long list marks only every tenth row, which is quick
    solid_below: float  # the type size from which black ones would cost too much ink


class _Needs(NamedTuple):
    """What a table asks for, in ems."""

    table: Listing
    fixed: float  # for its rolls, boxes and odds
    usual: float  # for its text, to keep most rows to one line
    least: float  # for its text, to break no word
    width: float  # in all; long text wraps, so it asks for no more than a readable line
    area: float
    title: float


def _width(spans: Sequence[Span], fonts: Fonts) -> float:
    return fsum(fonts.width(span.text, _FONTS[span.bold, span.italic], 1) for span in spans)


def _widths(table: Listing, at: int, fonts: Fonts) -> list[float]:
    return sorted(_width(line.cells[at].spans, fonts) for line in table.lines)


def _usual(heading: str, widths: Sequence[float], fonts: Fonts) -> float:
    """Room for the heading, and for nine cells in ten."""
    return max(fonts.width(heading, "bold-caps", 1), widths[len(widths) * 9 // 10])


def _widest_word(table: Listing, at: int, fonts: Fonts) -> float:
    words = [(word, "bold-caps") for word in table.columns[at].heading.split()]
    words += [(word, "text") for line in table.lines for word in line.cells[at].text.split()]
    return max((fonts.width(word, font, 1) for word, font in words), default=0)


def _widest_roll(table: Listing, fonts: Fonts) -> float:
    return max(fonts.width(line.rolls, "bold", 1) for line in table.lines)


def _needs(table: Listing, data: Tables, fonts: Fonts) -> _Needs:
    odds = (3.2 if table.die.throws == 100 else 6) if data.odds else 0
    fixed = 1.1 + _widest_roll(table, fonts) + (1.8 if data.checkboxes else 0) + odds
    readable = 17 if len(table.columns) == 1 else 14
    usual = least = text = 0.0
    width, count = fixed, len(table.lines)
    for at, column in enumerate(table.columns):
        widths = _widths(table, at, fonts)
        wanted = _usual(column.heading, widths, fonts)
        usual += wanted
        width += _GUTTER + min(wanted, readable)
        least += _GUTTER + min(_widest_word(table, at, fonts), 8)
        text += fsum(widths)
    wrapped, unwrapped = text * 1.42 + count * (fixed * _ROW + 12), (count + 1) * width * _ROW
    # A lone table has no heading. Its type may be large, so it has some leeway, lest a row wrap for one word.
    heading, leeway = (0, 1.03) if len(data.listings) == 1 else (5 * width, 1)
    area = max(wrapped, unwrapped * leeway) + heading
    return _Needs(table, fixed, usual, least, width, area, fonts.width(table.title, "bold-caps", 1))


class _Planner:
    def __init__(self, data: Tables, width: float, height: float, fonts: Fonts) -> None:
        self.data, self.width, self.height = data, width, height
        self.alone = len(data.listings) == 1
        self.tables = [_needs(table, data, fonts) for table in data.listings]
        self.size = self._size()

    def _fits_one_page(self, size: int, allowance: float) -> bool:
        area = fsum(needs.area for needs in self.tables)
        return area * size * size * allowance < self.width * (self.height - _MASTHEAD)

    def _size(self) -> int:
        sizes = (11, 12, 13, 14, 16) if self.alone else (11, 12)
        fitting = (size for size in sizes if self._fits_one_page(size, 1.45 if size < 16 else 2.2))
        return max(fitting, default=_LIST_SIZE)

    def framed(self) -> bool:
        """Frames cost a little room, so they are drawn only where all the tables will share one page."""
        short = self.alone or all(len(needs.table.lines) <= 30 for needs in self.tables)
        return (
            not self.data.results
            and len(self.tables) <= 12
            and self._fits_one_page(self.size, 1.12 if short else 1.5)
            and all(needs.least * self.size <= self.width * 0.7 for needs in self.tables)
        )

    def _room_for(self, width: float) -> int:
        return int((self.width + _GAP) // (width + _GAP))

    def _across(self, needs: _Needs) -> int:
        return max(1, min(4 if self.width < 600 else 5, self._room_for(needs.width * self.size)))

    def _abreast(self, needs: _Needs) -> int:
        """How many such tables stand side by side, each under its die and ribbon. A long title wraps."""
        title = needs.title * 13
        return min(self._across(needs), self._room_for(min(60 + title, 165 + title / 7)))

    def _small(self, needs: _Needs) -> bool:
        height = needs.area / needs.width * self.size
        return self._abreast(needs) > 1 and len(needs.table.lines) <= 20 and height < self.height * 0.62

    def _parts(self, needs: _Needs) -> list[range]:
        columns = range(len(needs.table.columns))
        each = ceil(len(columns) / ceil(needs.least / max(4, self.width / self.size - needs.fixed)))
        return [columns[start : start + each] for start in columns[::each]]

    def _wide(self, needs: _Needs) -> Group:
        count, size = len(needs.table.lines), self.size
        pages = max(needs.area * size * size / self.width, count * size * _ROW) / (self.height * 0.8)
        across = min(self._across(needs), max(1, count // 5))
        if self.alone and (count < 400 or pages < 1):
            across = min(across, ceil(pages))
        stretch = _STRETCH if not self.alone or pages > across else 1.7 if count > 12 else 2.8
        bars = self.data.odds and across == 1 and needs.usual * size < self.width * 0.45 and count <= 100
        return Group([Placed(needs.table, self._parts(needs), across, size * stretch, bars)], 1, level=True)

    def _shared(self, run: Sequence[_Needs]) -> Group:
        lengths = [len(needs.table.lines) for needs in run]
        tables = [Placed(one.table, [range(len(one.table.columns))], 1, self.size * _STRETCH, False) for one in run]
        return Group(tables, min(len(run), *map(self._abreast, run)), level=max(lengths) - min(lengths) <= 3)

    def groups(self) -> Iterator[Group]:
        """Small tables share columns. Any other has the page's width, and runs down columns of its own."""
        for small, tables in groupby(self.tables, self._small):
            run = list(tables)
            yield from [self._shared(run)] if small and len(run) > 1 else map(self._wide, run)


def arranged(data: Tables, page_width: float, page_height: float, ruler: Plate) -> Arrangement:
    """In the largest type that keeps everything on one page."""
    planner = _Planner(data, page_width, page_height, ruler.fonts)
    return Arrangement(planner.size, _GAP, planner.framed(), list(planner.groups()))


def cells(table: Listing, ruler: Plate) -> Cells:
    """A wordy column gets less than its due, since it wraps better than a terse one."""
    fonts = ruler.fonts
    usual = [_usual(column.heading, _widths(table, at, fonts), fonts) for at, column in enumerate(table.columns)]
    return Cells([max(width, 2.5) ** 0.9 for width in usual], short=fsum(usual) < 18)


def note_fits_beside(table: Listing, ruler: Plate) -> bool:
    """Whether its note is short enough to stand beside the die, under the title."""
    return ruler.fonts.width(table.note, "italic", 1) < 50


def tablets(data: Tables, page_width: float, page_height: float, ruler: Plate) -> Tablets:
    count = sum(len(table.lines) for table in data.listings)
    ink = fsum(len(table.lines) * (1 + _widest_roll(table, ruler.fonts)) for table in data.listings)
    return Tablets(1 if count <= 300 else 10, 0 if data.odds else sqrt(0.04 * page_width * page_height / ink))
