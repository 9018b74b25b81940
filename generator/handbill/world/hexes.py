"""The terrain of each hex, which the key tells of and the drawing must show."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from handbill.kit.geometry import Point
from handbill.kit.geometry.fields import Mask
from handbill.world.country import Country
from handbill.world.lattice import Lattice
from handbill.world.terrain import Ground, Terrain

# Units from a range's crest, and from a spur.
_PEAKS, _HILLS = (0.36, 0.14), (0.72, 0.36)
_LEAST_LAND, _A_SHORE = 0.15, 0.12  # shares of a hex


class Hex(NamedTuple):
    number: str
    at: Point  # its middle
    terrain: str  # plains, forest, hills, mountains, marsh, wasteland, sea or lake
    ground: Ground  # the wood, range, waste or water that it is of
    wood: Ground | None  # on its hills or mountains
    shore: Ground | None

    @property
    def is_land(self) -> bool:
        return self.terrain not in ("sea", "lake")


def _terrain(shares: Mapping[str, float]) -> str:
    if (land := 1 - shares["sea"] - shares["lake"]) < _LEAST_LAND:
        return "sea" if shares["sea"] >= shares["lake"] else "lake"
    ranked = (("mountains", 0.36), ("marsh", 0.35), ("hills", 0.55), ("forest", 0.4), ("wasteland", 0.45))
    return next((kind for kind, least in ranked if shares[kind] >= least * max(land, 0.6)), "plains")


def hexes_of(country: Country, lattice: Lattice) -> list[Hex]:
    """Down each column in turn. No place or site has a say in them."""
    terrain, count = Terrain(country, with_chains=False), lattice.columns * lattice.rows
    grid, grounds = terrain.grid, terrain.grounds
    cells = lattice.cells_at(grid.x, grid.y)
    sizes, dry = np.maximum(1, np.bincount(cells.ravel(), minlength=count)), ~terrain.of_kind("sea", "lake")

    def share(where: Mask) -> list[float]:
        found: list[float] = (np.bincount(cells[where], minlength=count) / sizes).tolist()
        return found

    ranges: dict[str, list[tuple[Ground, list[float]]]] = {"mountains": [], "hills": []}
    high = dict.fromkeys(ranges, np.zeros(grid.shape, dtype=np.bool_))
    for chain in country.chains:
        crest, spur = grid.from_lines(chain.crests, 1), grid.from_lines(chain.spurs, 0.5)
        for kind, (from_crest, from_spur) in (("mountains", _PEAKS), ("hills", _HILLS)):
            own = ((crest < from_crest) | (spur < from_spur)) & dry
            high[kind] = high[kind] | own
            ranges[kind].append((Ground("chain", chain.name), share(own)))
    kinds = ("sea", "lake", "forest", "marsh", "wasteland")
    shares = {kind: share(where) for kind, where in (high | {kind: terrain.of_kind(kind) for kind in kinds}).items()}
    tallies = np.bincount((cells * len(grounds) + terrain.numbers).ravel(), minlength=count * len(grounds))

    def most(at: int, *wanted: str) -> Ground:
        if wanted[0] in ranges:
            return max(ranges[wanted[0]], key=lambda one: one[1][at])[0]
        own = zip(tallies[at * len(grounds) : (at + 1) * len(grounds)].tolist(), grounds, strict=True)
        return max((pair for pair in own if pair[1].kind in wanted), default=(0, grounds[0]))[1]

    found = []
    for at in range(count):
        mine, cell = {kind: each[at] for kind, each in shares.items()}, divmod(at, lattice.rows)
        kind = _terrain(mine)
        wood = most(at, "forest") if kind in ranges and mine["forest"] >= 0.5 else None
        shore = most(at, "sea", "lake") if _A_SHORE <= mine["sea"] + mine["lake"] <= 1 - _LEAST_LAND else None
        found.append(Hex(lattice.number(*cell), lattice.point(*cell), kind, most(at, kind), wood, shore))
    return found
