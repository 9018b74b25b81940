"""Colours in one ink, as heralds engrave them: a hatching for each, cut to any shape."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from handbill.art.hatching import hatch
from handbill.kit.geometry import Point, paths

__all__ = ["tincture"]

# Ruled hatchings: the gap between lines, and their slopes.
_RULED = {
    "sable": (2.6, (0, 90)),
    "azure": (2.6, (0,)),
    "gules": (2.6, (90,)),
    "vert": (2.6, (45,)),
    "purpure": (2.6, (-45,)),
    "brunatre": (3.6, (90, 45)),
    "lattice": (4.0, (45, -45)),
}
# Strewn hatchings: the steps across and down, how far a mark reaches, and the mark from its centre.
_STREWN: dict[str, tuple[float, float, float, Callable[[float], str]]] = {
    "or": (3.6, 3.1, 0.3, lambda u: "h.01"),
    "cendree": (5.6, 2.6, 1.4, lambda u: f"m{-1.6 * u:.2f} 0h{3.2 * u:.2f}"),
    "crosses": (6.4, 4.6, 1.4, lambda u: f"m{-1.5 * u:.2f} 0h{3 * u:.2f}m{-1.5 * u:.2f} {-1.5 * u:.2f}v{3 * u:.2f}"),
    "rings": (
        5.6,
        4.8,
        1.2,
        lambda u: "m{0:.2f} 0c0 {1:.2f} {2:.2f} {1:.2f} {2:.2f} 0c0 {3:.2f} {4:.2f} {3:.2f} {4:.2f} 0".format(
            -1.5 * u, 2 * u, 3 * u, -2 * u, -3 * u
        ),
    ),
    "glints": (
        11,
        7.5,
        2,
        lambda u: "m{0:.2f} {1:.2f}l{2:.2f} {3:.2f}m{4:.2f} {5:.2f}l{1:.2f} {0:.2f}".format(
            -2 * u, 2 * u, 3.6 * u, -4 * u, -1.2 * u, 3.6 * u
        ),
    ),
}


class Tincture(NamedTuple):
    lines: str
    dots: str  # to be stroked thickly, with round caps


def _rows(shape: str, gap: float, minus: Sequence[str]) -> Iterator[tuple[float, float, float]]:
    """The left, right and height of each level stretch inside the shape."""
    for (left, y), (right, _) in paths.flatten(hatch(shape, gap, 0, minus)):
        yield left, right, y


def _spots(shape: str, across: float, down: float, reach: float, minus: Sequence[str]) -> Iterator[Point]:
    for left, right, y in _rows(shape, down, minus):
        shift = round(y / down) % 2 / 2
        for step in range(math.ceil((left + reach) / across - shift), math.floor((right - reach) / across - shift) + 1):
            yield (step + shift) * across, y


def _rippled(shape: str, step: float, gap: float, swings: Sequence[float], minus: Sequence[str]) -> str:
    strokes = []
    for left, right, y in _rows(shape, gap, minus):
        steps = range(math.ceil(left / step), math.floor(right / step) + 1)
        if len(steps) > 1:
            strokes.append(paths.through((at * step, y + swings[at % len(swings)]) for at in steps))
    return "".join(strokes)


def tincture(name: str, shape: str, unit: float = 1, minus: Sequence[str] = ()) -> Tincture:
    """`unit` is a point, in the shape's own measure. Argent, and any name that is not known, is left plain."""
    if name in _RULED:
        gap, slopes = _RULED[name]
        return Tincture("".join(hatch(shape, gap * unit, slope, minus) for slope in slopes), "")
    if name in _STREWN:
        across, down, reach, mark = _STREWN[name]
        drawn = mark(unit)
        spots = _spots(shape, across * unit, down * unit, reach * unit, minus)
        marks = "".join(f"M{x:.1f} {y:.1f}{drawn}" for x, y in spots)
        return Tincture("", marks) if name == "or" else Tincture(marks, "")
    if name == "orange":
        # Red's lines, with yellow's dots between them.
        gap = 4.6 * unit
        spans = _rows(shape, 2.8 * unit, minus)
        dots = (
            f"M{(step + 0.5) * gap:.1f} {y:.1f}h.01"
            for left, right, y in spans
            for step in range(math.ceil(left / gap - 0.5), math.floor(right / gap - 0.5) + 1)
        )
        return Tincture(hatch(shape, gap, 90, minus), "".join(dots))
    if name == "waves":
        swings = [0.85 * unit * math.sin(math.tau * at / 6) for at in range(6)]
        return Tincture(_rippled(shape, 1.5 * unit, 3.4 * unit, swings, minus), "")
    if name == "chevrons":
        return Tincture(_rippled(shape, 2.2 * unit, 4.6 * unit, (-1.2 * unit, 1.2 * unit), minus), "")
    return Tincture("", "")
