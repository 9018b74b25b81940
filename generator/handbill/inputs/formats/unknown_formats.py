"""Text in a format that Handbill does not read. Taken for a list, it would make a table of its own lines."""

import re
from pathlib import PurePath

_SUFFIXES = {
    "a script": "js mjs ts py rb lua php sh ps1 java cs c cpp go rs",
    "a style sheet": "css",
    "a database dump": "sql",
    "a settings file": "toml ini cfg",
    "LaTeX": "tex",
}
_OPENINGS = {
    "RTF": r"\{\\rtf",
    "XML": r"<\?xml|<([a-zA-Z][\w:-]*)[^<>]*>\s*<[a-zA-Z][\s\S]*</\1>\s*$",
    "LaTeX": r"(?:%.*\n\s*)*\\(documentclass|begin\{|section|usepackage)",
    "a database dump": r"(?:--.*\n\s*)*(?i:create table|insert into|drop table) \S+ *[(;vV]",
    "a script": r"#!/|<\?php",
    "PostScript": "%!PS",
}
_WIKI = re.compile(r"^\{\| *(?:class|style|border|$)[\s\S]{0,2000}^\|-", re.MULTILINE)
_CODE = re.compile(
    r"\s*+(?:(?:var|let|const|function|def|class|import|from|return|export|local) [\w{*$].*[;:{(\[,)]"
    r"|.*\S ?[{\[]|[\])}]+[,;]?|.*[)\]}\"'];|[\w$.]+ ?= ?[\"'\[{(].*|[\w\"']+: [\"'\d\[].*,|\[\[[\w.]+\]\])\s*"
)


def unknown_format(name: str, text: str, has_a_table: bool) -> str:
    """What it is, if it is plainly not for Handbill. A wiki's table passes for one in Markdown."""
    if _WIKI.search(text[:20_000]):
        return "a wiki’s markup"
    if has_a_table:
        return ""
    suffix, text = PurePath(name).suffix.lower()[1:], text.strip()
    kinds = [kind for kind, suffixes in _SUFFIXES.items() if suffix in suffixes.split()]
    kinds += [kind for kind, opening in _OPENINGS.items() if re.match(opening, text) and suffix != "md"]
    lines = [line[:300] for line in text[:20_000].split("\n") if line.strip()]
    code = sum(bool(_CODE.fullmatch(line)) and not line.startswith("[[") for line in lines)
    kinds += ["a script or a settings file"] * (code > 1 and code * 5 > len(lines) * 2 and suffix != "md")
    return next(iter(kinds), "")
