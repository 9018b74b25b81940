"""How far a settlement reaches, and the ways through it."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from handbill.art.scatter import Luck
from handbill.kit.geometry import lines
from handbill.sheets.town.art.tools import FAR, clear_of, cuts_across, joined, off, pieces, turn, widened
from handbill.sheets.town.settlement import Look

LANE, _BLOCK = 6, 3500


def spread(angles: Sequence[float]) -> list[float]:
    """So that no two roads run together."""
    found: list[float] = []
    for angle in angles:
        found.append(clear_of(angle, found, 26))
    return found


def way_out(angle: float, long: float, grid: tuple[float, float] | None, bend: float, luck: Luck) -> BaseGeometry:
    """In a `grid`, given by its angle and reach, it keeps to an axis until it is out."""
    if grid:
        axis = grid[0] + 90 * round(turn(grid[0], angle) / 90)
        gate, beyond = (off(0, 0, grid[1] + more, axis) for more in (0, 60))
        onward = lines.smoothed(
            [
                gate,
                beyond,
                off(0, 0, 400, angle + luck.between(-9, 9)),
                off(0, 0, 520, angle),
                off(0, 0, FAR, angle),
            ],
            3,
        )
        return shapely.LineString([(0, 0), *onward] if long >= FAR else [(0, 0), gate])
    phase, swing = luck.between(0, 6.3), luck.between(5, 11)
    steps = ((far, swing * math.sin(far / bend + phase) * min(1, far / 70)) for far in range(0, int(long) + 10, 10))
    return shapely.LineString([off(*off(0, 0, far, angle), aside, angle + 90) for far, aside in steps])


def tapered(way: BaseGeometry, wide: float) -> BaseGeometry:
    """A lane that dwindles to a path."""
    points = map(shapely.Point, way.coords)
    discs = [
        at.buffer(wide / 2 * min(1, 0.2 + 2 * (1 - way.project(at, normalized=True))), quad_segs=2) for at in points
    ]
    return joined((a | b).convex_hull for a, b in pairwise(discs))


def fillers(angles: Sequence[float], widest: float, luck: Luck) -> Iterator[float]:
    """Angles for more streets, wherever those that there are leave a wide gap."""
    order = sorted(angle % 360 for angle in angles) or [luck.between(0, 360)]
    yield from order[: not angles]
    for a, b in pairwise([*order, order[0] + 360]):
        count = int((b - a) / widest)
        yield from (a + (b - a) * (at + 1) / (count + 1) + luck.between(-8, 8) for at in range(count))


def extent_of(look: Look, radius: float, roads: Sequence[float], along: float, luck: Luck) -> BaseGeometry:
    """It is longest `along` this angle."""
    stretch = luck.between(1, 1.2)
    if look.pattern == "grid" or look.form == "tower":
        long, short, corner = radius * 0.84 * stretch, radius * 0.84 / stretch, luck.pick((1, 1, radius * 0.25))
        box = shapely.box(corner - long, corner - short, long - corner, short - corner)
        return affinity.rotate(box.buffer(corner, join_style="bevel").simplify(2), along)
    count, phases = (
        36 if not look.walls else int(luck.between(7, 10) + radius / 45),
        [luck.between(0, 6.3) for _ in "ab"],
    )
    ring = []
    for angle in (360 * (at + luck.between(-0.2, 0.2)) / count for at in range(count)):
        wander = (
            1
            + 0.07 * math.sin(math.radians(2 * angle) + phases[0])
            + 0.09 * math.sin(math.radians(3 * angle) + phases[1])
        )
        if look.form == "crossroads" and not look.walls:
            wander = 0.7 + 0.55 * max((math.exp(-((turn(angle, road) / 24) ** 2)) for road in roads), default=0.5)
        ring.append(off(0, 0, radius * wander * stretch ** math.cos(math.radians(2 * (angle - along))) * 0.96, angle))
    return shapely.Polygon(ring)


def rings(extent: BaseGeometry, shares: Sequence[float]) -> Iterator[BaseGeometry]:
    soft = extent.buffer(-40).buffer(40, quad_segs=4)
    return (affinity.scale(soft, share, share, origin=(0, 0)).boundary for share in shares)


def lanes(block: BaseGeometry, kept: BaseGeometry, square_to: float | None, luck: Luck) -> Iterator[BaseGeometry]:
    """They cut it into small blocks, and go round what is `kept`."""
    if block.area > _BLOCK:
        for cut in cuts_across(block, luck, square_to):
            lane = (cut & widened(block, 1.5)).buffer(LANE / 2, cap_style="flat")
            halves = pieces(block - lane, 60)
            if len(halves) > 1 and min(half.area for half in halves) > _BLOCK / 6 and not lane.intersects(kept):
                yield lane
                yield from (one for half in halves for one in lanes(half, kept, square_to, luck))
                return
