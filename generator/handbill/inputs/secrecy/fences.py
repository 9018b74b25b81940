"""Where the secrets in a text begin and end, however they are marked."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from handbill.inputs.secrecy.html import Showing
from handbill.inputs.secrecy.rule import LABEL, heads_a_secret, may_name_a_secret, names_a_secret
from handbill.inputs.secrecy.unseen import LITERAL, TAG, end_of_element, is_a_blank, showing_of_tag

BEGIN, END = "\ufdd0", "\ufdd1"  # Unicode keeps these for a program's own use
RULE = re.compile(r"[ \t>]*+(?=.*\|)(?=.*-)[-|: \t]++")
MARGIN = re.compile(r"(?:[ \t]*+(?:>|[-*+][ \t]|\d{1,9}[.)][ \t]))*+[ \t]*+")

_CALLOUT = re.compile(r"\[! ?([^\]]*)\][-+]?(.*)")
_CONTAINER = re.compile(r"(?::{3,}|\{\{(?!.*\}\}))[ \t]*(\{[^{}]*\}|[^\s{}:\[]+)(.*)")
_ADMONITION = re.compile(r"(```+|~~~+) ?(?:ad-)?([\w-]+)(.*)")
_INDENTED = re.compile(r"(?:!!!|\?\?\?\+?) +([\w-]+)(.*)")
_HEADING = re.compile(r"(#{1,6})[ \t\xa0]*(.*)")
_STARTS_A_BLOCK = re.compile(r"#{1,6} |[-*+] |\d{1,9}[.)] |```|~~~|([-*_])( ?\1){2,} *$")
_PARAGRAPHS_END = r"\n[ \t>]*(?:\n|[-*+#] |#|\d+[-–.),\t ]|\||:::)|\Z"
_BARS = re.compile(r"\\?\|\\?\|")
_INLINE = re.compile(
    rf"{LITERAL}|{TAG}"
    r"|(?P<either>\[(?:[^\[\]|\n]|\[[^\[\]\n]*+\])*+\|\|(?:[^\[\]|\n]|\[[^\[\]\n]*+\])*+\])"  # Hex Describe's [a||b]
    r"|(?P<paired>⟦secret: ?|(?<![\w\"'])>!(?=.*!\\?<)"
    r"|(?i:\[(?:spoiler|secret|gm)(?:=[^\]\n]*)?\](?=[\s\S]{0,9999}\[/)))"
    r"|\[(?P<span>[^\[\]\n]++)\]\{(?P<classes>[^{}\n]++)\}"
    r"|\{\{(?P<styles>[^\s{}]++) (?P<styled>[^{}\n]*+)\}\}"
    rf"|(?:^{MARGIN.pattern}|(?<=[.!?|] )|(?P<aside>[(\[]))(?P<label>{LABEL}) *+(?!\|)"
    rf"|(?P<bars>{_BARS.pattern})",
    re.MULTILINE,
)


class Box(NamedTuple):
    """Whole lines that are secret, counted from 0."""

    first: int
    last: int
    title: str
    quotes: int  # how many open quotations stand round it


def _named(typed: str) -> bool:
    """As `secret`, `gm-only`, `note|secret` and `{.secret #x}` are."""
    return names_a_secret(typed) or any(map(names_a_secret, re.split(r"[|,.\s{}]+", typed)))


def _split(line: str) -> tuple[str, str]:
    margin = MARGIN.match(line)
    assert margin
    return margin[0], line[margin.end() :].rstrip()


def _end_of_callout(lines: Sequence[str], first: int) -> int:
    """A line with too few `>` still belongs to it, if it carries on a paragraph."""
    depth, last, carries_on = _split(lines[first])[0].count(">"), first, True
    for at in range(first + 1, len(lines)):
        margin, rest = _split(lines[at])
        starts = _STARTS_A_BLOCK.match(lines[at].lstrip("> \t"))
        if margin.count(">") < depth and (starts or not rest or not carries_on):
            break
        last, carries_on = at, bool(rest)
    return last


def _end_of_container(lines: Sequence[str], first: int, sign: str) -> int | None:
    depth, close = 1, ":{3,}" if sign == ":" else "}}"
    for at in range(first + 1, len(lines)):
        rest = _split(lines[at])[1]
        depth += -1 if re.fullmatch(close, rest) else bool(_CONTAINER.match(rest) and rest[0] == sign)
        if not depth:
            return at
    return None


def _heading_at(lines: Sequence[str], at: int) -> tuple[int, str] | None:
    if (found := _HEADING.fullmatch(lines[at].strip())) and re.match(r" {0,3}#+(\s|[A-Z][^\W\d]*( |$))", lines[at]):
        return len(found[1]), found[2]
    under = lines[at + 1].strip() if at + 1 < len(lines) else ""
    if lines[at].strip() and re.fullmatch("={3,}|-{3,}", under) and not (at and lines[at - 1].strip()):
        return 1 + under.startswith("-"), lines[at]
    return None


def _end_of_section(lines: Sequence[str], first: int, level: int) -> int:
    fenced = False
    for at in range(first + 1, len(lines)):
        fenced ^= lines[at].lstrip().startswith(("```", "~~~"))
        if not fenced and (heading := _heading_at(lines, at)) and heading[0] <= level:
            return at - 1
    return len(lines) - 1


def _emptied(line: str) -> str:
    """It keeps its margin, and the ends of any other secret that crosses it."""
    return _split(line)[0] + "".join(re.findall(f"[{BEGIN}{END}]", line))


def _title(typed: str) -> str:
    return re.sub(f"[{BEGIN}{END}]", "", typed).strip(' :[]"')


def _box_at(lines: list[str], at: int) -> Box | None:
    """The lines that open and close it are emptied."""
    margin, rest = _split(lines[at])
    quotes = margin.count(">")
    if quotes and (found := _CALLOUT.match(rest)):
        if not (_named(found[1]) or heads_a_secret(found[2])):
            return None
        last, lines[at] = _end_of_callout(lines, at), _emptied(lines[at])
        return Box(at, last, _title(found[2]), quotes - 1)
    if (found := _CONTAINER.match(rest)) and (_named(found[1]) or heads_a_secret(found[2])):
        end, title = _end_of_container(lines, at, rest[0]), found[2]
    elif (found := _ADMONITION.match(rest)) and _named(found[2]):
        closings = (n for n in range(at + 1, len(lines)) if re.fullmatch(f"{found[1]}+", _split(lines[n])[1]))
        end, title = next(closings, None), found[3]
    elif (found := _INDENTED.match(rest)) and _named(found[1]):
        outside = (n for n in range(at + 1, len(lines)) if lines[n][: len(margin) + 1].strip())
        last, lines[at] = next(outside, len(lines)) - 1, _emptied(lines[at])
        lines[at + 1 : last + 1] = [
            margin + line[len(margin) :].removeprefix("    ") for line in lines[at + 1 : last + 1]
        ]
        return Box(at, last, _title(found[2]), quotes)
    elif (heading := _heading_at(lines, at)) and heads_a_secret(heading[1]):
        last = _end_of_section(lines, at, heading[0])
        # A whole file that is headed so was shared on purpose.
        whole_file = last == len(lines) - 1 and not any(map(str.strip, islice(lines, at)))
        return None if whole_file else Box(at, last, "", 0)
    else:
        return None
    lines[at] = _emptied(lines[at])
    if end is not None:
        lines[end] = _emptied(lines[end])
    return Box(at, len(lines) - 1 if end is None else end, _title(title), quotes)


def boxes(lines: list[str]) -> Iterator[Box]:
    """Callouts, fenced blocks and sections. One inside another is given too."""
    for at, line in enumerate(lines):
        if may_name_a_secret(line) and (box := _box_at(lines, at)):
            yield box


def _cell_count(line: str) -> int:
    line = re.sub(r"\[\[[^\[\]]*\]\]|\\\|", "", line).strip("> \t")
    return line.removeprefix("|").removesuffix("|").count("|") + 1


def _rows_with_empty_cells(lines: Sequence[str]) -> set[int]:
    """In a row that has no more cells than its table, `||` is only an empty one."""
    found: set[int] = set()
    width = 0
    for at, line in enumerate(lines):
        below = lines[at + 1] if at + 1 < len(lines) else ""
        if "|" not in line:
            width *= not line.strip()
        elif RULE.fullmatch(below):
            width = _cell_count(below)
        elif not width and "|" in line.replace("||", "") and not re.search(r"(^|\s)\|\||\|\|\s", line):
            width = _cell_count(line)  # the first row of a grid that has no rule
        opens = re.search(r"(^|\s)\|\|[^\s|][^|]*(?<=\S)\|\|", line)
        if "||" in line and width and _cell_count(line) <= width - 2 * bool(opens):
            found.add(at)
    return found


def _is_a_secret_toggle(opening: re.Match[str]) -> bool:
    summary = re.compile(r"\s*<summary[^<>]*>(.{0,200}?)</summary>").match(opening.string, opening.end())
    return bool(summary and heads_a_secret(re.sub("<[^<>]*>", "", summary[1])))


class _Inline:
    def __init__(self, text: str) -> None:
        self.text = text
        self.edits: dict[int, tuple[int, str]] = {}  # by where each starts: where it ends, and what goes there
        self.unclosed: list[int] = []

    def _secret(self, opening: tuple[int, int], closing: tuple[int, int] | None, unclosed_end: int = -1) -> None:
        self.edits[opening[0]] = opening[1], BEGIN
        if closing is None:
            self.unclosed.append(opening[0])
            closing = (len(self.text) if unclosed_end < 0 else unclosed_end,) * 2
        self.edits[closing[0]] = closing[1], END + self.edits.get(closing[0], (0, ""))[1]

    def _spoiler(self, found: re.Match[str], in_a_row: bool) -> None:
        text, at = self.text, found.end()
        tight = bool(text[at : at + 1].strip(" \n|"))
        if text[at : at + 1] == "|" and text[at + 1 : at + 2].strip(" \n|"):  # a cell's own bar, and then a spoiler
            self._spoiler(re.compile(r"\|\|").match(text, found.start() + 1) or found, in_a_row)
            return
        stop = re.compile(r"\n" if in_a_row else r"\n[ \t>]*\n").search(text, at)
        end = stop.start() if stop else len(text)
        closing = _BARS.search(text, at, end)
        spaced = not text[found.start() - 1 : found.start()].strip(" \n|>")
        if not closing and spaced and not in_a_row and (tight or not text[at:].partition("\n")[0].strip()):
            # It may run over several paragraphs, unless the next bars plainly open another.
            closing = _BARS.search(text, at)
            closing = None if closing and re.match(r"\s\S{2,4}\w", text[closing.start() - 1 :][:6]) else closing
        if closing or (tight and spaced):
            self._secret(found.span(), closing.span() if closing else None, end)

    def _labelled(self, found: re.Match[str]) -> None:
        """After "GM note:", the rest of its brackets, cell or paragraph. On a line of its own, what is under it."""
        closed = {"(": r"(?:[^()\n]|\([^()\n]*\))*\)", "[": r"(?:[^\[\]\n]|\[[^\[\]\n]*\])*\]"}.get(found["aside"])
        if closed and (rest := re.compile(closed).match(self.text, found.end())):
            self._secret((found.start("aside"), found.end()), (rest.end() - 1, rest.end()))
            return
        before = self.text[self.text.rfind("\n", 0, found.end()) + 1 : found.end()]
        if before.lstrip("> ").startswith("#") or re.compile(r".*\n[-=]{3}").match(self.text, found.end()):
            return  # a heading, which covers its whole section
        alone = re.compile(r"\n\s*\S").match(self.text, found.end())
        end = r" ?(?<!\\)\||$" if "|" in _BARS.sub("", before) else r"\n[ \t>]*\n|\Z" if alone else _PARAGRAPHS_END
        if stop := re.compile(end, re.MULTILINE).search(self.text, (alone or found).end()):
            self._secret((found.start("label"), found.end()), (stop.start(), stop.start()))

    def fenced(self, grids: bool) -> str:
        text = self.text
        empty_cells, line, counted = _rows_with_empty_cells(text.split("\n")) if grids and "||" in text else set(), 0, 0
        for found in _INLINE.finditer(text):
            if found.start() in self.edits or found.start() + 1 in self.edits:
                continue
            if found["tag"] and (showing_of_tag(found) is Showing.SECRET or _is_a_secret_toggle(found)):
                if (closing := end_of_element(found)) or not is_a_blank(found):
                    self._secret(found.span(), closing)
            elif found["label"]:
                self._labelled(found)
            elif opening := found["paired"]:
                close = {"⟦": "⟧", ">": r"!\\?<", "[": r"(?i)\[/(spoiler|secret|gm)\]"}[opening[0]]
                if (ending := re.compile(close).search(text, found.end())) or opening[0] == "⟦":
                    self._secret(found.span(), ending.span() if ending else None)
            elif _named(found["classes"] or found["styles"] or ""):
                start, end = found.span("span" if found["span"] else "styled")
                self._secret((found.start(), start), (end, found.end()))
            elif found["bars"]:
                line, counted = line + text.count("\n", counted, found.start()), found.start()
                if line not in empty_cells or "\\" in found[0]:
                    before = text[text.rfind("\n", 0, counted) + 1 : counted]
                    self._spoiler(found, in_a_row="|" in _BARS.sub("", re.sub(r"\[\[.*?\]\]", "", before)))
        pieces, done = [], 0
        for start, (end, instead) in sorted(self.edits.items()):
            pieces += [text[done:start], instead + "\n" * text.count("\n", start, end)]
            done = max(done, end)
        return "".join([*pieces, text[done:]])


def fenced(text: str, *, grids: bool = True) -> tuple[str, list[int]]:
    """The text with `BEGIN` and `END` round each secret within it, and the lines of those that are never closed."""
    inline = _Inline(re.sub(f"[{BEGIN}{END}]", "", text))
    return inline.fenced(grids), [inline.text.count("\n", 0, at) + 1 for at in inline.unclosed[:5]]
