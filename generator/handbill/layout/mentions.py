"""A book's names, found in a rendered layout: each gets its page, a link, and a line in the index."""

import re
from collections.abc import Iterator, Mapping
from functools import cached_property
from xml.etree.ElementTree import Element, SubElement

from handbill.kit.book import Named, finder
from handbill.page.items import Link, Page, Tag, Text, walk
from handbill.typeset.fonts import Fonts
from handbill.typeset.nodes import STYLED

_NOT_PROSE = ("head", "foot", "heading", "header", "band")
_OF_WORDS = ("font", "size", "leading", "fill", "align")


class Mentions:
    def __init__(self, names: Mapping[str, Named], chapter: str) -> None:
        self._names, self._chapter = names, chapter

    @cached_property
    def _finder(self) -> re.Pattern[str]:
        return finder(name for name, one in self._names.items() if not one.is_local or one.home == self._chapter)

    def mark(self, element: Element, within: frozenset[str] = frozenset(), size: str = "body") -> None:
        """`within` are the anchors of the boxes that hold it."""
        within |= {self._chapter, *element.get("anchor", "").split()}
        size = element.get("size", "table") if element.tag == "table" else size
        if element.tag in _NOT_PROSE or "level" in element.attrib or element.get("role") == "quotation":
            return
        is_a_cell = element.tag == "td" and all(child.tag in (*STYLED, "br") for child in element)
        if element.tag not in ("paragraph", "text") and not is_a_cell:
            for child in element:
                self.mark(child, within, size)
            return
        named = [self._names[found[1]] for found in self._finder.finditer(" ".join(element.itertext()))]
        if any(one.home not in within or "shrink" not in element.attrib for one in named):
            self._in_words(_as_text(element, size), within, set(), "")

    def _in_words(self, element: Element, within: frozenset[str], paged: set[str], before: str) -> str:
        """Gives all the words so far. A page is given once in a paragraph."""
        children, text = list(element), element.text
        del element[:]
        element.text = ""
        before = self._append(element, text or "", within, paged, before)
        for child in children:
            element.append(child)
            tail, child.tail = child.tail, ""
            before = self._in_words(child, within, paged, before) if child.tag in STYLED else before
            before = self._append(element, tail or "", within, paged, before)
        return before

    def _append(self, element: Element, text: str, within: frozenset[str], paged: set[str], before: str) -> str:
        at = 0
        for found in self._finder.finditer(text):
            one, so_far = self._names[found[1]], before + text[: found.start()]
            _write(element, text[at : found.start()])
            at = found.end()
            if one.home in within:
                SubElement(element, "mark", term=one.term, level="1", anchor=one.anchor * (one.anchor != one.home))
                _write(element, found[0])
                continue
            SubElement(element, "mark", term=one.term)
            link = SubElement(element, "a", link=one.anchor)
            link.text = found[0]
            if one.home not in paged:
                paged.add(one.home)
                is_in_brackets, shares = so_far.count("(") > so_far.count(")"), text[at : at + 2] == " ("
                link.text += ",\xa0" if is_in_brackets else "\xa0"
                number = SubElement(link, "page", of=one.anchor)
                number.text = "p.\xa0#" if is_in_brackets else "(p.\xa0#," if shares else "(p.\xa0#)"
                _write(element, " " * (shares and not is_in_brackets))
                at += 2 * (shares and not is_in_brackets)
        _write(element, text[at:])
        return before + text

    def _on_figures(self, page: Page, fonts: Fonts) -> Iterator[Link]:
        figures = ((item, at) for item, at in walk(page.items) if isinstance(item, Tag) and item.role == "figure")
        for item, matrix in (one for figure, at in figures for one in walk(figure.items, at)):
            if isinstance(item, Text) and len(item.spots) == 1 and not item.spots[0].degrees:
                (x, y, _), found = item.spots[0], self._finder.search(item.words)
                if found and (one := self._names[found[1]]).home != self._chapter:
                    wide = fonts.width(item.words, item.font, item.size)
                    yield Link(
                        one.anchor, matrix.box_round([(x, y - item.size * 0.8), (x + wide, y + item.size * 0.2)])
                    )

    def linked(self, page: Page, fonts: Fonts) -> Page:
        """With a link on each name that is lettered on a map."""
        return page._replace(items=(*page.items, *dict.fromkeys(self._on_figures(page, fonts))))


def _write(element: Element, words: str) -> None:
    if len(element):
        element[-1].tail = (element[-1].tail or "") + words
    else:
        element.text = (element.text or "") + words


def _as_text(element: Element, size: str) -> Element:
    """Only a `text` can hold links."""
    if element.tag == "text":
        return element
    element.attrib.pop("shrink", None)
    if element.tag == "paragraph":
        element.tag = "text"
        element.attrib.setdefault("leading", "1.22")
        return element
    own = {key: element.attrib.pop(key) for key in _OF_WORDS if key in element.attrib}
    text = Element("text", {"size": size, "leading": "1.22"} | own)
    text.text, element.text = element.text, ""
    text.extend(element)
    element[:] = [text]
    return text
