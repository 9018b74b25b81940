"""Small things scattered over the parts of a plate where they belong."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from handbill.kit.geometry import Point
from handbill.sheets.dungeon.art.floors import Floors, Mark

VARIANTS = {"rock": 12, "grit": 3, "pebble": 3, "tuft": 3, "crown": 6, "wave": 2, "block": 4, "sand": 3}
_Mask = NDArray[np.bool_]


class Stamp(NamedTuple):
    symbol: str
    x: float
    y: float


@dataclass
class Surroundings:
    under: list[Stamp] = field(default_factory=list)  # drawn before the floors, and these after:
    over: list[Stamp] = field(default_factory=list)
    lines: dict[str, str] = field(default_factory=dict)
    soundings: list[Mark] = field(default_factory=list)


class Strewer:
    """Its spots never depend on what is in the way, so taking a room away moves nothing else."""

    def __init__(self, size: Point, g: float, flourish: int, clear: BaseGeometry) -> None:
        self.size, self.g, self.flourish, self.clear = size, g, flourish, clear

    def strewn(
        self,
        name: str,
        gap: float,
        inside: BaseGeometry | None,
        outside: BaseGeometry | None = None,
        share: float = 1,
        edge: float = 5,
    ) -> list[Stamp]:
        gap, luck = gap * self.g, np.random.RandomState((self.flourish + sum(name.encode()) + int(gap * 10)) % 2**31)
        x, y = np.meshgrid(np.arange(0, self.size[0], gap), np.arange(0, self.size[1], gap * 0.87))
        x = (x + np.arange(len(x))[:, None] % 2 * gap / 2).ravel()
        x, y = (axis + luck.uniform(-0.3, 0.3, len(x)) * gap for axis in (x, y.ravel()))
        variant, order = luck.randint(0, VARIANTS[name], len(x)), luck.permutation(len(x))
        edge *= self.g
        kept: _Mask = (
            (luck.uniform(0, 1, len(x)) < share)
            & (np.minimum(x, y) > edge)
            & (x < self.size[0] - edge)
            & (y < self.size[1] - edge)
        )
        for shape, wanted in ((inside, True), (outside, False), (self.clear, False)):
            if shape is not None:
                shapely.prepare(shape)
                kept[kept] = shapely.contains_xy(shape, x[kept], y[kept]) == wanted
        chosen = order[kept[order]]
        return [
            Stamp(f"{name}{n}", round(a, 1), round(b, 1))
            for n, a, b in zip(*(row[chosen].tolist() for row in (variant, x, y)), strict=True)
        ]


def grown(shape: BaseGeometry, by: float) -> BaseGeometry:
    return shape.simplify(0.8).buffer(by, quad_segs=2)


def along(line: Sequence[Point], gap: float) -> Iterator[tuple[Point, Point]]:
    """Spots along a line, each with its heading."""
    track = shapely.LineString(line)
    far = np.arange(0, track.length - 0.5, gap)
    here, ahead = (
        shapely.get_coordinates(shapely.line_interpolate_point(track, far + more)).tolist() for more in (0, 0.5)
    )
    for (x, y), (a, b) in zip(here, ahead, strict=True):
        long = math.hypot(a - x, b - y) or 1
        yield (x, y), ((a - x) / long, (b - y) / long)


def trodden(strewer: Strewer, levels: Sequence[Floors]) -> list[Stamp]:
    """Sand on the ways between rooms in the open air."""
    ways = shapely.union_all([one.open - one.islands for one in levels])
    return strewer.strewn("sand", 3.4, grown(ways, -0.8), edge=2)
