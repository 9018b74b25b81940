"""Finished pages, saved in any format. Each exporter is imported only when it is used."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

from handbill.errors import HandbillError, Mistake, Mistakes, quoted
from handbill.export.replacing import write_named
from handbill.kit.options import Choice, Number

if TYPE_CHECKING:
    from handbill.page.items import Page
    from handbill.typeset.press import Press

PRINTED = ("pdf", "svg", "png")
FORMAT = Choice("The kind of file. [default: the suffix of -o, else pdf]", *PRINTED, "json", "csv", "md", "uvtt")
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


class Printable:
    edition: str
    title: str

    @property
    def name(self) -> str:
        """What its files are named for."""
        raise NotImplementedError

    @property
    def press(self) -> "Press":
        raise NotImplementedError

    @property
    def pages(self) -> list["Page"]:
        raise NotImplementedError

    @property
    def usual_format(self) -> str:
        return "png" if self.pages[0].dpi else "pdf"

    def pdf(self) -> bytes:
        raise NotImplementedError

    def _unprinted(self, format: str) -> bytes:
        raise HandbillError(Mistake("--format", f"a text cannot be written as {format}. Choose pdf, svg or png."))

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
        if format not in ("svg", "png"):
            return {"": self.pdf() if format == "pdf" else self._unprinted(format)}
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
