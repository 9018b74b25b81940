"""The swamp: the damp gets in every day, and the players choose whether their boots or their beasts take it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated

from handbill.kit.dice import Dice
from handbill.kit.editable import Editable
from handbill.kit.options import Number, Party, Several, SheetOptions
from handbill.kit.sheet import TRAVEL, Secret, Sheet
from handbill.kit.tables import TableFile
from handbill.shared_rules.travel import CREDIT, GUIDES, Guides, travellers

TABLES = TableFile.beside(__file__)
DAMP = (2, 3, 4, 5)  # 1d4+1


@dataclass(frozen=True)
class Options(SheetOptions):
    party: Party = ()
    guides: Guides = GUIDES
    gear_boxes: Annotated[int, Number("Boxes in the bar for boots and armour.", 5, 40)] = 20
    animal_boxes: Annotated[int, Number("Boxes in the bar for pack animals.", 5, 40)] = 20
    dry_ground: Annotated[int, Number("The chance in 6, each day, of finding dry ground.", 1, 5)] = 1
    within: Annotated[
        tuple[int, ...], Several("Lengths of journey, in days, for the GM’s odds.", Number("", 1, 99), 1, 4)
    ] = (12, 16, 28)
    prerolled: Annotated[int, Number("Days rolled in advance on the GM’s edition.", 0, 120)] = 24


@dataclass(frozen=True)
class Day:
    number: int
    damp: int  # before the guides soak any up
    cause: str
    dry_ground: str | None


@dataclass(frozen=True)
class Within:
    days: int
    chance: Fraction


@dataclass(frozen=True)
class Odds:
    """When both bars are full, for a party that never rests."""

    guides: int
    mean_days: Fraction | None  # none if the guides soak up every square
    within: tuple[Within, ...]


@dataclass(frozen=True)
class Swamp:
    party: tuple[str, ...]
    guides: tuple[str, ...]
    gear_boxes: int
    animal_boxes: int
    dry_ground: int
    odds: Secret[tuple[Odds, ...]]
    days: Secret[tuple[Day, ...]]


def _mean_days(boxes: int, rolls: Sequence[int]) -> Fraction | None:
    wet = [squares for squares in rolls if squares]
    if not wet:
        return None
    # By the boxes left. A day that brings no damp leaves as many, so it drops out of the divisor.
    means = [Fraction(0)]
    for left in range(1, boxes + 1):
        means.append(Fraction(len(rolls) + sum(means[max(0, left - squares)] for squares in wet), len(wet)))
    return means[boxes]


def _full_within(days: int, boxes: int, rolls: Sequence[int]) -> Fraction:
    ways = [1] + [0] * (boxes - 1)  # to have shaded each number of squares short of them all
    for _ in range(days):
        ways = list(map(sum, zip(*(([0] * squares + ways)[:boxes] for squares in rolls), strict=True)))
    return 1 - Fraction(sum(ways), len(rolls) ** days)


def _odds(guides: int, options: Options) -> Odds:
    """A full bar spills into the other, so how the players split the damp makes no difference."""
    boxes = options.gear_boxes + options.animal_boxes
    rolls = [max(0, squares - guides) for squares in DAMP]
    within = (Within(days, _full_within(days, boxes, rolls)) for days in sorted(set(options.within)))
    return Odds(guides, _mean_days(boxes, rolls), tuple(within))


def _days(options: Options, dice: Dice) -> Iterator[Day]:
    words = TABLES.load()
    causes = {damp: dice.stream("causes", damp).deck(words["damp"][str(damp)]) for damp in DAMP}
    camps = dice.stream("camps").deck(words["dry-ground"])
    for number in range(1, options.prerolled + 1):
        day = dice.stream("day", number)
        damp, dry = day.pick(DAMP), day.chance(options.dry_ground, 6)
        yield Day(number, damp, next(causes[damp]), next(camps) if dry else None)


def roll(options: Options, dice: Dice) -> Swamp:
    return Swamp(
        party=travellers(options.party, blanks=6),
        guides=options.guides,
        gear_boxes=options.gear_boxes,
        animal_boxes=options.animal_boxes,
        dry_ground=options.dry_ground,
        odds=tuple(_odds(guides, options) for guides in range(len(options.guides) + 1)),
        days=tuple(_days(options, dice)),
    )


SHEET = Sheet(
    name="swamp",
    title="The Swamp",
    summary="Rising damp, split between boots and pack animals, with the GM’s days and odds.",
    example="--seed mire --party Asha,Brannoc,Cyr,Dunya --guides Druid,Local",
    credit=CREDIT,
    use=TRAVEL,
    options=Options,
    roll=roll,
    editable=(
        Editable(TABLES, "dry-ground"),
        Editable(TABLES, "damp.*"),
    ),
)
