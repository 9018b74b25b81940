import math
import random
from collections import Counter
from fractions import Fraction

import pytest

from handbill.sheets.forest import plan
from handbill.typeset.box import Setting
from handbill.typeset.fonts import Fonts
from handbill.typeset.plate import Plate
from handbill.typeset.theme import Theme
from reading import overlapping

TWELVE = "Asha,Brannoc,Cyr,Dunya,Evander,Fen,Gil,Hob,Ida,Jory,Kit,Lark"
# Hits and die for getting lost, from the safe end. The monsters' are the same from the other end.
LOST = [(5, 6), (4, 6), (3, 6), (2, 6), (1, 6), (1, 8), (1, 10), (1, 12), (1, 20)]


def key(run, *flags):
    return run.data("forest", "--for", "gm", *flags)


def rolls(data, which):
    return [(box[which]["hits"], box[which]["die"]) for box in data["track"]]


def test_each_box_helps_one_roll_and_harms_the_other(run):
    assert rolls(key(run), "lost") == LOST == rolls(key(run), "monster")[::-1]
    assert rolls(key(run, "--boxes", 3), "lost") == LOST[1:-1]
    own = key(run, "--boxes", 3, "--harmed", "2,2,6", "--helped", "6,12,100")
    assert rolls(own, "lost") == [(6, 6), (2, 6), (2, 6), (1, 6), (1, 6), (1, 12), (1, 100)]


def test_each_stump_prints_both_rolls(run):
    printed = run.pdf("forest")
    for number, both in enumerate(zip(LOST, LOST[::-1], strict=True), 1):
        lost, monster = (f"{'1' if hits == 1 else f'1–{hits}'} on d{die}" for hits, die in both)
        assert printed.says(f"{number} Lost {lost} Monster {monster}")
    assert printed.says("Put a coin on stump 5.")
    assert run.pdf("forest", "--boxes", 3).says("Put a coin on stump 4.")


@pytest.mark.parametrize(
    ("aim", "guides", "stumps"),
    [
        (1, 0, [4, 3, 2, 1, 2, 1, 2]),
        (1, 2, [2, 1, 1, 1, 1, 1, 1]),
        (5, 0, [4, 5, 6, 5, 4, 5, 6]),
        (5, 2, [5] * 7),
        (9, 0, [6, 7, 8, 9, 8, 9, 8]),
        (9, 2, [8, 9, 9, 9, 9, 9, 9]),
    ],
)
def test_the_odds_agree_with_playing_it(run, aim, guides, stumps):
    table = key(run, "--days", 7, "--guides", "A,B")["odds"]
    (odds,) = (row for row in table if (row["aim"], row["guides"]) == (aim, guides))
    d = random.Random(aim).randint
    for track, mean, never in ((LOST, "days_lost", "never_lost"), (LOST[::-1], "monsters", "no_monster")):
        daily = [track[stump - 1] for stump in stumps]
        trips = [sum(d(1, die) <= hits for hits, die in daily) for _ in range(5000)]
        assert Fraction(odds[mean]) == sum(Fraction(*roll) for roll in daily)
        assert sum(trips) / 5000 == pytest.approx(Fraction(odds[mean]), abs=0.06)
        assert trips.count(0) / 5000 == pytest.approx(Fraction(odds[never]), abs=0.02)


def test_prerolled_days_give_every_stump_its_own_chance(run):
    days = [day for seed in range(20) for day in key(run, "--seed", seed, "--prerolled", 120)["prerolled"]]
    for field, track in (("lost_on", LOST), ("monster_on", LOST[::-1])):
        hit = Counter(stump for day in days for stump in day[field])
        assert [hit[n] / 2400 for n in range(1, 10)] == pytest.approx([a / b for a, b in track], abs=0.03)
    assert sum(5 in day["lost_on"] and 5 in day["monster_on"] for day in days) == pytest.approx(2400 / 36, rel=0.3)


def test_the_gms_page_prints_what_was_rolled(run):
    def span(stumps):
        return {0: "none", 9: "any"}.get(len(stumps)) or "–".join(map(str, sorted({stumps[0], stumps[-1]})))

    printed = run.pdf("forest", "--for", "gm")
    assert printed.says("Start, 5 3 1.67 16.2% 1.67 16.2%")
    assert printed.says("Lost 1–5 on d6 1–4 on d6 1–3 on d6 1–2 on d6 1 on d6 1 on d8")
    for day in key(run)["prerolled"]:
        lost, met = span(day["lost_on"]), span(day["monster_on"])
        assert printed.says(f"{day['number']} {lost} {day['astray'] or ''} {met} {day['monster'] or ''}")


def test_a_longer_journey_keeps_the_earlier_days(run):
    longer = key(run, "--days", 30, "--party", TWELVE, "--guides", "")["prerolled"]
    assert len(longer) == 30
    assert longer[:20] == key(run)["prerolled"]


def test_the_players_handout_holds_no_secret(run):
    assert run.output("forest", "--seed", 1) == run.output("forest", "--seed", 2)
    assert not {"prerolled", "odds"} & run.data("forest").keys()


@pytest.mark.parametrize(("paper", "pages"), [("letter", 1), ("a4", 1), ("half-letter", 2)])
@pytest.mark.parametrize("edition", ["players", "gm"])
@pytest.mark.parametrize(("days", "party", "guides"), [(1, "Asha", ""), (30, TWELVE, "A,B,C,D,E,F")])
@pytest.mark.sweep
def test_any_party_and_journey_fit(run, paper, pages, edition, days, party, guides):
    printed = run.pdf(
        "forest", "--for", edition, "--paper", paper, "--days", days, "--party", party, "--guides", guides
    )
    assert len(printed.pages) == pages
    assert overlapping(printed.letters()) == []
    assert printed.ink()[0] <= 0.12
    assert edition == "gm" or all(map(printed.says, party.split(",")))


@pytest.mark.parametrize(("name", "beside"), [("Lilli of the Hill", True), ("W" * 12, False)])
def test_the_party_stands_beside_the_board_only_if_its_names_are_narrow(run, name, beside):
    text = run.pdf("forest", "--landscape", "--party", name).text
    assert (text.index("Setting Out") < text.index("Marching Order")) == beside


@pytest.mark.parametrize("size", [(540, 480), (540, 680), (630, 340)])
@pytest.mark.parametrize("boxes", [7, 9])
def test_nothing_grows_on_a_stump_and_the_trails_part_at_the_fork(size, boxes):
    board = plan.board(Plate(Setting(Theme(1, 36), Fonts()), *size), boxes)
    plants = board.behind_oak + board.before_oak
    assert len(board.stumps) == boxes
    assert min(math.dist(plant[:2], stump) for plant in plants for stump in board.stumps) > 25
    safe, sure = board.trails
    assert safe[0][:2] == sure[0][:2] and safe[-1][0] < board.fork[0] < sure[-1][0]


def test_mistakes_name_the_option_and_the_remedy(run):
    assert "--days: '0' will not do. Give a whole number from 1 to 30." in run.refusal("forest", "--days", 0)
    said = run.refusal("forest", "--harmed", "2,3,4", "--helped", "8,20,10,12")
    assert "--harmed: found 3 for 4 boxes. Give one more, or add --boxes 3." in said
    assert "--helped: these run outward from the fork, and may not fall. Put the smallest first." in said


def test_the_sure_way_is_open_ground_and_not_a_road(run):
    printed = run.pdf("forest")
    assert printed.says("Toward Sure, you keep to open ground")
    assert printed.text.count("road") == 2  # both in the rule that a road avoids the game
