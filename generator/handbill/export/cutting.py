"""A big page cut into small ones at true size: the halves of a spread, or tiles to tape together."""

import math
from collections.abc import Iterable, Iterator
from itertools import product
from string import ascii_uppercase

from handbill.export.letters import stretches
from handbill.export.tiling import MARGIN, OVERLAP
from handbill.kit.geometry.paths import through
from handbill.page.items import (
    Anchor,
    Clip,
    Field,
    Group,
    Item,
    Link,
    Page,
    Path,
    Spot,
    Style,
    Tag,
    Text,
    Use,
    outline_of,
)
from handbill.page.matrix import UNMOVED, Box, Matrix
from handbill.typeset import marks
from handbill.typeset.fonts import Fonts
from handbill.typeset.paper import Paper
from handbill.typeset.theme import HAIR

MOST_TILES = 100
_SLIVER = 2  # of a page's margin, kept for the outer half of its strokes


class _Window:
    """Part of a page. What lies outside it is taken away, so that no copy of it lies unseen off the paper."""

    def __init__(self, page: Page, box: Box, fonts: Fonts) -> None:
        self.page, self.box, self.fonts, self.symbols = page, box, fonts, page.definitions().symbols

    def _letters(self, text: Text, matrix: Matrix) -> list[Text]:
        shown, every = [], True
        for (x, y, degrees), letters in stretches(text, self.fonts):
            for letter in letters:
                wide, along = letter.advance * text.size * text.stretch, Matrix.turning(degrees, x, y)
                if matrix.of(along).box_round(Box(0, -0.7 * text.size, wide, 0).corners).meets(self.box):
                    shown.append((letter.text, Spot(x, y, degrees)))
                else:
                    every = False
                x, y = along.point(wide, 0)
        if every or not shown:
            return [text] * every
        letters_shown, spots = zip(*shown, strict=True)
        return [text._replace(words="".join(letters_shown), spots=spots, spacing=0, divided=False)]

    def _within(self, items: Iterable[Item], matrix: Matrix) -> Iterator[Item]:
        for item in items:
            match item:
                case Text():
                    yield from self._letters(item, matrix)
                case Use(symbol, placed):
                    reach = self.symbols[symbol].reach
                    round_it = matrix.of(placed).box_round(Box(-reach, -reach, reach, reach).corners)
                    yield from [item] * round_it.meets(self.box)
                case Field():
                    yield from [item] if self.box.holds(outline_of(item, matrix)) else item.items
                case Link(_, box):
                    yield from [item] * matrix.box_round(box.corners).meets(self.box)
                case Anchor(_, x, y):
                    yield from [item] * self.box.holds(matrix.box_round([(x, y)]))
                case Group():
                    yield item._replace(items=tuple(self._within(item.items, matrix.of(item.matrix))))
                case Tag():
                    yield item._replace(items=tuple(self._within(item.items, matrix)))
                case _:
                    yield item

    def at(self, x: float, y: float) -> tuple[Item, ...]:
        """With the page's corner moved there."""
        clip = Clip("cut-out", through(self.box.corners, closed=True))
        return clip, Group(tuple(self._within(self.page.items, UNMOVED)), Matrix(x=x, y=y), clip.name)


def halves(spread: Page, fonts: Fonts, bleed: float = 0) -> list[Page]:
    half = spread.width / 2
    windows = {left: Box(left - bleed, 0, left + half + bleed, spread.height) for left in (0, half)}
    return [
        spread._replace(width=half, items=_Window(spread, box, fonts).at(-left, 0)) for left, box in windows.items()
    ]


def _starts(long: float, room: float) -> list[float]:
    """Where each tile starts along one side. What room is spare goes into the overlaps."""
    if long <= room:
        return [(long - room) / 2]
    count = math.ceil((long - OVERLAP) / (room - OVERLAP))
    step = max((long - room) / (count - 1), room - 2 * OVERLAP)
    return [(long - room - step * (count - 1)) / 2 + step * index for index in range(count)]


def _overlap_marks(
    width: float, height: float, across: list[float], down: list[float], left: bool, top: bool
) -> tuple[Path, Path]:
    """In the margins: arrowheads where the next tile's edge goes, and lines along the edges to cut."""
    near, far = MARGIN - 2, MARGIN - 9
    heads = [
        [(x, at), (x - 3, end), (x + 3, end)]
        for x in across
        for at, end in ((near, far), (height - near, height - far))
    ]
    heads += [
        [(at, y), (end, y - 3), (end, y + 3)] for y in down for at, end in ((near, far), (width - near, width - far))
    ]
    lines = [[(MARGIN, far), (MARGIN, height - far)]] * left + [[(far, MARGIN), (width - far, MARGIN)]] * top
    arrows = Path("".join(through(head, closed=True) for head in heads))
    return arrows, Path("".join(map(through, lines)), Style("none", "black", HAIR, dashes=(4, 3)))


def tiles(page: Page, paper: Paper, fonts: Fonts) -> list[Page]:
    """Row by row, on the paper turned whichever way takes fewer sheets. A page that fits on one is left whole."""
    if min(page[:2]) <= min(paper[1:]) + 1 and max(page[:2]) <= max(paper[1:]) + 1:
        return [page]
    edge = max(0, page.margin - _SLIVER)
    wide, tall = page.width - 2 * edge, page.height - 2 * edge
    ways = [
        (_starts(wide, width - 2 * MARGIN), _starts(tall, height - 2 * MARGIN), width, height)
        for width, height in (paper[1:], paper[:0:-1])
    ]
    lefts, tops, width, height = min(ways, key=lambda way: len(way[0]) * len(way[1]))
    if len(lefts) * len(tops) > MOST_TILES or len(tops) > len(ascii_uppercase):
        raise ValueError(f"that would take {len(lefts) * len(tops)} sheets. Tile on larger paper, or a smaller page.")
    made = []
    for (row, top), (column, left) in product(enumerate(tops), enumerate(lefts)):
        window = Box(edge + left, edge + top, edge + left + width - 2 * MARGIN, edge + top + height - 2 * MARGIN)
        across = [MARGIN + after - left for after in lefts[column + 1 :][:1]]
        down = [MARGIN + after - top for after in tops[row + 1 :][:1]]
        label = f"{ascii_uppercase[row]}{column + 1}"
        if row or column:
            before = [f"{ascii_uppercase[row]}{column}"] * bool(column)
            before += [f"{ascii_uppercase[row - 1]}{column + 1}"] * bool(row)
            advice = f"{label}: cut on the dashes, and lay the edge between the arrows on {' and '.join(before)}."
            label = advice if fonts.width(advice, "italic", 7.5) < width * 0.7 else label
        drawn = _Window(page, window, fonts).at(MARGIN - window.left, MARGIN - window.top)
        drawn += _overlap_marks(width, height, across, down, column > 0, row > 0)
        made.append(Page(width, height, (*drawn, marks.text(label, MARGIN + 6, height - 22, "italic", 7.5))))
    return made
