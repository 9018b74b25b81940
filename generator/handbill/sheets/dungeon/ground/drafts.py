"""A ground plan before anything is known of what is in its rooms."""

from dataclasses import dataclass, field
from string import ascii_uppercase
from typing import NamedTuple

from handbill.kit.geometry import Point
from handbill.sheets.dungeon.ground.plots import Plot
from handbill.sheets.dungeon.site import Door, Space, Stair, Way


class Wanted(NamedTuple):
    kind: str
    rooms: int  # that the players' plan shows
    levels: int | None
    has_a_hidden_room: bool
    from_the_top: bool
    slack: int = 0  # squares to add, after tries that failed

    @property
    def loops(self) -> tuple[int, int]:
        """The fewest that will do, and the most that are wanted."""
        total = self.rooms + self.has_a_hidden_room
        return 2 if total >= 10 else 0, max(1, (total + 1) // 4)

    def shared_out(self, levels: int) -> list[int]:
        return [(self.rooms + at) // levels for at in reversed(range(levels))]


class Joint(NamedTuple):
    plots: tuple[int, int]
    kind: str


@dataclass
class Draft:
    """Things are kept with the number of their level."""

    names: list[str]
    sizes: list[tuple[int, int]]
    plots: list[Plot]
    vault: int = -1
    hidden: int = -1
    entrances: list[int] = field(default_factory=list)
    spaces: dict[int, Space] = field(default_factory=dict)  # by plot
    joints: list[Joint] = field(default_factory=list)
    ways: list[tuple[int, Way]] = field(default_factory=list)
    doors: list[tuple[int, Door]] = field(default_factory=list)
    stairs: list[tuple[int, Stair]] = field(default_factory=list)
    outside: tuple[int, ...] = ()  # the two plots that a climb on the outer wall joins
    upward: bool = False  # whether each level is above the last

    def taken(self, level: int) -> list[Point]:
        """Where its stairs and doors are, but for secret ones."""
        doors = [door.at for at, door in self.doors if at == level and door.kind != "secret"]
        return doors + [stair.at for at, stair in self.stairs if at == level]

    def add_stairs(self, plots: tuple[int, int], spots: tuple[Point, Point], outside: bool = False) -> None:
        rounds, at = divmod(len(self.stairs) // 2, len(ascii_uppercase))
        levels = [self.plots[plot].level for plot in plots]
        for level, spot in zip(levels, spots, strict=True):
            down = (level == min(levels)) != self.upward
            self.stairs.append((level, Stair(spot, ascii_uppercase[at] + str(rounds or ""), down, outside)))
        self.joints.append(Joint(plots, "stairs"))
        self.outside = plots if outside else self.outside
