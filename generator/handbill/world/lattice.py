"""The hexes or squares that a map is divided into.

The land is stretched, by at most half a cell a side, so that the cells come out whole. It is stretched alike on paper
and for a virtual tabletop, so that a place is in the same cell on both.
"""

from dataclasses import dataclass
from math import sqrt

from handbill.kit.geometry import Point, lines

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

    def number_at(self, point: Point) -> str:
        at = point[0] / self.region[0] * self.size[0], point[1] / self.region[1] * self.size[1]
        column, row = int(point[0] / self.region[0] * self.columns), int(at[1])
        columns, rows = (
            range(max(0, n - 1), min(most, n + 2)) for n, most in ((column, self.columns), (row, self.rows))
        )
        return self.number(
            *min(((c, r) for c in columns for r in rows), key=lambda cell: lines.distance(self.middle(*cell), at))
        )
