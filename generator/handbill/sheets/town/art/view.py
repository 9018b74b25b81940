"""A town's plan on its plate: the window on it, its names, and all that is drawn, from the back."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from handbill.art.scatter import Luck
from handbill.art.shapes import path_of
from handbill.kit.geometry import Point
from handbill.sheets.town.art import symbols
from handbill.sheets.town.art.afloat import Afloat, afloat
from handbill.sheets.town.art.country import Country, Stamp, country, zone_of
from handbill.sheets.town.art.labels import Label, Letterer, Measure, along
from handbill.sheets.town.art.landmarks import Landmark, size_of
from handbill.sheets.town.art.plan import USUAL_ZOOM, Plan, planned
from handbill.sheets.town.art.solids import Stroke
from handbill.sheets.town.art.tools import joined, strewn, widened
from handbill.sheets.town.art.walls import Length, Walls
from handbill.sheets.town.settlement import Town
from handbill.typeset.box import DoesNotFit
from handbill.typeset.plate import Plate

__all__ = ["drawn", "size_of"]

_LEAST_ZOOM = 0.42
_YARDS = 0.9  # to a unit of the plan
_COMPASS, _SCALE = (50, 58), (92, 26)  # points


class Solid(NamedTuple):
    y: float
    thing: Stamp | Landmark | Length
    kind: str  # stamp, building or wall


class View(NamedTuple):
    zoom: float
    left: float
    top: float
    lines: dict[str, str]
    country: Country
    afloat: Afloat
    solids: list[Solid]
    symbols: dict[str, list[Stroke]]
    labels: list[Label]
    landmarks: list[Landmark]
    compass: Point  # the middle of each, on the plate
    scale: Point
    yards: int
    bar: float  # the length of so many, in points


def _window(plan: Plan, plate: Plate) -> tuple[BaseGeometry, float]:
    ground, usual = plan.ground, USUAL_ZOOM[plan.ground.town.kind]
    shown = [plan.settled & widened(ground.extent, 25), ground.square, *(one.box for one in plan.landmarks)]
    shown += [shapely.Point(one.near).buffer(14) for one in ground.floods]
    left, top, right, bottom = joined(shown).bounds
    margin = 30
    zoom = min(
        plate.w / (right - left + 2 * margin), plate.h / (bottom - top + 1.4 * margin), usual * max(1.1, plate.w / 490)
    )
    if zoom < _LEAST_ZOOM:
        raise DoesNotFit("its plan would be too small to read")
    (x, y), across, down = ((left + right) / 2, (top + bottom) / 2), plate.w / zoom / 2, plate.h / zoom / 2
    return shapely.box(x - across, y - down, x + across, y + down), zoom


def _silhouette(walls: Walls) -> BaseGeometry:
    towers = (shapely.box(x - 7, y - 26, x + 7, y + 5) for (x, y), _ in walls.towers)
    return joined([*towers, widened(shapely.MultiLineString([one.ends for one in walls.lengths]), 6)])


def _corner(letterer: Letterer, plan: Plan, size: Point, zoom: float) -> Point:
    left, top, right, bottom = letterer.window.bounds
    across, down = size[0] / zoom / 2, size[1] / zoom / 2
    spots = [(x, y) for y in (bottom - down, top + down) for x in (right - across, left + across)]
    boxes = [shapely.box(x - across, y - down, x + across, y + down) for x, y in spots]
    lines = joined([widened(plan.paved, 16), widened(plan.ground.water, 8) - widened(plan.ground.water, -8)])
    best = int(letterer.covers(boxes, letterer.window - lines).argmin())
    letterer.taken |= boxes[best]
    return spots[best]


def _name_the_country(letterer: Letterer, plan: Plan, measure: Measure, size: float) -> None:
    ground, window, setting = plan.ground, letterer.window, plan.ground.town.setting
    dry = window - ground.water - plan.paved
    for road, line in zip(setting.roads, ground.roads, strict=True):
        words, seen = f"To {road.to}, {road.far}", line & window
        exit = shapely.get_coordinates(seen)[-1]
        beside = along(
            seen - widened(ground.extent, 10), words, "italic", size, measure, aside=ground.wide / 2 + size * 0.75
        )
        stacked = (
            label
            for said in (f"To {road.to},\n{road.far}", f"To\n{road.to},\n{road.far}")
            for label in letterer.flat(said, "italic", size, measure, (exit[0], exit[1]), size * 3.6)
        )
        letterer.place([*beside, *stacked], dry)
    for flood in ground.floods:
        name, wet = flood.water.name, flood.shape & window
        if flood.line:
            beside = along(
                (flood.line & window) - plan.settled,
                name,
                "italic",
                size,
                measure,
                aside=flood.shape.area / flood.line.length / 2 + size * 0.8,
            )
            letterer.place(
                [
                    *beside,
                    *along(flood.line & window, name, "italic", size, measure),
                    *letterer.flat(name, "italic", size, measure, flood.near, 60),
                ],
                dry,
            )
        else:
            middle = (wet or shapely.Point(flood.near)).centroid
            letterer.place(
                letterer.flat(name, "italic", size * 1.45, measure, (middle.x, middle.y), 70),
                widened(wet, -10),
                "water",
            )
    for land in (land for land in setting.lands if land.name):
        zone = (zone_of(land, plan) & dry) - plan.settled
        near = zone.representative_point() if zone else shapely.Point(land.side[0] * 900, land.side[1] * 900)
        letterer.place(letterer.flat(land.name, "caps", size * 1.12, measure, (near.x, near.y), 60), zone)


def _solids(plan: Plan, around: Country, water: Afloat, names: BaseGeometry) -> Iterator[Solid]:
    town, luck = plan.ground.town, Luck(plan.ground.town.look.flourish)
    homes = (one for one in plan.houses if not shapely.contains_xy(names, one.x, one.y - 4))
    stamps = [*around.standing, *(Stamp(f"house{one.shape}{one.angle}", one.x, one.y) for one in homes)]
    yield from (Solid(one.y, one, "stamp") for one in stamps)
    yield from (Solid(y + 5, Stamp(f"tower{int(roofed)}", x, y), "stamp") for (x, y), roofed in plan.walls.towers)
    standing = (
        one for one in plan.walls.lengths if not town.is_ruined or (luck.fraction() < 0.7 and not one.is_a_gate)
    )
    yield from (Solid((one.ends[0][1] + one.ends[1][1]) / 2, one, "wall") for one in standing)
    yield from (Solid(one.y - 4, one, "building") for one in plan.landmarks)
    yield from (Solid(one.y, one, "building") for one in water.vessels)
    if plan.ground.is_urban and not town.is_ruined:
        market = widened(plan.ground.square, -6) - widened(joined(one.box for one in plan.landmarks), 4)
        yield from (Solid(y, Stamp("stall0", x, y + 3), "stamp") for x, y in strewn(market, 11.5, luck, 0.8, 0.1))


@lru_cache(maxsize=2)
def _plan_of(town: Town, measure: Measure) -> Plan:
    return planned(town, measure)


def drawn(plate: Plate, town: Town) -> View:
    measure = plate.fonts.width
    plan = _plan_of(town, measure)
    plan.ground.luck, (window, zoom) = Luck(town.look.flourish + 2), _window(plan, plate)
    left, top = window.bounds[:2]
    shrunk = (one for one in plan.labels if one.size * zoom >= 6.9)
    own = [
        one._replace(size=(size := min(one.size, max(7, 8.4 * plate.u) / zoom)), wide=one.wide * size / one.size)
        for one in shrunk
    ]
    kept = joined([*(one.box for one in plan.landmarks), *(one.box for one in own)])
    letterer = Letterer(widened(window, -6 / zoom), plan.settled, kept, _silhouette(plan.walls))
    compass, scale = (_corner(letterer, plan, size, zoom) for size in (_COMPASS, _SCALE))
    _name_the_country(letterer, plan, measure, max(7.2, 9 * plate.u) / zoom)
    clear = widened(letterer.taken - joined(one.box for one in plan.landmarks), 1.5)
    around, water = country(plan, window, clear, max(1, 1.2 / zoom)), afloat(plan.ground, window, clear)
    solids = sorted(
        _solids(plan, around, water, widened(joined(one.box for one in letterer.labels), 6)), key=lambda one: one.y
    )
    stamps = (*around.flat, *water.waves, *(one.thing for one in solids if one.kind == "stamp"))
    green = widened(plan.ground.square, -7) if town.look.pattern == "green" else shapely.Polygon()
    boards = joined([*plan.ground.roads, *plan.ground.streets] * (town.look.form == "stilts")) & window
    yards = (
        100 if 100 / _YARDS * zoom < 85 else 50 if 50 / _YARDS * zoom < 85 else 25 if 25 / _YARDS * zoom < 85 else 10
    )
    return View(
        zoom,
        left,
        top,
        {"paved": path_of(plan.paved & widened(window, 20)), "lawn": path_of(green), "boards": path_of(boards)},
        around,
        water,
        solids,
        {name: symbols.strokes(name, town, zoom) for name in sorted({str(one[0]) for one in stamps})},
        [*own, *letterer.labels],
        plan.landmarks,
        compass=((compass[0] - left) * zoom, (compass[1] - top) * zoom),
        scale=((scale[0] - left) * zoom, (scale[1] - top) * zoom),
        yards=yards,
        bar=yards / _YARDS * zoom,
    )
