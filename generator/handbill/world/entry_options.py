"""An option of a book that holds the options of its pages, as in `Oakby:variant=2`."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from handbill.errors import quoted, suggest
from handbill.kit.options import Kind, read_text
from handbill.world.change_options import Note, Notes

WITHHELD = "for"  # `for=gm` keeps the user's words for that page from the players' book


class OfItsPages(Notes):
    """In a campaign it is gathered from the entries of `sheet`, whose key `naming` says which place each is."""

    def __init__(self, help: str, sheet: str, naming: str, kinds: Mapping[str, Kind]) -> None:
        super().__init__(help, metavar="NAME:OPTION=VALUE")
        self.sheet, self.naming, self.kinds = sheet, naming, kinds

    def _one(self, name: str, rest: str) -> Note:
        place, _, key = (part.strip() for part in name.rpartition(":"))
        if not place:
            raise ValueError(f"{quoted(name)} needs a name and an option. Write it as {self.metavar}")
        if key not in self.kinds:
            raise ValueError(f"a {self.sheet} in the book has no option {quoted(key)}. {suggest(key, self.kinds)}")
        self.kinds[key].read([rest] if self.kinds[key].repeats else rest)
        return Note(f"{place}:{key}", read_text(rest, 1000))

    def of_an_entry(self, table: Mapping[str, Any]) -> Iterator[str]:
        for key in (key for key in self.kinds if key in table and self.naming in table):
            with suppress(ValueError):  # it is reported at its own entry
                value = self.kinds[key].read(table[key])
                yield from (f"{table[self.naming]}:{key}={one}" for one in (value if type(value) is tuple else [value]))

    def by_name(self, notes: tuple[Note, ...]) -> dict[str, dict[str, Any]]:
        """Each place's options, read."""
        typed: dict[str, dict[str, list[str]]] = {}
        for name, words in notes:
            place, _, key = name.rpartition(":")
            typed.setdefault(place, {}).setdefault(key, []).append(words)
        return {
            place: {
                key: self.kinds[key].read(said if self.kinds[key].repeats else said[-1]) for key, said in own.items()
            }
            for place, own in typed.items()
        }
