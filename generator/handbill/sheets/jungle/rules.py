"""The jungle: every other day it takes a hireling, and the party must choose whether to go back."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated

from handbill.errors import Mistake
from handbill.kit.dice import Dice
from handbill.kit.editable import WORDS, Editable
from handbill.kit.options import NAME, Number, Party, Several, SheetOptions
from handbill.kit.sheet import TRAVEL, Secret, Sheet
from handbill.kit.tables import TableFile
from handbill.shared_rules.travel import CREDIT, GUIDES, Guides, Prerolled, days_to_roll, travellers

TABLES = TableFile.beside(__file__)
SAVED, ENCOUNTER, MORE_CAUGHT = "saved", "encounter", "more caught"
RESCUE = (MORE_CAUGHT, MORE_CAUGHT, ENCOUNTER, ENCOUNTER, SAVED, SAVED)  # by the face of the d6
D4 = range(1, 5)
COLUMN, LONGEST_COLUMN = 12, 20
MOST_SAVES = 6  # in the GM's table of odds


@dataclass(frozen=True)
class Options(SheetOptions):
    party: Party = ()
    guides: Guides = GUIDES
    days: Annotated[int, Number("How many days the journey takes.", 1, 30)] = 14
    hirelings: Annotated[
        tuple[str, ...], Several("The hirelings’ names, from the head of the column.", NAME, 0, LONGEST_COLUMN)
    ] = ()
    porters: Annotated[
        int | None, Number("How many hirelings there are, if not those named, or else 12.", 1, LONGEST_COLUMN)
    ] = None
    every: Annotated[int, Number("Days from one vanishing to the next.", 1, 7, metavar="DAYS")] = 2
    prerolled: Prerolled = None

    def mistakes(self) -> Iterator[Mistake]:
        if self.porters and self.porters < len(self.hirelings):
            named = len(self.hirelings)
            yield Mistake("--porters", f"--hirelings names {named}. Give {named} or more, or leave --porters out.")

    def warnings(self) -> Iterator[str]:
        if self.days < self.every:
            yield f"Nobody vanishes before day {self.every}, so this journey is safe. For some risk, add --every 1."


@dataclass(frozen=True)
class Hazard:
    name: str
    sign: str
    encounter: str


@dataclass(frozen=True)
class Vanishing:
    day: int
    hireling: int  # their number in the column
    hazard: str
    face: int  # of the d6, should the party try a rescue
    rescue: str
    more_caught: int


@dataclass(frozen=True)
class Odds:
    """For a party that spends its saves first. It then lets everyone go, or else always rolls and always wins."""

    saves: int
    let_go: int
    encounters: Fraction
    no_encounter: Fraction
    caught: Fraction


@dataclass(frozen=True)
class Jungle:
    party: tuple[str, ...]
    guides: tuple[str, ...]
    days: int
    every: int
    hirelings: tuple[str, ...]
    hazards: Secret[tuple[Hazard, ...]]
    odds: Secret[tuple[Odds, ...]]
    prerolled: Secret[tuple[Vanishing, ...]]


def _odds(saves: int, vanishings: int, column: int) -> Odds:
    rolls = vanishings - saves
    saved, worst = (Fraction(RESCUE.count(result), len(RESCUE)) for result in (SAVED, MORE_CAUGHT))
    more = Fraction(sum(min(face, column - 1) for face in D4), len(D4))
    return Odds(saves, min(rolls, column), rolls * (1 - saved), saved**rolls, rolls * (1 - saved + worst * more))


def _vanishings(days: range, column: int, hazards: tuple[Hazard, ...], dice: Dice) -> Iterator[Vanishing]:
    taken, met = dice.stream("hirelings").deck(range(1, column + 1)), dice.stream("hazards").deck(hazards)
    for day in days:
        rescue = dice.stream("day", day)
        face = rescue.d(len(RESCUE))
        more = min(rescue.pick(D4), column - 1) if RESCUE[face - 1] == MORE_CAUGHT else 0
        yield Vanishing(day, next(taken), next(met).name, face, RESCUE[face - 1], more)


def roll(options: Options, dice: Dice) -> Jungle:
    column = options.porters or len(options.hirelings) or COLUMN
    hazards = tuple(Hazard(*row) for row in TABLES.load()["hazards"])
    vanishings = options.days // options.every
    last_day = days_to_roll(options.prerolled, options.days)
    return Jungle(
        party=travellers(options.party, blanks=6),
        guides=options.guides,
        days=options.days,
        every=options.every,
        hirelings=options.hirelings + ("",) * (column - len(options.hirelings)),
        hazards=hazards,
        odds=tuple(_odds(saves, vanishings, column) for saves in range(min(vanishings, MOST_SAVES) + 1)),
        prerolled=tuple(_vanishings(range(options.every, last_day + 1, options.every), column, hazards, dice)),
    )


SHEET = Sheet(
    name="jungle",
    title="The Jungle",
    summary="A column of hirelings who vanish one by one, with the GM’s hazards and odds.",
    example="--seed liana --party Asha,Brannoc,Cyr,Dunya --guides Local --hirelings Odo,Pell,Wren,Hob,Tace,Ulf",
    credit=CREDIT,
    use=TRAVEL,
    options=Options,
    roll=roll,
    editable=(Editable(TABLES, "hazards", dict.fromkeys(("Name", "Sign", "Encounter"), WORDS)),),
)
