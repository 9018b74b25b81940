"""A campaign as it is on the disk, or as it would be after a change: its files, and what is wrong with it."""

import hashlib
import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from handbill.campaign import reading
from handbill.errors import HandbillError, Mistake
from handbill.inputs import toml_file, user_files
from handbill.studio.drafts import Draft, files_in, parse

_NOT_KEPT = (".pdf", ".png", ".jpg", ".jpeg", ".webp", ".gif", ".tif", ".tiff")
_NAMING_FILES = ("text", "files", "tables", "prices", "names", "figures")

Stamps = tuple[tuple[Path, object], ...]


class Opened(NamedTuple):
    path: Path
    content: bytes
    files: Mapping[str, bytes]  # that it names, but for PDFs and pictures
    mistakes: tuple[Mistake, ...] = ()
    warnings: tuple[str, ...] = ()
    stamps: Stamps = ()

    @property
    def version(self) -> str:
        """It starts with a mark of which campaign it is."""
        marks = os.fsencode(self.path), self.content + repr(self.stamps).encode()
        return "-".join(hashlib.sha256(one).hexdigest()[:12] for one in marks)

    def draft(self) -> Draft:
        return Draft(self.path.name, self.content, self.files)


def stamp(path: Path) -> object:
    with suppress(OSError, ValueError):
        found = path.stat()
        return found.st_mtime_ns, found.st_size, found.st_ino
    return None


def take_in(path: Path, content: bytes, unsaved: Mapping[str, bytes]) -> Opened:
    """A worker's job. `unsaved` stand in for files on the disk."""
    mistakes, warnings = tuple[Mistake, ...](), tuple[str, ...]()
    with user_files.using(user_files.UserFiles(path.parent, unsaved, takes_all=True)) as at:
        try:
            tables = parse(path.name, content).values.get("entry", ())
            # An entry with a mistake may not get as far as its files, and they are needed to mend it.
            for name in (name for table in tables for key in _NAMING_FILES for name in files_in(table.get(key))):
                with suppress(ValueError):
                    at.read(name)
            warnings = reading.from_toml(toml_file.parse(path.name, content)).warnings if tables else ()
        except HandbillError as error:
            mistakes = tuple(error.mistakes)
    files = {name: held for name, held in at.taken.items() if not name.lower().endswith(_NOT_KEPT)}
    paths = dict.fromkeys([*at.paths, *(path.parent / name for name in unsaved)])
    return Opened(path, content, files, mistakes, warnings, tuple((one, stamp(one)) for one in paths))
