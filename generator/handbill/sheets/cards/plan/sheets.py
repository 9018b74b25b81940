"""Where cards lie on the paper: as many as fit, each back behind its front, and the marks to cut by.

Everything is in real points. A `Place` is where a card's centre goes, and how far it is turned clockwise.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from handbill.kit.geometry import paths

__all__ = ["SIZES", "arranged"]

SIZES = {"poker": (180, 252), "bridge": (162, 252), "tarot": (198, 342), "index": (360, 216)}
EDGE = 18  # what a printer cannot reach
_ARM, _TICK = 5, 14  # a cut mark's length between cards, and out into the margin
_STRIP = 10  # the least margin that holds a line of small print


class Place(NamedTuple):
    x: float
    y: float
    turn: int


class Strip(NamedTuple):
    """A stretch of margin between two cut marks."""

    place: Place
    length: float
    depth: float


@dataclass(frozen=True)
class Arrangement:
    paper: tuple[float, float]
    card: tuple[float, float]
    backs: str
    turn: int  # -90 if the cards lie on their sides, which keeps their lines in order for whoever copies the text
    hinge: str  # of a fold-over card: "side" or "top"

    @property
    def slot(self) -> tuple[float, float]:
        """What is cut out, as it lies on the paper."""
        wide, tall = self.card[0] * (1 + (self.hinge == "side")), self.card[1] * (1 + (self.hinge == "top"))
        return (tall, wide) if self.turn else (wide, tall)

    @property
    def shape(self) -> tuple[int, int]:
        across, down = (int((side - 2 * EDGE + 0.01) // each) for side, each in zip(self.paper, self.slot, strict=True))
        return across, down

    @property
    def count(self) -> int:
        return self.shape[0] * self.shape[1]

    @property
    def shortfall(self) -> float:
        """How much more paper one card needs."""
        return max(each + 2 * EDGE - side for side, each in zip(self.paper, self.slot, strict=True))

    @property
    def _origin(self) -> tuple[float, float]:
        # Centred, so that the backs' grid lies on the fronts' whichever way the sheet is flipped.
        left, top = ((side - n * each) / 2 for side, n, each in zip(self.paper, self.shape, self.slot, strict=True))
        return left, top

    def _centre(self, index: int) -> tuple[float, float]:
        (left, top), (wide, tall), (row, column) = self._origin, self.slot, divmod(index, self.shape[0])
        return left + (column + 0.5) * wide, top + (row + 0.5) * tall

    def _from_hinge(self, index: int, way: int) -> tuple[float, float]:
        x, y = self._centre(index)
        right, down = self.card[0] / 2 * (self.hinge == "side"), self.card[1] / 2 * (self.hinge == "top")
        right, down = (down, -right) if self.turn else (right, down)
        return x + way * right, y + way * down

    def front(self, index: int) -> Place:
        return Place(*self._from_hinge(index, 1), self.turn)

    def back(self, index: int) -> Place:
        """Head to head with its front, once the sheet is flipped or the card is folded."""
        if self.hinge:
            return Place(*self._from_hinge(index, -1), self.turn + 180 * (self.hinge == "top"))
        (x, y), (wide, tall) = self._centre(index), self.paper
        like_a_book = (self.backs == "long") == (tall >= wide)
        return Place(wide - x, y, -self.turn) if like_a_book else Place(x, tall - y, 180 - self.turn)

    def _within_reach(self, x: float, y: float, limit: float) -> tuple[float, float]:
        return min(max(x, limit), self.paper[0] - limit), min(max(y, limit), self.paper[1] - limit)

    def cuts(self, count: int) -> str:
        """A cross at every corner, since marks in the margin alone are gone after the first cut."""
        (left, top), (wide, tall), (across, down) = self._origin, self.slot, self.shape
        cells = (divmod(index, across) for index in range(count))
        marks = []
        for row, column in sorted({(row + a, column + b) for row, column in cells for a in (0, 1) for b in (0, 1)}):
            # A mark that would lie on the printer's very limit is moved in by its own width.
            x, y = self._within_reach(left + column * wide, top + row * tall, EDGE + 0.3)
            outer = (column == 0, row == 0, column == across, row == down)
            west, north, east, south = (_TICK if outward else _ARM for outward in outer)
            start, end = (self._within_reach(x + a, y + b, EDGE + 1) for a, b in ((-west, -north), (east, south)))
            marks.append(paths.through([(min(x, start[0]), y), (max(x, end[0]), y)]))
            marks.append(paths.through([(x, min(y, start[1])), (x, max(y, end[1]))]))
        return "".join(marks)

    def folds(self, count: int) -> str:
        wide, tall = self.slot
        right, down = (0, tall / 2 - _ARM) if (self.hinge == "side") != bool(self.turn) else (wide / 2 - _ARM, 0)
        centres = map(self._centre, range(count if self.hinge else 0))
        return "".join(paths.through([(x - right, y - down), (x + right, y + down)]) for x, y in centres)

    def strips(self) -> Iterator[Strip]:
        """Margins with room for small print: the foot and the head, then the sides."""
        (left, top), (wide, tall), (across, down) = self._origin, self.slot, self.shape
        if (depth := min(top - EDGE, 26)) >= _STRIP:
            for y in (self.paper[1] - top + depth / 2, top - depth / 2):
                yield from (Strip(Place(left + (n + 0.5) * wide, y, 0), wide - 8, depth - 1) for n in range(across))
        if (depth := min(left - EDGE, 26)) >= _STRIP:
            for x, turn in ((self.paper[0] - left + depth / 2, 90), (left - depth / 2, -90)):
                yield from (Strip(Place(x, top + (n + 0.5) * tall, turn), tall - 8, depth - 1) for n in range(down))


def arranged(size: str, backs: str, paper_width: float, paper_height: float) -> Arrangement:
    """The way that fits most cards; upright, and hinged at the side, if that is as good."""
    ways = [
        Arrangement((paper_width, paper_height), SIZES[size], backs, turn, hinge)
        for turn in (0, -90)
        for hinge in (("side", "top") if backs == "fold" else ("",))
    ]
    return max(ways, key=lambda way: way.count or -way.shortfall)
