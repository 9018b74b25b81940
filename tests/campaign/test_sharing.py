"""What a pack needs to be read on a screen: bookmarks, links, numbers and fields."""

import io
import itertools
import math
from pathlib import Path

import pikepdf
import pypdfium2
import pytest
from PIL import ImageChops

import handbill
from handbill.export.pdf.fields import widgets
from handbill.page.items import Field, Page
from handbill.sheets import catalog
from handbill.typeset import marks
from making import built, campaign, picture, structure
from reading import Printed
from typed_pages import every

HEAD = 'title = "Tales of Vell"\nauthor = "Zoë Quill"\nnotice = "Free to copy."'


def test_a_shared_pack_has_a_cover_linked_contents_bookmarks_numbers_and_credits(run):
    campaign('sheet = "locks"\ncopies = 4', "shop", "swamp", head=HEAD)
    players, _ = built(run, "--share")
    titles = ["Cover", "Contents", "Locks", "Market Day", "The Swamp", "Credits"]
    with structure("output/players.pdf") as pdf, pdf.open_outline() as outline:
        assert (pdf.docinfo.Title, pdf.docinfo.Author) == ("Tales of Vell", "Zoë Quill")
        marked = [(item.title, pikepdf.Page(item.destination[0]).index + 1) for item in outline.root]
        assert marked == list(zip(titles, [1, 2, 3, 4, 6, 7], strict=True))
        text = players.pages[1].get_textpage()
        links = [
            (text.get_text_bounded(*map(float, a.Rect)), pikepdf.Page(a.Dest[0]).index + 1) for a in pdf.pages[1].Annots
        ]
        assert len(links) == 4
        for (words, number), (title, page) in zip(links, marked[2:], strict=True):
            assert number == page and title in words and str(page) in words
        files = [font.objgen for font in pdf.objects if isinstance(font, pikepdf.Dictionary) and "/FontFile2" in font]
    assert len(files) == len({name.partition("+")[2] for name in players.fonts()})
    assert [page.get_textpage().get_text_bounded(290, 0, 322, 33) for page in players.pages[1:6]] == list("23456")
    assert all(words in players.texts[6] for words in ("Zoë Quill", "Free to copy.", "Telecanter"))


def test_contents_that_run_to_a_second_page_still_point_true(run):
    Path("a.md").write_text("Words")
    campaign(
        *(f'text = "a.md"\ntitle = "Story {n}"' for n in range(90)), head='contents = true\npaper = "a5"\nfor = "both"'
    )
    players, _ = built(run, "--for", "players")
    assert len(players.pages) == 92 and players.says("Story 0 3 Story 1 4") and "Story 89" in players.texts[91]


def test_a_cover_may_be_a_picture(run):
    campaign("swamp", head=f'cover = "{picture("art/cover.png")}"')
    players, _ = built(run)
    assert players.picture().getpixel((270, 420)) == (0, 0, 0)


def form_of(content):
    pdf = pikepdf.open(io.BytesIO(content))
    return pdf, list(pdf.Root.AcroForm.Fields)


def drawn(content):
    document = pypdfium2.PdfDocument(content)
    document.init_forms()
    pypdfium2.raw.FPDF_RemoveFormFieldHighlight(document.formenv)
    picture = document[0].render(scale=2).to_pil()
    document.close()
    return picture


def test_a_fillable_page_looks_like_the_printed_one_until_it_is_filled(run):
    plain, fillable = run.output("time"), run.output("time", "--fillable")
    assert ImageChops.difference(drawn(plain), drawn(fillable)).getbbox() is None
    pdf, found = form_of(fillable)
    assert {str(field.FT) for field in found} == {"/Btn", "/Tx"} and len(found) == len(pdf.pages[0].Annots) > 300
    tick = next(field for field in found if "slice" in str(field.T))
    tick.V = tick.AS = pikepdf.Name.Yes
    pdf.save(ticked := io.BytesIO())
    left, top, right, bottom = (
        side / 2 for side in ImageChops.difference(drawn(plain), drawn(ticked.getvalue())).getbbox()
    )
    assert [left, 792 - bottom, right, 792 - top] == pytest.approx(list(map(float, tick.Rect)), abs=1.2)
    assert "/FontFile2" in pdf.Root.AcroForm.DR.Font.Pen.FontDescriptor


def test_fields_have_names_of_their_own_in_every_copy(run):
    campaign('sheet = "locks"\ncopies = 3', head='party = ["Ωμέγα"]')
    pdf, found = form_of(built(run, "--fillable")[0].content)
    assert len({str(field.T) for field in found}) == len(found) == 3 * len(pdf.pages[0].Annots)
    assert all(field.P.objgen == page.objgen for page in pdf.pages for field in page.Annots)


@pytest.mark.parametrize("slices", [1, 2, 3, 4, 6, 8, 12])
def test_every_corner_of_a_slices_field_lies_in_that_slice(slices):
    found = widgets(Page(100, 100, (marks.check("pie", 50, 50, 40, slices),)))
    assert len(found) == slices
    for index, (left, top, right, bottom) in enumerate(field.box for field in found):
        assert min(right - left, bottom - top) > 3
        for x, y in itertools.product((left - 50, right - 50), (top - 50, bottom - 50)):
            assert math.hypot(x, y) <= 20
            assert int(math.atan2(x, -y) % math.tau / math.tau * slices) == index


@pytest.mark.parametrize("paper", ["letter", "a5"])
@pytest.mark.parametrize("name", catalog.names())
def test_all_that_a_pencil_ticks_is_a_field_and_no_two_fields_overlap(name, paper):
    options = dict.fromkeys(catalog.find(name).sample_flags, True)
    for page in handbill.make(name, seed="form", paper=paper, **options).pages:
        found = widgets(page)
        ticks = (field for field in every(Field, page) if field.kind != "text")
        assert sum(tick.slices for tick in ticks) == sum(field.kind != "text" for field in found)
        boxes = [field.box for field in found]
        assert not [
            (a, b)
            for a, b in itertools.combinations(boxes, 2)
            if a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]
        ]


def test_only_a_pdf_can_be_fillable(run):
    assert "only a PDF" in run.refusal("locks", "--fillable", "-o", "locks.png")
    assert Printed(run.output("locks", "--fillable", "--bleed", "3mm")).pages
