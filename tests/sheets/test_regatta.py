from collections import Counter
from itertools import combinations, pairwise
from pathlib import Path

import pypdfium2.raw as raw
import pytest

import handbill
from handbill.sheets.regatta import plan
from handbill.typeset.box import Setting
from handbill.typeset.fonts import Fonts
from handbill.typeset.plate import Plate
from handbill.typeset.theme import Theme
from reading import overlapping
from typed_pages import field_kinds

MINE = ["Eel Stairs", "Tanners’ Hole", "The Bishop’s Meadows and Lower Glue Works", "Mudside", "Gull End"]


def card_places(printed):
    """The box of every outline that is as large as a poker card, with half its 1 pt line taken off."""
    boxes = [thing.get_bounds() for thing in printed.pages[0].get_objects([raw.FPDF_PAGEOBJ_PATH])]
    return [box for box in boxes if 180 <= box[2] - box[0] <= 182.1 and 252 <= box[3] - box[1] <= 254.1]


@pytest.mark.parametrize(
    "paper", [["tabloid"], ["a3"], ["tabloid", "--landscape"], ["a3", "--landscape"], ["420x594mm"]]
)
def test_the_mat_takes_fifteen_real_cards_in_five_fans(run, paper):
    printed = run.pdf("regatta", "--paper", *paper, "--districts", ",".join(MINE))
    places = card_places(printed)
    assert (len(printed.pages), len(places)) == (1, 15)
    fans = [places[start : start + 3] for start in range(0, 15, 3)]
    # Enough of each lower card shows to read its corner.
    assert all(over[0] - under[0] >= 17 for fan in fans for under, over in pairwise(fan))
    for one, other in combinations(fans, 2):
        assert all(a[2] < b[0] or b[2] < a[0] or a[3] < b[1] or b[3] < a[1] for a in one for b in other)
    assert all(map(printed.says, MINE))
    assert overlapping(printed.letters()) == []


@pytest.mark.parametrize(("paper", "mat"), [("letter", False), ("legal", False), ("a5", False), ("tabloid", True)])
def test_smaller_paper_gets_a_score_sheet_and_is_told_how_to_get_the_mat(run, paper, mat):
    said = run("regatta", "--paper", paper, "-o", "race.pdf").err
    assert ("--paper tabloid" in said and "--tile letter" in said) != mat
    printed = run.pdf("regatta", "--paper", paper)
    assert printed.text.count("Theirs") == (0 if mat else 5)
    hands = ("Straight flush", "Four of a kind", "Full house", "Flush", "Straight", "Three of a kind", "Two pairs")
    assert all(map(printed.says, (*hands, "One pair", "High card", "The GM wins ties.", "deal 10 cards to each racer")))


def test_one_deck_is_enough_for_a_race(run):
    data = run.data("regatta")
    assert (data["hand"], data["fireworks"], data["most_cards"]) == (10, 2, 10 + 10 + 15 + 5 + 2)


def test_there_is_a_mark_for_each_favour_firework_and_result(run):
    marks = Counter(field_kinds(handbill.make("regatta", seed=1, paper="letter").pages[0]))
    assert (marks["circle"], marks["box"]) == (5 + 2, 5 * 2)


def test_the_ambush_is_at_any_bridge_alike_and_only_the_gm_knows(run):
    places = Counter()
    for seed in range(300):
        data = handbill.make("regatta", seed=seed, edition="gm", printing=False).data
        assert len({bridge["after"] for bridge in data["bridges"]} & {1, 2, 3, 4}) == 3
        assert len({district["name"] for district in data["districts"]}) == 5
        places[data["bridges"].index(data["ambush"]["bridge"])] += 1
    assert places == pytest.approx({0: 100, 1: 100, 2: 100}, abs=25)
    key = run.data("regatta", "--for", "gm")
    ambush, gm, players = key["ambush"], run.pdf("regatta", "--for", "gm"), run.pdf("regatta")
    assert gm.says(f"It is at {ambush['bridge']['name']} Bridge, after district {ambush['bridge']['after']}.")
    for secret in (ambush["who"], ambush["sign"], key["temper"], *(one["wants"] for one in key["districts"])):
        assert gm.says(secret) and not players.says(secret)
    assert "ambush" not in run.output("regatta", "--format", "json").decode() + players.text.lower()


def test_your_own_names_replace_only_those_that_you_give(run):
    rolled = run.data("regatta", "--for", "gm")
    mine = run.data("regatta", "--for", "gm", "--districts", "Mudside,,Gull End", "--rivals", "Asha")
    before = [district["name"] for district in rolled["districts"]]
    assert [district["name"] for district in mine["districts"]] == ["Mudside", before[1], "Gull End", *before[3:]]
    assert (mine["challenger"], mine["favourite"], mine["ambush"]) == ("Asha", rolled["favourite"], rolled["ambush"])
    assert run.pdf("regatta", "--rivals", "Asha,The Doge").says("Favourite The Doge")


def test_mistakes_name_the_option_and_the_remedy(run):
    assert "--districts: found 6. Give from 0 to 5" in run.refusal("regatta", "--districts", "A,B,C,D,E,F")
    assert "Keep to 48 characters." in run.refusal("regatta", "--districts", "Mud" * 17)


def test_a_pack_is_not_told_to_use_flags(run):
    Path("campaign.toml").write_text('format = 1\ntitle = "Race"\nseed = "a"\n[[entry]]\nsheet = "regatta"\n')
    result = run("build", "campaign.toml")
    assert result.code == 0 and "--paper" not in result.err


@pytest.fixture
def ruler():
    return Plate(Setting(Theme(1, 36), Fonts()), 0, 0)


def test_a_nameplate_goes_by_the_width_of_its_name(ruler):
    assert plan.nameplate(ruler, "Little Illicit Still in the Hills") == ("bold-caps", 25)
    assert plan.nameplate(ruler, MINE[2]) == ("bold", 31)
    assert plan.nameplate(ruler, "WORMWOOD MEADOW COMMON").height == 31


def test_a_quays_notes_share_it_by_the_lines_that_they_take(ruler):
    upper, lower = plan.notes(ruler, "WOW " * 10, "ill " * 10, 140, 80)
    assert upper / lower == pytest.approx(2 * 10 / 9.5)  # two lines to one


def test_notes_that_must_shrink_each_have_room_to(ruler):
    wants, crowd = "Find the child who stole the chain, and say nothing. " * 2, "They throw roses, thorns and all."
    upper, lower = plan.notes(ruler, wants, crowd, 110, 42)
    assert upper + lower == pytest.approx(42)
    assert ruler.height_of(wants, 110, "text", 7) <= upper and ruler.height_of(crowd, 110, "italic", 7) <= lower


@pytest.mark.parametrize("paper", ["letter", "a5", "tabloid"])
def test_the_page_says_how_to_deal_how_to_earn_fireworks_and_what_the_others_do(run, paper):
    printed = run.pdf("regatta", "--paper", paper)
    for rule in ("one face up, and two face down", "You start with none.", "Work the crowd.", "You may search two"):
        assert printed.says(rule)
    assert run.pdf("regatta", "--paper", paper, "--for", "gm").says("earns one firework, up to 2.")
