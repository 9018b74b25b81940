"""A prop, as plain data."""

from dataclasses import dataclass

from handbill.inputs.pictures import Picture
from handbill.kit.geometry import Point
from handbill.kit.sheet import Secret

LETTER, POSTER, TREASURE, NOTICES = KINDS = ("letter", "poster", "treasure", "notices")

Points = tuple[Point, ...]


@dataclass(frozen=True)
class Arms:
    division: str
    tincture: str
    charge: str  # a pictogram


@dataclass(frozen=True)
class Face:
    sex: str
    luck: int


@dataclass(frozen=True)
class Patch:
    kind: str
    character: str
    rings: tuple[Points, ...]  # an outline, then its holes


@dataclass(frozen=True)
class Scrap:
    """Points are the map's units, from the scrap's own corner."""

    size: Point
    patches: tuple[Patch, ...]
    rivers: tuple[Points, ...]
    roads: tuple[Points, ...]
    crests: tuple[Points, ...]
    places: tuple[tuple[str, Point], ...]  # each one's kind, and the way starts at the first
    start: str  # its name
    cross: Point


@dataclass(frozen=True)
class Slip:
    heading: str
    words: str


@dataclass(frozen=True)
class Prop:
    kind: str
    title: str
    luck: int  # steers the pen
    heading: str = ""
    words: tuple[str, ...] = ()  # lines, with an empty one between paragraphs
    signed: str = ""
    reward: str = ""
    name: str = ""  # whom a poster seeks
    torn: bool = False
    stained: bool = False
    arms: Arms | None = None
    face: Face | None = None
    picture: Picture | None = None
    scrap: Scrap | None = None
    pieces: int = 1
    slips: tuple[Slip, ...] = ()
    key: Secret[str] = ""
    plain: Secret[tuple[str, ...]] = ()  # what a cipher says, or the whole of a file that has secrets
    facts: Secret[tuple[tuple[str, str], ...]] = ()  # for the GM's page, each with its label
