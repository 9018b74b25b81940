"""Lettering by search: every way of setting a name is costed at once, and the cheapest that is clear wins."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise
from math import cos, degrees, fsum, sin
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from handbill.kit.geometry.fields import clipped
from handbill.sheets.map.art.room import Costs, Room
from handbill.sheets.map.art.surface import Box, Points, Track
from handbill.typeset.fonts import Fonts

_BASELINE = 0.27  # ems below the middle of a letter's box
_HALF_HEIGHT = 0.47
_LEADING = 1.02
_NEAR_TIE = 0.3  # ems
_QUICK: Any = np.float32  # fine enough for a letter, and twice as many go through at once
_LEVEL = np.zeros((1, 1))
# Round a glyph: sideways and downward shares of the distance that clears it, and what each position costs.
_SLIDES = ((1, 0.3, 3), (1, 0.6, 8), (0.25, 1, 4), (0.5, 1, 9), (0.72, 0.95, 18), (0.9, 0.85, 30))
_POSITIONS = [
    (1, 0, 0),
    (-1, 0, 3),
    (0, 1, 2),
    (0, -1, 3),
    *((x, y, cost) for a, b, cost in _SLIDES for x in (a, -a) for y in (b, -b)),
]
_ROUND = np.array([(*position, gaps) for gaps in (0, 1.2, 2.6) for position in _POSITIONS]).T[:, None]
# Along a line: three points, each averaged over a stretch, give an arc that follows the line but not its wiggles.
_ARC = (np.array([-0.8, 0, 0.8])[:, None] + np.linspace(-0.3, 0.3, 5))[..., None]
# Across an area: each pose's slope, bend and cost.
_SLANTS = ((-0.35, 1), (0.35, 1), (-0.75, 1), (0.75, -1))
_POSES = np.array([(0, 1, 0), (0, -1, 1), *((slope, bend, 1 + 9 * abs(slope)) for slope, bend in _SLANTS)]).T[..., None]


class Style(NamedTuple):
    font: str
    size: float
    tracking: float = 0  # ems
    pen: str = "ink"


class Lettered(NamedTuple):
    words: str
    spots: list[tuple[float, float, float]]  # one for a straight line, else one for each letter


@dataclass(frozen=True)
class Label:
    name: str
    style: Style
    lines: list[Lettered]
    boxes: list[Box]
    cost: float


class Ways(NamedTuple):
    """Candidates: where the middle of the name goes, and how much worse than ideal that is, for each pose and spot."""

    x: Points
    y: Points
    cost: Points
    slope: Points  # these two have one column, which serves for every spot
    bend: Points


class Setting:
    """A name on one line or two, as offsets of its letters from its middle."""

    def __init__(self, fonts: Fonts, rows: Sequence[str], style: Style) -> None:
        self.rows, self.style = rows, style
        self._advances = [[letter.advance * style.size for letter in fonts.shape(row, style.font)] for row in rows]
        self.counts = list(map(len, self._advances))
        self._widths = [fsum(row) + style.tracking * style.size * (len(row) - 1) for row in self._advances]
        self.wide = max(self._widths)
        self.tall = style.size * (2 * _HALF_HEIGHT + _LEADING * (len(rows) - 1))

    @cached_property
    def _letters(self) -> Points:
        """For each letter: how far along and down its middle is, and half its width."""
        found = []
        for number, (row, wide) in enumerate(zip(self._advances, self._widths, strict=True)):
            pen, down = -wide / 2, (number - (len(self.rows) - 1) / 2) * self.style.size * _LEADING
            for advance in row:
                found.append((pen + advance / 2, down, advance / 2))
                pen += advance + self.style.tracking * self.style.size
        return np.array(found).T[..., None, None]

    def laid(self, ways: Ways) -> tuple[Points, Points, Points]:
        """For every letter and way: its middle, the edges of its box, and its slope."""
        along, down, half = self._letters
        wide, tall = half + self.style.tracking * self.style.size / 2, self.style.size * _HALF_HEIGHT
        middles, edges = (np.empty((rows, len(along), *ways.cost.shape), _QUICK) for rows in (2, 4))
        if ways.slope is _LEVEL:
            slope, reach = np.zeros_like(along), (wide, tall)
        else:
            turn = ways.bend * along
            u, v = along * (1 - turn * turn / 6) - down * turn, turn * along / 2 + down
            run, rise, slope = np.cos(ways.slope), np.sin(ways.slope), ways.slope + turn
            along, down = u * run - v * rise, u * rise + v * run
            run, rise = np.abs(np.cos(slope)), np.abs(np.sin(slope))
            reach = run * wide + rise * tall, rise * wide + run * tall
        for axis, (start, offset) in enumerate(((ways.x, along), (ways.y, down))):
            middle, far = np.add(start.astype(_QUICK), offset.astype(_QUICK), out=middles[axis]), _QUICK(reach[axis])
            np.subtract(middle, far, out=edges[axis])
            np.add(middle, far, out=edges[axis + 2])
        return middles.reshape(2, len(along), -1), edges.reshape(4, len(along), -1), slope[..., 0]

    def boxes(self, edges: list[list[float]], level: bool) -> list[Box]:
        """One for each letter, or one for each row where that covers the same ground."""
        left, top, right, bottom = edges
        if not level:
            return list(zip(left, top, right, bottom, strict=True))
        rows = pairwise(accumulate(self.counts, initial=0))
        return [(left[start], top[start], right[end - 1], bottom[start]) for start, end in rows if start < end]

    def lettered(self, xs: Sequence[float], ys: Sequence[float], slopes: Sequence[float]) -> list[Lettered]:
        drop = self.style.size * _BASELINE
        spots = [
            (x - half * cos(slope) - drop * sin(slope), y - half * sin(slope) + drop * cos(slope), degrees(slope))
            for x, y, slope, half in zip(xs, ys, slopes, self._letters[2].ravel().tolist(), strict=True)
        ]
        straight = not self.style.tracking and min(slopes) == max(slopes)
        return [
            Lettered(row, spots[end - count : end - count + 1 if straight else end])
            for row, count, end in zip(self.rows, self.counts, accumulate(self.counts), strict=True)
        ]


def in_two(fonts: Fonts, name: str, font: str) -> list[str] | None:
    """A name broken where that leaves it narrowest. A near tie goes to the later space, so as not to strand "The"."""
    breaks = [[name[:at], name[at + 1 :]] for at, char in enumerate(name) if char == " "]
    widths = [max(fonts.width(row, font, 1) for row in rows) for rows in breaks]
    narrow = [rows for rows, width in zip(breaks, widths, strict=True) if width <= min(widths) + _NEAR_TIE]
    return narrow[-1] if narrow else None


Astray = Callable[[Points, Points], Points]  # the cost of each way, from where its letters fall


class Letterer:
    def __init__(self, room: Room, costs: Costs, inset: float, fold: Box | None = None) -> None:
        self.room, self.costs, self.inset, self.fold = room, costs, inset, fold

    def best(
        self, name: str, setting: Setting, ways: Ways, astray: Astray | None = None, worst: float = np.inf
    ) -> Label | None:
        spots = (ways.cost.min(axis=0) < worst).nonzero()[0]
        if not len(spots):
            return None
        if len(spots) < ways.cost.shape[1] * 0.7:
            ways = Ways(ways.x[..., spots], ways.y[..., spots], ways.cost[:, spots], ways.slope, ways.bend)
        middles, edges, slopes = setting.laid(ways)
        cost = ways.cost.ravel() + self.costs.under_each(edges) / setting.style.size**2
        if astray:
            cost += astray(*middles)
        (left, top), (right, bottom) = edges[:2].min(axis=1), edges[2:].max(axis=1)
        surface, inset = self.room.surface, self.inset
        fit = (np.minimum(left, top) > inset) & (right < surface.w - inset) & (bottom < surface.h - inset)
        if self.fold:
            fit &= (left >= self.fold[2]) | (right <= self.fold[0])
        hopeful = (fit & (cost < worst)).nonzero()[0]
        for way in hopeful[cost[hopeful].argsort(kind="stable")[:250]].tolist():
            boxes = setting.boxes(edges[:, :, way].tolist(), level=ways.slope is _LEVEL)
            if all(map(self.room.free, boxes)):
                xs, ys = middles[:, :, way].tolist()
                lines = setting.lettered(xs, ys, slopes[:, way // ways.cost.shape[1]].tolist())
                return Label(name, setting.style, lines, boxes, float(cost[way]))
        return None


def beside(box: Box, setting: Setting, rivals: NDArray[np.float64], gap: float) -> Ways:
    """Round a glyph, best to its right. A way that lies as near a rival glyph would not say whose name it is."""
    across, down, cost, gaps = _ROUND
    farther = gaps * gap
    x = (box[0] + box[2]) / 2 + across * ((box[2] - box[0] + setting.wide) / 2 + gap + farther)
    y = (box[1] + box[3]) / 2 + down * ((box[3] - box[1] + setting.tall) / 2 + gap + farther)
    cost = cost + gaps * 12
    if len(rivals):
        left, top, right, bottom = rivals.T[..., None]
        dx = np.maximum(np.maximum(left - x, x - right) - setting.wide / 2, 0)
        dy = np.maximum(np.maximum(top - y, y - bottom) - setting.tall / 2, 0)
        cost += np.maximum(4.5 + gaps - np.sqrt((dx * dx + dy * dy).min(axis=0)) / gap, 0) * 12
    return Ways(x, y, cost, _LEVEL, _LEVEL)


def alongside(line: Track, setting: Setting, offsets: Sequence[tuple[float, float]], overhang: float) -> Ways:
    """Along a line and to one side of it, bending as it does. Each offset comes with its cost."""
    long, half = line.long, setting.wide / 2
    spare = max(long / 2 - half * (1 - overhang), 0)
    count = min(15, 1 + 2 * int(spare / 5))
    slides = np.arange(count) * (2 * spare / max(1, count - 1)) - spare
    start, middle, end = line.spots(long / 2 + slides + _ARC * half).sum(axis=1)[..., None] / _ARC.shape[1]
    way = np.where(end.real < start.real, start - end, end - start)
    chord, slope = np.maximum(1, np.abs(way)), np.arctan2(way.imag, way.real)
    normal, limit = 1j * way / chord, min(0.42 / half, 0.12 / setting.style.size)
    bend = clipped(-8 * ((middle - (start + end) / 2) * normal.conj()).real / chord**2, -limit, limit)
    cost = np.abs(slides)[:, None] / max(long, 1) * 10 + slope**2 * 3 + np.maximum(1 - chord / (1.6 * half), 0) * 60
    aside, extra = np.array(offsets).T
    spots = middle + normal * aside
    return Ways(spots.real, spots.imag, cost + extra, slope, bend)


def within(x: Points, y: Points, costs: Points, setting: Setting) -> Ways:
    """Across an area from each of some spots, in a gentle arc, level if it can be."""
    if len(setting.rows) > 1:
        return Ways(x, y, costs[None] + 3, _LEVEL, _LEVEL)
    slope, bend, cost = _POSES
    return Ways(x, y, cost + costs, slope, bend * (0.2 / max(setting.wide / 2, 25)))
