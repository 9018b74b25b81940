"""Which places take the parts of each thread and faction.

They are cast in the country as it was first rolled. A part goes to another place only if its own is gone.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from handbill.kit.dice import Dice
from handbill.kit.geometry import Point, lines
from handbill.world.country import AT_SEA, Country, Place, Site
from handbill.world.ties import tables
from handbill.world.ties.tables import Written

_AGENTS = ("forge", "trade", "temple", "inn")
_SEAT = "seat"  # a place has one, like any other role
_MOST_PARTS, _A_PART = 5, 2.5  # for one place; and how many units further a less busy one is worth
_A_BOAT = 1.5  # units
_AS_A_HOME = {"town": 0, "village": 1.5, "city": 2, "fort": 4}  # likewise


class Part(NamedTuple):
    place: Place
    role: str


class Cast(NamedTuple):
    written: Written
    site: Site
    parts: tuple[Part, ...]  # a patron and a holder, or a seat and its agents


def _at(site: Site) -> str:
    return "sea" if site.kind in AT_SEA else "land"


class Caster:
    def __init__(self, country: Country) -> None:
        self._taken, self._parts, self._used = set[tuple[str, str]](), Counter[str](), set[str]()
        self._look_at(country)

    def _look_at(self, country: Country) -> None:
        self._living = {place.id: place for place in country.places if not place.ruined}
        self._sites = {site.id: site for site in country.sites or ()}

    def _free(self, role: str, near: Point, others: Sequence[Part], kind: str = "") -> Part | None:
        """It shares a place with the `others` only if it must."""

        def cost(place: Place) -> tuple[bool, float]:
            far = lines.distance(place.at, near) + _A_PART * self._parts[place.id]
            return any(place.id == one.place.id for one in others), far + 99 * bool(kind and place.kind != kind)

        free = (
            place
            for place in self._living.values()
            if (place.id, role) not in self._taken and self._parts[place.id] < _MOST_PARTS
            if all((place.id, role) != (one.place.id, one.role) for one in others)
        )
        return Part(place, role) if (place := min(free, key=cost, default=None)) else None

    def _nearest_site(self, near: Point, at: Sequence[str]) -> Site | None:
        unused = (site for site in self._sites.values() if site.id not in self._used and _at(site) in at)
        return min(
            unused, key=lambda site: lines.distance(site.at, near) + _A_BOAT * (_at(site) == "sea"), default=None
        )

    def _kept(self, written: Written, site: Site | None, parts: Sequence[Part | None]) -> Iterator[Cast]:
        found = tuple(filter(None, parts))
        if site and len(found) == len(parts):
            self._used.add(site.id)
            self._parts.update(part.place.id for part in found if (part.place.id, part.role) not in self._taken)
            self._taken.update((part.place.id, part.role) for part in found)
            yield Cast(written, site, found)

    def _as_a_home(self, place: Place) -> float:
        site = self._nearest_site(place.at, ["land"])
        return _AS_A_HOME[place.kind] + (lines.distance(site.at, place.at) if site else 0)

    def threads(self, dice: Dice) -> Iterator[Cast]:
        pile, homes = dice.shuffled(tables.threads()), sorted(self._living.values(), key=self._as_a_home)
        for turn in range(min(10, max(6, len(homes) * 2 // 3)) * bool(homes)):
            home = min(homes, key=lambda place: self._parts[place.id])
            site = self._nearest_site(home.at, ["land", "sea"] if turn else ["land"])
            site = site or self._nearest_site(home.at, ["sea"])
            fits = (
                one for one in pile if site and one["at"] == _at(site) and (home.id, one["patron"]) not in self._taken
            )
            if written := next(fits, None):
                pile.remove(written)
                patron = Part(home, written["patron"])
                yield from self._kept(written, site, [patron, self._free(written["holder"], home.at, [patron])])

    def factions(self, dice: Dice) -> Iterator[Cast]:
        places = list(self._living.values())
        count = min(5, 3 + len(places) // 9, len(places))
        for number, written in enumerate(dice.shuffled(tables.factions())[:count]):
            own = dice.stream(number)
            if not (seat := self._free(_SEAT, own.pick(places).at, [], written["seat"])):
                continue
            parts = [seat]
            for role in own.shuffled(_AGENTS):
                agent = self._free(role, seat.place.at, parts) if len(parts) < 3 else None
                parts += [agent] if agent else []
            # A small country has too few sites to give each its own.
            on_land = [site for site in self._sites.values() if _at(site) == "land"]
            site = self._nearest_site(seat.place.at, ["land"]) or (own.pick(on_land) if on_land else None)
            yield from self._kept(written, site, parts) if len(parts) == 3 else ()

    def mended(self, casts: Sequence[Cast], now: Country) -> Iterator[Cast]:
        """As they are after the GM's changes. One that cannot be cast again is dropped."""
        self._look_at(now)
        for written, site, parts in casts:
            found: list[Part | None] = []
            for place, role in parts:
                others = [*filter(None, found), *parts[len(found) + 1 :]]
                still = self._living.get(place.id)
                found.append(Part(still, role) if still else self._free(role, place.at, others))
            yield from self._kept(written, self._sites.get(site.id) or self._nearest_site(site.at, [_at(site)]), found)
