from collections import Counter

import pytest
from PIL import ImageStat

from handbill.kit.dice import Dice
from handbill.sheets.desert import plan, rules
from handbill.typeset import marks as pencil_marks
from handbill.typeset.box import Setting
from handbill.typeset.fonts import Fonts
from handbill.typeset.plate import Plate
from handbill.typeset.theme import Theme
from reading import overlapping

FEATURES = ["landmark", "oasis", "caravan"]
SIX = "Asha,Brannoc,Cyr,Dunya,Evander,Fen"
LONG = [f"Ysolde Featherstonehaugh the Thrice-Drowned {letter}" for letter in "ABCDEFGHIJKL"]


def key(run, *flags):
    return run.data("desert", "--for", "gm", *flags)


def sightings(run, *flags):
    """Each span's sightings, over enough seeds to count."""
    rolls = [key(run, "--prerolled", 60, "--seed", seed, *flags)["spans"] for seed in range(20)]
    return [[sighting for spans in rolls for sighting in spans[i]["sightings"]] for i in range(4)]


@pytest.fixture
def marks(run, monkeypatch):
    """Counts the things of one shape that the handout gives a pencil to tick."""
    drawn, check = [], pencil_marks.check
    monkeypatch.setattr(pencil_marks, "check", lambda shape, *rest: drawn.append(shape) or check(shape, *rest))

    def count(shape, *flags):
        drawn.clear()
        run.pdf("desert", *flags)
        return drawn.count(shape)

    return count


def test_one_traveller_drinks_18_rations_in_9_days_and_30_in_12(run):
    spans = key(run)["spans"]
    assert [(span["days"], span["thirst"], span["drunk"]) for span in spans] == [
        ([1, 2, 3], 1, 3),
        ([4, 5, 6], 2, 9),
        ([7, 8, 9], 3, 18),
        ([10, 11, 12], 4, 30),
    ]
    assert run.pdf("desert", "--for", "gm").says(
        "Finding no oasis, one traveller drinks 18 rations in 9 days, 30 in 12"
    )


def test_thirst_changes_the_sums_the_board_and_the_tally(run):
    assert run.pdf("desert", "--for", "gm", "--thirst", "1,1,2,6").says("12 rations in 9 days, 30 in 12, and 6 more")
    assert run.pdf("desert", "--thirst", "1,1,2,6").says("Day 13 on: 6 rations a day")
    assert run.data("desert", "--thirst", "2,3,4,5")["water"] == 42


def test_each_traveller_has_a_journeys_water_and_each_day_two_fresh_starts(marks):
    assert marks("drop", "--party", SIX) == 6 * 30
    assert marks("drop", "--party", "Asha", "--water", 45) == 45
    assert marks("circle") == 12 * 2


@pytest.mark.parametrize(
    ("mirage", "unguided", "guided", "printed"),
    [
        (4, ["1/2", "1/4", "1/4"], ["0", "1/2", "1/2"], "Unguided 50% 25% 25% With a guide 0% 50% 50%"),
        (5, ["5/8", "1/4", "1/8"], ["0", "2/3", "1/3"], "Unguided 62.5% 25% 12.5% With a guide 0% 66.7% 33.3%"),
    ],
)
def test_the_odds_of_a_sighting(run, mirage, unguided, guided, printed):
    odds = key(run, "--mirage", mirage)["odds"]
    assert [[row[name] for name in ("mirage", "another", "as_seen")] for row in odds] == [unguided, guided]
    assert run.pdf("desert", "--for", "gm", "--mirage", mirage).says(printed)


@pytest.mark.parametrize(("mirage", "faces"), [(4, "1–4 5 6 7–8"), (5, "1–5 6 7 8"), (1, "1 2 3 4–8")])
def test_the_players_are_told_what_each_face_of_the_d8_finds(run, mirage, faces):
    assert run.pdf("desert", "--mirage", mirage).says(
        f"Seen {faces} Landmark mirage oasis caravan landmark "
        "Oasis mirage landmark caravan oasis Caravan mirage landmark oasis caravan"
    )


def test_the_gm_is_told_the_same_faces(run):
    assert run.pdf("desert", "--for", "gm").says(
        "On 5 it is a landmark (an oasis, if they saw a landmark). "
        "On 6 it is a caravan (an oasis, if they saw a caravan)."
    )


@pytest.mark.parametrize("paper", [["letter"], ["a5"], ["letter", "--landscape"], ["a5", "--landscape"]])
@pytest.mark.parametrize("water", [30, 60])
def test_progress_has_a_place_of_its_own_which_an_oasis_does_not_reset(run, paper, water):
    printed = run.pdf("desert", "--water", water, "--paper", *paper)
    assert printed.says("Progress. You arrive after days of travel.") and printed.says("You keep your progress.")


def test_progress_has_boxes_to_tick(marks):
    stones, later_days, guides, landmarks = 12, 25, 2, 10
    assert marks("box") == stones + later_days + guides + landmarks + 25


def test_the_players_are_told_the_bonus_for_a_landmark(run):
    assert run.pdf("desert", "--landmark-bonus", 2).says("+2 against getting lost")


def test_each_span_shows_its_own_features_equally_often(run):
    for span, count in zip(sightings(run), (1, 2, 3, 3), strict=True):
        seen = Counter(sighting["seen"] for sighting in span)
        assert seen == pytest.approx(dict.fromkeys(FEATURES[:count], len(span) / count), rel=0.12)


def test_sightings_follow_the_d8_and_a_guide_rerolls_only_mirages(run):
    rolled = [sighting for span in sightings(run) for sighting in span]
    for seen in FEATURES:
        truths = [sighting["truth"] for sighting in rolled if sighting["seen"] == seen]
        shares = {truth: count / len(truths) for truth, count in Counter(truths).items()}
        assert shares == pytest.approx({**dict.fromkeys(FEATURES, 1 / 8), seen: 1 / 4, "mirage": 1 / 2}, abs=0.04)
    assert all(sighting["guided"] == sighting["truth"] for sighting in rolled if sighting["truth"] != "mirage")
    assert {sighting["guided"] for sighting in rolled} == set(FEATURES)
    assert sum(sighting["guided"] == sighting["seen"] for sighting in rolled) / len(rolled) == pytest.approx(0.5, 0.06)


def test_the_spans_in_which_features_appear_can_be_moved(run):
    flags = ("--oases-from", 4, "--caravans-from", 1)
    assert [span["features"] for span in key(run, *flags)["spans"]] == [["landmark", "caravan"]] * 3 + [FEATURES]
    assert run.pdf("desert", *flags).text.count("Caravan") == 4 + 2  # on the board, and in the rules


def test_asking_for_more_moves_nothing(run):
    few, many = key(run), key(run, "--prerolled", 30, "--prepared", 10, "--party", SIX, "--guides", "Druid")
    for short, long in zip(few["spans"], many["spans"], strict=True):
        assert short["sightings"] == long["sightings"][:9]
    for feature in FEATURES:
        assert few["prepared"][feature] == many["prepared"][feature][:4]
        assert len({place["name"] for place in many["prepared"][feature]}) == 10


def test_the_gms_page_prints_what_was_rolled(run):
    data, printed = key(run), run.pdf("desert", "--for", "gm")
    for span in data["spans"]:
        lines = [
            f"{x['seen']} {x['truth']}" + (f" ({x['guided']})" if x["truth"] == "mirage" else "")
            for x in span["sightings"]
        ]
        assert printed.says(" ".join(lines))
    for place in (place for places in data["prepared"].values() for place in places):
        assert printed.says("{name} {sight} {holds}: {detail}".format(**place))


def test_the_players_handout_holds_no_secret(run):
    for kind in ("pdf", "svg", "json"):
        assert run.output("desert", "--seed", 1, "--format", kind) == run.output(
            "desert", "--seed", 2, "--format", kind
        )
    data = run.data("desert")
    assert not {"prepared", "odds", "sightings"} & {*data, *data["spans"][0]}


@pytest.mark.parametrize("paper", ["letter", "a4", "a5", "half-letter"])
def test_a_travellers_water_keeps_to_one_line(run, monkeypatch, paper):
    heights, check = [], pencil_marks.check

    def noting(shape, x, y, *rest):
        heights.extend([y] if shape == "drop" else [])
        return check(shape, x, y, *rest)

    monkeypatch.setattr(pencil_marks, "check", noting)
    run.pdf("desert", "--paper", paper)
    assert list(Counter(heights).values()) == [30] * 5


def test_guides_can_be_named_or_left_out(run):
    assert run.pdf("desert", "--guides", "Old Tamsin,Ranger").says("Old Tamsin")
    assert not run.pdf("desert", "--guides", "").says("Guides")


@pytest.mark.parametrize(("paper", "pages"), [("letter", 1), ("a4", 1), ("a5", 2), ("half-letter", 2)])
@pytest.mark.parametrize("party", ["Asha", SIX, ",".join(LONG[:6])])
def test_a_party_of_up_to_six_takes_no_more_pages(run, paper, pages, party):
    printed = run.pdf("desert", "--party", party, "--paper", paper)
    assert len(printed.pages) == pages
    assert all(map(printed.says, party.split(",")))


@pytest.mark.parametrize("paper", [["letter"], ["half-letter"], ["letter", "--landscape"], ["a5", "--landscape"]])
@pytest.mark.parametrize(
    ("edition", "flags"),
    [
        ("players", ["--party", ",".join(LONG), "--guides", ",".join(LONG[:6]), "--thirst", "9,9,9,9"]),
        ("players", ["--party", "A", "--guides", ",", "--water", 1, "--oases-from", 1, "--caravans-from", 1]),
        ("gm", ["--prerolled", 60, "--prepared", 10]),
        ("gm", ["--prerolled", 0, "--prepared", 0]),
    ],
)
@pytest.mark.sweep
def test_extreme_options_print_cleanly(run, paper, edition, flags):
    printed = run.pdf("desert", "--for", edition, "--paper", *paper, *flags)
    for index in range(len(printed.pages)):
        assert overlapping(printed.letters(index)) == []
        # Drawn large, or every hairline would count as a whole point wide.
        assert ImageStat.Stat(printed.picture(index, scale=2)).mean[0] >= 0.88 * 255


@pytest.mark.parametrize(("name", "beside"), [("Fili the Little", True), ("W" * 10, False)])
def test_the_guides_stand_beside_the_water_only_if_the_names_leave_room(run, name, beside):
    text = run.pdf("desert", "--party", name).text
    assert (text.index("Leave a drop") < text.index("Guides")) == beside


def test_the_days_wind_down_the_board_with_their_features_to_the_right():
    spans = rules.roll(rules.Options(), Dice("test")).spans
    board = plan.board(Plate(Setting(Theme(1, 36), Fonts()), 540, 400), spans)
    days = [[stone.day for stone in sorted(row.stones, key=lambda stone: stone.x)] for row in board.rows]
    assert days == [[1, 2, 3], [6, 5, 4], [7, 8, 9], [12, 11, 10]]
    for row, span in zip(board.rows, spans, strict=True):
        assert tuple(sight.feature for sight in row.sights) == span.features
        assert all(row.stones[-1].x < sight.x < 540 for sight in row.sights)


@pytest.mark.parametrize(("left", "count"), [(100, 25), (460, 5), (470, 0)])
def test_the_later_days_are_tallied_in_whole_fives(left, count):
    middles = plan.tally(Plate(Setting(Theme(1, 36), Fonts()), 540, 400), left)
    assert len(middles) == count and all(left + 6 <= x <= 540 - 6 for x in middles)


def test_mistakes_name_the_option_and_the_remedy(run):
    said = run.refusal("desert", "--thirst", "1,2,3", "--mirage", 8)
    assert "--thirst: found 3. Give exactly 4" in said
    assert "--mirage: '8' will not do. Give a whole number from 1 to 5." in said
