"""The parser: CommonMark, with what Obsidian, Homebrewery, GM Binder, pandoc and Handbill add to it.

Each addition is found by a pattern, and becomes a token named for it that holds the match.
"""

import re
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from mdit_py_plugins.footnote import footnote_plugin

from handbill.inputs.formats.markup import keeping_products
from handbill.inputs.prose.attributes import SYNTAX
from handbill.inputs.secrecy.marks import unmarked

_ATTRIBUTES = r"""(?:\s(?:"[^"<]*+"|'[^'<]*+'|[^<>])*+|/)?"""
HOLDERS = "div|section|aside|article|main|header|footer|figure|details|center"
_CONVERTED = "table|ul|ol|dl|blockquote|pre|h[1-6]"
_TAGS = (
    f"{HOLDERS}|{_CONVERTED}|b|strong|i|em|cite|u|ins|mark|s|del|strike|sup|sub|br|hr|a|img|span|font|small|big|code"
    "|kbd|abbr|q|p|li|dt|dd|tr|td|th|thead|tbody|caption|figcaption|summary|wbr|input|label|link|meta|audio|video"
    "|source|html|body|tt|time|picture"
)
_STYLES = r"""(?P<styles>(?:"[^"\n]*+"|\([^()\n]*+\)|[^\s{}"()])*+)"""
_BREAKS = r"\\(?P<command>page(?:break(?:Num)?)?|newpage|clear(?:double)?page|column(?:break)?|newcolumn)(?:\{.*\})?"
_LINES = {
    "command": rf"(?i:{_BREAKS}) *$",
    "space": r"::?[ \t]*$",
    "colons": r":{3,}+[ \t]*+(?:(?P<styles>\{[^{}]*\}|[\w-]+)(?P<title>.*?):*)?$",
    "mustache": rf"\{{\{{{_STYLES}(?!.*\}}\}})[ \t]*+(?=[^{{]|$)",
    "mustaches_end": r"\}\}[ \t]*+",
    "holder": rf"(?i:<(?P<closes>/?)(?P<tag>{HOLDERS}){_ATTRIBUTES}>)[ \t]*+",
    "injection": rf"{SYNTAX} *$",
    "admonition": r"(?:!!!|\?\?\?\+?) +(?P<styles>[\w-]+)(?P<title>.*)",
    "html": rf"(?i:<(?P<tag>{_CONVERTED}){_ATTRIBUTES}>)",
}
_INNER = r"(?P<inner>(?:[^\[\]]|\[[^\[\]]*+\])*+)"
_COUNTED = r"(?:(?P<filled>\d{1,3}) ?(?:/|of) ?)?(?P<count>\d{1,4})"
# By the sign that each starts with. What a group named `inner` matches is parsed in its turn.
_SIGNS = {
    "[": {
        "wikilink": r"\[\[(?P<target>[^\[\]\n]++)\]\]",
        "tick": r"(?<![\w\]])\[(?P<state>[ xX]|(?<=^\[)[-/>!?])\](?![(\w]|\[[^ xX])|(?<=\])\[(?P<next>[ xX])\]",
        "counter": rf"(?i:\[(?P<kind>clock|boxes|lines):? ?{_COUNTED}\](?!\())",
        "track": r"(?i:\[track: ?(?P<labels>[^\[\]]++)\](?!\())",
        "span": rf"\[{_INNER}\](?P<styles>{SYNTAX})",
        "field": r"\[(?P<inner>[\w -]{1,40}:: [^\[\]\n]*+)\](?!\()",
    },
    "^": {
        "inline_note": rf"\^\[{_INNER}\]",
        "block_name": r"(?m:(?<!\S)\^(?P<name>[A-Za-z0-9-]++) *+$)",
        "sub": r"\^\^(?P<inner>[^\s^]++)\^\^",
        "sup": r"\^(?P<inner>[-+]?[^\W_]++)\^",
    },
    "~": {"sub": r"(?<=\w)~(?P<inner>\w{1,6})~(?!~)"},
    "=": {"highlight": r"(?<!=)==(?=[^\s=])(?P<inner>(?:[^=]|=(?!=)){1,2000}+)(?<!\s)=="},
    "{": {
        "mustache": rf"\{{\{{(?=\S){_STYLES}"
        rf"(?:[ \n](?P<inner>(?:[^{{}}]|\{{\{{[^{{}}]*+\}}\}}|\{{[^{{}}]*+\}})*+))?\}}\}}",
        "critic": r"\{(?:\+\+|==)(?P<inner>[^{}]*?)(?:\+\+|==)\}",
        "attributes": rf"{SYNTAX}|\{{=\w+\}}",
    },
    "}": {"mustaches_end": r"\}\}"},
    "<": {
        "tag": rf"(?i:<(?P<closes>/?)(?P<tag>{_TAGS})(?:(?=[^<>]*=){_ATTRIBUTES}|\s*+/?)>)",
        "script": r"<%[^<>]*?%>",
    },
    "#": {"hashtag": r"(?<!\S)#(?![a-z]\d+\b)(?P<name>[a-zà-ÿ][\w/-]*+)"},
    ":": {
        "definition": r"(?m:^:{1,2}[ \t]++|^::)|(?<=[^\s:])::(?=\s)|(?<= )::(?!:) *+|(?<=\*)::",
        "pictogram": r"(?<![^\W_]):(?P<name>[a-z][a-z0-9_-]{1,40}):(?![^\W_])",
    },
    "_": {"blank": r"(?<![^\W_])_{3,}+(?![^\W_]|\*)"},
    "$": {
        "variable": r"\$\[(?P<name>[^\[\]\n]++)\](?:\([^()\n]*\))?",
        "sum": r"\$\$(?P<whole>[^$]++)\$\$"
        r"|(?<!\w)\$(?=[^\s$]++\$|[^$\n]*[\\^])(?P<part>[^\s$][^$\n]*+)(?<![\s-])\$(?!\w)",
    },
    "\\": {
        "command": rf"(?<![^\s.]){_BREAKS}(?![\w\\])",
        "latex": r"\\(?P<name>[a-zA-Z]{2,})\*?(?:\[[^\[\]]*\])?\{(?P<inner>[^{}]*+)\}"
        r"|\\(?:noindent|vfill|hfill|centering|(?:big|med|small)skip|tableofcontents|printindex)\b",
        "blank": r"(?:\\_){3,}+",
    },
}


@cache
def _patterns(sign: str) -> list[tuple[str, re.Pattern[str]]]:
    return [(name, re.compile(pattern)) for name, pattern in (_SIGNS[sign] if sign else _LINES).items()]


def _inline(state: StateInline, silent: bool) -> bool:
    for name, pattern in _patterns(sign) if (sign := state.src[state.pos]) in _SIGNS else ():
        if found := pattern.match(state.src, state.pos, state.posMax):
            if not silent and found.groupdict().get("inner") is None:
                state.push(name, "", 0).meta = {"found": found}
            elif not silent:
                state.push(name, "", 1).meta = {"found": found}
                end, (state.pos, state.posMax) = state.posMax, found.span("inner")
                state.md.inline.tokenize(state)
                state.push("span_close", "", -1)
                state.posMax = end
            state.pos = found.end()
            return True
    return False


def _line(state: StateBlock, line: int) -> str:
    return state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]]


def _end_of_element(state: StateBlock, first: int, end: int, tag: str) -> int:
    depth = 0
    for line in range(first, min(end, first + 5000)):
        depth += sum(-1 if closes else 1 for closes in re.findall(rf"(?i)<(/?){tag}\b", _line(state, line)))
        if depth <= 0:
            return line + 1
    return 0


def _marker(state: StateBlock, first: int, end: int) -> tuple[str, re.Match[str], int] | None:
    """What the line opens with, and the line after all that belongs to that."""
    if (typed := _line(state, first))[:1] not in tuple("\\:{}<!?⟦"):
        return None
    line = unmarked(typed)
    for name, pattern in _patterns(""):
        if (found := pattern.match(line)) and (line == typed or (name != "html" and not line[found.end() :])):
            last = _end_of_element(state, first, end, found["tag"]) if name == "html" else first + 1
            return (name, found, last) if last else None
    return None


def _block(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    if not (marker := _marker(state, first, end)) or silent:
        return bool(marker)
    while marker:
        name, found, last = marker
        token = state.push(name, "", 0)
        token.meta, token.map = {"found": found}, [first, last]
        if name == "html":
            token.content = state.getLines(first, last, state.blkIndent, False)
        elif name == "admonition":
            while last < end and (state.isEmpty(last) or state.sCount[last] > state.sCount[first]):
                last += 1
            state.level += 1
            state.md.block.tokenize(state, first + 1, last)
            state.level -= 1
            state.push("admonitions_end", "", 0).map = [last - 1, last]
        if name == "html" or not found.string[found.end() :]:
            state.line = last
            return True
        # The rest of the line is read as if it were the whole.
        state.bMarks[first] += state.tShift[first] + found.end()
        state.tShift[first] = 0
        marker = _marker(state, first, end)
    return any(rule(state, first, end, False) for rule in state.md.block.ruler.getRules(""))


class _Parser(MarkdownIt):
    def normalizeLink(self, url: str) -> str:
        return url

    def validateLink(self, url: str) -> bool:
        return True


@cache
def parser(quotes: tuple[str, str, str, str]) -> MarkdownIt:
    """Indented text is prose here, and never code."""
    made = _Parser("commonmark", {"html": False, "typographer": True, "maxNesting": 40, "quotes": list(quotes)})
    made.enable(["table", "smartquotes", "strikethrough"]).disable("code")
    made.inline.ruler.before("escape", "additions", _inline)
    made.block.ruler.before("table", "additions", _block, {"alt": ["paragraph", "reference", "blockquote", "list"]})
    footnote_plugin(made, inline=False, move_to_end=False, always_match_refs=True)
    return keeping_products(made)
