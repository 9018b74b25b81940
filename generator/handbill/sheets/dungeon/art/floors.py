"""A level's floors and walls on the plate. What is hidden is kept apart, so that it leaves no mark on the rest."""

import math
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from handbill.kit.geometry import lines
from handbill.sheets.dungeon.art.arranging import Placed
from handbill.sheets.dungeon.ground.digging import OPEN_AIR
from handbill.sheets.dungeon.ground.planning import BUILT
from handbill.sheets.dungeon.site import Space, Way


class Mark(NamedTuple):
    kind: str
    x: float
    y: float
    degrees: float = 0
    words: str = ""
    size: float = 1


class Floors:
    def __init__(self, placed: Placed, kind: str) -> None:
        self.placed, self.level, self.cell, self.kind = placed, placed.level, placed.cell, kind
        self.is_built = kind in BUILT
        self.rooms = [(space, self._room(space)) for space in self.level.spaces]

    def _room(self, space: Space) -> BaseGeometry:
        points = space.outline
        if space.natural and self.kind in OPEN_AIR:
            points = lines.Line(lines.smoothed([*points, points[0]], 1)[1:-1])
        return shapely.Polygon(list(map(self.placed.point, points))).buffer(0)

    def _way(self, way: Way) -> BaseGeometry:
        if not way.natural:
            line = shapely.LineString(list(map(self.placed.point, way.line)))
            return line.buffer(self.cell / 2, cap_style="flat", join_style="mitre")
        points = lines.resampled(lines.smoothed(way.line, 1), 0.55)
        shaken = [(x + 0.2 * math.sin(y * 1.7 + x * 0.4), y + 0.2 * math.sin(x * 1.7 + y * 0.4)) for x, y in points]
        beads = [
            shapely.Point(self.placed.point(at)).buffer(
                self.cell * (0.66 + 0.1 * math.sin(at[0] * 5 + at[1] * 3)), quad_segs=2 + 2 * (self.kind in OPEN_AIR)
            )
            for at in shaken
        ]
        return shapely.union_all(beads)

    def _all(self, hidden: bool, ways: bool = True) -> BaseGeometry:
        rooms = [shape for space, shape in self.rooms if space.hidden == hidden]
        return shapely.union_all(rooms + [self._way(way) for way in self.level.ways if way.hidden == hidden and ways])

    @cached_property
    def open(self) -> BaseGeometry:
        return self._all(False, not self.is_built).simplify(0.15)

    @cached_property
    def hidden(self) -> BaseGeometry:
        return (self._all(True, not self.is_built) - self.open).simplify(0.15)

    @cached_property
    def whole(self) -> BaseGeometry:
        return self.open if self.hidden.is_empty else self.open | self.hidden.buffer(0.05)

    @cached_property
    def islands(self) -> BaseGeometry:
        return self._all(False, ways=False)

    def mouths(self, reach: float = 1.8) -> BaseGeometry:
        """The open air at each way in."""
        arrows = (door for door in self.level.doors if door.kind == "in")
        spots = (lines.moved(door.at, door.heading, -0.9 * (not self.is_built)) for door in arrows)
        return shapely.union_all(
            [shapely.Point(self.placed.point(at)).buffer(self.cell * reach, quad_segs=4) for at in spots]
        )

    def _gaps(self, ways: Iterable[Way]) -> BaseGeometry:
        return shapely.union_all([self._way(way) for way in ways])

    @cached_property
    def walls(self) -> BaseGeometry:
        """With a gap at each way through, but none at a secret one."""
        if not self.is_built:
            return self.open.boundary - self.mouths(1.15)
        rings = shapely.union_all([shape.boundary for space, shape in self.rooms if not space.hidden])
        return shapely.line_merge(rings - self._gaps(way for way in self.level.ways if not way.hidden))

    @cached_property
    def hidden_walls(self) -> BaseGeometry:
        return self.hidden if self.hidden.is_empty else self.hidden.boundary - self.open.buffer(0.3)

    def sight_lines(self) -> BaseGeometry:
        """Every wall, with a gap at secret doors too."""
        if not self.is_built:
            return self.whole.boundary - self.mouths(1.15)
        return shapely.line_merge(shapely.union_all([self.walls, self.hidden_walls]) - self._gaps(self.level.ways))

    def grid(self) -> BaseGeometry:
        (wide, tall), cell, x, y = self.placed.size, self.cell, self.placed.x, self.placed.y
        columns, rows = (range(-2, round(side / cell) + 3) for side in (wide, tall))
        uprights = [[(x + at * cell, y - 2 * cell), (x + at * cell, y + tall + 2 * cell)] for at in columns]
        across = [[(x - 2 * cell, y + at * cell), (x + wide + 2 * cell, y + at * cell)] for at in rows]
        squared = self._all(False, False) | self._all(True, False) if self.kind in OPEN_AIR else self.whole
        inside = squared.buffer(-0.4, quad_segs=1)
        return shapely.GeometryCollection([shapely.MultiLineString(some) & inside for some in (uprights, across)])

    def doors(self) -> list[Mark]:
        found: list[Mark] = []
        for door in self.level.doors:
            (x, y), (across, down) = self.placed.point(door.at), self.placed.heading(door.heading)
            if door.kind in ("secret", "unseen") and not self.is_built:
                x, y = shapely.shortest_line(self.open.boundary, shapely.Point(x, y)).coords[0]
                if any(one.kind == door.kind and math.dist((one.x, one.y), (x, y)) < 4 for one in found):
                    continue  # two hidden ways leave from one spot
            is_rough = any(way.natural and lines.is_near(door.at, way.line, 0.2) for way in self.level.ways)
            found.append(Mark(door.kind, x, y, math.degrees(math.atan2(down, across)), size=1.5 if is_rough else 1))
        return found
