"""The one campaign file that the studio may read and write, and the tables that it saves beside it."""

import hashlib
import os
import threading
from collections.abc import Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from handbill.campaign import reading
from handbill.campaign.keys import FORMAT
from handbill.errors import HandbillError, Mistake, Mistakes, quoted
from handbill.export.files import write_all
from handbill.inputs import toml_file, user_files
from handbill.inputs.toml_file import Toml
from handbill.kit.dice.seeds import fresh_seed
from handbill.studio.uploads import Upload
from handbill.studio.workers import Worker
from handbill.typeset.paper import local_paper

USUAL = "campaign.toml"
_NEW = 'format = {format}\nseed = "{seed}"  # This is the world. Keep it from the players.\npaper = "{paper}"\n'


class Stale(Exception):
    """The file is no longer the one that the page was looking at."""


class Opened(NamedTuple):
    content: bytes
    held: Mapping[str, bytes]  # the files that it names
    on_disk: bool

    @property
    def version(self) -> str:
        return hashlib.sha256(self.content).hexdigest()[:16]


def parse(name: str, content: bytes) -> Toml:
    """Only a file whose every line is understood may be rewritten."""
    toml = toml_file.parse(name, content)
    Mistakes(toml.mistakes).stop_if_any()
    toml_file.check_format(toml, FORMAT, "campaign file")
    entries = toml.values.get("entry", [])
    if not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
        raise HandbillError(Mistake(toml.where("entry"), "start each entry with [[entry]], in double brackets."))
    return toml


def _take_in(path: Path) -> tuple[Opened, list[Path]]:
    """A worker's job, and the only one that may read the disk. Mistakes are reported later, beside their entries."""
    with user_files.using(user_files.UserFiles()):
        content = user_files.read(path)
    with user_files.using(user_files.UserFiles(path.parent, takes_all=True)) as at, suppress(HandbillError):
        reading.from_toml(toml_file.parse(path.name, content))
    return Opened(content, at.taken, on_disk=True), at.paths


def _stamp(path: Path) -> object:
    try:
        found = path.stat()
    except OSError:
        return None
    return found.st_mtime_ns, found.st_size, found.st_ino


class CampaignFile:
    def __init__(self, named: str | None, worker: Worker) -> None:
        path = Path(named or USUAL)
        self.path = path / USUAL if named and os.path.isdir(path) else path  # noqa: PTH112 (never raises)
        if self.path.suffix.lower() != ".toml":
            raise HandbillError(Mistake(quoted(named), f"name a campaign file, such as {USUAL}, or none."))
        self._place = self.path.absolute()
        self._ours = bool(named)  # else it is ours only once we have written it
        self._worker, self._turn = worker, threading.RLock()
        self._new = Opened(_NEW.format(format=FORMAT, seed=fresh_seed(), paper=local_paper()).encode(), {}, False)
        self._opened = self._new
        self._stamps: dict[Path, object] = {self._place: None}

    def opened(self) -> Opened:
        """As it is on the disk now."""
        with self._turn:
            if self._ours and any(_stamp(path) != stamp for path, stamp in self._stamps.items()):
                stamp = _stamp(self._place)
                self._opened, paths = self._worker.do(_take_in, self._place) if stamp else (self._new, [])
                self._stamps = {path: _stamp(path) for path in paths} | {self._place: stamp}
            return self._opened

    def as_seen(self, version: str) -> Opened:
        if (opened := self.opened()).version != version:
            raise Stale
        return opened

    def why_not_save(self) -> str:
        if self._ours or not os.path.lexists(self._place):
            return ""
        remedy = f"To add to it, start with: handbill studio {USUAL}. Or name a new one: handbill studio second.toml"
        return f"There is a {USUAL} in this folder that the studio was not asked to open, so it cannot save. {remedy}"

    def name_for(self, upload: Upload) -> str:
        """Where an upload is kept: in a folder named for its contents, where nothing else has its name."""
        mark = hashlib.sha256(upload.content).hexdigest()[:12]
        for number in count(1):
            name = f"{self.path.stem}-files/{mark}{f'-{number}' * (number > 1)}/{upload.name}"
            path = self._place.parent / name
            with suppress(OSError):
                if not os.path.lexists(path) or (path.is_file() and path.read_bytes() == upload.content):
                    break
        return name

    def save(self, version: str, content: bytes, files: Mapping[str, bytes]) -> None:
        """`files` are under names from `name_for`."""
        with self._turn:
            opened = self.as_seen(version)
            if why := self.why_not_save():
                raise HandbillError(Mistake("", why))
            beside = {self._place.parent / name: held for name, held in files.items()}
            new = {path: held for path, held in beside.items() if not os.path.lexists(path)}
            mode = self._place.stat().st_mode if opened.on_disk else None
            write_all(new | {self._place: content})
            if mode:
                self._place.chmod(mode)  # it holds the seed, and may have been made private
            self._ours, self._stamps = True, {self._place: "unread"}
