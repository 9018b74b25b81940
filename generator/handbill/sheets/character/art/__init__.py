"""Frames for a character sheet. Each is drawn to fill any rectangle of about its own proportions."""

import math
from collections.abc import Callable

from handbill.art.curves import polar, through
from handbill.sheets.character.art import large, small
from handbill.sheets.character.art.outlines import Frame

__all__ = ["frame", "hexagon"]

# Each with the most that its width may be of its height, and its height of its width.
_ANY = math.inf
_STYLES: dict[str, tuple[Callable[[float, float], Frame], float, float]] = {
    "arch": (large.arch, _ANY, _ANY),
    "arrow": (small.arrow, _ANY, _ANY),
    "book": (large.book, _ANY, _ANY),
    "bottle": (large.bottle, _ANY, _ANY),
    "cartouche": (large.cartouche, _ANY, _ANY),
    "chain": (small.chain, _ANY, _ANY),
    "chest": (large.chest, _ANY, _ANY),
    "cloud": (small.cloud, 1.7, 1),
    "coin": (small.coin, 1, 1),
    "gem": (small.gem, 1.5, 1.3),
    "heart": (small.heart, 1.25, 1.05),
    "parchment": (large.parchment, _ANY, _ANY),
    "pennant": (large.pennant, _ANY, _ANY),
    "plank": (small.plank, _ANY, _ANY),
    "ribbon": (small.ribbon, _ANY, 0.3),
    "rope": (large.rope, _ANY, _ANY),
    "sack": (large.sack, _ANY, _ANY),
    "scroll": (large.scroll, _ANY, _ANY),
    "shield": (large.shield, 1.1, 1.6),
    "sun": (small.sun, 1, 1),
    "sword": (small.sword, _ANY, _ANY),
    "tower": (large.tower, _ANY, _ANY),
    "vine": (large.vine, _ANY, _ANY),
    "wreath": (small.wreath, 1, 1),
}


def frame(style: str, width: float, height: float) -> tuple[float, float, Frame]:
    """A frame, and how far across and down it lies to be in the middle of its rectangle."""
    draw, widest, tallest = _STYLES[style]
    w, h = round(min(width, height * widest), 1), round(min(height, width * tallest), 1)
    return (width - w) / 2, (height - h) / 2, draw(w, h)


def hexagon(x: float, y: float, radius: float) -> str:
    """Path data for one with a flat top."""
    return through([polar(x, y, radius, turn) for turn in range(30, 360, 60)], closed=True)
