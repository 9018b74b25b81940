"""Prose as a book sets it, read back from its pages."""

import random
import re
from collections import Counter
from itertools import groupby, pairwise

import pytest

from handbill.page.items import Image, Text, walk
from handbill.typeset.fonts import Fonts
from making import picture
from reading import Printed, assert_legible
from texts import made, paragraph, paragraphs, printed, saved, tags, words_of
from typed_pages import every, words_in

FONTS = Fonts()


def lines_of(tag):
    """Each line's words, and where it starts and ends."""
    for _, texts in groupby(every(Text, tag), lambda text: round(text.spots[0].y)):
        first, last = (texts := list(texts))[0], texts[-1]
        wide = FONTS.width(last.words, last.font, last.size) * last.stretch + last.spacing * last.words.count(" ")
        yield "".join(text.words for text in texts), first.spots[0].x, last.spots[0].x + wide


def body_lines(text):
    return [list(lines_of(tag)) for tag in tags("paragraph", *text.pages)]


@pytest.mark.parametrize("paper", ["a5", "letter"])
def test_it_is_justified_evenly_and_hyphenated_sparingly(run, paper):
    text = made(paragraphs(60), paper=paper)
    full = [lines[:-1] for lines in body_lines(text) if len(lines) > 2]
    assert max(max(end for *_, end in lines) - min(end for *_, end in lines) for lines in full) < 0.2
    ends = "".join("-" if words.endswith("-") else "." for lines in body_lines(text) for words, *_ in lines)
    assert 0.02 < ends.count("-") / len(ends) < 0.4 and "---" not in ends
    looseness = sorted(one.spacing / one.size for one in every(Text, *text.pages))
    assert looseness[len(looseness) * 19 // 20] < 0.3


@pytest.mark.parametrize("settings", [{"ragged": True}, {"paper": "3x5in", "columns": 2}], ids=["asked", "narrow"])
def test_it_is_ragged_on_request_or_in_a_narrow_column(run, settings):
    texts = every(Text, *made(paragraphs(10), **settings).pages)
    assert max(text.spacing for text in texts) == 0
    assert any(text.divided for text in texts) == ("ragged" not in settings)


def test_the_language_sets_hyphens_and_quotes(run):
    text = '"Wer" ' + "Donaudampfschifffahrtsgesellschaft und Geschwindigkeitsbegrenzung " * 20
    german = made(text, language="de", columns=2)
    heads = {one.words.split()[-1] for one in every(Text, *german.pages) if one.divided}
    assert Printed(german.pdf()).says("„Wer“") and b"/Lang (de)" in german.pdf()
    assert heads and all(
        re.search("(Do|nau|dampf|schiff|fahrts|ge|sell|Ge|schwin|dig|keits|be|gren)-$", one) for one in heads
    )
    assert Printed(made('"Qui" va là', language="fr").pdf()).says("« Qui »")
    assert "no language 'elvish'" in run.refusal("text", "notes.md", "--language", "elvish")


def test_soft_hyphens_and_no_break_spaces_are_honoured(run):
    text = "".join(f"xxxxxxx\xadyyyyyyy {'eel ' * (n % 4)}10\xa0gp " for n in range(80))
    lines = [words for some in body_lines(made(text, columns=2)) for words, *_ in some]
    assert any(words.endswith("xxxxxxx-") for words in lines) and not any("\xad" in words for words in lines)
    assert not any(re.search(r"10$|y-$", words) for words in lines)


def manuscript(chance):
    """Of every kind of piece, with words that each come once."""
    numbers = iter(range(1, 99_999))

    def said(most):
        return " ".join(f"{word} w{next(numbers)}x" for word in paragraph(chance, chance.randint(1, most)).split())

    def noted():
        label = next(numbers)
        return f"{said(20)}[^{label}] {said(9)}\n\n[^{label}]: {said(chance.choice([8, 8, 200]))}"

    kinds = [
        *[lambda: said(45)] * 6,
        noted,
        lambda: f"{'#' * chance.randint(1, 4)} {said(2)}\n\n{said(40)}",
        lambda: "\n".join(f"- {said(25)}" for _ in range(chance.randint(1, 6))),
        lambda: (
            f"::: {chance.choice(['sidebar', 'read-aloud', 'note', 'secret'])}\n{said(chance.choice([20, 300]))}\n:::"
        ),
        lambda: f"![{said(3)}](art.png){{.{chance.choice(['left', 'right', 'wide', 'page', 'centre'])}}}\n\n{said(40)}",
        lambda: (
            "| | | | |\n|-|-|-|-|\n" + "\n".join(f"|{said(1)}|{said(6)}|a|b|" for _ in range(chance.randint(1, 20)))
        ),
        lambda: chance.choice(["\\column", "\\page", "***"]),
    ]
    return "\n\n".join(chance.choice(kinds)() for _ in range(50))


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.sweep(4)
def test_every_word_is_on_the_page_once_and_nothing_is_stranded(run, seed):
    picture("art.png")
    text = manuscript(chance := random.Random(seed))
    book = made("# Title\n\n" + text, paper=chance.choice(["a5", "letter", "6x9in"]), columns=chance.randint(1, 2))
    body = " ".join(words for page in book.pages for words in words_in(page.items[0]))
    assert Counter(re.findall(r"w\d+x", body)) == Counter(re.findall(r"w\d+x", text))
    assert_legible(Printed(book.pdf()), 18)
    flowing = [
        tag
        for page in book.pages
        for tag in page.items[0].items
        if getattr(tag, "role", "") in ("paragraph", "heading")
    ]
    for first, second in pairwise(flowing):
        assert not second.continued or min(len(list(lines_of(first))), len(list(lines_of(second)))) > 1
    for page in book.pages:
        texts = [
            (tag.role, text.spots[0])
            for tag in page.items[0].items
            if hasattr(tag, "role")
            for text in every(Text, tag)
        ]
        roles = [item.role for item in page.items[0].items if getattr(item, "role", "note") != "note"]
        assert roles[-1:] != ["heading"] or len(roles) == 1, texts[-3:]


def test_margins_mirror_and_heads_name_the_book_and_the_chapter(run):
    book = made(f"# Eels\n\n{paragraphs(25)}\n\n# Otters\n\n{paragraphs(40, 2)}")
    pages = Printed(book.pdf())
    lefts = [min(letter.left for letter in pages.letters(at) if 60 < letter.top < 500) for at in (1, 2)]
    assert lefts[1] - lefts[0] == pytest.approx(10.5, abs=1)
    heads = [page.get_textpage().get_text_bounded(0, 555, 420, 595).strip() for page in pages.pages]
    assert set(heads[1::2]) == {"Eels"} and heads[4] == "Otters"


def test_a_footnote_is_at_the_foot_of_the_page_that_calls_it(run):
    text = "\n\n".join(f"{paragraphs(2, n)} call{n}z[^{n}]\n\n[^{n}]: note{n}z" for n in range(1, 25))
    pages = printed(run, text)[0]
    for page in pages.texts:
        assert re.findall(r"call(\d+)z", page) == re.findall(r"note(\d+)z", page)
    assert len(pages.pages) > 2 and all(
        pages.says(f"call{n}z{n}") and pages.says(f"{n} note{n}z") for n in range(1, 25)
    )


def test_a_drop_capital_spans_three_lines_and_is_still_part_of_its_word(run):
    text = made("# Eels\n\nWhenever " + paragraphs(1, 4).lower() * 2, drop_capital=True, columns=2)
    initial, *lines = every(Text, tags("paragraph", *text.pages)[0])
    assert initial.words == "W" and initial.spots[0].y == pytest.approx(lines[2].spots[0].y, abs=0.1)
    assert lines[2].spots[0].x > lines[3].spots[0].x + 20 and Printed(text.pdf()).says("Whenever")


def placed(page):
    ((image, matrix),) = ((item, matrix) for item, matrix in walk(page.items) if isinstance(item, Image))
    return matrix.box_round([(image.x, image.y), (image.x + image.width, image.y + image.height)])


@pytest.mark.parametrize(
    ("typed", "width"), [("![](a.png){width=2cm}", 56.7), ("![[a.png|120]]", 90), ("![|80](a.png)", 60)]
)
def test_a_picture_takes_a_width(run, typed, width):
    picture("a.png")
    box = placed(made(typed).pages[0])
    assert box.right - box.left == pytest.approx(width, abs=0.1)


@pytest.mark.parametrize("side", ["left", "right"])
def test_text_runs_round_a_picture(run, side):
    picture("a.png")
    (page,) = (text := made(f"![](a.png){{.{side} width=40%}}\n\n{paragraphs(3, 4)}", columns=1)).pages
    box, lines = placed(page), [line for some in body_lines(text) for line in some]
    clear = [start > box.right if side == "left" else end < box.left for _, start, end in lines]
    assert all(clear[:7]) and not any(clear[-3:-1])


def test_a_picture_fills_its_own_page_to_the_bleed(run):
    from PIL import Image as Pixels

    Pixels.new("RGB", (600, 800), "red").save("a.png")
    pages = printed(run, "Before.\n\n![](a.png){.page}\n\nAfter.", "--bleed", "3mm")[0]
    assert "After." in pages.texts[0] and pages.picture(1).crop((0, 0, 436, 612)).getcolors() == [
        (436 * 612, (255, 0, 0))
    ]


def test_svg_art_stays_vector_without_its_hidden_layers(run):
    drawn = (
        '<style>.a{fill:#f00}</style><g display="none"><text>hagfish</text></g><circle class="a" cx="5" cy="5" r="4"/>'
    )
    saved(f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10">{drawn}</svg>', "a.svg")
    pages = printed(run, "![](a.svg)", "--for", "gm")[0]
    assert (
        b"/Image" not in pages.content.replace(b"/ImageB /ImageC /ImageI", b"") and "hagfish" not in pages.everything()
    )
    assert (255, 0, 0) in {colour for _, colour in pages.picture().getcolors(100_000)}


@pytest.mark.parametrize(
    ("drawn", "why"),
    [
        ("<text>Hi</text>", "lettering"),
        ('<rect width="5" height="5" fill="url(#g)"/>', "a gradient"),
        ('<rect width="5" height="5" opacity="0.5"/>', "see-through"),
        ('<image href="secret.png"/>', "a photograph"),
        ('<g id="a"><use href="#a"/></g>', "not an SVG that can be read"),
    ],
)
def test_svg_that_cannot_be_drawn_is_refused(run, drawn, why):
    saved(f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10">{drawn}</svg>', "a.svg")
    said = run.refusal("text", saved("![](a.svg)"))
    assert "notes.md, line 1, 'a.svg'" in said and why in said and "PNG" in said


def test_a_short_page_ends_in_white(run):
    assert printed(run, "# Note\n\nOne line.")[0].ink()[1][3] < 120


def test_the_usual_flags_and_editions(run):
    saved("# Eels\n\nWet. ||Wise.||")
    assert run("text", "notes.md", "--title", "Mine", "--landscape", "--paper", "a5", "--format", "svg").code == 0
    players, gm = (open(f"output/notes-{name}.svg", encoding="utf-8") for name in ("players", "gm"))  # noqa: PTH123, SIM115
    with players, gm:
        drawn = players.read(), gm.read()
    assert (
        ["Wise" in one for one in drawn] == [False, True]
        and 'aria-label="Mine"' in drawn[0]
        and 'width="595' in drawn[0]
    )
    assert words_of(printed(run, "# Eels\n\nWet. ||Wise.||", "--for", "public")[0].text) == ["eels", "wet", "wise"]
    assert len(printed(run, "# Eels\n\nWet.", "--tile", "2x2")[0].pages) == 4
    assert "cannot be written as json" in run.refusal("text", "notes.md", "--format", "json")
    assert "name a Markdown or Word file" in run.refusal("text")
