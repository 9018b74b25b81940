"""Where a journey starts and ends: the places that were named, or else a trip worth playing."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import product

from handbill.errors import HandbillError, Mistake, Mistakes, quoted
from handbill.kit.geometry import lines
from handbill.sheets.journey.options import Options
from handbill.sheets.journey.route import Ways
from handbill.world.change_options import Where
from handbill.world.country import PLACE_KINDS, Country, Marker, Place, Site
from handbill.world.lattice import Lattice
from handbill.world.making import World
from handbill.world.placing import spot_of
from handbill.world.roads import distances_by_road

End = Place | Site | Marker

_MOST_LISTED = 12
_TAME = {"open", "lake"}


def _chief(country: Country, most: int | None = _MOST_LISTED) -> list[Place]:
    return sorted(country.places, key=lambda place: PLACE_KINDS.index(place.kind))[:most]


def _usual(world: World) -> list[End]:
    """A place that the GM adds does not change which trip is chosen."""
    rolled = {place.id for place in world.first.places}
    elders = tuple(place for place in world.known.places if place.id in rolled)
    return [*_chief(replace(world.known, places=elders) if len(elders) > 1 else world.known)]


def _in_the_open(where: Where, world: World, lattice: Lattice, ways: Ways) -> End:
    """In a hex: at its settlement, else on the dry land nearest to its middle, if it has any."""
    grid = ways.terrain.grid
    at = spot_of(where, lattice)
    if where.number:
        if there := [place for place in _chief(world.country, None) if lattice.number_at(place.at) == where.number]:
            return there[0]
        own = lattice.cells_at(grid.x, grid.y) == lattice.index(where.number)
        at = grid.nearest(own & ~ways.terrain.of_kind("sea", "lake") & (grid.from_frame > 0), at, 99) or at
    name = f"{'Hex' if lattice.hexes else 'Square'} {lattice.number_at(at)}"
    return Marker(name, at, str(where), "hex")


def _called(typed: str, world: World, lattice: Lattice, ways: Ways) -> End:
    country, sites = world.country, world.country.sites or ()
    if where := Where.of_a_spot(typed):
        return _in_the_open(where, world, lattice, ways)
    every: list[End] = [*sites, *country.places, *country.markers]
    ends = {end.id: end for end in every}
    if end := ends.get(world.register.look_up(typed) or ""):
        return end
    if (gone := world.register.look_up(typed)) in world.removed:
        raise ValueError(
            f"{quoted(world.register.called(gone or ''))} has been removed from the map. Choose another place."
        )
    guess = world.register.guesses(typed, ends)
    raise ValueError(
        f"the map of {country.name} has no place called {quoted(typed)}. {guess}{' ' * bool(guess)}"
        f"Its chief places are: {', '.join(place.name for place in _chief(country)) or 'none'}. "
        f"Its secret sites are numbered from 1 to {max((site.number for site in sites), default=0)}. "
        "Give the same --seed and options as for the map."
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


def choose_ends(options: Options, world: World, ways: Ways) -> tuple[End, End]:
    mistakes, country = Mistakes(), world.country
    choices: list[list[End]] = []
    for option, typed in (("--from", options.from_), ("--to", options.to)):
        with mistakes.at(option):
            choices.append([_called(typed, world, options.numbering_lattice, ways)] if typed else _usual(world))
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
