"""Mistakes and warnings, each with the field, file, lines or entry that it belongs beside."""

import re
from collections.abc import Iterable
from typing import Any

from handbill.errors import Mistake
from handbill.inputs.toml_file import Toml
from handbill.kit.options import flag
from handbill.studio.answers import Answers
from handbill.studio.wording import sentence

Note = dict[str, Any]

_LINES = r"(?:, (?:line|row)s? (\d+(?:(?: and |, |[-–])\d+)*))?"


def _in_a_file(said: str, answers: Answers) -> Note | None:
    for key, uploads in answers.uploads.items():
        for index, upload in enumerate(uploads):
            if found := re.fullmatch(rf"(?:{flag(key)}: )?{re.escape(upload.name)}{_LINES}[:,] (.*)", said, re.DOTALL):
                lines = list(map(int, re.findall(r"\d+", found[1] or "")))
                return {"field": key, "file": index, "lines": lines, "text": sentence(found[2])}
    return None


def _on_a_form(said: str, answers: Answers) -> Note:
    if note := _in_a_file(said, answers):
        return note
    if found := re.match(r"--([a-z][a-z-]*)(: )?", said):
        return {"field": found[1].replace("-", "_"), "text": sentence(said[found.end() :] if found[2] else said)}
    return {"text": sentence(said)}


def on_a_form(said: Iterable[Mistake | str], answers: Answers = Answers()) -> list[Note]:  # noqa: B008 (immutable)
    return [_on_a_form(str(one), answers) for one in said]


def _on_a_pack(said: str, toml: Toml) -> Note:
    if not (found := re.fullmatch(rf"{re.escape(toml.name)}, line (\d+): (.*)", said, re.DOTALL)):
        return _on_a_form(said, Answers())
    line, what = int(found[1]), found[2]
    starts = [at for keys, at in toml.lines.items() if len(keys) == 2 and keys[0] == "entry"]
    if above := sum(start <= line for start in starts):
        return {"entry": above - 1, "text": sentence(what)}
    key = next((keys[0] for keys, at in toml.lines.items() if at == line), None)
    return {"field": key, "text": sentence(what.removeprefix(f"{key}: ")), "whole": said}


def on_a_pack(said: Iterable[Mistake | str], toml: Toml) -> list[Note]:
    return [_on_a_pack(str(one), toml) for one in said]
