import json
import math
import re
from itertools import pairwise
from pathlib import Path

import pypdfium2.raw as raw
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import handbill
from handbill.inputs.formats.containers import Source
from handbill.sheets.cards.plan.labels import small_print
from handbill.sheets.cards.plan.sheets import arranged
from handbill.typeset.box import Setting
from handbill.typeset.fonts import Fonts
from handbill.typeset.paper import read_paper
from handbill.typeset.plate import Plate
from handbill.typeset.theme import Theme
from reading import Printed, overlapping, squeezed
from typed_pages import field_kinds

INCHES = {"poker": (2.5, 3.5), "bridge": (2.25, 3.5), "tarot": (2.75, 4.75), "index": (5, 3)}
A4 = read_paper("a4")
TWELVE = [f"Hero {letter}" for letter in "ABCDEFGHIJKL"]


def deck(text, name="mine.csv"):
    Path(name).write_text(text, encoding="utf-8")
    return name


def numbered(count):
    return deck("Name,Back\n" + "".join(f"Front{n:02},Back{n:02}\n" for n in range(count)))


def cards(run, *flags):
    return run.data("cards", *flags)["cards"]


def cut_lines(printed, index=0):
    """The xs and ys of the cut marks, which are the page's one path that runs past the cards."""
    paths = printed.pages[index].get_objects(filter=[raw.FPDF_PAGEOBJ_PATH], max_depth=1)
    marks = max(paths, key=lambda path: (box := path.get_bounds())[2] - box[0] + box[3] - box[1])
    points = []
    for at in range(raw.FPDFPath_CountSegments(marks)):
        x, y = raw.c_float(), raw.c_float()
        raw.FPDFPathSegment_GetPoint(raw.FPDFPath_GetPathSegment(marks, at), x, y)
        points.append(marks.get_matrix().on_point(x.value, y.value))
    strokes = list(zip(points[::2], points[1::2], strict=True))
    return [sorted({round(a[axis], 2) for a, b in strokes if a[axis] == b[axis]}) for axis in (0, 1)]


def found(printed, index, word):
    """Where a word's middle is, and the way that is up for someone reading it."""
    letters = printed.letters(index)
    start = "".join(letter.char for letter in letters).index(word)
    first, last = (
        complex(x.left + x.right, x.bottom + x.top) / 2 for x in (letters[start], letters[start + len(word) - 1])
    )
    way = last - first
    way = math.copysign(1, way.real) if abs(way.real) > abs(way.imag) else math.copysign(1, way.imag) * 1j
    return (first + last) / 2, way * 1j


def cell(lines, point):
    return [sum(line < value for line in axis) for axis, value in zip(lines, (point.real, point.imag), strict=True)]


@pytest.mark.parametrize(
    ("size", "paper", "count"),
    [
        ("poker", "letter", 9),
        ("poker", "a4", 9),
        ("poker", "a5", 4),
        ("poker", "tabloid", 18),
        ("poker", "11x8.5in", 9),
        ("poker", "3x4in", 1),
        ("bridge", "letter", 9),
        ("bridge", "a3", 21),
        ("tarot", "letter", 4),
        ("tarot", "legal", 4),
        ("index", "letter", 4),
        ("index", "half-letter", 2),
    ],
)
def test_cards_measure_true_and_as_many_fit_as_can(run, size, paper, count):
    printed = run.pdf("cards", numbered(count + 1), "--size", size, "--paper", paper)
    assert [text.count("Front") for text in printed.texts] == [count, 1]
    xs, ys = cut_lines(printed)
    assert (len(xs) - 1) * (len(ys) - 1) == count
    sides = sorted([b - a for a, b in pairwise(lines)] for lines in (xs, ys))
    for gaps, inches in zip(sides, sorted(INCHES[size]), strict=True):
        # A mark on the printer's very limit is drawn just inside it.
        assert gaps == pytest.approx([inches * 72] * len(gaps), abs=0.61)
    _, (left, top, right, bottom) = printed.ink()
    wide, tall = printed.pages[0].get_size()
    assert min(left, top, wide - right, tall - bottom) >= 18


@pytest.mark.parametrize("edge", ["long", "short"])
@pytest.mark.parametrize(
    ("paper", "size"), [("letter", "poker"), ("11x8.5in", "poker"), ("a4", "index"), ("297x210mm", "index")]
)
def test_each_back_lies_behind_its_front_and_the_same_way_up(run, edge, paper, size):
    printed = run.pdf("cards", numbered(11), "--backs", edge, "--paper", paper, "--size", size)
    wide, tall = printed.pages[0].get_size()
    about_the_upright = (edge == "long") == (tall > wide)
    seen = []
    for front in range(0, len(printed.pages), 2):
        lines, numbers = cut_lines(printed, front), re.findall(r"Front(\d\d)", printed.texts[front])
        assert sorted(re.findall(r"Back(\d\d)", printed.texts[front + 1])) == sorted(numbers)
        for number in numbers:
            (here, up), (behind, its_up) = (
                found(printed, front, f"Front{number}"),
                found(printed, front + 1, f"Back{number}"),
            )
            if about_the_upright:
                behind, its_up = wide - behind.conjugate(), -its_up.conjugate()
            else:
                behind, its_up = behind.conjugate() + tall * 1j, its_up.conjugate()
            assert cell(lines, behind) == cell(lines, here) and its_up == up
            # A back's name is centred across its card, so this shows that the two grids coincide.
            axis = 0 if up.imag else 1
            at = cell(lines, here)[axis]
            assert (behind.real, behind.imag)[axis] == pytest.approx(sum(lines[axis][at - 1 : at + 1]) / 2, abs=1.5)
        seen += numbers
    assert len(seen) == 11 and len(numbers) < len(seen) / (len(printed.pages) / 2)
    assert printed.says(f"flip on the {edge} edge")


@pytest.mark.parametrize(
    ("paper", "size"), [("letter", "poker"), ("a4", "tarot"), ("letter", "index"), ("3x8in", "poker")]
)
def test_a_fold_over_card_is_cut_in_one_piece_with_its_back(run, paper, size):
    printed = run.pdf("cards", numbered(1), "--backs", "fold", "--paper", paper, "--size", size)
    (left, right), (bottom, top) = cut_lines(printed)
    assert (right - left) * (top - bottom) == pytest.approx(2 * 72 * 72 * math.prod(INCHES[size]), rel=0.004)
    middle = complex(left + right, bottom + top) / 2
    (front, up), (back, its_up) = found(printed, 0, "Front00"), found(printed, 0, "Back00")
    # As the front is read: a hinge at the side keeps the back upright, and one at the top turns it over.
    front, back = ((point - middle) / up * 1j for point in (front, back))
    assert (its_up == up and back.real < 0 < front.real) or (its_up == -up and front.imag < 0 < back.imag)


def test_the_notice_says_which_way_to_flip(run):
    assert "18 poker cards, 9 to a sheet" in (told := run("cards", "--backs", "short").err).replace("\xa0", " ")
    assert "flip on the short edge" in told


@pytest.mark.parametrize("size", INCHES)
def test_every_built_in_card_is_whole_on_one_face(run, size):
    flags = ("--deck", "all", "--size", size, "--paper", "20x20in", "--party", ",".join(TWELVE), "--undealt")
    printed, every = run.pdf("cards", *flags), cards(run, *flags)
    assert [sum(card["kind"] == kind for card in every) for kind in ("perks", "speech", "dice-stack", "gear")] == [
        18,
        9,
        5,
        6,
    ]
    assert not printed.says("card 1 of")
    for card in every:
        assert card["pictogram"] and printed.says(card["name"]) and printed.says(" ".join(card["text"]))


def test_the_cat_has_nine_lives_and_the_parrot_five_phrases(run):
    perks = {card["name"]: card for card in cards(run)}
    assert perks["Camera Cat"]["boxes"] == 9 and len(perks["Parrot"]["lines"]) == 5
    first = field_kinds(handbill.make("cards", paper="letter").pages[0])
    assert first.count("box") == 9
    assert first.count("text") == sum(len(card["lines"]) for card in list(perks.values())[:9])


def test_each_speech_example_obeys_its_own_rule(run):
    speech = {card["name"]: card for card in cards(run, "--deck", "speech")}

    def words(name, part="example"):
        return re.findall(r"[a-z-]+", speech[name][part].lower())

    for vowel in "AOI":
        assert vowel.lower() not in "".join(words(f"Never an {vowel}"))
    assert {word[0] for word in words("One Sound") if len(word) > 3} == {"s"}
    assert not any(word.startswith("sh") for word in words("One Sound"))
    assert "".join(re.findall(r" (\w)[,.]", speech["One Sound"]["text"][0])) == "tshwbmfcldpngr"
    split = [re.fullmatch(r"([^aeiou]*)(.*)", word).groups() for word in words("Pig Latin", "meaning")]
    assert words("Pig Latin") == [f"{rest}-{head or 'w'}ay" for head, rest in split]
    sounds = speech["Double Dutch"]["text"][0].split(": ")[1].rstrip(".").split()
    assert "".join(sound[0] for sound in sounds) == "bcdfghjklmnpqrstvwxyz"
    spelt = {sound[0]: sound for sound in sounds}
    assert words("Double Dutch") == [
        "-".join(spelt.get(x, x) for x in word) for word in words("Double Dutch", "meaning")
    ]
    assert [line.rstrip(".,")[-4:] for line in speech["Rhyme (Hard)"]["example"].split(" / ")] == ["ight", "ight"]
    assert re.fullmatch(r"([^.!?]+\?)+", speech["Only Questions"]["example"])


@given(st.text("abc123", min_size=1, max_size=6), st.integers(1, 11))
@settings(max_examples=25)
def test_the_deal_gives_each_a_different_perk_and_a_newcomer_changes_none(seed, count):
    few, more = (handbill.make("cards", seed=seed, party=TWELVE[:n]).data["cards"] for n in (count, 12))
    assert [card["holder"] for card in more] == TWELVE and len({card["name"] for card in more}) == 12
    assert more[:count] == few


def test_any_perk_can_be_dealt_and_its_holder_is_on_both_sides(run):
    assert len({handbill.make("cards", seed=seed, party="Asha").data["cards"][0]["name"] for seed in range(120)}) == 18
    printed = run.pdf("cards", "--party", "Asha", "--backs", "long")
    assert printed.says("Dealt to Asha") and squeezed(printed.texts[1]) == "Asha"


def test_gear_is_rolled_left_blank_or_made_in_every_colour(run):
    flags = ("--deck", "gear", "--colours", "Rust,Bone,Red")
    assert {card["name"].split()[0] for card in cards(run, *flags)} <= {"Rust", "Bone", "Red"}
    assert {card["lines"][0] for card in cards(run, *flags, "--dye", "blank")} == {"Colour"}
    assert len({card["name"] for card in cards(run, *flags, "--dye", "every")}) == 18


def test_your_own_deck_keeps_every_row_and_column(run):
    file = deck(
        "Name,Text,Weight,Icon,Copies\nRope,<hero>{{7*7}} & more,3,Grappling Hook,2\n"
        "Owl,,0,🦉,\nCoin,Dull.,,,\nCoin,Dull.,,,\n"
    )
    assert [(card["name"], card.get("text"), card.get("pictogram")) for card in cards(run, file)] == [
        *[("Rope", ["<hero>{{7*7}} & more", "Weight: 3"], "grappling-hook")] * 2,
        ("Owl", ["Weight: 0"], "owl outline"),
        *[("Coin", ["Dull."], None)] * 2,
    ]
    printed = run.pdf("cards", file)
    assert printed.says("<hero>{{7*7}} & more") and printed.says("Mine · 1") and printed.says("Set with Handbill")


FOUNDRY = {"name": "Omens", "formula": "1d4", "results": [
    {"text": "Crow: It counts you.", "range": [1, 3]}, {"text": "Comet: It turns back.", "range": [4, 4]}]}  # fmt: skip


@pytest.mark.parametrize(
    ("text", "rolls"),
    [
        ("d4,Omen,Text\n1-3,Crow,It counts you.\n4,Comet,It turns back.\n", ["1–3", "4"]),
        ("Name,Text,Hits\nCrow,It counts you.,1-3\nComet,It turns back.,4\n", ["1–3", "4"]),
        ("Omen\tText\nCrow\tIt counts you.\nComet\tIt turns back.\n", [None, None]),
        ("| d4 | Omen |\n|-|-|\n| 1-3 | **Crow.** It counts you. |\n| 4 | **Comet** It turns back. |\n", ["1–3", "4"]),
        ("1-3 Crow: It counts you.\n4 Comet: It turns back.\n", ["1–3", "4"]),
        ("Crow - It counts you.\nComet - It turns back.\n", [None, None]),
        (";omens\n3,Crow: It counts you.\n1,Comet: It turns back.\n", ["weight 3", "weight 1"]),
        (json.dumps(FOUNDRY), ["1–3", "4"]),
    ],
)
def test_it_reads_what_table_reads(run, text, rolls):
    made = cards(run, deck(text, "omens.txt"))
    assert [(card["name"], *card["text"]) for card in made] == [("Crow", "It counts you."), ("Comet", "It turns back.")]
    assert [card.get("roll") for card in made] == rolls


@given(
    st.lists(st.text("abcdefghiklmnoprstuw", min_size=1, max_size=45), min_size=1, max_size=12),
    st.integers(1, 15),
    st.sampled_from(list(INCHES)),
    st.sampled_from(["", "key"]),
)
@settings(max_examples=10)
def test_long_text_runs_on_to_further_cards_and_none_is_lost(words, times, size, pictogram):
    text = " ".join(words * times)
    file = Source("7.csv", f"Name,Text,Pictogram\n0,{text},{pictogram}\n".encode())
    paper = "{}x{}in".format(*(side + 0.6 for side in INCHES[size]))  # one card, and no room for small print
    printed = Printed(handbill.make("cards", files=[file], size=size, paper=paper).pdf())
    faces = [re.sub(r"[^a-z]|card \d+ of", "", page) for page in printed.texts]
    assert "".join(faces) == squeezed(text) and all(faces)
    for index in range(len(faces)):
        letters = printed.letters(index)
        assert min(letter.size for letter in letters) > 6.99 and overlapping(letters) == []
        xs, ys = cut_lines(printed, index)
        inside = [
            x
            for x in letters
            if xs[0] + 11 < x.left < x.right < xs[1] - 11 and ys[0] + 11 < x.bottom < x.top < ys[1] - 11
        ]
        assert len(inside) >= len(faces[index])
        assert (f"card {index + 1} of {len(faces)}" in printed.texts[index]) == (len(faces) > 1)


@pytest.mark.parametrize(
    ("text", "flags", "advice"),
    [
        (
            "Name,Pictogram\nA,key\nB,brodsword\n",
            [],
            "mine.csv, line 3: there is no pictogram 'brodsword'. Did you mean",
        ),
        ("Name,Copies\nA,lots\n", [], "line 2, Copies: 'lots' will not do"),
        ("Name,Copies\nA,0\n", [], "every row has 0 copies"),
        ("Name,Copies\n" + "A,200\n" * 26, [], "over 5,000 cards"),
        (f"Name,Text,Icon\n{'W' * 60},b,key\n", ["--size", "bridge", "--title", "‱" * 200], "no room for its text"),
        ("Name,Text\n", [], "found no cards"),
        ("Name,Text\nA,b\n", ["--paper", "3x3in"], "larger paper"),
    ],
)
def test_mistakes_get_advice(run, text, flags, advice):
    assert advice in run.refusal("cards", deck(text), *flags)


def test_a_party_is_no_fault_in_a_deck_that_is_not_dealt():
    assert not handbill.roll("cards", deck="speech", party="Asha,Brannoc").warnings


def test_the_margin_says_how_each_deck_is_used(run):
    printed = run.pdf("cards", "--deck", "dice-stack,gear", "--paper", "letter")
    assert printed.says("the GM lays out any that are in play") and printed.says("hand it out as treasure")


def test_a_back_of_wide_letters_is_set_smaller_than_one_of_as_many_narrow_ones(run):
    printed = run.pdf("cards", deck(f"Name,Back\nOne,{'III ' * 6}\nTwo,{'WWW ' * 6}\n"), "--backs", "long")
    sizes = {letter.char: letter.size for letter in printed.letters(1)}
    assert (sizes["I"], sizes["W"]) == pytest.approx((14, 10))


def test_each_note_has_a_stretch_of_margin_to_itself_until_none_is_left():
    way, ruler = arranged("poker", "none", A4.width, A4.height), Plate(Setting(Theme.on(A4), Fonts()), 0, 0)
    strips, notes = list(way.strips()), [f"Note {n}" for n in range(30)]
    placed = small_print(way, [None, "", "Far too long. " * 90, *notes], "italic", 7, ruler)
    assert strips and placed == list(zip(notes, strips, strict=False))


def test_the_lucky_handful_has_stakes_and_revision_1_keeps_its_words(run):
    now, first = (run.pdf("cards", "--deck", "dice-stack,gear", "--revision", n) for n in (2, 1))
    assert now.says("If it falls: Every charge is lost.") and now.says("It must be specially made.")
    assert first.says("If it falls: Stack them again.") and not first.says("specially made")


def test_revision_1_leaves_your_own_lucky_handful_alone(run):
    Path("mine.csv").write_text(
        "Dice stack\nd1,Name,Pictogram,Rule,Spot,Fall\n1,The Lucky Handful,clover,Pile them up.,any,You sneeze.\n"
    )
    assert run.pdf("cards", "--deck", "dice-stack", "--tables", "mine.csv", "--revision", 1).says("You sneeze.")
