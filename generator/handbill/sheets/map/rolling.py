"""A world as the map sheet shows it."""

from dataclasses import replace

from handbill.kit.dice import Dice
from handbill.kit.dice.seeds import fresh_seed
from handbill.sheets.map.options import Options
from handbill.sheets.map.rolled import Glimpse, Look, Map
from handbill.world import gazetteer, land
from handbill.world.lattice import Lattice
from handbill.world.making import World, make_world


def _look(options: Options) -> Look:
    unit, bare = options.unit_length, options.bare or bool(options.px_per_cell)
    cells = options.grid != "none" or options.px_per_cell
    lattice = Lattice.over(options.region, options.cell_units, options.grid == "hex") if cells else None
    return Look(unit, options.style, options.grid, options.cell or unit, lattice, bare, options.px_per_cell)


def map_of(world: World, options: Options) -> Map:
    return Map(
        world.known,
        world.horizon,
        _look(options),
        whole=world.country,
        gazetteer=world.listings,
        travel=gazetteer.travel(world.country, options),
        no_mans_land=world.belt,
        log=world.log,
        print_log=options.log,
        tally=world.tally,
    )


def roll_map(options: Options, dice: Dice) -> Map:
    if not options.browse:
        return map_of(make_world(options, dice), options)
    seeds = [fresh_seed(dice.stream("browse", number).pick) for number in range(options.browse)]
    glimpses = tuple(Glimpse(one, replace(land.rolled(options, Dice(one, "map")).country, sites=None)) for one in seeds)
    return Map(glimpses[0].country, None, _look(options), glimpses=glimpses)
