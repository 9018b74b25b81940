"""A woodcutter's strokes, which swell and taper."""

import math
from collections.abc import Sequence

import shapely
from shapely.geometry.base import BaseGeometry

from handbill.art.penwork import Stroke, solid
from handbill.art.scatter import Luck
from handbill.kit.geometry import Point
from handbill.kit.geometry.paths import through


def spline(points: Sequence[Point], count: int = 0) -> list[Point]:
    """`count` points of a curve through these, or five to each stretch."""
    p = [complex(*point) for point in (points[0], *points, points[-1])]
    legs, found = len(points) - 1, []
    count = count or legs * 5 + 1
    for step in range(count):
        at = min(legs - 1, int(far := step * legs / (count - 1)))
        t, (a, b, c, d) = far - at, p[at : at + 4]
        z = b + t * ((c - a) + t * ((2 * a - 5 * b + 4 * c - d) + t * (3 * (b - c) + d - a))) / 2
        found.append((z.real, z.imag))
    return found


def tapered(line: Sequence[Point], width: float, swell: float = 0.5) -> list[Stroke]:
    """It is widest at the share `swell` of its length."""
    p, left, right = [complex(*point) for point in line], [], []
    power = math.log(0.5) / math.log(swell)
    for at, z in enumerate(p):
        ahead = p[min(at + 1, len(p) - 1)] - p[max(at - 1, 0)]
        half = 0.12 + width / 2 * abs(math.sin(math.pi * (at / (len(p) - 1)) ** power)) ** 0.8
        aside = ahead / (abs(ahead) or 1) * 1j * half
        left.append(z + aside)
        right.append(z - aside)
    return solid("M" + " ".join(f"{z.real:.2f} {z.imag:.2f}" for z in (*left, *right[::-1])) + "Z")


def cut(points: Sequence[Point], width: float, swell: float = 0.5) -> list[Stroke]:
    return tapered(spline(points), width, swell)


def white(points: Sequence[Point], pen: str = "") -> list[Stroke]:
    return [Stroke(through(points, closed=True), "white", pen)]


def between(
    one: Sequence[Point],
    other: Sequence[Point],
    count: int,
    width: float,
    luck: Luck,
    ragged: float = 0.15,
    wave: float = 0,
) -> list[Stroke]:
    """Strokes that turn by degrees from one curve into another, as hair and folds do."""
    steps, strokes = 26 if wave else 14, []
    pairs = list(zip(spline(one, steps), spline(other, steps), strict=True))
    for at in range(count):
        t = (at + luck.between(0.3, 0.7)) / count
        strand = [
            (ax + (bx - ax) * t + wave * math.sin(i * 0.8 + t * 3) * min(1, i / 8), ay + (by - ay) * t)
            for i, ((ax, ay), (bx, by)) in enumerate(pairs)
        ]
        start, end = (int(steps * luck.between(0, ragged)) for _ in range(2))
        strokes += tapered(strand[start : steps - end], width * luck.between(0.7, 1.25), luck.between(0.35, 0.65))
    return strokes


def ribs(edge: Sequence[Point], tips: Sequence[Point], count: int, width: float, sag: float = 1.5) -> list[Stroke]:
    """Shading that runs from an edge over a rounded form, and thins as it goes."""
    strokes = []
    for (ax, ay), (bx, by) in zip(spline(edge, count), spline(tips, count), strict=True):
        bend = sag * min(1, math.dist((ax, ay), (bx, by)) / 12)
        strokes += tapered(spline([(ax, ay), ((ax + bx) / 2, (ay + by) / 2 + bend), (bx, by)], 6), width, 0.25)
    return strokes


def path_of(shape: BaseGeometry) -> str:
    """Path data for any of shapely's lines or areas."""
    found = []
    for part in shapely.get_parts(shape):
        if isinstance(part, shapely.Polygon) and not part.is_empty:
            found += [through(ring.coords, closed=True) for ring in (part.exterior, *part.interiors)]
        elif isinstance(part, shapely.LineString) and not part.is_empty:
            found.append(through(part.coords))
    return "".join(found)
