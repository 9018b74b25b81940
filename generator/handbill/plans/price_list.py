"""How a price list of any length runs down a page's columns, as a street of stalls. Lengths are a layout's own."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from handbill.shared_rules.wares import Group, Wares
from handbill.typeset.plate import Plate

__all__ = ["price_on_one_line", "stall", "street"]

_GAP = 18  # between columns
_NARROWEST = 140  # a column
_ROOF, _ROOF_AGAIN = 66, 48  # the height that an awning takes, over its group and after a break
_EASY_ROW = 17  # rows any lower than this are worth another column

# Widths at the smallest size that a list is set in. Whatever is wider than its limit may wrap.
_SMALLEST = 9.5
_LEAST_NAME, _SQUEEZED_NAME, _DESCRIBED_NAME, _MOST_NAME = 49, 57, 123, 139
_MOST_PRICE, _UNBROKEN_PRICE = 115, 52
_MOST_WEIGHT = 37
_LEAST_DETAIL, _DETAIL_GAP = 25, 8

_WEIGHT_EMS, _WORDY_WEIGHT_EMS = 2.8, 3.5


@dataclass(frozen=True)
class Street:
    paper: float  # its width, in real points
    count: int  # of columns
    gap: float
    width: float  # of a column
    pad: float  # above and below each row
    size: float  # of type


class Stall(NamedTuple):
    title: str  # nothing, if the masthead has said it
    signboard: bool  # whether the title goes across the stall, rather than over the names
    header_height: float
    cell_gap: float
    weight_width: float | str  # or `auto`


class _Needs(NamedTuple):
    """A group's rows: how wide their cells would like to be, how narrow they can be, and how many lines they take."""

    width: float
    least_width: float
    lines: float


def _widths(ruler: Plate, texts: Iterable[str], font: str = "text", size: float = _SMALLEST) -> list[float]:
    """Narrowest first."""
    return sorted(ruler.measure(text, font, size) / ruler.u for text in texts)


def _percentile(widths: Sequence[float], percent: int) -> float:
    return widths[len(widths) * percent // 100]


def _needs(ruler: Plate, group: Group) -> _Needs:
    """Room for four names in five, so that a few long ones wrap rather than cost the page a column."""
    items = group.items
    described = any(len(item.details) > len(group.columns) for item in items)
    name = min(_percentile(_widths(ruler, (item.name for item in items)), 80), _MOST_NAME)
    name = max(name, _DESCRIBED_NAME if described else _LEAST_NAME)
    labels = _widths(ruler, group.columns, "caps", _SMALLEST - 1.5)
    rest = math.fsum(_DETAIL_GAP + max(label, _LEAST_DETAIL) for label in labels)
    rest += min(_widths(ruler, (item.price for item in items), "bold")[-1], _MOST_PRICE)
    rest += min(_widths(ruler, (item.weight for item in items))[-1], _MOST_WEIGHT)
    lines = len(items) * (1.6 if described else 1) + (2 if group.note else 0)
    return _Needs(name + rest, min(name, _SQUEEZED_NAME) + rest, lines)


def _type_size(row_height: float, spare: float) -> float:
    """`spare` is a column's width over the least that would do."""
    if row_height > 24 and spare > 1.5:
        return 13
    if row_height > _EASY_ROW and spare > 1.2:
        return 11
    return 10 if row_height > 14 else _SMALLEST


def street(ruler: Plate, wares: Wares, room: float, *, width: float, wide: bool, paper_width: float) -> Street:
    """As many columns as the list needs and its names allow. A short list is set larger, to fill the height `room`."""
    needs = [_needs(ruler, group) for group in wares.groups]
    widths = (need.width * len(group.items) for need, group in zip(needs, wares.groups, strict=True))
    least = max(_NARROWEST, 24 + math.fsum(widths) / len(wares.items), *(20 + need.least_width for need in needs))
    lines, roofs = math.fsum(need.lines for need in needs), len(needs) * _ROOF

    allowed = max(1, int((width + _GAP) / (least + _GAP)))
    wanted = max(2 if wide else 1, math.ceil((lines * _EASY_ROW + roofs) / max(room, 100)))
    count = min(allowed, wanted)
    column = (width - _GAP * (count - 1)) / count

    row_height = (room * 0.93 * count - roofs - _ROOF_AGAIN * (count - 1)) / lines
    size = _type_size(row_height, column / least)
    pad = max(0.7, min((row_height - size * 1.25) / 2, 11))
    return Street(paper_width, count, _GAP, column, pad, size)


def _weight_width(ruler: Plate, weights: Sequence[str], size: float) -> float | str:
    """One wordy weight wraps, rather than crowding every name."""
    widths, narrow = _widths(ruler, weights, size=size), size * _WEIGHT_EMS
    if not widths or _percentile(widths, 90) > narrow or widths[-1] <= size * _WORDY_WEIGHT_EMS:
        return "auto"
    words = _widths(ruler, " ".join(weights).split(), size=size)
    return narrow if words[-1] <= narrow else "auto"


def stall(ruler: Plate, wares: Wares, group: Group, width: float, size: float) -> Stall:
    """A title too long for the names' column, but not for the stall, goes on a signboard across it."""
    title = "" if len(wares.groups) == 1 and group.name == wares.title else group.name
    weights = [item.weight for item in group.items if item.weight]
    labelled = bool(weights or group.columns)
    shrunk, full = (ruler.measure(title, "bold-caps", points) / ruler.u for points in (_SMALLEST, size + 2))
    signboard = labelled and shrunk > width * 0.42 and full < width - 8
    return Stall(
        title=title,
        signboard=signboard,
        header_height=32 + size * (2.4 if signboard else 1.2) if title or labelled else 29,
        cell_gap=4 if width < 200 else 7 if width < 300 else 14,
        weight_width=_weight_width(ruler, weights, size),
    )


def price_on_one_line(ruler: Plate, price: str) -> bool:
    return ruler.measure(price, "bold", _SMALLEST) / ruler.u <= _UNBROKEN_PRICE
