"""One edition of a rolled sheet."""

import json
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple

from handbill.errors import HandbillError, Mistake
from handbill.export.pdf.attached import PUBLIC_SUBJECT, Attached
from handbill.handout.print_options import PrintOptions
from handbill.handout.printable import Printable
from handbill.kit.book import Book
from handbill.kit.sheet import GM, PUBLIC, Enclosure
from handbill.sheets.catalog import AnySheet
from handbill.typeset.paper import Paper

if TYPE_CHECKING:
    from handbill.layout.rendering import Laid
    from handbill.page.items import Page
    from handbill.typeset.press import Press

JSON_VERSION = 1


def whose_copy(edition: str, seed: str | None) -> str:
    return f"GM’s copy, seed {seed}" if edition == GM else PUBLIC_SUBJECT if edition == PUBLIC else "Players’ copy"


def tiled(laid: "Laid", paper: Paper, press: "Press") -> "Laid":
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
class Handout(Printable):
    """Made by `handbill.make`. A players' handout holds no secret, and only the GM's holds the seed."""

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
    _has_own_pages: bool = True

    @property
    def press(self) -> "Press":
        return self.printing.press

    def set_on(self, press: "Press", in_tiles: bool) -> "Handout":
        return replace(
            self, printing=self.printing._replace(press=press, tiles=self.printing.tiles if in_tiles else None)
        )

    @property
    def pages(self) -> list["Page"]:
        return self.laid.pages

    @property
    def notices(self) -> list[str]:
        """What there is to say of it, such as the grid settings for a virtual tabletop."""
        return [*self._notices, *self.laid.notices]

    @property
    def name(self) -> str:
        return self.sheet.name

    @property
    def book(self) -> Book | None:
        return self.sheet.book(self._rolled) if self.sheet.book else None

    def layout(self, part: Enclosure | None = None) -> tuple[str, dict[str, object]]:
        """Its layout's name, and what that is given. To a layout, the public edition is the GM's with no seed."""
        sheet, data, title = part or (self.sheet, self._rolled, self.title)
        edition = GM if self.edition == PUBLIC else self.edition
        context = {"data": data, "title": title or sheet.title_of(data), "credit": sheet.credit, "seed": self.seed}
        return sheet.layout(edition), {**context, "edition": edition, "public": self.edition == PUBLIC}

    def _lay_out(self, part: Enclosure, press: "Press") -> "Laid":
        from handbill.layout.rendering import lay_out

        return lay_out(*self.layout(part), press)

    @cached_property
    def laid(self) -> "Laid":
        if self.sheet.book:
            raise HandbillError(Mistake("", f"{self.name} is a whole book. Print it with handbill.make_{self.name}."))
        enclosures = () if self.press.bare else self.sheet.enclosures(self._rolled)
        first = Enclosure(self.sheet, self._rolled, self.title)
        if not self._has_own_pages:
            first, enclosures = enclosures[0], enclosures[1:]
        press = self.press._replace(alone=not enclosures, tiled=bool(self.printing.tiles))
        laid = self._lay_out(first, press if self._has_own_pages else press._replace(opening=None, folded=False))
        for enclosed in (self._lay_out(part, press._replace(opening=None, folded=False)) for part in enclosures):
            laid = laid._replace(pages=laid.pages + enclosed.pages, notices=laid.notices + enclosed.notices)
        return tiled(laid, self.printing.tiles, self.press) if self.printing.tiles else laid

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
            whose_copy(self.edition, self.seed),
            print_options.author,
            self._recipe() if self._recipe else None,
            print_options.fillable,
        )
        return pdf(sides, self.press.fonts, about)

    def _unprinted(self, format: str) -> bytes:
        if format in self.sheet.picture_writers:
            writer = import_module(self.sheet.picture_writers[format])
            shown = writer.pictured(self._rolled)
            return bytes(writer.written(shown, replace(self, _rolled=shown).set_on(self.press, in_tiles=False).png()))
        if format != "json" and format not in self.sheet.writers:
            what = f"{self.sheet.name} cannot be written as {format}. Choose pdf, svg, png or json."
            raise HandbillError(Mistake("--format", what))
        return self.json() if format == "json" else self.sheet.writers[format](self._rolled)
