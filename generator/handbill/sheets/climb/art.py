"""A mountain in profile: a stepped ridge to climb, ribs and a shaded face, snow above and pines below."""

import math
from bisect import bisect
from collections.abc import Sequence
from typing import NamedTuple

from handbill.art.hatching import hatch
from handbill.art.mountains import descent, jagged, wedge
from handbill.art.scatter import Luck
from handbill.kit.geometry import Point
from handbill.kit.geometry.paths import through

__all__ = ["profile"]

_FOOT, _PEAK = 0.045, 0.76  # where the ridge starts and ends, as shares of the width


class Profile(NamedTuple):
    skyline: str
    body: str
    ribs: str
    shadow: str  # hatching
    clefts: str  # to be filled
    rock: str  # strokes on the bare, lit face
    snow: str  # its lower edge
    stages: list[Point]  # a shelf on the ridge for each hour
    top: Point
    tree_line: Point  # where it meets the ridge
    pines: list[Point]  # back to front


def _height_at(skyline: Sequence[Point], x: float) -> float:
    """Of the nearest point on a skyline that is sorted from left to right."""
    at = bisect(skyline, (x, 0))
    return min(skyline[max(0, at - 1) : at + 1], key=lambda point: abs(point[0] - x))[1]


def _pines(skyline: Sequence[Point], width: float, line: float, foot: float, size: float) -> list[Point]:
    """In drifts, with clearings between, and thinning out toward the tree line."""
    chance = Luck(5)
    spots = []
    y = line + size * 0.85
    while y < foot + size * 0.4:
        x = size * chance.between(0.4, 1)
        while x < width - size * 0.35:
            drift = math.sin(y / size * 2.4 + 2.2 * math.sin(x / size / 3.1) + x / size / 3)
            if y > _height_at(skyline, x) + size * 0.7 and drift + chance.between(-0.3, 0.3) > -0.6:
                spots.append((round(x, 1), round(min(foot, y + size * chance.between(-0.2, 0.2)), 1)))
            x += size * chance.between(0.5, 0.95)
        y += size * 0.62
    return sorted(spots, key=lambda spot: spot[1])


def profile(width: float, top: float, foot: float, low: int, high: int, tree: float) -> Profile:
    """A peak with `low` stages under the tree line and `high` over it. Its pines are `tree` tall."""
    chance, tall = Luck(11), foot - top
    wooded = min(low / (low + high), 0.55)

    def ridge(share: float) -> Point:
        rise = 0.06 + 0.56 * share + 0.38 * share**3.2
        return width * (_FOOT + (_PEAK - _FOOT) * share), foot - tall * rise

    shares = [wooded * (i + 0.5) / low for i in range(low)]
    shares += [wooded + (0.97 - wooded) * (i + 0.5) / high for i in range(high)]
    stages, peak, shelf = list(map(ridge, shares)), ridge(1), width * min(0.016, 0.15 / len(shares))
    corners = [(0, foot - tall * 0.03), *(end for x, y in stages for end in ((x - shelf, y), (x + shelf, y))), peak]
    far_side = ((0.785, 0.035), (0.82, 0.17), (0.865, 0.25), (0.895, 0.215), (0.94, 0.36), (1, 0.46))
    right = jagged([peak, *((width * x, top + tall * y) for x, y in far_side)], chance)
    skyline = jagged(corners, chance, rough=0.13) + right[1:]
    in_order = sorted(skyline)
    line = ridge(wooded) if low else (0, foot)
    bare = line[1] - top

    fingers = [
        (width * (0.4 + i * 0.025), top + bare * (0.5 + (-1) ** i * chance.between(0.015, 0.09))) for i in range(25)
    ]
    snow_edge = jagged([(0, fingers[0][1]), fingers[0]], chance, 60) + jagged(fingers, chance)
    snow = through([(0, 0), *snow_edge, (width, 0)], closed=True)

    spine = descent(peak, bare * 1.02, -0.06, chance, 7)
    hem = jagged([spine[-1], (width * 0.86, top + bare * 0.9), (width, top + bare * 0.98)], chance, 9, 0.4)
    face = through([*spine, *hem, *reversed(right)], closed=True)
    gullies = [
        descent((width * x, top + bare * y), bare * drop, 0.3, chance, 4)
        for x, y, drop in ((0.79, 0.2, 0.3), (0.895, 0.215 * tall / bare, 0.42), (0.8, 0.55, 0.33))
    ]
    lit = [through(wedge(gully, -width * 0.036, chance), closed=True) for gully in gullies]
    shadow = hatch(face, 3, 58, lit) + hatch(face, 4.2, 118, [snow, *lit])

    starts = [ridge(wooded + (1 - wooded) * share) for share in (0.12, 0.3, 0.47, 0.64, 0.8)]
    starts = [(x, _height_at(in_order, x) + 1) for x, _ in starts]
    starts += [(width * x, top + bare * y) for x, y in ((0.71, 0.45), (0.645, 0.7), (0.7, 0.76))]
    ribs = [descent(start, min(bare * 0.42, (line[1] - start[1]) * 0.85), -0.1, chance, 4) for start in starts]
    wedges = [through(wedge(rib, min(width * 0.035, len(rib) * 1.1), chance), closed=True) for rib in ribs]
    clefts = [wedge(rib[: len(rib) * 3 // 4 + 2], 2.4, chance) for rib in (*ribs, *gullies)]

    rock = []
    for _ in range(int(width * bare / 130)):
        x, y, long = chance.between(0, width * 0.75), chance.between(top + bare * 0.56, line[1]), chance.between(1, 6)
        if y > _height_at(in_order, x) + 5:
            rock.append(f"M{x:.1f} {y:.1f}l{-long * 0.7:.1f} {long:.1f}")
    return Profile(
        skyline=through(skyline),
        body=through([*skyline, (width, foot), (0, foot)], closed=True),
        ribs="".join(map(through, (spine, *ribs, *gullies))),
        shadow=shadow + "".join(hatch(wedge, 2, 58) for wedge in wedges),
        clefts="".join(through(cleft, closed=True) for cleft in (*clefts, wedge(spine, 4.5, chance))),
        rock="".join(rock),
        snow=through(snow_edge),
        stages=stages,
        top=peak,
        tree_line=line,
        pines=_pines(in_order, width, line[1], foot, tree),
    )
