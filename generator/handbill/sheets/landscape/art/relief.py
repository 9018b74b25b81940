"""A battlefield's ground from above: contours that wander, with hachures hanging from their downhill sides.

Lines are found on the ideal ground, in squares from the party, and then all bent alike, so that none can cross.
"""

import cmath
import math
from collections.abc import Collection, Iterator
from itertools import pairwise, product
from typing import NamedTuple

from handbill.art.scatter import Luck
from handbill.kit.geometry import Point
from handbill.kit.geometry.paths import through
from handbill.sheets.landscape.grounds import STEP, Enemy, Ground

__all__ = ["View", "foothold", "squares"]

_PACE = 0.05  # squares from one hachure to the next, at full size
_PEBBLES = 3  # after the three tufts of grass
_WAVES = ((0.5, 0.12), (1.3, 0.12), (2.9, 0.06), (6.1, 0.018))  # radians to the square, and height


class Relief(NamedTuple):
    contours: str
    hachures: str  # tapered, to be filled
    ledges: str  # broken lines on a cliff's face and at its foot


class Level(NamedTuple):
    x: float
    y: float
    feet: int


class _Brink(NamedTuple):
    points: list[complex]  # with the low ground on the right hand
    run: float  # squares to the next brink below


def squares(room: float) -> int:
    """How many to lay out. The outer two are trimmed a little if that gives the party a middle one."""
    whole = math.floor(room + 0.001)
    return whole + (whole % 2 == 0 and room - whole > 0.62)


def foothold(enemy: Enemy, ground: Ground, columns: int, rows: int, taken: Collection[Point]) -> Point | None:
    """The enemy's square or, if the page is too small to show it, the free one that is nearest in place and bearing."""
    true = complex(enemy.x, enemy.y)
    shown = product(*(range(-(count // 2), (count + 1) // 2) for count in (columns, rows)))
    free = [(x, y) for x, y in shown if (x, y) not in taken and (y == enemy.y or not ground.has_cliff(y))]
    return min(free, key=lambda at: abs(complex(*at) - true) + 2 * abs(cmath.phase(complex(*at) / true)), default=None)


def _pair(z: complex) -> str:
    return f"{z.real:.1f} {z.imag:.1f}"


def _crossings(ground: Ground, feet: float) -> Iterator[tuple[float, float]]:
    """Each y where the section is at this height, and the feet that it gains there to the square."""
    for (a, low), (b, high) in pairwise(ground.section):
        if low != high and min(low, high) <= feet <= max(low, high):
            yield a + (b - a) * (feet - low) / (high - low), (high - low) / (b - a)


class View:
    """A window `wide` by `tall` points, with the middle of the party's square at `(x, y)`."""

    def __init__(self, ground: Ground, wide: float, tall: float, x: float, y: float, square: float, luck: int) -> None:
        self.ground, self.wide, self.tall, self.square, self.luck = ground, wide, tall, square, luck
        self.origin = complex(x, y)
        self.left, self.right = -x / square - 1, (wide - x) / square + 1
        self.top, self.bottom = -y / square - 1, (tall - y) / square + 1
        self.pace = max(_PACE, 2.7 / square)
        chance = Luck(luck)
        self.waves = [(*wave, *(chance.between(0, math.tau) for _ in range(2))) for wave in _WAVES]

    def _placed(self, z: complex) -> complex:
        x, y = z.real, z.imag
        down, across = y + 0.45 * x, x - 0.6 * y
        for turns, high, a, b in self.waves:
            x += high * math.sin(turns * down + a)
            y += high * math.sin(turns * across + b)
        return self.origin + complex(x, y) * self.square

    def _shows(self, z: complex, margin: float) -> bool:
        return -margin <= z.real <= self.wide + margin and -margin <= z.imag <= self.tall + margin

    def _paces(self, start: float, end: float, pace: float) -> list[float]:
        return [i * pace for i in range(math.floor(start / pace), math.ceil(end / pace) + 1)]

    def _across(self, y: float, gain: float, run: float) -> _Brink:
        points = [complex(x, y) for x in self._paces(self.left, self.right, self.pace)]
        return _Brink(points if gain < 0 else points[::-1], run)

    def _levels(self) -> range:
        heights = [self.ground.height(x, y) for x in (self.left, self.right) for y in (self.top, 0, self.bottom)]
        heights += [feet for y, feet in self.ground.section if self.top < y < self.bottom]
        return range(math.floor(min(heights) / STEP) * STEP, math.ceil(max(heights)) + STEP, STEP)

    def _height(self, x: float, y: float) -> float:
        """As it is drawn, with a draw's sharp crease eased."""
        return self.ground.height(x, math.hypot(y, 0.4) - 0.4 / (1 + y * y / 2) if self.ground.climb else y)

    def _brinks(self) -> Iterator[_Brink]:
        ground = self.ground
        if ground.sheer:
            for (a, low), (b, high) in pairwise(ground.section):
                if low != high:
                    yield self._across(a if low > high else b, high - low, b - a)
            return
        steepest = math.hypot(ground.climb, ground.height(0, 1))
        ys = self._paces(self.top, self.bottom, self.pace * abs(ground.climb) / steepest) if ground.climb else []
        section = [(y, self._height(0, y)) for y in ys]
        for feet in (level + STEP / 2 for level in self._levels()):
            if not ground.climb:
                found = ((y, gain) for y, gain in _crossings(ground, feet) if self.top < y < self.bottom)
                yield from (self._across(y, gain, STEP / abs(gain)) for y, gain in found)
                continue
            points = (complex((feet - height) / ground.climb, y) for y, height in section)
            arms: list[list[complex]] = [[]]
            for point in points:
                if not self.left < point.real < self.right:
                    arms += [[]] if arms[-1] else []
                elif not arms[-1] or abs(point - arms[-1][-1]) > self.pace * 0.8:
                    arms[-1].append(point)
            yield from (_Brink(arm if ground.climb > 0 else arm[::-1], STEP / steepest) for arm in arms if len(arm) > 4)

    def _falls(self, brink: _Brink) -> Iterator[tuple[complex, complex]]:
        """Each point of a brink on the page, and the way down from it."""
        line = [self._placed(point) for point in brink.points]
        for i in range(1, len(line) - 1):
            ahead = line[min(i + 3, len(line) - 1)] - line[max(i - 3, 0)]
            yield line[i], ahead / abs(ahead) * 1j

    def sketch(self) -> str:
        """The relief in plain strokes, for a thumbnail."""
        strokes = []
        for brink in self._brinks():
            falls = list(self._falls(brink))
            long = self.square * min(brink.run * (1.3 if self.ground.sheer else 0.55), 0.75)
            strokes.append("M" + " ".join(_pair(at) for at, _ in falls[::2]))
            strokes += [f"M{_pair(at)}l{_pair(down * long)}" for at, down in falls if self._shows(at, long / 2)]
        return "".join(strokes)

    def relief(self) -> Relief:
        chance, sheer = Luck(self.luck), self.ground.sheer
        contours, hachures, ledges = [], [], []
        for brink in self._brinks():
            depth = self.square * (brink.run if sheer else min(brink.run * 0.5, 0.5))
            edge, foot, jut, swell = [], [], 0.0, chance.between(0, 9)
            for i, (at, down) in enumerate(self._falls(brink)):
                if sheer and chance.fraction() < 0.22:
                    jut = chance.between(-0.07, 0.07) * self.square
                at += down * (jut + chance.between(-0.3, 0.3))
                swell += chance.between(0, 0.4)
                long = depth * chance.between(0.75, 1) * (1 if sheer else 0.8 + 0.2 * math.sin(swell)) / (1 + i % 2)
                half = down * (1j if sheer else 0.65j)
                edge.append(_pair(at))
                foot.append(_pair(at + down * depth * 1.04))
                if self._shows(at, depth):
                    hachures.append(f"M{_pair(at - half)}l{_pair(down * long + half)} {_pair(half - down * long)}Z")
            contours.append("M" + " ".join(edge))
            ledges += ["M" + " ".join(foot[i : i + 5]) for i in range(0, len(foot) - 5, 7) if sheer]
        return Relief("".join(contours), "".join(hachures), "".join(ledges))

    def _spots(self) -> Iterator[tuple[float, float, int]]:
        """Places on the lower half of a terrace, where no hachures hang. Each has a number for its side of the field.

        They go along lines that cross the contours, nearest the party first, so that figures fall into rows.
        """
        ground = self.ground
        xs, ys = self._paces(self.left, self.right, 0.1), self._paces(self.top, self.bottom, 0.1)
        if ground.climb:
            for row in sorted(range(math.ceil(self.top), math.ceil(self.bottom)), key=lambda row: abs(row + 1.1)):
                yield from ((x, row, 0) for x in xs if 3.4 < self._height(x, row) % STEP < 4.3)
            return
        for x in (-1, 1, -2, 2, -3, 3):
            for y in sorted(ys, key=abs):
                feet = ground.height(x, y)
                if all(ground.height(x, y + aside) == feet for aside in (-0.4, 0.4)):
                    yield x, y, round(y / 9 + 0.1) if ground.sheer else 0 if abs(y) < 5 else 1
                elif not ground.sheer and abs(y) > 1.2 and 3.4 < feet % STEP < 4.3:
                    yield x, y, 1 if y > 0 else -1

    def levels(self, taken: list[Point]) -> list[Level]:
        """A place to write each terrace's height, clear of the squares in `taken`."""
        found, full = {}, set(taken)
        for x, y, side in self._spots():
            feet = self._height(x, y)
            if (key := (round(feet / STEP) * STEP, side)) not in found:
                at = self._placed(complex(x, y))
                spot = (at - self.origin) / self.square
                under = {(round(spot.real + a), round(spot.imag + b)) for a in (-0.2, 0.2) for b in (-0.1, 0.1)}
                if self._shows(at, -20) and not under & full:
                    found[key] = Level(at.real, at.imag, key[0])
        return list(found.values())

    def watercourse(self) -> tuple[str, str]:
        """The threads of a dry stream, and the dots of its sand."""
        if self.ground.bed is None:
            return "", ""
        chance, bed = Luck(self.luck), self.ground.bed
        half = 0.55 if self.ground.sheer else 0.08
        threads, dots = [], []
        for phase in (0, 2.4, 4.1)[: 3 if self.ground.sheer else 2]:
            xs = self._paces(self.left, self.right, 0.12)
            sway = (0.7 * math.sin(x * 0.9 + phase + self.luck) + 0.3 * math.sin(x * 2.3 + 2 * phase) for x in xs)
            line = [self._placed(complex(x, bed + half * aside)) for x, aside in zip(xs, sway, strict=True)]
            threads.append(through((z.real, z.imag) for z in line))
            for z in line * 5:
                spread = self.square * (half * 0.5 + 0.08) * (chance.fraction() - chance.fraction())
                dots.append(f"M{z.real + chance.between(-5, 5):.1f} {z.imag + spread:.1f}h.1")
        return "".join(threads), "".join(dots)

    def tufts(self) -> list[tuple[float, float, int]]:
        """Places for grass and pebbles, which keep off the hachures, with a number to vary each by."""
        ground, spots = self.ground, []
        for column in range(math.ceil(self.left), math.ceil(self.right)):
            for row in range(math.ceil(self.top), math.ceil(self.bottom)):
                chance = Luck(self.luck * 10_000 + (column + 50) * 100 + row + 50)
                for _ in range(chance.pick((0, 1, 1, 2, 3))):
                    x, y = column + chance.between(-0.5, 0.5), row + chance.between(-0.5, 0.5)
                    banks = (ground.height(x, y + aside) for aside in (-0.2, 0, 0.2))
                    clear = len(set(banks)) == 1 if ground.sheer else (self._height(x, y) + 1.7) % STEP < 1.8
                    sandy = ground.bed is not None and abs(y - ground.bed) < (1.2 if ground.sheer else 0.3)
                    if clear:
                        at = self._placed(complex(x, y))
                        which = _PEBBLES if sandy else chance.pick((0, 1, 2, 0, _PEBBLES))
                        spots.append((round(at.real, 1), round(at.imag, 1), which))
        return spots
