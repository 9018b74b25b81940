"""How a trip's days are shared among the milestones that fit on a beast's road."""

import math
from typing import NamedTuple

from handbill.sheets.overland.art import days_to_a_stone
from handbill.typeset.plate import Plate

__all__ = ["milestones"]


class Stone(NamedTuple):
    x: float
    certain: bool  # whether even the best pace takes this long


class Milestones(NamedTuple):
    left: float
    right: float
    days_each: int
    note_width: float  # kept before `left`, to say that a stone is several days
    stone_width: float
    stones: list[Stone]
    sparse: bool  # whether hills would show between them


def milestones(plate: Plate, days: tuple[int, int], indent: float) -> Milestones:
    """From the beast, which has `indent` layout points, to the gate. `days` is the least and the most."""
    u, (least, most) = plate.u, days
    left, right = (indent + 2) * u, plate.w - 24 * u
    pitch = plate.theme.tally + 3.5 * max(1, u)
    note = 0 if most * pitch <= right - left else 56 * u
    each = days_to_a_stone(most, int((right - left - note) / pitch))
    note = note if each > 1 else 0
    left, count = left + note, math.ceil(most / each)
    step = (right - left) / max(1, count)
    stones = [Stone(left + (at + 1) * step - pitch / 2, at * each < least) for at in range(count)]
    return Milestones(left, right, each, note, pitch, stones, sparse=step > 30 * u or not stones)
