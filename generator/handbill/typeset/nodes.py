"""An element of a layout, with the means to read its attributes and its children."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from xml.etree.ElementTree import Element

from handbill.errors import LayoutError
from handbill.page.svg_reading import colour
from handbill.typeset.box import Box, Setting
from handbill.typeset.figures import Described, Drawing
from handbill.typeset.stacks import Stack
from handbill.typeset.words import ALIGN, LINE_BREAK, Paragraph, Run

STYLED = {
    "b": {"text": "bold", "italic": "bold-italic", "caps": "bold-caps"},
    "i": {"text": "italic", "italic": "text", "bold": "bold-italic", "caps": "italic", "bold-caps": "bold-italic"},
    "caps": {"text": "caps", "italic": "caps", "bold": "bold-caps", "bold-italic": "bold-caps"},
}
INLINE = {*STYLED, "br", "folio"}

Reader = Callable[["Node"], Box]


class Node:
    """An element's attributes, taken one by one so that a misspelt one is noticed."""

    def __init__(self, element: Element, setting: Setting, figures: Sequence[Drawing], read: Reader) -> None:
        self.element, self.setting, self.theme = element, setting, setting.theme
        self._figures, self._read = figures, read
        self.unread = dict(element.attrib)

    def child(self, element: Element) -> "Node":
        return Node(element, self.setting, self._figures, self._read)

    def box(self) -> Box:
        return self._read(self)

    def flag(self, name: str) -> bool:
        return self.word(name, "no", ("yes", "no")) == "yes"

    def word(self, name: str, default: str = "", among: Collection[str] = ()) -> str:
        value = self.unread.pop(name, default)
        if among and value not in among:
            raise LayoutError(f"<{self.element.tag} {name}='{value}'>: use one of {', '.join(among)}")
        return value

    def number(self, name: str) -> float | None:
        value = self.word(name)
        return float(value) if value else None

    def length(self, name: str, default: float = 0) -> float:
        return float(self.word(name) or default) * self.theme.scale

    def gap(self, name: str, default: float) -> float:
        return self.length(name, default) * self.theme.air

    def counts(self, name: str) -> list[int]:
        return [int(count) for count in self.word(name, "2 1").split()]

    def widths(self, count: int) -> list[str | float]:
        typed = self.word("widths").split() or ["*"] * count
        if len(typed) != count:
            raise LayoutError(f"<{self.element.tag}> has {len(typed)} widths for {count} columns")
        return [width if width == "auto" or width.endswith("*") else float(width) * self.theme.scale for width in typed]

    def drawing(self) -> Described | None:
        key, description = self.word("draw"), " ".join(self.word("alt").split())
        return Described(self._figures[int(key)], description) if key else None

    def boxes(self) -> list[Box]:
        if "".join([self.element.text or "", *(child.tail or "" for child in self.element)]).strip():
            raise LayoutError(f"<{self.element.tag}> holds loose text; put it in a <paragraph>")
        return [self.child(child).box() for child in self.element]

    def stack(self) -> Stack:
        return Stack(self.setting, self.boxes(), self.gap("gap", 4), self.length("spread"))

    def paragraph(
        self, font: str = "text", size: str = "body", align: str = "left", fill: str = "black", level: int = 0
    ) -> Paragraph:
        least, fill = self.word("shrink"), self.word("fill", fill)
        return Paragraph(
            self.setting,
            list(self._runs(self.element, self.word("font", font))),
            self.theme.size(self.word("size", size)),
            self.word("align", align, ALIGN),
            self.number("leading") or Paragraph.leading,
            self.theme.size(least) if least else None,
            self.theme.accent if fill == "accent" else colour(fill),
            int(self.word("level", str(level))),
        )

    def words(self, name: str, font: str, size: str, align: str = "left") -> Paragraph | None:
        text = self.word(name)
        return Paragraph(self.setting, [Run(text, font)], self.theme.size(size), align) if text else None

    def _runs(self, element: Element, font: str) -> Iterator[Run]:
        yield Run(one_line(element.text), font)
        for child in element:
            if child.tag not in INLINE:
                raise LayoutError(f"<{child.tag}> cannot go inside <{element.tag}>")
            if child.tag in STYLED:
                yield from self._runs(child, STYLED[child.tag].get(font, font))
            else:
                yield Run(LINE_BREAK if child.tag == "br" else self.setting.folio, font)
            yield Run(one_line(child.tail), font)

    def done(self) -> None:
        if self.unread:
            raise LayoutError(f"<{self.element.tag}> has no attribute {', '.join(self.unread)}")


def one_line(text: str | None) -> str:
    return re.sub(r"[ \t\r\n]+", " ", text or "")
