"""A country as it was first rolled: surveyed, with its roads and its names."""

from typing import NamedTuple

from handbill.kit.dice import Dice
from handbill.world import names, relief
from handbill.world.country import Country
from handbill.world.options import DECIDING, LandOptions
from handbill.world.roads import build_roads
from handbill.world.survey.ground import Ground
from handbill.world.survey.steps import survey

_LARGEST_KEPT = 4  # times the usual area, since a survey takes much memory


class Land(NamedTuple):
    ground: Ground
    country: Country
    namer: names.Namer


_latest: dict[object, Land] = {}


def rolled(options: LandOptions, dice: Dice) -> Land:
    ground = survey(options, dice)
    roads, bridges = build_roads(ground, dice.stream("roads"))
    country = Country(
        *options.region,
        areas=tuple(ground.areas),
        chains=tuple(relief.shaped(chain, dice.stream("relief", at)) for at, chain in enumerate(ground.chains)),
        rivers=tuple(ground.rivers),
        places=tuple(ground.places),
        roads=roads,
        bridges=bridges,
        sites=tuple(ground.sites),
        flourish=dice.stream("flourish").below(1 << 30),
    )
    namer = names.Namer(options.flavour, options.names)
    return Land(ground, names.named(country, namer, dice.stream("names")), namer)


def remembered(options: LandOptions, dice: Dice) -> Land:
    """The studio asks for one country in many dresses, and all of a campaign's world sheets share one."""
    key = dice.name, *(getattr(options, name) for name in DECIDING)
    if not (land := _latest.get(key)):
        _latest.clear()
        land = rolled(options, dice)
        if land.ground.share <= _LARGEST_KEPT:
            _latest[key] = land
    return land._replace(namer=land.namer.copy())
