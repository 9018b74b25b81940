"""Tries at a ground plan, until one has all that a dungeon needs."""

from contextlib import suppress

from handbill.errors import HandbillError, Mistake
from handbill.kit.dice import Dice
from handbill.sheets.dungeon.ground.building import built
from handbill.sheets.dungeon.ground.digging import dug
from handbill.sheets.dungeon.ground.drafts import Draft, Wanted
from handbill.sheets.dungeon.ground.plots import DoesNotWork

BUILT = ("ruin", "shrine", "tower", "wreck")
MOST_TRIES, _MOST_SLACK = 400, 30
_TRIES_TO_A_SQUARE = 4  # after so many, every plot is given a little more room


def drafted(wanted: Wanted, dice: Dice) -> Draft:
    for number in range(MOST_TRIES):
        with suppress(DoesNotWork):
            roomier = wanted._replace(slack=min(_MOST_SLACK, number // _TRIES_TO_A_SQUARE))
            return (built if wanted.kind in BUILT else dug)(roomier, dice.stream("try", number))
    remedy = "Give fewer levels or more rooms, or leave --levels out."
    raise HandbillError(Mistake("--levels", f"a {wanted.kind} of these rooms cannot have so many. {remedy}"))
