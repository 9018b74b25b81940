"""Boxes that are drawn: the figure, and the panel, which is a figure with other boxes on it."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

from handbill.page import svg_reading
from handbill.page.items import Group, Item, Tag
from handbill.page.matrix import Matrix
from handbill.typeset.box import Box, Frame, Placed, Setting, check_room
from handbill.typeset.plate import Plate
from handbill.typeset.words import ALIGN

Drawing = Callable[[Plate], str]
_LEAST_SHARE = 0.75  # a picture shrinks this far rather than leave a hole in its column
_NO_WIDTH = 0.1  # a column that was left nothing, in which a drawing would divide by zero


class Described(NamedTuple):
    draw: Drawing
    description: str = ""  # for a screen reader


def drawn(figure: Described | None, setting: Setting, x: float, y: float, width: float, height: float) -> list[Item]:
    if not figure:
        return []
    group = Group(svg_reading.read(figure.draw(Plate(setting, width, height))), Matrix(x=x, y=y))
    return [Tag("figure", (group,), description=figure.description)]


@dataclass(eq=False, repr=False)
class Figure(Box):
    """Drawn after layout at its real size, so that its text and strokes are never scaled."""

    setting: Setting
    draw: Described | None
    height: float
    width: float | None = None
    least: float = 0
    align: str = "centre"
    ratio: float | None = None  # of width to height, for a picture, which may be up to `height` high

    def span(self) -> tuple[float, float]:
        return self.width or self.least, self.width or self.least

    def place(self, width: float, room: float) -> Placed:
        check_room("width", max(self.least, _NO_WIDTH) if self.draw else self.least, width)
        wide, tall = min(width, self.width or width), self.height
        if self.ratio:
            tall = min(wide / self.ratio, tall or math.inf, self.setting.page_room)
            tall = room if tall * _LEAST_SHARE <= room < tall else tall
            wide = tall * self.ratio

        def paint(x: float, y: float, height: float) -> list[Item]:
            return drawn(self.draw, self.setting, x + (width - wide) * ALIGN[self.align], y, wide, height)

        return self.if_room(Frame(tall, paint), room)


@dataclass(eq=False, repr=False)
class Panel(Box):
    """Padding round a box, with a drawing behind it. It always fills the height of its row."""

    setting: Setting
    box: Box
    draw: Described | None
    pad: tuple[float, float, float, float]  # top, right, bottom, left
    splits: str = "yes"  # as a last resort, or "freely". A frame can be drawn again overleaf, and a board cannot

    def span(self) -> tuple[float, float]:
        least, most = self.box.span()
        return least + self.pad[1] + self.pad[3], most + self.pad[1] + self.pad[3]

    def place(self, width: float, room: float) -> Placed:
        top, right, bottom, left = self.pad
        inner, rest = self.box.place(width - left - right, room - top - bottom)
        if inner is None or (rest and self.splits != "freely" and not (self.splits == "yes" and self.setting.cornered)):
            return None, self

        def paint(x: float, y: float, height: float) -> list[Item]:
            behind = drawn(self.draw, self.setting, x, y, width, height)
            return behind + inner.paint(x + left, y + top, height - top - bottom)

        frame = Frame(inner.height + top + bottom, paint, inner.grow, inner.give, fills=True, inserts=inner.inserts)
        return frame, replace(self, box=rest) if rest else None
