"""Several texts run on as one, in articles that each start at a top heading."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from handbill.inputs.prose.pieces import Piece, Span, Words, plain, with_spans

_LONGEST_HOOK = 140


class View(NamedTuple):
    """What one edition may read of a text."""

    title: str  # from the front matter
    pieces: tuple[Piece, ...]
    keys: tuple[str, ...]  # that links know the whole of it by
    has_notes: bool


class Article(NamedTuple):
    title: str
    hook: str  # a first paragraph that is all in italics
    pieces: tuple[Piece, ...]
    keys: tuple[str, ...] = ()
    marks: Words = ()  # what else its heading holds, such as a footnote


def _is_a_hook(piece: Piece) -> bool:
    plain_italics = (span.kind == "words" and (span.italic or not span.text.strip()) for span in piece.words)
    return piece.kind == "paragraph" and len(plain(piece.words)) < _LONGEST_HOOK and all(plain_italics)


def _articles(text: View, pieces: Sequence[Piece]) -> Iterator[Article]:
    tops = [at for at, piece in enumerate(pieces) if (piece.kind, piece.level) == ("heading", 1)]
    if not tops or tops[0]:
        hook = plain(pieces[0].words) if text.title and _is_a_hook(pieces[0]) else ""
        yield Article(text.title, hook, tuple(pieces[bool(hook) : tops[0] if tops else None]), text.keys)
    for start, end in zip(tops, [*tops[1:], len(pieces)], strict=False):
        heading, body = pieces[start], pieces[start + 1 : end]
        hook = plain(body[0].words) if body and _is_a_hook(body[0]) else ""
        marks = tuple(span for span in heading.words if span.kind in ("note", "term", "anchor"))
        yield Article(
            plain(heading.words), hook, tuple(body[bool(hook) :]), heading.keys + text.keys * (not start), marks
        )


def _numbered(texts: Sequence[View]) -> Iterator[View]:
    """Footnotes count on through all the texts. One that is called again only repeats its number."""
    numbers: dict[tuple[int, str], int] = {}
    for at, text in enumerate(texts):

        def numbered(span: Span, at: int = at) -> Span:
            if span.kind != "note":
                return span
            inside = () if (at, span.value) in numbers else span.inside
            return span._replace(value=str(numbers.setdefault((at, span.value), len(numbers) + 1)), inside=inside)

        yield text._replace(pieces=with_spans(text.pieces, numbered)) if text.has_notes else text


def run_on(texts: Sequence[View]) -> list[Article]:
    """A page break with nothing before it or after it would only make a blank page."""
    every = [(at, piece) for at, text in enumerate(_numbered(texts)) for piece in text.pieces]
    kept: list[tuple[int, Piece]] = []
    for at, piece in every:
        while piece.kind == "page" and kept and kept[-1][1].kind in ("page", "column"):
            kept.pop()
        kept += [(at, piece)] * bool(kept or piece.kind not in ("page", "column"))
    while kept and kept[-1][1].kind in ("page", "column"):
        kept.pop()
    runs = groupby(kept, lambda pair: pair[0])
    return [article for at, run in runs for article in _articles(texts[at], [piece for _, piece in run])]
