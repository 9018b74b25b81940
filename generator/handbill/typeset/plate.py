"""The plate that a figure is drawn on: its real size, and the means to letter it."""

import math
from collections.abc import Iterable, Sequence

from markupsafe import Markup

from handbill.errors import quoted
from handbill.page.items import Item, Spot, Text
from handbill.page.svg_writing import Writer
from handbill.typeset import marks
from handbill.typeset.box import SLACK, DoesNotFit, Setting, check_room
from handbill.typeset.pictograms import pictogram
from handbill.typeset.theme import FINE, HAIR, HEAVY, MEDIUM, SMALLEST_TYPE
from handbill.typeset.words import ALIGN, Paragraph, Run

_LEADING = 1.12


def _markup(*items: Item) -> Markup:
    return Markup(Writer().written(items))


class Plate:
    """Coordinates are real points from the top left corner. Type sizes are names, or sizes on Letter."""

    hair, fine, medium, heavy = HAIR, FINE, MEDIUM, HEAVY

    def __init__(self, setting: Setting, width: float, height: float) -> None:
        self._setting = setting
        self.w, self.h = width, height
        self.theme = setting.theme
        self.fonts = setting.fonts
        self.u = setting.theme.scale
        self.accent = setting.theme.accent
        self.folded = setting.folded  # whether a fold runs down the middle of the page

    def needs(self, width: float = 0, height: float = 0) -> str:
        """Refuse the paper if the plate is smaller than this, rather than draw one thing on another."""
        check_room("width", width, self.w)
        check_room("height", height, self.h)
        return ""

    def measure(self, words: object, font: str = "text", size: str | float = "body") -> float:
        return self.fonts.width(str(words), font, self.theme.size(size))

    def widest(self, texts: Iterable[object], font: str = "text", size: str | float = "body") -> float:
        return max((self.measure(words, font, size) for words in texts), default=0)

    def height_of(self, words: object, width: float, font: str = "text", size: str | float = "body") -> float:
        """The height that `note` needs for this text."""
        return (
            Paragraph(self._setting, [Run(str(words), font)], self.theme.size(size), leading=_LEADING)
            .whole(width)
            .height
        )

    def text(
        self,
        words: object,
        x: float,
        y: float,
        font: str = "text",
        size: str | float = "body",
        align: str = "left",
        width: float = math.inf,
        fill: str = "black",
    ) -> Markup:
        """One line on the baseline `y`, shrunk if need be to fit `width`."""
        points, ems = self.theme.size(size), self.fonts.width(str(words), font, 1)
        if points * ems > width + SLACK:
            points = math.floor(width / ems * 10) / 10
        if points < SMALLEST_TYPE:
            raise DoesNotFit(f"a drawing has no room for {quoted(words)}")
        return _markup(marks.text(str(words), x - points * ems * ALIGN[align], y, font, points, fill))

    def note(
        self,
        words: object,
        x: float,
        y: float,
        width: float,
        height: float,
        font: str = "text",
        size: str | float = "body",
        align: str = "centre",
        fill: str = "black",
    ) -> Markup:
        """Text wrapped into a rectangle and centred in its height, shrunk if need be."""
        points = self.theme.size(size)
        while True:
            words_set = Paragraph(self._setting, [Run(str(words), font)], points, align, _LEADING, fill=fill)
            frame = words_set.whole(width)
            smallest = points == SMALLEST_TYPE
            if frame.height <= height + SLACK and (smallest or words_set.span()[0] <= width):
                return _markup(*frame.paint(x, y + (height - frame.height) / 2, frame.height))
            if smallest:
                raise DoesNotFit(f"a drawing has no room for {quoted(words)}")
            points = max(SMALLEST_TYPE, points - 0.5)

    def lettering(
        self, words: str, spots: Sequence[Sequence[float]], font: str, points: float, fill: str = "black"
    ) -> Markup:
        """Text along a curve: each letter at its own `(x, y, degrees)`."""
        return _markup(Text(words, tuple(Spot(*spot) for spot in spots), font, points, fill))

    def pictogram(self, name: str, x: float, y: float, size: float, fill: str = "black", flip: bool = False) -> Markup:
        return Markup(pictogram(name, x, y, size, fill, flip))

    def check(self, x: float, y: float, size: float | None = None, shape: str = "box", slices: int = 6) -> Markup:
        return _markup(marks.check(shape, x, y, size or self.theme.check, slices))

    def writing_line(self, x: float, y: float, width: float) -> Markup:
        return _markup(marks.writing_line(x, y, width))
