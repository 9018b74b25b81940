"""Shading in one ink: hatching and stipple, cut to shapes that are given as path data."""

import math
from collections.abc import Sequence

from handbill.art.scatter import Luck
from handbill.kit.geometry import Point, paths
from handbill.kit.geometry.paths import short

__all__ = ["hatch", "shade", "stipple"]

Span = tuple[float, float]


def _paired(crossings: list[float]) -> list[Span]:
    crossings.sort()
    if len(crossings) == 2:  # as most are
        return [(crossings[0], crossings[1])]
    return list(zip(crossings[::2], crossings[1::2], strict=True))


def _spans(rings: Sequence[Sequence[Point]], gap: float, cos: float, sin: float) -> dict[int, list[Span]]:
    """For each hatching line, the stretches of it that lie inside the rings."""
    crossings: dict[int, list[float]] = {}
    for ring in rings:
        turned = [(x * cos + y * sin, (y * cos - x * sin) / gap) for x, y in ring]
        a, a_line = turned[-1]
        start = math.ceil(a_line)
        for b, b_line in turned:
            end = math.ceil(b_line)
            for line in range(start, end) if start < end else range(end, start):
                crossings.setdefault(line, []).append(a + (b - a) * (line - a_line) / (b_line - a_line))
            a, a_line, start = b, b_line, end
    return {line: _paired(found) for line, found in crossings.items()}


def _without(spans: list[Span], holes: Sequence[Span]) -> list[Span]:
    for start, end in holes:
        spans = [part for a, b in spans for part in ((a, min(b, start)), (max(a, end), b)) if part[1] > part[0]]
    return spans


def _hatched(rings: list[list[Point]], holes: Sequence[list[list[Point]]], gap: float, degrees: float) -> str:
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    cuts = [_spans(hole, gap, cos, sin) for hole in holes]
    strokes = []
    for line, spans in sorted(_spans(rings, gap, cos, sin).items()):
        x, y = -line * gap * sin, line * gap * cos
        for a, b in _without(spans, [span for cut in cuts for span in cut.get(line, ())]) if cuts else spans:
            if b - a > 0.4:
                strokes.append(f"M{x + a * cos:.2f} {y + a * sin:.2f} {x + b * cos:.2f} {y + b * sin:.2f}")
    return "".join(strokes)


def hatch(shape: str, gap: float = 2, degrees: float = -50, minus: Sequence[str] = ()) -> str:
    """Parallel strokes across a shape, leaving out the shapes in `minus`."""
    return _hatched(paths.flatten(shape), [paths.flatten(hole) for hole in minus], gap, degrees)


def shade(shape: str, depth: float, gap: float = 1.6, degrees: float = -50) -> str:
    """Hatching along the edges that face away from the light, which is at the upper left."""
    rings = paths.flatten(shape)
    lit = [[(x - depth, y - depth * 0.8) for x, y in ring] for ring in rings]
    return _hatched(rings, [lit], gap, degrees)


def stipple(shape: str, gap: float = 3, luck: int = 0, minus: Sequence[str] = ()) -> str:
    """Dots about `gap` apart inside a shape. Stroke them with round caps."""
    chance = Luck(luck)
    cuts = [_spans(paths.flatten(hole), gap, 1, 0) for hole in minus]
    dots = []
    for line, spans in sorted(_spans(paths.flatten(shape), gap, 1, 0).items()):
        for x, end in _without(spans, [span for cut in cuts for span in cut.get(line, ())]):
            while (x := x + gap * chance.between(0.4, 1.6)) < end:
                dots.append(f"M{short(x)} {short((line + chance.between(-0.4, 0.4)) * gap)}h.05")
    return "".join(dots)
