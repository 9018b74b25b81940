"""All that the map sheet hands to its layouts."""

from dataclasses import dataclass

from handbill.kit.geometry import Point
from handbill.kit.sheet import Secret
from handbill.world.country import Country, Polygon
from handbill.world.lattice import Lattice
from handbill.world.notes import Listing, NoMansLand, Travel
from handbill.world.options import Distance
from handbill.world.record import Entry, Tally


@dataclass(frozen=True)
class Glimpse:
    seed: str
    country: Country


@dataclass(frozen=True)
class Look:
    """How the map is to be drawn. None of it changes the land."""

    unit: Distance
    style: str
    grid: str
    cell: Distance
    lattice: Lattice | None  # for an overlay, or for a virtual tabletop's own grid
    bare: bool
    px_per_cell: int | None


@dataclass(frozen=True)
class Map:
    known: Country  # all of it, unless the far country is unexplored
    horizon: Polygon | None  # the edge of what the players know
    look: Look
    whole: Secret[Country] = None
    gazetteer: Secret[tuple[Listing, ...]] = None
    travel: Secret[Travel] = None
    no_mans_land: Secret[NoMansLand] = None
    log: Secret[tuple[Entry, ...]] = None
    print_log: Secret[bool] = None
    tally: Secret[Tally] = None
    glimpses: Secret[tuple[Glimpse, ...]] = None

    @property
    def country(self) -> Country:
        """As much as this edition may show."""
        return self.whole or self.known

    @property
    def proportions(self) -> Point:
        """Across and down as it is drawn, in about units."""
        if not self.look.lattice:
            return self.known.width, self.known.height
        across, down = self.look.lattice.size
        return self.known.height * across / down, self.known.height
