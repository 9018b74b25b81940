"""Geometry for the weather: clouds, snowflakes, a country under the sky, and the climate graph."""

from handbill.art.curves import polar, smooth
from handbill.art.scatter import Luck
from handbill.kit.geometry import Point, paths

__all__ = ["bare_tree", "falling", "fir", "flake", "flames"]


def flames(radius: float, reach: float, count: int) -> str:
    """A sun's rays round the origin, straight and wavy by turns, to be filled."""
    rays = []
    for ray in range(count):
        turn, half = 360 * ray / count, 130 / count
        left, right, tip = polar(0, 0, radius, turn - half), polar(0, 0, radius, turn + half), polar(0, 0, reach, turn)
        if ray % 2:
            bends = [polar(0, 0, radius + (reach - radius) * 0.4, turn + half * side) for side in (0.1, 1.1)]
            tip = polar(0, 0, radius + (reach - radius) * 0.8, turn - half * 0.4)
            rays.append(smooth([left, bends[0], tip]) + smooth([tip, bends[1], right]).replace("M", "L") + "Z")
        else:
            rays.append(paths.through([left, tip, right], closed=True))
    return "".join(rays)


def flake(x: float, y: float, radius: float, barbed: bool = True) -> str:
    strokes = []
    for turn in range(0, 360, 60):
        strokes.append(paths.through([(x, y), polar(x, y, radius, turn)]))
        if barbed:
            fork = polar(x, y, radius * 0.58, turn)
            strokes.append(
                paths.through([polar(*fork, radius * 0.36, turn - 55), fork, polar(*fork, radius * 0.36, turn + 55)])
            )
    return "".join(strokes)


def falling(left: float, right: float, top: float, bottom: float, gap: float, dash: float, luck: int) -> str:
    """Slanting broken strokes of rain. With a tiny `dash` they are snow."""
    chance, strokes = Luck(luck), []
    for column in range(int((right - left) / gap) + 1):
        y = top + chance.between(0, gap * 1.5)
        while (end := y + dash * chance.between(0.6, 1.4)) < bottom:
            strokes.append(paths.through([(left + column * gap - (at - top) * 0.3, at) for at in (y, end)]))
            y = end + gap * chance.between(0.6, 1.7)
    return "".join(strokes)


def fir(tall: float) -> str:
    """The right half of a fir that stands on the origin."""
    points = [(0.0, -tall)]
    for tier in range(1, 6):
        wide, y = tall * (0.04 + 0.05 * tier), -tall * (1 - 0.175 * tier)
        points += [(wide, y), (wide * 0.45 * (tier < 5), y - tall * 0.025)]
    return paths.through(points, closed=True)


def bare_tree(tall: float, luck: int) -> list[tuple[str, float]]:
    """Each order of branch, from the trunk out, with its girth."""
    chance, orders = Luck(luck), []
    tips: list[tuple[Point, float]] = [((0, 0), 0)]
    for order in range(5):
        grown = [(at, polar(*at, tall * 0.3 * 0.78**order * chance.between(0.8, 1.2), turn), turn) for at, turn in tips]
        orders.append(("".join(paths.through([a, b]) for a, b, _ in grown), max(0.35, tall * 0.07 * 0.55**order)))
        forks = (-38, 0, 38) if order in (0, 2) else (-24, 24)
        tips = [(end, turn + fork + chance.between(-10, 10)) for _, end, turn in grown for fork in forks]
    return orders
