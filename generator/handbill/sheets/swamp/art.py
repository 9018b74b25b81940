"""Swamp scenery: mangroves, thickets and the gauges of damp. Plants stand on their origin."""

import math
from typing import NamedTuple

from handbill.art.curves import smooth
from handbill.art.scatter import Luck
from handbill.kit.geometry import Point

__all__ = ["gauge", "mangrove", "thicket"]

# Where a bough bends: how far out, how far up, and which way it is crooked.
_BOUGH = ((0.35, 0.25, 0.3), (0.7, 0.55, -0.5))


class Mangrove(NamedTuple):
    limbs: list[tuple[str, float]]  # the line of each root, trunk and bough, and its girth
    clumps: list[Point]  # where its leaves are, back to front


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


def thicket(width: float, tall: float, luck: int) -> str:
    """The far shore, as upright strokes that rise and fall like treetops."""
    chance = Luck(luck)
    strokes = []
    for i in range(int(width / 2.7)):
        x = i * 2.7
        top = 0.3 + 0.4 * abs(math.sin(x / 17 + math.sin(x / 41))) + 0.25 * math.sin(x / 53) + chance.between(0, 0.1)
        strokes.append(f"M{x:.1f} {-chance.between(0, 2):.0f}V{-tall * top - 2:.0f}")
    return "".join(strokes)


def gauge(count: int, width: float, height: float) -> tuple[int, int, float]:
    """Columns, rows and pitch for a bar of boxes. It goes in fives, unless more columns make the boxes much bigger."""

    def pitch(columns: int) -> float:
        return min(width / columns, height / math.ceil(count / columns))

    columns = max((5, 6, 7, 8), key=lambda columns: pitch(columns) * (1.15 if columns == 5 else 1))
    return columns, math.ceil(count / columns), pitch(columns)
