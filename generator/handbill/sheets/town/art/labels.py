"""Names on the plan, and the search for somewhere to put each."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from handbill.art.shapes import strokes_of
from handbill.kit.geometry import lines
from handbill.sheets.town.art.tools import angle_of, turn

Measure = Callable[[str, str, float], float]  # of words, in a font, at a size


class Label(NamedTuple):
    words: str
    x: float  # of its middle
    y: float
    degrees: float
    font: str
    size: float
    wide: float
    ground: str = "paper"  # the colour behind it

    @classmethod
    def of(cls, words: str, x: float, y: float, degrees: float, font: str, size: float, measure: Measure) -> "Label":
        upright = turn(0, degrees) if abs(turn(0, degrees)) <= 90 else turn(0, degrees + 180)
        return cls(words, x, y, upright, font, size, max(measure(line, font, size) for line in words.splitlines()))

    @property
    def box(self) -> BaseGeometry:
        half, high = self.wide / 2 + 2, self.size * 0.55 * len(self.words.splitlines())
        return affinity.rotate(shapely.box(self.x - half, self.y - high, self.x + half, self.y + high), self.degrees)


def along(
    way: BaseGeometry, words: str, font: str, size: float, measure: Measure, straight: float = 4, aside: float = 0
) -> Iterator[Label]:
    """On each stretch that is `straight` enough, from its middle outward, or to either side of it."""
    wide = measure(words, font, size)
    for line in map(lines.Line.of, strokes_of(way)):
        starts = sorted(range(0, int(line.long - wide), 8), key=lambda far: abs(far + wide / 2 - line.long / 2))
        for far in starts[:14]:
            (a, _), (middle, _), (b, _) = lines.stations(line, [far, far + wide / 2, far + wide])
            centre, heading = ((a[0] + b[0]) / 2, (a[1] + b[1]) / 2), lines.towards(a, b)
            if lines.distance(centre, middle) <= straight * 2:
                centre = (centre[0] + middle[0]) / 2, (centre[1] + middle[1]) / 2
                for side in dict.fromkeys((aside, -aside)):
                    yield Label.of(
                        words, *lines.moved(centre, heading, 0, side), angle_of(heading), font, size, measure
                    )


class Letterer:
    """Each name goes where it is in the window and covers least, and the first of equals wins."""

    def __init__(self, window: BaseGeometry, built: BaseGeometry, landmarks: BaseGeometry, walls: BaseGeometry) -> None:
        self.window, self.built, self.walls = window, built, walls
        self.taken, self.labels = landmarks, list[Label]()

    def covers(self, boxes: Sequence[BaseGeometry], within: BaseGeometry) -> np.ndarray:
        area = shapely.area(boxes)
        cost = 30 * (area - shapely.area(shapely.intersection(boxes, self.window)))
        cost += 8 * shapely.area(shapely.intersection(boxes, self.taken)) + shapely.area(
            shapely.intersection(boxes, self.built)
        )
        cost += 6 * shapely.area(shapely.intersection(boxes, self.walls))
        return np.asarray(cost + 0.5 * (area - shapely.area(shapely.intersection(boxes, within)))) / area

    def place(self, tries: Iterable[Label], within: BaseGeometry, ground: str = "paper") -> None:
        some = [one for one in tries if self.window.contains(one.box)]
        if some:
            costs = self.covers([one.box for one in some], within) + np.arange(len(some)) * 0.0005
            self.labels.append(best := some[int(costs.argmin())]._replace(ground=ground))
            self.taken |= best.box

    def flat(
        self, words: str, font: str, size: float, measure: Measure, near: tuple[float, float], reach: float
    ) -> Iterator[Label]:
        """Level, round a spot, and each pushed into the window."""
        left, top, right, bottom = self.window.bounds
        half, high = Label.of(words, 0, 0, 0, font, size, measure).wide / 2 + 3, size * 0.6 * len(words.splitlines())
        for a, b in sorted(
            ((a, b) for a in (-1, -0.5, 0, 0.5, 1) for b in (-1, -0.5, 0, 0.5, 1)),
            key=lambda at: abs(at[0]) + abs(at[1]),
        ):
            x, y = near[0] + a * reach, near[1] + b * reach
            yield Label.of(
                words,
                max(left + half, min(right - half, x)),
                max(top + high, min(bottom - high, y)),
                0,
                font,
                size,
                measure,
            )
