"""Everything that is built, in the order in which it claims its ground."""

from collections.abc import Iterator
from typing import NamedTuple

import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from handbill.art.scatter import Luck
from handbill.sheets.town.art import streets
from handbill.sheets.town.art.ground import Ground
from handbill.sheets.town.art.houses import House, houses
from handbill.sheets.town.art.labels import Label, Measure, along
from handbill.sheets.town.art.landmarks import Landmark, landmarks
from handbill.sheets.town.art.tools import joined, off, pieces, widened
from handbill.sheets.town.art.walls import Walls, walls
from handbill.sheets.town.settlement import Town

USUAL_ZOOM = {"city": 0.92, "town": 1.05, "village": 1.75, "fort": 1.7}  # on Letter
_SMALLEST = 0.68  # of that, on small paper
_BADGE, STREET_TYPE, QUARTER_TYPE = 11, 7, 7.6  # points


class Plan(NamedTuple):
    ground: Ground
    paved: BaseGeometry
    landmarks: list[Landmark]
    labels: list[Label]
    houses: list[House]
    walls: Walls

    @property
    def settled(self) -> BaseGeometry:
        """All that is built on, roughly."""
        ground = self.ground
        roofs = shapely.MultiPoint([(one.x, one.y - 4) for one in self.houses]).buffer(10, quad_segs=1)
        within = [widened(ground.extent, 12) - widened(ground.sea, -4)] * (ground.town.kind != "village")
        return joined([roofs, ground.square, *within, *(widened(one.box, 2) for one in self.landmarks)]).simplify(1.5)


def _street_names(ground: Ground, taken: BaseGeometry, measure: Measure, size: float) -> Iterator[Label]:
    inside, names = (
        ground.extent.buffer(-16) - widened(ground.square, 2) - widened(ground.water, 3),
        list(ground.town.streets),
    )
    for way in (*ground.roads, *ground.streets):
        tries = along(way & inside, names[0], "italic", size, measure, straight=1.6) if names else ()
        if label := next((one for one in tries if not one.box.intersects(taken)), None):
            taken |= label.box
            names.pop(0)
            yield label._replace(ground="street")


def _quarter_names(ground: Ground, taken: BaseGeometry, measure: Measure, size: float) -> Iterator[Label]:
    room, start = ground.extent.buffer(-16) - ground.water - ground.main - taken, ground.luck.between(0, 120)
    shapely.prepare(room)
    for at, name in enumerate(ground.town.quarters):
        spots = (
            off(0, 0, ground.radius * far, start + 120 * at + by)
            for by in (0, 12, -12, 24, -24, 36, -36)
            for far in (0.7, 0.6, 0.8, 0.45)
        )
        tries = (Label.of(name, *spot, 0, "bold-caps", size, measure) for spot in spots)
        if label := next((one for one in tries if room.contains(one.box)), None):
            yield label


def _with_lanes(ground: Ground, kept: BaseGeometry) -> BaseGeometry:
    """Only what can be reached from the square."""
    shares = (
        (0.44, 0.72)
        if ground.town.look.pattern == "rings"
        else (0.58,) * (ground.town.kind == "city" and not ground.grid)
    )
    rings = joined((ring - widened(kept, 4)).buffer(3.8, quad_segs=2) for ring in streets.rings(ground.extent, shares))
    paved = ground.paved | (rings - ground.water)
    blocks = pieces(ground.extent.buffer(-7 * bool(ground.town.look.walls)) - paved - ground.water) * ground.is_urban
    square_to = ground.axis if ground.grid else None
    lanes = joined(lane for block in blocks for lane in streets.lanes(block, kept, square_to, ground.luck))
    return min(pieces(paved | (lanes - ground.water)), key=shapely.Point(0, 0).distance)


def planned(town: Town, measure: Measure) -> Plan:
    ground, least = Ground(town, Luck(town.look.flourish)), USUAL_ZOOM[town.kind] * _SMALLEST
    marks = landmarks(ground, town.spots, _BADGE / least * 0.85)
    ground.luck = Luck(town.look.flourish + 1)
    taken = joined(one.box for one in marks)
    labels = list(_street_names(ground, taken, measure, STREET_TYPE / least))
    labels += _quarter_names(ground, taken | joined(one.box for one in labels), measure, QUARTER_TYPE / least)
    paved = _with_lanes(ground, taken)
    kept = joined([taken, *(affinity.scale(one.box, 1, 0.8) for one in labels)])
    return Plan(ground, paved, marks, labels, houses(ground, paved, kept), walls(ground))
