"""One edition of a rolled sheet, ready to be saved in any format. Each exporter is imported only when it is used."""

import json
import os
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from handbill.errors import HandbillError, Mistake, Mistakes, quoted
from handbill.export.pdf.attached import Attached
from handbill.export.replacing import write_named
from handbill.handout.print_options import PrintOptions
from handbill.kit.options import Choice, Number
from handbill.kit.sheet import Enclosure
from handbill.sheets.catalog import AnySheet
from handbill.typeset.paper import Paper

if TYPE_CHECKING:
    from handbill.layout.rendering import Laid
    from handbill.page.items import Page
    from handbill.typeset.press import Press

JSON_VERSION = 1
PRINTED = ("pdf", "svg", "png")
FORMAT = Choice("The kind of file. [default: the suffix of -o, else pdf]", *PRINTED, "json", "csv", "md")
DPI = Number("Pixels to the inch in a PNG. [default: 150]", 18, 2400)
PAGE = Number("Write only this page of an SVG or PNG.", 1, 9999)
_SUFFIXES = {f".{name}": name for name in FORMAT.choices} | {".geojson": "json"}


def format_of(path: Path, asked: str | None = None) -> str:
    """The format that a file's suffix names. A format that was asked for must agree with it."""
    named = _SUFFIXES.get(path.suffix.lower())
    if named and asked and named != asked:
        raise ValueError(f"{quoted(path)} is not named like a {asked} file. Change its suffix, or drop --format.")
    if chosen := named or asked:
        return chosen
    raise ValueError(f"cannot tell what {quoted(path)} is. End it in .pdf, .svg, .png or .json, or in / for a folder.")


def whose_copy(seed: str | None) -> str:
    return f"GM’s copy, seed {seed}" if seed else "Players’ copy"


def _tiled(laid: "Laid", paper: Paper, press: "Press") -> "Laid":
    from handbill.export.cutting import tiles

    try:
        pages = [tile for page in laid.pages for tile in tiles(page, paper, press.fonts)]
    except ValueError as error:
        raise HandbillError(Mistake("--tile", str(error))) from None
    said = f"Tiled on {paper.name}. Print at actual size, cut on the dashes, and tape each sheet over the one before."
    if len(pages) == len(laid.pages):
        said = f"It fits on {paper.name} already, so nothing is tiled. Give a larger --paper, or --tile 2x2."
    return laid._replace(pages=pages, notices=[*laid.notices, said])


class Printing(NamedTuple):
    press: "Press"
    print_options: PrintOptions
    tiles: Paper | None  # the small sheets that a big page is cut into


@dataclass(frozen=True)
class Handout:
    """Made by `handbill.make`. A players' handout holds no secret and no seed."""

    sheet: AnySheet
    edition: str
    seed: str | None
    revision: int
    title: str
    warnings: tuple[str, ...]
    _notices: tuple[str, ...]
    printing: Printing
    _rolled: Any
    _recipe: Callable[[], Attached] | None

    @property
    def press(self) -> "Press":
        return self.printing.press

    def set_on(self, press: "Press", tiled: bool) -> "Handout":
        return replace(self, printing=self.printing._replace(press=press, tiles=self.printing.tiles if tiled else None))

    @property
    def pages(self) -> list["Page"]:
        return self.laid.pages

    @property
    def notices(self) -> list[str]:
        """What there is to say of it, such as the grid settings for a virtual tabletop."""
        return [*self._notices, *self.laid.notices]

    @property
    def usual_format(self) -> str:
        return "png" if self.pages[0].dpi else "pdf"

    def _lay_out(self, part: Enclosure, press: "Press") -> "Laid":
        from handbill.layout.rendering import lay_out

        title = part.title or part.sheet.title_of(part.data)
        context = {"data": part.data, "title": title, "credit": part.sheet.credit, "seed": self.seed}
        return lay_out(part.sheet.layout(self.edition), {**context, "edition": self.edition}, press)

    @cached_property
    def laid(self) -> "Laid":
        enclosures = () if self.press.bare else self.sheet.enclosures(self._rolled)
        press = self.press._replace(alone=not enclosures)
        laid = self._lay_out(Enclosure(self.sheet, self._rolled, self.title), press)
        for enclosed in (self._lay_out(part, press._replace(opening=None, folded=False)) for part in enclosures):
            laid = laid._replace(pages=laid.pages + enclosed.pages, notices=laid.notices + enclosed.notices)
        return _tiled(laid, self.printing.tiles, self.press) if self.printing.tiles else laid

    @property
    def data(self) -> dict[str, Any]:
        """What was rolled, as `--format json` writes it."""
        about = {"version": JSON_VERSION, "sheet": self.sheet.name, "revision": self.revision, "edition": self.edition}
        return {"handbill": about | ({"seed": self.seed} if self.seed else {}), **self.sheet.as_json(self._rolled)}

    def json(self) -> bytes:
        return (json.dumps(self.data, ensure_ascii=False, indent=1) + "\n").encode()

    def pdf(self) -> bytes:
        return self._pdf

    @cached_property
    def _pdf(self) -> bytes:
        from handbill.export.pdf.about import About
        from handbill.export.pdf.imposition import trimmed
        from handbill.export.pdf.sides import Side
        from handbill.export.pdf.writing import pdf

        print_options = self.printing.print_options
        sides = [trimmed(Side.of(page), print_options.bleed, print_options.crop_marks) for page in self.pages]
        about = About(
            self.title,
            whose_copy(self.seed),
            print_options.author,
            self._recipe() if self._recipe else None,
            print_options.fillable,
        )
        return pdf(sides, self.press.fonts, about)

    def svg(self, page: int = 1) -> bytes:
        from handbill.export.svg import svg

        return svg(self.pages[self._index(page)], self.press.fonts, self.title)

    def png(self, page: int = 1, dpi: int | None = None) -> bytes:
        from handbill.export.png import png

        mistakes, fixed = Mistakes(), self.pages[self._index(page)].dpi
        with mistakes.at("--dpi"):
            if dpi is not None and fixed:
                raise ValueError("this picture’s size in pixels is set already. Drop --dpi.")
            dpi = None if dpi is None else DPI.read(dpi)
        mistakes.stop_if_any()
        return png(self.pdf(), self._index(page), fixed or dpi or 150)

    def _index(self, page: int) -> int:
        if not 1 <= page <= len(self.pages):
            there = f"Choose from 1 to {len(self.pages)}." if len(self.pages) > 1 else "It has only page 1."
            raise HandbillError(Mistake("--page", f"the {self.edition} edition has no page {page}. {there}"))
        return page - 1

    def parts(self, format: str, page: int | None = None, dpi: int | None = None) -> dict[str, bytes]:
        """Each file's contents, by what it adds to the name: nothing, or `-p1`, `-p2`... for pages apart."""
        if format in ("pdf", "json"):
            return {"": self.pdf() if format == "pdf" else self.json()}
        if format in self.sheet.writers:
            return {"": self.sheet.writers[format](self._rolled)}
        if format not in PRINTED:
            what = f"{self.sheet.name} cannot be written as {format}. Choose pdf, svg, png or json."
            raise HandbillError(Mistake("--format", what))
        numbers = range(1, len(self.pages) + 1) if page is None else [page]
        drawn = {number: self.svg(number) if format == "svg" else self.png(number, dpi) for number in numbers}
        return {f"-p{number}" if len(drawn) > 1 else "": content for number, content in drawn.items()}

    def save(
        self,
        path: str | os.PathLike[str],
        *,
        format: str | None = None,
        page: int | None = None,
        dpi: int | None = None,
        force: bool = False,
    ) -> list[Path]:
        """Write the file, in the format of its suffix, and return what was written.

        A file that may hold someone's edits is replaced only with `force`.
        """
        path = Path(path)
        mistakes = Mistakes()
        with mistakes.at("-o"):
            format = format_of(path, format and FORMAT.read(format))
        mistakes.stop_if_any()
        assert format
        files = {path.with_stem(path.stem + mark): part for mark, part in self.parts(format, page, dpi).items()}
        write_named(files, force)
        return list(files)
