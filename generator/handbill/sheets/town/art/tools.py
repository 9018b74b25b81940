"""Plane geometry for a town's plan, whose origin is where its roads meet. Angles are degrees clockwise from east."""

import math
from collections.abc import Iterable, Iterator, Sequence

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from handbill.art.scatter import Luck
from handbill.kit.geometry import Point

FAR = 760  # past the edge of any plate
NOTHING: BaseGeometry = shapely.Polygon()


def angle_of(step: Sequence[float]) -> float:
    return math.degrees(math.atan2(step[1], step[0]))


def off(x: float, y: float, far: float, angle: float) -> Point:
    return x + far * math.cos(math.radians(angle)), y + far * math.sin(math.radians(angle))


def turn(start: float, goal: float) -> float:
    return (goal - start + 180) % 360 - 180


def clear_of(angle: float, others: Sequence[float], gap: float) -> float:
    """The nearest angle that is `gap` from all the others, if there is one within 60 degrees."""
    tries = (angle + way * step for step in range(0, 61, 3) for way in (1, -1))
    return next((one for one in tries if all(abs(turn(one, other)) >= gap for other in others)), angle)


def joined(shapes: Iterable[BaseGeometry]) -> BaseGeometry:
    return shapely.union_all(list(shapes) or [NOTHING])


def widened(shape: BaseGeometry, by: float) -> BaseGeometry:
    grown = shape.buffer(by, quad_segs=2)
    # Shrinking a sliver can leave an outline that crosses itself, and nothing can be cut from that.
    return grown if by > 0 or grown.is_valid else shapely.make_valid(grown).buffer(0)


def pieces(shape: BaseGeometry, least: float = 0) -> list[BaseGeometry]:
    """Those of more than this area."""
    return [part for part in shapely.get_parts(shapely.get_parts(shape)) if part.area > least]


def cuts_across(shape: BaseGeometry, luck: Luck, square_to: float | None = None) -> Iterator[BaseGeometry]:
    """Lines that halve it the short way, each further from its middle than the last."""
    a, b, c = shapely.get_coordinates(shapely.minimum_rotated_rectangle(shape))[:3]
    long = max(b - a, c - b, key=lambda side: math.hypot(*side))
    if square_to is None:
        angle = angle_of(long) + 90 + luck.between(-9, 9)
    else:
        angle = square_to + 90 * round((angle_of(long) + 90 - square_to) / 90)
    way = np.array([math.cos(math.radians(angle)), math.sin(math.radians(angle))]) * 2 * FAR
    start = luck.between(-0.08, 0.08)
    for share in (0, 0.1, -0.1, 0.2, -0.2, 0.3, -0.3):
        middle = (a + c) / 2 + long * (start + share)
        yield shapely.LineString([middle - way, middle + way])


def strewn(region: BaseGeometry, gap: float, luck: Luck, share: float = 1, shake: float = 0.35) -> list[Point]:
    if region.is_empty:
        return []
    left, top, right, bottom = region.bounds
    chance = np.random.RandomState(int(luck.fraction() * 2**31))
    x, y = np.meshgrid(np.arange(left, right + gap, gap), np.arange(top, bottom + gap, gap * 0.87))
    x, y = (x + np.arange(len(x))[:, None] % 2 * gap / 2).ravel(), y.ravel()
    x, y = (axis + chance.uniform(-shake, shake, len(axis)) * gap for axis in (x, y))
    shapely.prepare(region)
    kept = (chance.uniform(0, 1, len(x)) < share) & shapely.contains_xy(region, x, y)
    return list(zip(x[kept].round(1).tolist(), y[kept].round(1).tolist(), strict=True))
