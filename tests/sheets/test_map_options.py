"""The map's options and secrets, through the command."""

import codecs
import io
import json
import re
from xml.etree import ElementTree

import pytest
import shapely
from PIL import Image
from shapely.geometry import shape

from handbill.kit.dice import Dice
from handbill.world.names import Namer, is_rude
from handbill.world.options import FLAVOURS

WORDS = "Kiruna Kalix Pajala Muonio Kittila Kolari Inari Ivalo Salla Kemi Tornio Oulu Kajaani Kuusamo Ranua Simo Pello"


def properties(data, *kinds):
    return [f["properties"] for f in data["features"] if not kinds or f["properties"]["kind"] in kinds]


def names(data, *kinds):
    return [found["name"] for found in properties(data, *kinds) if "name" in found]


def test_the_land_is_the_same_on_every_paper_style_and_edition(run):
    whole = run.data("map", "--for", "gm")["features"]
    other = run.data("map", "--paper", "a5", "--style", "colour", "--grid", "hex", "--unit", "10km", "--bare")
    assert other["features"] == [feature for feature in whole if feature["properties"]["kind"] != "site"]


def test_the_players_map_has_no_trace_of_the_sites(run):
    assert run.output("map") == run.output("map", "--reroll", "sites")
    assert run.output("map", "--for", "gm") != run.output("map", "--for", "gm", "--reroll", "sites")
    assert not {"gazetteer", "log", "tally", "travel"} & run.data("map").keys()


def test_the_gms_edition_keys_every_site_and_lists_every_place(run):
    data, printed = run.data("map", "--for", "gm"), run.pdf("map", "--for", "gm")
    sites = properties(data, "site")
    assert [site["number"] for site in sites] == list(range(1, data["tally"]["site_dice"] + 1))
    assert all(printed.says(f"{site['number']} {site['name']}. {site['note']}") for site in sites)
    assert all(str(site["number"]) in re.findall(r"\d+", printed.texts[0]) for site in sites)
    assert all(printed.says(entry["hook"]) for entry in data["gazetteer"])


def test_the_roll_log_is_printed_on_request(run):
    log = run.data("map", "--for", "gm")["log"]
    printed = run.pdf("map", "--for", "gm", "--log")
    assert all(printed.says(entry["result"]) for entry in log)
    assert not run.pdf("map", "--for", "gm").says("Dice to drop")


def test_travel_days_are_no_shorter_than_the_crow_flies_and_follow_the_pace(run):
    data = run.data("map", "--for", "gm")
    at = {f["properties"].get("name"): shape(f["geometry"]) for f in data["features"]}
    travel, slow = data["travel"], run.data("map", "--for", "gm", "--pace", "6mi")["travel"]
    assert len(travel["places"]) >= 5
    for start, row, slow_row in zip(travel["places"], travel["days"], slow["days"], strict=True):
        for end, days, slow_days in zip(travel["places"], row, slow_row, strict=False):
            assert slow_days >= at[start].distance(at[end]) - 0.25
            assert days == pytest.approx(slow_days / 3, abs=0.35)


def test_renaming_changes_one_name_and_nothing_else(run):
    before = run.data("map", "--for", "gm")
    old = names(before, "city", "town")[0]
    after = run.data("map", "--for", "gm", "--rename", f"{old.upper()}=Port {{other}}")
    assert json.dumps(after) == json.dumps(before).replace(old, "Port {other}")
    assert run.pdf("map", "--rename", f"{old}=Zürich").says("Zürich")


def test_a_bad_rename_is_refused_with_the_nearest_name(run):
    first, second = names(run.data("map"), "village")[:2]
    assert f"Did you mean '{first}'?" in run.refusal("map", "--seed", "test", "--rename", f"{first}x=Home")
    assert "two things would be called" in run.refusal("map", "--seed", "test", "--rename", f"{first}={second}")


def test_flavours_change_the_names_and_not_the_land(run):
    maps = [run.data("map", "--flavour", flavour) for flavour in FLAVOURS]
    assert len({tuple(names(data, "village")) for data in maps}) == len(FLAVOURS) >= 4
    assert len({json.dumps([feature["geometry"] for feature in data["features"]]) for data in maps}) == 1


@pytest.mark.parametrize("flavour", FLAVOURS)
def test_hundreds_of_names_are_all_different_clean_and_sayable(flavour):
    namer = Namer(flavour, ())
    made = [namer.name("town", Dice("names", str(number))) for number in range(250)]
    assert len(set(made)) == len(made)
    assert [name for name in made if is_rude(name) or re.search(r"[^aeiouy]{6}|(.)\1\1", name.lower())] == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_names_in_the_manner_of_the_users_list(run, tmp_path, encoding):
    (tmp_path / "north.txt").write_text("# From Lapland\r\n" + WORDS.replace(" ", "\r\n"), encoding=encoding)
    made = names(run.data("map", "--names", "north.txt"), "city", "town", "village")
    sounds = re.compile("[aeiouy]+|[^aeiouy ]+")
    assert made and not set(made) & set(WORDS.split())
    assert set(sounds.findall(" ".join(made).lower())) <= set(sounds.findall(WORDS.lower()))


def test_a_list_that_tempts_rude_names_gives_none(run, tmp_path):
    rude = codecs.decode("fuvg", "rot13")
    (tmp_path / "rude.txt").write_text(f"{WORDS} {rude}ala ka{rude}o {rude}una mu{rude}i")
    assert not any(rude in name.lower() for name in names(run.data("map", "--for", "gm", "--names", "rude.txt")))


def test_no_mans_land_is_the_gms_secret(run):
    assert run.output("map", "--no-mans-land") == run.output("map", "--unit", "12mi")
    assert run.data("map", "--no-mans-land") == run.data("map", "--unit", "12mi")
    data = run.data("map", "--no-mans-land", "--for", "gm")
    belt = data["no_mans_land"]
    first, second = map(shapely.LineString, belt["edges"])
    assert first.distance(second) * 12 * 1.609 > 100
    assert first.bounds[0] == 0 and first.bounds[2] == 12
    emptied = shapely.Polygon([*first.coords, *reversed(second.coords)])
    places = [f for f in data["features"] if f["properties"]["kind"] in ("city", "town", "village", "fort")]
    assert any(place["properties"].get("ruined") for place in places)
    assert all(emptied.contains(shape(f["geometry"])) == f["properties"].get("ruined", False) for f in places)
    printed = run.pdf("map", "--no-mans-land", "--for", "gm")
    assert len(belt["encounters"]) == 6
    assert all(map(printed.says, [*belt["encounters"], *(loner["note"] for loner in belt["loners"])]))


def test_unexplored_country_is_left_out_of_the_players_data(run):
    whole, known = run.data("map"), run.data("map", "--unexplored")
    drawn = shapely.union_all([shape(feature["geometry"]) for feature in known["features"]])
    assert 0.3 < drawn.area / (12 * 16) < 0.5
    hidden = set(names(whole)) - set(names(known))
    printed = run.pdf("map", "--unexplored")
    assert hidden and not any(map(printed.says, hidden))
    assert printed.ink()[0] < run.pdf("map").ink()[0] * 0.8
    assert run.data("map", "--unexplored", "--for", "gm")["features"] == run.data("map", "--for", "gm")["features"]


def test_an_overlay_is_numbered_and_states_its_scale(run):
    printed = run.pdf("map", "--grid", "hex", "--unit", "10km")
    assert printed.says("One hex is 10 km")
    assert len(set(re.findall(r"[01]\d[01]\d", printed.text))) > 100


def test_the_gazetteer_gives_the_cell_that_each_place_is_in(run):
    printed = run.pdf("map", "--grid", "square", "--cell", "12mi", "--for", "gm")
    for entry in run.data("map", "--for", "gm")["gazetteer"]:
        x, y = entry["at"]
        cells = {f"{int((x + dx) / 2) + 1:02}{int((16 - y + dy) / 2) + 1:02}" for dx in (0, -0.01) for dy in (0, -0.01)}
        assert any(printed.says(f"{entry['name']}. ({cell})") for cell in cells)


def test_hexes_lie_on_the_land_alike_on_paper_and_on_screen(run):
    paper, screen = (
        run.pdf("map", "--grid", "hex", *flags, "--format", "pdf") for flags in (["--bare"], ["--px-per-cell", 100])
    )
    (a, b), (c, d) = paper.pages[0].get_size(), screen.pages[0].get_size()
    assert a / b == pytest.approx(c / d, abs=0.001)


def test_a_bare_map_fills_its_page_and_its_svg_has_named_layers(run):
    printed = run.pdf("map", "--bare", "--paper", "6x20in", "--for", "gm")
    assert [page.get_size() for page in printed.pages] == [(432, 576)]
    assert not printed.says("copy")
    root = ElementTree.fromstring(run.output("map", "--bare", "--format", "svg"))
    layers = {group.get("{http://www.inkscape.org/namespaces/inkscape}label") for group in root.iter()}
    assert {"Coast", "Rivers", "Roads", "Forests", "Mountains", "Places", "Labels"} <= layers
    assert "Sites" not in layers


@pytest.mark.parametrize(
    ("flags", "pixels", "grid"),
    [
        ("--px-per-cell 70", (840, 1120), "12 columns × 16 rows of squares"),
        ("--px-per-cell 51 --grid square --cell 5mi", (714, 969), "14 columns × 19 rows of squares"),
        ("--px-per-cell 100 --grid hex", (1241, 1650), "14 columns × 16 rows of flat-topped hexes"),
    ],
)
def test_a_picture_for_a_virtual_tabletop_has_whole_cells(run, flags, pixels, grid):
    result = run("map", "--seed", "test", *flags.split(), "-o", "-")
    assert Image.open(io.BytesIO(result.out)).size == pixels
    assert grid in result.err


def test_browsing_prints_seeds_that_give_those_maps(run, tmp_path):
    offered = run.data("map", "--browse", 12, "--flavour", "norse")["maps"]
    printed = run.pdf("map", "--browse", 12, "--flavour", "norse")
    assert len(printed.pages) == 1
    assert len({one["seed"] for one in offered if printed.says(one["seed"])}) == 12
    assert run.data("map", "--seed", offered[5]["seed"], "--flavour", "norse")["name"] == offered[5]["name"]
    assert "Use --for gm" in run.refusal("map", "--browse", 2, "--for", "players")
    run("map", "--browse", 2)
    assert [path.name for path in (tmp_path / "output").iterdir()] == ["map-gm.pdf"]


@pytest.mark.parametrize(
    ("flags", "remedy"),
    [
        ("--region 49x10", "each 4 to 48"),
        ("--sea middle", "Give nw, ne, se, sw"),
        ("--reroll forrests", "Did you mean 'forests'?"),
        ("--unit far", "as in 6mi or 10km"),
        ("--no-mans-land --unit 1mi", "longer --unit"),
        ("--cell 90mi", "4 to 85 cells"),
        ("--names nowhere.txt", "Check the file’s name"),
        ("--px-per-cell 70 --dpi 300", "Drop --dpi"),
        ("--browse 4 --bare", "Choose a seed first"),
    ],
)
def test_mistakes_name_their_remedy(run, flags, remedy):
    assert remedy in run.refusal("map", *flags.split())


@pytest.mark.parametrize(
    "flags",
    [["--no-mans-land"], ["--unexplored"], ["--sea", "north"], ["--flavour", "norse"], ["--reroll", "rivers"]],
)
def test_a_map_owes_nothing_to_the_one_rolled_before_it(run, flags):
    def rolled(seed, *more):
        return run.data("map", "--for", "gm", "--seed", seed, *more)

    rolled("another")
    fresh = rolled("again", *flags)
    assert rolled("again", *flags) == fresh
    plain = rolled("again")
    assert rolled("again", *flags) == fresh
    rolled("another")
    assert rolled("again") == plain
