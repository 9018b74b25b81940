"""What stands on a battlefield, seen from above. Each is drawn round its origin, to fill about a one-inch square."""

import math
from typing import NamedTuple

from handbill.art.curves import polar
from handbill.art.hatching import hatch, shade
from handbill.art.scatter import Luck
from handbill.kit.geometry import Point
from handbill.kit.geometry.paths import ellipse, through

__all__ = ["pebbles", "pieces", "tuft"]


class Piece(NamedTuple):
    """One solid, which hides those before it."""

    outline: str
    detail: str
    shading: str
    shadow: str = ""  # on the ground, to be filled


def _cast(rim: list[Point], far: float) -> str:
    return through([(x + far, y + far) for x, y in rim], closed=True)


def _bush(x: float, y: float, radius: float, chance: Luck) -> Piece:
    def scallops(shift: float) -> str:
        arcs = (f"A{bulge:.1f} {bulge:.1f} 0 0 1 {a + shift:.1f} {b + shift:.1f}" for a, b, bulge in lobes)
        return f"M{rim[-1][0] + shift:.1f} {rim[-1][1] + shift:.1f}{''.join(arcs)}Z"

    count = round(radius * 0.55) + 5
    rim = [
        polar(x, y, radius * chance.between(0.82, 1.04), 360 * (i + chance.between(-0.25, 0.25)) / count)
        for i in range(count)
    ]
    lobes = [(*point, math.dist(point, rim[i - 1]) * 0.58) for i, point in enumerate(rim)]
    leaves = []
    for ring, many in ((0.66, count - 2), (0.32, count // 3)):
        for i in range(many):
            bearing = 360 * (i + chance.between(-0.2, 0.2)) / many
            if chance.fraction() < 0.65 + 0.4 * math.cos(math.radians(bearing - 135)):
                a, b = (polar(x, y, radius * ring, bearing + side * 125 / many) for side in (-1, 1))
                bulge = math.dist(a, b) * 0.58
                leaves.append(f"M{a[0]:.1f} {a[1]:.1f}A{bulge:.1f} {bulge:.1f} 0 0 1 {b[0]:.1f} {b[1]:.1f}")
    return Piece(scallops(0), "".join(leaves), shade(scallops(0), radius * 0.24, 1.8), scallops(1.8))


def _stone(x: float, y: float, radius: float, chance: Luck) -> Piece:
    count, turn = 5 + int(radius / 7), chance.between(0, 360)
    bearings = [turn + 360 * (i + chance.between(-0.28, 0.28)) / count for i in range(count)]
    rim = [polar(x, y, radius * chance.between(0.82, 1.1), bearing) for bearing in bearings]
    if radius < 6:
        return Piece(through(rim, closed=True), "", "", _cast(rim, 0.9))
    shares = [chance.between(0.45, 0.72) for _ in rim]
    crown = [
        (x + (a - x) * share - radius * 0.12, y + (b - y) * share - radius * 0.12)
        for (a, b), share in zip(rim, shares, strict=True)
    ]
    detail, shading = through(crown, closed=True), ""
    for i in range(count):
        away = math.cos(math.radians(bearings[i] - 180 / count - 135))
        detail += through([rim[i], crown[i]])
        if away > -0.25:
            facet = through([rim[i - 1], rim[i], crown[i], crown[i - 1]], closed=True)
            shading += hatch(facet, 2.6 - away, bearings[i] - 180 / count - 90)
    if radius > 15:
        detail += through(crown[:1]) + f"L{x - 2:.1f} {y:.1f}l-3-1-2-4m5 5l1 4"
    return Piece(through(rim, closed=True), detail, shading, _cast(rim, 2))


def _pillar(chance: Luck, broken: bool) -> list[Piece]:
    turn = chance.between(-14, 14)
    plinth, step = ([polar(0, 0, far, turn + 45 + 90 * i) for i in range(4)] for far in (33, 28))
    plinth[3:] = [polar(*plinth[3], 7, turn + 180), polar(*plinth[3], 6, turn + 120), polar(*plinth[3], 9, turn + 90)]
    shadow = through([polar(0, 0, 16, 45), polar(0, 0, 16, 225), (5, 28), (28, 5)], closed=True)
    flutes = [polar(0, 0, 16, 22.5 * i) for i in range(17)]
    shaft = through(flutes[:1]) + "".join(f"A4 4 0 0 0 {x:.1f} {y:.1f}" for x, y in flutes[1:]) + "Z"
    crack = "M-12-7l7 3 2 5 7 1 3 7 4 2M-3 1l-4 7M4 2l4-8"
    top = (crack, hatch("M-12-7l7 3 2 5 7 1 3 7 4 2L0 14-12 8Z", 2)) if broken else (ellipse(0, 0, 10.5, 10.5), "")
    return [
        Piece(through(plinth, closed=True), through(step[:3]), "", _cast(plinth, 2)),
        Piece(shaft, top[0], top[1] + hatch(shadow, 1.7, minus=[shaft]) + ("" if broken else "M-2-2h4v4h-4Z"), ""),
        *(_stone(*polar(0, 0, 31, 270 + 17 * i), 4.5 - i, chance) for i in range(3 if broken else 1)),
    ]


def pieces(kind: str, luck: int) -> list[Piece]:
    """A shrub, rock or pillar, from the ground up."""
    chance = Luck(luck)
    if kind == "pillar":
        return _pillar(chance, broken=luck % 2 == 1)
    turn = luck * 100
    if kind == "shrub":
        sizes = ((19, 12), (17, 14), (18, 11), (21, 9))[: 2 + luck % 3]
        around = [_bush(*polar(0, 0, far, turn + 105 * i), size, chance) for i, (far, size) in enumerate(sizes)]
        return [*around, _bush(*polar(0, 0, 3, turn + 200), chance.between(17, 22), chance)]
    sizes = ((22, 12), (29, 4), (27, 7), (31, 3), (30, 5))[luck % 2 :]
    around = [_stone(*polar(0, 0, far, turn + 52 * i), size, chance) for i, (far, size) in enumerate(sizes)]
    return [*around, _stone(*polar(0, 0, 3, turn + 250), chance.between(22, 27), chance)]


def tuft(luck: int) -> str:
    chance = Luck(luck)
    blades = [(i * 1.4, i * chance.between(1, 1.8), chance.between(4, 7) - abs(i)) for i in range(-1 - luck % 2, 3)]
    return (
        "".join(f"M{x:.1f} 0q0 {-high / 2:.1f} {lean:.1f} {-high:.1f}" for x, lean, high in blades) + "M7 1h.1M-7 0h.1"
    )


def pebbles() -> str:
    return "M-4-1l2-2 3 1 .5 2.5-3.5 1.5ZM4 2l2-1 1.5 2-2.5 1ZM4-4h.1M-6 4h.1M0 5h.1"
