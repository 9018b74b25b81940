"""Mistakes and warnings, each with the field, file, lines or entry that it belongs beside."""

import re
from collections.abc import Iterable
from typing import Any

from handbill.errors import Mistake
from handbill.kit.options import flag
from handbill.studio.answers import Answers
from handbill.studio.drafts import Draft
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


def _on_a_campaign(said: str, draft: Draft) -> Note:
    toml = draft.toml
    if not (found := re.fullmatch(rf"{re.escape(toml.name)}, line (\d+): (.*)", said, re.DOTALL)):
        return _on_a_form(said, Answers())
    line, what = int(found[1]), found[2]
    keys = max((keys for keys, at in toml.lines.items() if at == line), key=len, default=())
    in_an_entry = keys[:1] == ("entry",) and len(keys) > 1
    field = str(next(iter(keys[2 * in_an_entry :]), "")).replace("-", "_")
    note = {"field": field, "text": sentence(what.removeprefix(f"{field}: ")), "whole": said}
    return note | {"entry": list(draft.entries)[int(keys[1])]} if in_an_entry else note


def on_a_campaign(said: Iterable[Mistake | str], draft: Draft) -> list[Note]:
    return [_on_a_campaign(str(one), draft) for one in said]
