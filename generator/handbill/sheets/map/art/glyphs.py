"""The scenery, drawn stroke by stroke: peaks, hills, trees and ground. The light is at the upper left.

Each glyph stands on the origin. A kind has several variants, which the map reuses as symbols.
"""

import math
from collections.abc import Callable, Sequence
from functools import cache, partial
from itertools import pairwise
from typing import NamedTuple

from handbill.art.curves import smooth
from handbill.art.hatching import hatch
from handbill.art.scatter import Luck
from handbill.kit.geometry import Point
from handbill.kit.geometry.paths import short, through

_TINY = 0.55  # at this glyph size, shading would only clog


class Stroke(NamedTuple):
    d: str
    fill: str = "none"  # "none", or a colour of the map's palette
    width: float = 0.35  # 0 for no outline
    pen: str = "ink"


def _dots(points: Sequence[Point]) -> str:
    return "".join(f"M{short(x)} {short(y)}h.05" for x, y in points)


def _pen(width: float, g: float) -> float:
    return round(max(0.3, width * g**0.8), 2)


def _slope(top: Point, foot: Point, luck: Luck, jag: float, steps: int) -> list[Point]:
    """From a summit down to the foot: steep at first, with ledges."""
    points = [top]
    for step in range(1, steps):
        t = (step + luck.between(-0.25, 0.25)) / steps
        ledge = jag * (1 if step % 2 else -0.6) * luck.between(0.3, 1)
        points.append((top[0] + (foot[0] - top[0]) * t**1.2, top[1] + (foot[1] - top[1]) * t + ledge))
    return [*points, foot]


def _peak(wide: float, tall: float, luck: Luck, g: float) -> list[Stroke]:
    top = (wide * luck.between(-0.09, 0.07), -tall * luck.between(0.86, 1))
    steps = 7 if wide > 26 * g else 5
    left = _slope(top, (-wide / 2, -tall * luck.between(0, 0.08)), luck, tall * 0.06, steps)
    right = _slope(top, (wide / 2, -tall * luck.between(0, 0.08)), luck, tall * 0.06, steps)
    if steps > 5:
        # A shoulder, so that no two great peaks share an outline.
        side, at = luck.pick((left, right)), luck.pick((3, 4))
        side[at] = (side[at][0], side[at - 1][1] - tall * luck.between(0.03, 0.11))
    ridge, bends = [top], steps - 1
    for step in range(1, bends + 1):
        swing = wide * luck.between(0.015, 0.07) * (-1 if step % 2 else 1) * (0.5 + step / bends / 2)
        ridge.append(
            (top[0] + swing + wide * 0.05 * step / bends, top[1] * (1 - (step + luck.between(-0.2, 0)) / bends))
        )
    face = through([*ridge, (wide * 0.25, -tall * 0.1), *right[-2:0:-1]], closed=True)
    spurs = "".join(
        through([(x, y), (x - wide * 0.07, y + tall * 0.08), (x - wide * luck.between(0.09, 0.14), y + tall * 0.19)])
        for x, y in ridge[1:-1:2]
    )
    return [
        Stroke(through([*left[::-1], *right[1:], (0, 0)], closed=True), "rock", 0),
        Stroke(face, "shadow", 0),
        Stroke(hatch(face, 1.4 * max(0.95, g**0.7), luck.between(52, 62)) + spurs, width=_pen(0.4, g)),
        Stroke(through(ridge), width=_pen(0.65, g)),
        Stroke(through([*left[::-1], *right[1:]]), width=_pen(1 if steps > 5 else 0.8, g)),
    ]


def _hill(wide: float, tall: float, luck: Luck, g: float) -> list[Stroke]:
    lean, high = luck.between(-0.1, 0.06), tall * luck.between(0.75, 1)
    knots = [(-0.5, 0), (-0.3 + lean / 2, -0.55), (lean - 0.04, -1), (0.23 + lean / 2, -0.68), (0.5, -0.03)]
    outline = smooth([(x * wide, y * high) for x, y in knots])
    strokes = "".join(
        f"M{short((lean * (1 - t) + 0.03 + t * 0.33) * wide)} {short(-high * (0.86 - 0.62 * t**1.4))}"
        f"q{short(wide * 0.02)} {short(high * 0.25)} {short(-wide * 0.02)} {short(high * (0.55 - 0.3 * t))}"
        for t in (0, 0.22, 0.44, 0.66, 0.88)
    )
    return [
        Stroke(outline + "Z", "hill", 0),
        Stroke(outline, width=_pen(0.65, g)),
        Stroke(strokes, width=_pen(0.35, g)),
    ]


def _crown(x: float, y: float, across: float, down: float, lobes: int, luck: Luck) -> tuple[str, str]:
    """A leafy outline, and the crescent of shade on its lower right."""
    start = luck.between(-0.3, 0.3) - 0.9
    turns = [start + math.tau * (i + luck.between(-0.2, 0.2)) / lobes for i in range(lobes)]
    rim = [(x + across * math.cos(a) * (r := luck.between(0.72, 0.86)), y + down * math.sin(a) * r) for a in turns]

    def lobed(points: Sequence[Point]) -> str:
        arcs = (
            f"A{short(r := math.dist(a, b) * 0.54)} {short(r)} 0 0 1 {short(b[0])} {short(b[1])}"
            for a, b in pairwise(points)
        )
        return f"M{short(points[0][0])} {short(points[0][1])}{''.join(arcs)}"

    dark = rim[: lobes // 2 + 1]
    back = f"Q{short(x + across * 0.95)} {short(y + down * 0.85)} {short(dark[0][0])} {short(dark[0][1])}Z"
    return lobed([*rim, rim[0]]) + "Z", lobed(dark) + back


def _leafy(lobes: int, trunk: float, wide: float, tall: float, luck: Luck, g: float) -> list[Stroke]:
    size = luck.between(0.78, 1)
    across, down = wide / 2 * size, tall * (1 - trunk) / 2 * size
    y = -tall * trunk * size - down
    outline, shade = _crown(0, y, across, down, lobes, luck)
    half_light = "".join(
        through([(across * x, y + down * low), (across * (x + 0.2), y + down * (low - 0.34))])
        for x, low in ((-0.2, 0.68), (0.08, 0.56), (0.3, 0.3))[luck.pick((0, 0, 1)) :]
    )
    return [
        Stroke(f"M0 0V{short(y)}", width=_pen(0.8, g)),
        Stroke(outline, "leaf", _pen(0.45, g)),
        Stroke(shade if g > _TINY else "", "ink", 0),
        Stroke(half_light if g > _TINY + 0.2 else "", width=0.3),
    ]


def _pine(wide: float, tall: float, luck: Luck, g: float) -> list[Stroke]:
    size, lean = luck.between(0.74, 1), luck.between(-0.04, 0.04) * wide
    wide, tall = wide * size, tall * size
    sides = []
    for side in (-1, 1):
        tiers = ((0.24, 0.66), (0.11, 0.67), (0.38, 0.4), (0.2, 0.42), (0.5, 0.14))
        sides.append(
            [(side * x * wide * luck.between(0.88, 1), -(y + luck.between(-0.02, 0.02)) * tall) for x, y in tiers]
        )
    top, foot = (lean, -tall), (0.0, -tall * 0.18)
    shade = [
        top,
        *sides[1],
        (wide * 0.12, -tall * 0.17),
        (wide * 0.24, -tall * 0.26),
        (wide * 0.03, -tall * 0.45),
        (wide * 0.15, -tall * 0.5),
        (lean, -tall * 0.7),
    ]
    return [
        Stroke(f"M0 0V{short(foot[1])}", width=_pen(0.8, g)),
        Stroke(through([top, *sides[1], foot, *sides[0][::-1]], closed=True), "needle", _pen(0.45, g)),
        Stroke(through(shade, closed=True) if g > _TINY else "", "ink", 0),
    ]


def _blades(x: float, y: float, wide: float, tall: float, count: int, luck: Luck) -> str:
    fan = ((i - (count - 1) / 2) / max(1, count - 1) for i in range(count))
    return "".join(
        f"M{short(x + t * wide * 0.62)} {short(y)}q0 {short(-tall * 0.4)} {short(t * wide * 0.42)} "
        f"{short(-tall * (1 - abs(t)) * luck.between(0.7, 1))}"
        for t in fan
    )


def _tuft(wide: float, tall: float, luck: Luck, g: float) -> list[Stroke]:
    blades = _blades(-wide * 0.12, 0, wide * 0.62, tall, luck.pick((3, 3, 4)), luck)
    return [
        Stroke(
            blades + _dots([(wide * 0.3, 0), (wide * 0.48, 0)][: luck.pick((0, 1, 2))]), width=_pen(0.33, g), pen="herb"
        )
    ]


def _sward(wide: float, tall: float, luck: Luck, g: float) -> list[Stroke]:
    """A rise in the grass."""
    left, right = (luck.between(0.3, 0.5) * wide * side for side in (-1, 1))
    rise = f"M{short(left)} 0Q{short(luck.between(-0.2, 0.1) * wide)} {short(-tall * 0.55)} {short(right * 0.5)} 0"
    blades = _blades(left * luck.between(-0.1, 0.5), -tall * 0.25, wide * 0.24, tall * 0.75, 3, luck)
    dots = _dots([(right * share, -tall * luck.between(0, 0.15)) for share in (0.7, 0.85, 1)])
    return [Stroke(rise + blades + dots, width=_pen(0.33, g), pen="herb")]


def _hedge(wide: float, tall: float, luck: Luck, g: float) -> list[Stroke]:
    """Low bushes with no trunks, so as not to be taken for a wood."""
    x, arcs = -wide * luck.between(0.25, 0.4), ""
    start = x
    for size in luck.pick(((0.6, 1, 0.7), (0.8, 0.55), (0.5, 0.75, 1, 0.5))):
        arcs += f"a{short(size * tall * 0.42)} {short(size * tall * 0.62)} 0 1 1 {short(size * tall * 0.72)} 0"
        x += size * tall * 0.72
    ground = through([(start - wide * 0.1, 0), (min(wide / 2, x + wide * 0.15), 0)])
    return [Stroke(f"M{short(start)} 0{arcs}", "leaf", _pen(0.4, g)), Stroke(ground, width=_pen(0.4, g))]


def _reeds(wide: float, tall: float, luck: Luck, g: float) -> list[Stroke]:
    x, y = luck.between(-0.12, 0.12) * wide, -tall * 0.22
    pools = through([(-wide * luck.between(0.35, 0.5), y), (wide * luck.between(0.35, 0.5), y)])
    pools += through([(-wide * luck.between(0, 0.3), 0), (wide * luck.between(0.1, 0.35), 0)])
    rush = [Stroke(f"M{short(x)} {short(-tall * 0.75)}V{short(-tall * 0.95)}", width=_pen(1.1, g))] * luck.pick((0, 1))
    return [
        Stroke(pools, width=_pen(0.35, g), pen="river"),
        Stroke(_blades(x, y, wide * 0.5, tall * 0.72, 5, luck), width=_pen(0.4, g)),
        *rush,
    ]


def _dune(wide: float, tall: float, luck: Luck, g: float) -> list[Stroke]:
    wide, tall = wide * luck.between(0.7, 1), tall * luck.between(0.7, 1)
    x = wide * luck.between(-0.02, 0.14)
    back = f"M{-wide / 2} {-tall * 0.15}C{-wide * 0.25} {-tall * 0.2} {x - wide * 0.18} {-tall} {x} {-tall}"
    back += f"Q{x + wide * 0.14} {-tall * 0.45} {wide / 2} {-tall * 0.25}"
    crest = f"M{x} {-tall}C{x - wide * 0.14} {-tall * 0.6} {x + wide * 0.1} {-tall * 0.35} {x - wide * 0.12} 0"
    lee = []
    for _ in range(30):
        down = luck.fraction() ** 0.7
        lee.append((x + luck.fraction() ** 1.6 * wide * 0.36 * down, -tall * (0.9 - 0.85 * down)))
    return [
        Stroke(back, width=_pen(0.55, g)),
        Stroke(crest, width=_pen(0.4, g)),
        Stroke(_dots(lee), width=_pen(0.55, g)),
    ]


def _mesa(wide: float, tall: float, luck: Luck, g: float) -> list[Stroke]:
    top, tall = wide * luck.between(0.08, 0.27), tall * luck.between(0.65, 1)
    foot, cliff = min(wide / 2, top + wide * 0.27), -tall * 0.42
    left = [(-foot, 0.0), (-top - wide * 0.06, cliff), (-top - wide * 0.02, -tall * 0.92), (-top * 0.7, -tall)]
    right = [(top, -tall * luck.between(0.94, 1)), (top + wide * 0.05, cliff), (foot, 0.0)]
    face = through(
        [(top * 0.25, -tall * 0.95), *right[:2], (foot * 0.8, -tall * 0.1), (top * 0.5, cliff * 0.6)], closed=True
    )
    strata = "".join(
        through([(-top - wide * 0.03, -tall * y), (top * luck.between(-0.4, 0.2), -tall * y)]) for y in (0.74, 0.55)
    )
    return [
        Stroke(through([*left, *right], closed=True), "rock", 0),
        Stroke(hatch(face, 1.25 * max(0.85, g), 82) + strata, width=_pen(0.35, g)),
        Stroke(through([*left, *right]), width=_pen(0.7, g)),
    ]


def _stones(wide: float, tall: float, luck: Luck, g: float) -> list[Stroke]:
    strokes = []
    for x, size in ((-0.1, luck.between(0.75, 1)), (0.24, 0.5))[: luck.pick((1, 2, 2))]:
        knots = [(-0.3, 0), (-0.22, -0.7), (luck.between(-0.05, 0.08), -1), (0.22, -0.6), (0.3, 0)]
        rock = [((x + a * size) * wide, b * size * tall) for a, b in knots]
        strokes += [
            Stroke(through(rock), "rock", _pen(0.5, g)),
            Stroke(through([*rock[2:], ((x + 0.14 * size) * wide, 0)], True), "ink", 0),
        ]
    return [*strokes, Stroke(through([(-wide / 2, 0), (wide / 2, 0)]), width=_pen(0.35, g))]


def _heather(wide: float, tall: float, luck: Luck, g: float) -> list[Stroke]:
    rise = f"M{-wide / 2} 0Q{wide * luck.between(-0.15, 0.1)} {-tall * 0.9} {wide / 2} {-tall * luck.between(0, 0.2)}"
    clumps = "".join(
        _blades(t * wide, -tall * (0.47 - 1.6 * t * t), wide * 0.13, tall * 0.5, 3, luck)
        for t in (luck.between(-0.3, -0.15), luck.between(-0.02, 0.25))
    )
    dots = _dots([(wide * luck.between(-0.15, 0.38), -tall * luck.between(0, 0.24)) for _ in range(9)])
    return [Stroke(rise + clumps, width=_pen(0.42, g)), Stroke(dots, width=_pen(0.55, g))]


def _cracks(wide: float, tall: float, luck: Luck, g: float) -> list[Stroke]:
    spine = [(wide * (i / 5 - 0.5) * 0.95, -tall * (0.5 + luck.between(0.03, 0.2) * (-1) ** i)) for i in range(6)]
    forks = "".join(
        through(
            [
                (x, y),
                (x + wide * luck.between(-0.08, 0.08), (edge := -tall * (i % 2 == 0)) * 0.6 + y * 0.4),
                (x + wide * luck.between(-0.15, 0.15), edge),
            ]
        )
        for i, (x, y) in enumerate(spine[1:5], 1)
        if luck.fraction() < 0.8
    )
    return [Stroke(through(spine), width=_pen(0.5, g)), Stroke(forks, width=_pen(0.32, g))]


def _snag(wide: float, tall: float, luck: Luck, g: float) -> list[Stroke]:
    side, twigs = luck.pick((-1, 1)), ""
    for y, reach in ((0.35, 0.45), (0.52, -0.45), (0.7, 0.28)):
        x, up = side * reach * wide * luck.between(0.7, 1), tall * luck.between(0.08, 0.16)
        twigs += through([(0, -y * tall), (x * 0.7, -y * tall - up), (x, -y * tall - up * 2.2)])
    trunk = through(
        [
            (-wide * 0.1, 0),
            (-wide * 0.04, -tall * 0.55),
            (-side * wide * 0.12, -tall),
            (wide * 0.05, -tall * 0.5),
            (wide * 0.1, 0),
        ],
        True,
    )
    return [Stroke(trunk, "ink", 0.3), Stroke(twigs + through([(-wide * 0.3, 0), (wide / 2, 0)]), width=_pen(0.45, g))]


def _grit(wide: float, tall: float, luck: Luck, g: float) -> list[Stroke]:
    dots = [(wide * luck.between(-0.5, 0.5), -tall * luck.fraction()) for _ in range(luck.pick((4, 5, 7)))]
    return [Stroke(_dots(dots), width=_pen(0.6, g))]


def _field(wide: float, tall: float, luck: Luck, g: float) -> list[Stroke]:
    """One plot of a patchwork: ploughed along, ploughed across, or sown."""
    skew, half = wide * 0.13, wide * 0.35
    corners = [(-half - skew, 0), (-half + skew, -tall), (half + skew, -tall), (half - skew, 0)]
    plot = through([(x + luck.between(-0.3, 0.3) * g, y + luck.between(-0.3, 0.3) * g) for x, y in corners], True)
    crop = luck.pick((0, 1, 1, 2))
    if crop == 2:
        rows = _dots(
            [(half * i * 0.42 + skew * j * 0.5, -tall * (0.5 + j * 0.3)) for i in range(-2, 3) for j in (-1, 0, 1)]
        )
    else:
        rows = hatch(plot, 1.5 * max(g, 0.85), math.degrees(math.atan2(-tall, 2 * skew)) * crop)
    return [Stroke(plot, "crop", 0), Stroke(rows, width=_pen(0.65, g) if crop == 2 else 0.3, pen="herb")]


def _wave(wide: float, tall: float, luck: Luck, g: float) -> list[Stroke]:
    count = luck.pick((2, 3, 3))
    step = wide / 3
    crest = f"q{step * 0.35} 0 {step / 2} {-tall / 2}q{step * 0.15} {tall / 2} {step / 2} {tall / 2}"
    crests = f"M{-wide / 2} {-tall / 2}{crest * count}"
    return [
        Stroke(
            crests + through([(-wide * 0.25, 0), (step * count - wide * 0.62, 0)]), width=_pen(0.35, g), pen="ripple"
        )
    ]


class Kind(NamedTuple):
    draw: Callable[[float, float, Luck, float], list[Stroke]]
    wide: float
    tall: float
    variants: int


KINDS = {
    "summit": Kind(_peak, 46, 33, 6),
    "peak": Kind(_peak, 33, 23, 8),
    "crag": Kind(_peak, 21, 14, 6),
    "hill": Kind(_hill, 20, 7, 5),
    "down": Kind(_hill, 24, 5.5, 4),
    "oak": Kind(partial(_leafy, 7, 0.2), 9.8, 10.6, 8),
    "thorn": Kind(partial(_leafy, 8, 0.3), 10.4, 8.6, 6),
    "poplar": Kind(partial(_leafy, 9, 0.14), 6.2, 12, 6),
    "pine": Kind(_pine, 7, 12, 8),
    "tuft": Kind(_tuft, 8, 3.4, 5),
    "reeds": Kind(_reeds, 11, 6.4, 6),
    "dune": Kind(_dune, 36, 9, 6),
    "mesa": Kind(_mesa, 27, 13, 6),
    "stones": Kind(_stones, 10, 4.5, 4),
    "heather": Kind(_heather, 23, 7, 5),
    "cracks": Kind(_cracks, 22, 8, 5),
    "snag": Kind(_snag, 8, 11, 4),
    "grit": Kind(_grit, 10, 5, 5),
    "field": Kind(_field, 12, 4.6, 9),
    "wave": Kind(_wave, 17, 3.6, 3),
    "hedge": Kind(_hedge, 15, 4.6, 5),
    "sward": Kind(_sward, 19, 3.6, 6),
    "tor": Kind(_peak, 12, 8, 3),
    "knoll": Kind(_hill, 12, 4.6, 3),
}


@cache
def strokes(symbol: str, g: float) -> list[Stroke]:
    """The strokes of a symbol such as `pine3`, at a glyph size."""
    name, variant = symbol[:-1], int(symbol[-1])
    kind = KINDS[name]
    return kind.draw(kind.wide * g, kind.tall * g, Luck(list(KINDS).index(name) * 10 + variant), g)
