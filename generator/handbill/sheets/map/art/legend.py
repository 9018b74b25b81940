"""The legend: what appears on this map and nothing else, set in rows or in a column."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from string import digits
from typing import NamedTuple

from handbill.sheets.map.art.chart import Chart
from handbill.sheets.map.rolled import Map
from handbill.typeset.plate import Plate
from handbill.world.country import PLACE_KINDS, SITE_KINDS

_GROUND = {"dunes": "dune0", "badlands": "mesa0", "moor": "heather0", "barrens": "snag0"}
_SIGN_WIDTHS = {"city": 21, "dune0": 24, "mesa0": 19, "highway": 18, "track": 18, "broken": 18, "horizon": 18}
SIZE, STEP = 8.5, 17


class Item(NamedTuple):
    symbol: str
    words: str
    x: float = 0  # the middle of its sign
    y: float = 0
    words_x: float = 0


def expected(rolled: Map) -> list[Item]:
    """All that this edition could show."""
    country = rolled.country
    found = [Item(kind, kind) for kind in PLACE_KINDS if any(place.kind == kind for place in country.places)]
    found += [Item("ruined", "ruined place")] * any(place.ruined for place in country.places)
    found += [Item("highway", "highway"), Item("track", "track")] * bool(country.roads)
    found += [Item("broken", "broken road")] * bool(rolled.no_mans_land) + [Item("bridge", "bridge")] * bool(
        country.bridges
    )
    found += [Item("field0", "fields")] * bool(country.places) + [Item("reeds0", "marsh")] * bool(
        country.areas_of("marsh")
    )
    found += [
        Item(symbol, name)
        for name, symbol in _GROUND.items()
        if any(a.character == name and a.size > 1 for a in country.areas)
    ]
    found += [Item(kind, kind) for kind in sorted({site.kind for site in country.sites or country.revealed})]
    found += [Item("loner", "loner")] * bool(rolled.no_mans_land)
    return found + [Item("horizon", "the players know this far")] * bool(rolled.horizon and rolled.whole)


def at_most(rolled: Map) -> list[Item]:
    """What to keep room for, alike in both editions, whatever the secrets are."""
    public = expected(
        replace(rolled, known=replace(rolled.known, sites=None, revealed=()), whole=None, no_mans_land=None)
    )
    return [item for item in public if item.symbol != "ruined"] + [Item(kind, kind) for kind in SITE_KINDS]


def drawn(items: Sequence[Item], chart: Chart, paths: Mapping[str, str]) -> list[Item]:
    stamps = [*(stamp for _, stamp in chart.places), *chart.sites, *chart.scenery["Ground"]]
    there = {stamp.symbol.removeprefix("plain-").rstrip(digits) for stamp in stamps}
    there |= {name for name, data in paths.items() if data} | ({"bridge"} if chart.bridges else set())
    return [item for item in items if item.symbol.rstrip(digits) in there]


def in_rows(plate: Plate, items: Sequence[Item], width: float, most: float = math.inf) -> tuple[list[Item], float]:
    """The items centred in even rows, and the height that they take."""
    u = plate.u
    signs = [_SIGN_WIDTHS.get(item.symbol, 14.5) * u for item in items]
    widths = [
        sign + 3 * u + plate.measure(item.words, "italic", SIZE) + 7 * u
        for sign, item in zip(signs, items, strict=True)
    ]

    def broken(limit: float) -> list[list[int]]:
        rows: list[list[int]] = []
        for index, wide in enumerate(widths):
            if not rows or sum(widths[i] for i in rows[-1]) + wide > limit:
                rows.append([])
            rows[-1].append(index)
        return rows

    rows = broken(width)
    rows = next((even for share in (0.6, 0.7, 0.8, 0.9) if len(even := broken(width * share)) == len(rows)), rows)
    placed, step = [], min(STEP * u, most / max(1, len(rows)))
    for number, row in enumerate(rows):
        x = (width - sum(widths[i] for i in row) + 7 * u) / 2
        for i in row:
            placed.append(items[i]._replace(x=x + signs[i] / 2, y=(number + 0.5) * step, words_x=x + signs[i] + 3 * u))
            x += widths[i]
    return placed, len(rows) * step


def under_the_map(plate: Plate, items: Sequence[Item], width: float) -> tuple[list[Item], float]:
    """On a spread, half of the items go on each page."""
    if not plate.folded:
        return in_rows(plate, items, width)
    half, across = (len(items) + 1) // 2, plate.w - width
    (left, tall), (right, also) = in_rows(plate, items[:half], width), in_rows(plate, items[half:], width)
    return left + [item._replace(x=item.x + across, words_x=item.words_x + across) for item in right], max(tall, also)


def in_a_column(plate: Plate, items: Sequence[Item], height: float) -> tuple[list[Item], float]:
    step = min(24 * plate.u, height / max(1, len(items)))
    placed = [item._replace(x=14 * plate.u, y=(i + 0.5) * step, words_x=31 * plate.u) for i, item in enumerate(items)]
    return placed, len(items) * step
