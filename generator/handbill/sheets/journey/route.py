"""The way from one spot to another: by road where roads serve, else by the quickest mix of road, wilds and water."""

import heapq
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from handbill.kit.geometry import Point, lines
from handbill.shared_rules.beasts import OFF_ROAD
from handbill.world.country import Country
from handbill.world.terrain import Ground, Terrain

_STEP = 0.1  # units between looks at the ground
_SLIVER = 0.25  # ground narrower than this goes with its neighbour
_PER_UNIT = 4
# What a traveller would give, in units of road, to be spared a unit of each, or the finding of a boat.
_DREAD = {"open": OFF_ROAD, "forest": 2.5, "wasteland": 2.5, "marsh": 3, "chain": 5, "lake": 1.5, "sea": 1.5}
_BOAT, _BOAT_AT_A_PORT, _PORT = 8, 1, 0.8
_OFFING = 0.3  # units that a boat would rather keep from the shore

Onward = Callable[[Point], Iterable[tuple[Point, float]]]


class Stretch(NamedTuple):
    line: tuple[Point, ...]
    ground: Ground
    by_road: bool


def _quickest(start: Point, goal: Point, onward: Onward) -> list[Point]:
    """Nothing, if there is no way. No step costs less than its length, so the crow's flight steers the search."""
    came: dict[Point, Point] = {}
    best, edge = {start: 0.0}, [(0.0, 0.0, start)]
    while edge:
        _, spent, at = heapq.heappop(edge)
        if at == goal:
            path = [goal]
            while path[-1] != start:
                path.append(came[path[-1]])
            return path[::-1]
        for beyond, cost in onward(at) if spent <= best[at] else ():
            if beyond not in best or spent + cost < best[beyond]:
                best[beyond], came[beyond] = spent + cost, at
                heapq.heappush(edge, (spent + cost + lines.distance(beyond, goal), spent + cost, beyond))
    return []


def _snapped(point: Point) -> Point:
    return round(point[0] * _PER_UNIT) / _PER_UNIT, round(point[1] * _PER_UNIT) / _PER_UNIT


class Ways:
    def __init__(self, country: Country) -> None:
        self.country, self.terrain = country, Terrain(country)
        self._roads: dict[Point, list[Point]] = {}
        for a, b in (leg for road in country.roads for leg in pairwise(road.line)):
            self._roads.setdefault(a, []).append(b)
            self._roads.setdefault(b, []).append(a)

    def _by_road(self, at: Point) -> Iterator[tuple[Point, float]]:
        return ((beyond, lines.distance(at, beyond)) for beyond in self._roads.get(at, ()))

    def _inshore(self, at: Point) -> bool:
        return not all(self.terrain.at(lines.moved(at, way, _OFFING)).afloat for way in lines.HEADINGS[::2])

    def _by_any_means(self, start: Point, goal: Point) -> list[Point]:
        """Over a lattice of spots, to which the roads and both ends are tied."""
        tied: dict[Point, list[Point]] = {}
        for point in (*self._roads, start, goal):
            tied.setdefault(_snapped(point), []).append(point)

        def onward(at: Point) -> Iterator[tuple[Point, float]]:
            yield from self._by_road(at)
            (x, y), here = _snapped(at), self.terrain.at(at)
            around = ((x + dx / _PER_UNIT, y + dy / _PER_UNIT) for dx in (-1, 0, 1) for dy in (-1, 0, 1))
            for beyond in (*around, *tied.get(at, ())):
                if 0 < beyond[0] < self.country.width and 0 < beyond[1] < self.country.height:
                    there = self.terrain.at(beyond)
                    cost = lines.distance(at, beyond) * _DREAD[there.kind]
                    if there.afloat and self._inshore(beyond):
                        cost *= 2
                    if there.afloat and not here.afloat:
                        port = any(lines.distance(at, place.at) <= _PORT for place in self.country.places)
                        cost += _BOAT_AT_A_PORT if port else _BOAT
                    yield beyond, cost

        return _quickest(start, goal, onward)

    def _stretches(self, line: list[Point], by_road: bool, usual: Ground | None = None) -> list[Stretch]:
        """A line, cut wherever the ground changes. With `usual`, it stays afloat or ashore as that is."""

        def underfoot(leg: tuple[Point, Point]) -> Ground:
            ground = self.terrain.at(leg[1])
            return usual if usual and usual.afloat != ground.afloat else ground

        points = [line[0], *(point for leg in pairwise(line) for point in lines.resampled(leg, _STEP)[1:])]
        found: list[Stretch] = []
        for ground, run in groupby(pairwise(points), underfoot):
            legs = list(run)
            part = (legs[0][0], *(end for _, end in legs))
            if found and (found[-1].ground == ground or lines.length(part) < _SLIVER):
                found[-1] = found[-1]._replace(line=found[-1].line + part[1:])
            elif found and lines.length(found[-1].line) < _SLIVER:
                found[-1] = Stretch(found[-1].line + part[1:], ground, by_road)
            else:
                found.append(Stretch(part, ground, by_road))
        return found

    def straight(self, start: Point, goal: Point) -> list[Stretch]:
        return self._stretches([start, goal], by_road=False) if start != goal else []

    def _means(self, leg: tuple[Point, Point]) -> tuple[bool, bool]:
        """Whether a step is by road, and whether it is afloat."""
        by_road = leg[1] in self._roads.get(leg[0], ())
        return by_road, not by_road and any(self.terrain.at(end).afloat for end in leg)

    def easiest(self, start: Point, goal: Point) -> list[Stretch]:
        path = _quickest(start, goal, self._by_road) or self._by_any_means(start, goal)
        runs = [(means, list(legs)) for means, legs in groupby(pairwise(path), self._means)]
        ports = {place.at for place in self.country.places} if any(afloat for (_, afloat), _ in runs) else set()
        found = []
        for (by_road, afloat), legs in runs:
            line = [legs[0][0], *(end for _, end in legs)]
            # The walk between a port and its quay is no trek through the wilds.
            quay = not afloat and lines.length(line) <= _PORT and bool(ports & {line[0], line[-1]})
            eased = line if by_road else lines.smoothed([*line[:-1:2], line[-1]], 2)
            # Easing may clip a cape or a cove, which is no reason to land or to take ship.
            usual = next((ground for ground in map(self.terrain.at, line) if ground.afloat == afloat), Ground("open"))
            found += self._stretches(eased, by_road or quay, usual)
        return found
