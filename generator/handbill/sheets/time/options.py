"""What a GM can change about the time sheet."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, NamedTuple

from handbill.errors import quoted
from handbill.kit.options import (
    NAME,
    Choice,
    Flag,
    Kind,
    Number,
    Pairs,
    Party,
    PlaceName,
    Several,
    SheetOptions,
    Text,
    flag,
)

Counts = tuple[tuple[str, int], ...]

ACTIVITIES: Counts = (
    ("Exploring", 6),
    ("Thorough search", 3),
    ("Casual look", 3),
    ("Resting", 3),
    ("Collecting treasure", 3),
    ("Breaking doors", 3),
    ("Memorising spells", 3),
    ("Ten-round combats", 3),
    ("Casting", 3),
)
RARE: Counts = (
    ("picking a lock", 1),
    ("disarming a trap", 1),
    ("eating a meal", 3),
    ("rigging a climb", 3),
    ("clearing rubble", 6),
    ("deciphering", 6),
)
ROUNDS = ("combat", "listening", "parley")
_ONLY_FOR = {
    "dungeon": ("hours", "rare", "rounds", "blocks", "torch", "lantern", "torches", "flasks", "spells"),
    "wilderness": ("lost",),
}


class Chance(NamedTuple):
    """Kept as it is rolled: 2 in 6 is not 1 in 3 to someone holding the die."""

    hits: int
    sides: int


ONE_IN_SIX = Chance(1, 6)


class _Chance(Kind):
    metavar = "N-in-N"

    def read(self, value: object) -> Chance:
        typed = re.sub(r"%$", "/100", str(value).strip().casefold())
        found = re.fullmatch(r"([0-9]{1,3})[ -]*(?:in|/)[ -]*d?([0-9]{1,3})", typed)
        if not found or not 1 <= int(found[1]) <= int(found[2]) or not 2 <= int(found[2]) <= 100:
            remedy = "Write it like 1-in-6, 2/8 or 15%: at least one face, of a die with 2 to 100."
            raise ValueError(f"{quoted(value)} is not a chance. {remedy}")
        return Chance(int(found[1]), int(found[2]))

    def show(self, value: Chance) -> str:
        return f"{value.hits}-in-{value.sides}"


CHANCE = _Chance("The chance that a check brings a monster.")
CHECK_EVERY = Number("How often monsters are checked for: every 2 turns, or 3 watches. 0 is never.", 0, 144)


class _SecretNames(Several):
    """Names that are printed for the GM alone."""

    secret = True


@dataclass(frozen=True)
class Options(SheetOptions):
    kind: Annotated[str, Choice("Turns underground, or days overland.", "dungeon", "wilderness")] = "dungeon"
    date: Annotated[str, Text("The real date.")] = ""
    game_date: Annotated[str, Text("The date in the game.")] = ""
    location: Annotated[str, PlaceName("Where the party is.", metavar="TEXT")] = ""
    session: Annotated[str, Text("The session’s number.", metavar="N")] = ""
    party: Party = ()
    hours: Annotated[int, Number("Running hours in the dungeon.", 1, 24)] = 6
    days: Annotated[
        int | None, Number("Days of rations and water, and of travel: 7 in a dungeon, 12 in the wilderness.", 1, 60)
    ] = None
    activities: Annotated[
        Counts,
        Pairs(
            "Replace the activities, each with its number of pies. The wilderness has none unless you give some.",
            Number("", 1, 24),
            bare=3,
            metavar="NAME=PIES,...",
        ),
    ] = ACTIVITIES
    rare: Annotated[
        Counts,
        Pairs("Replace the rarer activities, each with its turns.", Number("", 1, 36), metavar="NAME=TURNS,..."),
    ] = RARE
    rounds: Annotated[tuple[str, ...], Several("What takes one minute.", Text("", metavar="NAME"))] = ROUNDS
    blocks: Annotated[int, Number("Blocks of ten rounds.", 0, 48)] = 8
    torch: Annotated[int, Number("Turns that a torch lasts.", 1, 24, metavar="TURNS")] = 6
    lantern: Annotated[int, Number("Turns that a lantern’s flask lasts.", 1, 72, metavar="TURNS")] = 24
    torches: Annotated[int, Number("Torches to print.", 0, 24)] = 4
    flasks: Annotated[int, Number("Lantern flasks to print.", 0, 12)] = 2
    spells: Annotated[
        Counts,
        Pairs("Running spells to name, each with its turns.", Number("", 1, 144), most=12, metavar="NAME=TURNS,..."),
    ] = ()
    check_every: Annotated[int | None, CHECK_EVERY] = None
    chance: Annotated[Chance, CHANCE] = ONE_IN_SIX
    rest_every: Annotated[
        int | None, Number("How often to rest: every 6 turns, and overland no set watch. 0 is never.", 0, 144)
    ] = None
    lost: Annotated[Chance, _Chance("The chance of getting lost, each day overland.")] = ONE_IN_SIX
    monsters: Annotated[tuple[str, ...], _SecretNames("What wanders here, for the GM’s table.", NAME)] = ()
    preroll: Annotated[bool, Flag("Roll the checks now, and mark on the GM’s copy when a monster comes.")] = False

    def warnings(self) -> Iterator[str]:
        other = "wilderness" if self.kind == "dungeon" else "dungeon"
        for name, _, default in self.declared():
            if name in _ONLY_FOR[other] and getattr(self, name) != default:
                yield f"{flag(name)} changes nothing on a {self.kind} sheet; it is for --kind {other}."
        if self.preroll and self.check_every == 0:
            yield "--preroll marks no monsters, since --check-every is 0."
