"""How prose is set: keys of a campaign file, and options of `handbill text`."""

from dataclasses import dataclass
from typing import Annotated

from handbill.errors import quoted
from handbill.kit.options import Flag, Kind, Number, SheetOptions, read_text
from handbill.typeset.book.languages import read_language


class _Pictogram(Kind):
    def read(self, value: object) -> str:
        from handbill.typeset.pictograms import is_pictogram

        if not is_pictogram(name := read_text(value).lower()):
            raise ValueError(f"there is no pictogram {quoted(value)}. See them with: handbill pictograms")
        return name


class _Language(Kind):
    metavar = "CODE"

    def read(self, value: object) -> str:
        return read_language(read_text(value))


LANGUAGE = _Language("The prose’s language, for its hyphens and quotation marks: en, en-GB, de, fr and so on.")
RAGGED = Flag("Leave the prose’s right edge ragged, with no hyphens.")
DROP_CAPITAL = Flag("Open each chapter with a large initial.")
COLUMNS = Number("One column or two: by the page’s width unless you say.", 1, 2)
PICTOGRAM = _Pictogram("The pictogram beside its title.", metavar="NAME")
CONTENTS = Flag("A linked table of contents.")


@dataclass(frozen=True)
class TextOptions(SheetOptions):
    columns: Annotated[int | None, COLUMNS] = None
    language: Annotated[str, LANGUAGE] = "en"
    ragged: Annotated[bool, RAGGED] = False
    drop_capital: Annotated[bool, DROP_CAPITAL] = False
    contents: Annotated[bool, CONTENTS] = False
    pictogram: Annotated[str, PICTOGRAM] = "quill-ink"
