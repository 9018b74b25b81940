"""Houses walk the edge of every street."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from handbill.art.shapes import strokes_of
from handbill.kit.geometry import lines
from handbill.sheets.town.art.ground import Ground
from handbill.sheets.town.art.solids import SHAPES
from handbill.sheets.town.art.tools import angle_of, strewn, widened

_TURNS = 15  # degrees between one drawing of a house and the next
_PULLED_BACK = 7  # from a street to its north, which its roof would hide
_TO_A_HOUSE = 7  # people, in a village


class House(NamedTuple):
    shape: str
    angle: int  # of its ridge
    x: float
    y: float

    @property
    def footprint(self) -> list[tuple[float, float]]:
        long, span, _ = SHAPES[self.shape]
        way = math.cos(math.radians(self.angle)), math.sin(math.radians(self.angle))
        return [
            lines.moved((self.x, self.y), way, a * long / 2, b * span / 2)
            for a, b in ((-1, -1), (1, -1), (1, 1), (-1, 1))
        ]


def _shapes_at(ground: Ground, x: float, y: float) -> str:
    """Tall at the heart of a town, and low at its edge."""
    far = math.hypot(x, y) / ground.radius
    if not ground.is_urban or far > 1:
        return "bbbad"
    return "ccca" if far < (0.5 if ground.town.kind == "city" else 0.3) else "aaabc" if far < 0.7 else "aabbd"


def _along(ground: Ground, edge: list[tuple[float, float]]) -> Iterator[House]:
    line, luck, far = lines.Line.of(edge), ground.luck, 0.0
    while far < line.long - 8:
        ((start, heading),) = lines.stations(line, [far])
        shape = luck.pick(_shapes_at(ground, *start))
        long, span, _ = SHAPES[shape]
        # A ridge that runs north is a sliver, so a cottage turns its side to the reader.
        is_end_on = shape in "ac" if ground.is_urban else abs(heading[1]) > 0.7
        wide, deep = (span, long) if is_end_on else (long, span)
        ((end, _),) = lines.stations(line, [min(line.long, far + wide)])
        if lines.distance(start, end) < wide * 0.9:
            far += 2
            continue
        way = lines.towards(start, end)
        back = (
            deep / 2 + (1.2 if ground.is_urban else 2.6) + _PULLED_BACK * max(0, -way[0]) * (0.5 if shape == "d" else 1)
        )
        x, y = (start[0] + end[0]) / 2 + way[1] * back, (start[1] + end[1]) / 2 - way[0] * back
        yield House(shape, round((angle_of(way) + 90 * is_end_on) / _TURNS) * _TURNS % 180, round(x, 1), round(y, 1))
        far += wide + 0.7 + 3.2 * abs(way[1]) + (0 if ground.is_urban else luck.between(1, 6))


def _behind(ground: Ground) -> Iterator[House]:
    """Back houses, in the yards of a town's heart, and a fort's barracks."""
    luck, square = ground.luck, round(ground.axis / _TURNS) * _TURNS * bool(ground.grid)
    if ground.town.kind == "fort":
        yield from (House("b", 0, x, y) for x, y in strewn(widened(ground.extent, -15), 19, luck, shake=0.1))
    for x, y in strewn(widened(ground.extent, -20), 14.5, luck, shake=0.12) if ground.is_urban else ():
        if luck.fraction() < 1.25 - math.hypot(x, y) / ground.radius:
            yield House(luck.pick(_shapes_at(ground, x, y)), (square + luck.pick((0, 0, 90, 15, 165))) % 180, x, y)


def _wanted(ground: Ground, found: list[House]) -> list[House]:
    """A town's thin out along its roads. A village has as many as its people need."""
    town, luck = ground.town, ground.luck
    if ground.is_urban:
        beyond = shapely.distance(ground.extent, shapely.points([one[2:] for one in found]))
        return [one for one, far in zip(found, beyond, strict=True) if not far or luck.between(0, 75) > far + 18]
    count = 7 + town.people // (22 if town.kind == "fort" else _TO_A_HOUSE)
    x, y = ground.centre
    return sorted(found, key=lambda one: math.hypot(one.x - x / 2, one.y - y / 2) * luck.between(1, 1.5))[
        : min(70, count)
    ]


def houses(ground: Ground, paved: BaseGeometry, kept: BaseGeometry) -> list[House]:
    """None is on water, a street, a wall, another, or what is `kept`."""
    near = widened(ground.extent, 60) | shapely.Point(0, 0).buffer(ground.radius * 1.3)
    edges = strokes_of(shapely.orient_polygons(paved.simplify(0.4) & near))
    found = [house for edge in edges for house in _along(ground, edge)]
    clear = widened(paved | affinity.translate(paved, 0, 8), 7)
    shapely.prepare(clear)
    found += [one for one in _behind(ground) if not shapely.contains_xy(clear, one.x, one.y)]
    plots = shapely.polygons([one.footprint for one in found])
    blocked, kept = paved | widened(ground.water, 1) | ground.walled_off, widened(kept, 0.5)
    shapely.prepare([blocked, kept])
    roofs = shapely.points([(one.x, one.y - 10) for one in found])
    free = np.flatnonzero(
        ~(shapely.intersects(blocked, plots) | shapely.intersects(kept, plots) | shapely.intersects(kept, roofs))
    )
    built = np.ones(len(free), bool)
    for one, other in shapely.STRtree(plots[free]).query(plots[free], "intersects").T.tolist():
        if other > one and built[one]:
            built[other] = False
    return _wanted(ground, [found[at] for at in free[built]])
