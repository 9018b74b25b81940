"""The country as the players know it. What lies beyond their horizon is taken out of the data, not painted over."""

from dataclasses import replace
from math import sqrt

import numpy as np

from handbill.kit.dice import Dice
from handbill.kit.geometry import Point, lines
from handbill.world.country import PLACE_KINDS, Country, Polygon
from handbill.world.survey.ground import Ground

_KNOWN = 0.4  # of the region


def near_home(ground: Ground, country: Country, dice: Dice) -> tuple[Country, Polygon]:
    """The country round its chief place, and the edge of it."""
    grid = ground.grid
    chief = min(country.places, key=lambda place: PLACE_KINDS.index(place.kind), default=None)
    home = chief.at if chief else (country.width / 2, country.height / 2)
    size = sqrt(ground.share)
    far = grid.from_point(home) + grid.noise(dice.bytes, (2.6 * size, 0.7 * size), (size, 0.2 * size))
    near = float(np.sort(far, axis=None)[int(far.size * _KNOWN)]) - far
    known = grid.patches(near)[0]
    near = np.where(known.mask, near, -np.abs(near))

    def seen(point: Point, margin: float = 0.05) -> bool:
        return bool(near[grid.cell(point)] > margin)

    areas = []
    for area, shape in zip(country.areas, ground.fields, strict=True):
        if patches := grid.patches(np.minimum(shape, near), 0.05):
            shown = round(int(((shape > 0) & known.mask).sum()) / grid.per_unit / grid.per_unit, 2)
            name = area.name if shown >= min(1.5, area.size * 0.6) else ""
            areas.append(replace(area, polygons=tuple(patch.rings for patch in patches), size=shown, name=name))
    chains = []
    for chain in country.chains:
        if parts := tuple(run for part in chain.parts for run in lines.runs(lines.resampled(part, 0.25), seen)):
            chains.append(replace(chain, parts=parts, passes=tuple(filter(seen, chain.passes))))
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
        roads=tuple(replace(road, line=run) for road in country.roads for run in lines.runs(road.line, seen)),
        bridges=tuple(bridge for bridge in country.bridges if seen(bridge.at, 0.2)),
    ), known.rings
