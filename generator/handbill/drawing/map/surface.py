"""The map's patch of paper: where a unit falls on it, how big its glyphs are, and what is already drawn where."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from PIL import Image, ImageDraw
from shapely.geometry.base import BaseGeometry

from handbill.geometry import Point
from handbill.sheets.map.country import Country, Polygon

Points = NDArray[np.float64]
Box = tuple[float, float, float, float]  # left, top, right, bottom

USUAL_UNIT = 42  # points, on Letter


class Stamp(NamedTuple):
    symbol: str
    x: float
    y: float
    box: Box
    share: float = 1  # of its usual size


class Surface:
    def __init__(self, country: Country, width: float, height: float) -> None:
        self.country, self.w, self.h = country, width, height
        self.stretch = np.array([width / country.width, height / country.height])
        self.unit = float(self.stretch.mean())
        # Glyphs grow more slowly than the paper, so a small map is no smudge and a large one has more in it.
        self.g = round(max(0.5, math.sqrt(self.unit / USUAL_UNIT)), 2)
        self.crowded = self.unit < 19

    def points(self, line: Sequence[Point]) -> Points:
        points: Points = np.array(line, dtype=np.float64).reshape(-1, 2) * self.stretch
        return points

    def point(self, point: Point) -> Point:
        return point[0] * float(self.stretch[0]), point[1] * float(self.stretch[1])

    def shape(self, polygons: Iterable[Polygon]) -> BaseGeometry:
        pieces = [
            shapely.Polygon(self.points(rings[0]), [self.points(ring) for ring in rings[1:]]) for rings in polygons
        ]
        return shapely.union_all(shapely.make_valid(pieces, method="structure")) if pieces else shapely.Polygon()


class Raster:
    """A coarse picture of the surface, to ask quickly what lies under a box."""

    def __init__(self, surface: Surface, fill: int = 0) -> None:
        self.cell = 1.4 * max(0.7, surface.g)
        size = math.ceil(surface.w / self.cell) + 1, math.ceil(surface.h / self.cell) + 1
        self._image = Image.new("L", size, fill)
        self._pen = ImageDraw.Draw(self._image)

    def _scaled(self, points: Points) -> list[float]:
        scaled: list[float] = (points / self.cell).ravel().tolist()
        return scaled

    def line(self, points: Points, width: float, value: int = 1) -> None:
        self._pen.line(self._scaled(points), value, max(2, round(width / self.cell)))

    def area(self, shape: BaseGeometry, value: int = 1) -> None:
        for polygon in (part for part in shapely.get_parts(shape) if isinstance(part, shapely.Polygon) and part.area):
            outline = self._scaled(np.asarray(polygon.exterior.coords))
            if not polygon.interiors:
                self._pen.polygon(outline, value)
                continue
            stencil = Image.new("1", self._image.size)
            pen = ImageDraw.Draw(stencil)
            pen.polygon(outline, 1)
            for hole in polygon.interiors:
                pen.polygon(self._scaled(np.asarray(hole.coords)), 0)
            self._image.paste(value, mask=stencil)

    def array(self) -> NDArray[np.uint8]:
        return np.array(self._image)


class Room:
    """Which of the surface is taken."""

    def __init__(self, surface: Surface, taken: NDArray[np.bool_], cell: float) -> None:
        self.surface, self.taken, self.cell = surface, taken, cell

    def _cells(self, box: Box) -> tuple[slice, slice]:
        left, top, right, bottom = box
        cell = self.cell
        rows = slice(int(top / cell) if top > 0 else 0, int(bottom / cell) + 1)
        return rows, slice(int(left / cell) if left > 0 else 0, int(right / cell) + 1)

    def free(self, box: Box) -> bool:
        inside = box[0] >= 1 and box[1] >= 1 and box[2] <= self.surface.w - 1 and box[3] <= self.surface.h - 1
        return inside and not np.count_nonzero(self.taken[self._cells(box)])

    def count(self, box: Box) -> int:
        return int(np.count_nonzero(self.taken[self._cells(box)]))

    def take(self, box: Box, margin: float = 0) -> None:
        self.taken[self._cells(grown(box, margin))] = True

    def plus(self, taken: NDArray[np.bool_]) -> "Room":
        return Room(self.surface, self.taken | taken, self.cell)

    def inset(self, border: float) -> "Room":
        outside, edge = np.ones_like(self.taken), math.ceil(border / self.cell)
        outside[edge : outside.shape[0] - edge - 1, edge : outside.shape[1] - edge - 1] = False
        return self.plus(outside)


def _within(index: Points, count: int) -> NDArray[np.intp]:
    return np.minimum(np.maximum(index, 0), count - 1).astype(np.intp)


class Costs:
    """A cost for each spot, summed over many boxes at once."""

    def __init__(self, costs: NDArray[np.generic], cell: float) -> None:
        self.cell = cell
        self._sums = np.zeros((costs.shape[0] + 1, costs.shape[1] + 1), dtype=np.int32)
        np.cumsum(np.cumsum(costs, axis=0, dtype=np.int32), axis=1, out=self._sums[1:, 1:])

    @classmethod
    def roughly(cls, taken: NDArray[np.bool_], cell: float) -> "Costs":
        """For things so big that a quarter of the samples will do. It never misses what is taken."""
        even = np.pad(taken, [(0, side % 2) for side in taken.shape])
        return cls(even[::2, ::2] | even[1::2, ::2] | even[::2, 1::2] | even[1::2, 1::2], 2 * cell)

    def under(self, left: Points, top: Points, right: Points, bottom: Points) -> Points:
        """In cost times square points."""
        rows, columns = self._sums.shape
        x0, x1 = (_within(x / self.cell + more, columns) for x, more in ((left, 0), (right, 1)))
        y0, y1 = (_within(y / self.cell + more, rows) * columns for y, more in ((top, 0), (bottom, 1)))
        at = self._sums.ravel().take
        total: Points = (at(y1 + x1) - at(y0 + x1) - at(y1 + x0) + at(y0 + x0)) * self.cell**2
        return total


def spot_at(point: Points, side: float = 0) -> Box:
    return around(float(point[0]), float(point[1]), side, side)


def grown(box: Box, margin: float) -> Box:
    return box[0] - margin, box[1] - margin, box[2] + margin, box[3] + margin


def around(x: float, y: float, width: float, height: float) -> Box:
    return x - width / 2, y - height / 2, x + width / 2, y + height / 2


def waves(points: Points, wavelength: float, luck: int) -> Points:
    """Smooth noise from about -1 to 1 at each point."""
    golden = 2.399963
    x, y = points.astype(np.float32).T  # whose sines are several times quicker
    noise = np.zeros(len(points))
    for index, rate in enumerate((0.6, 0.83, 1, 1.31, 1.77)):
        turn, rate = luck % 1000 + golden * index, rate * math.tau / wavelength
        noise += np.sin(x * (math.cos(turn) * rate) + y * (math.sin(turn) * rate) + turn * 7 % math.tau)
    return noise / 3


def measured(points: Points) -> Points:
    """How far along a line each of its points is."""
    return np.concatenate([[0], np.cumsum(np.hypot(*np.diff(points, axis=0).T))])


def at_distances(points: Points, distances: Points) -> Points:
    """Points along a line, which runs straight on past its ends."""
    far = measured(points)
    on = np.stack([np.interp(distances, far, points[:, 0]), np.interp(distances, far, points[:, 1])], axis=-1)
    way = (points[-1] - points[0]) / max(1e-6, float(np.hypot(*(points[-1] - points[0]))))
    beyond: Points = on + (distances - distances.clip(0, far[-1]))[..., None] * way
    return beyond


def normals(points: Points) -> Points:
    ways = np.gradient(points, axis=0)
    ways /= np.maximum(1e-9, np.hypot(*ways.T))[:, None]
    return np.stack([-ways[:, 1], ways[:, 0]], axis=1)
