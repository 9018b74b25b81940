"""Exact geometry, against the slow and plain way to the same answer."""

import random
from itertools import pairwise

import numpy as np
import pytest
import shapely

from handbill.kit.geometry import lines
from handbill.kit.geometry.fields import Grid

GRID = Grid(5, 4)
SAMPLES = [(x, y) for y in GRID.y.ravel().tolist() for x in GRID.x.ravel().tolist()]
seeds = pytest.mark.parametrize("seed", range(4))


@seeds
def test_distances_to_lines_and_masks(seed):
    luck = random.Random(seed)
    line = [(luck.uniform(-1, 6), luck.uniform(-1, 5)) for _ in range(4)]
    assert GRID.from_lines([line], 1.3).ravel() == pytest.approx([min(1.3, lines.gap_to(at, line)) for at in SAMPLES])
    marked = luck.sample(SAMPLES, seed)
    mask = np.array([at in marked for at in SAMPLES]).reshape(GRID.shape)
    nearest = [min([1.3, *(lines.distance(at, mark) for mark in marked)]) for at in SAMPLES]
    assert GRID.from_mask(mask, 1.3).ravel() == pytest.approx(nearest)
    assert [lines.is_near(at, line, 0.4) for at in SAMPLES] == [lines.gap_to(at, line) <= 0.4 for at in SAMPLES]


@seeds
def test_patches_cover_the_positive_samples_and_know_their_areas(seed):
    field = GRID.noise(random.Random(seed).randbytes, (0.8, 1))
    patches = GRID.patches(field)
    assert (sum(patch.mask.astype(int) for patch in patches) == (field > 0)).all()
    for patch in patches:
        assert patch.area == pytest.approx(shapely.Polygon(patch.rings[0], patch.rings[1:]).area)


@seeds
def test_filed_lines_give_every_crossing_once(seed):
    luck, filed = random.Random(seed), lines.Crossings()
    one, other = ([(luck.uniform(0, 3), luck.uniform(0, 3)) for _ in range(12)] for _ in range(2))
    filed.add(one)
    for leg in pairwise(other):
        assert sorted(filed.met(*leg)) == sorted(filter(None, (lines.crossing(*leg, *own) for own in pairwise(one))))


@seeds
def test_stations_lie_as_far_along_a_line_as_asked(seed):
    luck = random.Random(seed)
    line = [(luck.uniform(0, 5), luck.uniform(0, 5)) for _ in range(9)]
    corners = [lines.length(line[:end]) for end in range(1, 10)]
    distances = sorted([*corners, *(luck.uniform(0, corners[-1]) for _ in range(6))])
    plain = shapely.get_coordinates(shapely.line_interpolate_point(shapely.LineString(line), distances))
    for kind in (list, lines.Line):
        assert np.array([point for point, _ in lines.stations(kind(line), distances)]) == pytest.approx(plain)
