"""Boxes that draw nothing, and say what another box is: a cell, a place to link to, or a link."""

from dataclasses import dataclass, replace

from handbill.page import matrix
from handbill.page.items import Anchor, Item, Link, Role
from handbill.typeset.box import Box, Placed


@dataclass(eq=False, repr=False)
class Tagged(Box):
    box: Box
    role: Role
    continued: bool = False

    def __post_init__(self) -> None:
        self.holds_next = self.box.holds_next

    def span(self) -> tuple[float, float]:
        return self.box.span()

    def place(self, width: float, room: float) -> Placed:
        frame, rest = self.box.place(width, room)
        if frame is None:
            return None, self
        return frame.tagged(self.role, continued=self.continued), Tagged(rest, self.role, True) if rest else None


@dataclass(eq=False, repr=False)
class Linked(Box):
    """An anchor marks where its box starts, and a link covers every part of it."""

    box: Box
    anchor: str
    link: str
    term: str = ""  # for the index

    def __post_init__(self) -> None:
        self.holds_next = self.box.holds_next

    def span(self) -> tuple[float, float]:
        return self.box.span()

    def place(self, width: float, room: float) -> Placed:
        frame, rest = self.box.place(width, room)
        if frame is None:
            return None, self

        def paint(x: float, y: float, height: float) -> list[Item]:
            anchor = [Anchor(name, x, y) for name in self.anchor.split()] + [Anchor("", x, y, term=self.term)] * bool(
                self.term
            )
            link = [Link(self.link, matrix.Box(x, y, x + width, y + height))] if self.link else []
            return [*anchor, *frame.paint(x, y, height), *link]

        return frame._replace(paint=paint), replace(self, box=rest, anchor="", term="") if rest else None
