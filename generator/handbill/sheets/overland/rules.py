"""Overland: what each beast carries, hauls and marches, and so how many of them a trip takes, and how long."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated

from handbill.kit.dice import Dice
from handbill.kit.options import Flag, Number, Pairs, SheetOptions
from handbill.kit.sheet import PLAYERS, WILDS, Sheet
from handbill.shared_rules.beasts import BEASTS, KG_IN_A_POUND, KM_IN_A_MILE, OFF_ROAD, beast_choice

Range = tuple[int, int]  # the least and the most


class _ByBeast(Pairs):
    def split(self, part: object) -> tuple[object, object]:
        name, value = super().split(part)
        return beast_choice("").read(name), value


@dataclass(frozen=True)
class Options(SheetOptions):
    distance: Annotated[int, Number("How far the trip is, in miles, or km with --metric.", 0, 20_000)] = 100
    load: Annotated[int, Number("The weight to be moved, in pounds, or kg with --metric.", 0, 1_000_000)] = 1200
    off_road: Annotated[bool, Flag("There is no road, so the trip takes twice as long.")] = False
    pace: Annotated[
        tuple[tuple[str, int], ...],
        _ByBeast("Your own game’s day’s march, as in horse=40.", Number("", 1, 999), metavar="BEAST=N,..."),
    ] = ()
    metric: Annotated[bool, Flag("Use kilometres and kilograms.")] = False


@dataclass(frozen=True)
class Plan:
    beast: str
    speed: float
    pack: Range
    draught: Range
    daily: Range
    own_daily: bool
    days: Range
    to_carry: Range
    to_haul: Range


@dataclass(frozen=True)
class Overland:
    distance: int
    load: int
    off_road: bool
    metric: bool
    plans: tuple[Plan, ...]


def _needed(total: int, each: Range) -> Range:
    return -(-total // each[1]), -(-total // each[0])


def _plan(name: str, options: Options) -> Plan:
    """Metric figures are rounded first, so that the plan follows from what is printed."""
    beast, own = BEASTS[name], dict(options.pace).get(name)
    long, heavy = (KM_IN_A_MILE, KG_IN_A_POUND) if options.metric else (Fraction(1), Fraction(1))

    def measured(figures: Range, unit: Fraction) -> Range:
        return round(figures[0] * unit), round(figures[1] * unit)

    pack, draught = measured(beast.pack, heavy), measured(beast.draught, heavy)
    daily = (own, own) if own else measured(beast.daily, long)
    return Plan(
        beast=name,
        speed=float(round(beast.mph * long, 1)),
        pack=pack,
        draught=draught,
        daily=daily,
        own_daily=bool(own),
        days=_needed(options.distance * (OFF_ROAD if options.off_road else 1), daily),
        to_carry=_needed(options.load, pack),
        to_haul=_needed(options.load, draught),
    )


def roll(options: Options, dice: Dice) -> Overland:
    plans = tuple(_plan(name, options) for name in BEASTS)
    return Overland(options.distance, options.load, options.off_road, options.metric, plans)


SHEET = Sheet(
    name="overland",
    title="Overland",
    summary="A trip planner: how many camels, mules or porters a load takes, and how many days.",
    example="--distance 140 --load 2500 --pace horse=24",
    credit="Figures from Garnet Wolseley, The Soldier’s Pocket-Book for Field Service",
    use=WILDS,
    options=Options,
    roll=roll,
    editions=(PLAYERS,),
)
