"""From shapes that have been cut and joined to the paths that draw them."""

import shapely
from shapely.geometry.base import BaseGeometry

from handbill.kit.geometry import Point, paths


def strokes_of(shape: BaseGeometry) -> list[list[Point]]:
    parts = shapely.get_parts(shapely.get_parts(shape))
    every = [*(part for part in parts if part.geom_type == "LineString"), *shapely.get_rings(parts)]
    return [[(x, y) for x, y in shapely.get_coordinates(line).tolist()] for line in every if not line.is_empty]


def path_of(shape: BaseGeometry) -> str:
    return "".join(
        paths.through(line[:-1], True) if line[0] == line[-1] else paths.through(line) for line in strokes_of(shape)
    )
