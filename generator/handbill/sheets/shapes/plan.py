"""How large the wheel is, which names its medallions hold, and where its parts lie."""

from collections.abc import Sequence
from typing import NamedTuple

from handbill.sheets.shapes.art import LEAST_NAME_ROOM, Link, Seat, fits, link, seat
from handbill.sheets.shapes.rules import Shape, Wheel
from handbill.typeset.plate import Plate
from handbill.typeset.theme import SMALLEST_TYPE

__all__ = ["chart", "names"]

_LETTERS = "ABCDEFGHJKLMNPQRS"
_NAME_CHORD = 1.75  # across a medallion at the foot of its name, in radii
_ELEMENTS = ("lightning", "venom", "frost", "fire")  # the longest first, to follow the wheel's curve


class Names(NamedTuple):
    labels: list[str]  # one for each shape
    key: list[tuple[str, str]]  # letters, and the names that they stand for


class Chart(NamedTuple):
    radius: float
    tag: float  # the radius of a line's number
    seats: list[Seat]
    links: list[Link]
    elements: list[str]  # that any creature breathes or resists


def _radius(width: float, height: float) -> float:
    return min(width, height - 3) / 2 - 1


def names(shapes: Sequence[Shape], side: float, ruler: Plate) -> Names:
    """A name too wide for a medallion, on a wheel of `side` layout points, becomes a letter."""
    smallest = seat(_radius(side * ruler.u, side * ruler.u), 0, 0)
    room = max(LEAST_NAME_ROOM, smallest.r * _NAME_CHORD / SMALLEST_TYPE)
    found, letters = Names([], []), iter(_LETTERS)
    for name in (shape.creature.name for shape in shapes):
        if fits(name, room, ruler.fonts):
            found.labels.append(name)
        else:
            found.labels.append(letter := next(letters))
            found.key.append((letter, name))
    return found


def chart(width: float, height: float, wheel: Wheel) -> Chart:
    radius = _radius(width, height)
    tag = max(5.4, radius * 0.028)
    seats = [seat(radius, shape.ring, shape.bearing) for shape in wheel.shapes]
    links = [link(seats[line.start], seats[line.end], tag) for line in wheel.lines]
    used = {element for shape in wheel.shapes for element in (shape.creature.breathes, shape.creature.resists)}
    return Chart(radius, tag, seats, links, [element for element in _ELEMENTS if element in used])
