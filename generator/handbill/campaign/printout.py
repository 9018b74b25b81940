"""Finished PDFs, with what to tell whoever prints them."""

import os
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, suppress
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple

from handbill.campaign import changed
from handbill.export import replacing
from handbill.export.files import spare_inputs, write_all
from handbill.export.pdf.seal import is_sealed
from handbill.inputs import user_files


def _about(content: bytes) -> list[str]:
    """A pack's title, and for the GM its seed."""
    from handbill.export.pdf.foreign.opening import opened

    with suppress(ValueError), opened(content) as pdf:
        return [str(pdf.docinfo.get(key)) for key in ("/Title", "/Subject")]
    return []


class Printout(NamedTuple):
    files: dict[str, bytes]  # by name, without .pdf
    advice: dict[str, list[str]]  # for each file, how to print it
    warnings: tuple[str, ...]
    notices: tuple[str, ...] = ()
    inputs: tuple[Path, ...] = ()
    campaign: Path | None = None  # the file that these packs were built from
    edition: str = ""  # a zine's, for its files' names
    previews: dict[str, bytes] = {}  # PNGs, by name  # noqa: RUF012 (never changed)
    pages: dict[str, changed.Pages] = {}  # of each pack  # noqa: RUF012 (likewise)

    def warned(self, *warnings: str) -> "Printout":
        return self._replace(warnings=tuple(dict.fromkeys([*self.warnings, *warnings])))

    def holding(self, name: str, files: dict[str, bytes], advice: dict[str, list[str]]) -> "Printout":
        """With more files, each by what it adds to the name."""
        names = {part: "-".join(filter(None, [name, part])) for part in files}
        return self._replace(
            files=self.files | {names[part]: content for part, content in files.items()},
            advice=self.advice | {names[part]: lines for part, lines in advice.items()},
        )

    def file_name(self, name: str) -> str:
        return name.replace("zine", f"zine-{self.edition}", 1) if self.edition else name

    @property
    def by_file_name(self) -> dict[str, bytes]:
        """Its PDFs, and then its previews."""
        kinds = ((self.files, "pdf"), (self.previews, "png"))
        return {self.file_name(f"{name}.{suffix}"): made for files, suffix in kinds for name, made in files.items()}

    def sparing_its_inputs(self) -> AbstractContextManager[object]:
        return user_files.using(user_files.UserFiles(paths=[*self.inputs, *user_files.current().paths]))

    def _may_replace(self, path: Path, content: bytes) -> bool:
        if replacing.may_hold_edits(path, content):
            return False
        if not self.campaign or not path.is_file() or path.is_symlink():
            return True
        if owner := replacing.noted(path).campaign:
            return owner == os.path.realpath(self.campaign) or not os.path.exists(owner)  # noqa: PTH110 (never raises)
        return _about(path.read_bytes()) in ([], _about(content))

    def _prefixes(self) -> Iterator[str]:
        yield ""
        place = Path(os.path.realpath(self.campaign or "new"))
        name = place.parent.name if place.stem == "campaign" else place.stem
        yield from (f"{name}{f'-{number}' * (number > 1)}-" for number in count(1))

    def _paths(self, folder: user_files.File, force: bool) -> list[Path]:
        """The first names that are free, or this campaign’s own."""
        choices = ([Path(folder, prefix + name) for name in self.by_file_name] for prefix in self._prefixes())
        spare_inputs(usual := next(choices))
        for paths in chain([usual], choices):
            if force or all(map(self._may_replace, paths, self.by_file_name.values())):
                break
        return paths

    def with_changes(self, folder: user_files.File, *, force: bool = False) -> "Printout":
        """With one more file for each pack: those of its pages that the last build in that folder lacks."""
        files, advice, notices = dict(self.files), dict(self.advice), list(self.notices)
        with self.sparing_its_inputs():
            paths = dict(zip(self.files, self._paths(folder, force), strict=False))
        for name, pages in self.pages.items():
            content, said = changed.since(paths[name], pages)
            if content:
                files[name + changed.SUFFIX], advice[name + changed.SUFFIX] = content, said
            notices += [] if content else said
        return self._replace(files=files, advice=advice, notices=tuple(notices))

    def _clear_stale(self, paths: Sequence[Path]) -> None:
        """Last week's changed pages must not be printed for this week's."""
        packs = (path for name, path in zip(self.files, paths, strict=False) if name in self.pages)
        for stale in (path.with_stem(path.stem + changed.SUFFIX) for path in packs):
            with suppress(OSError):
                if stale not in paths and is_sealed(stale.read_bytes() if stale.is_file() else b""):
                    stale.unlink()

    def save(self, folder: user_files.File, *, force: bool = False) -> list[Path]:
        """Write each file whole, under its name. A link there is replaced, so nothing lands outside the folder.

        If those names are another campaign's, or hold someone's edits, the campaign's own name goes before them.
        """
        with self.sparing_its_inputs():
            files = dict(zip(self._paths(folder, force), self.by_file_name.values(), strict=True))
            write_all(files, follow_links=False)
        for path, content in files.items():
            if self.campaign or path.suffix != ".pdf":
                replacing.note(path, content, os.path.realpath(self.campaign) if self.campaign else "")
        self._clear_stale(list(files))
        return list(files)
