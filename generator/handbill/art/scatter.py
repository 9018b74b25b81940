"""Things strewn at random, but the same way every time."""

import random
from collections.abc import Sequence
from typing import TypeVar

from handbill.kit.geometry import Point

__all__ = ["Luck", "scatter"]

T = TypeVar("T")


class Luck:
    """Quick chance for decoration. It uses only `random()`, the one part of `random` that Python keeps stable."""

    def __init__(self, number: int) -> None:
        self.fraction = random.Random(number).random

    def between(self, low: float, high: float) -> float:
        return low + (high - low) * self.fraction()

    def pick(self, things: Sequence[T]) -> T:
        return things[int(self.fraction() * len(things))]


def scatter(
    width: float, height: float, size: Point, avoid: Sequence[Sequence[float]] = (), luck: int = 0, tries: int = 400
) -> list[Point]:
    """Centres for things of one size that touch neither each other nor the `(x, y, width, height)` boxes in `avoid`.

    They come back to front, so that each may hide what is behind it.
    """
    chance = Luck(luck)
    wide, tall = size
    taken = [(x + w / 2, y + h / 2, (w + wide) / 2, (h + tall) / 2) for x, y, w, h in avoid]
    spots: list[Point] = []
    for _ in range(tries if width >= wide and height >= tall else 0):
        x, y = chance.between(wide / 2, width - wide / 2), chance.between(tall / 2, height - tall / 2)
        if not any(abs(x - a) < across and abs(y - b) < down for a, b, across, down in taken):
            taken.append((x, y, wide, tall))
            spots.append((x, y))
    return sorted(spots, key=lambda spot: spot[1])
