"""A treasure map: the true country, in the map's own glyphs, on a torn scrap."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import shapely
from shapely import LineString
from shapely.geometry.base import BaseGeometry

from handbill.art.curves import along
from handbill.art.mountains import jagged
from handbill.art.penwork import Stroke, dots, line, moved, piece, solid
from handbill.art.scatter import Luck
from handbill.kit.geometry import Point, lines
from handbill.kit.geometry.paths import ellipse
from handbill.sheets.map.art import glyphs
from handbill.sheets.prop.art.cutting import cut, path_of
from handbill.sheets.prop.art.paper import edged, outline
from handbill.sheets.prop.art.way import way
from handbill.sheets.prop.things import Scrap

_GLYPH = 1.7  # times the map's size
# What grows on each ground, and the share of spots that have it.
_COVER = {"forest": ("oak", 0.55), "marsh": ("reeds", 0.36), "wasteland": ("stones", 0.12), "sea": ("wave", 0.05)}
_WASTES = {"dunes": "dune", "badlands": "mesa", "moor": "heather", "barrens": "cracks"}


class Chart(NamedTuple):
    under: list[Stroke]
    symbols: dict[str, list[glyphs.Stroke]]
    scenery: list[tuple[str, float, float]]
    over: list[Stroke]
    name: Point | None  # the middle of its baseline
    north: Point


def _tears(w: float, h: float, pieces: int, keep: BaseGeometry, luck: Luck) -> BaseGeometry:
    """They meet near the middle and miss what must be read. None runs down, into the words."""
    tries = []
    for _ in range(40 * (pieces > 1)):
        hub, rays = complex(w * luck.between(0.35, 0.65), h * luck.between(0.42, 0.6)), []
        spread = min(2.5, 4 - 4 / pieces)
        for at in range(pieces):
            end = hub + (w + h) * 0.6 * 1j ** (3 + spread * (at / (pieces - 1) - 0.5) + luck.between(-0.08, 0.08))
            rays.append(LineString(jagged([(hub.real, hub.imag), (end.real, end.imag)], luck, 8, 0.1)))
        tries.append(shapely.MultiLineString(rays))
    words = shapely.box(20, h, w - 20, h * 3)
    return max(tries, key=lambda one: min(one.distance(keep), one.distance(words), 30), default=LineString())


def _settlement(kind: str, x: float, y: float) -> list[Stroke]:
    houses = {"village": (-11, 9), "fort": ()}.get(kind, (-19, 18, -7, 8))
    strokes = []
    if kind != "village":
        tower = "M-7 2V-22H-9V-30H-5V-27H-2V-30H2V-27H5V-30H9V-22H7V2Z"
        strokes += piece(moved(tower, x, y), "medium", 3) + solid(
            moved("M-1.5 -20h3v6h-3ZM0 -30V-41l9 3l-8 3v5Z", x, y)
        )
    for at, dx in enumerate(houses):
        left, foot = x + dx, y + 3 + at * 2
        strokes += piece(moved("M-7 0V-8H8V0Z", left, foot), "medium")
        strokes += solid(moved("M-9 -8L-5 -15H6L10 -8ZM-3 0V-5H0V0Z", left, foot))
    return strokes


def _compass(x: float, y: float) -> list[Stroke]:
    strokes = piece(ellipse(x, y, 19, 19), "fine") + line(ellipse(x, y, 16.5, 16.5), "hair")
    for degrees in (45, 135, 225, 315, 0, 90, 180, 270):
        size = 0.6 if degrees % 90 else 1
        strokes += piece(moved("M0 0L-5 -5L0 -30L5 -5Z", x, y, size, size, degrees), "fine")
        strokes += solid(moved("M0 0V-30L5 -5Z", x, y, size, size, degrees))
    return strokes


class _Country:
    """A scrap in points, covering the room for it."""

    def __init__(self, scrap: Scrap, w: float, h: float) -> None:
        self.scrap, self.w, self.h = scrap, w, h
        self.scale = max(w / scrap.size[0], h / scrap.size[1])
        self.patches = [
            (
                patch,
                shapely.make_valid(shapely.Polygon(self.on(patch.rings[0]), [*map(self.on, patch.rings[1:])])).buffer(
                    0
                ),
            )
            for patch in scrap.patches
        ]
        self.water = shapely.union_all(
            [shapely.Polygon(), *(a for patch, a in self.patches if patch.kind in ("sea", "lake"))]
        ).buffer(0)
        self.rivers, self.roads, self.crests = (
            shapely.MultiLineString([lines.smoothed(self.on(one), 1) for one in some])
            for some in (scrap.rivers, scrap.roads, scrap.crests)
        )

    def on(self, points: Sequence[Point]) -> list[Point]:
        wide, tall = self.scrap.size
        return [(self.w / 2 + (x - wide / 2) * self.scale, self.h / 2 + (y - tall / 2) * self.scale) for x, y in points]

    def linework(self, room: BaseGeometry) -> list[Stroke]:
        streams = self.rivers.buffer(1.5).difference(self.water)
        strokes = line(path_of(streams.boundary.intersection(room)))
        for depth, pen in ((0, "heavy"), (3.5, "fine"), (8, "hair"), (14, "hair"), (23, "hair")):
            strokes += line(path_of(self.water.buffer(-depth).boundary.intersection(room)), pen)
        for road in shapely.get_parts(self.roads.intersection(room)):
            for x, y, degrees in along(path_of(road), 7) if road.length > 7 else ():
                strokes += line(moved("M-2.4 -1.5H2.4M-2.4 1.5H2.4", x, y, 1, 1, degrees))
        return strokes

    def _wishes(self, luck: Luck) -> Iterator[tuple[str, float, float]]:
        for crest in self.crests.geoms:
            for x, y, _ in along(path_of(crest), 33) if crest.length > 9 else ():
                yield luck.pick(("summit", "peak", "peak")), x + luck.between(-6, 6), y + luck.between(8, 18)
        for row in range(int(self.h / 12) + 1):
            for column in range(int(self.w / 16) + 1):
                x, y = (column + row % 2 / 2 + luck.between(-0.25, 0.25)) * 16, (row + luck.between(-0.25, 0.25)) * 12
                under = [patch for patch, area in self.patches if shapely.contains_xy(area, x, y)]
                near = self.crests.distance(shapely.Point(x, y - 10))
                kind, share = ("hill", 0.16) if near < 62 else (luck.pick(("tuft", "sward", "tuft", "grit")), 0.1)
                if under:
                    patch = min(under, key=lambda one: one.kind not in ("sea", "lake"))
                    kind, share = _COVER.get(patch.kind, _COVER["sea"])
                    kind = patch.character if patch.character in glyphs.KINDS else _WASTES.get(patch.character, kind)
                if luck.fraction() < share and not near < 24:
                    yield kind, x, y

    def scenery(self, room: BaseGeometry, taken: BaseGeometry, luck: Luck, g: float) -> list[tuple[str, float, float]]:
        ways = shapely.union_all([taken, self.rivers.buffer(2), self.roads.buffer(2)])
        land, sea = (
            room.difference(self.water).difference(ways),
            room.intersection(self.water.buffer(-24)).difference(ways),
        )
        shapely.prepare([land, sea])
        found = []
        for wish, x, y in self._wishes(luck):
            for name in (wish, "crag", "tor") if wish in ("summit", "peak") else (wish,):
                kind = glyphs.KINDS[name]
                half, tall = kind.wide * g * 0.48, kind.tall * g
                if (sea if name == "wave" else land).contains(
                    shapely.Polygon([(x - half, y), (x, y - tall), (x + half, y)])
                ):
                    found.append((f"{name}{luck.pick(range(kind.variants))}", round(x, 1), round(y, 1)))
                    break
        return sorted(found, key=lambda one: one[2])


def chart(scrap: Scrap, w: float, whole: float, below: float, pieces: int, name: float, luck: int) -> Chart:
    """`below` is the height of the words at its foot, and `name` the width of the start's name."""
    chance, h = Luck(luck), whole - below
    country, paper = _Country(scrap, w, h), outline(w, whole, luck, 24, 9)
    (x, y), *spots = country.on([scrap.cross, *(at for _, at in scrap.places)])
    marks = [shapely.Point(x, y).buffer(22), *(shapely.Point(a, b - 9).buffer(27) for a, b in spots[:1])]
    tears = _tears(w, h, pieces, shapely.union_all(marks), chance)
    parts = shapely.MultiPolygon(
        [part for part in shapely.get_parts(paper.difference(tears.buffer(4))) if part.area > 400]
    )
    room = parts.buffer(-1).intersection(shapely.box(0, 0, w, h))
    costs = [(country.water.buffer(5), 12.0), (country.crests.buffer(20), 5), (country.roads.buffer(12), 0.6)]
    trail = LineString(way(spots[0] if spots else (w / 2, h - 30), (x, y), room.convex_hull, costs))
    over, shown = list[Stroke](), parts.buffer(-30).intersection(room)
    for at, ((kind, _), (a, b)) in enumerate(zip(scrap.places, spots, strict=True)):
        if not at or (shapely.contains_xy(shown, a, b - 9) and b < h - 14):
            over += _settlement(kind, a, b)
            marks.append(shapely.Point(a, b - 9).buffer(27))
    taken = shapely.union_all([*marks, trail.buffer(7)])
    drawn = shapely.union_all([country.water.boundary.buffer(8), country.rivers.buffer(4), country.roads.buffer(4)])

    def fault(box: BaseGeometry) -> float:
        return float(
            box.difference(room.buffer(-6)).area * 50 + box.intersection(taken).area * 9 + box.intersection(drawn).area
        )

    label = None
    if spots:
        (a, b), half = spots[0], name / 2 + 4
        beside = [(a + dx * (half + 28), b + dy) for dy in (0, -16, 16) for dx in (1, -1)]
        tries = [(a + dx * half, b + dy) for dy in (36, -54, 52) for dx in (0, 0.7, -0.7)] + beside
        tries = [(max(half + 34, min(w - half - 34, a)), b) for a, b in tries]
        plates = {(i, j): shapely.box(i - half, j - 17, i + half, j + 7) for i, j in tries}
        label = min(plates, key=lambda at: fault(plates[at]) + 12 * math.dist(at, spots[0]))
        plate = plates[label]
        taken, room = taken.union(plate), room.difference(plate)
    corners = [(a, b) for a in (w - 80, 72, w / 2) for b in (92, h - 62, h / 2)]
    a, b = min(corners, key=lambda at: fault(shapely.Point(at[0], at[1] - 9).buffer(42)))
    rose = shapely.Point(a, b - 9).buffer(42)
    room = room.difference(rose)
    steps = [(i, j) for i, j, _ in along(path_of(trail), 9)] if trail.length > 9 else []
    steps = [at for at in steps if math.dist(at, (x, y)) > 16 and shapely.contains_xy(room, *at)]
    cross = cut([(x - 15, y - 15), (x + 1, y - 1), (x + 15, y + 16)], 7) + cut(
        [(x + 15, y - 16), (x - 1, y - 1), (x - 15, y + 15)], 6
    )
    g = round(_GLYPH * min(1, w / 520), 2)
    scenery = country.scenery(room.buffer(-4), taken, chance, g)
    return Chart(
        edged(parts, luck, True) + country.linework(room),
        {symbol: glyphs.strokes(symbol, g) for symbol in sorted({symbol for symbol, _, _ in scenery})},
        scenery,
        [Stroke(dots(steps, 3.4), "white", ""), *solid(dots(steps, 2.1)), *over, *cross, *_compass(a, b)],
        label,
        (a, b - 34),
    )
