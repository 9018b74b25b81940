"""Where a page can be filled in: each tick box, pie slice and writing line as a rectangle that overlaps no other."""

import math
from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from handbill.page.items import Field, Page, Text, outline_of, walk
from handbill.page.matrix import Box, Matrix

_LINE_HEIGHT, _LEAST_LINE = 15, 5
_CLEAR = 0.15  # of the spokes, and of other fields
_CALLED = {"text": "line", "slice": "slice"}


class Widget(NamedTuple):
    kind: str  # "text", "slice", or a tick box's shape
    box: Box
    name: str = ""  # for a screen reader
    field: int = 0  # which of its page's it belongs to


@cache
def _in_slice(index: int, count: int) -> tuple[float, float, float, float]:
    """The roomiest upright rectangle in one slice of a pie of radius 1. A click can only be caught in a rectangle."""
    start, sweep = math.tau * index / count, math.tau / count

    def holds(x: float, y: float) -> bool:
        return x * x + y * y <= 1 and (math.atan2(x, -y) - start) % math.tau <= sweep

    best = (0.0, (0.0, 0.0, 0.0, 0.0))
    for reach in (0.1 * step for step in range(10)):
        x, y = reach * math.sin(start + sweep / 2), -reach * math.cos(start + sweep / 2)
        for wide, tall in ((1, 1), (1, 0.7), (0.7, 1)):
            low, high = 0.0, 1.0
            for _ in range(12):
                half = (low + high) / 2
                fits = all(holds(x + a * half * wide, y + b * half * tall) for a in (-1, 1) for b in (-1, 1))
                low, high = (half, high) if fits else (low, half)
            best = max(
                best, (low * low * wide * tall, (x - low * wide, y - low * tall, x + low * wide, y + low * tall))
            )
    return best[1]


def _slices(pie: Box, count: int) -> Iterator[Widget]:
    x, y, r = (pie.left + pie.right) / 2, (pie.top + pie.bottom) / 2, (pie.right - pie.left) / 2
    for index in range(count):
        a, b, c, d = _in_slice(index, count)
        yield Widget("slice", Box(x + a * r + _CLEAR, y + b * r + _CLEAR, x + c * r - _CLEAR, y + d * r - _CLEAR))


def _tick_box(kind: str, outline: Box, matrix: Matrix) -> Widget:
    left, top, right, bottom = outline
    slant = (abs(matrix.a) + abs(matrix.b)) / math.hypot(matrix.a, matrix.b)
    # A slanted box gets the upright square inside it, and a round one gives up its corners to its neighbours.
    share = 1 / slant**2 if kind == "box" else 0.8
    across, down = (right - left) * (1 - share) / 2, (bottom - top) * (1 - share) / 2
    return Widget(kind, Box(left + across, top + down, right - across, bottom - down))


def _above(line: Box, others: list[Box]) -> Box:
    """The room to write on a line, up to whatever is above it."""
    left, _, right, y = line
    near = (box for box in others if box.left < right and box.right > left and box.top < y - _CLEAR)
    return Box(left, max([y - _LINE_HEIGHT, *(box.bottom + _CLEAR for box in near)]), right, y)


def _of_a_field(field: Field, matrix: Matrix) -> list[Widget]:
    outline = outline_of(field, matrix)
    if field.kind == "pie":
        return list(_slices(outline, field.slices))
    return [Widget("text", outline) if field.kind == "text" else _tick_box(field.kind, outline, matrix)]


def _nearest_words(box: Box, texts: list[tuple[float, float, str]]) -> str:
    """A label is mostly on the same line, and else above."""

    def distance(text: tuple[float, float, str]) -> float:
        down = (box.top + box.bottom) / 2 - (text[1] - 3)
        return abs(box.left - text[0]) + (4 * down if down > 0 else -8 * down)

    return min(texts, key=distance)[2] if texts else "Page"


def _named(found: list[Widget], page: Page) -> Iterator[Widget]:
    texts = [
        (*matrix.point(*item.spots[0][:2]), item.words.strip())
        for item, matrix in walk(page.items)
        if isinstance(item, Text) and any(map(str.isalnum, item.words))
    ]
    counts = Counter[tuple[str, str]]()
    for widget in found:
        key = widget.name or _nearest_words(widget.box, texts), _CALLED.get(widget.kind, "box")
        counts[key] += 1
        yield widget._replace(name=f"{key[0]}: {key[1]} {counts[key]}")


def widgets(page: Page) -> list[Widget]:
    """In reading order, which is the order that the tab key takes."""
    fields = ((item, matrix) for item, matrix in walk(page.items) if isinstance(item, Field))
    found = [
        widget._replace(name=field.name, field=number)
        for number, (field, matrix) in enumerate(fields)
        for widget in _of_a_field(field, matrix)
    ]
    boxes = [widget.box for widget in found]
    found = [one._replace(box=_above(one.box, boxes)) if one.kind == "text" else one for one in found]
    usable = [
        one
        for one in found
        if Box(0, 0, page.width, page.height).holds(box := one.box)
        and (one.kind != "text" or min(box.right - box.left, box.bottom - box.top) >= _LEAST_LINE)
    ]
    return list(_named(usable, page))
