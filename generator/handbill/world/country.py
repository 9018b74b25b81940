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


@dataclass(frozen=True)
class Site:
    number: int
    kind: str
    at: Point
    name: str = ""
    note: str = ""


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

    def areas_of(self, *kinds: str) -> list[Area]:
        return [area for area in self.areas if area.kind in kinds]
