"""Where the patches of a character sheet lie, and how many index cards a page holds."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

__all__ = ["cards", "patches"]

INDEX_CARD = (360, 216)  # real points

Rectangle = tuple[float, float, float, float]


class Cards(NamedTuple):
    across: int
    down: int
    w: int
    h: int


def _shared(length: float, weights: Sequence[int]) -> list[tuple[float, float]]:
    edges = accumulate((length * weight / sum(weights) for weight in weights), initial=0.0)
    return [(start, end - start) for start, end in pairwise(edges)]


def patches(width: float, height: float, weights: Sequence[int], in_rows: bool) -> list[Rectangle]:
    """Six patches, three by two the long way of the page, in rows or columns whose joints do not line up."""
    if not in_rows:
        return [(x, y, w, h) for y, x, h, w in patches(height, width, weights, True)]
    across = 3 if width > height else 2
    rows = [weights[start : start + across] for start in range(0, len(weights), across)]
    heights = _shared(height, [sum(row) for row in rows])
    return [(x, y, w, h) for row, (y, h) in zip(rows, heights, strict=True) for x, w in _shared(width, row)]


def cards(width: float, height: float) -> Cards:
    """As many as fit, edge to edge, on their sides unless more fit upright."""
    ways = (Cards(int(width // w), int(height // h), w, h) for w, h in (INDEX_CARD, INDEX_CARD[::-1]))
    return max(ways, key=lambda way: way.across * way.down)
