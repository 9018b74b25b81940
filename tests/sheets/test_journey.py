import json
from functools import cache
from itertools import pairwise
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest
import shapely
from shapely.geometry import shape

import handbill
from handbill.sheets.journey import art, plan
from handbill.sheets.journey.trip import Leg
from handbill.typeset.box import Setting
from handbill.typeset.fonts import Fonts
from handbill.typeset.plate import Plate
from handbill.typeset.theme import Theme
from reading import overlapping

ACROSS = {"from_": "Swancombe", "to": "Penbury"}
TWELVE = [f"Ysolde the {number}th" for number in range(4, 16)]


@cache
def trip(seed="a", edition="gm", **options):
    return handbill.make("journey", seed=seed, edition=edition, **options).data


def games(data):
    return [game["sheet"] for game in data["games"]]


def features(data, *kinds):
    found = [*data["map"]["features"], *data["map"]["marshes"]]
    return shapely.union_all(
        [shapely.make_valid(shape(f["geometry"])) for f in found if f["properties"]["kind"] in kinds]
    )


def test_it_crosses_the_very_map_that_the_seed_gives(run):
    flags = ("--for", "gm", "--sea", "west", "--flavour", "norse", "--region", "14x10", "--reroll", "forests")
    country = run.data("map", *flags)
    del country["handbill"]
    assert run.data("journey", *flags)["map"] == country


def test_by_road_it_keeps_to_the_roads_and_agrees_with_the_gazetteer():
    data = trip(**ACROSS, pace="18mi")
    roads = features(data, "road").buffer(0.005)
    assert all(leg["way"] == "road" and roads.contains(shapely.LineString(leg["line"])) for leg in data["legs"])
    assert data["map"]["travel"]["places"][:2] == ["Swancombe", "Penbury"]
    assert round(2 * data["legs"][-1]["ends"]) / 2 == data["map"]["travel"]["days"][1][0] == 4
    assert data["days"][0]["passes"][0] == "Brockworth"
    assert games(data) == []


@pytest.mark.parametrize(("beast", "pace"), [("camel", 20), ("ox", 4)])
def test_the_beast_sets_the_days(beast, pace):
    data = trip(**ACROSS, beast=beast)
    *full, last = (day["distance"] for day in data["days"])
    assert full == pytest.approx([pace] * len(full), abs=0.1)
    assert 0.1 * pace < last <= 1.1 * pace
    assert sum(full) + last == pytest.approx(data["distance"], abs=0.1)


@pytest.mark.parametrize("seed", ["0", "10"])
def test_off_road_it_cuts_straight_across_the_ground_that_the_map_shows(seed):
    data = trip(seed, off_road=True)
    crow = shapely.LineString(data["ends"])
    assert data["distance"] == pytest.approx(crow.length * 6, abs=0.1)
    for leg in data["legs"]:
        line = shapely.LineString(leg["line"])
        assert crow.buffer(0.005).contains(line)
        assert leg["distance"] / (leg["ends"] - leg["starts"]) == pytest.approx(
            24 if leg["way"] == "boat" else 7.5, rel=0.03
        )
        if leg["ground"] != "open":
            ground = features(data, leg["ground"]).buffer(0.6 if leg["ground"] == "chain" else 0.1)
            assert (line & ground).length > 0.7 * line.length
    assert len(games(data)) >= 3


@pytest.mark.parametrize(
    ("climate", "month", "wanted"),
    [
        ("Moscow", "7", ["desert", "mountain", "forest", "swamp"]),
        ("Singapore", "1", ["desert", "mountain", "jungle", "swamp"]),
        ("Nuuk", "7", ["tundra", "mountain", "forest", "swamp"]),
        ("Moscow", "1", ["tundra", "mountain", "forest", "swamp"]),
    ],
)
def test_the_climate_chooses_the_games(climate, month, wanted):
    assert (
        games(trip("10", from_="Ravenhurst", to="Hetherbridge", off_road=True, climate=climate, month=month)) == wanted
    )


def test_the_weather_is_the_weather_sheets_for_those_dates(run):
    world = ("--for", "gm", "--climate", "Oslo", "--months", "Thaw=20,Yule=3", "--metric")
    days = run.data("journey", *world, "--year", 9, "--month", "Yule", "--day", 2, "--beast", "ox")["days"][:5]
    old, new = (
        run.data("weather", *world, "--year", y, "--month", m)["months"][0]["days"] for y, m in ((9, 2), (10, 1))
    )
    assert [(day["month"], day["date"]) for day in days] == [
        ("Yule", 2),
        ("Yule", 3),
        ("Thaw", 1),
        ("Thaw", 2),
        ("Thaw", 3),
    ]
    assert [day["weather"] for day in days] == [day["weather"] for day in old[1:] + new[:3]]


def test_the_gm_has_the_weather_for_days_lost_and_it_may_have_its_own_seed(run):
    data = trip(**ACROSS, weather_seed="rooks")
    month = run.data("weather", "--for", "gm", "--seed", "rooks")["months"][0]["days"]
    days = data["days"] + data["late"]
    assert [(day["date"], day["weather"]) for day in days] == [(day["number"], day["weather"]) for day in month[:9]]
    assert data["map"] == trip(**ACROSS)["map"]


def test_the_pack_holds_each_game_for_its_own_days_and_the_party(run):
    flags = ("journey", "--seed", 0, "--off-road", "--party", ",".join(TWELVE))
    data, printed = run.data(*flags), run.pdf(*flags)
    assert games(data) == ["forest", "ocean", "swamp"]
    for game in data["games"]:
        assert game["days"] == [day["number"] for day in data["days"] if game["sheet"] in day["games"]]
        assert any(game["title"] in text for text in printed.texts[2:])
    assert printed.says(f"will eat {12 * len(data['days'])} rations")
    assert "Ysolde" in printed.texts[-1]


def test_a_way_to_a_site_at_sea_takes_road_wilds_and_boat_without_a_gap():
    data = trip("0", from_="tadgate", to="site 3")
    assert data["goal"] == "The Black Badger"
    assert {leg["way"] for leg in data["legs"]} == {"road", "wilds", "boat"}
    assert all(a["line"][-1] == b["line"][0] and a["ends"] == b["starts"] for a, b in pairwise(data["legs"]))
    assert [data["legs"][0]["line"][0], data["legs"][-1]["line"][-1]] == data["ends"]
    assert data["days"][-1]["secrets"][-1].startswith("At site 3, The Black Badger.")


def test_a_boat_leaves_from_the_quay_and_does_not_land_on_the_way():
    assert [leg["way"] for leg in trip(from_="Swancombe", to="10")["legs"]][:2] == ["road", "boat"]
    assert sum(leg["way"] == "boat" for leg in trip(from_="Swancombe", to="10")["legs"]) == 1


def test_of_a_route_to_a_secret_site_the_players_get_only_the_boards(run):
    flags = ("journey", "--seed", "a", "--to", "green ring", "--title", "To the Ring")
    whole, data = run.data(*flags, "--for", "gm"), run.data(*flags, "--for", "players")
    assert data.keys() == {"handbill", "games"} and [g["title"] for g in data["games"]] == [
        g["title"] for g in whole["games"]
    ]
    boards = run.pdf(*flags, "--for", "players")
    assert len(boards.pages) == len(whole["games"]) and boards.says(whole["games"][0]["title"])
    assert not any(
        name.replace(" ", "") in boards.everything()
        for name in ("Green Ring", "To the Ring", whole["start"], whole["map"]["name"])
    )
    assert "a players’ copy of this journey would give it away" in run.refusal(*flags, "--for", "players", "--bare")
    assert run.pdf(*flags, "--reveal", "green ring", "--for", "players").says("You reach the Green Ring")


def test_it_starts_and_ends_in_hexes_and_says_where_each_camp_is(run):
    flags = ("journey", "--seed", "heron-lantern-brine-abbey-thorn", "--from", "0102", "--to", "0607", "--grid", "hex")
    printed = run.pdf(*flags, "--for", "players")
    assert printed.says("Hex 0102 to Hex 0607") and printed.says("You camp in 0") and printed.says("One hex is 6 miles")
    assert "The nearest is 1416" in run.refusal(*flags[:4], "2020")


def test_a_road_into_unexplored_country_is_the_gms_only(run):
    known = {f["properties"].get("name") for f in trip(edition="players", unexplored=True)["map"]["features"]}
    far = next(name for name in ("Swancombe", "Penbury") if name not in known)
    assert "unexplored country" in run.refusal(
        "journey", "--seed", "a", "--unexplored", "--to", far, "--for", "players"
    )


def test_the_players_pack_holds_no_site_ruin_or_weather():
    options = {"off_road": True, "no_mans_land": True}
    key, shown = trip(**options), trip(edition="players", **options)
    assert any("No-man’s land" in secret for day in key["days"] for secret in day["secrets"])
    text = json.dumps(shown, ensure_ascii=False)
    sites = [f["properties"]["name"] for f in key["map"]["features"] if f["properties"]["kind"] == "site"]
    assert [word for word in (*sites, "ruin", '"sky"', '"prerolled"', "No-man") if word in text] == []
    assert shown["legs"] == key["legs"]


def test_the_route_and_each_camp_are_drawn_on_the_map(run):
    page = run.output(
        "journey", "--seed", "a", "--from", "Swancombe", "--to", "Penbury", "--format", "svg", "--page", 1
    )
    route = ElementTree.fromstring(page).find(".//*[@id='route']")
    assert len(route.findall(".//{*}circle[@stroke]")) == len(trip(**ACROSS)["days"]) - 1


def test_a_trip_of_no_days_says_so(run):
    printed = run.pdf("journey", "--seed", "a", "--from", "Penbury", "--to", "Penbury", "--for", "gm")
    assert len(printed.pages) == 2 and printed.says("At Penbury") and printed.says("You are there already")


def test_a_slow_trip_runs_on_cleanly(run):
    printed = run.pdf("journey", "--seed", "a", "--beast", "ox", "--unit", "20mi", "--for", "gm", "--paper", "a5")
    assert len(printed.pages) > 3
    assert overlapping(printed.letters(0)) == overlapping(printed.letters(1)) == []


def test_mistakes_name_the_option_and_the_remedy(run):
    said = run.refusal("journey", "--seed", "a", "--from", "Swancomb", "--to", "Mordor")
    assert "--from: the map of The Shire of Harwell has no place called 'Swancomb'. Did you mean 'Swancombe'" in said
    assert "--to: " in said and "Its chief places are: Swancombe, Penbury, Brockworth" in said
    assert "--day: February ends on day 28." in run.refusal("journey", "--month", 2, "--day", 30)
    assert "Choose a faster beast" in run.refusal("journey", "--seed", "a", "--beast", "ox", "--unit", "900mi")


@pytest.mark.parametrize(("seed", "paper"), [("3", "letter"), ("5", "a5"), ("7", "a5"), ("9", "a5")])
def test_the_map_names_all_that_the_days_speak_of(seed, paper):
    handout = handbill.make("journey", seed=seed, paper=paper, off_road=True)
    spoken = {leg["name"] for leg in handout.data["legs"]} | {n for day in handout.data["days"] for n in day["passes"]}
    labels = (group.get("aria-label") for group in ElementTree.fromstring(handout.svg(1)).iter())
    lettered = " ".join(" ".join(filter(None, labels)).split())
    assert len(spoken) > 3
    assert [name for name in spoken if name not in lettered] == []


def legs_of(*legs):
    """Each takes a day."""
    return [Leg(way, ground, name, "", 18, (), at, at + 1) for at, (way, ground, name) in enumerate(legs)]


LEGS = legs_of(
    ("road", "open", ""),
    ("road", "forest", "The Weald"),
    ("road", "open", ""),
    ("boat", "sea", "Bay of Bells"),
)


def test_a_day_tells_of_each_land_once_for_each_way_and_keeps_its_lodging_for_the_night():
    day = SimpleNamespace(legs=range(4), passes=("River Tadow", "Malby"), lodging="Malby", games=())
    entry = plan.day_entry(SimpleNamespace(legs=LEGS, games=()), day, {"open": "fields"})
    assert entry.stretches == [("road", ["fields", "the Weald"]), ("boat", ["the Bay of Bells"])]
    assert entry.passed == ["the River Tadow"]


def test_the_road_book_shares_its_length_among_the_ways_by_their_time():
    book = art.road_book(Plate(Setting(Theme(1, 36), Fonts()), 540, 92), LEGS)
    shore = pytest.approx(book.left + 3 * book.day_width)
    assert book.ways == [("road", book.left, shore), ("boat", shore, book.right)]
    assert book.waters == [("boat", shore, pytest.approx(book.right))]


def test_a_long_trip_leaves_the_key_to_the_weather_to_the_gm():
    assert plan.days_page(8, gm=False, small=False, wide=False).weather_key
    assert not plan.days_page(9, gm=False, small=False, wide=False).weather_key
    assert plan.days_page(90, gm=True, small=True, wide=True).weather_key
