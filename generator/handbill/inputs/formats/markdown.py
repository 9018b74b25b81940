"""Markdown tables, as GitHub, Obsidian and Homebrewery write them, each titled from the heading above it."""

import re
from collections.abc import Sequence
from itertools import pairwise

from handbill.inputs.formats.blocks import Block, Row, squared
from handbill.inputs.formats.markup import from_markdown, markdown_parser

_RULE = re.compile(r"^(?=.*\|)(?=.*-)[-|:> \t%\d]+$", re.MULTILINE)
_BAR = re.compile(r"(?<!\\)\|")
_BOLD_LINE = re.compile(r"(\*\*|__)(?:(?!\1).)+\1:?|Table ?[-:–—].*")
# Lines that Obsidian, Homebrewery and Jekyll put against a table, where the parser takes them for rows or prose.
_FURNITURE = re.compile(r"\^[\w-]+|\{\{[^{}]*|\}\}|\{[:.#].*\}|:+|\\(page|column)\w*|</?div[^>]*>|```\w*|`dice:.*`")
_ITEM = re.compile(r"(?:[-*+]|[0-9]{1,4}[.)]) +[^-*\s]|[-*+] \*+\w")
_CAPTION = 6 + 1  # a bold line ranks under every heading
LONGEST_NOTE = 240
# Text that was copied from a web page has these, where Markdown wants plain spaces.
ODD_SPACE = "[\xa0\u2000-\u200a\u202f\u3000]"


def has_table(text: str) -> bool:
    return "|" in text and any(_is_rule(match[0]) for match in _RULE.finditer(re.sub(ODD_SPACE, " ", text)))


def blocks(name: str, text: str, title: str = "") -> list[Block]:
    if not has_table(text):
        return []
    text = re.sub(ODD_SPACE, " ", text)
    lines = _mended(text.split("\n"))
    parser = markdown_parser()
    # Only the blocks: most cells are plain, and need no parsing.
    with parser.reset_rules():
        parser.disable(["inline", "code", "html_block"])
        tokens = parser.parse("\n".join(lines))
    found: list[Block] = []
    headings, note = {0: title}, ""
    for token, inside in pairwise(tokens):
        if token.type == "heading_open":
            level = int(token.tag[1])
            headings = {rank: words for rank, words in headings.items() if rank < level}
            headings[level], note = _title(inside.content), ""
        elif token.type == "paragraph_open":
            last = inside.content.rpartition("\n")[2].strip()
            if _BOLD_LINE.fullmatch(last) or last.startswith("[!"):
                headings[_CAPTION], note = _title(last), ""
            else:
                note = from_markdown(inside.content).text
        elif token.type == "table_open" and token.map:
            first, end = token.map
            rows = squared(name, (_row(at + 1, lines[at]) for at in range(first, end) if at != first + 1))
            *_, parent, title = ["", "", *filter(None, headings.values())]
            if rows:
                note = note if len(note) <= LONGEST_NOTE else ""
                found.append(Block(name, title, rows, parent, note, headed=rows[0].line == first + 1))
            headings.pop(_CAPTION, None)
            note = ""
    return found


def lists(text: str) -> list[list[int]]:
    """The lines of the items of each list that is long enough to roll on."""
    runs: list[list[int]] = [[]]
    for number, line in enumerate(text.split("\n"), 1):
        if _ITEM.match(line):
            runs[-1].append(number)
        elif line[:1].strip() and runs[-1]:
            runs.append([])
    return [run for run in runs if len(run) > 2]


def _is_rule(line: str) -> bool:
    return bool(_RULE.fullmatch(line)) and not re.search(r"\d", re.sub(r"\d+%", "", line))


def cells_of(line: str) -> list[str]:
    line = re.sub(r"\[\[[^\[\]]*\]\]", lambda link: _BAR.sub(r"\\|", link[0]), line.lstrip("> \t").rstrip())
    cells = _BAR.split(line.removeprefix("|"))
    return [cell.strip().replace("\\|", "|") for cell in (cells if cells[-1] else cells[:-1])]


def before_the_header(lines: Sequence[str], rule: int) -> str:
    """A bullet or a label on the header's line, which would put each heading over the wrong column."""
    header, below = lines[rule - 1], [line for line in lines[rule : rule + 9] if "|" in line]
    barred = all(line.lstrip("> \t").startswith("|") for line in below)
    wider = barred and len(cells_of(header)) > max(len(cells_of(line)) for line in below)
    return header.partition("|")[0] if wider and header.partition("|")[0].strip("> \t") else ""


def _row(number: int, line: str) -> Row:
    """Cut here, since the parser drops the cells of a row that has more than its header."""
    return Row(number, tuple(map(from_markdown, cells_of(line))))


def _mended(lines: list[str]) -> list[str]:
    """The same lines, with the slips that editors forgive put right."""
    lines = ["" if _FURNITURE.fullmatch(line.lstrip("> \t").rstrip()) else line for line in lines]
    _close_gaps(lines)
    for at, line in enumerate(lines):
        if at and _is_rule(line) and "|" in lines[at - 1]:
            if at > 2 and "|" in lines[at - 2] and not re.search(r":-|--|-:", line):
                continue  # a row of dashes
            indent = line[: len(line) - len(line.lstrip("> \t"))]
            if before := before_the_header(lines, at):
                lines[at - 1] = indent + lines[at - 1].removeprefix(before)
            lines[at] = (
                indent
                + "|-" * len(_BAR.split(lines[at - 1].lstrip("> \t").strip().removeprefix("|").removesuffix("|")))
                + "|"
            )
    return lines


def _close_gaps(lines: list[str]) -> None:
    """A blank line ends a table, and the rows below it would be lost as prose. So it becomes an empty row."""
    filled = [at for at, line in enumerate(lines) if line.strip()]
    for above, below in pairwise(filled):
        rows = all(lines[at].startswith("|") for at in (above, below))
        if rows and not any(map(_is_rule, lines[below + 1 : below + 2])):
            lines[above + 1 : below] = ["| |"] * (below - above - 1)


def _title(line: str) -> str:
    line = re.sub(r"^\[!\w+\][-+]?|\{[:#.][^{}]*\}", "", line)
    return re.sub(r"^Table ?[-:–—] *", "", from_markdown(line.strip()).text).rstrip(":")
