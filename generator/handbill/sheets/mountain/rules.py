"""The mountain: every day the heights use up a piece of gear, so the game is won or lost in the packing."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import comb
from typing import Annotated

from handbill.errors import Mistake, quoted
from handbill.kit.dice import Dice
from handbill.kit.editable import Editable
from handbill.kit.options import Number, Pairs, Party, SheetOptions, Text
from handbill.kit.sheet import TRAVEL, Secret, Sheet
from handbill.kit.tables import TableFile
from handbill.shared_rules.travel import CREDIT, Guides, Prerolled, days_to_roll, travellers

TABLES = TableFile.beside(__file__)
CHART = dict(
    enumerate(
        ("Blanket", "Hammer", "Torch", "Spikes", "Rope", "Rope", "Spikes", "Pole", "Grapnel", "Oil", "Blanket"), 2
    )
)
LONGEST_NAME = 30  # that its tag on the cliff will hold
THROWS = 36


@dataclass(frozen=True)
class Options(SheetOptions):
    party: Party = ()
    guides: Guides = ("Dwarf", "Ranger", "Local")
    days: Annotated[int, Number("How many days the crossing lasts.", 1, 30)] = 10
    gear: Annotated[
        tuple[tuple[str, str], ...],
        Pairs("Changes to the 2d6 chart, such as 9=Tent.", Text(""), most=len(CHART), metavar="ROLL=ITEM,..."),
    ] = ()
    lasts: Annotated[int, Number("Trips in 100 that each item on the packing list must last.", 50, 99)] = 90
    prerolled: Prerolled = None

    def mistakes(self) -> Iterator[Mistake]:
        for total, name in self.gear:
            if total not in map(str, CHART):
                yield Mistake(
                    "--gear", f"2d6 cannot roll {quoted(total)}. Put a number from 2 to 12 first, as in 9=Tent."
                )
            elif not 1 <= len(name) <= LONGEST_NAME:
                yield Mistake(
                    "--gear", f"{quoted(name)} will not do for {total}. Name it in 1 to {LONGEST_NAME} letters."
                )


@dataclass(frozen=True)
class Item:
    name: str
    rolls: tuple[int, ...]
    daily: Fraction  # the chance that a day takes one
    pack: int
    lasts: Fraction  # the chance that so many are enough


@dataclass(frozen=True)
class Day:
    number: int
    roll: int
    item: str
    how: str
    short: bool  # for a party that took the packing list, and saved nothing


@dataclass(frozen=True)
class Odds:
    """For a party that takes the packing list, and spends a save only on a loss that it cannot meet."""

    saves: int
    holds: Fraction


@dataclass(frozen=True)
class Mountain:
    party: tuple[str, ...]
    guides: tuple[str, ...]
    length: int  # in days
    lasts: int
    gear: tuple[Item, ...]
    holds: Fraction  # the chance that every item on the list is enough
    odds: Secret[tuple[Odds, ...]]
    days: Secret[tuple[Day, ...]]


def _chart(options: Options) -> dict[int, str]:
    """An item is one item however it is capitalised."""
    spelt = {name.casefold(): name for name in CHART.values()}
    return CHART | {int(total): spelt.setdefault(name.casefold(), name) for total, name in options.gear}


def _item(name: str, chart: Mapping[int, str], options: Options) -> Item:
    rolls = tuple(total for total in chart if chart[total] == name)
    daily, days = Fraction(sum(6 - abs(total - 7) for total in rolls), THROWS), options.days
    pack, lasts = 0, (1 - daily) ** days
    while lasts < Fraction(options.lasts, 100):
        pack += 1
        lasts += comb(days, pack) * daily**pack * (1 - daily) ** (days - pack)
    return Item(name, rolls, daily, pack, lasts)


def _odds(gear: Sequence[Item], days: int, saves: int) -> Iterator[Odds]:
    """The items share the days between them, so their chances cannot simply be multiplied."""
    ways = Counter({(0, 0): 1})  # by the days given to the items so far, and how many of those were short
    for item in gear:
        before, ways, throws = ways, Counter(), int(item.daily * THROWS)
        for (used, short), count in before.items():
            for lost in range(min(days - used, item.pack + saves - short) + 1):
                ways[used + lost, short + max(0, lost - item.pack)] += count * comb(days - used, lost) * throws**lost
    for spent in range(saves + 1):
        yield Odds(spent, Fraction(sum(ways[days, short] for short in range(spent + 1)), THROWS**days))


def _days(gear: Sequence[Item], days: int, dice: Dice) -> Iterator[Day]:
    losses = TABLES.load()["losses"]
    hows = {
        item: dice.stream("losses", item.name).deck(losses.get(item.name.lower(), losses["other"])) for item in gear
    }
    lost: Counter[Item] = Counter()
    for number in range(1, days + 1):
        total = dice.stream("day", number).roll("2d6")
        item = next(item for item in gear if total in item.rolls)
        lost[item] += 1
        yield Day(number, total, item.name, next(hows[item]), lost[item] > item.pack)


def roll(options: Options, dice: Dice) -> Mountain:
    chart = _chart(options)
    gear = tuple(_item(name, chart, options) for name in dict.fromkeys(chart.values()))
    odds = tuple(_odds(gear, options.days, len(options.guides)))
    return Mountain(
        party=travellers(options.party, blanks=5),
        guides=options.guides,
        length=options.days,
        lasts=options.lasts,
        gear=gear,
        holds=odds[0].holds,
        odds=odds,
        days=tuple(_days(gear, days_to_roll(options.prerolled, options.days), dice)),
    )


SHEET = Sheet(
    name="mountain",
    title="The Mountain",
    summary="A cliff that eats a piece of gear a day, with a packing list for the trip.",
    example="--seed cornice --party Asha,Brannoc,Cyr,Dunya --guides Dwarf --days 14",
    credit=CREDIT,
    use=TRAVEL,
    options=Options,
    roll=roll,
    editable=(Editable(TABLES, "losses.*"),),
)
