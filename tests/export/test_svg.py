"""An exported SVG stands alone, and another program draws it as the PDF is drawn."""

import io
import os
import re
import shutil
import subprocess
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageChops, ImageFilter

from handbill.sheets import catalog
from reading import command


@pytest.mark.parametrize("name", catalog.names())
@pytest.mark.sweep
def test_it_needs_no_font_or_other_file(run, name):
    svg = run.output(*command(name), "--format", "svg", "--page", 1).decode()
    elements = list(ElementTree.fromstring(svg).iter())
    ids = [element.attrib["id"] for element in elements if "id" in element.attrib]
    assert len(set(ids)) == len(ids)
    assert set(re.findall(r'href="#?([^"]*)"', svg) + re.findall(r"url\(#?([^)]*)\)", svg)) <= set(ids)
    assert not [element for element in elements if element.tag.endswith(("}text", "}image", "}style"))]


@pytest.mark.skipif(
    not shutil.which("rsvg-convert") and not os.environ.get("CI"), reason="rsvg-convert is not installed"
)
@pytest.mark.parametrize("name", catalog.names())
@pytest.mark.sweep
def test_rsvg_draws_it_as_pdfium_draws_the_pdf(run, name):
    flags = [*command(name), "--page", 1, "--format"]
    ours = Image.open(io.BytesIO(run.output(*flags, "png", "--dpi", 216))).convert("L")
    drawn = subprocess.run(
        ["rsvg-convert", "-w", str(ours.width)], input=run.output(*flags, "svg"), capture_output=True, check=True
    )
    theirs = Image.open(io.BytesIO(drawn.stdout)).convert("L")
    blurred = (picture.filter(ImageFilter.BoxBlur(3)) for picture in (ours, theirs))
    assert ImageChops.difference(*blurred).getextrema()[1] < 90
