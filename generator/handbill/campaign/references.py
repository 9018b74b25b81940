"""Where things are in a bound book: the places that links lead to, its headings, and its index."""

import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from typing import NamedTuple

from handbill.inputs.prose import targets
from handbill.page.items import Anchor


class Place(NamedTuple):
    link: str
    page: int  # 0 if there is only the one


class References:
    """What one text asks while it is set. It is set again if the answers change."""

    def __init__(self, places: Mapping[str, Place], for_players: bool, digits: int = 0) -> None:
        self._places, self._for_players = places, for_players
        self.digits = digits  # if it is not 0, each number must take the room of so many
        self.asked: dict[str, Place | None] = {}
        self.missing: dict[str, None] = {}  # what to say of each link that leads nowhere

    def find(self, keys: str, if_missing: str = "") -> Place | None:
        allowed = [] if self._for_players and targets.NOT_FOR_PLAYERS in keys.split() else keys.split()
        place = self.asked[keys] = next(filter(None, map(self._places.get, allowed)), None)
        if if_missing and not (place or self._for_players):
            self.missing[f"{if_missing}, so that link has no page number. Check its spelling."] = None
        return place

    def holds_for(self, places: Mapping[str, Place], digits: int) -> bool:
        again = References(places, self._for_players)
        same_room = digits == self.digits or not any(self.asked.values())
        return same_room and all(again.find(keys) == place for keys, place in self.asked.items())


class Heading(NamedTuple):
    words: str
    depth: int  # from 0, with no step missed
    page: int
    link: str
    y: float


def outline(anchors: Iterable[tuple[int, Anchor]]) -> Iterator[Heading]:
    """Of one part's anchors, each with its page. Only a top heading has a depth of 0."""
    levels: list[int] = []
    for page, anchor in anchors:
        if anchor.heading:
            levels = [*(level for level in levels if 1 < level < anchor.level), anchor.level]
            yield Heading(anchor.heading, len(levels) * (anchor.level > 1), page, str(page), anchor.y)


class Term(NamedTuple):
    words: str
    pages: tuple[tuple[int, int], ...]  # the first and last of each run
    chief: tuple[int, ...] = ()  # the first of any run where it is told of, and not only mentioned


def _filed_under(term: str) -> str:
    letters = unicodedata.normalize("NFKD", term.casefold().removeprefix("the "))
    return "".join(letter for letter in letters if letter.isalnum() or letter == " ") or term


def index(anchors: Iterable[tuple[int, Anchor]]) -> list[tuple[str, list[Term]]]:
    """The terms under each letter. Spellings that differ only in their capitals are one."""
    found: dict[str, tuple[str, dict[int, bool]]] = {}
    for page, anchor in anchors:
        if anchor.term:
            pages = found.setdefault(anchor.term.casefold().removeprefix("the "), (anchor.term, {}))[1]
            pages[page] = pages.get(page, False) or (anchor.level > 0 and not anchor.heading)
    terms = []
    for words, pages in sorted(found.values(), key=lambda one: _filed_under(one[0])):
        firsts, lasts = (sorted(page for page in pages if pages.get(page + step) != pages[page]) for step in (-1, 1))
        terms.append(Term(words, tuple(zip(firsts, lasts, strict=True)), tuple(filter(pages.get, firsts))))
    letters = groupby(terms, lambda term: first.upper() if (first := _filed_under(term.words)[0]).isalpha() else "#")
    return [(letter, list(some)) for letter, some in letters]
