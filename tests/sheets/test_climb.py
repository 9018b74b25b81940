import random
from collections import Counter, defaultdict
from fractions import Fraction
from statistics import mean
from xml.etree import ElementTree

import icepool
import pytest

import handbill
from handbill.sheets.climb import plan
from reading import overlapping

LONGEST = ("--forest-hours", 6, "--high-hours", 9)


def key(run, *flags):
    return run.data("climb", "--for", "gm", *flags)


@pytest.fixture(scope="module")
def ascents():
    return [handbill.make("climb", edition="gm", seed=seed, printing=False).data["ascent"] for seed in range(1000)]


def test_an_average_peak_has_the_published_odds(run):
    odds = key(run)["odds"]
    assert Fraction(odds["mean_events"]) == Fraction(8, 3)
    assert round(Fraction(odds["events"][0]), 4) == Fraction("0.0423")
    assert (odds["mean_chasm_wide"], odds["mean_chasm_deep"]) == ("168", "336")
    printed = run.pdf("climb", "--for", "gm")
    for words in ("with no short cut", "Chance 4.23% 16.09%", "2.67 events, and a chasm 168 ft wide and 336 ft deep"):
        assert printed.says(words)


@pytest.mark.parametrize(("low", "high"), [(4, 6), (0, 1), (6, 9)])
def test_the_odds_agree_with_icepool_and_with_playing_it(run, low, high):
    chances = list(map(Fraction, key(run, "--forest-hours", low, "--high-hours", high)["odds"]["events"]))
    events = low @ icepool.Die([0, 0, 0, 0, 0, 1]) + high @ icepool.Die([0, 0, 0, 0, 1, 1])
    assert chances == [events.probability(count) for count in range(low + high + 1)]
    die = random.Random(1).randint
    played = Counter(sum(die(1, 6) >= need for need in [6] * low + [5] * high) for _ in range(6000))
    assert [played[count] / 6000 for count in range(len(chances))] == pytest.approx(chances, abs=0.02)


def test_rolled_hours_follow_the_dice(ascents):
    assert {tuple(hour["above_trees"] for hour in ascent) for ascent in ascents} == {(False,) * 4 + (True,) * 6}
    low, high = ([hour for ascent in ascents for hour in ascent[part]] for part in (slice(4), slice(4, None)))
    assert mean(bool(hour["event"]) for hour in low) == pytest.approx(1 / 6, abs=0.02)
    assert mean(bool(hour["event"]) for hour in high) == pytest.approx(2 / 6, abs=0.02)
    assert not any(hour["encounter"] for hour in low + [hour for hour in high if not hour["event"]])
    assert mean(hour["encounter"] for hour in high if hour["event"]) == pytest.approx(1 / 6, abs=0.025)
    assert {hour["turn"] for hour in high if hour["event"]} == {1, 2, 3, 4, 5, 6}


def test_events_come_on_2d6_and_never_twice(ascents):
    lists = [[hour["event"]["number"] for hour in ascent if hour["event"]] for ascent in ascents]
    assert all(len(numbers) == len(set(numbers)) for numbers in lists)
    firsts = Counter(numbers[0] for numbers in lists if numbers)
    shares = [firsts[number] / firsts.total() for number in range(2, 13)]
    assert shares == pytest.approx([ways / 36 for ways in (1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1)], abs=0.03)


def test_every_size_is_rolled(ascents):
    rolled = defaultdict(list)
    for event in (hour["event"] for ascent in ascents for hour in ascent if hour["event"]):
        rolled[event["number"]].append(event)
    chasms = rolled[3] + rolled[4]
    assert mean(chasm["wide"] for chasm in chasms) == pytest.approx(168, rel=0.06)
    assert mean(event["drop"] for event in chasms + rolled[9]) == pytest.approx(336, rel=0.04)
    assert mean(wall["high"] for wall in rolled[6] + rolled[7]) == pytest.approx(168, rel=0.05)
    assert mean(bridge["automaton"] for bridge in rolled[4]) == pytest.approx(0.2, abs=0.07)
    assert mean(cave["lair"] for cave in rolled[8]) == pytest.approx(0.6, abs=0.07)
    assert mean(cave["short_cut"] for cave in rolled[8]) == pytest.approx(0.2, abs=0.06)
    assert {event["drop"] for event in rolled[10] + rolled[12]} == {10, 20, 30, 40}
    assert {feet for event in rolled[2] + rolled[5] for feet in event["slides"]} == {10, 20, 30, 40}
    assert {wind["turns"] for wind in rolled[11]} == {1, 2, 3, 4, 5, 6}


def test_the_busiest_ascents_print_every_size_on_one_page(run, ascents):
    busiest = sorted(range(len(ascents)), key=lambda seed: -sum(bool(hour["event"]) for hour in ascents[seed]))
    seen = set()
    for seed in busiest:
        if {hour["event"]["number"] for hour in ascents[seed] if hour["event"]} <= seen:
            continue
        printed = run.pdf("climb", "--for", "gm", "--seed", seed)
        assert len(printed.pages) == 1
        assert not printed.says("×")
        for hour in ascents[seed]:
            if event := hour["event"]:
                seen.add(event["number"])
                assert printed.says(f"{hour['number']} {hour['turn']} {event['name']}.")
                assert all(printed.says(f"{event[size]} ft") for size in ("wide", "high", "drop") if event[size])
            else:
                assert printed.says(hour["sight"])
    assert len(seen) == 11


def test_each_named_peak_has_its_own_ascent(run):
    greyhorn = key(run, "--peak", "Greyhorn")["ascent"]
    assert greyhorn == key(run, "--peak", "GREYHORN", "--metric")["ascent"] != key(run, "--peak", "Tor")["ascent"]
    assert greyhorn == key(run, "--peak", "Greyhorn", "--high-hours", 9)["ascent"][:10]


def test_the_players_handout_holds_no_secret(run):
    assert run.output("climb", "--seed", 1) == run.output("climb", "--seed", 2)
    assert not {"ascent", "odds"} & run.data("climb").keys()


def test_there_is_a_box_for_each_hour_event_and_lost_hour(run):
    drawn = ElementTree.fromstring(run.output("climb", "--format", "svg", "--forest-hours", 2, "--high-hours", 5))
    assert (
        sum(rect.get("width") == rect.get("height") for rect in drawn.iterfind(".//{*}rect[@rx][@stroke='black']"))
        == 7 + 11 + 3
    )


def test_metres(run):
    printed = run.pdf("climb", "--metric")
    assert printed.says("4d6!×3 m wide")
    assert " ft" not in printed.text
    assert run.pdf("climb", "--metric", "--for", "gm").says("50.4 m wide and 100.8 m deep")


@pytest.mark.parametrize(("paper", "pages"), [("letter", 1), ("half-letter", 2)])
@pytest.mark.parametrize("edition", ["players", "gm"])
@pytest.mark.parametrize("hours", [LONGEST, ("--forest-hours", 0, "--high-hours", 1)])
@pytest.mark.sweep
def test_the_highest_and_lowest_peaks_print_cleanly(run, paper, pages, edition, hours):
    printed = run.pdf("climb", "--for", edition, "--paper", paper, *hours)
    assert len(printed.pages) <= pages
    assert overlapping(printed.letters()) == []
    assert printed.ink()[0] <= 0.12


def test_a_climb_of_no_hours_is_refused(run):
    assert "--high-hours: '0' will not do. Give a whole number from 1 to 9." in run.refusal("climb", "--high-hours", 0)


def test_five_events_or_more_share_a_column_of_the_odds():
    eighth = Fraction(1, 8)
    assert plan.odds_columns([eighth] * 8)[3:] == [("3", eighth), ("4", eighth), ("5+", 3 * eighth)]
    assert plan.odds_columns([5 * eighth, 3 * eighth]) == [("none", 5 * eighth), ("1", 3 * eighth)]


@pytest.mark.parametrize(("high", "page"), [(6, 1), (7, 0)])
def test_on_small_paper_the_notes_make_way_for_more_than_twelve_hours(run, high, page):
    printed = run.pdf("climb", "--for", "gm", "--paper", "a5", "--forest-hours", 6, "--high-hours", high)
    assert [at for at, text in enumerate(printed.texts) if "On average" in text] == [page]


def test_both_pages_leave_the_rolls_for_events_to_the_gm(run):
    players, gm = run.pdf("climb"), run.pdf("climb", "--for", "gm")
    assert players.says("The GM checks for encounters as usual, then rolls d6. An event comes")
    assert players.says("The GM may have made these rolls in advance. You roll for your own climber.")
    assert gm.says("Your rolls for events are already made.") and gm.says("They roll their own crossings and saves.")
