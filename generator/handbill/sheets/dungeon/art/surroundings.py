"""What lies round the rooms, by the kind of site."""

from collections.abc import Sequence

import shapely
from shapely.geometry.base import BaseGeometry

from handbill.kit.geometry import Point
from handbill.sheets.dungeon.art.floors import Floors
from handbill.sheets.dungeon.art.grounds import add_grounds
from handbill.sheets.dungeon.art.rock import add_rock
from handbill.sheets.dungeon.art.sea import add_sea
from handbill.sheets.dungeon.art.strewing import Strewer, Surroundings, grown, trodden


def surroundings(levels: Sequence[Floors], size: Point, g: float, flourish: int, clear: BaseGeometry) -> Surroundings:
    """`clear` is kept for captions and the like."""
    found, strewer, kind = Surroundings(), Strewer(size, g, flourish, clear), levels[0].kind
    whole = shapely.union_all([one.whole for one in levels])
    if kind in ("dungeon", "barrow", "lair"):
        add_rock(found, strewer, levels, whole)
    elif kind in ("ruin", "shrine"):
        if cellars := [one for one in levels if one.level.floor]:
            add_rock(found, strewer, cellars, shapely.union_all([one.whole for one in cellars]), is_alone=False)
        if above := [one for one in levels if not one.level.floor]:
            add_grounds(found, strewer, above, whole)
    elif kind in ("wreck", "reef"):
        add_sea(found, strewer, levels, whole)
    elif kind == "nexus":
        mouths = shapely.union_all([one.mouths(2) for one in levels])
        thicket = grown(whole, 27 * g)
        found.under += strewer.strewn("tuft", 13, None, thicket, 0.5)
        found.under += strewer.strewn("crown", 11.5, thicket, grown(whole, 2.5 * g) | mouths, edge=9)
        found.over += strewer.strewn("tuft", 16, grown(whole, -5 * g), share=0.3) + trodden(strewer, levels)
    return found
