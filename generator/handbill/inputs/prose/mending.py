"""Markdown as people really type it, made what a parser expects. Every line keeps its number."""

import re
from itertools import zip_longest

from handbill.inputs.formats.markdown import ODD_SPACE, cells_of

_STRAY_BREAKS = re.compile("[\v\f\x1c-\x1f\x85]")  # text from a PDF has one between its pages
_EMBED = re.compile(r"!\[\[([^\[\]|<>\n]+?)(?:\\?\|([^\[\]\n]*))?\]\]")
_MARKERS = re.compile(r"^(?:[^\S\n]*+(?:>|(?:#{1,6}|[-*+]|\d{1,9}[.)])[^\S\n]))++|^(?:[-|:]|[^\S\n])++$", re.MULTILINE)
_SPACED_PICTURE = re.compile(r"""(!\[[^\[\]\n]{0,300}\]\()([^()<>"\n]{1,300}?\.\w{3,4})(?=\)| ")""")
_BULLET = re.compile(r"^( {0,12})[•◦▪·\uf0b7][ \t]+", re.MULTILINE)  # Word's
_TIGHT_HEADING = re.compile(r"^((?:> ?){0,4}#{1,6})(?=[A-ZÀ-Þ][^\W\d]*(?: |$))", re.MULTILINE)
_WIDTHS_IN_A_RULE = re.compile(r"^(?=.*\|)(?=.*-\d+%)[-|:> \t%\d]+$", re.MULTILINE)  # Homebrewery's
_TWO_HEADERS = re.compile(r"^(\|.*+)\n(\|(?=.*\^ ?\|).*+)(?=\n\|[-|: ]+$)", re.MULTILINE)  # likewise
_HEADED_RULE = re.compile(r"^([> ]*+)((?=.*\|).*+)\n([> ]*+)((?=.*\|)(?=.*--)[-|: ]++)$", re.MULTILINE)
_GRID = re.compile(r"^\+:?-[-:+]+\+\n(?:\|.*\|\n|\+[-=:+]+\+(?:\n|\Z))+", re.MULTILINE)  # pandoc's
_VERSE = re.compile(r"(?:^\| [^|\n]*(?:\n|\Z)){2,}", re.MULTILINE)  # likewise
# What each program reads in its own way, and what stands for it here.
_SPELLINGS = {
    r"(?m)^( *)#\. ": r"\g<1>1. ",
    r"(?<=\n\n)@?={5,}(?=\n|\Z)": r"\\page",
    r"(?im)^\[\[?_?toc_?\]?\]$": "",
    r"\[\[(<%.*?%>)\]\]": r"\1",
    r"(?m)^((?:> ?|- )?\*\*[^*\n]+?) \*\*(?=\w)": r"\1** ",
    r"(?<!\\)\[(?=(?:[^\[\]]{0,99}+\[){4})": r"\\[",  # the parser would try each one as a link
}
_KEYS = r"subtitle|authors?|date|tags|keywords|category|slug|lang|language|status|modified|template|css|copyright"
_BARE_METADATA = re.compile(rf"(?i)\A\n*+(?:(?:{_KEYS}): .*\n)*+title: .+\n(?:(?:{_KEYS}):.*\n)*+(?=\s*\n|#|\Z)")
_TITLE_BLOCK = re.compile(r"\A% (.+)\n(?:% ?(.*)\n)?(?:% ?(.*)\n)?")  # pandoc's
# Obsidian and its themes put these after a picture's name. Any other alias may be a secret.
SIZE_OR_SIDE = re.compile(r"(?P<width>\d{1,4})(?:x\d{1,4})?|left|right|wide|page|cent(?:er|re)")


def _embed(found: re.Match[str]) -> str:
    asked = filter(SIZE_OR_SIDE.fullmatch, re.split(r"[\\| ]+", found[2] or ""))
    sized = (
        f"width={size['width']}" if (size := SIZE_OR_SIDE.fullmatch(one)) and size["width"] else f".{one}"
        for one in asked
    )
    return f"![](<{found[1]}>)" + (f"{{{wishes}}}" if (wishes := " ".join(sized)) else "")


def _one_header(found: re.Match[str]) -> str:
    upper, lower = ([cell.strip(" ^") for cell in row.rstrip().strip("|").split("|")] for row in found.groups())
    cells = (f"{above.strip('- ')} {below}".strip() for above, below in zip_longest(upper, lower, fillvalue=""))
    return f"\n| {' | '.join(cells)} |"


def _as_wide_as_its_rule(found: re.Match[str]) -> str:
    """Obsidian and GM Binder let a table's header be empty, or have another count of cells than its rule."""
    heads, rules = (cells_of(row) for row in (found[2], found[4]))
    if not found[2].strip("| \t") or 0 < len(heads) < len(rules):
        return f"{found[1]}| {' | '.join([*heads, *[''] * len(rules)][: len(rules)])} |\n{found[3]}{found[4]}"
    if len(heads) > len(rules) > 1 and re.fullmatch(r"\|(?!.*(\|\||\[\[)).*", found[2]):
        return f"{found[1]}{found[2]}\n{found[3]}|{'|'.join([*rules, *['---'] * len(heads)][: len(heads)])}|"
    return found[0]


def _piped(grid: re.Match[str]) -> str:
    """Its rows as a pipe table's, with blank lines to make up its length."""
    parts = [part.splitlines() for part in re.split(r"(?m)^\+[-=:+]+\+\n?", grid[0]) if part]
    rows = [[" ".join(cell) for cell in zip_longest(*map(cells_of, lines), fillvalue="")] for lines in parts] or [[]]
    rows = rows if "+=" in grid[0] or "+:=" in grid[0] else [[""] * len(rows[0]), *rows]
    lines = [f"| {' | '.join(row)} |" for row in (rows[0], ["---"] * len(rows[0]), *rows[1:])]
    return "\n".join(lines) + "\n" * (grid[0].count("\n") + 1 - len(lines))


def _headed(text: str, end: int, title: str, others: list[str]) -> str:
    """The title as a heading, unless the text starts with it already, and the rest as its strap line."""
    rest, strap = text[end:], " · ".join(filter(None, map(str.strip, others)))
    lines = [f"# {title.strip()}"] * (not re.match(rf"(?i)\s*# {re.escape(title.strip())} *\n", rest))
    lines += [f"*{strap}*"] * bool(strap)
    return "\n".join(lines) + "\n" * (text.count("\n", 0, end) + 1 - max(1, len(lines))) + rest


def _titled(text: str) -> str:
    if found := _BARE_METADATA.match(text):
        said = {key.lower(): value for key, _, value in (line.partition(":") for line in found[0].splitlines())}
        others = [said.get(key, "") for key in ("subtitle", "author", "authors", "date", "copyright")]
        return _headed(text, found.end(), said["title"], others)
    found = _TITLE_BLOCK.match(text)
    return _headed(text, found.end(), found[1], [found[2] or "", found[3] or ""]) if found else text


def mended(text: str) -> str:
    text = _STRAY_BREAKS.sub(" ", text)
    text = _MARKERS.sub(lambda marks: re.sub(ODD_SPACE, " ", marks[0]) if marks[0].strip() else marks[0], _titled(text))
    text = _SPACED_PICTURE.sub(r"\1<\2>", _EMBED.sub(_embed, text))
    text = _WIDTHS_IN_A_RULE.sub(lambda rule: re.sub(r"\d+%", "", rule[0]), text) if "%" in text else text
    text = _TWO_HEADERS.sub(_one_header, text) if "^" in text else text
    text = _HEADED_RULE.sub(_as_wide_as_its_rule, _GRID.sub(_piped, text))
    text = _VERSE.sub(lambda verse: re.sub(r"(?m)^\| (.*)", r"\1  ", verse[0]), text)
    for spelling, usual in _SPELLINGS.items():
        text = re.sub(spelling, usual, text)
    return _TIGHT_HEADING.sub(r"\1 ", _BULLET.sub(r"\1- ", text))
