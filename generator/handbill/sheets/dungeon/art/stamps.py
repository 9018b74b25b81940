"""The small things that are strewn round a plan, each drawn once and used many times."""

import math
from typing import NamedTuple

from handbill.art.curves import polar
from handbill.art.scatter import Luck
from handbill.kit.geometry import Point, paths


class Stroke(NamedTuple):
    d: str
    fill: str = "none"
    width: float = 0.4


def _turned(points: list[Point], degrees: float, g: float) -> list[Point]:
    cos, sin = math.cos(math.radians(degrees)) * g, math.sin(math.radians(degrees)) * g
    return [(x * cos - y * sin, x * sin + y * cos) for x, y in points]


def _dots(count: int, reach: float, luck: Luck) -> str:
    return "".join(f"M{luck.between(-reach, reach):.1f} {luck.between(-reach, reach):.1f}h.05" for _ in range(count))


def _rock(variant: int, luck: Luck, g: float) -> list[Stroke]:
    """A patch of hatching, which hides what it lies on."""
    degrees = variant * 47 % 180
    rows = ([(-luck.between(2.8, 3.7), y), (luck.between(2.8, 3.7), y)] for y in (-2.55, -0.85, 0.85, 2.55))
    patch = _turned([(-3.5, -3.2), (3.5, -3.2), (3.5, 3.2), (-3.5, 3.2)], degrees, g)
    return [
        Stroke(paths.through(patch, True), "white", 0),
        Stroke("".join(paths.through(_turned(row, degrees, g)) for row in rows)),
    ]


def _crown(luck: Luck, g: float) -> list[Stroke]:
    """A tree or a bush from above, dark on the side away from the light."""
    radius, start, count = luck.between(6, 8.2) * g, luck.between(0, 40), luck.pick((8, 9, 10))
    rim = [polar(0, 0, radius * luck.between(0.88, 1), start + 360 * at / count) for at in range(count)]
    lobe = f"A{radius * 0.36:.1f} {radius * 0.36:.1f} 0 0 1 "
    outline = "M{:.1f} {:.1f}".format(*rim[-1]) + "".join(f"{lobe}{x:.1f} {y:.1f}" for x, y in rim) + "Z"
    lower = [(x * 0.62, y * 0.62) for x, y in rim if x + y > 0]
    leaves = "".join(
        f"M{x - 1.2 * g:.1f} {y + 0.9 * g:.1f}q{2.2 * g:.1f} {0.4 * g:.1f} {2.2 * g:.1f} {-2 * g:.1f}" for x, y in lower
    )
    return [Stroke(outline, "white", 0.6), Stroke(leaves + _dots(2, radius * 0.25, luck), width=0.5)]


def strokes(symbol: str, g: float) -> list[Stroke]:
    name = symbol.rstrip("0123456789")
    luck = Luck(sum(symbol.encode()) * 31 + (variant := int(symbol[len(name) :])))
    if name == "rock":
        return _rock(variant, luck, g)
    if name == "crown":
        return _crown(luck, g)
    if name in ("grit", "sand"):
        return [Stroke(_dots(2 if name == "grit" else 1, (2.4 if name == "grit" else 0.6) * g, luck), width=0.6)]
    if name == "pebble":
        rim = [polar(0, 0, g * luck.between(1.3, 2.6), 72 * at + variant * 20) for at in range(5)]
        return [Stroke(paths.through(rim, True), "white")]
    if name == "block":
        wide, tall = luck.between(1.2, 2), luck.between(0.8, 1.2)
        return [
            Stroke(
                paths.through(
                    _turned([(-wide, -tall), (wide, -tall), (wide, tall), (-wide, tall)], variant * 41, g), True
                ),
                "white",
                0.5,
            )
        ]
    if name == "wave":
        return [Stroke(f"M{-6 * g} 0" + f"q{2 * g} {2.2 * g} {4 * g} 0" * (2 + variant))]
    blades = ([(x * 1.1, 1.2), (x * 2, -luck.between(0.6, 2.2) + abs(x))] for x in (-1, 0, 1))
    return [Stroke("".join(paths.through(_turned(blade, 0, g)) for blade in blades), width=0.35)]
