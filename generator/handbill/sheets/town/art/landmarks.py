"""Where each numbered building stands."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from handbill.kit.geometry import Point
from handbill.sheets.town.art.ground import Ground
from handbill.sheets.town.art.tools import angle_of, joined, off, widened
from handbill.sheets.town.settlement import Spot
from handbill.world.towns import BUILDINGS

_STEP, _AT_ONCE = 5, 400
_FROM_THE_MIDDLE = {"hall": 0.25, "temple": 0.35, "inn": 0.5, "castle": 0.7}  # of the radius
_IN_THE_SQUARE = ("market_cross", "market_hall", "fountain")


class Landmark(NamedTuple):
    building: str
    x: float
    y: float
    number: int
    badge: Point
    box: BaseGeometry  # with its badge


@cache
def size_of(building: str) -> tuple[float, float]:
    wide, tall = next(sizes[building] for sizes in BUILDINGS.built_in().values() if building in sizes)
    return wide, tall


class _Surveyor:
    def __init__(self, ground: Ground, badge: float) -> None:
        self.ground, self.badge, self.placed = ground, badge, list[Landmark]()
        reach, (x, y) = ground.radius * 1.25 + 60, ground.centre
        across, down = np.meshgrid(*(np.arange(middle - reach, middle + reach, _STEP) for middle in (x * 0.7, y * 0.7)))
        self.free = shapely.box(-900, -900, 900, 900) - joined(
            [widened(ground.paved, 0.8), widened(ground.water, 2), ground.walled_off]
        )
        shapely.prepare(self.free)
        kept = shapely.contains_xy(self.free, across, down)
        self.x, self.y = across[kept], down[kept]
        self.inside = shapely.contains_xy(ground.extent, self.x, self.y)
        self.points = shapely.points(self.x, self.y - 6)
        self.from_a_street = shapely.distance(
            self.points, shapely.multilinestrings([one.simplify(4) for one in (*ground.roads, *ground.streets)])
        )

    def _aim(self, spot: Spot) -> Point:
        ground, luck = self.ground, self.ground.luck
        if ground.town.kind == "fort" and spot.role == "hall":
            x, y = off(*ground.centre, 0 if ground.inner_ward else 22, angle_of(ground.centre))
            return x, y + 12
        share = _FROM_THE_MIDDLE.get(spot.role) or {"edge": 0.9, "outside": 1.15}.get(spot.stands, 0.62)
        if side := next((one.side for one in ground.town.setting.lands if spot.stands == "outside"), None):
            return off(*ground.centre, ground.radius * share, angle_of(side) + luck.between(-40, 40))
        share = 0.2 if (spot.role, ground.town.look.form) == ("castle", "hill") else share
        aims = [off(*ground.centre, ground.radius * share, luck.between(0, 360)) for _ in range(4)]
        return max(aims, key=lambda at: min((np.hypot(at[0] - one.x, at[1] - one.y) for one in self.placed), default=0))

    def _costs(self, spot: Spot) -> NDArray[np.float64]:
        ground, (x, y) = self.ground, self._aim(spot)
        cost: NDArray[np.float64] = np.hypot(self.x - x, self.y - y) * 0.5
        for one in self.placed if ground.is_urban else ():
            cost += np.clip(70 - np.hypot(self.x - one.x, self.y - one.y), 0, None) * 0.9
        is_a_fort, stands = ground.town.kind == "fort", spot.stands
        cost += self.from_a_street * (0 if is_a_fort and stands != "outside" else 1)
        shores = [one.shape for one in ground.floods if stands == "shore" or (stands == "bank" and one.line)]
        if shores:
            return np.asarray(
                cost * 0.3 + 2.5 * shapely.distance(self.points, shores[0].simplify(3)) + np.hypot(self.x, self.y) * 0.6
            )
        if ground.town.kind == "village":
            return np.asarray(cost + np.hypot(self.x, self.y) * 0.15)
        is_out = stands == "outside" or spot.building == "windmill" or (is_a_fort and stands in ("shore", "bank"))
        return np.asarray(cost + 200 * (self.inside == is_out))

    def _boxes(self, at: NDArray[np.intp], building: str, share: float, badge: float) -> NDArray[np.object_]:
        (wide, tall), x, y = size_of(building), self.x[at], self.y[at]
        return np.asarray(shapely.box(x - wide / 2 - badge, y - tall * share, x + wide / 2, y + 1))

    def _keep(self, spot: Spot, x: float, y: float) -> None:
        wide, tall = size_of(spot.building)
        box = shapely.box(x - wide / 2 - self.badge, y - tall, x + wide / 2, y + 1)
        badge = x - wide / 2 - self.badge * 0.42, y - min(tall * 0.55, 13)
        self.placed.append(Landmark(spot.building, x, y, spot.number, badge, box))

    def place(self, spot: Spot) -> None:
        """The top of a tall one may rise over a street or a wall, but never over another."""
        if spot.building in _IN_THE_SQUARE and spot.role == "market":
            self._keep(spot, self.badge / 2, size_of(spot.building)[1] * 0.4)
            return
        order, taken = self._costs(spot).argsort(kind="stable"), joined(widened(one.box, 2) for one in self.placed)
        shapely.prepare(taken)
        share, badge = (0.78, self.badge * 0.5) if self.ground.town.kind != "fort" else (0.5, 0)
        for some in np.array_split(order, 1 + len(order) // _AT_ONCE):
            fits = shapely.contains(self.free, self._boxes(some, spot.building, share, badge))
            fits &= ~shapely.intersects(taken, self._boxes(some, spot.building, 1, self.badge))
            if fits.any():
                self._keep(spot, float(self.x[some[fits][0]]), float(self.y[some[fits][0]]))
                return


def landmarks(ground: Ground, spots: Sequence[Spot], badge: float) -> list[Landmark]:
    """The largest go first, and the GM's own last, so that adding one moves no other."""
    surveyor = _Surveyor(ground, badge)

    def rank(spot: Spot) -> tuple[bool, bool, bool, float]:
        return spot.role == "added", spot.role == "own", spot.role != "market", -size_of(spot.building)[1]

    for spot in sorted(spots, key=rank):
        surveyor.place(spot)
    return surveyor.placed
