"""Where a page can be filled in: each tick box, pie slice and writing line as a rectangle that overlaps no other."""

import math
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple
from xml.etree.ElementTree import Element

from handbill.export import subset
from handbill.export.subset import Box, Matrix
from handbill.typeset.pages import Page

_LINE_HEIGHT, _LEAST_LINE = 15, 5
_CLEAR = 0.15  # of the spokes, and of other fields


class Field(NamedTuple):
    kind: str  # "text", "slice", or a tick box's shape
    box: Box


@cache
def _in_slice(index: int, count: int) -> Box:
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


def _slices(pie: Element, matrix: Matrix) -> Iterator[Field]:
    left, top, right, bottom = subset.box_of(pie[0], matrix)
    x, y, r = (left + right) / 2, (top + bottom) / 2, (right - left) / 2
    count = int(pie.attrib["data-slices"])
    for index in range(count):
        a, b, c, d = _in_slice(index, count)
        yield Field("slice", (x + a * r + _CLEAR, y + b * r + _CLEAR, x + c * r - _CLEAR, y + d * r - _CLEAR))


def _tick_box(shape: Element, matrix: Matrix) -> Field:
    left, top, right, bottom = subset.box_of(shape, matrix)
    slant = (abs(matrix[0]) + abs(matrix[1])) / math.hypot(*matrix[:2])
    # A slanted box gets the upright square inside it, and a round one gives up its corners to its neighbours.
    share = 1 / slant**2 if shape.tag == "rect" else 0.8
    across, down = (right - left) * (1 - share) / 2, (bottom - top) * (1 - share) / 2
    return Field(shape.attrib["data-field"], (left + across, top + down, right - across, bottom - down))


def _above(line: Box, others: list[Box]) -> Box:
    """The room to write on a line, up to whatever is above it."""
    left, _, right, y = line
    near = (box for box in others if box[0] < right and box[2] > left and box[1] < y - _CLEAR)
    return left, max([y - _LINE_HEIGHT, *(box[3] + _CLEAR for box in near)]), right, y


def fields(page: Page) -> list[Field]:
    """In reading order, which is the order that the tab key takes."""
    found: list[Field] = []
    for element, matrix in subset.having("data-field", subset.parse(page)):
        if element.attrib["data-field"] == "pie":
            found += _slices(element, matrix)
        elif element.attrib["data-field"] == "text":
            found.append(Field("text", subset.box_of(element[0], matrix)))
        else:
            found.append(_tick_box(element, matrix))
    boxes = [field.box for field in found]
    found = [Field(kind, _above(box, boxes) if kind == "text" else box) for kind, box in found]
    return [
        Field(kind, (left, top, right, bottom))
        for kind, (left, top, right, bottom) in found
        if min(left, top, page.width - right, page.height - bottom) >= 0
        and (kind != "text" or min(right - left, bottom - top) >= _LEAST_LINE)
    ]
