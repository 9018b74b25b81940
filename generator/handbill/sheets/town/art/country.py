"""What is round the houses: gardens, fields, woods, hills, marsh and whatever is on the water."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from handbill.art.shapes import path_of, strokes_of
from handbill.kit.geometry import Point, lines, paths
from handbill.sheets.town.art.plan import Plan
from handbill.sheets.town.art.tools import FAR, angle_of, cuts_across, joined, off, pieces, strewn, widened
from handbill.sheets.town.settlement import Land

_TREES = {"norse": "pine", "slavic": "pine", "desert": "palm"}
_CROPS = {
    "cider": "orchard",
    "hops": "orchard",
    "wool": "sheep",
    "cattle": "sheep",
    "goats": "sheep",
    "barley": "strips",
}
_FIELDS = ("strips", "strips", "strips", "dots", "meadow", "meadow", "sheep", "orchard", "bare")
VARIANTS = {"tree": 4, "pine": 3, "peak": 4, "hill": 3}


class Stamp(NamedTuple):
    symbol: str
    x: float
    y: float


@dataclass
class Country:
    flat: list[Stamp] = field(default_factory=list)
    standing: list[Stamp] = field(default_factory=list)
    lines: dict[str, str] = field(default_factory=dict)


def zone_of(land: Land, plan: Plan) -> BaseGeometry:
    if land.is_all_round:
        return shapely.box(-FAR, -FAR, FAR, FAR) - widened(
            plan.settled.convex_hull, 10 if land.kind != "marsh" else -FAR
        )
    angle, (x, y), radius = angle_of(land.side), plan.ground.centre, plan.ground.radius
    swells = (
        shapely.Point(off(x * 0.6, y * 0.6, radius * far, angle + by)).buffer(radius * wide)
        for by, far, wide in ((0, 2.1, 1.4), (-42, 2, 1.15), (42, 2, 1.15), (0, 4, 2.5))
    )
    return joined(swells)


class _Farmer:
    def __init__(self, plan: Plan, window: BaseGeometry, clear: BaseGeometry, sparse: float) -> None:
        self.plan, self.ground, self.luck, self.found = plan, plan.ground, plan.ground.luck, Country()
        self.town, self.window, self.clear = plan.ground.town, window, clear
        self.sparse = sparse
        self.tree = _TREES.get(self.town.look.flavour, "tree")
        # What stands up hides whatever is to its north.
        hidden = joined([clear, plan.paved & window, *(one.box for one in plan.landmarks)])
        if not self.ground.is_urban:
            hidden |= shapely.MultiPoint([(one.x, one.y - 3) for one in plan.houses]).buffer(7, quad_segs=1)
        self.in_the_way = widened(hidden | affinity.translate(hidden, 0, 8), 3.5)

    def stamp(self, name: str, spots: Iterable[Point], stands: bool = True) -> None:
        made = (Stamp(f"{name}{int(self.luck.between(0, VARIANTS.get(name, 1)))}", *spot) for spot in spots)
        (self.found.standing if stands else self.found.flat).extend(made)

    def draw(self, name: str, d: str) -> None:
        self.found.lines[name] = self.found.lines.get(name, "") + d

    def gardens(self) -> None:
        plan, ground = self.plan, self.ground
        roofs = shapely.MultiPoint([one[2:] for one in plan.houses]).buffer(7.5, quad_segs=1)
        yards = (ground.extent if self.town.kind != "village" else widened(plan.settled, 4)) - ground.walled_off
        yards = yards - widened(ground.water, 3) - self.clear - joined(one.box for one in plan.landmarks)
        self.stamp(
            "dots",
            strewn(
                yards - widened(plan.paved, 3.5), 6.2 * self.sparse, self.luck, 0.9 if ground.is_urban else 0.35, 0.1
            ),
            False,
        )
        share = 0.5 if ground.is_urban else 0.1 if self.town.kind == "fort" else 0.3
        self.stamp(
            self.tree,
            strewn(yards - roofs - self.in_the_way, 11 * self.sparse, self.luck, share + 0.2 * self.town.is_ruined),
        )

    def green(self) -> None:
        lawn = widened(self.ground.square, -10)
        self.stamp("pool", [(11, 12)], False)
        self.stamp("tuft", strewn(lawn - shapely.Point(11, 12).buffer(14), 10, self.luck, 0.7), False)
        self.stamp(self.tree, [(-12, -4), (-4, -10)])

    def footpaths(self) -> None:
        """They go on from the end of each street that leads nowhere."""
        for street in self.ground.streets:
            before, end = ((x, y) for x, y in shapely.get_coordinates(street)[-2:].tolist())
            way, bend = angle_of(lines.towards(before, end)), self.luck.between(-25, 25)
            path = shapely.LineString(lines.smoothed([end, off(*end, 40, way), off(*end, 400, way + bend)], 3))
            dry = path - joined(
                [
                    widened(self.ground.water, 3),
                    self.clear,
                    *self.ground.roads,
                    *(one.box for one in self.plan.landmarks),
                ]
            )
            self.draw("footpaths", "".join(path_of(one) for one in shapely.get_parts(dry) if one.distance(street) < 1))

    def wild(self, land: Land, zone: BaseGeometry) -> None:
        luck, high = self.luck, zone - self.in_the_way
        if land.kind == "forest":
            self.stamp(self.tree, strewn(high, 10.5 * self.sparse, luck, 0.68))
        elif land.kind == "mountains":
            low = widened(self.in_the_way | self.plan.settled | self.ground.water, 14)
            roomy = zone - low - affinity.translate(low, 0, 14)
            self.stamp("peak", peaks := strewn(roomy, 33 * self.sparse, luck))
            self.stamp(
                "hill", strewn(widened(high, -7) - shapely.MultiPoint(peaks).buffer(24, quad_segs=2), 21, luck, 0.8)
            )
        elif land.kind == "marsh":
            self.stamp("pool", pools := strewn(widened(high, -9), 36 * self.sparse, luck, 0.7), False)
            self.stamp(
                "reed",
                strewn(
                    widened(zone, -4) - shapely.MultiPoint(pools).buffer(12, quad_segs=1), 14 * self.sparse, luck, 0.6
                ),
                False,
            )
        else:
            self.stamp("dots", strewn(widened(zone, -3), 9, luck, 0.55), False)
            self.stamp("dune" if land.character == "dunes" else "rock", strewn(widened(high, -8), 26, luck, 0.7), False)

    def _parcels(self, land: BaseGeometry, most: float) -> Iterator[BaseGeometry]:
        halves = pieces(land - next(cuts_across(land, self.luck)).buffer(0.01), 120) if land.area > most else []
        if len(halves) > 1:
            yield from (one for half in halves for one in self._parcels(half, most * self.luck.between(0.85, 1.2)))
        else:
            yield land

    def _furrows(self, plot: BaseGeometry, gap: float) -> str:
        a, b, c = shapely.get_coordinates(shapely.minimum_rotated_rectangle(plot))[:3]
        long, short = sorted((b - a, c - b), key=lambda side: -np.hypot(*side))
        count = max(2, int(np.hypot(*short) / gap))
        return path_of(
            shapely.MultiLineString([[a + short * at / count, a + short * at / count + long] for at in range(1, count)])
            & plot
        )

    def fields(self, land: BaseGeometry) -> None:
        luck, own = self.luck, [_CROPS[self.town.trade]] * 6 if self.town.trade in _CROPS else []
        for parcel in (
            one for part in pieces(land, 250) for one in self._parcels(part, 3600 if self.ground.is_urban else 2100)
        ):
            crop, plot = "meadow" if self.town.is_ruined else luck.pick((*_FIELDS, *own)), widened(parcel, -1.2)
            inner = widened(parcel, -3.5) - self.clear
            self.draw("hedges", path_of(plot.boundary - self.clear) if not plot.is_empty else "")
            if inner.area < 60:
                continue
            if crop in ("strips", "dots"):
                self.draw(crop, self._furrows(inner, 4.4 * self.sparse))
                self.draw("crops", path_of(inner))
            elif crop == "orchard":
                self.stamp("bush", strewn(inner - self.in_the_way, 11.5 * self.sparse, luck, shake=0))
            elif crop != "bare":
                self.stamp("sheep" if crop == "sheep" else "tuft", strewn(widened(inner, -3), 15, luck, 0.6), False)
            self.stamp(self.tree, strewn(parcel - widened(parcel, -5) - self.in_the_way, 10 * self.sparse, luck, 0.13))

    def slopes(self) -> None:
        """A ditch round a wall, and a hill's sides."""
        ground, form = self.ground, self.town.look.form
        bands = [(5, 6)] * bool(self.town.look.walls) if form != "hill" else [(6, 9), (19, 8)]
        avoid = joined(
            [
                self.clear,
                widened(self.plan.paved, 2),
                widened(ground.water, 3),
                self.plan.settled - widened(ground.extent, 12.5),
            ]
        )
        shapely.prepare(avoid)
        for start, long in bands * (form != "concentric"):
            ring = lines.Line.of(strokes_of(shapely.orient_polygons(ground.extent.buffer(start)))[0])
            for at, (spot, way) in enumerate(
                lines.stations(ring, [step * 3 * self.sparse for step in range(int(ring.long / 3 / self.sparse))])
            ):
                end = lines.moved(spot, (way[1], -way[0]), long * (1 if at % 2 else 0.55))
                if not (shapely.contains_xy(avoid, *spot) or shapely.contains_xy(avoid, *end)):
                    self.draw("slopes", paths.through([spot, end]))


def country(plan: Plan, window: BaseGeometry, clear: BaseGeometry, sparse: float) -> Country:
    """`clear` is kept for names. A smaller drawing is more `sparse`, so that it takes no more ink."""
    farmer, ground = _Farmer(plan, window, clear, sparse), plan.ground
    farmer.gardens()
    farmer.slopes()
    if ground.town.look.pattern == "green":
        farmer.green()
    if not ground.town.look.walls:
        farmer.footpaths()
    hill = (
        widened(ground.extent, 30 if ground.town.look.form == "hill" else 0)
        if ground.town.kind != "village"
        else plan.settled
    )
    land = widened(window, 8) - joined(
        [plan.settled, hill, ground.walled_off, widened(plan.paved, 1.5), widened(ground.water, 5)]
    )
    for one in sorted(ground.town.setting.lands, key=lambda one: (one.is_all_round, one.kind != "mountains")):
        zone = zone_of(one, plan)
        farmer.wild(one, (zone & land) - clear)
        land -= zone
    farmer.fields(land.simplify(0.8))
    return farmer.found
