"""What a route goes by: places, rivers, and the GM's secrets."""

from collections.abc import Sequence
from itertools import pairwise

from handbill.kit.geometry import Point, lines
from handbill.sheets.journey.ends import End
from handbill.sheets.map.rolled import Map

_BESIDE, _NEAR = 0.35, 0.6  # units, for a place that you pass through, and for a site that you might stumble on


class Landmarks:
    """A place or site is named once, on the first day that comes near it."""

    def __init__(self, rolled: Map, ends: Sequence[End]) -> None:
        self.rolled = rolled
        self.places = [place for place in rolled.country.places if place.at not in (ends[0].at, ends[1].at)]
        self.sites = [site for site in rolled.country.sites or () if site.at != ends[0].at]
        self.goal, self.inns = ends[1], tuple(self.places)
        self._filed: dict[int, lines.Crossings] = {}  # by a river's number, once the route has come near it

    def along(self, path: Sequence[Point]) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """What anyone would see, and what only the GM knows."""
        path = lines.Line(path)  # which keeps its box
        places = [place for place in self.places if lines.is_near(place.at, path, _BESIDE)]
        sites = [site for site in self.sites if lines.is_near(site.at, path, 0.01 if site is self.goal else _NEAR)]
        self.places = [place for place in self.places if place not in places]
        self.sites = [site for site in self.sites if site not in sites]
        met = [(place.at, place.name) for place in places]
        met += [(site.at, site.name) for site in sites if site.revealed and site is not self.goal]
        for number, river in enumerate(self.rolled.known.rivers):
            if river.name and not lines.apart(path, river.line, 0.01):
                if number not in self._filed:
                    self._filed.setdefault(number, lines.Crossings()).add(river.line)
                met += [(at, river.name) for leg in pairwise(path) for at in self._filed[number].met(*leg)]
        met.sort(key=lambda thing: min((lines.distance(thing[0], at), step) for step, at in enumerate(path))[1])
        secrets = [f"{'At' if s is self.goal else 'Near'} site {s.number}, {s.name}. {s.note}" for s in sites]
        arrived = [self.goal] if lines.distance(path[-1], self.goal.at) < 0.01 else []
        secrets += [f"{end.name} is a ruin now." for end in (*places, *arrived) if getattr(end, "ruined", False)]
        belt = self.rolled.no_mans_land
        if belt and lines.inside(path[len(path) // 2], [*belt.edges[0], *reversed(belt.edges[1])]):
            secrets.append("No-man’s land: a day by its broken roads takes two.")
        return tuple(dict.fromkeys(name for _, name in met)), tuple(secrets)

    def lodging(self, camp: Point) -> str:
        return next((p.name for p in self.inns if lines.distance(p.at, camp) <= _BESIDE), "")
