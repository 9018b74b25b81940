"""From where a GM says that something is to the very spot, or to the nearest that would do."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from handbill.kit.dice import Dice
from handbill.kit.geometry import Point, lines
from handbill.kit.geometry.fields import Mask
from handbill.world.change_options import Where
from handbill.world.country import AT_SEA, LABEL
from handbill.world.lattice import Lattice
from handbill.world.survey.ground import Ground
from handbill.world.survey.settlements import firm_ground

_ROOMY, _TIGHT = 0.8, 0.45  # units between two signs
_SLIP = 0.3  # units that a spot may be moved to get it off a river or a shore
_NEAR = 2.5


class Standing(NamedTuple):
    """What a new thing must keep clear of."""

    kind: str
    others: Mapping[str, Point]  # by name


def spot_of(where: Where, lattice: Lattice) -> Point:
    """A point itself, or the middle of a hex. Raises `ValueError` if it is off the map."""
    if not where.point:
        return lattice.point(*lattice.cell_numbered(where.number))
    (x, y), (wide, tall) = where.point, lattice.region
    if x > wide or y > tall:
        raise ValueError(
            f"{where} is off the map, which is {wide} units east by {tall} south. "
            f"The nearest spot on it is {min(x, wide):g},{min(y, tall):g}."
        )
    return x, y


class Placer:
    def __init__(self, ground: Ground, lattice: Lattice) -> None:
        self.ground, self.grid, self.lattice = ground, ground.grid, lattice

    def _suitable(self, kind: str) -> list[Mask]:
        """The ground that suits it, and then all that will do."""
        ground, grid = self.ground, self.grid
        inside = grid.from_frame >= 0.25
        if kind == LABEL:
            return [inside]
        if kind in AT_SEA:
            offshore = grid.from_mask((ground.land > 0) & (ground.from_lake > 0), 1)
            return [(offshore >= 0.35) & (grid.from_frame >= 0.5), (offshore >= 0.15) & inside]
        dry = (ground.from_sea >= 0.12) & (ground.from_lake >= 0.12) & (ground.from_river >= 0.1) & (ground.land > 0)
        return [firm_ground(ground, 0.28) & (ground.from_chain >= 0.3), dry & inside]

    def _choices(self, standing: Standing) -> list[Mask]:
        suitable, choices = self._suitable(standing.kind), []
        for apart in (_ROOMY, _TIGHT):
            clear = np.ones(self.grid.shape, dtype=np.bool_)
            for at in standing.others.values():
                self.grid.clear_round(at, apart, clear)
            choices += [ground & clear for ground in suitable]
        return choices

    def _refusal(self, standing: Standing, where: Where, at: Point) -> ValueError:
        kind, best = standing.kind, self._choices(standing)[-1]
        nearest = self.grid.nearest(best, at, self.grid.width + self.grid.height)
        rival = min(standing.others, key=lambda name: lines.distance(standing.others[name], at), default="")
        if self.grid.nearest(self._suitable(kind)[-1], at, _SLIP) and rival:
            why = f"{rival} stands too near"
        else:
            why = "that is on land, and this kind of site is at sea" if kind in AT_SEA else "it is under water"
            why = "it is at the very edge" if self.grid.from_frame[self.grid.cell(at)] < 0.25 else why
        if not nearest:
            return ValueError(f"there can be no {kind} at {where}, or anywhere on this map. Choose another kind.")
        hex = self.lattice.number_at(nearest)
        spot = f"{Where(point=nearest)}, in {hex}" if where.point else hex
        return ValueError(f"there can be no {kind} at {where}: {why}. The nearest that will do is {spot}.")

    def at(self, where: Where, standing: Standing) -> Point:
        """Raises `ValueError`, with the nearest that will do."""
        at, choices = spot_of(where, self.lattice), self._choices(standing)
        if where.point:
            found = at if choices[-1][self.grid.cell(at)] else self.grid.nearest(choices[-1], at, _SLIP)
        else:
            own = self.lattice.cells_at(self.grid.x, self.grid.y) == self.lattice.index(where.number)
            found = next(filter(None, (self.grid.nearest(choice & own, at, 99) for choice in choices)), None)
        if not found:
            raise self._refusal(standing, where, at)
        return lines.settled(found)

    def near(self, anchor: Point, where: Where, standing: Standing, dice: Dice) -> Point:
        aim = lines.moved(anchor, dice.pick(lines.HEADINGS), 0.7)
        close = self.grid.from_point(anchor)
        for reach in (_NEAR / 2, _NEAR):
            for choice in self._choices(standing):
                if found := self.grid.nearest(choice & (close <= reach) & (close >= _TIGHT), aim, 2 * _NEAR):
                    return lines.settled(found)
        raise self._refusal(standing, where, anchor)
