"""Frames that hold a list."""

from handbill.art.curves import along, polar, smooth, zigzag
from handbill.art.masonry import courses
from handbill.art.penwork import dark, dots, line, moved, piece, solid
from handbill.art.scatter import Luck
from handbill.kit.geometry.paths import ellipse, rounded_box, through
from handbill.sheets.character.art.outlines import CURL, LEAF, Frame, in_corners, rimmed, stretched


def shield(w: float, h: float) -> Frame:
    shape = "M0 7Q28 11 50 0 72 11 100 7V50C100 78 74 92 50 100 26 92 0 78 0 50Z"
    rivets = dots(((x, y) for x, y, _ in along(stretched(shape, w, h, 4), 13)), 0.9)
    return Frame(rimmed(shape, w, h, 8) + solid(rivets), (w * 0.08 + 7, h * 0.1 + 6, w * 0.92 - 7, h * 0.72))


def scroll(w: float, h: float) -> Frame:
    sheet = f"M12 8C18 {h * 0.3} 6 {h * 0.7} 12 {h - 8}H{w - 12}C{w - 18} {h * 0.7} {w - 6} {h * 0.3} {w - 12} 8Z"
    strokes = piece(sheet) + line(f"M13 {h * 0.42}l6 2-6 2M{w - 13} {h * 0.66}l-7 1 6 3")
    for y in (6.5, h - 6.5):
        strokes += solid(dots(((2.8, y), (w - 2.8, y)), 2.8) + rounded_box(3, y - 1.3, w - 6, 2.6))
        strokes += piece(rounded_box(8, y - 6.5, w - 16, 13, 3.5), shade=4.5)
    return Frame(strokes, (21, 13, w - 21, h - 18))


def pennant(w: float, h: float) -> Frame:
    def cloth(inset: float) -> str:
        left, right, foot = 7 + inset, w - 7 - inset, h - 9 - inset * 1.6
        return through(
            [(left, 18 + inset), (right, 18 + inset), (right, foot), (w / 2, h - 30 - inset), (left, foot)], True
        )

    strokes = line(f"M6 13L{w / 2} 2 {w - 6} 13") + solid(dots(((w / 2, 2), (2.5, 13), (w - 2.5, 13)), 2.5))
    strokes += line(f"M2 13H{w - 2}", "heavy") + piece(cloth(0), shade=3) + line(cloth(4), "hair")
    for i in range(4):
        strokes += dark(rounded_box(7 + i * (w - 22) / 3, 10, 8, 9, 1.5))
    strokes += solid("".join(f"M{x} {h - 10}l3 10h-6Z" + dots([(x, h - 8)], 2) for x in (7, w - 7)))
    return Frame(strokes, (15, 22, w - 15, h - 38))


def arch(w: float, h: float) -> Frame:
    rise = min(w * 0.62, h * 0.35)

    def opening(inset: float) -> str:
        left, right, top = 3 + inset, w - 3 - inset, inset * 1.2
        bend = top + (rise - top) * 0.3
        return f"M{left} {h - 7}V{rise}Q{left} {bend} {w / 2} {top}Q{right} {bend} {right} {rise}V{h - 7}"

    joints = "".join(through([polar(x, y, side, turn) for side in (-4, 4)]) for x, y, turn in along(opening(4), 13))
    strokes = piece(opening(0) + "Z", shade=3) + line(joints) + line(opening(8), "medium")
    strokes += piece(rounded_box(0, h - 7, w, 7), shade=3) + dark(f"M{w / 2 - 6} 0h12l-2.5 14h-7Z")
    return Frame(strokes, (16, rise - 18, w - 16, h - 12))


def tower(w: float, h: float) -> Frame:
    merlon = w / 7
    top = "".join(f"h{merlon:.2f}v{7 * (-1) ** i}" for i in range(6))
    strokes = piece(f"M6 20V{h - 14}L1 {h}H{w - 1}L{w - 6} {h - 14}V20Z", shade=4)
    strokes += line(courses(6, h - 14, w - 12, 14, 14, 7), "hair")
    strokes += solid("".join(f"M{6 + i * (w - 17) / 6:.2f} 19h5v5l-2.5 3-2.5-3Z" for i in range(7)))
    strokes += piece(f"M0 19V0{top}H{w}V19Z", shade=2.5) + line(courses(0, 7, w, 12, 13, 6), "hair")
    return Frame(strokes, (12, 25, w - 14, h - 18))


def bottle(w: float, h: float) -> Frame:
    mid = w / 2

    def glass(d: float) -> str:
        left, right = (
            f"C{mid - 10 + d} {38 + d} {d} {30 + d} {d} 58",
            f"C{w - d} {30 + d} {mid + 10 - d} {38 + d} {mid + 10 - d} 24",
        )
        foot = f"V{h - 12}Q{d} {h - d} 12 {h - d}H{w - 12}Q{w - d} {h - d} {w - d} {h - 12}V58"
        return f"M{mid - 10 + d} 12V24{left}{foot}{right}V12Z"

    strokes = dark(f"M{mid - 9} 0h18l-2 12h-14Z") + piece(glass(0), "heavy", 3.5) + line(glass(4), "hair")
    strokes += piece(rounded_box(mid - 13, 9, 26, 5, 2.5)) + line(
        ellipse(mid + 3, 38, 2.5, 2.5) + ellipse(mid - 2, 29, 1.6, 1.6)
    )
    return Frame(
        strokes + line(f"M{mid - 10} 19h20m-20 3h20q8-1 12 8m-12-8q3 3 3 9", "medium"), (10, 44, w - 10, h - 9)
    )


def book(w: float, h: float) -> Frame:
    mid = w / 2

    def leaves(out: float) -> str:
        left, right, top, foot = 11 - out, w - 11 + out, 4 + out, h - 19 + out
        upper = f"M{left} {top}Q{mid * 0.7} {top - 10} {mid} 9Q{mid * 1.3} {top - 10} {right} {top}"
        return f"{upper}V{foot}Q{mid * 1.3} {foot - 6} {mid} {h - 11}Q{mid * 0.7} {foot - 6} {left} {foot}Z"

    strokes = dark(rounded_box(0, 12, w, h - 19, 3), "medium") + solid(f"M{mid + 8} {h - 14}h7V{h}l-3.5-3-3.5 3Z")
    strokes += piece(leaves(6), "fine") + piece(leaves(3), "hair") + piece(leaves(0)) + line(f"M{mid} 9V{h - 11}")
    return Frame(strokes, (18, 8, w - 18, h - 25))


def vine(w: float, h: float) -> Frame:
    spots = along(rounded_box(9, 9, w - 18, h - 18, 14), 14)
    spots = spots[: len(spots) // 2 * 2]
    points = [polar(x, y, 2.2 * (-1) ** i, turn) for i, (x, y, turn) in enumerate(spots)]
    strokes = line(smooth(points, closed=True), "medium")
    leaves, curls, berries = [], [], []
    for i, ((x, y), (_, _, turn)) in enumerate(zip(points, spots, strict=True)):
        side = (-1) ** i
        if i % 7 == 3:
            berries += [polar(x, y, out * side, turn + swing) for out, swing in ((3, -35), (3, 35), (6, 0))]
        elif i % 5 == 0:
            curls.append(moved(CURL, x, y, 0.65, 0.65 * side, turn))
        else:
            leaves.append(moved(LEAF, x, y, 0.9, 1.1, turn - 38 * side))
    return Frame(
        strokes + solid("".join(leaves)) + line("".join(curls)) + piece(dots(berries, 1.7), "fine"),
        (22, 12, w - 22, h - 26),
    )


def rope(w: float, h: float) -> Frame:
    laid = rounded_box(4, 4, w - 8, h - 14, 16)
    twists = "".join(through([polar(x, y, side, turn + 42) for side in (-4, 4)]) for x, y, turn in along(laid, 4.2))
    strokes = line(rounded_box(1, 1, w - 2, h - 8, 19) + rounded_box(7, 7, w - 14, h - 20, 13), "medium") + line(twists)
    x, y = w * 0.72, h - 10
    for side in (-1, 1):
        strokes += dark(moved("M0-2Q8 5 16 3l6-1-3 3 4 2-5 1 1 3-4-2Q4 10-2 2Z", x, y, side, 1), degrees=60)
    for across in (-5, 0, 5):
        strokes += piece(moved(ellipse(0, 0, 2.8, 6.5), x + across, y, degrees=15))
    return Frame(strokes, (15, 8, w - 15, h - 21))


def parchment(w: float, h: float) -> Frame:
    chance = Luck(round(w + h))
    edge = along(rounded_box(1.5, 1.5, w - 3, h - 3, 3), 7)
    torn = [
        polar(x, y, -chance.between(3, 7) if chance.fraction() < 0.1 else chance.between(-1, 1), turn)
        for x, y, turn in edge
    ]
    x, y = w - 17, h - 20
    strokes = piece(through(torn, closed=True), shade=3) + solid(dots(((11, 11), (w - 12, 11)), 2.4))
    strokes += dark(f"M{x - 5} {y}l-5 18 5-2 2 4 4-16 4 16 2-4 5 2-6-18Z")
    strokes += piece(zigzag(ellipse(x, y, 9, 9), 2.6, 0.8)) + line(ellipse(x, y, 5.5, 5.5)) + solid(dots([(x, y)], 2))
    return Frame(strokes, (13, 10, w - 30, h - 12))


def cartouche(w: float, h: float) -> Frame:
    def plate(d: float) -> str:
        r, far, low = 12, w - d, h - d
        bite = f"a{r} {r} 0 0 0"
        half = f"M{d + r} {d}H{far - r}{bite} {r} {r}V{low - r}{bite} {-r} {r}"
        return f"{half}H{d + r}{bite} {-r} {-r}V{d + r}{bite} {r} {-r}Z"

    strokes = (
        piece(plate(9), "heavy", 3)
        + line(plate(13), "hair")
        + solid(in_corners(moved(LEAF, 0, 0, 1.2, 1.3, 45), w, h, 4))
    )
    for x, y, turn in ((w / 2, 9, 0), (w - 9, h / 2, 90), (w / 2, h - 9, 180), (9, h / 2, 270)):
        scrollwork = "M0 0C6-10 16-10 16-4c0 4-6 4-5 0M34 0C26 0 24-8 19-7M34 0q6-1 5-5"
        size = min(1, (w, h)[turn % 180 // 90] / 130)
        strokes += line("".join(moved(scrollwork, x, y, side * size, 1, turn) for side in (-1, 1)), "medium")
        strokes += solid(moved("M0-10l2.5 4L0-2l-2.5-4Z", x, y, degrees=turn))
    return Frame(strokes, (24, 12, w - 24, h - 25))


def chest(w: float, h: float) -> Frame:
    lid = min(30, h * 0.22)
    strokes = solid(f"M6 {h - 5}h14l-2 5H8ZM{w - 20} {h - 5}h14l-2 5h-10Z")
    strokes += piece(rounded_box(2, lid, w - 4, h - lid - 4), "heavy", 3)
    strokes += piece(f"M0 {lid}Q0 0 18 0H{w - 18}Q{w} 0 {w} {lid}Z", "heavy", 3)
    strokes += line(f"M5 {lid * 0.33}H{w - 5}M1 {lid * 0.66}H{w - 1}", "hair")
    for x in (w * 0.2, w * 0.8):
        strokes += dark(rounded_box(x - 4, 0, 8, lid))
    strokes += solid(moved(in_corners("M0 0h15v3Q4 4 3 15H0Z", w - 4, h - lid - 4), 2, lid))
    strokes += piece(moved("M-8-9H8V3Q8 8 0 11-8 8-8 3Z", w / 2, lid), shade=2)
    return Frame(
        strokes + solid(dots([(w / 2, lid - 2)], 2.3) + f"M{w / 2} {lid - 3}l2 8h-4Z"), (13, lid + 5, w - 13, h - 14)
    )


def sack(w: float, h: float) -> Frame:
    mid = w / 2
    body = f"M{mid - 12} 19C{w * 0.12} 26 2 34 3 {h * 0.6}S-4 {h} 22 {h - 1}Q{mid} {h - 4} {w - 22} {h - 1}"
    body += f"C{w + 4} {h} {w - 4} {h * 0.86} {w - 3} {h * 0.6}C{w - 2} 34 {w * 0.88} 26 {mid + 12} 19Z"
    strokes = piece(moved("M-11 19L-24 4q7-5 12 0 6-7 12-1 7-6 12 1 6-4 12 0L11 19Z", mid, 0), shade=4) + piece(
        body, "heavy", 5
    )
    strokes += line(moved("M-6 16L-12 4M0 16V3M6 16l6-12M-8 22l-12 9M0 22v8M8 22l13 9", mid, 0))
    return Frame(
        strokes + line(moved("M-13 17h26m-26 4h26m0-2q14-12 17-5t-17 5q14 0 20 9", mid, 0), "heavy"),
        (w * 0.08 + 6, 36, w * 0.92 - 8, h - 11),
    )
