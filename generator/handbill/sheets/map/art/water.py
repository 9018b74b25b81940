"""Coasts, water lines and rivers as the pen draws them: rougher than the survey, but touching the same things."""

import math
from dataclasses import dataclass

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from handbill.art.scatter import Luck
from handbill.sheets.map.art.room import Room
from handbill.sheets.map.art.surface import Points, Surface, Track, measured, normals, waves
from handbill.world.country import River

_WATER_LINES = (2.4, 5.2, 8.8, 13.4)  # from the shore, at the usual glyph size
# By rank: width at the mouth in points, then the estuary's length in units and its width in points.
_SIZES: dict[str, tuple[float, float, float]] = {
    "great river": (3.3, 1.0, 19),
    "river": (2.3, 0.65, 12),
    "stream": (1.3, 0, 0),
}
_SOURCE = 0.35


@dataclass
class Waters:
    water: BaseGeometry  # seas, estuaries and lakes
    shore: BaseGeometry
    lines: list[BaseGeometry]
    shallows: BaseGeometry  # the land, and the water as far out as it is lined
    courses: list[Points]
    widths: list[Points]
    rivers: list[Points]  # outlines

    def width_near(self, x: float, y: float) -> float:
        gaps = [np.hypot(course[:, 0] - x, course[:, 1] - y) for course in self.courses]
        nearest = min(range(len(gaps)), key=lambda index: gaps[index].min())
        return float(self.widths[nearest][gaps[nearest].argmin()])


def _ribbon(course: Points, widths: Points) -> Points:
    aside = normals(course) * widths[:, None] / 2
    return np.concatenate([course + aside, (course - aside)[::-1]])


def _roughened(surface: Surface, water: BaseGeometry) -> list[shapely.Polygon]:
    """Small coves and points, stronger on some stretches than others. An edge along the frame goes outside it."""
    luck, size = surface.country.flourish, min(surface.g, surface.unit / 36)

    def shake(points: Points) -> Points:
        strength = (0.62 + 0.6 * waves(points, 2.2 * surface.unit, luck)).clip(0.12, 1)[:, None] * size
        jolts = [
            waves(points, 15 * size, luck + i) * 1.9 + waves(points, 6.5 * size, luck + i + 2) * 0.8 for i in (1, 2)
        ]
        outward = (points >= np.array([surface.w, surface.h]) - 0.01) * 4.0 - (points <= 0.01) * 4.0
        shaken: Points = points + np.stack(jolts, axis=1) * strength + outward
        return shaken

    return list(shapely.get_parts(shapely.transform(shapely.segmentize(water, 2.4 * max(0.6, size)), shake)))


def _widths(river: River, far: Points, g: float) -> Points:
    widest = _SIZES[river.rank][0] * (0.72 if river.tributary else 1) * g
    narrowest = widest * 0.55 if river.runs_on else min(widest, 1.1 * g) if river.from_lake else _SOURCE
    widths: Points = narrowest + (max(widest, narrowest) - narrowest) * (1 - far / far[-1]) ** 1.1
    return widths


def _estuary(surface: Surface, river: River, course: Points, widths: Points) -> tuple[list[shapely.Polygon], Points]:
    """A funnel and a pool where it opens into the sea, and the river's widths with those added."""
    _, reach, wide = _SIZES[river.rank]
    far = measured(course)
    reach, wide = min(reach * surface.unit, far[-1] / 2.5), wide * min(surface.g, surface.unit / 38)
    along = np.linspace(0, reach, 12)
    flare = np.interp(along, far, widths) * 0.6 + wide * (1 - along / reach) ** 2
    funnel = shapely.Polygon(_ribbon(Track(course).points(along), flare))
    pool = shapely.Point(course[0]).buffer(flare[0] / 2, quad_segs=3)
    return [funnel, pool], np.maximum(widths, np.interp(far, along, flare))


def _edges_within(shape: BaseGeometry, known: BaseGeometry) -> BaseGeometry:
    whole_frame = known.area == known.envelope.area > 0  # which is many times quicker to cut to
    return shapely.clip_by_rect(shape.boundary, *known.bounds) if whole_frame else shape.boundary & known


def waters(surface: Surface, known: BaseGeometry) -> Waters:
    country = surface.country
    pieces = _roughened(surface, surface.shape(p for area in country.areas_of("sea", "lake") for p in area.polygons))
    courses, widths, rivers = [], [], []
    for river in country.rivers:
        course = surface.points(river.line)
        wide = _widths(river, measured(course), surface.g)
        rivers.append(_ribbon(course, wide))
        if not river.from_sea and _SIZES[river.rank][1]:
            estuary, wide = _estuary(surface, river, course, wide)
            pieces += estuary
        elif not river.from_sea:
            pieces.append(shapely.Point(course[0]).buffer(1.6 * surface.g, quad_segs=2))
        courses.append(course)
        widths.append(wide)
    # This joins the pieces that overlap, in a quarter of `make_valid`'s time. All that it loses is a kink in a shore.
    joined = shapely.MultiPolygon(pieces).buffer(0)
    # Specks of land left between an estuary and the sea would print as blots.
    whole = [
        shapely.Polygon(part.exterior, [ring for ring in part.interiors if shapely.Polygon(ring).area > 5])
        for part in shapely.get_parts(joined)
        if isinstance(part, shapely.Polygon) and part.area
    ]
    water = shapely.MultiPolygon(whole)
    shore = _edges_within(water, known) if whole else shapely.LineString()
    lines, deep, done = [], shapely.simplify(water, 0.5, preserve_topology=False), 0.0
    land = known.buffer(1, quad_segs=1) - deep
    for offset in _WATER_LINES[: 2 if surface.crowded else None] if whole else ():
        land = shapely.simplify(land.buffer((offset - done) * surface.g, quad_segs=4), 0.18, preserve_topology=False)
        lines.append(_edges_within(land, known))
        done = offset
    shallows = shapely.simplify(land, 1, preserve_topology=False).buffer(1.5 * surface.g, join_style="bevel")
    return Waters(water, shore, lines, shallows, courses, widths, rivers)


def brooks(surface: Surface, courses: list[Points], room: Room, wooded: Room) -> list[Points]:
    """Hair-thin feeders, wherever one can wander off from a river and touch nothing else, and no trees need go."""
    luck, g, found = Luck(surface.country.flourish + 11), surface.g, []
    for course in courses if not surface.crowded else ():
        far, aside = measured(course), normals(course)
        at = luck.between(0.7, 1.2) * surface.unit
        while at < far[-1] - 6 * g:
            index, side = int(np.searchsorted(far, at)), luck.pick((-1, 1))
            at += luck.between(20, 42) * g
            heading = math.atan2(aside[index, 1], aside[index, 0]) - math.pi / 2 + side * luck.between(0.75, 1.15)
            phase, curl, steps = luck.between(0, 6), luck.between(-0.03, 0.03), int(luck.between(9, 21))
            rate, (x, y) = luck.between(0.7, 1.1), course[index].tolist()
            points = [(x, y)]
            for step in range(steps):
                turn = heading + (curl * step + 0.6 * math.sin(phase + step * rate) if step > 2 else 0)
                x, y, reach = x + math.cos(turn) * 2.3 * g, y + math.sin(turn) * 2.3 * g, min(4, step * 0.6 - 1.5) * g
                if step > 2 and not room.free((x - reach, y - reach, x + reach, y + reach)):
                    break
                points.append((x, y))
            if len(points) > 8 and wooded.free((*points[7], *points[7])):
                found.append(np.array(points))
                for x, y in points[1:]:
                    room.take((x, y, x, y), 1.2 * g)
    return [_ribbon(brook, np.linspace(0.75 * max(g, 0.8), 0.3, len(brook))) for brook in found]
