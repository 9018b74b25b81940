"""What stands in each room, and then the GM's marks, each where it covers least."""

from collections.abc import Callable, Iterator

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from handbill.kit.geometry import Point
from handbill.sheets.dungeon.art.floors import Floors, Mark
from handbill.sheets.dungeon.site import Space

BADGE, SIGN, NAME_SIZE = 11.5, 8.6, 7.5  # points
_SHOWPIECE, _FURNISHING = (120, 80), 24  # as their macros draw them
_LEAST_SCALE = 0.6  # under which their finest lines would not print
_ROOM_FOR_TWO = 1100  # square points
_CORNERS = ((-1, -1), (1, -1), (1, 1), (-1, 1))


class _Room:
    def __init__(self, shape: BaseGeometry, cell: float, taken: list[tuple[float, ...]]) -> None:
        self.inner, self.taken, self.cell = shape.buffer(-cell * 0.2), taken, cell
        shapely.prepare(self.inner)
        self.middle = shape.centroid.x, shape.centroid.y
        left, top, right, bottom = shape.bounds
        self.half = (right - left) / 2, (bottom - top) / 2
        xs, ys = (
            middle + np.arange(-int(half * 4 / cell) - 2, int(half * 4 / cell) + 3) * cell / 4
            for middle, half in zip(self.middle, self.half, strict=True)
        )
        self.x, self.y = (axis.ravel() for axis in np.meshgrid(xs, ys))

    def best(
        self, wide: float, tall: float, aim: Point, corners: float = 1, spill: float = 1
    ) -> tuple[float, float, float]:
        """The spot that is nearest to `aim`, of those that cover least, and how much it covers.

        `spill` is the cost of lying over a wall, against that of lying over something in the room.
        """
        x, y = self.x, self.y
        rim = (*((a * corners, b * corners) for a, b in _CORNERS), (0, 1), (0, -1), (1, 0), (-1, 0))
        covered = (
            sum(~shapely.contains_xy(self.inner, x + a * wide / 2, y + b * tall / 2) for a, b in rim)
            * wide
            * tall
            / 5
            * spill
        )
        for left, top, right, bottom in self.taken:
            across = np.clip(np.minimum(right, x + wide / 2) - np.maximum(left, x - wide / 2), 0, None)
            covered = covered + across * np.clip(
                np.minimum(bottom, y + tall / 2) - np.maximum(top, y - tall / 2), 0, None
            )
        at = int((covered + np.hypot(x - aim[0], y - aim[1]) * 0.05).argmin())
        return float(x[at]), float(y[at]), float(np.asarray(covered)[at])

    def take(self, x: float, y: float, wide: float, tall: float) -> None:
        self.taken.append((x - wide / 2, y - tall / 2, x + wide / 2, y + tall / 2))

    def is_near(self, mark: Mark) -> bool:
        return (
            abs(mark.x - self.middle[0]) < self.half[0] + mark.size + 20
            and abs(mark.y - self.middle[1]) < self.half[1] + 15
        )

    def corner(self, number: int) -> Point:
        a, b = _CORNERS[number % 4]
        return self.middle[0] + a * self.half[0], self.middle[1] + b * self.half[1]

    def showpiece(self, name: str) -> Mark:
        scale = min(2 * half / side for half, side in zip(self.half, _SHOWPIECE, strict=True)) * 0.9
        while True:
            wide, tall = (side * scale for side in _SHOWPIECE)
            x, y, covered = self.best(wide, tall, self.middle, corners=0.95)
            if covered < wide * tall * 0.015 or scale < 0.4:
                self.take(x, y, wide * 0.94, tall * 0.94)
                return Mark(name, x, y, size=scale)
            scale *= 0.93

    def furnishing(self, name: str, aim: Point) -> Mark:
        usual = min(max(2.2 * self.cell, min(self.half) * 0.7), min(self.half)) / _FURNISHING
        for scale in dict.fromkeys(max(_LEAST_SCALE, usual * share) for share in (1, 0.85, 0.7)):
            x, y, covered = self.best(_FURNISHING * scale, _FURNISHING * scale, aim, corners=0.85)
            if covered < 6:
                break
        self.take(x, y, _FURNISHING * scale, _FURNISHING * scale)
        return Mark(name, x, y, size=scale)

    def mark(self, kind: str, words: str, wide: float, tall: float, aim: Point) -> Mark:
        x, y, _ = self.best(wide, tall, aim, corners=0.8, spill=0.25 if kind == "name" else 0.8)
        self.take(x, y, wide + 1, tall + 1)
        return Mark(kind, x, y, words=words, size=wide)


class Furnished:
    """`measure` gives the width of an occupant's name."""

    def __init__(self, floors: Floors, measure: Callable[[str], float]) -> None:
        self.showpieces, self.furnishings, self.marks = list[Mark](), list[Mark](), list[Mark]()
        cell, doors = floors.cell, floors.doors()
        self.stairs = [
            Mark(
                "outside" if one.outside else "down" if one.down else "up",
                *floors.placed.point(one.at),
                words=one.letter,
            )
            for one in floors.level.stairs
        ]

        def boxes(marks: list[Mark], half: float) -> list[tuple[float, ...]]:
            return [(one.x - half, one.y - half, one.x + half, one.y + half) for one in marks]

        # A secret door has no say in where the furniture stands.
        plain = boxes([door for door in doors if door.kind not in ("secret", "unseen")], cell * 0.8) + boxes(
            self.stairs, max(8, cell * 0.85)
        )
        furnished = []
        for space, shape in floors.rooms:
            room = _Room(shape, cell, list(plain))
            turn = int(space.outline[0][0] * 3 + space.outline[0][1] * 7)
            self.showpieces += [room.showpiece(space.showpiece)] if space.showpiece else []
            alone = len(space.furnishings) == 1 and min(room.half) > 2.6 * cell
            for at, name in enumerate(space.furnishings[: 1 + (shape.area > _ROOM_FOR_TWO)]):
                self.furnishings.append(room.furnishing(name, room.middle if alone else room.corner(turn + 2 * at)))
            room.taken += boxes([door for door in doors if door.kind == "secret"], 6)
            furnished.append((room, space, room.corner(turn + 1)))
        for room, space, corner in furnished:
            room.taken += [
                (one.x - one.size / 2, one.y - 5, one.x + one.size / 2, one.y + 5)
                for one in self.marks
                if room.is_near(one)
            ]
            self.marks += self._marks(room, space, measure, corner)

    @staticmethod
    def _marks(room: _Room, space: Space, measure: Callable[[str], float], corner: Point) -> Iterator[Mark]:
        if not space.number:
            return
        badge = room.mark("number", str(space.number), BADGE, BADGE, corner if space.showpiece else room.middle)
        yield badge
        if space.occupant:
            yield room.mark("name", space.occupant, measure(space.occupant) + 2, NAME_SIZE + 1, room.middle)
        yield from (room.mark(sign, "", SIGN, SIGN, (badge.x + 3, badge.y)) for sign in space.signs)
