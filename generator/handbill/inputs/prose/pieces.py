"""Prose as articles of plain blocks."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from handbill.inputs.formats.blocks import Span
from handbill.inputs.pictures import Picture

BREAK = Span("\n")

Words = tuple[Span, ...]


class Piece(NamedTuple):
    """A heading, paragraph, item, quote, table, picture, rule or page break."""

    kind: str
    words: Words = ()
    mark: str = ""  # a heading's level, an item's number, a table's alignments, or what kind of box a quote is
    inside: tuple["Piece", ...] = ()
    rows: tuple[tuple[Words, ...], ...] = ()
    picture: Picture | None = None


class Article(NamedTuple):
    title: str
    hook: str  # a first paragraph that is all in italics
    pieces: tuple[Piece, ...]


class View(NamedTuple):
    """What one edition may read."""

    title: str  # from the front matter
    pieces: tuple[Piece, ...]
    length: int
    pictures: int


def plain(words: Words) -> str:
    return " ".join("".join(span.text for span in words).split())


def _articles(title: str, pieces: Sequence[Piece]) -> Iterator[Article]:
    tops = [at for at, piece in enumerate(pieces) if (piece.kind, piece.mark) == ("heading", "1")]
    if not tops or tops[0]:
        yield Article(title, "", tuple(pieces[: tops[0] if tops else None]))
    for start, end in zip(tops, [*tops[1:], len(pieces)], strict=False):
        body = pieces[start + 1 : end]
        hooked = bool(body) and body[0].kind == "paragraph" and len(plain(body[0].words)) < 140
        hooked = hooked and all(span.italic or not span.text.strip() for span in body[0].words)
        yield Article(plain(pieces[start].words), plain(body[0].words) if hooked else "", tuple(body[hooked:]))


def run_on(texts: Sequence[View]) -> list[Article]:
    """Several texts as one. A page break with nothing before it or after it would only make a blank page."""
    every = [(at, piece) for at, text in enumerate(texts) for piece in text.pieces]
    words = [place for place, (_, piece) in enumerate(every) if piece.kind != "page"]
    kept = (
        [
            every[at]
            for at in range(words[0], words[-1] + 1)
            if every[at][1].kind != "page" or every[at - 1][1].kind != "page"
        ]
        if words
        else []
    )
    runs = groupby(kept, lambda pair: pair[0])
    return [article for at, run in runs for article in _articles(texts[at].title, [piece for _, piece in run])]
