"""Marching squares: the rings round the positive part of a field, with the same bits on every machine."""

from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from handbill.kit.geometry.lines import Line

Numbers = NDArray[np.intp]

# For each pattern of a square's corners (1 top left, then clockwise), the sides by which an outline enters and leaves.
_TOP, _RIGHT, _BOTTOM, _LEFT = range(4)
_WAYS = {
    1: [(_TOP, _LEFT)],
    2: [(_RIGHT, _TOP)],
    3: [(_RIGHT, _LEFT)],
    4: [(_BOTTOM, _RIGHT)],
    5: [(_TOP, _LEFT), (_BOTTOM, _RIGHT)],
    6: [(_BOTTOM, _TOP)],
    7: [(_BOTTOM, _LEFT)],
    8: [(_LEFT, _BOTTOM)],
    9: [(_TOP, _BOTTOM)],
    10: [(_RIGHT, _TOP), (_LEFT, _BOTTOM)],
    11: [(_RIGHT, _BOTTOM)],
    12: [(_LEFT, _RIGHT)],
    13: [(_TOP, _RIGHT)],
    14: [(_LEFT, _TOP)],
}
_NONE = (-1, -1)
_TWO_WAYS = np.array([[*_WAYS.get(pattern, []), _NONE, _NONE][:2] for pattern in range(16)])


class Ring:
    def __init__(self, x: NDArray[np.float64], y: NDArray[np.float64], sides: Numbers, area: float) -> None:
        self._x, self._y = x, y
        self.sides = sides  # of the grid, that it crosses: twice a sample's number for the side to its right, +1 below
        self.area = area  # positive for one that runs clockwise on the page

    @cached_property
    def line(self) -> Line:
        return Line(zip(self._x.tolist(), self._y.tolist(), strict=True))


def _walked(inside: NDArray[np.bool_]) -> tuple[Numbers, list[int]]:
    """The sides that each outline crosses, one outline after another, and where in that list each begins and ends."""
    bits = inside.view(np.uint8)
    patterns = bits[:-1, :-1] + 2 * bits[:-1, 1:] + 4 * bits[1:, 1:] + 8 * bits[1:, :-1]
    crossed = np.flatnonzero((patterns != 0) & (patterns != 15))
    ways = _TWO_WAYS.take(patterns.take(crossed), axis=0).reshape(-1, 2)
    squares = (2 * (crossed + crossed // patterns.shape[1])).repeat(2)
    used = np.flatnonzero(ways[:, 0] >= 0)
    steps = np.array([0, 3, 2 * inside.shape[1], 1]).take(ways.take(used, axis=0).T) + squares.take(used)
    onward = dict(zip(*steps.tolist(), strict=True))
    sides, ends = [], [0]
    while onward:
        start, side = onward.popitem()
        sides.append(start)
        while side != start:
            sides.append(side)
            side = onward.pop(side)
        ends.append(len(sides))
    return np.array(sides, dtype=np.intp), ends


def _neighbours(ends: list[int]) -> tuple[Numbers, Numbers]:
    """For each point of some rings, the point before it and the point after."""
    before, after = np.arange(-1, ends[-1] - 1), np.arange(1, ends[-1] + 1)
    for start, end in pairwise(ends):
        if start < end:
            before[start], after[end - 1] = end - 1, start
    return before, after


def rings(padded: NDArray[np.float64], per_unit: float, width: float, height: float) -> list[Ring]:
    """`padded` is a field with a negative border, one sample wide, outside its width and height."""
    sides, crossings = _walked(padded > 0)
    first, down = sides >> 1, sides & 1
    row, column = np.divmod(first, padded.shape[1])
    a, b = padded.take(first), padded.take(first + 1 + down * (padded.shape[1] - 1))
    t = (a / (a - b)).clip(0.04, 0.96)  # never on a sample, where two outlines could touch
    x = ((column - 1 + t * (1 - down)) / per_unit).clip(0.0, width)
    y = ((row - 1 + t * down) / per_unit).clip(0.0, height)

    before, _ = _neighbours(crossings)
    moves = np.flatnonzero((x != x.take(before)) | (y != y.take(before)))
    x, y, ends = x.take(moves), y.take(moves), moves.searchsorted(crossings).tolist()
    before, after = _neighbours(ends)
    upright, level = ((axis.take(before) == axis) & (axis.take(after) == axis) for axis in (x, y))
    turns = np.flatnonzero(~(upright | level))
    x, y = (np.rint(axis.take(turns) * 1000) / 1000 for axis in (x, y))
    ends = turns.searchsorted(ends).tolist()
    _, after = _neighbours(ends)
    swept = x * y.take(after) - y * x.take(after)
    return [
        # Unlike `sum`, `cumsum` adds in a fixed order.
        Ring(x[start:end], y[start:end], sides[slice(*own)], float(swept[start:end].cumsum()[-1]) / 2)
        for (start, end), own in zip(pairwise(ends), pairwise(crossings), strict=True)
        if end - start >= 3
    ]
