"""What a GM can change about the land itself."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, NamedTuple

from handbill.errors import Mistake, quoted
from handbill.kit.options import Choice, Flag, Kind, Number, Pairs, SheetOptions, read_list, read_text
from handbill.world.change_options import RENAMES, Addition, Additions, Listed, Move, Moves, Note, Notes
from handbill.world.lattice import Lattice
from handbill.world.record import CORNERS, STEPS

FLAVOURS = ("english", "norse", "celtic", "latin", "slavic", "desert", "elvish")
KM_IN_A_MILE = 1.609344
BELT_KM = 105  # "over 100 km"
FEWEST_WORDS, MOST_WORDS = 12, 5000
DECIDING = ("region", "sea", "literal", "reroll", "flavour", "names")  # the other options come afterwards
CHANGES = ("rename", "add", "move", "remove", "note", "reveal", "explored")
_WINDS = {"n": "nw ne", "e": "ne se", "s": "se sw", "w": "sw nw", "all": " ".join(CORNERS), "none": ""}


class Distance(NamedTuple):
    amount: float
    measure: str  # "miles" or "km"

    @property
    def km(self) -> float:
        return self.amount * (KM_IN_A_MILE if self.measure == "miles" else 1)

    def __str__(self) -> str:
        return f"{round(self.amount, 2):g} {'mile' if self == (1, 'miles') else self.measure}"


class DistanceKind(Kind):
    metavar = "6mi|10km"

    def read(self, value: object) -> Distance:
        found = re.fullmatch(r"([0-9]{1,4}(?:[.,][0-9]{1,2})?) ?(mi|miles?|km)?", str(value).strip().lower())
        if not found or not 0.1 <= (amount := float(found[1].replace(",", "."))) <= 1000:
            raise ValueError(f"cannot read {quoted(value)}. Give from 0.1 to 1000 miles or km, as in 6mi or 10km.")
        return Distance(amount, "km" if found[2] == "km" else "miles")


class Numbering(NamedTuple):
    grid: str
    cell: Distance | None


class _Numbering(Kind):
    metavar = "hex|square[:6mi]"

    def read(self, value: object) -> Numbering:
        grid, _, cell = str(value).partition(":")
        return Numbering(Choice("", "hex", "square").read(grid), DistanceKind("").read(cell) if cell else None)


class _Region(Kind):
    metavar = "WxH"

    def read(self, value: object) -> tuple[int, int]:
        typed = self.show(value) if isinstance(value, tuple | list) else str(value)
        found = re.fullmatch(r"([0-9]{1,3}) ?[x×] ?([0-9]{1,3})", typed.strip().lower())
        if not found or not all(4 <= int(side) <= 48 for side in found.groups()):
            raise ValueError(f"cannot survey {quoted(typed)}. Give units across and down, each 4 to 48, as in 16x12.")
        return int(found[1]), int(found[2])

    def show(self, value: tuple[object, ...] | list[object]) -> str:
        return "x".join(map(str, value))


class _Corners(Kind):
    metavar = "nw,ne,se,sw"
    repeats = True

    def read(self, value: object) -> tuple[str, ...]:
        wet = []
        for typed in read_list(value):
            name = re.sub(r"orth|outh|ast\b|est\b|[- ]", "", str(typed).strip().lower())
            if name not in (*CORNERS, *_WINDS):
                raise ValueError(
                    f"there is no corner {quoted(typed)}. Give nw, ne, se, sw, a side such as west, or none."
                )
            wet += _WINDS.get(name, name).split()
        return tuple(corner for corner in CORNERS if corner in wet)


class _Rerolls(Pairs):
    steps = STEPS

    def read(self, value: object) -> tuple[tuple[str, int], ...]:
        spellings = {"features": "sites", "towns": "settlements", **{step.rstrip("s"): step for step in STEPS}}
        step = Choice("", *STEPS, spellings=spellings)
        return tuple((step.read(name), number) for name, number in super().read(value))


class _WordList(Kind):
    """A file's words, or the words themselves. The words are kept and the path is not."""

    metavar = "FILE"

    def read(self, value: object) -> tuple[str, ...]:
        if isinstance(value, list | tuple):
            text = "\n".join(map(str, value))
        else:
            from handbill.inputs.formats.containers import load

            # Both editions have one map, so its names come from what the players may see.
            text, blocks, data = load(str(value)).seen_by(players=True).view
            text += " ".join(cell.text for block in blocks for row in block.rows for cell in row.cells)
            text += json.dumps(data, default=str, ensure_ascii=False) if data else ""
        listed = re.sub(r"(?m)^\s*#.*", "", text)
        words = dict.fromkeys(read_text(word).lower() for word in re.findall(r"[^\W\d_]{3,20}", listed))
        if not FEWEST_WORDS <= len(words) <= MOST_WORDS:
            remedy = f"List from {FEWEST_WORDS} to {MOST_WORDS} names of three letters or more, one to a line."
            raise ValueError(f"found {len(words)} different names. {remedy}")
        return tuple(words)

    def show(self, value: object) -> str:
        return ""


@dataclass(frozen=True)
class LandOptions(SheetOptions):
    """What every world sheet takes: all that decides the country, and all that play has changed in it."""

    region: Annotated[tuple[int, int], _Region("Units across and down.")] = (12, 16)
    unit: Annotated[Distance | None, DistanceKind("How long a unit is: 6 miles, or 12 with --no-mans-land.")] = None
    sea: Annotated[tuple[str, ...] | None, _Corners("The wet corners, a side such as west, or none.")] = None
    literal: Annotated[bool, Flag("Keep the first roll, however poor a map it makes.")] = False
    reroll: Annotated[
        tuple[tuple[str, int], ...],
        _Rerolls(f"Roll a step again: {', '.join(STEPS)}.", Number("", 1, 9999), bare=1, metavar="STEP[=N]"),
    ] = ()
    flavour: Annotated[str, Choice("The sound of the names.", *FLAVOURS)] = FLAVOURS[0]
    names: Annotated[tuple[str, ...], _WordList("Make names in the manner of those in this text file.")] = ()
    no_mans_land: Annotated[bool, Flag("Two realms have emptied a belt between them. Only the GM’s map shows it.")] = (
        False
    )
    unexplored: Annotated[bool, Flag("Leave the far country blank on the players’ map.")] = False
    pace: Annotated[Distance | None, DistanceKind("A day’s travel by road: 18 miles, or 30 km.")] = None
    grid: Annotated[str, Choice("A numbered overlay.", "none", "hex", "square")] = "none"
    cell: Annotated[Distance | None, DistanceKind("The width of a hex or square: one unit unless you say.")] = None
    rename: Annotated[tuple[tuple[str, str], ...], RENAMES] = ()
    add: Annotated[
        tuple[Addition, ...],
        Additions("Add a place, a secret site or a label. WHERE is a hex (0708), units (7.5,8) or near NAME."),
    ] = ()
    move: Annotated[tuple[Move, ...], Moves("Move a place, a site or a label.")] = ()
    remove: Annotated[tuple[str, ...], Listed("Take a place, a site or a label off the map.")] = ()
    note: Annotated[tuple[Note, ...], Notes("Your own words for a place or a site, in place of the rolled ones.")] = ()
    reveal: Annotated[tuple[str, ...], Listed("Put a secret site on the players’ map, by its name or number.")] = ()
    explored: Annotated[
        tuple[str, ...],
        Listed("Show the players only the country round these, and the roads between.", metavar="WHERE", spots=True),
    ] = ()
    numbering: Annotated[
        Numbering | None, _Numbering("The grid that your changes count by, if it is not this map’s.")
    ] = None
    level: Annotated[int, Number("The party’s level, which treasure follows.", 1, 20)] = 1
    stats: Annotated[
        str, Choice("Give creatures an armour class, and hit points.", "none", "ascending", "descending")
    ] = "none"

    @property
    def unit_length(self) -> Distance:
        return self.unit or Distance(12 if self.no_mans_land else 6, "miles")

    @property
    def days_travel(self) -> Distance:
        return self.pace or (Distance(30, "km") if self.unit_length.measure == "km" else Distance(18, "miles"))

    @property
    def cell_units(self) -> float:
        return self.cell.km / self.unit_length.km if self.cell else 1

    @property
    def numbering_lattice(self) -> Lattice:
        """Hexes have their numbers whether or not they are drawn."""
        grid, cell = self.numbering or (self.grid, self.cell)
        return Lattice.over(self.region, cell.km / self.unit_length.km if cell else 1, grid != "square")

    def mistakes(self) -> Iterator[Mistake]:
        if self.no_mans_land and self.unit_length.km * max(self.region) < BELT_KM * 1.6:
            remedy = "Give a longer --unit or a larger --region."
            yield Mistake("--no-mans-land", f"a belt over 100 km deep leaves no room for the realms. {remedy}")
        for name, cell in (("--cell", self.cell), ("--numbering", self.numbering and self.numbering.cell)):
            if (
                cell
                and not 4
                <= min(counts := [side * self.unit_length.km / cell.km for side in self.region])
                <= max(counts)
                <= 85
            ):
                yield Mistake(name, f"{cell} does not suit this region. Choose a size that gives 4 to 85 cells a side.")
        for old, new in self.rename:
            if not new:
                yield Mistake("--rename", f"{quoted(old)} needs a new name. Write it as OLD=NEW.")
