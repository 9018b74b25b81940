"""The tundra: each watch gains a league and deepens the chill, and the players choose when to camp."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated

from handbill.kit.dice import Dice
from handbill.kit.editable import Editable
from handbill.kit.options import Number, Party, SheetOptions
from handbill.kit.sheet import TRAVEL, Secret, Sheet
from handbill.kit.tables import TableFile
from handbill.shared_rules.travel import GUIDES, Guides, Prerolled, days_to_roll, travellers

TABLES = TableFile.beside(__file__)
D6 = range(1, 7)
WATCHES = range(1, 7)  # in the GM's table of odds


@dataclass(frozen=True)
class Options(SheetOptions):
    party: Party = ()
    guides: Guides = GUIDES
    days: Annotated[int, Number("Days in the log, and in the GM’s odds for the whole journey.", 1, 30)] = 10
    leagues: Annotated[int | None, Number("How far there is to go, if you want it printed.", 1, 999)] = None
    limit: Annotated[int, Number("The most chill that the party can bear in a day.", 9, 15)] = 12
    fuel: Annotated[int, Number("Loads of fuel on the sledge.", 0, 18)] = 6
    frostbite: Annotated[int, Number("What frostbite takes off every roll.", 1, 9)] = 1
    prerolled: Prerolled = None


@dataclass(frozen=True)
class Step:
    chill: int
    frostbite_on: tuple[int, ...]  # the faces of the next watch's die that pass the limit


@dataclass(frozen=True)
class Day:
    number: int
    watches: tuple[int, ...]  # each one's die, up to the one that passes the limit if no fuel is burnt
    fuel: int
    frostbitten: int  # their line in the party, from 1
    sight: str


@dataclass(frozen=True)
class Odds:
    """For one way of marching, with no fuel and no rerolls."""

    camp_at: int  # a number of watches, or a chill
    leagues: Fraction
    frostbite: Fraction
    never_bitten: Fraction  # in the whole journey


@dataclass(frozen=True)
class Tundra:
    party: tuple[str, ...]
    guides: tuple[str, ...]
    days: int
    leagues: int | None
    limit: int
    fuel: int
    frostbite: int
    track: tuple[Step, ...]
    by_watches: Secret[tuple[Odds, ...]]
    by_chill: Secret[tuple[Odds, ...]]
    prerolled: Secret[tuple[Day, ...]]


def _march(watches: int, camp_chill: int, options: Options) -> tuple[Fraction, Fraction, Fraction]:
    """The odds for a party that camps after so many watches or at such a chill, whichever comes first."""
    ways = [1]  # to be still on the march, by chill
    leagues = frostbite = Fraction(0)
    for watch in range(1, watches + 1):
        after = [0] * (options.limit + len(D6) + 1)
        for chill, count in enumerate(ways):
            for face in D6:
                after[chill + face] += count
        leagues += Fraction(sum(after[: options.limit + 1]), len(D6) ** watch)
        frostbite += Fraction(sum(after[options.limit + 1 :]), len(D6) ** watch)
        ways = after[:camp_chill]
    return leagues, frostbite, (1 - frostbite) ** options.days


def _days(count: int, limit: int, party: int, dice: Dice) -> Iterator[Day]:
    sights = dice.stream("sights").deck(TABLES.load()["days"])
    for number in range(1, count + 1):
        day = dice.stream("day", number)
        watches: list[int] = []
        while sum(watches) <= limit:
            watches.append(day.pick(D6))
        yield Day(number, tuple(watches), day.stream("fuel").pick(D6), day.stream("frost").d(party), next(sights))


def roll(options: Options, dice: Dice) -> Tundra:
    party, limit = travellers(options.party, blanks=6), options.limit
    track = tuple(Step(chill, tuple(face for face in D6 if chill + face > limit)) for chill in range(limit + 1))
    count = days_to_roll(options.prerolled, options.days)
    return Tundra(
        party=party,
        guides=options.guides,
        days=options.days,
        leagues=options.leagues,
        limit=limit,
        fuel=options.fuel,
        frostbite=options.frostbite,
        track=track,
        by_watches=tuple(Odds(watches, *_march(watches, limit + 1, options)) for watches in WATCHES),
        by_chill=tuple(Odds(step.chill, *_march(limit, step.chill, options)) for step in track if step.frostbite_on),
        prerolled=tuple(_days(count, limit, len(party), dice)),
    )


SHEET = Sheet(
    name="tundra",
    title="The Tundra",
    summary="Push your luck against the cold, a watch at a time, with the GM’s days and odds.",
    example="--seed rime --party Asha,Brannoc,Cyr,Dunya --guides Local --leagues 25",
    credit="A game of Handbill’s own",
    use=TRAVEL,
    options=Options,
    roll=roll,
    editable=(Editable(TABLES, "days"),),
)
