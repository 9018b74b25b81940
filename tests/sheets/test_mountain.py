import random
from collections import Counter
from fractions import Fraction
from itertools import combinations
from xml.etree import ElementTree

import icepool
import pytest

import handbill
from handbill.export.pdf.fields import widgets
from handbill.sheets.mountain import plan
from handbill.sheets.mountain.rules import Item
from handbill.typeset.box import Setting
from handbill.typeset.fonts import Fonts
from handbill.typeset.plate import Plate
from handbill.typeset.theme import Theme
from reading import overlapping

TWELVE = "Asha,Brannoc,Cyr,Dunya,Evander,Fen,Gil,Hob,Isolde,Jory,Kit,Lark"
CHART = {2: "Blanket", 3: "Hammer", 4: "Torch", 5: "Spikes", 6: "Rope", 7: "Rope"}
CHART |= {8: "Spikes", 9: "Pole", 10: "Grapnel", 11: "Oil", 12: "Blanket"}


def plate(width, height):
    return Plate(Setting(Theme(1, 36), Fonts()), width, height)


def key(run, *flags):
    return run.data("mountain", "--for", "gm", *flags)


def packing(data):
    return {item["name"]: item["pack"] for item in data["gear"]}


def test_ten_days_take_five_ropes_four_spikes_and_two_poles(run):
    data = run.data("mountain")
    assert {roll: item["name"] for item in data["gear"] for roll in item["rolls"]} == CHART
    assert [packing(data)[name] for name in ("Rope", "Spikes", "Pole")] == [5, 4, 2]
    assert round(Fraction(data["holds"]), 3) == Fraction("0.658")
    printed = run.pdf("mountain")
    for words in (
        "Rope 6, 7 5",
        "Spikes 5, 8 4",
        "Pole 9 2",
        "9 trips in 10",
        "The chance that all are enough, with no other help, is 65.8%",
    ):
        assert printed.says(words)


@pytest.mark.parametrize(("days", "lasts"), [(1, 90), (17, 75), (30, 99)])
def test_each_item_is_the_fewest_that_last_by_icepool(run, days, lasts):
    for item in run.data("mountain", "--days", days, "--lasts", lasts)["gear"]:
        lost = days @ (2 @ icepool.d6).is_in(item["rolls"]).if_else(1, 0)
        assert Fraction(item["lasts"]) == lost.probability("<=", item["pack"]) >= Fraction(lasts, 100)
        assert lost.probability("<", item["pack"]) < Fraction(lasts, 100)


@pytest.mark.parametrize(("days", "flags", "changes"), [(10, [], {}), (24, ["--gear", "9=Tent"], {9: "Tent"})])
def test_the_odds_agree_with_playing_the_printed_rules(run, days, flags, changes):
    data, luck, chart, needed = key(run, "--days", days, *flags), random.Random(1), CHART | changes, []
    for _ in range(8000):
        left, short = packing(data), 0
        for _ in range(days):
            item = chart[luck.randint(1, 6) + luck.randint(1, 6)]
            if left[item]:
                left[item] -= 1
            else:
                short += 1
        needed.append(short)
    assert [odds["saves"] for odds in data["odds"]] == [0, 1, 2, 3]
    for odds in data["odds"]:
        held = sum(short <= odds["saves"] for short in needed) / 8000
        assert held == pytest.approx(Fraction(odds["holds"]), abs=0.015)


def test_prerolled_days_follow_the_dice_and_mark_where_the_list_runs_out(run):
    trips = [key(run, "--seed", seed, "--days", 30, "--guides", "") for seed in range(30)]
    for trip in trips:
        left = packing(trip)
        for day in trip["days"]:
            left[day["item"]] -= 1
            assert (day["item"], day["short"]) == (CHART[day["roll"]], left[day["item"]] < 0)
    lost = Counter(day["item"] for trip in trips for day in trip["days"])
    assert (lost["Rope"], lost["Spikes"], lost["Pole"]) == pytest.approx((275, 225, 100), rel=0.2)


def test_the_gms_page_prints_the_odds_and_what_was_rolled(run):
    flags = ("--days", 30, "--lasts", 50)
    days, printed = key(run, *flags)["days"], run.pdf("mountain", "--for", "gm", *flags)
    assert any(day["short"] for day in days)
    for day in days:
        assert printed.says(f"{day['number']} {day['roll']} {day['item']}{'†' * day['short']} {day['how']}")
    assert run.pdf("mountain", "--for", "gm").says("Chance 65.8% 92.1% 98.8% 99.9%")


def test_a_longer_trip_keeps_the_earlier_losses(run):
    short, long = ([(day["roll"], day["how"]) for day in key(run, "--days", days)["days"]] for days in (6, 30))
    assert (len(short), len(long)) == (20, 30)
    assert short == long[:20]


def test_the_gm_may_have_no_days_rolled(run):
    assert not run.pdf("mountain", "--for", "gm", "--prerolled", 0).says("Days to Hand")


@pytest.mark.parametrize("paper", ["letter", "half-letter"])
def test_thirty_days_boxes_keep_clear_of_each_other_round_the_bend(paper):
    boxes = [field.box for field in widgets(handbill.make("mountain", days=30, paper=paper).pages[0])]
    for a, b in combinations(boxes, 2):
        assert min(a[2], b[2]) <= max(a[0], b[0]) or min(a[3], b[3]) <= max(a[1], b[1])


def test_the_chart_can_be_changed(run):
    flags = ("--gear", "9=<Tent>,12=rope,2=<tent>")
    rolls = {item["name"]: item["rolls"] for item in run.data("mountain", *flags)["gear"]}
    assert (rolls["<Tent>"], rolls["Rope"]) == ([2, 9], [6, 7, 12])
    assert not {"Pole", "Blanket"} & rolls.keys()
    assert run.pdf("mountain", *flags).says("<Tent> Packed")


def test_the_players_handout_holds_no_secret(run):
    assert run.output("mountain", "--seed", 1) == run.output("mountain", "--seed", 2)
    assert not {"days", "odds"} & run.data("mountain").keys()


def test_there_is_a_box_for_each_day_guide_traveller_and_piece_of_gear(run):
    page = ElementTree.fromstring(run.output("mountain", "--format", "svg", "--party", "Asha,Cyr"))
    boxes = [rect for rect in page.iterfind(".//{*}rect[@fill='white']") if rect.get("width") == rect.get("height")]
    assert len(boxes) == 10 + 3 + 2 + (7 * 5 + 10)


@pytest.mark.parametrize("edition", ["players", "gm"])
@pytest.mark.parametrize(("party", "days"), [("Asha", 1), (TWELVE, 30)])
def test_any_party_and_trip_take_one_page(run, edition, party, days):
    printed = run.pdf("mountain", "--for", edition, "--party", party, "--days", days)
    assert len(printed.pages) == 1
    assert edition == "gm" or all(map(printed.says, party.split(",")))


@pytest.mark.parametrize("edition", ["players", "gm"])
@pytest.mark.parametrize("paper", [["half-letter"], ["letter"]])
@pytest.mark.parametrize("name", ["Rope", "Climbing harness {}"])
def test_a_chart_of_one_item_or_eleven_prints_cleanly(run, edition, paper, name):
    gear = ",".join(f"{roll}={name.format(roll)}" for roll in CHART)
    printed = run.pdf("mountain", "--for", edition, "--paper", *paper, "--gear", gear, "--days", 30)
    for index in range(len(printed.pages)):
        assert overlapping(printed.letters(index)) == []


def test_mistakes_name_the_option_and_the_remedy(run):
    assert "--days: '0' will not do. Give a whole number from 1 to 30." in run.refusal("mountain", "--days", 0)
    said = run.refusal("mountain", "--gear", "13=Tent,4=")
    assert "--gear: 2d6 cannot roll '13'. Put a number from 2 to 12 first" in said
    assert "--gear: '' will not do for 4. Name it in 1 to 30 letters." in said


@pytest.mark.parametrize(("name", "brief"), [("Little filler", True), ("WAMPUM W", False)])
def test_a_tight_packing_list_takes_two_columns_only_if_its_items_are_narrow(run, name, brief):
    assert run.pdf("mountain", "--landscape", "--gear", f"9={name}").says("Lost on") != brief


@pytest.mark.parametrize(("pack", "boxes"), [(0, 5), (4, 5), (5, 10), (30, 35)])
def test_a_tag_holds_more_boxes_than_the_list_asks(pack, boxes):
    tag = plan.tag(plate(354, 600), Item("Rope", (7,), Fraction(1, 6), pack, Fraction(1)), 0, 0, 1)
    half = tag.box_size / 2
    assert len(tag.boxes) == boxes
    for x, y in tag.boxes:
        assert tag.left + half < x < tag.left + tag.width - half
        assert tag.packed_line + half < y < tag.top + tag.height - half


def test_day_boxes_shrink_to_keep_apart_on_a_slant():
    upright, slanting = (plan.day_boxes(plate(354, 600), line, 20) for line in ("M0 0L0 283", "M0 0L200 200"))
    assert len(upright.spots) == len(slanting.spots) == 20
    assert slanting.size < 10 < upright.size
