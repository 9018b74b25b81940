"""Hex Describe's tables: `;name`, then a line of `weight,text` for each result."""

import re
from fractions import Fraction

from handbill.inputs.formats.blocks import Cell, tidy
from handbill.inputs.formats.markup import from_markdown
from handbill.inputs.tables.roll_table import Draft, Line, joined

_RESULT = re.compile(r"(\d{1,9}) ?,(.*)")


def recognises(text: str) -> bool:
    return bool(re.search(r"^;[^;\n]+\n(?:[ \t]*(?:#.*)?\n)*+[ \t]*\d+ ?,(?![^;\n]*;[^ ])", text, re.MULTILINE))


def _cell(text: str) -> Cell:
    """Its brackets are references, but for a link to the web."""
    text = re.sub(r"\[([^\[\]]*)\]\(https?:[^()]*\)", r"\1", text)
    return from_markdown(re.sub(r"[\[\]]", r"\\\g<0>", text))


def drafts(name: str, text: str) -> list[Draft]:
    found: dict[str, Draft] = {}
    draft, runs_on, strays = None, False, []
    for number, raw in enumerate(text.split("\n"), 1):
        line = raw.strip()
        result = _RESULT.match(line)
        if line.startswith(";"):
            title = tidy(line[1:].partition("#")[0])
            draft = found.setdefault(title, Draft(name, title, bare_dice=False))  # a name that comes again adds rows
        elif result and draft:
            weight = Fraction(result[1])
            draft.lines.append(Line(number, (_cell(result[2]),), weight=weight or Fraction(1), once=not weight))
        elif result:
            strays.append(number)
        elif line and not line.startswith("#") and draft:
            if runs_on:
                last = draft.lines[-1]
                draft.lines[-1] = last._replace(cells=(joined(last.cells[0], _cell(line)),))
                continue
            draft.warn("this line has no weight, so it is left out. Start it with 1, to keep it.", number)
        runs_on = bool(result and draft)
    for first in [one for one in found.values() if one.lines][:1]:
        for number in strays:
            first.warn("this result is in no table, so it is left out. Put a line such as ;forest above it.", number)
    return list(found.values())
