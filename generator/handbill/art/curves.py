"""Outlines and winding lines."""

import math
from collections.abc import Sequence
from itertools import pairwise

from handbill.kit.geometry import Point, paths
from handbill.kit.geometry.paths import ellipse, rounded_box, through

__all__ = ["along", "ellipse", "polar", "rounded_box", "smooth", "through", "zigzag"]


def polar(x: float, y: float, radius: float, degrees: float) -> Point:
    """The point at a bearing from another: 0 is up, 90 is right."""
    return x + radius * math.sin(math.radians(degrees)), y - radius * math.cos(math.radians(degrees))


def smooth(points: Sequence[Sequence[float]], closed: bool = False) -> str:
    """Path data for a curve through every point."""
    p = [complex(x, y) for x, y in points]
    p = [p[-1], *p, p[0], p[1]] if closed else [p[0], *p, p[-1]]
    steps: list[paths.Step] = [("M", (p[1].real, p[1].imag))]
    for before, start, end, after in zip(p, p[1:], p[2:], p[3:], strict=False):
        out, back = start + (end - before) / 6, end - (after - start) / 6
        steps.append(("C", (out.real, out.imag, back.real, back.imag, end.real, end.imag)))
    return paths.write(steps) + ("Z" if closed else "")


def along(data: str, gap: float, aside: float = 0) -> list[tuple[float, float, float]]:
    """Evenly spaced `(x, y, degrees)` along a path, about `gap` apart and `aside` to its right."""
    spots = []
    for stroke in paths.flatten(data):
        legs = [(a, b, math.dist(a, b)) for a, b in pairwise(stroke) if a != b]
        length = sum(long for _, _, long in legs)
        step = length / max(1, round(length / gap))
        ahead = step / 2
        for (ax, ay), (bx, by), long in legs:
            dx, dy = (bx - ax) / long, (by - ay) / long
            while ahead < long:
                spots.append(
                    (ax + dx * ahead - dy * aside, ay + dy * ahead + dx * aside, math.degrees(math.atan2(dy, dx)))
                )
                ahead += step
            ahead -= long
    return spots


def zigzag(data: str, gap: float, height: float) -> str:
    """Path data that swings from side to side round a closed path."""
    spots = along(data, gap)
    return through([polar(x, y, height * (-1) ** i, turn) for i, (x, y, turn) in enumerate(spots)], closed=True)
