"""Leaves, reeds and palms. A plant stands on its origin."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from handbill.art.curves import polar, smooth
from handbill.art.scatter import Luck
from handbill.kit.geometry import Point, paths

__all__ = ["foliage", "fronds", "reeds"]


class Foliage(NamedTuple):
    outline: str
    leaves: str
    moss: str


class Reeds(NamedTuple):
    blades: str  # to be filled
    stalks: str
    heads: str  # to be stroked thickly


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


def fronds(x: float, y: float, long: float) -> str:
    """A palm's crown, to be filled: arching leaves, toothed on the underside."""
    leaves = []
    for degrees in (-112, -78, -44, -12, 22, 52, 84, 116):
        dx, dy = polar(0, 0, long, degrees)
        spine: list[Point] = [(x + dx * t, y + dy * t + long * 0.42 * t * t) for t in (i / 6 for i in range(7))]
        teeth = []
        for i, (a, b) in reversed(list(enumerate(spine))[1:-1]):
            deep = long * 0.2 * math.sin(math.pi * (i + 0.5) / 7)
            teeth += [(a + dx * 0.1 + math.copysign(deep, dx) * 0.3, b + deep), (a, b + deep * 0.25)]
        leaves.append(smooth(spine) + paths.through(teeth).replace("M", "L") + "Z")
    return "".join(leaves)
