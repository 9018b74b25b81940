"""A world where colour has power: its tables, monsters rolled on them, and each character's baleful foods."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated

from handbill.errors import Mistake, quoted, suggest
from handbill.kit.dice import Dice
from handbill.kit.editable import WORDS, Editable
from handbill.kit.options import NAME, Choice, Number, Pairs, Party, Several, SheetOptions
from handbill.kit.sheet import GM, WILDS, Secret, Sheet
from handbill.shared_rules.colours import (
    COLOUR_TABLES,
    DESIGNER,
    GEAR,
    PUBLISHED,
    Colour,
    Gear,
    Palette,
    gear,
    palette,
    roll_colour,
)

# By 2d6. Where there are two, each is as likely.
FEATURES = {8: ("fangs", "claws"), 9: ("frill", "crest"), 10: ("soft spot",), 11: ("spots", "stripes"), 12: ("immune",)}
TEMPERS = {8: "drawn", 9: "drawn", 10: "enraged", 11: "afraid", 12: "blind"}
BODIES = ("prowler", "toad", "worm", "strider", "hulk")
FRAIL, HARDY = 7, 15  # CON


@dataclass(frozen=True)
class Options(SheetOptions):
    only: Annotated[str | None, Choice("Print only this part.", "tables", "monsters", "foods")] = None
    prerolled: Annotated[int, Number("Monsters rolled on the GM’s edition.", 0, 120)] = 9
    monsters: Annotated[tuple[str, ...], Several("Names for the first of the monsters.", NAME, 0, 120)] = ()
    party: Party = ()
    born: Annotated[
        tuple[tuple[str, str], ...],
        Pairs("Characters’ own colours. The rest are rolled.", NAME, most=12, metavar="NAME=COLOUR,..."),
    ] = ()
    con: Annotated[
        tuple[tuple[str, int], ...],
        Pairs("Characters’ Constitution. The rest count as 8 to 14.", Number("", 1, 30), most=12, metavar="NAME=N,..."),
    ] = ()
    colours: Palette = PUBLISHED

    def mistakes(self) -> Iterator[Mistake]:
        party, colours = [name for name in self.party if name], [name for name, _ in self.colours]
        for flag, pairs in (("--born", self.born), ("--con", self.con)):
            for name, _ in pairs:
                if name.casefold() not in map(str.casefold, party):
                    remedy = suggest(name, party) if party else "Name the characters with --party."
                    yield Mistake(flag, f"{quoted(name)} is not in the party. {remedy}")
        for _, colour in self.born:
            if colour.casefold() not in map(str.casefold, colours):
                yield Mistake("--born", f"there is no colour {quoted(colour)}. {suggest(colour, colours)}")
        if self.only == "foods" and not self.party:
            yield Mistake("--only", "foods are rolled for each character. Name them with --party.")
        if self.only == "monsters" and not (self.prerolled or self.monsters):
            yield Mistake("--prerolled", "0 leaves nothing to print. Give 1 or more, or drop --only.")

    def for_gm_only(self) -> str:
        return f"the rolled {self.only} are for the GM’s eyes only" if self.only in ("monsters", "foods") else ""


@dataclass(frozen=True)
class Trait:
    kind: str
    colour: Colour


@dataclass(frozen=True)
class Monster:
    number: int
    name: str
    body: str  # for its picture only
    colour: Colour
    feature: Trait | None
    eyes: bool  # whether an immunity shows in them
    temper: Trait | None


@dataclass(frozen=True)
class Effect:
    roll: int
    name: str
    detail: str


@dataclass(frozen=True)
class Food:
    colour: Colour
    effect: Effect


@dataclass(frozen=True)
class Character:
    name: str
    colour: Colour
    con: int | None
    baleful: Secret[tuple[Food, ...]]


@dataclass(frozen=True)
class Colours:
    only: str | None
    colours: tuple[Colour, ...]
    gear: tuple[Gear, ...]
    party: tuple[Character, ...]
    effects: Secret[tuple[Effect, ...]]
    monsters: Secret[tuple[Monster, ...]]


def _monster(number: int, name: str, body: str, colours: Sequence[Colour], dice: Dice) -> Monster:
    base = roll_colour(colours, dice)
    feature = temper = None
    if kinds := FEATURES.get(dice.roll("2d6")):
        feature = Trait(dice.pick(kinds), roll_colour(colours, dice, but=[base]))
    eyes = feature is not None and feature.kind == "immune" and dice.chance(2, 6)
    if kind := TEMPERS.get(dice.roll("2d6")):
        temper = Trait(kind, roll_colour(colours, dice))
    return Monster(number, name, body, base, feature, eyes, temper)


def _monsters(options: Options, colours: Sequence[Colour], dice: Dice) -> Iterator[Monster]:
    bodies = dice.stream("bodies").deck(BODIES)
    unnamed = ("",) * (options.prerolled - len(options.monsters))
    for number, name in enumerate(options.monsters + unnamed, 1):
        yield _monster(number, name, next(bodies), colours, dice.stream("monster", number))


def _baleful(own: Colour, con: int, colours: Sequence[Colour], effects: Sequence[Effect], dice: Dice) -> Iterator[Food]:
    frail, hardy = con <= FRAIL, con >= HARDY
    passed = [] if hardy else [own]
    for _ in range(1 + frail):
        if (colour := roll_colour(colours, dice, but=passed)) != own:
            passed.append(colour)
            yield Food(colour, effects[min(8, max(1, dice.d(8) + hardy - frail)) - 1])


def _party(options: Options, colours: Sequence[Colour], effects: Sequence[Effect], dice: Dice) -> Iterator[Character]:
    named = {colour.name.casefold(): colour for colour in colours}
    born = {name.casefold(): named[colour.casefold()] for name, colour in options.born}
    cons = {name.casefold(): con for name, con in options.con}
    keys = [name.casefold() for name in options.party]
    for at, (name, key) in enumerate(zip(options.party, keys, strict=True)):
        theirs = dice.stream("character", key, keys[:at].count(key))
        own = born.get(key) or roll_colour(colours, theirs.stream("born"))
        foods = _baleful(own, cons.get(key, 10), colours, effects, theirs.stream("foods"))
        yield Character(name, own, cons.get(key), tuple(foods))


def roll(options: Options, dice: Dice) -> Colours:
    colours = palette(options.colours)
    effects = tuple(Effect(face, **row) for face, row in enumerate(COLOUR_TABLES.load()["effects"], 1))
    party = tuple(_party(options, colours, effects, dice)) if options.only in (None, "foods") else ()
    monsters = tuple(_monsters(options, colours, dice)) if options.only in (None, "monsters") else ()
    return Colours(options.only, colours, gear(), party, effects, monsters)


SHEET = Sheet(
    name="colours",
    title="Colours",
    summary="A world where colour has power: its tables, rolled monsters, and the party’s baleful foods.",
    example="--seed prism --party Asha,Brannoc,Cyr,Dunya --born Asha=Jale --con Brannoc=16,Cyr=6",
    credit=f"After a mechanic by {DESIGNER}",
    use=WILDS,
    options=Options,
    roll=roll,
    lasting=True,
    list_pages={GM: 1},
    editable=(GEAR, Editable(COLOUR_TABLES, "effects", {"Name": WORDS, "Detail": WORDS}, exact=True)),
)
