"""The rose window of the colours."""

import math

from handbill.art.curves import polar
from handbill.kit.geometry import paths

__all__ = ["lancet"]


def lancet(x: float, y: float, inner: float, outer: float, bearing: float, half: float) -> str:
    """A light of a rose window round `(x, y)`: a pointed arch, `half` degrees to either side of its bearing."""
    spring = outer - min((outer - inner) * 0.5, outer * math.radians(half) * 1.25)
    sill = [polar(x, y, inner, bearing + half * (1 - at / 3)) for at in range(7)]
    turns = [at / 8 * math.pi / 3 for at in range(9)]
    arch = [
        (spring + (outer - spring) * math.sin(t) / math.sin(turns[-1]), half * (2 * math.cos(t) - 1)) for t in turns
    ]
    left = [polar(x, y, radius, bearing - aside) for radius, aside in arch]
    right = [polar(x, y, radius, bearing + aside) for radius, aside in reversed(arch[:-1])]
    return paths.through([*sill, *left, *right], closed=True)
