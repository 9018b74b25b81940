"""A page still knows its headings, cells, anchors and links when it reaches an exporter."""

import io

import pikepdf
import pytest

import handbill
from handbill.export.cutting import halves
from handbill.page import svg_reading
from handbill.page.items import Anchor, Field, Path, Style, Tag, Text, outline_of, walk
from handbill.page.svg_writing import Writer
from handbill.typeset import marks
from handbill.typeset.fonts import Fonts
from typed_pages import every, pages, printed, words_in

ROW = "<tr><td>{0}</td><td><paragraph>Eel</paragraph></td></tr>"


def tags(role, *holders):
    return [tag for tag in every(Tag, *holders) if tag.role == role]


def test_a_sheets_title_and_headings_come_in_reading_order():
    (page,) = handbill.make("swamp", seed=1, edition="gm", paper="letter").pages
    first, *others = ((tag.level, " ".join(words_in(tag))) for tag in tags("heading", page))
    assert first == (1, "The Swamp") and others and {level for level, _ in others} == {2}
    assert "seed 1" in " ".join(words_in(*tags("furniture", page)))


def test_a_table_that_runs_over_keeps_its_cells_and_says_that_it_is_continued():
    rows = "".join(map(ROW.format, range(60)))
    found = tags("table", *pages(f"<table><header><td>d60</td><td>Find</td></header>{rows}</table>"))
    assert [table.continued for table in found] == [False, True]
    assert [words_in(*tags("header cell", table)) for table in found] == [["d60", "Find"]] * 2
    cells = [[words_in(cell) for cell in tags("cell", row)] for row in tags("row", *found)]
    assert [row for row in cells if row] == [[[str(number)], ["Eel"]] for number in range(60)]


def test_a_link_leads_to_where_its_anchor_starts():
    links = '<paragraph link="jailer">See him</paragraph><paragraph link="nobody">Or not</paragraph>'
    body = f'{links}<figure height="560"/><stack anchor="jailer"><paragraph>{"word " * 2000}</paragraph></stack>'
    ((at, anchor),) = ((at, one) for at, page in enumerate(pages(body)) for one in every(Anchor, page))
    with pikepdf.open(io.BytesIO(printed(body).content)) as pdf:
        (link,) = pdf.pages[0].Annots
        assert pikepdf.Page(link.Dest[0]).index == at
        assert [float(n) for n in link.Dest[2:4]] == pytest.approx([anchor.x, 595.28 - anchor.y], abs=0.01)


def test_words_that_look_like_a_link_are_only_words():
    with pikepdf.open(io.BytesIO(printed('<paragraph>a data-link="1" b</paragraph>').content)) as pdf:
        assert "/Annots" not in pdf.pages[0]


def test_each_half_of_a_spread_keeps_its_own_structure():
    (page,) = pages('<row><heading anchor="west">West</heading><heading anchor="east">East</heading></row>')
    for half, name in zip(halves(page, Fonts()), ("West", "East"), strict=True):
        assert words_in(*tags("heading", half)) == [name]
        assert [anchor.name for anchor in every(Anchor, half)] == [name.lower()]


def test_a_figures_shapes_take_their_groups_style_and_place():
    drawn = '<g stroke="black" transform="rotate(90 10 10) scale(2)"><rect x="5" width="4" height="2" fill="none"/></g>'
    ((path, matrix),) = ((item, matrix) for item, matrix in walk(svg_reading.read(drawn)) if isinstance(item, Path))
    assert path.style == Style("none", "black") and path.box(matrix) == pytest.approx((16, 10, 20, 18))


@pytest.mark.parametrize("mark", [marks.check("pie", 20, 30, 10, 4), marks.text("<a> & ’b", 1, 2, "bold", 9)])
def test_a_plates_marks_read_back_as_they_were_made(mark):
    ((back, matrix),) = (
        one for one in walk(svg_reading.read(Writer().written([mark]))) if isinstance(one[0], Field | Text)
    )
    assert back == mark or (back.slices, outline_of(back, matrix)) == (4, pytest.approx((15, 25, 25, 35)))
