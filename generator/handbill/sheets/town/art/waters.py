"""Sea, lake and rivers, each on its true side, and clear of the roads."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from handbill.art.scatter import Luck
from handbill.kit.geometry import Point, lines
from handbill.sheets.town.art.tools import FAR, angle_of, clear_of, joined, off, turn, widened
from handbill.sheets.town.settlement import Water

_WIDTHS = {"great river": 27, "river": 19, "stream": 9}
_OPENEST = {"sea": 98, "lake": 64}  # degrees to either side of a shore


class Flood(NamedTuple):
    water: Water
    shape: BaseGeometry
    angle: float
    near: Point  # a spot on it that the view must show
    line: BaseGeometry | None = None  # down the middle of a river


def _wavy(points: Sequence[Point], luck: Luck, swing: float, rough: float) -> list[Point]:
    """Calmer near the town."""
    line, phase = lines.smoothed(points, 3), luck.between(0, 6.3)
    made = []
    for at, (point, heading) in enumerate(lines.stations(line, range(0, int(lines.length(line)), 7))):
        wild = min(1, math.hypot(*point) / 260)
        aside = swing * (math.sin(at / 4.2 + phase) + 0.45 * math.sin(at / 1.9 - phase)) + luck.between(-rough, rough)
        made.append(lines.moved(point, heading, 0, aside * wild))
    return made


def _still(water: Water, reach: float, roads: Sequence[float], luck: Luck) -> Flood:
    angle = clear_of(angle_of(water.side), roads, 42)
    apex, arms = off(0, 0, reach, angle), []
    for way in (-1, 1):
        room = [turn(angle, road) * way - 10 for road in roads if turn(angle, road) * way > 0]
        wide = max(24, min([_OPENEST[water.kind] - luck.between(0, 22), *room]))
        arms.append([off(*apex, far, angle + way * wide) for far in (90, 240, FAR * 1.3)])
    coast = _wavy([*arms[0][::-1], apex, *arms[1]], luck, 9, 1.6)
    shape = shapely.Polygon([*coast, *(off(*apex, 2 * FAR, angle + by) for by in (50, 0, -50))]).buffer(0)
    basin = shapely.Point(off(0, 0, reach * 1.4, angle + luck.between(-22, 22))).buffer(reach * luck.between(0.3, 0.6))
    return Flood(
        water, (shape | basin).buffer(14, quad_segs=4).buffer(-14, quad_segs=4), angle, off(*apex, reach * 0.8, angle)
    )


def _passing(water: Water, reach: float, taken: list[float]) -> list[Point]:
    angle = angle_of(water.side)
    first = 1 if turn(angle, angle_of(water.ends[0])) >= 0 else -1
    near, arms = off(0, 0, reach, angle), []
    for end, way in zip(water.ends, (first, -first), strict=True):
        bearing = clear_of(angle + way * min(115, max(55, abs(turn(angle, angle_of(end))))), taken, 24)
        taken.append(bearing)
        arms.append([off(*near, 60, angle + way * 90), off(0, 0, 330, bearing), off(0, 0, FAR * 1.2, bearing)])
    return [*arms[0][::-1], near, *arms[1]]


def _to_the_shore(water: Water, reach: float, shore: float, taken: list[float], hands: list[int]) -> list[Point]:
    """It comes from inland, so that the sea cannot swallow it. A second on the same hand keeps further out."""
    inland = max((turn(shore, angle_of(end)) for end in water.ends), key=abs)
    aside = turn(shore, angle_of(water.side))
    hand = 1 if (aside if 15 < abs(aside) < 165 else inland) > 0 else -1
    near = off(0, 0, reach * (1 + 0.9 * hands.count(hand)), shore + hand * min(125, max(80, abs(aside))))
    bearing = clear_of(shore + hand * min(160, max(125, abs(inland))), taken, 24)
    taken.append(bearing)
    hands.append(hand)
    upper = [off(0, 0, FAR * 1.2, bearing), off(0, 0, 330, bearing), off(*near, 60, shore + hand * 165)]
    return [*upper, near, *(off(*near, far, shore + hand * 12) for far in (60, 330, FAR))]


def _river(water: Water, course: list[Point], earlier: BaseGeometry, scale: float, luck: Luck) -> Flood:
    """It ends where it meets the sea, or a river that was drawn before it."""
    near = course[3]
    line: BaseGeometry = shapely.LineString(_wavy(course, luck, 7, 0))
    if stretches := [one for one in shapely.get_parts(line - widened(earlier, -3)) if one.length > 150]:
        line = min(stretches, key=shapely.Point(near).distance)
    return Flood(water, line.buffer(_WIDTHS[water.kind] * scale / 2, quad_segs=3), angle_of(near), near, line)


def floods(
    waters: Sequence[Water], radius: float, roads: Sequence[BaseGeometry], angles: Sequence[float], luck: Luck
) -> list[Flood]:
    found: list[Flood] = []
    dry = joined([shapely.Point(0, 0).buffer(44), *(road.buffer(20) for road in roads)])
    for water in (water for water in waters if water.is_still):
        flood = _still(water, max(50, radius * 0.5), angles, luck)
        found.append(flood._replace(shape=flood.shape - dry))
    taken, is_ashore, hands = list(angles), bool(found), list[int]()
    for water in (water for water in waters if not water.is_still):
        reach = max(50, radius * luck.between(0.34, 0.46)) if water.is_close or is_ashore else radius * 0.75
        course = (
            _to_the_shore(water, reach, found[0].angle, taken, hands) if is_ashore else _passing(water, reach, taken)
        )
        found.append(_river(water, course, joined(one.shape for one in found), min(1, radius / 140), luck))
    return found
