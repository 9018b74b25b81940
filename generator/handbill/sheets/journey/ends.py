"""Where a journey starts and ends: the places that were named, or else a trip worth playing."""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from functools import cache, partial
from itertools import product

from handbill.errors import HandbillError, Mistake, Mistakes, quoted
from handbill.kit.geometry import lines
from handbill.sheets.journey.options import Options
from handbill.sheets.journey.route import Ways
from handbill.sheets.map.rolled import Map
from handbill.sheets.weather.climates import bare_letters
from handbill.world.country import PLACE_KINDS, Country, Place, Site
from handbill.world.roads import distances_by_road

End = Place | Site

_MOST_LISTED = 12
_TAME = {"open", "lake"}


def _key(name: str) -> str:
    return bare_letters(name.casefold().removeprefix("the "))


def _chief(country: Country) -> list[Place]:
    return sorted(country.places, key=lambda place: PLACE_KINDS.index(place.kind))[:_MOST_LISTED]


def _called(typed: str, country: Country) -> End:
    sites = country.sites or ()
    every: list[End] = [*sites, *country.places]
    known = {_key(end.name): end for end in every}
    number = re.fullmatch(r"(?:site)?([0-9]{1,4})", _key(typed))
    if end := known.get(_key(typed)) or next((s for s in sites if number and s.number == int(number[1])), None):
        return end
    near = [quoted(known[key].name) for key in get_close_matches(_key(typed), known, cutoff=0.5)]
    near += [name for key, end in known.items() if _key(typed) in key and (name := quoted(end.name)) not in near]
    guess = f"Did you mean {' or '.join(near[:4])}? " if near else ""
    raise ValueError(
        f"the map of {country.name} has no place called {quoted(typed)}. {guess}"
        f"Its chief places are: {', '.join(place.name for place in _chief(country)) or 'none'}. "
        f"Its secret sites are numbered from 1 to {len(sites)}. Give the same --seed and options as for the map."
    )


def _wildest(trips: Sequence[tuple[End, End]], ways: Ways) -> tuple[End, End]:
    """The first to cross the most kinds of wild ground. Walking is slow, so only a line that could win is walked."""
    best, most = trips[0], 0
    for start, goal in trips:
        if len(ways.terrain.kinds_between(start.at, goal.at) - _TAME) > most:
            crossed = len({stretch.ground.kind for stretch in ways.straight(start.at, goal.at)} - _TAME)
            if crossed > most:
                best, most = (start, goal), crossed
    return best


def choose_ends(options: Options, rolled: Map, ways: Ways) -> tuple[End, End]:
    mistakes, country = Mistakes(), rolled.country
    choices: list[list[End]] = []
    for option, typed in (("--from", options.from_), ("--to", options.to)):
        with mistakes.at(option):
            choices.append([_called(typed, country)] if typed else [*_chief(rolled.known)])
    mistakes.stop_if_any()
    starts, goals = choices
    if options.from_ and options.to:
        return starts[0], goals[0]
    trips = [(start, goal) for start, goal in product(starts, goals) if start.at != goal.at]
    if not trips:
        remedy = f"Give --from and --to, with a secret site’s number from 1 to {len(country.sites or ())} for either."
        raise HandbillError(Mistake("--to", f"{country.name} has too few known places to choose a trip. {remedy}"))
    trips.sort(key=lambda trip: -round(lines.distance(trip[0].at, trip[1].at), 3))
    if options.off_road:
        return _wildest(trips, ways)
    by_road = cache(partial(distances_by_road, country.roads))
    return next(((start, goal) for start, goal in trips if goal.at in by_road(start.at)), trips[0])
