"""qpdf finds no fault in what Handbill writes, and poppler, MuPDF and PDFium draw it alike, with no warnings."""

import os
import shlex
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pikepdf
import pypdfium2 as pdfium
import pytest
from PIL import Image, ImageChops, ImageFilter

from making import campaign, numbered
from test_examples import COMMANDS, EXAMPLES

MOST_STRAYS = 20  # at this size, poppler rounds a few narrow double lines away
MISSING = [program for program in ("qpdf", "pdftoppm", "mutool") if not shutil.which(program)]
pytestmark = pytest.mark.skipif(bool(MISSING) and not os.environ.get("CI"), reason=f"not installed: {MISSING}")


def quietly(*args):
    ended = subprocess.run(list(map(str, args)), capture_output=True, text=True, timeout=300)
    # Debian builds MuPDF without colour profiles, and it says so whatever the file.
    assert (ended.returncode, ended.stderr.replace("warning: ICC support is not available\n", "")) == (0, ""), args


def drawn(file, dpi):
    """Every page in grey, by each renderer."""
    folder = Path(f"{file}-pages")
    folder.mkdir()
    with ThreadPoolExecutor() as pool, pdfium.PdfDocument(file) as document:
        running = [
            pool.submit(quietly, "pdftoppm", "-gray", "-r", dpi, file, folder / "poppler"),
            pool.submit(quietly, "mutool", "draw", "-q", "-r", dpi, "-o", folder / "mupdf-%03d.pgm", file),
        ]
        document.init_forms()
        pages = {"pdfium": [page.render(scale=dpi / 72).to_pil().convert("L") for page in document]}
        for each in running:
            each.result()
    for name in ("poppler", "mupdf"):
        pages[name] = [Image.open(path).convert("L") for path in sorted(folder.glob(f"{name}-*"))]
    return pages


def stray_ink(page, other):
    """The most dark pixels, in any square of 64, that have no ink near them on the other page.

    Renderers differ in how dark they draw a hairline, and may drop a dot of stipple.
    """
    assert abs(page.width - other.width) <= 1 and abs(page.height - other.height) <= 1
    inked = other.point(lambda grey: 255 * (grey < 255)).filter(ImageFilter.BoxBlur(1))
    blank = inked.point(lambda grey: 255 * (not grey))
    return ImageChops.darker(page.point(lambda grey: 255 * (grey < 190)), blank).reduce(8).getextrema()[1] // 4


def their_pages():
    """Turned, cropped, and in a font that is not embedded."""
    with pikepdf.open(numbered(4)) as pdf:
        pdf.pages[1].Rotate, pdf.pages[2].CropBox = 90, [100, 200, 300, 400]
        pdf.save("theirs.pdf")
    return "theirs.pdf"


def test_the_sampler_the_examples_a_fillable_pack_and_a_zine_of_other_peoples_pages(run):
    shutil.copytree(EXAMPLES, ".", dirs_exist_ok=True, ignore=shutil.ignore_patterns("output"))
    commands = [["sampler"], *map(shlex.split, COMMANDS.values()), ["zine", their_pages()]]
    commands += [["build", campaign("time", "pdf = 'theirs.pdf'\npages = '2'"), "--fillable", "-o", "output/fillable"]]
    for command in commands:
        assert (result := run(*command)).code == 0, result.err
    files = sorted(Path("output").rglob("*.pdf"))
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda file: quietly("qpdf", "--check", file), files))
    if "HANDBILL_FUZZ" not in os.environ:  # a GM's copy draws with the same figures as the players'
        twins = {file.with_name(file.name.replace("players.", "gm.")) for file in files if "players." in file.name}
        files = [file for file in files if file not in twins]
    quietly("qpdf", "--empty", "--pages", *files, "--", "all.pdf")
    names = []
    for file in files:
        with pikepdf.open(file) as pdf:
            names += [f"{file}, page {number}" for number in range(1, len(pdf.pages) + 1)]
    pages = drawn("all.pdf", 48)
    strays = {
        (name, renderer): max(stray_ink(ours, theirs), stray_ink(theirs, ours))
        for renderer in ("poppler", "mupdf")
        for name, ours, theirs in zip(names, pages["pdfium"], pages[renderer], strict=True)
    }
    assert {page: count for page, count in strays.items() if count > MOST_STRAYS} == {}
    # The measure can tell when part of a title is missing.
    page = pages["poppler"][0].copy()
    page.paste(255, (60, 24, 100, 54))
    assert stray_ink(pages["pdfium"][0], page) > MOST_STRAYS


def test_a_ticked_box_and_typed_words_show_in_every_renderer(run):
    Path("blank.pdf").write_bytes(run.output("time", "--fillable"))
    with pikepdf.open("blank.pdf") as pdf:
        box, line = (next(f for f in pdf.Root.AcroForm.Fields if f"-{kind}" in str(f.T)) for kind in ("box", "text"))
        box.V = box.AS = pikepdf.Name.Yes
        line.V = "Zoë’s"
        del line.AP  # as a viewer does, to draw the words afresh
        height = float(pdf.pages[0].mediabox[3])
        places = [
            (x, height - top, right, height - y) for x, y, right, top in (map(float, f.Rect) for f in (box, line))
        ]
        pdf.save("filled.pdf")
    blank, filled = drawn("blank.pdf", 72), drawn("filled.pdf", 72)
    for renderer in blank:
        added = ImageChops.difference(blank[renderer][0], filled[renderer][0]).point(lambda gap: 255 * (gap > 60))
        for left, top, right, bottom in places:
            place = tuple(map(round, (left - 1, top - 1, right + 1, bottom + 1)))
            assert added.crop(place).histogram()[255] > 10, renderer
            added.paste(0, place)
        assert not added.getbbox(), renderer
