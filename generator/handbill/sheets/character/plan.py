"""Where the patches and frames of a character sheet lie, and how many index cards a page holds. In real points."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from math import ceil
from typing import NamedTuple

from handbill.sheets.character.rules import SIDE, Character, Characters, Frame
from handbill.typeset.plate import Plate
from handbill.typeset.theme import SMALLEST_TYPE

__all__ = [
    "ability_labels",
    "card_pages",
    "card_patches",
    "cards",
    "cuts",
    "frame_place",
    "leaf_patches",
    "patches",
    "ruling",
    "tally",
]

INDEX_CARD = (360, 216)
_CUT_MARKS = 18  # above and below the cards together
_HEADING_AND_FOOT, _HEADING_LINE = 45, 16  # layout points

Rectangle = tuple[float, float, float, float]


class Cards(NamedTuple):
    across: int
    down: int
    w: int
    h: int


class CardPages(NamedTuple):
    grid: Cards
    pages: list[Sequence[Character]]
    width: float  # of the figure, at least, in layout points
    height: float


class Cuts(NamedTuple):
    xs: list[float]
    ys: list[float]
    corners: list[tuple[float, float]]  # the top left of each card


class Labels(NamedTuple):
    font: str
    size: float  # on Letter, as a plate takes it
    width: float
    height: float


class Tally(NamedTuple):
    size: float
    xs: list[float]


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


def leaf_patches(width: float, height: float, character: Character, head: float, gap: float) -> list[Rectangle]:
    """A page's patches, below its `head`. They overhang by the `gap` that each leaves round its frames."""
    weights = [patch.weight for patch in character.patches]
    places = patches(width + 2 * gap, height - head + gap, weights, character.in_rows)
    return [(x - gap, y + head, w, h) for x, y, w, h in places]


def card_patches(x: float, y: float, width: float, height: float, abreast: bool) -> list[Rectangle]:
    """The two halves of a card's room."""
    if abreast:
        return [(x + half * width / 2, y, width / 2, height) for half in (0, 1)]
    return [(x, y + half * height / 2, width, height / 2) for half in (0, 1)]


def frame_place(frame: Frame, x: float, y: float, width: float, height: float, gap: float) -> Rectangle:
    """A frame's share of its patch, less a gap all round."""
    left, top = x + width * frame.left / SIDE + gap, y + height * frame.top / SIDE + gap
    return left, top, width * frame.width / SIDE - 2 * gap, height * frame.height / SIDE - 2 * gap


def tally(left: float, right: float, k: float) -> Tally:
    """Two groups of five ticks, or one if there is no room. `k` is the scale of the frame's ornament."""
    size = max(10, 14 * k)
    count, between = (10, 0.4) if right - left >= size * 12 else (5, 0)
    step = (right - left) / (count + between)
    return Tally(size, [left + (i + 0.5 + i // 5 * between) * step for i in range(count)])


def ruling(top: float, foot: float, pitch: float) -> list[float]:
    """The heights of writing lines from the foot up: one at least, and about `pitch` apart."""
    count = max(1, int((foot - top) / pitch + 0.15))
    return [foot - i * min((foot - top) / count, pitch * 1.15) for i in range(count)]


def ability_labels(plate: Plate, names: Sequence[str], step: float, k: float) -> Labels:
    """One style for names that are `step` apart: the smallest type, if any would else take more than two lines."""

    def styled(font: str, points: float, width: float) -> Labels:
        size = points / plate.u
        return Labels(font, size, width, max(11 * k, *(plate.height_of(name, width, font, size) for name in names)))

    points = max(SMALLEST_TYPE, 9.5 * k)
    # Small capitals need air between one name and the next.
    usual = styled("caps", points, step - 7 * k) if k > 0.8 else styled("text", points, step - 1)
    line = plate.height_of("x", step, usual.font, usual.size)
    return usual if usual.height < 2.5 * line else styled("text", SMALLEST_TYPE, step - 1)


def _further_heading_lines(ruler: Plate, width: float, title: str, note: str) -> int:
    """The lines that a heading takes after its first. A note with no room beside the title has its own."""
    style = "bold-caps", "heading"
    rule = 1.5 * ruler.theme.size("heading")
    if ruler.measure(title, *style) + rule + ruler.measure(note, "italic", "table") <= width:
        return 0
    return round(ruler.height_of(title, width, *style) / ruler.height_of("x", width, *style))


def card_pages(ruler: Plate, width: float, height: float, title: str, note: str, data: Characters) -> CardPages:
    """Cards keep their real size on a page of any `width` and `height`, in layout points. Blank ones fill one page."""
    u = ruler.u
    height -= _HEADING_AND_FOOT + _HEADING_LINE * _further_heading_lines(ruler, width * u, title, note)
    grid = cards(width * u + 0.01, height * u - _CUT_MARKS)
    each = max(1, grid.across * grid.down)
    wanted = data.characters if data.named else data.characters[:each]
    return CardPages(
        grid,
        pages=[wanted[start : start + each] for start in range(0, len(wanted), each)],
        # Where no card fits, the figure asks for the room of one, so that the paper is refused.
        width=(max(1, grid.across) * grid.w - 0.1) / u,
        height=(max(1, grid.down) * grid.h + _CUT_MARKS) / u,
    )


def cuts(width: float, height: float, grid: Cards, count: int) -> Cuts:
    """So many cards edge to edge, centred across a figure and near its top."""
    across, down = min(grid.across, count), ceil(count / grid.across)
    left, top = (width - across * grid.w) / 2, min((height - down * grid.h) / 2, 24)
    xs, ys = [left + i * grid.w for i in range(across + 1)], [top + i * grid.h for i in range(down + 1)]
    return Cuts(xs, ys, [(xs[n % across], ys[n // across]) for n in range(count)])
