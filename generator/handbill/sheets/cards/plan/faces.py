"""A card's words and picture, fitted to its face. What does not fit goes on to a further card."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from math import fsum
from typing import NamedTuple

from handbill.errors import HandbillError, Mistake, quoted
from handbill.inputs.formats.blocks import Cell
from handbill.sheets.cards.card import OWN, Card
from handbill.typeset.fonts import Fonts
from handbill.typeset.plate import Plate
from handbill.typeset.words import Run, baseline, measure, wrap

__all__ = ["faces"]

_BORDER, _MARGIN = 14, 19  # from the cut to the picture, and to the text
_LEADING = 1.13
_SIZES = (12, 11, 10, 9.5, 9, 8.5, 8)  # on a poker card, in the order that they are tried
_LINE, _BOX, _PITCH = 18, 10.5, 12.3  # the pencil's measures, as on small paper
_MOST_CENTRED, _LONG_TITLE = 130, 35.5  # ems: more text is set flush left, and a longer title smaller
_UNIT = re.compile(r"(?<=\d) (?=(ft|lb|gp|hp)\b)")
_ARTICLE = re.compile(r"^(?:an?|the) (?=\w)", re.IGNORECASE)
_STYLES = {(False, False): "text", (True, False): "bold", (False, True): "italic", (True, True): "bold-italic"}


class Area(NamedTuple):
    x: float
    y: float
    w: float
    h: float


class Words(NamedTuple):
    text: str
    x: float
    y: float
    font: str
    size: float


class _Row(NamedTuple):
    """The least piece of a card's body, which is never split."""

    kind: str  # text, balloon, line or boxes
    height: float
    lines: Sequence[Sequence[Run]] = ()
    size: float = 0
    centred: bool = True
    boxes: int = 0


@dataclass
class Face:
    card: Card
    window: Area | None = None
    ribbon: Area | None = None
    balloon: Area | None = None
    words: list[Words] = field(default_factory=list)
    lines: list[tuple[float, float, float]] = field(default_factory=list)  # x, y and width
    boxes: list[tuple[float, float, float]] = field(default_factory=list)  # centre and size

    @property
    def initial(self) -> str:
        return next(filter(str.isalnum, _ARTICLE.sub("", self.card.name)), "?").upper()


def _height(rows: Sequence[_Row]) -> float:
    return fsum(row.height for row in rows)


class _Setter:
    def __init__(self, card: Card, deck: str, size: tuple[float, float], fonts: Fonts) -> None:
        self.card, self.deck, self.fonts = card, deck, fonts
        self.w, self.h = size
        self.wide = self.w > self.h  # an index card has its picture at the side
        self.scale = 1.12 if self.w * self.h > 60_000 else 1

    def _wrapped(self, runs: Sequence[Run], size: float, width: float) -> list[list[Run]]:
        return wrap(self.fonts, runs, size, width)

    def _evened(self, runs: Sequence[Run], size: float, width: float) -> list[list[Run]]:
        """Centred lines of like length, so that no word is left alone on the last."""
        lines = self._wrapped(runs, size, width)
        if len(lines) > 1 and measure(self.fonts, lines[-1], size) < width * 0.4:
            longest = max(self.fonts.width(word, run.font, size) for run in runs for word in run.text.split(" "))
            mean = fsum(measure(self.fonts, line, size) for line in lines) / len(lines)
            for narrower in (mean + size, mean + 2 * size, mean + 3 * size):
                if longest < narrower < width and len(evener := self._wrapped(runs, size, narrower)) == len(lines):
                    return evener
        return lines

    def _put(self, face: Face, lines: Sequence[Sequence[Run]], size: float, at: Area, centred: bool = True) -> None:
        step = size * _LEADING
        top = at.y + (at.h - step * len(lines)) / 2
        for number, line in enumerate(lines):
            x = at.x + (at.w - measure(self.fonts, line, size)) / 2 * centred
            for run in line:
                face.words.append(Words(run.text, x, top + number * step + baseline(size, step), run.font, size))
                x += self.fonts.width(*run, size)

    def _paragraph(self, cell: Cell, size: float, width: float, centred: bool) -> Iterator[_Row]:
        runs = [Run(_UNIT.sub("\u00a0", span.text), _STYLES[span.bold, span.italic]) for span in cell.spans]
        lines = (self._evened if centred else self._wrapped)(runs, size, width)
        yield from (_Row("text", size * _LEADING, [line], size, centred) for line in lines)
        yield _Row("text", size * 0.3)

    def _prose(self, size: float, width: float) -> list[_Row]:
        card, rows = self.card, []
        if card.holder:
            lines = self._evened([Run("Dealt to ", "italic"), Run(card.holder, "bold-caps")], size, width)
            rows += [*(_Row("text", size * _LEADING, [line], size) for line in lines), _Row("text", size * 0.25)]
        centred = fsum(self.fonts.width(cell.text, "text", 1) for cell in card.text) < _MOST_CENTRED
        rows += [row for cell in card.text for row in self._paragraph(cell, size, width, centred)]
        if card.example:
            lines = self._evened([Run(card.example.replace(" / ", "\n"), "bold-italic")], size, width - 14)
            lines += self._evened([Run(f"({card.meaning})", "text")], size, width - 14) if card.meaning else []
            rows.append(_Row("balloon", len(lines) * size * _LEADING + 16, lines, size))
        return rows

    def _pencil(self, width: float) -> list[_Row]:
        rows, size = [], 8.5 * self.scale
        across = min(10, int((width - 4) // _PITCH))
        tallies = [min(across, self.card.boxes - done) for done in range(0, self.card.boxes, across)]
        labelled = [(label, 0) for label in self.card.lines] + [
            (self.card.tally * (not at), n) for at, n in enumerate(tallies)
        ]
        for label, boxes in labelled:
            lines = self._wrapped([Run(label, "caps")], size, width)
            if self.fonts.width(label, "caps", size) > (width - 3 - boxes * _PITCH if boxes else width * 0.6):
                rows += [_Row("text", size * _LEADING, [line], size, centred=False) for line in lines]
                lines = [[]]
            rows.append(_Row("boxes" if boxes else "line", _LINE * self.scale, lines, size, boxes=boxes))
        return rows

    def _title(self, words: str, width: float) -> tuple[list[list[Run]], float]:
        ems = self.fonts.width(words, "bold-caps", 1) or 1
        size = max(10.5 if ems < _LONG_TITLE else 8, min(14 * self.scale, int((width - 1) / ems * 10) / 10))
        return self._evened([Run(words, "bold-caps")], size, width) if words else [], size

    def _foot(self, part: str, width: float) -> list[list[Run]]:
        words = " · ".join(filter(None, [self.deck, self.card.roll or str(self.card.number), part]))
        return self._wrapped([Run(words, "caps")], 7, width)

    def _column(self, pictured: bool) -> tuple[float, float]:
        left = _BORDER + 140 if self.wide and pictured else _MARGIN
        return left, self.w - _MARGIN - left

    def _room(self, title: str, pictured: bool, part: str) -> float:
        """For the picture and the body together."""
        width = self._column(pictured)[1]
        lines, size = self._title(title, width - 20)
        ribbon = len(lines) * size * _LEADING + 11 if lines else 6
        return self.h - 2 * _BORDER - ribbon - len(self._foot(part, width)) * 7 * _LEADING - 5

    def _face(self, title: str, rows: Sequence[_Row], picture: float | None, part: str = "") -> Face:
        face, (left, width) = Face(self.card), self._column(picture is not None)
        y = _BORDER + (picture or 0.0)
        if picture is not None:
            tall = self.h - 2 * _BORDER if self.wide else picture + 6
            face.window = Area(_BORDER, _BORDER, 130 if self.wide else self.w - 2 * _BORDER, tall)
        lines, size = self._title(title, width - 20)
        if lines:
            y += 0 if picture else 2
            face.ribbon = Area(left + 6.5, y, width - 13, len(lines) * size * _LEADING + 4)
            self._put(face, lines, size, face.ribbon)
            y += face.ribbon.h + (7 if picture else 5)
        else:
            y += 6
        foot = self._foot(part, width)
        bottom = self.h - _BORDER - len(foot) * 7 * _LEADING
        self._put(face, foot, 7, Area(left, bottom + 1, width, len(foot) * 7 * _LEADING))
        # Prose floats in the middle of what is spare, and the pencil's rows sink to the foot.
        spare = 0.0 if part else max(0, bottom - 5 - y - _height(rows))
        y += spare / 2
        for row in rows:
            if row.kind in ("line", "boxes"):
                y, spare = y + spare / 2, 0
            self._row(face, row, Area(left, y, width, row.height))
            y += row.height
        return face

    def _row(self, face: Face, row: _Row, at: Area) -> None:
        if row.kind == "text":
            self._put(face, row.lines, row.size, at, row.centred)
        elif row.kind == "balloon":
            face.balloon = Area(at.x, at.y + 1, at.w, at.h - 7)
            self._put(face, row.lines, row.size, face.balloon)
        else:
            middle = at.y + at.h - (7 if row.boxes else 3.5)
            self._put(face, row.lines, row.size, Area(at.x, middle, at.w, 0), centred=False)
            indent = measure(self.fonts, row.lines[0], row.size) + 3
            face.boxes += [(at.x + indent + 6.5 + n * _PITCH, middle, _BOX) for n in range(row.boxes)]
            face.lines += [(at.x + indent, at.y + at.h - 0.5, at.w - indent)] * (not row.boxes)

    def _on_one(self, pictured: bool) -> Face | None:
        """Larger type is worth having only while it leaves a good picture."""
        card, width = self.card, self._column(pictured)[1]
        room, pencil = self._room(card.name, pictured, ""), self._pencil(width)
        above = pictured and not self.wide
        least = (84 if card.spot else 46) * above
        for size in _SIZES[0 if card.kind == OWN else 2 :]:
            rows = self._prose(size * self.scale, width) + pencil
            spare = room - _height(rows)
            if spare >= max(least, above * self.h * (0.37 if size > 9.5 else 0.3 if size > 9 else 0)):
                most = self.h * (
                    1 if not rows else 0.46 if card.hatching or card.kind == OWN else 0.4 if card.spot else 0.37
                )
                picture = min(most, spare - 4 if spare - 4 >= least else spare) // 2 * 2 * above
                return self._face(card.name, rows, picture if pictured else None)
        return None

    def faces(self) -> list[Face]:
        card = self.card
        # With no pictogram a card shows its initial, but only if there is room.
        for pictured in [True] if card.pictogram else [True, False] if card.name else [False]:
            if face := self._on_one(pictured):
                return [face]
        width = self._column(bool(card.pictogram))[1]
        rows = self._prose(8.5 * self.scale, width) + self._pencil(width)
        picture = (0 if self.wide else 84 if card.spot else 46) if card.pictogram else None
        parts: list[list[_Row]] = [[]]
        whole = self._room(card.name, bool(card.pictogram), "card 888 of 888")
        room = whole - (picture or 0)
        if room < 0 or any(row.height > whole for row in rows):
            what = (
                f"{quoted(card.name)} has no room for its text. Shorten its name or the title, or choose a larger size."
            )
            raise HandbillError(Mistake("--size", what))
        for row in rows:
            if row.height > room and (row.lines or row.kind != "text"):
                parts.append([])
                room = whole
            parts[-1].append(row)
            room -= row.height
        # A further index card keeps its picture, since the lines were broken to fit beside it.
        later = picture if self.wide else None
        return [
            self._face(card.name, part, later if at else picture, f"card {at + 1} of {len(parts)}")
            for at, part in enumerate(parts)
        ]


def faces(cards: Sequence[Card], deck: str, size: tuple[float, float], ruler: Plate) -> list[Face]:
    """`deck` is a name for them all, in place of each card's own."""
    return [face for card in cards for face in _Setter(card, deck or card.deck, size, ruler.fonts).faces()]
