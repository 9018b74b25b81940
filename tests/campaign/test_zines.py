"""Imposition, read back from the PDF."""

from pathlib import Path

import pikepdf
import pytest
from pikepdf import Array, Dictionary, Name
from reportlab.pdfgen.canvas import Canvas

from handbill.sheets import catalog
from making import HALF_LETTER, SEED, campaign, numbered, opened, panels, structure
from reading import assert_legible, overlapping

MM = 72 / 25.4
SIXTEEN = [[16, 1], [2, 15], [14, 3], [4, 13], [12, 5], [6, 11], [10, 7], [8, 9]]


def zine(run, *args):
    result = run("zine", *args, "-o", "zine.pdf")
    assert result.code == 0, result.err
    return opened("zine.pdf") if Path("zine.pdf").exists() else None, result.err


def sheets(printed, columns=2, rows=1):
    return [panels(printed, index, columns, rows) for index in range(len(printed.pages))]


def test_sixteen_pages_impose_for_a_saddle_stitch(run):
    printed, said = zine(run, numbered(16))
    assert sheets(printed) == SIXTEEN and printed.pages[0].get_size() == (792, 612)
    assert "short edge" in said and "scaled" not in said and "blank" not in said


def test_long_edge_backs_are_turned_round(run):
    printed, said = zine(run, numbered(8), "--duplex", "long")
    assert sheets(printed) == [[8, 1], [-7, -2], [6, 3], [-5, -4]] and "long edge" in said


def test_manual_duplex_is_a_file_of_fronts_and_one_of_backs(run):
    assert "Turn the stack over" in zine(run, numbered(16), "--duplex", "manual")[1]
    assert sheets(opened("zine-fronts.pdf")) == SIXTEEN[::2] and sheets(opened("zine-backs.pdf")) == SIXTEEN[1::2]
    zine(run, "pages.pdf", "--duplex", "manual", "--reverse")
    assert sheets(opened("zine-backs.pdf")) == SIXTEEN[:0:-2]


@pytest.mark.parametrize(
    ("count", "wanted", "words"),
    [
        (7, [[7, 1], [2, None], [6, 3], [4, 5]], "1 blank page was added (page 7) before the back cover, to make 8"),
        (2, [[2, 1], [None, None]], "2 blank pages were added (pages 2-3) before the back cover"),
        (1, [[None, 1], [None, None]], "at the end"),
    ],
)
def test_padding_goes_before_the_back_cover_and_is_announced(run, count, wanted, words):
    printed, said = zine(run, numbered(count))
    assert sheets(printed) == wanted and words in said


@pytest.mark.parametrize(
    ("page", "flags", "sheet"),
    [
        ((148 * MM, 210 * MM), [], (297 * MM, 210 * MM)),
        ((612, 792), ["--fold", "newsletter"], (1224, 792)),
        ((210 * MM, 297 * MM), ["--fold", "newsletter"], (420 * MM, 297 * MM)),
    ],
)
def test_the_sheet_follows_the_pages(run, page, flags, sheet):
    printed, said = zine(run, numbered(4, page), *flags)
    assert sheets(printed) == [[4, 1], [2, 3]] and "scaled" not in said
    assert printed.pages[0].get_size() == pytest.approx(sheet, abs=0.01)


def test_a_mini_zine_folds_into_reading_order(run):
    printed, said = zine(run, numbered(8, (198, 306)), "--fold", "mini", "--paper", "letter")
    (found,) = sheets(printed, 4, 2)
    # Folded lengthways and slit, the panels make one ring: along the lower row, and back along the upper.
    ring = [*found[4:], *(-number for number in reversed(found[:4]))]
    assert ring[3:] + ring[:3] == [1, 2, 3, 4, 5, 6, 7, 8]
    middle = printed.picture(scale=2).convert("L").crop((0, 611, 1584, 613))
    dark = [middle.crop((x, 0, x + 1, 2)).getextrema()[0] < 200 for x in range(1584)]
    assert all(dark[400:1184]) and 0 < sum(dark[:390]) < 200 and "cut along the solid line" in said
    assert "this takes 9" in run.refusal("zine", numbered(9), "--fold", "mini")


def test_handouts_go_two_or_four_up_with_each_back_behind_its_front(run):
    assert sheets(zine(run, numbered(3), "--fold", "none", "--up", 2)[0]) == [[1, 2], [3, None]]
    flags = [numbered(6, (306, 396)), "--fold", "none", "--up", 4, "--paper", "letter"]
    assert sheets(zine(run, *flags)[0], 2, 2) == [[1, 2, 3, 4], [5, 6, None, None]]
    assert sheets(zine(run, *flags, "--duplex", "long")[0], 2, 2) == [[1, 3, 5, None], [4, 2, None, 6]]
    assert sheets(zine(run, *flags, "--duplex", "short")[0], 2, 2) == [[1, 3, 5, None], [-6, None, -2, -4]]


def test_our_pages_are_laid_out_at_the_panels_size_and_are_the_players_unless_asked(run):
    campaign('sheet = "swamp"\ncopies = 3', "locks", 'sheet = "table"\nexample = true')
    printed, said = zine(run, "campaign.toml")
    assert len(printed.pages) == 2 and SEED not in printed.everything() and "table is for the GM only" in said
    assert min(letter.size for index in (0, 1) for letter in printed.letters(index)) >= 6.99
    assert zine(run, "campaign.toml", "--for", "gm")[0].says(SEED)
    assert zine(run, "campaign.toml", "--fold", "none", "--up", 2)[0].text.count("The Swamp") == 3


def test_a_sheet_too_big_for_a_panel_says_what_would_fit(run):
    campaign("swamp")
    said = run.refusal("zine", "campaign.toml", "--fold", "mini")
    assert "line 4: swamp is too big for 2.75x4.25in" in said and "1 half-letter page: use --fold booklet" in said


@pytest.mark.parametrize(
    ("seed", "keys"), [("1", 'region = "20x14"'), ("2", 'grid = "hex"'), ("3", 'region = "24x12"')]
)
def test_a_map_takes_the_centre_spread_with_no_label_on_the_fold(run, seed, keys):
    Path("a.md").write_text("Words")
    campaign(f'sheet = "map"\nspread = true\n{keys}', *['text = "a.md"'] * 4, seed=seed)
    printed, said = zine(run, "campaign.toml", "--for", "gm")
    letters = printed.letters(3)
    assert "centre spread, pages 4-5" in said and not overlapping(letters)
    assert [x for x in letters if x.left < 396 + 9 and x.right > 396 - 9] == []
    assert min(sum(x.right < 396 for x in letters), sum(x.left > 396 for x in letters)) > 30
    assert printed.picture(3).convert("L").crop((394, 100, 398, 500)).getextrema()[0] < 100


def test_the_gazetteer_follows_its_spread_and_a_sheet_that_is_parted_is_named(run):
    campaign(f'pdf = "{numbered(5)}"', 'sheet = "map"\nspread = true\nregion = "8x6"')
    printed, said = zine(run, "campaign.toml", "--for", "gm", "--print-shop")
    assert printed.texts[:3] == ["P1", "P2", "P3"] and "gazetteer" in printed.texts[5] and printed.texts[7] == "P5"
    assert "parts the pages of pages" in said


def test_a_print_shop_gets_single_pages_with_bleed_and_one_black_plate(run):
    campaign("swamp", "locks", head='paper = "a4"\ncover = true')
    printed, said = zine(run, "campaign.toml", "--bleed", "3mm")
    assert ["Handouts" in printed.texts[0], "The Swamp" in printed.texts[1], len(printed.pages)] == [True, True, 4]
    with structure("zine.pdf") as pdf:
        for page in pdf.pages:
            assert [round(float(side) / MM, 2) for side in page.MediaBox] == [0, 0, 154, 216]
            assert [round(float(side) / MM, 2) for side in page.TrimBox] == [3, 3, 151, 213]
            assert page.BleedBox == page.MediaBox
            assert not {"rg", "RG", "k", "K"} & {str(step.operator) for step in pikepdf.parse_content_stream(page)}
    assert "PDF/X" not in printed.everything() + said
    marked, _ = zine(run, "campaign.toml", "--bleed", "3mm", "--crop-marks")
    with structure("zine.pdf") as pdf:
        trim, bleed = (pikepdf.Rectangle(box) for box in (pdf.pages[0].TrimBox, pdf.pages[0].BleedBox))
    assert [round(side / MM, 2) for side in (trim.width, trim.height, bleed.width)] == [148, 210, 154]
    grey = marked.picture(scale=4).convert("L")
    assert grey.crop((int(trim.llx * 4) - 2, 0, int(trim.llx * 4) + 3, 40)).getextrema()[0] < 200
    assert (
        grey.crop([int(4 * v) for v in (bleed.llx + 1, bleed.llx + 1, trim.llx + 9, trim.llx + 9)]).getextrema()[0]
        == 255
    )


def test_foreign_pages_keep_their_rotation_and_crop_and_are_scaled_only_with_a_notice(run):
    with pikepdf.open(numbered(4, (612, 792))) as pdf:
        pdf.pages[0].CropBox = [108, 90, 504, 702]
        pdf.pages[1].CropBox, pdf.pages[1].Rotate = [108, 90, 504, 702], 180
        pdf.pages[2].CropBox, pdf.pages[2].Rotate = [0, 198, 612, 594], 90
        pdf.pages[3].CropBox = [0, 0, 200, 200]
        pdf.save("turned.pdf")
    printed, said = zine(run, "turned.pdf")
    assert "scaled" not in said and panels(printed, 1) == [-2, 3]
    assert printed.picture().convert("L").crop((0, 0, 396, 612)).getextrema() == (255, 255)
    p, three = (next(x for x in printed.letters(1) if x.char == c and x.left > 396) for c in "P3")
    assert p.top > three.top and p.size == pytest.approx(12)
    printed, said = zine(run, "pages.pdf")
    assert "pages.pdf: its pages are scaled to 65%" in said and printed.letters()[0].size == pytest.approx(
        7.76, abs=0.02
    )


def test_filled_fields_stay_and_hidden_layers_stay_hidden(run):
    canvas = Canvas("form.pdf", pagesize=HALF_LETTER)
    canvas.acroForm.textfield(name="hero", value="Brannoc", x=50, y=500, width=200, height=30, borderWidth=0)
    canvas.showPage()
    canvas.save()
    with pikepdf.open("form.pdf") as pdf:
        layer = pdf.make_indirect(Dictionary(Type=Name.OCG, Name="Secrets"))
        pdf.Root.OCProperties = Dictionary(OCGs=Array([layer]), D=Dictionary(OFF=Array([layer])))
        pdf.pages[0].Resources.Properties = Dictionary(Secrets=layer)
        pdf.pages[0].contents_add(b"/OC /Secrets BDC 0 g 50 50 200 200 re f EMC")
        pdf.save("layered.pdf")
        del pdf.pages[0].Annots[0].AP
        pdf.save("undrawn.pdf")
    for name in ("layered.pdf", "undrawn.pdf"):
        printed, _ = zine(run, name)
        assert printed.says("Brannoc") and printed.picture().getpixel((396 + 100, 500)) == (255, 255, 255)


def test_a_campaign_takes_chosen_pages_of_a_pdf(run):
    campaign(f'pdf = "{numbered(9)}"\npages = "2, 7-"\nfor = "both"')
    assert sheets(zine(run, "campaign.toml")[0]) == [[9, 2], [7, 8]]
    campaign('pdf = "pages.pdf"\npages = "8-10"')
    assert "line 6: pages: pages.pdf has no page 10" in run.refusal("build")


def test_a_pdf_that_cannot_be_used_gets_one_clear_line(run):
    whole = Path(numbered(4)).read_bytes()
    with pikepdf.open("pages.pdf") as pdf:
        pdf.save("encrypted.pdf", encryption=pikepdf.Encryption(user="a", owner="b"))
    pikepdf.new().save("no pages.pdf")
    Path("empty.pdf").write_bytes(b"")
    Path("damaged.pdf").write_bytes(whole[: len(whole) // 2])
    Path("not a PDF.pdf").write_text("Dear diary")
    for fault in ("encrypted", "no pages", "empty", "damaged", "not a PDF"):
        for command in ("zine", "reprint")[: 1 if fault == "no pages" else 2]:
            (line,) = run.refusal(command, f"{fault}.pdf").splitlines()
            assert line.startswith(f"Error: {fault}.pdf: it ") and line.count(fault) == 2
    assert not Path("output").exists()


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--up", 2], "--fold none"),
        (["--fold", "mini", "--duplex", "long"], "one side"),
        (["--reverse"], "--duplex manual"),
        (["--bleed", "3"], "with its unit"),
        (["--bleed", "3mm", "--duplex", "long"], "single pages"),
        (["--fold", "buklet"], "Did you mean 'booklet'"),
        (["campaign.toml"], "one campaign file"),
    ],
)
def test_flags_that_do_not_go_together(run, flags, words):
    assert words in run.refusal("zine", numbered(4), *flags)


def test_the_test_page_has_a_true_ruler_and_a_back_that_reads_either_way(run):
    assert run("testpage", "-o", "test.pdf").code == 0
    printed = opened("test.pdf")
    assert all(words in printed.texts[1] for words in ("--duplex short", "--duplex long"))
    figures = [x for x in printed.letters() if x.char in "08" and 80 < x.bottom < 160 and 70 < x.left < 720]
    zero = min((x for x in figures if x.char == "0"), key=lambda x: x.left)
    assert max(x.left for x in figures if x.char == "8") - zero.left == pytest.approx(8 * 72, abs=0.5)


@pytest.mark.sweep
@pytest.mark.parametrize("name", catalog.names())
def test_every_sheet_goes_into_a_pack_and_a_zine(run, name):
    sheet = catalog.find(name)
    campaign(
        "\n".join(
            [
                f'sheet = "{name}"',
                *(f"{flag} = true" for flag in sheet.sample_flags),
                *['for = "both"'] * (not sheet.handed_out),
            ]
        ),
        head='party = ["Ada"]',
    )
    edition = ["--for", sheet.editions[0]]
    printed, said = zine(run, "campaign.toml", *edition)
    assert "Warning" not in said + run("build", *edition).err
    for made in (printed, opened(f"output/{sheet.editions[0]}.pdf")):
        assert_legible(made, 18)
        assert len(made.text) > 100 and (SEED in made.everything()) == (sheet.editions[0] == "gm")
