"""The planning of the masthead, and of a pack's own pages."""

import pytest

from handbill.inputs.prose.pieces import BREAK, Piece, Span
from handbill.plans.book import blocks, column_widths, title_size
from handbill.plans.masthead import fields_fit_beside
from handbill.typeset.box import Setting
from handbill.typeset.fonts import Fonts
from handbill.typeset.paper import read_paper
from handbill.typeset.plate import Plate
from handbill.typeset.theme import Theme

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


def test_a_table_too_wide_for_its_column_leaves_it_and_takes_its_heading():
    text, heading = Piece("paragraph"), Piece("heading", level=2)
    brief, wordy = (Piece("table", rows=(((Span(cell),),) * 6,)) for cell in ("12", "Some longer words"))
    planned = blocks([text, brief, heading, wordy, text], 250, 11, RULER)
    assert [block.wide for block in planned] == [False, False, True, True, False]


def test_only_wordy_columns_share_a_tables_width():
    narrow, wide = (Span("ill " * 5),), (Span("WMW " * 3),)
    styled, broken = (
        (Span("half in ", bold=True), Span("bold, half not")),
        (Span("one line"), BREAK, Span("and another")),
    )
    shared = [width.endswith("*") for width in column_widths([(narrow, wide, styled, broken, ())], RULER)]
    assert shared == [False, True, True, False, False]
