"""Time: one sheet a session, on which turns, light and food are shaded away."""

from dataclasses import dataclass

from handbill.kit.dice import Dice
from handbill.kit.editable import OPTIONS, WORDS, Editable
from handbill.kit.options import Number
from handbill.kit.sheet import DUNGEON, Secret, Sheet
from handbill.sheets.time import clock
from handbill.sheets.time.clock import SLICES, Odds, Pie, Routine
from handbill.sheets.time.options import ACTIVITIES, Chance, Options

_TABLE_DICE = (4, 6, 8, 10, 12)


@dataclass(frozen=True)
class Activity:
    name: str
    pies: int


@dataclass(frozen=True)
class Rare:
    """The rarer activities that take the same time."""

    turns: int
    names: tuple[str, ...]
    pies: int


@dataclass(frozen=True)
class Light:
    count: int
    turns: int


@dataclass(frozen=True)
class Spell:
    name: str
    turns: int


@dataclass(frozen=True)
class Dungeon:
    rare: tuple[Rare, ...]
    rounds: tuple[str, ...]
    blocks: int
    torches: Light
    flasks: Light
    spells: tuple[Spell, ...]


@dataclass(frozen=True)
class Time:
    kind: str
    date: str
    game_date: str
    location: str
    session: str
    party: tuple[str, ...]  # blank ones are for the pen
    days: int
    routine: Routine
    pies: tuple[Pie, ...]  # hours, or days in the wilderness
    activities: tuple[Activity, ...]
    dungeon: Dungeon | None
    lost_chance: Chance | None
    prerolled: Secret[bool]
    monsters: Secret[tuple[str, ...]]  # one for each face of a die
    odds: Secret[Odds]


def _dungeon(options: Options) -> Dungeon:
    rare = []
    for turns in sorted({turns for _, turns in options.rare}):
        names = tuple(name for name, takes in options.rare if takes == turns)
        rare.append(Rare(turns, names, pies=max(2, -(-turns // SLICES))))
    return Dungeon(
        rare=tuple(rare),
        rounds=tuple(filter(None, options.rounds)),
        blocks=options.blocks,
        torches=Light(options.torches, options.torch),
        flasks=Light(options.flasks, options.lantern),
        spells=tuple(Spell(*spell) for spell in options.spells),
    )


def _table(monsters: tuple[str, ...]) -> tuple[str, ...]:
    """The smallest die that holds them all. Faces left over are for the pen."""
    sides = next(sides for sides in _TABLE_DICE if sides >= (len(monsters) or 6))
    return monsters + ("",) * (sides - len(monsters))


def roll(options: Options, dice: Dice) -> Time:
    overland = options.kind == "wilderness"
    days, check_every, rest_every = (12, 3, 0) if overland else (7, 2, 6)
    days = options.days or days
    routine = Routine(
        check_every if options.check_every is None else options.check_every,
        options.chance,
        rest_every if options.rest_every is None else options.rest_every,
    )
    monsters = _table(options.monsters)

    def pie(number: int) -> Pie:
        own = dice.stream("day" if overland else "hour", number) if options.preroll else None
        lost = own.stream("lost").chance(*options.lost) if own and overland else None
        return Pie(number, clock.slices(number, routine, own, len(monsters)), lost)

    pies = tuple(map(pie, range(1, (days if overland else options.hours) + 1)))
    activities = () if overland and options.activities == ACTIVITIES else options.activities
    return Time(
        kind=options.kind,
        date=options.date,
        game_date=options.game_date,
        location=options.location,
        session=options.session,
        party=options.party or ("",) * 6,
        days=days,
        routine=routine,
        pies=pies,
        activities=tuple(Activity(*activity) for activity in activities),
        dungeon=None if overland else _dungeon(options),
        lost_chance=options.lost if overland else None,
        prerolled=options.preroll,
        monsters=monsters,
        odds=clock.odds(pies, options.chance),
    )


SHEET = Sheet(
    name="time",
    title=lambda time: "Dungeon Time" if time.dungeon else "Wilderness Time",
    summary="A session’s turns, torches and rations, or a journey’s days, with wandering monsters for the GM.",
    example='--session 12 --location "The Salt Crypt" --party Ada,Brom,Cael,Dunya --preroll',
    credit="After a mechanic by craddoke, after Richard LeBlanc",
    use=DUNGEON,
    options=Options,
    roll=roll,
    editable=(
        Editable(OPTIONS, "activities", {"Name": WORDS, "Pies": Number("", 1, 24)}),
        Editable(OPTIONS, "rare", {"Name": WORDS, "Turns": Number("", 1, 36)}),
        Editable(OPTIONS, "rounds"),
    ),
)
