"""The running clock: hours of six turns or days of six watches, and what falls due in each."""

from fractions import Fraction

from handbill.dice import Dice
from handbill.frozen import frozen
from handbill.sheets._sheet import Secret
from handbill.sheets.time.options import Chance

SLICES = 6


@frozen
class Routine:
    """Intervals are in slices, and 0 is never."""

    check_every: int
    chance: Chance
    rest_every: int


@frozen
class Slice:
    number: int  # in its pie
    check: bool
    rest: bool
    monster: Secret[int]  # its place on the GM's table, when one is prerolled to come


@frozen
class Pie:
    number: int
    slices: tuple[Slice, ...]
    lost: Secret[bool]


@frozen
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
