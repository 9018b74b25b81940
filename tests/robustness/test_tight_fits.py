"""What each sheet does where its options or its paper leave little room."""

import pytest

from handbill.typeset.box import DoesNotFit
from reading import assert_legible, overlapping
from typed_pages import printed


def column(width, text):
    return printed(f'<row widths="{width} *"><paragraph>{text}</paragraph><figure/></row>', "letter")


def test_a_word_a_little_too_wide_is_set_smaller_and_whole():
    result = column(66, "Mr Featherstonehaughs")
    assert result.text == "Mr Featherstonehaughs"
    assert all(8 < letter.size < 9 and letter.right < 36 + 66.5 for letter in result.letters())


def test_a_word_that_must_be_broken_starts_a_line():
    result = column(66, "Mr Wolfeschlegelsteinhausen")
    assert result.texts[0].splitlines()[0].strip() == "Mr" and result.says("Wolfeschlegelsteinhausen")
    assert {round(letter.size, 1) for letter in result.letters()} == {10.5}


def test_a_number_is_never_broken():
    with pytest.raises(DoesNotFit, match=r"too narrow for '43\.75%'"):
        column(15, "43.75%")


def test_kerned_letters_are_no_overlap_but_two_words_on_one_spot_are():
    assert overlapping(printed('<paragraph font="italic">Va πρίγκιπας</paragraph>').letters()) == []
    twice = [lambda p: p.text("Va", 0, 10) + p.text("No", 0, 10)]
    assert overlapping(printed('<figure height="20" draw="0"/>', figures=twice).letters())


def test_fads_numbers_its_thousandth_week_on_small_paper(run):
    assert run.pdf("fads", "--first-week", 999, "--weeks", 2, "--paper", "half-letter").says("1000")


@pytest.mark.parametrize("paper", [["letter"], ["half-letter"], ["a5", "--landscape"]])
def test_a_mountain_tag_holds_a_long_name(run, paper):
    result = run.pdf("mountain", "--gear", "9=Rope and grappling hook,2=Waterproof sealskin boots", "--paper", *paper)
    assert result.text.count("grappling") == 2  # on the packing list and on the tag
    assert_legible(result, 24)


@pytest.mark.parametrize(
    ("command", "why"),
    [
        ("ocean --paper 4x12in", "mm more width"),
        ("ocean --paper 20x3in --branch-squares 7", "taller than the page"),
        ("shapes --paper 5x3in", "mm more width"),
        ("tundra --paper 4x3in --bare", "mm more width"),
        ("climb --paper 6x4in", "taller than the page"),
    ],
)
def test_a_board_is_refused_rather_than_crushed_or_drawn_twice(run, command, why):
    assert f"{why}. Choose a larger paper" in run.refusal(*command.split())


@pytest.mark.parametrize("command", [["columns"], ["forest", "--for", "gm"]])
def test_drawings_keep_inside_the_margins_of_a_narrow_strip(run, command):
    left, _, right, _ = run.pdf(*command, "--paper", "3x20in").ink(0, 1)[1]
    assert min(left, 216 - right) >= 18


def test_the_montage_keeps_its_odds_whole_on_a_postcard(run):
    assert "43.75%" in run.pdf("montage", "--paper", "4x6in").text.split()


def test_refusals_say_what_is_wrong_as_well_as_what_to_do(run):
    assert "--unit: '0' is not a coin’s name. Give only the name" in run.refusal("shop", "--unit", "0")
    assert "found 2, and a week has 5 days." in run.refusal("weather", "--week", 5, "--weekdays", "Sun,Moon")


def test_a_figure_is_never_drawn_in_no_width(run):
    with pytest.raises(DoesNotFit, match="more width"):
        printed('<row widths="* 900"><figure height="9" draw="0"/><figure/></row>', figures=[lambda p: 1 / p.w])
    assert_legible(run.pdf("ocean", "--for", "gm", "--paper", "3x20in"), 17)


def test_a_maps_legend_goes_into_rows_where_its_key_leaves_no_column(run):
    title = "Ysolde Featherstonehaugh the Thrice-Drowned"
    result = run.pdf(
        "map", "--seed", "k3x5in", "--region", "12x16", "--title", title, "--paper", "3x5in", "--landscape"
    )
    assert result.says("city town village") and overlapping(result.letters()) == []


def test_a_barrows_battle_map_names_its_top_level_on_the_picture(run):
    flags = "--kind barrow --levels 2 --px-per-cell 20 --seed x --format pdf"
    result = run.pdf("dungeon", *flags.split())
    assert result.says("Level 1")
    assert_legible(result, 0)


def test_a_dungeon_marks_one_spot_once_and_lists_one_creature_once(run):
    flags = "--rooms 40 --levels 7 --variant 4356 --seed case-52 --paper half-letter --landscape --for gm"
    result = run.pdf("dungeon", *flags.split())
    assert max(text.count("Fisher:") for text in result.texts) == 1
    flags = "--kind lair --rooms 40 --seed case-40 --paper 24x36in --for gm"
    lair = run.pdf("dungeon", *flags.split())
    assert all(overlapping(lair.letters(at)) == [] for at in range(len(lair.pages)))


def test_hexes_with_no_room_are_refused(run):
    flags = "--grid square --cell 6 --seed case-55 --paper 2x2in --for gm"
    assert "does not fit" in run.refusal("hexes", *flags.split())
