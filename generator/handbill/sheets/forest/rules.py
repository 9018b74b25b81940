"""The forest: keep hidden and lose your way, or keep to the open and be found."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import lcm, prod
from typing import Annotated

from handbill.errors import Mistake
from handbill.kit.dice import Dice
from handbill.kit.editable import Editable
from handbill.kit.options import Number, Party, Several, SheetOptions
from handbill.kit.sheet import TRAVEL, Secret, Sheet
from handbill.kit.tables import TableFile
from handbill.shared_rules.travel import CREDIT, GUIDES, Guides, Prerolled, days_to_roll, travellers

TABLES = TableFile.beside(__file__)


@dataclass(frozen=True)
class Options(SheetOptions):
    party: Party = ()
    guides: Guides = GUIDES
    days: Annotated[int, Number("How many days the journey takes, if you are never lost.", 1, 30)] = 10
    boxes: Annotated[int, Number("Boxes on each side of the fork.", 3, 4)] = 4
    harmed: Annotated[
        tuple[int, ...], Several("The harmed roll’s chance in 6, at each box from the fork.", Number("", 1, 6), 3, 4)
    ] = (2, 3, 4, 5)
    helped: Annotated[
        tuple[int, ...], Several("The helped roll’s die, at each box from the fork.", Number("", 6, 100), 3, 4)
    ] = (8, 10, 12, 20)
    prerolled: Prerolled = None

    def mistakes(self) -> Iterator[Mistake]:
        for option, numbers in (("--harmed", self.harmed), ("--helped", self.helped)):
            if len(numbers) < self.boxes:
                yield Mistake(option, f"found {len(numbers)} for {self.boxes} boxes. Give one more, or add --boxes 3.")
            if list(numbers) != sorted(numbers):
                yield Mistake(option, "these run outward from the fork, and may not fall. Put the smallest first.")


@dataclass(frozen=True)
class Roll:
    hits: int  # on this or less
    die: int

    @property
    def chance(self) -> Fraction:
        return Fraction(self.hits, self.die)


@dataclass(frozen=True)
class Box:
    number: int  # from 1, at the safe end
    lost: Roll
    monster: Roll


@dataclass(frozen=True)
class Day:
    """Both rolls, made before anyone knows where the marker will be."""

    number: int
    lost_on: tuple[int, ...]
    astray: str | None
    monster_on: tuple[int, ...]
    monster: str | None


@dataclass(frozen=True)
class Odds:
    """For a marker that makes for one box with all speed, and then keeps as near to it as it can."""

    aim: int
    guides: int
    days_lost: Fraction
    never_lost: Fraction
    monsters: Fraction
    no_monster: Fraction


@dataclass(frozen=True)
class Forest:
    party: tuple[str, ...]
    guides: tuple[str, ...]
    days: int
    track: tuple[Box, ...]
    odds: Secret[tuple[Odds, ...]]
    prerolled: Secret[tuple[Day, ...]]


def _track(options: Options) -> tuple[Box, ...]:
    harmed = [Roll(hits, 6) for hits in options.harmed[: options.boxes]]
    helped = [Roll(1, die) for die in options.helped[: options.boxes]]
    lost = [*reversed(harmed), Roll(1, 6), *helped]
    return tuple(Box(number, *rolls) for number, rolls in enumerate(zip(lost, reversed(lost), strict=True), 1))


def _walk(track: Sequence[Box], aim: int, guides: int, days: int) -> Iterator[Box]:
    """The marker's box each day. Forced off the fork, it goes to each side in turn, the safe one first."""
    here, side = len(track) // 2 + 1, -1
    for _ in range(days):
        if here != aim:
            here += max(-1 - guides, min(1 + guides, aim - here))
        elif not guides:
            here += side if 1 <= here + side <= len(track) else -side
            side = -side
        yield track[here - 1]


def _odds(track: Sequence[Box], aim: int, guides: int, days: int) -> Odds:
    boxes = list(_walk(track, aim, guides, days))
    lost, met = [box.lost.chance for box in boxes], [box.monster.chance for box in boxes]
    never_lost, no_monster = (Fraction(prod(1 - chance for chance in daily)) for daily in (lost, met))
    return Odds(aim, guides, Fraction(sum(lost)), never_lost, Fraction(sum(met)), no_monster)


def _hit_on(rolls: Sequence[Roll], dice: Dice) -> tuple[int, ...]:
    """One throw of a die that all the track's dice divide, so that every box keeps its exact chance."""
    sides = lcm(*(roll.die for roll in rolls))
    throw = Fraction(dice.d(sides), sides)
    return tuple(number for number, roll in enumerate(rolls, 1) if throw <= roll.chance)


def _days(track: Sequence[Box], count: int, dice: Dice) -> Iterator[Day]:
    astray, monsters = (dice.stream(table).deck(TABLES.load()[table]) for table in ("astray", "monsters"))
    for number in range(1, count + 1):
        lost = _hit_on([box.lost for box in track], dice.stream("day", number, "lost"))
        met = _hit_on([box.monster for box in track], dice.stream("day", number, "monster"))
        yield Day(number, lost, next(astray) if lost else None, met, next(monsters) if met else None)


def roll(options: Options, dice: Dice) -> Forest:
    track = _track(options)
    count = days_to_roll(options.prerolled, options.days)
    return Forest(
        party=travellers(options.party, blanks=6),
        guides=options.guides,
        days=options.days,
        track=track,
        odds=tuple(
            _odds(track, aim, guides, options.days)
            for aim in (1, options.boxes + 1, len(track))
            for guides in (0, len(options.guides) or 1)
        ),
        prerolled=tuple(_days(track, count, dice)),
    )


SHEET = Sheet(
    name="forest",
    title="The Forest",
    summary="A forking path between keeping safe and keeping your way, with the GM’s days and odds.",
    example="--seed bracken --party Asha,Brannoc,Cyr,Dunya --guides Ranger --days 8",
    credit=CREDIT,
    use=TRAVEL,
    options=Options,
    roll=roll,
    editable=(Editable(TABLES, "astray|monsters"),),
)
