from itertools import pairwise, product

import pypdfium2.raw as raw
import pytest
from hypothesis import given
from hypothesis import strategies as st

import handbill
from handbill.sheets.character import plan
from handbill.sheets.character.rules import STYLES
from reading import overlapping
from typed_pages import field_kinds, noted, words_in


def frames(character):
    return [frame for patch in character["patches"] for frame in patch["frames"]]


def drawn(**options):
    handout = handbill.make("character", **{"seed": 1, "paper": "letter", **options})
    return noted("frame", handout.pages[0])


@given(st.integers(), st.sampled_from(["page", "index"]))
def test_frames_share_out_each_patch_exactly(seed, size):
    character = handbill.make("character", seed=seed, size=size, printing=False).data["characters"][0]
    assert sum(not patch["frames"] for patch in character["patches"]) == 1
    for patch in (patch for patch in character["patches"] if patch["frames"]):
        cells = [
            cell
            for f in patch["frames"]
            for cell in product(range(f["left"], f["left"] + f["width"]), range(f["top"], f["top"] + f["height"]))
        ]
        assert sorted(cells) == list(product(range(6), repeat=2))


@given(st.integers())
def test_a_page_has_many_styles_and_a_place_for_a_number_a_tally_and_a_list(seed):
    found = frames(handbill.make("character", seed=seed, printing=False).data["characters"][0])
    assert {"token", "tally", "wide"} <= {frame["kind"] for frame in found}
    assert len({frame["style"] for frame in found}) >= max(11, len(found) - 2)


def test_every_style_is_drawn_with_something_to_write_on():
    seen = set()
    for seed in range(8):
        for frame in drawn(seed=seed, paper=("letter", "half-letter")[seed % 2], landscape=seed % 3 == 0):
            seen.add(dict(frame.notes)["frame"])
            assert field_kinds(frame) and not words_in(frame)
    assert seen == {style for styles in STYLES.values() for style in styles}


def test_unruled_leaves_the_large_frames_empty():
    large = {*STYLES["tall"], *STYLES["square"], *STYLES["wide"]}
    assert not [f for f in drawn(unruled=True) if dict(f.notes)["frame"] in large and field_kinds(f)]


def test_the_abilities_are_grouped_and_can_be_renamed(run):
    assert run.pdf("character").says("Physical Strength Dexterity Constitution Mental Intelligence Wisdom Charisma")
    printed = run.pdf("character", "--physical", "Might,Grace,", "--mental", "Wits,Nerve,Charm")
    assert printed.says("Physical Might Grace Mental Wits Nerve Charm")


def test_each_of_a_party_has_a_page_that_others_do_not_move(run):
    printed = run.pdf("character", "--party", "Asha,Brannoc,Cyr")
    assert [name in text for name, text in zip(("Asha", "Brannoc", "Cyr"), printed.texts, strict=True)] == [True] * 3
    asha, brannoc, twin = run.data("character", "--party", "Asha,Brannoc,Asha")["characters"]
    assert run.data("character", "--party", "Brannoc")["characters"] == [brannoc]
    assert asha["patches"] != twin["patches"]


@pytest.mark.parametrize(
    ("paper", "size", "count"),
    [
        (["letter"], (360, 216), 3),
        (["a4"], (360, 216), 3),
        (["letter", "--landscape"], (360, 216), 4),
        (["a5"], (360, 216), 2),
        (["half-letter"], (216, 360), 1),
        (["tabloid"], (360, 216), 8),
    ],
)
def test_index_cards_measure_three_inches_by_five_between_their_cut_marks(run, paper, size, count):
    printed = run.pdf("character", "--size", "index", "--paper", *paper)
    boxes = [thing.get_bounds() for thing in printed.pages[0].get_objects([raw.FPDF_PAGEOBJ_PATH])]
    xs = sorted((a + c) / 2 for a, b, c, d in boxes if c - a < 2 and d - b > 216)
    ys = sorted((b + d) / 2 for a, b, c, d in boxes if d - b < 2 and abs(c - a - (xs[-1] - xs[0]) - 17) < 1.5)
    for cuts, side in zip((xs, ys), size, strict=True):
        assert [b - a for a, b in pairwise(cuts)] == pytest.approx([side] * (len(cuts) - 1), abs=0.02)
    assert (len(xs) - 1) * (len(ys) - 1) == printed.text.count("Physical") == count
    assert len(printed.pages) == 1
    assert overlapping(printed.letters()) == []
    (width, height), (left, top, right, bottom) = printed.pages[0].get_size(), printed.ink(scale=1)[1]
    assert min(left, top, width - right, height - bottom) >= 18


def test_twelve_guests_get_a_card_each(run):
    guests = [f"Ysolde Featherstonehaugh the Thrice-Drowned {letter}" for letter in "ABCDEFGHIJKL"]
    printed = run.pdf("character", "--size", "index", "--party", ",".join(guests), "--paper", "letter")
    assert len(printed.pages) == 4
    assert all(map(printed.says, guests))


def test_mistakes_name_the_option_and_the_remedy(run):
    assert "--mental: found 2. Give exactly 3" in run.refusal("character", "--mental", "Wits,Nerve")
    assert "Keep to 16 characters." in run.refusal(
        "character", "--size", "index", "--physical", "A,B,Sheer Bloody-Mindedness"
    )
    assert "larger paper" in run.refusal("character", "--size", "index", "--paper", "3x5in")


def test_abilities_go_into_the_smallest_type_for_their_width_and_not_their_count_of_letters(run):
    def size(name):
        letters = run.pdf("character", "--paper", "letter", "--physical", f"{name},Z,B").letters()
        return next(letter.size for letter in letters if letter.char == "Z")

    assert size("A") == pytest.approx(size("ill " * 7), abs=0.01)
    assert size("WWW " * 7) < size("A") * 0.85


@pytest.mark.parametrize(("title", "count"), [("ill " * 11, 3), ("WWW " * 11, 2)])
def test_cards_leave_room_for_the_lines_that_the_title_takes(run, title, count):
    printed = run.pdf("character", "--size", "index", "--paper", "8.5x10.95in", "--title", title)
    assert (len(printed.pages), printed.text.count("Physical")) == (1, count)


def test_a_last_page_is_cut_only_round_the_cards_that_it_has():
    cuts = plan.cuts(800, 900, plan.Cards(2, 4, 360, 216), 3)
    assert (cuts.xs, cuts.ys) == ([40, 400, 760], [24, 240, 456])
    assert cuts.corners == [(40, 24), (400, 24), (40, 240)]


def test_a_frame_has_a_line_and_a_tally_five_ticks_however_small():
    assert plan.ruling(0, 5, 20) == [5] and plan.ruling(0, 60, 20) == [60, 40, 20]
    assert [len(plan.tally(0, width, 1).xs) for width in (60, 200)] == [5, 10]
