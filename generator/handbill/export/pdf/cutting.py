"""A big page cut into small ones at true size: the halves of a spread, or tiles to tape together."""

import math
from itertools import product
from string import ascii_uppercase
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from handbill.export import subset
from handbill.export.subset import Box, Matrix
from handbill.export.tiling import MARGIN, OVERLAP
from handbill.kit.geometry.paths import short, through
from handbill.typeset import marks
from handbill.typeset.fonts import Fonts
from handbill.typeset.pages import Page
from handbill.typeset.paper import Paper
from handbill.typeset.theme import HAIR

MOST_TILES = 100
_SLIVER = 2  # of a page's margin, kept for the outer half of its strokes


def _letters_within(text: Element, matrix: Matrix, window: Box, fonts: Fonts) -> list[Element]:
    """The text, or only its letters that show, so that no copy of it lies unseen off the page."""
    size, shown, every = float(text.attrib["font-size"]), [], True
    for x, y, degrees, letters in subset.stretches(text, fonts):
        cos, sin = subset.turned(degrees)
        for letter in letters:
            wide = letter.advance * size
            corners = [(x + a * cos - b * sin, y + a * sin + b * cos) for a in (0, wide) for b in (-0.7 * size, 0)]
            if _meets(subset.box_round(corners, matrix), window):
                shown.append((letter.text, short(x), short(y), short(degrees)))
            else:
                every = False
            x, y = x + wide * cos, y + wide * sin
    if every or not shown:
        return [text] * every
    words, *places = zip(*shown, strict=True)
    part = Element("text", text.attrib | dict(zip(("x", "y", "rotate"), map(" ".join, places), strict=True)))
    part.text = "".join(words)
    return [part]


def _meets(box: Box, window: Box) -> bool:
    return box[0] < window[2] and box[2] > window[0] and box[1] < window[3] and box[3] > window[1]


def _prune(group: Element, matrix: Matrix, window: Box, fonts: Fonts, reaches: dict[str, int]) -> None:
    kept = []
    for child in group:
        placed = subset.within(matrix, child)
        if child.tag == "text":
            kept += _letters_within(child, placed, window, fonts)
        elif child.tag == "use":
            (x, y), reach = subset.numbers(child, "x", "y"), reaches.get(child.attrib["href"], math.inf)
            corners = product((x - reach, x + reach), (y - reach, y + reach))
            kept += [child] * (math.isinf(reach) or _meets(subset.box_round(corners, placed), window))
        else:
            if "data-field" in child.attrib:
                left, top, right, bottom = subset.box_of(child[0] if len(child) else child, placed)
                if min(left - window[0], top - window[1], window[2] - right, window[3] - bottom) < 0:
                    del child.attrib["data-field"]
            elif child.tag == "g":
                _prune(child, placed, window, fonts, reaches)
            kept.append(child)
    group[:] = kept


def _seen_through(page: Page, window: Box, x: float, y: float, fonts: Fonts) -> str:
    """What lies in the window, with the page's corner moved to (x, y)."""
    root = subset.parse(page)
    reaches = {f"#{symbol.attrib['id']}": subset.reach(symbol) for symbol in root.iter("symbol")}
    _prune(root, subset.UNMOVED, window, fonts, reaches)
    left, top, right, bottom = window
    root.attrib = {"transform": f"translate({short(x)} {short(y)})", "clip-path": "url(#cut-out)"}
    outline = through([(left, top), (right, top), (right, bottom), (left, bottom)], closed=True)
    return f'<clipPath id="cut-out"><path d="{outline}"/></clipPath>{ElementTree.tostring(root, "unicode")}'


def halves(spread: Page, fonts: Fonts, bleed: float = 0) -> list[Page]:
    half = spread.width / 2
    return [
        spread._replace(
            width=half,
            svg=_seen_through(spread, (left - bleed, 0, left + half + bleed, spread.height), -left, 0, fonts),
        )
        for left in (0, half)
    ]


def _starts(long: float, room: float) -> list[float]:
    """Where each tile starts along one side. What room is spare goes into the overlaps."""
    if long <= room:
        return [(long - room) / 2]
    count = math.ceil((long - OVERLAP) / (room - OVERLAP))
    step = max((long - room) / (count - 1), room - 2 * OVERLAP)
    return [(long - room - step * (count - 1)) / 2 + step * index for index in range(count)]


def _overlap_marks(width: float, height: float, across: list[float], down: list[float], left: bool, top: bool) -> str:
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
    drawn = "".join(through(head, closed=True) for head in heads)
    dashed = f'fill="none" stroke="black" stroke-width="{HAIR}" stroke-dasharray="4 3"'
    return f'<path d="{drawn}"/><path d="{"".join(map(through, lines))}" {dashed}/>'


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
        window = (edge + left, edge + top, edge + left + width - 2 * MARGIN, edge + top + height - 2 * MARGIN)
        across = [MARGIN + after - left for after in lefts[column + 1 :][:1]]
        down = [MARGIN + after - top for after in tops[row + 1 :][:1]]
        label = f"{ascii_uppercase[row]}{column + 1}"
        if row or column:
            before = [f"{ascii_uppercase[row]}{column}"] * bool(column)
            before += [f"{ascii_uppercase[row - 1]}{column + 1}"] * bool(row)
            advice = f"{label}: cut on the dashes, and lay the edge between the arrows on {' and '.join(before)}."
            label = advice if fonts.width(advice, "italic", 7.5) < width * 0.7 else label
        drawn = _seen_through(page, window, MARGIN - window[0], MARGIN - window[1], fonts)
        drawn += _overlap_marks(width, height, across, down, column > 0, row > 0)
        made.append(Page(width, height, drawn + marks.text(label, MARGIN + 6, height - 22, "italic", 7.5)))
    return made
