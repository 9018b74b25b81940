"""How the names of a party and of its guides go across a page. Lengths are a layout's own."""

from collections.abc import Sequence
from typing import NamedTuple

from handbill.typeset.plate import Plate

__all__ = ["few_guides", "guides", "roll_call"]

# The widest names that go in a narrow cell and in a middling one. A guide's name shrinks a little to do so.
_SHORT_GUIDE, _MIDDLING_GUIDE = 41, 86
_SHORT_TRAVELLER, _MIDDLING_TRAVELLER = 46, 88


class Grid(NamedTuple):
    columns: str  # the counts to try, in order
    cell_width: float  # the least


def _widest(ruler: Plate, names: Sequence[str], font: str) -> float:
    return ruler.widest(names, font) / ruler.u


def _short_guides(ruler: Plate, names: Sequence[str]) -> bool:
    """A blank is not short, since the pen needs room."""
    return all(names) and _widest(ruler, names, "caps") <= _SHORT_GUIDE


def few_guides(ruler: Plate, names: Sequence[str]) -> bool:
    """Whether their boxes will go in a third of the page's width."""
    return len(names) <= 4 and _short_guides(ruler, names)


def guides(ruler: Plate, names: Sequence[str]) -> Grid:
    columns = "3 2 1" if len(names) in (3, 5, 6) else "2 1"
    if _short_guides(ruler, names):
        return Grid(columns, 66)
    return Grid(columns, 110 if _widest(ruler, names, "caps") <= _MIDDLING_GUIDE else 150)


def roll_call(ruler: Plate, names: Sequence[str], blank_width: float) -> Grid:
    """`blank_width` is for a party whose names are all left to the pen."""
    columns = "4 2 1" if len(names) in (4, 7, 8) else "6 4 3 2 1" if len(names) > 8 else "6 3 2 1"
    if not any(names):
        return Grid(columns, blank_width)
    widest = _widest(ruler, names, "text")
    return Grid(columns, 76 if widest <= _SHORT_TRAVELLER else 120 if widest <= _MIDDLING_TRAVELLER else 165)
