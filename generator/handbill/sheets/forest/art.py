"""Forest scenery: firs, oaks, sawn stumps and the path that forks among them. Trees stand on their origin."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from handbill.art.curves import along, polar, smooth
from handbill.art.scatter import Luck
from handbill.kit.geometry import Point, paths

__all__ = ["crown", "fir", "fork", "rings", "stand"]

# Each stump's way out from the middle and up from the fork, as shares, by the boxes on a side.
_UPRIGHT = {
    4: ((0.205, 0.1), (0.39, 0.34), (0.285, 0.67), (0.385, 1)),
    3: ((0.25, 0.16), (0.385, 0.57), (0.35, 1)),
}
_LOW = {
    4: ((0.15, 0.04), (0.295, 0.12), (0.43, 0.56), (0.29, 1)),
    3: ((0.2, 0.05), (0.4, 0.35), (0.29, 1)),
}


class Tree(NamedTuple):
    outline: str
    shade: str


def fork(width: float, foot: float, top: float, boxes: int, low: bool) -> list[Point]:
    """The stumps from the safe end to the sure one. `low` is for a plate with little height."""
    arm = [(width * out, foot + (top - foot) * up) for out, up in (_LOW if low else _UPRIGHT)[boxes]]
    return [(width / 2 + x, y) for x, y in [*((-x, y) for x, y in reversed(arm)), (0, foot), *arm]]


def fir(tall: float, luck: int) -> Tree:
    """Drooping tiers. The shade is to be filled: the right flank, and a fringe under each tier."""
    chance = Luck(luck)
    tiers = 7
    left, right, inner = [], [], []
    for tier in range(1, tiers + 1):
        y, half = -tall * (1 - 0.88 * tier / tiers), tall * (0.025 + 0.21 * tier / tiers)
        reach, other = (half * chance.between(0.85, 1.15) for _ in range(2))
        left += [(-reach, y), (-reach * 0.5, y - tall * 0.015)]
        right += [(other, y), (other * 0.5, y - tall * 0.015)]
        inner += [(half * 0.4, y - tall * 0.05), (-half * 0.25, y + tall * 0.005), (half * 0.05, y - tall * 0.004)]
    trunk = [(tall * x, tall * y) for x, y in ((0.025, -0.13), (0.035, 0), (-0.035, 0), (-0.025, -0.13))]
    flank = [(0, -tall), *right, *trunk]
    return Tree(paths.through([*flank, *reversed(left)], True), paths.through([*flank, *reversed(inner)], True))


def crown(wide: float, tall: float, leaf: float, luck: int) -> Tree:
    """A billow of leaves round its origin. The shade is to be stroked: little cups, thickest away from the light."""
    chance = Luck(luck)
    lobes = [polar(0, 0, chance.between(0.4, 0.54), 40 * i) for i in range(9)]
    rim = [(x, y) for x, y, _ in along(smooth([(x * wide, y * tall) for x, y in lobes], closed=True), leaf * 1.7)]
    outline = paths.through(rim[:1])
    for (ax, ay), (bx, by) in pairwise([*rim, rim[0]]):
        bulge = math.dist((ax, ay), (bx, by)) * chance.between(0.52, 0.7)
        outline += f"A{bulge:.1f} {bulge:.1f} 0 0 1 {bx:.1f} {by:.1f}"
    cup, cups = f"q{leaf * 0.45:.1f} {leaf * 0.7:.1f} {leaf * 0.8:.1f} -.4", []
    for row in range(int(tall / leaf * 1.5)):
        for column in range(int(wide / leaf) + 1):
            x = (column + row % 2 / 2 + chance.between(-0.25, 0.25)) * leaf / wide - 0.5
            y = (row + chance.between(-0.2, 0.2)) * leaf / 1.5 / tall - 0.5
            if math.hypot(x, y) < 0.44 and chance.fraction() < 0.25 + 1.5 * x + 2.3 * y:
                cups.append(f"M{x * wide - leaf * 0.4:.1f} {y * tall:.1f}{cup}")
    return Tree(outline + "Z", "".join(cups))


def rings(across: float, down: float, shares: Sequence[float]) -> str:
    """Growth rings round the origin, which all wander alike."""
    chance = Luck(3)
    rim = [polar(0, 0, chance.between(0.95, 1.04), 30 * i) for i in range(12)]
    return "".join(smooth([(x * across * share, y * down * share) for x, y in rim], closed=True) for share in shares)


def stand(
    width: float, top: float, foot: float, tall: float, clear: Sequence[Sequence[float]], sparse: float
) -> list[tuple[float, float, str]]:
    """Where each plant stands and its symbol, back to front: close firs on the left, open oakwood on the right.

    Nothing comes into the `(x, y, radius)` circles in `clear`. Where a tree would, something smaller is tried.
    `sparse` multiplies the gaps.
    """
    chance = Luck(5)
    plants = []
    rows = max(1, round((foot - top) / (tall * 0.47 * sparse)))
    for row in range(rows + 1):
        x, level = tall * chance.between(0.26, 0.45), top + (foot - top) * row / rows
        in_row = [(a, b, r) for a, b, r in clear if min(foot, level) - 1.2 * tall - r < b < level + 0.4 * tall + r]
        while x < width - tall * 0.26:
            y = min(foot, level + tall * chance.between(0, 0.34))
            dark = x / width + chance.between(-0.1, 0.1) < 0.52
            kinds = [(f"fir{chance.pick('012')}", 1.0), ("sapling", 0.6), (chance.pick(("fern", "toadstools")), 0.25)]
            if not dark:
                kinds = [(f"oak{chance.pick('01')}", 0.95), (chance.pick(("bush", "grass", "grass")), 0.35)]
                kinds = kinds[0 if x < width - tall * 0.4 else 1 :]
            near = [(a, b, r) for a, b, r in in_row if abs(x - a) < r + tall * 0.3]
            for name, share in kinds:
                high, half = tall * share, tall * share * (0.2 if dark else 0.3)
                if all(math.hypot(x - a, b - max(y - high * 0.8, min(y - half, b))) > r + half for a, b, r in near):
                    plants.append((x, y, name))
                    break
            x += tall * sparse * (chance.between(0.32, 0.5) if dark else chance.between(0.45, 0.7))
    return sorted(plants, key=lambda plant: plant[1])
