"""How large the wheel is, which names its medallions hold, and where its parts lie."""

from collections.abc import Sequence
from typing import NamedTuple

from handbill.sheets.shapes.art import LEAST_NAME_ROOM, Link, Seat, fits, link, seat
from handbill.sheets.shapes.bestiary import Creature
from handbill.sheets.shapes.rules import Shape, Wheel
from handbill.typeset.plate import Plate
from handbill.typeset.theme import SMALLEST_TYPE

__all__ = ["chart", "clash", "names"]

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


class Fighter(NamedTuple):
    creature: Creature
    bonus: int
    reasons: list[str]


def _fighter(shape: Shape, rival: Shape) -> Fighter:
    own, other, deeper = shape.creature, rival.creature, shape.ring - rival.ring
    moves = [move for move in own.moves if move not in other.moves]
    bonuses = [(deeper, f"being {deeper} {'ring' if deeper == 1 else 'rings'} nearer the centre")] * (deeper > 0)
    bonuses += [(1, f"being able to {move}") for move in moves[:1]]
    if own.breathes and own.breathes != other.resists:
        bonuses.append((2, f"{own.breathes} that is not resisted"))
    return Fighter(own, sum(bonus for bonus, _ in bonuses), [f"+{bonus} for {why}" for bonus, why in bonuses])


def clash(shapes: Sequence[Shape]) -> tuple[Fighter, Fighter]:
    """The two shapes of neighbouring rings whose clash shows the most bonuses."""
    pairs = ((_fighter(a, b), _fighter(b, a)) for a in shapes for b in shapes if a.ring == b.ring + 1)
    return max(pairs, key=lambda pair: len(pair[0].reasons) + len(pair[1].reasons))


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
