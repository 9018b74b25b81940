"""Changes to a world, as a GM types them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from handbill.errors import quoted
from handbill.kit.geometry import Point
from handbill.kit.options import NAME, Choice, Kind, Pairs, read_text
from handbill.world.country import LABEL, PLACE_KINDS, SITE_KINDS

MOST_CHANGES = 500  # of each kind
_LONGEST_NOTE = 600
_UNITS = r"(\d{1,2}(?:\.\d+)?) ?, ?(\d{1,2}(?:\.\d+)?)"
_KIND = Choice("", *PLACE_KINDS, *SITE_KINDS, LABEL, spellings={"hamlet": "village", "castle": "fort", "ruins": "ruin"})
RENAMES = Pairs("Change one name, and nothing else.", NAME, most=MOST_CHANGES, metavar="OLD=NEW")


class Where(NamedTuple):
    """It has one of these."""

    number: str = ""  # of a hex
    point: Point | None = None
    near: str = ""

    @classmethod
    def of_a_spot(cls, typed: str) -> "Where | None":
        if found := re.fullmatch(r"(?i)(?:hex|square)? ?(?!00)(\d\d)\.?(\d\d)", typed):
            return cls(number=found[1] + found[2])
        found = re.fullmatch(rf"\(?{_UNITS}\)?", typed.replace("\xa0", " "))
        return cls(point=(float(found[1]), float(found[2]))) if found else None

    @classmethod
    def read(cls, value: object) -> "Where":
        typed = read_text(_as_a_number(value))
        if near := re.fullmatch(r"(?i)near (.+)", typed):
            return cls.of_a_spot(near[1]) or cls(near=near[1])
        if spot := cls.of_a_spot(typed):
            return spot
        raise ValueError(
            f"cannot tell where {quoted(typed)} is. Give a hex such as 0708, units such as 7.5,8, or near NAME."
        )

    def __str__(self) -> str:
        return self.number or (f"{self.point[0]:g},{self.point[1]:g}" if self.point else f"near {self.near}")


def _as_a_number(value: object) -> object:
    """TOML cannot begin a number with a nought."""
    return f"{value:04}" if type(value) is int and value > 100 else value


class Addition(NamedTuple):
    kind: str
    name: str
    where: Where

    def __str__(self) -> str:
        return f"{self.kind}:{self.name}@{self.where}"


class Move(NamedTuple):
    name: str
    where: Where

    def __str__(self) -> str:
        return f"{self.name}@{self.where}"


class Note(NamedTuple):
    name: str
    words: str

    def __str__(self) -> str:
        return f"{self.name}={self.words}"


class _Changes(Kind):
    """Each may hold commas, so the flag is repeated, or semicolons part them."""

    repeats = whole = True
    sign = "@"  # that each has once
    between = ";"

    def _one(self, name: str, rest: str) -> Any:
        raise NotImplementedError

    def _parts(self, value: object) -> Iterator[str]:
        if isinstance(value, Mapping):
            yield from (f"{name}{self.sign}{_as_a_number(rest)}" for name, rest in value.items())
            return
        for part in value if isinstance(value, list | tuple) else [value]:
            typed = str(part) if isinstance(part, Addition | Move | Note) else read_text(part, 100_000)
            parting = rf"[{self.between}](?=[^{self.between}]*{self.sign})"
            several = typed.count(self.sign) > 1 and (self.sign == "@" or part is value)
            yield from filter(None, re.split(parting, typed) if several else [typed])

    def read(self, value: object) -> tuple[Any, ...]:
        changes = []
        for part in self._parts(value):
            name, sign, rest = part.rpartition(self.sign) if self.sign == "@" else part.partition(self.sign)
            if not (sign and name.strip() and rest.strip()):
                raise ValueError(f"cannot read {quoted(part.strip())}. Write it as {self.metavar}")
            changes.append(self._one(read_text(name), rest))
        if len(changes) > MOST_CHANGES:
            raise ValueError(f"found {len(changes)}. Give at most {MOST_CHANGES}.")
        return tuple(changes)

    def show(self, value: Sequence[object]) -> str:
        return "; ".join(map(str, value))

    def typed(self, value: object) -> list[str]:
        return list(map(str, self.read(value)))


class Additions(_Changes):
    metavar = "KIND:NAME@WHERE"
    between = ";,"

    def _one(self, name: str, rest: str) -> Addition:
        kind, _, called = name.partition(":")
        if not called.strip():
            raise ValueError(f"{quoted(name)} needs a kind and a name. Write it as village:Oakby@0708")
        return Addition(_KIND.read(kind), called.strip(), Where.read(rest))


class Moves(_Changes):
    metavar = "NAME@WHERE"
    between = ";,"

    def _one(self, name: str, rest: str) -> Move:
        return Move(name, Where.read(rest))


class Notes(_Changes):
    metavar = "NAME=WORDS"
    sign = "="
    secret = True

    def _one(self, name: str, rest: str) -> Note:
        return Note(name, read_text(rest, _LONGEST_NOTE))


class Listed(Kind):
    """Names and spots with commas between, though a spot may have a comma of its own."""

    repeats = whole = True

    def __init__(self, help: str, *, metavar: str = "NAME", spots: bool = False) -> None:
        super().__init__(help, metavar=metavar)
        self._part = re.compile(rf"\s*{_UNITS}\s*(?![^,;])|" * spots + r"(?:\\,|[^,;])+")

    def read(self, value: object) -> tuple[str, ...]:
        given = value if isinstance(value, list | tuple) else [value]
        parts = (part[0] for one in given for part in self._part.finditer(read_text(_as_a_number(one), 100_000)))
        names = tuple(filter(None, (read_text(part.replace("\\,", ",")) for part in parts)))
        if len(names) > 20 * MOST_CHANGES:
            raise ValueError(f"found {len(names):,}. Give at most {20 * MOST_CHANGES:,}.")
        return names

    def show(self, value: Sequence[str]) -> str:
        return "; ".join(self.typed(value))

    def typed(self, value: object) -> list[str]:
        return [name if Where.of_a_spot(name) else name.replace(",", "\\,") for name in self.read(value)]
