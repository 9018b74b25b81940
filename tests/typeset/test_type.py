"""Fonts, and text as it is read back out of the PDF."""

import io
from pathlib import Path

import pikepdf
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from PIL import ImageChops

from handbill.typeset.fonts import Fonts


def font_with_a_dragon(path):
    """A font of one character, U+9F8D, which is a solid square."""
    true_type = path.endswith(".ttf")
    builder = FontBuilder(1000, isTTF=true_type)
    builder.setupGlyphOrder([".notdef", "unused", "dragon"])
    builder.setupCharacterMap({0x9F8D: "dragon"})
    glyphs = {}
    for name in (".notdef", "unused", "dragon"):
        pen = TTGlyphPen(None) if true_type else T2CharStringPen(1000, None)
        if name == "dragon":
            pen.moveTo((100, 0))
            for corner in ((100, 800), (900, 800), (900, 0)):
                pen.lineTo(corner)
            pen.closePath()
        glyphs[name] = pen.glyph() if true_type else pen.getCharString()
    builder.setupGlyf(glyphs) if true_type else builder.setupCFF("Dragon", {}, glyphs, {})
    builder.setupHorizontalMetrics(dict.fromkeys(glyphs, (1000, 100)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": "Dragon", "styleName": "Regular", "psName": "Dragon"})
    builder.setupOS2()
    builder.setupPost()
    builder.save(path)


@pytest.mark.parametrize(
    "title",
    [
        "Office fjord waffle",
        "Ἀθῆναι και Σπάρτη",
        "Ключи Ґрунту",
        "½ – ’ × ′",
        "Łódź Việt q̃",
        "☃ → ∑ Հայ",
        "Keys 🗝️ and 🐉 eggs",
    ],
)
def test_text_copies_out_as_it_was_typed(run, title):
    printed = run.pdf("locks", "--title", title)
    assert printed.texts[0].splitlines()[0].strip() == title
    assert all(printed.fonts().values())


def test_a_pdf_has_its_title_and_language_and_prints_black_on_one_plate(run):
    with pikepdf.open(io.BytesIO(run.output("locks", "--title", "Замки (и) \\ ключи"))) as pdf:
        assert pdf.check_pdf_syntax() == []
        assert (str(pdf.docinfo.Title), str(pdf.Root.Lang)) == ("Замки (и) \\ ключи", "en")
        operators = {str(step.operator) for step in pikepdf.parse_content_stream(pdf.pages[0])}
    assert "g" in operators
    assert not operators & {"rg", "RG", "k", "K"}


def test_type_is_kerned_and_measured_as_it_is_set(run):
    fonts = Fonts()
    assert fonts.width("AVA", "bold-caps", 29) < sum(fonts.width(letter, "bold-caps", 29) for letter in "AVA") - 2
    first, _, _, second = run.pdf("locks", "--title", "AVAA").letters()[:4]
    assert second.left - first.left == pytest.approx(
        fonts.width("AVAA", "bold-caps", 29) - fonts.width("A", "bold-caps", 29), abs=0.05
    )


def test_a_character_that_no_font_has_is_named_with_its_option(run):
    said = run.refusal("locks", "--title", "龍", "--family", "ドワーフ")
    assert "--title: no font here has U+9F8D CJK UNIFIED IDEOGRAPH-9F8D. Add a font that does with --font FILE." in said
    assert "--family: no font here has U+30C9 KATAKANA LETTER DO" in said
    assert run.data("locks", "--family", "龍")["locks"][6]["name"] == "龍 Tin"


@pytest.mark.parametrize(("words", "letter"), [("שלום", "HEBREW LETTER SHIN"), ("Gate of سلام", "ARABIC LETTER SEEN")])
def test_right_to_left_text_is_refused_rather_than_set_backwards(run, words, letter):
    assert f"{letter} runs right to left" in run.refusal("locks", "--title", words)


@pytest.mark.parametrize("file", ["dragon.ttf", "dragon.otf"])
def test_the_users_font_supplies_what_is_missing(run, file):
    font_with_a_dragon(file)
    printed = run.pdf("locks", "--title", "A龍", "--font", file)
    assert printed.says("A龍")
    assert all(printed.fonts().values())
    square = ImageChops.difference(printed.picture(), run.pdf("locks", "--title", "A").picture()).getbbox()
    assert printed.picture().crop(square).convert("L").resize((1, 1)).getpixel((0, 0)) < 40
    assert square[2] - square[0] == pytest.approx(0.8 * 29, abs=2)


def test_a_file_that_is_no_font_is_refused(run):
    Path("notes.ttf").write_text("not a font")
    Path("empty.ttf").touch()
    for file in ("notes.ttf", "empty.ttf"):
        assert "Give a .ttf, .otf or .ttc file" in run.refusal("locks", "--font", file)
    assert "Check the file’s name" in run.refusal("locks", "--font", "absent.ttf")
