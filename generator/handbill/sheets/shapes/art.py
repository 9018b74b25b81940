"""The shape-shifters' wheel: where its medallions lie, and the lines between them. Its centre is the origin."""

import math
from typing import NamedTuple

from handbill.art.curves import polar
from handbill.errors import HandbillError
from handbill.kit.geometry import Point, paths
from handbill.typeset.fonts import Fonts, house_fonts

__all__ = ["fits", "link", "seat", "serpent"]

# As shares of the wheel's radius, from the rim inward.
_ORBITS = (0.815, 0.585, 0.39, 0)
_MEDALLIONS = (0.126, 0.127, 0.134, 0.147)
LEAST_NAME_ROOM = 5.2  # ems of the smallest type, across a medallion on small paper


class Seat(NamedTuple):
    x: float
    y: float
    r: float
    orbit: float
    degrees: float


class Link(NamedTuple):
    path: str  # from edge to edge, with a gap for its number
    tag: Point


class Serpent(NamedTuple):
    body: str
    scales: str


def seat(radius: float, ring: int, sixteenths: int) -> Seat:
    orbit, degrees = radius * _ORBITS[ring], sixteenths * 22.5
    return Seat(*polar(0, 0, orbit, degrees), radius * _MEDALLIONS[ring], orbit, degrees)


def link(start: Seat, end: Seat, tag: float) -> Link:
    """Clockwise round a ring, or straight from one ring to the next. `tag` is the radius of its number."""
    if start.orbit == end.orbit:
        edge, gap = (math.degrees(2 * math.asin(r / 2 / start.orbit)) for r in (start.r, tag))
        sweep = (end.degrees - start.degrees) % 360
        turns = (edge, sweep / 2 - gap, sweep / 2, sweep / 2 + gap, sweep - edge)
        a, b, middle, c, d = (polar(0, 0, start.orbit, start.degrees + turn) for turn in turns)
        arc = f"A{start.orbit:.2f} {start.orbit:.2f} 0 0 1"
        return Link("".join(f"{paths.through([one])}{arc} {x:.2f} {y:.2f}" for one, (x, y) in ((a, b), (c, d))), middle)
    long = math.dist(start[:2], end[:2])
    half = (start.r + long - end.r) / 2
    steps = (start.r, max(start.r, half - tag), half, min(long - end.r, half + tag), long - end.r)
    a, b, middle, c, d = (
        (start.x + (end.x - start.x) * s / long, start.y + (end.y - start.y) * s / long) for s in steps
    )
    return Link(paths.through([a, b]) + paths.through([c, d]), middle)


def serpent(orbit: float, girth: float) -> Serpent:
    """A body that runs clockwise from the top, and tapers back to it."""

    def half(degrees: float) -> float:
        return girth / 2 * min(1, 0.22 + (360 - degrees) / 70)

    turns = range(0, 361, 3)
    sides = ([polar(0, 0, orbit + side * half(turn), turn) for turn in turns] for side in (1, -1))
    step, scales = math.degrees(girth * 0.62 / orbit), []
    for turn in (step * i for i in range(int(350 / step))):
        points = ((-1, 0), (0, step), (1, 0))
        scales.append(paths.through(polar(0, 0, orbit + side * half(turn), turn + on) for side, on in points))
    return Serpent(paths.through(next(sides) + next(sides)[::-1], closed=True), "".join(scales))


def fits(name: str, room: float = LEAST_NAME_ROOM, fonts: Fonts | None = None) -> bool:
    """Whether a name is narrow enough for a medallion that has so many ems of `room`."""
    try:
        return (fonts or house_fonts()).width(name, "text", 1) <= room
    except HandbillError:  # only a font that was not given has its letters, and such scripts are set an em apart
        return len(name) <= room
