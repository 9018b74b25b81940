"""What fits on a pack's own pages: its cover's title, and its prose."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from math import fsum
from typing import Literal, NamedTuple

from handbill.inputs.prose.pieces import Piece, Words
from handbill.typeset.fonts import Fonts
from handbill.typeset.plate import Plate

__all__ = ["column_widths", "passages", "title_size"]

_LONG_TITLE = 24.5  # ems: a longer one would take more than three lines at full size
_TERSE = 7  # ems: a column with nothing wider is not wrapped
_FONTS = {(False, False): "text", (True, False): "bold", (False, True): "italic", (True, True): "bold-italic"}


class Passage(NamedTuple):
    kind: Literal["columns", "wide", "page"]
    pieces: Sequence[Piece] = ()


def title_size(title: str, room: float, page_width: float, page_height: float, ruler: Plate) -> float:
    """As large as suits the cover, while its widest word stays well within `room`."""
    fonts = ruler.fonts
    share = 0.06 if fonts.width(title, "bold-caps", 1) > _LONG_TITLE else 0.105
    widest = max([1, *(fonts.width(word, "bold-caps", 1) for word in title.split())])
    return max(11, min(page_width * share, page_height * 0.075, room * 0.8 / widest))


def _wide(piece: Piece) -> bool:
    if picture := piece.picture:
        return piece.mark == "wide" or picture.width > 2.2 * picture.height
    return bool(piece.rows) and len(piece.rows[0]) > 3


def _passages(pieces: Sequence[Piece]) -> Iterator[Passage]:
    run: list[Piece] = []
    for piece in pieces:
        if piece.kind == "page":
            yield from (Passage("columns", run), Passage("page"))
            run = []
        elif _wide(piece):
            heading = [run.pop()] if run and run[-1].kind == "heading" else []
            yield from (Passage("columns", run), Passage("wide", [*heading, piece]))
            run = []
        else:
            run.append(piece)
    yield Passage("columns", run)


def passages(pieces: Sequence[Piece]) -> list[Passage]:
    """Prose runs down the columns. A wide table or picture runs across them, and takes its heading with it."""
    return [passage for passage in _passages(pieces) if passage.pieces or passage.kind == "page"]


def _widest_line(words: Words, fonts: Fonts) -> float:
    lines = (spans for broken, spans in groupby(words, lambda span: span.text == "\n") if not broken)
    widths = (fsum(fonts.width(span.text, _FONTS[span.bold, span.italic], 1) for span in line) for line in lines)
    return max(widths, default=0)


def column_widths(rows: Sequence[Sequence[Words]], ruler: Plate) -> list[str]:
    """Terse columns take what they need. The others, and always the widest, share the rest."""
    widths = [max(_widest_line(cell, ruler.fonts) for cell in column) for column in zip(*rows, strict=False)]
    return ["*" if width > _TERSE or at == widths.index(max(widths)) else "auto" for at, width in enumerate(widths)]
