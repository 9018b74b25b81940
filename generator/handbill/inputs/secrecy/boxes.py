"""The secrets that take whole lines: callouts, fenced blocks and sections."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, islice
from typing import NamedTuple

from handbill.inputs.secrecy.fences import BEGIN, END, MARGIN, is_named_secret
from handbill.inputs.secrecy.rule import heads_a_secret, may_name_a_secret

_CALLOUT = re.compile(r"\[! ?([^\]]*)\][-+]?(.*)")
_CONTAINER = re.compile(r"(?::{3,}|\{\{(?!.*\}\}))[ \t]*(\{[^{}]*\}|[^\s{}:\[]+)(.*)")
_ADMONITION = re.compile(r"(```+|~~~+) ?(?:ad-)?([\w-]+)(.*)")
_INDENTED = re.compile(r"(?:!!!|\?\?\?\+?) +([\w-]+)(.*)")
_HEADING = re.compile(r"(#{1,6})[ \t\xa0]*(.*)")
_STARTS_A_BLOCK = re.compile(r"#{1,6} |[-*+] |\d{1,9}[.)] |```|~~~|([-*_])( ?\1){2,} *$")
_TAGGED_HEADING = re.compile(r"(?i)<h([1-6])\b[^<>]*>(.*?)</h\1>.*")
_CLASSES = re.compile(r"\{:? ?[#.][^{}]*\}$")
_OPENING, _CLOSING = (
    re.compile(r"(?::{3,} *[^\s:]|\{\{(?!.*\}\})|<div\b(?!.*</div>))"),
    re.compile(r":{3,}|\}\}|</div>"),
)
_LONGEST_BOX = 200  # lines, above a heading that is inside it


class Box(NamedTuple):
    """Whole lines that are secret, counted from 0."""

    first: int
    last: int
    title: str
    quotes: int  # how many open quotations stand round it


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
    line = re.sub(r"^(?: {0,3}> ?)+", "", lines[at])
    if (found := _HEADING.fullmatch(line.strip())) and re.match(r" {0,3}#+(\s|[A-Z][^\W\d]*( |$))", line):
        return len(found[1]), found[2]
    if found := _TAGGED_HEADING.fullmatch(line.strip()):
        return int(found[1]), re.sub("<[^<>]*>", "", found[2])
    under = lines[at + 1].strip() if at + 1 < len(lines) else ""
    if lines[at].strip() and re.fullmatch("={3,}|-{3,}", under) and not (at and lines[at - 1].strip()):
        return 1 + under.startswith("-"), lines[at]
    return None


def _nesting(line: str) -> int:
    return -1 if _CLOSING.fullmatch(rest := _split(line)[1]) else bool(_OPENING.match(rest))


def _is_in_a_box(lines: Sequence[str], at: int) -> bool:
    above = lines[max(0, at - _LONGEST_BOX) : at]
    return any(depth > 0 for depth in accumulate(map(_nesting, reversed(above))))


def _end_of_section(lines: Sequence[str], first: int, level: int) -> int:
    """It ends with the quotation or box that it is in, unless that holds the heading alone."""
    quotes, boxed = _split(lines[first])[0].count(">"), _is_in_a_box(lines, first)
    end = _end_of_callout(lines, first) if quotes else len(lines) - 1
    fenced, depth, has_words = False, 0, False
    for at in range(first + 1, end + 1):
        margin, rest = _split(lines[at])
        fenced ^= lines[at].lstrip().startswith(("```", "~~~"))
        heading = None if fenced or depth or margin.count(">") > quotes else _heading_at(lines, at)
        depth += 0 if fenced else _nesting(lines[at])
        if (heading and heading[0] <= level) or (depth < 0 and boxed and has_words):
            return at - 1
        boxed, depth, has_words = boxed and depth >= 0, max(0, depth), has_words or bool(rest)
    return end


def _is_classed_secret(line: str) -> bool:
    return bool((classes := _CLASSES.search(line.rstrip())) and is_named_secret(classes[0]))


def _titled_fence(lines: list[str], at: int) -> str:
    """The title that an admonition gives on its next line."""
    found = re.match(r"title: *(.*)", _split(lines[at + 1])[1]) if at + 1 < len(lines) else None
    return found[1] if found else ""


def _emptied(line: str) -> str:
    """It keeps its margin, and the ends of any other secret that crosses it."""
    return _split(line)[0] + "".join(re.findall(f"[{BEGIN}{END}]", line))


def _title(typed: str) -> str:
    return re.sub(f"[{BEGIN}{END}]", "", typed).strip(' :[]"')


def _box_at(lines: list[str], at: int) -> Box | None:
    """The lines that open and close it are emptied."""
    margin, rest = _split(lines[at])
    quotes = margin.count(">")
    if _CLASSES.fullmatch(rest) and _is_classed_secret(rest):  # it marks the block above it
        first = next((n + 1 for n in reversed(range(at - 1)) if not lines[n].strip()), 0)
        heading, lines[at] = _heading_at(lines, first), _emptied(lines[at])
        return Box(first, max(at, _end_of_section(lines, first, heading[0]) if heading else 0), "", 0)
    if quotes and (found := _CALLOUT.match(rest)):
        if not (is_named_secret(found[1]) or heads_a_secret(found[2])):
            return None
        last, lines[at] = _end_of_callout(lines, at), _emptied(lines[at])
        return Box(at, last, _title(found[2]), quotes - 1)
    if (found := _CONTAINER.match(rest)) and (is_named_secret(found[1]) or heads_a_secret(found[2])):
        end, title = _end_of_container(lines, at, rest[0]), found[2]
    elif (found := _ADMONITION.match(rest)) and (is_named_secret(found[2]) or heads_a_secret(_titled_fence(lines, at))):
        closings = (n for n in range(at + 1, len(lines)) if re.fullmatch(f"{found[1]}+", _split(lines[n])[1]))
        end, title = next(closings, None), _titled_fence(lines, at) or found[3]
        if _titled_fence(lines, at):
            lines[at + 1] = _emptied(lines[at + 1])
    elif (found := _INDENTED.match(rest)) and (is_named_secret(found[1]) or heads_a_secret(_title(found[2]))):
        outside = (n for n in range(at + 1, len(lines)) if lines[n][: len(margin) + 1].strip())
        last, lines[at] = next(outside, len(lines)) - 1, _emptied(lines[at])
        lines[at + 1 : last + 1] = [
            margin + line[len(margin) :].removeprefix("    ") for line in lines[at + 1 : last + 1]
        ]
        return Box(at, last, _title(found[2]), quotes)
    elif (heading := _heading_at(lines, at)) and (heads_a_secret(heading[1]) or _is_classed_secret(rest)):
        last = _end_of_section(lines, at, heading[0])
        # Over a whole file, it is a title: see `is_titled_for_the_gm`.
        whole_file = last == len(lines) - 1 and not any(map(str.strip, islice(lines, at)))
        return None if whole_file and not (quotes or _is_classed_secret(rest)) else Box(at, last, "", quotes)
    else:
        return None
    lines[at] = _emptied(lines[at])
    if end is not None:
        lines[end] = _emptied(lines[end])
    return Box(at, len(lines) - 1 if end is None else end, _title(title), quotes)


def boxes_in(lines: list[str]) -> Iterator[Box]:
    """Callouts, fenced blocks and sections. One inside another is given too."""
    for at, line in enumerate(lines):
        if (may_name_a_secret(line) or "none" in line or "ad-" in line) and (box := _box_at(lines, at)):
            yield box
