"""Dials, and the stonework and skylines that they stand in."""

import math
from collections.abc import Sequence

from handbill.drawing.curves import polar
from handbill.drawing.scatter import Luck
from handbill.geometry.paths import through

__all__ = ["courses", "peak", "sector", "shelves", "spokes", "voussoirs"]


def sector(x: float, y: float, radius: float, start: float, end: float) -> str:
    """A wedge between two bearings, clockwise."""
    (ax, ay), (bx, by) = polar(x, y, radius, start), polar(x, y, radius, end)
    return f"M{x} {y}L{ax} {ay}A{radius} {radius} 0 {int(end - start > 180)} 1 {bx} {by}Z"


def spokes(x: float, y: float, inner: float, outer: float, bearings: Sequence[float]) -> str:
    return "".join(through([polar(x, y, inner, turn), polar(x, y, outer, turn)]) for turn in bearings)


def voussoirs(spring: float, half: float, rise: float, thick: float, count: int) -> str:
    """The joints between the stones of an arch that is centred on x = 0."""
    turns = ((math.cos(math.pi * i / count), math.sin(math.pi * i / count)) for i in range(1, count))
    return "".join(
        through([((half + out) * cos, spring - (rise + out) * sin) for out in (0, thick)]) for cos, sin in turns
    )


def courses(left: float, top: float, width: float, height: float, long: float, tall: float) -> str:
    """The joints of a wall whose stones are about `long` by `tall`. It tiles sideways."""
    rows, across = max(1, round(height / tall)), max(1, round(width / long))
    joints = []
    for row in range(rows):
        y = top + height * row / rows
        joints.append(through([(left, y), (left + width, y)]))
        for stone in range(across):
            x = left + width * (stone + 0.25 + row % 2 / 2) / across
            joints.append(through([(x, y), (x, y + height / rows)]))
    return "".join(joints)


def peak(half: float, height: float, luck: int) -> tuple[str, str, str]:
    """A mountain that stands on the origin: its outline, its ridge, and the face that is in shadow."""
    chance = Luck(luck)

    def slope(reach: float, rough: float) -> list[tuple[float, float]]:
        steps = ((0.2, rough), (0.36, -rough), (0.55, rough), (0.76, -rough))
        jogs = [(reach * down**1.15 + jog * chance.between(0.4, 1), height * (down - 1)) for down, jog in steps]
        return [(0, -height), *jogs, (reach, 0)]

    left, ridge, right = slope(-half, half * 0.06), slope(half * 0.2, -half * 0.12), slope(half, half * 0.06)
    return through(left[::-1] + right[1:]), through(ridge[:-1]), through(ridge + right[::-1], closed=True)


def shelves(spans: Sequence[int], across: int) -> list[list[int]]:
    """The places of things in order, in rows that each span at most `across`."""
    rows: list[list[int]] = []
    for index, span in enumerate(spans):
        if not rows or sum(spans[i] for i in rows[-1]) + span > across:
            rows.append([])
        rows[-1].append(index)
    return rows
