"""Pages put on the printer's sheets, so that they fold or cut into reading order; or trimmed for a print shop."""

from collections.abc import Sequence
from itertools import product

from handbill.export.pdf.sides import Side
from handbill.kit.geometry.paths import through
from handbill.page.items import Path, Style
from handbill.page.matrix import Box
from handbill.typeset.paper import Paper

_MARK, _MARK_GAP = 14, 6
_TICK_FROM = 18  # from the paper's edge: few printers reach nearer
_SHEET = 0.1 * 72 / 25.4  # the thickness of office paper
_THIN = 16  # pages: so few creep by less than a printer misses
_MINI = ((5, 4, 3, 2), (6, 7, 8, 1))  # the upper row is upside down

Line = list[tuple[float, float]]


def _ruled(lines: Sequence[Line], dashes: tuple[float, ...] = (), width: float = 0.3) -> Path:
    return Path("".join(map(through, lines)), Style("none", "black", width, "butt", dashes=dashes))


def trimmed(page: Side, bleed: float, crop_marks: bool, for_a_shop: bool = False) -> Side:
    start = max(bleed, _MARK_GAP)
    border = start + _MARK if crop_marks else bleed
    if not (border or for_a_shop):
        return page
    trim = Box(border, border, border + page.width, border + page.height)
    side = Side(page.width + 2 * border, page.height + 2 * border, (), page.bookmarks, bleed, trim)
    if not crop_marks:
        return side.holding(page, border, border)
    marks: list[Line] = []
    for (x, across), (y, down) in product(((border, -1), (trim.right, 1)), ((border, -1), (trim.bottom, 1))):
        marks += [[(x + across * start, y), (x + across * border, y)], [(x, y + down * start), (x, y + down * border)]]
    page = page.clipped(Box(-bleed, -bleed, page.width + bleed, page.height + bleed))
    return side.holding(page, border, border).marked(_ruled(marks))


def without_inner_bleed(page: Side, is_left: bool) -> Side:
    """Of a page that is trimmed already."""
    assert page.trim
    cut = 0 if is_left else page.bleed
    trim = page.trim._replace(left=page.trim.left - cut, right=page.trim.right - cut)
    return page.moved(-cut)._replace(width=page.width - page.bleed, trim=trim)


def creep(number: int, count: int) -> float:
    """How far the sheets round a page of a stapled booklet push it out from the fold."""
    return _SHEET * ((min(number, count + 1 - number) - 1) // 2) if count > _THIN else 0


def _for_reading(pages: Sequence[Side]) -> list[Side]:
    return [
        page._replace(placed=tuple(placed._replace(folio=folio) for placed in page.placed))
        for folio, page in enumerate(pages, 1)
    ]


def _laid(pages: Sequence[Side | None], sheet: Paper, columns: int) -> Side:
    """Row by row, each page touching the next, since A5 is a little less than half of A4."""
    page = next(filter(None, pages), None)
    side = Side(sheet.width, sheet.height)
    if page:
        left, top = (sheet.width - columns * page.width) / 2, (sheet.height - len(pages) // columns * page.height) / 2
        for index, one in enumerate(pages):
            if one:
                side = side.holding(one, left + index % columns * page.width, top + index // columns * page.height)
    return side


def booklet(pages: Sequence[Side], sheet: Paper, gatherings: Sequence[slice] = (slice(None),)) -> list[Side]:
    """Fronts and backs in turn, each gathering's outermost first, for a printer that turns a sheet like a page."""
    read = _for_reading(pages)
    pairs = [(some[-1 - at], some[at]) for some in map(read.__getitem__, gatherings) for at in range(len(some) // 2)]
    return [_laid(pair[::-1] if index % 2 else pair, sheet, 2) for index, pair in enumerate(pairs)]


def mini(pages: Sequence[Side], sheet: Paper) -> Side:
    pages = _for_reading(pages)
    upper, lower = ([pages[number - 1] for number in row] for row in _MINI)
    side = _laid([*(page.upside_down() for page in upper), *lower], sheet, 4)
    quarter, middle = sheet.width / 4, sheet.height / 2
    folds = [[(quarter * n, _TICK_FROM), (quarter * n, sheet.height - _TICK_FROM)] for n in (1, 2, 3)]
    folds += [[(_TICK_FROM, middle), (quarter, middle)], [(3 * quarter, middle), (sheet.width - _TICK_FROM, middle)]]
    cut = [
        [(quarter, middle), (3 * quarter, middle)],
        *([(x, middle - 5), (x, middle + 5)] for x in (quarter, 3 * quarter)),
    ]
    return side.marked(_ruled(folds, (0.6, 7)), _ruled(cut, width=0.6))


def to_cut_apart(pages: Sequence[Side], sheet: Paper, up: int, both_sides: bool) -> list[Side]:
    """With `both_sides`, each second page goes behind the one before it."""
    x, y = sheet.width / 2, sheet.height / 2
    cuts = [[(x, _TICK_FROM), (x, sheet.height - _TICK_FROM)]] + [[(_TICK_FROM, y), (sheet.width - _TICK_FROM, y)]] * (
        up > 2
    )
    step, sides = up * (1 + both_sides), []
    for start in range(0, len(pages), step):
        some = [*pages[start : start + step], *[None] * step][:step]
        sides.append(_laid(some[:: 1 + both_sides], sheet, 2).marked(_ruled(cuts, (4, 4))))
        if both_sides:
            sides.append(_laid([some[1::2][index ^ 1] for index in range(up)], sheet, 2))
    return sides


def for_duplex(sides: Sequence[Side], edge: str) -> list[Side]:
    """Backs are set for a sheet that turns about its upright edge. About the other, they must be upside down."""
    return [
        side.upside_down() if index % 2 and (edge == "long") == (side.width > side.height) else side
        for index, side in enumerate(sides)
    ]
