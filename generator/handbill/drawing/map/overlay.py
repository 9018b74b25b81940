"""The numbered hex or square overlay, and the sizes of a bare map."""

import math
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from handbill.drawing.map.surface import USUAL_UNIT, Box, Room, Surface, around
from handbill.sheets.map.rolled import Map
from handbill.typeset.box import DoesNotFit

_COLUMN = math.sqrt(3) / 2  # from one column of flat-topped hexes to the next, as a share of a hex's height
_POINT = 1 / math.sqrt(3)  # from a hex's middle to its point
_LEAST_CELL, _LEAST_NUMBERED = 9, 25  # points


class Number(NamedTuple):
    words: str
    x: float
    y: float
    box: Box


class Bare(NamedTuple):
    width: float
    height: float
    dpi: float | None = None
    columns: int = 0
    rows: int = 0
    pixels: tuple[int, int] = (0, 0)


def bare_size(rolled: Map, most_wide: float, most_tall: float) -> Bare:
    """As large as fits. For a virtual tabletop it is whole cells instead, stretched by under half a cell a side."""
    country, look = rolled.country, rolled.look
    if not look.px_per_cell:
        unit = min(most_wide / country.width, most_tall / country.height)
        return Bare(country.width * unit, country.height * unit)
    across, down = country.width / look.cell_units, country.height / look.cell_units
    if look.grid == "hex":
        columns, rows = round((across - _POINT / 2) / _COLUMN), round(down - 0.5)
        across, down = columns * _COLUMN + _POINT / 2, rows + 0.5
    else:
        across, down = columns, rows = round(across), round(down)
    pixels = round(across * look.px_per_cell), round(down * look.px_per_cell)
    points_a_pixel = USUAL_UNIT * look.cell_units / look.px_per_cell
    return Bare(pixels[0] * points_a_pixel, pixels[1] * points_a_pixel, 72 / points_a_pixel, columns, rows, pixels)


class Overlay:
    def __init__(self, surface: Surface, rolled: Map) -> None:
        look = rolled.look
        self.surface, self.hexes = surface, look.grid == "hex"
        self.cell = look.cell_units * (USUAL_UNIT if look.px_per_cell else surface.unit)
        if self.cell < _LEAST_CELL:
            raise DoesNotFit("its grid would be too fine to read (a larger --cell would do too)")
        self.step = self.cell * (_COLUMN if self.hexes else 1)
        self.columns = math.ceil((surface.w - (self.cell * _POINT / 2 if self.hexes else 0)) / self.step - 0.02)
        self.rows = math.ceil(surface.h / self.cell - 0.02)

    def _middle(self, column: int, row: int) -> tuple[float, float]:
        if self.hexes:
            return self.cell * _POINT + column * self.step, (row + 0.5 + column % 2 / 2) * self.cell
        return (column + 0.5) * self.cell, (row + 0.5) * self.cell

    def lines(self) -> BaseGeometry:
        w, h, cell = self.surface.w, self.surface.h, self.cell
        if not self.hexes:
            uprights = [[(i * cell, 0.0), (i * cell, h)] for i in range(1, self.columns)]
            return shapely.MultiLineString(uprights + [[(0.0, i * cell), (w, i * cell)] for i in range(1, self.rows)])
        reach, strokes = cell * _POINT, []
        for column in range(self.columns + 1):
            middles = [self._middle(column, row) for row in range(-1, self.rows + 1)]
            strokes.append([point for x, y in middles for point in ((x - reach / 2, y - cell / 2), (x - reach, y))])
            strokes += [[(x - reach / 2, y - cell / 2), (x + reach / 2, y - cell / 2)] for x, y in middles]
        return shapely.MultiLineString(strokes)

    def numbers(self, room: Room, size: float) -> list[Number]:
        """Column, then row, wherever in its cell there is room. Small cells are numbered only along two edges."""
        found = []
        every = self.cell >= _LEAST_NUMBERED * size / 7
        for column in range(self.columns):
            for row in range(self.rows):
                if not every and column and row:
                    continue
                words = f"{column + 1:02}{row + 1:02}" if every else f"{max(column, row) + 1:02}"
                x, y = self._middle(column, row)
                rise = self.cell / 2 - size * 0.75 if every else 0
                for down in (-rise, rise, 0):
                    box = around(x, y + down, size * 0.48 * len(words), size * 0.75)
                    if room.free(box):
                        room.take(box, 0.5)
                        found.append(Number(words, x, y + down + size * 0.32, box))
                        break
        return found
