"""How six columns of results, each of any length, stand as a staircase. Lengths are a layout's own."""

import math
from collections.abc import Sequence
from typing import NamedTuple, Protocol

from handbill.errors import HandbillError
from handbill.typeset.box import DoesNotFit
from handbill.typeset.fonts import Fonts
from handbill.typeset.plate import Plate
from handbill.typeset.words import LINE_BREAK, Run, wrap

__all__ = ["LEADING", "PAD", "SIDE", "arrangement", "flight", "gutter"]

SIDE = 4.5  # inside a column's wall
LEADING, PAD = 1.07, 1.3
_NAME_SIZE = 11
_NARROW = 112  # any narrower, and a result's name takes a line of its own
_ROOMY = 98  # wide enough for body type
_LEAST_RISE = 8
_AIRIEST = 52  # a row is never stretched beyond this
_FOOT, _MASTHEAD = 18, 61
_RULES_SIZE, _RULES_LEADING = 10, 1.12


class _Result(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def detail(self) -> str: ...


class _Column(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def results(self) -> Sequence[_Result]: ...


class _Chart(Protocol):
    @property
    def when(self) -> str: ...
    @property
    def note(self) -> str: ...
    @property
    def columns(self) -> Sequence[_Column]: ...


class Step(NamedTuple):
    column: _Column
    width: float
    size: float
    stacked: bool
    stretch: float  # for each row


class Arrangement(NamedTuple):
    """One staircase, or two flights on a page each, or neither: then the columns go one by one."""

    whole: Sequence[Step] = ()
    first: Sequence[Step] = ()
    second: Sequence[Step] = ()


def gutter(rows: int) -> float:
    """The width of a row's number, and of the gap after it."""
    return 13.5 if rows > 9 else 9


def _lines(fonts: Fonts, runs: Sequence[Run], size: float, width: float) -> int:
    try:
        return len(wrap(fonts, runs, size, width))
    except (HandbillError, DoesNotFit):
        # It cannot be set: the column is too narrow, or `fonts` lacks the user's own. Allow each letter a full square.
        return int(sum(len(run.text) for run in runs) * size // max(width, size)) + 2


def _height(fonts: Fonts, column: _Column, width: float, size: float, stacked: bool) -> float:
    joint = LINE_BREAK if stacked else ": "
    rows = ([Run(it.name and it.name + joint, "bold"), Run(it.detail, "text")] for it in column.results)
    lines = sum(_lines(fonts, row, size, width - 2 * SIDE - gutter(len(column.results))) for row in rows)
    name = _lines(fonts, [Run(column.name, "bold-caps")], _NAME_SIZE, width - 2 * SIDE) * _NAME_SIZE * LEADING
    return name + 2 + lines * size * LEADING + len(column.results) * 2 * PAD


def flight(
    columns: Sequence[_Column], widths: Sequence[float], ceilings: Sequence[float], fonts: Fonts | None = None
) -> list[Step]:
    """Steps that rise in turn, each under its ceiling and in the largest type that allows; or no steps."""
    fonts = fonts or Fonts()
    counts = [len(column.results) for column in columns]
    for size, narrow in ((10.5, _NARROW), (9.5, _NARROW), (9, _NARROW), (9, 0), (8.5, 0)):
        if size > 10 and min(widths) < _ROOMY:
            continue
        needs: list[float] = []
        tops: list[float] = []
        for column, width, ceiling in zip(columns, widths, ceilings, strict=True):
            needs.append(_height(fonts, column, width, size, width < narrow))
            tops.append(max(needs[-1], tops[-1] + _LEAST_RISE if tops else 0))
            if tops[-1] > ceiling:
                break
        else:
            storey = min(_AIRIEST, *(room / n for room, n in zip(ceilings[:-1], counts, strict=False)))
            tops = [max(top, storey * count) for top, count in zip(tops[:-1], counts, strict=False)]
            tops.append(max(needs[-1], min(ceilings[-1], max(_AIRIEST * counts[-1], tops[-1] + _LEAST_RISE))))
            return [
                Step(column, width, size, width < narrow, (top - need) / count)
                for column, width, top, need, count in zip(columns, widths, tops, needs, counts, strict=True)
            ]
    return []


def _masthead_height(ruler: Plate, title: str, width: float) -> float:
    """A title shrinks before it wraps, and its emblem leaves room for most of a second line."""
    title_height = ruler.height_of(title, (width - 54) * ruler.u, "bold-caps", 16) / ruler.u
    return _MASTHEAD + max(0, math.ceil(title_height) - 30)


def arrangement(ruler: Plate, chart: _Chart, title: str, width: float, height: float, trim: float) -> Arrangement:
    """The rules go in the sky over the low steps. `trim` is the height of a column's head and foot."""
    if width < 300:
        return Arrangement()
    fonts, columns, wide = ruler.fonts, chart.columns, width > height
    room = height - trim - _FOOT
    under = room - _masthead_height(ruler, title, width)
    # Text is reckoned by its area, since the sky's width differs between the arrangements.
    preamble = ruler.measure(chart.when, "italic", _RULES_SIZE) / ruler.u * _RULES_SIZE * _RULES_LEADING

    if width >= 500 and height >= 500:
        tower = 0.28 if wide else 0.235
        step = width * (1 - tower) / 5
        rules = (preamble + (56_000 if wide else 60_000)) / (3 * step)
        note = (58 if wide else 76) * (1 if chart.note else 0.3)
        ceilings = [under - rules] * 3 + [under - note] * 2 + [under]
        if whole := flight(columns, [step] * 5 + [width * tower], ceilings, fonts):
            return Arrangement(whole=whole)

    rules = (2 * preamble + 78_000) / width
    if first := flight(columns[:4], [width / 4] * 4, [under - rules, under - rules, under - 36, under], fonts):
        widths, sky = ([width * 0.3, width * 0.42], 40) if wide else ([width * 0.46, width * 0.54], 150)
        if second := flight(columns[4:], widths, [room - sky, room], fonts):
            return Arrangement(first=first, second=second)
    return Arrangement()
