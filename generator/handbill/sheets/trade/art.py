"""The geometry of a trader's sea chart: lanes of numbered buoys, shores, and a whirlpool."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from handbill.art.curves import smooth
from handbill.art.scatter import Luck
from handbill.kit.geometry import Point
from handbill.kit.geometry.paths import short

__all__ = ["Lane", "apart", "island", "shore", "whirl"]


class Lane(NamedTuple):
    """A route that swings gently from `left` to `right`. Places on it are rolls, so 3.5 is between two buoys."""

    left: float
    right: float
    y: float
    swing: float
    phase: float
    buoys: int = 20

    @property
    def step(self) -> float:
        return (self.right - self.left) / (self.buoys - 1)

    def y_at(self, x: float) -> float:
        return self.y + self.swing * math.sin(self.phase + 6.6 * (x - self.left) / (self.right - self.left))

    def at(self, roll: float, below: float = 0) -> Point:
        x = self.left + (roll - 1) * self.step
        return x, self.y_at(x) + below

    def track(self, first: float, last: float, below: float = 0) -> str:
        count = max(2, round(last - first))
        return smooth([self.at(first + (last - first) * i / count, below) for i in range(count + 1)])


def apart(middles: Sequence[float], widths: Sequence[float], left: float, right: float) -> list[float]:
    """Middles for a row of labels, as near to where they were wanted as they can be without touching."""
    spots = list(middles)
    for _ in range(60):
        spots[0], spots[-1] = max(spots[0], left + widths[0] / 2), min(spots[-1], right - widths[-1] / 2)
        for i in range(len(spots) - 1):
            push = max(0, (widths[i] + widths[i + 1]) / 2 - (spots[i + 1] - spots[i])) / 2
            spots[i], spots[i + 1] = spots[i] - push, spots[i + 1] + push
    return spots


def _roughened(points: Sequence[Point], chance: Luck, finest: float) -> list[Point]:
    """Every leg is bent at its middle, again and again, so a coast is rough at several scales."""
    rough = [points[0]]
    for x, y in points[1:]:
        a, b = rough[-1]
        if math.dist((a, b), (x, y)) > finest:
            bend = chance.between(-0.24, 0.24)
            middle = (a + x) / 2 + (y - b) * bend, (b + y) / 2 - (x - a) * bend
            rough += _roughened([(a, b), middle, (x, y)], chance, finest)[1:]
        else:
            rough.append((x, y))
    return rough


def shore(corners: Sequence[Point], luck: int, finest: float) -> str:
    """A coast through these corners. It closes with a straight line, which a mainland keeps off the chart."""
    points = _roughened(corners, Luck(luck), finest)
    return "M" + " ".join(f"{short(x)} {short(y)}" for x, y in points) + "Z"


def island(x: float, y: float, across: float, down: float, luck: int, finest: float) -> str:
    chance = Luck(luck)
    reaches = [(math.tau * i / 12, chance.between(0.85, 1.12)) for i in range(12)]
    corners = [(x + across * r * math.cos(a), y + down * r * math.sin(a)) for a, r in reaches]
    return shore([*corners, corners[0]], luck, finest)


def whirl(radius: float, arms: int = 7) -> str:
    """A whirlpool about the origin, seen at a slant."""
    strokes = []
    for arm in range(arms):
        turns = [(math.tau * arm / arms + i * 0.55, radius * 0.1 * 1.26**i) for i in range(11 - arm % 2)]
        strokes.append(smooth([(r * math.cos(a), r * 0.45 * math.sin(a) - r * 0.12) for a, r in turns]))
    return "".join(strokes)
