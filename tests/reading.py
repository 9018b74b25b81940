"""Reads finished PDFs back, knowing nothing of how they were made."""

import base64
import ctypes
import io
import json
import math
import re
import unicodedata
from collections import defaultdict
from typing import NamedTuple
from zipfile import ZipFile

import pikepdf
import pypdfium2 as pdfium
import pypdfium2.raw as raw
from PIL import ImageChops, ImageStat

from handbill.kit.options import flag
from handbill.sheets import catalog


class Letter(NamedTuple):
    char: str
    left: float
    bottom: float
    right: float
    top: float
    size: float
    upright: bool
    run: int  # the same for letters that were set in one go
    index: int


def squeezed(text):
    """Without white space, so that it matches wherever the lines broke. PDFium marks a line-end hyphen U+0002."""
    return re.sub(r"\s", "", re.sub("[\x02\ufffe]", "-", text))


class Printed:
    def __init__(self, content):
        self.content = content
        self._document = pdfium.PdfDocument(content)
        self.pages = list(self._document)
        self.texts = [page.get_textpage().get_text_range() for page in self.pages]
        self.text = " ".join(" ".join(self.texts).split())

    def says(self, words):
        return any(squeezed(words) in squeezed(text) for text in (self.text, self.unhyphenated))

    @property
    def unhyphenated(self):
        """With each word that a line's end divided made whole."""
        return re.sub("[\x02\ufffe]", "", self.text)

    def letters(self, index=0):
        text = self.pages[index].get_textpage()
        found = []
        for i in range(text.count_chars()):
            char = chr(raw.FPDFText_GetUnicode(text, i))
            if not char.isspace() and raw.FPDFText_IsGenerated(text, i) != 1:
                m = raw.FS_MATRIX()
                raw.FPDFText_GetMatrix(text, i, ctypes.byref(m))
                size = raw.FPDFText_GetFontSize(text, i) * math.hypot(m.c, m.d)
                upright = min(abs(m.a), abs(m.b)) < 0.02
                run = ctypes.addressof(raw.FPDFText_GetTextObject(text, i).contents)
                found.append(Letter(char, *text.get_charbox(i), size, upright, run, len(found)))
        return found

    def picture(self, index=0, scale=1.0):
        return self.pages[index].render(scale=scale).to_pil().convert("RGB")

    def ink(self, index=0, scale=2):
        """The share of the page that is covered, and the box round it. No line is drawn thinner than a pixel, so a
        coarse scale overstates hatching."""
        dark = ImageChops.invert(self.pages[index].render(scale=scale, grayscale=True).to_pil().convert("L"))
        return ImageStat.Stat(dark).mean[0] / 255, tuple(side / scale for side in dark.getbbox())

    def fonts(self):
        """Each font's name, and whether it is embedded."""
        with pikepdf.open(io.BytesIO(self.content)) as pdf:
            fonts = [font for page in pdf.pages for _, font in page.Resources.Font.items()]
            described = [font.get("/DescendantFonts", [font])[0].get("/FontDescriptor", {}) for font in fonts]
            return {
                str(font.BaseFont): "/FontFile2" in about or "/FontFile3" in about
                for font, about in zip(fonts, described, strict=True)
            }

    def everything(self):
        """All that the file holds, unpacked: its text, every object and stream, and the files in any recipe."""
        with pikepdf.open(io.BytesIO(self.content)) as pdf:
            parts = [self.content, *(part for thing in pdf.objects for part in _unpacked(thing))]
            about = [str(value) for _, value in pdf.docinfo.items()]
            for attached in pdf.attachments.values():
                recipe = attached.get_file().read_bytes()
                for file in map(base64.b64decode, json.loads(recipe)["files"].values() if recipe[:1] == b"{" else ()):
                    zipped = ZipFile(io.BytesIO(file)) if file.startswith(b"PK") else None
                    parts += map(zipped.read, zipped.namelist()) if zipped else [file]
        return " ".join(
            [squeezed(self.text), squeezed(self.unhyphenated), *about, *(part.decode("latin-1") for part in parts)]
        )


def _unpacked(thing):
    if isinstance(thing, pikepdf.Stream):
        try:
            content = thing.read_bytes()
        except pikepdf.PdfError:  # a photograph
            content = thing.read_raw_bytes()
        yield content
        yield from map(bytes.fromhex, re.findall(r"<((?:[0-9a-fA-F]{2}){4,})>", content.decode("latin-1")))
    elif isinstance(thing, pikepdf.Dictionary):
        yield thing.unparse(resolved=True)


def overlapping(letters):
    """Pairs of letters or digits whose middles lie on each other. Neighbours in one run are only kerned."""
    cells = defaultdict(list)
    pairs = []
    # These overhang by design, and so may a letter that is struck through with a combining mark.
    struck = {x.index - 1 for x in letters if unicodedata.combining(x.char) == 1}
    for letter in (x for x in letters if x.char.isalnum() and x.char not in "fjY" and x.index not in struck):
        x, y = (letter.left + letter.right) / 2, (letter.bottom + letter.top) / 2
        wide, tall = (letter.right - letter.left) * 0.27, (letter.top - letter.bottom) * 0.3
        if not letter.upright:
            wide = tall = letter.size * 0.06
        column, row = int(x // 30), int(y // 30)
        near = [seen for dx in (-1, 0, 1) for dy in (-1, 0, 1) for seen in cells[column + dx, row + dy]]
        pairs += [(other, letter) for other, a, b, w, t in near if abs(a - x) < w + wide and abs(b - y) < t + tall]
        cells[column, row].append((letter, x, y, wide, tall))
    # On a curve each letter is a run of its own, and is still tucked under a T.
    return [(a, b) for a, b in pairs if (a.run != b.run and a.char != "T") or abs(a.index - b.index) > 1]


def command(name):
    """The least that can be typed to get a sheet."""
    return [name, *map(flag, catalog.find(name).sample_flags)]


def assert_legible(printed, margin):
    fonts = printed.fonts()
    assert all(fonts.values())
    for index, page in enumerate(printed.pages):
        (width, height), letters = page.get_size(), printed.letters(index)
        spacing = (x for x in letters if not unicodedata.combining(x.char))  # a stray accent hangs out of its line
        assert [x for x in spacing if min(x.left, x.bottom, width - x.right, height - x.top) < margin] == []
        assert [x for x in letters if x.size < 6.99 or x.char in "\x00\ufffd"] == []
        assert overlapping(letters) == []


def assert_printable(printed, margin):
    assert printed.fonts()
    assert_legible(printed, margin)
    for index, page in enumerate(printed.pages):
        (width, height), (ink, (left, top, right, bottom)) = page.get_size(), printed.ink(index)
        assert ink <= 0.12 or printed.ink(index, scale=6)[0] <= 0.12
        assert min(left, top, width - right, height - bottom) >= 18
