"""Tundra scenery: the aurora, slabs of snow and ice, the black sea, and the track that falls across them."""

import math
from itertools import pairwise
from typing import NamedTuple

from handbill.art.curves import polar
from handbill.art.scatter import Luck
from handbill.kit.geometry import Point, paths

__all__ = ["aurora", "descent", "drifts", "peaks", "sea", "shelf", "slab"]


class Ice(NamedTuple):
    top: str
    side: str
    detail: str  # icicles under a slab, or the upright cracks of a shelf


def descent(count: int, rows: int, width: float, top: float, bottom: float, way: int) -> list[Point]:
    """Spots that fall in switchbacks from `top` to `bottom`. The first row runs right if `way` is 1."""
    columns = math.ceil(count / rows)
    fall = 0.13 if rows > 1 else 1  # of a step along a row, beside that at a turn
    spots, y = [], 0.0
    for i in range(count):
        # A short row is the first, so that each turn is at the edge.
        row, column = divmod(i + rows * columns - count, columns)
        y += 0 if not i else fall if column else 1
        spots.append((width / 2 + way * (-1) ** row * ((column + 0.5) / columns - 0.5) * width, y))
    return [(x, top + (bottom - top) * down / y) for x, down in spots]


def slab(wide: float, deep: float, thick: float, icicles: float, luck: int) -> Ice:
    """A broken plate of ice round its origin, seen from above and in front."""
    chance = Luck(luck)
    rim = []
    for i in range(12):
        x, y = polar(0, 0, chance.between(0.92, 1.03), 30 * i + (chance.between(-9, 9) if i % 3 else 0))
        rim.append((math.copysign(abs(x) ** 0.7, x) * wide / 2, math.copysign(abs(y) ** 0.7, y) * deep / 2))
    front = rim[3:10]
    side = paths.through([*front, *((x, y + thick) for x, y in reversed(front))], closed=True)
    teeth = []
    for (ax, ay), (bx, by) in pairwise(front if icicles else ()):
        count = round((ax - bx) / 5)
        for i in range(count):
            (x, y), (c, d) = ((ax + (bx - ax) * t / count, ay + (by - ay) * t / count) for t in (i, i + 1))
            teeth.append(paths.through([(x, y), ((x + c) / 2, y + icicles * chance.between(0.35, 1)), (c, d)], True))
    return Ice(paths.through(rim, closed=True), side, "".join(teeth))


def shelf(width: float, left: float, right: float, thick: float) -> Ice:
    """The broken edge of the land, from one height to another. Its top is the land, all the way up the plate."""
    chance = Luck(8)
    count = round(width / 15)
    edge = [(width * i / count, left + (right - left) * i / count + chance.between(-3, 3)) for i in range(count + 1)]
    foot = [(x, y + thick * chance.between(0.85, 1.15)) for x, y in edge]
    cracks = "".join(paths.through(pair) for pair in zip(edge, foot, strict=True))
    return Ice(paths.through([(0, 0), *edge, (width, 0)], True), paths.through([*edge, *foot[::-1]], True), cracks)


def sea(width: float, top: float, bottom: float, gap: float, darkest: float) -> list[tuple[str, float]]:
    """Rippling lines and their weights, which swell to `darkest` as the water deepens."""
    lines = []
    count = int((bottom - top) / gap)
    for row in range(count + 1):
        long = gap * (3 + 2 * row / count)
        start = f"M{-long * (row * 0.37 % 2):.1f} {top + row * gap:.1f}q{long / 2:.1f} {-gap * 0.55:.1f} {long:.1f} 0"
        lines.append(
            (
                start + f"t{long:.1f} 0" * (int(width / long) + 2),
                round(0.35 + (darkest - 0.35) * (row / count) ** 1.5, 2),
            )
        )
    return lines


def aurora(width: float, hem: float, tall: float, phase: float) -> str:
    """A curtain of upright rays, whose folds come where its hem doubles back."""
    chance = Luck(int(phase * 10))
    rays = []
    for i in range(int(width / 2.3)):
        t = i * 2.3
        fold = t / tall * 2.6 + phase
        x, y = t + tall * 0.36 * math.sin(fold), hem + tall * (0.17 * math.cos(fold) + 0.14 * math.sin(fold * 0.37))
        long = tall * chance.between(0.4, 1) * math.sin(math.pi * (t + 6) / (width + 12)) ** 0.5
        rays.append(f"M{x:.1f} {y:.1f}l{long * 0.12:.1f} {-long:.1f}")
    return "".join(rays)


def peaks(width: float, horizon: float, tall: float) -> tuple[str, str]:
    """Far ridges of ice: their skyline, and their shaded faces."""
    chance = Luck(6)
    x, skyline, faces = 0.0, [(0.0, horizon)], []
    while x < width:
        high = tall * chance.between(0.35, 1)
        summit, x = (x + high * chance.between(1, 1.8), horizon - high), x + high * chance.between(2.6, 3.4)
        col = (x, horizon - tall * 0.12)
        skyline += [summit, col]
        ridge = [(summit[0] + high * 0.5, horizon), (summit[0] - high * 0.1, horizon - high * 0.5)]
        faces.append(paths.through([summit, col, (x, horizon), *ridge], closed=True))
    return paths.through([*skyline, (x, horizon)], closed=True), "".join(faces)


def drifts(width: float, top: float, bottom: float) -> tuple[str, str]:
    """Banks of snow: their crests, and the lee sides to stipple."""
    chance = Luck(2)
    crests, lees = [], []
    for row in range(int((bottom - top) / 19) + 1):
        x, y = chance.between(-90, 0), top + 19 * row
        while x < width:
            long, high = chance.between(28, 48), chance.between(5, 9)
            fall = f"q{long * 0.3:.0f} 0 {long:.0f} {high:.0f}"
            crests.append(f"M{x:.0f} {y:.0f}q{long * 0.7:.0f} {-high:.0f} {long * 1.2:.0f} {-high:.0f}{fall}")
            lees.append(
                f"M{x + long * 1.2:.0f} {y - high:.0f}{fall}l{-long * 1.2:.0f} 3q9-5 {long * 0.2:.0f} {-high - 3:.0f}Z"
            )
            x += long * 2.2 + chance.between(20, 80)
    return "".join(crests), "".join(lees)
