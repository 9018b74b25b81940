"""Roads: each place joined to the others by the easiest way, so that they share trunks and find the passes."""

from collections.abc import Collection, Mapping, Sequence
from heapq import heappop, heappush
from itertools import combinations, pairwise

import numpy as np

from handbill.kit.dice import Dice
from handbill.kit.geometry import Point, lines
from handbill.kit.geometry.fields import Grid
from handbill.kit.geometry.lines import Line
from handbill.world.country import PLACE_KINDS, Bridge, Road
from handbill.world.survey.ground import Ground

_PER_UNIT = 4
_FROM_WATER = 0.24  # units
_NEVER, _NOWHERE = 1 << 29, -1
_ON_A_ROAD = 4  # the cost of a step along a road that is there already; open ground costs 10 or so
_WORTH_A_SHORT_CUT = 1.75  # times the distance as the crow flies

_Step = tuple[int, Sequence[int] | Mapping[int, int]]  # what it adds to a spot, and to the rank at the spot beyond


class Network:
    """Spots are numbered across a grid with a closed border, so that a step never needs a bounds check."""

    def __init__(self, ground: Ground, dice: Dice, from_water: float = _FROM_WATER) -> None:
        grid, every = Grid(ground.grid.width, ground.grid.height, _PER_UNIT), int(ground.grid.per_unit) // _PER_UNIT
        from_chain, from_sea, from_river, from_lake = (
            far[::every, ::every] for far in (ground.from_chain, ground.from_sea, ground.from_river, ground.from_lake)
        )
        passes = grid.from_lines([(at, at) for chain in ground.chains for at in chain.passes], 1)
        steep = (0.9 - from_chain).clip(0, 1) * 170 * (passes * 1.6 - 0.55).clip(0, 1)
        cost = np.maximum(13 + grid.noise(dice.bytes, (1.3, 11), (0.55, 5)), _ON_A_ROAD + 2) + steep
        # A road drifts off the grid's straight lines, except where that could wet it.
        slack = ((np.minimum(np.minimum(from_sea, from_river), from_lake) - 0.25) * 1.5).clip(0, 1)
        slack *= (grid.from_frame - 0.25).clip(0, 1)
        self.drift = [grid.noise(dice.bytes, (1.4, 0.24), (0.6, 0.12)) * slack for _ in "xy"]
        for kind, toll in (("forest", 4), ("wasteland", 6), ("marsh", 25)):
            cost += (ground.within(kind)[::every, ::every] > 0) * toll
        # A road keeps off a river until it must cross, and then crosses square.
        cost += (from_river < 0.2) * 70 + ((from_sea < 0.4) | (grid.from_frame < 0.4)) * 14
        from_shore = np.minimum(from_sea, from_lake)
        cost += (_FROM_WATER - from_shore).clip(0, 1) * 4000
        dry = (from_shore >= from_water) & (grid.from_frame > 0)
        spots = np.where(dry, np.rint(cost), 0).astype(np.int64)
        self.across: int = spots.shape[1]
        self.cost: list[int] = spots.ravel().tolist()
        self.steps = [
            (dy * self.across + dx, 7 if dx and dy else 5) for dy in (-1, 0, 1) for dx in (-1, 0, 1) if dx or dy
        ]
        # The search ranks a spot by one number, its cost times `count` plus the spot, since pairs sort slowly.
        # A step along a road is listed both as overland and as paved, which always costs less.
        self.count = spots.size
        tolls = np.where(spots.ravel(), spots.ravel(), _NEVER) * self.count
        ranks = {long: (tolls * long + np.arange(self.count)).tolist() for long in (5, 7)}
        self.overland: list[_Step] = [(step, ranks[long]) for step, long in self.steps]
        self.paved: dict[int, list[_Step]] = {}
        self.links: dict[int, list[int]] = {}

    def point(self, spot: int) -> Point:
        return spot % self.across / _PER_UNIT, spot // self.across / _PER_UNIT

    def drifted(self, spot: int) -> Point:
        x, y = self.point(spot)
        return x + self.drift[0].item(spot), y + self.drift[1].item(spot)

    def spot(self, point: Point) -> int:
        middle = round(point[1] * _PER_UNIT) * self.across + round(point[0] * _PER_UNIT)
        near = [middle, *(middle + step for step, _ in self.steps)]
        return min(near, key=lambda spot: (not self.cost[spot], lines.distance(self.point(spot), point)))

    def way(self, start: int, goal: int, by_road: bool = False) -> list[int]:
        return _Search(self, [start], by_road).way_to({goal})

    def way_from_any(self, starts: Sequence[int], goal: int) -> list[int]:
        return _Search(self, starts).way_to({goal})

    def build(self, path: Sequence[int]) -> None:
        for a, b in pairwise(path):
            if b not in self.links.setdefault(a, []):
                self.links[a].append(b)
                self.links.setdefault(b, []).append(a)
                rank = _ON_A_ROAD * dict(self.steps)[b - a] * self.count
                for spot, onto in ((a, b), (b, a)):
                    self.paved.setdefault(spot, []).append((onto - spot, {onto: rank + onto}))

    def join_all(self, spots: Sequence[int], firsts: int) -> None:
        """The chief places are joined first, so that the lesser ones branch from their trunk."""
        waiting = list(spots)
        while waiting:
            search = _Search(self, [waiting.pop(0)])
            for wanted in (spots[:firsts], spots):
                while path := search.way_to({spot for spot in waiting if spot in wanted}):
                    self.build(path)
                    search.start_from(path)
                    waiting.remove(path[0])

    def add_short_cuts(self, spots: Sequence[int]) -> None:
        """Neighbours, with nobody between them, get a road of their own if the way round is long."""
        points = {spot: self.point(spot) for spot in spots}
        far = {(a, b): lines.distance(points[a], points[b]) for a in spots for b in spots}
        for a, b in sorted(combinations(sorted(spots), 2), key=far.__getitem__):
            crow = far[a, b]
            if crow < 1.5 or any(far[a, c] < crow and far[b, c] < crow for c in spots):
                continue
            round_about = self.way(a, b, by_road=True)
            if lines.length([self.point(spot) for spot in round_about]) > _WORTH_A_SHORT_CUT * crow:
                self.build(self.way(a, b))

    def stretches(self, stops: Collection[int]) -> list[list[int]]:
        """The roads, cut at every place and junction."""
        ends = {spot for spot, onward in self.links.items() if len(onward) != 2 or spot in stops}
        found = []
        for start in sorted(ends):
            for first in self.links.get(start, ()):
                path = [start, first]
                while path[-1] not in ends:
                    path.append(next(spot for spot in self.links[path[-1]] if spot != path[-2]))
                if path < path[::-1]:
                    found.append(path)
        return found


class _Search:
    """Spreads out from some spots by the easiest ways. More can be added without starting again."""

    def __init__(self, network: Network, starts: Sequence[int], by_road: bool = False) -> None:
        self.network, self.overland = network, [] if by_road else network.overland
        self.best = [_NEVER * network.count] * network.count  # ranks
        self.came = [_NOWHERE] * network.count
        self.edge: list[int] = []
        self.start_from(starts)

    def start_from(self, spots: Sequence[int]) -> None:
        for spot in spots:
            self.best[spot], self.came[spot] = spot, _NOWHERE
            heappush(self.edge, spot)

    def way_to(self, goals: Collection[int]) -> list[int]:
        """From the goal that is easiest to reach back to a start, or nothing if water parts them all."""
        best, came, edge, overland = self.best, self.came, self.edge, self.overland
        paved, count = self.network.paved, self.network.count
        least = min((best[goal] // count for goal in goals), default=0) * count
        while edge and edge[0] < least:
            rank = heappop(edge)
            if rank > best[spot := rank % count]:
                continue
            spent = rank - spot
            for step, ranks in paved[spot] + overland if spot in paved else overland:
                if (rank := spent + ranks[onto := spot + step]) < best[onto]:
                    best[onto] = rank
                    came[onto] = spot
                    heappush(edge, rank)
                    if onto in goals:
                        least = min(least, rank - onto)
        path = sorted(goal for goal in goals if best[goal] // count * count == least < _NEVER * count)[:1]
        while path and came[path[-1]] != _NOWHERE:
            path.append(came[path[-1]])
        return path


def eased(points: list[Point]) -> Line:
    """The grid's stair-steps ironed out."""
    inner = [
        ((a[0] + 2 * b[0] + c[0]) / 4, (a[1] + 2 * b[1] + c[1]) / 4)
        for a, b, c in zip(points, points[1:], points[2:], strict=False)
    ]
    return Line.of(lines.smoothed([points[0], *inner, points[-1]], 1))


def build_roads(ground: Ground, dice: Dice) -> tuple[tuple[Road, ...], tuple[Bridge, ...]]:
    network = Network(ground, dice)
    places = sorted(ground.places, key=lambda place: PLACE_KINDS.index(place.kind))
    stops = {network.spot(place.at): place.at for place in places}
    spots, chief = list(stops), sum(place.kind in ("city", "town") for place in places)
    network.join_all(spots, chief)
    network.add_short_cuts(spots)
    trunk = {link for a, b in pairwise(spots[:chief]) for link in pairwise(network.way(a, b, by_road=True))}
    roads = tuple(
        Road(
            eased([stops.get(spot) or network.drifted(spot) for spot in path]),
            (path[0], path[1]) in trunk or (path[1], path[0]) in trunk,
        )
        for path in network.stretches(stops)
    )
    return roads, bridges_on(roads, ground)


def bridges_on(roads: Sequence[Road], ground: Ground, built: Sequence[Bridge] = ()) -> tuple[Bridge, ...]:
    rivers = lines.Crossings()
    for river in ground.rivers:
        rivers.add(river.line)
    bridges = list(built)
    for a, b in (leg for road in roads for leg in pairwise(road.line)):
        for at in rivers.met(a, b):
            if all(lines.distance(at, bridge.at) > 0.12 for bridge in bridges):
                bridges.append(Bridge(lines.settled(at), lines.settled(lines.towards(a, b))))
    return tuple(bridges)


def ways_by_road(roads: Sequence[Road], start: Point) -> dict[Point, tuple[float, tuple[int, ...]]]:
    """How far each place and junction that can be reached is from a place, in units, and by which of the roads."""
    onward: dict[Point, list[tuple[Point, float, int]]] = {}
    for number, road in enumerate(roads):
        a, b, long = road.line[0], road.line[-1], lines.length(road.line)
        onward.setdefault(a, []).append((b, long, number))
        onward.setdefault(b, []).append((a, long, number))
    found: dict[Point, tuple[float, tuple[int, ...]]] = {}
    edge: list[tuple[float, Point, tuple[int, ...]]] = [(0.0, start, ())]
    while edge:
        far, point, way = heappop(edge)
        if point not in found:
            found[point] = far, way
            for beyond, long, number in onward.get(point, ()):
                heappush(edge, (far + long, beyond, (*way, number)))
    return found


def distances_by_road(roads: Sequence[Road], start: Point) -> dict[Point, float]:
    return {point: far for point, (far, _) in ways_by_road(roads, start).items()}
