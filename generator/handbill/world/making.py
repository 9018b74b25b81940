"""A whole world, as every world sheet gets it: first as it was rolled, and then as play has changed it."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from handbill.kit.dice import Dice
from handbill.kit.geometry import Point
from handbill.kit.tables import filled
from handbill.world import gazetteer, land, people, premises, unexplored
from handbill.world.changes import Changes
from handbill.world.country import Area, Chain, Country, Marker, Place, Polygon, River, Site
from handbill.world.gazetteer import Lot
from handbill.world.no_mans_land import empty_a_belt, ruined_by
from handbill.world.notes import Listing, NoMansLand
from handbill.world.options import LandOptions
from handbill.world.record import Entry, Tally
from handbill.world.register import Register
from handbill.world.ties.tables import is_a_faction
from handbill.world.towns import is_a_person

Named = TypeVar("Named", Area, Chain, Marker, Place, River, Site)


@dataclass(frozen=True)
class World:
    country: Country
    known: Country  # all of it, unless the far country is unexplored
    horizon: Polygon | None
    first: Country  # before any change, to deal from, so that a change moves nothing else
    register: Register
    lots: Mapping[str, Lot]  # by their places' ids
    listings: tuple[Listing, ...]
    belt: NoMansLand | None
    log: tuple[Entry, ...]
    tally: Tally
    removed: Collection[str]
    spot_notes: tuple[tuple[Point, str], ...]  # the GM's own, on hexes


def _named(country: Country, called: Callable[[str], str]) -> Country:
    def named(things: Sequence[Named]) -> tuple[Named, ...]:
        return tuple(replace(thing, name=called(thing.name)) for thing in things)

    sites = named(country.sites or ())
    # The players have neither its number nor its place in the list, which would tell of the others.
    found = sorted((site for site in sites if site.revealed), key=lambda site: site.at[::-1])
    return replace(
        country,
        name=called(country.name),
        areas=named(country.areas),
        chains=named(country.chains),
        rivers=named(country.rivers),
        places=named(country.places),
        markers=named(country.markers),
        sites=sites,
        revealed=tuple(Site(0, site.kind, site.at, site.name, revealed=True) for site in found),
    )


def make_world(options: LandOptions, dice: Dice) -> World:
    """`dice` are the map's. Raises `HandbillError` with every change that cannot be."""
    (ground, first, namer), belt = land.remembered(options, dice), None
    if options.no_mans_land:
        first, belt = empty_a_belt(ground, first, options.unit_length, namer, dice.stream("no-man's land"))
    first = replace(first, sites=gazetteer.noted(first.sites or (), dice.stream("site notes")))

    changes = Changes(ground, first, belt.realms if belt else (), options, dice)
    changes.add()
    towns = [*(place.id for place in first.places), *(one.name for one in options.add)]
    changes.rename(
        lambda name: (
            people.is_a_seller(name, towns, dice)
            or premises.is_a_person(name)
            or is_a_person(name, options.flavour)
            or is_a_faction(name)
        )
    )
    changes.move_and_remove()
    changes.note()
    changes.reveal()
    explored = list(changes.explored())
    changes.mistakes.stop_if_any()

    country, called = changes.country(), changes.register.called
    if belt:
        country, realms = ruined_by(belt, country, first), tuple(map(called, belt.realms))
        encounters = tuple(filled(row, first=realms[0], second=realms[1]) for row in belt.encounters)
        belt = replace(belt, realms=realms, encounters=encounters)
    lots = gazetteer.lots(first, country, dice.stream("gazetteer"))
    known = country = _named(country, called)
    horizon = None
    if explored:
        known, horizon = unexplored.round_these(ground, country, explored, dice.stream("horizon"))
    elif options.unexplored:
        known, horizon = unexplored.near_home(ground, country, first, dice.stream("horizon"))
    listings = gazetteer.listings(country, lots, called)
    return World(
        country,
        known,
        horizon,
        first,
        changes.register,
        lots,
        listings,
        belt,
        tuple(ground.log),
        ground.tally,
        changes.removed,
        tuple(changes.spot_notes),
    )
