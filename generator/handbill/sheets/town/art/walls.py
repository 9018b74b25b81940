"""A wall in short lengths, so that each can be painted in its turn, and its towers."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from handbill.art.shapes import strokes_of
from handbill.kit.geometry import Point, lines
from handbill.sheets.town.art.ground import Ground
from handbill.sheets.town.art.tools import joined, widened

_LENGTH, _BETWEEN_TOWERS, _TOO_NEAR = 9, 85, 15


class Length(NamedTuple):
    ends: tuple[Point, Point]
    is_a_gate: bool = False


class Walls(NamedTuple):
    lengths: list[Length]
    towers: list[tuple[Point, bool]]  # and whether it has a roof


def _lengths(line: list[Point]) -> Iterator[Length]:
    points = shapely.get_coordinates(shapely.LineString(line).segmentize(_LENGTH)).tolist()
    return (Length(((a, b), (c, d))) for (a, b), (c, d) in pairwise(points))


def _circuit(ring: BaseGeometry, ground: Ground, found: Walls) -> None:
    ways = [*ground.roads, *ground.streets * (ground.town.kind == "fort")]
    gaps, dry = joined(widened(way, 8.5) for way in ways), ring - widened(ground.water, 3)
    runs = strokes_of(shapely.line_merge(dry - gaps))
    found.lengths.extend(Length((line[0], line[-1]), True) for line in strokes_of(shapely.line_merge(dry & gaps)))
    found.lengths.extend(length for run in runs for length in _lengths(run))
    spaced = (shapely.get_coordinates(shapely.LineString(run).segmentize(_BETWEEN_TOWERS)).tolist() for run in runs)
    corners = [((x, y), False) for points in spaced for x, y in points] * (ground.town.look.walls != "palisade")
    for at, has_a_roof in [*((end, True) for run in runs for end in (run[0], run[-1])), *corners]:
        if all(lines.distance(at, other) > _TOO_NEAR for other, _ in found.towers):
            found.towers.append((at, has_a_roof))


def walls(ground: Ground) -> Walls:
    found = Walls([], [])
    for ward in (ground.extent, ground.inner_ward) if ground.town.look.walls else ():
        if not ward.is_empty:
            _circuit(ward.boundary, ground, found)
    return found
