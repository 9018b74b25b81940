"""The whole map, put together in the order that keeps it legible: water, roads, places, names, and scenery last."""

import math
from collections.abc import Collection, Sequence
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from handbill.kit.geometry import Point
from handbill.sheets.map.art import glyphs, signs, water
from handbill.sheets.map.art.evidence import Evidence
from handbill.sheets.map.art.labels import Label, Letterer
from handbill.sheets.map.art.naming import Names
from handbill.sheets.map.art.overlay import EdgeNumber, Number, Overlay
from handbill.sheets.map.art.room import Costs, Room
from handbill.sheets.map.art.scenery import Scenery
from handbill.sheets.map.art.signs import Badge
from handbill.sheets.map.art.surface import Box, Points, Stamp, Surface, around, grown
from handbill.sheets.map.art.terrain import Terrain
from handbill.typeset.fonts import Fonts
from handbill.world.country import AT_SEA, PLACE_KINDS
from handbill.world.lattice import Lattice
from handbill.world.notes import NoMansLand

FOLD = 22  # points: the width that a fold and its staples may hide
_A_SMALLER_COMPASS = 1.3  # what each size down costs


class Crossing(NamedTuple):
    x: float
    y: float
    degrees: float
    span: float


class Chart:
    """A country's water, roads and places on a surface. Its methods add the rest, in their order.

    Nothing that it does of itself depends on a secret.
    """

    def __init__(self, surface: Surface, known: BaseGeometry | None = None, overlay: Overlay | None = None) -> None:
        self.country, self.surface, self.overlay = surface.country, surface, overlay
        self.w, self.h, self.g = surface.w, surface.h, surface.g
        self.frame = shapely.box(0, 0, self.w, self.h)
        self.known = known or self.frame
        self.waters = water.waters(surface, self.known)
        self.roads = [surface.points(road.line) for road in self.country.roads]
        self.terrain = terrain = Terrain(surface, self.known, self.waters, self.roads)
        self.numbers: list[Number] = overlay.numbers() if overlay else []
        self._numbered = terrain.room()
        for number in self.numbers:
            self._numbered.take(number.box, 0.8)
        self.solid = terrain.room()  # glyphs, labels and furniture
        self._taken: list[Box] = []
        self._rivers = self._numbered.plus(terrain.shores)
        self.busy = self._rivers.plus(terrain.ways)
        self._fold: Box | None = None
        self.places = self._places()
        self.bridges = self._bridges()
        self.revealed = [self._sign(site.kind, site.at, signs.SITE_SIZE, "site") for site in self.country.revealed]
        self.sites: list[Stamp] = list(self.revealed)
        self.badges: list[Badge] = []
        self.furniture: dict[str, Box] = {}
        self.labels: list[Label] = []
        self.keyed: list[tuple[str, str]] = []
        self.brooks: list[Points] = []
        self.scenery: dict[str, list[Stamp]] = {}
        self.voyagers: list[Stamp] = []

    def take(self, box: Box) -> None:
        self.solid.take(box)
        self._taken.append(box)

    def withdraw(self, furniture: Collection[str]) -> None:
        self.furniture = {name: box for name, box in self.furniture.items() if name not in furniture}
        self.solid.taken.fill(False)
        lettering = (grown(box, 1.1 * self.g) for label in self.labels for box in label.boxes)
        for box in (*self._taken, *lettering, *(grown(box, 3 * self.g) for box in self.furniture.values())):
            self.solid.take(box)

    def fold_at(self, x: float) -> None:
        """Keep keys, furniture and lettering off a fold, though the land runs across it."""
        self._fold = (x - FOLD / 2, 0, x + FOLD / 2, self.h)

    def off_the_fold(self, room: Room) -> Room:
        if not self._fold:
            return room
        room = room.inset(0)
        room.take(self._fold)
        return room

    def frame_numbers(self, out: float) -> list[EdgeNumber]:
        every = self.overlay.along_the_frame(out) if self.overlay else ()
        return [number for number in every if not (self._fold and self._fold[0] - 4 < number.x < self._fold[2] + 4)]

    def stand(self, symbol: str, at: Point, size: tuple[float, float], reach: int = 4) -> Stamp | None:
        """A sign at a point of the country, or nudged from it. Under a grid it keeps to its own cell."""
        if self.surface.crowded:
            return None
        room = self.solid.plus(~self.terrain.wet if symbol in AT_SEA else self.terrain.wet)
        avoid, spot = self._rivers if symbol in signs.SIZES else self.busy, self.surface.point(at)
        within = self.overlay.cell_round(at) if self.overlay else None
        for most, share in dict.fromkeys([(4, 1), (4, 0.84), (reach, 1), (reach, 0.84), (reach, 0.7)]):
            wide, tall = (side * self.g * share for side in size)
            if stamp := signs.standing(
                symbol, spot, (wide, tall), signs.Nudging(2.2 * self.g, most, within), room, avoid
            ):
                self.take(stamp.box)
                return stamp._replace(share=share)
        return None

    def _sign(self, symbol: str, at: Point, size: tuple[float, float], plain: str) -> Stamp:
        if stamp := self.stand(symbol, at, size):
            return stamp
        spot, side = self.surface.point(at), signs.PLAIN_SIZES[plain] * max(1, self.g)
        self.take(box := around(*spot, side, side))
        return Stamp(f"plain-{plain}", *spot, box)

    def _places(self) -> list[tuple[int, Stamp]]:
        """Each place's glyph, with its number in the country. The chief places choose first."""
        ranked = sorted(enumerate(self.country.places), key=lambda item: PLACE_KINDS.index(item[1].kind))
        return [
            (number, self._sign(place.kind, place.at, signs.SIZES[place.kind], place.kind)._replace(look=place.look))
            for number, place in ranked
        ]

    def _bridges(self) -> list[Crossing]:
        found = []
        for bridge in self.country.bridges if not self.surface.crowded else ():
            (x, y), (across, down) = self.surface.point(bridge.at), bridge.heading
            if self.solid.free(around(x, y, 2, 2)):
                span = self.waters.width_near(x, y) + 4 * self.g
                found.append(Crossing(x, y, math.degrees(math.atan2(down, across)), span))
        for crossing in found:
            self.take(around(crossing.x, crossing.y, crossing.span + self.g, crossing.span + self.g))
        return found

    def _forbidden(self) -> Room:
        """Under a grid, furniture hides no land at all."""
        terrain = self.terrain
        land = ~terrain.wet & ~terrain.unknown if self.overlay else terrain.peaks
        return self.off_the_fold(self.solid.plus(terrain.shores | terrain.ways | land))

    def furnish(self, cartouches: Sequence[tuple[float, float]], inset: float) -> int | None:
        """Put down the cartouche in whichever of its sizes hides nothing, and say which; then the compass."""
        terrain = self.terrain
        forbidden = self._forbidden().plus(terrain.unknown) if self.overlay else self._forbidden()
        found = signs.cornered(
            self.surface, cartouches, inset, terrain.furniture_costs, Costs.roughly(forbidden.taken, terrain.cell)
        )
        if found:
            self.furniture["cartouche"] = found[1]
            self.solid.take(found[1], 4 * self.g)
        self.place_compass(inset)
        return found[0] if found else None

    def place_compass(self, inset: float, clear_of: Sequence[Box] = ()) -> None:
        g, terrain, forbidden = self.g, self.terrain, self._forbidden()
        for box in clear_of:
            forbidden.take(box)
        hidden = terrain.ripples | terrain.unknown if self.overlay else terrain.ripples
        taken, roses = Costs.roughly(forbidden.taken | hidden, terrain.cell), list[tuple[float, Box]]()
        for step, wide in enumerate((78 * g, 60 * g, 44 * g, 30 * g)):
            if roses and min(roses)[0] < step * _A_SMALLER_COMPASS:
                break
            if spot := signs.in_the_open(self.surface, (wide, wide + 10), inset, terrain.furniture_costs, taken, 3 * g):
                roses.append((spot[0] + step * _A_SMALLER_COMPASS, spot[1]))
        if roses:
            self.furniture["compass"] = min(roses)[1]
            self.solid.take(min(roses)[1], 2 * g)

    def letter(self, fonts: Fonts, inset: float, needed: Collection[str], earlier: Sequence[Label]) -> None:
        """The `earlier` labels keep their spots, wherever they hide nothing."""
        letterer = Letterer(self.solid, self.terrain.label_costs(self._numbered.taken), inset, self._fold)
        stamps = [*dict(self.places).values(), *self.revealed]
        self._names = Names(fonts, letterer, self.terrain, [stamp.box for stamp in stamps], needed)
        self._names.keep(earlier, self.terrain.room().plus(self.terrain.shores))
        self._names.letter_all(self.places, self.revealed, self.waters.courses)
        self.labels, self.keyed = self._names.placed, self._names.keyed

    def letter_realms(self, belt: NoMansLand) -> None:
        self._names.realms(belt)

    def dress(self, lattice: Lattice | None = None, inset: float = 0) -> None:
        """Scenery, in all the room that is left, and with a `lattice`, enough to show each hex's terrain."""
        surface, terrain = self.surface, self.terrain
        legible = self.off_the_fold(self.solid.inset(inset) if inset else self.solid)
        self.numbers = [number for number in self.numbers if legible.count(grown(number.box, -1.2)) == 0]
        room = self.solid.plus(terrain.wet | terrain.shores | terrain.ways | terrain.unknown)
        self.brooks = water.brooks(
            surface, self.waters.courses, room.plus(self._numbered.taken), terrain.room().plus(terrain.forest)
        )
        land = Scenery(terrain, room)
        slopes, tight = room.plus(self._numbered.taken), room.inset(0)  # as it was before the peaks
        mountains = land.mountains()
        for number in self.numbers:
            room.take(number.box, 0.5)
            self.solid.take(number.box, 0.5)
        ground = land.fields([stamp for _, stamp in self.places])
        trees, upland = land.forests(mountains, slopes)
        ground += land.marshes() + land.wastes()
        if lattice and not surface.crowded:
            upland += Evidence(land, slopes, tight, lattice).lacking([*mountains, *upland, *trees, *ground])
            trees += land.copses()
        covered = terrain.room()
        for stamp in (*mountains, *upland) if self.numbers else ():
            covered.take(stamp.box)
        self.numbers = [number._replace(backed=bool(covered.count(number.box))) for number in self.numbers]
        ground += land.plains(bool(self.overlay)) if lattice else []
        sea = self.solid.plus(~terrain.wet | terrain.ripples | terrain.unknown)
        self.voyagers = signs.voyagers(sea) if lattice else []
        self.scenery = {
            "Waves": Scenery(terrain, sea).swell(),
            "Ground": ground,
            "Forests": sorted(trees, key=lambda stamp: stamp.y),
            "Mountains": sorted(mountains + upland, key=lambda stamp: stamp.y),
        }

    def symbols(self) -> dict[str, list[glyphs.Stroke]]:
        used = sorted({stamp.symbol for stamps in self.scenery.values() for stamp in stamps})
        return {symbol: glyphs.strokes(symbol, self.g) for symbol in used}
