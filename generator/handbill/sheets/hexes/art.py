"""Where each hex lies on a plate, and which of the map's glyphs stand for its terrain."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from handbill.kit.geometry import paths
from handbill.typeset.box import DoesNotFit
from handbill.world.lattice import HEX_POINT, Lattice

__all__ = ["glyphs", "laid", "outline"]

# Each glyph's symbol, its size, and how far across and down its foot is, in a hex that is 30 tall.
_GLYPHS = {
    "plains": (("tuft0", 1, -4, 3), ("tuft2", 1, 5, 8)),
    "hills": (("hill1", 0.8, -3, 2), ("hill3", 0.8, 3, 8)),
    "mountains": (("crag1", 0.7, 6, 7), ("peak2", 0.66, -2, 9)),
    "marsh": (("reeds1", 1, -4, 3), ("reeds2", 1, 4, 9)),
    "dunes": (("dune1", 0.66, 0, 7),),
    "badlands": (("mesa1", 0.8, 0, 8),),
    "moor": (("heather1", 0.95, 0, 7),),
    "barrens": (("cracks1", 0.7, 3, 10), ("snag1", 0.9, -4, 6)),
    "sea": (("wave1", 0.8, -1, -4), ("wave0", 1.1, 0, 4), ("wave2", 0.8, 1, 11)),
    "lake": (("wave1", 0.8, 0, 5),),
}


class Glyph(NamedTuple):
    symbol: str
    size: float
    x: float
    y: float


class Cell(NamedTuple):
    number: str
    x: float
    y: float


class Laid(NamedTuple):
    size: float  # a cell's height
    cells: list[Cell]  # down each column in turn
    lines: str
    columns: list[Cell]
    rows: list[Cell]


def glyphs(terrain: str, character: str) -> Iterator[Glyph]:
    if terrain == "forest":
        yield from (Glyph(f"{character}{at}", 0.9, x, y) for at, (x, y) in enumerate(((-5.5, 5), (5.5, 5), (0, 10))))
        return
    yield from (Glyph(*one) for one in _GLYPHS[character if terrain == "wasteland" else terrain])
    if character and terrain in ("hills", "mountains"):
        yield Glyph(f"{character}1", 0.7, -7, 11)


def outline(x: float, y: float, size: float, hexes: bool) -> str:
    reach, half = size * HEX_POINT, size / 2
    corners = ((-reach, 0), (-reach / 2, -half), (reach / 2, -half), (reach, 0), (reach / 2, half), (-reach / 2, half))
    square = ((-half, -half), (half, -half), (half, half), (-half, half))
    return paths.through([(x + a, y + b) for a, b in (corners if hexes else square)], closed=True)


def laid(lattice: Lattice, width: float, height: float, margin: float) -> Laid:
    """As large as fits, with a `margin` above and to the left for the columns' and rows' numbers."""
    across, down = lattice.size
    size = min((width - margin - 1) / across, (height - margin - 1) / down)
    if size < 1:
        raise DoesNotFit("its hexes would be too small to see")
    left, every = margin + (width - margin - size * across) / 2, 1 + int(11 / size)

    def cell(number: str, column: int, row: int) -> Cell:
        x, y = lattice.middle(column, row)
        return Cell(number, left + x * size, margin + y * size)

    cells = [cell(lattice.number(*at), *at) for at in product(range(lattice.columns), range(lattice.rows))]
    columns = [cell(f"{at + 1:02}", at, 0)._replace(y=margin / 2) for at in range(0, lattice.columns, every)]
    rows = [cell(f"{at + 1:02}", 0, at)._replace(x=left - margin / 2) for at in range(0, lattice.rows, every)]
    return Laid(size, cells, "".join(outline(x, y, size, lattice.hexes) for _, x, y in cells), columns, rows)
