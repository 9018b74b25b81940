import random
from collections import Counter
from fractions import Fraction

import icepool
import pytest

from handbill.sheets.tundra import plan
from handbill.sheets.tundra.rules import Step
from handbill.typeset.box import Setting
from handbill.typeset.fonts import Fonts
from handbill.typeset.plate import Plate
from handbill.typeset.theme import Theme
from reading import overlapping

TWELVE = "Asha,Brannoc,Cyr,Dunya,Evander,Fen,Gil,Hob,Ida,Jory,Kit,Lark"


def plate(width, height):
    return Plate(Setting(Theme(1, 36), Fonts()), width, height)


def key(run, *flags):
    return run.data("tundra", "--for", "gm", *flags)


def test_three_watches_bust_seven_times_in_27_and_four_two_times_in_three(run):
    bust = {odds["camp_at"]: Fraction(odds["frostbite"]) for odds in key(run)["by_watches"]}
    assert bust[3] == Fraction(7, 27)
    assert round(bust[4], 4) == Fraction("0.6644")
    printed = run.pdf("tundra", "--for", "gm")
    assert all(map(printed.says, ("No fuel or rerolls.", "3 2.74 25.93%", "4 3.08 66.44%")))


@pytest.mark.parametrize("limit", [9, 12, 15])
def test_the_track_prints_the_risk_of_one_more_watch(run, limit):
    printed = run.pdf("tundra", "--limit", limit)
    assert printed.says(f"{limit - 6} no risk")
    assert printed.says(f"chill of {limit + 1} or more")
    for risk in range(1, 7):
        assert printed.says(f"{limit - 6 + risk} risk {risk} in 6")
    assert key(run, "--limit", limit)["track"][limit - 4] == {"chill": limit - 4, "frostbite_on": [5, 6]}


@pytest.mark.parametrize("limit", [9, 12, 15])
def test_the_odds_agree_with_icepool_and_with_playing_it(run, limit):
    data, d = key(run, "--limit", limit, "--days", 3), random.Random(limit).randint

    def day(watches, camp_chill):
        chill = leagues = 0
        while leagues < watches and chill < camp_chill:
            chill += d(1, 6)
            if chill > limit:
                return leagues, True
            leagues += 1
        return leagues, False

    for odds in data["by_watches"]:
        assert Fraction(odds["frostbite"]) == (odds["camp_at"] @ icepool.d6).probability(">", limit)
    ways = [(odds, odds["camp_at"], 99) for odds in data["by_watches"]]
    ways += [(odds, 99, odds["camp_at"]) for odds in data["by_chill"]]
    for odds, *camp in ways:
        leagues, bitten = zip(*(day(*camp) for _ in range(6000)), strict=True)
        assert sum(leagues) / 6000 == pytest.approx(Fraction(odds["leagues"]), abs=0.05)
        assert sum(bitten) / 6000 == pytest.approx(Fraction(odds["frostbite"]), abs=0.025)
        spared = sum(not any(bitten[first : first + 3]) for first in range(0, 6000, 3))
        assert spared / 2000 == pytest.approx(Fraction(odds["never_bitten"]), abs=0.04)


def test_prerolled_days_follow_the_dice(run):
    flags = ("--prerolled", 120, "--party", "A,B,C")
    days = [day for seed in range(20) for day in key(run, "--seed", seed, *flags)["prerolled"]]
    assert all(sum(day["watches"][:-1]) <= 12 < sum(day["watches"]) for day in days)
    assert sum(len(day["watches"]) == 3 for day in days) / 2400 == pytest.approx(7 / 27, abs=0.03)
    assert Counter(day["fuel"] for day in days) == pytest.approx(dict.fromkeys(range(1, 7), 400), rel=0.15)
    assert Counter(day["frostbitten"] for day in days) == pytest.approx(dict.fromkeys((1, 2, 3), 800), rel=0.1)


def test_the_gms_page_prints_what_was_rolled(run):
    printed = run.pdf("tundra", "--for", "gm", "--party", "Asha,Cyr")
    for day in key(run, "--party", "Asha,Cyr")["prerolled"]:
        who = ("Asha", "Cyr")[day["frostbitten"] - 1]
        dice = " ".join(map(str, day["watches"]))
        assert printed.says(f"{day['number']} {dice} {day['fuel']} {who} {day['sight']}")


def test_a_longer_journey_keeps_the_earlier_days(run):
    longer = key(run, "--days", 30, "--fuel", 0, "--guides", "")["prerolled"]
    assert len(longer) == 30
    assert longer[:20] == key(run)["prerolled"]


def test_the_players_page_follows_the_options_and_holds_no_secret(run):
    printed = run.pdf("tundra", "--fuel", 0, "--frostbite", 2, "--leagues", 40)
    assert all(map(printed.says, ("You set out with none.", "−2 to all rolls", "Needed in all 40")))
    assert run.output("tundra", "--seed", 1) == run.output("tundra", "--seed", 2)
    assert not {"prerolled", "by_watches", "by_chill"} & run.data("tundra").keys()


@pytest.mark.parametrize(("paper", "pages"), [("letter", 1), ("a4", 1), ("half-letter", 2)])
@pytest.mark.parametrize("edition", ["players", "gm"])
@pytest.mark.parametrize(("days", "party", "fuel"), [(1, "Asha", 1), (30, TWELVE, 18)])
@pytest.mark.sweep
def test_any_party_and_journey_fit(run, paper, pages, edition, days, party, fuel):
    printed = run.pdf("tundra", "--for", edition, "--paper", paper, "--days", days, "--party", party, "--fuel", fuel)
    assert len(printed.pages) == pages
    assert overlapping(printed.letters()) == []
    assert printed.ink()[0] <= 0.12
    assert edition == "gm" or all(map(printed.says, party.split(",")))


def test_mistakes_name_the_option_and_the_remedy(run):
    said = run.refusal("tundra", "--days", 0, "--limit", 20)
    assert "--days: '0' will not do. Give a whole number from 1 to 30." in said
    assert "--limit: '20' will not do. Give a whole number from 9 to 15." in said


@pytest.mark.parametrize(("name", "fits"), [("Little Lilli of Illit", True), ("W" * 11, False)])
def test_a_name_is_placed_by_its_width_and_not_its_letters(run, name, fits):
    gm = run.pdf("tundra", "--for", "gm", "--party", name)
    assert (gm.says(name), gm.says("No. 1")) == (fits, not fits)
    # With a long log, the example has room only if the party has left the column.
    assert run.pdf("tundra", "--party", name, "--days", 20).says("Two watches bring you") != fits


@pytest.mark.parametrize("size", [(354, 600), (506, 380)])
@pytest.mark.parametrize("limit", [9, 12, 15])
def test_the_board_leads_down_through_every_chill_in_turn(size, limit):
    track = [Step(chill, tuple(range(limit - chill + 1, 7))) for chill in range(limit + 1)]
    scene = plan.board(plate(*size), track, 6)
    stops = scene.slabs + scene.floes
    assert [stop.step for stop in stops] == track
    assert [move.end for move in scene.moves] == [(stop.x, stop.y) for stop in stops[1:]]
    assert all(move.start[1] < move.end[1] for move in scene.moves)
    assert scene.slabs[-1].y < min(scene.shore) < scene.floes[0].y


@pytest.mark.parametrize(("loads", "layers"), [(6, [6]), (7, [4, 3]), (18, [9, 9])])
def test_more_than_six_logs_are_stacked_two_high(loads, layers):
    length, logs = plan.sledge(plate(354, 600), loads)
    assert list(Counter(y for _, y in logs).values()) == layers
    assert all(abs(x) + 7 < length / 2 for x, _ in logs)
