import cmath
import io
import re
from collections import Counter
from itertools import pairwise
from xml.etree import ElementTree

import pytest
from PIL import Image

import handbill
from handbill.kit.geometry.paths import flatten
from handbill.sheets.landscape import plan
from handbill.sheets.landscape.art.arrows import arrow
from handbill.sheets.landscape.art.relief import View
from handbill.sheets.landscape.grounds import GROUNDS, enemy
from handbill.sheets.landscape.rules import BattleMap, Obstacle
from reading import overlapping
from typed_pages import discs


def field(run, *flags):
    return run.data("landscape", "--for", "gm", "--battle-map", *flags)["battle_map"]


def test_the_published_examples(run):
    ridge, draw = field(run, "--ground", 2, "--enemy", 4), field(run, "--ground", 10, "--enemy", 3)
    assert ridge["ground"]["key"] == "ridge-top"
    assert (ridge["enemy"]["where"], ridge["enemy"]["level"]) == ("ahead on your right", "below you")
    assert (draw["ground"]["key"], draw["enemy"]["where"]) == ("down-steep-draw", "dead ahead")
    chart = run.pdf("landscape")
    assert chart.says("2 4 Along a ridge’s top. Foe ahead on your right, below you.")
    assert chart.says("10 3 Down a steep draw. Foe dead ahead, below you.")
    assert all(chart.says(f"{ground.number} {ground.name}") for ground in GROUNDS)


def test_the_dice_are_fair_and_the_foe_is_above_or_below_as_the_ground_lies():
    charts = (handbill.make("landscape", edition="gm", seed=seed, printing=False).data["chart"] for seed in range(300))
    meetings = [(each["ground"]["number"], each["enemy"]) for chart in charts for each in chart["to_hand"]]
    assert Counter(ground for ground, _ in meetings) == pytest.approx(dict.fromkeys(range(1, 13), 150), rel=0.25)
    assert Counter(foe["number"] for _, foe in meetings) == pytest.approx(dict.fromkeys(range(1, 9), 225), rel=0.2)
    levels = {(ground, foe["number"]): foe["level"][0] for ground, foe in meetings}
    # Above, below or level, clockwise from the party's left.
    assert ["".join(levels[ground, bearing] for bearing in range(1, 9)) for ground in range(1, 13)] == [
        *("llllllll", "bblbbblb", "aallllla", "laaalbbb", "lbbblaaa", "aalbbbla"),
        *("aaaaaaba", "aabaaaaa", "aaaaaaba", "aabaaaaa", "lllbbbll", "aalaaala"),
    ]


@pytest.mark.parametrize("ground", GROUNDS[1:], ids=lambda ground: ground.key)
def test_hachures_point_downhill_and_heights_are_written_on_their_terraces(ground):
    view = View(ground, 648, 648, 324, 324, 72, luck=7)

    def height(x, y):
        return ground.height((x - 324) / 72, (y - 324) / 72)

    falls = []
    for (ax, ay), (x, y), (bx, by), _ in flatten(view.relief().hachures):
        # Looking well to either side, since the drawn line wanders a little from the ideal one.
        way = complex(x - (ax + bx) / 2, y - (ay + by) / 2)
        way *= 40 / abs(way)
        falls.append(height(x - way.real * 1.5, y - way.imag * 1.5) - height(x + way.real, y + way.imag))
    assert len(falls) > 300
    assert sum(fall > 0 for fall in falls) / len(falls) > 0.98
    levels = view.levels([])
    assert len({level.feet for level in levels}) >= 2
    assert all(abs(height(level.x, level.y) - level.feet) < 4 for level in levels)


@pytest.mark.parametrize(
    ("paper", "squares"), [("letter", (7, 9)), ("a5", (5, 7)), ("tabloid", (10, 15)), ("22x17in", (21, 14))]
)
def test_a_square_is_an_inch_on_every_paper(run, paper, squares):
    flags = ("landscape", "--ground", "flat", "--obstacles", 0, "--paper", paper, "--seed", 1)
    assert "The field is {} × {} one-inch squares.".format(*squares) in run(*flags, "-o", "field.pdf").err
    picture = run.pdf(*flags).picture(scale=1).convert("L")
    wide, tall = picture.size
    band = picture.crop((50, tall // 4, wide - 50, tall * 2 // 5))
    darkest = [
        max(band.crop((x, 0, x + 2, band.height)).resize((1, band.height), Image.BOX).tobytes())
        for x in range(band.width - 1)
    ]
    lines = [x for x, shade in enumerate(darkest) if shade < 240 and darkest[x - 1] >= 240]
    assert len(lines) >= 3
    assert [b - a for a, b in pairwise(lines)] == pytest.approx([72] * (len(lines) - 1), abs=1)


def test_a_larger_paper_shows_more_of_the_same_field(run):
    def placed(paper):
        drawn = ElementTree.fromstring(run.output("landscape", "--battle-map", "--paper", paper, "--format", "svg"))
        party = drawn.find(".//{*}circle[@r='23']")
        found = set()
        for use in drawn.iterfind(".//{*}use"):
            if kind := re.search("shrub|rock|pillar", " ".join(use.attrib.values())):
                x, y = (round((float(use.get(a)) - float(party.get("c" + a))) / 72, 2) for a in "xy")
                found.add((kind[0], x, y))
        return found

    rolled = {(thing["kind"], thing["x"], thing["y"]) for thing in field(run)["obstacles"]}
    assert set() < placed("letter") < placed("tabloid") < rolled
    assert field(run) == field(run, "--paper", "a5", "--landscape")


def test_more_dice_make_a_busier_field_and_none_lands_on_the_party_or_a_cliff(run):
    few, many = (field(run, "--ground", "in-wadi", "--obstacles", dice)["obstacles"] for dice in (1, 24))
    squares = {(thing["x"], thing["y"]) for thing in many}
    assert (len(few), len(squares)) == (49, 24 * 49)
    assert all(thing in many for thing in few)
    assert not any(abs(y) == 2 or x == y == 0 for x, y in squares)
    assert Counter(thing["kind"] for thing in many) == pytest.approx(
        {"shrub": 588, "rock": 392, "pillar": 196}, rel=0.15
    )


def test_the_battle_map_is_the_first_roll_on_the_gms_chart(run):
    first = run.data("landscape", "--for", "gm")["chart"]["to_hand"][0]
    assert (first["ground"], first["enemy"]) == (field(run)["ground"], field(run)["enemy"])


def test_only_the_gm_sees_the_foe(run):
    for kind in ("pdf", "json"):
        left, right = (run.output("landscape", "--enemy", bearing, "--format", kind) for bearing in (1, 5))
        assert left == right
    assert "to_hand" not in run.data("landscape")["chart"]
    printed = run.pdf("landscape", "--for", "gm", "--ground", "up-slope", "--enemy", 7, "--metric")
    assert printed.says("The foe is dead behind, below you.")
    assert printed.says("+1.5 m")
    where = {x.char: x for x in printed.letters() if x.top < 690 and x.char in "FP"}
    assert where["P"].left - where["F"].left == pytest.approx(3 * 72, abs=8)


@pytest.mark.parametrize("bearing", range(1, 9))
def test_on_small_paper_the_foe_stands_on_its_own_side_and_on_no_obstacle(bearing):
    made = handbill.make("landscape", edition="gm", seed=1, paper="half-letter", ground=1, enemy=bearing, obstacles=24)
    foe, party = (complex(x, y) for x, y, r in discs(made.pages[0]) if r == 23)
    square, field = (foe - party) / 72, made.data["battle_map"]
    assert all(abs(square - complex(thing["x"], thing["y"])) > 0.9 for thing in field["obstacles"])
    assert abs(cmath.phase(square / complex(field["enemy"]["x"], field["enemy"]["y"]))) < 0.8


@pytest.mark.parametrize("paper", ["7x5in", "5x7in"])
def test_the_bare_chart_has_all_twelve_grounds_on_one_page(run, paper):
    printed = run.pdf("landscape", "--bare", "--paper", paper)
    assert len(printed.pages) == 1
    assert all(printed.says(ground.name) for ground in GROUNDS)


@pytest.mark.parametrize("paper", ["letter", "half-letter"])
def test_both_editions_have_the_same_field_under_the_longest_heading(paper):
    rolled = handbill.roll("landscape", seed=1, paper=paper, ground="in-wadi", enemy=6)
    players, gm = (rolled.edition(e).pages[0].definitions().clips["field"] for e in rolled.editions)
    assert players == gm


def test_a_picture_has_whole_pixels_to_the_square(run, tmp_path):
    flags = ("landscape", "--ground", 1, "--obstacles", 0, "--px-per-cell", 50, "--columns", 9, "--rows", 8)
    said = run(*flags, "-o", "field.png").err
    for words in ("450 × 400 pixels", "9 columns × 8 rows of squares, offset 0, 0", "50 pixels. One cell is 5 ft."):
        assert words in " ".join(said.replace("\u00a0", " ").split())
    plain = Image.open(tmp_path / "field.png").convert("L")
    ruled = Image.open(io.BytesIO(run.output(*flags, "--grid", "square", "--format", "png"))).convert("L")
    assert plain.size == ruled.size == (450, 400)

    def lines(picture):
        return [x for x in range(10, 440) if picture.crop((x, 0, x + 1, 150)).getextrema()[1] < 250]

    assert lines(plain) == []
    assert lines(ruled) == [x + side for x in range(50, 450, 50) for side in (-1, 0)]


@pytest.mark.parametrize(
    "flags", [["--ground", 9], ["--ground", 12, "--paper", "half-letter"], ["--ground", 2, "--landscape"]]
)
def test_battle_maps_print_cleanly(run, flags):
    printed = run.pdf("landscape", "--for", "gm", "--obstacles", 12, *flags)
    assert len(printed.pages) == 1
    assert overlapping(printed.letters()) == []
    assert printed.ink()[0] <= 0.12


def test_mistakes_name_the_option_and_the_remedy(run):
    assert "--columns: it sets the size of a PNG. Add --px-per-cell" in run.refusal("landscape", "--columns", 9)
    assert "Give 163 or less" in run.refusal("landscape", "--px-per-cell", 200, "--rows", 49)
    assert "ridge-top" in run.refusal("landscape", "--ground", "ridgetop")


def test_a_plate_shows_the_obstacles_on_it_round_a_party_in_the_middle():
    rocks = (Obstacle("rock", -3, 1), Obstacle("rock", 4, 0))
    shown = plan.field(BattleMap(GROUNDS[0], 24, rocks, 0, True, None, enemy(3, GROUNDS[0])), 504, 648, 72)
    assert (shown.columns, shown.rows, shown.party) == (7, 9, (252, 324))
    assert [(thing.x, thing.y) for thing in shown.obstacles] == [(36, 396)]
    assert shown.foe == ((468, 324), (426, 324))
    assert shown.taken == [(0, 0), (1, 0), (-3, 1), (3, 0)]


def test_a_plate_larger_than_the_field_shows_no_more_than_was_rolled():
    shown = plan.field(BattleMap(GROUNDS[0], 3, (), 0, True, None, None), 2000, 360, 72)
    assert (shown.width, shown.columns, shown.rows, shown.foe) == (504, 7, 5, None)


def test_an_arrow_ends_on_its_mark_and_has_even_barbs():
    (corners,) = flatten(arrow(0, 0, 50, 0, 4))
    assert max(corners) == (50, 0)
    assert {(x, -y) for x, y in corners} == set(corners)
