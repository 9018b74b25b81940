"""How much of a battlefield a plate shows, and what stands on that part."""

import math
from typing import NamedTuple

from handbill.kit.geometry import Point
from handbill.sheets.landscape.art.relief import foothold, squares
from handbill.sheets.landscape.rules import BattleMap

__all__ = ["field"]

_OVERHANG = 12  # an obstacle this far off the edge still shows
_VARIANTS = 10  # drawings of each kind of obstacle
_ARROW = 42  # from the middle of the foe's marker


class Placed(NamedTuple):
    kind: str
    variant: int
    x: float
    y: float

    @property
    def symbol(self) -> str:
        return f"{self.kind}{self.variant}"


class Foe(NamedTuple):
    at: Point
    heading: Point  # its arrow's tip


class Field(NamedTuple):
    """In real points from the field's top left corner."""

    width: float
    height: float
    columns: int
    rows: int
    left: float  # of the first whole square
    top: float
    party: Point
    obstacles: list[Placed]
    foe: Foe | None
    taken: list[Point]  # in squares from the party


def field(battle_map: BattleMap, width: float, height: float, square: float) -> Field:
    """The party stands in the middle square, and a larger plate shows more of the same field."""
    most = (2 * battle_map.reach + 1) * square
    width, height = min(width, most), min(height, most)
    columns, rows = squares(width / square), squares(height / square)
    left, top = (width - columns * square) / 2, (height - rows * square) / 2
    x, y = left + (columns // 2 + 0.5) * square, top + (rows // 2 + 0.5) * square

    taken: list[Point] = [(0, 0), (1, 0)]  # the party and its arrow
    obstacles = []
    for thing in battle_map.obstacles:
        across, down = x + thing.x * square, y + thing.y * square
        if -_OVERHANG < across < width + _OVERHANG and -_OVERHANG < down < height + _OVERHANG:
            obstacles.append(Placed(thing.kind, (thing.x + 3 * thing.y + battle_map.wrinkle) % _VARIANTS, across, down))
            taken.append((thing.x, thing.y))

    foe = None
    if battle_map.enemy and (spot := foothold(battle_map.enemy, battle_map.ground, columns, rows, taken)):
        a, b = spot
        nearer = square - _ARROW / math.hypot(a, b)
        foe = Foe((x + a * square, y + b * square), (x + a * nearer, y + b * nearer))
        taken.append(spot)
    return Field(width, height, columns, rows, left, top, (x, y), obstacles, foe, taken)
