"""Riverside quarters and the barges that pass them. Each stands on its origin, and is about 100 wide."""

from functools import cache

from handbill.art.masonry import courses
from handbill.art.penwork import Stroke, dark, dots, line, moved, piece, solid
from handbill.art.scatter import Luck
from handbill.kit.geometry.paths import ellipse, rounded_box

__all__ = ["barge", "quarter"]

_WINDOW = "M-1.2 2V-1Q0-3.4 1.2-1V2Z"


def _windows(*points: tuple[float, float]) -> list[Stroke]:
    return solid("".join(moved(_WINDOW, x, y) for x, y in points))


def _flag(x: float, y: float) -> list[Stroke]:
    return line(f"M{x} {y}v-9") + solid(f"M{x} {y - 9}q4-1 9 2-5 0-9 2.5Z")


def _house(x: float, wide: float, tall: float, style: int) -> list[Stroke]:
    left, top, half = x - wide / 2, -6 - tall, wide / 2
    strokes = piece(rounded_box(left, top, wide, tall), "fine", 2)
    if style == 0:
        strokes += piece(moved("M-6 0V-3H-4V-6H-2V-9H2V-6H4V-3H6V0", x, top + 0.4, half / 6), "fine")
        strokes += solid(dots([(x, top - 3)], 1.1))
    elif style == 1:
        strokes += solid(f"M{left - 1.5} {top}l4-8h{wide - 9}v-3h2.4v3h1.6l4 8Z")
    else:
        strokes += dark(f"M{left - 1.5} {top}L{x} {top - 11}L{left + wide + 1.5} {top}Z")
    rows = range(int(top + 5), -14, 7)
    return strokes + _windows((x - 1, -8), *((x + side * half * 0.42 - 0.5, y) for y in rows for side in (-1, 1)))


def _landmark(name: str) -> list[Stroke]:
    if name == "dome":
        strokes = piece("M-17-6V-42H17V-6Z", shade=3) + piece("M-16-44C-22-60-4-62 0-70 4-62 22-60 16-44Z", shade=6)
        strokes += piece("M-19-45h38v3h-38Z", "fine") + line("M0-70v-7M-2.5-74h5M0-70Q-11-56-8-45M0-70V-45")
        for x in (-27, 27):
            strokes += piece(f"M{x - 3}-6V-54h6V-6Z", "fine", 2) + solid(f"M{x - 4.5}-54l4.5-13 4.5 13Z")
        return strokes + _windows(*((x, -36) for x in (-11, -4, 3, 10)), (-27.5, -48), (26.5, -48))
    if name == "mill":
        strokes = piece("M-14-6L-8-50H8L14-6Z", shade=5) + solid("M-10-49Q0-66 10-49Z") + _windows((-1, -31))
        for turn in (25, 115, 205, 295):
            strokes += piece(moved("M0-6V-28H7V-6Z", 0, -50, degrees=turn), "fine")
            strokes += line(moved("M3.5-6V-28M0-10H7M0-14.5H7M0-19H7M0-23.5H7", 0, -50, degrees=turn), "hair")
            strokes += line(moved("M0 0V-29", 0, -50, degrees=turn), "medium")
        return strokes
    if name == "keep":
        strokes = piece("M-12-6V-54l-3-3v-8h5v3h5v-3H5v3h5v-3h5v8l-3 3V-6Z", shade=4) + _flag(0, -65)
        strokes += line(courses(-12, -54, 24, 20, 8, 5), "hair") + _windows((-4, -46), (3, -46))
        for x in (-25, 25):
            strokes += piece(f"M{x - 6}-6V-44h12V-6Z", shade=3) + dark(f"M{x - 8}-44l8-17 8 17Z")
        return strokes + _windows((-26, -38), (24, -38))
    if name == "clock":
        strokes = piece("M-9-6V-57H9V-6Z", shade=3) + solid("M-12-56Q-3-62 0-77 3-62 12-56Z")
        strokes += piece(ellipse(-0.5, -47, 5.5, 5.5), "fine") + line("M-.5-51v4l3 1.5M-9-39H9M-9-44Q-24-32-42-38")
        strokes += line("M9-44Q24-32 42-38M-42-42V-20M42-42V-20")
        bunting = ((15, -40), (22, -37.6), (29, -36.5), (36, -36.8))
        return strokes + solid("".join(f"M{x * side - 2} {y}h4l-2 5Z" for x, y in bunting for side in (-1, 1)))
    strokes = piece("M-20-6V-46H2V-6Z", shade=3) + solid("M-23-45L-9-60 5-45Z") + line("M-20-40H2M-20-28H2", "hair")
    strokes += piece("M2-34L34-68l2.5 2L2-28Z", "fine") + line("M-9-60L35-67V-50l-5 4m5-4 5 4")
    strokes += dark("M29-46h12v9H29Z") + line("M-36-20V-70M-44-58h16M-36-70l-11 44M-36-70l12 24") + _flag(-36, -68)
    return strokes + _windows((-14, -34), (-6, -34))


@cache
def quarter(landmark: str) -> list[Stroke]:
    chance = Luck(sum(landmark.encode()))
    strokes = _landmark(landmark)
    first = int(chance.between(0, 3))
    for i, x in enumerate((-39, 39, -23, 23, -8, 8)):
        tall = chance.between(15, 22) - 4 * (abs(x) < 10)
        strokes += _house(x, 16, round(tall), (first + (x + 40) // 15 + i // 4) % 3)
    strokes += piece("M-50-6H50V1H-50Z") + line(courses(-50, -6, 100, 7, 7, 3.5), "hair")
    return strokes + piece("M-6-6H6L9 4H-9Z", "fine") + line("M-6.7-3.5H6.7M-7.5-1H7.5M-8.2 1.5H8.2", "hair")


@cache
def barge(black: bool) -> list[Stroke]:
    """Swan-prowed, and heading right."""
    hull = "M-50-24q9 2 8 12H30C42-12 42-20 38-28c-4-12 10-15 12-6l7 4-9 1C54-12 48 2 30 2H-32C-48 0-44-16-50-24Z"
    strokes = [Stroke("M-50-4Q0-20 52-4 52 12 0 12T-50-4Z", "white", "")]
    strokes += piece("M-34-12V-30H-4V-12Z", "fine") + solid("M-34-12V-30h10q0 10-10 18ZM-4-12V-30h-10q0 10 10 18Z")
    strokes += piece("M-38-30Q-24-34-19-44-14-34 0-30q-4.75 5-9.5 0-4.75 5-9.5 0-4.75 5-9.5 0-4.75 5-9.5 0Z")
    strokes += line("M-19-44V-58") + solid("M-19-58q-10-3-24 3 14 0 24 4Z")
    for x in (6, 16, 26):
        strokes += solid(dots([(x - 2, -23)], 2.6) + f"M{x - 3}-12l-2-8h5l3 8Z")
    strokes += solid(hull) if black else piece(hull, shade=4) + solid(dots([(x, -7) for x in range(-32, 36, 8)], 1.3))
    return strokes + line("M8-14L-6 9M18-14L4 9M28-14L14 9", "medium") + line("M-52 6h30M22 7h26M-34 11h18", "fine")
