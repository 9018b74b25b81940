"""Jungle scenery: great leaves, lianas, the serpent of days and the column's rows. Leaves grow rightward."""

import math
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from handbill.art.curves import along, polar, smooth
from handbill.art.scatter import Luck
from handbill.kit.geometry import Point, paths

__all__ = ["frond", "lianas", "paddle", "rows", "serpent", "split_leaf", "thatch"]

PORTER_WIDE, PORTER_TALL = 66, 100


class Leaf(NamedTuple):
    outline: str
    veins: str


class Serpent(NamedTuple):
    spine: str
    days: list[tuple[float, float, float]]  # x, y and degrees
    pitch: float

    # These two could be dashes on a wide stroke, but viewers draw those unalike on a curve.
    def scales(self, girth: float, gap: float) -> str:
        spots = product(along(self.spine, gap), (0, 180))
        ticks = ([polar(x, y, girth * out, turn + side) for out in (0.33, 0.5)] for (x, y, turn), side in spots)
        return "".join(map(paths.through, ticks))

    def bands(self, girth: float, every: int, wide: float) -> str:
        spots, found = along(self.spine, 1), []
        for day in range(every, len(self.days) + 1, every):
            start = round((day - 0.5) * self.pitch - wide / 2)
            some = spots[max(0, start) : start + round(wide)]
            some = [*some[:-1:4], some[-1]]
            sides = [
                polar(x, y, girth / 2, turn + side) for side in (0, 180) for x, y, turn in some[:: -1 if side else 1]
            ]
            found.append(paths.through(sides, closed=True))
        return "".join(found)


def _rib(long: float, share: float, aside: float = 0) -> Point:
    """A point along a midrib that droops, and `aside` below it."""
    slope = 0.5 * share - 0.1
    norm = math.hypot(1, slope)
    return long * share - aside * slope / norm, long * share * (0.25 * share - 0.1) + aside / norm


def frond(long: float) -> str:
    """A palm leaf, to be filled."""
    blades = [paths.through([_rib(long, i / 6, side * (1.1 - i / 6)) for side in (1, -1) for i in range(7)[::side]])]
    for i in range(2, 15):
        share = i / 16
        reach = long * 0.24 * math.sin(math.pi * (0.16 + share * 0.84))
        for side in (-1, 1):
            corners = ((0, 0), (0.03, 0.65), (0.17, 1), (0.08, 0.45), (0.025, 0))
            a, b, c, d, e = (
                f"{x:.1f} {y:.1f}" for x, y in (_rib(long, share + on, side * reach * out) for on, out in corners)
            )
            blades.append(f"M{a}Q{b} {c}Q{d} {e}Z")
    return "".join(blades)


def paddle(long: float, luck: int) -> Leaf:
    """A banana leaf, torn here and there, with close veins on its shaded half."""
    chance = Luck(luck)
    edges, veins = [], [smooth([_rib(long, i / 4) for i in range(5)])]
    for side in (1, -1):
        edge = []
        for i in range(1, 24):
            share, half = 0.1 + 0.9 * i / 24, side * long * 0.16 * math.sin(math.pi * i / 24) ** 0.6
            edge.append(_rib(long, share, half))
            if 4 < i < 20 and chance.fraction() < 0.16:
                edge += [_rib(long, share - 0.035, half * 0.25), _rib(long, share + 0.03, half)]
            elif side == 1 or i % 4 == 0:
                veins.append(paths.through([_rib(long, share - 0.06), edge[-1]]))
        edges += [_rib(long, 0.1 if side == 1 else 1), *edge[::side]]
    return Leaf(paths.through(edges, closed=True), "".join(veins))


def split_leaf(long: float) -> Leaf:
    """A heart-shaped leaf to fill, and the slits to stroke across it in white."""
    half = [(0.34, 0), (0.22, 0.12), (0.3, 0.29), (0.55, 0.33), (0.82, 0.2), (1, 0)]
    upper, lower = ([(x * long, side * y * long) for x, y in half] for side in (-1, 1))
    slits = [
        smooth([((x + on) * long, side * out * long) for on, out in ((0, 0.08), (lean * 0.3, 0.2), (lean, 0.35))])
        for side in (-1, 1)
        for x, lean in ((0.4, -0.1), (0.5, 0.02), (0.61, 0.12), (0.73, 0.2))
    ]
    return Leaf(smooth(upper) + "L" + smooth(lower[::-1])[1:] + "Z", "".join(slits))


def thatch(width: float, gap: float, degrees: float, kinds: Sequence[str], luck: int) -> list[tuple[float, float, str]]:
    """Sprays of leaves along a line: where each leaf is, the way that it points, and its kind."""
    chance = Luck(luck)
    count = max(1, round(width / gap))
    leaves = []
    for i in range(count + 1):
        x, kind = width * i / count + chance.between(-0.15, 0.15) * gap, kinds[i % len(kinds)]
        leaves += [(round(x), round(degrees + turn + chance.between(-12, 12)), kind) for turn in (-58, 58, 0)]
    return sorted(leaves, key=lambda leaf: kinds.index(leaf[2]))


def lianas(width: float, top: float, drop: float, gap: float, luck: int) -> tuple[str, str]:
    """Creepers that hang in loops and strands: their stems, and their small leaves to fill."""
    chance = Luck(luck)
    stems, leaves = [], []
    for i in range(int(width / gap)):
        x, long = (i + chance.between(0.2, 0.8)) * gap, drop * chance.between(0.45, 1)
        if i % 3 == 1:
            stems.append(f"M{x:.0f} {top:.0f}c0 {long:.0f} {gap * 1.7:.0f} {long:.0f} {gap * 1.9:.0f} 0")
            continue
        stems.append(f"M{x:.0f} {top:.0f}q4 {long / 4:.0f} 0 {long / 2:.0f}t0 {long / 2:.0f}")
        for n, (a, b, _) in enumerate(along(stems[-1], 12)):
            way = (-1) ** n
            leaves.append(f"M{a:.1f} {b:.1f}q{4 * way} 0 {4 * way} 5 {-4 * way}-1 {-4 * way}-5")
    return "".join(stems), "".join(leaves)


def serpent(left: float, right: float, y: float, swing: float, days: int) -> Serpent:
    """A body that winds from `left` to `right`, level at both ends, with the days evenly along it."""
    waves = max(2, round((right - left) / swing / 11))
    steps = 8 * waves
    spine = smooth([(left + (right - left) * i / steps, polar(0, y, swing, 45 * i)[1]) for i in range(steps + 1)])
    length = len(along(spine, 1))
    return Serpent(spine, along(spine, length / days), length / days)


def rows(count: int, width: float, height: float, tag: float) -> tuple[list[int], float]:
    """How many walk in each row, and the scale that makes them largest. A `tag` hangs under each row."""

    def scale(rows: int) -> float:
        return min(width / math.ceil(count / rows) / PORTER_WIDE, (height / rows - tag) / PORTER_TALL)

    best = max(range(1, min(count, 4) + 1), key=scale)
    return [(count + row) // best for row in reversed(range(best))], scale(best)
