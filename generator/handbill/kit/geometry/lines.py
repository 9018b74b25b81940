"""Lines of points. Only + - * / and sqrt are used, in a fixed order, so the results may decide things in a game."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import accumulate, chain, groupby, pairwise, product
from math import sqrt

from handbill.kit.geometry import Point

_Box = tuple[float, float, float, float]
_SLANT = sqrt(0.5)
# Clockwise from north, as on a d8. y runs down the page.
HEADINGS = (
    (0.0, -1.0),
    (_SLANT, -_SLANT),
    (1.0, 0.0),
    (_SLANT, _SLANT),
    (0.0, 1.0),
    (-_SLANT, _SLANT),
    (-1.0, 0.0),
    (-_SLANT, -_SLANT),
)
WINDS = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")


class Line(tuple[Point, ...]):
    """Finished points, to a thousandth of a unit."""

    @classmethod
    def of(cls, points: Sequence[Point]) -> "Line":
        return cls([point for point, _ in groupby(map(settled, points))])

    @cached_property
    def milestones(self) -> list[float]:
        return _milestones(self[:])

    @cached_property
    def box(self) -> _Box:
        return _box(self[:])

    @property
    def long(self) -> float:
        return self.milestones[-1]


def settled(point: Point) -> Point:
    return round(point[0] * 1000) / 1000, round(point[1] * 1000) / 1000


def distance(a: Point, b: Point) -> float:
    dx, dy = b[0] - a[0], b[1] - a[1]
    return sqrt(dx * dx + dy * dy)


def towards(a: Point, b: Point) -> Point:
    far = distance(a, b) or 1
    return (b[0] - a[0]) / far, (b[1] - a[1]) / far


def moved(point: Point, heading: Point, ahead: float, right: float = 0) -> Point:
    return point[0] + heading[0] * ahead - heading[1] * right, point[1] + heading[1] * ahead + heading[0] * right


def turned(heading: Point, eighths: int) -> Point:
    """A heading turned clockwise by eighths of a circle."""
    cos, sin = HEADINGS[(eighths + 2) % 8]
    return moved((0, 0), heading, cos, sin)


def _milestones(line: Sequence[Point]) -> list[float]:
    """How far along a line each of its points is."""
    if isinstance(line, Line):
        return line.milestones  # coasts and rivers are measured again and again
    legs = [sqrt((bx - ax) * (bx - ax) + (by - ay) * (by - ay)) for (ax, ay), (bx, by) in pairwise(line)]
    return list(accumulate(legs, initial=0.0))


def length(line: Sequence[Point]) -> float:
    return _milestones(line)[-1]


def stations(line: Sequence[Point], distances: Sequence[float]) -> list[tuple[Point, Point]]:
    """The point and heading at each of these rising distances along a line."""
    return _stations(line, _milestones(line), distances)


def _stations(line: Sequence[Point], stones: list[float], distances: Sequence[float]) -> list[tuple[Point, Point]]:
    found, end, last = [], 0, len(line) - 1
    for far in distances:
        if not end or (end < last and stones[end] < far):
            end = bisect_left(stones, far, end + 1, last)
            start, passed = line[end - 1], stones[end - 1]
            heading = towards(start, line[end])
        found.append((moved(start, heading, far - passed), heading))
    return found


def resampled(line: Sequence[Point], step: float) -> list[Point]:
    """Evenly spaced points about `step` apart, with both ends."""
    stones = _milestones(line)
    count = max(1, round(stones[-1] / step))
    distances = [stones[-1] * i / count for i in range(1, count)]
    return [line[0], *[point for point, _ in _stations(line, stones, distances)], line[-1]]


def smoothed(line: Sequence[Point], passes: int) -> list[Point]:
    """The line with its corners cut, and its ends where they were."""
    for _ in range(passes):
        cuts = [(a[0] * t + b[0] * (1 - t), a[1] * t + b[1] * (1 - t)) for a, b in pairwise(line) for t in (0.75, 0.25)]
        line = [line[0], *cuts[1:-1], line[-1]]
    return list(line)


def gap_to(point: Point, line: Sequence[Point]) -> float:
    """How far a point is from the nearest part of a line."""
    nearest = distance(point, line[0])
    for a, b in pairwise(line):
        heading = towards(a, b)
        ahead = (point[0] - a[0]) * heading[0] + (point[1] - a[1]) * heading[1]
        nearest = min(nearest, distance(point, moved(a, heading, max(0, min(distance(a, b), ahead)))))
    return nearest


def _box(line: Sequence[Point]) -> _Box:
    if isinstance(line, Line):
        return line.box
    xs, ys = zip(*line, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def apart(one: Sequence[Point], other: Sequence[Point], gap: float) -> bool:
    """Whether the boxes round two lines are more than `gap` apart, which is quick to tell."""
    (left, top, right, bottom), (west, north, east, south) = _box(one), _box(other)
    return left - east > gap or west - right > gap or top - south > gap or north - bottom > gap


def is_near(point: Point, line: Sequence[Point], reach: float) -> bool:
    return not apart([point], line, 2 * reach) and gap_to(point, line) <= reach


def crossing(a: Point, b: Point, c: Point, d: Point) -> Point | None:
    """Where the stretch from a to b meets that from c to d."""
    rx, ry, sx, sy = b[0] - a[0], b[1] - a[1], d[0] - c[0], d[1] - c[1]
    spread = rx * sy - ry * sx
    if not spread:
        return None
    t = ((c[0] - a[0]) * sy - (c[1] - a[1]) * sx) / spread
    u = ((c[0] - a[0]) * ry - (c[1] - a[1]) * rx) / spread
    return (a[0] + rx * t, a[1] + ry * t) if 0 <= t <= 1 and 0 <= u <= 1 else None


def inside(point: Point, ring: Sequence[Point]) -> bool:
    x, y = point
    edges = [(a, b) for a, b in pairwise([*ring, ring[0]]) if (a[1] > y) != (b[1] > y)]
    return sum(x < a[0] + (b[0] - a[0]) * (y - a[1]) / (b[1] - a[1]) for a, b in edges) % 2 == 1


def runs(line: Sequence[Point], keep: Callable[[Point], bool]) -> list[Line]:
    """The stretches of a line whose points all pass a test."""
    found = (Line.of(list(points)) for kept, points in groupby(line, keep) if kept)
    return [run for run in found if len(run) > 1]


class Crossings:
    """Lines filed by the square that they pass through, to find quickly what another line crosses."""

    def __init__(self) -> None:
        self._legs: dict[tuple[int, int], list[tuple[Point, Point]]] = {}

    @staticmethod
    def _squares(a: Point, b: Point) -> list[tuple[int, int]]:
        left, top, right, bottom = int(a[0] * 2), int(a[1] * 2), int(b[0] * 2), int(b[1] * 2)
        if left == right and top == bottom:
            return [(left, top)]
        across, down = range(min(left, right), max(left, right) + 1), range(min(top, bottom), max(top, bottom) + 1)
        return list(product(across, down))

    def add(self, line: Sequence[Point]) -> None:
        for leg in pairwise(line):
            for square in self._squares(*leg):
                self._legs.setdefault(square, []).append(leg)

    def met(self, a: Point, b: Point) -> list[Point]:
        filed = [legs for square in self._squares(a, b) if (legs := self._legs.get(square))]
        if not filed:
            return []
        legs = filed[0] if len(filed) == 1 else list(dict.fromkeys(chain(*filed)))
        return [point for c, d in legs if (point := crossing(a, b, c, d))]
