"""How the news and the stalls share a price list's pages. Lengths are a layout's own."""

import math
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from handbill.shared_rules.wares import Group
from handbill.typeset.plate import Plate

__all__ = ["news", "stalls"]

_BIG, _BROAD = 500, 600  # page widths
_MASTHEAD, _LATER_HEAD = 80, 55  # with the foot
_SHORT_TITLE_EMS = 15  # a wider title may deepen the masthead
_LONG_TITLE_DEPTH = 30


class News(NamedTuple):
    across: int
    side_pad: float
    height: float  # of all the bills


class Stalls(NamedTuple):
    across: int
    pages: list[list[Sequence[Group]]]  # each a list of rows


def news(bills: int, width: float) -> News:
    across = 2 if bills == 4 and width < _BROAD else min(bills, 4 if width >= _BROAD else 3)
    side_pad = 15 if width >= _BIG and width / max(1, across) > 170 else 6
    rows = math.ceil(bills / across) if bills else 0
    return News(across, side_pad, rows * (80 if width >= _BIG else 95))


def _rows_per_page(rows: int, most_on_first: int, most_on_later: int) -> list[int]:
    """On as few pages as will hold them, as evenly as the first allows. An earlier page takes the odd one."""
    later = math.ceil(max(0, rows - most_on_first) / most_on_later)
    first = min(most_on_first, math.ceil(rows / (later + 1)))
    return [first, *(math.ceil((rows - first - page) / later) for page in range(later))]


def stalls(
    ruler: Plate, groups: Sequence[Group], title: str, news_height: float, width: float, height: float
) -> Stalls:
    """Stalls that are all of a size stand in rows, shared evenly between the pages."""
    across = 4 if width >= _BROAD else 3 if width >= _BIG else 2
    rows = [groups[at : at + across] for at in range(0, len(groups), across)]
    trim, line = (58, 13.6) if width >= _BIG else (52, 11.8)
    tall = trim + line * max(len(group.items) for group in groups)

    long_title = ruler.fonts.width(title, "bold-caps", 1) > _SHORT_TITLE_EMS
    first_room = height - _MASTHEAD - news_height - (_LONG_TITLE_DEPTH if long_title else 0)
    counts = _rows_per_page(len(rows), max(0, int(first_room / tall)), max(1, int((height - _LATER_HEAD) / tall)))
    left = iter(rows)
    return Stalls(across, [list(islice(left, count)) for count in counts])
