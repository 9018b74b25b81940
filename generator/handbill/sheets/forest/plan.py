"""Where everything stands in the forest's pictures, and whether the party's names suit a narrow column."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from handbill.art.curves import along
from handbill.art.limbs import spine
from handbill.kit.geometry import Point
from handbill.sheets.forest.art import fork, stand
from handbill.typeset.plate import Plate

__all__ = ["board", "frieze", "short_names"]

_SHORT_NAME = 88  # layout points: two go abreast beside the days

Circle = tuple[float, float, float]  # x, y and radius
Joint = tuple[float, float, float]  # x, y and girth
Plant = tuple[float, float, str]  # x, y and symbol

# What the old oak covers, as circles across and up from its foot.
_OLD_OAK = ((0, 30, 56), (0, 215, 75), (-55, 205, 42), (55, 205, 42), (0, 110, 45))


class Board(NamedTuple):
    tree_height: float
    stumps: list[Point]  # from the safe end to the sure one
    fork: Point
    trails: list[list[Joint]]  # the safe one and the sure one, from the fork outward
    oak_scale: float
    keep: Point
    wolves: list[Point]
    behind_oak: list[Plant]
    before_oak: list[Plant]


class Frieze(NamedTuple):
    tree_height: float
    plants: list[Plant]
    oak_scale: float | None  # none if there is no room for the old oak
    wolf: Point


def short_names(ruler: Plate, party: Sequence[str]) -> bool:
    return ruler.widest(party) <= _SHORT_NAME * ruler.u


def _trail(stumps: Sequence[Point], girth: float, widening: float, u: float) -> list[Joint]:
    last = len(stumps) - 1
    return [(x, y + 14 * u, (girth + widening * out / last) * u) for out, (x, y) in enumerate(stumps)]


def _wolves(plate: Plate, stump: Point, on_left: bool) -> list[Point]:
    """One in the corner, and one by this stump unless it would be off the plate."""
    u = plate.u
    x, y = stump[0] + (-78 if on_left else 72) * u, stump[1] + 32 * u
    corner = plate.w - 42 * u, plate.h - 14 * u
    return [(x, y), corner] if x < plate.w - 26 * u else [corner]


def _way(stumps: Sequence[Point], trails: Sequence[Sequence[Joint]], u: float) -> Iterator[Circle]:
    """What the stumps, their planks and the trails cover."""
    for x, y in stumps:
        yield from ((x, y + 2 * u, 30 * u), (x - 20 * u, y + 36 * u, 23 * u), (x + 20 * u, y + 36 * u, 23 * u))
    for joints in trails:
        yield from ((x, y, 17 * u) for x, y, _ in along(spine(joints), 16 * u))


def _sparseness(plate: Plate) -> float:
    """A taller wood is thinner, to keep the page's ink down."""
    if plate.theme.small:
        return 1.22
    return 1.04 if plate.h < 0.98 * plate.w else 1.16 if plate.h < 1.15 * plate.w else 1.3


def board(plate: Plate, boxes: int) -> Board:
    """No tree may hide a stump, the path, a wolf, the keep or the old oak."""
    w, h, u = plate.w, plate.h, plate.u
    side, low, tall = boxes // 2, w > 1.45 * h, 58 * u
    stumps = fork(w, h - 72 * u, (66 if low else 112) * u, side, low)
    fx, fy = stumps[side]
    trails = [_trail(stumps[side::-1], 32, -12, u), _trail(stumps[side:], 30, 4, u)]
    k, oak_foot = min(w * (0.36 if low else 0.45) / 220, (fy - 40 * u) / 300), fy - 44 * u
    keep = (w - 55 * u, 56 * u) if low else (stumps[-1][0], 54 * u)
    wolves = _wolves(plate, stumps[-2], on_left=low or side == 3)
    clear = [
        *_way(stumps, trails, u),
        *((x, y - 12 * u, 32 * u) for x, y in wolves),
        (keep[0], keep[1] - 18 * u, 42 * u),
        (fx, fy + 66 * u, 28 * u),  # the word "Start"
        *((fx + across * k, oak_foot - up * k, radius * k) for across, up, radius in _OLD_OAK),
    ]
    wood = stand(w, tall * 1.1 + 2, h - 4, tall, clear, _sparseness(plate))
    return Board(
        tree_height=tall,
        stumps=stumps,
        fork=(fx, fy),
        trails=trails,
        oak_scale=k,
        keep=keep,
        wolves=wolves,
        behind_oak=[plant for plant in wood if plant[1] < oak_foot],
        before_oak=[plant for plant in wood if plant[1] >= oak_foot],
    )


def frieze(plate: Plate) -> Frieze:
    w, h, u = plate.w, plate.h, plate.u
    tall, wolf = min(h * 0.72, 64 * u), w * 0.8
    k = min(h / 322, w / 270) if h > 175 * u else None
    clear = [(wolf, h - tall * 0.2, tall * 0.42)]
    if k:
        clear.append((w / 2, h - 40 * k, 50 * k))
    plants = stand(w, max(tall * 1.1 + 2, h - 190 * u), h - 4, tall, clear, 1.3 if k else 1)
    return Frieze(tall, plants, k, (wolf, h - 5))
