"""The shapes of rooms. Circles come from square roots alone, so that they are the same everywhere."""

from collections.abc import Sequence
from math import sqrt

from handbill.kit.dice import Dice
from handbill.kit.geometry import Point, lines
from handbill.sheets.dungeon.ground.plots import Box, corners


def _circle(halvings: int) -> list[Point]:
    ring = [(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)]
    for _ in range(halvings):
        between = (
            lines.towards((0, 0), (a[0] + b[0], a[1] + b[1])) for a, b in zip(ring, [*ring[1:], ring[0]], strict=True)
        )
        ring = [point for pair in zip(ring, between, strict=True) for point in pair]
    return ring


CIRCLE = _circle(4)


def rounded(box: Sequence[float], radii: Sequence[float]) -> list[Point]:
    """With a radius for each corner, clockwise from the bottom right."""
    left, top, right, bottom = box
    points = []
    for quarter, (radius, (x, y)) in enumerate(
        zip(radii, ((right, bottom), (left, bottom), (left, top), (right, top)), strict=True)
    ):
        centre = x + (radius if x == left else -radius), y + (radius if y == top else -radius)
        arc = [CIRCLE[at % 64] for at in range(16 * quarter, 16 * quarter + 17)] if radius else [(0.0, 0.0)]
        points += [(centre[0] + a * radius, centre[1] + b * radius) for a, b in arc]
    return list(dict.fromkeys(points))


def bevelled(box: Sequence[float], cut: float) -> list[Point]:
    left, top, right, bottom = box
    upper = [(left, top + cut), (left + cut, top), (right - cut, top), (right, top + cut)]
    return [*upper, (right, bottom - cut), (right - cut, bottom), (left + cut, bottom), (left, bottom - cut)]


def _crossed(box: Box) -> list[Point]:
    steps = ((0, 1), (1, 1), (1, 0))
    points = []
    for (x, y), (across, down) in zip(corners(box), ((1, 1), (-1, 1), (-1, -1), (1, -1)), strict=True):
        points += [(x + a * across, y + b * down) for a, b in (steps if across == down else steps[::-1])]
    return points


def _niched(box: Box, taken: Sequence[Point]) -> list[Point]:
    """With a round niche in every other square of its long walls."""
    left, top, right, bottom = box
    xs = [x + 0.5 for x in range(left + 1, right - 1, 2) if all(abs(x + 0.5 - at[0]) > 1.2 for at in taken)]
    arc = [(a * 0.42, b * 0.42) for a, b in CIRCLE[0:33:4]]
    upper = [(x - a, top - b) for x in xs for a, b in arc]
    lower = [(x + a, bottom + b) for x in reversed(xs) for a, b in arc]
    return [(left, top), *upper, (right, top), (right, bottom), *lower, (left, bottom)]


def hall(box: Box, doors: Sequence[Point], roundish: bool, dice: Dice) -> list[Point]:
    """A built room, in a shape that leaves its `doors` on straight walls or on its axes."""
    left, top, right, bottom = box
    wide, tall = right - left, bottom - top
    half, middle = min(wide, tall) / 2, ((left + right) / 2, (top + bottom) / 2)
    inward = min((max(min(x - left, right - x), min(y - top, bottom - y)) for x, y in doors), default=9)
    axial = all(
        min(abs(x - middle[0]), abs(y - middle[1]))
        <= 0.5 + abs(wide - tall) / 2 * ((y in (top, bottom)) == (wide > tall))
        for x, y in doors
    )
    shapes = [corners(box)] * (1 if roundish else 2)
    if wide >= 5:
        shapes += [_niched(box, [at for at in doors if at[1] in (top, bottom)])] * 2
    if inward > 1 and half >= 2:
        shapes += [bevelled(box, 1 if inward < 2 or half < 3 else 2)] * 2 + [_crossed(box)] * 2
    if axial and half >= 2:
        shapes += [rounded(box, [half] * 4)] * (9 if roundish else 5)
    for end, radii in ((right, (half, 0, 0, half)), (left, (0, half, half, 0))):
        if wide > tall and all(abs(x - end) > half for x, _ in doors):
            shapes += [rounded(box, radii)] * 2
    return dice.pick(shapes)


def cave(box: Box, rough: float, dice: Dice) -> list[Point]:
    """It swells at most three quarters of a square past its box."""
    left, top, right, bottom = box
    (x, y), across, down = ((left + right) / 2, (top + bottom) / 2), (right - left) / 2, (bottom - top) / 2
    swells, points = [dice.between(-0.45, 0.55) for _ in range(8)], []
    for at, (a, b) in enumerate(CIRCLE[:: 2 if across + down > 5 else 4]):
        turn = at * (2 if across + down > 5 else 4) / 8
        share = turn - int(turn)
        swell = swells[int(turn)] * (1 - share) + swells[(int(turn) + 1) % 8] * share + dice.between(-rough, rough)
        squared = 1 / sqrt(sqrt(sqrt(a * a * a * a + b * b * b * b)))  # between a circle and a square
        points.append((x + a * squared * (across + swell), y + b * squared * (down + swell)))
    return points
