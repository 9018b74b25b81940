"""Step 6: cities, towns and villages on the water, and the forts that guard them."""

from itertools import pairwise

from handbill.kit.dice import Dice
from handbill.kit.geometry import Point, lines
from handbill.kit.geometry.fields import Mask
from handbill.world.country import Place, River
from handbill.world.survey.ground import Ground, spot

_FORT_CHANCE = {"town": 2, "village": 4, "city": 8}  # one in so many
_APART = 0.85


def firm_ground(ground: Ground, clearance: float) -> Mask:
    """Land that is clear of the frame, the shore and the rivers."""
    dry = (
        (ground.from_sea >= clearance + 0.1) & (ground.from_lake >= clearance + 0.1) & (ground.from_river >= clearance)
    )
    return dry & (ground.grid.from_frame >= 0.5)


class _Settlers:
    def __init__(self, ground: Ground) -> None:
        self.ground = ground
        lowland = ground.from_chain >= 0.45
        self.free = {
            kind: firm_ground(ground, 0.4 if kind == "city" else 0.28) & lowland for kind in (*_FORT_CHANCE, "fort")
        }

    def found(self, kind: str, near: Point, reach: float = 0.9) -> Point | None:
        """A place stands on the nearest bank that has room for it."""
        at = self.ground.grid.nearest(self.free[kind], near, reach)
        if at:
            self.ground.places.append(Place(kind, at))
            self.ground.grid.clear_round(at, _APART, *self.free.values())
        return at

    def settle(self, what: str, rolls: str, kind: str | None, near: Point) -> None:
        at = self.found(kind, near) if kind else None
        self.ground.note(
            what, rolls, f"a {kind} at {spot(at)}" if at else f"a {kind}, but no room" if kind else "nothing"
        )

    def upstream(self, river: River, name: str, dice: Dice) -> None:
        long, blanks, up = lines.length(river.line), 0, 1
        while blanks < 2 and up - river.from_sea <= long:
            if up > river.from_sea:
                roll = dice.d(6)
                kind = {1: "town", 2: "village", 3: "village"}.get(roll)
                (point, _), *_ = lines.stations(river.line, [up - river.from_sea])
                self.settle(f"{name}, {up} up", f"d6 {roll}", kind, point)
                blanks = 0 if kind else blanks + 1
            up += 2

    def guard(self, place: Place, dice: Dice) -> None:
        sides, grid = _FORT_CHANCE[place.kind], self.ground.grid
        roll, at = dice.d(sides), None
        for _ in range(30 if roll == 1 else 0):
            near = (place.at[0] + dice.between(-2, 2), place.at[1] + dice.between(-2, 2))
            if grid.holds(near) and lines.distance(near, place.at) <= 1.85 and (at := self.found("fort", near, 0.15)):
                break
        result = f"a fort at {spot(at)}" if at else "a fort, but no room" if roll == 1 else "no fort"
        self.ground.note(f"The {place.kind} at {spot(place.at)}", f"d{sides} {roll}", result)


def found_settlements(ground: Ground, dice: Dice) -> None:
    settlers = _Settlers(ground)
    for number, river in enumerate(ground.rivers, 1):
        if not river.tributary:
            roll = dice.stream("mouth", number).d(3)
            settlers.settle(f"River {number}, mouth", f"d3 {roll}", "city" if roll == 1 else None, river.line[0])
    for number, river in enumerate(ground.rivers, 1):
        settlers.upstream(river, f"River {number}", dice.stream("river", number))
    for coast, (line, mouths) in enumerate(zip(ground.coastlines, ground.mouths, strict=True), 1):
        for stretch, (start, end) in enumerate(pairwise([0, *sorted(mouths), lines.length(line)]), 1):
            own = dice.stream("coast", coast, stretch)
            roll = own.d(20)
            kind = "city" if roll == 1 else "town" if roll <= 3 else "village" if roll <= 8 else None
            (point, _), *_ = lines.stations(line, [start + (end - start) * own.between(0.3, 0.7)])
            settlers.settle(f"Coast {coast}, stretch {stretch}", f"d20 {roll}", kind, point)
    for number, place in enumerate(list(ground.places), 1):
        settlers.guard(place, dice.stream("fort", number))
    if not ground.places and not ground.coastlines:
        ground.note("Settlements", "", "none, for want of water")
