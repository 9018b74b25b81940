"""Where `-o` sends the files, and what they are called."""

import os
import sys
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from handbill.errors import HandbillError, Mistake, Mistakes, quoted
from handbill.export.files import untaken, write_all
from handbill.handout import DPI, FORMAT, PAGE, Handout, format_of


@dataclass(frozen=True)
class Destination:
    """A folder, one file, or with neither, standard output."""

    folder: Path | None = None
    file: Path | None = None
    format: str | None = None  # else each handout's usual one
    page: int | None = None
    dpi: int | None = None

    @classmethod
    def read(cls, output: str | None, format: str | None, page: str | None, dpi: str | None) -> "Destination":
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
        return cls(folder, file, kind, number, dots)

    def spare(self, typed: Iterable[object]) -> None:
        """Refuse to write over a file that any of the typed values names."""
        for value in (one for some in typed for one in (some if isinstance(some, tuple) else [some])):
            with suppress(OSError, ValueError):
                if self.file and isinstance(value, str) and self.file.samefile(value):
                    raise HandbillError(Mistake("-o", f"{quoted(value)} is being read. Write to another name."))

    def _named(self, folder: Path, editions: Sequence[Handout]) -> Mapping[Path, bytes]:
        format = self.format or editions[0].usual_format
        parts = [(f"{one.sheet.name}-{one.edition}", one.parts(format, self.page, self.dpi)) for one in editions]
        return untaken(
            lambda number: {
                folder / f"{stem}{number}{mark}.{format}": content
                for stem, contents in parts
                for mark, content in contents.items()
            }
        )

    def write(self, *sheets: Sequence[Handout]) -> list[Path]:
        """Write each sheet's editions, and return the paths. One file or standard output takes only the first."""
        if self.folder:
            files = {path: part for editions in sheets for path, part in self._named(self.folder, editions).items()}
            write_all(files)
            return list(files)
        handout = sheets[0][0]
        if self.file:
            return handout.save(self.file, format=self.format, page=self.page, dpi=self.dpi)
        content, *more = handout.parts(self.format or handout.usual_format, self.page, self.dpi).values()
        if more:
            raise HandbillError(Mistake("-o -", f"there are {len(more) + 1} pages. Choose one with --page N."))
        return self.write_one("", "", content)

    def write_one(self, stem: str, suffix: str, content: bytes) -> list[Path]:
        """`stem` and `suffix` name it in a folder."""
        if folder := self.folder:
            files = untaken(lambda number: {folder / f"{stem}{number}.{suffix}": content})
        else:
            files = {self.file: content} if self.file else {}
        if files:
            write_all(files)
            return list(files)
        try:
            sys.stdout.buffer.write(content)
            sys.stdout.flush()
        except BrokenPipeError:
            raise  # click ends quietly, as a pipeline expects
        except OSError as error:
            raise HandbillError(Mistake("-o -", f"cannot write ({error.strerror}). Name a file instead.")) from None
        return []
