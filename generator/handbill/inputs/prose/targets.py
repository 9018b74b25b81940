"""The keys by which a link finds its place in a book.

They are digests, so that the target behind a link's alias is not spelt out even in a recipe.
"""

import hashlib
import re
from collections.abc import Iterator
from urllib.parse import unquote

from handbill.inputs import user_files

KEPT = "#~"  # opens the address of a link that has been given its keys
NOT_FOR_PLAYERS = "x"  # the key of a link whose alias may be a disguise, which a page number would give away


def slug(words: str) -> str:
    """Alike for Obsidian's, GitHub's and pandoc's spellings."""
    return re.sub(r"[\W_]+", "", words.casefold())


def key(note: str, place: str = "") -> str:
    return "k" + hashlib.sha256(f"{slug(note)}#{slug(place)}".encode()).hexdigest()[:10]


def note_named(file: str) -> str:
    return re.sub(r"(?i)\.(md|markdown|txt|docx|html?)$", "", user_files.name_of(file))


def _spellings(heading: str) -> Iterator[str]:
    yield heading
    if number := re.match(r"([A-Z]?\d+[a-z]?)\W+", heading):
        yield (heading := heading[number.end() :])
        yield f"room {number[1]}"
    yield re.sub(r"(?i)^the ", "", heading)


def of_a_heading(note: str, heading: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(key(within, one) for one in _spellings(heading) if slug(one) for within in (note, "")))


def of_a_name(note: str, name: str) -> tuple[str, ...]:
    return key(note, name), key("", name)


def of_a_link(target: str, from_note: str = "") -> str:
    """Its keys, best first. A note's name may be a heading in some other note."""
    file, *places = unquote(target).strip("<> ").split("#")
    note, place = note_named(file), places[-1] if places else ""
    if not note:
        return " ".join([key(from_note, place), key("", place), key(place)])
    return " ".join([key(note, place)] if place else [key(note), key("", note)])


def _is_a_disguise(words: str, target: str) -> bool:
    said, named = ({word[:4] for word in re.findall(r"[^\W_]{3,}|\d+", one.casefold())} for one in (words, target))
    return not said & named - {"the"}


def keyed(words: str, target: str, is_wiki: bool) -> str:
    """A link with an alias, as Markdown that keeps its keys and not its target."""
    if target.startswith("#") and not is_wiki:
        return f"[{words}]({target})"
    target = re.sub(r"""\s+["'].*|\\$""", "", target) if not is_wiki else target.removesuffix("\\")
    disguised = (is_wiki or "#" not in target) and _is_a_disguise(words, unquote(target))
    return f"[{words}]({KEPT}{'-'.join([NOT_FOR_PLAYERS] * disguised + of_a_link(target).split())})"
