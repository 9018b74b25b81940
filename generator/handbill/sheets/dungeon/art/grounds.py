"""What lies round a ruin or a shrine: trees, fallen stone and buttresses."""

from collections.abc import Iterator, Sequence

import shapely
from shapely.geometry.base import BaseGeometry

from handbill.art.scatter import Luck
from handbill.art.shapes import path_of, strokes_of
from handbill.sheets.dungeon.art.floors import Floors
from handbill.sheets.dungeon.art.strewing import Stamp, Strewer, Surroundings, along, grown


def _crumbled(floors: Floors, luck: Luck) -> tuple[BaseGeometry, list[Stamp]]:
    """Stretches of outer wall that are down to their lowest courses, and what fell from them."""
    (wide, tall), cell, placed = floors.placed.size, floors.cell, floors.placed
    spots = [
        (placed.x + luck.between(0, wide), placed.y + luck.between(0, tall))
        for _ in range(int(wide * tall / cell**2 / 13))
    ]
    fallen = shapely.union_all([shapely.Point(at).buffer(cell * luck.between(1, 2.4), quad_segs=2) for at in spots])
    doors = shapely.union_all(
        [shapely.Point(door.x, door.y).buffer(cell) for door in floors.doors() if door.kind != "secret"]
    )
    low, blocks = (floors.walls & fallen) - doors - floors.whole.buffer(-1) - floors.hidden.buffer(1), []
    for (x, y), (across, down) in (spot for line in strokes_of(low) for spot in along(line, cell * 0.6)):
        aside = cell * luck.between(0.4, 0.8) * luck.pick((-1, 1))
        blocks += [Stamp(f"block{int(luck.between(0, 4))}", x + down * aside, y - across * aside)] * (
            luck.fraction() < 0.6
        )
    return low, blocks


def _columns(floors: Floors) -> Iterator[BaseGeometry]:
    """Along the walls of the large rooms."""
    cell, doors = floors.cell, shapely.MultiPoint([door[1:3] for door in floors.doors() if door.kind != "secret"])
    for space, shape in floors.rooms:
        if not (space.hidden or space.showpiece) and shape.area > 65 * cell**2:
            for at, _ in along(strokes_of(shape.buffer(-0.55 * cell, join_style="mitre"))[0], 2 * cell):
                column = shapely.Point(at)
                yield from [column.buffer(0.3 * cell, quad_segs=3)] * (column.distance(doors) > 1.3 * cell)


def add_grounds(found: Surroundings, strewer: Strewer, levels: Sequence[Floors], whole: BaseGeometry) -> None:
    g, kind = strewer.g, levels[0].kind
    mouths = shapely.union_all([one.mouths(1.6) for one in levels])
    own = shapely.union_all([one.whole for one in levels])
    land = grown(own, 75 * g) - grown(whole - own, 30 * g)
    found.under += strewer.strewn("tuft", 15, land, grown(own, 6 * g) | mouths, 0.4)
    found.under += strewer.strewn("crown", 15, land, grown(own, 19 * g) | grown(mouths, 8 * g), 0.42, edge=10)
    if kind == "ruin":
        luck = Luck(strewer.flourish)
        crumbled = [_crumbled(one, luck) for one in levels]
        found.lines["low"] = "".join(path_of(low) for low, _ in crumbled)
        found.over += [block for _, blocks in crumbled for block in blocks]
        found.over += strewer.strewn("tuft", 17, grown(own, -4 * g), share=0.3)
    else:
        found.lines["columns"] = "".join(path_of(column) for one in levels for column in _columns(one))
        crowded = shapely.union_all([one.whole.buffer(one.cell * 0.55, join_style="mitre") for one in levels])
        piers = (
            shapely.LineString([(x, y), (x + down * one.cell * 0.6, y - across * one.cell * 0.6)])
            for one in levels
            for line in strokes_of(shapely.orient_polygons(one.open))
            for (x, y), (across, down) in along(line, one.cell * 3)
        )
        found.lines["piers"] = path_of(
            shapely.MultiLineString(
                [
                    pier
                    for pier in piers
                    if pier.distance(mouths) > 0 and not crowded.contains(shapely.Point(pier.coords[1]))
                ]
            )
        )
