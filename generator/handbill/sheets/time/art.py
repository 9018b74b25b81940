"""The skyline behind the wilderness's dials."""

from handbill.art.scatter import Luck
from handbill.kit.geometry.paths import through

__all__ = ["peak"]


def peak(half: float, height: float, luck: int) -> tuple[str, str, str]:
    """A mountain that stands on the origin: its outline, its ridge, and the face that is in shadow."""
    chance = Luck(luck)

    def slope(reach: float, rough: float) -> list[tuple[float, float]]:
        steps = ((0.2, rough), (0.36, -rough), (0.55, rough), (0.76, -rough))
        jogs = [(reach * down**1.15 + jog * chance.between(0.4, 1), height * (down - 1)) for down, jog in steps]
        return [(0, -height), *jogs, (reach, 0)]

    left, ridge, right = slope(-half, half * 0.06), slope(half * 0.2, -half * 0.12), slope(half, half * 0.06)
    return through(left[::-1] + right[1:]), through(ridge[:-1]), through(ridge + right[::-1], closed=True)
