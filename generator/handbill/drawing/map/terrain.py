"""Coarse pictures of what lies where, which everything that is placed on the map consults."""

from collections.abc import Sequence

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from handbill.drawing.map.surface import Costs, Points, Raster, Room, Surface
from handbill.drawing.map.water import WATER_LINES, Waters
from handbill.geometry import Point
from handbill.geometry.fields import Mask

MOST_AREAS = 254  # they are numbered in a byte; a vast region's last few scraps are drawn as open land


class Terrain:
    """Each picture is true where its thing lies. `ground` numbers each spot by its area in the country, from 1."""

    def __init__(
        self,
        surface: Surface,
        known: BaseGeometry,
        waters: Waters,
        areas: Sequence[BaseGeometry],
        roads: Sequence[Points],
    ) -> None:
        self.surface, g = surface, surface.g
        ground, wet, shores, ways, ripples, heights = (Raster(surface) for _ in range(6))
        unknown = Raster(surface, 1)
        unknown.area(known, 0)
        for number, shape in enumerate(areas[:MOST_AREAS], 1):
            ground.area(shape, number)
        wet.area(waters.water)
        for height, wide in enumerate((1.5, 0.8), 1):
            for part in (part for chain in surface.country.chains for part in chain.parts):
                heights.line(surface.points(part), wide * max(surface.unit, 24 * g), height)
        for shore in shapely.get_parts(waters.shore):
            shores.line(shapely.get_coordinates(shore), 2.2 * g)
        ripples.area(shapely.simplify(waters.shore, 2).buffer((WATER_LINES[-1] + 1) * g, quad_segs=2))
        for course, widths in zip(waters.courses, waters.widths, strict=True):
            shores.line(course, float(widths[len(widths) // 3]) + 2.4 * g)
        for road in roads:
            ways.line(road, 3 * g)
        self.cell, self.ground = ground.cell, ground.array()
        self.wet, self.unknown, self.ways = wet.array() > 0, unknown.array() > 0, ways.array() > 0
        self.shores = shores.array() > 0  # and rivers
        self.ripples = (ripples.array() > 0) & self.wet
        self.highland, self.peaks = ((heights.array() > height) & ~self.wet for height in (0, 1))
        self.forest = self.of_kind("forest") & ~self.highland

    def of_kind(self, kind: str, smaller_than: float = np.inf) -> Mask:
        chosen = np.zeros(256, dtype=np.bool_)
        for number, area in enumerate(self.surface.country.areas[:MOST_AREAS], 1):
            chosen[number] = area.kind == kind and area.size * self.surface.unit**2 < smaller_than
        return chosen[self.ground]

    def is_ashore(self, point: Point) -> bool:
        x, y = self.surface.point(point)
        return not self.wet[int(y / self.cell), int(x / self.cell)]

    def room(self) -> Room:
        return Room(self.surface, np.zeros_like(self.wet), self.cell)

    def _costs(self, *weighted: tuple[Mask, int]) -> Costs:
        """Where things overlap, the last named counts."""
        costs = np.zeros(self.wet.shape, dtype=np.uint8)
        for where, cost in weighted:
            costs[where] = cost
        return Costs(costs, self.cell)

    def label_costs(self) -> Costs:
        cover = (self.forest, 1), (self.highland, 3), (self.peaks, 12), (self.ripples, 5)
        return self._costs(*cover, (self.ways, 40), (self.shores, 250))

    def furniture_costs(self) -> Costs:
        """Open sea hides least, but a small one has room for its own name and no more."""
        cramped = self.of_kind("sea", 30_000 * self.surface.g**2)
        land = (~self.wet, 3), (self.of_kind("wasteland"), 2), (self.forest, 12), (self.highland, 24)
        return self._costs(*land, (cramped, 7), (self.unknown, 4))
