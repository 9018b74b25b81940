"""A settlement's water, bounds and main streets, before anything is built."""

from functools import cached_property

import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from handbill.art.scatter import Luck
from handbill.kit.geometry import Point
from handbill.sheets.town.art import streets
from handbill.sheets.town.art.tools import FAR, NOTHING, angle_of, joined, off, pieces, turn, widened
from handbill.sheets.town.art.waters import floods
from handbill.sheets.town.settlement import Town

_FORT_RADII = {"motte": 86, "tower": 76, "concentric": 102}
_WALL = 13  # from a wall to the houses, with a lane between


def _radius(town: Town) -> float:
    if town.kind == "fort":
        return _FORT_RADII[town.look.form]
    least, most, people = {"village": (88, 112, 360), "town": (152, 190, 3000), "city": (212, 236, 21000)}[town.kind]
    return least + (most - least) * min(1, town.people / people)


class Ground:
    def __init__(self, town: Town, luck: Luck) -> None:
        self.town, self.luck, self.radius = town, luck, _radius(town)
        self.is_urban, look = town.kind in ("city", "town"), town.look
        self.wide = 12.5 if self.is_urban else 7.5  # of a main street
        self.bend = 52 if self.is_urban else 30  # the shorter, the more winding
        self.angles = streets.spread([angle_of(road.heading) for road in town.setting.roads])
        self.axis = self.angles[0] if self.angles else luck.between(0, 90)
        self.grid = (self.axis, self.radius * 1.2) if look.pattern == "grid" else None
        self.roads = [streets.way_out(angle, FAR, self.grid, self.bend, luck) for angle in self.angles]
        self.floods = floods(town.setting.waters, self.radius, self.roads, self.angles, luck)
        self.sea = joined(one.shape for one in self.floods if one.water.is_still)
        self.water = joined(one.shape for one in self.floods)
        along = self.floods[0].angle + 90 if self.floods and not self.grid else self.axis
        self.extent = streets.extent_of(look, self.radius, self.angles, along, luck)
        if self.is_urban:  # it makes up inland for what the water takes
            more = min(1.2, (self.extent.area / (self.extent - self.water).area) ** 0.5)
            self.extent = affinity.scale(self.extent, more, more, origin=(0, 0))
        self.centre: Point = self._fort_site() if town.kind == "fort" else (0, 0)
        self.extent = affinity.translate(self.extent, *self.centre)
        self.inner_ward = affinity.scale(self.extent, 0.45, 0.45) if look.form == "concentric" else NOTHING
        self.square = self._square()
        self.streets = self._streets()

    def _fort_site(self) -> Point:
        """Beside the roads' meeting, where it is driest and none runs through it."""
        wet = joined([widened(self.water, 10), *(widened(road, 20) for road in self.roads)])
        spots = (off(0, 0, self.radius + more, angle - 90) for more in (24, 55, 90) for angle in range(0, 360, 15))
        return min(spots, key=lambda at: round((affinity.translate(self.extent, *at) & wet).area / 40))

    def _square(self) -> BaseGeometry:
        form, luck = self.town.look.pattern, self.luck
        if self.grid:
            return affinity.rotate(shapely.box(-30, -25, 30, 25), self.axis)
        reach = 40 if form == "green" else 33 if self.is_urban else 7
        count, start = 7 if form == "green" else luck.pick((4, 5, 5)), luck.between(0, 90)
        corners = [off(0, 0, reach * luck.between(0.9, 1.15), start + 360 * at / count) for at in range(count)]
        return (
            shapely.Polygon(corners)
            .buffer(-reach * 0.4 * (form == "green"))
            .buffer(3 + reach * 0.4 * (form == "green"), quad_segs=4)
        )

    def _streets(self) -> list[BaseGeometry]:
        """Those that are no road out. One goes to each water."""
        town, luck = self.town, self.luck
        if town.kind == "fort":
            far = shapely.Point(self.centre).distance(shapely.Point(0, 0)) - (30 if self.inner_ward else 8)
            return [shapely.LineString([(0, 0), off(0, 0, far, angle_of(self.centre))])]
        angles = list(self.angles)
        for flood in self.floods:
            angles += [flood.angle] * all(abs(turn(flood.angle, one)) > 48 for one in angles)
        widest = {"street": 200, "huddle": 75}.get(town.look.pattern, 95 if self.is_urban else 130)
        angles += streets.fillers(angles, widest, luck)
        if self.grid:
            axes = {round(turn(self.axis, angle) / 90) % 4 for angle in self.angles}
            angles = [*self.angles, *(self.axis + 90 * at for at in range(4) if at not in axes)]
        bounds, found = self.extent.buffer(-7 if town.look.walls else 12) - widened(self.sea, 2), []
        for angle in angles[len(self.angles) :]:
            crosses = self.grid or any(abs(turn(flood.angle, angle)) < 40 for flood in self.floods)
            way = streets.way_out(angle, self.radius * 1.7, self.grid, self.bend, luck)
            if self.roads and not self.is_urban and town.look.pattern != "green":  # a village's lanes branch off
                nearest = min(range(len(self.roads)), key=lambda at: abs(turn(self.angles[at], angle)))
                fork = self.roads[nearest].interpolate(
                    luck.between(16, 38) * (abs(turn(self.angles[nearest], angle)) < 115)
                )
                way = way if fork.intersects(self.water) else affinity.translate(way, fork.x, fork.y)
            way &= bounds
            way -= NOTHING if crosses else widened(self.water, 7)
            found += sorted(shapely.get_parts(way), key=shapely.Point(0, 0).distance)[: not way.is_empty]
        return found

    @cached_property
    def main(self) -> BaseGeometry:
        if self.town.kind == "village" and self.town.look.form != "stilts":
            lanes = (streets.tapered(one, self.wide) for one in self.streets)
            return joined([self.square, joined(self.roads).buffer(self.wide / 2, quad_segs=3), *lanes])
        ways = joined([*self.roads, *self.streets])
        within = ways & widened(self.extent, 14)
        return joined([self.square, ways.buffer(3.75, quad_segs=3), within.buffer(self.wide / 2, quad_segs=3)])

    @cached_property
    def bridges(self) -> list[BaseGeometry]:
        return pieces(self.main & widened(self.water - self.sea, 2) - self.sea, 8)

    @cached_property
    def paved(self) -> BaseGeometry:
        """All but its rings and lanes."""
        look, more = self.town.look, list[BaseGeometry]()
        if self.is_urban:
            more += [(widened(self.sea, 12) | widened(self.water, 6.5)) & self.extent.buffer(-5)]
            more += [self.extent.buffer(-6.5) - self.extent.buffer(-_WALL)] * bool(look.walls)
        elif look.form in ("cove", "stilts"):
            more.append((widened(self.sea, 12) - widened(self.sea, 5)) & self.extent)
        return (joined([self.main, *more]) - self.water) | joined(self.bridges)

    @cached_property
    def walled_off(self) -> BaseGeometry:
        """Where walls and their ditches are."""
        if not self.town.look.walls:
            return NOTHING
        moat = 17 if self.inner_ward else 11
        return (widened(self.extent, moat) - widened(self.extent, -6)) | widened(self.inner_ward.boundary or NOTHING, 4)
