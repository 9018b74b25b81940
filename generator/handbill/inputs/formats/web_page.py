"""A web page as Markdown, with only what a browser would show."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from html.parser import HTMLParser
from itertools import count, product

from handbill.inputs.formats import grids_out
from handbill.inputs.formats.blocks import MOST_COLUMNS, Cell, Span, check_size, struck_out, styled_cell
from handbill.inputs.formats.markup import STRUCK
from handbill.inputs.formats.workbooks.worksheet import MOST_CELLS, Merge, Worksheet, too_wide
from handbill.inputs.secrecy import marks
from handbill.inputs.secrecy.html import Showing, names_of, showing_of, undisplayed_selectors
from handbill.inputs.secrecy.rule import heads_a_secret, names_a_secret

_DEEPEST = 100
_EMPTY = {"area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track", "wbr"}
_HEADINGS = {f"h{level}" for level in range(1, 7)}
_BLOCKS = {"html", "body", "main", "article", "section", "aside", "header", "footer", "div", "center", "form", "nav"}
_BLOCKS |= {"p", "pre", "blockquote", "ul", "ol", "li", "dl", "dt", "dd", "figure", "figcaption", "details", "summary"}
_BLOCKS |= {"table", "caption", "thead", "tbody", "tfoot", "tr", "td", "th", "hr", *_HEADINGS}
# A tag that ends others which were left open, and the tags that it does not look past.
_ENDS = {
    **dict.fromkeys(("td", "th"), ({"td", "th"}, {"tr", "table"})),
    **dict.fromkeys(("tbody", "thead", "tfoot"), ({"tbody", "thead", "tfoot", "caption", "colgroup"}, {"table"})),
    **dict.fromkeys(("dt", "dd"), ({"dt", "dd"}, {"dl"})),
    "tr": ({"tr", "caption", "colgroup"}, {"table"}),
    "li": ({"li"}, {"ul", "ol"}),
    "body": ({"head"}, set()),
}


@dataclass
class Element:
    tag: str
    attributes: dict[str, str | None] = field(default_factory=dict)
    showing: Showing = Showing.OPEN
    children: list["Element | str"] = field(default_factory=list)
    has_blocks: bool = False

    def number(self, name: str, usual: int = 1) -> int:
        typed = self.attributes.get(name) or ""
        return int(typed) if re.fullmatch(r"[0-9]{1,6}", typed) else usual

    def shown(self) -> Iterator["Element | str"]:
        return (child for child in self.children if isinstance(child, str) or child.showing is not Showing.UNSEEN)

    def below(self, *tags: str) -> Iterator[tuple["Element", bool]]:
        """The nearest with these tags, and whether each is secret."""
        for child in self.shown():
            if isinstance(child, Element):
                inside = [(child, False)] if child.tag in tags else child.below(*tags)
                yield from ((found, secret or child.showing is Showing.SECRET) for found, secret in inside)


class _Tree(HTMLParser):
    def __init__(self, html: str) -> None:
        super().__init__()
        self.undisplayed, self.open = undisplayed_selectors(html), [Element("html")]
        self.feed(re.sub(r"<!\[[^<>]*>", "", html).replace("<![", "&lt;![") + " ")

    def _close(self, tags: set[str], barriers: set[str]) -> None:
        for at in range(len(self.open) - 1, 0, -1):
            if self.open[at].tag in tags:
                del self.open[at:]
            if at >= len(self.open) or self.open[at].tag in barriers:
                return

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._close(*_ENDS.get(tag, ({"p", "head"} if tag in _BLOCKS else set(), _BLOCKS)))
        around = [names_of(one.tag, one.attributes) for one in self.open] if self.undisplayed else []
        element = Element(tag, dict(attrs), showing_of(tag, dict(attrs), self.undisplayed, around))
        # Google Docs saves a comment as a mark in the text, and a <div> at the foot.
        if comment := re.fullmatch(r"cmnt(_ref)?\d+", element.attributes.get("id") or ""):
            holders = [] if comment[1] else [one for one in self.open if one.tag == "div"]
            (holders or [element])[-1].showing = Showing.UNSEEN
        self.open[-1].children.append(element)
        for outer in self.open if tag in _BLOCKS else ():
            outer.has_blocks = True
        if len(self.open) > _DEEPEST:
            raise RecursionError
        if tag not in _EMPTY:
            self.open.append(element)

    def handle_endtag(self, tag: str) -> None:
        if tag == self.open[-1].tag == "summary" and heads_a_secret(_words(self.open[-1]).text):
            toggle = self.open[-2]
            toggle.showing = Showing.SECRET if toggle.showing is Showing.OPEN else toggle.showing
        self._close({tag}, {"table"} if tag in _BLOCKS else _BLOCKS)

    def handle_data(self, data: str) -> None:
        self.open[-1].children.append(data)


def _spans(node: Element | str, style: Span, kept_as_typed: bool = False) -> Iterator[Span]:
    if isinstance(node, str):
        yield style._replace(text=node if kept_as_typed else re.sub(r"\s+", " ", node))
        return
    css = node.attributes.get("style") or ""
    bold = node.tag in ("b", "strong") and not re.search(r"font-weight: ?(normal|400)", css)
    bold = style.bold or bold or bool(re.search(r"font-weight: ?(bold|[6-9]00)", css))
    italic = style.italic or node.tag in ("i", "em", "cite") or bool(re.search("font-style: ?italic", css))
    typed = kept_as_typed or node.tag == "pre"
    inside = [span for child in node.shown() for span in _spans(child, Span("", bold, italic), typed)]
    if (node.tag in STRUCK or "line-through" in css) and any(span.text.strip() for span in inside):
        inside = struck_out(inside)
    edge = [Span("\n")] * (node.tag in _BLOCKS or node.tag == "br")
    if node.showing is Showing.SECRET and any(span.text.strip() for span in inside):
        inside = [Span(" "), *marks.marked_cell(styled_cell(inside)).lined(), Span(" ")]
    yield from [*edge, *inside, *edge]


def _words(*nodes: Element | str) -> Cell:
    return styled_cell(span for node in nodes for span in _spans(node, Span("")))


def _table(name: str, table: Element) -> str:
    sheet, taken = Worksheet(""), set[tuple[int, int]]()
    rows = list(table.below("tr"))
    check_size(name, len(rows))
    for top, (row, secret) in enumerate(rows, 1):
        free = (column for column in count(1) if (top, column) not in taken)
        for (cell, _), left in zip(row.below("td", "th"), free, strict=False):
            bottom = min(top + max(1, cell.number("rowspan")) - 1, len(rows))
            right = left + min(max(1, cell.number("colspan")), MOST_COLUMNS) - 1
            taken.update(product(range(top, bottom + 1), range(left, right + 1)))
            if len(taken) > MOST_CELLS:
                raise too_wide(name)
            sheet.merges += [Merge(top, left, bottom, right)] * ((top, left) != (bottom, right))
            if (words := _words(cell)).spans:
                sheet.cells[top, left] = marks.marked_cell(words) if secret else words
    grid = [list(map(grids_out.marked_up, row.cells)) for row in sheet.rows(name)]
    captions = [f"###### {grids_out.literal(_words(caption).text)}\n\n" for caption, _ in table.below("caption")]
    return "".join(captions) + grids_out.markdown_table(grid) if grid else ""


def _items(name: str, listing: Element) -> Iterator[str]:
    number = listing.number("start")
    for item, secret in listing.below("li"):
        number = item.number("value", number)
        bullet = f"{number}. " if listing.tag == "ol" else "- "
        nested = any(item.below("ul", "ol", "table"))
        if nested and not secret:
            words = "\n".join(_blocks(name, item))
        else:
            words = grids_out.marked_up(marks.marked_cell(_words(item)) if secret else _words(item))
        yield bullet + words.replace("\n", "\n" + " " * len(bullet))
        number += 1


def _only_lays_out(table: Element) -> bool:
    """As one that holds others does, unless it has a secret column to be found."""
    cells = (cell for row, _ in table.below("tr") for cell, _ in row.below("td", "th"))
    return any(table.below("table")) and not any(names_a_secret(_words(cell).text) for cell in cells)


def _block(name: str, element: Element) -> Iterator[str]:
    if element.tag in _HEADINGS:
        yield f"{'#' * int(element.tag[1])} {grids_out.literal(_words(element).text)}"
    elif element.tag in ("ul", "ol") and any(element.below("li")):
        yield "\n".join(_items(name, element))
    elif element.tag == "table" and not _only_lays_out(element):
        yield _table(name, element)
    elif element.tag == "pre":
        yield "".join(span.text for span in _spans(element, Span(""))).strip("\n")
    elif element.tag == "blockquote":
        yield "> " + "\n\n".join(_blocks(name, element)).replace("\n", "\n> ")
    elif element.tag != "nav":
        yield from _blocks(name, element)


def _blocks(name: str, parent: Element) -> Iterator[str]:
    inline: list[Element | str] = []
    for child in (*parent.shown(), Element("p")):
        if isinstance(child, str) or not (child.tag in _BLOCKS or child.has_blocks):
            inline.append(child)
            continue
        if (words := _words(*inline)).spans:
            yield "  \n".join(map(grids_out.marked_up, words.lines()))
        inline, secret = [], child.showing is Showing.SECRET
        if child.children:
            yield from ["::: secret"] * secret + list(filter(None, _block(name, child))) + [":::"] * secret


def is_web_page(text: str) -> bool:
    opening = re.sub(r"\A\s*(<\?xml[^<>]*>\s*|<!--[^<>]*>\s*)*", "", text[:5000])
    if re.match(r"(?i)<(!doctype html|html|head|body|meta)\b", opening):
        return True
    # Markdown may open with a tag too.
    is_markdown = re.search(r"(?m)^(#+ |\||\\(page|column))|\*\*\w", text)
    return bool(re.match(r"(?i)<(table|div|p|h\d|[ou]l)\b", opening)) and not is_markdown


def parsed(html: str) -> Element:
    """Raises `RecursionError` if it nests absurdly."""
    return _Tree(html).open[0]


def written(name: str, page: Element) -> str:
    return "\n\n".join(_blocks(name, page)) + "\n"


def as_markdown(name: str, html: str) -> str:
    return written(name, parsed(html))
