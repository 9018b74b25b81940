"""The hexes or squares that a map is divided into.

The land is stretched, by at most half a cell a side, so that the cells come out whole. It is stretched alike on paper
and for a virtual tabletop, so that a place is in the same cell on both.
"""

from dataclasses import dataclass
from math import sqrt
from typing import TYPE_CHECKING

from handbill.kit.geometry import Point, lines

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from handbill.kit.geometry.fields import Field

# Flat-topped hexes, in shares of a hex's height: from one column to the next, and from its middle to a point.
HEX_COLUMN, HEX_POINT = sqrt(3) / 2, 1 / sqrt(3)


@dataclass(frozen=True)
class Lattice:
    hexes: bool
    columns: int
    rows: int
    region: tuple[int, int]

    @classmethod
    def over(cls, region: tuple[int, int], cell_units: float, hexes: bool) -> "Lattice":
        across, down = (side / cell_units for side in region)
        if hexes:
            across, down = (across - HEX_POINT / 2) / HEX_COLUMN, down - 0.499
        return cls(hexes, round(across), round(down), region)

    @property
    def size(self) -> Point:
        """Across and down, in cells. Every other column of hexes hangs half a hex lower."""
        return (self.columns * HEX_COLUMN + HEX_POINT / 2, self.rows + 0.5) if self.hexes else (self.columns, self.rows)

    def middle(self, column: int, row: int) -> Point:
        if self.hexes:
            return HEX_POINT + column * HEX_COLUMN, row + 0.5 + column % 2 / 2
        return column + 0.5, row + 0.5

    def number(self, column: int, row: int) -> str:
        return f"{column + 1:02}{row + 1:02}"

    def point(self, column: int, row: int) -> Point:
        """A cell's middle, in the map's units."""
        (x, y), (across, down) = self.middle(column, row), self.size
        return lines.settled((x / across * self.region[0], y / down * self.region[1]))

    def cell_numbered(self, number: str) -> tuple[int, int]:
        """Raises `ValueError`, with the nearest, if it is off the map."""
        column, row = int(number[:2]) - 1, int(number[2:]) - 1
        nearest = max(0, min(column, self.columns - 1)), max(0, min(row, self.rows - 1))
        if nearest != (column, row):
            last = self.number(self.columns - 1, self.rows - 1)
            raise ValueError(
                f"there is no {'hex' if self.hexes else 'square'} {number}: they run from 0101 to {last}. "
                f"The nearest is {self.number(*nearest)}."
            )
        return column, row

    def index(self, number: str) -> int:
        column, row = self.cell_numbered(number)
        return column * self.rows + row

    def cells_at(self, x: "Field", y: "Field") -> "NDArray[np.intp]":
        """The index of each point's cell, counting down each column in turn."""
        import numpy as np

        across, down = np.broadcast_arrays(x / self.region[0] * self.size[0], y / self.region[1] * self.size[1])
        (left, _), (right, _) = self.middle(0, 0), self.middle(1, 0)
        first, least, found = np.floor((across - left) / (right - left)), np.inf, np.zeros(across.shape, np.intp)
        for column in (np.clip(first + more, 0, self.columns - 1) for more in (0, 1)):
            top = column % 2 / 2 * self.hexes
            row = np.clip(np.floor(down - top), 0, self.rows - 1)
            dx, dy = left + column * (right - left) - across, row + 0.5 + top - down
            found = np.where(dx * dx + dy * dy < least, column * self.rows + row, found).astype(np.intp)
            least = dx * dx + dy * dy
        return found

    def number_at(self, point: Point) -> str:
        at = point[0] / self.region[0] * self.size[0], point[1] / self.region[1] * self.size[1]
        column, row = int(point[0] / self.region[0] * self.columns), int(at[1])
        columns, rows = (
            range(max(0, n - 1), min(most, n + 2)) for n, most in ((column, self.columns), (row, self.rows))
        )
        return self.number(
            *min(((c, r) for c in columns for r in rows), key=lambda cell: lines.distance(self.middle(*cell), at))
        )
