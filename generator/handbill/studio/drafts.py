"""A campaign file that is being changed. What is not touched stays as it was written."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import count
from typing import Any

from handbill.campaign.keys import ENTRIES, FORMAT, Head
from handbill.errors import HandbillError, Mistake, Mistakes
from handbill.inputs import toml_file
from handbill.inputs.toml_file import Toml
from handbill.studio.campaign_text import NEW_ENTRY, Manuscript, edited, has_a_key

Table = dict[str, Any]


def parse(name: str, content: bytes) -> Toml:
    """Only a file whose every line is understood may be rewritten."""
    toml = toml_file.parse(name, content)
    Mistakes(toml.mistakes).stop_if_any()
    toml_file.check_format(toml, FORMAT, "campaign file")
    entries = toml.values.get("entry", [])
    if not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
        raise HandbillError(Mistake(toml.where("entry"), "start each entry with [[entry]], in double brackets."))
    return toml


def _underscored(table: Mapping[str, Any]) -> Table:
    return {key.replace("-", "_"): value for key, value in table.items()}


def _with(table: Table, changes: Mapping[str, Any]) -> Table:
    return {key: value for key, value in (table | dict(changes)).items() if value is not None}


def kind_of(table: Table) -> str:
    return next((kind for kind in ENTRIES if kind in table), "text")


def files_in(value: object) -> list[str]:
    return [] if value is None else list(map(str, value if isinstance(value, list) else [value]))


class Draft:
    """Each entry is known by a key that does not depend on where it stands: its id, sheet or files."""

    def __init__(self, name: str, content: bytes, files: Mapping[str, bytes]) -> None:
        self.name, self.content, self.toml, self.files = name, content, parse(name, content), dict(files)
        self._manuscript = Manuscript.of(content, self.toml)
        self.head = {key: value for key, value in _underscored(self.toml.values).items() if key != "entry"}
        self.head_text, self._between = self._manuscript.head, list(self._manuscript.between)
        self.entries, self.texts = dict[str, Table](), dict[str, str]()
        for table, text in zip(self.toml.values.get("entry", ()), self._manuscript.entries, strict=True):
            self.add(_underscored(table), text)

    @property
    def sound_head(self) -> Head:
        """The keys that can be read. The others are reported when it is built."""
        sound = {}
        for option in Head.declared():
            with suppress(ValueError, KeyError):
                sound[option.name] = option.kind.read(self.head[option.key])
        return Head(**sound)

    def free_key(self, name: str) -> str:
        taken = {key.casefold() for key in self.entries}
        marks = (f"{name}-{number}" if number > 1 else name for number in count(1))
        return next(mark for mark in marks if mark.casefold() not in taken)

    def add(self, table: Table, text: str = "") -> str:
        """At the end. Gives its key."""
        table = _with({}, table)
        key = self.free_key(str(table.get("id") or ", ".join(files_in(table.get(kind_of(table)))) or "entry"))
        self.entries[key], self.texts[key] = table, text or edited(NEW_ENTRY, table, entry=True)
        return key

    def change(self, key: str, changes: Mapping[str, Any]) -> None:
        """`None` takes a key out."""
        changes = {name: value for name, value in changes.items() if self.entries[key].get(name) != value}
        self.entries[key] = _with(self.entries[key], changes)
        self.texts[key] = edited(self.texts[key], changes, entry=True)

    def change_head(self, changes: Mapping[str, Any]) -> None:
        for key, value in ((key, value) for key, value in changes.items() if self.head.get(key) != value):
            # A table such as [theme] may stand after the entries.
            if (at := next((at for at, text in enumerate(self._between) if has_a_key(text, key)), None)) is None:
                self.head_text = edited(self.head_text, {key: value})
            else:
                self._between[at] = edited(self._between[at], {key: value})
        self.head = _with(self.head, changes)

    def arrange(self, keys: Sequence[str]) -> None:
        """Any that is left out is removed."""
        self.entries = {key: self.entries[key] for key in keys}

    def written(self) -> bytes:
        was, texts = self._manuscript, tuple(self.texts[key] for key in self.entries)
        if (self.head_text, texts, tuple(self._between)) == was[:3]:
            return self.content
        content = was._replace(between=tuple(self._between)).written(self.head_text, texts)
        if list(map(_underscored, parse(self.name, content).values.get("entry", ()))) != list(self.entries.values()):
            raise HandbillError(Mistake(self.name, "the studio cannot rearrange this file safely. Use a text editor."))
        return content
