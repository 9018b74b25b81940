"""A cliff: its skyline, the buttresses of its face, and the places where gear hangs on it."""

import math
from itertools import pairwise
from typing import NamedTuple

from handbill.art.hatching import hatch
from handbill.art.scatter import Luck
from handbill.kit.geometry import Point, paths

__all__ = ["buttress", "courses", "hangings", "ledge", "peak", "skyline"]

WIDE, TALL = 150, 122  # what a piece of gear and its tag take up
STAGGER = 0.3  # of a row, that every other column hangs lower


class Rock(NamedTuple):
    body: str  # to be filled white, hiding what is behind
    edges: str
    shade: str


class Ledge(NamedTuple):
    top: str
    blocks: str
    icicles: str


class Skyline(NamedTuple):
    outline: str
    route: str  # from the foot of the cliff to the summit
    summit: Point


class Hangings(NamedTuple):
    scale: float
    corners: list[Point]


def _jagged(corners: list[Point], step: float, rough: float, chance: Luck) -> list[Point]:
    points = []
    for (ax, ay), (bx, by) in pairwise(corners):
        count = max(1, round(math.dist((ax, ay), (bx, by)) / step))
        for i in range(count):
            off = rough * chance.between(0.2, 1) * (-1) ** i * (i > 0)
            points.append((ax + (bx - ax) * i / count + off, ay + (by - ay) * i / count + off * chance.between(-1, 1)))
    return [*points, corners[-1]]


def skyline(width: float, height: float, lean: float, cap: float) -> Skyline:
    """A wall that leans in by `lean` as it rises, under a summit `cap` high."""
    summit = (lean + (width - lean) * 0.36, cap * 0.2)
    wall = [(lean * 0.2, height), (lean * 0.45, height * 0.62), (lean * 0.66, cap * 1.1)]
    ridge = [summit, (width * 0.68, cap * 0.72), (width * 0.78, cap * 0.52), (width, cap * 1.05)]
    points = _jagged(wall + ridge, 13, 3.6, Luck(4))
    route = [(x + lean * 0.1, y - 4) for x, y in wall] + [(summit[0] - 6, summit[1] + 10)]
    return Skyline(
        paths.through([*points, (width + 9, height + 9), (9, height + 9)], True), paths.through(route), summit
    )


def buttress(wide: float, tall: float, luck: int) -> Rock:
    """A pillar of rock that hangs from its origin, lit from the left, and fades out at its foot."""
    chance = Luck(luck)
    top = (chance.between(-0.15, 0.1) * wide, 0.0)
    left = _jagged([top, (-wide * 0.38, tall * chance.between(0.1, 0.2)), (-wide * 0.52, tall * 0.8)], 13, 2, chance)
    right = _jagged([top, (wide * 0.36, tall * chance.between(0.12, 0.25)), (wide * 0.5, tall * 0.85)], 13, 2, chance)
    ridge = _jagged([top, (wide * 0.1, tall * 0.3), (wide * 0.2, tall)], 11, 2.6, chance)
    cracks = [
        _jagged([(x * wide, y * tall), (x * wide - 3, (y + 0.3) * tall)], 8, 1.3, chance)
        for x, y in ((-0.2, chance.between(0.2, 0.4)), (-0.05, chance.between(0.45, 0.6)))
    ]
    edges = "".join(map(paths.through, (left, right, ridge[:-2], *cracks)))
    return Rock(paths.through(left + right[::-1], True), edges, hatch(paths.through(ridge + right[::-1], True), 3, 68))


def peak(wide: float, tall: float, luck: int) -> Rock:
    """A far mountain that stands on its origin, with a shoulder on each side and gullies down its lit face."""
    chance = Luck(luck)

    def slope(*bends: Point) -> list[Point]:
        corners = [
            ((x + chance.between(-0.015, 0.015)) * wide, -(y + chance.between(0, 0.05)) * tall) for x, y in bends
        ]
        return _jagged([(0, -tall), *corners[:-1], (corners[-1][0], 0)], 9, 1.8, chance)

    left = slope((-0.09, 0.72), (-0.17, 0.6), (-0.22, 0.63), (-0.33, 0.26), (-0.5, 0))
    right = slope((0.07, 0.8), (0.13, 0.76), (0.24, 0.42), (0.3, 0.43), (0.5, 0))
    ridge = slope((-0.015, 0.74), (0.06, 0.55), (0.01, 0.36), (0.1, 0.16), (0.06, 0))
    shadows, spurs = [ridge + right[::-1]], []
    for x, y in ((-0.22, 0.62), (-0.07, 0.62), (-0.11, 0.32), (-0.29, 0.24)):
        bends = ((x, y), (x - 0.02, y * 0.7), (x - 0.005, y * 0.55), (x - 0.04, y * 0.2))
        spurs.append(_jagged([(across * wide, -up * tall) for across, up in bends], 9, 1.2, chance))
        shadows.append([*spurs[-1], ((x + 0.035) * wide, -y * 0.62 * tall)])
    edges = "".join(map(paths.through, (left, right, ridge, *spurs)))
    shade = hatch("".join(paths.through(shadow, True) for shadow in shadows), 2.7, 55)
    return Rock(paths.through(left + right[::-1], True), edges, shade)


def courses(width: float, top: float, bottom: float, wide: float, tall: float) -> list[Point]:
    """Where the buttresses stand, back to front."""
    chance = Luck(8)
    spots = [
        (
            round((column + row % 2 / 2 + chance.between(-0.2, 0.2)) * wide),
            round(top + (row + chance.fraction()) * tall),
        )
        for row in range(math.ceil((bottom - top) / tall))
        for column in range(math.ceil(width / wide) + 1)
    ]
    return sorted(spots, key=lambda spot: spot[1])


def ledge(wide: float, luck: int) -> Ledge:
    """A shelf of rock that runs right from its origin."""
    chance = Luck(luck)
    cuts = [0, *((i + chance.between(-0.3, 0.3)) * wide / 6 for i in range(1, 6)), wide]
    lip = [(x, chance.between(-1.5, 2.5)) for x in cuts]
    back = [(wide - 9, -7), (wide * 0.6, chance.between(-11, -7)), (wide * 0.3, chance.between(-10, -6)), (12, -8)]
    blocks, icicles = [], []
    for (ax, ay), (bx, by) in pairwise(lip):
        deep, drip = chance.between(8, 15), chance.between(ax + 3, bx - 9)
        blocks.append(paths.through([(ax, ay), (bx, by), (bx - 3, deep * 0.7), (ax + 5, deep)], True))
        icicles.append(f"M{drip:.1f} 0l1.8 {chance.between(9, 15):.1f}L{drip + 3.6:.1f} 3l1.4 6L{drip + 7:.1f} 0Z")
    return Ledge(paths.through(lip + back, True), "".join(blocks), "".join(icicles[luck % 2 :: 2]))


def hangings(count: int, x: float, y: float, width: float, height: float) -> Hangings:
    """The top left corner for each piece of gear, in however many staggered columns show them largest."""

    def scale(columns: int) -> float:
        return min(width / columns / WIDE, height / (math.ceil(count / columns) + STAGGER) / TALL, 1.5)

    columns = max(range(1, 5), key=scale)
    k, rows = scale(columns), math.ceil(count / columns)
    across, down = width / columns, height / (rows + STAGGER)
    corners = []
    for i in range(count):
        row, column = divmod(i, columns)
        column += (columns - min(columns, count - row * columns)) // 2
        corners.append((x + (column + 0.5) * across - WIDE * k / 2, y + (row + column % 2 * STAGGER) * down))
    return Hangings(k, corners)
