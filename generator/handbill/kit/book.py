"""What a sheet that is a whole book hands to the binder."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple


class Chapter(NamedTuple):
    anchor: str
    title: str
    layout: str
    data: object
    credit: str = ""
    group: str = ""  # that the contents list it under
    faces: bool = False  # whether it starts on a left-hand page, if it has more than one
    is_listed: bool = True


class Named(NamedTuple):
    """Something that gets its page wherever it is mentioned, and a line in the index."""

    term: str
    anchor: str
    home: str  # the anchor of the chapter or box that tells of it, where it needs no page
    is_local: bool = False  # whether its name is too common a word to look for anywhere else


class Passage(NamedTuple):
    heading: str
    lines: tuple[str, ...]


class Entry(NamedTuple):
    """One thing in plain prose, with no layout."""

    id: str
    kind: str
    name: str
    passages: tuple[Passage, ...]
    within: str = ""  # the id of a person's place or faction
    figures: tuple[Passage, ...] = ()  # stat lines and the like, which are no part of its prose
    pictures: tuple[str, ...] = ()  # the anchors of the chapters whose charts show it

    @property
    def text(self) -> str:
        return "\n".join(line for passage in self.passages for line in passage.lines)


class Book(NamedTuple):
    title: str
    subtitle: str
    cover: Chapter  # whose chart is its picture
    chapters: Sequence[Chapter]
    names: Mapping[str, Named]  # by each way of writing them
    filler: Chapter  # for a page that would be blank
    notes: Callable[[], Sequence[Entry]]  # the first is about all of it
    is_brief: bool = False  # so that it needs no contents, index or credits


def finder(names: Iterable[str]) -> re.Pattern[str]:
    """It finds the longest, as its first group, and takes in a possessive."""
    choices = "|".join(map(re.escape, sorted(names, key=lambda name: (-len(name), name))))
    return re.compile(rf"(?<![\w-])({choices or '(?!)'})(?:’s)?(?![\w-])")
