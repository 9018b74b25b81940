"""All that the journey hands to its layouts. Distances are in its `measure`, and points in the map's units."""

from dataclasses import dataclass
from typing import Any

from handbill.kit.geometry import Point
from handbill.kit.geometry.lines import Line
from handbill.kit.sheet import Secret
from handbill.sheets.map.rolled import Map
from handbill.sheets.weather.almanac import Almanac, Outlook
from handbill.sheets.weather.days import Weather


@dataclass(frozen=True)
class Leg:
    way: str  # road, wilds or boat
    ground: str
    name: str
    character: str
    distance: float
    line: Line
    starts: float  # in days from setting out
    ends: float


@dataclass(frozen=True)
class Day:
    number: int
    month: str
    date: int
    distance: float
    legs: tuple[int, ...]  # their places in the journey's list
    passes: tuple[str, ...]  # places, and rivers crossed
    camp: Point
    lodging: str  # a place close by at nightfall
    games: tuple[str, ...]
    weather: Secret[Weather]
    sight: Secret[str]
    secrets: Secret[tuple[str, ...]]


@dataclass(frozen=True)
class LateDay:
    """A date after the last, for a party that has lost time."""

    month: str
    date: int
    weather: Weather


@dataclass(frozen=True)
class Game:
    sheet: str
    title: str
    days: tuple[int, ...]
    rolled: Any


@dataclass(frozen=True)
class Journey:
    start: str
    goal: str
    start_kind: str
    goal_kind: str
    ends: tuple[Point, Point]
    beast: str
    measure: str
    pace: float
    boat_pace: float
    distance: float
    party: tuple[str, ...]
    legs: tuple[Leg, ...]
    days: tuple[Day, ...]
    late: Secret[tuple[LateDay, ...]]
    games: tuple[Game, ...]
    climate: Almanac
    outlook: Outlook
    map: Map
    hidden: Secret[str]  # why the players may not see it, if they may not


@dataclass(frozen=True)
class Boards:
    """All that the players get of a journey whose way is a secret."""

    games: tuple[Game, ...]
