"""What must never overlap on a drawn map, checked with exact geometry rather than the drawing's own rasters."""

from functools import cache
from itertools import combinations

import pytest
import shapely
from shapely import affinity

from handbill.kit.geometry import paths
from handbill.sheets.map import plan
from handbill.sheets.map.art import glyphs, labels, page
from handbill.typeset.fonts import Fonts
from map_seeds import SEEDS
from reading import overlapping


@pytest.fixture
def drawn(run, monkeypatch):
    """Runs the command, and gives its PDF with the chart that went into it."""
    charts = []

    class Watched(page.Chart):
        def __init__(self, *args):
            super().__init__(*args)
            charts.append(self)

    monkeypatch.setattr(page, "Chart", Watched)
    return lambda *flags: (run.pdf("map", *flags), charts[-1])


@cache
def hull(symbol, size):
    strokes = (line for stroke in glyphs.strokes(symbol, size) for line in paths.flatten(stroke.d))
    return shapely.MultiPoint([point for line in strokes for point in line]).convex_hull.buffer(-0.6)


def inked(chart, *layers):
    stamps = (stamp for layer in layers for stamp in chart.scenery[layer])
    return [affinity.translate(hull(stamp.symbol, chart.g), stamp.x, stamp.y) for stamp in stamps]


def boxes(things, shrunk=0.0):
    return [shapely.box(*thing.box).buffer(-shrunk) for thing in things]


def touching(some, others):
    return [some[i].centroid.wkt for i in shapely.STRtree(others).query(some, "intersects")[0]] if some else []


def assert_legible(printed, chart):
    labels = [shapely.union_all([shapely.box(*box) for box in label.boxes]) for label in chart.labels]
    places = [stamp for _, stamp in chart.places]
    signs = boxes([*places, *chart.sites, *chart.badges, *chart.voyagers])
    furniture = [shapely.box(*box) for box in chart.furniture.values()]
    rivers = [shapely.LineString(course) for course in chart.waters.courses]
    roads = [shapely.LineString(road) for road in chart.roads]
    scenery = inked(chart, "Forests", "Mountains", "Ground")

    assert [pair for pair in combinations(labels, 2) if pair[0].intersects(pair[1])] == []
    assert touching(labels, signs + furniture) == []
    assert all(chart.frame.contains(thing) for thing in labels + signs + furniture)
    assert touching(scenery + boxes(places, shrunk=1.5), list(shapely.get_parts(chart.waters.water))) == []
    assert touching(scenery, rivers + roads + labels + signs + furniture) == []
    assert touching(furniture, [*rivers, *roads, *signs, chart.waters.shore]) == []
    assert overlapping(printed.letters()) == []

    names = {label.name for label in chart.labels} | {name for _, name in chart.keyed}
    assert {place.name for place in chart.country.places} <= names
    for number, stamp in chart.places:
        own = [
            shape
            for shape, label in zip(labels, chart.labels, strict=True)
            if label.name == chart.country.places[number].name
        ]
        assert all(shape.distance(shapely.box(*stamp.box)) < 13 for shape in own)


@pytest.mark.parametrize("paper", ["letter", "a5"])
@pytest.mark.parametrize(("number", "seed"), list(enumerate(SEEDS)))
def test_nothing_hides_anything(drawn, number, seed, paper):
    edition = ("gm", "players")[(number + (paper == "a5")) % 2]
    printed, chart = drawn("--seed", seed, "--paper", paper, "--for", edition, *["--literal"] * (number % 5 == 4))
    assert_legible(printed, chart)
    assert printed.ink(scale=4)[0] < (0.10 if paper == "letter" else 0.12)
    assert len(printed.content) < 400_000


@pytest.mark.parametrize(
    "flags",
    [
        "--sea none",
        "--sea all",
        "--region 4x4",
        "--region 4x24",
        "--region 16x12 --landscape",
        "--region 24x24 --for gm",
        "--no-mans-land --for gm",
        "--no-mans-land --region 16x12 --for gm --paper a5",
        "--unexplored",
        "--unexplored --for gm",
        "--grid hex",
        "--grid square --cell 3mi --paper tabloid",
        "--style colour --for gm",
        "--bare --paper 20x30in",
        "--seed property-53 --paper a5 --for gm",  # a site between the compass and the frame
    ],
)
@pytest.mark.sweep
def test_nor_with_any_option(drawn, flags):
    assert_legible(*drawn(*flags.split()))


def test_detail_follows_the_printed_size(drawn):
    small, usual, large = (drawn("--paper", paper)[1] for paper in ("a5", "letter", "tabloid"))
    assert small.g < usual.g < large.g
    counts = [sum(map(len, chart.scenery.values())) for chart in (small, usual, large)]
    assert counts[0] * 1.2 < counts[1] < counts[2] / 1.2
    assert len(small.labels) <= len(large.labels)


def test_the_legend_holds_only_what_appears(run):
    printed = run.pdf("map", "--sea", "none", "--title", "Dry")
    assert not any(word in printed.text.split() for word in ("city", "village", "bridge", "marsh", "track", "ruin"))
    data = run.data("map", "--for", "gm")
    kinds = {feature["properties"].get("site", feature["properties"]["kind"]) for feature in data["features"]}
    legend = run.pdf("map", "--for", "gm").texts[0].split()
    for kind in ("city", "town", "village", "fort", "ruin", "dungeon", "nexus", "shrine", "tower", "barrow", "wreck"):
        assert (kind in legend) == (kind in kinds)


def test_a_name_with_no_room_is_keyed_and_printed_whole(run, drawn):
    place = next(f["properties"]["name"] for f in run.data("map")["features"] if f["properties"]["kind"] == "village")
    long = "Llanfair-under-the-White-Hazel-by-the-Rapid-Whirlpool" * 3
    printed, chart = drawn("--rename", f"{place}={long}")
    assert long in dict(chart.keyed).values()
    assert printed.says(long)
    assert_legible(printed, chart)


def test_names_can_be_searched_for(drawn):
    printed, chart = drawn()
    assert [label.name for label in chart.labels if not printed.says(label.name)] == []


def test_a_title_is_set_smaller_for_its_width_and_not_for_its_number_of_letters(run):
    def size(title):
        letters = run.pdf("map", "--region", "6x6", "--landscape", "--title", title).letters()
        return next(letter.size for letter in letters if letter.char == "Ж")

    assert size("Ж" + " illi" * 9) > 1.3 * size("Ж" + " WWWW" * 6)


@pytest.mark.parametrize(
    ("name", "rows"),
    [
        ("WWWW ill illillill", ["WWWW", "ill illillill"]),
        ("The Black Sea", ["The Black", "Sea"]),
        ("Wolfwood", None),
    ],
)
def test_a_name_is_broken_where_that_leaves_it_narrowest(name, rows):
    assert labels.in_two(Fonts(), name, "italic") == rows


def test_the_gazetteers_picture_has_the_greatest_place_in_the_middle_and_drops_the_least():
    stops = plan.prospect(120, 44, 1, ["city", "town", "village", "fort"], road=True).stops
    assert [(stop.kind, stop.x) for stop in stops] == [("town", 20), ("city", 60), ("village", 100)]
    assert [len(stop.trees) for stop in stops] == [3, 3, 0]


def test_maps_to_browse_fill_their_columns_unless_that_would_outgrow_the_page():
    assert plan.browsing(9, 1, 540, 720, gap=9) == (3, 174)
    assert plan.browsing(2, 6, 540, 720, gap=9) == (2, 570)
