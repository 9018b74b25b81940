"""The sectors and spokes of a dial."""

from collections.abc import Sequence

from handbill.art.curves import polar
from handbill.kit.geometry.paths import through

__all__ = ["sector", "spokes"]


def sector(x: float, y: float, radius: float, start: float, end: float) -> str:
    """A wedge between two bearings, clockwise."""
    (ax, ay), (bx, by) = polar(x, y, radius, start), polar(x, y, radius, end)
    return f"M{x} {y}L{ax} {ay}A{radius} {radius} 0 {int(end - start > 180)} 1 {bx} {by}Z"


def spokes(x: float, y: float, inner: float, outer: float, bearings: Sequence[float]) -> str:
    return "".join(through([polar(x, y, inner, turn), polar(x, y, outer, turn)]) for turn in bearings)
