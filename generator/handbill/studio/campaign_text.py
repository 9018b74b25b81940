"""A campaign file's text, cut into its head and its entries, so that what is not touched stays as it was written."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import tomlkit
from tomlkit.exceptions import TOMLKitError

from handbill.errors import HandbillError, Mistake
from handbill.inputs import toml_file
from handbill.inputs.formats.text import decoded
from handbill.inputs.toml_file import Toml

NEW_ENTRY = "[[entry]]"


def _parsed(text: str) -> tomlkit.TOMLDocument:
    """With the slips mended that Handbill forgives when it reads."""
    text = toml_file.slashed(text) + "\n"
    for attempt in (text, "\n".join(map(toml_file.straightened, text.split("\n")))):
        with suppress(TOMLKitError):
            return tomlkit.parse(attempt)
    raise HandbillError(Mistake("", "the studio cannot change this part of the campaign file. Use a text editor."))


def _item(value: Any) -> Any:
    if not isinstance(value, dict):
        return value
    table = tomlkit.inline_table()
    table.update(value)
    return table


def _set(table: Any, changes: Mapping[str, Any]) -> None:
    for key, value in changes.items():
        written = next((name for name in table if key in (name, name.replace("-", "_"))), key)
        if value is None:
            table.pop(written, None)
        elif isinstance(value, dict) and isinstance(inner := table.get(written), dict):
            _set(
                inner,
                dict.fromkeys(inner.keys() - value.keys())
                | {at: one for at, one in value.items() if inner.get(at) != one},
            )
        else:
            table[written] = _item(value)


def has_a_key(text: str, key: str) -> bool:
    return key in _parsed(text)


def comment_on(text: str, key: str) -> str:
    document: Any = _parsed(text)
    return str(document.item(key).trivia.comment) if key in document else ""


def with_a_comment(text: str, key: str, words: str) -> str:
    document: Any = _parsed(text)
    trivia = document.item(key).trivia
    trivia.comment_ws, trivia.comment = ("  ", f"# {words}") if words else ("", "")
    return tomlkit.dumps(document).strip("\n")


def edited(text: str, changes: Mapping[str, Any], entry: bool = False) -> str:
    """A head or an entry with these keys set, or taken out where the value is `None`."""
    if not changes:
        return text
    document = _parsed(text)
    table: Any = document
    _set(table["entry"][0] if entry else table, changes)
    return tomlkit.dumps(document).strip("\n")


def _comment(line: str) -> bool:
    return line.lstrip().startswith("#")


def _spans(lines: Sequence[str], toml: Toml) -> list[tuple[int, int]]:
    """Each entry's lines, with the comments that touch it. One that touches two belongs to the lower."""
    headers = sorted(at - 1 for keys, at in toml.lines.items() if len(keys) == 2 and keys[0] == "entry")
    others = [at - 1 for keys, at in toml.lines.items() if len(keys) == 1 and lines[at - 1].lstrip().startswith("[")]
    tops = {}
    for header in {*headers, *others}:
        tops[header] = next((at + 1 for at in range(header - 1, -1, -1) if not _comment(lines[at])), 0)
    spans = []
    for header in headers:
        limit = min((top for at, top in tops.items() if at > header), default=len(lines))
        last = max(at for at in range(header, limit) if lines[at].strip() and not _comment(lines[at]))
        spans.append((tops[header], next((at for at in range(last, limit) if not lines[at].strip()), limit)))
    return spans


class Manuscript(NamedTuple):
    head: str
    entries: tuple[str, ...]
    between: tuple[str, ...]  # what follows each entry and is no part of it. It stays put when entries move.
    line_end: str

    @classmethod
    def of(cls, content: bytes, toml: Toml) -> "Manuscript":
        text, line_end = decoded(content), "\r\n" if b"\r\n" in content else "\n"
        lines = text.split("\n")
        if spans := _spans(lines, toml):
            afters = zip((end for _, end in spans), [*(start for start, _ in spans[1:]), None], strict=True)
            entries = tuple("\n".join(lines[start:end]) for start, end in spans)
            between = tuple("\n".join(lines[start:end]).strip("\n") for start, end in afters)
            return cls("\n".join(lines[: spans[0][0]]).rstrip("\n"), entries, between, line_end)
        # There are none, or they are written as a list in brackets.
        entries = tuple(edited(NEW_ENTRY, table, entry=True) for table in toml.values.get("entry", ()))
        head = edited(text, {"entry": None}) if "entry" in toml.values else text.rstrip("\n")
        return cls(head, entries, (), line_end)

    def written(self, head: str, entries: Sequence[str]) -> bytes:
        parts, between = [head], list(self.between)
        for entry in entries:
            parts += [entry, between.pop(0)] if len(between) > 1 else [entry]
        return ("\n\n".join(filter(None, [*parts, *between])) + "\n").replace("\n", self.line_end).encode()
