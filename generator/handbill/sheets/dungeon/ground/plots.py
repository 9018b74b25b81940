"""A level cut into plots, one for each room and a few to spare."""

from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise
from typing import NamedTuple

from handbill.kit.dice import Dice
from handbill.kit.geometry import Point

Box = tuple[int, int, int, int]  # left, top, right, bottom


class DoesNotWork(Exception):
    """This try cannot be finished, and the next may."""


class Plot(NamedTuple):
    level: int
    box: Box
    use: str = "room"  # or gate, heart, junction or spare

    @property
    def middle(self) -> Point:
        return (self.box[0] + self.box[2]) / 2, (self.box[1] + self.box[3]) / 2


class Border(NamedTuple):
    """Where two plots meet. The first is to the left of the second, or above it."""

    plots: tuple[int, int]
    axis: int  # that crosses it
    at: int
    span: range  # the squares along it

    def point(self, along: float, beyond: float = 0) -> Point:
        return (self.at + beyond, along + 0.5) if self.axis == 0 else (along + 0.5, self.at + beyond)

    @property
    def heading(self) -> Point:
        return (1.0, 0.0) if self.axis == 0 else (0.0, 1.0)


def cut(box: Box, weights: Sequence[int], least: int, dice: Dice) -> list[Box]:
    """A box for each weight, in their order, with no side under `least`."""
    if len(weights) == 1:
        return [box]
    left, top, right, bottom = box
    total, axis = sum(weights), int((right - left) * 4 < (bottom - top) * 5)
    even = min(range(1, len(weights)), key=lambda count: abs(2 * sum(weights[:count]) - total))
    count = max(1, min(len(weights) - 1, even + dice.pick((-1, 0, 0, 1)) * (len(weights) > 4)))
    low, high = box[axis], box[axis + 2]
    if high - low < 2 * least:
        raise DoesNotWork
    at = max(low + least, min(high - least, low + ((high - low) * sum(weights[:count]) + total // 2) // total))
    first, second = ((left, top, at, bottom), (at, top, right, bottom))
    if axis:
        first, second = (left, top, right, at), (left, at, right, bottom)
    return cut(first, weights[:count], least, dice) + cut(second, weights[count:], least, dice)


def borders(plots: Sequence[Plot], margin: int) -> Iterator[Border]:
    """Those that are long enough for a way through, `margin` from any corner."""
    for pair in combinations(range(len(plots)), 2):
        for (a, b), axis in ((order, axis) for order in (pair, pair[::-1]) for axis in (0, 1)):
            one, other, along = plots[a].box, plots[b].box, 1 - axis
            span = range(max(one[along], other[along]) + margin, min(one[along + 2], other[along + 2]) - margin)
            if plots[a].level == plots[b].level and one[axis + 2] == other[axis] and span:
                yield Border((a, b), axis, other[axis], span)


def corners(box: Sequence[float]) -> list[Point]:
    left, top, right, bottom = box
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def within(outline: Sequence[Point], box: Sequence[float]) -> list[Point]:
    """The part of a convex outline that lies in a box."""
    kept = list(outline)
    for side, edge in enumerate(box):
        axis, sign, points, kept = side % 2, 1 if side < 2 else -1, kept, []
        for a, b in pairwise([*points, *points[:1]]):
            here, there = (a[axis] - edge) * sign, (b[axis] - edge) * sign
            kept += [a] * (here >= 0)
            if here * there < 0:
                share = here / (here - there)
                kept.append((a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share))
    return kept
