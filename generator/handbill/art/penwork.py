"""A drawing as a list of strokes, painted in order by `shared/penwork.svg.j2`."""

from collections.abc import Iterable
from typing import NamedTuple

from handbill.art import hatching
from handbill.kit.geometry import paths

__all__ = ["moved"]


class Stroke(NamedTuple):
    path: str
    fill: str
    pen: str  # one of the plate's line weights, or nothing


def line(path: str, pen: str = "fine") -> list[Stroke]:
    return [Stroke(path, "none", pen)] if path else []


def solid(path: str) -> list[Stroke]:
    return [Stroke(path, "black", "")]


def piece(path: str, pen: str = "medium", shade: float = 0) -> list[Stroke]:
    """A shape that hides what is behind it, shaded to that depth."""
    return [Stroke(path, "white", pen), *line(hatching.shade(path, shade, 1.9) if shade else "", "hair")]


def dark(path: str, pen: str = "fine", degrees: float = -50) -> list[Stroke]:
    return [Stroke(path, "white", pen), *line(hatching.hatch(path, 1.8, degrees), "hair")]


def moved(path: str, x: float, y: float, across: float = 1, down: float | None = None, degrees: float = 0) -> str:
    """A path scaled and turned about its origin, which is then put at a point."""
    turn = 1j ** (degrees / 90)
    steps: list[paths.Step] = []
    for kind, values in paths.read(path):
        points = zip(values[::2], values[1::2], strict=True)
        placed = (complex(a * across, b * (across if down is None else down)) * turn for a, b in points)
        steps.append((kind, tuple(value for z in placed for value in (x + z.real, y + z.imag))))
    return paths.write(steps)


def dots(points: Iterable[tuple[float, float]], radius: float) -> str:
    return "".join(paths.ellipse(round(x, 2), round(y, 2), radius, radius) for x, y in points)
