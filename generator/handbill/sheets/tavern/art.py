"""The tavern's star-shaped board, and the poppies of its dice game."""

import math
from typing import NamedTuple

from handbill.art.curves import polar
from handbill.art.dials import spokes
from handbill.art.penwork import Stroke, dots, line, moved, piece, solid
from handbill.art.scatter import Luck
from handbill.kit.geometry import Point, paths

__all__ = ["meadow", "poppy", "star"]

COIN = 27  # the radius of a cent or a penny, near enough, in real points
_WAIST = (3 - math.sqrt(5)) / 2  # how far out a five-pointed star's lines cross
_LEAF = "M0 0L4-5l0-5 4 2 2-7 3 3 4-7 2 3 7-4-2 7 3 1-7 5 2 2-8 3 1 2Z"


class Star(NamedTuple):
    centre: Point
    radius: float
    spot: float  # the radius of each
    spots: list[Point]  # its five points, then its five crossings
    lines: str
    notches: list[Point]  # the clear places between its points


def star(width: float, height: float) -> Star:
    across, down = 2 * math.sin(math.radians(72)), 1 + math.cos(math.radians(36))
    spot = max(COIN, min(width, height) * 0.085)
    radius = min((width - 2 * spot - 2) / across, (height - 2 * spot - 2) / down)
    x, y = width / 2, (height - radius * down) / 2 + radius
    points = [polar(x, y, radius, 72 * i) for i in range(5)]
    crossings, notches = ([polar(x, y, radius * out, 36 + 72 * i) for i in range(5)] for out in (_WAIST, 0.8))
    return Star((x, y), radius, spot, points + crossings, paths.through(points[::2] + points[1::2], True), notches)


def poppy(x: float, y: float, radius: float, ground: float, luck: int) -> list[Stroke]:
    """A flower that faces us from a point, on a stem down to the ground."""
    chance, tall = Luck(luck), ground - y
    sway = chance.pick((-1, 1)) * radius * 0.35
    strokes = line(f"M{x} {y}C{x + sway} {y + tall * 0.5} {x - sway} {y + tall * 0.7} {x} {ground}", "heavy")
    for i, up in enumerate(range(2, int(tall - radius * 1.75), int(radius * 0.6))):
        size = radius / 30 * max(0.88**i, 0.55)
        strokes += solid(moved(_LEAF, x - sway * min(0.25, up / tall), ground - up, size * (-1) ** (i + luck), size))
    petal = "M0 0L-58-42C-82-66-52-92-34-90Q-18-104 0-97 20-104 36-89C56-90 80-64 58-42Z"
    first = chance.between(0, 90)
    for turn in (0, 180, 90, 270):
        strokes += piece(moved(petal, x, y, radius / 100, degrees=first + turn), shade=radius * 0.1)
    bearings = range(0, 360, 12)
    strokes += line(spokes(x, y, radius * 0.4, radius * 0.68, bearings), "hair")
    return strokes + solid(dots((polar(x, y, radius * 0.7, turn) for turn in bearings), round(radius * 0.03, 2)))


def meadow(width: float, ground: float, tall: float) -> str:
    chance, blades = Luck(5), []
    for i in range(2, int(width / 2.6) - 1):
        high, lean = tall * chance.between(0.25, 1), chance.between(-0.35, 0.35) * tall
        blades.append(f"M{i * 2.6:.1f} {ground:.1f}q0 {-high * 0.6:.1f} {lean:.1f} {-high:.1f}")
    return "".join(blades)
