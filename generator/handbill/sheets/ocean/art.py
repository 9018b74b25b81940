"""A ship's canvas and rigging, the weather round her, and the track that frames them."""

import math
from collections.abc import Iterable
from itertools import cycle
from typing import NamedTuple

from handbill.art.curves import polar, smooth
from handbill.art.scatter import Luck
from handbill.kit.geometry import Point, paths

__all__ = ["berths", "blot", "canvas", "crew", "fronds", "rain", "rays", "sail", "shrouds", "swell"]

Part = tuple[str | float, str]  # a manner and its path data, for the `inked` macro


class Sail(NamedTuple):
    cloth: str
    seams: str
    yard: str


class Berth(NamedTuple):
    """One square's stretch of the border."""

    x: float
    y: float
    w: float
    h: float
    heading: int  # the way on from it: 0 is up, 90 is right

    def way_on(self, band: float) -> Point:
        """Where the middle of the border crosses into the next square."""
        if self.heading == 90:
            return self.x + self.w, self.y + band / 2
        return self.x + band / 2, self.y + (self.h if self.heading else 0)


def berths(count: int, width: float, height: float, band: float) -> list[Berth]:
    """Up the left side, across the top and down the right, as near to one length as they can be."""
    side = max(2, min((count - 1) // 2, round(count * height / (2 * height + width - 2 * band))))
    top = count - 2 * side
    tall, wide = height / side, (width - 2 * band) / top
    return [
        *(Berth(0, height - (i + 1) * tall, band, tall, 0 if i < side - 1 else 90) for i in range(side)),
        *(Berth(band + i * wide, 0, wide, band, 90) for i in range(top)),
        *(Berth(width - band, i * tall, band, tall, 180) for i in range(side)),
    ]


def blot(x: float, y: float, radius: float, luck: int) -> str:
    """A spot of spilt ink, with its splashes."""
    chance = Luck(luck)
    reaches = [chance.between(1.05, 1.35) if i % 2 else 0.95 for i in range(22)]
    rim = [polar(x, y, radius * reach, i * 360 / 22 + chance.between(-4, 4)) for i, reach in enumerate(reaches)]
    drops = [(polar(x, y, radius * 1.45, chance.between(-100, 100)), radius * share) for share in (0.06, 0.1, 0.07)]
    return smooth(rim, closed=True) + "".join(paths.ellipse(*at, size, size) for at, size in drops)


def sail(x: float, y: float, head: float, foot: float, tall: float) -> Sail:
    """A square sail that hangs from a yard at `y`, and bellies to the right."""

    def seam(share: float) -> tuple[str, str, str]:
        arch = tall * 0.2 * (1 - 4 * share * share)
        top, bottom = (x + share * head, y - share * 7), (x + share * foot + 3, y + tall - share * 9 - arch)
        belly = (bottom[0] + tall * (0.26 + share * 0.12), (top[1] + bottom[1]) / 2)
        a, b, c = (f"{across:.1f} {down:.1f}" for across, down in (top, belly, bottom))
        return a, b, c

    left, right, count = seam(-0.5), seam(0.5), round(foot / 10)
    cloth = f"M{left[0]}L{right[0]}Q{right[1]} {right[2]}Q{x + 3} {y + tall * 0.6} {left[2]}Q{left[1]} {left[0]}Z"
    seams = "".join("M{}Q{} {}".format(*seam(i / count - 0.5)) for i in range(1, count))
    return Sail(cloth, seams, paths.through([(x - head * 0.58, y + 4), (x + head * 0.58, y - 4)]))


def canvas(places: Iterable[tuple[float, float, float, float, float]], seamed: bool) -> list[Part]:
    """A sail and its yard at each place, which is as `sail` takes it."""
    parts: list[Part] = []
    for place in places:
        cloth, seams, yard = sail(*place)
        parts += [("shaded", cloth), ("hair", seams if seamed else "M0 0"), (2.4, yard)]
    return parts


def crew(feet: Iterable[Point]) -> list[Part]:
    """A sailor standing at each spot. One in three is waving."""
    arms = cycle(("4-6", "2 0", "2 1"))
    return [("black", f"M{x} {y}l1-9q2-2 5 0l{next(arms)} 1 1-3 3v8Zm1-13a2.5 2.5 0 1 1 0 .1Z") for x, y in feet]


def fronds(x: float, y: float, tips: Iterable[Point]) -> list[Part]:
    """A palm's leaves, which arch from its crown to tips that are measured from there."""
    return [
        ("black", f"M{x} {y}q{a * 0.55} {b * 0.4 - 32} {a} {b}q{a * -0.5} {b * -0.55 - 12} {-a} {-b}Z") for a, b in tips
    ]


def shrouds(x: float, y: float, left: float, right: float, deck: float) -> str:
    """Ropes from a masthead down to the deck, with ratlines across them."""
    ropes = [paths.through([(x, y), (left + (right - left) * i / 3, deck)]) for i in range(4)]
    shares = [1 - down / (deck - y) for down in range(4, int((deck - y) * 0.8), 5)]
    rungs = [f"M{x + (left - x) * t:.1f} {y + (deck - y) * t:.1f}h{(right - left) * t:.1f}" for t in shares]
    return "".join(ropes + rungs)


def swell(width: float, y: float, length: float, luck: int) -> list[Point]:
    """Where the crests of one row of waves stand, from right to left so that each laps the last."""
    chance = Luck(luck)
    start = chance.between(-0.5, 0) * length
    return [
        (round(start + (i + chance.between(-0.15, 0.15)) * length, 1), round(y + chance.between(-2, 2), 1))
        for i in range(math.ceil(width / length) + 1, -1, -1)
    ]


def rays(x: float, y: float, radius: float) -> str:
    spokes = ((polar(x, y, radius * 1.2, 9 * i), polar(x, y, radius * (1.6, 2.3)[i % 2], 9 * i)) for i in range(40))
    return "".join(map(paths.through, spokes))


def rain(left: float, right: float, top: float, bottom: float) -> str:
    """Broken strokes that slant down to the left."""
    chance = Luck(3)
    strokes = []
    for i in range(int((right - left) / 3.4)):
        y = top + chance.between(0, 12)
        while y < bottom - 5:
            long = min(chance.between(10, 46), bottom - y)
            strokes.append(f"M{left + i * 3.4 - (y - top) * 0.2:.1f} {y:.1f}l{-long * 0.2:.1f} {long:.1f}")
            y += long + chance.between(3, 10) + max(0, 8 - i) * 4
    return "".join(strokes)
