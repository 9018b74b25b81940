"""What a GM can change about the locks."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

from handbill.errors import Mistake, quoted, suggest
from handbill.kit.options import NAME, Choice, Number, Pairs, Several, SheetOptions, Text
from handbill.sheets.locks.picking import LETTERS, SOLUTIONS

TYPES = ("Tin", "Copper", "Brass", "Iron", "Steel", "Strange")
LOCK_TYPES = Several("The six kinds of lock.", NAME, 6, 6)
ACTIONS = ("Bump", "Probe", "Rake")


class _Solutions(Pairs):
    """Takes `Tin CAC` as well as `Tin=CAC`."""

    def split(self, part: object) -> tuple[object, object]:
        if isinstance(part, str) and "=" not in part:
            part = "=".join(part.strip().rsplit(" ", 1))
        return super().split(part)


@dataclass(frozen=True)
class Options(SheetOptions):
    family: Annotated[str, Text("Add a second family of six locks, such as Goblin.", metavar="NAME")] = ""
    types: Annotated[tuple[str, ...], LOCK_TYPES] = TYPES
    actions: Annotated[tuple[str, ...], Several("The three actions, A, B and C.", NAME, 3, 3)] = ACTIONS
    blank: Annotated[str, Choice("Leave names blank for the pen.", "none", "types", "actions", "both")] = "none"
    solutions: Annotated[
        tuple[tuple[str, str], ...],
        _Solutions("Set solutions by hand, as in Tin=CAC or Tin=Rake-Bump-Rake.", NAME, metavar="TYPE=CAC,..."),
    ] = ()
    hit_points: Annotated[tuple[int, ...], Several("What smashes each type.", Number("", 1, 60), 6, 6)] = (
        3,
        5,
        8,
        12,
        20,
        30,
    )
    stiffness: Annotated[str, Choice("Clears at each tumbler, or lasts the whole lock.", "clears", "lasts")] = "clears"
    levels: Annotated[
        str,
        Choice(
            "A level rule: locks have levels, or the picker earns a forgiven jam each level.", "none", "lock", "picker"
        ),
    ] = "none"
    prerolled: Annotated[int, Number("Locks rolled in advance on the GM’s key.", 0, 200)] = 26

    def lock_names(self) -> list[str]:
        """What each lock is called, the second family's last. One with no name goes by its place on the d6."""
        names = [name or f"Type {face}" for face, name in enumerate(self.types, 1)]
        return names + [f"{self.family} {name}" for name in names if self.family]

    def solution(self, typed: str) -> str | None:
        """A solution in letters, from its letters, its actions or its number on the d12."""
        if typed.isascii() and typed.isdigit():
            return SOLUTIONS[int(typed) - 1] if 1 <= int(typed) <= len(SOLUTIONS) else None
        spelt = {_bare("".join(self.actions[LETTERS.index(x)] or x for x in found)): found for found in SOLUTIONS}
        return _bare(typed).upper() if _bare(typed).upper() in SOLUTIONS else spelt.get(_bare(typed))

    def set_by_hand(self) -> dict[int, str]:
        """The solutions given, by the lock's place in `lock_names`."""
        names = [name.casefold() for name in self.lock_names()]
        return {names.index(name.casefold()): self.solution(typed) or "" for name, typed in self.solutions}

    def mistakes(self) -> Iterator[Mistake]:
        for where, given in (("--types", self.types), ("--actions", self.actions)):
            folded = [name.casefold() for name in given]
            if twice := [name for name in given if name and folded.count(name.casefold()) > 1]:
                yield Mistake(where, f"{quoted(twice[0])} is there twice. Give each its own name.")
        for name, typed in self.solutions:
            if name.casefold() not in map(str.casefold, self.lock_names()):
                yield Mistake("--solutions", f"there is no lock {quoted(name)}. {suggest(name, self.lock_names())}")
            if not self.solution(typed):
                remedy = "Give three of A, B and C, never the same twice running, as in CAC."
                yield Mistake("--solutions", f"{quoted(typed)} cannot open {quoted(name)}. {remedy}")

    def warnings(self) -> Iterator[str]:
        given = list(self.set_by_hand().values())
        for solution in SOLUTIONS:
            if given.count(solution) > 1:
                yield f"--solutions gives {solution} to {given.count(solution)} locks; by the rules, each has its own."


def _bare(typed: str) -> str:
    return re.sub(r"[\s/>.-]", "", typed).casefold()
