"""Writes gallery.md and its pictures from the sheets themselves. Run it after changing a sheet."""

import io
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pypdfium2
from PIL import Image

import handbill
from handbill.kit.sheet import USES
from handbill.sheets import catalog

DOCS = Path(__file__).parent
_DPI = 56


def _section(sheet: catalog.AnySheet) -> Iterator[str]:
    editions = " and ".join({"players": "the players", "gm": "the GM"}[edition] for edition in sheet.editions)
    notes = [f"For {editions}.", *["Lasting."] * sheet.lasting, *["Its tables can be edited."] * bool(sheet.editable)]
    yield f"### {sheet.name}\n"
    yield f'<img src="pictures/{sheet.name}.png" width="300" alt="The first page of {sheet.name}">\n'
    yield f"{sheet.summary} {' '.join(notes)} [Its options and rulings](sheets/{sheet.name}.md).\n"
    yield f"```sh\nhandbill {sheet.name} {sheet.example}\n```\n"


def gallery() -> str:
    lines = ["# Gallery\n", "<!-- Written by make_gallery.py. -->\n"]
    lines += [
        "Each sheet also takes the [shared options](reference/command.md). A lasting sheet rolls facts of the world,"
    ]
    lines += [
        "which a [campaign](recipes/game-night.md#what-lasts-and-what-changes) keeps from one session to the next.\n"
    ]
    lines += ["The [atlas](sheets/atlas.md) binds a seed's map, towns, dungeons, hexes and props as one book.\n"]
    groups = {use: [sheet for sheet in catalog.every_sheet() if sheet.use == use] for use in USES}
    lines += [f"- **{use}:** " + ", ".join(f"[{s.name}](#{s.name})" for s in some) for use, some in groups.items()]
    for use, sheets in groups.items():
        lines += [f"\n## {use}\n", *(line for sheet in sheets for line in _section(sheet))]
    return "\n".join(lines).replace("\n\n\n", "\n\n")


def picture(sheet: catalog.AnySheet) -> Image.Image:
    options: dict[str, Any] = dict.fromkeys(sheet.sample_flags, True)
    png = handbill.make(sheet.name, seed="gallery", paper="letter", **options).png(dpi=_DPI)
    return Image.open(io.BytesIO(png)).convert("L")


def atlas_picture() -> Image.Image:
    """Its cover, its first page, a town, a site and a prop, side by side."""
    made = handbill.make_atlas(seed="ember", edition="gm", paper="letter", around="start").files["atlas-gm"]
    book = pypdfium2.PdfDocument(made)
    texts = [page.get_textpage().get_text_range() for page in book]
    chosen = (0, 1, 2, next(at for at, text in enumerate(texts) if "Wandering" in text), len(texts) - 1)
    pages = [book[at].render(scale=3 * _DPI / 72).to_pil().convert("L").reduce(3) for at in chosen]
    strip = Image.new("L", (len(pages) * pages[0].width, pages[0].height))
    for at, page in enumerate(pages):
        strip.paste(page, (at * page.width, 0))
    return strip


if __name__ == "__main__":
    (DOCS / "gallery.md").write_text(gallery(), encoding="utf-8")
    atlas_picture().quantize(8).save(DOCS / "pictures" / "atlas.png", optimize=True)
    for each in catalog.every_sheet():
        picture(each).quantize(8).save(DOCS / "pictures" / f"{each.name}.png", optimize=True)
