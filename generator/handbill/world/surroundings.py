"""What a spot stands by, and so which names a map's words may cite."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from handbill.kit.geometry import Point, lines
from handbill.world.country import Country

LANDMARK = 7  # square units
_USUAL_AREA = 12 * 16
_A_GREAT_RANGE = 3  # units of its crest, which has five points to each
_SLIGHT = {"marsh": "the marsh", "forest": "the wood", "wasteland": "the waste"}


def spoken(name: str) -> str:
    """A name as it stands in the middle of a sentence."""
    if name.startswith(("The ", "River ", "Gulf ", "Bay ", "Sea ", "Forest ")):
        return f"the {name.removeprefix('The ')}"
    return name


def quarter(country: Country, at: Point) -> str:
    down = ("north", "", "south")[min(2, int(3 * at[1] / country.height))]
    across = ("west", "", "east")[min(2, int(3 * at[0] / country.width))]
    return "-".join(filter(None, (down, across))) or "heartland"


class Neighbour(NamedTuple):
    setting: str
    name: str = ""
    how: str = ""  # on, in, by or under


class _Landmark:
    """A named thing that a place may stand by, or within if it is given as a ring."""

    def __init__(self, setting: str, name: str, how: str, reach: float, some: Sequence[Sequence[Point]]) -> None:
        self.setting, self.name, self.how, self.reach = setting, name, how, reach
        self.ring = some[0] if setting in _SLIGHT else ()
        self.points = sorted(point for line in some for point in line)

    def seen_from(self, at: Point) -> Neighbour | None:
        (x, y), reach, points = at, self.reach, self.points
        within = self.ring and points[0][0] <= x <= points[-1][0] and lines.inside(at, self.ring)
        abreast = points[bisect(points, (x - reach - 0.01, 0)) : bisect(points, (x + reach + 0.01, 0))]
        if within or any((a - x) * (a - x) + (b - y) * (b - y) <= reach * reach for a, b in abreast):
            return Neighbour(self.setting, self.name, "in" if within else self.how)
        return None


def _landmarks(country: Country) -> Iterator[_Landmark]:
    for kind in ("sea", "lake"):
        for area in country.areas_of(kind):
            yield _Landmark(kind, area.name, "on", 0.8, [ring for polygon in area.polygons for ring in polygon])
    for river in country.rivers:
        yield _Landmark("river", river.name, "on", 0.65, [river.line])
    for kind in _SLIGHT:
        for area in country.areas_of(kind):
            # A small one may go unnamed on the page, and a forest's outlying scraps are far from its name.
            name = area.name if area.size >= LANDMARK else _SLIGHT[kind] if area.size >= 1 else ""
            yield _Landmark(kind, name, "by", 0.6, [area.polygons[0][0]])
    for chain in country.chains:
        yield _Landmark("mountains", chain.name, "under", 1.5, [lines.resampled(part, 0.3) for part in chain.parts])


class Surroundings:
    def __init__(self, country: Country) -> None:
        self._landmarks = [landmark for landmark in _landmarks(country) if landmark.name]

    def of(self, at: Point) -> list[Neighbour]:
        """The most telling first."""
        return [neighbour for landmark in self._landmarks if (neighbour := landmark.seen_from(at))]


def notable(country: Country) -> set[str]:
    """The names that the gazetteer and the hex key may cite, which a map must show. No secret has a say in them."""
    around, scale = Surroundings(country), max(1, country.width * country.height / _USUAL_AREA / 2)
    cited = {neighbour.name for place in country.places for neighbour in around.of(place.at)}
    cited |= {area.name for area in country.areas if area.size >= LANDMARK * scale and area.kind != "land"}
    shores = [polygon[0] for area in country.areas_of("sea") for polygon in area.polygons]
    for chain in country.chains:
        ashore = [
            at for crest in chain.crests for at in crest[::5] if not any(lines.inside(at, ring) for ring in shores)
        ]
        cited |= {chain.name} if len(ashore) > _A_GREAT_RANGE * scale else set()
    return cited - {"", *_SLIGHT.values()}


def in_a_list(names: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
