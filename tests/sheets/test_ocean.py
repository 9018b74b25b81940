import random
from collections import Counter
from fractions import Fraction

import pytest

from handbill.sheets.ocean import art, plan
from reading import overlapping

TWELVE = "Asha,Brannoc,Cyr,Dunya,Evander,Fen,Gil,Hob,Isolde,Jory,Kit,Lark"


def key(run, *flags):
    return run.data("ocean", "--for", "gm", *flags)


def voyage(luck, met, quiet=2, spots=(3, 6, 9, 12, 14), branch=6, branch_spots=(2, 4), faces="mmgitO"):
    """The printed rules, played out: the day of reaching the fork, the day of the end, and the branch taken."""
    day, square, down, omen, fork_day = quiet, 1, "", False, None
    while not (down and square == branch):
        day += 1
        if omen:
            omen = False
        elif square not in (branch_spots if down else spots):
            square += 1
        elif (face := luck.choice(faces)) in "mO":
            omen = face == "O"
        elif met:
            met -= 1
        elif not down and square == max(spots):
            down, square = "gloom" if face == "g" else "anger", 1
        else:
            square += 1
        if fork_day is None and square == max(spots):
            fork_day = day
    return fork_day, day, down


def test_the_track_has_fourteen_squares_and_two_branches_of_six(run):
    data = run.data("ocean")
    assert [square["number"] for square in data["track"]] == list(range(1, 15))
    assert [square["number"] for square in data["track"] if square["black"]] == [3, 6, 9, 12, 14]
    for branch, end in zip(data["branches"], ("Despair", "Assault"), strict=True):
        assert [square["black"] for square in branch] == [False, True, False, True, False, False]
        assert branch[-1]["mood"] == end
    printed = run.pdf("ocean")
    assert printed.says("1–2 Muttering.") and printed.says("6 Good omen.")
    for words in (
        "3 Gloom. Meet it with Wisdom",
        "4 Insolence. Meet it with Charisma",
        "5 Threats. Meet them with Str",
    ):
        assert printed.says(words)
    assert printed.says("Gloom, insolence and threats are challenges.")
    assert printed.says("Failed on 3: to gloom") and printed.says("Failed on 4 or 5: to anger")


@pytest.mark.parametrize(
    ("flags", "rules"),
    [
        ("", {}),
        (
            "--quiet-days 4 --black-spots 1,7,8 --branch-squares 4 --branch-spots 3 "
            "--faces omen,gloom,omen,gloom,muttering,threats",
            {"quiet": 4, "spots": (1, 7, 8), "branch": 4, "branch_spots": (3,), "faces": "OgOgmt"},
        ),
    ],
)
def test_the_odds_agree_with_playing_the_printed_rules(run, flags, rules):
    data, luck = key(run, "--days", 26, "--met", "3,0", *flags.split()), random.Random(1)
    assert [odds["met"] for odds in data["odds"]] == [0, 3]
    for odds in data["odds"]:
        forks, ends, branches = zip(*(voyage(luck, odds["met"], **rules) for _ in range(6000)), strict=True)
        for goal, days in ((odds["fork"], forks), (odds["end"], ends)):
            assert sum(days) / 6000 == pytest.approx(Fraction(goal["mean_days"]), abs=0.25)
            assert sum(day <= 26 for day in days) / 6000 == pytest.approx(Fraction(goal["chance"]), abs=0.02)
        assert branches.count("gloom") / 6000 == pytest.approx(Fraction(data["gloom_chance"]), abs=0.02)


def test_the_quickest_mutiny_takes_seven_failures_running(run):
    assert [key(run, "--days", days)["odds"][0]["end"]["chance"] for days in (20, 21)] == ["0", "1/128"]


def test_the_gms_page_prints_the_odds_and_what_was_rolled(run):
    data, printed = key(run), run.pdf("ocean", "--for", "gm")
    assert printed.says("none day 20.3 98.1% day 30.3 56.8%") and printed.says(
        "the quiet days come first, and that nobody lands"
    )
    assert all(map(printed.says, data["endings"].values()))
    for day in data["days"]:
        assert printed.says(f"{day['number']} {day['face'] or '–'} {day['result']} {day['scene']}")


def test_prerolled_days_follow_the_die_from_the_first_day_that_it_can_be_rolled(run):
    voyages = [key(run, "--seed", seed, "--days", 60, "--met", 0)["days"] for seed in range(20)]
    assert {tuple(day["face"] is None for day in days[:5]) for days in voyages} == {(True, True, True, True, False)}
    rolled = Counter((day["face"], day["result"]) for days in voyages for day in days[4:])
    chart = enumerate(("muttering", "muttering", "gloom", "insolence", "threats", "omen"), 1)
    assert rolled == pytest.approx(dict.fromkeys(chart, 20 * 56 / 6), rel=0.2)


def test_a_longer_voyage_keeps_the_earlier_days(run):
    assert key(run, "--days", 9)["days"] == key(run, "--party", TWELVE, "--guides", "Pilot")["days"][:9]


def test_the_players_handout_holds_no_secret(run):
    assert run.output("ocean", "--seed", 1) == run.output("ocean", "--seed", 2)
    assert not {"days", "odds", "endings"} & run.data("ocean").keys()


@pytest.mark.parametrize("paper", ["letter", "a4", "a5"])
def test_a_paper_clip_reaches_every_square(run, paper):
    printed = run.pdf("ocean", "--paper", paper)
    width, height = printed.pages[0].get_size()
    digits = (x for x in printed.letters() if x.char.isdigit() and x.size > 8)
    # A small clip is 28 mm long.
    reached = "".join(x.char for x in digits if min(x.right, width - x.left, height - x.bottom) < 28 * 72 / 25.4)
    assert reached.startswith("1234567891011121314" + "12345" * 2)


@pytest.mark.parametrize("edition", ["players", "gm"])
@pytest.mark.parametrize(("party", "days"), [("Asha", 1), (TWELVE, 20), (TWELVE, 30)])
def test_any_party_and_voyage_take_one_page(run, edition, party, days):
    printed = run.pdf("ocean", "--for", edition, "--party", party, "--days", days)
    assert len(printed.pages) == 1
    assert edition == "gm" or all(map(printed.says, party.split(",")))


@pytest.mark.parametrize("paper", [["half-letter"], ["half-letter", "--landscape"]])
@pytest.mark.parametrize(
    "flags",
    [
        "--black-spots 4,18 --branch-squares 7 --quiet-days 5 --days 60 --guides Pilot",
        "--black-spots 6 --branch-squares 3 --branch-spots 1 --faces gloom,omen,gloom,omen,gloom,gloom",
    ],
)
def test_extreme_tracks_print_cleanly(run, paper, flags):
    printed = run.pdf("ocean", "--paper", *paper, *flags.split())
    assert len(printed.pages) <= 2
    assert "The Fork" in printed.texts[0] and "Despair" in printed.texts[0]
    assert overlapping(printed.letters()) == []


def test_a_voyage_too_short_to_sour_gets_a_warning(run):
    assert "first rolled for on day 5" in run("ocean", "--days", 4, "-o", "short.json").err


def test_mistakes_name_the_option_and_the_remedy(run):
    assert "--days: '0' will not do. Give a whole number from 1 to 60." in run.refusal("ocean", "--days", 0)
    said = run.refusal("ocean", "--black-spots", "2,3", "--branch-squares", 4, "--faces", ",".join(["omen"] * 6))
    assert "--black-spots: the highest is the fork, and 3 is too soon." in said
    assert "--branch-spots: square 4 is not before the branch’s end." in said
    assert "--faces: the clip could never leave a black spot." in said


@pytest.mark.parametrize(("name", "pages"), [("Little Lilli of Illit Hill", 1), ("W" * 12, 2)])
def test_a_party_goes_overleaf_by_the_width_of_its_names_and_not_their_letters(run, name, pages):
    printed = run.pdf("ocean", "--landscape", "--party", f"{name},Asha,Brannoc,Cyr,Dunya,Fen,Gil")
    assert len(printed.pages) == pages
    assert printed.says(name)


def test_the_way_on_keeps_to_the_middle_of_the_border_round_its_corners():
    ways = [berth.way_on(40) for berth in art.berths(7, 200, 300, 40)[:-1]]
    assert ways == [(20, 200), (20, 100), (40, 20), (160, 20), (180, 100), (180, 200)]


@pytest.mark.parametrize("size", [(440, 60), (440, 300), (120, 400)])
def test_the_ship_fits_her_picture(size):
    scene = plan.seascape(*size)
    assert 0 < scene.stern < size[0] - 400 * scene.ship_scale
    assert 262 * scene.ship_scale < scene.water < size[1]
