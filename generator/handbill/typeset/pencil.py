"""Boxes for the pencil: runs of things to tick, and lines to write on."""

import math
from dataclasses import dataclass, replace

from handbill.page.items import Item
from handbill.typeset import marks
from handbill.typeset.box import SLACK, Box, DoesNotFit, Frame, Placed
from handbill.typeset.words import ALIGN


@dataclass(eq=False, repr=False)
class Checks(Box):
    """Things to tick, which wrap a whole group at a time."""

    count: int
    shape: str
    size: float
    gap: float
    group: int = 5
    across: int | None = None  # the most on one line
    slices: int = 6
    align: str = "left"

    @property
    def _wide(self) -> float:
        return self.size * (0.72 if self.shape == "drop" else 1)

    def _left_of(self, index: int) -> float:
        between_groups = self.size * 0.3 if self.group > 1 else 0
        return index * (self._wide + self.gap) + index // self.group * between_groups

    def _width_of(self, count: int) -> float:
        return self._left_of(count - 1) + self._wide if count else 0

    def span(self) -> tuple[float, float]:
        most = min(self.count, self.across or self.count)
        return self._width_of(min(most, self.group)), self._width_of(most)

    def place(self, width: float, room: float) -> Placed:
        if not self.count:
            return Frame(0, lambda x, y, height: []), None
        across = min(self.count, self.across or self.count)
        while across and self._width_of(across) > width + SLACK:
            across = (across - 1) // self.group * self.group or across - 1
        if not across:
            raise DoesNotFit("a column is too narrow for its tick boxes")
        lines = math.ceil(self.count / across)
        if across >= self.group and not self.across:
            # As many lines, but even ones: twelve never fall as ten and two.
            across = min(across, math.ceil(self.count / lines / self.group) * self.group)
        step = self.size + self.gap
        if lines * step - self.gap > room + SLACK:
            lines = int((room + self.gap) // step)
            if lines < 1:
                return None, self
        count = min(self.count, lines * across)

        def paint(x: float, y: float, height: float) -> list[Item]:
            x += (width - self._width_of(across)) * ALIGN[self.align] + self._wide / 2
            spots = ((x + self._left_of(i % across), y + self.size / 2 + i // across * step) for i in range(count))
            return [marks.check(self.shape, *spot, self.size, self.slices) for spot in spots]

        rest = replace(self, count=self.count - count, across=across) if count < self.count else None
        return Frame(lines * step - self.gap, paint), rest


@dataclass(eq=False, repr=False)
class Lines(Box):
    """Lines to write on. Given spare height, it rules more of them."""

    count: int
    step: float

    def span(self) -> tuple[float, float]:
        return self.step, 4 * self.step

    def place(self, width: float, room: float) -> Placed:
        def paint(x: float, y: float, height: float) -> list[Item]:
            count = int((height + SLACK) // self.step)
            return [marks.writing_line(x, y + (i + 1) * self.step - 0.5, width) for i in range(count)]

        return self.if_room(Frame(self.count * self.step, paint), room)
