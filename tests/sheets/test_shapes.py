import math
from fractions import Fraction
from itertools import combinations, pairwise
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import handbill
from handbill.kit.geometry import paths
from handbill.page import items
from handbill.sheets.shapes.art import fits
from handbill.sheets.shapes.bestiary import TABLES
from typed_pages import discs, every, noted, words_in

SCHOOLS = ["beasts", "reptiles", "mythic"]
HERD = [f"Wolf {number}" for number in range(17)]


def wheel(seed, **options):
    return handbill.make("shapes", seed=seed, printing=False, **options).data


def names(data, number):
    return {shape["creature"]["name"] for shape in data["shapes"] if shape["number"] == number}


def reached(data, start, level):
    """By the printed rule: a line can be taken either way by whoever can roll its number."""
    found = set(start)
    for _ in data["shapes"]:
        for line in data["lines"]:
            if 6 + level >= line["number"] and found & {line["start"], line["end"]}:
                found |= {line["start"], line["end"]}
    return found


@given(st.integers(), st.sampled_from(SCHOOLS), st.sampled_from([0, 0, 0, *range(4, 18)]))
def test_at_level_five_every_shape_can_be_reached_and_left(seed, school, own):
    data = wheel(seed, school=school, creatures=HERD[:own])
    everywhere = set(range(own or 17))
    rim = {place for place in everywhere if data["shapes"][place]["number"] == 2}
    assert data["least_level"] == 5
    assert reached(data, [min(rim)], 5) == everywhere
    assert all(reached(data, [place], 5) & rim for place in everywhere)
    assert [data["shapes"][place]["number"] for place in everywhere - reached(data, [min(rim)], 4)] == [11]


@given(st.integers())
def test_a_line_takes_the_number_of_its_deeper_end_and_none_is_a_dead_end(seed):
    data = wheel(seed)
    assert [len(names(data, number)) for number in (2, 5, 8, 11)] == [8, 4, 4, 1]
    for line in data["lines"]:
        outer, inner = data["shapes"][line["start"]], data["shapes"][line["end"]]
        assert inner["ring"] - outer["ring"] in (0, 1)
        assert line["number"] == (2, 5, 8, 11)[inner["ring"]]
    ends = [line[end] for line in data["lines"] for end in ("start", "end")]
    assert min(map(ends.count, range(17))) >= 2


def test_the_seed_moves_both_creatures_and_lines():
    wheels = [wheel(seed) for seed in range(10)]
    assert len({str(one["lines"]) for one in wheels}) == len({str(one["shapes"]) for one in wheels}) == 10
    assert wheel(3, cursed=True, wounds=5)["lines"] == wheels[3]["lines"]


def test_the_chances_agree_with_rolling(run):
    dice = Random(1)
    for odds in run.data("shapes")["odds"]:
        rolls = [dice.randint(1, 6) + odds["level"] for _ in range(3000)]
        shares = [sum(roll >= number for roll in rolls) / 3000 for number in (2, 5, 8, 11)]
        assert [float(Fraction(chance)) for chance in odds["chances"]] == pytest.approx(shares, abs=0.03)
    printed = run.pdf("shapes", "--for", "gm")
    assert printed.says("Need 11 – – – – 1 2 3 4 5 6")
    assert printed.says("From level 5, every shape can be reached, and left.")


@pytest.mark.parametrize(
    "options",
    [
        {"paper": "letter"},
        {"paper": "half-letter", "school": "mythic"},
        {"paper": "a5", "landscape": True, "school": "reptiles"},
        {"paper": "tabloid", "edition": "gm"},
        *({"paper": "a5", "creatures": HERD[:count]} for count in (4, 7, 10, 13)),
    ],
)
def test_no_line_runs_through_a_medallion_a_number_or_a_name(options):
    handout = handbill.make("shapes", seed=str(options), **options)
    shapes, lines = noted("shape", handout.pages[0]), noted("line", handout.pages[0])
    assert (len(shapes), len(lines)) == (len(handout.data["shapes"]), len(handout.data["lines"]))
    medallions = [discs(group)[0] for group in shapes + lines]
    assert all(math.dist(a[:2], b[:2]) > a[2] + b[2] for a, b in combinations(medallions, 2))
    for group, line in zip(lines, handout.data["lines"], strict=True):
        strokes = paths.flatten(every(items.Path, group)[0].data, 24)
        points = [
            (a[0] + (b[0] - a[0]) * step / 8, a[1] + (b[1] - a[1]) * step / 8)
            for stroke in strokes
            for a, b in pairwise(stroke)
            for step in range(9)
        ]
        assert all(math.dist(point, (x, y)) > r - 0.1 for point in points for x, y, r in medallions)
        for point, (x, y, r) in ((points[0], medallions[line["start"]]), (points[-1], medallions[line["end"]])):
            assert math.dist(point, (x, y)) == pytest.approx(r, abs=0.1)
    # Names are centred inside their medallions, which no line enters.
    for group, (x, y, r) in zip(shapes, medallions, strict=False):
        assert all(math.dist(text.spots[0][:2], (x, y)) < r for text in every(items.Text, group))


def test_every_built_in_creature_has_a_silhouette_of_its_own_and_room_for_its_name():
    for school in SCHOOLS:
        every = [row for ring in TABLES.built_in()[school].values() for row in ring]
        assert len({row["silhouette"] for row in every}) == len(every)
        for start in range(0, len(every), 17):
            batch = [row["name"] for row in (every * 2)[start : start + 17]]
            handout = handbill.make("shapes", seed=1, creatures=batch, paper="half-letter")
            drawn = noted("shape", handout.pages[0])
            assert not handout.warnings
            assert sorted(words_in(group)[1] for group in drawn) == sorted(batch)


def test_the_curse_is_printed_only_when_asked_for(run):
    item = run.data("shapes", "--cursed")["cursed_item"]
    assert run.pdf("shapes", "--cursed").says(f"Whoever wears the {item} must shift every round")
    assert not run.pdf("shapes").says("must shift")


def test_a_list_fills_the_rings_from_the_weakest(run):
    result = run("shapes", "--creatures", "Rat,Blob,Dire wolf,Great Horned Owl,Red Dragon", "-o", "own.json")
    assert "a paw print stands for 'Blob'." in result.err
    data = run.data("shapes", "--creatures", "Rat,Blob,Dire wolf,Great Horned Owl,Red Dragon")
    assert [names(data, n) for n in (2, 5, 8, 11)] == [
        {"Rat", "Blob"},
        {"Dire wolf"},
        {"Great Horned Owl"},
        {"Red Dragon"},
    ]
    assert data["shapes"][-1]["creature"]["breathes"] == "fire"
    assert run.pdf("shapes", "--creatures", "Rat,Wolf,Great Horned Owl,Dragon").says("A Great Horned Owl")


def test_a_table_gives_rings_marks_and_silhouettes(run):
    Path("mine.csv").write_text(
        "Name,Ring,Moves,Breathes,Resists,Looks like\n"
        'Tarrasque,11,"Swim, walk",,Cold,Tyrant\nGrub,rim,burrow,poison,,worm\nDragon,8,,,,\nMoth,5,fly,,,bat\n'
    )
    assert [list(shape["creature"].values()) for shape in run.data("shapes", "--bestiary", "mine.csv")["shapes"]] == [
        ["Grub", "worm", ["burrow"], "venom", None],
        ["Moth", "bat", ["fly"], None, None],
        ["Dragon", "wyvern", ["walk", "fly"], None, None],
        ["Tarrasque", "t-rex", ["walk", "swim"], None, "frost"],
    ]


@pytest.mark.parametrize(
    "text", ["Mouse\nFox\n\nBear\nWhale\n", "# Mine\n- Mouse\n- Fox\n- Bear\n- Whale", "Name\nMouse\nFox\nBear\nWhale"]
)
def test_a_file_may_be_a_plain_list(run, text):
    Path("mine.txt").write_text(text)
    assert run.data("shapes", "--bestiary", "mine.txt") == run.data("shapes", "--creatures", "Mouse,Fox,Bear,Whale")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (
            "Name,Moves\nA,walk\nB,flie\nC,walk\nD,walk",
            "mine.csv, line 3, Moves: there is no 'flie'. Choose from: walk, fly",
        ),
        (
            "Name,Looks like\nA,wolff\nB,bat\nC,bat\nD,bat",
            "line 2, Looks like: there is no silhouette of 'wolff'. Did you mean 'wolf'?",
        ),
        ("Name,Ring\nA,2\nB,5\nC,8\nD,8", "ring 11 has 0 creatures. Give it exactly 1."),
        ("Name,Ring\nA,2\nB,3\nC,8\nD,11", "line 3, Ring: there is no '3'."),
        ("Name,Hit dice\nA,2\nB,3\nC,8\nD,11", "Head the columns Name, and any of: Ring, Moves"),
        ("\n".join(f"Wolf{n}" for n in range(18)), "found 18. Give from 4 to 17 creatures"),
    ],
)
def test_a_faulty_file_is_refused_with_the_place_and_the_remedy(run, text, said):
    Path("mine.csv").write_text(text)
    assert said in run.refusal("shapes", "--bestiary", "mine.csv")


def test_faulty_lists_are_refused(run):
    assert "--creatures: found 3. Give from 4 to 17" in run.refusal("shapes", "--creatures", "A,B,C")
    assert "one name is empty" in run.refusal("shapes", "--creatures", "A,B,,C")
    assert "cannot read it" in run.refusal("shapes", "--bestiary", "absent.csv")


@pytest.mark.parametrize(
    ("paper", "labels"),
    [("letter", {"Little lizard", "Giant octopus", "A", "Rat"}), ("a5", {"Little lizard", "A", "B", "Rat"})],
)
def test_a_name_becomes_a_letter_only_if_it_is_too_wide_for_this_papers_medallions(paper, labels):
    creatures = ["Little lizard", "Giant octopus", "WOMWOMWOM", "Rat"]
    page = handbill.make("shapes", seed=1, creatures=creatures, paper=paper).pages[0]
    assert {words_in(group)[1] for group in noted("shape", page)} == labels
    assert all(name in " ".join(words_in(page)) for name in creatures)


def test_a_name_that_the_house_fonts_lack_is_given_an_em_a_letter():
    assert fits("狼" * 5) and not fits("狼" * 6)


def idle_resistances(data):
    creatures = [shape["creature"] for shape in data["shapes"]]
    return {it["resists"] for it in creatures} - {it["breathes"] for it in creatures} - {None}


@pytest.mark.parametrize("school", SCHOOLS)
def test_whatever_is_resisted_is_breathed_and_nothing_else_has_moved_since_revision_1(run, school):
    idle = set()
    for seed in range(10):
        first, now = (run.data("shapes", "--school", school, "--seed", seed, "--revision", n) for n in (1, 2))
        idle |= idle_resistances(first)
        assert not idle_resistances(now) and now["lines"] == first["lines"]
        for was, shape in zip(first["shapes"], now["shapes"], strict=True):
            assert was["creature"] in (shape["creature"], shape["creature"] | {"breathes": None})
    assert idle


@pytest.mark.parametrize("paper", ["letter", "a5"])
def test_the_page_says_what_becomes_of_someone_stuck_inside(run, paper):
    printed = run.pdf("shapes", "--paper", paper)
    assert printed.says("you are stuck in that shape until dawn") and printed.says("adding 1 to your rolls")


def test_the_worked_clash_adds_up_by_the_rules(run):
    Path("mine.csv").write_text(
        "Name,Moves,Breathes,Resists\nRat,walk,,\nFox,walk,,frost\nOwl,fly,frost,\nDragon,walk swim,fire,frost\n"
    )
    printed = run.pdf("shapes", "--bestiary", "mine.csv", "--paper", "a5")
    assert printed.says(
        "The Dragon adds 4: +1 for being 1 ring nearer the centre +1 for being able to walk +2 for fire that is not"
    )
    assert printed.says("The Owl adds 1: +1 for being able to fly")
