"""The survey's rules, read from the GeoJSON."""

from itertools import combinations
from math import sqrt
from statistics import mean, stdev

import pytest
import shapely
from shapely.geometry import shape

import handbill
from map_seeds import FOR_THE_ODDS, SEEDS

KINDS = {
    "land",
    "sea",
    "lake",
    "chain",
    "river",
    "forest",
    "wasteland",
    "road",
    "city",
    "town",
    "village",
    "fort",
    "site",
}
PLACES = ("city", "town", "village", "fort")


def rolled(seed, **options):
    return handbill.make("map", seed=seed, edition="gm", **options).data


def features(data, *kinds):
    return [feature for feature in data["features"] if feature["properties"]["kind"] in kinds]


def shapes(data, *kinds):
    return [shape(feature["geometry"]) for feature in features(data, *kinds)]


def union(data, *kinds):
    return shapely.union_all(shapes(data, *kinds))


@pytest.fixture(scope="module", params=[(seed, literal) for seed in SEEDS for literal in (False, True)], ids=str)
def data(request):
    return rolled(request.param[0], literal=request.param[1])


def test_the_survey_keeps_its_rules(data):
    land, sea, frame = union(data, "land"), union(data, "sea"), shapely.box(*data["bbox"])
    assert {feature["properties"]["kind"] for feature in data["features"]} <= KINDS
    assert all(thing.is_valid and frame.covers(thing) for thing in shapes(data, *KINDS))
    assert land.area + sea.area == pytest.approx(12 * 16, abs=0.3)

    rivers, chains = shapes(data, "river"), union(data, "chain")
    for index, (river, feature) in enumerate(zip(rivers, features(data, "river"), strict=True)):
        joins = shapely.union_all(rivers[:index]) if feature["properties"]["tributary"] else sea
        assert shapely.Point(river.coords[0]).distance(joins) < 0.01
        assert river.is_simple
        assert (river - land).length < 0.25
        assert river.distance(chains) > 0.97
    for first, second in combinations(rivers, 2):
        assert ((first & second) - shapely.Point(second.coords[0]).buffer(1e-4)).is_empty

    dry = land - union(data, "lake")
    assert all(dry.contains(place) for place in shapes(data, *PLACES))
    assert all((thing - dry).length < 0.01 for thing in shapes(data, "road"))
    assert all((thing - land.buffer(0.06)).area < 0.01 for thing in shapes(data, "forest", "wasteland"))
    guarded = union(data, "city", "town", "village")
    assert all(fort.distance(guarded) <= 2 for fort in shapes(data, "fort"))
    for site in features(data, "site"):
        assert sea.contains(shape(site["geometry"])) == (site["properties"]["site"] in ("wreck", "reef", "lair"))

    # Well-watered land is waste only where chains wall it off, and parched land always is.
    green, waste = union(data, "forest", "river"), union(data, "wasteland")
    assert (land - green.buffer(3.2) - waste.buffer(0.1) - union(data, "lake")).area < 0.3


def test_roads_join_all_places_that_share_a_shore(data):
    networks = shapely.get_parts(shapely.union_all([road.buffer(0.001) for road in shapes(data, "road")]))
    walkable = shapely.get_parts((union(data, "land") - union(data, "lake")).buffer(-0.42).buffer(0.3))
    for ground in walkable:
        places = [place for place in shapes(data, *PLACES) if ground.contains(place)]
        assert len(places) < 2 or any(all(network.contains(place) for place in places) for network in networks)
    roads = shapes(data, "road")
    assert all((a & b).length < 0.01 for a, b in combinations(roads, 2))  # a shared trunk is drawn once
    crossings = shapely.get_parts(union(data, "road") & union(data, "river"))
    assert all(point.is_empty or point.distance(shapely.MultiPoint(data["bridges"])) < 0.13 for point in crossings)


def test_nothing_is_named_or_said_twice(data):
    names = [data["name"], *(name for f in data["features"] if (name := f["properties"].get("name")))]
    said = [entry[key] for entry in data["gazetteer"] for key in ("hook", "trade")]
    said += [site["properties"]["note"] for site in features(data, "site")]
    assert len(set(names)) == len(names)
    assert len(set(said)) == len(said)
    assert {entry["name"] for entry in data["gazetteer"]} == {f["properties"]["name"] for f in features(data, *PLACES)}


@pytest.mark.parametrize("seed", SEEDS)
def test_a_poor_map_is_rolled_again_and_the_log_says_so(seed):
    data = rolled(seed)
    assert features(data, "sea")
    assert sum(not river["properties"]["tributary"] for river in features(data, "river")) >= 3
    assert len(features(data, "forest")) >= 2
    assert len(features(data, *PLACES)) >= 5
    assert union(data, "wasteland").area / union(data, "land").area < 0.36
    steps = [entry["step"] for entry in data["log"]]
    assert steps.count("tries") == data["tally"]["tries"] - 1
    assert set(steps) - {"tries"} == {"mountains", "seas", "rivers", "forests", "wasteland", "settlements", "sites"}
    assert (data == rolled(seed, literal=True)) == (data["tally"]["tries"] == 1)


def test_the_dice_fall_as_the_rules_say():
    tallies = [rolled(f"odds-{number}", literal=True)["tally"] for number in range(FOR_THE_ODDS)]
    samples = {
        5.5: [tally["mountain_dice"] for tally in tallies],
        2: [segments for tally in tallies for segments in tally["chain_segments"]],
        1 / 16: [not tally["wet_corners"] for tally in tallies],
        6: [mouths for tally in tallies for mouths in tally["mouths_rolled"]],
        12.5: [tally["site_dice"] for tally in tallies],
    }
    for expected, sample in samples.items():
        assert abs(mean(sample) - expected) < 4 * stdev(sample) / sqrt(len(sample)), expected


def test_roads_use_the_passes():
    at_a_pass = elsewhere = 0
    for data in map(rolled, SEEDS):
        passes = shapely.MultiPoint([at for chain in features(data, "chain") for at in chain["properties"]["passes"]])
        long = shapely.union_all([shape(c["geometry"]) for c in features(data, "chain") if c["properties"]["passes"]])
        for point in shapely.get_parts(union(data, "road") & long):
            at_a_pass += point.distance(passes) < 0.6
            elsewhere += point.distance(passes) >= 0.6
    assert at_a_pass > 2 * elsewhere


def test_a_larger_region_drops_more_dice():
    usual, large = (rolled("test", literal=True, region=region)["tally"] for region in ("12x16", "24x32"))
    assert large["mountain_dice"] == 4 * usual["mountain_dice"]
    assert large["site_dice"] == 4 * usual["site_dice"]


@pytest.mark.parametrize(
    ("typed", "wet"),
    [("nw", [(0, 16)]), ("south", [(0, 0), (12, 0)]), ("North-East,sw", [(0, 0), (12, 16)]), ("none", [])],
)
def test_the_wet_corners_can_be_chosen(typed, wet):
    sea = union(rolled("test", sea=typed), "sea")
    assert [corner for corner in [(0, 0), (12, 0), (0, 16), (12, 16)] if sea.intersects(shapely.Point(corner))] == wet


STEPS = {
    "mountains": ("chain",),
    "seas": ("land", "sea"),
    "rivers": ("river", "lake"),
    "forests": ("forest",),
    "wasteland": ("wasteland",),
    "settlements": PLACES,
    "sites": ("site",),
}


@pytest.mark.parametrize("step", STEPS)
def test_rolling_a_step_again_changes_no_earlier_one(step):
    first, second, third = (rolled("9", reroll=again) for again in (None, step, f"{step}=2"))
    for earlier in list(STEPS)[: list(STEPS).index(step)]:
        assert features(first, *STEPS[earlier]) == features(second, *STEPS[earlier]) == features(third, *STEPS[earlier])
    assert features(first, *STEPS[step]) != features(second, *STEPS[step]) != features(third, *STEPS[step])
