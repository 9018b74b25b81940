"""Changes to a world: each does what it says, and whatever it does not touch is the same."""

import json
import random
import re
from pathlib import Path

import pytest
import shapely

import handbill
from map_seeds import SEEDS

PLACES = ("city", "town", "village", "fort")
REDCOTE = ("--seed", "heron-lantern-brine-abbey-thorn")


def rolled(seed, sheet="map", edition="gm", **changes):
    return handbill.make(sheet, seed=seed, edition=edition, printing=False, **changes).data


def named(data, *kinds):
    return {f["properties"]["name"]: f for f in data["features"] if f["properties"]["kind"] in kinds}


def roads(data):
    return [f["geometry"]["coordinates"] for f in data["features"] if f["properties"]["kind"] == "road"]


def network(data):
    return shapely.MultiLineString(roads(data))


def all_but(data, name):
    """The features and notes that have nothing to do with it, and that are not roads."""
    kept = [one for one in (*data["features"], *data["gazetteer"]) if one.get("properties", {}).get("kind") != "road"]
    return [one for one in kept if name not in json.dumps(one, ensure_ascii=False)]


def empty_plains(seed, chance):
    hexes = rolled(seed, "hexes")["hexes"]
    inland = [h["number"] for h in hexes if h["terrain"] in ("plains", "forest") and not h["standing"]]
    for number in chance.sample(inland, len(inland)):
        try:
            rolled(seed, add=[f"village:Quillby@{number}"])
        except handbill.HandbillError:
            continue
        return number
    raise AssertionError


@pytest.fixture(params=SEEDS)
def world(request):
    return request.param, rolled(request.param), random.Random(request.param)


def test_an_added_place_has_a_road_and_a_hook_and_moves_nothing(world):
    seed, before, chance = world
    number = empty_plains(seed, chance)
    after = rolled(seed, add=[f"village:Quillby@{number}"])
    assert all_but(after, "Quillby") == all_but(before, "Quillby")
    assert network(after).buffer(0.002).contains(network(before))
    hooks = {one["name"]: one["hook"] for one in after["gazetteer"]}
    assert list(hooks.values()).count(hooks["Quillby"]) == 1 and "{" not in hooks["Quillby"]
    key, was = (rolled(seed, "hexes", **changes) for changes in ({"add": [f"village:Quillby@{number}"]}, {}))
    assert [h["number"] for h in key["hexes"] if any(one["name"] == "Quillby" for one in h["standing"])] == [number]
    assert key["tables"] == was["tables"]
    assert [h["number"] for h, old in zip(key["hexes"], was["hexes"], strict=True) if h["find"] != old["find"]] in (
        [],
        [number],
    )
    at = named(after, "village")["Quillby"]["geometry"]["coordinates"]
    land = next(
        one
        for f in after["features"]
        if f["properties"]["kind"] == "land"
        for one in shapely.get_parts(shapely.geometry.shape(f["geometry"]))
        if one.contains(shapely.Point(at))
    )
    if land.intersects(network(before)):
        assert any(at in (road[0], road[-1]) for road in roads(after))


@pytest.mark.parametrize(("seed", "number"), [("property-67", "0504"), ("property-87", "0503")])
def test_a_place_added_on_a_spit_has_a_road_along_the_shore(seed, number):
    after = rolled(seed, add=[f"village:Quillby@{number}"])
    at = named(after, "village")["Quillby"]["geometry"]["coordinates"]
    land = [shapely.geometry.shape(f["geometry"]) for f in after["features"] if f["properties"]["kind"] == "land"]
    assert shapely.union_all(land).contains(shapely.LineString(next(road for road in roads(after) if at in road)))


def test_a_removed_place_leaves_no_word_and_no_road_to_nowhere(world):
    seed, before, chance = world
    name = chance.choice(list(named(before, *PLACES)))
    after = rolled(seed, remove=[name])
    assert not re.search(rf"\b{name}\b", json.dumps([after, rolled(seed, "hexes", remove=[name])], ensure_ascii=False))
    assert all(one in all_but(after, name) for one in all_but(before, name))
    assert all(road in roads(before) for road in roads(after))
    ends = [end for road in roads(after) for end in (road[0], road[-1])]
    stops = [f["geometry"]["coordinates"] for f in named(after, *PLACES).values()]
    assert [end for end in ends if ends.count(end) == 1 and end not in stops] == []


def test_a_moved_place_keeps_its_size_and_is_told_of_as_it_now_stands(world):
    seed, before, chance = world
    name, number = chance.choice(list(named(before, *PLACES))), empty_plains(seed, chance)
    after, added = rolled(seed, move={name: number}), rolled(seed, add=[f"village:Quillby@{number}"])
    assert all_but(after, name) == all_but(before, name)
    was, now, fresh = (
        next(one for one in data["gazetteer"] if one["name"] == called)
        for data, called in ((before, name), (after, name), (added, "Quillby"))
    )
    assert now["people"] == was["people"] and now["at"] != was["at"]
    assert now["where"] == fresh["where"] or now["at"] != fresh["at"]


@pytest.mark.parametrize("sheet", ["map", "hexes", "journey"])
def test_a_rename_is_only_a_change_of_words(world, sheet):
    seed = world[0]
    name = rolled(seed, "journey")["start"]
    was, now = (
        json.dumps(rolled(seed, sheet, **more), ensure_ascii=False) for more in ({}, {"rename": {name: "Zzyzx"}})
    )
    assert now == re.sub(rf"\b{name}\b", "Zzyzx", was) != was


def test_a_note_and_a_secret_change_leave_the_players_file_as_it_was(world):
    seed, before, chance = world
    site, other, *_ = chance.sample(list(named(before, "site")), 3)
    place = next(iter(named(before, *PLACES)))

    def players(**changes):
        return handbill.make("map", seed=seed, edition="players", paper="a5", reveal=[site], **changes)

    changes = {"note": {place: "A, b; c=d.", site: "Mine."}, "remove": [other], "add": [f"tower:Hush@near {place}"]}
    shown, data = players(), players().data
    assert players(**changes).pdf() == shown.pdf() and players(**changes).data == data
    assert [f["properties"] for f in named(data, "site").values()] == [
        {"kind": "site", "name": site, "site": named(before, "site")[site]["properties"]["site"], "revealed": True}
    ]
    gm = rolled(seed, **changes)
    assert gm["gazetteer"][[one["name"] for one in gm["gazetteer"]].index(place)]["hook"] == "A, b; c=d."
    numbers = {name: f["properties"]["number"] for name, f in named(gm, "site").items()}
    kept = {name: f["properties"]["number"] for name, f in named(before, "site").items() if name != other}
    assert numbers == kept | {"Hush": len(kept) + 2}


def test_exploring_only_ever_adds_and_takes_in_the_road_between(world):
    seed = world[0]
    trip = rolled(seed, "journey")
    one, both = (
        rolled(seed, edition="players", explored=places) for places in ([trip["start"]], [trip["start"], trip["goal"]])
    )
    assert trip["start"] in named(one, *PLACES) and trip["goal"] not in named(one, *PLACES)
    assert named(one, *PLACES).keys() | {trip["goal"]} <= named(both, *PLACES).keys()
    if all(leg["way"] == "road" for leg in trip["legs"]):
        assert rolled(
            seed, "journey", "players", explored=[trip["start"], trip["goal"]], from_=trip["start"], to=trip["goal"]
        )["legs"]


def test_the_home_town_is_added_uncovered_and_found_by_any_of_its_names(run):
    changes = ["--add", "town:Home@0610,label:Boars@7.5,8", "--rename", "Home=Hearth", "--rename", "Hearth=Ashes"]
    page = run.pdf(
        "map", *REDCOTE, *changes, "--unexplored", "--explored", "home,7.5,8", "--explored", "0304", "--for", "players"
    )
    assert page.says("Ashes") and page.says("Boars") and not page.says("Shepton")
    for name in ("Home", "hearth", "ASHES", "0610"):
        assert run.data("journey", *REDCOTE, *changes, "--from", name, "--to", "Shepton")["start"] == "Ashes"


def test_two_places_swap_their_names(run):
    before, after = (
        named(run.data("map", *REDCOTE, *flags), "city")
        for flags in ([], ["--rename", "Shepton=Alderfield,Alderfield=Shepton"])
    )
    assert after["Shepton"]["geometry"] == before["Alderfield"]["geometry"]


def test_a_point_is_in_units_east_and_south(run):
    data = run.data("map", *REDCOTE, "--add", "fort:Keep@4.5,3")
    assert named(data, "fort")["Keep"]["geometry"]["coordinates"] == [4.5, 13]


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ("--add village:Wet@1402", "no village at 1402: it is under water. The nearest that will do is 1"),
        (
            "--add wreck:Dry@0504",
            "no wreck at 0504: that is on land, and this kind of site is at sea. The nearest that will do is",
        ),
        ("--add village:Far@1520", "there is no hex 1520: they run from 0101 to 1416. The nearest is 1416."),
        ("--add village:Far@13,2", "The nearest spot on it is 12,2."),
        ("--add village:Shepton@0504", "'Shepton' is, or was, on this map already"),
        ("--add vilage:Quillby@0504", "Did you mean 'village'?"),
        ("--add Quillby@0504", "needs a kind and a name"),
        ("--add village:Quillby@here", "Give a hex such as 0708"),
        ("--add village:Quillby", "Write it as KIND:NAME@WHERE"),
        ("--move Sheptin@0504", "Did you mean 'Shepton'"),
        ("--remove Hawkwood", "'Hawkwood' is part of the land"),
        ("--reveal Shepton", "'Shepton' is no secret"),
        ("--reveal 17", "nothing on this map is called '17'"),
        ("--explored Nowhere", "nothing on this map is called 'Nowhere'"),
        ("--note Hawkwood=Dark", "Only a place or a site has a note"),
    ],
)
def test_a_change_that_cannot_be_is_refused_with_one_that_can(run, flags, said):
    refusal = run.refusal("map", *REDCOTE, *flags.split())
    assert said in refusal
    if offered := re.search(r"will do is (\d{4})", refusal):
        assert run.data("map", *REDCOTE, *(flags[:-4] + offered[1]).split())


def test_things_cannot_be_placed_by_each_other(run):
    assert "placed by itself" in run.refusal("map", "--add", "town:A@near B", "--add", "town:B@near A")


def test_every_change_is_in_the_recipe(run):
    changes = ["--add", "town:Inn, The@near Shepton", "--move", "Wenwick@4.5,3", "--note", "3=Mine, all; mine=ours."]
    changes += ["--remove", "Holmcombe", "--reveal", "3", "--explored", "4.5,3", "--explored", "Inn\\, The"]
    assert run("map", *REDCOTE, *changes, "--for", "gm", "-o", "gm.pdf").code == 0
    assert run("reprint", "gm.pdf", "-o", "-").out == Path("gm.pdf").read_bytes()
