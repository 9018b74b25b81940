"""The map's page: the framed chart as large as it can be, with its legend below or beside it."""

import math
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from functools import reduce
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from handbill.sheets.map.art import legend
from handbill.sheets.map.art.chart import FOLD, Chart
from handbill.sheets.map.art.labels import Label, in_two
from handbill.sheets.map.art.legend import Item
from handbill.sheets.map.art.linework import linework
from handbill.sheets.map.art.overlay import Overlay
from handbill.sheets.map.art.secrets import add_secrets
from handbill.sheets.map.art.surface import Box, Surface
from handbill.sheets.map.rolled import Map
from handbill.typeset.box import DoesNotFit
from handbill.typeset.plate import Plate
from handbill.typeset.theme import SMALLEST_TYPE
from handbill.world.country import Country, Polygon
from handbill.world.lattice import Lattice
from handbill.world.surroundings import notable

_FRAME, _NUMBERED_FRAME, _GAP = 8, 13, 5
_TIGHTEST_LEGEND, _TIGHTEST_BESIDE = 14, 11  # from row to row
_SIDE_COLUMN = 150
_LEAST_UNIT = 4  # points
_LONG_TITLE = 19.5  # ems: a wider title is set smaller
_BARE_INSET = 19  # keeps lettering where a printer can reach


class Cartouche(NamedTuple):
    width: float
    height: float
    title_size: float  # in real points
    title_height: float
    scale: float


class ScaleBar(NamedTuple):
    length: float
    marks: list[str]


@dataclass
class Composed:
    chart: Chart
    x: float
    y: float
    frame: float
    paths: dict[str, str]
    cartouche: Cartouche | None = None
    cartouche_box: Box | None = None  # on the plate, since it may be outside the frame
    scale_bar: ScaleBar | None = None
    legend: list[Item] = field(default_factory=list)
    legend_at: tuple[float, float] = (0, 0)
    key: str = ""
    key_box: Box = (0, 0, 0, 0)


def _cartouche(plate: Plate, title: str, scale: float, most_wide: float, lines: int, gridded: bool) -> Cartouche:
    size = (18 if plate.fonts.width(title, "bold-caps", 1) < _LONG_TITLE else 12) * scale
    rows = (lines > 1 and in_two(plate.fonts, title, "bold-caps")) or [title]
    long = max(plate.fonts.width(row, "bold-caps", size) for row in rows)
    inside = min(most_wide - 30 * scale, max(92 * max(scale, 0.9), long + 2))
    title_height = plate.height_of(title, inside, "bold-caps", size / plate.u) + 1
    below = max(SMALLEST_TYPE, 8 * scale) * (2.3 if gridded else 1.1)
    return Cartouche(inside + 30 * scale, title_height + 43 * scale + below, size, title_height, scale)


def _scale_bar(rolled: Map, unit: float, most: float) -> ScaleBar:
    """A round distance, in whole units where those are round enough."""
    amount, measure = rolled.look.unit
    whole = [amount * n for n in (1, 2, 4) if most / 2 < n * unit <= most]
    rounds = (n * 10.0**power for power in range(-2, 6) for n in (1, 2, 3, 4, 6))
    far = max(whole or [n for n in rounds if n / amount * unit <= most])
    return ScaleBar(
        far / amount * unit, ["0", f"{far / 2:g}", f"{far:g}", "mile" if (far, measure) == (1, "miles") else measure]
    )


class _Lettered(NamedTuple):
    """A chart as far as both editions share it."""

    chart: Chart
    choice: int | None  # which cartouche it has room for
    horizon: BaseGeometry | None


def _horizon(surface: Surface, rings: Polygon) -> BaseGeometry:
    """Drawn a little inside the true one, so that cut edges never show as coasts."""
    whole = shapely.box(0, 0, surface.w, surface.h)
    known = reduce(shapely.symmetric_difference, (surface.shape([(ring,)]) for ring in rings))
    return whole - (whole - known).buffer(3.5 * surface.g, quad_segs=2)


def _inset(rolled: Map, chart: Chart) -> float:
    return _BARE_INSET if rolled.look.bare else 4 * chart.g


def _lettered(plate: Plate, rolled: Map, box: Box, cartouches: list[Cartouche], needed: Collection[str]) -> _Lettered:
    country, look, (left, _, right, height) = rolled.country, rolled.look, box
    if (width := right - left) < _LEAST_UNIT * country.width or min(width, height) < 36:
        raise DoesNotFit("the map would be too small to read")
    earlier = list[Label]()
    if rolled.whole and rolled.horizon:  # all that the players' map names, the GM's must
        theirs = _lettered(plate, replace(rolled, whole=None), box, cartouches, needed).chart
        earlier = theirs.labels
        needed = {*needed, *(label.name for label in earlier), *(name for _, name in theirs.keyed)}
    surface = Surface(country, width, height)
    horizon = _horizon(surface, rolled.horizon) if rolled.horizon else None
    overlay = (
        Overlay(surface, look.lattice, plate.fonts, not look.bare) if look.lattice and look.grid != "none" else None
    )
    chart = Chart(surface, None if rolled.whole else horizon, overlay)
    if plate.folded:
        chart.fold_at(plate.w / 2 - left)
    choice = chart.furnish([(c.width, c.height) for c in cartouches], max(_inset(rolled, chart), 9 * chart.g))
    chart.letter(
        plate.fonts,
        _inset(rolled, chart),
        {*needed, *notable(country), *(one.name for one in country.markers)},
        earlier,
    )
    return _Lettered(chart, choice, horizon)


def _finished(plate: Plate, rolled: Map, lettered: _Lettered) -> Composed:
    chart, look = lettered.chart, rolled.look
    printable = _BARE_INSET if look.bare and not look.px_per_cell else 0
    if rolled.whole:
        add_secrets(chart, rolled, plate.fonts, max(_inset(rolled, chart), 9 * chart.g), printable)
    region = chart.country.width, chart.country.height
    chart.dress(Lattice.over(region, look.cell.km / look.unit.km, look.grid != "square"), printable)
    return Composed(chart, 0, 0, 0, linework(chart, rolled, lettered.horizon))


def _key(chart: Chart) -> str:
    return "  ·  ".join(f"{letter}:\u00a0{name}" for letter, name in chart.keyed)


class _Margin(NamedTuple):
    """The room for the legend and the key, and for a cartouche that has none on the chart."""

    cartouche: Cartouche
    wide: float
    legend_wide: float  # beside that cartouche
    tall: float  # under the map, or nothing if it is beside it


def _margin(plate: Plate, rolled: Map, title: str, aside: bool) -> _Margin:
    u, gridded = plate.u, rolled.look.grid != "none"
    if aside:
        wide = _SIDE_COLUMN * u - 10 * u
        return _Margin(_cartouche(plate, title, 0.85 * u, wide, 2, gridded), wide, wide, 0)
    wide = plate.w / 2 - FOLD if plate.folded else plate.w
    most = wide if plate.folded else wide * 0.46
    shapes = [_cartouche(plate, title, u * share, wide, lines, gridded) for share, lines in ((0.7, 1), (0.62, 1))]
    cartouche = next((one for one in shapes if one.width <= most), None)
    cartouche = cartouche or _cartouche(plate, title, 0.62 * u, most, 2, gridded)
    beside = wide if plate.folded else wide - cartouche.width - 10 * u
    rows = legend.in_rows(plate, legend.at_most(rolled), beside)[1] / legend.STEP
    return _Margin(cartouche, wide, beside, max(cartouche.height + 2 * u, rows * _TIGHTEST_LEGEND))


def _beside_the_map(plate: Plate, page: Composed, margin: _Margin, items: list[Item], key_tall: float) -> None:
    left, top = page.x + page.chart.w + page.frame + 10 * plate.u, page.y - page.frame
    x = left + (margin.wide - margin.cartouche.width) / 2
    page.cartouche_box = x, top, x + margin.cartouche.width, top + margin.cartouche.height
    top += margin.cartouche.height + _GAP * plate.u
    room, least = plate.h - top - key_tall, _TIGHTEST_BESIDE * plate.u
    page.legend, taken = legend.in_a_column(plate, items, room)
    if room < len(items) * least:
        page.legend, taken = legend.in_rows(plate, items, margin.wide, room)
        if room < len({item.y for item in page.legend}) * least or room < 0:
            raise DoesNotFit("the map’s legend has no room")
    page.legend_at, page.key_box = (left, top), (left, top + taken, left + margin.wide, top + taken + key_tall)


def _under_the_map(plate: Plate, page: Composed, margin: _Margin, items: list[Item], key_tall: float) -> None:
    top = page.y + page.chart.h + page.frame + _GAP * plate.u
    if page.cartouche_box:
        page.legend, taken = legend.under_the_map(plate, items, margin.wide)
        page.y += (spare := max(0, margin.tall - taken) * 0.45)
        a, b, c, d = page.cartouche_box
        page.cartouche_box, page.legend_at = (a, b + spare, c, d + spare), (0, top + spare * 1.2)
        top += spare * 1.2
    else:
        edge = max(0, min(page.x - page.frame, margin.wide - margin.cartouche.width))
        wide = margin.legend_wide - 2 * edge * (not plate.folded)
        if legend.in_rows(plate, items, wide)[1] / legend.STEP * _TIGHTEST_LEGEND > margin.tall:
            edge, wide = edge * plate.folded, margin.legend_wide
        page.legend, tall = legend.in_rows(plate, items, wide, margin.tall)
        page.cartouche_box = edge, top, edge + margin.cartouche.width, top + margin.cartouche.height
        page.legend_at, taken = (plate.w - (margin.legend_wide + wide) / 2, top + (margin.tall - tall) / 2), margin.tall
    page.key_box = 0, top + taken, margin.wide, top + taken + key_tall


def compose(plate: Plate, rolled: Map, title: str, needed: Collection[str] = ()) -> Composed:
    """The `needed` names are shown however slight their things are. No secret has a say in the chart's size."""
    if rolled.look.bare:
        return _finished(plate, rolled, _lettered(plate, rolled, (0, 0, plate.w, plate.h), [], needed))
    (across, down), u, gridded = rolled.proportions, plate.u, rolled.look.grid != "none"
    frame = max(_FRAME * u, _NUMBERED_FRAME * gridded)
    wide, tall = plate.w - 2 * frame, plate.h - 2 * frame
    over_a_legend = min(wide / across, (tall - _GAP * u - _margin(plate, rolled, title, False).tall) / down)
    aside = min((wide - _SIDE_COLUMN * u) / across, tall / down) > over_a_legend
    margin, key_tall = _margin(plate, rolled, title, aside), legend.STEP * u * 0.8 * bool(rolled.horizon)
    # Names that have no room on the chart are keyed under it. That shrinks the chart, so it is lettered again.
    while True:
        under = 0 if aside else _GAP * u + margin.tall + key_tall
        unit = min((wide - _SIDE_COLUMN * u * aside) / across, (tall - under) / down)
        width, height = unit * across, unit * down
        size = max(0.8, min(u, math.sqrt(width * height / 330_000)))
        shapes = ((1, 1), (1, 2), (0.84, 1), (0.84, 2), (0.7, 2)) if " " in title else ((1, 1), (0.84, 1), (0.7, 1))
        cartouches = [
            _cartouche(plate, title, size * share, max(width * 0.6, 130), lines, gridded) for share, lines in shapes
        ]
        x = frame + (wide - width - _SIDE_COLUMN * u * aside) / 2
        lettered = _lettered(plate, rolled, (x, 0, x + width, height), [] if aside else cartouches, needed)
        needs = plate.height_of(key, margin.wide, "italic", legend.SIZE) + 2 if (key := _key(lettered.chart)) else 0
        if aside or needs <= key_tall:
            break
        key_tall = needs

    page = _finished(plate, rolled, lettered)
    page.frame, page.x, page.y, page.key = (
        frame,
        x,
        frame + (tall - height - under) * 0.4,
        _key(page.chart),
    )
    page.cartouche = margin.cartouche
    if lettered.choice is not None and "cartouche" in page.chart.furniture:
        a, b, c, d = page.chart.furniture["cartouche"]
        page.cartouche, page.cartouche_box = cartouches[lettered.choice], (x + a, page.y + b, x + c, page.y + d)
    key_tall = plate.height_of(page.key, margin.wide, "italic", legend.SIZE) + 2 if page.key else 0
    shown = legend.drawn(legend.expected(rolled), page.chart, page.paths)
    (_beside_the_map if aside else _under_the_map)(plate, page, margin, shown, key_tall)
    most = min(page.cartouche.width - 56 * page.cartouche.scale, 130 * u)
    page.scale_bar = _scale_bar(rolled, width / rolled.country.width, most)
    return page


def glimpse(plate: Plate, country: Country) -> Composed:
    """A small map with no lettering, to choose a seed by."""
    unit = min((plate.w - 2) / country.width, (plate.h - 2) / country.height)
    chart = Chart(Surface(country, unit * country.width, unit * country.height))
    chart.dress()
    return Composed(chart, (plate.w - chart.w) / 2, plate.h - chart.h - 1, 0, linework(chart))
