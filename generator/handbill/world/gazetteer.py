"""The GM's notes: each place's size, trade and hook, what lies at each site, and the days between places."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, cycle, product
from typing import NamedTuple

from handbill.kit.dice import Dice
from handbill.kit.geometry import lines
from handbill.kit.tables import filled
from handbill.world.country import AT_SEA, PLACE_KINDS, Country, Place, Site
from handbill.world.notes import Listing, Travel
from handbill.world.options import LandOptions
from handbill.world.roads import distances_by_road
from handbill.world.surroundings import Neighbour, Surroundings, quarter, spoken
from handbill.world.tables import GAZETTEER, SITES

_PEOPLE = {"city": ("3d6+3", 1000), "town": ("3d8+6", 100), "village": ("4d8+4", 10), "fort": ("3d8+3", 5)}
_MAIN_PLACES = 8
_OPEN = Neighbour("open")


class Lot(NamedTuple):
    """What was dealt to a place. It holds other things by their ids, so that a rename reaches it."""

    people: int
    trade: str
    hook: str  # as its table has it
    near: Neighbour  # what the hook is about
    other: str
    beside: Sequence[Neighbour]


class _Piles:
    """Each table is dealt from without putting back, so that a map never says the same thing twice."""

    def __init__(self, dice: Dice, dealt: Collection[str] = ()) -> None:
        self.dice, self.dealt = dice, dealt
        self.piles: dict[str, list[str]] = {}

    def draw(self, tables: str, setting: str) -> str | None:
        if (name := f"{tables} {setting}") not in self.piles:
            pile = self.dice.stream(name).shuffled(GAZETTEER.load()[tables][setting])
            self.piles[name] = [row for row in pile if row not in self.dealt]
        return self.piles[name].pop() if self.piles[name] else None


def _rumours(dice: Dice) -> Iterator[str]:
    """Every pairing of a who and a what in turn, repeating neither half sooner than it must."""
    firsts, seconds = (dice.stream(half).shuffled(GAZETTEER.load()["rumours"][half]) for half in ("who", "what"))
    for shift, index in cycle(product(range(len(seconds)), range(len(firsts)))):
        yield f"{firsts[index]} {seconds[(index + shift) % len(seconds)]}"


def _nearest(place: Place, places: Iterable[Place]) -> str:
    others = [other for other in places if other.id != place.id and other.kind != "fort"]
    return min(others, key=lambda other: lines.distance(other.at, place.at)).id if others else ""


def _own_settings(place: Place) -> list[Neighbour]:
    hooks = GAZETTEER.load()["hooks"]
    return [Neighbour(kind) for kind in ("ruined" if place.ruined else "", place.kind) if kind in hooks]


def head_count(kind: str, dice: Dice) -> int:
    notation, times = _PEOPLE[kind]
    return dice.roll(notation) * times


def _deal(place: Place, beside: list[Neighbour], piles: _Piles, spare: Iterator[str], dice: Dice) -> Lot:
    choices, first = [*dice.shuffled(beside), _OPEN], _own_settings(place)
    hooks = ((piles.draw("hooks", one.setting), one) for one in first + choices)
    hook, near = next((pair for pair in hooks if pair[0]), (None, choices[0]))
    trades = (piles.draw("trades", one.setting) for one in first[-1:] * (place.kind == "fort") + choices)
    people = head_count(place.kind, dice)
    trade = next(filter(None, trades), None) or dice.pick(GAZETTEER.load()["trades"][choices[0].setting])
    return Lot(people, trade, hook or next(spare), near, "", beside)


def _by_rank(places: Sequence[Place]) -> list[tuple[int, Place]]:
    return sorted(enumerate(places), key=lambda item: PLACE_KINDS.index(item[1].kind))


def _carried(lot: Lot, fresh: Lot, was: Place, place: Place) -> Lot:
    """A place that has moved keeps whatever is still true of it."""
    tables, here = GAZETTEER.load(), [*_own_settings(place), *fresh.beside, _OPEN]
    alike = (one for one in sorted(here, key=lambda one: one.name != lot.near.name) if one.setting == lot.near.setting)
    near = next(alike, None) if place.ruined == was.ruined else None
    trades = {trade for one in here for trade in tables["trades"].get(one.setting, ())}
    kept = fresh._replace(people=lot.people, trade=lot.trade if lot.trade in trades else fresh.trade, other=lot.other)
    return kept._replace(hook=lot.hook, near=near) if near else kept


def lots(first: Country, country: Country, dice: Dice) -> dict[str, Lot]:
    """They are dealt to the country as it was `first` rolled, so that a change to one place moves no other's."""
    around, piles, spare, found = Surroundings(first), _Piles(dice.stream("piles")), _rumours(dice), dict[str, Lot]()
    for number, place in _by_rank(first.places):
        lot = _deal(place, around.of(place.at), piles, spare, dice.stream("place", number))
        found[place.id] = lot._replace(other=_nearest(place, first.places))
    before, there = {place.id: place for place in first.places}, {place.id for place in country.places}
    elders = [place for place in country.places if place.id in before]
    for place in country.places:
        if (was := before.get(place.id)) is None or was.at != place.at:
            own, dealt = dice.stream("changed", place.id), {row for lot in found.values() for row in lot[1:3]}
            fresh = _deal(place, around.of(place.at), _Piles(own, dealt), _rumours(own), own)
            found[place.id] = _carried(found[place.id], fresh, was, place) if was else fresh
        if found[place.id].other not in there:
            other = _nearest(place, elders) or _nearest(place, country.places)
            found[place.id] = found[place.id]._replace(other=other)
    return {place.id: found[place.id] for place in country.places}


def listings(country: Country, dealt: dict[str, Lot], called: Callable[[str], str]) -> tuple[Listing, ...]:
    found = []
    for _, place in _by_rank(country.places):
        lot = dealt[place.id]
        beside = (f"{one.how} {spoken(called(one.name))}" for one in lot.beside[:1])
        near, other = spoken(called(lot.near.name)) or "the wilds", called(lot.other) or "the capital"
        listing = Listing(
            name=place.name,
            kind=place.kind,
            at=place.at,
            where=", ".join([quarter(country, place.at), *beside]),
            people=lot.people,
            trade=lot.trade,
            hook=place.own_note or filled(lot.hook, near=near, other=other),
            ruined=bool(place.ruined),
        )
        found.append(listing)
    return tuple(found)


def _where(site: Site) -> str:
    return "sea" if site.kind in AT_SEA else "land"


def noted(sites: Sequence[Site], dice: Dice) -> tuple[Site, ...]:
    tables = SITES.load()
    sights = {kind: dice.stream(kind).deck(table) for kind, table in tables["sights"].items()}
    twists = {where: dice.stream(where).deck(table) for where, table in tables["twists"].items()}
    pairs: list[tuple[str, str]] = []
    for site in sites:
        tries = ((next(sights[site.kind]), next(twists[_where(site)])) for _ in range(200))
        pairs.append(next((pair for pair in tries if pair not in pairs), None) or (next(sights[site.kind]), ""))
    return tuple(replace(site, sight=sight, twist=twist) for site, (sight, twist) in zip(sites, pairs, strict=True))


def noted_afresh(site: Site, others: Sequence[Site], dice: Dice) -> Site:
    """For one that the GM has added: what no other has, while there is any."""
    tables, taken = SITES.load(), {row for other in others for row in (other.sight, other.twist)}
    piles = dice.shuffled(tables["sights"][site.kind]), dice.shuffled(tables["twists"][_where(site)])
    sight, twist = (next(chain((row for row in pile if row not in taken), pile)) for pile in piles)
    return replace(site, sight=sight, twist=twist)


def travel(country: Country, options: LandOptions) -> Travel:
    """Days by road between the main places, to the nearest half day."""
    main = [place for _, place in _by_rank(country.places)[:_MAIN_PLACES]]
    a_day = options.days_travel.km / options.unit_length.km
    days = []
    for index, place in enumerate(main):
        far = distances_by_road(country.roads, place.at)
        days.append(tuple(max(1, round(2 * far[p.at] / a_day)) / 2 if p.at in far else None for p in main[:index]))
    return Travel(str(options.days_travel), tuple(place.name for place in main), tuple(days))
