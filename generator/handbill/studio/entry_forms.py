"""An entry's keys as a form holds them, and a form's answers as its keys. A request never gives a path."""

import os
from collections.abc import Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

from handbill.errors import HandbillError
from handbill.kit.options import Kind
from handbill.sheets import catalog
from handbill.studio import forms
from handbill.studio.answers import Answer
from handbill.studio.drafts import Draft, Table, files_in, kind_of
from handbill.studio.uploads import Upload, plain_name


def form_of(table: Table) -> forms.Form:
    if kind_of(table) != "sheet":
        return forms.OWN[kind_of(table)]
    with suppress(HandbillError):
        return forms.of_sheet(catalog.find(str(table["sheet"])))
    return {}


def answer_for(kind: Kind, value: Any, files: Mapping[str, bytes]) -> Answer:
    """A value that is wrong is given as it is, to be mended."""
    if kind.reads_files:
        names = files_in(value)
        if isinstance(value, list) and len(names) > 3 and not files.keys() & names:  # words, in place of a file of them
            return (Upload("words.txt", "\n".join(names).encode()),)
        return tuple(Upload(plain_name(name), files[name]) for name in names if name in files)
    with suppress(ValueError):
        value = kind.typed(value) if kind.repeats else value
    return "; ".join(map(str, value)) if kind.whole and isinstance(value, list) else forms.shown(value)


def values_of(table: Table, files: Mapping[str, bytes]) -> dict[str, Any]:
    table = {forms.AGAIN if (key, type(value)) == ("reroll", int) else key: value for key, value in table.items()}
    answers = {
        key: answer_for(option.kind, table[key], files) for key, option in form_of(table).items() if key in table
    }
    return {key: [file.as_json() for file in one] if isinstance(one, tuple) else one for key, one in answers.items()}


class Shelf:
    """Where a campaign's files are kept."""

    def __init__(self, path: Path, draft: Draft) -> None:
        self._folder, self._own, self._draft = path.parent, f"{path.stem}-files", draft
        self.said: list[str] = []

    def _is_within(self, name: str) -> bool:
        return (self._folder / name.replace("\\", "/")).resolve().is_relative_to(self._folder.resolve())

    def keep(self, upload: Upload, had: object = None) -> str:
        """In place of the one of that name that its entry `had`, if that is in the campaign's folder."""
        same = next((name for name in files_in(had) if plain_name(name, suffix=upload.suffix) == upload.name), None)
        if same and self._draft.files.get(same) == upload.content:
            return same
        if not (same and self._is_within(same) and same.lower().endswith(upload.suffix)):
            stem = upload.name.removesuffix(upload.suffix)
            names = (f"{self._own}/{stem}{f' {number}' * (number > 1)}{upload.suffix}" for number in count(1))
            same = next(
                name for name in names if name not in self._draft.files and not os.path.lexists(self._folder / name)
            )
        self._draft.files[same] = upload.content
        self.said.append(f"Kept as {same}.")
        return same


def keys_for(answers: Mapping[str, Answer | None], form: forms.Form, was: Table, shelf: Shelf | None) -> Table:
    """With no shelf, files are left out."""
    found: Table = {}
    for key, value in answers.items():
        kind = form[key].kind
        if isinstance(value, tuple):
            names = [shelf.keep(upload, was.get(key)) for upload in value] if shelf else []
            found[key] = (names if forms.takes_several_files(kind) else names[0]) if names else None
        else:
            found[key] = value if value is not False or key in forms.MAY_BE_FALSE else None
            with suppress(ValueError):  # it is reported when it is read
                found[key] = None if found[key] is None else kind.typed(value)
    if forms.AGAIN in found:
        again = found.pop(forms.AGAIN)
        found["reroll"] = again or found.get("reroll")
    return found
