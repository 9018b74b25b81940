"""How many pictograms stand in a row, and how large."""

from collections.abc import Sequence
from typing import NamedTuple

from handbill.sheets.pictograms.rules import Group

__all__ = ["grid"]


class Grid(NamedTuple):
    across: int
    height: int
    width: int | None  # of a picture, if it is not to fill its cell
    give: int  # how much taller a picture may grow


def grid(groups: Sequence[Group], page_width: float) -> Grid:
    """The usual groups come in tens, and so fill rows of five. Emoji are heavy with ink, so many are set smaller."""
    many = len(groups) > 6 or any(len(group.names) > 50 for group in groups)
    if page_width >= 500:
        across, give = 20 if page_width > 1050 else 10, 7
    else:
        across, give = 4 if page_width < 360 else 7 if many else 5, 16
    if many:
        return Grid(across, 28, 20, 0)
    return Grid(across, 37, 35, give) if across == 5 else Grid(across, 28, None, give)
