"""A surveyed country, as plain data. Coordinates are map units from the north-west corner, y running south."""

from dataclasses import dataclass

from handbill.kit.geometry import Point
from handbill.kit.geometry.lines import Line
from handbill.kit.sheet import Secret

Polygon = tuple[Line, ...]  # an outline, then its holes

RANKS = ("great river", "river", "stream")
PLACE_KINDS = ("city", "town", "village", "fort")
# Sites, by the face of their die.
ON_LAND = ("ruin", "dungeon", "nexus", "shrine", "tower", "barrow")
AT_SEA = ("wreck", "wreck", "reef", "reef", "lair", "lair")
SITE_KINDS = tuple(dict.fromkeys(ON_LAND + AT_SEA))
LABEL = "label"


@dataclass(frozen=True)
class Area:
    kind: str  # land, sea, lake, forest, wasteland or marsh
    polygons: tuple[Polygon, ...]
    size: float
    character: str = ""  # a forest's trees, a wasteland's ground, or "island"
    name: str = ""


@dataclass(frozen=True)
class Chain:
    parts: tuple[Line, ...]  # it may leave the frame and come back
    passes: tuple[Point, ...]
    name: str = ""
    crests: tuple[Line, ...] = ()  # as it is drawn
    spurs: tuple[Line, ...] = ()  # from a crest outward


@dataclass(frozen=True)
class River:
    line: Line  # from its mouth, or from the river that it joins, up to its source
    rank: str
    tributary: bool
    from_sea: float  # how far up the water its first point lies
    runs_on: bool = False  # past the edge of what the players know
    from_lake: bool = False
    name: str = ""


@dataclass(frozen=True)
class Road:
    line: Line  # from one place or junction to the next
    highway: bool


@dataclass(frozen=True)
class Bridge:
    at: Point
    heading: Point


@dataclass(frozen=True)
class Place:
    kind: str
    at: Point
    name: str = ""
    ruined: Secret[bool] = False
    id: str = ""  # the name that it was first given
    look: int = 0  # steers the drawing of its sign
    own_note: Secret[str] = ""  # the GM's own, in place of its hook


@dataclass(frozen=True)
class Site:
    number: int
    kind: str
    at: Point
    name: str = ""
    id: str = ""
    sight: str = ""
    twist: str = ""
    own_note: str = ""  # the GM's, in place of those
    revealed: bool = False

    @property
    def note(self) -> str:
        return self.own_note or f"{self.sight} {self.twist}".strip()


@dataclass(frozen=True)
class Marker:
    """A name that the GM has written on the map."""

    name: str
    at: Point
    id: str
    kind: str = LABEL


@dataclass(frozen=True)
class Country:
    width: int
    height: int
    areas: tuple[Area, ...]
    chains: tuple[Chain, ...]
    rivers: tuple[River, ...]
    places: tuple[Place, ...]
    roads: tuple[Road, ...]
    bridges: tuple[Bridge, ...]
    sites: Secret[tuple[Site, ...]]
    flourish: int  # steers the pen. It is a one-way digest, so it tells nothing of the seed
    name: str = ""
    markers: tuple[Marker, ...] = ()
    revealed: tuple[Site, ...] = ()  # as the players know them

    @property
    def places_and_sites(self) -> list[Place | Site]:
        return [*self.places, *(self.sites or ())]

    def holds(self, point: Point) -> bool:
        return 0 <= point[0] <= self.width and 0 <= point[1] <= self.height

    def areas_of(self, *kinds: str) -> list[Area]:
        return [area for area in self.areas if area.kind in kinds]
