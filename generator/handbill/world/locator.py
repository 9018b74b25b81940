"""A small map of where a place lies."""

from dataclasses import dataclass

from handbill.kit.geometry import Point, lines
from handbill.world.country import Country

_WINDOW = (12, 16)  # units: all of the usual region
_STEP = 0.25


@dataclass(frozen=True)
class Locator:
    """Points are units from its own corner."""

    size: Point
    waters: tuple[tuple[Point, ...], ...]  # rings, of which those within another are islands
    roads: tuple[tuple[Point, ...], ...]
    places: tuple[Point, ...]
    at: Point


def locator(country: Country, at: Point) -> Locator:
    """It shows no site but the one that it is for."""
    whole = country.width, country.height
    wide, tall = map(min, whole, _WINDOW)
    left, top = (
        max(0, min(side - shown, x - shown / 2)) for side, shown, x in zip(whole, (wide, tall), at, strict=True)
    )

    def within(point: Point) -> Point:
        return round(point[0] - left, 2), round(point[1] - top, 2)

    def is_near(line: lines.Line) -> bool:
        return not lines.apart(line, [(left, top), (left + wide, top + tall)], 0)

    def simple(line: lines.Line) -> tuple[Point, ...]:
        return tuple(map(within, lines.resampled(line, _STEP)))

    rings = (ring for area in country.areas_of("sea", "lake") for polygon in area.polygons for ring in polygon)
    return Locator(
        (wide, tall),
        tuple(simple(ring) for ring in rings if is_near(ring)),
        tuple(simple(road.line) for road in country.roads if is_near(road.line)),
        tuple(within(one.at) for one in country.places if is_near(lines.Line.of([one.at, one.at]))),
        within(at),
    )
