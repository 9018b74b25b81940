"""A plan in the Universal VTT format: its picture, with walls, doors and lights."""

import base64
import json
import math
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from handbill.art.shapes import strokes_of
from handbill.kit.geometry import Point
from handbill.sheets.dungeon.art.arranging import GRID_CELL, on_a_grid
from handbill.sheets.dungeon.art.floors import Floors, Mark
from handbill.sheets.dungeon.art.furnishing import Furnished
from handbill.sheets.dungeon.site import Dungeon, Level

_USUAL_PIXELS = 70
_OPEN_AIR = ("reef",)  # where nothing blocks the view
_LIGHTS = {
    "fire": 5,
    "brazier": 4,
    "candles": 2,
    "lantern": 4,
    "oven": 3,
    "great_lamp": 8,
    "beacon": 8,
    "hammers": 6,
    "alembic": 4,
}


def _unmarked(level: Level) -> Level:
    spaces = tuple(replace(space, number=0, occupant="", signs=()) for space in level.spaces)
    doors = (
        replace(door, kind={"secret": "unseen", "locked": "door"}.get(door.kind, door.kind)) for door in level.doors
    )
    return replace(level, spaces=spaces, doors=tuple(doors))


def pictured(dungeon: Dungeon) -> Dungeon:
    """The players will see this picture as they explore, so it has none of the GM's marks."""
    levels = tuple(map(_unmarked, dungeon.levels))
    return replace(dungeon, open_levels=levels, key=None, px_per_cell=dungeon.px_per_cell or _USUAL_PIXELS)


def _spot(at: Point) -> dict[str, float]:
    return {"x": round(at[0] / GRID_CELL, 3), "y": round(at[1] / GRID_CELL, 3)}


def _portal(door: Mark) -> dict[str, Any]:
    turn, half = math.radians(door.degrees + 90), GRID_CELL * (door.size / 2 + 0.15)
    ends = [(door.x + side * half * math.cos(turn), door.y + side * half * math.sin(turn)) for side in (-1, 1)]
    where = {"position": _spot((door.x, door.y)), "bounds": list(map(_spot, ends)), "rotation": round(turn, 4)}
    return where | {"closed": True, "freestanding": False}


def _lights(marks: Iterable[Mark]) -> list[dict[str, Any]]:
    return [
        {
            "position": _spot((one.x, one.y)),
            "range": _LIGHTS[one.kind],
            "intensity": 1,
            "color": "ffffad58",
            "shadows": True,
        }
        for one in marks
        if one.kind in _LIGHTS
    ]


def written(dungeon: Dungeon, png: bytes) -> bytes:
    grid = on_a_grid(dungeon)
    levels = [Floors(placed, dungeon.kind) for placed in grid.levels]
    furnished = [Furnished(one, len) for one in levels]
    walls = (line for one in levels if dungeon.kind not in _OPEN_AIR for line in strokes_of(one.sight_lines()))
    made = {
        "format": 0.3,
        "resolution": {
            "map_origin": {"x": 0, "y": 0},
            "map_size": {"x": grid.columns, "y": grid.rows},
            "pixels_per_grid": dungeon.px_per_cell,
        },
        "line_of_sight": [list(map(_spot, line)) for line in walls],
        "objects_line_of_sight": [],
        "portals": [_portal(door) for one in levels for door in one.doors() if door.kind in ("door", "unseen")],
        "environment": {"baked_lighting": False, "ambient_light": "ffffffff"},
        "lights": _lights(mark for one in furnished for mark in (*one.showpieces, *one.furnishings)),
        "image": base64.b64encode(png).decode(),
    }
    return (json.dumps(made) + "\n").encode()
