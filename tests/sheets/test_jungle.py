import random
from collections import Counter
from fractions import Fraction
from xml.etree import ElementTree

import pytest

from handbill.sheets.jungle import plan
from handbill.typeset.box import Setting
from handbill.typeset.fonts import Fonts
from handbill.typeset.plate import Plate
from handbill.typeset.theme import Theme
from reading import overlapping

TWELVE = "Asha,Brannoc,Cyr,Dunya,Evander,Fen,Gil,Hob,Ida,Jory,Kit,Lark"


def plate(width, height):
    return Plate(Setting(Theme(1, 36), Fonts()), width, height)


def key(run, *flags):
    return run.data("jungle", "--for", "gm", *flags)


def drawn(run, *flags):
    return ElementTree.fromstring(run.output("jungle", "--format", "svg", *flags))


def test_one_hireling_vanishes_every_other_day(run):
    rolled = key(run, "--prerolled", 24)["prerolled"]
    assert [one["day"] for one in rolled] == list(range(2, 25, 2))
    assert sorted(one["hireling"] for one in rolled) == list(range(1, 13))
    assert [one["day"] for one in key(run, "--every", 7, "--days", 30)["prerolled"]] == [7, 14, 21, 28]
    assert key(run, "--days", 30, "--party", TWELVE)["prerolled"][:12] == rolled


def test_a_rescue_follows_the_d6(run):
    flags = ("--every", 1, "--prerolled", 120)
    rolled = [one for seed in range(20) for one in key(run, "--seed", seed, *flags)["prerolled"]]
    assert Counter(one["face"] for one in rolled) == pytest.approx(dict.fromkeys(range(1, 7), 400), rel=0.15)
    assert {(one["face"], one["rescue"], one["more_caught"]) for one in rolled} == {
        *((face, "more caught", more) for face in (1, 2) for more in (1, 2, 3, 4)),
        *((face, "encounter", 0) for face in (3, 4)),
        *((face, "saved", 0) for face in (5, 6)),
    }
    assert max(one["more_caught"] for one in key(run, "--porters", 2, *flags)["prerolled"]) == 1


@pytest.mark.parametrize(("days", "porters"), [(14, 12), (9, 3)])
def test_the_odds_agree_with_playing_it(run, days, porters):
    d = random.Random(days).randint

    def trip(saves):
        encounters = caught = 0
        for _ in range(2, days + 1, 2):
            if saves:
                saves -= 1
            elif (face := d(1, 6)) <= 4:
                encounters += 1
                caught += min(porters, 1 + (d(1, 4) if face <= 2 else 0))
        return encounters, caught

    for odds in key(run, "--days", days, "--porters", porters)["odds"]:
        encounters, caught = zip(*(trip(odds["saves"]) for _ in range(5000)), strict=True)
        assert odds["let_go"] == min(porters, days // 2 - odds["saves"])
        assert sum(encounters) / 5000 == pytest.approx(Fraction(odds["encounters"]), abs=0.06)
        assert encounters.count(0) / 5000 == pytest.approx(Fraction(odds["no_encounter"]), abs=0.02)
        assert sum(caught) / 5000 == pytest.approx(Fraction(odds["caught"]), abs=0.2)


def test_the_gms_page_prints_what_was_rolled(run):
    flags = ("--hirelings", "Odo,Pell", "--porters", 5)
    data, printed = key(run, *flags), run.pdf("jungle", "--for", "gm", *flags)
    assert printed.says("none 5 4.67 0.05% 10.50")
    for one in data["prerolled"]:
        who = {1: "1, Odo", 2: "2, Pell"}.get(one["hireling"], f"No. {one['hireling']}")
        result = "saved" if one["face"] > 4 else "encounter" if one["face"] > 2 else f"encounter +{one['more_caught']}"
        assert printed.says(f"{one['day']} {who} {one['hazard']} {one['face']} {result}")
    for face, hazard in enumerate(data["hazards"], 1):
        assert printed.says(f"{face} {hazard['name']} {hazard['sign']} {hazard['encounter']}")


def test_there_is_a_box_for_each_hireling_and_save(run):
    page = drawn(run, "--porters", 7, "--party", "Asha,Cyr", "--guides", "Local")
    assert sum(rect.get("width") == rect.get("height") == "14" for rect in page.iterfind(".//{*}rect")) == 7 + 2 + 1


def test_the_players_handout_holds_no_secret(run):
    assert run.output("jungle", "--seed", 1) == run.output("jungle", "--seed", 2)
    assert not {"prerolled", "odds", "hazards"} & run.data("jungle").keys()


@pytest.mark.parametrize(("paper", "pages"), [("letter", 1), ("a4", 1), ("half-letter", 2)])
@pytest.mark.parametrize("edition", ["players", "gm"])
@pytest.mark.parametrize(("days", "party", "porters"), [(1, "Asha", 1), (30, TWELVE, 20)])
@pytest.mark.sweep
def test_any_party_and_journey_fit(run, paper, pages, edition, days, party, porters):
    flags = ("--days", days, "--party", party, "--porters", porters, "--hirelings", "Wilhelmina")
    printed = run.pdf("jungle", "--for", edition, "--paper", paper, *flags)
    assert len(printed.pages) == pages
    assert overlapping(printed.letters()) == []
    assert printed.ink()[0] <= 0.12
    if edition == "players":
        assert all(map(printed.says, ["Wilhelmina", *party.split(","), "".join(map(str, range(1, days + 1)))]))


def test_mistakes_name_the_option_and_the_remedy(run):
    assert "--days: '0' will not do. Give a whole number from 1 to 30." in run.refusal("jungle", "--days", 0)
    said = run.refusal("jungle", "--hirelings", "Odo,Pell,Wren", "--porters", 2)
    assert "--porters: --hirelings names 3. Give 3 or more, or leave --porters out." in said
    assert "Nobody vanishes before day 2" in run("jungle", "--days", 1, "--format", "json", "-o", "-").err


@pytest.mark.parametrize(("name", "roster"), [("Little Lilli Till", False), ("WOMWOMWOM", True)])
def test_names_go_in_a_roster_by_their_width_and_not_their_letters(run, name, roster):
    printed = run.pdf("jungle", "--hirelings", name, "--porters", 14)
    assert printed.says(name)
    assert printed.says("By their numbers in the column.") == roster


@pytest.mark.parametrize(("name", "named"), [("Little Lillit of Illit Hill Fell", True), ("W" * 16, False)])
def test_the_gms_list_gives_a_number_for_a_name_too_wide(run, name, named):
    alone = run.pdf("jungle", "--for", "gm", "--hirelings", name, "--porters", 1)
    assert (alone.says(f"1, {name}"), alone.says("No. 1")) == (named, not named)


@pytest.mark.parametrize("count", [1, 7, 13, 20])
def test_the_column_is_numbered_in_reading_order_and_its_tags_keep_apart(count):
    scene = plan.board(plate(540, 400), [""] * count, 14, named=True)
    assert [walker.number for row in scene.rows for walker in row.walkers] == list(range(1, count + 1))
    for row in scene.rows:
        edges = [walker.x + side * scene.tag_width / 2 for walker in row.walkers for side in (-1, 1)]
        assert [0, *edges, 540] == sorted([0, *edges, 540])


def test_the_frieze_has_a_dropped_load_in_place_of_its_last_hireling_but_one():
    scene = plan.frieze(plate(540, 143))
    assert [walker.number for walker in scene.walkers] == [1, 2, 3, 4, 5, 7]
    assert scene.walkers[-2].x < scene.dropped_load < scene.walkers[-1].x
