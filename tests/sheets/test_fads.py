from itertools import pairwise

import pytest

from reading import overlapping

YEAR = ("fads", "--weeks", 56)


@pytest.mark.parametrize("seed", ["a", "b", "c"])
def test_more_than_a_year_goes_by_with_nothing_repeated(run, seed):
    weeks = run.data(*YEAR, "--for", "gm", "--seed", seed)["weeks"]
    assert [week["number"] for week in weeks] == list(range(1, 57))
    for key in ("name", "what", "wear", "ignore", "behind", "pictogram"):
        assert len({week[key] for week in weeks}) == 56
    assert all(a["worn"] != b["worn"] for a, b in pairwise(weeks[:36]))


def test_any_run_of_a_year_is_as_fresh(run):
    assert len({week["name"] for week in run.data(*YEAR, "--first-week", 40)["weeks"]}) == 56


def test_a_later_calendar_carries_on_the_same_seed(run):
    year = run.data(*YEAR, "--for", "gm")["weeks"]
    assert run.data("fads", "--first-week", 13, "--for", "gm")["weeks"] == year[12:24]


def test_a_seed_is_pinned(run):
    weeks = run.data("fads", "--seed", "tide", "--for", "gm")["weeks"]
    assert [(w["name"], w["cost"], w["circle"], w["leader"]) for w in weeks[:2]] == [
        ("Melancholy", "3 gp", "the guilds", "The Dowager Quill"),
        ("Ship Hats", "12 gp", "the banks", "Lady Oriel Crane"),
    ]


@pytest.mark.parametrize("paper", ["a4", "half-letter"])
def test_every_craze_prints_whole_and_keeps_its_secret(run, paper):
    printed = run.pdf(*YEAR, "--paper", paper)
    for week in run.data(*YEAR, "--for", "gm")["weeks"]:
        assert printed.says(f"{week['name']} {week['what']} {week['cost']} {week['circle']}")
        assert printed.says(f"In {week['wear']} Out {week['ignore']}")
        assert not printed.says(week["behind"]) and not printed.says(week["leader"])
    assert not any(overlapping(printed.letters(page)) for page in range(len(printed.pages)))
    assert not {"behind", "leader"} & set(run.data("fads")["weeks"][0])


def test_the_gm_sees_who_and_what_is_behind_each(run):
    printed = run.pdf("fads", "--for", "gm")
    assert all(
        printed.says(w["behind"]) and printed.says(w["leader"]) for w in run.data("fads", "--for", "gm")["weeks"]
    )


def test_costs_scale_exactly_and_never_to_nothing(run):
    def cost(name, percent):
        return next(week["cost"] for week in run.data(*YEAR, "--costs", percent)["weeks"] if week["name"] == name)

    assert [cost("Garlic", percent) for percent in (100, 150, 1)] == ["5 sp", "7 sp 5 cp", "1 cp"]


def test_the_rulings_can_be_changed(run):
    printed = run.pdf("fads", "--bonus", 4, "--found-out", 1, "--streak", 5)
    assert all(map(printed.says, ("+4 if you are In, and −4 if", "On 1 you are caught", "every 5 in a row")))
    assert "from 1 to 56" in run.refusal("fads", "--weeks", 57)
