from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

import handbill
from reading import overlapping


def plans(run, *flags):
    return {plan["beast"]: plan for plan in run.data("overland", *flags)["plans"]}


def test_the_figures_are_the_pocket_books(run):
    assert {name: [p["speed"], *p["pack"], *p["draught"], *p["daily"]] for name, p in plans(run).items()} == {
        "camel": [2.5, 300, 600, 1000, 1000, 20, 20],
        "elephant": [3.5, 800, 1200, 8000, 8000, 15, 20],
        "horse": [4, 250, 400, 350, 350, 15, 16],
        "human": [2.5, 40, 80, 120, 150, 4, 8],
        "mule": [4, 150, 300, 500, 500, 15, 16],
        "ox": [2.2, 160, 200, 300, 500, 4, 6],
        "reindeer": [18, 300, 300, 300, 300, 50, 100],
    }


def test_the_page_plans_the_trip(run):
    printed = run.pdf("overland", "--distance", 140, "--load", 2500)
    assert printed.says("How to move 2,500 lb over 140 miles.")
    assert printed.says(
        "Camel 2.5 mph 7 days 20 miles a day 5–9 to carry it 300–600 lb each 3 to haul it 1,000 lb each"
    )
    assert printed.says("Ox 2.2 mph 24–35 days 4–6 miles a day 13–16 to carry it 160–200 lb each 5–9 to haul it")


@given(st.integers(0, 20_000), st.integers(0, 1_000_000), st.booleans())
def test_each_number_is_enough_and_one_fewer_is_not(distance, load, metric):
    for plan in handbill.make("overland", distance=distance, load=load, metric=metric).data["plans"]:
        for needed, each, total in (
            ("days", "daily", distance),
            ("to_carry", "pack", load),
            ("to_haul", "draught", load),
        ):
            for count, share in zip(plan[needed], reversed(plan[each]), strict=True):
                assert (count - 1) * share < total <= count * share


def test_metric_converts_every_figure(run):
    assert run.pdf("overland", "--metric", "--load", 500).says(
        "Camel 4 km/h 4 days 32 km a day 2–4 to carry it 136–272 kg"
    )


def test_off_the_road_takes_twice_as_long_and_a_game_may_set_its_own_pace(run):
    assert plans(run, "--off-road")["camel"]["days"] == [10, 10]
    assert run.pdf("overland", "--pace", "Horses=40").says("Horse 4 mph 3 days 40 miles a day*")


def test_there_is_a_stone_to_tick_for_each_day(run):
    boxes = ElementTree.fromstring(run.output("overland", "--format", "svg")).findall(".//{*}rect[@rx]")
    assert len(boxes) == 5 + 7 + 7 + 25 + 7 + 25 + 2
    assert run.pdf("overland", "--distance", 200).says("Each stone is 3 days.")


def test_a_trip_of_no_days_says_so(run):
    assert run.pdf("overland", "--distance", 0).says("You are there already: no days pass.")


@pytest.mark.parametrize("paper", [["letter"], ["half-letter"], ["letter", "--landscape"]])
def test_the_greatest_trip_prints_cleanly(run, paper):
    printed = run.pdf(
        "overland", "--distance", 20_000, "--load", 1_000_000, "--off-road", "--pace", "ox=1", "--paper", *paper
    )
    assert len(printed.pages) <= (2 if paper == ["half-letter"] else 1)
    assert overlapping(printed.letters()) == []


def test_mistakes_name_the_option_and_the_remedy(run):
    said = run.refusal("overland", "--pace", "hoarse=40", "--distance", "far")
    assert "--pace: there is no 'hoarse'. Did you mean 'horse'?" in said
    assert "--distance: 'far' will not do." in said


def test_stones_beyond_the_best_pace_are_dotted(run):
    drawn = ElementTree.fromstring(run.output("overland", "--format", "svg"))
    dotted = drawn.findall(".//{*}path[@stroke-dasharray='1.2 1.6']")
    assert len(dotted) == sum(most - least for least, most in (plan["days"] for plan in plans(run).values())) > 0


@pytest.mark.parametrize(("paper", "note"), [("letter", False), ("a5", True)])
def test_a_stone_stands_for_several_days_only_where_the_road_is_too_short(run, paper, note):
    assert run.pdf("overland", "--paper", paper).says("Each stone is") == note
