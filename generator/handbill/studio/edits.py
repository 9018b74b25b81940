"""The changes that a page may ask for, each made to a draft of the campaign."""

import base64
import json
import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from handbill.campaign import dates
from handbill.campaign.inheriting import followed
from handbill.errors import HandbillError, Mistake, Mistakes, quoted
from handbill.kit.options import Number
from handbill.layout.themes import FONT_KEYS
from handbill.sheets import catalog
from handbill.studio import forms, world_edits
from handbill.studio.answers import Answer, Answers, part
from handbill.studio.campaign_text import comment_on, with_a_comment
from handbill.studio.drafts import Draft, files_in, kind_of
from handbill.studio.entry_forms import Shelf, form_of, keys_for
from handbill.studio.following import with_its_world
from handbill.studio.merging import Conflicting, Merger
from handbill.studio.uploads import Upload, plain_name

_PICTURES = (".png", ".jpg", ".jpeg", ".webp")
_TAKES = {
    "entry": (".pdf", ".md", ".markdown", ".txt", ".docx", ".html", ".htm"),
    "picture": _PICTURES,
    **dict.fromkeys(("cover", "back_cover"), (*_PICTURES, ".pdf")),
    **dict.fromkeys(FONT_KEYS, (".ttf", ".otf")),
}


def _answers(form: forms.Form, sent: dict[str, Any]) -> dict[str, Answer | None]:
    """`None` takes a key out."""
    given = dict(Answers.read(form, sent).given)
    return {key: given.get(key) for key in sent}


class Edit:
    """Each public method is one that a request may name."""

    def __init__(self, path: Path, sent: object, dropped: bytes = b"") -> None:
        self._path, self._sent, self._dropped = path, sent, dropped
        self.reply: dict[str, Any] = {"said": []}

    def __call__(self, draft: Draft) -> None:
        name = part(self._sent, "do", "")
        if name.startswith("_") or not callable(action := getattr(type(self), name, None)):
            raise HandbillError(Mistake("", f"there is no change called {quoted(name)}. Reload the page."))
        self._draft, self._shelf = draft, Shelf(self._path, draft)
        self.reply["said"] = self._shelf.said
        action(self)

    def _key(self) -> str:
        if (key := part(self._sent, "entry", "")) not in self._draft.entries:
            raise HandbillError(Mistake("", "that is no longer in the pack. Reload the page."))
        return str(key)

    def add(self) -> None:
        draft, sheet = self._draft, catalog.find(part(self._sent, "sheet", ""))
        form, key = forms.of_sheet(sheet), draft.free_key(sheet.name)
        table = keys_for(_answers(form, part(self._sent, "values", {})), form, {}, self._shelf)
        if not draft.entries and table.get("paper"):
            draft.change_head({"paper": table["paper"]})
        table |= {"paper": None} if table.get("paper") == draft.head.get("paper") else {}
        start = {"sheet": sheet.name, "id": key if key != sheet.name else None, "revision": sheet.revision}
        self.reply["entry"] = draft.add(
            with_its_world(start | {at: one for at, one in table.items() if one is not None}, draft)
        )

    def change(self) -> None:
        draft, key, values = self._draft, self._key(), part(self._sent, "values", {})
        was, form = draft.entries[key], {**form_of(draft.entries[key]), **forms.ROW}
        strays = {name: None for name, value in values.items() if value is None and name in was and name not in form}
        answers = _answers(form, {name: value for name, value in values.items() if name not in strays})
        changes = keys_for(answers, form, was, self._shelf) | strays
        changes |= {"paper": None} if changes.get("paper", "") == draft.head.get("paper") else {}
        draft.change(key, changes)
        self.reply["said"] += world_edits.rehoused(draft, key, was)

    def remove(self) -> None:
        key = self._key()
        self._draft.arrange([one for one in self._draft.entries if one != key])

    def move(self) -> None:
        keys = list(self._draft.entries)
        at = keys.index(self._key())
        keys.insert(max(0, at + part(self._sent, "by", 0)), keys.pop(at))
        self._draft.arrange(keys)

    def head(self) -> None:
        draft = self._draft
        answers = _answers(forms.HEAD, part(self._sent, "values", {}))
        changes = keys_for({key: None if one == "" else one for key, one in answers.items()}, forms.HEAD, {}, None)
        if "blurb" in changes:  # its paragraphs stay apart
            changes["blurb"] = changes["blurb"] and part(self._sent, "values", {})["blurb"]
        if "accent" in changes:
            self._theme("accent", changes.pop("accent"))
        if "cover" in changes:
            self._cover(bool(changes.pop("cover")))
        draft.change_head(changes)

    def _theme(self, key: str, value: object) -> None:
        theme = theme if isinstance(theme := self._draft.head.get("theme"), dict) else {}
        self._draft.change_head({"theme": {at: one for at, one in (theme | {key: value}).items() if one} or None})

    def _cover(self, wanted: bool) -> None:
        """While it is off, its picture is kept in a comment."""
        draft, was = self._draft, self._draft.head.get("cover")
        if wanted == bool(was):
            return
        value: object = wanted
        if kept := re.fullmatch(r'# was (".*")', comment_on(draft.head_text, "cover")):
            with suppress(ValueError):
                value = wanted and json.loads(kept[1])
        draft.change_head({"cover": value})
        if isinstance(was, str) or kept:
            words = f"was {json.dumps(was, ensure_ascii=False)}" * isinstance(was, str)
            draft.head_text = with_a_comment(draft.head_text, "cover", words)

    def next_session(self) -> None:
        head, mistakes = self._draft.sound_head, Mistakes()
        changes: dict[str, object] = {"session": head.session + 1}
        with mistakes.at("--days"):
            if days := Number("", 0, 9999).read(part(self._sent, "days", "") or 0) * bool(head.date):
                changes["date"] = str(
                    dates.today(head, followed("weather", [*self._draft.entries.values()])).after(days)
                )
        mistakes.stop_if_any()
        self._draft.change_head(changes)

    def world(self) -> None:
        world_edits.change(self._draft, self._sent)

    def write(self) -> None:
        """New prose, or new words for a file of an entry's."""
        content = part(self._sent, "words", "").encode(errors="replace")
        if not part(self._sent, "entry", ""):
            name = plain_name(f"{part(self._sent, 'name', '') or 'Notes'}.md")
            self.reply["entry"] = self._draft.add({"text": self._shelf.keep(Upload(name, content))})
            return
        key, at = self._key(), part(self._sent, "file", 0)
        names = files_in(self._draft.entries[key].get("text"))
        if not 0 <= at < len(names):
            raise HandbillError(Mistake("", "that entry has no such file. Reload the page."))
        self._put(key, Upload(plain_name(names[at]), self._merged(names[at], content)), names[at])

    def _merged(self, name: str, content: bytes) -> bytes:
        """Words that were typed during a merge grew from what the file `was` before it."""
        try:
            was = base64.b64decode(part(self._sent, "was", ""), validate=True)
        except ValueError:
            raise HandbillError(Mistake("", "the request’s ‘was’ makes no sense. Reload the page.")) from None
        merger = Merger(part(self._sent, "prefer", ""))
        merged = merger.file(name, was, content, self._draft.files.get(name, was)) if was else content
        if merger.conflicts:
            raise Conflicting(merger.conflicts)
        return merged

    def _put(self, key: str, upload: Upload, instead: str) -> None:
        kind = kind_of(table := self._draft.entries[key])
        if (kept := self._shelf.keep(upload, instead)) != instead:
            names = [kept if name == instead else name for name in files_in(table[kind])]
            self._draft.change(key, {kind: names if len(names) > 1 else kept, "id": table.get("id", key)})

    def drop(self) -> None:
        """One that has the name of an entry's file replaces it."""
        draft, use, typed = self._draft, part(self._sent, "as", ""), part(self._sent, "name", "")
        if (suffix := Path(typed).suffix.lower()) not in _TAKES.get(use, ()) or not self._dropped:
            what = f"give a file that ends in {', '.join(_TAKES.get(use, ()))}" if self._dropped else "it is empty"
            raise HandbillError(Mistake(quoted(typed), f"{what}."))
        upload, kind = Upload(plain_name(typed, suffix=suffix), self._dropped), "pdf" if suffix == ".pdf" else "text"
        if use == "picture":
            self.reply["file"] = self._shelf.keep(upload)
        elif use in FONT_KEYS:
            self._theme(use, self._shelf.keep(upload))
        elif use != "entry":
            draft.change_head({use: self._shelf.keep(upload, draft.head.get(use))})
        elif same := [
            (key, name)
            for key, table in draft.entries.items()
            for name in files_in(table.get(kind))
            if plain_name(name, suffix=suffix) == upload.name
        ]:
            self._put(same[0][0], upload, same[0][1])
        else:
            self.reply["entry"] = draft.add({kind: self._shelf.keep(upload)})

    def clear(self) -> None:
        """A cover's picture, or a font."""
        if (use := part(self._sent, "as", "")) in FONT_KEYS:
            self._theme(use, None)
        elif use in ("cover", "back_cover"):
            self._draft.change_head({use: use == "cover" or None})
