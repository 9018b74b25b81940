"""The regatta: two barges pass five districts, and a hand of poker decides whom each one cheers."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest
from typing import Annotated

from handbill.errors import Mistake, quoted
from handbill.kit.dice import Dice
from handbill.kit.editable import WORDS, Editable
from handbill.kit.options import NAME, Several, SheetOptions
from handbill.kit.sheet import TABLE, Secret, Sheet
from handbill.kit.tables import TableFile

TABLES = TableFile.beside(__file__)
DISTRICTS, BRIDGES, FIREWORKS = 5, 3, 2
SHARED, PLAYED = 3, 2  # cards in each district: on the quay, and from each side's hand
LONGEST_NAME = 48


@dataclass(frozen=True)
class Options(SheetOptions):
    districts: Annotated[
        tuple[str, ...], Several("Up to five districts, from the start downstream. The rest are rolled.", NAME, 0, 5)
    ] = ()
    rivals: Annotated[
        tuple[str, ...],
        Several("The player’s challenger, then the GM’s favourite, who is otherwise rolled.", NAME, 0, 2),
    ] = ()

    def mistakes(self) -> Iterator[Mistake]:
        for name in (name for name in self.districts if len(name) > LONGEST_NAME):
            yield Mistake("--districts", f"{quoted(name)} is too long for a quay. Keep to {LONGEST_NAME} characters.")


@dataclass(frozen=True)
class District:
    name: str
    landmark: str
    wants: Secret[str]
    crowd: Secret[str]


@dataclass(frozen=True)
class Bridge:
    name: str
    after: int  # the number of the district upstream of it


@dataclass(frozen=True)
class Ambush:
    bridge: Bridge
    who: str
    plan: str
    sign: str


@dataclass(frozen=True)
class Regatta:
    challenger: str
    favourite: str
    districts: tuple[District, ...]
    bridges: tuple[Bridge, ...]
    hand: int
    fireworks: int
    most_cards: int  # that a race can take from the deck
    temper: Secret[str]
    ambush: Secret[Ambush]


def _districts(given: tuple[str, ...], dice: Dice) -> Iterator[District]:
    words = TABLES.load()
    wants, crowds = (dice.stream(table).deck(words[table]) for table in ("wants", "crowds"))
    for landmark, name in zip_longest(dice.stream("order").shuffled(list(words["districts"])), given):
        rolled = dice.stream("name", landmark).pick(words["districts"][landmark])
        yield District(name or rolled, landmark, next(wants), next(crowds))


def roll(options: Options, dice: Dice) -> Regatta:
    words = TABLES.load()
    reaches = sorted(dice.stream("reaches").shuffled(range(1, DISTRICTS))[:BRIDGES])
    bridges = tuple(map(Bridge, dice.stream("bridges").deck(words["bridges"]), reaches))
    challenger, favourite = (*options.rivals, "", "")[:2]
    return Regatta(
        challenger=challenger,
        favourite=favourite or dice.stream("favourite").pick(words["favourites"]),
        districts=tuple(_districts(options.districts, dice.stream("districts"))),
        bridges=bridges,
        hand=DISTRICTS * PLAYED,
        fireworks=FIREWORKS,
        most_cards=DISTRICTS * (SHARED + 2 * PLAYED + 1) + FIREWORKS,
        temper=dice.stream("temper").pick(words["tempers"]),
        ambush=Ambush(dice.stream("ambush").pick(bridges), **dice.stream("ambushers").pick(words["ambushes"])),
    )


SHEET = Sheet(
    name="regatta",
    title="The Regatta",
    summary="A barge race for a city’s favour, played with poker hands on a river mat.",
    example="--seed swan --rivals 'Asha,Doge Malvolio' --paper tabloid",
    credit="After a mechanic by Telecanter",
    use=TABLE,
    options=Options,
    roll=roll,
    editable=(
        Editable(TABLES, "wants|crowds|favourites|tempers"),
        Editable(TABLES, "ambushes", dict.fromkeys(("Who", "Plan", "Sign"), WORDS)),
        Editable(TABLES, "districts.*", note="Names for the district that has this landmark."),
    ),
)
