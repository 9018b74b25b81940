"""Moves, turns and scales, and the boxes that they carry."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def meets(self, other: "Box") -> bool:
        return (
            self.left < other.right and self.right > other.left and self.top < other.bottom and self.bottom > other.top
        )

    def holds(self, other: "Box") -> bool:
        gaps = other.left - self.left, other.top - self.top, self.right - other.right, self.bottom - other.bottom
        return min(gaps) >= 0

    @property
    def corners(self) -> list[tuple[float, float]]:
        return [(self.left, self.top), (self.right, self.top), (self.right, self.bottom), (self.left, self.bottom)]


class Matrix(NamedTuple):
    """In the order that SVG and PDF both give it."""

    a: float = 1
    b: float = 0
    c: float = 0
    d: float = 1
    x: float = 0
    y: float = 0

    @classmethod
    def turning(cls, degrees: float, x: float = 0, y: float = 0) -> "Matrix":
        """About the origin, which then goes to `(x, y)`."""
        cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        return cls(cos, sin, -sin, cos, x, y)

    def point(self, x: float, y: float) -> tuple[float, float]:
        return self.a * x + self.c * y + self.x, self.b * x + self.d * y + self.y

    def of(self, inner: "Matrix") -> "Matrix":
        """`inner` first, and then this."""
        (p, q, r, s, _, _), (a, b, c, d, x, y) = self, inner
        return Matrix(p * a + r * b, q * a + s * b, p * c + r * d, q * c + s * d, *self.point(x, y))

    def box_round(self, points: Iterable[Sequence[float]]) -> Box:
        xs, ys = zip(*(self.point(*point) for point in points), strict=True)
        return Box(min(xs), min(ys), max(xs), max(ys))


UNMOVED = Matrix()
