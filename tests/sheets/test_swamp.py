from collections import Counter
from fractions import Fraction
from xml.etree import ElementTree

import icepool
import pytest
from PIL import ImageStat

from handbill.sheets.swamp import plan
from handbill.typeset.box import Setting
from handbill.typeset.fonts import Fonts
from handbill.typeset.plate import Plate
from handbill.typeset.theme import Theme
from reading import overlapping

SIX = "Asha,Brannoc,Cyr,Dunya,Evander,Fen"
LONG = [f"Ysolde Featherstonehaugh the Thrice-Drowned {letter}" for letter in "ABCDEFGHIJKL"]


def key(run, *flags):
    return run.data("swamp", "--for", "gm", *flags)


def boxes(run, *flags):
    return sum(
        abs(float(rect.get("width")) - float(rect.get("height"))) < 0.01
        for rect in ElementTree.fromstring(run.output("swamp", "--format", "svg", *flags)).iterfind(".//{*}rect[@rx]")
    )


def test_both_bars_fill_in_about_twelve_days_or_sixteen_with_a_guide(run):
    alone, guided, *_ = key(run)["odds"]
    assert round(Fraction(alone["mean_days"]), 2) == Fraction("11.84")
    assert round(Fraction(guided["mean_days"]), 2) == Fraction("16.40")
    assert alone["within"][0]["days"] == 12
    assert round(Fraction(alone["within"][0]["chance"]), 4) == Fraction("0.7387")
    printed = run.pdf("swamp", "--for", "gm")
    for words in ("If they never rest.", "Average days By day 12", "none 11.84 73.87%", "1 16.40"):
        assert printed.says(words)


@pytest.mark.parametrize(("gear", "animals"), [(20, 20), (5, 8), (40, 33)])
def test_the_odds_agree_with_icepool(run, gear, animals):
    flags = ("--gear-boxes", gear, "--animal-boxes", animals, "--guides", "A,B,C,D", "--within", "30,3,12")
    for guides, odds in enumerate(key(run, *flags)["odds"]):
        damp = (icepool.d4 + 1 - guides).clip(0, None)
        assert Fraction(odds["mean_days"]) == damp.mean_time_to_sum(gear + animals)
        assert [(within["days"], Fraction(within["chance"])) for within in odds["within"]] == [
            (days, (days @ damp).probability(">=", gear + animals)) for days in (3, 12, 30)
        ]


def test_five_guides_keep_the_party_dry_for_ever(run):
    assert [odds["mean_days"] for odds in key(run, "--guides", "A,B,C,D,E,F")["odds"]][4:] == ["160", None, None]
    assert run.pdf("swamp", "--for", "gm", "--guides", "A,B,C,D,E").says("5 never never never never")


@pytest.mark.parametrize("dry_ground", [1, 3])
def test_prerolled_days_follow_the_dice(run, dry_ground):
    flags = ("--prerolled", 120, "--dry-ground", dry_ground)
    days = [day for seed in range(20) for day in key(run, "--seed", seed, *flags)["days"]]
    assert Counter(day["damp"] for day in days) == pytest.approx(dict.fromkeys((2, 3, 4, 5), 600), rel=0.12)
    assert sum(bool(day["dry_ground"]) for day in days) == pytest.approx(400 * dry_ground, rel=0.12)


def test_asking_for_more_moves_nothing(run):
    assert key(run)["days"] == key(run, "--prerolled", 90, "--guides", "Druid", "--party", SIX)["days"][:24]
    assert [day["damp"] for day in key(run)["days"]] == [day["damp"] for day in key(run, "--dry-ground", 4)["days"]]


def test_the_gms_page_prints_what_was_rolled(run):
    days, printed = key(run, "--dry-ground", 2)["days"], run.pdf("swamp", "--for", "gm", "--dry-ground", 2)
    assert printed.says("On 1–2 there is dry ground")
    for day in days:
        camp = f"Dry ground: {day['dry_ground']}." if day["dry_ground"] else ""
        assert printed.says(f"{day['number']} {day['damp']} {day['cause']} {camp}")


@pytest.mark.parametrize(("paper", "pages"), [("letter", 1), ("a4", 1), ("a5", 2), ("half-letter", 2)])
def test_the_gms_pages_hold_however_much_dry_ground_is_rolled(run, paper, pages):
    assert len(run.pdf("swamp", "--for", "gm", "--dry-ground", 3, "--paper", paper).pages) == pages


def test_the_players_handout_holds_no_secret(run):
    for kind in ("pdf", "svg", "json"):
        assert run.output("swamp", "--seed", 1, "--format", kind) == run.output("swamp", "--seed", 2, "--format", kind)
    assert not {"days", "odds"} & run.data("swamp").keys()


def test_there_is_a_box_for_each_square_guide_and_point_of_armour(run):
    assert boxes(run, "--party", "Asha") == 20 + 20 + 3 + 5
    assert boxes(run, "--party", "Asha,Cyr", "--guides", "", "--gear-boxes", 13, "--animal-boxes", 37) == 13 + 37 + 10


@pytest.mark.parametrize(("paper", "pages"), [("letter", 1), ("a4", 1), ("a5", 2), ("half-letter", 2)])
@pytest.mark.parametrize("party", ["Asha", SIX, ",".join(LONG[:6])])
def test_a_party_of_up_to_six_takes_no_more_pages(run, paper, pages, party):
    printed = run.pdf("swamp", "--party", party, "--paper", paper)
    assert len(printed.pages) <= pages
    assert all(map(printed.says, party.split(",")))


@pytest.mark.parametrize("paper", [["letter"], ["half-letter"], ["letter", "--landscape"], ["a5", "--landscape"]])
@pytest.mark.parametrize(
    ("edition", "flags"),
    [
        ("players", ["--party", ",".join(LONG), "--guides", ",".join(LONG[:6]), "--animal-boxes", 40]),
        ("players", ["--party", "A", "--guides", "", "--gear-boxes", 5, "--animal-boxes", 7]),
        ("gm", ["--prerolled", 120, "--dry-ground", 5, "--guides", "A,B,C,D,E,F", "--within", "1,19,40,99"]),
        ("gm", ["--prerolled", 0]),
    ],
)
@pytest.mark.sweep
def test_extreme_options_print_cleanly(run, paper, edition, flags):
    printed = run.pdf("swamp", "--for", edition, "--paper", *paper, *flags)
    for index in range(len(printed.pages)):
        assert overlapping(printed.letters(index)) == []
        # Drawn large, or every hairline would count as a whole point wide.
        assert ImageStat.Stat(printed.picture(index, scale=2)).mean[0] >= 0.88 * 255


@pytest.mark.parametrize(
    ("option", "name", "pages"),
    [
        ("--party", "Little Lilli of the Hill", 1),
        ("--party", "W" * 14, 2),
        ("--guides", "Fili the Little", 1),
        ("--guides", "W" * 12, 2),
    ],
)
def test_on_small_paper_only_wide_names_need_a_second_page(run, option, name, pages):
    assert len(run.pdf("swamp", "--paper", "a5", option, name).pages) == pages


@pytest.mark.parametrize(("height", "behind"), [(400, False), (700, True)])
def test_the_mule_stands_behind_the_boot_on_a_tall_plate(height, behind):
    board = plan.board(Plate(Setting(Theme(1, 36), Fonts()), 540, height))
    assert (board.mule[1] < board.boot[1]) == behind
    assert all(0 <= x <= 540 - board.sign_width for x, _ in board.signs)


def test_a_bar_is_numbered_upward_at_its_ends_and_the_end_of_each_row():
    squares = plan.bar(13, 0, 0, 110, 108, 1).squares
    assert [number for number, square in enumerate(squares, 1) if square.numbered] == [1, 5, 10, 13]
    assert squares[0].y > squares[5].y > squares[10].y
    assert not any(square.numbered for square in plan.bar(40, 0, 0, 70, 70, 1).squares)


def test_mistakes_name_the_option_and_the_remedy(run):
    said = run.refusal("swamp", "--gear-boxes", 41, "--guides", "A,B,C,D,E,F,G")
    assert "--gear-boxes: '41' will not do. Give a whole number from 5 to 40." in said
    assert "--guides: found 7. Give from 0 to 6" in said
