"""What the GM is told of a country, as plain data."""

from dataclasses import dataclass

from handbill.kit.geometry import Point
from handbill.kit.geometry.lines import Line


@dataclass(frozen=True)
class Listing:
    name: str
    kind: str
    at: Point
    where: str
    people: int
    trade: str
    hook: str
    ruined: bool


@dataclass(frozen=True)
class Travel:
    pace: str
    places: tuple[str, ...]
    days: tuple[tuple[float | None, ...], ...]  # from each place to those before it; none where no road runs


@dataclass(frozen=True)
class Loner:
    at: Point
    note: str


@dataclass(frozen=True)
class NoMansLand:
    realms: tuple[str, ...]  # the northern or western one first
    edges: tuple[Line, Line]
    depth: str
    loners: tuple[Loner, ...]
    encounters: tuple[str, ...]
