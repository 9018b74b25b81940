"""A woodcut of a head and shoulders. The origin is between the eyes, and the light is at the upper left."""

import math
from collections.abc import Sequence

from handbill.art.hatching import hatch, stipple
from handbill.art.penwork import Stroke, line, solid
from handbill.art.scatter import Luck
from handbill.kit.geometry import Point
from handbill.kit.geometry.paths import ellipse, through
from handbill.sheets.prop.art import dress
from handbill.sheets.prop.art.cutting import between, cut, ribs, spline, white
from handbill.sheets.prop.things import Face

_FRAME = "M-92 -100H92V118H-92Z"


class _Head:
    def __init__(self, face: Face) -> None:
        self.luck = luck = Luck(face.luck)
        self.man = man = face.sex == "m"
        self.age = luck.fraction()
        self.half = luck.between(39, 45) if man else luck.between(38, 42)
        self.chin = luck.between(60, 68) if man else luck.between(55, 61)
        self.jaw = self.half * (luck.between(0.76, 0.95) if man else luck.between(0.7, 0.82))
        self.point = luck.between(12, 20) if man else luck.between(10, 14)
        self.nose = self.chin * luck.between(0.39, 0.47)
        self.mouth = self.nose + (self.chin - self.nose) * luck.between(0.34, 0.4)
        self.lips = luck.between(13, 17.5) if man else luck.between(11.5, 14.5)
        self.turn = luck.between(-7, -3)

    def on(self, points: Sequence[Point], side: int = 1) -> list[Point]:
        """The middle of a face that is turned moves further than its edges."""
        return [(x * side + self.turn * max(0, 1 - (x / self.half) ** 2), y) for x, y in points]

    def edge(self, side: int) -> list[Point]:
        w, chin = self.half, self.chin
        lower = [(w - 0.5, -6), (w - 0.5, 13), (self.jaw, chin * 0.62), (self.point, chin - 3.5), (0, chin)]
        return self.on([(0, -59), (w * 0.66, -52), (w - 1, -29), *lower], side)

    def skin(self) -> list[Stroke]:
        w, chin, strokes = self.half, self.chin, []
        for side in (-1, 1):
            out = w + (6.5 if side > 0 else 4)
            ear = [(x * side, y) for x, y in ((w - 2, 0), (out - 2, -5), (out, 2), (out - 2, 14), (w - 3, 23))]
            strokes += white(spline(ear)) + cut(ear, 1.6)
            strokes += cut([(x * side, y) for x, y in ((out - 3, -1), (out - 4.5, 7), (w - 1, 16))], 1.6)
        left, right = self.edge(-1), self.edge(1)
        strokes += white(spline([*left, *right[-2::-1]]), "medium") + cut(right[1:], 2.6, 0.7) + cut(left[2:], 1.3, 0.7)
        deep = self.luck.between(11, 19) if self.man else self.luck.between(6, 10)
        tips = [(w * 0.5, -48), (w - 11, -27), (w - 7, -2), (w - deep, 22), (self.jaw - deep * 0.7, chin * 0.68)]
        strokes += ribs(right[1:-1], self.on([*tips, (self.point - 7, chin - 4)]), 50, 0.85, 1)
        if self.age > 0.5:
            strokes += ribs(left[4:6], self.on([(w - 9, 21), (self.jaw - 3, chin * 0.64)], -1), 10, 0.45, 0.6)
        for y in (-22, -27, -32)[: int(self.age * (4 if self.man else 2.6))]:
            strokes += cut(self.on([(-23, y + 1), (-11, y - 1.5), (0, y), (12, y - 1.5), (25, y + 1)]), 0.55)
        return strokes

    def eyes(self) -> list[Stroke]:
        luck, strokes = self.luck, []
        x, up = self.half * luck.between(0.41, 0.45), luck.between(2.7, 4) + 0.6 * (not self.man)
        tilt, glance, frown = luck.between(-1.3, 0.8), luck.between(0, 2.4), luck.between(-1.5, 3.2)
        brow, bushy = luck.between(-11.5, -9) - (not self.man), luck.between(2.8, 4.6) if self.man else 2
        for side in (-1, 1):
            upper = self.on([(x - 8, 1), (x - 3.5, -up + 0.4), (x + 3, -up + 0.3), (x + 9, tilt + 0.6)], side)
            lower = self.on([(x - 8, 1), (x - 2, 2.8), (x + 4, 2.6), (x + 9, tilt + 0.6)], side)
            socket = self.on(
                [(6, brow + 4), (x - 5, brow + 2), (x + 9, brow + 3), (x + 6, -4), (x - 9, 0), (7, 4)], side
            )
            strokes += line(hatch(through(socket if side > 0 else socket[:2] + socket[4:], True), 1.5, -55), "hair")
            centre = self.on([(x, 0)], side)[0][0] + glance
            iris = (complex(centre, -0.9) + 3.7 * 1j ** (step / 4) for step in range(16))
            strokes += solid(through([(z.real, max(z.imag, 0.4 - up)) for z in iris], closed=True))
            strokes += [Stroke(ellipse(centre - 1.3, -1.1, 0.85, 0.85), "white", "")]
            strokes += cut(upper, 1.6 if self.man else 2, 0.6) + cut(lower, 0.5, 0.7)
            strokes += cut(self.on([(x - 8, -2), (x - 2, -up - 2.6), (x + 5, -up - 2), (x + 10, -1.8)], side), 0.6)
            arch = [(6, brow + frown + 1), (x - 3, brow - 1 + frown / 3), (x + 6, brow - 1.5), (x + 13, brow + 3)]
            strokes += cut(self.on(arch, side), bushy, 0.35)
            for bx, by in spline(self.on(arch[:3], side), 11) if self.man else ():
                strokes += cut([(bx - side, by + 1.4), (bx + side * 2.4, by - luck.between(2, 3.4))], 0.5)
            for drop in (5.6, 8.6)[: int(self.age * 2 + 0.4 + 0.4 * self.man)]:
                strokes += cut(self.on([(x - 6, drop - 1.6), (x + 1, drop + 0.6), (x + 8, drop - 1.6)], side), 0.5)
            for fan in (-2, 1, 4) if self.age > 0.65 else ():
                strokes += cut(self.on([(x + 11, fan / 3 + 1), (x + 16, fan + 1)], side), 0.4)
            if frown > 1.2:
                strokes += cut(self.on([(3.4, brow - 6), (2.6, brow), (3.4, brow + 4)], side), 0.7)
        return strokes

    def nose_and_mouth(self) -> list[Stroke]:
        luck, n, m, lips = self.luck, self.nose, self.mouth, self.lips
        wing, hump = luck.between(8, 11) if self.man else luck.between(6.6, 8.4), luck.between(-0.6, 2) * self.man

        def jutting(points: Sequence[Point], side: int = 1) -> list[Point]:
            return [(x + self.turn * 0.3 * max(0, y / n), y) for x, y in self.on(points, side)]

        bridge = jutting([(5.5, -6), (3, 2), (3.4 + hump, n * 0.45), (4.6, n - 6)])
        strokes = ribs(bridge, jutting([(7, -4), (7, 4), (9 + hump, n * 0.55), (wing + 2, n - 5)]), 15, 0.7, 0.2)
        strokes += cut(jutting([(-4, 1), (-3.8 - hump, n * 0.45), (-6, n - 7)]), 0.8, 0.7)
        strokes += cut(jutting([(-5, n - 1.4), (0, n + 1.4), (5.5, n - 1.2)]), 1.7, 0.6)
        strokes += ribs(jutting([(-2, n + 2), (7, n)]), jutting([(-1, n + 4), (10, n + 4)]), 7, 0.6, 0) * self.man
        droop, full = luck.between(-1, 2.2), luck.between(1.6, 2.8) if self.man else luck.between(3, 4)
        for side in (-1, 1):
            flare = [(wing - 2.4, n - 8), (wing + 0.4, n - 3.6), (wing - 1.4, n - 0.2)]
            strokes += cut(jutting(flare, side), 1.2 + side * 0.3)
            strokes += cut(jutting([(2.6, n - 0.4), (wing * 0.58, n - 1.8), (wing - 1.4, n - 0.6)], side), 1.9)
            if self.age > (0.2 if self.man else 0.55):
                fold = [(wing + 1, n - 6), (lips + 1.6, n + 4), (lips + 4, m + self.age * 7)]
                strokes += cut(self.on(fold, side), 0.8 + side * 0.3, 0.35)
        smirk = luck.pick((0, 0, -2))
        parting = self.on([(-lips, m + droop), (-5, m - 0.6), (0, m + 0.4), (5, m - 0.6), (lips, m + droop + smirk)])
        bow = [parting[0], *self.on([(-4, m - full - 0.6), (0, m - full + 0.4), (4, m - full - 0.6)]), parting[-1]]
        strokes += line(hatch(through([*spline(bow), *spline(parting)[::-1]], True), 0.95, -65), "fine")
        low = m + full + 2.8
        strokes += cut(parting, 1.5) + cut(self.on([(-lips * 0.6, low - 1.8), (0, low), (lips * 0.68, low - 2)]), 1.4)
        strokes += (
            ribs(self.on([(-5, low + 1), (8, low)]), self.on([(-5, low + 3), (9, low + 4)]), 9, 0.55, 0) * self.man
        )
        return strokes

    def whiskers(self) -> list[Stroke]:
        luck, n, m, chin, strokes = self.luck, self.nose, self.mouth, self.chin, []
        style, long = luck.pick(("none", "stubble", "moustache", "pointed", "full", "full")), luck.between(8, 30)
        dark = 0.7 if self.age > 0.75 else 1.35
        if style == "stubble":
            cheeks = self.on(
                [(self.half - 4, 18), (self.lips + 4, m), (0, m + 10), (-self.lips - 4, m), (4 - self.half, 18)]
            )
            jaw = [*self.edge(-1)[4:], *self.edge(1)[:3:-1]]
            return line(stipple(through([*jaw, *cheeks], True), 1.9, 3), "medium")
        for side in (-1, 1):
            inner = self.on([(0, m + 9), (0, chin), (0, chin + long)], side)
            if style == "full":
                outer = self.on([(self.half, 8), (self.jaw + 5, chin * 0.75), (self.point + 4, chin + long - 6)], side)
                middle = self.on([(self.lips + 2, m - 1), (self.lips, chin), (7, chin + long)], side)
                strokes += white([*spline(outer), inner[2], inner[0], middle[0]])
                strokes += between(outer, middle, 13, dark, luck, 0.12, 0.8) + between(
                    middle, inner, 8, dark, luck, 0.15, 0.8
                )
            elif style == "pointed":
                outer = self.on([(9, m + 8), (12, chin - 2), (1, chin + long * 0.6)], side)
                strokes += white([*spline(outer), inner[0]]) + between(outer, [*inner[:2], outer[2]], 7, dark, luck)
        end = m + luck.between(-3, 9)
        for side in (-1, 1) if style != "none" else ():
            top = self.on([(0.6, n + 2.4), (11, n + 3), (self.lips + 8, end)], side)
            foot = self.on([(0.6, m - 2), (9, m - 1), (self.lips + 5, end + 1)], side)
            strokes += white([*spline(top), *spline(foot)[::-1]]) + between(top, foot, 6, dark, luck, 0.1)
        return strokes

    def scar(self) -> list[Stroke]:
        course = self.on([(-31, 9), (-27, 19), (-26, 30)])
        stitches = (cut([(x - 2.2, y + 0.8), (x + 2.2, y - 0.8)], 0.5) for x, y in spline(course, 6)[1:-1])
        return cut(course, 1) + [stroke for stitch in stitches for stroke in stitch]


def _ground() -> list[Stroke]:
    """Level lines, which fade toward the head."""
    strokes = []
    for y in range(-97, 117, 4):
        clear = 74 * math.sqrt(max(0, 1 - ((y - 5) / 101) ** 2)) + y * 7 % 5
        for side in (-1, 1):
            strokes += cut([(92 * side, y), ((clear if clear > 5 else -9) * side, y)], 0.35, 0.15)
    return strokes


def portrait(face: Face) -> list[Stroke]:
    """It reaches 95 to each side, 103 up and 121 down."""
    head = _Head(face)
    luck = head.luck
    behind, before = dress.headgear(head.man, head.age, head.half, head.turn, luck)
    strokes = _ground() + behind + dress.shoulders(head.man, head.chin, luck) + head.skin()
    strokes += head.eyes() + head.nose_and_mouth() + (head.scar() if luck.fraction() < 0.18 else [])
    strokes += (head.whiskers() if head.man else []) + before
    return strokes + line(_FRAME, "medium") + line("M-95 -103H95V121H-95Z", "heavy")
