"""The two editions, the gazetteer and the hex key all tell of one map."""

import re
from collections import Counter, defaultdict

import pytest
import shapely

import handbill
from handbill.sheets.map.art import page
from handbill.world.lattice import Lattice
from map_seeds import SEEDS

TREES = {"oak", "pine", "poplar", "thorn"}
PEAKS = {"summit", "peak", "crag", "tor"}
SHOWN_BY = {
    "mountains": PEAKS,
    "hills": {*PEAKS, "hill", "knoll"},
    "forest": TREES,
    "marsh": {"reeds"},
    "wasteland": {"dune", "grit", "mesa", "stones", "heather", "cracks", "snag"},
}
HEXES = Lattice.over((12, 16), 1, True)


@pytest.fixture
def chart_of(monkeypatch):
    charts = []

    class Watched(page.Chart):
        def __init__(self, *args):
            super().__init__(*args)
            charts.append(self)

    monkeypatch.setattr(page, "Chart", Watched)
    return lambda seed, edition, **options: (
        handbill.make("map", seed=seed, edition=edition, **options).pages and charts[-1]
    )


def names_on(chart):
    keys = {letter for letter, _ in chart.keyed}
    return {label.name for label in chart.labels} - keys | {name for _, name in chart.keyed}


def scenery(chart):
    for stamp in (stamp for layer in chart.scenery.values() for stamp in layer):
        yield stamp.symbol[:-1], (stamp.x / chart.w * 12, (2 * stamp.y + stamp.box[1]) / 3 / chart.h * 16)


@pytest.mark.parametrize(("number", "seed"), list(enumerate(SEEDS)))
def test_both_editions_have_the_same_names_in_the_same_spots_and_all_that_is_cited(chart_of, number, seed):
    options = {"paper": ("letter", "a5", "a4")[number % 3], "grid": ("none", "hex")[number % 2], "reveal": [2]}
    players, gm = (chart_of(seed, edition, **options) for edition in ("players", "gm"))
    assert [(label.name, label.boxes) for label in players.labels] == [(label.name, label.boxes) for label in gm.labels]
    data, key = (handbill.make(sheet, seed=seed, edition="gm", printing=False).data for sheet in ("map", "hexes"))
    text = " ".join(
        [*(one["where"] + one["hook"] for one in data["gazetteer"]), *(one["words"] for one in key["hexes"])]
    )
    every = {f["properties"].get("name") for f in (*data["features"], *data["marshes"])} - {None}
    assert {name for name in every if re.search(rf"\b{name.removeprefix('The ')}\b", text)} <= names_on(players)


@pytest.mark.parametrize("seed", SEEDS[:3])
@pytest.mark.parametrize("options", [{"unexplored": True}, {"no_mans_land": True}])
def test_the_gms_map_has_every_name_of_the_players(chart_of, seed, options):
    players, gm = (chart_of(seed, edition, paper="letter", **options) for edition in ("players", "gm"))
    assert names_on(players) <= names_on(gm)
    spots = [{(label.name, tuple(label.boxes)) for label in chart.labels} for chart in (players, gm)]
    assert "unexplored" in options or spots[0] <= spots[1]


@pytest.mark.parametrize("seed", SEEDS)
def test_each_hex_shows_its_terrain_and_nearly_all_their_numbers(chart_of, seed):
    chart, drawn = chart_of(seed, "players", paper="a4", grid="hex"), defaultdict(Counter)
    for kind, at in scenery(chart):
        drawn[HEXES.number_at(at)][kind] += 1
    land = [
        h for h in handbill.make("hexes", seed=seed, edition="gm").data["hexes"] if h["terrain"] not in ("sea", "lake")
    ]
    signed = {HEXES.number_at(place.at) for place in chart.country.places}
    bare = [h for h in land if h["terrain"] != "plains" and not SHOWN_BY[h["terrain"]] & drawn[h["number"]].keys()]
    boxes = (box for label in chart.labels for box in label.boxes)
    lettered = {HEXES.number_at(((a + c) / 2 / chart.w * 12, (b + d) / 2 / chart.h * 16)) for a, b, c, d in boxes}
    unexplained = {h["number"] for h in bare} - signed
    assert len(unexplained) <= 5 and len(unexplained - lettered) <= 2  # names may fill a hex
    plains = [drawn[h["number"]] for h in land if h["terrain"] == "plains"]
    assert not any(one["summit"] or sum(one[tree] for tree in TREES) > 16 for one in plains)  # 40% may be wood

    numbers = {number.words: number for number in chart.numbers}
    assert sum(h["number"] in numbers for h in land) > 0.85 * len(land)
    cell = chart.h / HEXES.size[1]
    rises = {round(one.y - HEXES.middle(*HEXES.cell_numbered(words))[1] * cell, 2) for words, one in numbers.items()}
    assert len(rises) == 1
    for box in chart.furniture.values():
        under = {
            h["number"]
            for h in land
            for x, y in [HEXES.middle(*HEXES.cell_numbered(h["number"]))]
            if box[0] < x * cell < box[2] and box[1] < y * cell < box[3]
        }
        assert not under - {h["number"] for h in land if "coast" in h["words"]}


def test_the_frame_numbers_every_column_and_row(run):
    words = run.pdf("map", "--grid", "hex", "--for", "players").text.split()
    assert [words.count(f"{number:02}") for number in (1, 14, 15, 16, 17)] == [4, 4, 2, 2, 0]


def test_a_fort_in_a_wood_among_hills_has_trees_by_it(chart_of):
    chart = chart_of("heron-lantern-brine-abbey-thorn", "gm", paper="a4", grid="hex")
    x, y = next(place.at for place in chart.country.places if place.name == "Bexden Watch")
    assert sum(kind in TREES and (a - x) ** 2 + (b - y) ** 2 < 1.2 for kind, (a, b) in scenery(chart)) >= 5
    assert {"The Grey Weald", "The Silent Wood", "Foxwood"} <= names_on(chart)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_range_bends_and_has_spurs_within_its_own_ground(seed):
    country = handbill.roll("map", seed=seed).edition("gm")._rolled.country
    for chain in country.chains:
        surveyed = shapely.MultiLineString(chain.parts)
        assert surveyed.buffer(1).contains(shapely.MultiLineString(chain.crests))
        assert all(surveyed.buffer(1.3).contains(shapely.LineString(spur)) for spur in chain.spurs)
        assert surveyed.length < 4 or not surveyed.buffer(0.15).contains(shapely.MultiLineString(chain.crests))
    assert any(chain.spurs for chain in country.chains) or sum(len(c.crests[0]) for c in country.chains) < 30
    looks = [place.look % 5 for place in country.places if place.kind == "city"]
    assert len(set(looks)) == min(5, len(looks))


def test_the_gazetteer_and_a_journey_each_say_whose_pace_it_is(run):
    trip = (
        "journey",
        "--seed",
        "heron-lantern-brine-abbey-thorn",
        "--from",
        "Alderfield",
        "--to",
        "Shepton",
        "--for",
        "gm",
    )
    assert run.pdf("map", *trip[1:3], "--for", "gm").says("Travelling light, at 18 miles a day.")
    assert run.pdf(*trip).says("Laden and by horse, you make 15 miles a day")
    assert run.pdf(*trip).says("The gazetteer’s days are for 18 miles") and not run.pdf(*trip, "--pace", "18mi").says(
        "gazetteer’s days"
    )
