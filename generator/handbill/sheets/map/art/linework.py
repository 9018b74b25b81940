"""A finished chart's lines and areas as path data, with every line giving way to the lettering."""

from collections.abc import Sequence
from functools import cache
from itertools import accumulate, pairwise

import numpy as np
import shapely
from markupsafe import Markup, escape
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from handbill.sheets.map.art.chart import Chart
from handbill.sheets.map.art.surface import Box, Points, Stamp, grown
from handbill.sheets.map.rolled import Map


@cache
def _tenths() -> NDArray[np.object_]:
    """Every tenth of a point down a usual map, written out, since writing a fraction is slow."""
    ends = [f".{tenth}" for tenth in range(10)]
    return np.array([whole + end for whole in map(str, range(720)) for end in ends], dtype=np.object_)


def _written(points: Points) -> list[str]:
    tenths = np.rint(points.ravel() * 10).astype(np.intp)
    numbers: list[str] = _tenths().take(tenths, mode="clip").tolist()
    for at in ((tenths < 0) | (tenths >= len(_tenths()))).nonzero()[0].tolist():
        numbers[at] = str(tenths.item(at) / 10)
    return numbers


def _loops(rings: Sequence[Points]) -> str:
    numbers = _written(np.concatenate(rings)) if rings else []
    ends = accumulate((ring.size for ring in rings), initial=0)
    return "".join([f"M{' '.join(numbers[start:end])}Z" for start, end in pairwise(ends)])


def _path_of(shapes: BaseGeometry | Sequence[BaseGeometry]) -> str:
    """Path data for any mixture of lines and polygons."""
    parts = shapely.get_parts(shapely.get_parts(shapes))
    lines = parts[(shapely.get_type_id(parts) == shapely.GeometryType.LINESTRING) & (shapely.length(parts) > 0.8)]
    strokes = np.concatenate((lines, shapely.get_rings(parts)))
    numbers = _written(shapely.get_coordinates(strokes))
    ends = pairwise(accumulate((2 * shapely.get_num_coordinates(strokes)).tolist(), initial=0))
    return "".join(
        f"M{' '.join(numbers[start:end])}" if at < len(lines) else f"M{' '.join(numbers[start : end - 2])}Z"
        for at, (start, end) in enumerate(ends)
    )


class Clearings:
    def __init__(self, boxes: Sequence[Box]) -> None:
        self.boxes = shapely.box(*np.array(boxes).reshape(-1, 4).T)
        self.tree = shapely.STRtree(self.boxes)

    def left_of(self, shape: BaseGeometry) -> BaseGeometry:
        touched = self.tree.query(shape, "intersects")
        return shape - shapely.union_all(self.boxes[touched]) if len(touched) else shape

    def cut(self, shape: BaseGeometry) -> str:
        return "" if shape.is_empty else _path_of(self.left_of(shape))


def linework(chart: Chart, rolled: Map | None = None, horizon: BaseGeometry | None = None) -> dict[str, str]:
    letters = [grown(box, 0.8) for label in chart.labels for box in label.boxes]
    letters += [grown(number.box, 0.6) for number in chart.numbers]
    clear = Clearings(letters)
    calm = Clearings(letters + [grown(stamp.box, 1) for stamp in chart.sites]) if chart.sites else clear
    belt = rolled.no_mans_land if rolled else None
    edges = [chart.surface.points(edge) for edge in belt.edges] if belt else []
    emptied = shapely.Polygon(np.concatenate([edges[0], edges[1][::-1]])) if belt else shapely.Polygon()
    ranked = list(zip(chart.roads, chart.country.roads, strict=True))
    highways, tracks = (
        shapely.MultiLineString([line for line, r in ranked if r.highway == on]) for on in (True, False)
    )
    rivers = shapely.make_valid([shapely.Polygon(outline) for outline in chart.waters.rivers], method="structure")
    return {
        "water": _path_of(chart.waters.water & chart.known),
        "shore": clear.cut(chart.waters.shore),
        **{f"line{index}": calm.cut(line) for index, line in enumerate(chart.waters.lines)},
        "rivers": _path_of([clear.left_of(river) for river in rivers]),
        "brooks": _loops(chart.brooks),
        "highway": clear.cut(highways - emptied),
        "track": clear.cut(tracks - emptied),
        "broken": clear.cut(shapely.MultiLineString(chart.roads) & emptied),
        "border": clear.cut(shapely.MultiLineString(edges) - chart.waters.water),
        "horizon": clear.cut(horizon.boundary - chart.frame.boundary.buffer(0.1)) if horizon else "",
        "grid": clear.cut(chart.overlay.lines() & (chart.frame - _furniture(chart))) if chart.overlay else "",
    }


def _furniture(chart: Chart) -> BaseGeometry:
    """The compass stands on the grid, but its letter must not be struck through."""
    if "compass" not in chart.furniture:
        return shapely.Polygon()
    left, top, right, _ = chart.furniture["compass"]
    return shapely.box((left + right) / 2 - 6, top - 1, (left + right) / 2 + 6, top + 10)


def stamped(stamps: Sequence[Stamp], tag: str) -> Markup:
    """A `<use>` for each. A layout's own loop would take several times as long over a forest."""
    names = {symbol: str(escape(tag + symbol)) for symbol in {stamp.symbol for stamp in stamps}}
    return Markup("".join([f'<use href="#{names[symbol]}" x="{x:.1f}" y="{y:.1f}"/>' for symbol, x, y, *_ in stamps]))


def tint(chart: Chart, kind: str) -> str:
    """Path data for all the areas of a kind, to colour."""
    rings = (ring for area in chart.country.areas_of(kind) for polygon in area.polygons for ring in polygon)
    return _loops([chart.surface.points(ring) for ring in rings])
