"""What lies round a wreck or a reef."""

from collections.abc import Sequence

import shapely
from shapely.geometry.base import BaseGeometry

from handbill.art.shapes import path_of
from handbill.sheets.dungeon.art.floors import Floors, Mark
from handbill.sheets.dungeon.art.strewing import Strewer, Surroundings, grown, trodden


def _hull(deck: Floors) -> BaseGeometry:
    """With the stern that overhangs the hold."""
    beam = deck.level.size[1]
    stern = shapely.MultiPoint([deck.placed.point((0, beam * share)) for share in (0.17, 0.83)])
    return (deck.open | stern).convex_hull


def add_sea(found: Surroundings, strewer: Strewer, levels: Sequence[Floors], whole: BaseGeometry) -> None:
    g, is_reef = strewer.g, levels[0].kind == "reef"
    plate = shapely.box(1, 1, strewer.size[0] - 1, strewer.size[1] - 1) - strewer.clear
    shores = shapely.union_all([one.open if is_reef else _hull(one) for one in levels])
    found.lines["above"] = "" if is_reef else path_of(shores)
    for at, by in enumerate((2.6, 5.8, 10) if is_reef else (4, 7.5)):
        found.lines[f"water{at}"] = path_of(shores.simplify(0.4).buffer(by * g, quad_segs=3).boundary & plate)
    deep = grown(whole | shores, (15 if is_reef else 13) * g)
    found.under += strewer.strewn("wave", 26, None, deep, 0.3 if is_reef else 0.7, edge=9)
    if is_reef:
        found.lines["islands"] = "".join(path_of(one.islands) for one in levels)
        found.over += trodden(strewer, levels)
        waves = shapely.MultiPoint([stamp[1:] for stamp in found.under]).buffer(13 * g, quad_segs=1)
        for _, x, y in strewer.strewn("grit", 30, None, grown(whole, 10 * g + 6) | waves, 0.7, edge=9):
            found.soundings.append(
                Mark("depth", x, y, words=str(1 + int(shores.distance(shapely.Point(x, y)) / g / 5)))
            )
