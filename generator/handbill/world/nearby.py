"""Which place or site a spot's words point to, chosen so that a change to another one moves nothing."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from handbill.kit.geometry import Point, lines
from handbill.world.country import Place, Site
from handbill.world.options import LandOptions

Thing = TypeVar("Thing", Place, Site)


def best(first: Sequence[Thing], now: Sequence[Thing], cost: Callable[[Thing], float]) -> Thing | None:
    """The least costly as the world was `first` rolled, of those that are still where they were; else of any."""
    there = {(thing.id, thing.at): thing for thing in now}
    unmoved = [thing for thing in first if (thing.id, thing.at) in there]
    if chosen := min(unmoved, key=cost, default=None):
        return there[chosen.id, chosen.at]
    return min(now, key=cost, default=None)


def nearest(first: Sequence[Thing], now: Sequence[Thing], at: Point) -> Thing | None:
    return best(first, now, lambda thing: lines.distance(thing.at, at))


def bearing(start: Point, goal: Point) -> str:
    (x, y) = goal[0] - start[0], goal[1] - start[1]
    return max(zip(lines.WINDS, lines.HEADINGS, strict=True), key=lambda wind: wind[1][0] * x + wind[1][1] * y)[0]


def how_far(units: float, options: LandOptions) -> str:
    unit = options.unit_length
    return str(unit._replace(amount=max(1, round(units * unit.amount))))


def way_to(start: Point, goal: Point, options: LandOptions) -> str:
    """As the crow flies, as in "10 miles east"."""
    return f"{how_far(lines.distance(start, goal), options)} {bearing(start, goal)}"
