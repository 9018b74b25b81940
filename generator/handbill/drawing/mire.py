"""Swamp scenery: mangroves, reeds and standing water. Plants stand on their origin."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from handbill.drawing.curves import polar, smooth
from handbill.drawing.scatter import Luck
from handbill.geometry import Point, paths

__all__ = ["foliage", "gauge", "mangrove", "reeds", "thicket", "water", "waves"]

# Where a bough bends: how far out, how far up, and which way it is crooked.
_BOUGH = ((0.35, 0.25, 0.3), (0.7, 0.55, -0.5))


class Mangrove(NamedTuple):
    limbs: list[tuple[str, float]]  # the line of each root, trunk and bough, and its girth
    clumps: list[Point]  # where its leaves are, back to front


class Foliage(NamedTuple):
    outline: str
    leaves: str
    moss: str


class Reeds(NamedTuple):
    blades: str  # to be filled
    stalks: str
    heads: str  # to be stroked thickly


def mangrove(tall: float, spread: float, luck: int) -> Mangrove:
    """A crooked trunk on arching stilts, whose boughs reach `spread` to either side."""
    chance = Luck(luck)
    girth, knee = tall * 0.05, tall * 0.27
    limbs = []
    for side in (-0.35, 0.4, -1, 1, -0.7, 0.72, 0.08):
        reach, rise = side * knee * chance.between(0.9, 1.15), knee * (0.55 + 0.55 * abs(side))
        foot, out = chance.between(-0.1, 0.12) * knee, reach * chance.between(0.6, 0.95)
        limbs.append((f"M0 {-rise:.1f}Q{out:.1f} {-rise * 0.85:.1f} {reach:.1f} {foot:.1f}", girth * 0.36))
    fork = (chance.between(-0.05, 0.05) * tall, -tall * 0.53)
    clumps = []
    for side in (-1, 1, -0.5, 0.55, 0):
        x, y = side * spread, -tall * (0.93 - 0.15 * side * side + chance.between(-0.03, 0.03))
        crook = chance.pick((-0.04, 0.04)) * tall
        bends = [(fork[0] + x * a + crook * c, fork[1] + (y - fork[1]) * b) for a, b, c in _BOUGH]
        limbs.append((smooth([fork, *bends, (x, y)]), girth * 0.46))
        clumps += [(x, y), (x + chance.between(-0.25, 0.25) * spread, y - tall * 0.06)]
    limbs.append((smooth([(0, -knee * 0.65), (-fork[0] * 0.5, -tall * 0.37), fork]), girth))
    return Mangrove(limbs, sorted(clumps, key=lambda clump: clump[1]))


def _scallops(points: Sequence[Point]) -> str:
    """A bulge between each point and the next, on the left as you go."""
    data = paths.through(points[:1])
    for (ax, ay), (bx, by) in pairwise(points):
        data += f"Q{(ax + bx) / 2 + (by - ay) * 0.55:.1f} {(ay + by) / 2 - (bx - ax) * 0.55:.1f} {bx:.1f} {by:.1f}"
    return data


def foliage(wide: float, luck: int) -> Foliage:
    """A clump of leaves round its origin, thickest away from the light, with moss hanging from it."""
    chance = Luck(luck)
    rim = []
    for i in range(20):
        x, y = polar(0, 0, wide / 2 * chance.between(0.85, 1.05), 18 * i + chance.between(-4, 4))
        rim.append((x, y * (0.5 if y < 0 else 0.3)))
    leaves = []
    for _ in range(round(wide * wide / 30)):
        x, y = polar(0, 0, wide * 0.44 * math.sqrt(chance.fraction()), chance.between(0, 360))
        if chance.fraction() < 0.38 + (x * 0.9 + y * 2.2) / wide:
            leaves.append(f"M{x:.1f} {y * (0.5 if y < 0 else 0.3) - 1:.1f}l{chance.between(0.6, 1.6):.1f} 2")
    moss = []
    for _ in range(2):
        x, long = chance.between(-0.35, 0.35) * wide, chance.between(0.3, 0.75) * wide
        for i, share in enumerate((0.55, 1, 0.7)):
            moss.append(
                f"M{x + i * 1.7:.1f} 0q1 {long * share / 4:.1f} 0 {long * share / 2:.1f}t0 {long * share / 2:.1f}"
            )
    return Foliage(_scallops([*rim, rim[0]]) + "Z", "".join(leaves), "".join(moss))


def thicket(width: float, tall: float, luck: int) -> str:
    """The far shore, as upright strokes that rise and fall like treetops."""
    chance = Luck(luck)
    strokes = []
    for i in range(int(width / 2.7)):
        x = i * 2.7
        top = 0.3 + 0.4 * abs(math.sin(x / 17 + math.sin(x / 41))) + 0.25 * math.sin(x / 53) + chance.between(0, 0.1)
        strokes.append(f"M{x:.1f} {-chance.between(0, 2):.0f}V{-tall * top - 2:.0f}")
    return "".join(strokes)


def reeds(tall: float, luck: int) -> Reeds:
    chance = Luck(luck)
    blades, stalks, heads = [], [], []
    for i in range(7):
        x, lean, high = (
            (i - 3) * tall * 0.025,
            (i - 3) / 7 + chance.between(-0.1, 0.1),
            tall * chance.between(0.4, 0.85),
        )
        tip, bend = f"{x + lean * high:.1f} {-high:.1f}", x + lean * high * 0.15
        blades.append(
            f"M{x:.1f} 0Q{bend:.1f} {-high * 0.65:.1f} {tip}Q{bend + 1.6:.1f} {-high * 0.6:.1f} {x + 0.9:.1f} 0Z"
        )
    for lean in (-0.13, 0.02, 0.16):
        high = tall * chance.between(0.75, 1.05)
        stalks.append(paths.through([(lean * 9, 0), (lean * high, -high)]))
        heads.append(paths.through([(lean * high * t, -high * t) for t in (0.76, 0.91)]))
    return Reeds("".join(blades), "".join(stalks), "".join(heads))


def water(width: float, top: float, bottom: float, luck: int) -> str:
    """Broken level lines, which lie closer together as they go into the distance."""
    chance = Luck(luck)
    strokes = []
    y, gap = top, 2.6
    while y < bottom:
        x = chance.between(0, 4 * gap)
        while x < width - 6:
            long = min(chance.between(6, 36), width - x)
            strokes.append(f"M{x:.0f} {y + chance.between(-0.15, 0.15) * gap:.1f}h{long:.0f}")
            x += long + chance.between(1, 9) * gap
        y, gap = y + gap, min(8, gap * 1.2)
    return "".join(strokes)


def waves(x: float, y: float, width: float, length: float) -> str:
    """A line of cusped wavelets, each about `length` long."""
    count = max(1, round(width / length))
    return f"M{x:.1f} {y:.1f}" + f"q{width / count / 2:.2f} {length * 0.28:.2f} {width / count:.2f} 0" * count


def gauge(count: int, width: float, height: float) -> tuple[int, int, float]:
    """Columns, rows and pitch for a bar of boxes. It goes in fives, unless more columns make the boxes much bigger."""

    def pitch(columns: int) -> float:
        return min(width / columns, height / math.ceil(count / columns))

    columns = max((5, 6, 7, 8), key=lambda columns: pitch(columns) * (1.15 if columns == 5 else 1))
    return columns, math.ceil(count / columns), pitch(columns)
