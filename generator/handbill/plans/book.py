"""What fits on a pack's own pages: its cover's title, and its prose. Lengths are a layout's points."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, takewhile
from math import fsum
from typing import Any, NamedTuple

from handbill.inputs.pictures import WIDE
from handbill.inputs.prose.articles import Article
from handbill.inputs.prose.pieces import Piece, Span, Words, every_piece, plain
from handbill.typeset.fonts import Fonts
from handbill.typeset.plate import Plate

__all__ = [
    "blocks",
    "chapter_size",
    "column_widths",
    "contents",
    "is_short",
    "label_width",
    "picture_width",
    "stops_across",
    "title_size",
]

_LONG_TITLE = 24.5  # ems: a longer one would take more than three lines at full size
_TERSE = 7  # ems: a column with nothing wider is not wrapped
_SHORT = 290  # ems: so few words look silly in two columns
_CELL_GAP = 0.7  # ems
_FLOAT = 0.42  # of its column, unless the writer says
_LONG_TABLE = 13
_THINGS = {"box": 1.4, "clock": 1.4, "pictogram": 1.2, "blank": 0.5}  # ems, for each of its parts
_FONTS = {(False, False): "text", (True, False): "bold", (False, True): "italic", (True, True): "bold-italic"}
# The lines above and below each kind of piece.
_SPACES = {"heading": (0.8, 0.15), "list": (0.3, 0.3), "paragraph": (0.3, 0.3), "rule": (0.2, 0.2), "lines": (0, 0.5)}


class Block(NamedTuple):
    piece: Piece
    above: float = 0  # in lines
    below: float = 0
    wide: bool = False
    floats: bool = False
    whole: bool = False
    on_grid: bool = False
    indented: bool = False
    initial: int = 0  # the lines that its first letter drops through
    leads_on: bool = False  # whether it introduces the next
    beside: Sequence["Block"] = ()  # what runs round it


def title_size(title: str, room: float, page_width: float, page_height: float, ruler: Plate) -> float:
    """As large as suits the cover, while its widest word stays well within `room`."""
    fonts = ruler.fonts
    share = 0.06 if fonts.width(title, "bold-caps", 1) > _LONG_TITLE else 0.105
    widest = max([1, *(fonts.width(word, "bold-caps", 1) for word in title.split())])
    return max(11, min(page_width * share, page_height * 0.075, room * 0.8 / widest))


def chapter_size(title: str, room: float, ruler: Plate) -> float:
    """It shrinks some way to stay on one line."""
    return max(18, min(29, math.floor(room / max(1, ruler.fonts.width(title, "bold-caps", 1)) * 0.99)))


class ContentsRow(NamedTuple):
    words: str
    page: int
    depth: int = 0
    pictogram: str = ""
    hook: str = ""


class Contents(NamedTuple):
    rows: list[ContentsRow]
    roomy: bool  # whether each entry has room for a large pictogram and its hook
    columns: int
    air: float  # above each entry


def contents(parts: Sequence[Any], headings: Mapping[int, Sequence[Any]], width: float, height: float) -> Contents:
    """Lesser subheadings are listed too, if that still takes only one page."""
    rows, group = [], ""
    for page, at, part in parts:
        rows += [ContentsRow(part.group, page, 0, part.pictogram)] * (part.group not in ("", group))
        if group := part.group:
            rows.append(ContentsRow(part.title, page, 1))
            continue
        rows.append(ContentsRow(part.title, page, 0, part.pictogram or "scroll-unfurled", part.hook))
        rows += (ContentsRow(one.words, one.page, one.depth) for one in headings.get(at, ()) if one.depth <= 2)
    room, most_columns = height - 80, 1 + (width >= 360)

    def needs(top: float) -> float:
        return fsum(14 if row.depth else top for row in rows)

    if needs(23) > room * most_columns:
        rows = [row for row in rows if row.depth <= 1]
    roomy = width > 260 and needs(38) < room
    spare = (room - needs(32 if roomy else 14)) / sum(not row.depth for row in rows)
    columns = 1 if needs(19) < room else most_columns
    return Contents(rows, roomy, columns, 8 if columns > 1 else max(3, min(spare, 16 if roomy else 9)))


def _ems(span: Span, fonts: Fonts) -> float:
    if span.kind in _THINGS:
        return _THINGS[span.kind] * (span.parts if span.kind in ("box", "blank") else 1)
    return fonts.width(span.text.replace("\n", " "), _FONTS[span.bold, span.italic], 1)


def _widest_line(words: Words, fonts: Fonts) -> float:
    lines = (spans for broken, spans in groupby(words, lambda span: span.text == "\n") if not broken)
    return max((fsum(_ems(span, fonts) for span in line) for line in lines), default=0)


def is_short(articles: Sequence[Article], ruler: Plate) -> bool:
    length = 0.0
    for piece in every_piece(piece for article in articles for piece in article.pieces):
        cells = (piece.words, *(cell for row in piece.rows for cell in row))
        length += fsum(_ems(span, ruler.fonts) for words in cells for span in words)
        if length >= _SHORT or piece.kind in ("picture", "column"):
            return False
    return True


def _natural(rows: Sequence[Sequence[Words]], fonts: Fonts) -> list[float]:
    return [max(_widest_line(cell, fonts) for cell in column) for column in zip(*rows, strict=False)]


def column_widths(rows: Sequence[Sequence[Words]], ruler: Plate) -> list[str]:
    """Terse columns take what they need, and the others share the rest. Many that are all brief are all alike."""
    widths = _natural(rows, ruler.fonts)
    if len(widths) > 3 and max(widths) < 2.5 * max(min(widths), 1.5) <= 2.5 * _TERSE:
        return ["*"] * len(widths)
    shares = (f"{math.sqrt(max(1, width)):.1f}*" for width in widths)
    widest = widths.index(max(widths))
    return [share if widths[at] > _TERSE or at == widest else "auto" for at, share in enumerate(shares)]


def label_width(items: Sequence[Piece], size: float, ruler: Plate) -> float:
    """From a list's edge to its words."""
    numbers = max(ruler.fonts.width(item.mark, "bold", size) for item in items)
    signs = max(ruler.theme.tally / ruler.u + 3 if item.words else size * 0.75 for item in items)
    return max(numbers + 1, signs) + size * 0.4


def picture_width(piece: Piece, room: float, tallest: float, ruler: Plate) -> float:
    side, share, width, height = piece.placing
    assert piece.picture
    asked = (width or height * piece.picture.width / piece.picture.height) / ruler.u or share * room
    wanted = max(12, asked or room * (_FLOAT if side in ("left", "right") else 1))
    return min(room, wanted, tallest * piece.picture.width / piece.picture.height)


def stops_across(stops: Sequence[Piece], room: float, size: float, ruler: Plate) -> int:
    """How many of a track's boxes go in a row: as many as have room for their words, in rows of one length."""
    texts = [plain(piece.words) for piece in every_piece(stops)]
    word = max((ruler.fonts.width(word, "bold", size) for text in texts for word in text.split()), default=0)
    least = max(word, min(7 * size, max(ruler.fonts.width(text, "text", size) for text in texts) / 2.5), 14) + 17
    return math.ceil(len(stops) / math.ceil(len(stops) / max(1, int(room / least))))


def _is_wide(piece: Piece, column: float, size: float, ruler: Plate) -> bool:
    side, _, width, _ = piece.placing
    if piece.picture and not side:
        long = piece.picture.width > WIDE * piece.picture.height and not piece.placing.share
        return width / ruler.u > 1.5 * column if width else long
    if piece.kind == "track" and not side:
        return stops_across(piece.inside, column, size * 0.85, ruler) * 2 < len(piece.inside)
    if piece.kind == "table" and len(piece.rows[0]) > 3 and not side:
        return fsum(width + _CELL_GAP for width in _natural(piece.rows, ruler.fonts)) * size * 0.85 > column * 1.15
    return side == "wide"


def _is_text(piece: Piece | None) -> bool:
    return bool(piece and piece.kind == "paragraph" and not piece.mark)


def _block(piece: Piece, before: Piece | None, after: Piece | None, column: float, size: float, ruler: Plate) -> Block:
    above, below = (0, 0) if _is_text(piece) else _SPACES.get(piece.kind, (0.55, 0.55))
    introduces = piece.kind == "paragraph" and after and after.kind in ("list", "table", "track", "clocks", "lines")
    return Block(
        piece,
        above + 0.2 * (piece.kind == "heading" and piece.level <= 2),
        below,
        wide=_is_wide(piece, column, size, ruler),
        floats=piece.kind == "picture" or (piece.kind, piece.mark) == ("box", "sidebar"),
        whole=piece.kind in ("box", "track", "clocks", "chart")
        or 0 < len(piece.rows) <= _LONG_TABLE
        or piece.mark == "stats",
        on_grid=_is_text(piece),
        indented=_is_text(piece) and _is_text(before),
        leads_on=bool(introduces) and _widest_line(piece.words, ruler.fonts) * size < 2.5 * column,
    )


def _round_pictures(found: list[Block]) -> Iterator[Block]:
    at = 0
    while at < len(found):
        block, at = found[at], at + 1
        if block.piece.picture and block.piece.placing.side in ("left", "right"):
            beside = list(takewhile(lambda one: one.piece.kind in ("paragraph", "list"), found[at : at + 6]))
            block = block._replace(beside=beside, above=0, below=0, floats=not beside, on_grid=True)
            at += len(beside)
        yield block


def blocks(
    pieces: Sequence[Piece], column: float, size: float, ruler: Plate, initial: bool = False, indents: bool = True
) -> list[Block]:
    """How each piece stands in a column so wide. What runs across the columns takes its heading with it."""
    around: list[Piece | None] = [None, *pieces, None]
    # A picture may float away from between two paragraphs.
    before = around[:1]
    for piece in pieces:
        before.append(before[-1] if piece.picture else piece)
    found = [_block(piece, before[at], around[at + 2], column, size, ruler) for at, piece in enumerate(pieces)]
    found = found if indents else [block._replace(indented=False) for block in found]
    for at in reversed(range(len(found) - 1)):
        if found[at + 1].wide and (found[at].piece.kind == "heading" or found[at].leads_on):
            found[at] = found[at]._replace(wide=True)
    first = next((at for at, block in enumerate(found[:3]) if block.piece.kind not in ("heading", "picture")), None)
    if initial and first is not None and _is_text(opening := found[first].piece):
        lines = _widest_line(opening.words, ruler.fonts) * size / column
        found[first] = found[first]._replace(initial=3 if lines > 2.2 else 2 if lines > 1 else 0)
    return list(_round_pictures(found))
