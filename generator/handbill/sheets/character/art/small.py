"""Frames that hold a line, a number or a tally."""

import math

from handbill.art.curves import along, polar, smooth
from handbill.art.dials import spokes
from handbill.art.penwork import Stroke, dark, dots, line, moved, piece, solid
from handbill.kit.geometry.paths import ellipse, rounded_box, through
from handbill.sheets.character.art.outlines import LEAF, Frame, in_corners, rimmed


def ribbon(w: float, h: float) -> Frame:
    tail, drop = min(30, w * 0.14), min(9, h * 0.18)
    strokes: list[Stroke] = []
    for x, side in ((0, 1), (w, -1)):
        strokes += piece(
            moved(f"M0 {drop + 3}H{tail + 8}V{h}H0L{tail * 0.4} {(h + drop + 3) / 2}Z", x, 0, side, 1), shade=4
        )
        strokes += solid(moved(f"M{tail - 4} {h - drop}H{tail + 8}V{h}Z", x, 0, side, 1))
    left, right = tail - 4, w - tail + 4

    def band(d: float) -> str:
        foot = h - drop - d
        return f"M{left} {3 + d}Q{w / 2} {d - 3} {right} {3 + d}V{foot}Q{w / 2} {foot - 6} {left} {foot}Z"

    return Frame(strokes + piece(band(0), "heavy") + line(band(3), "hair"), (left + 8, 2, right - 8, h - drop - 12))


def sword(w: float, h: float) -> Frame:
    mid, half = h / 2, min(h / 2 - 7, 21)

    def blade(d: float) -> str:
        top, foot = mid - half + d, mid + half - d
        return f"M38 {top}H{w - 42}Q{w - 18} {top} {w - d * 2} {mid}Q{w - 18} {foot} {w - 42} {foot}H38Z"

    strokes = (
        piece(blade(0), "heavy", 4) + line(blade(4), "hair") + dark(rounded_box(10, mid - 4.5, 24, 9), "medium", 70)
    )
    strokes += piece(ellipse(7, mid, 7, 7), shade=3) + solid(dots([(7, mid)], 2))
    guard = f"M32 0Q31 {-half} 38 {-half - 7}l6 3Q38 {-half} 40 0 38 {half} 44 {half + 4}l-6 3Q31 {half} 32 0Z"
    return Frame(strokes + solid(moved(guard, 0, mid)), (47, mid - half, w - 32, mid + half - 9))


def plank(w: float, h: float) -> Frame:
    board = [(0, 2), (w - 5, 0), (w, h * 0.2), (w - 8, h * 0.32), (w - 1, h * 0.45), (w - 3, h), (4, h - 2)]
    board += [(0, h * 0.75), (9, h * 0.62), (1, h * 0.52)]
    grain = f"M18 6Q{w * 0.3} 3 {w * 0.55} 6M{w * 0.62} 5H{w - 24}M{w * 0.3} {h - 7}Q{w * 0.6} {h - 4} {w - 22} {h - 7}"
    strokes = piece(through(board, closed=True), "heavy", 3.5) + line(grain + ellipse(w * 0.22, h - 8, 6, 2), "hair")
    return Frame(strokes + solid(in_corners(ellipse(0, 0, 1.8, 1.8), w, h, 10)), (18, 5, w - 18, h - 14))


def gem(w: float, h: float) -> Frame:
    cut = min(w, h) * 0.27

    def corners(d: float) -> list[tuple[float, float]]:
        a, b = cut + d * 0.41, d
        return [(a, b), (w - a, b), (w - b, a), (w - b, h - a), (w - a, h - b), (a, h - b), (b, h - a), (b, a)]

    outer, inner = corners(0), corners(min(w, h) * 0.13)
    strokes = piece(through(outer, closed=True), "heavy")
    for i in (2, 3, 4):
        strokes += dark(
            through([outer[i], outer[i + 1], inner[i + 1], inner[i]], closed=True), degrees=(0, 45, 90)[i - 2]
        )
    strokes += line(through(inner, closed=True) + "".join(map(through, zip(outer, inner, strict=True))))
    return Frame(strokes, (w * 0.26, h * 0.2, w * 0.74, h * 0.7))


def heart(w: float, h: float) -> Frame:
    shape = "M50 16C40-8 0-4 0 34 0 62 34 80 50 100 66 80 100 62 100 34 100-4 60-8 50 16Z"
    return Frame(rimmed(shape, w, h), (w * 0.27, h * 0.22, w * 0.73, h * 0.62))


def sun(w: float, h: float) -> Frame:
    x, y, r = w / 2, h / 2, min(w, h) / 2
    rays = "".join(moved("M-9-72Q-2-84 0-100 6-86 9-72Z", x, y, r / 100, degrees=turn) for turn in range(0, 360, 30))
    strokes = solid(rays) + line(spokes(x, y, r * 0.78, r * 0.92, range(15, 360, 30)))
    return Frame(
        strokes + piece(ellipse(x, y, r * 0.73, r * 0.73), shade=2.5),
        (x - r * 0.48, y - r * 0.5, x + r * 0.48, y + r * 0.35),
    )


def wreath(w: float, h: float) -> Frame:
    x, y, size = w / 2, h / 2, min(w, h) / 80
    r, strokes = min(w, h) / 2 - 7 * size, []
    for side in (-1, 1):
        bough = [polar(x, y, r, side * turn) for turn in range(200, 29, -17)]
        turns = (side * turn + 180 * (side > 0) for turn in range(200, 29, -17))
        pairs = list(zip(bough, turns, strict=True))[2:]
        strokes += line(smooth(bough), "medium")
        strokes += solid("".join(moved(LEAF, *at, size, degrees=turn + side * 28) for at, turn in pairs))
        strokes += piece("".join(moved(LEAF, *at, size * 0.85, degrees=turn - side * 40) for at, turn in pairs), "fine")
    return Frame(strokes, (x - r * 0.58, y - r * 0.6, x + r * 0.58, y + r * 0.4))


def coin(w: float, h: float) -> Frame:
    x, y, r = w / 2, h / 2, min(w, h) / 2
    beads = dots((polar(x, y, r * 0.87, turn) for turn in range(0, 360, 12)), round(r * 0.035, 2))
    strokes = piece(ellipse(x, y, r, r), "heavy", r * 0.07) + solid(beads) + line(ellipse(x, y, r * 0.76, r * 0.76))
    return Frame(strokes, (x - r * 0.52, y - r * 0.5, x + r * 0.52, y + r * 0.38))


def cloud(w: float, h: float) -> Frame:
    spots = [(x, y) for x, y, _ in along(ellipse(w / 2, h / 2, w / 2 - 7, h / 2 - 7), math.sqrt(w * h) * 0.27)]
    bulges = (
        f"A{math.dist(a, b) * 0.56:.1f} {math.dist(a, b) * 0.56:.1f} 0 0 1 {b[0]:.1f} {b[1]:.1f}"
        for a, b in zip(spots, spots[1:] + spots[:1], strict=True)
    )
    return Frame(piece(through(spots[:1]) + "".join(bulges) + "Z", shade=4), (w * 0.24, h * 0.2, w * 0.76, h * 0.68))


def arrow(w: float, h: float) -> Frame:
    y, half = h / 2, min(h / 2, 8)
    strokes = line(f"M4 {y}H{w - 8}", "heavy") + solid(f"M{w} {y}l-19 {-half}l4 {half}l-4 {half}Z")
    for side in (-1, 1):
        strokes += dark(moved("M8 0L0 1H16L26 0Z", 0, y, 1, side * half), degrees=-45 * side)
    return Frame(strokes, (32, 0, w - 24, h))


def chain(w: float, h: float) -> Frame:
    y, strokes = h / 2, line(f"M14 {h / 2}H{w - 14}", "heavy")
    for x, side in ((0, 1), (w, -1)):
        strokes += piece(ellipse(x + side * 8, y, 7.5, 7.5), shade=2) + line(
            ellipse(x + side * 8, y, 4.5, 4.5), "medium"
        )
        strokes += solid(moved(rounded_box(11, -1.8, 11, 3.6, 1.8), x, y, side, 1))
    return Frame(strokes, (24, 0, w - 24, h))
