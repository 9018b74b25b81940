"""A battlefield's ground as a block cut out of the earth, seen from above the party's right shoulder."""

from itertools import pairwise
from typing import NamedTuple

from handbill.art.hatching import hatch
from handbill.kit.geometry import Point
from handbill.kit.geometry.paths import through
from handbill.sheets.landscape.grounds import Ground

__all__ = ["block"]

_HALF = 4.5  # squares from the party to each side
_RISE = 0.08  # of a square's width, for each foot


class Strip(NamedTuple):
    """A slice of the surface along the party's way. It hides those behind it."""

    face: str
    lines: str
    shading: str


class Block(NamedTuple):
    strips: list[Strip]  # back to front
    sides: str
    earth: str  # hatching on the sides
    party: Point
    heading: Point  # the end of the arrow that shows its way


def _seen(x: float, y: float, feet: float) -> Point:
    return x * 0.95 - y * 0.5, x * 0.13 + y * 0.56 - feet * _RISE


def block(ground: Ground, left: float, top: float, wide: float, tall: float) -> Block:
    bends = {y for y, _ in ground.section if abs(y) < _HALF}
    cuts = 6 if wide > 80 else 3  # a small block would clog with ink
    marks = [_HALF * (2 * i / cuts - 1) for i in range(cuts + 1)]
    ys = sorted({-_HALF, *bends, *(y for y in marks if all(abs(y - bend) > 0.5 for bend in bends)), _HALF})
    floor = min(ground.height(x, y) for x in (-_HALF, _HALF) for y in ys) - 9
    extremes = [_seen(x, y, feet) for x in (-_HALF, _HALF) for y in ys for feet in (floor, ground.height(x, y))]
    (west, east), (north, south) = ((min(values), max(values)) for values in zip(*extremes, strict=True))
    scale = min(wide / (east - west), tall / (south - north))

    def at(x: float, y: float, feet: float | None = None) -> Point:
        across, down = _seen(x, y, ground.height(x, y) if feet is None else feet)
        return left + wide / 2 + (across - (west + east) / 2) * scale, top + tall / 2 + (
            down - (north + south) / 2
        ) * scale

    strips = []
    for far, near in pairwise(ys):
        corners = [at(-_HALF, far), at(_HALF, far), at(_HALF, near), at(-_HALF, near)]
        fall = ground.height(0, far) - ground.height(0, near)
        edges = [corners[1:3], [corners[3], corners[0]]] + [corners[:2]] * (far in bends or far == -_HALF)
        # Slopes that face the eye are hachured, the steeper the closer.
        many = 5 if fall / (near - far) > 4 else 3 if fall > 0 else 1
        ribs = [_HALF * (2 * i / (cuts * many) - 1) for i in range(1, cuts * many)]
        shading = through(corners[:2]) + "".join(through([at(x, far), at(x, near)]) for x in ribs)
        strips.append(Strip(through(corners, closed=True), "".join(map(through, edges)), shading))
    front = through([at(-_HALF, _HALF), at(_HALF, _HALF), at(_HALF, _HALF, floor), at(-_HALF, _HALF, floor)], True)
    end = through([*(at(_HALF, y) for y in ys), at(_HALF, _HALF, floor), at(_HALF, -_HALF, floor)], closed=True)
    return Block(strips, front + end, hatch(end, 1.7, 70) + hatch(front, 3.4, 7.8), at(0, 0), at(3.6, 0))
