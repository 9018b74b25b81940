"""Which files may be replaced: only those that Handbill wrote, and that nobody has changed since.

A PDF says so itself. For other formats, and for whose pack a PDF is, there is a note in the user's cache folder.
"""

import hashlib
import json
import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from handbill.errors import Mistake, Mistakes, quoted
from handbill.export.files import spare_inputs, write_all
from handbill.export.pdf.seal import is_first_releases, is_sealed

FORMAT = 1


class Note(NamedTuple):
    digest: str = ""
    campaign: str = ""  # the file that a pack was built from


def _note_for(path: Path) -> Path:
    from platformdirs import user_cache_path

    name = hashlib.sha256(os.fsencode(os.path.realpath(path))).hexdigest()[:32]
    return user_cache_path("handbill", appauthor=False) / f"written-{FORMAT}" / name


def noted(path: Path) -> Note:
    """Of the file that is there now, if Handbill wrote it."""
    with suppress(OSError, ValueError, TypeError, RuntimeError):
        note = Note(*json.loads(_note_for(path).read_bytes()))
        return note if note.digest == hashlib.sha256(path.read_bytes()).hexdigest() else Note()
    return Note()


def note(path: Path, content: bytes, campaign: str = "") -> None:
    """Without a note, a file is only taken more care of."""
    with suppress(OSError, RuntimeError):
        (place := _note_for(path)).parent.mkdir(parents=True, exist_ok=True)
        place.write_text(json.dumps(Note(hashlib.sha256(content).hexdigest(), campaign)), encoding="ascii")


def may_hold_edits(path: Path, instead: bytes) -> bool:
    try:
        there = path.read_bytes() if path.is_file() else b""
    except OSError:
        return False  # writing will say what is wrong
    if instead.startswith(b"%PDF"):
        return b"%PDF" in there[:1024] and not is_sealed(there) and not is_first_releases(there)
    return there.strip() not in (b"", instead.strip()) and not noted(path).digest


def write_named(files: Mapping[Path, bytes], force: bool) -> None:
    """Write files whose names the user chose."""
    spare_inputs(files)
    edited = [] if force else [path for path, content in files.items() if may_hold_edits(path, content)]
    remedy = "Choose another name, or give --force to replace it."
    Mistakes(Mistake("-o", f"{quoted(path)} may hold your edits. {remedy}") for path in edited).stop_if_any()
    write_all(files)
    for path, content in files.items():
        if not content.startswith(b"%PDF"):
            note(path, content)
