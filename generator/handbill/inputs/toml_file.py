"""A TOML file as people really save it, and the line that each key is on."""

import re
import tomllib
from contextlib import suppress
from typing import Any, NamedTuple

from handbill.errors import HandbillError, Mistake, Mistakes
from handbill.inputs.formats.text import decoded

Keys = tuple[str | int, ...]

_MOST_FAULTS = 20
_MOST_MENDS = 100  # each reads the whole file again
_HEADER = re.compile(r"""\s*(\[\[?)\s*+([\w."'\s-]++)\]\]?\s*(#.*)?""")
_KEY = re.compile(r"""\s*["']?([\w-]+)["']?\s*[=.]""")
# TOML reads the backslash in "notes\new.md" as a line break.
_WINDOWS_PATH = re.compile(r'"[^"\n\\]*\\[^"\n]*\.[A-Za-z][A-Za-z0-9]{1,7}"')
_CURLY = re.compile(r"(?<=[=\[,{])(\s*)[“”„‘’](.{,999}?)[“”‘’\"](?=\s*(?:[,\]}#]|$))|^(\s*)[“”](.*?)[“”]")
_QUOTED_OR_ODD_SPACE = re.compile(r"""("(?:[^"\\]|\\.)*+"?|'[^']*'?|#.*)|[^\S \t\r]|[\u200b\ufeff]""")
_FENCE = re.compile(r"\s*```+\w*\s*")
# Python cannot print such a number, nor the tables that so many dots would nest.
_ENDLESS = re.compile(r"""(?<!\w)\d[\da-fA-Fxo_]{1000}|(?:\.[ \t]*+[\w"'-]++[ \t]*+){100}""")
_REMEDIES = {
    "Invalid value": 'Put straight quotes round words, as in title = "The Salt Crypt". Write true and false so.',
    "Cannot overwrite": "This key is given twice. Keep one, or start a new [[entry]] above it.",
    "Cannot declare": "This heading is given twice. Each entry starts with [[entry]], in double brackets.",
    "Illegal character": "Close the quotes before the line ends.",
    "Unterminated": "Close the quotes.",
    "Unclosed": 'Close the brackets, and put commas between the items. A hex needs quotes, as in "0708".',
    "Unescaped": "Write a backslash as \\\\, or put single quotes round the text.",
    "Expected newline": "Put quotes round the whole of the value, and each key on a line of its own.",
}


class Toml(NamedTuple):
    name: str
    values: dict[str, Any]
    lines: dict[Keys, int]
    mistakes: tuple[Mistake, ...] = ()  # lines that could not be read, and were left out

    def where(self, *keys: str | int) -> str:
        """The file and line of a key, or else of the table that holds it."""
        found = (self.lines.get(keys[:end]) for end in range(len(keys), 0, -1))
        return f"{self.name}, line {line}" if (line := next(filter(None, found), None)) else self.name


def _turns_quoting(line: str) -> bool:
    """Whether it opens or closes text of several lines."""
    return bool((line.count('"""') + line.count("'''")) % 2)


def _key_lines(lines: list[str]) -> dict[Keys, int]:
    found: dict[Keys, int] = {}
    counts: dict[str, int] = {}
    table: Keys = ()
    quoting = False
    for number, line in enumerate(lines, 1):
        if not quoting and (header := _HEADER.fullmatch(line)):
            first, *rest = (part.strip().strip("\"'").replace("-", "_") for part in header[2].split("."))
            if header[1] == "[[" and not rest:
                counts[first] = counts.get(first, -1) + 1
            table = (first, *([counts[first]] if first in counts else []), *rest)
            found.setdefault(table[:1], number)
            found.setdefault(table, number)
        elif not quoting and (key := _KEY.match(line)):
            found.setdefault((*table, key[1].replace("-", "_")), number)
        quoting ^= _turns_quoting(line)
    return found


def straightened(line: str) -> str:
    """Without a word processor's quotes, a web page's no-break spaces, or the fence of a chat."""
    line = _CURLY.sub(lambda found: f'{found[1] or found[3] or ""}"{found[2] or found[4] or ""}"', line)
    return "" if _FENCE.fullmatch(line) else _QUOTED_OR_ODD_SPACE.sub(lambda found: found[1] or " ", line)


def _is_sound(line: str) -> bool:
    """By itself, or as part of a list."""
    for text in (line, f"list = [{line}\n]"):
        with suppress(ValueError, RecursionError):
            return tomllib.loads(text) is not None
    return False


def _mend_whole_lines(lines: list[str]) -> None:
    quoting = False
    for at, line in enumerate(lines):
        if not quoting and (mended := straightened(line)) != line and not _is_sound(line) and _is_sound(mended):
            lines[at] = mended
        quoting ^= _turns_quoting(line)


def slashed(text: str) -> str:
    """Windows paths with forward slashes, which TOML leaves alone."""
    return _WINDOWS_PATH.sub(lambda path: re.sub(r"\\+", "/", path[0]), text)


def parse(name: str, content: bytes) -> Toml:
    """A line that cannot be read is noted and left out, so that the faults after it are found too."""
    try:
        text = decoded(content, name)
    except ValueError as error:
        raise HandbillError(Mistake(name, str(error))) from None
    lines = slashed(text).split("\n")
    _mend_whole_lines(lines)
    where, mistakes, mends = _key_lines(lines), Mistakes(), 0
    for at in (at for at, line in enumerate(lines) if _ENDLESS.search(line)):
        mistakes.append(Mistake(f"{name}, line {at + 1}", "a number or a key here is far too long. Shorten it."))
        lines[at] = ""
    while len(mistakes) < _MOST_FAULTS:
        try:
            return Toml(name, tomllib.loads("\n".join(lines)), where, tuple(mistakes))
        except RecursionError:
            raise HandbillError(Mistake(name, "its brackets nest too deeply. Close them sooner.")) from None
        except ValueError as error:
            said = str(error)
        spot = re.search(r"at line (\d+)", said)
        at = min(int(spot[1]) if spot else len(lines), len(lines)) - 1
        if mends < _MOST_MENDS and (mended := straightened(lines[at])) != lines[at]:
            lines[at], mends = mended, mends + 1
            continue
        # An open bracket is noticed only at some later line, which may well be sound.
        starts = [start for start in range(at + 1) if _KEY.match(lines[start]) or _HEADER.fullmatch(lines[start])]
        opened = next((start for start in reversed(starts) if lines[start].count("[") > lines[start].count("]")), None)
        if opened is not None and not "".join(lines[opened + 1 : at]).count("]") and "Unclosed" in said:
            at = opened
        elif not lines[at].strip():
            at = max((start for start, line in enumerate(lines[:at]) if line.strip()), default=0)
        remedy = next(
            (words for start, words in _REMEDIES.items() if said.startswith(start)), "Write it as key = value."
        )
        mistakes.append(Mistake(f"{name}, line {at + 1}", f"cannot read this line. {remedy}"))
        if not lines[at]:
            break
        lines[at] = "[[entry]]" if _HEADER.fullmatch(lines[at]) and "entry" in lines[at] != "[[entry]]" else ""
    raise HandbillError(*mistakes)


def check_format(toml: Toml, newest: int, kind: str) -> None:
    given = toml.values.get("format")
    if given is None:
        raise HandbillError(Mistake(toml.name, f"it does not say its format. Put format = {newest} on its first line."))
    if isinstance(given, str) and re.fullmatch(" *[0-9]{1,9} *", given):
        given = int(given)
    if type(given) is not int or given < 1:
        raise HandbillError(Mistake(toml.where("format"), f"there is no such format. Write format = {newest}."))
    if given > newest:
        raise HandbillError(Mistake(toml.where("format"), f"this {kind} is from a newer Handbill. Upgrade to use it."))
