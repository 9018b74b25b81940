"""A town agrees with its map, is built soundly, and keeps its trouble from the players."""

import json
import math
import re
from collections import Counter
from itertools import combinations
from pathlib import Path

import pytest
import shapely

import handbill
from handbill.kit.dice import Dice
from handbill.sheets.town.art.plan import planned
from handbill.sheets.town.art.tools import angle_of, turn, widened
from handbill.sheets.town.options import Options
from handbill.sheets.town.rules import roll
from handbill.world import towns
from handbill.world.making import make_world
from making import built, campaign
from map_seeds import SEEDS
from reading import assert_printable

SOME_SEEDS = SEEDS[: max(2, len(SEEDS) // 10)]


def rolled(seed="a", sheet="town", edition="gm", **options):
    return handbill.make(sheet, seed=seed, edition=edition, printing=False, **options).data


def gazetteer(seed="a", **options):
    return rolled(seed, "map", **options)["gazetteer"]


def bearing(start, shape):
    (x, y), (a, b) = shapely.shortest_line(shapely.Point(start), shape).coords
    return math.degrees(math.atan2(b - y, a - x))


def assert_soundly_built(plan, town):
    ground, plots = plan.ground, [shapely.Polygon(house.footprint) for house in plan.houses]
    assert sorted(one.number for one in plan.landmarks) == [spot.number for spot in town.spots] and len(plots) > 2
    assert not any((a.box & b.box).area for a, b in combinations(plan.landmarks, 2))
    feet = [
        shapely.Point(one.x, one.y - 3).buffer(3)
        for one in plan.landmarks
        if town.spots[one.number - 1].role != "market"
    ]
    assert not shapely.intersects(plots + feet, ground.water | plan.paved).any()
    assert not shapely.intersects(plots, shapely.union_all([one.box for one in plan.landmarks])).any()
    assert shapely.STRtree(plots).query(plots, "intersects").shape[1] == len(plots)
    assert plan.paved.geom_type == "Polygon" and all(
        plan.paved.contains(road.interpolate(330)) for road in ground.roads
    )
    assert ((plan.paved & ground.water) - shapely.union_all(ground.bridges)).area < 1


@pytest.mark.parametrize("seed", SOME_SEEDS)
def test_every_settlement_agrees_with_its_map_and_is_built_soundly(seed):
    world, people = make_world(Options(), Dice(seed, "map")), Counter()
    for listing in world.listings:
        town = roll(Options(place=listing.name), Dice(seed, "town"))
        plan = planned(town, lambda words, font, size: len(words) * size * 0.42)
        assert_soundly_built(plan, town)
        assert (town.kind, town.people, town.trade) == (listing.kind, listing.people, listing.trade)
        assert town.trouble.hook == listing.hook or town.trouble.notes == (listing.hook,)
        assert "{" not in repr(town)
        people.update(spot.person for spot in town.spots)

        leaving = [
            shapely.LineString(road.line[:: 1 if road.line[0] == listing.at else -1]).interpolate(0.45)
            for road in world.country.roads
            if listing.at in (road.line[0], road.line[-1])
        ]
        assert len(leaving) == len(town.setting.roads)
        for onward, drawn, road in zip(leaving, plan.ground.roads, town.setting.roads, strict=True):
            assert abs(turn(bearing(listing.at, onward), angle_of(drawn.coords[-1]))) < 35
            assert road.to in {one.name for one in world.listings} - {listing.name}

        true = {river.name: shapely.LineString(river.line) for river in world.country.rivers}
        true |= {
            area.name: shapely.MultiLineString([ring for polygon in area.polygons for ring in polygon])
            for area in world.country.areas_of("sea", "lake")
        }
        beside = {name for name, shape in true.items() if name and shape.distance(shapely.Point(listing.at)) < 0.55}
        assert beside <= {flood.water.name for flood in plan.ground.floods} <= true.keys()
        for flood in plan.ground.floods:
            if true[flood.water.name].distance(shapely.Point(listing.at)) > 0.1:
                most = 100 if flood.line and plan.ground.sea else 65  # it goes round the town to the sea
                assert abs(turn(bearing(listing.at, true[flood.water.name]), angle_of(flood.near))) < most
            assert flood.shape.distance(shapely.Point(0, 0)) < 260
            assert not flood.line or ((flood.line - plan.ground.sea) & shapely.Point(0, 0).buffer(260)).length > 60
    assert max(people.values()) == 1


@pytest.mark.sweep
@pytest.mark.parametrize("paper", ["letter", "a5"])
@pytest.mark.parametrize("kind", ["city", "town", "village", "fort"])
def test_every_name_and_number_is_on_the_plan_and_clear(run, kind, paper):
    place = next(one["name"] for one in gazetteer() if one["kind"] == kind)
    args = "town", "--seed", "a", "--place", place
    printed, data = run.pdf(*args, "--paper", paper), run.data(*args)
    assert len(printed.pages) == 1 + (paper == "a5" and kind in ("city", "town")) and printed.ink(scale=6)[0] < 0.12
    assert all(map(printed.says, [*data["waters"], *(f"To {road['to']}, {road['far']}" for road in data["roads"])]))
    assert all(printed.says(one["name"]) and printed.says(one["person"]) for one in data["places"])
    assert_printable(printed, 18)


def test_every_trouble_reads_whole(monkeypatch):
    for setting in set(towns.SETTINGS) - {"ruined"}:
        for trouble in towns.troubles(setting):
            monkeypatch.setattr(towns, "answering", lambda *_, trouble=trouble: trouble)
            town = roll(Options(kind="village", water="estuary"), Dice("a", "town"))
            assert not re.search(r"[{}]|\b(?i:the the)\b", repr(town)), trouble["hook"]
            assert not re.search(r"\(\d+\)", repr([town.open_talk, town.open_spots]))


def test_the_players_page_holds_no_secret_and_is_the_same_whatever_they_are(run):
    place = gazetteer()[1]["name"]
    args = "town", "--seed", "a", "--place", place
    trouble, before = run.data(*args, "--for", "gm")["trouble"], run.output(*args)
    shown = run.pdf(*args)
    assert not any(map(shown.says, [trouble["truth"][:40], *(one["knows"][:30] for one in trouble["people"])]))
    secrets = (
        "--note",
        f"{place}=The mayor is a rat.",
        "--knows",
        "2=Is a rat.",
        "--add",
        "tower:Rat Spire@0505",
        "--level",
        9,
    )
    assert run.output(*args, *secrets) == before and "trouble" not in run.data(*args)
    assert all(map(run.pdf(*args, *secrets, "--for", "gm").says, ["The mayor is a rat.", "Is a rat."]))


def test_in_no_mans_land_only_the_gm_sees_a_ruin(run):
    place = next(one for one in gazetteer(no_mans_land=True) if one["ruined"])
    args = "town", "--seed", "a", "--no-mans-land", "--place", place["name"]
    gm, players = run.data(*args, "--for", "gm"), run.data(*args)
    assert gm["trouble"]["hook"] == place["hook"] and sum(bool(one["person"]) for one in gm["places"]) == 1
    assert all(one["person"] for one in players["places"]) and "ruin" not in json.dumps(players)
    assert run.pdf(*args, "--for", "gm").says("What is left.") and not run.pdf(*args).says("once of")


def test_the_gm_can_rename_and_add(run):
    was = run.data("town", "--for", "gm")["places"]
    own = next(one for one in was if one["role"] == "own")
    flags = ["--person", f"{own['number']}=Old Peg, witch", "--building", "11=<Den> & {Co}", "--says", "11=Sells maps."]
    printed = run.pdf("town", "--for", "gm", *flags, "--rename", f"{was[1]['person']}=Big Hob")
    assert all(map(printed.says, ["Old Peg, witch", "<Den> & {Co}", "Sells maps.", "Big Hob"]))
    assert not any(re.search(rf"\b{one['person'].split()[0]}\b", printed.text) for one in (own, was[1]))


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--place Nowhere", "is no settlement of this map"),
        ("--place Nowhere --water sea", "the map decides"),
        ("--says 12=Hello", "there is no place 12"),
        ("--building inn=Den", "is no number"),
    ],
)
def test_what_cannot_be_is_refused(run, flags, words):
    assert words in run.refusal("town", "--seed", "a", *flags.split())


def test_a_campaigns_added_place_has_a_plan_its_shops_sellers_and_its_renames(run):
    home = {"add": ["village:Oakby@0610"]}
    reeve = rolled(place="Oakby", **home)["places"][0]["person"]
    world = f'sheet = "map"\nadd = "village:Oakby@0610"\nrename = {{ Oakby = "Home", "{reeve}" = "Old Peg" }}'
    campaign(world, 'sheet = "town"\nplace = "Home"', head="session = 4", seed="a")
    players, gm = built(run)
    sellers = rolled("a/shop/2", "shop", town="Oakby")["sellers"]
    assert players.says("Old Peg") and "Oakby" not in gm.text and all(gm.says(one["name"]) for one in sellers)


def test_its_tables_can_be_edited(run):
    inn = next(one for one in run.data("town")["places"] if one["role"] == "inn")
    text = run.output("tables", "town", seeded=False).decode()
    Path("own.md").write_text(text.replace(f"| {inn['name']} ", "| The Mud Room "), "utf-8")
    assert inn | {"name": "The Mud Room"} in run.data("town", "--tables", "own.md")["places"]


def test_a_half_true_rumour_says_what_is_wrong_and_that_can_be_edited(run):
    def half_true(*flags):
        rumours = run.data("town", "--for", "gm", *flags)["trouble"]["rumours"]
        return next(one["truth"] for one in rumours if one["truth"].startswith("half true"))

    though = half_true().removeprefix("half true: ")
    assert run.pdf("town", "--for", "gm").says(f"(half true: {though})")
    text = run.output("tables", "town", seeded=False).decode()
    for own, printed in ((though, f"half true: {though}"), ("it is dye", "half true: it is dye"), ("", "half true")):
        Path("own.md").write_text(text.replace(f"| {though} ", f"| {own} "), "utf-8")
        assert half_true("--tables", "own.md") == printed


def test_a_thin_field_shrinks_to_a_shape_that_can_be_cut_from_it():
    field = shapely.from_wkt(
        "POLYGON ((-23.51036259105042 35.50677958602606, -17.15072372480643 37.91311423011782, 22.35172513168431 "
        "38.49890066774473, 29.57106781186548 35.57106781186548, 43.76902008136828 20.64161200481307, 24.5 "
        "16.67026687792217, 24.5 26.5, 22.5 28.5, -17.00244885649074 27.9142135623731, -17.00244885649074 "
        "4.08578643762691, -11.38581751926214 3.62579220369469, -8.6663049489122 -6.94864896352923, -5.25 "
        "-9.77536901684819, -5.25 -13.46108537779879, -10.5 -15.78990145147647, -10.5 -3.5, -12.5 -1.5, "
        "-25.51111944099801 -1.69294341306711, -39.53156227547945 21.77432271365832, -23.51036259105042 "
        "35.50677958602606)) "
    )
    inner = widened(field, -5)
    assert inner.is_valid and (field - inner).area == pytest.approx(field.area - inner.area)
