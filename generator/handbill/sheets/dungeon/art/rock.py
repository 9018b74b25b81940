"""What lies round rooms that are dug: hatched rock, and a barrow's mound."""

import math
from collections.abc import Sequence

import shapely
from shapely.geometry.base import BaseGeometry

from handbill.art.scatter import Luck
from handbill.art.shapes import path_of, strokes_of
from handbill.kit.geometry import paths
from handbill.sheets.dungeon.art.floors import Floors
from handbill.sheets.dungeon.art.strewing import Strewer, Surroundings, along, grown


def _mound(floors: Floors) -> BaseGeometry:
    (wide, tall), cell = floors.placed.size, floors.cell
    box = shapely.box(floors.placed.x, floors.placed.y, floors.placed.x + wide, floors.placed.y + tall)
    corner = min(5.5 * cell, min(wide, tall) / 2 - 1)
    ring = strokes_of(box.buffer(-corner).buffer(corner + 1.4 * cell, quad_segs=8).segmentize(cell))[0]
    swell = 0.4 * cell
    return shapely.Polygon(
        [(x + swell * math.sin(y / cell / 2.3), y + swell * math.sin(x / cell / 3.1)) for x, y in ring]
    )


def _hachures(mound: BaseGeometry, gaps: BaseGeometry, cell: float, luck: Luck) -> str:
    strokes = []
    for at, ((x, y), (across, down)) in enumerate(along(strokes_of(shapely.orient_polygons(mound))[0], cell * 0.3)):
        long = cell * (1.35 if at % 2 else 0.75) * luck.between(0.85, 1.1)
        if not shapely.contains_xy(gaps, x, y):
            strokes.append(paths.through([(x, y), (x + down * long, y - across * long)]))
    return "".join(strokes)


def add_rock(
    found: Surroundings, strewer: Strewer, levels: Sequence[Floors], whole: BaseGeometry, is_alone: bool = True
) -> None:
    g, kind, cell = strewer.g, levels[0].kind, levels[0].cell
    mouths = shapely.union_all([one.mouths(1.9) for one in levels])
    near, far = grown(whole, 7 * g), grown(whole, 16 * g)
    bounds = shapely.union_all([_mound(one) for one in levels]) if kind == "barrow" else None
    empty = grown(whole, -3 * g) | mouths
    found.under += strewer.strewn("grit", 6.5, far if bounds is None else far & bounds, near | mouths, 0.8, edge=3)
    if is_alone:
        found.under += strewer.strewn("grit", 12, bounds, far | mouths, 0.55 if bounds else 0.16)
        found.under += strewer.strewn("pebble", 22, bounds, grown(near, 4 * g) | mouths, 0.25)
    found.under += strewer.strewn("rock", 5.6, near, empty)
    if bounds is not None:
        luck = Luck(strewer.flourish)
        found.lines["slope"] = "".join(_hachures(_mound(one), one.mouths(1.6), cell, luck) for one in levels)
        found.under += strewer.strewn("tuft", 22, None, grown(bounds, 1.7 * cell), 0.6)
    if kind == "lair":
        found.over += strewer.strewn("wave", 9, mouths - whole, edge=7)
        tide = grown(whole, -0.32 * cell)
        found.lines["tide"] = path_of(tide.boundary - mouths)
