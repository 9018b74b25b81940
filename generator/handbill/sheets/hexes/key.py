"""All that the hex key hands to its layouts."""

from dataclasses import dataclass

from handbill.kit.sheet import Secret
from handbill.world.lattice import Lattice


@dataclass(frozen=True)
class Standing:
    """A settlement, a site or a label in a hex."""

    kind: str
    name: str
    number: int  # a site's
    words: str
    look: int = 0


@dataclass(frozen=True)
class Find:
    kind: str
    words: str


@dataclass(frozen=True)
class KeyedHex:
    number: str
    terrain: str
    character: str  # its trees, or its kind of waste
    words: str
    standing: tuple[Standing, ...]
    find: Find | None

    @property
    def is_keyed(self) -> bool:
        return bool(self.standing or self.find) or self.terrain not in ("sea", "lake")


@dataclass(frozen=True)
class Encounter:
    roll: int
    creature: str
    who: str  # with how many, as dice
    doing: str
    sign: str


@dataclass(frozen=True)
class Table:
    terrain: str
    rows: tuple[Encounter, ...]


@dataclass(frozen=True)
class Line:
    key: str
    name: str
    number: str
    figures: str


@dataclass(frozen=True)
class Key:
    country: str
    lattice: Lattice
    cell: str  # its width
    pace: str
    hours: int  # to cross one by road
    hexes: Secret[tuple[KeyedHex, ...]]
    tables: Secret[tuple[Table, ...]]
    creatures: Secret[tuple[Line, ...]]
