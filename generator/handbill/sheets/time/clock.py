"""The running clock: hours of six turns or days of six watches, and what falls due in each."""

from dataclasses import dataclass
from fractions import Fraction

from handbill.kit.dice import Dice
from handbill.kit.sheet import Secret
from handbill.sheets.time.options import Chance

SLICES = 6


@dataclass(frozen=True)
class Routine:
    """Intervals are in slices, and 0 is never."""

    check_every: int
    chance: Chance
    rest_every: int


@dataclass(frozen=True)
class Slice:
    number: int  # in its pie
    check: bool
    rest: bool
    monster: Secret[int]  # its place on the GM's table, when one is prerolled to come


@dataclass(frozen=True)
class Pie:
    number: int
    slices: tuple[Slice, ...]
    lost: Secret[bool]


@dataclass(frozen=True)
class Odds:
    checks: int
    first_pie: Fraction  # of at least one monster
    whole_sheet: Fraction
    mean: Fraction


def _due(count: int, every: int) -> bool:
    return every > 0 and count % every == 0


def slices(pie: int, routine: Routine, dice: Dice | None, table_die: int) -> tuple[Slice, ...]:
    """With no dice, nothing is prerolled. Each slice has its own stream, so that no other option moves it."""
    found = []
    for number in range(1, SLICES + 1):
        count = (pie - 1) * SLICES + number
        check, monster = _due(count, routine.check_every), None
        if check and dice and dice.stream("check", number).chance(*routine.chance):
            monster = dice.stream("monster", number).d(table_die)
        found.append(Slice(number, check, _due(count, routine.rest_every), monster))
    return tuple(found)


def odds(pies: tuple[Pie, ...], chance: Chance) -> Odds:
    checks = [sum(part.check for part in pie.slices) for pie in pies]
    comes = Fraction(*chance)
    return Odds(sum(checks), 1 - (1 - comes) ** checks[0], 1 - (1 - comes) ** sum(checks), comes * sum(checks))
