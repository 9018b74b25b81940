"""Whether a corridor keeps clear of all that it does not lead to, however roughly it is drawn."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from handbill.kit.geometry import Point, lines
from handbill.sheets.dungeon.site import Space, Way

_ROCK = 0.1  # squares


class Corridor(NamedTuple):
    level: int
    ends: tuple[int, int]
    way: Way

    @property
    def half(self) -> float:
        return 1.0 if self.way.natural else 0.5

    def outside(self, rooms: Mapping[int, Space]) -> list[Point]:
        """Those parts of its two sides and its middle that are not in its rooms."""
        line, own = self.way.line, [rooms[end].outline for end in self.ends if end in rooms]
        steps = lines.stations(line, [step / 2 for step in range(int(lines.length(line) * 2) + 1)])
        spots = (lines.moved(at, heading, 0, side * self.half) for at, heading in steps for side in (-1, 0, 1))
        return [spot for spot in spots if not any(lines.inside(spot, outline) for outline in own)]


def is_clear(one: Corridor, others: Sequence[Corridor], rooms: Mapping[int, Space]) -> bool:
    """`rooms` are those of its level. Corridors may meet only at a junction."""
    spots = one.outside(rooms)
    for plot, room in rooms.items():
        if plot not in one.ends and any(lines.is_near(at, one.way.line, one.half + _ROCK) for at in room.outline):
            return False
    junctions = {end for end in one.ends if end >= 0} - rooms.keys()
    return not any(
        lines.is_near(spot, other.way.line, other.half + _ROCK)
        for other in others
        if other != one and other.level == one.level and not junctions & {*other.ends}
        if not lines.apart(one.way.line, other.way.line, 3)
        for spot in spots
    )
