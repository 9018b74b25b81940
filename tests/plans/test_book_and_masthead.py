"""The planning of the masthead, and of a pack's own pages."""

import pytest

from handbill.inputs.formats.blocks import Span
from handbill.inputs.prose.pieces import BREAK, Article, Piece
from handbill.layout.rendering import lay_out
from handbill.page.items import Tag
from handbill.plans.book import column_widths, passages, title_size
from handbill.plans.masthead import fields_fit_beside
from handbill.typeset.box import Setting
from handbill.typeset.fonts import Fonts
from handbill.typeset.paper import read_paper
from handbill.typeset.plate import Plate
from handbill.typeset.press import Press
from handbill.typeset.theme import Theme
from typed_pages import every, words_in

LETTER = read_paper("letter")
RULER = Plate(Setting(Theme.on(LETTER), Fonts()), 0, 0)


@pytest.mark.parametrize(
    ("heading", "count", "width", "beside"),
    [
        ("The Company of the Broken Lantern Guild", 2, 540, True),
        ("The Company of the Broken Lantern and Its Heirs", 2, 540, False),
        ("WMW " * 8, 1, 540, False),
        ("ill " * 12, 1, 540, True),
        ("Swamp", 3, 540, False),
        ("Swamp", 2, 399, False),
    ],
)
def test_fields_stand_beside_a_heading_that_leaves_them_room(heading, count, width, beside):
    assert fields_fit_beside(heading, count, width, RULER) is beside


@pytest.mark.parametrize("word", ["Misunderstandings", "WWWWWWWWWWWW", "Inn"])
def test_a_covers_widest_word_fits_its_line(word):
    assert RULER.measure(word, "bold-caps", title_size(f"The {word}", 458, 540, 720, RULER)) < 458


def test_a_covers_title_shrinks_for_its_width_and_not_for_its_letters():
    assert [title_size(word * 13, 458, 540, 720, RULER) for word in ("ill ", "WM ")] == pytest.approx([54, 32.4])


def test_a_wide_table_leaves_the_columns_and_takes_its_heading():
    text, heading, page = Piece("paragraph"), Piece("heading", mark="2"), Piece("page")
    narrow, wide = (Piece("table", rows=(((),) * columns,)) for columns in (3, 4))
    assert passages([text, narrow, heading, wide, page, text]) == [
        ("columns", [text, narrow]),
        ("wide", [heading, wide]),
        ("page", ()),
        ("columns", [text]),
    ]


def test_only_wordy_columns_share_a_tables_width():
    narrow, wide, styled = (
        (Span("ill " * 5),),
        (Span("WMW " * 3),),
        (Span("half in ", bold=True), Span("bold, half not")),
    )
    broken = (Span("one short line"), BREAK, Span("and another"))
    assert column_widths([(narrow, wide, styled, broken, ())], RULER) == ["auto", "*", "*", "auto", "auto"]
    assert column_widths([((Span("1"),), (Span("Rat"),))], RULER) == ["auto", "*"]


def test_titles_and_headings_in_prose_are_tagged_with_their_levels():
    headings = tuple(Piece("heading", (Span(f"Level {n}"),), str(n)) for n in (2, 3, 4))
    articles = [Article("First", "", (*headings, Piece("paragraph", (Span("Text"),)))), Article("Second", "", ())]
    data = {"articles": articles, "keys": {"columns": 1, "pictogram": "key"}, "short": True}
    laid = lay_out("book/prose", {"data": data, "title": "First"}, Press(LETTER, Fonts()))
    levels = {words_in(tag)[0]: tag.level for tag in every(Tag, *laid.pages) if tag.role == "heading"}
    assert levels == {"First": 1, "Level 2": 2, "Level 3": 3, "Level 4": 4, "Second": 1}
