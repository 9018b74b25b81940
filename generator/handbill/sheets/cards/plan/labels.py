"""The words that are on no card's face: the ribbon on its back, and the small print in the paper's margins."""

from collections.abc import Iterable
from typing import NamedTuple

from handbill.sheets.cards.plan.faces import Area
from handbill.sheets.cards.plan.sheets import Arrangement, Strip
from handbill.typeset.plate import Plate

__all__ = ["back_label", "small_print"]


class Label(NamedTuple):
    ribbon: Area
    size: float


class Note(NamedTuple):
    words: str
    strip: Strip


def back_label(words: str, width: float, height: float, ruler: Plate) -> Label:
    """Under the rosette of a card of this size, or over its foot if the words take many lines."""
    ems = ruler.fonts.width(words, "bold-caps", 1)
    size = 14 if ems < 15.5 else 10 if ems < 35.5 else 7.5
    wide = min(width - 54, max(70, ruler.measure(words, "bold-caps", size) + 22))
    tall = ruler.height_of(words, wide - 8, "bold-caps", size) + 6
    top = min(height * 0.42 + min(width, height) * 0.37 + 4, height - 24 - tall)
    return Label(Area((width - wide) / 2, top, wide, tall), size)


def small_print(way: Arrangement, notes: Iterable[str | None], font: str, size: float, ruler: Plate) -> list[Note]:
    """Each note takes the first free stretch of margin that holds it. Paper with no margin goes without."""
    free, placed = list(way.strips()), []
    for words in filter(None, notes):
        if strip := next((one for one in free if ruler.height_of(words, one.length, font, size) <= one.depth), None):
            free.remove(strip)
            placed.append(Note(words, strip))
    return placed
