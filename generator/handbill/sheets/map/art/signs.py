"""Things that stand at one spot: places, sites, the cartouche, the compass, and whatever sails an empty sea."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from handbill.kit.geometry import Point
from handbill.sheets.map.art.room import Costs, Room
from handbill.sheets.map.art.surface import Box, Points, Stamp, Surface, around
from handbill.typeset.fonts import Fonts

# Widths and heights at the usual glyph size, as `layouts/map/signs.svg.j2` draws them, centred on the origin.
SIZES = {
    "city": (31, 25),
    "town": (22, 18),
    "village": (16, 10),
    "fort": (13, 16),
    "ruined": (22, 14),
    "ship": (30, 28),
    "serpent": (50, 22),
}
SITE_SIZE = (15, 15)
# Plain signs, for where a picture has no room. They do not shrink with the glyphs.
PLAIN_SIZES = {"city": 7.5, "town": 5.5, "village": 3.6, "fort": 4.4, "site": 5}
_SHARES = np.linspace(0, 1, 44)  # of the way across and down, at which furniture is tried
_A_SIZE_DOWN = 1.5  # what a smaller cartouche costs
_NUDGES = sorted(((x, y) for x in range(-8, 9) for y in range(-8, 9)), key=lambda at: at[0] ** 2 + at[1] ** 2)


class Badge(NamedTuple):
    """A site's number, in a black disc."""

    words: str
    x: float
    y: float
    box: Box


class Nudging(NamedTuple):
    step: float
    most: int  # steps
    within: Callable[[float, float], bool] | None


def standing(
    symbol: str, at: Point, size: tuple[float, float], nudging: Nudging, room: Room, wet: Room
) -> Stamp | None:
    """A glyph at its spot or nudged from it: clear in `room`, and on as little of `wet` as it can be."""
    best, least, (step, most, within) = None, np.inf, nudging
    for dx, dy in _NUDGES:
        if (cost := (dx * dx + dy * dy) * 1.2) >= least or dx * dx + dy * dy > most * most + 1:
            break
        x, y = at[0] + dx * step, at[1] + dy * step
        fits = room.free(box := around(x, y, *size)) and (cost := cost + wet.count(box)) < least
        if fits and (not within or within(x, y)):
            best, least = Stamp(symbol, round(x, 1), round(y, 1), box), cost
    return best


def badge(fonts: Fonts, words: str, box: Box, size: float, room: Room, lines: Room) -> Badge:
    """At a shoulder of its glyph. Where all is taken it goes farther out, since a site must have its number."""
    x, y = (box[0] + box[2]) / 2, (box[1] + box[3]) / 2
    wide = max(size, fonts.width(words, "bold", 0.7 * size) + 0.35 * size)
    across, down = (box[2] - box[0] + wide) / 2 + 1.5, (box[3] - box[1] + size) / 2 + 1.5
    ways = ((1, -0.5), (-1, -0.5), (1, 0.4), (-1, 0.4), (0, -1), (0, 1), (1, -1), (-1, -1), (1, 1), (-1, 1))
    spots = [(x, y)] if box[0] == box[2] else []
    for reach in (0, 1, 1.3, 1.7, 2.2, 2.8, 3.5, 4.3, 5.2, 6.5):
        spots += [(x + a * across * reach, y + b * down * reach) for a, b in ways if reach]
        if free := [spot for spot in spots if room.free(around(spot[0], spot[1], wide, size))]:
            x, y = min(free, key=lambda spot: lines.count(around(spot[0], spot[1], wide, size)))
            break
    return Badge(words, x, y, around(x, y, wide, size))


def openings(
    surface: Surface, size: tuple[float, float], inset: float, costs: Costs, forbidden: Costs, margin: float
) -> Iterator[tuple[Points, Points, Points]]:
    """The middles of all the boxes of a size that have nothing forbidden in or near them, with their mean costs."""
    wide, tall = size
    spans = [(inset + side / 2, whole - inset - side / 2) for side, whole in ((wide, surface.w), (tall, surface.h))]
    if all(low <= high for low, high in spans):
        x, y = (
            low + (high - low) * shares for (low, high), shares in zip(spans, (_SHARES, _SHARES[:, None]), strict=True)
        )
        left, top, right, bottom = x - wide / 2, y - tall / 2, x + wide / 2, y + tall / 2
        clear = forbidden.under(left - margin, top - margin, right + margin, bottom + margin) == 0
        rows, columns = clear.nonzero()
        if len(rows):
            yield x[columns], y[rows, 0], (costs.under(left, top, right, bottom) / (wide * tall))[clear]


def cornered(
    surface: Surface, sizes: Sequence[tuple[float, float]], inset: float, costs: Costs, forbidden: Costs
) -> tuple[int, Box] | None:
    """Which of its sizes the cartouche takes, and where: hiding nothing, and as near a corner as it can."""
    found: list[tuple[float, int, Box]] = []
    for choice, (wide, tall) in enumerate(sizes):
        if found and min(found)[0] < choice * _A_SIZE_DOWN:
            break
        for x, y, cost in openings(surface, (wide, tall), inset, costs, forbidden, 7 * surface.g):
            across = np.minimum(x, surface.w - x) - inset - wide / 2
            down = np.minimum(y, surface.h - y) - inset - tall / 2
            adrift = (np.minimum(across, down) * 0.12 + (across + down) * 0.02) / surface.g
            cost = cost + adrift + choice * _A_SIZE_DOWN
            best = int(cost.argmin())
            found.append((float(cost[best]), choice, around(float(x[best]), float(y[best]), wide, tall)))
    return min(found)[1:] if found else None


def in_the_open(
    surface: Surface, size: tuple[float, float], inset: float, costs: Costs, taken: Costs, margin: float
) -> tuple[float, Box] | None:
    """The cheapest free box of a size, for choice with space all round it, and what it costs."""
    for x, y, cost in openings(surface, size, inset, costs, taken, margin):
        across, down = size[0] / 2 + 22 * surface.g, size[1] / 2 + 22 * surface.g
        seen = (np.minimum(x + across, surface.w) - np.maximum(x - across, 0)) * (
            np.minimum(y + down, surface.h) - np.maximum(y - down, 0)
        )
        crowding = (taken.under(x - across, y - down, x + across, y + down) - seen * 0.4) / (4 * across * down) + 0.4
        inland = np.minimum(np.minimum(x, surface.w - x), np.minimum(y, surface.h - y)) / surface.g
        cost = cost * (1 + inland / 90) + crowding * 8  # on land, it keeps to the edge
        best = int(cost.argmin())
        return float(cost[best]), around(float(x[best]), float(y[best]), *size)
    return None


def voyagers(sea: Room) -> list[Stamp]:
    """A serpent and a ship or two, well apart, if there is open sea for them."""
    surface, found = sea.surface, []
    size, calm = max(surface.g, 0.7), Costs(np.zeros((1, 1)), sea.cell)
    lonely = sea.plus(sea.taken)
    for symbol in ("serpent", "ship", "ship"):
        wide, tall = SIZES[symbol]
        if spot := in_the_open(
            surface, (wide * size, tall * size), 12 * size, calm, Costs.roughly(lonely.taken, sea.cell), 6 * size
        ):
            box = spot[1]
            found.append(Stamp(symbol, (box[0] + box[2]) / 2, (box[1] + box[3]) / 2, box))
            sea.take(box, 3 * size)
            lonely.take(box, (150 if symbol == "ship" else 40) * size)
        elif symbol == "ship":
            break
    return found
