"""What lies underfoot at each spot of a country. Only + - * / and sqrt decide it, so it is the same everywhere."""

from typing import NamedTuple

import numpy as np

from handbill.kit.geometry import Point
from handbill.kit.geometry.fields import Grid, Mask, axes, clipped
from handbill.world.country import Area, Country

_MOUNTAINS = 0.5  # units to either side of a chain's line
_PER_UNIT = 8


class Ground(NamedTuple):
    kind: str  # open, forest, wasteland, marsh, chain, lake or sea
    name: str = ""
    character: str = ""  # a forest's trees, or a wasteland's ground

    @property
    def afloat(self) -> bool:
        return self.kind in ("sea", "lake")


def _covered(grid: Grid, area: Area) -> Mask:
    """Each edge flips every sample to its right. Rings run along the frame, so samples there are nudged inside it."""
    flips = np.zeros((grid.shape[0], grid.shape[1] + 1), dtype=np.bool_)
    xs, ys = clipped(grid.x[0], 0.002, grid.width - 0.002), clipped(grid.y[:, 0], 0.002, grid.height - 0.002)
    for ring in (ring for polygon in area.polygons for ring in polygon):
        x, y = axes([ring[-1], *ring])
        above = ys.searchsorted(y)  # how many rows of samples lie above each point
        counts = np.abs(above[1:] - above[:-1])
        b = np.arange(len(ring)).repeat(counts)  # one end of an edge, for each row that the edge crosses
        a = b + 1
        rows = np.minimum(above[a], above[b]) + np.arange(len(b)) - (counts.cumsum() - counts)[b]
        crossed = x[a] + (x[b] - x[a]) * (ys[rows] - y[a]) / (y[b] - y[a])
        np.logical_xor.at(flips, (rows, xs.searchsorted(crossed)), True)
    return np.logical_xor.accumulate(flips, axis=1)[:, :-1]


class Terrain:
    def __init__(self, country: Country, with_chains: bool = True) -> None:
        self.grid = grid = Grid(country.width, country.height, _PER_UNIT)
        self.grounds = [Ground("open")]
        self.numbers = np.zeros(grid.shape, dtype=np.int64)
        for kind in ("wasteland", "forest", "marsh"):
            for area in country.areas_of(kind):
                self._lay(Ground(kind, area.name, area.character), _covered(grid, area))
        for chain in country.chains if with_chains else ():
            self._lay(Ground("chain", chain.name), grid.from_lines(chain.parts, 1) < _MOUNTAINS)
        for area in country.areas_of("sea", "lake"):
            self._lay(Ground(area.kind, area.name), _covered(grid, area))

    def _lay(self, ground: Ground, where: Mask) -> None:
        self.numbers[where] = len(self.grounds)
        self.grounds.append(ground)

    def at(self, point: Point) -> Ground:
        return self.grounds[int(self.numbers[self.grid.cell(point)])]

    def of_kind(self, *kinds: str) -> Mask:
        return np.array([ground.kind in kinds for ground in self.grounds]).take(self.numbers)

    def kinds_between(self, a: Point, b: Point) -> set[str]:
        """Every kind of ground in the rectangle with these corners, and so all that a line across it could meet."""
        rows, columns = (
            slice(max(0, min(at) - 1), max(at) + 2) for at in zip(*map(self.grid.cell, (a, b)), strict=True)
        )
        return {
            self.grounds[number].kind for number in np.flatnonzero(np.bincount(self.numbers[rows, columns].ravel()))
        }
