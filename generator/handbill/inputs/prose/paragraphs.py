"""A run of spans as pieces: which of its lines stand alone, and what stands apart from its words."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise

from handbill.inputs.prose import stat_blocks
from handbill.inputs.prose.inline import DEFINITION, SOFT_BREAK
from handbill.inputs.prose.pieces import BREAK, Piece, Span, Words, plain, shows, trimmed
from handbill.inputs.secrecy import marks

_SHORT_LINE = 52  # letters: text that is only wrapped has longer ones
_LABEL = re.compile(r"(?:⟦secret: )?[A-Z][\w’ /]{0,24}: |\(?[a-z]\) |[a-h]\. ")
_FURNITURE = ("box", "clock", "pictogram")


def lines_of(words: Iterable[Span]) -> list[Words]:
    lines: list[list[Span]] = [[]]
    for span in words:
        if span is SOFT_BREAK or span is BREAK:
            lines.append([])
        else:
            lines[-1].append(span)
    return list(map(trimmed, lines))


def _is_labelled(line: Words) -> bool:
    first = next((span for span in line if span.kind not in ("anchor", "term")), None)
    return bool(first and (first.bold or first.kind in _FURNITURE or DEFINITION in line or _LABEL.match(plain(line))))


def _has_a_blank(line: Words) -> bool:
    return bool(line) and line[-1].kind in ("blank", "box", "clock")


def _stands_alone(above: Words, line: Words, in_a_list_of_facts: bool) -> bool:
    """Markdown joins lines, Obsidian does not, and writers for both expect facts and verses to keep theirs."""
    if (in_a_list_of_facts and _is_labelled(line)) or _has_a_blank(above) or DEFINITION in line:
        return True
    first = plain(line)[:1]
    return len(plain(above)) < _SHORT_LINE and (first.isupper() or first.isdigit() or first in "“‘—–")


def _with_its_breaks(words: Words) -> tuple[Words, str]:
    lines = lines_of(words)
    facts = any(map(_is_labelled, lines[:2]))
    wrapped = any(len(plain(line)) >= _SHORT_LINE for line in lines[:-1]) and not facts
    kept = iter([_stands_alone(*pair, facts) and (not wrapped or _has_a_blank(pair[0])) for pair in pairwise(lines)])
    spans = tuple(
        BREAK if (span is SOFT_BREAK or span is BREAK) and (next(kept) or span is BREAK) else span for span in words
    )
    return spans, "lines" * (BREAK in spans or DEFINITION in spans or any(span.kind == "blank" for span in spans))


def _with_whole_secrets(words: Words) -> Words:
    """A secret is marked line by line. Where its lines run on, one pair of marks will do."""
    spans = list(words)
    for at in range(1, len(spans) - 1):
        above, below = spans[at - 1], spans[at + 1]
        if spans[at] is SOFT_BREAK and above.text.endswith(marks.CLOSE) and below.text.startswith(marks.OPEN):
            spans[at - 1] = above._replace(text=above.text.removesuffix(marks.CLOSE))
            spans[at + 1] = below._replace(text=below.text.removeprefix(marks.OPEN))
    return tuple(spans)


def _clocks(words: Words) -> Piece | None:
    """Lines that each have one clock, at their start or end, are a row of large ones."""
    clocks = []
    for line in lines_of(words):
        own = [span for span in line if span.kind == "clock"]
        if len(own) != 1 or own[0] not in (line[0], line[-1]):
            return None
        clocks.append(Piece("item", trimmed(span for span in line if span is not own[0]), rows=(((own[0],),),)))
    return Piece("clocks", inside=tuple(clocks))


def _paragraph(words: Words) -> Piece:
    if any(span.kind == "clock" for span in words) and (clocks := _clocks(words)):
        return clocks
    words, mark = _with_its_breaks(words)
    words = _with_whole_secrets(words)
    if stat_blocks.is_one_line(words):
        return Piece("paragraph", stat_blocks.tied(words), "stats")
    return Piece("paragraph", words, mark)


def pieces_of(spans: Sequence[Span]) -> Iterator[Piece]:
    for is_apart, run in groupby(spans, lambda span: span.kind == "piece"):
        if is_apart:
            yield from (piece for span in run for piece in span.inside)
        elif shows(words := trimmed(run)):
            yield _paragraph(words)
        elif keys := tuple(key for span in words for key in span.link.split()):
            yield Piece("paragraph", keys=keys)
