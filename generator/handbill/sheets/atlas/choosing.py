"""Which places a book has pages for: all of them, or as many round one as a starter zine holds."""

from typing import NamedTuple

from handbill.errors import Mistakes, quoted
from handbill.kit.geometry import lines
from handbill.world.country import Place, Site
from handbill.world.making import World
from handbill.world.ties.facts import START, Thread, Ties

_PAGES = {"city": 4, "town": 4}  # of A5. Any other place takes two
_OF_A_ZINE, _OF_ITS_GUIDE = 10, 4  # pages for places, and the players' settlements


class Chosen(NamedTuple):
    home: Place | None
    thread: Thread | None  # that the first evening starts with
    places: list[Place]
    sites: list[Site]
    known: list[Place]  # the players'


def _home(world: World, ties: Ties, around: str) -> Place | None:
    places, mistakes = {place.id: place for place in world.country.places}, Mistakes()
    if (found := world.register.look_up(around) if around else None) in places:
        return places[str(found)]
    with mistakes.at("--around"):
        if around and not places:
            raise ValueError("this map has no settlement. Drop it, or --add one.")
        if around and around.casefold() != START:
            remedy = (
                world.register.guesses(around, places)
                or f"Name one, such as {world.listings[0].name}, or give {START}."
            )
            raise ValueError(f"{quoted(around)} is no settlement of this map. {remedy}")
    mistakes.stop_if_any()
    if ties.threads:
        return ties.threads[0].patron.place
    return min(places.values(), key=lambda place: bool(place.ruined), default=None)


def chosen(world: World, ties: Ties, around: str) -> Chosen:
    home, places, sites = _home(world, ties, around), list(world.country.places), list(world.country.sites or ())
    thread = next((one for one in ties.threads if home and one.patron.place.id == home.id), None)
    seen = {place.id for place in world.known.places}
    known = [place for place in places if place.id in seen]
    if not (around and home):
        return Chosen(home, thread, places, sites, known)

    def far(one: Place | Site) -> float:
        return lines.distance(one.at, home.at)

    wanted: list[Place | Site] = [home, thread.site, thread.holder.place] if thread else [home]
    left, taken = _OF_A_ZINE, set[str]()
    wanted += sorted(sites, key=far)[:2]
    for one in wanted + sorted(world.country.places_and_sites, key=far):
        if one.id not in taken and (pages := _PAGES.get(one.kind, 2)) <= left:
            left -= pages
            taken.add(one.id)
    in_it = ([one for one in places if one.id in taken], [one for one in sites if one.id in taken])
    return Chosen(home, thread, *in_it, sorted(known, key=far)[:_OF_ITS_GUIDE])
