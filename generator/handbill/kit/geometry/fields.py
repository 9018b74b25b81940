"""Values sampled over a rectangle, and the outlines of where they are positive.

All arithmetic is element by element, with + - * / and sqrt, which give the same bits on every machine. A geometry
library's do not, so shapes that decide things in a game are cut and joined here.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from handbill.kit.geometry import Point, lines, outlines
from handbill.kit.geometry.lines import Line

Field = NDArray[np.float64]
Mask = NDArray[np.bool_]


def axes(line: Sequence[Point]) -> tuple[Field, Field]:
    flat = np.fromiter(chain.from_iterable(line), np.float64, 2 * len(line))
    return flat[::2], flat[1::2]


def clipped(values: Field, low: float, high: float) -> Field:
    """numpy's own `clip` spends longer checking its arguments than a short array takes."""
    return np.minimum(np.maximum(values, low), high) if values.size < 1000 else values.clip(low, high)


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
        self.from_frame: Field = np.minimum(np.minimum(self.x, width - self.x), np.minimum(self.y, height - self.y))

    def filled(self, value: float) -> Field:
        return np.full(self.shape, value, dtype=np.float64)

    def from_point(self, point: Point) -> Field:
        dx, dy = self.x - point[0], self.y - point[1]
        return np.sqrt(dx * dx + dy * dy)

    def clear_round(self, point: Point, reach: float, *masks: Mask) -> None:
        """Make the masks false wherever they are nearer to the point than `reach`."""
        rows, columns = self.window([point], reach)
        dx, dy = self.x[:, columns] - point[0], self.y[rows] - point[1]
        far_enough = np.sqrt(dx * dx + dy * dy) >= reach
        for mask in masks:
            mask[rows, columns] &= far_enough

    def holds(self, point: Point) -> bool:
        return 0 <= point[0] <= self.width and 0 <= point[1] <= self.height

    def cell(self, point: Point) -> tuple[int, int]:
        """The nearest sample, as an index into a field."""
        row, column = round(point[1] * self.per_unit), round(point[0] * self.per_unit)
        rows, columns = self.shape
        return 0 if row < 0 else min(row, rows - 1), 0 if column < 0 else min(column, columns - 1)

    def samples(self, x: Field, y: Field) -> NDArray[np.intp]:
        """The nearest samples, as numbers for a field's `take`."""
        rows, columns = self.shape
        row, column = (
            clipped(np.rint(y * self.per_unit), 0, rows - 1),
            clipped(np.rint(x * self.per_unit), 0, columns - 1),
        )
        return (row * columns + column).astype(np.intp)

    def between(self, field: Field, x: Field, y: Field) -> Field:
        """A field's values between its samples."""
        rows, columns = self.shape
        x, y = clipped(x * self.per_unit, 0, columns - 1.001), clipped(y * self.per_unit, 0, rows - 1.001)
        column, row = np.floor(x), np.floor(y)
        first, left, right = (row * columns + column).astype(np.intp), column + 1 - x, x - column
        upper, lower = (field.take(at) * left + field.take(at + 1) * right for at in (first, first + columns))
        return np.asarray(upper * (row + 1 - y) + lower * (y - row))

    def window(self, points: Sequence[Point], reach: float) -> tuple[slice, slice]:
        xs, ys = zip(*points, strict=True)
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
                before, knots = knots.take(index.ravel(), axis), knots.take(index.ravel() + 1, axis)
                before *= 1 - t
                knots *= t
                knots += before
            total += knots
        return total

    def from_lines(self, some: Iterable[Sequence[Point]], reach: float) -> Field:
        """The distance to the nearest of some lines, or `reach` where that is less."""
        squared = self.filled(np.inf)
        for a, b in (leg for line in some for leg in pairwise(line)):
            rows, columns = self.window([a, b], reach)
            dx, dy, nearest = self.x[:, columns] - a[0], self.y[rows] - a[1], squared[rows, columns]
            along_x, along_y = lines.towards(a, b)
            ahead = dx * along_x + dy * along_y
            ahead.clip(0.0, lines.distance(a, b), out=ahead)
            dx, dy = dx - ahead * along_x, dy - ahead * along_y
            dx *= dx
            dy *= dy
            dx += dy
            np.minimum(nearest, dx, out=nearest)
        return np.minimum(np.sqrt(squared), reach)

    def from_mask(self, mask: Mask, reach: float) -> Field:
        """The distance to the nearest true sample, or `reach` where that is less."""
        steps = int(reach * self.per_unit) + 1
        squared = ~mask * np.int16(steps * steps)
        for _ in range(2 if mask.any() else 0):
            source, squared = squared, squared.copy()
            for step in range(1, steps):
                farther, below, above = source + np.int16(step * step), squared[step:], squared[:-step]
                np.minimum(below, farther[:-step], out=below)
                np.minimum(above, farther[step:], out=above)
            squared = squared.T.copy()
        return np.minimum(np.sqrt(squared.astype(np.float64)) / self.per_unit, reach)

    def patches(self, field: Field, least: float = 0) -> list[Patch]:
        """Where the field is positive, by marching squares, leaving out pieces smaller than `least`."""
        padded = np.full((self.shape[0] + 2, self.shape[1] + 2), -1.0)
        padded[1:-1, 1:-1], across = field, padded.shape[1]
        rings = outlines.rings(padded, self.per_unit, self.width, self.height)
        outers = sorted((ring for ring in rings if ring.area > 0), key=lambda ring: ring.area)
        groups = [[outer] for outer in outers]
        for hole in (ring for ring in rings if ring.area < 0):
            for group in groups:
                if group[0].area > -hole.area and lines.inside(hole.line[0], group[0].line):
                    group.append(hole)
                    break
        found = []
        for group in reversed(groups):
            size = 0.0
            for ring in group:
                size += ring.area
            if size >= least:
                sides = np.concatenate([ring.sides for ring in group])
                flips = np.zeros(padded.size, dtype=np.bool_)
                flips[sides[sides % 2 == 0] // 2] = True
                rows = flips.reshape(padded.shape)[sides.min() // 2 // across : sides.max() // 2 // across + 1]
                np.logical_xor.accumulate(rows, axis=1, out=rows)
                mask = flips.reshape(padded.shape)[1:-1, :-2]
                found.append(Patch(tuple(ring.line for ring in group), size, mask))
        return found
