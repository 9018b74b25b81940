"""Where everything stands on the swamp's board, and how much room the party's names take."""

from collections.abc import Sequence
from itertools import cycle
from typing import NamedTuple

from handbill.kit.geometry import Point
from handbill.plans import travel
from handbill.sheets.swamp.art import gauge
from handbill.typeset.plate import Plate

__all__ = ["bar", "board", "company", "shore_trees"]

# Widths are in layout points.
_ARMOUR_BOXES = 70  # with the gap before them, on small paper
_NARROWEST_COLUMN, _WIDEST_COLUMN = 150, 240  # of armour. Past the widest, names wrap
_SIDE_COLUMN, _GUTTER = 200, 14
_GUIDE_CELL = 110  # three go across small paper
_PAIRED_GUIDE_CELL = 80  # two go across a third of the page

Tree = tuple[float, float]  # shares of the plate's width and of the full height


class Company(NamedTuple):
    few: bool  # whether all the names fit in a corner of the board's page
    guides_beside_rules: bool
    armour_width: float  # the least for a column


class Square(NamedTuple):
    x: float
    y: float
    numbered: bool


class Bar(NamedTuple):
    size: float  # of a square
    squares: list[Square]  # from the bottom up
    waves: list[tuple[float, float, float, float]]  # x, y, width and the length of one wave


class Tuft(NamedTuple):
    kind: int
    x: float
    y: float


class Board(NamedTuple):
    scale: float  # of the boot and the mule
    boot: Point
    mule: Point
    shore: float
    trees: tuple[Tree, ...]
    sign_width: float
    signs: tuple[Point, Point]  # the boot's and the mule's
    crocodile: Point
    lilies: list[Point]
    reeds: list[Tuft]


def company(ruler: Plate, party: Sequence[str], guides: Sequence[str], page_width: float) -> Company:
    line = ruler.widest(party) / ruler.u + _ARMOUR_BOXES
    cell = travel.guides(ruler, [name for name in guides if name]).cell_width
    room = min(_SIDE_COLUMN, (page_width - _GUTTER) / 2)
    few = len(party) <= 6 and len(guides) <= 3 and line <= room and cell <= _GUIDE_CELL
    return Company(
        few=few,
        guides_beside_rules=bool(guides) and (few or cell <= _PAIRED_GUIDE_CELL),
        armour_width=min(max(line, _NARROWEST_COLUMN), _WIDEST_COLUMN),
    )


def bar(count: int, x: float, y: float, width: float, height: float, u: float) -> Bar:
    """Squares centred in a rectangle. Numbers and waves are left out where they would be cramped."""
    columns, rows, pitch = gauge(count, width, height)
    size, step = min(pitch * 0.84, 18 * u), min(height / rows, pitch * 1.3)
    left, foot = x + (width - columns * pitch) / 2, y + (height + rows * step) / 2
    squares = [
        Square(
            left + (i % columns + 0.5) * pitch,
            foot - (i // columns + 0.5) * step - 0.5,
            numbered=size >= 11 and (i in (0, count - 1) or (i + 1) % columns == 0),
        )
        for i in range(count)
    ]
    waves = [(left, foot - row * step - 1.2, columns * pitch, pitch / 2) for row in range(rows)]
    return Bar(size, squares, waves if step - size > 4 else [])


def _trees_abreast(headroom: float, k: float) -> tuple[Tree, ...]:
    """More of them, the more room there is above the boot and the mule."""
    if k > 0.8 and headroom > 90 * k:
        return (0.7, 0.62), (0.04, 0.92), (0.93, 1), (0.41, 1)
    return ((0.93, 1),) if headroom < 50 * k else ((0.93, 1), (0.41, 1))


def _reeds(plate: Plate, boot: Point, mule: Point, k: float) -> list[Tuft]:
    by_mule = [
        Tuft(kind, mule[0] + x * k, mule[1] + y * k) for kind, x, y in ((1, 58, 262), (2, 36, 246), (2, 194, 270))
    ]
    by_boot = [
        Tuft(kind, boot[0] + x * k, boot[1] + y * k) for kind, x, y in ((1, 190, 170), (2, 208, 176), (2, 202, 84))
    ]
    if k <= 0.8:
        return [by_mule[0], by_boot[0]]
    foot = plate.h - 3 * plate.u
    return [*by_mule, *by_boot, Tuft(2, 11 * plate.u, foot), Tuft(0, plate.w - 17 * plate.u, foot)]


def board(plate: Plate) -> Board:
    """The two stand side by side, unless they would be a tenth larger with the mule behind the boot."""
    w, h, u = plate.w, plate.h, plate.u
    abreast, stepped = min(w / 556, (h - 52 * u) / 312), min(w / 400, (h - 52 * u) / 520)
    behind = stepped > 1.1 * abreast
    k = stepped if behind else abreast
    top = h - 48 * u - 280 * k
    sign = min(190 * u, w * 0.4)
    mule_sign = w - sign - 2
    trees: tuple[Tree, ...]
    if behind:
        boot, mule = (6 * u, top), (w - 308 * k, top - 232 * k)
        shore, trees = mule[1] + 100 * k, ((0.97, 0.95), (0.12, 1))
        crocodile = w * 0.76, h - 90 * u
    else:
        spare = (w - 546 * k) / 3
        boot, mule = (spare, top), (2 * spare + 238 * k, top)
        shore, trees = max(top + 14 * k, 105 * k), _trees_abreast(top, k)
        crocodile = (boot[0] + 303 * k + mule[0]) / 2, h - 30 * u
        mule_sign = min(mule[0] + 185 * k - sign / 2, mule_sign)
    return Board(
        scale=k,
        boot=boot,
        mule=mule,
        shore=shore,
        trees=trees,
        sign_width=sign,
        signs=((boot[0] + 118 * k - sign / 2, boot[1] + 283 * k), (mule_sign, mule[1] + 283 * k)),
        crocodile=crocodile,
        lilies=[(crocodile[0] + across * u, h - up * u) for across, up in ((-22, 12), (2, 6), (24, 15))],
        reeds=_reeds(plate, boot, mule, k),
    )


def shore_trees(width: float, height: float) -> list[Tree]:
    """Mangroves of uneven height, evenly spaced along a frieze."""
    count = max(3, int(width / height * 0.9))
    return [((i + 0.5) / count, high) for i, high in zip(range(count), cycle((1, 0.7, 0.92, 0.62, 0.85)))]
