"""The hair, hats and clothes of a woodcut portrait, in its coordinates."""

from collections.abc import Sequence

from handbill.art.hatching import hatch
from handbill.art.penwork import Stroke, line, piece
from handbill.art.scatter import Luck
from handbill.kit.geometry import Point
from handbill.kit.geometry.paths import ellipse, through
from handbill.sheets.prop.art.cutting import between, cut, ribs, spline, white


def _to(side: int, *points: Point) -> list[Point]:
    return [(x * side, y) for x, y in points]


def _band(one: Sequence[Point], other: Sequence[Point], pen: str = "medium") -> list[Stroke]:
    return white([*spline(one), *spline(other)[::-1]], pen)


def shoulders(man: bool, chin: float, luck: Luck) -> list[Stroke]:
    neck, broad, style = 26 if man else 19, 90 if man else 82, luck.pick(("cloak", "collar", "laced"))
    strokes = white(
        [(-neck, 30), (-neck, 76), (-neck - 9, 118), (neck + 9, 118), (neck + 2, 76), (neck + 2, 30)], "medium"
    )
    shadow = [(neck + 2, 40), (neck + 2, 86), (neck - 8, chin + 17), (0, chin + 11), (-neck + 3, chin - 6)]
    strokes += line(hatch(through(shadow, True), 1.7, -35), "medium")
    low = luck.between(94, 104)
    for side in (-1, 1):
        top = _to(side, (neck, 70), (neck + 20, 83), (broad - 14, 95), (broad, 117))
        opening = _to(side, (neck, 70), (neck - 4, 86), (0, low))
        strokes += white([*spline(top), (0, 117), *spline(opening)[::-1]], "medium") + cut(top, 2.4)
        if style == "cloak":
            hem = _to(side, (4, low + 4), (16, low + 8), (24, 112), (30, 117))
            strokes += between(
                _to(side, (6, low), (neck + 16, 86), (broad - 16, 98), (broad - 4, 117)), hem, 10 + 3 * side, 1.3, luck
            )
        else:
            strokes += ribs(
                top[1:], _to(side, (neck + 16, 113), (broad - 26, 116), (broad - 6, 117)), 13 + 5 * side, 0.9, 0
            )
        if style == "collar":
            flap = _to(side, (neck + 1, 66), (neck + 17, 84), (neck + 2, low + 9), (0, low), (neck - 5, 84))
            strokes += piece(through(flap, True), "heavy", 2.5)
        else:
            outer = _to(side, (neck + 7, 73), (neck + 1, 91), (0, low + 8))
            strokes += _band(opening, outer) + ribs(opening, outer, 12, 0.7, 0)
    if style == "cloak":
        return strokes + piece(ellipse(0, low + 4, 7.5, 7.5), "heavy", 2) + piece(ellipse(0, low + 4, 3, 3), "medium")
    for y in range(round(low) + 7, 114, 5):
        strokes += cut([(-5, y), (5, y + 4)], 1) + cut([(5, y), (-5, y + 4)], 1)
    return strokes


def _hair(style: str, w: float, parting: float, dark: float, luck: Luck) -> list[Stroke]:
    strokes, wave, brow = [], luck.pick((0.3, 0.9, 1.6)), luck.between(-44, -37)
    end = {"long": luck.between(78, 100), "bobbed": luck.between(28, 46)}.get(style, 2)
    for side in (-1, 1):
        if style == "bald":
            inner, outer = (
                _to(side, (w - 6, -36), (w - 5, -18), (w - 2, 6)),
                _to(side, (w - 4, -38), (w + 6, -22), (w + 4, -3)),
            )
        else:
            inner = [(parting, brow), *_to(side, (w * 0.55, brow + 8), (w - 4, -14))]
            outer = [(parting, -69), *_to(side, (w * 0.7, -59), (w + 7, -28))]
            inner += _to(side, (w - 2, end * 0.4), (w - 7, end)) if end > 2 else _to(side, (w - 1.5, 5))
            outer += _to(side, (w + 11, end * 0.3), (w + 16, end - 5)) if end > 2 else _to(side, (w + 3, -3))
        strokes += _band(inner, outer, "") + cut(outer, 2) + cut(inner, 1)
        strokes += between(inner, outer, 6 if style == "bald" else 14, dark * (1 + side * 0.15), luck, 0.1, wave)
        for y in range(18, 104, 8) if style == "plaits" else ():
            x = side * (w + 2 - y * 0.06)
            for way, drop in ((-1, 0), (1, 4)):
                a = [(x + way * 6, y + drop - 8), (x + way * 6.5, y + drop), (x - way, y + drop + 6)]
                b = [(x + way * 5, y + drop - 8), (x, y + drop - 2), (x - way, y + drop + 6)]
                strokes += _band(a, b) + between(a, b, 3, dark * 0.7, luck)
    return strokes


def _curls(w: float, dark: float, luck: Luck, low: int) -> list[Stroke]:
    strokes = []
    for reach, count in ((6, 17), (-2, 16), (-10, 11)):
        drop = low if reach > -5 else -26
        arch = [(-w - reach * 0.6 - 2, drop), (-w * 0.9 - reach, -36), (0, -59 - reach * 1.4), (w * 0.9 + reach, -36)]
        for x, y in spline([*arch, (w + reach * 0.6 + 2, drop)], count + low // 6):
            centre, start = complex(x + luck.between(-2, 2), y + luck.between(-2, 2)), luck.between(0, 4)
            coil = (centre + (7.4 - step * 0.44) * 1j ** (start + step * 0.55) for step in range(15))
            strokes += [Stroke(ellipse(centre.real, centre.imag, 7, 7), "white", "")]
            strokes += cut([(z.real, z.imag) for z in coil], dark + 0.4, 0.3)
    return strokes


def _hat(w: float, luck: Luck) -> list[Stroke]:
    reach, top, tilt = luck.between(68, 84), luck.between(-94, -80), luck.between(-8, 8)
    left, right = [(-w - 1, -42), (-w + 3, -66), (-w + 11, top + 5)], [(w + 1, -42), (w - 3, -66), (w - 11, top + 5)]
    strokes = white([*spline(left), *spline([left[2], (0, top), right[2]]), *spline(right)[::-1]], "heavy")
    strokes += ribs(right, [(2, -46), (10, -68), (0, top + 4)], 20, 1.5, -1) + ribs(
        left, [(-30, -46), (-30, -67), (-24, top + 5)], 16, 0.7, -1
    )
    band = [(-w + 1, -56), (0, -61), (w - 1, -56)]
    strokes += cut(band, 6) + piece("M-17 -66h11v11h-11Z", "heavy")
    far = [(-reach, -30 + tilt), (-w, -48 + tilt / 2), (0, -54), (w, -48 - tilt / 2), (reach, -30 - tilt)]
    near = [far[0], (-w, -25 + tilt / 3), (0, -33), (w, -25 - tilt / 3), far[-1]]
    return strokes + _band(far, near) + between(far, near, 10, 1.35, luck, 0.06) + cut(far, 2.4) + cut(near, 2.2)


def _cap(w: float, luck: Luck, soft: bool) -> list[Stroke]:
    """A man's slouches to one side, and a woman's is a kerchief."""
    rim = [(-w - 4, -20), (-w * 0.6, -34), (0, -38), (w * 0.6, -34), (w + 4, -20)]
    upper = [(x * 1.03, y - 10) for x, y in rim]
    crown = [upper[0], (-w * 0.8, -60), (0, -71), (w * 0.8, -60), upper[-1]]
    if soft:
        crown = [upper[0], (-w - 2, -62), (8, -80), (w + 22, -58), upper[-1]]
    strokes = _band(upper, crown, "heavy") + between(upper, crown, 13 if soft else 7, 1.4 if soft else 0.8, luck, 0.25)
    return strokes + _band(rim, upper, "heavy") + ribs(rim, upper, 34 if soft else 16, 1, 0)


def _hood(w: float, luck: Luck) -> tuple[list[Stroke], list[Stroke]]:
    behind, before = list[Stroke](), list[Stroke]()
    for side in (-1, 1):
        inner = _to(side, (0, -47), (w * 0.72, -36), (w + 5, 4), (w + 1, 52), (0, 92))
        outer = _to(side, (0, -84), (w + 2, -60), (w + 22, 2), (w + 22, 64), (0, 106))
        behind += white(spline(inner)) + line(hatch(through(spline(inner), True), 1.5, 60), "medium")
        before += (
            _band(inner, outer)
            + between(inner, outer, 7 + 2 * side, 1.2, luck, 0.3)
            + cut(inner, 2.6)
            + cut(outer, 2.6)
        )
    return behind, before


def headgear(man: bool, age: float, w: float, turn: float, luck: Luck) -> tuple[list[Stroke], list[Stroke]]:
    """What is painted before the head, and what after. `w` is half the head's width."""
    styles = ("short", "short", "bobbed", "curls", "bald") if man else ("long", "long", "plaits", "bun", "curls")
    style, hat = (
        luck.pick(styles),
        luck.pick(("", "", "", "hat", "cap", "hood") if man else ("", "", "", "cap", "hood")),
    )
    dark, behind = 0.6 if age > 0.75 else luck.pick((0.8, 1.1, 1.35)), list[Stroke]()
    style = "short" if hat == "hood" or (hat and style == "curls") else style
    if style in ("long", "bobbed"):
        nape = f"M{-w} 0H{w}V{80 if style == 'long' else 34}H{-w}Z"
        behind = line(hatch(nape, 1.7, 88), "medium")
    elif style == "bun" and not hat:
        rim, core = [(-21, -60), (-17, -80), (2, -86), (21, -79), (24, -60)], [(-4, -60), (2, -66), (7, -60)]
        behind = _band(rim, core, "heavy") + between(rim, core, 9, dark, luck)
    before = _curls(w, dark, luck, -8 if man else 36) if style == "curls" else []
    before = before or _hair(style, w, turn + luck.pick((-14, 0, 12) if man else (0, 0, -9)), dark, luck)
    if hat == "hood":
        behind, over = _hood(w, luck)
        return behind, before + over
    return behind, before + (_hat(w, luck) if hat == "hat" else _cap(w, luck, man) if hat else [])
