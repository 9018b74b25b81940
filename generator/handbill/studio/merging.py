"""One change carried over to a campaign that has changed in other ways meanwhile."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import pairwise
from typing import Any, NamedTuple

from handbill.inputs import user_files
from handbill.studio.drafts import Draft, Table
from handbill.studio.forms import shown
from handbill.studio.wording import label
from handbill.world.options import CHANGES

MINE, THEIRS = "mine", "theirs"


class Conflict(NamedTuple):
    what: str
    mine: str
    theirs: str


class Conflicting(Exception):
    def __init__(self, conflicts: Sequence[Conflict]) -> None:
        self.conflicts = conflicts


def _hunks(base: list[bytes], other: list[bytes]) -> Iterator[tuple[int, int, tuple[bytes, ...]]]:
    for tag, start, end, first, last in SequenceMatcher(None, base, other, autojunk=False).get_opcodes():
        yield from [(start, end, tuple(other[first:last]))] * (tag != "equal")


class Merger:
    def __init__(self, prefer: str) -> None:
        self._prefer, self.conflicts = prefer, list[Conflict]()

    def _settled(self, what: str, mine: Any, theirs: Any, words: tuple[str, str] | None = None) -> Any:
        said = words or [
            {None: "Nothing", True: "Yes", False: "No"}.get(one) if one is None or isinstance(one, bool) else shown(one)
            for one in (mine, theirs)
        ]
        self.conflicts += [Conflict(what, *map(str, said))] * (not self._prefer)
        return mine if self._prefer == MINE else theirs

    def _value(self, what: str, key: str, base: Any, mine: Any, theirs: Any) -> Any:
        if mine in (base, theirs):
            return theirs
        if theirs == base:
            return mine
        if all(isinstance(one, dict | None) for one in (base, mine, theirs)) and (key in CHANGES or key == "theme"):
            merged = (theirs or {}) | self._table(what, base or {}, mine or {}, theirs or {})
            return {name: one for name, one in merged.items() if one is not None} or None
        if key in CHANGES and all(isinstance(one, list | None) for one in (base, mine, theirs)):
            base, mine, theirs = base or [], mine or [], theirs or []
            kept = [one for one in theirs if one in mine or one not in base]
            return [*kept, *(one for one in mine if one not in base and one not in kept)] or None
        return self._settled(what, mine, theirs)

    def _table(self, what: str, base: Table, mine: Table, theirs: Table) -> Table:
        """What to set in theirs."""
        keys = (key for key in {**base, **mine} if base.get(key) != mine.get(key))
        return {
            key: self._value(f"{what}: {label(key)}", key, base.get(key), mine.get(key), theirs.get(key))
            for key in keys
        }

    def file(self, name: str, base: bytes, mine: bytes, theirs: bytes) -> bytes:
        """Line by line, if the two changed different lines."""
        if mine == theirs or theirs == base:
            return mine
        name, lines = user_files.name_of(name), base.splitlines(keepends=True)
        if b"\0" in base + mine:
            return bytes(self._settled(name, mine, theirs, ("The file that you dropped", "The file as it was saved")))
        ours, others = ({*_hunks(lines, one.splitlines(keepends=True))} for one in (mine, theirs))
        hunks = sorted(ours | others)
        for one, other in pairwise(hunks):
            if other[0] < one[1] or other[0] == one[0]:
                said = (
                    b"".join(hunk[2]).decode(errors="replace") for hunk in sorted((one, other), key=others.__contains__)
                )
                return bytes(self._settled(f"{name}, line {other[0] + 1}", mine, theirs, (next(said), next(said))))
        for start, end, instead in reversed(hunks):
            lines[start:end] = instead
        return b"".join(lines)

    def _entries(self, base: Draft, mine: Draft, theirs: Draft) -> None:
        for key, was in base.entries.items():
            ours, other = mine.entries.get(key), theirs.entries.get(key)
            if ours and other:
                theirs.change(key, self._table(label(key), was, ours, other))
            elif other and (other == was or self._settled(label(key), True, False, ("Removed", "Changed"))):
                theirs.arrange([one for one in theirs.entries if one != key])
            elif ours and ours != was and self._settled(label(key), True, False, ("Changed", "Removed")):
                theirs.add(ours, mine.texts[key])
        common = [key for key in mine.entries if key in base.entries and key in theirs.entries]
        if common != [key for key in base.entries if key in common]:
            moved = iter(common)
            theirs.arrange([next(moved) if key in common else key for key in theirs.entries])
        order = list(mine.entries)
        for at, key in ((at, key) for at, key in enumerate(order) if key not in base.entries):
            if theirs.entries.get(key) != (table := mine.entries[key]):
                is_taken = key in theirs.entries
                added = (
                    theirs.add(table | {"id": theirs.free_key(key)}) if is_taken else theirs.add(table, mine.texts[key])
                )
                keys = list(theirs.entries)[:-1]
                before = next((keys.index(one) for one in order[at + 1 :] if one in keys), len(keys))
                theirs.arrange([*keys[:before], added, *keys[before:]])

    def carry(self, base: Draft, mine: Draft, theirs: Draft) -> None:
        """Makes in `theirs` whatever `mine` changed in `base`. Raises `Conflicting`, unless one side is preferred."""
        theirs.change_head(self._table("The campaign", base.head, mine.head, theirs.head))
        self._entries(base, mine, theirs)
        for name, content in mine.files.items():
            if content != (was := base.files.get(name)):
                theirs.files[name] = self.file(name, was or b"", content, theirs.files.get(name, was or b""))
        if self.conflicts:
            raise Conflicting(self.conflicts)
