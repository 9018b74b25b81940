"""Peaks, trees and ground, scattered last, in whatever room the water, roads, places and labels have left."""

import hashlib
import math
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from handbill.art.scatter import Luck
from handbill.kit.geometry import Point
from handbill.kit.geometry.fields import Mask, clipped
from handbill.sheets.map.art.glyphs import KINDS
from handbill.sheets.map.art.room import Room
from handbill.sheets.map.art.surface import Box, Points, Stamp, Track, normals, waves
from handbill.sheets.map.art.terrain import Terrain

Along = TypeVar("Along", float, Points)

_RELIEF = ("summit", "peak", "crag", "hill")
_TIERS = ((0, 0.3), (0.13, 0.68), (0.29, 1))  # a peak narrows to its top, so three boxes fit it better than one
_MOST_TREES = 1 / 235  # to a square point at the usual size: past this, glades open to spare the ink
_PEAKS_INK = 1.9  # how much of that allowance a square point of mountain uses up
_TREE_GAPS = {"oak": (8.2, 6.2), "thorn": (9.2, 6.2), "poplar": (6.6, 7.4), "pine": (7.2, 7)}
TREES = tuple(_TREE_GAPS)
# What covers each kind of ground: glyphs, largest first, each with the share of spots that it takes.
GROUND = {
    "dunes": (("dune", 0.95), ("grit", 0.95)),
    "badlands": (("mesa", 0.55), ("stones", 0.16), ("grit", 0.95)),
    "moor": (("heather", 0.62), ("stones", 0.1), ("grit", 0.8)),
    "barrens": (("cracks", 0.24), ("snag", 0.09), ("stones", 0.06), ("grit", 1)),
}
# Open country: each glyph's gaps, the size of its drifts, how loosely it keeps to them, and how high in them it starts.
_MEADOW = (
    ("down", (20, 9), 170, 0.45, 0.45),
    ("hedge", (34, 22), 110, 0.9, 0.25),
    ("sward", (25, 13), 120, 0.9, -0.3),
    ("tuft", (15, 11), 80, 1.3, -0.85),
)
_FIELDS = {"city": (52, 26), "town": (42, 18), "village": (32, 9)}  # how far out, and how many plots
_PLOTS = np.mgrid[-6:7, -8:10].reshape(2, -1)
_NEXT_PLOTS = ((1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, -1))


class Scenery:
    def __init__(self, terrain: Terrain, room: Room) -> None:
        self.surface, self.room, self.ground, self.boxes = terrain.surface, room, terrain.ground, terrain.boxes
        self.g, self.flourish = self.surface.g, self.surface.country.flourish
        self._sizes = {name: (kind.wide * self.g / 2, kind.tall * self.g) for name, kind in KINDS.items()}
        self.areas = [None, *self.surface.country.areas]

    def _spots(
        self, across: float, down: float, salt: int, near: Sequence[int] = (), jitter: float = 0.42
    ) -> tuple[Points, Points]:
        """A shaken honeycomb of spots, with a fraction for each. It never depends on what is in the way.

        With `near`, it leaves out those that are far from all of these areas.
        """
        across, down = across * self.g, down * self.g
        xs, ys = np.arange(0, self.surface.w, across), np.arange(0, self.surface.h + down, down)
        wanted = np.full((len(ys), len(xs)), not near)
        reach = max(across, down) + 0.55 * self.surface.unit
        for left, top, right, bottom in (self.boxes[number] for number in near if number in self.boxes):
            wanted[
                slice(*ys.searchsorted((top - reach, bottom + reach))),
                slice(*xs.searchsorted((left - reach, right + reach))),
            ] = True
        at = np.flatnonzero(wanted)
        row, column = np.divmod(at, len(xs))
        drawn = np.frombuffer(hashlib.shake_128(b"%d %d" % (self.flourish, salt)).digest(3 * wanted.size), np.uint8)
        x = xs[column] + (row & 1) * (across / 2) + (drawn[3 * at] / 128 - 1) * jitter * across
        y = ys[row] + (drawn[3 * at + 1] / 128 - 1) * jitter * down
        return np.array([x, y]).T, drawn[3 * at + 2] / 256

    def _cells(self, x: Points, y: Points) -> NDArray[np.intp]:
        rows, columns = self.ground.shape
        row, column = (
            clipped(z / self.room.cell, 0, most - 1).astype(np.intp) for z, most in ((y, rows), (x, columns))
        )
        return np.asarray(row * columns + column)

    def on(self, numbers: Sequence[int], spots: Points) -> Mask:
        """Which spots lie in any of these areas."""
        chosen = np.zeros(max(256, len(self.areas)), dtype=np.bool_)
        chosen[list(numbers)] = True
        return chosen.take(self.ground.take(self._cells(*spots.T)))

    def numbers(self, kind: str, character: str | None = None) -> list[int]:
        return [
            n for n, area in enumerate(self.areas) if area and area.kind == kind and character in (None, area.character)
        ]

    def box(self, kind: str, x: Along, y: Along) -> tuple[Along, Along, Along, Along]:
        half, tall = self._sizes[kind]
        return x - half, y - tall, x + half, y + 0.5

    def stamp(self, kind: str, x: float, y: float) -> Stamp:
        variant = int(x * 73 + y * 151) % KINDS[kind].variants
        return Stamp(f"{kind}{variant}", round(x * 10) / 10, round(y * 10) / 10, self.box(kind, x, y))

    def _alone(self, kind: str, spots: Points, margin: float = 1.2) -> list[Stamp]:
        """Glyphs that touch nothing, not even each other."""
        found: list[Stamp] = []
        for x, y in spots[~self.room.taken.take(self._cells(*spots.T))].tolist():
            if self.room.free(box := self.box(kind, x, y)):
                self.room.take(box, margin * self.g)
                found.append(self.stamp(kind, x, y))
        return found

    def _beside(self, ridge: Sequence[Point], reach: float, ends: tuple[float, float], luck: Luck) -> Points:
        """Spots along a ridge, as x, y and a height. `ends` are its heights where it starts and stops."""
        line = Track(self.surface.points(ridge))
        along = np.arange(-0.3 * reach, line.long + 0.3 * reach, 3.2 * self.g)
        spine, rise = line.points(along), min(1.3 * self.surface.unit, line.long / 2)
        top = (ends[0] + ends[1]) / 2 if ends[0] != ends[1] else min(1, 0.62 + line.long / self.surface.unit * 0.14)
        heart = np.interp(
            along, (-reach, 0, rise, line.long - rise, line.long, line.long + reach), (0, ends[0], top, top, ends[1], 0)
        )
        heart *= 0.92 + 0.16 * waves(spine, 2.2 * self.surface.unit, self.flourish + 3)
        for at in self.surface.points([at for chain in self.surface.country.chains for at in chain.passes]):
            heart *= clipped(np.hypot(*(spine - at).T) / (0.9 * self.surface.unit), 0.45, 1)
        chances = np.array([luck.fraction() for _ in range(4 * len(spine))]).reshape(-1, 4)
        aside = (2 * chances - 1) * (0.25, 0.55, 1, 1)
        wide = reach * (1 + 0.25 * waves(spine, 1.9 * self.surface.unit, self.flourish + 4))[:, None]
        x, y = spine.T[..., None] + normals(spine).T[..., None] * aside * wide
        return np.array([x, y, heart[:, None] * (1 - np.abs(aside))]).reshape(3, -1)

    def _flanks(self, luck: Luck) -> Points:
        """Spots along the ranges, each with a height from 0 at the edge of the foothills to 1 at a crest's heart."""
        found, unit = [np.zeros((3, 0))], max(self.surface.unit, 24 * self.g)
        for chain in self.surface.country.chains:
            found += (self._beside(crest, 0.68 * unit, (0.55, 0.55), luck) for crest in chain.crests)
            found += (self._beside(spur, 0.26 * unit, (0.74, 0.36), luck) for spur in chain.spurs)
        x, y, high = np.concatenate(found, axis=1)
        # In a wood, trees take the place of most foothills.
        wooded = self.on(self.numbers("forest"), np.array([x, y]).T) & (high < 0.26) & ((x + y) % 60 > 14)
        return np.array([x, y, np.where(wooded, 0, high)])

    def _footings(self) -> Iterator[tuple[float, float, int, int, int]]:
        """The spots where some peak has room, highest first: the size each calls for, that which fits, and its cell."""
        x, y, high = flanks = self._flanks(Luck(self.flourish + 2))
        x, y, high = flanks[:, (-high).argsort(kind="stable")[: np.count_nonzero(high > 0.05)]]
        wanted = (high <= np.array([[0.8], [0.5], [0.26]])).sum(axis=0)
        sizes = np.minimum(wanted + np.arange(3)[:, None], len(_RELIEF) - 1)
        wide, tall = np.array([KINDS[kind][1:3] for kind in _RELIEF]).T[:, sizes] * self.g
        box = x - wide / 2, y - tall * 0.65, x + wide / 2, y + tall * 0.35 + 0.5
        inset, share = np.array(_TIERS).T[..., None, None]
        share = np.where(sizes == _RELIEF.index("hill"), 1, share)
        fits = self.room.which_free(*_tier(box, inset, share)).all(axis=0)
        rows = (x, y, wanted, wanted + fits.argmax(axis=0), self._cells(x, y + tall[0] * 0.14))
        return zip(*(row[fits.any(axis=0)].tolist() for row in rows), strict=True)

    def mountains(self) -> list[Stamp]:
        """The highest first, each leaving the next enough room to show. They overlap each other and nothing else."""
        found: list[Stamp] = []
        feet = Room(self.surface, np.zeros(self.ground.shape, dtype=np.bool_), self.room.cell)
        trodden = feet.taken.ravel().data
        for x, y, wanted, fitting, cell in self._footings():
            if trodden[cell]:
                continue
            for kind in _RELIEF[wanted : fitting + 1]:
                wide, tall = KINDS[kind].wide * self.g, KINDS[kind].tall * self.g
                base, (reach, rise) = y + tall * 0.35, (0.42, 0.9) if kind == "hill" else (0.24, 0.42)
                if feet.count((x - wide * reach, base - tall * rise, x + wide * reach, base)):
                    break
            else:
                feet.take((x - wide * 0.34, base - tall * 0.5, x + wide * 0.34, base), 1.5 * self.g * (kind == "hill"))
                found.append(self.stamp(kind, x, base))
        for box in (box for stamp in found for box in tiers(stamp)):
            self.room.take(box)
        return sorted(found, key=lambda stamp: stamp.y)

    def _grove(self, kind: str, spots: Points, slopes: Room) -> tuple[list[Stamp], list[Stamp]]:
        """Trees, which may overlap each other: those in the open, and those that stand before a peak's foot."""
        x, y = spots[:, 0], spots[:, 1] + 4 * self.g
        free, rooted = self.room.which_free(*self.box(kind, x, y)), ~self.room.taken.take(self._cells(x, y + 1.5))
        upland = ~free & rooted & slopes.which_free(*self.box(kind, x, y))
        lower, upper = (
            [self.stamp(kind, *spot) for spot in np.array([x, y]).T[chosen].tolist()] for chosen in (free, upland)
        )
        return lower, upper

    def forests(self, mountains: Sequence[Stamp], slopes: Room) -> tuple[list[Stamp], list[Stamp]]:
        """Thick in clumps, with glades between, and ragged where a forest meets the open. As `_grove` gives them."""
        unit, stands = self.surface.unit, {}
        for salt, (kind, gaps) in enumerate(_TREE_GAPS.items()):
            if numbers := self.numbers("forest", kind):
                spots, chance = self._spots(*gaps, 20 + salt, numbers, jitter=0.3)
                ragged = np.stack([waves(spots, 30 * self.g, self.flourish + i) for i in (5, 6)], axis=1) * 0.09 * unit
                inside = self.on(numbers, spots + ragged)
                stray = self.on(numbers, spots + ragged * 3.5) & (chance > 0.72)
                thick = waves(spots, 85 * self.g, self.flourish + 7) + chance * 0.7
                stands[kind] = spots[inside | stray], thick[inside | stray]
        every = np.sort(np.concatenate([thick for _, thick in stands.values()] or [np.zeros(0)]))
        peaks = sum((right - left) * (bottom - top) for left, top, right, bottom in (peak.box for peak in mountains))
        spare = max(0.4 * self.surface.w * self.surface.h, self.surface.w * self.surface.h - peaks * _PEAKS_INK)
        most = int(spare * _MOST_TREES / self.g**2 * min(1, self.g + 0.1))
        thinnest = max(-0.65, every[-most]) if len(every) > most else -0.65
        groves = [self._grove(kind, spots[thick > thinnest], slopes) for kind, (spots, thick) in stands.items()]
        lower, upper = ([tree for grove in groves for tree in grove[which]] for which in (0, 1))
        for tree in (*lower, *upper):
            self.room.take(tree.box)
        return lower, upper

    def fields(self, places: list[Stamp]) -> list[Stamp]:
        """A patchwork round each place, grown plot by plot so that none lies alone."""
        found: list[Stamp] = []
        land, g = self.numbers("land"), self.g
        for place in (place for place in places if place.symbol in _FIELDS):
            reach, most = _FIELDS[place.symbol]
            columns, rows = _PLOTS
            x, y = place.x + (columns * 9.9 - rows * 3.9) * g, place.y + rows * 5.9 * g
            far = np.hypot(x - place.x, y - place.y) / g
            good = (far < reach) & self.on(land, np.array([x, y]).T)
            keys, ranks = map(tuple, _PLOTS.T[good].tolist()), np.array([far + (x * 7.3 + y * 3.1) % 9, x, y]).T[good]
            plots = dict(zip(keys, ranks.tolist(), strict=True))
            nearest = sorted(plots, key=plots.__getitem__)
            chosen = set(islice((key for key in nearest if self.room.free(self.box("field", *plots[key][1:]))), most))
            for _ in range(2):
                chosen = {(c, r) for c, r in chosen if sum((c + a, r + b) in chosen for a, b in _NEXT_PLOTS) >= 2}
            for key in sorted(chosen):
                found.append(self.stamp("field", *plots[key][1:]))
                self.room.take(found[-1].box, g)
        return found

    def copses(self) -> list[Stamp]:
        spots, chance = self._spots(64, 52, 31)
        luck, found = Luck(self.flourish + 32), []
        for (x, y), plain in zip(spots.tolist(), self.on(self.numbers("land"), spots) & (chance < 0.5), strict=True):
            kind, turn, count = luck.pick(("oak", "oak", "poplar")), luck.between(0, 6), luck.pick((1, 2, 3, 3, 4, 5))
            ring = (
                (math.cos(turn + i * 2.4) * 5.8 * i**0.5, math.sin(turn + i * 2.4) * 3.6 * i**0.5) for i in range(count)
            )
            if plain and self.room.free((x - 15 * self.g, y - 12 * self.g, x + 15 * self.g, y + 9 * self.g)):
                trees = (self.stamp(kind, x + dx * self.g, y + dy * self.g + 4 * self.g) for dx, dy in ring)
                found += [tree for tree in trees if self.room.free(tree.box)]
        for tree in found:
            self.room.take(tree.box, self.g)
        return found

    def marshes(self) -> list[Stamp]:
        if not (numbers := self.numbers("marsh")):
            return []
        spots, _ = self._spots(6, 4, 40, numbers)
        return self._alone("reeds", spots[self.on(numbers, spots)], -1.2)

    def wastes(self) -> list[Stamp]:
        found = []
        for character, cover in GROUND.items():
            numbers = self.numbers("wasteland", character)
            for salt, (kind, share) in enumerate(cover if numbers else ()):
                spots, chance = self._spots(KINDS[kind].wide * 0.9 + 1, KINDS[kind].tall * 0.9 + 2, 41 + salt, numbers)
                drifts = waves(spots, 90 * self.g, self.flourish + salt) * 0.25
                found += self._alone(
                    kind,
                    spots[self.on(numbers, spots) & (chance < share * (1 + 2 * drifts))],
                    -1 if kind == "grit" else 1.2,
                )
        return found

    def plains(self, plainly: bool) -> list[Stamp]:
        """`plainly` leaves more of it bare, for under a grid."""
        found, land = [], self.numbers("land")
        for salt, (kind, gaps, drift, loose, least) in enumerate(_MEADOW):
            least += 0.55 * plainly
            spots, chance = self._spots(*gaps, 50 + salt)
            rolling = waves(spots, drift * self.g, self.flourish + 8 + salt)
            found += self._alone(kind, spots[self.on(land, spots) & (rolling - chance * loose > least)])
        return found

    def swell(self) -> list[Stamp]:
        """Call it on a room in which only the open sea is free."""
        spots, chance = self._spots(46, 27, 60)
        return self._alone("wave", spots[chance < 0.42 + 0.3 * waves(spots, 150 * self.g, self.flourish + 10)], 5)


def _tier(box: tuple[Along, Along, Along, Along], inset: Along, share: Along) -> tuple[Along, Along, Along, Along]:
    left, top, right, bottom = box
    return left + (right - left) * inset, bottom - (bottom - top) * share, right - (right - left) * inset, bottom


def tiers(stamp: Stamp) -> list[Box]:
    return [stamp.box] if stamp.symbol.startswith("hill") else [_tier(stamp.box, *tier) for tier in _TIERS]
