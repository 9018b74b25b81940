"""Where each level lies on a plate, as large as they can all be."""

from collections.abc import Sequence
from typing import NamedTuple

from handbill.kit.geometry import Point
from handbill.sheets.dungeon.site import Dungeon, Level

GRID_CELL = 14  # points to a square, on a picture that is cut to whole squares
_MARGINS = {"barrow": 3.1, "tower": 0.8, "wreck": 1.7, "shrine": 1.7, "ruin": 1.9}  # squares round a level
_USUAL_MARGIN = 2.1
_CAPTION = 11  # points
_LARGEST_CELL = 24
_WORTH_TURNING = 1.05


class Placed(NamedTuple):
    level: Level
    x: float
    y: float
    cell: float
    turned: bool = False  # a quarter turn clockwise

    @property
    def size(self) -> Point:
        across, down = self.level.size[:: -1 if self.turned else 1]
        return across * self.cell, down * self.cell

    def heading(self, way: Point) -> Point:
        return (-way[1], way[0]) if self.turned else way

    def point(self, at: Point) -> Point:
        x, y = (self.level.size[1] - at[1], at[0]) if self.turned else at
        return self.x + x * self.cell, self.y + y * self.cell


class Grid(NamedTuple):
    """All the levels, on whole squares."""

    columns: int
    rows: int
    levels: list[Placed]

    @property
    def size(self) -> Point:
        return self.columns * GRID_CELL, self.rows * GRID_CELL


def _in_rows(levels: Sequence[Level], across: int) -> list[Sequence[Level]]:
    return [levels[at : at + across] for at in range(0, len(levels), across)]


def _fitted(kind: str, levels: Sequence[Level], width: float, height: float, across: int, turned: bool) -> list[Placed]:
    margin, caption = _MARGINS.get(kind, _USUAL_MARGIN), _CAPTION * bool(levels[0].name)
    rows, order = _in_rows(levels, across), -1 if turned else 1
    widths = [sum(level.size[::order][0] + 2 * margin for level in row) for row in rows]
    heights = [max(level.size[::order][1] + 2 * margin for level in row) for row in rows]
    cell = min(width / max(widths), (height - caption * len(rows)) / sum(heights), _LARGEST_CELL)
    air = (height - caption * len(rows) - cell * sum(heights)) / (len(rows) + 1)
    placed, y = [], air
    for row, wide, tall in zip(rows, widths, heights, strict=True):
        wide = max(widths) if kind == "tower" else wide
        gap = (width - cell * wide) / (across + 1 if kind == "tower" else len(row) + 1)
        x = gap
        for level in row:
            placed.append(Placed(level, x + margin * cell, y + caption + margin * cell, cell, turned))
            x += gap + (level.size[::order][0] + 2 * margin) * cell
        y += air + caption + tall * cell
    return placed


def arranged(kind: str, levels: Sequence[Level], width: float, height: float) -> list[Placed]:
    ways = (
        _fitted(kind, levels, width, height, across, turned)
        for turned in (False, True)[: 1 + (kind != "tower")]
        for across in range(1, len(levels) + 1)
    )
    return max(ways, key=lambda way: way[0].cell / (_WORTH_TURNING if way[0].turned else 1))


def on_a_grid(dungeon: Dungeon) -> Grid:
    levels, margin = dungeon.levels, 2 if dungeon.kind in ("tower", "wreck", "shrine") else 3
    wide, tall = (max(level.size[axis] for level in levels) + 2 * margin for axis in (0, 1))
    across = min(range(1, len(levels) + 1), key=lambda count: max(count * wide, -(-len(levels) // count) * tall))
    spots = ((at % across * wide + margin, at // across * tall + margin) for at in range(len(levels)))
    placed = [
        Placed(level, x * GRID_CELL, y * GRID_CELL, GRID_CELL) for level, (x, y) in zip(levels, spots, strict=True)
    ]
    return Grid(across * wide, -(-len(levels) // across) * tall, placed)
