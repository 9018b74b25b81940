"""The aether: the travellers drift on rings of spots, and whoever drifts off the rim is lost to the void."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from typing import Annotated

from handbill.errors import Mistake
from handbill.kit.dice import Dice
from handbill.kit.editable import Editable
from handbill.kit.options import Number, Party, Several, SheetOptions
from handbill.kit.sheet import TRAVEL, Secret, Sheet
from handbill.kit.tables import TableFile
from handbill.shared_rules.travel import CREDIT, Guides, travellers

TABLES = TableFile.beside(__file__)
NUMBERS = (6, 5, 4, 3, 2)
CENTRE, RIM = NUMBERS[0], NUMBERS[-1]
VOID = RIM - 1
COMBAT = {6: 1, 3: -1, 2: -2}
MOST_SPOTS = (5, 8, 10, 12)  # that each ring has room for
D6 = range(1, 7)


@dataclass(frozen=True)
class Options(SheetOptions):
    party: Party = ()
    guides: Guides = ()
    steps: Annotated[int, Number("How many steps the journey takes.", 1, 30)] = 12
    rings: Annotated[
        tuple[int, ...], Several("Spots in the rings numbered 5, 4, 3 and 2.", Number("", 3, max(MOST_SPOTS)), 4, 4)
    ] = (4, 6, 8, 8)

    def mistakes(self) -> Iterator[Mistake]:
        for number, count, most in zip(NUMBERS[1:], self.rings, MOST_SPOTS, strict=True):
            if count > most:
                yield Mistake("--rings", f"the ring of {number}s has no room for {count} spots. Give it 3 to {most}.")

    def warnings(self) -> Iterator[str]:
        if self.rings[-1] != self.rings[-2]:
            yield "The two outer --rings differ and cannot interlock, so the spots may be too small for a 16 mm die."


@dataclass(frozen=True)
class Spot:
    number: int
    bearing: Fraction  # of a full turn, clockwise from the top
    combat: int


@dataclass(frozen=True)
class Step:
    number: int
    rolls: tuple[int, ...]  # one for each of the party
    sight: str
    exit: int  # on the table of exits, for whoever slips on this step


@dataclass(frozen=True)
class Odds:
    """Of slipping, for a traveller with nobody in the way who always takes the highest spot allowed."""

    start: int
    slips: Fraction
    slips_helped: Fraction  # with one bonus kept for the roll that would lose them
    slips_returning: Fraction  # in twice the steps, unhelped


@dataclass(frozen=True)
class Aether:
    party: tuple[str, ...]
    guides: tuple[str, ...]
    length: int  # in steps
    spots: tuple[Spot, ...]
    lines: tuple[tuple[int, int], ...]  # the adjacent pairs, as places in `spots`
    odds: Secret[tuple[Odds, ...]]
    steps: Secret[tuple[Step, ...]]
    exits: Secret[tuple[str, ...]]


def _spots(rings: Sequence[int]) -> Iterator[Spot]:
    """The first ring and the rim are turned by half a spot, so that each lies between the spots of the next."""
    for number, count in zip(NUMBERS, (1, *rings), strict=True):
        for place in range(count):
            yield Spot(number, Fraction(2 * place + (number in (5, RIM)), 2 * count), COMBAT.get(number, 0))


def _lines(spots: Sequence[Spot]) -> list[tuple[int, int]]:
    def apart(a: int, b: int) -> Fraction:
        turn = abs(spots[a].bearing - spots[b].bearing)
        return min(turn, 1 - turn)

    rings = [[at for at, spot in enumerate(spots) if spot.number == number] for number in NUMBERS]
    pairs = [pair for ring in rings[1:] for pair in pairwise([*ring, ring[0]])]
    for ring, other in (*pairwise(rings), *pairwise(reversed(rings))):
        for a in ring:
            nearest = min(apart(a, b) for b in other)
            pairs += [(a, b) for b in other if apart(a, b) == nearest]
    return sorted({(min(pair), max(pair)) for pair in pairs})


def _moved(number: int, face: int) -> int:
    """Every spot touches its own ring and both those beside it, so only its number matters to a lone traveller."""
    return CENTRE - 1 if number == CENTRE else max(number - 1, min(face, number + 1))


def _slips(start: int, steps: int, helps: int = 0) -> Fraction:
    """A bonus of any size saves a roll of 1. It is taken as +1, which leaves the traveller on the rim."""
    ways = Counter({(start, helps): 1})
    for _ in range(steps):
        before, ways = ways, Counter()
        for (number, left), count in before.items():
            for reached in (_moved(number, face) for face in D6):
                if reached != VOID or left:
                    ways[max(reached, RIM), left - (reached == VOID)] += count
    return 1 - Fraction(ways.total(), len(D6) ** steps)


def _steps(party: Sequence[str], count: int, exits: int, dice: Dice) -> Iterator[Step]:
    sights = dice.stream("sights").deck(TABLES.load()["sights"])
    # Namesakes and blank lines are told apart by their order.
    who = [(name, party[:at].count(name)) for at, name in enumerate(party)]
    for number in range(1, count + 1):
        step = dice.stream("step", number)
        rolls = tuple(step.stream("traveller", *each).d(6) for each in who)
        yield Step(number, rolls, next(sights), step.stream("exit").d(exits))


def roll(options: Options, dice: Dice) -> Aether:
    party, spots, steps = travellers(options.party, blanks=6), tuple(_spots(options.rings)), options.steps
    exits = tuple(TABLES.load()["exits"])
    return Aether(
        party=party,
        guides=options.guides,
        length=steps,
        spots=spots,
        lines=tuple(_lines(spots)),
        odds=tuple(Odds(at, _slips(at, steps), _slips(at, steps, helps=1), _slips(at, 2 * steps)) for at in NUMBERS),
        steps=tuple(_steps(party, steps, len(exits), dice)),
        exits=exits,
    )


SHEET = Sheet(
    name="aether",
    title="The Aether",
    summary="Rings of spots to drift on, with the void beyond the rim, and where it lets you out.",
    example="--seed quintessence --party Asha,Brannoc,Cyr,Dunya --steps 10",
    credit=CREDIT,
    use=TRAVEL,
    options=Options,
    roll=roll,
    editable=(Editable(TABLES, "exits", least=2), Editable(TABLES, "sights")),
)
