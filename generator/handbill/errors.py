"""A user's mistakes, each with its place and its remedy."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple


class Mistake(NamedTuple):
    where: str
    what: str

    def __str__(self) -> str:
        return f"{self.where}: {self.what}" if self.where else self.what


class HandbillError(Exception):
    """Something that the user can mend. Its text has one line for each of its `mistakes`."""

    def __init__(self, *mistakes: Mistake) -> None:
        super().__init__(*mistakes)
        self.mistakes = mistakes

    def __str__(self) -> str:
        return "\n".join(map(str, self.mistakes))


class LayoutError(Exception):
    """A fault in a layout or figure, rather than in what the user typed."""


class OnceTakenError(ValueError):
    """A value that is refused, but that a release took for another. What users have stored still means that one."""

    def __init__(self, what: str, taken_for: str) -> None:
        super().__init__(what)
        self.taken_for = taken_for


class Mistakes(list[Mistake]):
    """Gathers mistakes, so that the user hears of them all at once."""

    @contextmanager
    def at(self, where: str = "") -> Iterator[None]:
        """Note a `ValueError` as a mistake at this place, or a `HandbillError` as it is, and carry on."""
        try:
            yield
        except HandbillError as error:
            self.extend(error.mistakes)
        except ValueError as error:
            self.append(Mistake(where, str(error)))

    def stop_if_any(self) -> None:
        if self:
            raise HandbillError(*self)


def quoted(value: object) -> str:
    """What the user typed, short enough for a one-line message and safe for a terminal."""
    text = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in str(value))
    return f"'{text if len(text) <= 60 else text[:57] + '...'}'"


def suggest(typed: str, known: Iterable[str]) -> str:
    """The remedy for a name that is not known: the nearest one, or else all of them."""
    from difflib import get_close_matches

    names = {name.casefold(): name for name in known}
    near = get_close_matches(typed.casefold(), names, n=1)
    return f"Did you mean '{names[near[0]]}'?" if near else f"Choose from: {', '.join(names.values())}."
