"""Campaign files and foreign PDFs for the tests to work on."""

import io
import re
from pathlib import Path

import pikepdf
import pypdfium2.raw as raw
from PIL import Image, ImageDraw
from reportlab.pdfgen.canvas import Canvas

from handbill.inputs.pictures import Room
from handbill.inputs.prose.reading import Desk
from handbill.typeset.pictograms import is_pictogram
from reading import Printed

SEED = "quince-zither-oxbow-wyvern-myrrh"
HALF_LETTER = (396, 612)


def campaign(*entries, head="", name="campaign.toml", seed=SEED):
    """Each entry is a sheet's name, or its lines of TOML."""
    lines = [f'format = 1\nseed = "{seed}"\n{head}']
    lines += [f"[[entry]]\n{entry if '=' in entry else f'sheet = {entry!r}'}" for entry in entries]
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text("\n".join(lines) + "\n", encoding="utf-8")
    return name


def built(run, *flags, folder="output"):
    result = run("build", *flags)
    assert result.code == 0, result.err
    return [opened(path) if (path := Path(folder, f"{name}.pdf")).exists() else None for name in ("players", "gm")]


def opened(path):
    return Printed(Path(path).read_bytes())


def structure(path):
    return pikepdf.open(io.BytesIO(Path(path).read_bytes()))


def numbered(count, size=HALF_LETTER, name="pages.pdf"):
    """Each page says its number, as P1, P2..., at its middle."""
    canvas = Canvas(name, pagesize=size)
    for number in range(1, count + 1):
        canvas.drawCentredString(size[0] / 2, size[1] / 2, f"P{number}")
        canvas.showPage()
    canvas.save()
    return name


def panels(printed, index, columns=2, rows=1):
    """The number on each panel, row by row: negative if it is upside down, and None if there is none."""
    page = printed.pages[index]
    text, found = page.get_textpage(), [None] * (columns * rows)
    width, height = page.get_size()
    for at in range(text.count_chars()):
        if raw.FPDFText_GetUnicode(text, at) == ord("P"):
            left, _, _, top = text.get_charbox(at)
            column, row = int(left * columns / width), int((height - top) * rows / height)
            wide, tall = width / columns, height / rows
            words = text.get_text_bounded(
                column * wide, height - (row + 1) * tall, (column + 1) * wide, height - row * tall
            )
            turned = abs(raw.FPDFText_GetCharAngle(text, at) - 3.14) < 0.1
            found[row * columns + column] = int(re.search(r"\d+", words)[0]) * (-1 if turned else 1)
    return found


def picture(name, colour="black", size=(900, 600)):
    image = Image.new("RGBA", size)
    ImageDraw.Draw(image).ellipse((size[0] // 3, size[1] // 3, size[0] // 2, size[1] // 2), colour)
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    image.save(name)
    return name


def desk():
    """Reads prose as a text entry does, with no page to set it on."""
    return Desk(lambda line: None, is_pictogram, {"": Room(500, 500)}, ("“", "”", "‘", "’"))
