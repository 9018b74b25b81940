"""The climb: a mountain taken hour by hour without a map, where no mishap happens twice."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise
from typing import Annotated

from handbill.kit.dice import Dice
from handbill.kit.editable import Editable
from handbill.kit.options import Flag, Number, PlaceName, SheetOptions
from handbill.kit.sheet import WILDS, Secret, Sheet
from handbill.kit.tables import TableFile

TABLES = TableFile.beside(__file__)
NAMES = (
    *("Rock slide", "Chasm", "Old bridge", "Scree", "Sheer wall", "Overhang"),
    *("Cave", "Narrow ledge", "Torrent", "Howling wind", "Falling boulder"),
)
FACES_BELOW, FACES_ABOVE = 1, 2  # of the hour's d6 that bring an event, either side of the tree line
SHORT, LONG = 4, 8  # the exploding dice in a width or height, and in a depth


@dataclass(frozen=True)
class Options(SheetOptions):
    peak: Annotated[str, PlaceName("The mountain’s name.")] = ""
    forest_hours: Annotated[int, Number("Hours from the foot to the tree line.", 0, 6)] = 4
    high_hours: Annotated[int, Number("Hours from the tree line to the top.", 1, 9)] = 6
    metric: Annotated[bool, Flag("Print metres, at 3 m for 10 ft.")] = False


@dataclass(frozen=True)
class Event:
    """Sizes are in feet, and are there only once rolled, for the events that have them."""

    number: int  # on 2d6
    name: str
    wide: int | None = None
    high: int | None = None
    drop: int | None = None
    slides: tuple[int, ...] = ()  # for each failed save in turn
    turns: int | None = None
    automaton: bool = False
    lair: bool = False
    short_cut: bool = False


EVENTS = {number: Event(number, name) for number, name in enumerate(NAMES, 2)}


@dataclass(frozen=True)
class Hour:
    number: int
    above_trees: bool
    sight: str
    event: Event | None = None
    turn: int | None = None
    encounter: bool = False


@dataclass(frozen=True)
class Odds:
    """For a party that climbs every hour, with no short cut."""

    mean_events: Fraction
    events: tuple[Fraction, ...]  # the chance of none, of one, and so on
    mean_chasm_wide: Fraction
    mean_chasm_deep: Fraction


@dataclass(frozen=True)
class Climb:
    peak: str
    forest_hours: int
    high_hours: int
    metric: bool
    events: tuple[Event, ...]
    ascent: Secret[tuple[Hour, ...]]
    odds: Secret[Odds]


def _exploding_feet(count: int, dice: Dice) -> int:
    total = 0
    while count:
        face = dice.d(6)
        total += face
        count -= face != 6
    return total * 10


def _sized(event: Event, dice: Dice) -> Event:
    match event.number:
        case 2 | 5:
            return replace(event, slides=tuple(dice.d(4) * 10 for _ in range(3)))
        case 3 | 4:
            wide, deep = _exploding_feet(SHORT, dice), _exploding_feet(LONG, dice)
            return replace(event, wide=wide, drop=deep, automaton=event.number == 4 and dice.chance(20, 100))
        case 6 | 7:
            return replace(event, high=_exploding_feet(SHORT, dice))
        case 8:
            return replace(event, lair=dice.chance(60, 100), short_cut=dice.chance(20, 100))
        case 9:
            return replace(event, drop=_exploding_feet(LONG, dice))
        case 11:
            return replace(event, turns=dice.d(6))
        case _:
            return replace(event, drop=dice.d(4) * 10)


def _events(dice: Dice) -> Iterator[Event]:
    """A used event is rolled again. When all are used, all come back."""
    while True:
        unused = dict(EVENTS)
        while unused:
            if event := unused.pop(dice.roll("2d6"), None):
                yield _sized(event, dice)


def _ascent(options: Options, dice: Dice) -> Iterator[Hour]:
    events = _events(dice.stream("events"))
    number = 0
    for zone, hours in (("forest", options.forest_hours), ("heights", options.high_hours)):
        above, sights = zone == "heights", dice.stream("sights", zone).deck(TABLES.load()[zone])
        for stage in range(hours):
            number += 1
            hour, rolls = Hour(number, above, next(sights)), dice.stream(zone, stage)
            if rolls.chance(FACES_ABOVE if above else FACES_BELOW, 6):
                hour = replace(hour, event=next(events), turn=rolls.d(6), encounter=above and rolls.chance(1, 6))
            yield hour


def _odds(options: Options) -> Odds:
    hourly = [Fraction(FACES_BELOW, 6)] * options.forest_hours + [Fraction(FACES_ABOVE, 6)] * options.high_hours
    counts = [Fraction(1)]
    for chance in hourly:
        padded = [Fraction(0), *counts, Fraction(0)]
        counts = [fewer * chance + same * (1 - chance) for fewer, same in pairwise(padded)]
    # Five throws in six end an exploding die, so it is thrown 6/5 times.
    feet = Fraction(7, 2) * Fraction(6, 5) * 10
    return Odds(sum(hourly, Fraction(0)), tuple(counts), SHORT * feet, LONG * feet)


def roll(options: Options, dice: Dice) -> Climb:
    return Climb(
        peak=options.peak,
        forest_hours=options.forest_hours,
        high_hours=options.high_hours,
        metric=options.metric,
        events=tuple(EVENTS.values()),
        ascent=tuple(_ascent(options, dice.stream("peak", options.peak.casefold()))),
        odds=_odds(options),
    )


SHEET = Sheet(
    name="climb",
    title="The Ascent",
    summary="A mountain climbed hour by hour without a map, with an ascent rolled for the GM.",
    example="--seed eyrie --peak Greyhorn --forest-hours 3 --high-hours 8",
    credit="After a mechanic by craddoke (Dwarven Automata)",
    use=WILDS,
    options=Options,
    roll=roll,
    editable=(Editable(TABLES, "forest|heights"),),
)
