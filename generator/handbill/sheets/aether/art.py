"""Rings of spots in the void, and the whirl of dark round them."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from handbill.art.curves import polar, smooth
from handbill.art.scatter import Luck
from handbill.kit.geometry import Point, paths

__all__ = ["glory", "orbits", "star", "stars", "whirl"]

DIE = 47  # a side of a spot: 16 mm, and room for its outline
_INTERLOCKED = (0, 62, 121, 180, 219)
_APART = (0, 62, 121, 180, 239)


class Orbits(NamedTuple):
    side: float
    radii: list[float]  # from the centre to the rim
    centres: list[Point]  # of the spots, about the origin


def orbits(numbers: Sequence[int], bearings: Sequence[Fraction], width: float, height: float) -> Orbits:
    """As large as will fit. The gaps between the spots close up a little before the spots shrink."""
    rings = sorted(set(numbers), reverse=True)
    radii = _INTERLOCKED if numbers.count(rings[-1]) == numbers.count(rings[-2]) else _APART
    turns = [(radii[rings.index(number)], 360 * float(turn)) for number, turn in zip(numbers, bearings, strict=True)]
    reach = max(radii[-1] + 8, *(abs(along) + 31 for spot in turns for along in polar(0, 0, *spot)))
    k = min(width, height) / 2 / reach
    side = DIE * (k if k > 1 else min(1, k / 0.92))
    return Orbits(side, [radius * k for radius in radii], [polar(0, 0, radius * k, turn) for radius, turn in turns])


def whirl(inner: float, outer: float, arms: int, gap: float) -> str:
    """One arm of a spiral. It wavers, so that `arms` of them, `gap` apart on average, gather into bands."""
    rise = arms * gap / 360
    turns = range(-12, int((outer - inner) / rise) + 24, 6)
    return smooth([polar(0, 0, inner + rise * turn + 3.4 * math.sin(math.radians(turn * 5)), turn) for turn in turns])


def glory(inner: float, outer: float) -> str:
    """Light from the origin, as dots that thin out toward the dark."""
    dots = []
    for ray in range(96):
        radius, gap = inner + ray % 2 * 2, 2.5
        while radius < outer * (1, 0.5, 0.72, 0.5)[ray % 4]:
            dots.append("M{:.1f} {:.1f}h.05".format(*polar(0, 0, radius, ray * 3.75)))
            radius, gap = radius + gap, gap * 1.07
    return "".join(dots)


def star(radius: float, points: int = 4) -> str:
    reaches = [radius * (0.26 if i % 2 else 0.65 if points > 4 and i % 4 else 1) for i in range(2 * points)]
    return paths.through([polar(0, 0, reach, 180 * i / points) for i, reach in enumerate(reaches)], closed=True)


def stars(width: float, height: float, hole: float) -> list[Point]:
    """Places for stars about the origin, outside a circle."""
    chance = Luck(11)
    columns, rows = max(1, round(width / 33)), max(1, round(height / 33))
    places = [
        (
            round(((i + chance.fraction()) / columns - 0.5) * width),
            round(((j + chance.fraction()) / rows - 0.5) * height),
        )
        for i in range(columns)
        for j in range(rows)
    ]
    return [(x, y) for x, y in places if x * x + y * y > hole * hole]
