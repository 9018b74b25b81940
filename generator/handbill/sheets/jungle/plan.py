"""What fits on the jungle's pages: where the names go, and how the column is drawn up on its board."""

from collections.abc import Sequence
from typing import NamedTuple

from handbill.plans.travel import roll_call
from handbill.sheets.jungle import art
from handbill.typeset.plate import Plate

__all__ = ["board", "frieze", "names_fit_tags", "party_fits_beside", "roster_width", "vanishings"]

# Widths are in layout points.
MOST_TAGS = 14
TAG_NAME = 65  # shrunk to the smallest type, it just fits the narrowest tag
MOST_BESIDE, HALF_COLUMN = 6, 93  # for a party that goes two abreast beside the board
ROSTER_WIDTHS, ROSTER_NUMBER = (88, 120, 160), 15
NAME_IN_TWO_COLUMNS, NAME_IN_ONE_COLUMN = 58, 125  # in the GM's list


class Walker(NamedTuple):
    number: int
    name: str
    x: float


class Row(NamedTuple):
    y: float  # underfoot
    walkers: list[Walker]
    creeper_top: float
    creeper_drop: float  # 0 where the hirelings are too small to show against creepers


class Board(NamedTuple):
    """In real points."""

    scale: float  # of a hireling
    cell: float  # from one hireling to the next
    tag_width: float
    rows: list[Row]
    serpent_y: float
    serpent_swing: float
    river_top: float
    canopy_gap: float  # from one spray of leaves to the next


class Frieze(NamedTuple):
    scale: float
    leaf_length: float
    ground: float
    walkers: list[Walker]
    dropped_load: float | None  # how far across lies the load of one who has vanished


class Vanishings(NamedTuple):
    column_width: int  # the least for each of the list's columns
    who: list[str]  # what it calls each hireling


def names_fit_tags(ruler: Plate, hirelings: Sequence[str]) -> bool:
    return len(hirelings) <= MOST_TAGS and ruler.widest(hirelings, "italic", 11) <= TAG_NAME * ruler.u


def party_fits_beside(ruler: Plate, party: Sequence[str]) -> bool:
    return len(party) <= MOST_BESIDE and roll_call(ruler, party, 0).cell_width <= HALF_COLUMN


def roster_width(ruler: Plate, hirelings: Sequence[str], roomy: bool) -> int:
    """The narrowest column that keeps every name on its line, or else the widest. A `roomy` one skips a size."""
    needed = ruler.widest(hirelings) / ruler.u + ROSTER_NUMBER
    return next((width for width in ROSTER_WIDTHS[1 if roomy else 0 :] if width >= needed), ROSTER_WIDTHS[-1])


def vanishings(ruler: Plate, hirelings: Sequence[str]) -> Vanishings:
    """A name that would crowd the GM's list gives way to its number."""
    widths = [ruler.measure(name, size="table") / ruler.u for name in hirelings]
    who = [
        f"{number}, {name}" if name and width <= NAME_IN_ONE_COLUMN else f"No. {number}"
        for number, (name, width) in enumerate(zip(hirelings, widths, strict=True), 1)
    ]
    return Vanishings(250 if max(widths) <= NAME_IN_TWO_COLUMNS else 400, who)


def board(p: Plate, names: Sequence[str], days: int, named: bool) -> Board:
    """Rows of hirelings, each over its tags, between the canopy and the river."""
    u = p.u
    roof, water, tag, eaves = (100 if p.h < 380 * u else 128) * u, 30 * u, 30 * u, 30 * u
    width, height = p.w - 44 * u, p.h - roof - water
    counts, scale = art.rows(len(names), width, height, tag)
    scale, pitch = min(scale, 2.3 * u), height / len(counts)
    cell = min(width / counts[0], 110 * scale)
    few_rows = len(counts) < 3
    rows = []
    for row, count in enumerate(counts):
        y, before = roof + (row + 1) * pitch - tag, sum(counts[:row])
        walkers = [
            Walker(before + i + 1, names[before + i], p.w / 2 + (i - (count - 1) / 2) * cell) for i in range(count)
        ]
        top, above = (y - pitch + 10 * u, tag) if row else (eaves, roof - eaves)
        hung = not row or few_rows or scale > 0.9
        rows.append(Row(y, walkers, top, above + (pitch - tag) * 0.5 if hung else 0))
    return Board(
        scale=scale,
        cell=cell,
        tag_width=min(cell - 7 * u, 110 * u) if named else 20 * u,
        rows=rows,
        serpent_y=roof - 47 * u,
        serpent_swing=(12 if p.w > 480 * u or days <= 20 else 19) * u,
        river_top=p.h - water - tag * 0.6,
        canopy_gap=(60 if not p.theme.small else 72 if few_rows else 96) * u,
    )


def frieze(p: Plate) -> Frieze:
    """As many hirelings as fit in a line. Of four or more, the last but one has vanished."""
    scale = min((p.h - 8 * p.u) / 135, 1.25 * p.u, p.w / 375)
    count = max(2, int(p.w / (74 * scale)))
    walkers = [Walker(i + 1, "", p.w * (i + 0.5) / count) for i in range(count)]
    dropped = walkers.pop(-2).x + 15 * scale if count >= 4 else None
    return Frieze(scale, min(58 * p.u, p.h * 0.42), p.h - 12 * scale, walkers, dropped)
