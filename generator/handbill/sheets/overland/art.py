"""Beasts of burden in silhouette, facing right with their feet on the origin. A horse is about 55 high.

Each is a few limbs, and a limb is written as its joints: how far forward, how far up, and how thick.
"""

import math
from typing import NamedTuple

from handbill.art.curves import smooth
from handbill.kit.geometry import paths

__all__ = ["days_to_a_stone", "silhouette"]

_LEGS = (
    "13 27 4, 14 19 2.3, 14.3 13 1.7, 14 9 1.1, 14 4 1.4, 15 1.4 1.6",
    "13 27 4, 18 20 2.3, 21 15 1.7, 20.4 10.5 1.1, 19 6.5 1.4, 17.4 4.2 1.5",
    "-19 30 7, -18.5 22 4.4, -23 14.5 1.9, -24 9 1.2, -25 4 1.4, -24.2 1.4 1.6",
    "-16 29 6, -13 21 3.6, -16 14 1.8, -14.2 9 1.2, -12 4 1.4, -10.6 1.4 1.6",
)


class _Build(NamedTuple):
    limbs: str
    legs: tuple[float, float, float] | None = None  # a horse's, scaled along, up and in girth


_BUILDS = {
    "horse": _Build(
        "-17 31.5 9, -6 30 8.2, 4 29.5 8.8, 12 30.5 8.6; 11 32 8, 18 42 5.4, 24 48 3.3;"
        "24.5 47.5 3.5, 27.6 43.6 3.2, 30 40 2.1, 31.6 37.8 2; 23.8 50 1.1, 23.6 54.5 .2; 25.4 50 .9, 26.6 54 .2;"
        "-24 37 1.2, -28.5 35 1.9, -31 25 2.7, -33 13 .3; 7 39 .4, 13 45.5 1.7, 19 50 1.7, 23 51 .8",
        (1, 1, 1),
    ),
    "mule": _Build(
        "-15 27 7.8, -5 25.5 8, 4 25.5 8.2, 10.5 26.5 7.6; 10 28 6.6, 17 34 4.8, 22.5 38 3.6;"
        "23.5 37.6 3.9, 26.6 33.6 3.4, 29 30 2.3, 30.4 27.8 2.3; 22 40 .8, 20 45 1.5, 18.4 51 .2;"
        "24 40 .8, 24.8 45 1.4, 25.6 51 .2; -21.5 31 1, -25 27 .7, -26 19 .8, -26.6 15 1.6, -27 9 .2",
        (0.87, 0.85, 0.95),
    ),
    "ox": _Build(
        "-19 27 9.4, -7 24.5 11, 5 24.5 11.4, 12 26 12; 9 35 4.4, 14 34.5 4.4; 14 27 10, 21 29 6.6, 27 30 4.6;"
        "28 30.6 4.5, 31 26.4 3.6, 33.6 22.4 2.7; 25 25 2, 21 18 2.6, 15 14.6 2;"
        "28 34 1.2, 32.6 36 1.1, 35.4 39.4 .7, 35 44 .15; 27 34 1.2, 24.4 37.6 1, 24.6 41.6 .6, 27 44.4 .15;"
        "-26 34 1, -30 30 .7, -30.6 17 .6, -31 12.6 1.5, -31.4 7 .2",
        (1.02, 0.72, 1.25),
    ),
    "reindeer": _Build(
        "-15 27.5 7, -5 26.5 7, 4 26 7.6, 10 27 7.8; 10 28 6.6, 17 31 5.2, 22 36 3.2; 19 31 3, 18 23.6 .4;"
        "22.6 36.6 3.2, 27 35.4 2.4, 31 34 1.8; 21 38 1, 17 41 .3; -21 31 1.4, -24.4 33.6 .5;"
        "22.6 39 .9, 18 45 .8, 14.6 52 .8, 16.4 58.6 .7, 22 63 .2; 22.4 40 .7, 27 42.6 .7, 30.6 46 .2;"
        "27 42.6 .6, 31.4 41.6 .2; 19 44 .7, 24 47.6 .6, 26 52.6 .2; 24 47.6 .5, 28.6 49.4 .2; 14.8 51 .6, 10 53 .2;"
        "15.4 56 .6, 13 62 .2; 16.6 58.4 .6, 23.6 58.4 .2; 18.4 60.4 .5, 18 65.4 .2",
        (0.87, 0.87, 0.85),
    ),
    "camel": _Build(
        "-15 38 6.6, -6 38.5 9, 3 37.5 9, 9 37 7.4; -12 41 5, -4 47 6.6, 4 42 6;"
        "10 37 6, 18 34.6 3.9, 24.4 38 3, 26.6 45 2.5, 27.6 52 2.6; 28 52.8 2.9, 32.4 53 2.2, 36 52 1.8;"
        "26.4 55 .9, 25 57.6 .3; -20.6 41 1, -23.6 36 .7, -24 30 1.2, -24.4 25 .2",
        (0.78, 1.24, 0.88),
    ),
    "elephant": _Build(
        "-18 35 14.6, -4 35 16.4, 9 36 15.4; 14 40 10, 23 43 9.6;"
        "27 42 6.4, 32 33 4, 33.4 22 2.8, 34 13 2.1, 37.6 8 1.7, 41.4 10.6 1.3; 28 34 1.4, 36 29.6 1.2, 44 32.6 .2;"
        "11 30 7, 12 15 4.6, 11.6 7 4, 11.8 3.4 4.4; 15 30 6, 20.6 17 4.3, 22 9 3.8, 22.6 3.4 4.2;"
        "-22 32 9, -23 17 5, -26.6 8 3.9, -27.4 3.4 4.2; -17 30 8, -13 16 4.8, -13 8 3.9, -12.4 3.4 4.3;"
        "-30 42 1.2, -34.6 34 .8, -35.6 23 .6, -36 20 1.2, -36.4 16 .2"
    ),
    "human": _Build(
        "0 24 3.7, 1.6 30 3.6, 4.4 36.4 4; 5 38 1.6, 7.4 42 1.5; 8.6 44.2 3.1, 8.8 43.6 3;"
        "0 24 3.4, 6 14 2.2, 6.6 9.6 2, 8.4 2 1.2; 8 1.3 1.3, 13 1 .9; 0 24 3.4, -2 13.6 2.2, -5 10 2, -9.6 4 1.2;"
        "-10 3.8 1.3, -6 1 .9; 5 37 2, 8.6 30 1.5, 16 32 1.2; 15.4 47 .6, 18.6 .5 .5; 3.4 46.6 .4, 9 47 1, 14 45.6 .4;"
        "8.6 47 2.4, 8.8 48 1.9; .6 27 3.6, -1 21 4.4"
    ),
}


class Silhouette(NamedTuple):
    """Two paths to fill, since they wind in opposite ways."""

    limbs: str
    ends: str


def _joints(limb: str) -> list[tuple[float, float, float]]:
    return [(float(x), -float(y), float(girth)) for x, y, girth in map(str.split, limb.split(","))]


def _outline(joints: list[tuple[float, float, float]]) -> str:
    left, right = [], []
    for at, (x, y, girth) in enumerate(joints):
        before, after = joints[max(0, at - 1)], joints[min(at + 1, len(joints) - 1)]
        turn = math.atan2(after[1] - before[1], after[0] - before[0])
        left.append((x + girth * math.sin(turn), y - girth * math.cos(turn)))
        right.append((x - girth * math.sin(turn), y + girth * math.cos(turn)))
    return smooth(left) + smooth(right[::-1]).replace("M", "L") + "Z"


def silhouette(beast: str) -> Silhouette:
    build = _BUILDS[beast]
    limbs = [_joints(limb) for limb in build.limbs.split(";")]
    if build.legs:
        along, up, stout = build.legs
        limbs += [[(x * along, y * up, girth * stout) for x, y, girth in _joints(leg)] for leg in _LEGS]
    ends = (paths.ellipse(x, y, r, r) for limb in limbs for x, y, r in (limb[0], limb[-1]) if r > 0.45)
    return Silhouette("".join(map(_outline, limbs)), "".join(ends))


def days_to_a_stone(days: int, room_for: int) -> int:
    """The least round number of days that a milestone must stand for, if all are to fit."""
    steps = (step * scale for scale in (1, 10, 100, 1000, 10_000) for step in (1, 2, 3, 5))
    return next(step for step in steps if days <= step * max(1, room_for))
