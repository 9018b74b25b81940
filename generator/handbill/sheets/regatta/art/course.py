"""The regatta's course: a river that winds past five quays, with room for a town by each."""

import math
from typing import NamedTuple

from handbill.art.scatter import Luck, scatter
from handbill.kit.geometry import Point, paths

__all__ = ["CARD", "course"]

CARD = (180, 252)  # a playing card


class Plot(NamedTuple):
    x: float
    y: float
    w: float
    h: float


class Spot(NamedTuple):
    x: float
    y: float
    degrees: float  # of a line across the river


class Course(NamedTuple):
    quays: list[Plot]
    spare: list[Plot]  # land that no quay takes
    towns: list[Point]  # where each stands
    town_width: float
    banks: str
    ripples: str
    breadth: float
    moorings: list[Spot]  # abreast of each district, and then at the start
    reaches: list[Spot]  # between one district and the next
    trees: list[Point]


class _River(NamedTuple):
    """It runs down the page, or across it if `level`, and bends once for each district."""

    level: bool
    length: float
    middle: float
    breadth: float
    swing: float
    first: float  # how far along the first bend is
    step: float

    def slope(self, along: float) -> float:
        return -self.swing * math.pi / self.step * math.sin(math.pi * (along - self.first) / self.step)

    def at(self, along: float, side: float = 0) -> Point:
        """`side` is -1 on one bank and 1 on the other."""
        across = self.middle + self.swing * math.cos(math.pi * (along - self.first) / self.step)
        rough = 1 + 0.035 * math.sin(along / 9 + side * 2) + 0.05 * math.sin(along / 23 - side)
        across += side * self.breadth / 2 * math.hypot(1, self.slope(along)) * rough
        return (along, across) if self.level else (across, along)

    def spot(self, bend: float) -> Spot:
        along = self.first + bend * self.step
        tilt = math.degrees(math.atan(self.slope(along)))
        return Spot(*self.at(along), (tilt % 180 - 90) if self.level else -tilt)

    def thread(self, side: float, start: float, end: float) -> list[Point]:
        count = max(2, round((end - start) / 4))
        return [self.at(start + (end - start) * i / count, side) for i in range(count + 1)]

    def ripples(self) -> str:
        """Lines along the current, which break up away from the banks."""
        chance, strokes = Luck(3), []
        for side, unbroken in ((0.91, 150), (0.8, 50), (0.64, 24), (0.4, 14), (0.13, 10)):
            for bank in (-1, 1):
                along = chance.between(0, 12)
                while along < self.length - 4:
                    end = min(self.length, along + unbroken * chance.between(0.5, 1.4))
                    strokes.append(paths.through(self.thread(side * bank, along, end)))
                    along = end + chance.between(150, 600) / unbroken
        return "".join(strokes)

    def is_near(self, x: float, y: float, margin: float) -> bool:
        along, across = (x, y) if self.level else (y, x)
        low, high = (self.at(along, side)[self.level] for side in (-1, 1))
        return low - margin < across < high + margin


def course(width: float, height: float, quay: Point, level: bool, tree: float) -> Course:
    """The quays lie in a row on the near bank if the river is `level`, and otherwise on each bank in turn."""
    wide, tall = quay
    if level:
        step, band = width / 5, height - tall - 5
        river = _River(True, width, band * 0.69, min(band * 0.36, step * 0.4), band * 0.06, step / 2, step)
        quays = [Plot(i * (width - wide) / 4, height - tall, wide, tall) for i in range(5)]
        town, spare = min(step * 0.68, band * 0.66), []
        towns = [(step * (i + 0.5), river.at(step * (i + 0.5), -1)[1] - 2) for i in range(5)]
    else:
        step, band = (height - tall) / 4, width - 2 * wide
        river = _River(False, height, width / 2, band * 0.27, min(band * 0.17, step * 0.3), tall / 2, step)
        quays = [Plot(i % 2 * (width - wide), i * step, wide, tall) for i in range(5)]
        spare = [Plot(width - wide, y, wide, step - 6) for y in (0, height - step + 6)]
        town = min(band * 0.32 + river.swing * 0.5, step * 1.05)
        aside = band / 2 - town / 2 - 3
        towns = [(width / 2 + aside * (1 if i % 2 else -1), tall / 2 + i * step + town * 0.26) for i in range(5)]
    reaches = [river.spot(i + 0.5) for i in range(4)]
    built = [(x - town / 2, y - town * 0.75, town, town * 0.85) for x, y in towns]
    crossed = [(x - river.breadth * 0.7, y - river.breadth * 0.7, *[river.breadth * 1.4] * 2) for x, y, _ in reaches]
    verges = [(x - 4, y - 4, w + 8, h + 8) for x, y, w, h in (*quays, *spare)]
    trees = scatter(width, height, (tree * 0.85, tree), [*verges, *built, *crossed], 1, 700)
    left, right = (river.thread(side, 0, river.length) for side in (-1, 1))
    return Course(
        quays,
        spare,
        towns,
        town,
        paths.through(left) + paths.through(right),
        river.ripples(),
        river.breadth,
        [river.spot(i) for i in (0, 1, 2, 3, 4, -0.3)],
        reaches,
        [(x, y) for x, y in trees if not any(river.is_near(x, y + up * tree, tree * 0.35) for up in (-0.4, 0.5))],
    )
