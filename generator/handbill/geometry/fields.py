"""Values sampled over a rectangle, and the outlines of where they are positive.

All arithmetic is element by element, with + - * / and sqrt, which give the same bits on every machine. A geometry
library's do not, so shapes that decide things in a game are cut and joined here.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from handbill.geometry import Point, lines
from handbill.geometry.lines import Line

Field = NDArray[np.float64]
Mask = NDArray[np.bool_]

# For each pattern of a square's corners (1 top left, then clockwise), the sides by which an outline enters and leaves.
_TOP, _RIGHT, _BOTTOM, _LEFT = range(4)
_WAYS = {
    1: [(_TOP, _LEFT)],
    2: [(_RIGHT, _TOP)],
    3: [(_RIGHT, _LEFT)],
    4: [(_BOTTOM, _RIGHT)],
    5: [(_TOP, _LEFT), (_BOTTOM, _RIGHT)],
    6: [(_BOTTOM, _TOP)],
    7: [(_BOTTOM, _LEFT)],
    8: [(_LEFT, _BOTTOM)],
    9: [(_TOP, _BOTTOM)],
    10: [(_RIGHT, _TOP), (_LEFT, _BOTTOM)],
    11: [(_RIGHT, _BOTTOM)],
    12: [(_LEFT, _RIGHT)],
    13: [(_TOP, _RIGHT)],
    14: [(_LEFT, _TOP)],
}


class Patch(NamedTuple):
    """One connected piece of a field's positive part."""

    rings: tuple[Line, ...]  # the outline, clockwise, then its holes; none repeats its first point
    area: float
    mask: Mask


class Grid:
    def __init__(self, width: float, height: float, per_unit: float = 8) -> None:
        self.width, self.height, self.per_unit = width, height, per_unit
        self.x = (np.arange(round(width * per_unit) + 1) / per_unit)[None, :]
        self.y = (np.arange(round(height * per_unit) + 1) / per_unit)[:, None]
        self.shape = self.y.size, self.x.size

    def filled(self, value: float) -> Field:
        return np.full(self.shape, value, dtype=np.float64)

    def from_frame(self) -> Field:
        return np.minimum(np.minimum(self.x, self.width - self.x), np.minimum(self.y, self.height - self.y))

    def from_point(self, point: Point) -> Field:
        dx, dy = self.x - point[0], self.y - point[1]
        return np.sqrt(dx * dx + dy * dy)

    def holds(self, point: Point) -> bool:
        return 0 <= point[0] <= self.width and 0 <= point[1] <= self.height

    def cell(self, point: Point) -> tuple[int, int]:
        """The nearest sample, as an index into a field."""
        row, column = round(point[1] * self.per_unit), round(point[0] * self.per_unit)
        return max(0, min(self.shape[0] - 1, row)), max(0, min(self.shape[1] - 1, column))

    def cells(self, x: Field, y: Field) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        rows, columns = np.rint(y * self.per_unit).astype(np.intp), np.rint(x * self.per_unit).astype(np.intp)
        return rows.clip(0, self.shape[0] - 1), columns.clip(0, self.shape[1] - 1)

    def between(self, field: Field, x: Field, y: Field) -> Field:
        """A field's values between its samples."""
        x, y = (x * self.per_unit).clip(0, self.shape[1] - 1.001), (y * self.per_unit).clip(0, self.shape[0] - 1.001)
        column, row = x.astype(np.intp), y.astype(np.intp)
        upper, lower = (
            field[r, column] * (column + 1 - x) + field[r, column + 1] * (x - column) for r in (row, row + 1)
        )
        return np.asarray(upper * (row + 1 - y) + lower * (y - row))

    def window(self, points: Sequence[Point], reach: float) -> tuple[slice, slice]:
        xs, ys = [x for x, _ in points], [y for _, y in points]
        top, left = self.cell((min(xs) - reach, min(ys) - reach))
        bottom, right = self.cell((max(xs) + reach, max(ys) + reach))
        return slice(top, bottom + 1), slice(left, right + 1)

    def nearest(self, allowed: Mask, point: Point, reach: float) -> Point | None:
        """The allowed sample nearest to a point."""
        rows, columns = self.window([point], reach)
        dx, dy = self.x[:, columns] - point[0], self.y[rows] - point[1]
        far = np.where(allowed[rows, columns], dx * dx + dy * dy, np.inf)
        row, column = divmod(int(far.argmin()), far.shape[1])
        if far[row, column] > reach * reach:
            return None
        return (columns.start + column) / self.per_unit, (rows.start + row) / self.per_unit

    def noise(self, random_bytes: Callable[[int], bytes], *octaves: tuple[float, float]) -> Field:
        """Smooth hills and hollows. Each octave is a wavelength and a greatest height."""
        total = self.filled(0)
        for wavelength, height in octaves:
            rows, columns = int(self.height / wavelength) + 3, int(self.width / wavelength) + 3
            drawn = np.frombuffer(random_bytes(rows * columns + 2), dtype=np.uint8).astype(np.float64)
            knots = (drawn[2:].reshape(rows, columns) / 127.5 - 1) * height
            for axis, at in ((1, self.x / wavelength + drawn[0] / 256), (0, self.y / wavelength + drawn[1] / 256)):
                index = at.astype(np.intp)
                t = at - index
                t = t * t * (3 - 2 * t)
                knots = knots.take(index.ravel(), axis) * (1 - t) + knots.take(index.ravel() + 1, axis) * t
            total += knots
        return total

    def from_lines(self, some: Iterable[Sequence[Point]], reach: float) -> Field:
        """The distance to the nearest of some lines, or `reach` where that is less."""
        far = self.filled(reach)
        for a, b in (leg for line in some for leg in pairwise(line)):
            rows, columns = self.window([a, b], reach)
            dx, dy = self.x[:, columns] - a[0], self.y[rows] - a[1]
            along_x, along_y = lines.towards(a, b)
            ahead = np.minimum(np.maximum(dx * along_x + dy * along_y, 0), lines.distance(a, b))
            dx, dy = dx - ahead * along_x, dy - ahead * along_y
            far[rows, columns] = np.minimum(far[rows, columns], np.sqrt(dx * dx + dy * dy))
        return far

    def from_mask(self, mask: Mask, reach: float) -> Field:
        """The distance to the nearest true sample, or `reach` where that is less."""
        steps = int(reach * self.per_unit) + 1
        squared = np.where(mask, 0, steps * steps).astype(np.int16)
        for _ in range(2):
            source, squared = squared, squared.copy()
            for step in range(1, steps):
                np.minimum(squared[step:], source[:-step] + step * step, out=squared[step:])
                np.minimum(squared[:-step], source[step:] + step * step, out=squared[:-step])
            squared = squared.T.copy()
        return np.minimum(np.sqrt(squared.astype(np.float64)) / self.per_unit, reach)

    def patches(self, field: Field, least: float = 0) -> list[Patch]:
        """Where the field is positive, by marching squares, leaving out pieces smaller than `least`."""
        padded = np.full((self.shape[0] + 2, self.shape[1] + 2), -1.0)
        padded[1:-1, 1:-1] = field
        rings = [
            (ring, sides, lines.area(ring)) for sides in _outlines(padded > 0) if (ring := self._ring(padded, sides))
        ]
        outers = sorted((ring for ring in rings if ring[2] > 0), key=lambda ring: ring[2])
        groups = [[outer] for outer in outers]
        for hole in (ring for ring in rings if ring[2] < 0):
            for group in groups:
                if group[0][2] > -hole[2] and lines.inside(hole[0][0], group[0][0]):
                    group.append(hole)
                    break
        found = []
        for group in reversed(groups):
            size = 0.0
            for _, _, signed in group:
                size += signed
            if size >= least:
                sides = np.concatenate([sides for _, sides, _ in group])
                flips = np.zeros(padded.size, dtype=np.bool_)
                flips[sides[sides % 2 == 0] // 2] = True
                mask = np.logical_xor.accumulate(flips.reshape(padded.shape), axis=1)[1:-1, :-2]
                found.append(Patch(tuple(ring for ring, _, _ in group), size, mask))
        return found

    def _ring(self, padded: Field, sides: NDArray[np.intp]) -> Line | None:
        first, down = sides // 2, sides % 2
        a, b = padded.ravel()[first], padded.ravel()[first + np.where(down, padded.shape[1], 1)]
        t = (a / (a - b)).clip(0.04, 0.96)  # never on a sample, where two outlines could touch
        x = ((first % padded.shape[1] - 1 + t * (1 - down)) / self.per_unit).clip(0, self.width)
        y = ((first // padded.shape[1] - 1 + t * down) / self.per_unit).clip(0, self.height)
        moves = (x != np.roll(x, 1)) | (y != np.roll(y, 1))
        x, y = x[moves], y[moves]
        bends = ~((np.roll(x, 1) == x) & (np.roll(x, -1) == x) | (np.roll(y, 1) == y) & (np.roll(y, -1) == y))
        points = zip(
            (np.rint(x[bends] * 1000) / 1000).tolist(), (np.rint(y[bends] * 1000) / 1000).tolist(), strict=True
        )
        ring = Line(points)
        return ring if len(ring) > 2 else None


def _outlines(inside: Mask) -> list[NDArray[np.intp]]:
    """Each outline as the grid's sides that it crosses: twice a sample's number for the side to its right, +1 below."""
    bits = inside.astype(np.uint8)
    patterns = bits[:-1, :-1] + 2 * bits[:-1, 1:] + 4 * bits[1:, 1:] + 8 * bits[1:, :-1]
    rows, columns = np.nonzero((patterns != 0) & (patterns != 15))
    offsets = (0, 3, 2 * inside.shape[1], 1)
    squares = zip((2 * (rows * inside.shape[1] + columns)).tolist(), patterns[rows, columns].tolist(), strict=True)
    onward = {square + offsets[a]: square + offsets[b] for square, pattern in squares for a, b in _WAYS[pattern]}
    found = []
    while onward:
        start, side = onward.popitem()
        sides = [start]
        while side != start:
            sides.append(side)
            side = onward.pop(side)
        found.append(np.array(sides, dtype=np.intp))
    return found
