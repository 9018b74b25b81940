"""Peaks, trees and ground, scattered last, in whatever room the water, roads, places and labels have left."""

import hashlib
import math
from collections.abc import Iterator, Sequence
from itertools import compress, product
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from handbill.drawing.map.glyphs import KINDS
from handbill.drawing.map.surface import Box, Points, Room, Stamp, Surface, at_distances, measured, normals, waves
from handbill.drawing.scatter import Luck

Sample = TypeVar("Sample", bound=np.generic)

_MOST_TREES = 1 / 235  # to a square point at the usual size: past this, glades open to spare the ink
_PEAKS_INK = 1.9  # how much of that allowance a square point of mountain uses up
_TREE_GAPS = {"oak": (8.2, 6.2), "thorn": (9.2, 6.2), "poplar": (6.6, 7.4), "pine": (7.2, 7)}
# What covers each kind of ground: glyphs, largest first, each with the share of spots that it takes.
_GROUND = {
    "dunes": (("dune", 0.95), ("grit", 0.95)),
    "badlands": (("mesa", 0.55), ("stones", 0.16), ("grit", 0.95)),
    "moor": (("heather", 0.62), ("stones", 0.1), ("grit", 0.8)),
    "barrens": (("cracks", 0.24), ("snag", 0.09), ("stones", 0.06), ("grit", 1)),
}
_FIELDS = {"city": (52, 26), "town": (42, 18), "village": (32, 9)}  # how far out, and how many plots
_NEXT_PLOTS = ((1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, -1))


class Scenery:
    """`ground` numbers each spot by its area in the country, plus one."""

    def __init__(self, surface: Surface, room: Room, ground: NDArray[np.uint8]) -> None:
        self.surface, self.room, self.ground = surface, room, ground
        self.g, self.flourish = surface.g, surface.country.flourish
        self.areas = [None, *surface.country.areas]

    def _spots(self, across: float, down: float, salt: int, jitter: float = 0.42) -> tuple[Points, Points]:
        """A shaken honeycomb of spots, with a fraction for each. It never depends on what is in the way."""
        across, down = across * self.g, down * self.g
        x, y = np.meshgrid(np.arange(0, self.surface.w, across), np.arange(0, self.surface.h + down, down))
        x[1::2] += across / 2
        drawn = hashlib.shake_128(b"%d %d" % (self.flourish, salt)).digest(3 * x.size)
        chances = np.frombuffer(drawn, dtype=np.uint8).reshape(-1, 3) / 256
        shakes = (chances[:, :2] * 2 - 1) * jitter * [across, down]
        return np.stack([x.ravel(), y.ravel()], axis=1) + shakes, chances[:, 2]

    def _sampled(self, picture: NDArray[Sample], spots: Points) -> NDArray[Sample]:
        columns, rows = (spots / self.room.cell).astype(np.intp).T
        return np.asarray(picture[rows.clip(0, picture.shape[0] - 1), columns.clip(0, picture.shape[1] - 1)])

    def _on(self, numbers: Sequence[int], spots: Points) -> NDArray[np.bool_]:
        """Which spots lie in any of these areas."""
        chosen = np.zeros(max(256, len(self.areas)), dtype=np.bool_)
        chosen[list(numbers)] = True
        return chosen[self._sampled(self.ground, spots)]

    def _numbers(self, kind: str, character: str | None = None) -> list[int]:
        return [
            n for n, area in enumerate(self.areas) if area and area.kind == kind and character in (None, area.character)
        ]

    def _stamp(self, kind: str, x: float, y: float) -> Stamp:
        wide, tall = KINDS[kind].wide * self.g, KINDS[kind].tall * self.g
        variant = int(x * 73 + y * 151) % KINDS[kind].variants
        return Stamp(f"{kind}{variant}", round(x, 1), round(y, 1), (x - wide / 2, y - tall, x + wide / 2, y + 0.5))

    def _alone(self, kind: str, spots: Points, margin: float = 1.2) -> list[Stamp]:
        """Glyphs that touch nothing, not even each other."""
        found: list[Stamp] = []
        for x, y in spots[~self._sampled(self.room.taken, spots)].tolist():
            stamp = self._stamp(kind, x, y)
            if self.room.free(stamp.box):
                self.room.take(stamp.box, margin * self.g)
                found.append(stamp)
        return found

    def _flanks(self, luck: Luck) -> Iterator[tuple[float, float, float]]:
        """Spots along the chains, each with a height from 0 at the edge of the foothills to 1 at a chain's heart."""
        surface = self.surface
        reach = max(1.05 * surface.unit, 24 * self.g)
        for chain in surface.country.chains:
            passes = surface.points(chain.passes)
            for part in chain.parts:
                line = surface.points(part)
                long = float(measured(line)[-1])
                along = np.arange(-0.35 * reach, long + 0.35 * reach, 3.2 * self.g)
                spine = at_distances(line, along)
                spine += normals(spine) * waves(spine, 3.2 * reach, self.flourish + 4)[:, None] * 0.28 * reach
                taper = (0.62 + np.minimum(along, long - along) / reach * 0.4).clip(0.2, 1)
                heart = taper * (0.93 + 0.12 * waves(spine, 2.6 * surface.unit, self.flourish + 3))
                for at in passes:
                    heart *= (np.hypot(*(spine - at).T) / (0.8 * reach)).clip(0.45, 1)
                for (x, y), (dx, dy), high in zip(spine.tolist(), normals(spine).tolist(), heart.tolist(), strict=True):
                    for spread in (0.3, 0.6, 1, 1):
                        aside = luck.between(-spread, spread)
                        yield x + dx * aside * reach, y + dy * aside * reach, high * (1 - abs(aside))

    def mountains(self) -> list[Stamp]:
        """The highest first, each leaving the next enough room to show. They overlap each other and nothing else."""
        found: list[Stamp] = []
        feet = Room(self.surface, np.zeros_like(self.room.taken), self.room.cell)
        spots = sorted((spot for spot in self._flanks(Luck(self.flourish + 2)) if spot[2] > 0.05), key=lambda s: -s[2])
        for x, y, high in spots:
            first = 0 if high > 0.8 else 1 if high > 0.5 else 2 if high > 0.26 else 3
            for kind in ("summit", "peak", "crag", "hill")[first : first + 3]:
                wide, tall = KINDS[kind].wide * self.g, KINDS[kind].tall * self.g
                base = y + tall * 0.35
                reach = 0.42 if kind == "hill" else 0.24
                core = (x - wide * reach, base - tall * (0.9 if kind == "hill" else 0.42), x + wide * reach, base)
                if feet.count(core):
                    break
                stamp = self._stamp(kind, x, base)
                if all(map(self.room.free, tiers(stamp))):
                    feet.take(
                        (x - wide * 0.34, base - tall * 0.5, x + wide * 0.34, base), 1.5 * self.g * (kind == "hill")
                    )
                    found.append(stamp)
                    break
        for box in (box for stamp in found for box in tiers(stamp)):
            self.room.take(box)
        return sorted(found, key=lambda stamp: stamp.y)

    def _grove(self, kind: str, spots: Points) -> list[Stamp]:
        spots = spots[~self._sampled(self.room.taken, spots)]
        stamps = (self._stamp(kind, x, y + 4 * self.g) for x, y in spots.tolist())
        return [stamp for stamp in stamps if self.room.free(stamp.box)]

    def forests(self, mountains: Sequence[Stamp]) -> list[Stamp]:
        """Thick in clumps, with glades between, and ragged where a forest meets the open."""
        unit, stands = self.surface.unit, {}
        for salt, (kind, gaps) in enumerate(_TREE_GAPS.items()):
            if numbers := self._numbers("forest", kind):
                spots, chance = self._spots(*gaps, 20 + salt, jitter=0.3)
                ragged = np.stack([waves(spots, 30 * self.g, self.flourish + i) for i in (5, 6)], axis=1) * 0.09 * unit
                inside = self._on(numbers, spots + ragged)
                stray = self._on(numbers, spots + ragged * 3.5) & (chance > 0.72)
                thick = waves(spots, 85 * self.g, self.flourish + 7) + chance * 0.7
                stands[kind] = spots[inside | stray], thick[inside | stray]
        every = np.sort(np.concatenate([thick for _, thick in stands.values()] or [np.zeros(0)]))
        peaks = sum((right - left) * (bottom - top) for left, top, right, bottom in (peak.box for peak in mountains))
        spare = max(0.4 * self.surface.w * self.surface.h, self.surface.w * self.surface.h - peaks * _PEAKS_INK)
        most = int(spare * _MOST_TREES / self.g**2 * min(1, self.g + 0.1))
        thinnest = max(-0.65, every[-most]) if len(every) > most else -0.65
        found = [tree for kind, (spots, thick) in stands.items() for tree in self._grove(kind, spots[thick > thinnest])]
        for tree in found:
            self.room.take(tree.box)
        return found

    def fields(self, places: list[Stamp]) -> list[Stamp]:
        """A patchwork round each place, grown plot by plot so that none lies alone."""
        found: list[Stamp] = []
        land, g = self._numbers("land"), self.g
        for place in places:
            reach, most = _FIELDS.get(place.symbol, (0, 0))
            plots = {}
            for column, row in product(range(-6, 7), range(-8, 10)) if most else ():
                x, y = place.x + (column * 9.9 - row * 3.9) * g, place.y + row * 5.9 * g
                far = math.hypot(x - place.x, y - place.y) / g
                if far < reach and self.room.free((plot := self._stamp("field", x, y)).box):
                    plots[column, row] = far + (x * 7.3 + y * 3.1) % 9, plot
            if plots:
                open_land = self._on(land, np.array([(plot.x, plot.y) for _, plot in plots.values()]))
                plots = dict(compress(plots.items(), open_land))
            chosen = set(sorted(plots, key=plots.__getitem__)[:most])
            for _ in range(2):
                chosen = {(c, r) for c, r in chosen if sum((c + a, r + b) in chosen for a, b in _NEXT_PLOTS) >= 2}
            for key in sorted(chosen):
                found.append(plots[key][1])
                self.room.take(found[-1].box, g)
        return found

    def copses(self) -> list[Stamp]:
        spots, chance = self._spots(64, 52, 31)
        luck, found = Luck(self.flourish + 32), []
        for (x, y), plain in zip(spots.tolist(), self._on(self._numbers("land"), spots) & (chance < 0.36), strict=True):
            kind, turn, count = luck.pick(("oak", "oak", "poplar")), luck.between(0, 6), luck.pick((1, 2, 3, 3, 4, 5))
            ring = [
                (math.cos(turn + i * 2.4) * 5.8 * i**0.5, math.sin(turn + i * 2.4) * 3.6 * i**0.5) for i in range(count)
            ]
            if plain and self.room.free((x - 15 * self.g, y - 12 * self.g, x + 15 * self.g, y + 9 * self.g)):
                found += self._grove(kind, np.array([x, y]) + np.array(ring) * self.g)
        for tree in found:
            self.room.take(tree.box, self.g)
        return found

    def marshes(self) -> list[Stamp]:
        if not (numbers := self._numbers("marsh")):
            return []
        spots, _ = self._spots(6, 4, 40)
        return self._alone("reeds", spots[self._on(numbers, spots)], -1.2)

    def wastes(self) -> list[Stamp]:
        found = []
        for character, cover in _GROUND.items():
            numbers = self._numbers("wasteland", character)
            for salt, (kind, share) in enumerate(cover if numbers else ()):
                spots, chance = self._spots(KINDS[kind].wide * 0.9 + 1, KINDS[kind].tall * 0.9 + 2, 41 + salt)
                drifts = waves(spots, 90 * self.g, self.flourish + salt) * 0.25
                found += self._alone(
                    kind,
                    spots[self._on(numbers, spots) & (chance < share * (1 + 2 * drifts))],
                    -1 if kind == "grit" else 1.2,
                )
        return found

    def plains(self) -> list[Stamp]:
        found, land = [], self._numbers("land")
        for salt, (kind, gaps, least) in enumerate((("down", (20, 9), 0.62), ("tuft", (19, 13), -0.55))):
            spots, chance = self._spots(*gaps, 50 + salt)
            rolling = waves(spots, (170, 80)[salt] * self.g, self.flourish + 8 + salt)
            found += self._alone(kind, spots[self._on(land, spots) & (rolling - chance * (0.45, 1.3)[salt] > least)])
        return found

    def swell(self) -> list[Stamp]:
        """Call it on a room in which only the open sea is free."""
        spots, chance = self._spots(46, 27, 60)
        return self._alone("wave", spots[chance < 0.42 + 0.3 * waves(spots, 150 * self.g, self.flourish + 10)], 5)


def tiers(stamp: Stamp) -> list[Box]:
    """A peak narrows to its top, so three boxes fit it better than one."""
    left, top, right, bottom = stamp.box
    wide, tall = right - left, bottom - top
    if stamp.symbol.startswith("hill"):
        return [stamp.box]
    return [
        (left + wide * inset, bottom - tall * high, right - wide * inset, bottom)
        for inset, high in ((0, 0.3), (0.13, 0.68), (0.29, 1))
    ]
