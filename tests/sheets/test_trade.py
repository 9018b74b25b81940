import json
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from handbill import make
from handbill.errors import HandbillError
from handbill.kit.dice import Dice
from handbill.sheets.trade import plan, rules
from handbill.typeset.box import Setting
from handbill.typeset.fonts import Fonts
from handbill.typeset.plate import Plate
from handbill.typeset.theme import Theme
from reading import overlapping

TABLES = {
    "short": [(1, 1, 0), (2, 4, 80), (5, 16, 110), (17, 19, 125), (20, 20, 150)],
    "medium": [(1, 3, 0), (4, 7, 75), (8, 14, 125), (15, 19, 150), (20, 20, 300)],
    "long": [(1, 7, 0), (8, 12, 50), (13, 16, 200), (17, 19, 300), (20, 20, 500)],
}


def test_the_three_tables_and_their_exact_means(run):
    hauls = run.data("trade")["hauls"]
    assert {h["name"]: [(f["low"], f["high"], f["share"]) for f in h["fortunes"]] for h in hauls} == TABLES
    assert [Fraction(h["mean"]) * 100 for h in hauls] == [Fraction("104.25"), Fraction("111.25"), Fraction("122.5")]
    assert [h["nights"] for h in hauls] == [1, 2, 4]


def test_the_long_haul_keeps_the_published_odds(run):
    lost, poor, *_, best = run.data("trade")["hauls"][2]["fortunes"]
    assert (lost["chance"], poor["chance"], best["chance"], best["share"]) == ("7/20", "1/4", "1/20", 500)


def test_the_gm_has_the_means_after_the_pilot_and_the_tax(run):
    hauls = run.data("trade", "--for", "gm")["hauls"]
    assert [Fraction(h["net_mean"]) for h in hauls] == [Fraction(n) for n in ("1.02025", "1.07125", "1.145")]
    assert [h["gains"] for h in hauls] == ["4/5", "13/20", "2/5"]
    free = run.data("trade", "--for", "gm", "--pilot-fee", 0, "--import-tax", 0)["hauls"]
    assert all(h["net_mean"] == h["mean"] for h in free)


def test_the_chart_prints_each_route_as_its_table(run):
    printed = run.pdf("trade")
    for stretches in TABLES.values():
        pays = [
            "0% lost",
            *(f"{s[2]}% {n}" for s, n in zip(stretches[1:], ("poor", "fair", "good", "best"), strict=True)),
        ]
        rolls = ["".join(map(str, range(low, high + 1))) for low, high, _ in stretches]
        assert printed.says("".join(roll + pay for roll, pay in zip(rolls, pays, strict=True)))
    for words in ("home in 1 night", "home in 4 nights"):
        assert printed.says(words)


def test_the_ledger_has_every_column_and_a_sound_example(run):
    it = run.data("trade")["example"]
    assert 15 <= it["roll"] <= 19
    assert [it[key] for key in ("stake", "pilot_fee", "returned", "import_tax", "result")] == [200, 2, 300, 10, 290]
    printed = run.pdf("trade")
    assert printed.says("Ship Cargo Port Stake Pilot’s fee Due Import tax Result")
    assert printed.says(f"rolled {it['roll']}: 290 after tax")
    assert len(run.pdf("trade", "--ventures", 30).pages) == 2


def test_hooks_are_the_gms_alone_and_never_repeat(run):
    flags = ("trade", "--prerolled", 24, "--home", "{port} Quay", "--ports", "Aa,Bb,Cc")
    hooks = run.data(*flags, "--for", "gm")["hooks"]
    assert len({hook["title"] for hook in hooks}) == 24
    assert "A parrot lands at {port} Quay and recites a price." in [hook["news"] for hook in hooks]
    gm, players = run.pdf(*flags, "--for", "gm"), run.pdf(*flags)
    assert all(gm.says(hook["news"]) and gm.says(hook["truth"]) and not players.says(hook["news"]) for hook in hooks)
    assert "hooks" not in run.data(*flags)


def test_a_seed_is_pinned_and_naming_one_port_moves_no_other(run):
    data = run.data("trade", "--seed", "tide", "--for", "gm")
    assert (data["home"], data["hooks"][0]["title"]) == ("Herringford", "Pressed")
    assert [h["port"] for h in data["hauls"]] == ["Withy Ness", "Castelmar", "Zamarind"]
    named = run.data("trade", "--seed", "tide", "--ports", ",Ys")
    assert [h["port"] for h in named["hauls"]] == ["Withy Ness", "Ys", "Zamarind"]


@pytest.mark.parametrize("route", ["1,2:1,3:100,4:1000,5-20:9999", "1-16,17:1000,18:2000,19:3000,20:9999"])
@pytest.mark.parametrize("paper", ["letter", "half-letter"])
def test_a_lopsided_route_keeps_its_labels_apart(run, route, paper):
    printed = run.pdf("trade", "--short", route, "--long", route, "--nights", "9,30,99", "--paper", paper)
    assert overlapping(printed.letters()) == []
    assert printed.says("9999% best") and printed.says("home in 99 nights")


@given(st.sets(st.integers(1, 19), min_size=4, max_size=4), st.lists(st.integers(0, 9999), min_size=4, max_size=4))
def test_the_mean_of_any_route_is_that_of_its_twenty_faces(cuts, shares):
    highs, pays = [*sorted(cuts), 20], [0, *sorted(shares)]
    typed = ",".join(f"{low + 1}-{high}:{pay}%" for low, high, pay in zip([0, *highs], highs, pays, strict=False))
    faces = [next(pay for high, pay in zip(highs, pays, strict=True) if face <= high) for face in range(1, 21)]
    haul = json.loads(make("trade", seed=1, medium=typed).json())["hauls"][1]
    assert Fraction(haul["mean"]) == Fraction(sum(faces), 2000)


@given(st.text("0123456789-:,% x", max_size=40))
def test_any_other_route_is_refused_in_words(typed):
    with pytest.raises(HandbillError, match="--long"):
        make("trade", seed=1, long=typed + "x")


@pytest.mark.parametrize(
    ("route", "message"),
    [
        ("1-7,8-20:50", "a route has 5 stretches, and this has 2"),
        ("1-7,9-12:50,13-16:200,17-19:300,20:500", "poor starts at 9. Start it at 8"),
        ("1-7,8-12:50,13-16:200,17-18:300,19:500", "best ends at 19. End it at 20"),
        ("1-7,8-12:50,13-16:20,17-19:300,20:500", "fair pays less than the rolls below it. Give it 50% or more"),
        ("1-7:10,8-12:50,13-16:200,17-19:300,20:500", "a lost ship pays nothing"),
        ("1-7,8-12,13-16:200,17-19:300,20:500", "cannot read '8-12' as the poor stretch"),
    ],
)
def test_a_faulty_route_names_the_stretch_and_the_remedy(run, route, message):
    assert f"--long: {message}" in run.refusal("trade", "--long", route)


@pytest.mark.parametrize(
    ("page", "rules_are", "overleaf", "lines"),
    [
        ((540, 720), "under", False, 5),
        ((523, 770), "under", False, 7),
        ((720, 540), "beside", False, 3),
        ((426, 631), "under", True, 23),
        ((631, 426), "overleaf", True, 13),
    ],
)
def test_what_a_page_has_no_room_for_goes_overleaf(page, rules_are, overleaf, lines):
    assert plan.players_pages(*page)[1:] == (rules_are, overleaf, lines)


def charted(width, height):
    return plan.chart(Plate(Setting(Theme(1, 36), Fonts()), width, height), rules.roll(rules.Options(), Dice("tide")))


def test_a_longer_stretch_of_lost_ships_has_a_grander_peril():
    assert [route.sights[0].name for route in charted(720, 420).routes] == ["wreck", "whirlpool", "serpent"]


@pytest.mark.parametrize("size", [(395, 335), (540, 420), (720, 335)])
def test_each_scroll_is_on_the_chart_beyond_its_lane_and_under_no_wave(size):
    chart = charted(*size)
    for route in chart.routes:
        x, y, w, h = route.port.scroll
        assert route.lane.right < x < x + w < size[0] and 0 < y < y + h < size[1]
        assert not any(x < across < x + w and y < down < y + h for across, down in chart.waves)


def test_it_is_a_titles_width_that_costs_the_company_its_line(run):
    assert run.pdf("trade", "--title", "ill " * 12).says("Company")
    assert not run.pdf("trade", "--title", "WOW " * 9).says("Company")


def test_the_players_averages_are_after_the_pilot_and_the_tax(run):
    printed = run.pdf("trade")
    assert all(map(printed.says, ("averages 102.0%", "averages 107.1%", "averages 114.5%", "after all fees")))
    assert not printed.says("122.5")
    free = run.pdf("trade", "--pilot-fee", 0, "--import-tax", 0)
    assert free.says("averages 122.5%") and not free.says("after all fees")
