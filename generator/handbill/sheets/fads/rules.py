"""Fads: what the city cannot be seen without, week by week."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice
from typing import Annotated, Any

from handbill.kit.dice import Dice
from handbill.kit.editable import AS_BUILT_IN, WORDS, Editable
from handbill.kit.money import STANDARD, scaled
from handbill.kit.options import Number, PlaceName, SheetOptions
from handbill.kit.sheet import TOWN, Secret, Sheet
from handbill.kit.tables import TableFile

TABLES = TableFile.beside(__file__)
SILVER = 10  # coppers
OUTFITS = 12  # that a fashion plate may be drawn in
LOOK_AHEAD = 8  # crazes, for one that is worn differently from the last few


@dataclass(frozen=True)
class Options(SheetOptions):
    town: Annotated[str, PlaceName("Where the fashions rage.")] = ""
    weeks: Annotated[int, Number("How many weeks the calendar shows.", 1, 56)] = 12
    first_week: Annotated[int, Number("The week to start at. Keep the seed to carry on a calendar.", 1, 999)] = 1
    costs: Annotated[int, Number("What crazes cost, as a percentage of the usual.", 1, 10000, metavar="PERCENT")] = 100
    bonus: Annotated[int, Number("What fashion adds to, or takes from, a reaction roll.", 1, 10)] = 2
    found_out: Annotated[int, Number("The chance in 6 that a fake is found out.", 1, 5)] = 2
    streak: Annotated[int, Number("Weeks running in fashion that earn an invitation.", 2, 12)] = 3


@dataclass(frozen=True)
class Week:
    number: int
    name: str
    what: str
    cost: str
    value: int  # in coppers
    circle: str  # who cares
    wear: str
    ignore: str
    pictogram: str
    worn: str
    outfit: int
    leader: Secret[str]
    behind: Secret[str]


@dataclass(frozen=True)
class Calendar:
    city: str
    bonus: int
    found_out: int
    streak: int
    weeks: tuple[Week, ...]


def _crazes(dice: Dice) -> Iterator[dict[str, Any]]:
    """One shuffle, gone through again and again, so no craze returns until every other has had its week."""
    pile: list[dict[str, Any]] = dice.shuffled(TABLES.load()["crazes"])
    order: list[dict[str, Any]] = []
    while pile:
        lately = [craze["worn"] for craze in order[-3:]]
        order.append(pile.pop(next((i for i, it in enumerate(pile[:LOOK_AHEAD]) if it["worn"] not in lately), 0)))
    while True:
        yield from order


def _weeks(options: Options, dice: Dice) -> Iterator[Week]:
    words = TABLES.load()
    circles, leaders = (dice.stream(name).deck(words[name]) for name in ("circles", "leaders"))
    outfits = dice.stream("outfits").deck(range(OUTFITS))
    for number, craze in enumerate(_crazes(dice.stream("crazes")), 1):
        value = scaled(craze["cost"] * SILVER, Fraction(options.costs, 100))
        yield Week(
            number=number,
            name=craze["name"],
            what=craze["what"],
            cost=STANDARD.spell(value),
            value=value,
            circle=next(circles),
            wear=craze["wear"],
            ignore=craze["ignore"],
            pictogram=craze["pictogram"],
            worn=craze["worn"],
            outfit=next(outfits),
            leader=next(leaders),
            behind=craze["behind"],
        )


def roll(options: Options, dice: Dice) -> Calendar:
    skipped = options.first_week - 1
    weeks = tuple(islice(_weeks(options, dice), skipped, skipped + options.weeks))
    return Calendar(options.town, options.bonus, options.found_out, options.streak, weeks)


SHEET = Sheet(
    name="fads",
    title="All the Rage",
    summary="A calendar of the city’s crazes, what each costs and does, and what the GM knows is behind it.",
    example="--seed vogue --town Vell --first-week 13",
    credit="A game of Handbill’s own",
    use=TOWN,
    options=Options,
    roll=roll,
    editable=(
        Editable(TABLES, "circles|leaders"),
        Editable(
            TABLES,
            "crazes",
            {
                "Name": WORDS,
                "Cost": Number("", 1, 100_000),
                **dict.fromkeys(("What", "Wear", "Ignore", "Behind"), WORDS),
                **dict.fromkeys(("Pictogram", "Worn"), AS_BUILT_IN),
            },
            note="Cost is in silver. Take Pictogram and Worn from any of these rows.",
        ),
    ),
)
