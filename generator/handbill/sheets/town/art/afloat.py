"""Water lines, piers, bridges and vessels."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from handbill.art.shapes import path_of, strokes_of
from handbill.kit.geometry import lines
from handbill.sheets.town.art.country import Stamp
from handbill.sheets.town.art.ground import Ground
from handbill.sheets.town.art.landmarks import size_of
from handbill.sheets.town.art.tools import NOTHING, joined, pieces, strewn, widened

_FLEETS = {
    "city": "galleon cog galleon cog boat cog boat",
    "town": "cog cog boat galleon boat",
    "village": "boat boat boat",
    "fort": "cog boat",
}


class Afloat(NamedTuple):
    lines: dict[str, str]
    waves: list[Stamp]
    vessels: list[Stamp]


def _piers(ground: Ground) -> BaseGeometry:
    shore = ground.sea.boundary & ground.extent.buffer(-18) if ground.sea else NOTHING
    found = []
    for line in map(lines.Line.of, strokes_of(shapely.line_merge(shore - widened(ground.water - ground.sea, 14)))):
        for spot, way in lines.stations(line, range(14, int(line.long) - 10, 44 if ground.is_urban else 80)):
            long = ground.luck.between(20, 32) * (1 if ground.is_urban else 0.7)
            ends = (lines.moved(spot, way, 0, side * long) for side in (1, -1))
            found += [
                shapely.LineString([spot, end]) for end in ends if shapely.contains_xy(widened(ground.sea, -9), *end)
            ]
    return joined(found)


def _vessels(ground: Ground, room: BaseGeometry) -> Iterator[Stamp]:
    fleet = _FLEETS[ground.town.kind].split() * bool(ground.sea) or ["barge"]
    if any(one.water.kind == "lake" for one in ground.floods):
        fleet = ["boat"] * len(fleet)
    spots = sorted(strewn(room, 9, ground.luck), key=lambda at: lines.distance(at, (0, 0)) * ground.luck.between(1, 2))
    x, y = np.reshape(spots, (-1, 2)).T
    for name in fleet * (not ground.town.is_ruined):
        wide, tall = size_of(name)
        shapely.prepare(room)
        boxes = shapely.box(x - wide / 2, y - tall, x + wide / 2, y)
        if fitting := [at for at, fits in enumerate(shapely.contains(room, boxes)) if fits]:
            room -= widened(boxes[fitting[0]], 9)
            yield Stamp(name, *spots[fitting[0]])


def _arches(bridge: BaseGeometry, water: BaseGeometry) -> str:
    """Under whichever side of it faces south."""
    made = []
    for line in map(lines.Line.of, strokes_of(shapely.line_merge(bridge.boundary & widened(water, -1)))):
        for (x, y), way in lines.stations(line, [at * 6 + line.long % 6 / 2 + 3 for at in range(int(line.long / 6))]):
            if not shapely.contains_xy(bridge, x, y + 2) and abs(way[0]) > 0.85:
                drop = 2 * way[1] / way[0]
                made.append(f"M{x - 2:.1f} {y + 4 - drop:.1f}q0 -3 2 {drop - 3:.1f}q2 {drop:.1f} 2 {3 + drop:.1f}Z")
    return "".join(made)


def afloat(ground: Ground, window: BaseGeometry, clear: BaseGeometry) -> Afloat:
    view = widened(window, 30)
    moat = (widened(ground.extent, 15) - widened(ground.extent, 5) - ground.main) if ground.inner_ward else NOTHING
    water, bridges, piers = (ground.water | moat) & view, joined(ground.bridges), _piers(ground)
    found = {"water": path_of(water), "piers": path_of(piers), "bridges": path_of(bridges)}
    for at, by in enumerate((2.6, 6, 11.5)):
        inner = joined(pieces(widened(water, -by)))
        found[f"ripple{at}"] = path_of(inner.boundary - clear) if inner else ""
    found["parapets"] = path_of(bridges.boundary & widened(ground.water, 1.9)) if bridges else ""
    found["arches"] = "".join(_arches(bridge, ground.water) for bridge in ground.bridges * ground.is_urban)
    found["quays"] = path_of(water.boundary & ground.extent.buffer(-4)) if ground.is_urban and water else ""
    room = (widened(ground.water, -3) & widened(window, -6)) - joined([widened(piers, 4), widened(bridges, 8), clear])
    vessels = list(_vessels(ground, room))
    hulls = shapely.MultiPoint([(one.x, one.y - 10) for one in vessels]).buffer(24, quad_segs=1)
    deep = (widened(ground.sea, -22) & window) - hulls - widened(clear | piers, 8)
    return Afloat(found, [Stamp("wave0", *spot) for spot in strewn(deep, 30, ground.luck, 0.6)], vessels)
