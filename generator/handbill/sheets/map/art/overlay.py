"""The numbered hex or square overlay, and the sizes of a bare map."""

from collections.abc import Callable, Iterator
from itertools import product
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from handbill.kit.geometry import Point
from handbill.sheets.map.art.surface import USUAL_UNIT, Box, Surface, around
from handbill.sheets.map.rolled import Map
from handbill.typeset.box import DoesNotFit
from handbill.typeset.fonts import Fonts
from handbill.world.lattice import HEX_POINT, Lattice

_LEAST_CELL, _LEAST_NUMBERED = 9, 19  # points
_BEARINGS = 0.068  # ems of a number's width that are blank, at its two ends


class Number(NamedTuple):
    words: str
    x: float
    y: float
    box: Box
    backed: bool = False  # whether it lies over scenery


class EdgeNumber(NamedTuple):
    """A column's or a row's, in the frame."""

    words: str
    x: float
    y: float


class Bare(NamedTuple):
    width: float
    height: float
    dpi: float | None = None
    pixels: tuple[int, int] = (0, 0)


def bare_size(rolled: Map, most_wide: float, most_tall: float) -> Bare:
    """As large as fits, or for a virtual tabletop, as many pixels as were asked for."""
    look, (across, down) = rolled.look, rolled.proportions
    if not (look.px_per_cell and look.lattice):
        unit = min(most_wide / across, most_tall / down)
        return Bare(across * unit, down * unit)
    wide, tall = (round(cells * look.px_per_cell) for cells in look.lattice.size)
    points_a_pixel = USUAL_UNIT * down / tall
    return Bare(wide * points_a_pixel, tall * points_a_pixel, 72 / points_a_pixel, (wide, tall))


class Overlay:
    def __init__(self, surface: Surface, lattice: Lattice, fonts: Fonts, framed: bool) -> None:
        self.fonts, self.framed, self.size = fonts, framed, max(7, 6 * surface.g)
        self.surface, self.lattice, self.cell = surface, lattice, surface.h / lattice.size[1]
        if self.cell < _LEAST_CELL:
            raise DoesNotFit("its grid would be too fine to read (a larger --cell would do too)")

    def _middle(self, column: int, row: int) -> tuple[float, float]:
        x, y = self.lattice.middle(column, row)
        return x * self.cell, y * self.cell

    def lines(self) -> BaseGeometry:
        w, h, cell, columns, rows = self.surface.w, self.surface.h, self.cell, self.lattice.columns, self.lattice.rows
        if not self.lattice.hexes:
            uprights = [[(i * cell, 0.0), (i * cell, h)] for i in range(1, columns)]
            return shapely.MultiLineString(uprights + [[(0.0, i * cell), (w, i * cell)] for i in range(1, rows)])
        reach, strokes = cell * HEX_POINT, []
        for column in range(columns + 1):
            middles = [self._middle(column, row) for row in range(-1, rows + 1)]
            strokes.append([point for x, y in middles for point in ((x - reach / 2, y - cell / 2), (x - reach, y))])
            strokes += [[(x - reach / 2, y - cell / 2), (x + reach / 2, y - cell / 2)] for x, y in middles]
        return shapely.MultiLineString(strokes)

    def cell_round(self, at: Point) -> Callable[[float, float], bool]:
        """Whether a spot on the surface is in the same cell as this point of the country."""
        (across, down), number = self.surface.stretch.tolist(), self.lattice.number_at(at)
        return lambda x, y: self.lattice.number_at((x / across, y / down)) == number

    def numbers(self) -> list[Number]:
        """Column, then row, at the top of each cell. Small cells are numbered only along the edges."""
        found, size = [], self.size
        every = self.cell >= _LEAST_NUMBERED * size / 7
        rise = max(0, self.cell / 2 - size * 0.72) if every else 0
        for column, row in product(range(self.lattice.columns), range(self.lattice.rows)):
            if every or not (self.framed or (column and row)):
                words = self.lattice.number(column, row) if every else f"{max(column, row) + 1:02}"
                x, y = self._middle(column, row)
                wide = self.fonts.width(words, "text", size) - _BEARINGS * size
                found.append(Number(words, x, y - rise + size * 0.32, around(x, y - rise, wide, size * 0.75)))
        return found

    def along_the_frame(self, out: float) -> Iterator[EdgeNumber]:
        """Each by its middle, `out` from the map's edge."""
        columns, rows, every = self.lattice.columns, self.lattice.rows, 1 if self.cell > 13 else 2
        for column, y in product(range(0, columns, every), (-out, self.surface.h + out)):
            yield EdgeNumber(f"{column + 1:02}", self._middle(column, 0)[0], y)
        for row, (column, x) in product(range(0, rows, every), ((0, -out), (columns - 1, self.surface.w + out))):
            yield EdgeNumber(f"{row + 1:02}", x, self._middle(column, row)[1])
