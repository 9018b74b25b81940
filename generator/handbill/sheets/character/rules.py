"""A character sheet of unlabelled frames, which the seed arranges and the player gives a use."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated

from handbill.errors import Mistake, quoted
from handbill.kit.dice import Dice
from handbill.kit.options import NAME, Choice, Flag, Party, Several, SheetOptions
from handbill.kit.sheet import PLAYERS, TABLE, Sheet

PHYSICAL = ("Strength", "Dexterity", "Constitution")
MENTAL = ("Intelligence", "Wisdom", "Charisma")
LONGEST_ABILITY = {"page": 48, "index": 16}
BLANK_CARDS = 12  # of which a page prints as many as it holds

# The frames that suit each kind of space.
STYLES = {
    "tall": ("pennant", "arch", "tower", "bottle"),
    "square": ("shield", "scroll", "sack", "rope", "parchment", "cartouche"),
    "wide": ("book", "vine", "chest", "scroll", "cartouche", "rope", "parchment"),
    "strip": ("sword", "plank", "ribbon"),
    "token": ("gem", "heart", "sun", "wreath", "coin", "cloud"),
    "tally": ("arrow", "chain"),
}
SIDE = 6
# Ways to share out a patch that is `SIDE` units each way: each space's kind, left, top, width and height.
Plan = tuple[tuple[str, int, int, int, int], ...]
WITH_TOKENS: tuple[Plan, ...] = (
    (("wide", 0, 0, 6, 4), ("token", 0, 4, 2, 2), ("token", 2, 4, 2, 2), ("token", 4, 4, 2, 2)),
    (("square", 0, 0, 4, 6), ("token", 4, 0, 2, 3), ("token", 4, 3, 2, 3)),
)
WITH_A_TALLY: tuple[Plan, ...] = (
    (("tally", 0, 0, 6, 1), ("tall", 0, 1, 2, 5), ("wide", 2, 1, 4, 5)),
    (("tally", 0, 0, 6, 1), ("wide", 0, 1, 6, 5)),
)
OTHERS: tuple[Plan, ...] = (
    (("tall", 0, 0, 2, 6), ("wide", 2, 0, 4, 4), ("strip", 2, 4, 4, 2)),
    (("strip", 0, 0, 6, 2), ("square", 0, 2, 3, 4), ("square", 3, 2, 3, 4)),
    (("tall", 0, 0, 3, 6), ("square", 3, 0, 3, 4), ("token", 3, 4, 3, 2)),
    (("wide", 0, 0, 6, 6),),
)
ON_A_CARD: tuple[Plan, ...] = (
    WITH_TOKENS[0],
    WITH_TOKENS[1],
    (("tally", 0, 0, 6, 1), ("square", 0, 1, 4, 5), ("token", 4, 1, 2, 3), ("token", 4, 4, 2, 2)),
)


@dataclass(frozen=True)
class Options(SheetOptions):
    party: Party = ()
    size: Annotated[
        str, Choice("A full page, or 3 × 5 inch cards for guests.", "page", "index", spellings={"card": "index"})
    ] = "page"
    physical: Annotated[tuple[str, ...], Several("The three abilities of the body.", NAME, 3, 3)] = PHYSICAL
    mental: Annotated[tuple[str, ...], Several("The three abilities of the mind.", NAME, 3, 3)] = MENTAL
    unruled: Annotated[bool, Flag("Leave the larger frames without lines, to draw in.")] = False

    def mistakes(self) -> Iterator[Mistake]:
        most = LONGEST_ABILITY[self.size]
        for option, names in (("--physical", self.physical), ("--mental", self.mental)):
            for name in (name for name in names if len(name) > most):
                yield Mistake(option, f"{quoted(name)} has no room at this size. Keep to {most} characters.")


@dataclass(frozen=True)
class Frame:
    style: str
    kind: str
    left: int
    top: int
    width: int
    height: int


@dataclass(frozen=True)
class Patch:
    weight: int  # its share of the page
    frames: tuple[Frame, ...]  # none in the patch that holds the abilities


@dataclass(frozen=True)
class Character:
    name: str
    name_frame: str
    in_rows: bool
    patches: tuple[Patch, ...]


@dataclass(frozen=True)
class Characters:
    size: str
    physical: tuple[str, ...]
    mental: tuple[str, ...]
    ruled: bool
    named: bool
    characters: tuple[Character, ...]


def _frames(plan: Plan, used: Counter[str], dice: Dice) -> Iterator[Frame]:
    """No style comes twice while another that suits the space is unused."""
    mirrored, upturned = dice.chance(1, 2), dice.chance(1, 2)
    for kind, left, top, width, height in plan:
        style = min(dice.shuffled(STYLES[kind]), key=used.__getitem__)
        used[style] += 1
        yield Frame(
            style,
            kind,
            SIDE - left - width if mirrored else left,
            SIDE - top - height if upturned else top,
            width,
            height,
        )


def _plans(size: str, dice: Dice) -> Sequence[Plan]:
    """Every page has somewhere for a number, a tally and a list. The empty plan is for the abilities."""
    if size == "index":
        return dice.shuffled([(), dice.pick(ON_A_CARD)])
    plans = dice.shuffled([dice.pick(WITH_TOKENS), dice.pick(WITH_A_TALLY), *dice.shuffled(OTHERS)[:3]])
    plans.insert(dice.below(2), ())
    return plans


def _character(name: str, size: str, dice: Dice) -> Character:
    name_frame = dice.pick(STYLES["strip"])
    used = Counter([name_frame])
    patches = (Patch(dice.roll("1d4+8"), tuple(_frames(plan, used, dice))) for plan in _plans(size, dice))
    return Character(name, name_frame, dice.chance(1, 2), tuple(patches))


def roll(options: Options, dice: Dice) -> Characters:
    names = options.party or ("",) * (BLANK_CARDS if options.size == "index" else 1)
    streams = (dice.stream(name, names[:place].count(name)) for place, name in enumerate(names))
    return Characters(
        size=options.size,
        physical=options.physical,
        mental=options.mental,
        ruled=not options.unruled,
        named=bool(options.party),
        characters=tuple(_character(name, options.size, stream) for name, stream in zip(names, streams, strict=True)),
    )


SHEET = Sheet(
    name="character",
    title=lambda rolled: "Guests" if rolled.size == "index" else "Character",
    summary="A character sheet of unlabelled frames, no two alike, or index cards for guests.",
    example="--seed heraldry --party Asha,Brannoc",
    credit="",
    use=TABLE,
    options=Options,
    roll=roll,
    editions=(PLAYERS,),
)
