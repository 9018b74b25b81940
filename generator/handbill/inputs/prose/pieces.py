"""Prose as plain pieces, whichever program it was written for."""

from collections.abc import Callable, Iterable, Iterator
from typing import Literal, NamedTuple

from handbill.inputs.pictures import Picture

SpanKind = Literal["words", "note", "page", "term", "anchor", "box", "clock", "blank", "pictogram", "piece"]
PieceKind = Literal[
    "paragraph",  # marked "lines" if each line stands alone, "stats", "centre" or "right"
    "heading",  # marked with its key, if it is a room's
    "list",
    "item",  # marked with its number
    "box",  # marked with one of `boxes.STYLES`
    "table",  # marked with its columns' alignments
    "picture",  # marked with its description
    "chart",  # marked with its number among its text's
    "track",
    "clocks",
    "lines",
    "rule",
    "page",
    "column",
    "opening",  # these two are only seen while it is read
    "closing",
]


class Span(NamedTuple):
    text: str
    bold: bool = False
    italic: bool = False
    looks: tuple[str, ...] = ()  # of "u", "s", "sup", "sub" and "caps"
    link: str = ""  # a web address, or the keys of a place in the book
    kind: SpanKind = "words"
    value: str = ""  # a pictogram's name, a term for the index, a footnote's number, or where a link was typed
    parts: int = 0  # boxes, slices, or the length of a blank
    filled: int = 0
    inside: tuple["Piece", ...] = ()  # a footnote's, or a picture


BREAK = Span("\n")
Words = tuple[Span, ...]


class Placing(NamedTuple):
    """Where the writer wants something. With no width it takes its column's."""

    side: str = ""  # "left", "right", "wide" for across the columns, or "page"
    share: float = 0  # of the width that there is
    width: float = 0  # in points
    height: float = 0


class Piece(NamedTuple):
    kind: PieceKind
    words: Words = ()
    mark: str = ""
    inside: tuple["Piece", ...] = ()
    rows: tuple[tuple[Words, ...], ...] = ()
    picture: Picture | None = None
    level: int = 0  # a heading's, or how many writing lines
    keys: tuple[str, ...] = ()  # that links know it by
    placing: Placing = Placing()
    pictogram: str = ""


def plain(words: Words) -> str:
    return " ".join("".join(span.text for span in words).split())


def shows(words: Words) -> bool:
    return any(span.text.strip() or span.kind not in ("words", "anchor") for span in words)


def trimmed(words: Iterable[Span]) -> Words:
    spans = list(words)
    for end, strip in ((0, str.lstrip), (-1, str.rstrip)):
        while spans and spans[end].kind == "words" and not spans[end].text.strip(" \n"):
            del spans[end]
        if spans:
            spans[end] = spans[end]._replace(text=strip(spans[end].text, " "))
    return tuple(spans)


def without_the_first(count: int, words: Words) -> Words:
    """Less so many letters, however many spans they are in."""
    kept = []
    for span in words:
        kept.append(span._replace(text=span.text[count:]))
        count = max(0, count - len(span.text))
    return trimmed(kept)


def every_piece(pieces: Iterable[Piece]) -> Iterator[Piece]:
    for piece in pieces:
        yield piece
        yield from every_piece(piece.inside)
        for words in (piece.words, *(cell for row in piece.rows for cell in row)):
            yield from every_piece(inner for span in words if span.inside for inner in span.inside)


def with_spans(pieces: Iterable[Piece], change: Callable[[Span], Span]) -> tuple[Piece, ...]:
    """Each span changed, in reading order."""

    def changed(words: Words) -> Words:
        spans = map(change, words)
        return tuple(span._replace(inside=with_spans(span.inside, change)) if span.inside else span for span in spans)

    return tuple(
        piece._replace(
            words=changed(piece.words),
            inside=with_spans(piece.inside, change),
            rows=tuple(tuple(map(changed, row)) for row in piece.rows),
        )
        for piece in pieces
    )
