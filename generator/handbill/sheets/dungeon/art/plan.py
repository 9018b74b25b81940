"""A whole plan on its plate."""

from collections.abc import Sequence
from typing import NamedTuple

import shapely

from handbill.art.shapes import path_of
from handbill.sheets.dungeon.art import stamps
from handbill.sheets.dungeon.art.arranging import Placed, arranged
from handbill.sheets.dungeon.art.floors import Floors, Mark
from handbill.sheets.dungeon.art.furnishing import NAME_SIZE, Furnished
from handbill.sheets.dungeon.art.strewing import Surroundings
from handbill.sheets.dungeon.art.surroundings import surroundings
from handbill.sheets.dungeon.site import Dungeon, Level
from handbill.typeset.box import DoesNotFit
from handbill.typeset.plate import Plate

_USUAL_CELL, _LEAST_CELL = 12, 4.5  # points
_SECTION, _SHIP = 74, 122
_ROSE = 17


class Drawn(NamedTuple):
    cell: float
    g: float  # the size of its strokes and stamps, against the usual
    width: float  # without its section
    turned: bool
    paths: dict[str, str]
    around: Surroundings
    symbols: dict[str, list[stamps.Stroke]]
    doors: list[Mark]
    furnished: list[Furnished]
    captions: list[Mark]
    rose: Mark | None


def _captions(plate: Plate, placed: Sequence[Placed], kind: str) -> list[Mark]:
    rise = {"tower": -0.1, "wreck": 1.1, "shrine": 0.9, "barrow": 3}.get(kind, 1.9)
    return [
        Mark(
            "caption",
            one.x + (26 if kind == "wreck" else one.size[0] / 2 - 2 * one.cell * (kind == "tower")),
            max(8, one.y - rise * one.cell - 3.5),  # a battle map keeps no room above its levels
            words=one.level.name,
            size=plate.fonts.width(one.level.name, "bold-caps", 8.5),
        )
        for one in placed
        if one.level.name
    ]


def _rose(levels: Sequence[Floors], width: float, height: float) -> Mark | None:
    spots = (
        (width - _ROSE - 2, height - _ROSE - 2),
        (_ROSE + 2, height - _ROSE - 2),
        (width - _ROSE - 2, _ROSE + 11),
        (_ROSE + 2, _ROSE + 11),
    )
    taken = shapely.union_all([shape for one in levels for shape in (one.whole, one.mouths(1))])
    clear = (at for at in spots if taken.distance(shapely.Point(at)) > _ROSE + 9)
    return next((Mark("rose", x, y, size=_ROSE) for x, y in clear), None)


def _section(plate: Plate, dungeon: Dungeon) -> float:
    """The width of the view from the side. A ship's is left out where it would squeeze the decks."""
    if dungeon.kind == "wreck":
        return _SHIP * (plate.w > 1.6 * plate.h and plate.w > 3.6 * _SHIP)
    return _SECTION * plate.u * (dungeon.floors > 1)


def drawn(
    plate: Plate,
    dungeon: Dungeon,
    levels: Sequence[Level],
    placed: Sequence[Placed] = (),
    size: tuple[float, float] | None = None,
) -> Drawn:
    """With levels that are `placed` already, on a picture of this `size`, it has no section and no rose."""
    width, height = size or (plate.w - _section(plate, dungeon), plate.h)
    placed = placed or arranged(dungeon.kind, levels, width, height)
    if (cell := placed[0].cell) < _LEAST_CELL:
        raise DoesNotFit("its plan would be too small to read (more --levels would do too)")
    floors, g = [Floors(one, dungeon.kind) for one in placed], max(0.75, min(1.3, (cell / _USUAL_CELL) ** 0.7))
    captions = _captions(plate, placed, dungeon.kind)
    rose = None if size or dungeon.kind in ("tower", "wreck") else _rose(floors, width, height)
    clear = [shapely.box(one.x - one.size / 2 - 9, one.y - 14, one.x + one.size / 2 + 9, one.y + 7) for one in captions]
    clear += [shapely.Point(rose.x, rose.y - 3).buffer(_ROSE + 10)] if rose else []
    around = surroundings(floors, (width, height), g, dungeon.flourish, shapely.union_all(clear))
    paths = {
        name: "".join(path_of(getattr(one, name)) for one in floors)
        for name in ("open", "hidden", "walls", "hidden_walls")
    }
    paths["grid"] = "".join(path_of(one.grid()) for one in floors)
    used = sorted({stamp.symbol for stamp in (*around.under, *around.over)})
    return Drawn(
        cell=cell,
        g=g,
        width=width,
        turned=placed[0].turned,
        paths=paths,
        around=around,
        symbols={symbol: stamps.strokes(symbol, g) for symbol in used},
        doors=[door for one in floors for door in one.doors()],
        furnished=[Furnished(one, lambda name: plate.fonts.width(name, "italic", NAME_SIZE)) for one in floors],
        captions=captions,
        rose=rose,
    )
