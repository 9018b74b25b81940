"""What is already drawn where, and what it would cost to draw over it."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from handbill.kit.geometry.fields import Mask, clipped
from handbill.sheets.map.art.surface import Box, Points, Surface

_BAND = 16  # rows
_WORTH_BANDING = 20_000  # spots


def _running_totals(values: NDArray[Any], kind: type) -> NDArray[Any]:
    """Down each column, from a first row of noughts. numpy's own adds one number at a time, and this whole rows."""
    rows, band = len(values), _BAND if values.size > _WORTH_BANDING else 1
    totals: NDArray[Any] = np.zeros((rows // band * band + band, values.shape[1]), kind)
    totals[1 : rows + 1] = values
    bands = totals.reshape(len(totals) // band, band, -1)
    for row in range(1, band):
        bands[:, row] += bands[:, row - 1]
    bands[1:] += np.add.accumulate(bands[:-1, -1], 0, kind)[:, None]
    return totals[: rows + 1]


class Costs:
    """A cost for each spot, summed over many boxes at once."""

    def __init__(self, costs: NDArray[np.generic], cell: float, corner: tuple[int, int] = (0, 0)) -> None:
        """`corner` is the column and row of the first spot, if these are only part of the surface."""
        self.cell, self._corner = cell, corner
        # A mask's totals may wrap round: any box of under 65,536 spots still comes out right.
        kind = np.uint16 if costs.dtype == np.bool_ else np.int32
        self._sums = _running_totals(_running_totals(costs, kind).T, kind)  # by column, then row

    @classmethod
    def roughly(cls, taken: Mask, cell: float) -> "Costs":
        """For things so big that a quarter of the samples will do. It never misses what is taken."""
        for _ in range(2):
            halved = taken[::2].copy()
            halved[: len(taken) // 2] |= taken[1::2]
            taken = halved.T
        return cls(taken, 2 * cell)

    def under(self, left: Points, top: Points, right: Points, bottom: Points) -> Points:
        """In cost times square points."""
        (columns, rows), (across, down) = self._sums.shape, self._corner
        x0, x1, y0, y1 = (
            clipped(edge / self.cell + more, 0, count - 1).astype(np.intp)
            for edge, more, count in (
                (left, -across, columns),
                (right, 1 - across, columns),
                (top, -down, rows),
                (bottom, 1 - down, rows),
            )
        )
        return np.asarray(self._between(x0 * rows, y0, x1 * rows, y1) * self.cell**2)

    def under_each(self, edges: Points) -> Points:
        """As `under`, summed over the first axis of each edge. A box that leaves the surface gets any cost at all."""
        cells = (edges * (1 / self.cell)).astype(np.int32)
        cells[2:] += 1
        cells[::2] *= self._sums.shape[1]
        total: Points = self._between(*cells).sum(axis=0, dtype=np.int32) * self.cell**2
        return total

    def _between(self, *edges: NDArray[np.integer]) -> NDArray[np.integer]:
        (x0, y0, x1, y1), at = edges, self._sums.take
        a, b, c, d = (at(row + column, mode="clip") for row in (y0, y1) for column in (x0, x1))
        return np.asarray(a - b - c + d)


class Room:
    """Which of the surface is taken."""

    def __init__(self, surface: Surface, taken: Mask, cell: float) -> None:
        self.surface, self.taken, self.cell = surface, taken, cell
        self._right, self._bottom = surface.w - 1, surface.h - 1

    def _under(self, left: float, top: float, right: float, bottom: float) -> Mask:
        cell = self.cell
        return self.taken[
            int(top / cell) if top > 0 else 0 : int(bottom / cell) + 1,
            int(left / cell) if left > 0 else 0 : int(right / cell) + 1,
        ]

    def free(self, box: Box) -> bool:
        left, top, right, bottom = box
        inside = left >= 1 and top >= 1 and right <= self._right and bottom <= self._bottom
        return inside and 1 not in self._under(left, top, right, bottom).tobytes()

    def which_free(self, left: Points, top: Points, right: Points, bottom: Points) -> Mask:
        """`free`, for many boxes at once."""
        inside: Mask = (left >= 1) & (top >= 1) & (right <= self._right) & (bottom <= self._bottom)
        if not inside.any():
            return inside
        x, y = max(0, float(left.min())), max(0, float(top.min()))
        part = self._under(x, y, float(right.max()), float(bottom.max()))
        taken = Costs(part, self.cell, (int(x / self.cell), int(y / self.cell)))
        inside &= taken.under(left, top, right, bottom) == 0
        return inside

    def count(self, box: Box) -> int:
        return self._under(*box).tobytes().count(1)

    def take(self, box: Box, margin: float = 0) -> None:
        left, top, right, bottom = box
        self._under(left - margin, top - margin, right + margin, bottom + margin).fill(True)

    def plus(self, taken: Mask) -> "Room":
        return Room(self.surface, self.taken | taken, self.cell)

    def inset(self, border: float) -> "Room":
        outside, edge = np.ones_like(self.taken), math.ceil(border / self.cell)
        outside[edge : outside.shape[0] - edge - 1, edge : outside.shape[1] - edge - 1] = False
        return self.plus(outside)
