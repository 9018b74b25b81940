"""The surveyor's table: what the steps so far have put down, and the log of their rolls."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from handbill.kit.dice import Dice
from handbill.kit.geometry import Point
from handbill.kit.geometry.fields import Field, Grid, Patch
from handbill.kit.geometry.lines import Line
from handbill.world.country import Area, Chain, Place, River, Site
from handbill.world.record import Entry, Tally

USUAL_AREA = 12 * 16
SEEN_FROM = 3.5  # no rule looks farther than this from a river or a chain


@dataclass
class Ground:
    grid: Grid
    log: list[Entry] = field(default_factory=list)
    tally: Tally = field(default_factory=Tally)
    step: str = ""
    areas: list[Area] = field(default_factory=list)
    chains: list[Chain] = field(default_factory=list)
    coastlines: list[Line] = field(default_factory=list)
    mouths: list[list[float]] = field(default_factory=list)  # for each coastline, how far along it
    rivers: list[River] = field(default_factory=list)
    places: list[Place] = field(default_factory=list)
    sites: list[Site] = field(default_factory=list)
    # Each area's field, positive inside it, in the order of `areas`. A large region has hundreds.
    fields: list[NDArray[np.float32]] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.land = self.grid.filled(1)
        self.from_sea, self.from_chain, self.from_river, self.from_lake = (
            self.grid.filled(SEEN_FROM) for _ in range(4)
        )

    @property
    def share(self) -> float:
        """The region's area, as a multiple of the usual."""
        return self.grid.width * self.grid.height / USUAL_AREA

    def dropped(self, usual: int) -> int:
        """How many dice to drop, where the usual region takes so many."""
        return max(usual, round(usual * self.share))

    def drop(self, dice: Dice) -> Point:
        return dice.between(0, self.grid.width), dice.between(0, self.grid.height)

    def note(self, what: str, rolls: str, result: str) -> None:
        self.log.append(Entry(self.step, what, rolls, result))

    def add(self, kind: str, shape: Field, patches: list[Patch], character: str = "") -> None:
        size, mask = 0.0, np.zeros(self.grid.shape, dtype=np.bool_)
        for patch in patches:
            size, mask = size + patch.area, mask | patch.mask
        self.areas.append(Area(kind, tuple(patch.rings for patch in patches), round(size, 2), character))
        kept = shape.astype(np.float32)
        self.fields.append(np.where(mask, kept, -np.abs(kept)))

    def within(self, *kinds: str) -> Field:
        """Positive inside any area of these kinds."""
        union = self.grid.filled(-SEEN_FROM)
        for area, shape in zip(self.areas, self.fields, strict=True):
            if area.kind in kinds:
                np.maximum(union, shape, out=union)
        return union

    def count(self, kind: str) -> int:
        return sum(area.kind == kind for area in self.areas)


def spot(point: Point) -> str:
    """A point as the log gives it: units east and south of the north-west corner."""
    return f"({point[0]:.1f},\u00a0{point[1]:.1f})"
