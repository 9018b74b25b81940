"""What `colours` and the coloured-gear cards share: the world's colours, and the gear that is made in them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Annotated

from handbill.kit.dice import Dice
from handbill.kit.editable import AS_BUILT_IN, WORDS, Editable
from handbill.kit.options import Number, Pairs
from handbill.kit.tables import TableFile

COLOUR_TABLES = TableFile.beside(__file__, "colours")
DESIGNER = "Aeons & Augauries"
FEWEST, MOST = 3, 16  # a frail character needs two colours besides their own; there are sixteen hatchings

# Heralds have one for the first ten. The rest are this project's.
HATCHINGS = {
    "black": "sable",
    "blue": "azure",
    "brown": "brunatre",
    "green": "vert",
    "orange": "orange",
    "purple": "purpure",
    "red": "gules",
    "yellow": "or",
    "grey": "cendree",
    "white": "argent",
    "clear": "glints",
    "dolm": "waves",
    "jale": "chevrons",
    "ulfire": "rings",
}
_ALSO = {"gold": "or", "silver": "argent", "gray": "cendree", "violet": "purpure"}
_SPARE = ("waves", "chevrons", "rings", "lattice", "crosses")

Shares = tuple[tuple[str, int | None], ...]
_NAMES = "Black Blue Clear Brown Dolm Green Jale Orange Purple Red Ulfire White Yellow"
PUBLISHED: Shares = tuple((name, 4 if name == "Clear" else None) for name in _NAMES.split())


class _Faces(Number):
    def read(self, value: object) -> int | None:  # type: ignore[override]
        return None if value in ("", None) else super().read(value)


class _Palette(Pairs):
    def read(self, value: object) -> Shares:
        shares = super().read(value)
        if len(shares) < FEWEST:
            raise ValueError(f"found {len(shares)}. Give from {FEWEST} to {MOST} colours, with commas between.")
        if (needed := sum(faces or 1 for _, faces in shares)) > 100:
            raise ValueError(f"these need {needed} faces, and a d100 has 100. Give smaller numbers.")
        return shares

    def show(self, value: Sequence[tuple[str, int | None]]) -> str:
        return ", ".join(f"{name}={faces}" if faces else name for name, faces in value)


Palette = Annotated[
    Shares,
    _Palette(
        "The world’s colours. =N gives one N faces of the d100, and the others share the rest.",
        _Faces("", 1, 98),
        most=MOST,
        bare="",
        metavar="NAME[=N],...",
    ),
]


@dataclass(frozen=True)
class Colour:
    name: str
    low: int
    high: int
    hatching: str


@dataclass(frozen=True)
class Gear:
    name: str
    drawing: str
    rule: str


def palette(shares: Shares) -> tuple[Colour, ...]:
    """Faces that cannot be shared evenly are left over at the top, to be rolled again."""
    sharing = sum(faces is None for _, faces in shares)
    each = (100 - sum(faces or 0 for _, faces in shares)) // max(1, sharing)
    owners: dict[str, str] = {}
    for name, _ in shares:
        if hatching := (HATCHINGS | _ALSO).get(name.casefold()):
            owners.setdefault(hatching, name)
    own = {name: hatching for hatching, name in owners.items()}
    free = (hatching for hatching in dict.fromkeys((*_SPARE, *HATCHINGS.values())) if hatching not in owners)
    colours, used = [], 0
    for name, faces in shares:
        colours.append(Colour(name, used + 1, used + (faces or each), own.get(name) or next(free)))
        used = colours[-1].high
    return tuple(colours)


def roll_colour(colours: Sequence[Colour], dice: Dice, but: Collection[Colour] = ()) -> Colour:
    while True:
        face = dice.d(100)
        for colour in colours:
            if colour.low <= face <= colour.high and colour not in but:
                return colour


def gear() -> tuple[Gear, ...]:
    return tuple(Gear(**row) for row in COLOUR_TABLES.load()["gear"])


GEAR = Editable(COLOUR_TABLES, "gear", {"Name": WORDS, "Drawing": AS_BUILT_IN, "Rule": WORDS})
