"""All that a dungeon hands to its layouts. Points are in squares, from a level's top left corner."""

from dataclasses import dataclass

from handbill.kit.geometry import Point
from handbill.kit.geometry.lines import Line
from handbill.kit.sheet import Secret
from handbill.world.locator import Locator


@dataclass(frozen=True)
class Space:
    """A room as it is drawn."""

    outline: Line
    natural: bool = False  # a cave, a clearing or a rock
    showpiece: str = ""
    furnishings: tuple[str, ...] = ()
    number: int = 0
    hidden: bool = False
    occupant: str = ""
    signs: tuple[str, ...] = ()  # of danger, key and treasure


@dataclass(frozen=True)
class Way:
    """A corridor, or the gap in a wall."""

    line: Line
    natural: bool = False
    hidden: bool = False


@dataclass(frozen=True)
class Door:
    kind: str  # open, door, locked or secret; or `in`, for the arrow at a way in
    at: Point
    heading: Point


@dataclass(frozen=True)
class Stair:
    at: Point
    letter: str  # the same at its other end
    down: bool
    outside: bool = False


@dataclass(frozen=True)
class Level:
    name: str
    size: tuple[int, int]
    spaces: tuple[Space, ...]
    ways: tuple[Way, ...]
    doors: tuple[Door, ...]
    stairs: tuple[Stair, ...]
    floor: int = 0  # its place in the section, from the top


@dataclass(frozen=True)
class Passage:
    rooms: tuple[int, int]
    kind: str  # open, door, locked, secret or stairs
    key: int | None = None


@dataclass(frozen=True)
class Room:
    number: int
    level: int
    name: str
    see: str
    more: str = ""
    danger: str = ""
    key: str = ""
    loot: str = ""
    way_in: str = ""
    lock: str = ""
    climb: str = ""
    secrets: tuple[str, ...] = ()
    ties: tuple[str, ...] = ()  # what is here that leads elsewhere

    @property
    def text(self) -> str:
        before = self.way_in and f"Way in: {self.way_in}", self.lock and f"Locked. {self.lock}"
        after = self.climb, *self.ties, *(f"Secret way t{words[1:]}" for words in self.secrets)
        return " ".join(filter(None, [*before, self.see, self.more, self.danger, self.key, self.loot, *after]))


@dataclass(frozen=True)
class Being:
    name: str
    figures: str
    what: str = ""
    wants: str = ""
    rooms: tuple[int, ...] = ()


@dataclass(frozen=True)
class Key:
    hook: str
    where: tuple[str, ...]
    was: str
    now: str
    beings: tuple[Being, ...]
    rooms: tuple[Room, ...]
    passages: tuple[Passage, ...]
    entrances: tuple[int, ...]
    wandering: tuple[str, ...]
    check: str  # when to roll on that
    clock: tuple[str, ...]  # when to tick, and then its steps
    levels: tuple[Level, ...]
    beyond: str = ""  # what leads here, and who else wants it
    locator: Locator | None = None


@dataclass(frozen=True)
class Dungeon:
    name: str
    kind: str
    feet: int  # to a square
    floors: int  # in its section
    lies: str  # a wreck aground, afloat, sunk or deep, or a tower leaning
    has_a_consort: bool  # another ship, locked to it
    flourish: int  # steers the pen, and tells nothing of the seed
    px_per_cell: int | None
    open_levels: tuple[Level, ...]  # as the players may see them
    key: Secret[Key]

    @property
    def levels(self) -> tuple[Level, ...]:
        return self.key.levels if self.key else self.open_levels
