"""Text with something at its side: a list's label, or a picture that it runs round."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from handbill.page.items import Item, Role
from handbill.typeset.book.prose import Inset, Prose
from handbill.typeset.box import SLACK, Box, Frame, Placed, Setting
from handbill.typeset.stacks import Stack

_NARROWEST_BESIDE = 85  # points of text


@dataclass(eq=False, repr=False)
class Labelled(Box):
    """A list's item, or a footnote. Unlike a row, it splits wherever its body can."""

    label: Box | None
    body: Box
    indent: float
    gap: float
    role: Role = "item"
    continued: bool = False

    def span(self) -> tuple[float, float]:
        least, most = self.body.span()
        return least + self.indent, most + self.indent

    def place(self, width: float, room: float) -> Placed:
        body, rest = self.body.place(width - self.indent, room)
        label = self.label.whole(self.indent - self.gap).tagged("label") if self.label else None
        if body is None or (label and label.height > room + SLACK):
            return None, self
        body = body.tagged("item body", continued=self.continued) if self.role == "item" else body

        def paint(x: float, y: float, _: float) -> list[Item]:
            return [*(label.paint(x, y, label.height) if label else ()), *body.paint(x + self.indent, y, body.height)]

        frame = Frame(max(body.height, label.height if label else 0), paint, inserts=body.inserts)
        more = replace(self, label=None, body=rest, continued=True) if rest else None
        return frame.tagged(self.role, continued=self.continued), more


@dataclass(eq=False, repr=False)
class _Narrowed(Box):
    box: Box
    inset: Inset

    def place(self, width: float, room: float) -> Placed:
        frame, rest = self.box.place(width - sum(self.inset), room)
        if frame is None:
            return None, self
        return frame._replace(paint=lambda x, y, height: frame.paint(x + self.inset.left, y, height)), rest


@dataclass(eq=False, repr=False)
class Beside(Box):
    """A box at one side, and others that run round it. If they would be too narrow, they go under it."""

    setting: Setting
    aside: Box
    boxes: Sequence[Box]
    wide: float
    on_the_left: bool
    gap: float
    _shaped: dict[float, Stack] = field(default_factory=dict, init=False)

    def span(self) -> tuple[float, float]:
        return Stack(self.setting, [self.aside, *self.boxes]).span()

    def _text(self, width: float, height: float) -> Stack:
        if width not in self._shaped:
            inset, boxes = Inset(self.wide + self.gap) if self.on_the_left else Inset(0, self.wide + self.gap), []
            for box in self.boxes:
                if height > SLACK:
                    if isinstance(box, Prose):
                        box = box.beside(inset, math.ceil(height / box.step))
                    else:
                        box = _Narrowed(box, inset)
                    height -= box.whole(width).height
                boxes.append(box)
            self._shaped[width] = Stack(self.setting, boxes)
        return self._shaped[width]

    def place(self, width: float, room: float) -> Placed:
        aside = self.aside.whole(min(self.wide, width))
        if width - self.wide - self.gap < _NARROWEST_BESIDE or aside.height > self.setting.page_room * 0.8:
            spare = max(0, width - self.wide) / 2
            above = _Narrowed(self.aside, Inset(spare, spare))
            return Stack(self.setting, [above, Stack(self.setting, self.boxes)], self.gap / 2).place(width, room)
        clear = aside.height + self.gap / 2
        text, rest = self._text(width, clear).place(width, room)
        if text is None or aside.height > room or (rest and text.height < clear):
            return None, self

        def paint(x: float, y: float, _: float) -> list[Item]:
            left = x if self.on_the_left else x + width - self.wide
            return [*aside.paint(left, y + 2, aside.height), *text.paint(x, y, text.height)]

        return Frame(max(text.height, min(clear, room)), paint, inserts=aside.inserts + text.inserts), rest
