"""What a GM can change about the land itself."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, NamedTuple

from handbill.errors import Mistake, quoted
from handbill.kit.options import NAME, Choice, Flag, Kind, Number, Pairs, SheetOptions, read_list, read_text
from handbill.world.record import CORNERS, STEPS

FLAVOURS = ("english", "norse", "celtic", "latin", "slavic", "desert", "elvish")


KM_IN_A_MILE = 1.609344


BELT_KM = 105  # "over 100 km"


FEWEST_WORDS, MOST_WORDS = 12, 5000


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
    """All that decides the country itself, here or on a journey across it."""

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
    rename: Annotated[
        tuple[tuple[str, str], ...], Pairs("Change one name, and nothing else.", NAME, most=500, metavar="OLD=NEW")
    ] = ()
    no_mans_land: Annotated[bool, Flag("Two realms have emptied a belt between them. Only the GM’s map shows it.")] = (
        False
    )
    unexplored: Annotated[bool, Flag("Leave the far country blank on the players’ map.")] = False
    pace: Annotated[Distance | None, DistanceKind("A day’s travel by road: 18 miles, or 30 km.")] = None

    @property
    def unit_length(self) -> Distance:
        return self.unit or Distance(12 if self.no_mans_land else 6, "miles")

    @property
    def days_travel(self) -> Distance:
        return self.pace or (Distance(30, "km") if self.unit_length.measure == "km" else Distance(18, "miles"))

    def mistakes(self) -> Iterator[Mistake]:
        if self.no_mans_land and self.unit_length.km * max(self.region) < BELT_KM * 1.6:
            remedy = "Give a longer --unit or a larger --region."
            yield Mistake("--no-mans-land", f"a belt over 100 km deep leaves no room for the realms. {remedy}")
        for old, new in self.rename:
            if not new:
                yield Mistake("--rename", f"{quoted(old)} needs a new name. Write it as OLD=NEW.")
