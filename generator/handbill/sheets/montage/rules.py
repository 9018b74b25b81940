"""The montage: a journey told in a few rolls, whose failures start an encounter or build up a bigger one."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import cycle, islice, zip_longest
from typing import Annotated

from handbill.errors import Mistake
from handbill.kit.dice import Dice
from handbill.kit.editable import Editable
from handbill.kit.options import NAME, Choice, Number, Party, Several, SheetOptions
from handbill.kit.sheet import WILDS, Secret, Sheet
from handbill.kit.tables import TableFile
from handbill.shared_rules.travel import travellers

TABLES = TableFile.beside(__file__)
TERRAINS = ("forest", "river", "hills", "ruins", "marsh", "mountains", "desert", "sea")
RUNGS = ("patrol", "troll", "hounds", "sorcerer", "dragon")
LEGS, MOST_LEGS = 4, 8
TARGETS, SIZES = (8, 10, 12, 14, 16), (2, 3, 4, 5, 6)  # always in the table of odds
TROUBLES = 3  # rolled for each leg


@dataclass(frozen=True)
class Options(SheetOptions):
    party: Party = ()
    legs: Annotated[int | None, Number("Legs of the journey: 4, or as many as you name.", 1, MOST_LEGS)] = None
    route: Annotated[tuple[str, ...], Several("A name for each leg.", NAME, 0, MOST_LEGS)] = ()
    terrain: Annotated[
        tuple[str, ...], Several("The country on each leg, repeated if too few.", Choice("", *TERRAINS), 0, MOST_LEGS)
    ] = ()
    rounds: Annotated[int, Number("Times round the table on each leg.", 1, 2)] = 1
    target: Annotated[int, Number("The number to reach on d20 plus a skill.", 2, 40)] = 12
    bonus: Annotated[int, Number("The usual skill bonus, for the odds.", -5, 20)] = 2

    @property
    def named(self) -> int:
        return max(len(self.route), len(self.terrain))

    def mistakes(self) -> Iterator[Mistake]:
        if self.legs and self.legs < self.named:
            longer = "--route" if len(self.route) == self.named else "--terrain"
            yield Mistake("--legs", f"{longer} has {self.named} legs, not {self.legs}. Shorten it, or drop --legs.")

    def warnings(self) -> Iterator[str]:
        if (chance := success(self.target, self.bonus)) in (0, 1):
            fate = "fails" if chance else "succeeds"
            yield f"At d20{self.bonus:+} against {self.target}, no roll ever {fate}. Check --target and --bonus."


@dataclass(frozen=True)
class Leg:
    number: int
    name: str
    terrain: str
    trial: Secret[str]
    troubles: Secret[tuple[str, ...]]


@dataclass(frozen=True)
class Rung:
    threat: str
    twist: Secret[str]


@dataclass(frozen=True)
class Odds:
    target: int
    any_failure: tuple[Fraction, ...]  # on one leg, for each size of party


@dataclass(frozen=True)
class Montage:
    party: tuple[str, ...]
    players: int | None  # none if the party is not named
    rounds: int
    target: int
    bonus: int
    legs: tuple[Leg, ...]
    ladder: tuple[Rung, ...]
    sizes: tuple[int, ...]
    odds: tuple[Odds, ...]


def success(target: int, bonus: int) -> Fraction:
    return Fraction(sum(face + bonus >= target for face in range(1, 21)), 20)


def _legs(options: Options, dice: Dice) -> Iterator[Leg]:
    words = TABLES.load()
    decks = {
        (table, terrain): dice.stream(table, terrain).deck(words[table][terrain])
        for table in ("trial", "trouble")
        for terrain in TERRAINS
    }
    terrains = islice(cycle(options.terrain or TERRAINS), options.legs or options.named or LEGS)
    for number, (terrain, name) in enumerate(zip_longest(terrains, options.route, fillvalue=""), 1):
        troubles = tuple(dict.fromkeys(islice(decks["trouble", terrain], TROUBLES)))
        yield Leg(number, name, terrain, next(decks["trial", terrain]), troubles)


def roll(options: Options, dice: Dice) -> Montage:
    twists, players = TABLES.load()["ladder"], len(options.party) or None
    sizes = tuple(sorted({*SIZES, players or SIZES[0]}))
    return Montage(
        party=travellers(options.party, blanks=6),
        players=players,
        rounds=options.rounds,
        target=options.target,
        bonus=options.bonus,
        legs=tuple(_legs(options, dice)),
        ladder=tuple(Rung(threat, dice.stream("rung", threat).pick(twists[threat])) for threat in RUNGS),
        sizes=sizes,
        odds=tuple(
            Odds(target, tuple(1 - success(target, options.bonus) ** (size * options.rounds) for size in sizes))
            for target in sorted({*TARGETS, options.target})
        ),
    )


SHEET = Sheet(
    name="montage",
    title="The Long Road",
    summary="A journey told in a few skill rolls, with a ladder of trouble for the failures.",
    example="--seed league --party Asha,Brannoc,Cyr,Dunya --terrain hills,marsh,sea,mountains --target 14",
    credit="After a mechanic by the author of the Kimatarthi campaign",
    use=WILDS,
    options=Options,
    roll=roll,
    editable=(Editable(TABLES, "trial.*"), Editable(TABLES, "trouble.*"), Editable(TABLES, "ladder.*")),
)
