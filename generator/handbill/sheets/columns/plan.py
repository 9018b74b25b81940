"""How six columns of results, each of any length, stand as a staircase. Lengths are a layout's own."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from handbill.errors import HandbillError
from handbill.typeset.box import DoesNotFit
from handbill.typeset.fonts import Fonts
from handbill.typeset.words import LINE_BREAK, Run, wrap

__all__ = ["LEADING", "PAD", "SIDE", "flight", "gutter"]

SIDE = 4.5  # inside a column's wall
LEADING, PAD = 1.07, 1.3
_NAME_SIZE = 11
_NARROW = 112  # any narrower, and a result's name takes a line of its own
_ROOMY = 98  # wide enough for body type
_LEAST_RISE = 8
_AIRIEST = 52  # a row is never stretched beyond this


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


class Step(NamedTuple):
    column: _Column
    width: float
    size: float
    stacked: bool
    stretch: float  # for each row


def gutter(rows: int) -> float:
    """The width of a row's number, and of the gap after it."""
    return 13.5 if rows > 9 else 9


def _lines(fonts: Fonts, runs: Sequence[Run], size: float, width: float) -> int:
    try:
        return len(wrap(fonts, runs, size, width))
    except (HandbillError, DoesNotFit):
        # Its letters are in a font of the user's own, so allow each a full square.
        return int(sum(len(run.text) for run in runs) * size // max(width, size)) + 2


def _height(fonts: Fonts, column: _Column, width: float, size: float, stacked: bool) -> float:
    joint = LINE_BREAK if stacked else ": "
    rows = ([Run(it.name and it.name + joint, "bold"), Run(it.detail, "text")] for it in column.results)
    lines = sum(_lines(fonts, row, size, width - 2 * SIDE - gutter(len(column.results))) for row in rows)
    name = _lines(fonts, [Run(column.name, "bold-caps")], _NAME_SIZE, width - 2 * SIDE) * _NAME_SIZE * LEADING
    return name + 2 + lines * size * LEADING + len(column.results) * 2 * PAD


def flight(columns: Sequence[_Column], widths: Sequence[float], ceilings: Sequence[float]) -> list[Step]:
    """Steps that rise in turn, each under its ceiling and in the largest type that allows; or no steps."""
    fonts = Fonts()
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
