"""Boxes that arrange other boxes: down the page, across it, in a grid, and flowing through columns."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import fsum

from handbill.page.items import Item
from handbill.typeset.box import SLACK, Box, Frame, Insert, Placed, Setting, column_count, share_height, share_width

VALIGN = {"top": 0.0, "middle": 0.5, "bottom": 1.0}
_LAST_CLAIM = 0.001  # gaps widen only when nothing else wants the height


def _inserts_of(frames: Sequence[Frame]) -> tuple[Insert, ...]:
    return tuple(insert for frame in frames for insert in frame.inserts)


def stacked(frames: Sequence[Frame], gap: float, spread: float = 0) -> Frame:
    """Frames one below another. Each gap may widen by `spread`."""
    gaps = max(0, len(frames) - 1)
    natural = fsum(frame.height for frame in frames) + gap * gaps

    def paint(x: float, y: float, height: float) -> list[Item]:
        heights = share_height(frames, height - natural)
        step = min(gap + spread, (height - fsum(heights)) / gaps) if gaps else 0
        drawn: list[Item] = []
        for frame, tall in zip(frames, heights, strict=True):
            drawn += frame.paint(x, y, tall)
            y += tall + max(gap, step)
        return drawn

    grow = fsum(frame.grow for frame in frames) or (_LAST_CLAIM if spread else 0)
    give = fsum(frame.give for frame in frames if frame.grow) + spread * gaps
    return Frame(natural, paint, grow, give, inserts=_inserts_of(frames))


def side_by_side(frames: Sequence[Frame | None], widths: Sequence[float], gap: float, valign: str) -> Frame:
    """Frames across the page. Those that can grow are stretched to the tallest."""
    present = [frame for frame in frames if frame]
    natural = max((frame.height for frame in present), default=0)

    def paint(x: float, y: float, height: float) -> list[Item]:
        drawn: list[Item] = []
        for frame, width in zip(frames, widths, strict=False):
            if frame:
                tall = height if frame.fills else min(height, frame.height + frame.give)
                drawn += frame.paint(x, y + (height - tall) * VALIGN[valign], tall)
            x += width + gap
        return drawn

    reach = max([natural] + [frame.height + frame.give for frame in present if frame.grow])
    grow = max((frame.grow for frame in present), default=0)
    return Frame(natural, paint, grow, reach - natural, inserts=_inserts_of(present))


@dataclass(eq=False, repr=False)
class Stack(Box):
    setting: Setting
    boxes: Sequence[Box]
    gap: float = 0
    spread: float = 0

    def span(self) -> tuple[float, float]:
        spans = [box.span() for box in self.boxes] or [(0, 0)]
        return max(least for least, _ in spans), max(most for _, most in spans)

    def place(self, width: float, room: float) -> Placed:
        frames: list[Frame] = []
        left: list[Box] = []
        for index, box in enumerate(self.boxes):
            frame, rest = box.place(width, room)
            if frame is None:
                while index and self.boxes[index - 1].holds_next and not self.setting.cornered:
                    index -= 1
                frames, left = frames[:index], list(self.boxes[index:])
                break
            frames.append(frame)
            room -= frame.height + self.gap
            if rest:
                left = [rest, *self.boxes[index + 1 :]]
                break
        if left and not frames:
            return None, self
        return stacked(frames, self.gap, self.spread), replace(self, boxes=left) if left else None


@dataclass(eq=False, repr=False)
class Row(Box):
    """Boxes across the page. If a shared column would be narrower than `least`, they go down it instead."""

    setting: Setting
    boxes: Sequence[Box]
    columns: Sequence[str | float]
    gap: float = 0
    valign: str = "top"
    least: float = 0

    def span(self) -> tuple[float, float]:
        pairs = zip(self.boxes, self.columns, strict=False)
        spans = [box.span() if isinstance(column, str) else (column, column) for box, column in pairs]
        gaps = self.gap * (len(self.columns) - 1)
        return fsum(least for least, _ in spans) + gaps, fsum(most for _, most in spans) + gaps

    def place(self, width: float, room: float) -> Placed:
        widths = share_width(self.columns, lambda i: self.boxes[i].span(), width - self.gap * (len(self.columns) - 1))
        shared = [wide for wide, column in zip(widths, self.columns, strict=True) if str(column).endswith("*")]
        if min(shared, default=math.inf) < self.least - SLACK:
            return Stack(self.setting, self.boxes, self.gap / 2).place(width, room)
        placed = [box.place(wide, room) for box, wide in zip(self.boxes, widths, strict=False)]
        frames = [frame for frame, _ in placed]
        if not any(rest for _, rest in placed):
            return side_by_side(frames, widths, self.gap, self.valign), None
        # Columns that part at different places are hard to follow, so a row splits only as a last resort.
        if not self.setting.cornered or not any(frame and frame.height for frame in frames):
            return None, self
        rests = [rest or Stack(self.setting, []) for _, rest in placed]
        return side_by_side(frames, widths, self.gap, "top"), Row(self.setting, rests, widths, self.gap)


@dataclass(eq=False, repr=False)
class Grid(Box):
    """Cells of one width, in as many of the allowed columns as fit."""

    setting: Setting
    boxes: Sequence[Box]
    allowed: Sequence[int]
    least: float
    gap: float
    row_gap: float
    valign: str = "top"
    even: bool = False  # every row as tall as the tallest

    def span(self) -> tuple[float, float]:
        least, most = Stack(self.setting, self.boxes).span()
        fewest, count = self.allowed[-1], self.allowed[0]
        return least * fewest + self.gap * (fewest - 1), max(most, self.least) * count + self.gap * (count - 1)

    def place(self, width: float, room: float) -> Placed:
        count = column_count(self.allowed, self.least, self.gap, width)
        wide = (width - self.gap * (count - 1)) / count
        cells = self.boxes
        if self.even and not self.setting.cornered:
            frames = [box.whole(wide) for box in cells]
            tallest = max((frame.height for frame in frames), default=0)
            cells = [_Set(box, frame, tallest) for box, frame in zip(cells, frames, strict=True)]
        rows = [
            Row(self.setting, cells[i : i + count], [wide] * count, self.gap, self.valign)
            for i in range(0, len(cells), count)
        ]
        return Stack(self.setting, rows, self.row_gap).place(width, room)


@dataclass(eq=False, repr=False)
class _Set(Box):
    """A cell that is placed already, and padded to a height."""

    box: Box
    frame: Frame
    height: float

    def place(self, width: float, room: float) -> Placed:
        if self.height > room + SLACK:
            return None, self.box
        return self.frame._replace(height=self.height), None


@dataclass(eq=False, repr=False)
class Flow(Box):
    """One box run down several columns, which end level on its last page."""

    box: Box
    allowed: Sequence[int]
    least: float
    gap: float

    def span(self) -> tuple[float, float]:
        least, most = self.box.span()
        return least, most * self.allowed[0] + self.gap * (self.allowed[0] - 1)

    def _poured(self, count: int, width: float, room: float) -> tuple[list[Frame], Box | None]:
        frames: list[Frame] = []
        rest: Box | None = self.box
        while rest and len(frames) < count:
            frame, rest = rest.place(width, room)
            if frame is None:
                break
            frames.append(frame)
        return frames, rest

    def place(self, width: float, room: float) -> Placed:
        count = column_count(self.allowed, self.least, self.gap, width)
        wide = (width - self.gap * (count - 1)) / count
        frames, rest = self._poured(count, wide, room)
        if not frames:
            return None, self
        if not rest and count > 1:
            low = fsum(frame.height for frame in frames) / count * 0.85
            while (high := max(frame.height for frame in frames)) - low > 2:
                middle = (low + high) / 2
                shorter, over = self._poured(count, wide, middle)
                frames, low = (frames, middle) if over else (shorter, low)
        return _stretched_alike(frames, wide, self.gap), replace(self, box=rest) if rest else None


def _stretched_alike(columns: Sequence[Frame], width: float, gap: float) -> Frame:
    """Each column takes the same share of what it could stretch, so that rows line up from one to the next."""
    across = side_by_side(columns, [width] * len(columns), gap, "top")
    if any(column.fills or math.isinf(column.give) for column in columns):
        return across

    def paint(x: float, y: float, height: float) -> list[Item]:
        share = min([1.0] + [(height - column.height) / column.give for column in columns if column.give])
        return [
            item
            for number, column in enumerate(columns)
            for item in column.paint(x + number * (width + gap), y, column.height + share * column.give)
        ]

    return across._replace(paint=paint)


@dataclass(eq=False, repr=False)
class Fitted(Box):
    """What any box may ask for: to grow, to stay whole, or to stay with the next."""

    setting: Setting
    box: Box
    grow: float | None
    give: float | None
    keep: str
    tall: float = 0  # it is stretched to this height, as far as it can be

    def __post_init__(self) -> None:
        self.holds_next = self.keep == "next" or self.box.holds_next

    def span(self) -> tuple[float, float]:
        return self.box.span()

    def place(self, width: float, room: float) -> Placed:
        frame, rest = self.box.place(width, room)
        whole = self.keep and not self.setting.cornered
        if frame is None or (rest and whole and self.box.whole(width).height <= self.setting.page_room):
            return None, self
        if self.grow is not None or self.give is not None:
            grow = 1 if self.grow is None else self.grow
            frame = frame._replace(grow=grow, give=(frame.give or math.inf) if self.give is None else self.give)
        if not rest and (height := min(self.tall, self.setting.page_room, frame.height + frame.give)) > frame.height:
            return self.if_room(frame._replace(height=height, give=frame.give + frame.height - height), room)
        return frame, replace(self, box=rest, tall=0) if rest else None
