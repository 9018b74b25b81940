"""All that a town hands to its layouts. A side or a heading is a step of one unit, with y running south."""

from dataclasses import dataclass

from handbill.kit.geometry import Point
from handbill.kit.sheet import Secret
from handbill.world.locator import Locator


@dataclass(frozen=True)
class Water:
    kind: str  # sea, lake, great river, river or stream
    name: str
    side: Point
    ends: tuple[Point, ...] = ()  # the ways that a river comes from and goes
    is_close: bool = True

    @property
    def is_still(self) -> bool:
        return self.kind in ("sea", "lake")


@dataclass(frozen=True)
class Land:
    kind: str  # forest, marsh, wasteland or mountains
    name: str
    side: Point
    is_all_round: bool = False
    character: str = ""


@dataclass(frozen=True)
class Road:
    to: str
    far: str
    heading: Point


@dataclass(frozen=True)
class Setting:
    waters: tuple[Water, ...]
    lands: tuple[Land, ...]
    roads: tuple[Road, ...]


@dataclass(frozen=True)
class Look:
    form: str
    pattern: str  # of its streets: rays, rings or grid, or a village's street, green or huddle
    walls: str  # round, square or palisade, if it has any
    flavour: str
    flourish: int  # steers the pen, and tells nothing of the seed


@dataclass(frozen=True)
class Spot:
    """A numbered place."""

    number: int
    role: str
    name: str
    building: str
    stands: str
    person: str
    trade: str
    says: str


@dataclass(frozen=True)
class Confidence:
    notice: str
    wants: str
    knows: str


@dataclass(frozen=True)
class Rumour:
    text: str
    truth: str
    leads_to: str = ""  # if that is not the trouble here

    @classmethod
    def judged(cls, text: str, truth: str, though: str, leads_to: str = "") -> "Rumour":
        """`though` is what it has wrong, if anything."""
        return cls(text, ": ".join(filter(None, [truth, though])), leads_to)

    @property
    def verdict(self) -> str:
        return "; ".join(filter(None, [self.truth, self.leads_to]))


@dataclass(frozen=True)
class Tie:
    """A part in a thread or a faction."""

    label: str
    number: int  # of whoever has it, or 0
    words: str
    ways: str = ""  # to its other ends


@dataclass(frozen=True)
class Trouble:
    hook: str
    notes: tuple[str, ...]  # the GM's own, or a line of the gazetteer that has no writing
    where: str
    truth: str
    answer: str
    clock: tuple[str, ...]
    foe: tuple[str, ...]  # its name and its figures, if there is one
    people: tuple[Confidence, ...]  # one for each spot
    rumours: tuple[Rumour, ...]
    street: tuple[str, ...]
    ties: tuple[Tie, ...]
    sellers: tuple[tuple[str, str], ...]
    talk: str
    spots: tuple[Spot, ...]  # as they really are
    is_ruined: bool
    locator: Locator | None


@dataclass(frozen=True)
class Town:
    name: str
    kind: str
    people: int
    trade: str
    setting: Setting
    look: Look
    streets: tuple[str, ...]
    quarters: tuple[str, ...]
    style: str
    open_talk: str
    open_spots: tuple[Spot, ...]
    open_locator: Locator | None
    trouble: Secret[Trouble]

    @property
    def locator(self) -> Locator | None:
        return self.trouble.locator if self.trouble else self.open_locator

    @property
    def talk(self) -> str:
        return self.trouble.talk if self.trouble else self.open_talk

    @property
    def spots(self) -> tuple[Spot, ...]:
        return self.trouble.spots if self.trouble else self.open_spots

    @property
    def is_ruined(self) -> bool:
        return bool(self.trouble and self.trouble.is_ruined)
