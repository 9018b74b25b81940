"""Roads that follow a change: one to each new place, and none that leads only to where a place was."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace

from handbill.kit.dice import Dice
from handbill.kit.geometry import Point, lines
from handbill.kit.geometry.lines import Line
from handbill.world.country import Bridge, Country, Place, Road
from handbill.world.roads import Network, bridges_on, eased
from handbill.world.survey.ground import Ground

_WORTH_A_FORK = 3  # points of a road: nearer its end than this, a new one joins at the end
_ON_THE_STRAND = 0.08  # units from the water, for a place on a spit that no other road could reach


def _pruned(roads: Sequence[Road], stops: Collection[Point]) -> list[Road]:
    while True:
        ends = Counter(end for road in roads for end in (road.line[0], road.line[-1]))
        kept = [road for road in roads if all(end in stops or ends[end] > 1 for end in (road.line[0], road.line[-1]))]
        if len(kept) == len(roads):
            return kept
        roads = kept


def _forked(roads: Sequence[Road], at: Point) -> list[Road]:
    forked = []
    for road in roads:
        cut = road.line.index(at) if at in road.line[1:-1] else 0
        halves = (road.line[: cut + 1], road.line[cut:]) if cut else ()
        forked += [replace(road, line=Line(half)) for half in halves] or [road]
    return forked


def _joined(network: Network, roads: list[Road], stops: Sequence[Point], place: Place) -> list[Road]:
    along = [point for road in roads for point in road.line[_WORTH_A_FORK:-_WORTH_A_FORK]]
    ends = [*(end for road in roads for end in (road.line[0], road.line[-1])), *stops]
    forks = {network.spot(point): point for point in (*along, *ends)}
    if place.at in ends or not (path := network.way_from_any(list(forks), network.spot(place.at))):
        return roads
    fork = forks[path[-1]]
    return [*_forked(roads, fork), Road(eased([place.at, *map(network.drifted, path[1:-1]), fork]), highway=False)]


def followed(
    ground: Ground, first: Country, places: Sequence[Place], placed: Sequence[str], dice: Dice
) -> tuple[tuple[Road, ...], tuple[Bridge, ...]]:
    """`placed` has the ids of what was added or moved, in order."""
    if [place.at for place in places] == [place.at for place in first.places]:
        return first.roads, first.bridges
    stops, by_id = [place.at for place in places if place.id not in placed], {place.id: place for place in places}
    roads, network = _pruned(first.roads, {place.at for place in places}), Network(ground, dice)
    for place in (by_id[one] for one in placed if one in by_id):
        joined = _joined(network, roads, stops, place)
        roads = _joined(Network(ground, dice, _ON_THE_STRAND), roads, stops, place) if joined is roads else joined
        stops.append(place.at)
    kept = [bridge for bridge in first.bridges if any(lines.is_near(bridge.at, road.line, 0.02) for road in roads)]
    return tuple(roads), bridges_on(roads, ground, kept)
