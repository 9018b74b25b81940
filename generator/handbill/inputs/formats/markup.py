"""Markdown and HTML within a cell, brought down to words in bold and italics."""

import re
from functools import cache
from html.parser import HTMLParser
from typing import TYPE_CHECKING

from handbill.inputs.formats.blocks import Cell, Span, plain_cell, struck_out, styled_cell

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline

_TIMES = re.compile(r"(?<=[\d%)])\*(?=[^\W_]|\()|(?<=[^\W_])\*(?=\d|\(\d|d\d)")
STRUCK = {"s", "del", "strike"}
_BOLD, _ITALIC = {"b", "strong"}, {"i", "em", "cite"}
_BREAKS = {"br", "p", "div", "li", "ul", "ol", "tr", "td", "th", "hr", "blockquote", "section", "table"}
_BREAKS |= {f"h{level}" for level in range(1, 7)}
_SILENT = {"a", "span", "u", "s", "del", "code", "pre", "sup", "sub", "small", "big", "font", "mark", "img", "center"}
_SILENT |= {"tbody", "thead", "caption", "abbr", "figure", "article", "aside", "header", "footer", "wbr"}
_SILENT |= {"details", "summary"}


class _Words(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.spans: list[Span] = []
        self.open: list[str] = []
        self._struck_from: int | None = None

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _BREAKS:
            self._add(" " if tag in ("td", "th") else "\n")
        elif tag in STRUCK:
            self._struck_from = len(self.spans)
        elif tag in self.open:
            self.open.remove(tag)  # as in <i>this<i>, with the slash forgotten
        elif tag in _BOLD | _ITALIC:
            self.open.append(tag)
        elif tag not in _SILENT:
            # No tag of HTML's, so it is the user's own <placeholder>.
            self.handle_data(self.get_starttag_text() or "")

    def handle_endtag(self, tag: str) -> None:
        if tag in _BREAKS:
            self._add(" " if tag in ("td", "th") else "\n")
        elif tag in STRUCK and self._struck_from is not None:
            self.spans[self._struck_from :], self._struck_from = struck_out(self.spans[self._struck_from :]), None
        elif tag in self.open:
            self.open.remove(tag)

    def handle_data(self, data: str) -> None:
        self._add(data.replace("\n", " "))

    def _add(self, text: str) -> None:
        self.spans.append(Span(text, not _BOLD.isdisjoint(self.open), not _ITALIC.isdisjoint(self.open)))


def has_tags(text: str) -> bool:
    return any(tag.lower() in _BOLD | _ITALIC | _BREAKS | _SILENT for tag in re.findall(r"</?(\w+)[^<>]*>", text))


def from_html(text: str) -> Cell:
    if "<" not in text and "&" not in text:
        return plain_cell(text)
    words = _Words()
    # The parser takes `<![` for a declaration, reads the whole text again for each tag that never ends,
    # and holds back text that ends like an entity, such as D&D.
    tags, end, rest = text.replace("<![", "&lt;![").rpartition(">")
    words.feed(tags + end + rest.replace("<", "&lt;") + " ")
    words.close()
    return styled_cell(words.spans)


@cache
def markdown_parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return keeping_products(MarkdownIt("commonmark").enable(["table", "strikethrough"]))


def _times(state: "StateInline", silent: bool) -> bool:
    if not _TIMES.match(state.src, state.pos):
        return False
    state.pending += "*" * (not silent)
    state.pos += 1
    return True


def keeping_products(parser: "MarkdownIt") -> "MarkdownIt":
    """The star in `2d6*10` multiplies, and starts no italics."""
    parser.inline.ruler.before("emphasis", "times", _times)
    return parser


def from_markdown(text: str) -> Cell:
    if not re.search(r"[*_`\[<&\\~{]", text):
        return plain_cell(text)
    text = re.sub(r"`dice(?:-mod|\+|-)?: *([^`]*)`", _obsidian_dice, text)
    text = re.sub(r"!?\[\[([^\[\]]+)\]\]", _wiki_link, text)
    text = re.sub(r"\{\{[^\s{}]* ([^{}]*)\}\}", r"\1", text)  # a Homebrewery span
    return from_html(markdown_parser().renderInline(text))


def _obsidian_dice(match: re.Match[str]) -> str:
    if link := re.search(r"\[\[([^\[\]]+)\]\]", match[1]):
        return "\\[" + re.split(r"[#^/]", link[1])[-1] + "\\]"
    return match[1].partition("|")[0]


def _wiki_link(match: re.Match[str]) -> str:
    return match[1].rpartition("|")[2].rpartition("#")[2]
