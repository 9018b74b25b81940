"""Inspiration Pad's tables: `Table: name`, then a result to a line, with its weight or its rolls before a colon."""

import re
from contextlib import suppress
from fractions import Fraction

from handbill.inputs.formats.blocks import Cell, tidy
from handbill.inputs.formats.markup import from_html
from handbill.inputs.tables.die import read_die
from handbill.inputs.tables.ranges import read_ranges
from handbill.inputs.tables.roll_table import Draft, Line

_COMMAND = re.compile(
    r"(table|endtable|type|roll|default|set|define|shuffle|use|prompt"
    r"|header|footer|maxreps|formatting|title|with) ?:(.*)",
    re.IGNORECASE,
)
_FILTERS = {"proper": "titlecase", "upper": "uppercase", "lower": "lowercase"}


def recognises(text: str) -> bool:
    """`Table: Loot` is also a caption, over a Markdown table or a numbered list."""
    below = re.findall(r"(?im)^[ \t]*table ?:.+\n\s*+(.*)", text)
    captions = sum(
        bool(re.search(r"\||^\d+(?:[-–]\d+)?[.) \t]|^[-*] |^d\d", line)) and "[" not in line for line in below
    )
    first = re.search(r"(?m)^[ \t]*+(?![;#]|//)\S.*", text)
    return captions * 2 < len(below) and bool(first and _COMMAND.match(first[0].strip()))


def _call(found: re.Match[str]) -> str:
    how, count, variable, title, filters = found.groups()
    verbs = [verb for name, verb in _FILTERS.items() if name in filters.lower()] + ["and"] * (how == "!")
    call = f"[{' '.join([*verbs, title.strip(), *['as', variable] * bool(variable)])}]"
    return f"[{count.strip('{}')} times {call[1:]}" if count else call


def _cell(typed: str) -> Cell:
    typed = re.sub(r"\[([@!])(?:(\d+|\{[^{}]+\}) )?(?:(\w+) ?= ?)?([^\[\]>]+)([^\[\]]*)\]", _call, typed)
    typed = re.sub(r"\{\$?([A-Za-z_]\w+)\}(?<![dD]\d\})(?<![dD]\d\d\})(?<![dD]100\})", r"[same \1]", typed)
    typed = re.sub(r"\{!?([^{}]+)\}", r"[\1]", typed.replace("[|", "["))
    escapes = {"a": "a(n)", "n": " ", "t": " ", "_": " ", "z": ""}
    return from_html(re.sub(r"\\(.)", lambda escape: escapes.get(escape[1], escape[1]), typed))


def _lines(text: str) -> list[tuple[int, str]]:
    """A line that ends in & goes on."""
    found: list[tuple[int, str]] = []
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if found and found[-1][1].endswith("&"):
            found[-1] = found[-1][0], f"{found[-1][1][:-1]} {line}"
        elif line and not line.startswith((";", "#", "//")):
            found.append((number, line))
    return found


def drafts(name: str, text: str) -> list[Draft]:
    found: list[Draft] = []
    draft, lookup = None, False
    for number, line in _lines(text):
        command = _COMMAND.match(line)
        word, value = (command[1].lower(), tidy(command[2])) if command else ("", "")
        if word == "table":
            found.append(draft := Draft(name, value))
            lookup = False
        elif word == "endtable" or line.lower() == "endtable":
            draft = None
        elif draft and word in ("type", "roll"):
            lookup = lookup or word == "roll" or value.lower() == "lookup"
            with suppress(ValueError):
                draft.die = read_die(value.strip("{}")) if word == "roll" else draft.die
        elif draft and word == "default":
            draft.note = f"On any other roll: {_cell(value).text}"
        elif draft and not word:
            odds = re.fullmatch(r"(\d{1,6}(?: ?- ?\d{1,6})?) ?:(.*)", line)
            if odds and (lookup or "-" in odds[1]):
                draft.lines.append(Line(number, (_cell(odds[2]),), tuple(read_ranges(odds[1]))))
            else:
                draft.lines.append(
                    Line(number, (_cell(odds[2] if odds else line),), weight=Fraction(odds[1] if odds else 1))
                )
    for draft in (draft for draft in found if any(line.ranges for line in draft.lines)):
        for line_ in (line for line in draft.lines if not line.ranges):
            draft.warn("this result has no roll, so it is left out. Put one before it, as in 5-6:", line_.number)
    return found
