"""The open campaign. Its file is the only state: each change is checked, merged and written at once."""

import os
import threading
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from handbill.campaign.keys import FORMAT
from handbill.errors import HandbillError, Mistake, quoted
from handbill.export.files import write_all
from handbill.inputs import user_files
from handbill.kit.dice import Dice
from handbill.kit.dice.seeds import fresh_seed
from handbill.studio import notes, remembering
from handbill.studio.drafts import Draft
from handbill.studio.merging import Merger
from handbill.studio.notes import Note
from handbill.studio.taking_in import Opened, stamp, take_in
from handbill.studio.workers import Worker
from handbill.typeset.paper import local_paper

USUAL = "campaign.toml"
_NEW = 'format = {format}\nseed = "{seed}"  # This is the world. Keep it from the players.\npaper = "{paper}"\n'
_MOST_KEPT = 100  # versions, and steps to undo


class Unsound(Exception):
    """A change that would stop the campaign from building."""

    def __init__(self, found: list[Note]) -> None:
        self.notes = found


class Step(NamedTuple):
    label: str
    before: Opened
    after: Opened


def path_for(named: str | None) -> Path:
    path = Path(named or USUAL)
    path = path / USUAL if named and os.path.isdir(path) else path  # noqa: PTH112 (never raises)
    if path.suffix.lower() != ".toml":
        raise HandbillError(Mistake(quoted(named), f"name a campaign file, such as {USUAL}, or none."))
    return path.absolute()


class CampaignFile:
    def __init__(self, path: Path, worker: Worker, secret: str) -> None:
        self._worker, self._secret, self._turn = worker, secret, threading.RLock()
        self.open(path)

    def open(self, path: Path) -> None:
        """Until the first change, one that is not there has the same seed each time, so that bookmarks hold."""
        with self._turn:
            seed = fresh_seed(Dice(self._secret, ascii(path)).pick)
            self.path, self._new = path, _NEW.format(format=FORMAT, seed=seed, paper=local_paper()).encode()
            self._seen, self.done, self.undone = dict[str, Opened](), list[Step](), list[Step]()
            self._latest: Opened | None = None

    @property
    def is_on_disk(self) -> bool:
        return os.path.lexists(self.path)

    def _content(self) -> bytes:
        with user_files.using(user_files.UserFiles()):
            return user_files.read(self.path) if self.is_on_disk else self._new

    def _is_current(self, opened: Opened) -> bool:
        return opened.content == self._content() and all(stamp(path) == was for path, was in opened.stamps)

    def _remember(self, opened: Opened) -> Opened:
        self._latest = self._seen[opened.version] = opened
        if len(self._seen) > _MOST_KEPT:
            del self._seen[next(iter(self._seen))]
        if self.is_on_disk:
            remembering.note_opened(self.path)
        return opened

    def opened(self) -> Opened:
        """As it is on the disk now."""
        with self._turn:
            if self._latest and self._is_current(self._latest):
                return self._latest
            return self._remember(self._worker.do(take_in, self.path, self._content(), {}))

    def _checked(self, now: Opened, content: bytes, files: dict[str, bytes]) -> Opened:
        """An entry or a key that was wrong already may stay so, or nothing could be mended a step at a time."""
        after = self._worker.do(take_in, self.path, content, files)
        known = {
            (one.get("entry"), None if "entry" in one else one.get("field"))
            for one in notes.on_a_campaign(now.mistakes, now.draft())
        }
        found = notes.on_a_campaign(after.mistakes, after.draft())
        if new := [
            one for one in found if (one.get("entry"), None if "entry" in one else one.get("field")) not in known
        ]:
            raise Unsound(new)
        return after

    def _write(self, content: bytes, files: dict[str, bytes]) -> None:
        """The campaign goes last, so that it never names a file that is not there yet."""
        places = {self.path.parent / name.replace("\\", "/"): held for name, held in files.items()}
        places |= {self.path: content} if content != self._content() or not self.is_on_disk else {}
        modes = {path: path.stat().st_mode for path in places if path.is_file()}
        write_all(places)
        for path, mode in modes.items():
            path.chmod(mode)  # it holds the seed, and may have been made private

    def _carry(self, base: Opened, mine: Draft, prefer: str, checked: bool) -> tuple[Opened, Opened]:
        while True:
            now, merged = self.opened(), mine
            if (now.content, now.files) != (base.content, base.files):
                Merger(prefer).carry(base.draft(), mine, merged := now.draft())
            content, files = merged.written(), {at: one for at, one in merged.files.items() if one != now.files.get(at)}
            if checked and not merged.entries and self.is_on_disk and now.draft().entries:
                raise Unsound([{"text": "A campaign needs one entry. Add another before you remove this."}])
            after = self._checked(now, content, files) if checked else None
            if self._is_current(now):
                self._write(content, files)
                stamps = tuple((path, stamp(path)) for path, _ in after.stamps) if after else ()
                return now, self._remember(after._replace(stamps=stamps)) if after else self.opened()

    def change(
        self, version: str, label: str, edit: Callable[[Draft], object], prefer: str = "", checked: bool = True
    ) -> None:
        """`edit` is made to the `version` that the page saw. Steps with one label are undone as one."""
        with self._turn:
            if version.partition("-")[0] != (now := self.opened()).version.partition("-")[0]:
                raise HandbillError(Mistake("", "another campaign has been opened in another tab. Reload this page."))
            base = self._seen.get(version, now)
            edit(mine := base.draft())
            before, after = self._carry(base, mine, prefer, checked)
            if after.version != before.version:
                if self.done and self.done[-1].label == label and self.done[-1].after.version == before.version:
                    before = self.done.pop().before
                self.done, self.undone = [*self.done[-_MOST_KEPT:], Step(label, before, after)], []

    def undo(self, prefer: str = "", redo: bool = False) -> None:
        """Whatever has been changed elsewhere since then stays."""
        with self._turn:
            taken, given = (self.undone, self.done) if redo else (self.done, self.undone)
            if taken:
                label, before, after = taken[-1]
                if not before.draft().entries and self.opened().draft().entries.keys() <= after.draft().entries.keys():
                    raise Unsound([{"text": "That began the campaign, which needs one entry."}])
                now, then = self._carry(after, before.draft(), prefer, checked=False)
                given.append(Step(label, now, then))
                taken.pop()
