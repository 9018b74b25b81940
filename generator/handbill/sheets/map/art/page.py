"""The map's page: the framed chart as large as it can be, with its legend below or beside it."""

import math
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import NamedTuple

import shapely

from handbill.sheets.map.art import legend
from handbill.sheets.map.art.chart import FOLD, Chart
from handbill.sheets.map.art.labels import in_two
from handbill.sheets.map.art.legend import Item
from handbill.sheets.map.art.linework import linework
from handbill.sheets.map.art.overlay import Overlay
from handbill.sheets.map.art.surface import Box, Surface
from handbill.sheets.map.rolled import Map
from handbill.typeset.box import DoesNotFit
from handbill.typeset.plate import Plate
from handbill.typeset.theme import SMALLEST_TYPE
from handbill.world.country import Country

_FRAME = 8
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


def _chart(
    plate: Plate,
    rolled: Map,
    left: float,
    width: float,
    height: float,
    cartouches: list[Cartouche],
    needed: Collection[str],
) -> tuple[Composed, int | None]:
    country, bare = rolled.country, rolled.look.bare
    if width < _LEAST_UNIT * country.width or min(width, height) < 36:
        raise DoesNotFit("the map would be too small to read")
    surface = Surface(country, width, height)
    horizon = None
    if rolled.horizon:
        # Drawn a little inside the true horizon, so that cut edges never show as coasts.
        beyond = shapely.box(0, 0, width, height) - surface.shape([rolled.horizon])
        horizon = shapely.box(0, 0, width, height) - beyond.buffer(3.5 * surface.g, quad_segs=2)
    chart = Chart(country, width, height, None if rolled.whole else horizon)
    printable = _BARE_INSET if bare and not rolled.look.px_per_cell else 0
    if plate.folded:
        chart.fold_at(plate.w / 2 - left)
    loners = rolled.no_mans_land.loners if rolled.no_mans_land else ()
    chart.mark(
        plate.fonts,
        [(site.kind, str(site.number), site.at) for site in country.sites or ()]
        + [("loner", letter, loner.at) for letter, loner in zip("ABC", loners, strict=False)],
        printable,
    )
    inset = _BARE_INSET if bare else 4 * chart.g
    choice = chart.furnish([(c.width, c.height) for c in cartouches], max(inset, 9 * chart.g))
    chart.letter(plate.fonts, inset, rolled.no_mans_land, needed)
    lattice = rolled.look.lattice
    overlay = Overlay(surface, lattice, plate.fonts) if lattice and rolled.look.grid != "none" else None
    chart.dress(overlay, printable)
    return Composed(chart, 0, 0, 0, linework(chart, rolled, overlay, horizon)), choice


def _key(chart: Chart) -> str:
    return "  ·  ".join(f"{letter}:\u00a0{name}" for letter, name in chart.keyed)


def compose(plate: Plate, rolled: Map, title: str, needed: Collection[str] = ()) -> Composed:
    """The `needed` names are shown however slight their things are."""
    if rolled.look.bare:
        return _chart(plate, rolled, 0, plate.w, plate.h, [], needed)[0]
    (across, down), u, gridded = rolled.proportions, plate.u, rolled.look.grid != "none"
    frame, gap, items = _FRAME * u, 5 * u, legend.expected(rolled)
    tallest = (plate.h - 2 * frame) / down
    aside = plate.w - 2 * frame - tallest * across >= _SIDE_COLUMN * u
    wide = _SIDE_COLUMN * u - 10 * u if aside else plate.w / 2 - FOLD if plate.folded else plate.w
    outside = _cartouche(plate, title, 0.85 * u, wide, 2, gridded) if aside else None
    key_height = 0.0
    # What has no room on the chart goes outside it. That shrinks the chart, so it is drawn again.
    while True:
        legend_height = 0 if aside else legend.under_the_map(plate, items, wide)[1]
        under = 0 if aside else gap + legend_height + key_height + (outside.height + gap if outside else 0)
        unit = min((plate.w - 2 * frame) / across, (plate.h - 2 * frame - under) / down)
        width, height = unit * across, unit * down
        size = max(0.8, min(u, math.sqrt(width * height / 330_000)))
        shapes = ((1, 1), (1, 2), (0.84, 1), (0.84, 2), (0.7, 2)) if " " in title else ((1, 1), (0.84, 1), (0.7, 1))
        cartouches = [
            _cartouche(plate, title, size * share, max(width * 0.6, 130), lines, gridded) for share, lines in shapes
        ]
        x = frame + (plate.w - 2 * frame - width - (_SIDE_COLUMN * u if aside else 0)) / 2
        page, choice = _chart(plate, rolled, x, width, height, [] if outside else cartouches, needed)
        page.key = _key(page.chart)
        needs = plate.height_of(page.key, wide, "italic", legend.SIZE) + 2 if page.key else 0
        homeless = choice is None and not outside
        if homeless:
            outside = _cartouche(plate, title, size * 0.8, wide, 1, gridded)
        if aside or (not homeless and needs <= key_height):
            break
        key_height = max(key_height, needs)

    shown = legend.drawn(items, page.chart, page.paths)
    page.frame, page.x = frame, x
    page.y = frame + (plate.h - 2 * frame - height - under) * 0.4
    left, top = (page.x + width + frame + 10 * u, page.y - frame) if aside else (0, page.y + height + frame + gap)
    if outside:
        page.cartouche = outside
        page.cartouche_box = (x := left + (wide - outside.width) / 2, top, x + outside.width, top + outside.height)
        top += outside.height + gap
    elif choice is not None:
        a, b, c, d = page.chart.furniture["cartouche"]
        page.cartouche, page.cartouche_box = cartouches[choice], (page.x + a, page.y + b, page.x + c, page.y + d)
    assert page.cartouche
    page.scale_bar = _scale_bar(
        rolled, width / rolled.country.width, min(page.cartouche.width - 56 * page.cartouche.scale, 130 * u)
    )
    page.legend, taken = (
        legend.in_a_column(plate, shown, plate.h - top - needs) if aside else legend.under_the_map(plate, shown, wide)
    )
    page.legend_at, page.key_box = (left, top), (left, top + taken, left + wide, top + taken + needs)
    return page


def glimpse(plate: Plate, country: Country) -> Composed:
    """A small map with no lettering, to choose a seed by."""
    unit = min((plate.w - 2) / country.width, (plate.h - 2) / country.height)
    chart = Chart(country, unit * country.width, unit * country.height)
    chart.dress(sparingly=True)
    return Composed(chart, (plate.w - chart.w) / 2, plate.h - chart.h - 1, 0, linework(chart))
