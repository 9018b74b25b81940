"""Coarse pictures of what lies where, which everything that is placed on the map consults."""

import math
from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np
import shapely
from numpy.typing import NDArray
from PIL import Image, ImageDraw
from shapely.geometry.base import BaseGeometry

from handbill.kit.geometry import Point
from handbill.kit.geometry.fields import Mask
from handbill.sheets.map.art.room import Costs, Room
from handbill.sheets.map.art.surface import Box, Points, Surface
from handbill.sheets.map.art.water import Waters

MOST_AREAS = 254  # they are numbered in a byte; a vast region's last few scraps are drawn as open land


class _Picture:
    def __init__(self, surface: Surface) -> None:
        self.cell = 1.4 * max(0.7, surface.g)
        size = math.ceil(surface.w / self.cell) + 1, math.ceil(surface.h / self.cell) + 1
        self._image = Image.new("L", size)
        self._pen = ImageDraw.Draw(self._image)

    def _scaled(self, points: Points) -> list[float]:
        scaled: list[float] = (points / self.cell).ravel().tolist()
        return scaled

    def line(self, points: Points, width: float, value: int = 1) -> None:
        self._pen.line(self._scaled(points), value, max(2, round(width / self.cell)))

    def polygon(self, rings: Iterable[Points], value: int = 1) -> None:
        outline, *holes = map(self._scaled, rings)
        if not holes:
            self._pen.polygon(outline, value)
            return
        stencil = Image.new("1", self._image.size)
        pen = ImageDraw.Draw(stencil)
        pen.polygon(outline, 1)
        for hole in holes:
            pen.polygon(hole, 0)
        self._image.paste(value, mask=stencil)

    def area(self, shape: BaseGeometry) -> None:
        for part in shapely.get_parts(shape):
            if isinstance(part, shapely.Polygon) and part.area:
                self.polygon(map(shapely.get_coordinates, shapely.get_rings(part)))

    def lifted(self) -> NDArray[np.uint8]:
        """What has been drawn, which leaves the picture blank for the next thing."""
        drawn = np.asarray(self._image)
        self._image.paste(0, (0, 0, *self._image.size))
        return drawn


class Terrain:
    """Each picture is true where its thing lies. `ground` numbers each spot by its area in the country, from 1."""

    def __init__(self, surface: Surface, known: BaseGeometry, waters: Waters, roads: Sequence[Points]) -> None:
        self.surface, g, picture = surface, surface.g, _Picture(surface)
        self.boxes: dict[int, Box] = {}  # round each area
        for number, area in enumerate(surface.country.areas[:MOST_AREAS], 1):
            polygons = [[surface.points(ring) for ring in polygon] for polygon in area.polygons]
            for rings in polygons:
                picture.polygon(rings, number)
            x, y = np.concatenate([rings[0] for rings in polygons]).T
            self.boxes[number] = x.min(), y.min(), x.max(), y.max()
        self.cell, self.ground = picture.cell, picture.lifted()
        picture.area(known)
        self.unknown = picture.lifted() == 0
        picture.area(waters.water)
        self.wet = picture.lifted() > 0
        picture.area(waters.shallows)
        self.ripples = (picture.lifted() > 0) & self.wet
        for height, wides in enumerate(((1.25, 0.5), (0.75, 0.22)), 1):
            for chain in surface.country.chains:
                for ridges, wide in zip((chain.crests, chain.spurs), wides, strict=True):
                    for ridge in ridges:
                        picture.line(surface.points(ridge), wide * max(surface.unit, 24 * g), height)
        heights = picture.lifted()
        self.highland, self.peaks = ((heights > height) & ~self.wet for height in (0, 1))
        self.forest = self.of_kind("forest") & ~self.highland
        for shore in shapely.get_parts(waters.shore):
            picture.line(shapely.get_coordinates(shore), 2.2 * g)
        for course, widths in zip(waters.courses, waters.widths, strict=True):
            picture.line(course, float(widths[len(widths) // 3]) + 2.4 * g)
        self.shores = picture.lifted() > 0  # and rivers
        for road in roads:
            picture.line(road, 3 * g)
        self.ways = picture.lifted() > 0

    def of_kind(self, kind: str, smaller_than: float = np.inf) -> Mask:
        found = np.zeros(self.ground.shape, dtype=np.bool_)
        for number, area in enumerate(self.surface.country.areas[:MOST_AREAS], 1):
            if area.kind == kind and area.size * self.surface.unit**2 < smaller_than:
                found |= self.ground == number
        return found

    def is_ashore(self, point: Point) -> bool:
        x, y = self.surface.point(point)
        return self.surface.country.holds(point) and not self.wet[int(y / self.cell), int(x / self.cell)]

    def room(self) -> Room:
        return Room(self.surface, np.zeros_like(self.wet), self.cell)

    def _costs(self, *weighted: tuple[Mask, int], every: int = 1) -> Costs:
        """Where things overlap, the last named counts."""
        costs = np.zeros(self.wet.shape, dtype=np.uint8)
        for where, cost in weighted:
            costs += where.view(np.uint8) * (np.uint8(cost) - costs)  # several times quicker than indexing
        return Costs(costs[::every, ::every], self.cell * every)

    def label_costs(self, numbers: Mask) -> Costs:
        cover = (self.unknown, 4), (self.forest, 1), (self.highland, 3), (self.peaks, 12), (self.ripples, 5)
        return self._costs(*cover, (self.ways, 40), (numbers, 14), (numbers & ~self.wet, 70), (self.shores, 250))

    @cached_property
    def furniture_costs(self) -> Costs:
        """Open sea hides least, but a small one has room for its own name and no more."""
        cramped = self.of_kind("sea", 30_000 * self.surface.g**2)
        land = (~self.wet, 3), (self.of_kind("wasteland"), 2), (self.forest, 12), (self.highland, 24)
        return self._costs(*land, (cramped, 7), (self.unknown, 4), every=2)
