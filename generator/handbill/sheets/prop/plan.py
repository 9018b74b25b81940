"""How large a prop's writing can be."""

from collections.abc import Sequence
from typing import NamedTuple

from handbill.sheets.prop.things import Slip
from handbill.typeset.plate import Plate

__all__ = ["board", "height", "largest", "size_for"]

_NOTE_LEADING = 1.12  # what a plate measures by
# A slip's heading and words, and the size at which those look as large as the others.
_HANDS = (
    ("blackletter", "hand", 1.0),
    ("poster", "text", 1.1),
    ("hand", "italic", 1.16),
    ("bold-caps", "hand", 0.96),
    ("poster", "poster", 1.05),
)


def height(ruler: Plate, lines: Sequence[str], width: float, font: str, size: float, leading: float) -> float:
    """An empty line is half as high as the others."""
    written = sum(ruler.height_of(line, width * ruler.u, font, size) for line in lines if line) / ruler.u
    return written / _NOTE_LEADING * leading + list(lines).count("") * size * leading / 2


def size_for(
    ruler: Plate, lines: Sequence[str], width: float, room: float, font: str, most: int, least: int, leading: float
) -> int:
    """The largest size that fits the room, or else the least."""
    return next((n for n in range(most, least, -1) if height(ruler, lines, width, font, n, leading) <= room), least)


def largest(ruler: Plate, words: str, width: float, font: str, most: float) -> float:
    """Display type fills one line, unless that would make it small."""
    fitting = width * ruler.u * 98 / max(1, ruler.measure(words, font, 100))
    return round(min(most, fitting if fitting > most / 3 else max(14, min(most / 3, fitting * 1.7))), 1)


class Pinned(NamedTuple):
    slip: Slip
    heading_font: str
    font: str
    size: float
    top: float  # the height of its heading
    height: float


def _pinned(ruler: Plate, slip: Slip, hand: int, width: float, size: float) -> Pinned:
    heading_font, font, share = _HANDS[hand % len(_HANDS)]
    top = height(ruler, [slip.heading], width, heading_font, size * share * 1.4, 1.2) if slip.heading else 0
    words = height(ruler, [slip.words], width, font, size * share, _NOTE_LEADING)
    return Pinned(slip, heading_font, font, size * share, top, top + words + 50)


def board(ruler: Plate, slips: Sequence[Slip], columns: int, width: float, room: float) -> list[list[Pinned]]:
    """Rows of slips, in the largest writing that keeps them to a page. `width` is that of a slip's words."""
    for size in range(22, 10, -1):
        every = [_pinned(ruler, slip, at, width, size) for at, slip in enumerate(slips)]
        # Those of a height share a row, which wastes the least of the board.
        every.sort(key=lambda one: -one.height)
        rows = [every[at : at + columns] for at in range(0, len(every), columns)]
        if sum(row[0].height for row in rows) <= room:
            break
    return [row[:: -1 if at % 2 else 1] for at, row in enumerate(rows[1::2] + rows[::2])]
