"""What lies round the rooms: rock, a mound, rubble, thicket or sea."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from handbill.art.scatter import Luck
from handbill.kit.geometry import Point, paths
from handbill.sheets.dungeon.art.floors import Floors, Mark, path_of, strokes_of

VARIANTS = {"rock": 12, "grit": 3, "pebble": 3, "tuft": 3, "crown": 6, "wave": 2, "block": 4, "sand": 3}
_Mask = NDArray[np.bool_]


class Stamp(NamedTuple):
    symbol: str
    x: float
    y: float


@dataclass
class Surroundings:
    under: list[Stamp] = field(default_factory=list)  # drawn before the floors, and these after:
    over: list[Stamp] = field(default_factory=list)
    lines: dict[str, str] = field(default_factory=dict)
    soundings: list[Mark] = field(default_factory=list)


class _Strewer:
    """Its spots never depend on what is in the way, so taking a room away moves nothing else."""

    def __init__(self, size: Point, g: float, flourish: int, clear: BaseGeometry) -> None:
        self.size, self.g, self.flourish, self.clear = size, g, flourish, clear

    def strewn(
        self,
        name: str,
        gap: float,
        inside: BaseGeometry | None,
        outside: BaseGeometry | None = None,
        share: float = 1,
        edge: float = 5,
    ) -> list[Stamp]:
        gap, luck = gap * self.g, np.random.RandomState((self.flourish + sum(name.encode()) + int(gap * 10)) % 2**31)
        x, y = np.meshgrid(np.arange(0, self.size[0], gap), np.arange(0, self.size[1], gap * 0.87))
        x = (x + np.arange(len(x))[:, None] % 2 * gap / 2).ravel()
        x, y = (axis + luck.uniform(-0.3, 0.3, len(x)) * gap for axis in (x, y.ravel()))
        variant, order = luck.randint(0, VARIANTS[name], len(x)), luck.permutation(len(x))
        edge *= self.g
        kept: _Mask = (
            (luck.uniform(0, 1, len(x)) < share)
            & (np.minimum(x, y) > edge)
            & (x < self.size[0] - edge)
            & (y < self.size[1] - edge)
        )
        for shape, wanted in ((inside, True), (outside, False), (self.clear, False)):
            if shape is not None:
                shapely.prepare(shape)
                kept[kept] = shapely.contains_xy(shape, x[kept], y[kept]) == wanted
        chosen = order[kept[order]]
        return [
            Stamp(f"{name}{n}", round(a, 1), round(b, 1))
            for n, a, b in zip(*(row[chosen].tolist() for row in (variant, x, y)), strict=True)
        ]


def _grown(shape: BaseGeometry, by: float) -> BaseGeometry:
    return shape.simplify(0.8).buffer(by, quad_segs=2)


def _along(line: Sequence[Point], gap: float) -> Iterator[tuple[Point, Point]]:
    """Spots along a line, each with its heading."""
    track = shapely.LineString(line)
    far = np.arange(0, track.length - 0.5, gap)
    here, ahead = (
        shapely.get_coordinates(shapely.line_interpolate_point(track, far + more)).tolist() for more in (0, 0.5)
    )
    for (x, y), (a, b) in zip(here, ahead, strict=True):
        long = math.hypot(a - x, b - y) or 1
        yield (x, y), ((a - x) / long, (b - y) / long)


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
    for at, ((x, y), (across, down)) in enumerate(_along(strokes_of(shapely.orient_polygons(mound))[0], cell * 0.3)):
        long = cell * (1.35 if at % 2 else 0.75) * luck.between(0.85, 1.1)
        if not shapely.contains_xy(gaps, x, y):
            strokes.append(paths.through([(x, y), (x + down * long, y - across * long)]))
    return "".join(strokes)


def _rock(
    found: Surroundings, strewer: _Strewer, levels: Sequence[Floors], whole: BaseGeometry, is_alone: bool = True
) -> None:
    g, kind, cell = strewer.g, levels[0].kind, levels[0].cell
    mouths = shapely.union_all([one.mouths(1.9) for one in levels])
    near, far = _grown(whole, 7 * g), _grown(whole, 16 * g)
    bounds = shapely.union_all([_mound(one) for one in levels]) if kind == "barrow" else None
    empty = _grown(whole, -3 * g) | mouths
    found.under += strewer.strewn("grit", 6.5, far if bounds is None else far & bounds, near | mouths, 0.8, edge=3)
    if is_alone:
        found.under += strewer.strewn("grit", 12, bounds, far | mouths, 0.55 if bounds else 0.16)
        found.under += strewer.strewn("pebble", 22, bounds, _grown(near, 4 * g) | mouths, 0.25)
    found.under += strewer.strewn("rock", 5.6, near, empty)
    if bounds is not None:
        luck = Luck(strewer.flourish)
        found.lines["slope"] = "".join(_hachures(_mound(one), one.mouths(1.6), cell, luck) for one in levels)
        found.under += strewer.strewn("tuft", 22, None, _grown(bounds, 1.7 * cell), 0.6)
    if kind == "lair":
        found.over += strewer.strewn("wave", 9, mouths - whole, edge=7)
        tide = _grown(whole, -0.32 * cell)
        found.lines["tide"] = path_of(tide.boundary - mouths)


def _crumbled(floors: Floors, luck: Luck) -> tuple[BaseGeometry, list[Stamp]]:
    """Stretches of wall that are down to their lowest courses, and what fell from them."""
    (wide, tall), cell, placed = floors.placed.size, floors.cell, floors.placed
    spots = [
        (placed.x + luck.between(0, wide), placed.y + luck.between(0, tall))
        for _ in range(int(wide * tall / cell**2 / 17))
    ]
    fallen = shapely.union_all([shapely.Point(at).buffer(cell * luck.between(1, 2.4), quad_segs=2) for at in spots])
    doors = shapely.union_all(
        [shapely.Point(door.x, door.y).buffer(cell) for door in floors.doors() if door.kind != "secret"]
    )
    low, blocks = (floors.walls & fallen) - doors, []
    for (x, y), (across, down) in (spot for line in strokes_of(low) for spot in _along(line, cell * 0.6)):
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
            for at, _ in _along(strokes_of(shape.buffer(-0.55 * cell, join_style="mitre"))[0], 2 * cell):
                column = shapely.Point(at)
                yield from [column.buffer(0.3 * cell, quad_segs=3)] * (column.distance(doors) > 1.3 * cell)


def _grounds(found: Surroundings, strewer: _Strewer, levels: Sequence[Floors], whole: BaseGeometry) -> None:
    g, kind = strewer.g, levels[0].kind
    mouths = shapely.union_all([one.mouths(1.6) for one in levels])
    own = shapely.union_all([one.whole for one in levels])
    land = _grown(own, 75 * g) - _grown(whole - own, 30 * g)
    found.under += strewer.strewn("tuft", 15, land, _grown(own, 6 * g) | mouths, 0.4)
    found.under += strewer.strewn("crown", 15, land, _grown(own, 19 * g) | _grown(mouths, 8 * g), 0.42, edge=10)
    if kind == "ruin":
        luck = Luck(strewer.flourish)
        crumbled = [_crumbled(one, luck) for one in levels]
        found.lines["low"] = "".join(path_of(low) for low, _ in crumbled)
        found.over += [block for _, blocks in crumbled for block in blocks]
        found.over += strewer.strewn("tuft", 17, _grown(own, -4 * g), share=0.3)
    else:
        found.lines["columns"] = "".join(path_of(column) for one in levels for column in _columns(one))
        piers = (
            shapely.LineString([(x, y), (x + down * one.cell * 0.6, y - across * one.cell * 0.6)])
            for one in levels
            for line in strokes_of(shapely.orient_polygons(one.open))
            for (x, y), (across, down) in _along(line, one.cell * 3)
        )
        found.lines["piers"] = path_of(shapely.MultiLineString([pier for pier in piers if not pier.intersects(mouths)]))


def _trodden(strewer: _Strewer, levels: Sequence[Floors]) -> list[Stamp]:
    """Sand on the ways between rooms in the open air."""
    ways = shapely.union_all([one.open - one.islands for one in levels])
    return strewer.strewn("sand", 3.4, _grown(ways, -0.8), edge=2)


def _sea(found: Surroundings, strewer: _Strewer, levels: Sequence[Floors], whole: BaseGeometry) -> None:
    g, is_reef = strewer.g, levels[0].kind == "reef"
    plate = shapely.box(1, 1, strewer.size[0] - 1, strewer.size[1] - 1) - strewer.clear
    shores = shapely.union_all([one.open for one in levels])
    for at, by in enumerate((2.6, 5.8, 10) if is_reef else (4, 7.5)):
        found.lines[f"water{at}"] = path_of(shores.simplify(0.4).buffer(by * g, quad_segs=3).boundary & plate)
    deep = _grown(whole, (15 if is_reef else 13) * g)
    found.under += strewer.strewn("wave", 26, None, deep, 0.3 if is_reef else 0.7, edge=9)
    if is_reef:
        found.lines["islands"] = "".join(path_of(one.islands) for one in levels)
        found.over += _trodden(strewer, levels)
        waves = shapely.MultiPoint([stamp[1:] for stamp in found.under]).buffer(13 * g, quad_segs=1)
        for _, x, y in strewer.strewn("grit", 30, None, _grown(whole, 12 * g) | waves, 0.7, edge=9):
            found.soundings.append(
                Mark("depth", x, y, words=str(1 + int(shores.distance(shapely.Point(x, y)) / g / 5)))
            )


def surroundings(levels: Sequence[Floors], size: Point, g: float, flourish: int, clear: BaseGeometry) -> Surroundings:
    """`clear` is kept for captions and the like."""
    found, strewer, kind = Surroundings(), _Strewer(size, g, flourish, clear), levels[0].kind
    whole = shapely.union_all([one.whole for one in levels])
    if kind in ("dungeon", "barrow", "lair"):
        _rock(found, strewer, levels, whole)
    elif kind in ("ruin", "shrine"):
        if cellars := [one for one in levels if one.level.floor]:
            _rock(found, strewer, cellars, shapely.union_all([one.whole for one in cellars]), is_alone=False)
        if above := [one for one in levels if not one.level.floor]:
            _grounds(found, strewer, above, whole)
    elif kind in ("wreck", "reef"):
        _sea(found, strewer, levels, whole)
    elif kind == "nexus":
        mouths = shapely.union_all([one.mouths(2) for one in levels])
        thicket = _grown(whole, 27 * g)
        found.under += strewer.strewn("tuft", 13, None, thicket, 0.5)
        found.under += strewer.strewn("crown", 11.5, thicket, _grown(whole, 2.5 * g) | mouths, edge=9)
        found.over += strewer.strewn("tuft", 16, _grown(whole, -5 * g), share=0.3) + _trodden(strewer, levels)
    return found
