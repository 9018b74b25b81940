"""Tavern games: Tall Poppy for dice, That’s Nothing for boasters, and the sages’ Owl and Crows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import islice, product
from typing import Annotated

from handbill.kit.dice import Dice
from handbill.kit.editable import WORDS, Editable
from handbill.kit.options import Number, Party, SheetOptions, Text
from handbill.kit.sheet import TOWN, Secret, Sheet
from handbill.kit.tables import TableFile
from handbill.shared_rules.travel import travellers

TABLES = TableFile.beside(__file__)
DICE = (4, 6, 8, 10, 12, 20)
# At these stakes every die has another that beats it.
WIN, FORFEIT = 3, 1
SHARP = (4, 6, 12, 12)  # picked by a d4, no die gains on these
HABITS = ((20,), (4, 6), (8, 10), (10, 12), (6, 8), (12, 20))
SUBJECTS = 6


@dataclass(frozen=True)
class Options(SheetOptions):
    party: Party = ()
    house: Annotated[str, Text("The tavern’s name, which is otherwise rolled.", metavar="NAME")] = ""
    mugs: Annotated[int, Number("The drinks that put a boaster under the table.", 1, 5)] = 3


@dataclass(frozen=True)
class Pick:
    """How one die fares against each of `DICE`."""

    die: int
    paid: tuple[Fraction, ...]  # the chance of being paid
    gain: tuple[Fraction, ...]  # coins a throw, in the long run
    beaten_by: int
    against_sharp: Fraction


@dataclass(frozen=True)
class Regular:
    name: str
    who: str
    dice: tuple[int, ...]  # picked at random, each entry as likely
    best_reply: int
    reply_gains: Fraction
    purse: int
    boast: str
    last_stake: str


@dataclass(frozen=True)
class Tavern:
    house: str
    party: tuple[str, ...]
    dice: tuple[int, ...]
    win: int
    forfeit: int
    mugs: int
    subjects: tuple[str, ...]
    odds: Secret[tuple[Pick, ...]]
    regulars: Secret[tuple[Regular, ...]]


def _takings(mine: int, theirs: int) -> int:
    if mine < theirs:
        return -_takings(theirs, mine)
    return 0 if mine == theirs else -FORFEIT if mine > 2 * theirs else WIN


@cache
def _throws(mine: int, theirs: int) -> list[int]:
    return [_takings(*faces) for faces in product(range(1, mine + 1), range(1, theirs + 1))]


def _gain(mine: int, habit: Sequence[int]) -> Fraction:
    return sum((Fraction(sum(_throws(mine, theirs)), mine * theirs) for theirs in habit), Fraction()) / len(habit)


def _best_reply(habit: Sequence[int]) -> int:
    return max(DICE, key=lambda die: _gain(die, habit))


def _pick(die: int) -> Pick:
    return Pick(
        die,
        paid=tuple(Fraction(sum(coins > 0 for coins in _throws(die, other)), die * other) for other in DICE),
        gain=tuple(_gain(die, [other]) for other in DICE),
        beaten_by=_best_reply([die]),
        against_sharp=_gain(die, SHARP),
    )


def _regulars(dice: Dice) -> Iterator[Regular]:
    words = TABLES.load()
    people, boasts, stakes = (dice.stream(table).deck(words[table]) for table in ("regulars", "boasts", "stakes"))
    for seat, habit in enumerate([*dice.stream("habits").shuffled(HABITS)[:2], SHARP]):
        person, reply, purse = next(people), _best_reply(habit), dice.stream("purse", seat).roll("3d6+6")
        yield Regular(
            person["name"], person["who"], habit, reply, _gain(reply, habit), purse, next(boasts), next(stakes)
        )


def roll(options: Options, dice: Dice) -> Tavern:
    words = TABLES.load()
    return Tavern(
        house=options.house or dice.stream("house").pick(words["houses"]),
        party=travellers(options.party, blanks=6),
        dice=DICE,
        win=WIN,
        forfeit=FORFEIT,
        mugs=options.mugs,
        subjects=tuple(islice(dice.stream("subjects").deck(words["subjects"]), SUBJECTS)),
        odds=tuple(map(_pick, DICE)),
        regulars=tuple(_regulars(dice.stream("regulars"))),
    )


SHEET = Sheet(
    name="tavern",
    title="Tavern Games",
    summary="Three games for characters to play: dice for coins, boasts for drinks, and a sages’ board.",
    example="--seed ale --house 'The Green Man' --party Asha,Brannoc,Cyr,Dunya",
    credit="The board is kaooa, a traditional game of India",
    use=TOWN,
    options=Options,
    roll=roll,
    editable=(
        Editable(TABLES, "houses|subjects|boasts|stakes"),
        Editable(TABLES, "regulars", dict.fromkeys(("Name", "Who"), WORDS)),
    ),
)
