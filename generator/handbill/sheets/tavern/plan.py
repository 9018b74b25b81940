"""How the boasters' lines, each a name and its mugs, are set out."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from handbill.typeset.plate import Plate

__all__ = ["drinkers"]

_MUG, _GAP = 21, 4
_NARROWEST_NAME, _WIDEST_NAME = 51, 166  # room for a pen, and the width past which a name wraps
_MOST_IN_SIDEBAR = 8
_SIDEBAR_NAME = 115  # fits beside three mugs; beside more it wraps, which takes less height than rows below would


class Drinkers(NamedTuple):
    """Widths are layout points."""

    mugs_width: float
    least_width: float  # of a whole line
    upright_columns: str  # to try in turn, across an upright page
    fit_sidebar: bool


def drinkers(party: Sequence[str], mugs: int, sidebar: float, ruler: Plate) -> Drinkers:
    widest, mugs_width = math.ceil(ruler.widest(party) / ruler.u), mugs * _MUG
    saves_a_row = math.ceil(len(party) / 4) < math.ceil(len(party) / 3)
    return Drinkers(
        mugs_width=mugs_width,
        least_width=min(max(widest, _NARROWEST_NAME), _WIDEST_NAME) + _GAP + mugs_width,
        upright_columns="4 3 2 1" if saves_a_row else "3 2 1",
        fit_sidebar=len(party) <= _MOST_IN_SIDEBAR and widest <= max(_SIDEBAR_NAME, sidebar - _GAP - mugs_width),
    )
