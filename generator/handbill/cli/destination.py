"""Where `-o` sends the files, and what they are called."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import click

from handbill.cli import console
from handbill.errors import HandbillError, Mistake, Mistakes
from handbill.export.files import untaken, write_all
from handbill.export.replacing import write_named
from handbill.handout.printable import DPI, FORMAT, PAGE, Printable, format_of
from handbill.kit.options import flag


class Drawn(NamedTuple):
    stem: str
    format: str
    contents: dict[str, bytes]  # by what each adds to the name


@dataclass(frozen=True)
class Destination:
    """A folder, one file, or with neither, standard output."""

    folder: Path | None = None
    file: Path | None = None
    format: str | None = None  # else each handout's usual one
    page: int | None = None
    dpi: int | None = None
    force: bool = False  # whether the one file may replace someone's edits

    @classmethod
    def read(
        cls, output: str | None, format: str | None, page: str | None, dpi: str | None, force: bool = False
    ) -> "Destination":
        mistakes = Mistakes()
        folder = file = kind = number = dots = None
        with mistakes.at("--format"):
            kind = None if format is None else FORMAT.read(format)
        if output is None or output.endswith(("/", os.sep)) or os.path.isdir(output):  # noqa: PTH112 (never raises)
            folder = Path(output or "output")
        elif output != "-" and not mistakes:
            with mistakes.at("-o"):
                file = Path(output)
                kind = format_of(file, kind)
        with mistakes.at("--page"):
            if page is not None and not mistakes and kind not in ("svg", "png"):
                raise ValueError("only SVG and PNG come a page at a time. Add --format png, or drop --page.")
            number = None if page is None else PAGE.read(page)
        with mistakes.at("--dpi"):
            dots = None if dpi is None else DPI.read(dpi)
        mistakes.stop_if_any()
        return cls(folder, file, kind, number, dots, force)

    def clashes_with(self, given: Mapping[str, object]) -> Iterator[Mistake]:
        for name in ("fillable", "bleed", "crop_marks") if self.format not in (None, "pdf") else ():
            if given[name]:
                yield Mistake(flag(name), f"only a PDF can have it. Drop it, or --format {self.format}.")

    def drawn(self, editions: Sequence[Printable]) -> list[Drawn]:
        """One file or standard output takes only the first edition."""
        format = self.format or editions[0].usual_format
        return [
            Drawn(f"{one.name}-{one.edition}", format, one.parts(format, self.page, self.dpi))
            for one in (editions if self.folder else editions[:1])
        ]

    def write(self, drawn: Sequence[Drawn], variant: str = "") -> list[Path]:
        """Write one sheet's editions, and return the paths. `variant` goes in their names."""
        if folder := self.folder:
            files = untaken(
                lambda number: {
                    folder / f"{stem}{variant}{number}{mark}.{format}": content
                    for stem, format, contents in drawn
                    for mark, content in contents.items()
                }
            )
        elif file := self.file:
            files = {file.with_stem(file.stem + variant + mark): content for mark, content in drawn[0].contents.items()}
        else:
            content, *more = drawn[0].contents.values()
            if more:
                raise HandbillError(Mistake("-o -", f"there are {len(more) + 1} pages. Choose one with --page N."))
            return self.write_one("", "", content)
        return self.put(files)

    def put(self, files: Mapping[Path, bytes]) -> list[Path]:
        if self.file:
            write_named(files, self.force)
        else:
            write_all(files)
        return list(files)

    def write_one(self, stem: str, suffix: str, content: bytes) -> list[Path]:
        """`stem` and `suffix` name it in a folder."""
        if folder := self.folder:
            files = untaken(lambda number: {folder / f"{stem}{number}.{suffix}": content})
        else:
            files = {self.file: content} if self.file else {}
        if files:
            return self.put(files)
        console.send(content)
        return []


def tell(lines: Iterable[object], warnings: Iterable[str] = ()) -> None:
    for line in (*(f"Warning: {warning}" for warning in warnings), *lines):
        console.say(line)


def show(paths: Iterable[Path]) -> None:
    for path in paths:
        if click.launch(str(path.resolve())):
            tell([], [f"found no program to open {path}. Open it from its folder."])
