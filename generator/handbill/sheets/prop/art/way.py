"""The way that a treasure map's dots take: by road while that serves, and round water and peaks."""

import heapq
import math
from collections.abc import Sequence
from itertools import product

import shapely
from shapely.geometry.base import BaseGeometry

from handbill.kit.geometry import Point, lines

_STEP = 12


def way(start: Point, end: Point, paper: BaseGeometry, costs: Sequence[tuple[BaseGeometry, float]]) -> list[Point]:
    """`costs` multiply the length of each step within their areas."""
    _, _, right, foot = paper.bounds
    cells = list(product(range(int(right / _STEP) + 2), range(int(foot / _STEP) + 2)))
    xs, ys = ([cell[axis] * _STEP for cell in cells] for axis in (0, 1))
    # Rolling ground, so that it wanders even over a plain.
    cost = {(x, y): 1.4 + math.sin(x / 2.1 + 1) * math.cos(y / 2.4) for x, y in cells}
    for area, times in (*costs, (paper.envelope.buffer(99).difference(paper.buffer(-25)), 60)):
        for cell, within in zip(cells, shapely.contains_xy(area, xs, ys), strict=True):
            cost[cell] *= times if within else 1
    first, last = ((round(x / _STEP), round(y / _STEP)) for x, y in (start, end))
    queue, came = [(0.0, first, first)], dict[tuple[int, int], tuple[int, int]]()
    while queue and last not in came:
        far, cell, before = heapq.heappop(queue)
        if cell not in came:
            came[cell] = before
            for dx, dy in product((-1, 0, 1), repeat=2):
                if (near := (cell[0] + dx, cell[1] + dy)) in cost and near not in came:
                    heapq.heappush(queue, (far + cost[near] * math.hypot(dx, dy), near, cell))
    back, cell = [], came.get(last, first)
    while cell != first:
        back.append((float(cell[0] * _STEP), float(cell[1] * _STEP)))
        cell = came[cell]
    return lines.smoothed([start, *back[-2:0:-2], end], 3)
