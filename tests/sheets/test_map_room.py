"""Finding room for a map's labels, against the slow and plain way to the same answer."""

from types import SimpleNamespace

import numpy as np
import pytest

from handbill.sheets.map.art.room import Costs, Room

seeds = pytest.mark.parametrize("seed", range(4))


@seeds
def test_many_boxes_are_tried_as_one_would_be(seed):
    luck = np.random.default_rng(seed)
    room = Room(SimpleNamespace(w=140, h=100), luck.random((73, 101)) < 0.01, 1.4)
    left, top = luck.uniform(30 * seed - 10, 145, 300), luck.uniform(10 * seed - 10, 105, 300)
    edges = np.array([left, top, left + luck.uniform(0, 12, 300), top + luck.uniform(0, 12, 300)])
    free = [room.free(box) for box in edges.T.tolist()]
    assert 20 < sum(free) < 280
    assert room.which_free(*edges).tolist() == free
    inside = edges[:, (edges[:2] > 0).all(axis=0) & (edges[2] < 140) & (edges[3] < 100)]
    counted = np.array([room.count(box) for box in inside.T.tolist()])
    assert Costs(room.taken, 1.4).under_each(inside[:, None]) == pytest.approx(counted * 1.4**2)
    assert (Costs.roughly(room.taken, 1.4).under(*inside)[counted > 0] > 0).all()


@pytest.mark.parametrize("shape", [(3, 2), (160, 144), (431, 367)])
@pytest.mark.parametrize("most", [1, 250])
def test_a_box_costs_the_sum_of_its_spots_on_a_surface_of_any_size(shape, most):
    luck = np.random.default_rng(1)
    spots = luck.random(shape) < 0.9 if most == 1 else luck.integers(0, most, shape, np.uint8)
    top, left = (luck.integers(0, side, 200) for side in shape)
    bottom, right = (start + luck.integers(0, 150, 200) for start in (top, left))
    sums = [spots[a : b + 1, c : d + 1].sum() for a, b, c, d in zip(top, bottom, left, right, strict=True)]
    assert Costs(spots, 1).under(left, top, right, bottom).tolist() == sums
