"""A story: boxes poured down columns, with some that run across them all and some that may wait for room."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import fsum
from typing import NamedTuple

from handbill.page.items import Item
from handbill.typeset.box import SLACK, Box, Frame, Placed, Setting

_HOLE = 0.3  # of a page's height: a box that would rather stay whole splits before it leaves more than this empty
_TALLEST_FLOAT = 0.9
_MOST_WAITING = 3
_GRID_GIVES = 0.3  # of a line: a gap narrows this far to meet the grid, rather than widen by the rest


class Block(NamedTuple):
    box: Box | None  # with none, it ends its column
    above: float = 0
    below: float = 0
    wide: bool = False
    floats: bool = False  # whether the text after it may go first
    whole: bool = False
    on_grid: bool = False  # whether its lines are level with the next column's

    @property
    def holds_next(self) -> bool:
        return bool(self.box and self.box.holds_next)


class _Laid(NamedTuple):
    frame: Frame
    x: float
    y: float
    block: Block


def _depth(laid: Sequence[_Laid]) -> float:
    return max((one.y + one.frame.height for one in laid), default=0)


@dataclass(eq=False, repr=False)
class Story(Box):
    setting: Setting
    blocks: Sequence[Block]
    count: int
    gap: float
    step: float

    def span(self) -> tuple[float, float]:
        return 0, math.inf

    def _may_wait(self, block: Block, width: float) -> bool:
        tallest = self.setting.page_room * _TALLEST_FLOAT
        return bool(block.floats and block.box and block.box.whole(width).height < tallest)

    def _placed(self, block: Block, width: float, room: float, levelling: bool = False) -> Placed:
        assert block.box
        frame, rest = block.box.place(width, room)
        if rest and not self.setting.cornered:
            splits = not block.whole or (room > _HOLE * self.setting.page_room and not levelling)
            frame = frame if splits and not self._may_wait(block, width) else None
        return frame, rest

    def _top(self, laid: Sequence[_Laid], block: Block) -> tuple[float, float]:
        """Where the block starts, and how much of the gap above it is only to meet the grid."""
        if not (last := next((one for one in reversed(laid) if one.frame.height), None)):
            return 0, 0
        gap = max(last.block.below, min(block.above, _GRID_GIVES * self.step) if last.block.holds_next else block.above)
        top = last.y + last.frame.height + gap
        if not block.on_grid or (last.block.on_grid and gap):
            return top, 0
        gives = (
            _GRID_GIVES * self.step if last.block.holds_next and len(laid) > 1 else min(gap, _GRID_GIVES * self.step)
        )
        lines = math.ceil((top - gives - SLACK) / self.step)
        return lines * self.step, lines * self.step - top

    def _column(
        self, blocks: Sequence[Block], x: float, width: float, room: float, levelling: bool
    ) -> tuple[list[_Laid], list[Block]]:
        laid, waiting = list[_Laid](), list[Block]()
        back = 0, 0, 0  # the blocks, and those laid and waiting, before any headings that would be stranded
        for index, block in enumerate(blocks):
            if not (laid and laid[-1].block.holds_next) or self.setting.cornered:
                back = index, len(laid), len(waiting)
            if block.box is None:
                if laid:
                    return laid, [*waiting, *blocks[index + 1 :]]
                continue
            top, extra = self._top(laid, block)
            queued = waiting and block.floats
            frame, rest = (None, None) if queued else self._placed(block, width, room - top, levelling)
            if frame is None:
                if len(waiting) < _MOST_WAITING and self._may_wait(block, width) and back[0] == index:
                    waiting.append(block)
                    continue
                return laid[: back[1]], [*waiting[: back[2]], *blocks[back[0] :]]
            if extra:  # a heading moves down to its text, and a box to the middle of its gap
                first, share = (max(1, back[1]), 1) if back[1] < len(laid) else (max(1, len(laid) - 1), 0.5)
                laid[first:] = [one._replace(y=one.y + extra * share * (not one.block.on_grid)) for one in laid[first:]]
            laid.append(_Laid(frame, x, top, block))
            if rest:
                return laid, [*waiting, block._replace(box=rest), *blocks[index + 1 :]]
        return laid, waiting

    def _columns(
        self, blocks: Sequence[Block], width: float, room: float, levelling: bool = False
    ) -> tuple[list[list[_Laid]], list[Block]]:
        wide, columns, left = (width - self.gap * (self.count - 1)) / self.count, list[list[_Laid]](), list(blocks)
        while left and len(columns) < self.count:
            laid, left = self._column(left, len(columns) * (wide + self.gap), wide, room, levelling)
            columns.append(laid)
            if not laid:
                break
        return columns, left

    def _levelled(self, blocks: Sequence[Block], width: float, room: float) -> tuple[list[_Laid], list[Block]]:
        """If all of them fit, the columns end as nearly level as they can."""
        columns, left = self._columns(blocks, width, room)
        depths = list(map(_depth, columns))
        if not left and self.count > 1 and depths:
            for lines in range(int(fsum(depths) / self.count / self.step), math.ceil(max(depths) / self.step)):
                shorter, over = self._columns(blocks, width, lines * self.step, levelling=True)
                if not over:
                    columns = shorter
                    break
        return [one for column in columns for one in column], left

    def _band(self, blocks: list[Block], width: float, room: float) -> tuple[list[_Laid], list[Block], bool]:
        """The next stretch of columns, or of wide blocks; what is left; and whether the page is full."""
        end = next((at for at, block in enumerate(blocks) if block.wide != blocks[0].wide), len(blocks))
        if blocks[0].wide:
            laid, left = self._column(blocks[:end], 0, width, room, levelling=False)
        else:
            laid, left = self._levelled(blocks[:end], width, room)
        return laid, left + blocks[end:], bool(left)

    def _page(self, blocks: list[Block], width: float, room: float) -> tuple[list[_Laid], list[Block]]:
        laid, full = list[_Laid](), False
        while blocks and not full:
            deepest = max(laid, key=lambda one: one.y + one.frame.height, default=None)
            top = _depth(laid) + max(deepest.block.below, blocks[0].above) if deepest and _depth(laid) else 0
            band, left, full = self._band(blocks, width, room - top)
            while not band and laid and laid[-1].block.holds_next and not self.setting.cornered:
                left.insert(0, laid.pop().block)
            laid += (one._replace(y=one.y + top) for one in band)
            blocks = left
        return laid, blocks

    def place(self, width: float, room: float) -> Placed:
        blocks, waiting = list(self.blocks), list[Block]()
        laid, left = self._page(blocks, width, room)
        # A wide picture with no room waits for the next page, and the columns run on without it.
        while len(left) > 1 and left[0].wide and not left[1].wide and len(waiting) < _MOST_WAITING:
            if not (_depth(laid) and self._may_wait(left[0], width)):
                break
            waiting.append(left[0])
            blocks = [block for block in blocks if block is not left[0]]
            laid, left = self._page(blocks, width, room)
        if not laid and left:
            return None, self

        def paint(x: float, y: float, _: float) -> list[Item]:
            return [item for one in laid for item in one.frame.paint(x + one.x, y + one.y, one.frame.height)]

        frame = Frame(_depth(laid), paint, inserts=tuple(insert for one in laid for insert in one.frame.inserts))
        left = waiting + left
        return frame, replace(self, blocks=left) if any(block.box for block in left) else None
