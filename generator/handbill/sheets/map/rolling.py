"""From the survey to the finished map: roads, names, and then what only the GM knows."""

from dataclasses import fields, replace

from handbill.kit.dice import Dice
from handbill.kit.dice.seeds import fresh_seed
from handbill.kit.tables import filled
from handbill.sheets.map import gazetteer
from handbill.sheets.map.no_mans_land import empty_a_belt
from handbill.sheets.map.options import Options
from handbill.sheets.map.rolled import Glimpse, Look, Map
from handbill.sheets.map.unexplored import near_home
from handbill.world import names
from handbill.world.country import Country
from handbill.world.lattice import Lattice
from handbill.world.roads import build_roads
from handbill.world.survey.ground import Ground
from handbill.world.survey.steps import survey

_Land = tuple[Ground, Country, names.Namer]
# The options that are applied to a finished country. Any other may change the land.
_AFTERWARDS = {
    "unit",
    "rename",
    "no_mans_land",
    "unexplored",
    "pace",
    "log",
    "style",
    "grid",
    "cell",
    "bare",
    "px_per_cell",
}
_LARGEST_KEPT = 4  # times the usual area, since a survey takes much memory
_latest: dict[object, _Land] = {}


def _remembered(options: Options, dice: Dice) -> _Land:
    """The studio asks for one country in many dresses, and a campaign's journeys cross its map."""
    key = dice.name, *(getattr(options, field.name) for field in fields(options) if field.name not in _AFTERWARDS)
    if not (land := _latest.get(key)):
        _latest.clear()
        land = _country(options, dice)
        if land[0].share <= _LARGEST_KEPT:
            _latest[key] = land
    ground, country, namer = land
    return ground, country, namer.copy()


def _country(options: Options, dice: Dice) -> _Land:
    ground = survey(options, dice)
    roads, bridges = build_roads(ground, dice.stream("roads"))
    country = Country(
        *options.region,
        areas=tuple(ground.areas),
        chains=tuple(ground.chains),
        rivers=tuple(ground.rivers),
        places=tuple(ground.places),
        roads=roads,
        bridges=bridges,
        sites=tuple(ground.sites),
        flourish=dice.stream("flourish").below(1 << 30),
    )
    namer = names.Namer(options.flavour, options.names)
    return ground, names.named(country, namer, dice.stream("names")), namer


def roll_map(options: Options, dice: Dice) -> Map:
    unit, bare = options.unit_length, options.bare or bool(options.px_per_cell)
    cells = options.grid != "none" or options.px_per_cell
    lattice = Lattice.over(options.region, options.cell_units, options.grid == "hex") if cells else None
    look = Look(unit, options.style, options.grid, options.cell or unit, lattice, bare, options.px_per_cell)
    if options.browse:
        seeds = [fresh_seed(dice.stream("browse", number).pick) for number in range(options.browse)]
        glimpses = tuple(Glimpse(seed, replace(_country(options, Dice(seed, "map"))[1], sites=None)) for seed in seeds)
        return Map(glimpses[0].country, None, look, glimpses=glimpses)

    ground, country, namer = _remembered(options, dice)
    belt = None
    if options.no_mans_land:
        country, belt = empty_a_belt(ground, country, unit, namer, dice.stream("no-man's land"))
    realms = belt.realms if belt else ()
    if options.rename:
        country, realms = names.renamed(country, dict(options.rename), realms)
    if belt:
        encounters = tuple(filled(row, first=realms[0], second=realms[1]) for row in belt.encounters)
        belt = replace(belt, realms=realms, encounters=encounters)
    country = replace(country, sites=gazetteer.noted(country.sites or (), dice.stream("site notes")))
    known, horizon = near_home(ground, country, dice.stream("horizon")) if options.unexplored else (country, None)
    return Map(
        known,
        horizon,
        look,
        whole=country,
        gazetteer=gazetteer.listings(country, dice.stream("gazetteer")),
        travel=gazetteer.travel(country, options),
        no_mans_land=belt,
        log=tuple(ground.log),
        print_log=options.log,
        tally=ground.tally,
    )
