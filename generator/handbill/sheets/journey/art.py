"""A journey's geometry: its route and camps on the finished map, and its scenery along a strip."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

import shapely

from handbill.art.curves import polar
from handbill.art.scatter import Luck
from handbill.kit.geometry import Point, paths
from handbill.sheets.journey.trip import Day, Journey, Leg
from handbill.sheets.map.art.chart import Chart
from handbill.sheets.map.art.glyphs import KINDS
from handbill.sheets.map.art.linework import Clearings
from handbill.sheets.map.art.signs import SITE_SIZE, SIZES
from handbill.sheets.map.art.surface import around, grown
from handbill.sheets.map.rolled import Map
from handbill.typeset.plate import Plate
from handbill.world.country import Road

__all__ = [
    "camps",
    "captions",
    "cleared",
    "names",
    "road_book",
    "runs_of",
    "scenery",
    "sign_height",
    "sky_signs",
    "traced",
]

_GROWS = {
    "open": ("tuft", "tuft", "hill", "tuft", "oak", "down"),
    "forest": ("oak",),
    "marsh": ("reeds",),
    "chain": ("summit", "peak", "peak"),
    "wasteland": ("tuft",),
}
_SPARSE = {"open": 3.5, "wasteland": 2.5, "marsh": 1.6, "chain": 0.7}
_CHARACTERS = {"dunes": "dune", "badlands": "mesa", "moor": "heather", "barrens": "snag"}
_CAPTION_GAP = 6


class Camp(NamedTuple):
    number: int
    at: Point
    disc: Point  # beside the camp, if lettering or a town is in the way


class Planted(NamedTuple):
    symbol: str
    x: float
    y: float


class Stretch(NamedTuple):
    way: str
    left: float
    right: float


class RoadBook(NamedTuple):
    """The trip from the side, in points on its plate. The beast stands before `left`, and the goal after `right`."""

    left: float
    right: float
    ground: float
    sky_height: float
    days: float  # how long the trip takes
    day_width: float
    beast_scale: float
    glyph_scale: float
    scenery: list[Planted]
    waters: list[Stretch]  # a leg each
    ways: list[Stretch]  # as many legs each as go the same way
    captions: list[tuple[str, float]]


def cleared(journey: Journey) -> Map:
    """The map with the route counted among its roads, so that names and scenery make way for it."""
    rolled = journey.map
    roads = (*rolled.country.roads, *(Road(leg.line, False) for leg in journey.legs if leg.way != "road"))
    country = replace(rolled.country, roads=roads)
    return replace(rolled, whole=country) if rolled.whole else replace(rolled, known=country)


def names(journey: Journey) -> set[str]:
    """All that the list of days speaks of, and so the map must name."""
    return {leg.name for leg in journey.legs if leg.name} | {name for day in journey.days for name in day.passes}


def traced(chart: Chart, legs: Sequence[Leg], way: str) -> str:
    """Path data for the legs that go one way, broken where they would strike through a name or a town."""
    lines = [chart.surface.points(leg.line) for leg in legs if leg.way == way and len(leg.line) > 1]
    if not lines:
        return ""
    boxes = [grown(box, 2.5) for label in chart.labels for box in label.boxes]
    boxes += [grown(stamp.box, 1.5) for stamp in (*dict(chart.places).values(), *chart.sites)]
    boxes += [grown(badge.box, 1.5) for badge in chart.badges]
    route = Clearings(boxes).left_of(shapely.line_merge(shapely.MultiLineString(lines)))
    parts = (part.simplify(0.1) for part in shapely.get_parts(route) if part.length > 2)
    return "".join(paths.through(shapely.get_coordinates(part).tolist()) for part in parts)


def camps(chart: Chart, journey: Journey, radius: float) -> list[Camp]:
    """Every night's camp, or every second, fifth or tenth where they would crowd."""
    nights = [(day.number, chart.surface.point(day.camp)) for day in journey.days[:-1]]
    long = sum(shapely.LineString(chart.surface.points(leg.line)).length for leg in journey.legs if len(leg.line) > 1)
    every = next((step for step in (1, 2, 5, 10, 20, 50) if long * step >= 3.2 * radius * len(journey.days)), 100)
    found = []
    for number, at in nights[every - 1 :: every]:
        asides = (polar(*at, radius * far, turn) for far in (1.5, 2.3, 3.2) for turn in range(0, 360, 30))
        spots = [at, *asides]
        if chart.overlay:
            within = chart.overlay.cell_round(journey.days[number - 1].camp)
            spots.sort(key=lambda spot: not within(*spot))
        disc = next((spot for spot in spots if chart.solid.free(around(*spot, 2 * radius, 2 * radius))), None)
        if disc:
            chart.solid.take(around(*disc, 2 * radius, 2 * radius))
            found.append(Camp(number, at, disc))
    return found


def runs_of(days: Sequence[int]) -> str:
    """Numbers written short, as in 2–4, 7."""
    firsts, lasts = ([day for day in days if day + step not in days] for step in (-1, 1))
    return ", ".join(str(a) if a == b else f"{a}–{b}" for a, b in zip(firsts, lasts, strict=True))


def scenery(legs: Sequence[Leg], width: float, depth: float, size: float) -> list[Planted]:
    """The map's glyphs beside each leg, back to front, on a strip whose length is the journey's time."""
    chance, planted = Luck(len(legs)), []
    for leg in legs:
        left, right = (width * clock / (legs[-1].ends or 1) for clock in (leg.starts, leg.ends))
        own = _CHARACTERS.get(leg.character, leg.character)
        kinds = (own,) if own in KINDS else _GROWS.get(leg.ground, ())
        rows = max(2, math.ceil(depth / (5 * size))) if leg.ground != "chain" else 3
        for row in range(rows if kinds else 0):
            x = left - row % 2 * 4 * size
            while True:
                kind = chance.pick(kinds)
                wide = KINDS[kind].wide * size
                x += wide * chance.between(0.3, 0.6) * _SPARSE.get(leg.ground, 1)
                if x > right - min(wide, right - left) * 0.3:
                    break
                y = -depth * (row + chance.between(0, 0.6)) / rows * (0.6 if leg.ground == "chain" else 1)
                planted.append(Planted(f"{kind}{chance.pick((0, 1, 2))}", x, y))
                x += wide * 0.45
        # However short a wild stretch is, it brings a game with it, so it must show.
        if kinds and leg.ground != "open" and not any(left <= glyph.x <= right for glyph in planted):
            planted.append(Planted(f"{kinds[-1]}0", (left + right) / 2, 0))
    return sorted(planted, key=lambda glyph: glyph.y)


def captions(legs: Sequence[Leg], width: float, plate: Plate) -> list[tuple[str, float]]:
    """Names for under the strip, each with its middle. The longest legs choose first, and no two names touch."""
    placed: dict[str, tuple[float, float]] = {}
    for leg in sorted(legs, key=lambda leg: leg.starts - leg.ends):
        if (name := leg.name.removeprefix("The ")) and name not in placed:
            left, right = (width * clock / (legs[-1].ends or 1) for clock in (leg.starts, leg.ends))
            half = plate.measure(name, "italic", "small") / 2 + _CAPTION_GAP / 2
            for share in (0.5, 0.25, 0.75, 0, 1):
                x = min(left + (right - left) * share, width + _CAPTION_GAP - half)
                if x >= left and all(abs(x - other) >= half + reach for other, reach in placed.values()):
                    placed[name] = x, half
                    break
    return [(name, x) for name, (x, _) in placed.items()]


def sign_height(kind: str) -> float:
    return SIZES.get(kind, SITE_SIZE)[1]


def road_book(plate: Plate, legs: Sequence[Leg]) -> RoadBook:
    u, ground = plate.u, plate.h - 19 * plate.u
    beast_scale, g = min(ground / 74, plate.w / 500), min(ground / 62, 1.9 * u, plate.w / 270)
    left, right = 104 * beast_scale, plate.w - 36 * g
    long, days = right - left, (legs[-1].ends if legs else 0) or 1
    depth = min(ground - 35 * g, 20 * g)

    def across(clock: float) -> float:
        return left + long * clock / days

    turns = [next(run) for _, run in groupby(legs, key=lambda leg: leg.way)]
    ends = [*(across(leg.starts) for leg in turns[1:]), right]
    return RoadBook(
        left=left,
        right=right,
        ground=ground,
        sky_height=ground - depth - 20 * g,
        days=days,
        day_width=long / days,
        beast_scale=beast_scale,
        glyph_scale=g,
        scenery=[Planted(symbol, left + x, ground - 5 * u + y) for symbol, x, y in scenery(legs, long, depth, g)],
        waters=[Stretch(leg.way, across(leg.starts), across(leg.ends)) for leg in legs if leg.way == "boat"],
        ways=[Stretch(leg.way, across(leg.starts), end) for leg, end in zip(turns, ends, strict=False)],
        captions=[(name, left + x) for name, x in captions(legs, long, plate)],
    )


def sky_signs(days: Sequence[Day], book: RoadBook, width: float, size: float) -> list[tuple[str, float]]:
    """Each day's sky and its middle. A last day whose noon is off the plate has none, unless it is the only day."""
    found = []
    for day in days:
        x = book.left + (day.number - 0.5) * book.day_width
        if day.weather and (x < width or (day.number == 1 and book.day_width > 2 * size)):
            found.append((day.weather.sky, min(x, width - size / 2)))
    return found
