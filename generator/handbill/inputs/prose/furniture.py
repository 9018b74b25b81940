"""A game writer's furniture, as it is typed among words: boxes to tick, clocks, tracks, blanks and breaks."""

import re
from collections.abc import Iterator

from handbill.inputs.prose.attributes import Attributes
from handbill.inputs.prose.context import Context
from handbill.inputs.prose.pieces import Piece, Span

_LIMITS = {"clock": (2, 12), "boxes": (1, 200), "lines": (1, 60)}
_MOST_ON_A_TRACK = 60


def break_of(command: str) -> Piece:
    return Piece("column" if "column" in command.lower() else "page")


def of_an_input(attributes: Attributes) -> Span:
    if attributes.values.get("type") in ("checkbox", "radio"):
        return Span("", kind="box", parts=1, filled="checked" in attributes.values)
    return Span("", kind="blank", parts=12)


def _counter(found: re.Match[str], context: Context) -> Iterator[Span]:
    kind, count, filled = found["kind"].lower(), int(found["count"]), int(found["filled"] or 0)
    least, most = _LIMITS[kind]
    if not least <= count <= most or filled > count:
        context.refuse(f"{found[0]} will not do. Give a number from {least} to {most}, with no more than that filled.")
    elif kind == "lines":
        yield Span("", kind="piece", inside=(Piece("lines", level=count),))
    else:
        yield Span("", kind="clock" if kind == "clock" else "box", parts=count, filled=filled)


def _labels(typed: str) -> list[str]:
    if (numbers := re.fullmatch(r"(?:(\d{1,3}) ?[-–] ?)?(\d{1,3})", typed.strip())) is None:
        return [label.strip() for label in typed.split("|" if "|" in typed else ",")]
    first, last = int(numbers[1] or 1), int(numbers[2])
    return list(map(str, range(first, last + 1) if first <= last else range(first, last - 1, -1)))


def _track(typed: str, context: Context) -> Iterator[Span]:
    if len(labels := _labels(typed)) > _MOST_ON_A_TRACK:
        context.refuse(f"this track has {len(labels)} boxes. Give it {_MOST_ON_A_TRACK} or fewer.")
        return
    boxes = (Piece("item", inside=(Piece("paragraph", context.words_of(label)),) * bool(label)) for label in labels)
    yield Span("", kind="piece", inside=(Piece("track", inside=tuple(boxes)),))


def spans(kind: str, found: re.Match[str], context: Context) -> Iterator[Span]:
    if kind == "tick":
        yield Span("", kind="box", parts=1, filled=(found["state"] or found["next"]) in "xX-")
    elif kind == "blank":
        yield Span("", kind="blank", parts=min(40, found[0].count("_")))
    else:
        yield from _track(found["labels"], context) if kind == "track" else _counter(found, context)
