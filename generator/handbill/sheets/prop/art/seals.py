"""A coat of arms, and the wax that it is pressed in. Each is centred on its origin."""

import shapely
from shapely.geometry.base import BaseGeometry

from handbill.art.curves import smooth
from handbill.art.hatching import hatch, shade
from handbill.art.heraldic_hatching import tincture
from handbill.art.penwork import Stroke, dots, line, moved, piece, solid
from handbill.art.scatter import Luck
from handbill.kit.geometry import paths
from handbill.kit.geometry.paths import ellipse, through
from handbill.sheets.prop.art.cutting import cut, path_of, spline
from handbill.sheets.prop.things import Arms

_SHIELD = "M-21 -23Q0 -20 21 -23V0C21 14 10 23 0 28C-10 23 -21 14 -21 0Z"
# The part of the shield that is coloured.
_DIVISIONS = {
    "chief": "M-30 -30H30V-13H-30Z",
    "base": "M-30 11H30V30H-30Z",
    "flanks": "M-30 -30H-19Q-7 0 -19 30H-30ZM30 -30H19Q7 0 19 30H30Z",
    "chevron": "M-30 22L0 -4L30 22V40H-30Z",
    "indented": "M-30 -30H30V-17H21L14 -11L7 -17L0 -11L-7 -17L-14 -11L-21 -17H-30Z",
    "quarters": "M-30 -30H0V0H-30ZM0 0H30V30H0Z",
    "bend": "M-30 -32L30 30V-32Z",
}


def _area(path: str) -> BaseGeometry:
    return shapely.union_all([shapely.Polygon(ring) for ring in paths.flatten(path)])


def _shield(arms: Arms, unit: float) -> list[Stroke]:
    field = _area(_SHIELD)
    part = _area(_DIVISIONS[arms.division]) if arms.division in _DIVISIONS else field.difference(field.buffer(-5))
    coloured = path_of(field.intersection(part))
    ruled, dotted = tincture(arms.tincture, coloured, unit)
    return piece(_SHIELD, "heavy") + line(coloured) + line(ruled, "fine") + line(dotted, "medium")


def seal(arms: Arms) -> list[Stroke]:
    """It reaches 56 up and to each side, and its ribbons 80 down."""
    chance, strokes = Luck(sum(map(ord, arms.charge + arms.division))), []
    for degrees in (chance.between(14, 26), -chance.between(10, 24)):
        ribbon = moved("M-9 0H9L10 76L0 67L-10 76Z", 0, 0, 1, 1, degrees)
        strokes += piece(ribbon) + line(hatch(ribbon, 2, 90 + degrees), "hair")
    rim = (chance.between(46, 54) * 1j ** ((step + chance.between(-0.25, 0.25)) / 3.5) for step in range(14))
    wax = smooth([(z.real, z.imag) for z in rim], closed=True)
    strokes += solid(moved(wax, 1.4, 1.6)) + piece(wax, "heavy") + line(shade(wax, 7, 1.4))
    for start, end in ((1.9, 2.5), (2.65, 3.1)):
        strokes += cut([((z := 44 * 1j ** (start + (end - start) * i / 4)).real, z.imag) for i in range(5)], 0.9)
    die = ellipse(0, 0, 40, 40)
    strokes += solid(die) + piece(ellipse(1, 1.1, 38.6, 38.6), "") + line(ellipse(0, 0, 33.5, 33.5))
    strokes += solid(dots((((z := 36.2 * 1j ** (step / 10)).real + 0.4, z.imag + 0.4) for step in range(40)), 1))
    return strokes + line(shade(ellipse(0, 0, 33.5, 33.5), -4, 1.4), "hair") + _shield(arms, 0.85)


def achievement(arms: Arms) -> list[Stroke]:
    """The shield under a coronet, in a wreath. It reaches 50 each way."""
    strokes = []
    for side in (-1, 1):
        stem = spline([(side * x, y) for x, y in ((-7, 43), (17, 34), (35, 13), (39, -10), (33, -29))], 13)
        strokes += cut(stem, 1)
        for (x, y), (to_x, to_y) in zip(stem[2:], [*stem[3:], (side * 29, -36)], strict=True):
            along = complex(to_x - x, to_y - y)
            for turn in (-0.42, 0.42):
                way = along / abs(along) * 1j**turn * 11
                leaf = [complex(x, y) + way * z for z in (0, 0.45 + 0.19j, 1, 0.45 - 0.19j, 0)]
                points = [(z.real, z.imag) for z in leaf]
                strokes += piece(through(spline(points[:3]) + spline(points[2:]), True), "medium")
                strokes += solid(through(spline(points[:3]), True))
    tips = [(-19, -41), (-10, -43), (0, -46), (10, -43), (19, -41)]
    crown = "M-15 -29L-19 -41L-12 -34L-10 -43L-5 -35L0 -46L5 -35L10 -43L12 -34L19 -41L15 -29Z"
    strokes += piece(crown, "heavy", 1.5) + piece(dots(tips, 1.6)) + piece("M-15.5 -29H15.5V-25H-15.5Z", "heavy")
    return strokes + solid(dots([(x, -27) for x in range(-12, 13, 4)], 0.8)) + _shield(arms, 0.45)
