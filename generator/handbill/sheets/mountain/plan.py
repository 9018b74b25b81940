"""What fits on the mountain's pages: the rules round the board, the tags on the cliff, and the days up its rope."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from handbill.art.curves import along
from handbill.kit.geometry import Point
from handbill.plans.travel import roll_call
from handbill.sheets.mountain.rules import Item, Mountain
from handbill.typeset.plate import Plate

__all__ = ["arrangement", "brief_list", "day_boxes", "gm_arrangement", "peaks", "tag"]

# Widths are in layout points.
HALF_COLUMN = 82  # of the one beside the board
NAME_BESIDE, GUIDE_BESIDE = 140, 118  # the widest that go in that column
ITEM_TWO_ABREAST = 50
MOST_LINES = 17  # of gear, party and guides, that the column holds with its packing list in full


class Arrangement(NamedTuple):
    long_names: bool  # which go across the page, rather than in a column
    tight_list: bool  # whether the packing list must save room


class GmArrangement(NamedTuple):
    frieze: bool
    days_overleaf: bool
    frieze_overleaf: bool


class Tag(NamedTuple):
    """In real points, as are all that follow."""

    left: float
    top: float
    width: float
    height: float
    name_top: float
    name_height: float
    packed_line: float
    boxes: list[Point]
    box_size: float


class DayBoxes(NamedTuple):
    size: float
    spots: list[Point]


class Peak(NamedTuple):
    x: float
    width: float
    height: float
    luck: int


def arrangement(ruler: Plate, data: Mountain, small: bool, wide: bool) -> Arrangement:
    if ruler.widest(data.party) > NAME_BESIDE * ruler.u or ruler.widest(data.guides, "caps") > GUIDE_BESIDE * ruler.u:
        return Arrangement(long_names=True, tight_list=True)
    abreast = 2 if any(data.party) and roll_call(ruler, data.party, 0).cell_width <= HALF_COLUMN else 1
    lines = len(data.gear) + len(data.party) / abreast + len(data.guides)
    return Arrangement(long_names=False, tight_list=wide or (not small and lines > MOST_LINES))


def brief_list(ruler: Plate, gear: Sequence[Item]) -> bool:
    """Whether the packing list can go in two columns."""
    return ruler.widest((item.name for item in gear), size="table") <= ITEM_TWO_ABREAST * ruler.u


def gm_arrangement(days: int, small: bool, wide: bool) -> GmArrangement:
    """The pictures take what room the days leave."""
    overleaf = small and days > (6 if wide else 12)
    return GmArrangement(
        frieze=overleaf or not wide or days <= 21,
        days_overleaf=overleaf,
        frieze_overleaf=overleaf and not wide and days < 18,
    )


def tag(p: Plate, item: Item, x: float, y: float, k: float) -> Tag:
    """For the ledge at `x, y`, at the scale `k`. There are boxes for more than the packing list asks."""
    left, top, width = x + 64 * k, y + 27 * k, 82 * k
    count = (item.pack // 5 + 1) * 5
    across = 5 if count <= 15 else 8
    rows = math.ceil(count / across)
    pitch, head = min((width - 6 * k) / across, 46 * k / rows), max(44 * k, 30)
    usual = max(head * 0.42, 16)
    # A long name, in the smallest type, may need a deeper tag.
    deeper = max(0, p.height_of(item.name, width - 4, "bold-caps", 1) - usual)
    middle, foot = left + width / 2, top + head + deeper
    return Tag(
        left=left,
        top=top,
        width=width,
        height=head + deeper + rows * pitch + 4 * k,
        name_top=top + head * 0.19,
        name_height=usual + deeper,
        packed_line=foot - 4 * k,
        boxes=[
            (middle + (i % across - (across - 1) / 2) * pitch, foot + (i // across + 0.5) * pitch) for i in range(count)
        ],
        box_size=pitch * 0.88,
    )


def day_boxes(p: Plate, line: str, days: int) -> DayBoxes:
    """Evenly along a rope, and as large as they can be without touching."""
    pitch = len(along(line, 2)) * 2 / days
    spots = [(x, y) for x, y, _ in along(line, pitch)]
    # On a slant or round a bend, two boxes are nearer than the rope between them is long.
    room = (max(abs(ax - bx), abs(ay - by)) - 0.5 for (ax, ay), (bx, by) in pairwise(spots))
    return DayBoxes(min(16 * p.u, pitch * 0.78, *room), spots)


def peaks(width: float, height: float) -> list[Peak]:
    """A range that fills this room, back to front: the tall peaks stand behind the low ones."""
    count = max(2, round(width / height * 0.62) * 2)
    shares = (0.45, 1, 0.6, 0.85, 0.5, 0.92)
    return [
        Peak(width * i / count, width / count * 2.6, (height - 3) * shares[i % 6], i)
        for i in (*range(1, count + 1, 2), *range(0, count + 1, 2))
    ]
