"""The keys of a campaign file, declared once for reading it and for its JSON Schema."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from typing import Annotated, Any

from handbill.campaign.prose_options import COLUMNS, CONTENTS, DROP_CAPITAL, LANGUAGE, PICTOGRAM, RAGGED
from handbill.errors import quoted
from handbill.export.tiling import TILE
from handbill.handout.build import BARE, EDITION
from handbill.kit.options import Choice, Flag, Kind, Number, Party, SheetOptions, Text, read_list, read_text
from handbill.kit.sheet import GM, PLAYERS
from handbill.layout import themes
from handbill.typeset.paper import PAPERS, read_paper
from handbill.world.calendar import MONTHS

FORMAT = 1
BOTH, EACH = "both", "party"
_LONGEST_BLURB = 1500


def _whose(help: str) -> Choice:
    return Choice(help, PLAYERS, GM, BOTH, spellings=EDITION.spellings)


class _AsGiven(Kind):
    """Checked by whatever uses it."""

    def __init__(self, help: str, schema: dict[str, Any], metavar: str = "") -> None:
        super().__init__(help, metavar=metavar)
        self._schema = schema

    def read(self, value: object) -> object:
        return value

    def typed(self, value: object) -> object:
        return value

    def schema(self) -> dict[str, Any]:
        return self._schema


class _Files(Kind):
    metavar = "FILE"

    def read(self, value: object) -> tuple[str, ...]:
        names = value if isinstance(value, list) else [value]
        if not all(isinstance(name, str) and name for name in names):
            raise ValueError(f'{quoted(value)} is not a file’s name. Write it in quotes, as in "notes/intro.md".')
        return tuple(map(str, names))

    def schema(self) -> dict[str, Any]:
        return {"type": ["string", "array"], "items": {"type": "string"}}


class _Paper(Kind):
    def read(self, value: object) -> str:
        return read_paper(str(value)).name

    def schema(self) -> dict[str, Any]:
        return {"type": "string", "examples": list(PAPERS)}


class _Copies(Number):
    def read(self, value: object) -> Any:
        return EACH if value == EACH else super().read(value)

    def schema(self) -> dict[str, Any]:
        return {"anyOf": [super().schema(), {"const": EACH}]}


def _curled(words: str) -> str:
    words = re.sub(r"(?<![^\s(\[“—])'", "‘", re.sub(r'(?<![^\s(\[—])"', "“", words))
    return words.replace('"', "”").replace("'", "’").replace("---", "—").replace("--", "–")


class _Paragraphs(Kind):
    def read(self, value: object) -> tuple[str, ...]:
        parts = re.split(r"\n\s*\n", value.strip()) if isinstance(value, str) else [value]
        return tuple(filter(None, (_curled(read_text(part, _LONGEST_BLURB)) for part in parts)))


class _Date(Text):
    def read(self, value: object) -> str:
        return read_text(str(value) if isinstance(value, date) else value)


class _Cover(Kind):
    def read(self, value: object) -> bool | str:
        if isinstance(value, bool):
            return value
        return read_text(value, 1000) if "." in str(value) else PICTOGRAM.read(value)

    def schema(self) -> dict[str, Any]:
        return {"type": ["boolean", "string"]}


class _Pages(Kind):
    repeats = True

    def read(self, value: object) -> tuple[tuple[int, int | None], ...]:
        spans = [re.fullmatch(r"([1-9]\d{0,4})( ?[-–] ?([1-9]\d{0,4})?)?", str(x).strip()) for x in read_list(value)]
        if not spans or not all(span and int(span[3] or span[1]) >= int(span[1]) for span in spans):
            raise ValueError(f'cannot read {quoted(value)}. Write it like "1-3, 7", or "4-" for all from the fourth.')
        return tuple((int(s[1]), int(s[3]) if s[3] else None if s[2] else int(s[1])) for s in spans if s)


class _Coinage(Kind):
    def read(self, value: object) -> str:
        from handbill.inputs.prices.sums import read_coinage

        parts = [f"{coin}={worth}" for coin, worth in value.items()] if isinstance(value, Mapping) else value
        typed = read_text(",".join(map(str, parts)) if isinstance(parts, list) else parts, 1000)
        read_coinage(typed)
        return typed

    def schema(self) -> dict[str, Any]:
        return {"type": ["string", "object", "array"]}


_THEME = {
    "type": "object",
    "additionalProperties": False,
    "properties": {key: {"type": "string"} for key in ("accent", *themes.FONT_KEYS)},
}


@dataclass(frozen=True)
class Head(SheetOptions):
    """The keys above the first entry."""

    format: Annotated[int, Number("The version of this file’s format.", 1, FORMAT)] = FORMAT
    title: Annotated[str, Text("For the cover and the PDF’s properties.")] = ""
    subtitle: Annotated[str, Text("A line under the title on the cover.")] = ""
    author: Annotated[str, Text("For the cover, the credits and the PDF’s properties.")] = ""
    seed: Annotated[str, Text("The world. Keep it from the players.")] = ""
    session: Annotated[int, Number("Whatever is rolled for one evening follows this.", 0, 99999)] = 1
    date: Annotated[str, _Date("Today in the game, as in 12 March 1297. The weather, journeys and time follow it.")] = (
        ""
    )
    months: Annotated[tuple[tuple[str, int], ...], MONTHS] = ()
    paper: Annotated[str | None, _Paper("A paper’s name, or a size such as 6x9in.")] = None
    party: Party = ()
    for_: Annotated[str, _whose("Whose pack an entry goes in, if it does not say. A table must say for itself.")] = ""
    coinage: Annotated[str, _Coinage("Your coins, as in crown=240, shilling=12, penny=1.")] = ""
    cover: Annotated[bool | str | None, _Cover("true, a pictogram’s name, or the file of a picture or a PDF.")] = None
    cover_fills: Annotated[bool, Flag("The cover’s picture fills the page, to the bleed.")] = False
    cover_title: Annotated[bool, Flag("Set the title over a picture that fills the cover.")] = True
    back_cover: Annotated[bool | str | None, _Cover("As for cover. A picture fills the page.")] = None
    blurb: Annotated[tuple[str, ...], _Paragraphs("Words for the back cover.")] = ()
    contents: Annotated[bool | None, CONTENTS] = None
    index: Annotated[bool, Flag("An index, if any words are marked for one.")] = True
    credits: Annotated[bool | None, Flag("A last page that says whose work it all is.")] = None
    notice: Annotated[str, Text("A line for the credits page, such as a licence or an address.")] = ""
    page_numbers: Annotated[bool, Flag("Number the pages.")] = True
    language: Annotated[str, LANGUAGE] = "en"
    ragged: Annotated[bool, RAGGED] = False
    drop_capital: Annotated[bool, DROP_CAPITAL] = False
    fonts: Annotated[tuple[str, ...], _Files("Fonts for letters that Handbill’s lack.")] = ()
    theme: Annotated[Any, _AsGiven("Fonts, and one accent colour.", _THEME)] = None


@dataclass(frozen=True)
class AnyEntry(SheetOptions):
    id: Annotated[str, Text("What tells this entry from another of the same sheet.")] = ""
    title: Annotated[str, Text("A title of your own.")] = ""
    copies: Annotated[int | str, _Copies('How many the players get, or "party" for one each.', 0, 99)] = 1
    for_: Annotated[
        str, _whose("Whose pack it goes in. Your own text, PDFs and tables are the GM’s unless you say.")
    ] = ""
    paper: Annotated[str | None, _Paper("Another paper, for this entry alone. A zine ignores it.")] = None
    landscape: Annotated[bool, Flag("Turn the paper on its side. A zine ignores it.")] = False


@dataclass(frozen=True)
class SheetEntry(AnyEntry):
    sheet: Annotated[str, Text("Which sheet.")] = ""
    seed: Annotated[str, Text("A seed for this entry alone, used as it stands.")] = ""
    reroll: Annotated[int, Number("Change this to roll this entry again, and no other.", 0, 99999)] = 0
    revision: Annotated[int | None, Number("Which revision of the sheet’s rules rolls it.", 1, 999)] = None
    tables: Annotated[tuple[str, ...], _Files("Your own tables, edited from 'handbill tables SHEET'.")] = ()
    bare: Annotated[bool, BARE] = False
    tile: Annotated[Any, _AsGiven(TILE.help, {"type": ["string", "boolean"]})] = None
    spread: Annotated[bool, Flag("In a booklet or newsletter, run a map across the centre spread.")] = False


@dataclass(frozen=True)
class TextEntry(AnyEntry):
    text: Annotated[tuple[str, ...], _Files("Your own prose, in Markdown. Several files run on.")] = ()
    columns: Annotated[int | None, COLUMNS] = None
    pictogram: Annotated[str, PICTOGRAM] = "quill-ink"
    language: Annotated[str, LANGUAGE] = ""
    ragged: Annotated[bool | None, RAGGED] = None
    drop_capital: Annotated[bool | None, DROP_CAPITAL] = None


@dataclass(frozen=True)
class PdfEntry(AnyEntry):
    pdf: Annotated[tuple[str, ...], _Files("A PDF of your own.")] = ()
    pages: Annotated[tuple[tuple[int, int | None], ...], _Pages('Which of its pages, as in "1-3, 7".')] = ()


ENTRIES: dict[str, type[AnyEntry]] = {"sheet": SheetEntry, "text": TextEntry, "pdf": PdfEntry}
