"""The GM's notes: each place's size, trade and hook, what lies at each site, and the days between places."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import cycle, product
from typing import NamedTuple

from handbill.kit.dice import Dice
from handbill.kit.geometry import Point, lines
from handbill.kit.tables import filled
from handbill.sheets.map.options import Options
from handbill.sheets.map.rolled import Listing, Travel
from handbill.sheets.map.tables import GAZETTEER, SITES
from handbill.world.country import AT_SEA, PLACE_KINDS, Country, Place, Site
from handbill.world.roads import distances_by_road

_PEOPLE = {"city": ("3d6+3", 1000), "town": ("3d8+6", 100), "village": ("4d8+4", 10), "fort": ("3d8+3", 5)}
_MAIN_PLACES = 8
_LANDMARK = 7  # square units
_SLIGHT = {"marsh": "the marsh", "forest": "the wood", "wasteland": "the waste"}


def spoken(name: str) -> str:
    """A name as it stands in the middle of a sentence."""
    if name.startswith(("The ", "River ", "Gulf ", "Bay ", "Sea ", "Forest ")):
        return f"the {name.removeprefix('The ')}"
    return name


class _Neighbour(NamedTuple):
    setting: str
    name: str
    where: str


class _Landmark:
    """A named thing that a place may stand by, or within if it is given as a ring."""

    def __init__(self, setting: str, name: str, words: str, reach: float, some: Sequence[Sequence[Point]]) -> None:
        self.setting, self.words, self.reach = setting, words, reach
        self.name = spoken(name)
        self.ring = some[0] if setting in _SLIGHT else ()
        self.points = sorted(point for line in some for point in line)

    def seen_from(self, at: Point) -> _Neighbour | None:
        (x, y), reach, points = at, self.reach, self.points
        within = self.ring and points[0][0] <= x <= points[-1][0] and lines.inside(at, self.ring)
        abreast = points[bisect(points, (x - reach - 0.01, 0)) : bisect(points, (x + reach + 0.01, 0))]
        if within or any((a - x) * (a - x) + (b - y) * (b - y) <= reach * reach for a, b in abreast):
            return _Neighbour(self.setting, self.name, f"{'in' if within else self.words} {self.name}")
        return None


def _landmarks(country: Country) -> Iterator[_Landmark]:
    """The most telling first."""
    for kind in ("sea", "lake"):
        for area in country.areas_of(kind):
            yield _Landmark(kind, area.name, "on", 0.8, [ring for polygon in area.polygons for ring in polygon])
    for river in country.rivers:
        yield _Landmark("river", river.name, "on", 0.65, [river.line])
    for kind in _SLIGHT:
        for area in country.areas_of(kind):
            # A small one may go unnamed on the page, and a forest's outlying scraps are far from its name.
            name = area.name if area.size >= _LANDMARK else _SLIGHT[kind] if area.size >= 1 else ""
            yield _Landmark(kind, name, "by", 0.6, [area.polygons[0][0]])
    for chain in country.chains:
        yield _Landmark("mountains", chain.name, "under", 1.5, [lines.resampled(part, 0.3) for part in chain.parts])


def quarter(country: Country, at: Point) -> str:
    down = ("north", "", "south")[min(2, int(3 * at[1] / country.height))]
    across = ("west", "", "east")[min(2, int(3 * at[0] / country.width))]
    return "-".join(filter(None, (down, across))) or "heartland"


class _Piles:
    """Each table is dealt from without putting back, so that a map never says the same thing twice."""

    def __init__(self, dice: Dice) -> None:
        self.dice = dice
        self.piles: dict[str, list[str]] = {}

    def draw(self, name: str, table: Sequence[str]) -> str | None:
        if name not in self.piles:
            self.piles[name] = self.dice.stream(name).shuffled(table)
        return self.piles[name].pop() if self.piles[name] else None


def _pairs(firsts: Sequence[str], seconds: Sequence[str]) -> Iterator[str]:
    """Every pairing in turn, repeating neither half sooner than it must."""
    for shift, index in cycle(product(range(len(seconds)), range(len(firsts)))):
        yield f"{firsts[index]} {seconds[(index + shift) % len(seconds)]}"


def listings(country: Country, dice: Dice) -> tuple[Listing, ...]:
    tables = GAZETTEER.load()
    piles = _Piles(dice.stream("piles"))
    spare = _pairs(*(dice.stream(half).shuffled(tables["rumours"][half]) for half in ("who", "what")))
    landmarks = [landmark for landmark in _landmarks(country) if landmark.name]
    found = []
    for number, place in sorted(enumerate(country.places), key=lambda item: PLACE_KINDS.index(item[1].kind)):
        own = dice.stream("place", number)
        beside = [neighbour for landmark in landmarks if (neighbour := landmark.seen_from(place.at))]
        others = [other for other in country.places if other is not place and other.kind != "fort"]
        nearest = min(others, key=lambda other: lines.distance(other.at, place.at)).name if others else "the capital"
        choices = [*own.shuffled(beside), _Neighbour("open", "", "")]
        first = [
            _Neighbour(kind, "", "")
            for kind in ("ruined" if place.ruined else "", place.kind)
            if kind in tables["hooks"]
        ]
        hooks = ((piles.draw(f"hooks {n.setting}", tables["hooks"][n.setting]), n) for n in first + choices)
        hook, about = next((pair for pair in hooks if pair[0]), (None, choices[0]))
        trades = (
            piles.draw(f"trades {n.setting}", tables["trades"][n.setting])
            for n in first[-1:] * (place.kind == "fort") + choices
        )
        notation, times = _PEOPLE[place.kind]
        found.append(
            Listing(
                name=place.name,
                kind=place.kind,
                at=place.at,
                where=", ".join([quarter(country, place.at), *(n.where for n in beside[:1])]),
                people=own.roll(notation) * times,
                trade=next(filter(None, trades), None) or own.pick(tables["trades"][choices[0].setting]),
                hook=filled(hook or next(spare), near=about.name or "the wilds", other=nearest),
                ruined=bool(place.ruined),
            )
        )
    return tuple(found)


def noted(sites: Sequence[Site], dice: Dice) -> tuple[Site, ...]:
    tables = SITES.load()
    sights = {kind: dice.stream(kind).deck(table) for kind, table in tables["sights"].items()}
    twists = {where: dice.stream(where).deck(table) for where, table in tables["twists"].items()}
    notes: list[str] = []
    for site in sites:
        where = "sea" if site.kind in AT_SEA else "land"
        tries = (f"{next(sights[site.kind])} {next(twists[where])}" for _ in range(200))
        notes.append(next((note for note in tries if note not in notes), None) or next(sights[site.kind]))
    return tuple(replace(site, note=note) for site, note in zip(sites, notes, strict=True))


def travel(country: Country, options: Options) -> Travel:
    """Days by road between the main places, to the nearest half day."""
    main: list[Place] = sorted(country.places, key=lambda place: PLACE_KINDS.index(place.kind))[:_MAIN_PLACES]
    a_day = options.days_travel.km / options.unit_length.km
    days = []
    for index, place in enumerate(main):
        far = distances_by_road(country.roads, place.at)
        days.append(tuple(max(1, round(2 * far[p.at] / a_day)) / 2 if p.at in far else None for p in main[:index]))
    return Travel(str(options.days_travel), tuple(place.name for place in main), tuple(days))
