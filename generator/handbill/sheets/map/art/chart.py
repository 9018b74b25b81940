"""The whole map, put together in the order that keeps it legible: water, roads, places, names, and scenery last."""

import math
from collections.abc import Collection, Sequence
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from handbill.kit.geometry import Point
from handbill.sheets.map.art import glyphs, signs, water
from handbill.sheets.map.art.labels import Label, Letterer
from handbill.sheets.map.art.naming import Names, with_something_to_name
from handbill.sheets.map.art.overlay import Number, Overlay
from handbill.sheets.map.art.room import Costs, Room
from handbill.sheets.map.art.scenery import Scenery
from handbill.sheets.map.art.signs import Badge
from handbill.sheets.map.art.surface import Box, Points, Stamp, Surface, around
from handbill.sheets.map.art.terrain import Terrain
from handbill.sheets.map.rolled import NoMansLand
from handbill.typeset.fonts import Fonts
from handbill.world.country import AT_SEA, PLACE_KINDS, Area, Country

FOLD = 22  # points: the width that a fold and its staples may hide
_A_SMALLER_COMPASS = 1.3  # what each size down costs


class Crossing(NamedTuple):
    x: float
    y: float
    degrees: float
    span: float


class Chart:
    """A country's water, roads and places on a surface. Its methods add the rest, in their order."""

    def __init__(self, country: Country, width: float, height: float, known: BaseGeometry | None = None) -> None:
        self.country = country
        self.surface = surface = Surface(country, width, height)
        self.w, self.h, self.g = width, height, surface.g
        self.frame = shapely.box(0, 0, width, height)
        self.waters = water.waters(surface, known or self.frame)
        self.roads = [surface.points(road.line) for road in country.roads]
        self.known = known or self.frame
        self.terrain = terrain = Terrain(surface, self.known, self.waters, self.roads)
        self.solid = terrain.room()  # glyphs, labels and furniture
        self._ashore, self._afloat = self.solid.plus(terrain.wet), self.solid.plus(~terrain.wet)
        self._lines = self.solid.plus(terrain.shores | terrain.ways)
        self._rivers = self.solid.plus(terrain.shores)
        self._fold: Box | None = None
        self.places = self._places()
        self.bridges = self._bridges()
        self.sites: list[Stamp] = []
        self.badges: list[Badge] = []
        self.furniture: dict[str, Box] = {}
        self.labels: list[Label] = []
        self.keyed: list[tuple[str, str]] = []
        self._optional: list[Area] = []  # whose names may be left off
        self.numbers: list[Number] = []
        self.brooks: list[Points] = []
        self.scenery: dict[str, list[Stamp]] = {}
        self.voyagers: list[Stamp] = []

    def _take(self, box: Box, margin: float = 0) -> None:
        for room in (self.solid, self._ashore, self._afloat):
            room.take(box, margin)

    def fold_at(self, x: float) -> None:
        """Keep keys, furniture and lettering off a fold, though the land runs across it."""
        self._fold = (x - FOLD / 2, 0, x + FOLD / 2, self.h)

    def _off_the_fold(self, room: Room) -> Room:
        if not self._fold:
            return room
        room = room.inset(0)
        room.take(self._fold)
        return room

    def _stand(self, symbol: str, at: Point, size: tuple[float, float]) -> Stamp | None:
        if self.surface.crowded:
            return None
        room = self._afloat if symbol in AT_SEA else self._ashore
        avoid = self._rivers if symbol in signs.SIZES else self._lines
        for share in (1, 0.84, 0.7):
            wide, tall = (side * self.g * share for side in size)
            if stamp := signs.standing(symbol, at, (wide, tall), 2.2 * self.g, room, avoid):
                self._take(stamp.box)
                return stamp._replace(share=share)
        return None

    def _places(self) -> list[tuple[int, Stamp]]:
        """Each place's glyph, with its number in the country. The chief places choose first."""
        found = []
        for number, place in sorted(enumerate(self.country.places), key=lambda item: PLACE_KINDS.index(item[1].kind)):
            at, symbol = self.surface.point(place.at), "ruined" if place.ruined else place.kind
            stamp = self._stand(symbol, at, signs.SIZES[symbol])
            if not stamp:
                side = signs.PLAIN_SIZES[place.kind] * max(1, self.g)
                stamp = Stamp(f"plain-{symbol}", *at, around(*at, side, side))
                self._take(stamp.box)
            found.append((number, stamp))
        return found

    def _bridges(self) -> list[Crossing]:
        found = []
        for bridge in self.country.bridges if not self.surface.crowded else ():
            (x, y), (across, down) = self.surface.point(bridge.at), bridge.heading
            if self.solid.free(around(x, y, 2, 2)):
                span = self.waters.width_near(x, y) + 4 * self.g
                found.append(Crossing(x, y, math.degrees(math.atan2(down, across)), span))
        for crossing in found:
            self._take(around(crossing.x, crossing.y, crossing.span + self.g, crossing.span + self.g))
        return found

    def mark(self, fonts: Fonts, marks: Sequence[tuple[str, str, Point]], inset: float) -> None:
        """The GM's sites, each a symbol, a key and a spot."""
        boxes = []
        for symbol, _, at in marks:
            at = self.surface.point(at)
            stamp = self._stand(symbol, at, signs.SITE_SIZE)
            self.sites += [stamp] if stamp else []
            boxes.append(stamp.box if stamp else around(*at, 0, 0))
        room = self._off_the_fold(self.solid.inset(inset))
        for (_, words, _), box in zip(marks, boxes, strict=True):
            self.badges.append(signs.badge(fonts, words, box, max(9.6, 11 * self.g), room, self._lines))
            room.take(self.badges[-1].box)
            self._take(self.badges[-1].box)

    def furnish(self, cartouches: Sequence[tuple[float, float]], inset: float) -> int | None:
        """Put down the cartouche in whichever of its sizes hides nothing, and say which; then the compass."""
        g, surface, terrain = self.g, self.surface, self.terrain
        costs = terrain.furniture_costs()
        forbidden = self._off_the_fold(self.solid.plus(terrain.shores | terrain.ways | terrain.peaks))
        found = signs.cornered(surface, cartouches, inset, costs, Costs.roughly(forbidden.taken, terrain.cell))
        if found:
            self.furniture["cartouche"] = found[1]
            self._take(found[1], 4 * g)
            forbidden.take(found[1], 6 * g)
        taken = Costs.roughly(forbidden.taken | terrain.ripples, terrain.cell)
        roses: list[tuple[float, Box]] = []
        for step, wide in enumerate((78 * g, 60 * g, 44 * g, 30 * g)):
            if roses and min(roses)[0] < step * _A_SMALLER_COMPASS:
                break
            if spot := signs.in_the_open(surface, (wide, wide + 10), inset, costs, taken, 3 * g):
                roses.append((spot[0] + step * _A_SMALLER_COMPASS, spot[1]))
        if roses:
            self.furniture["compass"] = min(roses)[1]
            self._take(min(roses)[1], 2 * g)
        return found[0] if found else None

    def letter(self, fonts: Fonts, inset: float, belt: NoMansLand | None, needed: Collection[str]) -> None:
        letterer = Letterer(self.solid, self.terrain.label_costs(), inset, self._fold)
        names = Names(
            fonts, letterer, self.terrain, [s.box for s in (*dict(self.places).values(), *self.sites)], needed
        )
        names.letter_all(self.places, self.waters.courses, belt)
        self.labels, self.keyed = names.placed, names.keyed
        self._optional = [area for area in self.country.areas if not names.must_show(area.name)]

    def dress(self, overlay: Overlay | None = None, inset: float = 0, sparingly: bool = False) -> None:
        """Scenery, in all the room that is left. An overlay's numbers give way to peaks, and trees give way to them."""
        surface, terrain = self.surface, self.terrain
        room = self.solid.plus(terrain.wet | self._lines.taken | terrain.unknown)
        self.brooks = water.brooks(surface, self.waters.courses, room, terrain.room().plus(terrain.forest))
        land = Scenery(terrain, room)
        mountains = land.mountains()
        if overlay:
            drawn = room.taken & ~terrain.wet & ~terrain.unknown
            self.numbers = overlay.numbers(
                self._off_the_fold(self.solid.plus(drawn | terrain.shores).inset(inset)), max(7, 6 * self.g)
            )
        for number in self.numbers:
            room.take(number.box, 0.5)
            self.solid.take(number.box, 0.5)
        ground = land.fields([stamp for _, stamp in self.places])
        trees = land.forests(mountains)
        marsh, waste = land.marshes(), land.wastes()
        ground += marsh + waste
        if not sparingly:
            trees += [] if surface.crowded else land.copses()
            ground += land.plains()
        for kind, cover in (("forest", trees), ("marsh", marsh), ("wasteland", waste)):
            names = {area.name for area in self._optional if area.kind == kind}
            self.labels = with_something_to_name(self.labels, names, cover, 20 * self.g)
        sea = self.solid.plus(~terrain.wet | terrain.ripples | terrain.unknown)
        self.voyagers = [] if sparingly else signs.voyagers(sea)
        self.scenery = {
            "Waves": Scenery(terrain, sea).swell(),
            "Ground": ground,
            "Forests": sorted(trees, key=lambda stamp: stamp.y),
            "Mountains": mountains,
        }

    def symbols(self) -> dict[str, list[glyphs.Stroke]]:
        used = sorted({stamp.symbol for stamps in self.scenery.values() for stamp in stamps})
        return {symbol: glyphs.strokes(symbol, self.g) for symbol in used}
