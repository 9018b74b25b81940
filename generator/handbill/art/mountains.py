"""Crags and hills in profile, with their pines and clouds."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from handbill.art.curves import smooth
from handbill.art.hatching import hatch
from handbill.art.scatter import Luck
from handbill.kit.geometry import Point, paths
from handbill.kit.geometry.paths import through

__all__ = ["cloud", "crag", "hill", "pine"]


class Crag(NamedTuple):
    outline: str  # open at the foot
    spine: str
    shadow: str  # hatching


def jagged(points: Sequence[Point], chance: Luck, step: float = 7, rough: float = 0.17) -> list[Point]:
    """Each stretch is broken at its middle until none is longer than `step`."""
    found = [points[0]]
    for a, b in pairwise(points):
        if math.dist(a, b) <= step:
            found.append(b)
            continue
        along, aside = chance.between(0.35, 0.65), chance.between(-rough, rough)
        dx, dy = b[0] - a[0], b[1] - a[1]
        middle = (a[0] + dx * along - dy * aside, a[1] + dy * along + dx * aside)
        found += jagged([a, middle, b], chance, step, rough)[1:]
    return found


def descent(start: Point, drop: float, lean: float, chance: Luck, bends: int = 5) -> list[Point]:
    """A ridge that zigzags down toward the eye."""
    corners = [
        (start[0] + drop * (lean * i + (-1) ** i * chance.between(0.1, 0.4)) / bends, start[1] + drop * i / bends)
        for i in range(1, bends + 1)
    ]
    return jagged([start, *corners], chance)


def wedge(line: Sequence[Point], wide: float, chance: Luck) -> list[Point]:
    """The shadow on a rib's right, which is widest a little below its top."""
    shares = (math.sin(math.pi * (i / (len(line) - 1)) ** 0.7) * chance.between(0.6, 1.1) for i in range(len(line)))
    edge = [(x + wide * share, y + wide * share * 0.8) for (x, y), share in zip(line, shares, strict=True)]
    return [*line, *reversed(edge)]


def crag(x: float, y: float, wide: float, tall: float, luck: int, gap: float = 2.2) -> Crag:
    """A lesser peak that stands on `(x, y)`."""
    chance = Luck(luck)
    top = (x, y - tall)
    left, right = (
        jagged([top, (x + side * wide * 0.2, y - tall * chance.between(0.45, 0.6)), (x + side * wide / 2, y)], chance)
        for side in (-1, 1)
    )
    spine = descent(top, tall * 0.95, 0.12, chance, 4)
    face = through([*spine, *reversed(right[: len(right) * 7 // 8])], closed=True)
    return Crag(through([*reversed(left), *right[1:]]), through(spine), hatch(face, gap, 58))


def pine(tall: float, luck: int) -> tuple[str, str]:
    """The outline of a pine that stands on its origin, and its dark side with the trunk."""
    chance = Luck(luck)

    def side(way: int) -> list[Point]:
        reaches = (way * tall * (0.06 + 0.055 * i) * chance.between(0.85, 1.1) for i in range(1, 5))
        tiers = [(x, tall * (0.22 * i - 1)) for i, x in enumerate(reaches, 1)]
        return [corner for x, y in tiers for corner in ((x, y), (x * 0.42, y - tall * 0.03))]

    left, right = side(-1), side(1)
    trunk = [(tall * 0.03, -tall * 0.14), (tall * 0.03, 0), (-tall * 0.03, 0), (-tall * 0.03, -tall * 0.14)]
    return (
        through([(0, -tall), *right, *reversed(left)], closed=True),
        through([(0, -tall), *right, *trunk, (tall * 0.04, -tall * 0.3)], closed=True),
    )


def cloud(x: float, y: float, wide: float, luck: int) -> str:
    """A long cloud with a flat underside, whose left end is at `(x, y)`."""
    chance = Luck(luck)
    data = f"M{x:.1f} {y:.1f}"
    for across, up in ((0.15, -0.035), (0.15, -0.06), (0.25, 0), (0.16, 0.045), (0.15, 0.035), (0.14, 0.015)):
        radius = wide * across * chance.between(0.56, 0.72)
        data += f"a{radius:.1f} {radius:.1f} 0 0 1 {wide * across:.1f} {wide * up:.1f}"
    return data + "Z"


class Hill(NamedTuple):
    body: str
    skyline: str
    shade: str
    spots: list[Point]  # along its top, evenly


def hill(width: float, foot: float, tall: float, length: float, luck: int) -> Hill:
    """A rolling skyline, with strokes down the slopes that face away from the light."""
    chance = Luck(luck)
    phase, drift = chance.between(0, 6), chance.between(0, 6)

    def top(x: float) -> float:
        return foot - tall * (0.55 + 0.3 * math.sin(x / length + phase) + 0.15 * math.sin(x / length * 2.3 + drift))

    spots = [(width * step / 40, top(width * step / 40)) for step in range(41)]
    shade = []
    for step in range(int(width / 2.4)):
        x = step * 2.4
        long = min((top(x + 1) - top(x)) * length * 0.55, foot - top(x)) * chance.between(0.7, 1)
        if long > 1.2 and x > long:
            shade.append(paths.through([(x, top(x)), (x - long * 0.7, top(x) + long)]))
    skyline = smooth(spots)
    return Hill(f"{skyline}V{foot:.1f}H0Z", skyline, "".join(shade), spots)
