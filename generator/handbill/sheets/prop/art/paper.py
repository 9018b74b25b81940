"""Old paper, and what has happened to it. Nothing here reaches the writing."""

import math
from collections.abc import Sequence

import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from handbill.art.curves import smooth
from handbill.art.hatching import hatch, stipple
from handbill.art.mountains import jagged
from handbill.art.penwork import Stroke, dots, line, piece, solid
from handbill.art.scatter import Luck
from handbill.kit.geometry import Point
from handbill.kit.geometry.paths import ellipse, through
from handbill.sheets.prop.art.cutting import cut, path_of


def _specks(points: Sequence[Point]) -> str:
    return "".join(f"M{x:.1f} {y:.1f}h.05" for x, y in points)


def outline(w: float, h: float, luck: int, tear: float = 0, nick: float = 9) -> shapely.Polygon:
    """A deckled edge with a few nicks, or one that is torn as much as `tear` deep."""
    chance, points = Luck(luck), []
    corners = [complex(2, 2), complex(w - 5, 2), complex(w - 5, h - 5), complex(2, h - 5)]
    for side, (a, b) in enumerate(zip(corners, [*corners[1:], corners[0]], strict=True)):
        along, count = (b - a) / abs(b - a), max(2, round(abs(b - a) / 42))
        deep = tear * (1 if side in (1, 2) else 0.55)
        for step in range(count):
            ahead = (step + chance.between(0, 0.4)) / count * abs(b - a) if step else deep * 1.1 + 2
            spot = a + along * complex(ahead, 1.5 + chance.fraction() ** 1.6 * (deep or 1.8))
            points.append(spot)
            if step and nick and chance.fraction() < 0.13:
                points += [
                    spot + along * complex(chance.between(0, 6), nick * chance.between(0.6, 1)),
                    spot + along * 6,
                ]
        points.append(b + along * complex(-deep * 1.1 - 3, 1.5 + deep * 0.3))
    edge = jagged([(z.real, z.imag) for z in (*points, points[0])], chance, 4 if tear else 9, 0.16 if tear else 0.035)
    whole = shapely.Polygon(edge).buffer(0).intersection(shapely.box(1, 1, w - 4, h - 4))
    safe = tear * 1.2 + nick + 4  # the writing begins further in than this
    whole = whole.union(shapely.box(safe, safe, w - safe, h - safe))
    return shapely.Polygon(max(shapely.get_parts(whole), key=lambda part: part.area))


def edged(paper: BaseGeometry, luck: int, torn: bool, foxing: float = 13) -> list[Stroke]:
    """Its shadow, its edge, and the browning within that."""
    chance, rim = Luck(luck), shapely.MultiLineString([*shapely.get_rings(shapely.get_parts(paper))])
    shadow = path_of(affinity.translate(paper, 2.6, 2.6).difference(paper))
    spots = shapely.line_interpolate_point(
        rim, [chance.between(0, rim.length) for _ in range(int(rim.length * foxing / 9))]
    )
    strewn = []
    for x, y in shapely.get_coordinates(spots):
        reach = foxing * (1.1 + 0.6 * math.sin(x / 37 + luck % 7) * math.cos(y / 53))
        z = complex(x, y) + reach * chance.fraction() ** 1.5 * 1j ** chance.between(0, 4)
        strewn.append((z.real, z.imag))
    kept = [spot for spot in strewn if shapely.contains_xy(paper, *spot)]
    strokes = [*line(hatch(shadow, 1.4), "hair"), Stroke(path_of(paper), "white", "medium"), *line(_specks(kept))]
    if torn:
        # A tear shows the paper's thickness, on the edges that face one way.
        strokes += line(path_of(affinity.translate(paper, -3.4, -2.6).boundary.intersection(paper)), "hair")
    return strokes


def sheet(w: float, h: float, luck: int, tear: float = 0, nick: float = 9, foxing: float = 13) -> list[Stroke]:
    return edged(outline(w, h, luck, tear, nick), luck, bool(tear), foxing)


def folds(w: float, h: float, luck: int, margin: float, tear: float) -> list[Stroke]:
    """Creases, which fade before they reach the writing."""
    chance, paper, strokes = Luck(luck), outline(w, h, luck, tear), []
    creases = [((0, h * t), (w, h * t + chance.between(-3, 3))) for t in ((1 / 3, 2 / 3) if h > w * 0.9 else (0.5,))]
    for crease in (*creases, ((w / 2, 0), (w / 2 + 2, h))):
        ends = shapely.get_coordinates(shapely.LineString(crease).intersection(paper))
        a, b = complex(*ends[0]), complex(*ends[-1])
        along = (b - a) / abs(b - a)
        for start, way in ((a, along), (b, -along)):
            tip = start + way * margin
            strokes += cut([(start.real, start.imag), (tip.real, tip.imag)], 1.1, 0.15)
            shade = (
                start + way * margin * chance.fraction() ** 1.4 + along * 5j * chance.fraction() ** 2 for _ in range(70)
            )
            strokes += line(_specks([(z.real, z.imag) for z in shade]))
    return strokes


def _blob(x: float, y: float, across: float, down: float, chance: Luck, rough: float, count: int = 18) -> str:
    rim = (chance.between(1 - rough, 1) * 1j ** (4 * step / count) for step in range(count))
    return smooth([(x + z.real * across, y + z.imag * down) for z in rim], closed=True)


def stains(w: float, h: float, luck: int, margin: float, tear: float) -> list[Stroke]:
    """Damp that has crept in from the edges as far as `margin`, and a blot."""
    chance, paper, strokes = Luck(luck + round(h)), outline(w, h, luck, tear), []
    dry = shapely.box(margin, margin, w - margin, h - margin)
    for x, y in ((w, h * chance.between(0, 0.12)), (0, h * chance.between(0.6, 0.95))):
        pools = (
            shapely.Point(x + chance.between(-1, 1) * margin * 0.25, y + at * margin * 0.45) for at in range(-4, 5)
        )
        damp = shapely.union_all([pool.buffer(margin * chance.between(0.3, 0.72)) for pool in pools])
        damp = damp.difference(dry.buffer(3)).buffer(-5).buffer(9).buffer(-4)
        for depth, gap, pen in ((0, 4.2, "fine"), (3, 3.6, "hair")):
            tide = damp.buffer(-depth)
            strokes += line(path_of(tide.boundary.intersection(paper)), pen)
            strokes += line(stipple(path_of(tide.intersection(paper.buffer(-2))), gap, luck + depth))
    x, y = w * chance.between(0.15, 0.35), margin * 0.62
    drops = (
        dots([(x + chance.between(-38, 38), y + chance.between(-7, 7))], chance.between(0.5, 1.8)) for _ in range(9)
    )
    return strokes + solid(_blob(x, y, 11, 9, chance, 0.5)) + solid("".join(drops))


def cup_ring(radius: float, luck: int) -> list[Stroke]:
    chance, specks = Luck(luck), []
    for _ in range(int(radius * 40)):
        turn = chance.between(0, 4)
        wet = max(0.0, 0.45 + 0.55 * math.sin(turn * math.pi / 2 + luck % 6) + 0.2 * math.sin(turn * 8))
        if chance.fraction() < wet + 0.1:
            z = radius * (1 - chance.fraction() ** 2 * 0.17 * (wet + 0.2)) * 1j**turn
            specks.append((z.real, z.imag))
    return line(_specks(specks))


def flourish(w: float, luck: int) -> list[Stroke]:
    """The pen's run under a signature, 24 deep."""
    loops = Luck(luck).pick((2, 3, 4))
    points: list[Point] = [(0, 7), (w * 0.4, 2), (w * 0.92, 3), (w * 0.97, 8), (w * 0.75, 11)]
    for at in range(loops):
        x = w * (0.6 - 0.11 * at)
        points += [(x, 10), (x - w * 0.04, 17), (x + w * 0.01, 20), (x + w * 0.02, 14)]
    return cut(points[:5], 1.7) + cut([*points[4:], (w * 0.08, 15)], 1)


def nail(x: float, y: float, size: float = 4) -> list[Stroke]:
    shadow = line(hatch(ellipse(x + size * 0.6, y + size * 0.6, size, size), 1.1), "hair")
    return (
        shadow
        + solid(ellipse(x, y, size, size))
        + [Stroke(dots([(x - size / 3, y - size / 3)], size / 4), "white", "")]
    )


def planks(w: float, h: float, luck: int) -> list[Stroke]:
    chance, strokes, wide = Luck(luck), [], (w - 2) / 6
    for at in range(6):
        left, top, foot = 1 + at * wide, chance.between(1, 5), h - chance.between(1, 5)
        strokes += piece(
            through([(left, top), (left + wide - 2, top), (left + wide - 2, foot), (left, foot)], True), "fine"
        )
        phase, grain = chance.between(0, 6), []
        for streak in range(1, 8):
            y = top + chance.between(2, 20)
            while y < foot - 25:
                long, x = min(chance.between(40, 170), foot - 3 - y), left + (wide - 2) * streak / 8
                downs = (y + long * step / 5 for step in range(6))
                grain.append(smooth([(x + 2.6 * math.sin(down / 41 + phase + streak / 3), down) for down in downs]))
                y += long + chance.between(5, 40)
        strokes += line("".join(grain), "hair") + nail(left + wide / 2, top + 8, 2) + nail(left + wide / 2, foot - 9, 2)
    return strokes
