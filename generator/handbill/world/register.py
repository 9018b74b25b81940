"""Everything in a world that has a name, and how a GM's typing finds it.

A thing's id is the name that it was first given, so an old name finds it for ever.
"""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from difflib import get_close_matches

from handbill.errors import quoted


def key(name: str) -> str:
    """Without case, accents, punctuation or an opening "the"."""
    letters = unicodedata.normalize("NFKD", name.strip().casefold().removeprefix("the "))
    return "".join(filter(str.isalnum, letters)) or name


def _among(typed: str, names: Mapping[str, str]) -> str | None:
    """The value for the name that is spelt the same, or failing that nearly so."""
    spellings: tuple[Callable[[str], str], ...] = (str.casefold, key)
    return next((one for spelt in spellings for name, one in names.items() if spelt(name) == spelt(typed)), None)


class Register:
    def __init__(self, ids: Iterable[str] = (), numbered: Mapping[int, str] = {}) -> None:
        self._names = {one: one for one in ids}
        self._former: dict[str, str] = {}  # ids, by the names that they had between the first and the last
        self._numbered = numbered
        self._typed: dict[str, str] = {}  # ids that are as the GM spelt them, by their keys

    @classmethod
    def of_renames(cls, renames: Sequence[tuple[str, str]]) -> "Register":
        """For a sheet that has no map, and so takes each old name on trust."""
        register = cls()
        for old, new in renames:
            swaps = any(key(new) == key(one) for one, _ in renames)
            if swaps or not register.look_up(old):
                register.enter(old)
            register.rename(old, new)
        return register

    def enter(self, name: str) -> None:
        self._names.setdefault(name, name)
        self._typed.setdefault(key(name), name)

    def called(self, id: str) -> str:
        if id in self._names or not self._typed:
            return self._names.get(id, id)
        return self._names.get(self._typed.get(key(id), id), id)

    def look_up(self, typed: str) -> str | None:
        """By its name now, by one that it had, or by a site's number."""
        now = {name: one for one, name in self._names.items()}
        return _among(typed, now) or self._formerly(typed)

    def _formerly(self, typed: str) -> str | None:
        number = re.fullmatch(r"(?:site)?([0-9]{1,4})", key(typed))
        first = _among(typed, {one: one for one in self._names})
        return first or _among(typed, self._former) or (self._numbered.get(int(number[1])) if number else None)

    def now(self, typed: str) -> str:
        """A name as it should be printed: as it was typed, unless it has been changed."""
        one = self.look_up(typed)
        return self.called(one) if one and key(self.called(one)) != key(typed) else typed

    def guesses(self, typed: str, ids: Collection[str] | None = None) -> str:
        names = {key(name): name for one, name in self._names.items() if ids is None or one in ids}
        near = [*get_close_matches(key(typed), names, cutoff=0.5), *(one for one in names if key(typed) in one)]
        chosen = [quoted(names[one]) for one in dict.fromkeys(near)][:4]
        return f"Did you mean {' or '.join(chosen)}?" if chosen else ""

    def unknown(self, typed: str, ids: Collection[str] | None = None) -> ValueError:
        remedy = self.guesses(typed, ids) or "Give a whole name from your copy, a site’s number, or a hex such as 0708."
        return ValueError(f"nothing on this map is called {quoted(typed)}. {remedy}")

    def find(self, typed: str, likely: Collection[str] | None = None) -> str:
        """Raises `ValueError`, with the nearest of the `likely` names."""
        if one := self.look_up(typed):
            return one
        raise self.unknown(typed, likely)

    def rename(self, old: str, new: str) -> None:
        """The first name counts first, so that two things can swap theirs."""
        if not (one := self._formerly(old)):
            raise self.unknown(old)
        self._names[one], self._former[new] = new, one

    def shared(self, name: str, gone: Collection[str]) -> bool:
        return sum(one not in gone and now.casefold() == name.casefold() for one, now in self._names.items()) > 1
