"""Geometry for the weather: clouds, snowflakes, a country under the sky, and the climate graph."""

from collections.abc import Sequence
from typing import NamedTuple

from handbill.art.curves import polar, smooth
from handbill.art.scatter import Luck
from handbill.kit.geometry import Point, paths
from handbill.sheets.weather.almanac import Almanac, Twelfth
from handbill.sheets.weather.rules import Span
from handbill.typeset.plate import Plate

__all__ = ["bare_tree", "climate_graph", "falling", "fir", "flake", "flames", "trees"]

# Each tree's spot along its hill, and its size from 0 to 2.
_FAR_TREES = {8: 0, 9: 0, 22: 0, 23: 0, 25: 0}
_NEAR_TREES = {2: 1, 6: 1, 8: 2, 14: 1, 24: 2, 26: 1, 33: 1, 35: 1, 38: 1}
_WATERED = (8, 24, 26, 35)  # the only spots where anything grows in dry country


class Tree(NamedTuple):
    size: int
    x: float
    y: float


class GraphColumn(NamedTuple):
    usual: Twelfth
    x: float
    high_y: float
    low_y: float
    water: float  # how high it stands in the gauge


class GraphMonth(NamedTuple):
    label: str  # as much of the name as fits, up to three letters
    x: float
    width: float
    printed: bool


class Graph(NamedTuple):
    left: float
    foot: float
    line_height: float
    column_width: float
    gauge_height: float
    highs: str  # path data, as are the next two
    lows: str
    ribbon: str
    columns: list[GraphColumn]
    months: list[GraphMonth]


def flames(radius: float, reach: float, count: int) -> str:
    """A sun's rays round the origin, straight and wavy by turns, to be filled."""
    rays = []
    for ray in range(count):
        turn, half = 360 * ray / count, 130 / count
        left, right, tip = polar(0, 0, radius, turn - half), polar(0, 0, radius, turn + half), polar(0, 0, reach, turn)
        if ray % 2:
            bends = [polar(0, 0, radius + (reach - radius) * 0.4, turn + half * side) for side in (0.1, 1.1)]
            tip = polar(0, 0, radius + (reach - radius) * 0.8, turn - half * 0.4)
            rays.append(smooth([left, bends[0], tip]) + smooth([tip, bends[1], right]).replace("M", "L") + "Z")
        else:
            rays.append(paths.through([left, tip, right], closed=True))
    return "".join(rays)


def flake(x: float, y: float, radius: float, barbed: bool = True) -> str:
    strokes = []
    for turn in range(0, 360, 60):
        strokes.append(paths.through([(x, y), polar(x, y, radius, turn)]))
        if barbed:
            fork = polar(x, y, radius * 0.58, turn)
            strokes.append(
                paths.through([polar(*fork, radius * 0.36, turn - 55), fork, polar(*fork, radius * 0.36, turn + 55)])
            )
    return "".join(strokes)


def falling(left: float, right: float, top: float, bottom: float, gap: float, dash: float, luck: int) -> str:
    """Slanting broken strokes of rain. With a tiny `dash` they are snow."""
    chance, strokes = Luck(luck), []
    for column in range(int((right - left) / gap) + 1):
        y = top + chance.between(0, gap * 1.5)
        while (end := y + dash * chance.between(0.6, 1.4)) < bottom:
            strokes.append(paths.through([(left + column * gap - (at - top) * 0.3, at) for at in (y, end)]))
            y = end + gap * chance.between(0.6, 1.7)
    return "".join(strokes)


def fir(tall: float) -> str:
    """The right half of a fir that stands on the origin."""
    points = [(0.0, -tall)]
    for tier in range(1, 6):
        wide, y = tall * (0.04 + 0.05 * tier), -tall * (1 - 0.175 * tier)
        points += [(wide, y), (wide * 0.45 * (tier < 5), y - tall * 0.025)]
    return paths.through(points, closed=True)


def bare_tree(tall: float, luck: int) -> list[tuple[str, float]]:
    """Each order of branch, from the trunk out, with its girth."""
    chance, orders = Luck(luck), []
    tips: list[tuple[Point, float]] = [((0, 0), 0)]
    for order in range(5):
        grown = [(at, polar(*at, tall * 0.3 * 0.78**order * chance.between(0.8, 1.2), turn), turn) for at, turn in tips]
        orders.append(("".join(paths.through([a, b]) for a, b, _ in grown), max(0.35, tall * 0.07 * 0.55**order)))
        forks = (-38, 0, 38) if order in (0, 2) else (-24, 24)
        tips = [(end, turn + fork + chance.between(-10, 10)) for _, end, turn in grown for fork in forks]
    return orders


def trees(scenery: str, far: Sequence[Point], near: Sequence[Point], foot: float, scale: float) -> list[Tree]:
    """The trees on two hills, given the spots along each, from back to front."""
    return [
        Tree(size, spots[spot][0], min(foot, spots[spot][1] + (1 + 2 * size) * scale))
        for spots, planted in ((far, _FAR_TREES), (near, _NEAR_TREES))
        for spot, size in planted.items()
        if scenery not in ("dunes", "acacias") or spot in _WATERED
    ]


def climate_graph(plate: Plate, climate: Almanac, spans: Sequence[Span]) -> Graph:
    """Both scales have a least range, so that an even climate looks even and a dry one dry."""
    line, left = 7.5 * max(1, plate.u), 15 * max(1, plate.u)
    wide, foot = (plate.w - left) / 12, plate.h - line - 3
    gauge = (foot - 3 * line) * 0.36
    top, bottom = line + 2, foot - gauge - 2 * line - 6
    most, least = max(usual.high for usual in climate.graph), min(usual.low for usual in climate.graph)
    a_degree = (bottom - top) / max(most - least, 12 if climate.degrees == "C" else 22)
    full = max(*(usual.fall for usual in climate.graph), 100 if climate.depth == "mm" else 4)
    columns = [
        GraphColumn(
            usual,
            x=left + (at + 0.5) * wide,
            high_y=top + (most - usual.high) * a_degree,
            low_y=top + (most - usual.low) * a_degree,
            water=gauge * usual.fall / full,
        )
        for at, usual in enumerate(climate.graph)
    ]
    highs, lows = [(one.x, one.high_y) for one in columns], [(one.x, one.low_y) for one in columns]
    ribbon = smooth(highs) + smooth(lows[::-1]).replace("M", "L") + "Z"
    letters = _letters_to_a_month(plate, spans, wide)
    months = [_graph_month(plate, span, left, wide, letters) for span in spans]
    return Graph(left, foot, line, wide, gauge, smooth(highs), smooth(lows), ribbon, columns, months)


def _letters_to_a_month(plate: Plate, spans: Sequence[Span], a_twelfth: float) -> int:
    """The same for all, since "Ma" beside "Apr" reads as a slip."""

    def fit(letters: int) -> bool:
        return all(
            plate.measure(span.name[:letters], "caps", 7.5) <= a_twelfth * max(1.0, float(span.end - span.start)) - 1.5
            for span in spans
        )

    return 3 if fit(3) else 1


def _graph_month(plate: Plate, span: Span, left: float, a_twelfth: float, letters: int) -> GraphMonth:
    width = (span.end - span.start) * a_twelfth
    labels = span.name[:letters], span.name[:1]
    label = next((label for label in labels if plate.measure(label, "caps", 7.5) <= width - 1.5), "")
    return GraphMonth(label, left + span.start * a_twelfth, width, span.printed)
