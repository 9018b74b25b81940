"""The lines of pasted text: which open with a roll, which were wrapped, and what those above a table say of it."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from handbill.inputs.formats import headings
from handbill.inputs.formats.blocks import Cell, plain_cell, tidy
from handbill.inputs.formats.markdown import LONGEST_NOTE
from handbill.inputs.formats.markup import from_markdown
from handbill.inputs.tables.die import die_in
from handbill.inputs.tables.ranges import Range, read_ranges
from handbill.inputs.tables.roll_table import Draft

WRAPPED = 30  # characters: a shorter line was not cut by a margin

_ROLL_ENDS = re.compile(r"(?<=[\d+])(?!\d)|(?<=\d[-–])(?=[ :])|(?<=less|more|ower|gher|bove|elow|nder|over|d up)\b")
_NOT_A_ROLL = re.compile(r"[dD]\d|(st|nd|rd|th)\b|[.,]\d{2}(?!\d*[dD]\d)|[.,]\d+%| ?%|['’′/]")
_MARK = re.compile(r" ?[.):\]|=,;]+| ?[-–—]+(?!\d)|")
_EMPHASIS = re.compile(
    r"(?<![\w*])(\*{1,3}|_{1,2})(?=[^\s*_])[^*_]+(?<=\S)\1(?![\w*])|\]\(\S{1,999}\)|`dice:|\\[\\*_<~{|#\[(&]|<br>"
)
_FIGURES = re.compile(
    r"\b(?:HP|HD|AC|STR|DEX|WIL|[Aa]rmou?r|[Dd]mg|[Aa]tk)\b:? ?\d|\d (?:HP|HD|STR|DEX|WIL|[Aa]rmou?r)\b"
)
_RULE = re.compile(r"[-=_*~ ]{3,}|```\w*|\^[\w-]+|\| \||>+|(?i:(?:posted|submitted|contributed) by) .{1,40}")
_DIE_LAST = re.compile(r" ?[\[(](\d{0,2}[dD]\d{1,4})[\])]:?$")  # as in a forum's titles


class Start(NamedTuple):
    """One way to read the opening of a line as a roll."""

    typed: str
    span: Range
    mark: str  # such as the stop after the number
    rest: str


class Text(NamedTuple):
    number: int
    words: str
    after_blank: bool
    starts: tuple[Start, ...]

    @property
    def ends_a_sentence(self) -> bool:
        return self.words[-1] in '.!?…”")'

    @property
    def cut(self) -> bool:
        """Whether a margin may have ended it."""
        return len(self.words) > WRAPPED and not self.ends_a_sentence

    @property
    def is_heading(self) -> bool:
        return bool(re.match(r"#{1,6} |(\*\*|__)[^*_]+\1:?$", self.words)) and not self.starts

    @property
    def names_die(self) -> bool:
        return self.asks or (len(self.words) <= 90 and bool(die_in(self.words)[0]))

    @property
    def asks(self) -> bool:
        """Whether it is a title however long it is, as in `What waits at the ford? [d4]`."""
        last = _DIE_LAST.search(self.words[-12:])
        return bool(last and not self.starts and ("[" in last[0] or self.words[: -len(last[0])].endswith("?")))

    def describes(self, above: "Text") -> bool:
        """Under `d6 Title`, `###` opens a description, in files made for Foundry's table importer."""
        return self.words.startswith("### ") and not self.after_blank and above.names_die and not above.is_heading


def starts(words: str) -> tuple[Start, ...]:
    """Longest first: `1 - 3 goblins` may be a range, or row 1 with three goblins."""
    words = re.sub(r"^(?:[-*+•] +)?(\*\*|__)(\d[^*_a-zA-Z]{0,12})\1", r"\2", words)
    words = re.sub(r"^(?:[-*+•] +)?[(\[#]?(?=[-+−<>≤≥]*\d)", "", words)
    if not re.match(r"[-+−<>≤≥= ]{0,3}\d", words):
        return ()
    found = []
    for end in reversed([match.end() for match in _ROLL_ENDS.finditer(words[:24])]):
        typed, after = words[:end], words[end:]
        if (ranges := read_ranges(typed)) and not _NOT_A_ROLL.match(after) and (mark := _MARK.match(after)):
            span = Range(ranges[0].low, ranges[-1].high)
            found.append(Start(typed, span, mark[0].strip(), after[mark.end() :].lstrip()))
    return tuple(found)


def lines_of(text: str) -> Iterator[Text]:
    blank = True
    for number, raw in enumerate(text.split("\n"), 1):
        words = tidy(raw).removeprefix("> ")
        if words[:1] == '"' and re.search('[,;]|""', words) and re.fullmatch(r'"(?:[^"]|"")+"', words):
            words = words[1:-1].replace('""', '"')  # a CSV file of one column
        if not words or _RULE.fullmatch(words):
            blank = True
            continue
        for part in _run_together(words):
            yield Text(number, part, blank, starts(part))
            blank = False


def _run_together(words: str) -> list[str]:
    """A whole list on one line, as `1. Sun 2. Rain 3. Fog`."""
    cuts = [0]
    if re.match(r"1[.)] ", words):
        while (at := words.find(f" {len(cuts) + 1}{words[1]} ", cuts[-1])) > 0:
            cuts.append(at + 1)
    return [words[a:b].strip() for a, b in pairwise([*cuts, len(words)])] if len(cuts) > 2 else [words]


def cell(pieces: Sequence[str]) -> Cell:
    """Wrapped lines as one. A hyphen at a line's end may be the word's own, so it stays."""
    text = "".join(piece if re.search(r"[^\W\d]-$", piece) else f"{piece} " for piece in pieces if piece).strip()
    return (
        from_markdown(re.sub(r"(?<!\\)<(?!br>|/?[bi]>)", r"\\<", text)) if _EMPHASIS.search(text) else plain_cell(text)
    )


def headed(name: str, lines: Sequence[Text]) -> Draft:
    """A draft with the title, die and note that these lines give."""
    draft, notes = Draft(name), list[str]()
    for line in lines:
        words = cell([line.words.lstrip("# ").replace("\\n", " ")]).text.rstrip(":")
        if line.asks and (last := _DIE_LAST.search(words)) and words[: last.start()].strip():
            notes += filter(None, [draft.title])
            draft.title, draft.die = words[: last.start()], die_in(last[1])[0]
            continue
        die, rest = die_in(words) if line.names_die else (None, words)
        prose = len(words) > 90 or (words.endswith(".") and not words.endswith("..") and len(words.split()) > 3)
        opens_with_die = die and re.match(r"\(?\d*[dDW][\d%]", words)
        # Under a title, "beak (d8)" is some creature's damage.
        rolled = not draft.title or re.search(r"(?i)\b(roll|throw|table)", words) or headings.only_a_roll(words)
        if opens_with_die or (rolled and not _FIGURES.search(words) and not (prose or draft.die)):
            draft.die = die
        if headings.only_a_roll(words) or headings.UNSPECIFIC.fullmatch(rest) or re.fullmatch(r"Roll \w+", words):
            continue
        if not draft.title and (opens_with_die or not prose):
            draft.title = rest if opens_with_die or words.endswith(")") else words
        elif (opens_with_die or headings.is_heading(words)) and not prose:
            draft.columns = (rest,)
        else:
            notes.append(words)
    note = " ".join(notes)
    draft.note = note if len(note) <= 2 * LONGEST_NOTE else ""
    return draft
