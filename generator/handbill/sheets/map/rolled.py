"""All that the map sheet hands to its layouts."""

from handbill.frozen import frozen
from handbill.geometry import Point
from handbill.geometry.lines import Line
from handbill.sheets._sheet import Secret
from handbill.sheets.map.country import Country, Polygon
from handbill.sheets.map.lattice import Lattice
from handbill.sheets.map.options import Distance
from handbill.sheets.map.record import Entry, Tally


@frozen
class Listing:
    name: str
    kind: str
    at: Point
    where: str
    people: int
    trade: str
    hook: str
    ruined: bool


@frozen
class Travel:
    pace: str
    places: tuple[str, ...]
    days: tuple[tuple[float | None, ...], ...]  # from each place to those before it; none where no road runs


@frozen
class Loner:
    at: Point
    note: str


@frozen
class NoMansLand:
    realms: tuple[str, ...]  # the northern or western one first
    edges: tuple[Line, Line]
    depth: str
    loners: tuple[Loner, ...]
    encounters: tuple[str, ...]


@frozen
class Glimpse:
    seed: str
    country: Country


@frozen
class Look:
    """How the map is to be drawn. None of it changes the land."""

    unit: Distance
    style: str
    grid: str
    cell: Distance
    lattice: Lattice | None  # for an overlay, or for a virtual tabletop's own grid
    bare: bool
    px_per_cell: int | None


@frozen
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
