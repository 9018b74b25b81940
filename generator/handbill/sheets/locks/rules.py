"""Locks: the players learn a world's locks by trial, and keep what they learn for a whole campaign."""

from dataclasses import dataclass

from handbill.kit.dice import Dice
from handbill.kit.editable import OPTIONS, Editable
from handbill.kit.options import Number
from handbill.kit.sheet import DUNGEON, Secret, Sheet
from handbill.sheets.locks.options import Options
from handbill.sheets.locks.picking import CONDITIONS, LETTERS, SOLUTIONS, Odds, odds


@dataclass(frozen=True)
class Lock:
    name: str
    family: str
    face: int  # on the d6
    named: bool  # else the handout leaves a line for the pen
    hit_points: int
    solution: Secret[tuple[str, ...]]
    letters: Secret[str]
    number: Secret[int]  # on the d12


@dataclass(frozen=True)
class Prerolled:
    name: str
    condition: str
    level: int
    hit_points: int
    letters: str


@dataclass(frozen=True)
class Locks:
    locks: tuple[Lock, ...]
    actions: tuple[str, ...]  # blank ones are for the pen
    stiffness: str
    levels: str
    odds: Secret[tuple[Odds, ...]]
    prerolled: Secret[tuple[Prerolled, ...]]


def _solutions(options: Options, dice: Dice) -> list[str]:
    """All twelve are dealt whether or not there is a second family, so that adding one changes nothing."""
    dealt = dice.shuffled(SOLUTIONS)
    by_hand = sorted(options.set_by_hand().items())
    settled = set()
    for index, solution in by_hand:
        # The lock that held this solution takes the one that it displaces.
        for holder in (i for i, held in enumerate(dealt) if held == solution and i not in settled):
            dealt[holder] = dealt[index]
        dealt[index] = solution
        settled.add(index)
    return dealt


def _preroll(locks: list[Lock], dice: Dice) -> Prerolled:
    face, condition, level = dice.d(6), dice.pick(CONDITIONS), dice.d(10)
    lock = dice.pick([lock for lock in locks if lock.face == face])
    hit_points = lock.hit_points * (2 if condition == "Banded" else 1)
    return Prerolled(lock.name, condition, level, hit_points, lock.letters or "")


def roll(options: Options, dice: Dice) -> Locks:
    actions = ("", "", "") if options.blank in ("actions", "both") else options.actions
    blank_types = options.blank in ("types", "both")
    locks = []
    for index, (name, letters) in enumerate(
        zip(options.lock_names(), _solutions(options, dice.stream("solutions")), strict=False)
    ):
        family, face = options.family if index >= 6 else "", index % 6 + 1
        locks.append(
            Lock(
                name=f"{family} Type {face}".strip() if blank_types else name,
                family=family,
                face=face,
                named=bool(options.types[face - 1]) and not blank_types,
                hit_points=options.hit_points[face - 1],
                solution=tuple(actions[LETTERS.index(letter)] or letter for letter in letters),
                letters=letters,
                number=SOLUTIONS.index(letters) + 1,
            )
        )
    return Locks(
        locks=tuple(locks),
        actions=actions,
        stiffness=options.stiffness,
        levels=options.levels,
        odds=tuple(odds(condition, options.stiffness == "lasts") for condition in CONDITIONS),
        prerolled=tuple(_preroll(locks, dice.stream("lock", n)) for n in range(1, options.prerolled + 1)),
    )


SHEET = Sheet(
    name="locks",
    title="Locks",
    summary="Six kinds of lock that the players learn to pick by trial, and the GM’s key.",
    example="--seed winter --family Goblin --stiffness lasts",
    credit="After a mechanic by Telecanter",
    use=DUNGEON,
    lasting=True,
    options=Options,
    roll=roll,
    editable=(
        Editable(OPTIONS, "types|actions", exact=True),
        Editable(
            OPTIONS, "hit_points", {"Hit points": Number("", 1, 60)}, exact=True, note="In the order of the types."
        ),
    ),
)
