"""A paragraph as atoms: the pieces between which a line might break."""

import re
from collections.abc import Callable, Iterable, Iterator
from enum import IntEnum
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple

from handbill.page.items import Item
from handbill.typeset.book.hyphens import SOFT_HYPHEN, divisions
from handbill.typeset.box import Insert
from handbill.typeset.fonts import Fonts, clusters

_TOKEN = re.compile(r"[^ \n\xa0]+[ \xa0]?|[ \n\xa0]")
# After a hyphen or a slash between words, a long dash, a space of no width, or a Chinese or Japanese letter.
_PARTS = re.compile(
    r"(?<=\w\w[-/])(?=[^\W\d]{2})|(?<=[^\W\d][–…])(?=\w)|(?<=.[—\u200b])(?=\w)|(?<=[ぁ-ヿ一-鿿、。])(?=[ぁ-ヿ一-鿿])"
)


class After(IntEnum):
    """What follows an atom."""

    JOINED = 0
    SPACE = 1
    TIE = 2  # a space that does not break
    HYPHEN = 3  # one is put there if the line ends
    OPENING = 4  # the line may end with nothing added
    LAST_RESORT = 5
    LINE_END = 6


class Look(NamedTuple):
    font: str
    size: float
    fill: str = "black"
    rise: float = 0
    line: str = ""  # "under" or "through"
    link: str = ""


class Thing(NamedTuple):
    """Something that is set among words. It is painted at `(x, baseline, width)`."""

    width: float
    paint: Callable[[float, float, float], list[Item]]
    fills: bool = False  # whether it shares what is left of a line that it ends
    insert: Insert | None = None


class Atom(NamedTuple):
    text: str
    look: Look
    width: float
    after: After = After.JOINED
    gap: float = 0
    thing: Thing | None = None


class Run(NamedTuple):
    content: str | Thing
    look: Look


def _syllables(word: str, look: Look, fonts: Fonts, language: str) -> Iterator[Atom]:
    """Soft hyphens that were typed stand in for the dictionary's."""
    whole = word.replace(SOFT_HYPHEN, "")
    if whole != word:
        cuts = [at for at in accumulate(map(len, word.split(SOFT_HYPHEN))) if 0 < at < len(whole)]
    else:
        cuts = divisions(word, language) if language else []
    if not cuts:
        yield Atom(whole, look, fonts.width(whole, look.font, look.size), After.OPENING)
        return
    letters = fonts.shape(whole, look.font)
    reach = dict(
        zip(accumulate(len(one.text) for one in letters), accumulate(one.advance for one in letters), strict=True)
    )
    reach[0] = 0
    for start, end in pairwise(sorted({0, *(cut for cut in cuts if cut in reach), len(whole)})):
        after = After.HYPHEN if end < len(whole) else After.OPENING
        yield Atom(whole[start:end], look, (reach[end] - reach[start]) * look.size, after)


@lru_cache(maxsize=30_000)
def _of_a_token(token: str, look: Look, fonts: Fonts, language: str) -> tuple[Atom, ...]:
    """A word, with any space after it."""
    after = {" ": After.SPACE, "\xa0": After.TIE, "\n": After.LINE_END}.get(token[-1], After.JOINED)
    *atoms, last = (
        atom for part in _PARTS.split(token.rstrip(" \xa0\n")) for atom in _syllables(part, look, fonts, language)
    )
    gap = fonts.width(" ", look.font, look.size) if after in (After.SPACE, After.TIE) else 0
    return (*atoms, last._replace(after=after, gap=gap))


def _shows(atom: Atom) -> bool:
    return bool(atom.text or atom.width)


def atoms_of(runs: Iterable[Run], fonts: Fonts, language: str) -> list[Atom]:
    """With no `language`, words are divided only at soft hyphens. Spaces are never doubled, nor start a line."""
    atoms: list[Atom] = []
    for content, look in runs:
        if isinstance(content, Thing):
            atoms.append(Atom("", look, content.width, thing=content))
            continue
        for token in _TOKEN.findall(content.replace(" – ", "\xa0– ").replace(" — ", "\xa0— ")):
            found = _of_a_token(token, look, fonts, language)
            if token == "\n" and atoms and atoms[-1].after is not After.LINE_END:
                atoms[-1] = atoms[-1]._replace(after=After.LINE_END, gap=0)
            elif token != " " or (atoms and atoms[-1].after is After.JOINED and any(map(_shows, atoms[-3:]))):
                atoms += found
    while atoms and not (atoms[-1].text or atoms[-1].thing):
        atoms.pop()
    return [*atoms[:-1], atoms[-1]._replace(after=After.LINE_END, gap=0)] if atoms else []


def unbroken(atoms: Iterable[Atom], ends: Iterable[After]) -> Iterator[list[Atom]]:
    """The stretches between breaks of these kinds."""
    stretch, ends = [], frozenset(ends)
    for atom in atoms:
        stretch.append(atom)
        if atom.after in ends:
            yield stretch
            stretch = []


def fitting(atoms: list[Atom], width: float, fonts: Fonts) -> list[Atom]:
    """What is too long for any line may break between its letters."""
    made: list[Atom] = []
    for stretch in unbroken(atoms, set(After) - {After.JOINED}):
        if sum([atom.width for atom in stretch]) + stretch[-1].look.size / 3 <= width:
            made += stretch
            continue
        for atom in stretch:
            letters = [atom._replace(text=one, width=fonts.width(one, *atom.look[:2])) for one in clusters(atom.text)]
            made += (one._replace(after=After.LAST_RESORT, gap=0) for one in letters or [atom])
        made[-1] = made[-1]._replace(after=stretch[-1].after, gap=stretch[-1].gap)
    return made
