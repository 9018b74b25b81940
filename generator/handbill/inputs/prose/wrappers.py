"""Boxes that are opened on one line and closed on another: `:::`, `{{`, `<div>` and `!!!`."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from handbill.inputs.prose import boxes, targets
from handbill.inputs.prose.attributes import Attributes
from handbill.inputs.prose.context import Context
from handbill.inputs.prose.pieces import Piece, Span, plain

_CLOSINGS = {":": ":::", "{": "}}", "<": "</div>"}
_INJECTION = "="
_DEEPEST = 8


def marker(kind: str, found: re.Match[str] | None) -> Iterator[Piece]:
    """A piece that stands for the line, marked with its family, until `wrapped` has paired them."""
    family = {"colons": ":", "holder": "<", "injection": _INJECTION}.get(kind, "!" if "admonition" in kind else "{")
    given = found.groupdict() if found else {}
    if kind == "space":
        return  # Homebrewery's
    if not found or kind == "mustaches_end" or given.get("closes") or (kind == "colons" and not given["styles"]):
        yield Piece("closing", mark=family)
    else:
        styles = found[0] if kind in ("holder", "injection") else given["styles"]
        yield Piece("opening", (Span(styles), Span((given.get("title") or "").strip(' "[]'))), family)


class _Begun(NamedTuple):
    line: int
    opening: Piece
    inside: list[Piece]


def _attributes(opening: Piece) -> Attributes:
    typed = opening.words[0].text
    if tag := re.match(r"<(\w+)", typed):
        return Attributes((tag[1].lower(),)).joined(Attributes.of_a_tag(typed))
    return Attributes.read(typed)


def _made(begun: _Begun, context: Context) -> Iterator[Piece]:
    attributes, context.line = _attributes(begun.opening), begun.line
    style, typed = boxes.style_of(attributes), "".join(span.text for span in begun.opening.words[1:])
    is_a_blurb = begun.opening.mark == "{" and "footnote" in attributes.classes  # as on Homebrewery's covers
    if style == boxes.LEFT_OUT and not is_a_blurb:
        if begun.inside and "pagenumber" not in attributes.classes:
            context.warn("Handbill makes its own contents and running heads, so this is left out.")
        return
    title = context.words_of(typed or attributes.values.get("title", ""))
    made = list(boxes.boxed(style or boxes.NOTE * (begun.opening.mark == "!"), title, begun.inside, attributes))
    keys = targets.of_a_heading(context.note, plain(title))
    keys += targets.of_a_name(context.note, attributes.name) * bool(attributes.name)
    yield from [Piece("paragraph", keys=keys)] * bool(keys)
    yield from made


def _with_names_on_their_places(pieces: Iterable[Piece]) -> list[Piece]:
    """A paragraph that has only keys gives them to the next piece."""
    kept, keys = list[Piece](), tuple[str, ...]()
    for piece in pieces:
        if piece.kind == "paragraph" and not piece.words:
            keys += piece.keys
        elif keys and piece.kind not in ("page", "column"):
            kept.append(piece._replace(keys=piece.keys + keys))
            keys = ()
        else:
            kept.append(piece)
    return [*kept[:-1], kept[-1]._replace(keys=kept[-1].keys + keys)] if kept else []


def wrapped(found: Iterable[tuple[int, Piece]], context: Context) -> list[Piece]:
    """Each piece comes with its line. A box that is never closed ends at the next page."""
    begun, line = [_Begun(0, Piece("opening"), [])], context.line

    def close(down_to: int, was_closed: bool) -> None:
        while len(begun) > down_to:
            ended = begun.pop()
            begun[-1].inside.extend(_made(ended, context))
            closing = _CLOSINGS.get(ended.opening.mark)
            if closing and not (was_closed and len(begun) == down_to) and boxes.style_of(_attributes(ended.opening)):
                context.warn(f"this box is never closed, so it may hold too much. End it with {closing}")

    for at, piece in found:
        if piece.kind == "opening" and piece.mark == _INJECTION:
            begun[-1].inside[-1:] = boxes.boxed("", (), begun[-1].inside[-1:], _attributes(piece))
        elif piece.kind == "opening":
            close(_DEEPEST, was_closed=False)
            begun.append(_Begun(at, piece, []))
        elif piece.kind == "closing":
            own = [depth for depth, one in enumerate(begun) if one.opening.mark == piece.mark]
            close(own[-1] if own else len(begun), was_closed=True)
        else:
            close(1 if piece.kind == "page" else len(begun), was_closed=False)
            begun[-1].inside.append(piece)
    close(1, was_closed=False)
    context.line = line
    return _with_names_on_their_places(begun[0].inside)
