"""Prose in the few kinds of piece that a layout in format 1 can set. Every word is kept."""

from collections.abc import Iterable, Iterator, Sequence

from handbill.inputs.prose.articles import Article
from handbill.inputs.prose.pieces import Piece, Span, Words

_SIGNS = {"box": "☐", "clock": "○", "blank": "_"}


def _words(words: Words, notes: list[Piece]) -> Words:
    spans = []
    for span in words:
        if span.kind == "note":
            spans.append(Span(f"[{span.value}]"))
            notes += [Piece("item", mark=f"[{span.value}]", inside=span.inside)] * bool(span.inside)
        else:
            notes += span.inside
            spans.append(span._replace(text=span.text or _SIGNS.get(span.kind, "") * span.parts))
    return tuple(spans)


def _plain(piece: Piece, words: Words) -> Iterator[Piece]:
    inside, said = tuple(_pieces(piece.inside)), [Piece("paragraph", words)] * bool(words)
    match piece.kind:
        case "heading":
            yield Piece("heading", (Span(f"{piece.mark}. " * bool(piece.mark)), *words), str(piece.level))
        case "box":
            title = (Span("Secret: "), *(words or [Span("GM only")])) if piece.mark == "secret" else words
            yield Piece("quote", inside=(*[Piece("heading", title, "3")] * bool(title), *inside))  # type: ignore[arg-type]
        case "item":
            yield Piece("item", mark=piece.mark, inside=(*said, *inside))
        case "list" | "track" | "clocks" | "lines" | "column":
            yield from (*said, *inside)
        case "picture":
            yield piece._replace(words=words, mark=piece.placing.side)
        case "chart":
            raise ValueError("a layout of prose from the first release cannot place a chart")
        case _:
            yield piece._replace(words=words)


def _pieces(pieces: Iterable[Piece]) -> Iterator[Piece]:
    for piece in pieces:
        notes: list[Piece] = []
        rows = tuple(tuple(_words(cell, notes) for cell in row) for row in piece.rows)
        own = (*piece.words, *(piece.rows[0][0] if piece.kind == "item" and rows else ()))
        yield from _plain(piece._replace(rows=rows), _words(own, notes))
        yield from _pieces(notes)


def migrated(articles: Sequence[Article]) -> list[Article]:
    """A footnote follows the piece that calls it."""
    called = ([Piece("paragraph", one.marks)] * any(span.inside for span in one.marks) for one in articles)
    return [one._replace(pieces=tuple(_pieces([*own, *one.pieces]))) for one, own in zip(articles, called, strict=True)]
