"""How the GM's table of steps is headed, and whether it starts a page."""

from collections.abc import Sequence
from string import ascii_uppercase
from typing import NamedTuple

from handbill.typeset.plate import Plate

__all__ = ["steps_table"]

# Widths are in layout points.
_WIDEST_HEADING = 54
_ALL_HEADINGS = 280  # any more would crowd out what passes
_ONE_LINE_KEY = 320  # of names, on small paper, leaving room for their letters
_FEW = 6  # travellers
_STEPS_UNDER_RULES = 12  # on small paper


class StepsTable(NamedTuple):
    headings: tuple[str, ...]  # of the travellers' columns
    key: list[tuple[str, str]]  # each letter that heads a column, and the name that it stands for
    gap: int
    least_width: int
    own_page: bool


def steps_table(ruler: Plate, party: Sequence[str], steps: int, small: bool, wide: bool) -> StepsTable:
    """Names head their own columns where there is room. Otherwise letters do."""
    few = len(party) <= _FEW
    widths = [ruler.measure(name, "bold-caps", "table") / ruler.u for name in party]
    narrow = max(widths) <= _WIDEST_HEADING and sum(widths) <= _ALL_HEADINGS
    by_name = few and all(party) and narrow and not small and not wide
    letters = tuple(ascii_uppercase[: len(party)])
    long_key = sum(ruler.measure(name, "text", "table") for name in party) / ruler.u > _ONE_LINE_KEY
    return StepsTable(
        headings=tuple(party) if by_name else letters,
        key=[] if by_name else [(letter, name) for letter, name in zip(letters, party, strict=True) if name],
        gap=5 if wide or not few else 8 if small or by_name else 14,
        least_width=345 if few else 600,
        own_page=small and (steps > _STEPS_UNDER_RULES or wide or long_key),
    )
