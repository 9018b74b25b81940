"""The public edition, covers, and files for printers and shops."""

import io
import os
import re
import shutil
import subprocess
from pathlib import Path

import pikepdf
import pytest
from PIL import Image
from reportlab.pdfgen.canvas import Canvas

from handbill.sheets import catalog
from making import SEED, campaign, numbered, opened, structure
from reading import Printed, command

EXAMPLE = Path(__file__).parents[2] / "examples/zine/campaign.toml"
PROFILES = sorted(Path("/usr/share").glob("**/ghostscript/**/default_cmyk.icc")) if os.name == "posix" else []
needs_ghostscript = pytest.mark.skipif(not shutil.which("gs") and not os.environ.get("CI"), reason="not installed: gs")


def assert_public(printed):
    everything = printed.everything() + printed.content.decode("latin-1")
    for words in (SEED.split("-")[1], "handbill-recipe", "EmbeddedFile", "GM’scopy", "Players’copy", "behindthescreen"):
        assert words not in everything and words.encode("utf-16-be").hex() not in everything


@pytest.mark.parametrize("name", catalog.names())
@pytest.mark.sweep(4)
def test_a_public_sheet_is_the_gms_without_its_seed(run, name):
    gm, public = (run.pdf(*command(name), "--for", edition, "--seed", SEED) for edition in ("gm", "public"))
    assert_public(public)
    assert len(set(gm.text.split()) - set(public.text.split())) <= 9
    data = [run.data(*command(name), "--for", edition, "--seed", SEED) for edition in ("gm", "public")]
    assert data[1].pop("handbill").keys() == data[0].pop("handbill").keys() - {"seed"} and data[0] == data[1]


def test_a_page_of_seeds_is_not_published(run):
    assert "list of seeds" in run.refusal("map", "--browse", 4, "--for", "public")


def test_a_public_book_has_every_secret_and_nothing_that_could_make_it_again(run):
    Path("a.md").write_text("Odo. ||He lies.|| %% hagfish %%")
    Path("fish.csv").write_text("d2,Fish\n1,Eel\n2,Pike\n")
    Path("key.pdf").write_bytes(run.output("locks", "--for", "gm", "--seed", SEED))
    canvas = Canvas("mine.pdf", pagesize=(396, 612), pageCompression=0)
    canvas.drawString(50, 50, "Shown")
    canvas.drawString(-500, 50, "lamprey")
    canvas.save()
    entries = 'text = "a.md"', 'sheet = "table"\nfiles = "fish.csv"', "map", 'pdf = "key.pdf"', 'pdf = "mine.pdf"'
    campaign(*entries, head="cover = true")
    for made, words in (("public.pdf", ["build"]), ("zine-public.pdf", ["zine", "campaign.toml"])):
        result = run(*words, "--for", "public")
        assert_public(public := opened(f"output/{made}"))
        assert all(map(public.says, ["He lies.", "Pike", "Secret Sites", "Shown"]))
        assert (
            not re.search("hagfish|lamprey", public.everything()) and "with its seed, so it is left out" in result.err
        )
    assert run("zine", "output/public.pdf", "-o", "again/").code == 0 and Path("again/zine-public.pdf").exists()


def test_a_first_format_foot_does_not_call_the_public_edition_the_players(run):
    folder = Path(__file__).parents[1] / "compatibility/layouts"
    assert_public(run.pdf("swamp", "--for", "public", "--layouts", folder, "--seed", SEED))


def book(head="", pages=6, art="navy"):
    Image.new("RGB", (900, 1300), art).save("art.png")
    Path("a.md").write_text("\n\n\\page\n\n".join(f"## Part {n}\n\n" + "Eels run uphill. " * 60 for n in range(pages)))
    return campaign('text = "a.md"', head=f'title = "Eels"\nauthor = "Odo"\nfor = "both"\npaper = "a5"\n{head}')


def is_all(colour, picture):
    return picture.crop((0, 0, picture.width - 1, picture.height - 1)).getcolors() in (
        [((picture.width - 1) * (picture.height - 1), colour)],
    )


@pytest.mark.parametrize("titled", [True, False])
def test_art_fills_the_cover_to_the_bleed_and_the_back_has_its_blurb(run, titled):
    book(f'cover = "art.png"\ncover_fills = true\ncover_title = {str(titled).lower()}\nblurb = "Wet.\\n\\nVery wet."')
    zine = run.pdf("zine", "--bleed", "3mm", seeded=False)
    assert ("Eels" in zine.texts[0]) == titled and is_all((0, 0, 128), zine.picture()) != titled
    assert zine.picture().getpixel((0, 0)) == (0, 0, 128) and "Very wet." in zine.texts[-1] and len(zine.pages) == 8


def own_cover(width, marks_its_trim):
    canvas = Canvas("cover.pdf", pagesize=(width + 18, 595.28 + 18))
    canvas.setTrimBox((9, 9, width + 9, 604.28) if marks_its_trim else None)
    canvas.setFillColor("red")
    canvas.rect(0, 0, width + 18, 614, 0, 1)
    canvas.setFillColor("black")
    canvas.drawString(width - 200, 300, "Front")
    canvas.save()


@pytest.mark.parametrize("marks_its_trim", [True, False])
@pytest.mark.parametrize("width", [419.53, 2 * 419.53 + 10], ids=["one page", "wrapped round"])
def test_the_users_own_pdf_is_the_cover_with_its_bleed(run, width, marks_its_trim):
    own_cover(width, marks_its_trim)
    book('cover = "cover.pdf"\ncontents = true')
    Path("gm.pdf").write_bytes(content := run.output("zine", "--bleed", "0.125in", "--for", "gm", seeded=False))
    zine = Printed(content)
    assert "Front" in zine.texts[0] and "Contents" in zine.texts[1]
    assert {zine.picture().getpixel(at) for at in ((1, 1), (435, 611))} == {(255, 0, 0)}
    assert next(x for x in zine.letters() if x.char == "F").left == pytest.approx(419.53 - 200 + 1, abs=1)
    assert (zine.picture(-1).getpixel((1, 1)) == (255, 0, 0)) == (width > 500)
    assert b"pdfuaid:part" not in content and "Front" in Printed(run("reprint", "gm.pdf", "-o", "-").out).texts[0]


def for_a_printer(run, printer, *flags):
    result = run("zine", "campaign.toml", "--printer", printer, "--for", "public", *flags)
    assert result.code == 0, result.err
    return "output/zine-public-interior.pdf", "output/zine-public-cover.pdf"


@pytest.mark.parametrize(
    ("printer", "pages", "quiet", "inner", "spine"),
    [
        ("lulu", 6, 36, 50, 0),
        ("lulu", 90, 36, 50, 92 / 444 + 0.06),
        ("drivethru", 20, 36, 45, 24 / 444 + 0.02),
        ("mixam", 6, 18, 30, 0),
    ],
)
def test_a_printers_sizes_margins_and_spine(run, printer, pages, quiet, inner, spine):
    book(pages=pages)
    interior, cover = for_a_printer(run, printer)
    inside, bleeds = opened(interior), 1 + (printer != "drivethru")
    with structure(interior) as pdf:
        assert len(pdf.pages) % 4 == 0 and pdf.pdf_version == "1.3" and "/Names" not in pdf.Root
        assert str(pdf.docinfo.GTS_PDFXConformance) == "PDF/X-1a:2001" and pdf.docinfo.Trapped == "/False"
        assert str(pdf.Root.OutputIntents[0].OutputConditionIdentifier) == "CGATS TR 001"
        for at, page in enumerate(pdf.pages[:6]):
            left, bottom, right, top = map(float, page.TrimBox)
            assert (right - left, float(page.MediaBox[2])) == pytest.approx((419.53, 419.53 + 9 * bleeds), abs=0.01)
            assert left == (9 if bleeds == 2 or at % 2 else 0) and "/Annots" not in page
            ink = inside.ink(at)[1]
            margins = ink[0] - left, right - ink[2]
            assert (
                margins[at % 2] >= inner - 0.6 and min(*margins, ink[1] - 9, top - ink[3] + bottom - 9) >= quiet - 0.6
            )
    assert "Part 0" in inside.texts[0] and (printer != "drivethru" or not inside.texts[-1].strip())
    (outside,) = (wrapped := opened(cover)).pages
    assert outside.get_size() == pytest.approx((2 * 419.53 + 72 * spine + 18, 595.28 + 18), abs=0.02)
    assert wrapped.text.count("Eels") == 2 + (spine >= 0.25)


def plates(file):
    """The most ink at any spot, and for each page whether each plate has any."""
    drawing = ["gs", "-q", "-dSAFER", "-dBATCH", "-dNOPAUSE", "-r36"]
    subprocess.run([*drawing, "-sDEVICE=tiff32nc", "-o", "plates-%03d.tif", file], check=True)
    most = 0
    for path in Path().glob("plates-*.tif"):
        with Image.open(path) as image:
            most = max(most, *(sum(inks) for _, inks in image.getcolors(1_000_000)))
        path.unlink()
    covered = subprocess.run([*drawing, "-sDEVICE=inkcov", "-o", "-", file], check=True, capture_output=True, text=True)
    return most / 2.55, [[float(share) > 0 for share in line.split()[:4]] for line in covered.stdout.splitlines()]


@needs_ghostscript
@pytest.mark.parametrize("profile", [[], ["--profile", *PROFILES[:1]]], ids=["plain", "profile"])
def test_the_ink_limit_holds_and_black_text_is_on_one_plate(run, profile):
    if profile and not PROFILES:
        pytest.skip("no CMYK profile is installed")
    book('cover = "art.png"\ncover_fills = true')
    dark = [Image.linear_gradient("L").rotate(turn).point(lambda level: level // 2) for turn in (0, 90, 180)]
    Image.merge("RGB", dark).save("art.png")
    Path("a.md").write_text("Black words.\n\n\\page\n\n![](art.png)")
    interior, cover = for_a_printer(run, "drivethru", *profile)
    (most, pages), (on_the_cover, _) = plates(interior), plates(cover)
    assert 180 < max(most, on_the_cover) <= 240 and pages[:2] == [[False, False, False, True], [True] * 4]
    assert b"DeviceRGB" not in Path(interior).read_bytes() + Path(cover).read_bytes()


@needs_ghostscript
def test_a_grey_interior_leaves_the_cover_in_colour(run):
    book('cover = "art.png"\n[theme]\naccent = "red"')
    interior, cover = for_a_printer(run, "lulu", "--grey")
    assert not any(any(page[:3]) for page in plates(interior)[1]) and all(plates(cover)[1][0])


@pytest.mark.parametrize(("flags", "spine"), [(["--spine", "0.5in"], 36), (["--binding", "stapled"], 0)])
def test_a_spine_or_a_binding_that_is_asked_for(run, flags, spine):
    book(pages=40)
    interior, cover = (opened(file).pages[0].get_size()[0] for file in for_a_printer(run, "lulu", *flags))
    assert cover == pytest.approx(2 * interior - 18 + spine)


def test_a_placed_chart_is_credited_by_its_own_name_and_prose_says_whose_it_is(run):
    Path("fish.csv").write_text("d2,Fish,GM notes\n1,Eel,Bites\n2,Pike,\n")
    charts = 'sheet = "desert"', 'sheet = "table"\nfiles = "fish.csv"'
    Path("a.md").write_text("# Land\n" + "".join(f"```handbill\n{chart}\n```\n" for chart in charts))
    campaign('text = "a.md"', head="credits = true\nblurb = 'A \"wet\" night -- or two'")
    assert run("build", "--for", "public").code == run("build", "--for", "gm").code == 0
    public, gm = opened("output/public.pdf"), opened("output/gm.pdf")
    assert "Land" not in public.texts[-2] and "Desert" in public.texts[-2] and public.says("A “wet” night – or two")
    assert public.says("[GM notes]") and "GM’s copy" in gm.texts[0]


def test_the_example_adventure_for_a_printer_with_previews(run):
    shutil.copytree(EXAMPLE.parent, ".", dirs_exist_ok=True)
    interior, _ = for_a_printer(run, "lulu", "--previews")
    assert len(opened(interior).pages) % 4 == 0
    sizes = {}
    for path in Path("output").glob("*.png"):
        with Image.open(path) as image:
            sizes[path.stem.removeprefix("zine-public-preview-")] = image.size
    assert sizes == {"cover": (906, 1400), **{f"spread-{n}": (1812, 1400) for n in range(1, 5)}}


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        (["--spine", "5mm"], "Add --printer"),
        (["--printer", "lulu", "--bleed", "3mm"], "Drop this"),
        (["--printer", "lulu", "--profile", "a.md"], "not a profile"),
        (["--previews", "--for", "gm"], "show the seed"),
    ],
)
def test_options_that_clash_are_refused(run, flags, said):
    assert said in run.refusal("zine", book(), *flags)


def test_a_print_shops_pages_always_have_a_trim_box(run):
    with pikepdf.open(io.BytesIO(run.output("zine", book(), "--print-shop", seeded=False))) as pdf:
        assert all(
            list(map(float, page.TrimBox)) == pytest.approx([0, 0, 419.53, 595.28], abs=0.01) for page in pdf.pages
        )


def test_a_thick_booklets_inner_pages_move_towards_the_fold(run):
    zine = run.pdf("zine", numbered(64), seeded=False)
    outer, inner = (max(x.left for x in zine.letters(at) if x.char == "P") for at in (1, 31))
    assert outer - inner == pytest.approx(15 * 0.1 * 72 / 25.4, abs=0.1)
