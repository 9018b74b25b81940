"""The whole map, put together in the order that keeps it legible: water, roads, places, names, and scenery last."""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from handbill.drawing.map import glyphs, signs, water
from handbill.drawing.map.labels import Label, Letterer
from handbill.drawing.map.naming import Names
from handbill.drawing.map.overlay import Number, Overlay
from handbill.drawing.map.scenery import Scenery
from handbill.drawing.map.signs import Badge
from handbill.drawing.map.surface import Box, Costs, Raster, Room, Stamp, Surface, around, grown, path_of, traced
from handbill.geometry import Point
from handbill.sheets.map.country import PLACE_KINDS, Country
from handbill.sheets.map.rolled import Map
from handbill.typeset.fonts import Fonts

# What it costs a label to lie on each thing.
_FOREST, _RIPPLES, _FOOTHILLS, _ROAD, _PEAKS, _WATERSIDE = 1, 2, 2, 26, 9, 60


class Crossing(NamedTuple):
    x: float
    y: float
    degrees: float
    span: float


class Chart:
    """A country's water, roads and places on a surface. `letter` and `dress` add the rest."""

    def __init__(self, country: Country, width: float, height: float, horizon: BaseGeometry | None = None) -> None:
        self.country = country
        self.surface = surface = Surface(country, width, height)
        self.w, self.h, self.g = width, height, surface.g
        self.frame = shapely.box(0, 0, width, height)
        self.known = self.frame if horizon is None else horizon
        self.waters = water.waters(surface, self.known)
        self.roads = [surface.points(road.line) for road in country.roads]
        self.shapes = [surface.shape(area.polygons) for area in country.areas]
        self._survey()
        self.places = self._places()
        self.bridges = self._bridges()
        self.sites: list[Stamp] = []
        self.badges: list[Badge] = []
        self.labels: list[Label] = []
        self.keyed: list[tuple[str, str]] = []
        self.numbers: list[Number] = []
        self.furniture: dict[str, Box] = {}
        self.brooks: list[str] = []
        self.scenery: dict[str, list[Stamp]] = {}
        self.voyagers: list[Stamp] = []

    def _survey(self) -> None:
        """Coarse pictures of what lies where."""
        surface, g = self.surface, self.g
        ground, wet, rivers, roads, costs = (Raster(surface) for _ in range(5))
        unknown = Raster(surface, 1)
        unknown.area(self.known, 0)
        # Areas are numbered in a byte, so the very smallest of a vast region's share the last number.
        for number, (area, shape) in enumerate(zip(self.country.areas, self.shapes, strict=True), 1):
            ground.area(shape, min(number, 255))
            if area.kind == "forest":
                costs.area(shape, _FOREST)
        wet.area(self.waters.water)
        ripples = Raster(surface)
        ridges = [surface.points(part) for chain in self.country.chains for part in chain.parts]
        for wide, cost in ((1.5, _FOOTHILLS), (0.8, _PEAKS)):
            for ridge in ridges:
                costs.line(ridge, wide * max(surface.unit, 24 * g), cost)
        for shore in map(shapely.get_coordinates, shapely.get_parts(self.waters.shore)):
            rivers.line(shore, 2.5 * g)
        for part in shapely.get_parts(shapely.simplify(self.waters.shore, 2)):
            ripples.area(part.buffer((water.WATER_LINES[-1] + 1) * g, quad_segs=2))
        for course, widths in zip(self.waters.courses, self.waters.widths, strict=True):
            rivers.line(course, float(np.median(widths)) + 2.4 * g)
        for road in self.roads:
            roads.line(road, 3 * g)
        self.cell, self.ground = ground.cell, ground.array()
        self.wet, self.unknown = wet.array() > 0, unknown.array() > 0
        self.shores, self.ways, self.ripples = rivers.array() > 0, roads.array() > 0, (ripples.array() > 0) & self.wet
        self.cover = np.where(self.wet, self.ripples * _RIPPLES, costs.array())
        self.solid = Room(surface, np.zeros_like(self.wet), self.cell)  # glyphs, labels and furniture
        self.lines = self.solid.plus(self.shores | self.ways)

    def _stand(self, symbol: str, at: Point, size: tuple[float, float], afloat: bool = False) -> Stamp | None:
        if self.surface.crowded:
            return None
        room = self._afloat if afloat else self._ashore
        stamp = signs.standing(symbol, at, (size[0] * self.g, size[1] * self.g), 2.2 * self.g, room, self._rivers)
        if stamp:
            self._take(stamp.box)
        return stamp

    def _take(self, box: Box, margin: float = 0) -> None:
        for room in (self.solid, self._ashore, self._afloat):
            room.take(box, margin)

    def _places(self) -> list[tuple[int, Stamp]]:
        """Each place's glyph, with its number in the country. The chief places choose first."""
        self._rivers = self.solid.plus(self.shores)
        self._ashore, self._afloat = self.solid.plus(self.wet), self.solid.plus(~self.wet)
        found = []
        for number, place in sorted(enumerate(self.country.places), key=lambda item: PLACE_KINDS.index(item[1].kind)):
            at = self.surface.point(place.at)
            stamp = self._stand(
                "ruined" if place.ruined else place.kind, at, (22, 14) if place.ruined else signs.SIZES[place.kind]
            )
            if not stamp:
                side = signs.PLAIN_SIZES[place.kind] * max(1, self.g)
                stamp = Stamp(f"plain-{'ruined' if place.ruined else place.kind}", *at, around(*at, side, side))
                self._take(stamp.box)
            found.append((number, stamp))
        return found

    def _bridges(self) -> list[Crossing]:
        found = []
        for bridge in self.country.bridges if not self.surface.crowded else ():
            x, y = self.surface.point(bridge.at)
            if self.solid.free(around(x, y, 2, 2)):
                span = self.waters.width_near(x, y) + 4 * self.g
                found.append(Crossing(x, y, math.degrees(math.atan2(bridge.heading[1], bridge.heading[0])), span))
        for crossing in found:
            self._take(around(crossing.x, crossing.y, crossing.span + self.g, crossing.span + self.g))
        return found

    def _inset(self, room: Room, inset: float) -> Room:
        """A copy of a room, less a border."""
        inner = np.ones_like(room.taken)
        edge = math.ceil(inset / self.cell)
        inner[edge : inner.shape[0] - edge - 1, edge : inner.shape[1] - edge - 1] = False
        return room.plus(inner)

    def mark(self, marks: Sequence[tuple[str, str, Point]], inset: float) -> None:
        """The GM's sites, each a symbol, a key and a spot."""
        boxes = []
        for symbol, _, at in marks:
            at = self.surface.point(at)
            stamp = self._stand(symbol, at, signs.SITE_SIZE, afloat=symbol in ("wreck", "reef", "lair"))
            self.sites += [stamp] if stamp else []
            boxes.append(stamp.box if stamp else around(*at, 0, 0))
        room = self._inset(self.solid, inset)
        for (_, words, _), box in zip(marks, boxes, strict=True):
            self.badges.append(signs.badge(words, box, max(9.6, 11 * self.g), room, self.lines))
            room.take(self.badges[-1].box)
            self._take(self.badges[-1].box)

    def furnish(self, cartouches: Sequence[tuple[float, float]], inset: float) -> int | None:
        """Put down the cartouche in the first of its sizes that hides nothing, and say which; then the compass."""
        g, surface = self.g, self.surface
        # A small sea has room for its own name and no more.
        cramped = [
            n
            for n, area in enumerate(self.country.areas, 1)
            if area.kind == "sea" and area.size * surface.unit**2 < 30_000 * g * g
        ]
        waste = [n for n, area in enumerate(self.country.areas, 1) if area.kind == "wasteland"]
        hidden = np.where(self.wet, np.isin(self.ground, cramped) * 7, self.cover * 9 + 3 - np.isin(self.ground, waste))
        costs = Costs(np.where(self.unknown, 0, hidden), self.cell)
        forbidden = self.solid.plus(self.shores | self.ways | (self.cover >= _PEAKS))
        found = signs.cornered(surface, cartouches, inset, costs, Costs(forbidden.taken, self.cell))
        if found:
            self.furniture["cartouche"] = found[1]
            self._take(found[1], 4 * g)
            forbidden.take(found[1], 6 * g)
        sizes = [(wide * g, wide * g + 10) for wide in (78, 60, 44, 30)]
        spots = (signs.in_the_open(surface, size, inset, costs, forbidden.plus(self.ripples), 3 * g) for size in sizes)
        if roses := [(spot[0] + step * 1.6, spot[1]) for step, spot in enumerate(spots) if spot]:
            self.furniture["compass"] = min(roses)[1]
            self._take(min(roses)[1], 2 * g)
        return found[0] if found else None

    def letter(self, fonts: Fonts, inset: float, rolled: Map) -> None:
        surface, country = self.surface, self.country
        cost = np.maximum(np.maximum(self.cover, self.ways * _ROAD), self.shores * _WATERSIDE)
        letterer = Letterer(self.solid, Costs(cost, self.cell), inset)
        rivals = [stamp.box for _, stamp in self.places] + [stamp.box for stamp in self.sites]
        names = Names(surface, fonts, letterer, self.ground, rivals)
        for number, stamp in self.places:
            names.place(country.places[number].name, country.places[number].kind, stamp)
        if belt := rolled.no_mans_land:
            first, second = map(surface.points, belt.edges)
            outward = 1 if abs(first[-1, 0] - first[0, 0]) > abs(first[-1, 1] - first[0, 1]) else -1
            for name, edge, side in zip(belt.realms, (first, second), (-outward, outward), strict=True):
                names.border(name, edge, [side * far * self.g for far in (11, 17, 25, 35)])
            names.border(
                "No-Man’s Land", (first + second) / 2, [far * self.g for far in (0, 15, -15, 30, -30, 45, -45)]
            )
        named = sorted(
            ((n, area) for n, area in enumerate(country.areas[:254], 1) if area.name), key=lambda item: -item[1].size
        )
        for number, area in (item for item in named if item[1].kind == "sea"):
            names.area(number, area)
        for river, course in zip(country.rivers, self.waters.courses, strict=True):
            if river.name and not (surface.crowded and river.rank == "stream"):
                names.river(river.name, course, river.rank == "great river")
        for chain in (chain for chain in country.chains if chain.name):
            line = surface.points(max(chain.parts, key=lambda part: math.dist(part[0], part[-1])))
            if not surface.crowded or math.dist(line[0], line[-1]) > 70:
                names.chain(chain.name, line)
        for number, area in (item for item in named if item[1].kind != "sea"):
            if not surface.crowded or area.size * surface.unit**2 > 1500:
                names.area(number, area)
        self.labels, self.keyed = names.placed, names.keyed

    def number(self, overlay: Overlay, inset: float) -> None:
        room = self._inset(self.solid.plus(self.shores | self.ways), inset)
        self.numbers = overlay.numbers(room, max(7, 6 * self.g))
        for number in self.numbers:
            self.solid.take(number.box, 0.5)

    def dress(self, sparingly: bool = False) -> None:
        """Scenery, in all the room that is left."""
        surface, g = self.surface, self.g
        room = self.solid.plus(self.wet | self.shores | self.ways | self.unknown)
        self.brooks = [traced(brook, closed=True) for brook in water.brooks(surface, self.waters.courses, room)]
        land = Scenery(surface, room, self.ground)
        mountains = land.mountains()
        places = [(self.country.places[n].kind, stamp) for n, stamp in self.places if stamp.symbol in PLACE_KINDS]
        ground = land.fields(places)
        trees = land.forests()
        ground += land.wilds()
        if not sparingly:
            trees += [] if surface.crowded else land.copses()
            ground += land.plains()
        self.scenery = {"Ground": ground, "Forests": sorted(trees, key=lambda stamp: stamp.y), "Mountains": mountains}
        sea = self.solid.plus(~self.wet | self.ripples | self.unknown)
        calm = Costs(np.zeros_like(self.wet), self.cell)
        for symbol in () if sparingly else ("ship", "serpent", "ship"):
            wide, tall = signs.SIZES[symbol]
            size = max(g, 0.7)
            if spot := signs.in_the_open(surface, (wide * size, tall * size), 12 * g, calm, sea, 6 * g):
                box = spot[1]
                self.voyagers.append(Stamp(symbol, (box[0] + box[2]) / 2, (box[1] + box[3]) / 2, box))
                sea.take(box, 3 * g)
        self.scenery["Waves"] = Scenery(surface, sea, self.ground).swell()

    @cached_property
    def _cleared(self) -> BaseGeometry:
        """Where lines give way to lettering."""
        boxes = [grown(box, 0.9) for label in self.labels for box in label.boxes] + [
            grown(n.box, 0.6) for n in self.numbers
        ]
        pieces = shapely.union_all(shapely.box(*np.array(boxes).T)) if boxes else shapely.Polygon()
        return shapely.simplify(pieces, 0.3)

    def clear_of_labels(self, lines: BaseGeometry) -> BaseGeometry:
        return lines - self._cleared

    def shows(self, symbol: str, paths: dict[str, str]) -> bool:
        """Whether something that the legend could explain was drawn."""
        lines = {"highway": "highways", "track": "tracks", "broken": "broken", "horizon": "horizon"}
        if symbol in lines:
            return bool(paths[lines[symbol]])
        stamps = [*(stamp for _, stamp in self.places), *self.sites, *self.scenery["Ground"]]
        drawn = {stamp.symbol.removeprefix("plain-").rstrip("0123456789") for stamp in stamps}
        return bool(self.bridges) if symbol == "bridge" else symbol.rstrip("0") in drawn

    def paths(self, rolled: Map | None = None, overlay: Overlay | None = None) -> dict[str, str]:
        """Path data for each kind of line and area."""
        cleared = self._cleared
        afloat = [grown(stamp.box, 1) for stamp in self.sites]
        calm = cleared | shapely.union_all(shapely.box(*np.array(afloat).T)) if afloat else cleared
        belt = rolled.no_mans_land if rolled else None
        edges = [self.surface.points(edge) for edge in belt.edges] if belt else []
        emptied = shapely.Polygon(np.concatenate([edges[0], edges[1][::-1]])) if belt else shapely.Polygon()
        roads = {
            highway: shapely.MultiLineString(
                [line for line, road in zip(self.roads, self.country.roads, strict=True) if road.highway == highway]
            )
            - cleared
            for highway in (True, False)
        }
        rivers = [shapely.Polygon(outline) for outline in self.waters.rivers]
        drawn = {
            "known": self.known,
            "water": self.waters.water & self.known,
            "shore": self.waters.shore - cleared,
            "highways": roads[True] - emptied,
            "tracks": roads[False] - emptied,
            "broken": (roads[True] | roads[False]) & emptied,
            "borders": shapely.MultiLineString(edges) - cleared - self.waters.water,
            "grid": (overlay.lines() & self.frame) - cleared if overlay else shapely.Polygon(),
            **{f"line{index}": line - calm for index, line in enumerate(self.waters.lines)},
        }
        found = {name: path_of(shape) for name, shape in drawn.items()}
        found["rivers"] = "".join(
            path_of(r.buffer(0) - cleared if cleared.intersects(r.exterior) else r) for r in rivers
        )
        return found

    def tint(self, kind: str) -> str:
        """Path data for all the areas of a kind, to colour."""
        return "".join(path_of(s) for s, area in zip(self.shapes, self.country.areas, strict=True) if area.kind == kind)

    def symbols(self) -> dict[str, list[glyphs.Stroke]]:
        used = sorted({stamp.symbol for stamps in self.scenery.values() for stamp in stamps})
        return {symbol: glyphs.strokes(symbol, self.g) for symbol in used}
