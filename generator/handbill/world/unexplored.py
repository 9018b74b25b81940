"""The country as the players know it. What lies beyond their horizon is taken out of the data, not painted over."""

from collections.abc import Sequence
from dataclasses import replace
from math import sqrt

import numpy as np

from handbill.kit.dice import Dice
from handbill.kit.geometry import Point, lines
from handbill.kit.geometry.fields import Field, Patch
from handbill.kit.geometry.lines import Line
from handbill.world.country import PLACE_KINDS, Country, Polygon
from handbill.world.roads import ways_by_road
from handbill.world.survey.ground import Ground

_KNOWN = 0.4  # of the region
_ROUND_A_SPOT, _BESIDE_A_ROAD, _IN_SIGHT = 1.9, 0.9, 0.6  # units


def near_home(ground: Ground, country: Country, first: Country, dice: Dice) -> tuple[Country, Polygon]:
    """The country round its chief place, and the edge of it. A place that is added does not become the chief."""
    grid, rolled = ground.grid, {place.id for place in first.places}
    chief = min(country.places, key=lambda one: (one.id not in rolled, PLACE_KINDS.index(one.kind)), default=None)
    home = chief.at if chief else (country.width / 2, country.height / 2)
    size = sqrt(ground.share)
    far = grid.from_point(home) + grid.noise(dice.bytes, (2.6 * size, 0.7 * size), (size, 0.2 * size))
    near = float(np.sort(far, axis=None)[int(far.size * _KNOWN)]) - far
    return _within(ground, country, near, grid.patches(near)[:1])


def round_these(ground: Ground, country: Country, spots: Sequence[Point], dice: Dice) -> tuple[Country, Polygon]:
    """The country round some spots and along the roads between them. Another spot only ever adds to it."""
    grid = ground.grid
    stops = {place.at for place in country.places if any(lines.distance(place.at, at) < _IN_SIGHT for at in spots)}
    ways = (ways_by_road(country.roads, start) for start in stops)
    trodden = sorted({road for way in ways for stop in stops & way.keys() for road in way[stop][1]})
    near = np.maximum(
        _ROUND_A_SPOT - grid.from_lines([(at, at) for at in spots], _ROUND_A_SPOT + 1),
        _BESIDE_A_ROAD - grid.from_lines([country.roads[road].line for road in trodden], _BESIDE_A_ROAD + 1),
    )
    near += grid.noise(dice.bytes, (1.5, 0.42), (0.6, 0.14))
    return _within(ground, country, near, grid.patches(near))


def _within(ground: Ground, country: Country, near: Field, pieces: Sequence[Patch]) -> tuple[Country, Polygon]:
    grid, known = ground.grid, np.logical_or.reduce([piece.mask for piece in pieces])
    near = np.where(known, near, -np.abs(near))

    def seen(point: Point, margin: float = 0.05) -> bool:
        return bool(near[grid.cell(point)] > margin)

    def cut(some: Sequence[Sequence[Point]]) -> tuple[Line, ...]:
        return tuple(run for line in some for run in lines.runs(line, seen))

    areas = []
    for area, shape in zip(country.areas, ground.fields, strict=True):
        if patches := grid.patches(np.minimum(shape, near), 0.05):
            shown = round(int(((shape > 0) & known).sum()) / grid.per_unit / grid.per_unit, 2)
            name = area.name if shown >= min(1.5, area.size * 0.6) else ""
            areas.append(replace(area, polygons=tuple(patch.rings for patch in patches), size=shown, name=name))
    chains = []
    for chain in country.chains:
        if parts := cut([lines.resampled(part, 0.25) for part in chain.parts]):
            passes = tuple(filter(seen, chain.passes))
            chains.append(replace(chain, parts=parts, passes=passes, crests=cut(chain.crests), spurs=cut(chain.spurs)))
    rivers = [
        replace(
            river,
            line=run,
            from_sea=river.from_sea + (0 if run[0] == river.line[0] else 1),
            runs_on=run[-1] != river.line[-1],
            from_lake=river.from_lake and run[-1] == river.line[-1],
            name=river.name if number == 0 else "",
        )
        for river in country.rivers
        for number, run in enumerate(lines.runs(river.line, seen))
    ]
    return replace(
        country,
        areas=tuple(areas),
        chains=tuple(chains),
        rivers=tuple(rivers),
        places=tuple(place for place in country.places if seen(place.at, 0.15)),
        markers=tuple(marker for marker in country.markers if seen(marker.at)),
        roads=tuple(replace(road, line=run) for road in country.roads for run in lines.runs(road.line, seen)),
        bridges=tuple(bridge for bridge in country.bridges if seen(bridge.at, 0.2)),
    ), tuple(ring for piece in pieces for ring in piece.rings)
