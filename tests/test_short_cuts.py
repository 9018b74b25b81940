"""Code that is written for speed, against the slow and plain way to the same answer."""

import random
from itertools import pairwise
from types import SimpleNamespace
from xml.etree.ElementTree import canonicalize

import jinja2
import numpy as np
import pytest
import shapely

import handbill
from handbill import templates
from handbill.drawing.map.room import Costs, Room
from handbill.export import svg
from handbill.export.operators import operators
from handbill.geometry import lines, paths
from handbill.geometry.fields import Grid
from handbill.templates import _Compiled

GRID = Grid(5, 4)
SAMPLES = [(x, y) for y in GRID.y.ravel().tolist() for x in GRID.x.ravel().tolist()]
seeds = pytest.mark.parametrize("seed", range(4))


def strokes(data):
    """Each stroke of some PDF operators, as its operators and rounded numbers."""
    found, numbers = [], []
    for word in data.split():
        if word.isalpha():
            found += [[]] * (word == "m")
            found[-1].append((word, *numbers))
            numbers = []
        else:
            numbers.append(round(float(word), 2))
    return sorted(found)


@pytest.mark.parametrize(
    "data",
    [
        "M1 2 3 4 -5.5 .5ZM6 7 8 9",
        "M1 2 3.5 -4M-.5 6 7 8",
        "M1 2L3 4C1 2 3 4 5 6ZM0 0L1 1",
        "M1 2h.05M3.5 -4v2M5 6l-1 .25",
        "M1 2h3v4M5 6h.05M7 8q1 1 2 0M0 0l1 1 2 2M9 9l1 1",
        "M1 2h3m1 1h2M4 4h1Z",
        "M1.5.5 2-3",
        "M30.1 -16.8q2.5 3.8 4.4 -.4M1 2q1 1 2 0t2 0M0 0q1 1 2 0ZM3 3q1 1 2 0m1 1h2M-4 4q-1 2 -3 0",
    ],
)
def test_path_data_is_painted_as_it_reads(data):
    names = {"M": "m", "L": "l", "C": "c", "Z": "h"}
    plain = " ".join(f"{' '.join(map(str, numbers))} {names[kind]}" for kind, numbers in paths.read(data))
    assert strokes(operators(data)) == strokes(plain)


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


@seeds
def test_stations_lie_as_far_along_a_line_as_asked(seed):
    luck = random.Random(seed)
    line = [(luck.uniform(0, 5), luck.uniform(0, 5)) for _ in range(9)]
    corners = [lines.length(line[:end]) for end in range(1, 10)]
    distances = sorted([*corners, *(luck.uniform(0, corners[-1]) for _ in range(6))])
    plain = shapely.get_coordinates(shapely.line_interpolate_point(shapely.LineString(line), distances))
    for kind in (list, lines.Line):
        assert np.array([point for point, _ in lines.stations(kind(line), distances)]) == pytest.approx(plain)


@pytest.mark.parametrize(("sheet", "options"), [("map", {"style": "colour"}), ("journey", {}), ("forest", {})])
def test_an_svg_says_the_same_with_nothing_set_aside(sheet, options, monkeypatch):
    handout = handbill.make(sheet, seed="7", paper="a5", **options)
    quick = handout.svg().decode()
    monkeypatch.setattr(svg._Writer, "_lightened", lambda self, page: page)
    assert canonicalize(quick) == canonicalize(handout.svg().decode())


def test_a_drawing_that_was_kept_is_never_used_at_another_size_or_in_other_colours(monkeypatch):
    orders = [
        (sheet, {"paper": paper, **options})
        for paper in ("letter", "a5")
        for sheet, options in (("map", {}), ("map", {"style": "colour"}), ("journey", {}), ("journey", {"beast": "ox"}))
    ]

    def drawn():
        return [[page.svg for page in handbill.make(sheet, seed="7", **options).pages] for sheet, options in orders]

    kept = drawn()
    assert templates._drawn
    monkeypatch.setattr(templates, "_drawn", type("Forgetful", (dict,), {"get": lambda self, key: None})())
    assert drawn() == kept


def test_a_layout_that_jinja_saved_is_read_back_unless_stale_or_spoilt(tmp_path):
    cache = _Compiled(str(tmp_path))
    jinja = jinja2.Environment(loader=jinja2.DictLoader({"sum": "{{ n + 1 }}"}), bytecode_cache=cache)
    assert jinja.get_template("sum").render(n=1) == "2"
    code = cache.get_bucket(jinja, "sum", None, "{{ n + 1 }}").code
    assert jinja2.Template.from_code(jinja, code, {}).render(n=2) == "3"
    assert cache.get_bucket(jinja, "sum", None, "{{ n + 2 }}").code is None
    (saved,) = tmp_path.iterdir()
    saved.write_bytes(saved.read_bytes()[:-40])
    assert cache.get_bucket(jinja, "sum", None, "{{ n + 1 }}").code is None
