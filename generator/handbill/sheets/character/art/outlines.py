"""What all the frames are made of."""

from typing import NamedTuple

from handbill.art.penwork import Stroke, line, moved, piece

LEAF = "M0 0Q4-5 12 0 4 5 0 0Z"
CURL = "M0 0C6-1 11-6 8-10 5-13 0-9 3-6q3 1 3-2"


class Frame(NamedTuple):
    strokes: list[Stroke]
    room: tuple[float, float, float, float]  # where one may write: left, top, right and bottom


def stretched(path: str, w: float, h: float, inset: float = 0) -> str:
    """A shape that was drawn in a square of 100."""
    return moved(path, inset, inset, (w - 2 * inset) / 100, (h - 2 * inset) / 100)


def rimmed(path: str, w: float, h: float, rim: float = 4.5) -> list[Stroke]:
    return piece(stretched(path, w, h), "heavy", rim * 0.8) + line(stretched(path, w, h, rim), "hair")


def in_corners(path: str, w: float, h: float, inset: float = 0) -> str:
    return "".join(
        moved(path, x, y, a, b) for x, a in ((inset, 1), (w - inset, -1)) for y, b in ((inset, 1), (h - inset, -1))
    )
