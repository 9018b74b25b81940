"""The map's patch of paper: where a unit falls on it, how big its glyphs are, and boxes and lines on it."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from handbill.kit.geometry import Point
from handbill.world.country import Country, Polygon

Points = NDArray[np.float64]
Box = tuple[float, float, float, float]  # left, top, right, bottom

USUAL_UNIT = 42  # points, on Letter
_FAR = 4096.0  # points: past any paper's edge


class Stamp(NamedTuple):
    symbol: str
    x: float
    y: float
    box: Box
    share: float = 1  # of its usual size
    look: int = 0  # which of a place's signs it is


class Surface:
    def __init__(self, country: Country, width: float, height: float) -> None:
        self.country, self.w, self.h = country, width, height
        self.stretch = np.array([width / country.width, height / country.height])
        self.unit = float(self.stretch.mean())
        # Glyphs grow more slowly than the paper, so a small map is no smudge and a large one has more in it.
        self.g = round(max(0.5, math.sqrt(self.unit / USUAL_UNIT)), 2)
        self.crowded = self.unit < 19

    def points(self, line: Sequence[Point]) -> Points:
        points: Points = np.fromiter(chain.from_iterable(line), np.float64, 2 * len(line)).reshape(-1, 2) * self.stretch
        return points

    def point(self, point: Point) -> Point:
        return point[0] * float(self.stretch[0]), point[1] * float(self.stretch[1])

    def shape(self, polygons: Iterable[Polygon]) -> BaseGeometry:
        pieces = [
            shapely.Polygon(self.points(rings[0]), [self.points(ring) for ring in rings[1:]]) for rings in polygons
        ]
        whole = shapely.MultiPolygon(pieces)
        return whole if whole.is_valid else shapely.make_valid(whole, method="structure", keep_collapsed=False)


def spot_at(point: Points, side: float = 0) -> Box:
    return around(float(point[0]), float(point[1]), side, side)


def grown(box: Box, margin: float) -> Box:
    return box[0] - margin, box[1] - margin, box[2] + margin, box[3] + margin


def holds(box: Box, point: Point) -> bool:
    return box[0] <= point[0] <= box[2] and box[1] <= point[1] <= box[3]


def around(x: float, y: float, width: float, height: float) -> Box:
    return x - width / 2, y - height / 2, x + width / 2, y + height / 2


@lru_cache(maxsize=64)
def _ripples(wavelength: float, luck: int) -> NDArray[np.float32]:
    """Five plain waves: how fast each runs across and down, and its phase."""
    golden = 2.399963
    turns, rates = luck % 1000 + golden * np.arange(5), np.array([0.6, 0.83, 1, 1.31, 1.77]) * math.tau / wavelength
    return np.array([np.cos(turns) * rates, np.sin(turns) * rates, turns * 7 % math.tau], dtype=np.float32)[..., None]


def waves(points: Points, wavelength: float, luck: int) -> Points:
    """Smooth noise from about -1 to 1 at each point."""
    x, y = np.ascontiguousarray(points.T, dtype=np.float32)  # whose sines are several times quicker
    across, down, phase = _ripples(wavelength, luck)
    noise: Points = np.sin(x * across + y * down + phase).sum(axis=0, dtype=np.float64) / 3
    return noise


def measured(points: Points) -> Points:
    """How far along a line each of its points is."""
    steps, far = points[1:] - points[:-1], np.zeros(len(points))
    np.hypot(steps[:, 0], steps[:, 1]).cumsum(out=far[1:])
    return far


class Track:
    """A line to find points along. It runs straight on past its ends."""

    def __init__(self, points: Points) -> None:
        far, spots = measured(points), points[:, 0] + 1j * points[:, 1]
        self.long = float(far[-1])
        onward = (spots[-1] - spots[0]) / max(1e-6, abs(spots[-1] - spots[0])) * _FAR
        self._far = np.concatenate(([-_FAR], far, [self.long + _FAR]))
        self._spots = np.concatenate(([spots[0] - onward], spots, [spots[-1] + onward]))

    def spots(self, distances: Points) -> NDArray[np.complex128]:
        """Each as x + iy."""
        return np.asarray(np.interp(distances, self._far, self._spots))

    def points(self, distances: Points) -> Points:
        return self.spots(distances).view(np.float64).reshape(-1, 2)


def normals(points: Points) -> Points:
    ways = np.concatenate((points[1:], points[-1:])) - np.concatenate((points[:1], points[:-1]))
    turned: Points = ways[:, ::-1] / np.maximum(1e-9, np.hypot(ways[:, 0], ways[:, 1]))[:, None] * (-1, 1)
    return turned
