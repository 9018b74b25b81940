"""The names of the pictograms, as a user types them."""

import re
import unicodedata
from functools import cache

from handbill.errors import quoted
from handbill.folders import FONTS
from handbill.kit.options import Text
from handbill.kit.tables import TableFile

PICTOGRAM_TABLES = TableFile.beside(__file__, "pictograms")
OUTLINE = " outline"


@cache
def adventure() -> tuple[str, ...]:
    return tuple((FONTS / "RPGAwesome-names.txt").read_text(encoding="utf-8").split()[::2])


@cache
def emoji() -> tuple[str, ...]:
    return tuple(name.strip() for name in PICTOGRAM_TABLES.built_in()["emoji"]["names"].split(","))


def words_of(typed: str) -> str:
    """Without capitals or hyphens, and with an emoji that was pasted in turned to its line drawing's name."""
    bare = typed.replace("\ufe0f", "").strip()
    if len(bare) == 1 and not bare.isascii() and not bare.isalnum():
        bare = unicodedata.name(bare, bare) + OUTLINE
    return " ".join(re.sub("[-_]", " ", bare.casefold()).split())


@cache
def every_name() -> dict[str, str]:
    """By their words. Where both fonts have a name, it is the adventure font's."""
    names = (*emoji(), *(name + OUTLINE for name in emoji()), *adventure())
    return {words_of(name): name for name in names}


class Pictogram(Text):
    def __init__(self, *drawn: str) -> None:
        """`drawn` are further pictures that a sheet draws for itself."""
        super().__init__("")
        self.drawn = drawn

    def read(self, value: object) -> str:
        typed = super().read(value)
        if typed.casefold() in self.drawn:
            return typed.casefold()
        if name := every_name().get(words_of(typed)):
            return name
        from difflib import get_close_matches

        near = get_close_matches(words_of(typed), every_name(), n=1, cutoff=0.7)
        guess = "".join(f"Did you mean '{every_name()[words]}'? " for words in near)
        raise ValueError(f"there is no pictogram {quoted(typed)}. {guess}Search with: handbill pictograms --find WORD")
