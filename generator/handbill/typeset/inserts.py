"""What a page's text calls for besides itself: footnotes under it, and pictures on whole pages after it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from handbill.page.items import Item
from handbill.typeset import marks
from handbill.typeset.box import Box, Frame, Insert, Placed, Setting
from handbill.typeset.stacks import Stack

_MOST_NOTES = 0.45  # of a page: any more are carried over
_ABOVE_NOTES, _UNDER_RULE, _RULE = 8, 3, 60
_NEAR_ENOUGH = 3  # points


@dataclass(eq=False, repr=False)
class WholePage(Box):
    box: Box

    def span(self) -> tuple[float, float]:
        return 0, 0

    def place(self, width: float, room: float) -> Placed:
        return Frame(0, lambda x, y, height: [], inserts=(Insert(self.box, whole_page=True),)), None


class Filled(NamedTuple):
    body: Frame | None
    rest: Box | None
    notes: Frame | None
    carried: Sequence[Box]  # notes for the next page


def _notes(boxes: Sequence[Box], setting: Setting, width: float, room: float) -> tuple[Frame | None, Sequence[Box]]:
    frame, rest = Stack(setting, boxes, 1).place(width, room - _ABOVE_NOTES - _UNDER_RULE)
    if not boxes or frame is None:
        return None, boxes

    def paint(x: float, y: float, _: float) -> list[Item]:
        return [marks.rule(x, y + _ABOVE_NOTES, _RULE), *frame.paint(x, y + _ABOVE_NOTES + _UNDER_RULE, frame.height)]

    return Frame(frame.height + _ABOVE_NOTES + _UNDER_RULE, paint), rest.boxes if isinstance(rest, Stack) else ()


def filled(box: Box | None, carried: Sequence[Box], setting: Setting, width: float, room: float) -> Filled:
    """As much of the box as leaves room for its notes, each of which at least starts on the page that calls it."""
    if box is None:
        return Filled(Frame(0, lambda x, y, height: []), None, *_notes(carried, setting, width, room))

    def within(height: float) -> tuple[Filled, bool]:
        body, rest = box.place(width, height)
        called = [insert.box for insert in body.inserts if not insert.whole_page] if body else []
        notes, over = _notes([*carried, *called], setting, width, room * _MOST_NOTES)
        fits = (body.height if body else 0) + (notes.height if notes else 0) <= room + 0.01
        unstarted = bool(called) and called[-1] in over
        return Filled(body, rest, notes, over), fits and not unstarted

    best, fits = within(room)
    if fits:
        return best
    low, high = room * (1 - _MOST_NOTES), room
    best = within(low)[0]
    while high - low > _NEAR_ENOUGH:
        found, fits = within(middle := (low + high) / 2)
        best, low, high = (found, middle, high) if fits else (best, low, middle)
    return best
