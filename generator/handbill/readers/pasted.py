"""Text pasted from a blog or a PDF, and Markdown's lists: numbered or not, and wrapped anywhere."""

import itertools
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from handbill.readers import headings
from handbill.readers.blocks import Cell, plain_cell, tidy
from handbill.readers.die import die_in
from handbill.readers.markdown import LONGEST_NOTE, without_front_matter
from handbill.readers.markup import from_markdown
from handbill.readers.ranges import Range, follows, read_column, read_ranges
from handbill.readers.roll_table import Draft, Hints, Line

_BULLET = re.compile(r"[-*+–—] +|[•◦▪·●] *")
_ROLL_ENDS = re.compile(r"(?<=[\d+])(?!\d)|(?<=\d[-–])(?=[ :])|(?<=less|more|ower|gher|bove|elow|nder|over|d up)\b")
_AFTER_ROLL = re.compile(r"(?:\*\*|__)?( ?[.):\]|=,;]+(?!\d)|[)|:,;]| ?[-–—]+(?!\d)|)(?:\*\*|__)?(?<!\*\*\*) ?")
_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,3}|_{1,2})(?=[^\s*_])[^*_]+(?<=\S)\1(?![\w*])|\]\(\S+\)|`dice:")
_RULE = re.compile(r"[-=_*~ ]{3,}|```\w*|\^[\w-]+")
_SENTENCE_END = tuple('.!?…”")')
_WRAPPED = 30  # characters: a shorter line was not cut by a margin


class Start(NamedTuple):
    """One way to read the opening of a line as a roll."""

    typed: str
    span: Range
    mark: str
    rest: str


class _Text(NamedTuple):
    number: int
    words: str
    after_blank: bool
    starts: tuple[Start, ...]


def starts(words: str) -> tuple[Start, ...]:
    """Longest first: `1 - 3 goblins` may be a range, or row 1 with three goblins."""
    words = re.sub(r"^(?:[-*+•] +)?(?:\*\*|__)?[(\[#]?(?=[-+−<>≤≥]*\d)", "", words)
    if not re.match(r"[-+−<>≤≥= ]{0,3}\d", words):
        return ()
    found = []
    for end in reversed([match.end() for match in _ROLL_ENDS.finditer(words[:24])]):
        typed, after = words[:end], words[end:]
        if (ranges := read_ranges(typed)) and not re.match(r"[dD]\d|(st|nd|rd|th)\b|[.,]\d{2}|[%'’′/]", after):
            mark = _AFTER_ROLL.match(after)
            assert mark
            found.append(Start(typed, Range(ranges[0].low, ranges[-1].high), mark[1].strip(), after[mark.end() :]))
    return tuple(found)


def _lines(text: str) -> Iterator[_Text]:
    blank = True
    for number, raw in enumerate(text.split("\n"), 1):
        words = tidy(raw).removeprefix("> ")
        if re.fullmatch(r'"(?:[^"]|"")*(?:[,;]|"")(?:[^"]|"")*"', words):  # a CSV file of one column
            words = words[1:-1].replace('""', '"')
        if words and not _RULE.fullmatch(words):
            yield _Text(number, words, blank, starts(words))
        blank = not words or bool(_RULE.fullmatch(words))


def _cell(text: str) -> Cell:
    return from_markdown(text.replace("<", "\\<")) if _EMPHASIS.search(text) else plain_cell(text)


def _unwrapped(pieces: Sequence[str]) -> str:
    # A hyphen at a line's end may be the word's own, so it stays.
    return "".join(piece if re.search(r"[^\W\d]-$", piece) else f"{piece} " for piece in pieces if piece).strip()


def _is_heading(line: _Text) -> bool:
    return bool(re.match(r"#{1,6} |(\*\*|__)[^*_]+\1:?$", line.words)) and not line.starts


def _names_die(line: _Text) -> bool:
    return len(line.words) <= 90 and bool(die_in(line.words)[0])


def is_numbered(text: str) -> bool:
    """Whether most lines open with rolls that follow one another, and then words."""
    lines = list(_lines(text[:20_000]))
    spans = [line.starts[0].span for line in lines if line.starts and line.starts[0].rest]
    return sum(follows(a.high, b.low) for a, b in itertools.pairwise(spans)) >= max(1, len(lines) / 4)


def drafts(name: str, text: str, hints: Hints, *, lists: bool = True) -> list[Draft]:
    title, text = without_front_matter(text)
    lines = list(_lines(text))
    if len({line.starts[0].typed + line.starts[0].mark for line in lines if line.starts} - {"1."}) == 0:
        # Markdown lets every item of a list be numbered 1.
        lines = [t._replace(words=f"- {t.starts[0].rest}", starts=()) if t.starts else t for t in lines]
    found, done = [], 0
    while run := _next_run(lines, done):
        first, end = min(run), _end_of_last_row(lines, max(run))
        opening = _opening(lines, done, first)
        if any(_names_die(line) for line in lines[done:opening]):
            found += _unnumbered(name, lines[done:opening], hints, only_named=True)
        draft = _headed(name, lines[opening:first], hints)
        _fill(draft, lines, run, end)
        found.append(draft)
        # Lines under the last row that belong to no table are never dropped without a word.
        done = end
    found += _unnumbered(name, lines[done:], hints, only_named=bool(found) or not lists)
    used = {line.number for draft in found for line in draft.lines}
    for line in lines[done:] if found and not any(number >= lines[done - 1].number + 1 for number in used) else ():
        if done and not any(map(_is_heading, lines)):
            found[-1].warn(
                "the text from here on is in no table, so it is left out. Number it to keep it.", line.number
            )
        break
    for draft in found:
        draft.title = draft.title or title
    return found


def _next_run(lines: Sequence[_Text], at: int) -> dict[int, Start]:
    """The next table's rows, by their places among the lines."""
    numbered = [index for index in range(at, len(lines)) if lines[index].starts]
    for place, first in enumerate(numbered):
        run: dict[int, Start] = {}
        last = first
        for position in range(place, len(numbered)):
            index = numbered[position]
            line, ahead = lines[index], [lines[later] for later in numbered[position + 1 : position + 4]]
            start = _likeliest(line, ahead)
            if (
                run
                and any(_is_heading(between) for between in lines[last:index])
                and start.span.low <= run[last].span.low
            ):
                break
            if run and _is_wrapped(start, run[last], lines[index - 1], line, ahead):
                continue
            if len(run) > 1 and start.span.low <= run[first].span.low < run[last].span.low and start.typed != "0":
                break
            if len(run) == 1 and not (
                follows(run[first].span.high, start.span.low) or run[first].span.low <= 1 < start.span.low
            ):
                break
            run[index], last = start, index
        spans = [start.span for start in run.values()]
        steps = sum(follows(a.high, b.low) or a.low < b.low <= a.high for a, b in itertools.pairwise(spans))
        marked = all(start.mark for start in run.values()) or any(span.low < span.high for span in spans)
        # Results in an unnumbered list may open with numbers too: 2 goblins, 3 orcs.
        stray = not marked and (spans[0].low > 1 or len(run) < 3) and len(run) * 2 <= len(lines) - at and steps < 4
        if len(run) > 1 and (steps * 2 >= len(run) - 1 or (marked and spans == sorted(spans))) and not stray:
            return run
        if place > 200:
            break
    return {}


def _likeliest(line: _Text, ahead: Sequence[_Text]) -> Start:
    lows = {start.span.low for later in ahead[:1] for start in later.starts}
    fitting = (start for start in line.starts if any(follows(start.span.high, low) for low in lows))
    spaced = [
        start for start in line.starts if start.mark in ("-", "–", "—") and not ahead and start.rest[:1].isdigit()
    ]
    return next(fitting, spaced[0] if spaced and line.starts[0].rest[:1].islower() else line.starts[0])


def _is_wrapped(start: Start, last: Start, above: _Text, line: _Text, ahead: Sequence[_Text]) -> bool:
    """Whether a line only happens to open with a number, as `10 feet away` may."""
    unlike = start.mark != last.mark or (start.rest[:1].islower() and not last.rest[:1].islower())
    due_later = any(follows(last.span.high, s.span.low) for later in ahead for s in later.starts[:1])
    if follows(last.span.high, start.span.low):
        return unlike and any(s.span.low == start.span.low for later in ahead[:1] for s in later.starts)
    if not last.rest and above.starts[:1] == (last,):
        return bool(start.rest)
    cut = not line.after_blank and len(above.words) > _WRAPPED and not above.words.endswith(_SENTENCE_END)
    return (unlike or bool(start.rest) != bool(last.rest)) and (cut or (due_later and start.span.low > 1))


def _end_of_last_row(lines: Sequence[_Text], last: int) -> int:
    """The last row runs on to a blank line, a heading, or the title of the next table."""
    end = last + 1 + (not lines[last].starts[0].rest and last + 1 < len(lines))
    while end < len(lines) and not lines[end].after_blank and not _is_heading(lines[end]):
        line, above = lines[end], lines[end - 1].words
        cut = len(above) > _WRAPPED and not above.endswith(_SENTENCE_END)
        soon = any(t.starts and t.starts[0].span.low <= 3 for t in lines[end : end + 3])
        titled = (_names_die(line) or not line.words[0].islower()) and not line.words.endswith(_SENTENCE_END)
        if (soon and (titled or line.starts) and not (cut and line.words[0].islower())) or (
            titled and not cut and _names_die(line)
        ):
            break
        end += 1
    return end


def _opening(lines: Sequence[_Text], done: int, first: int) -> int:
    """Where the lines that introduce a table begin."""
    near = range(first - 1, max(done, first - 6) - 1, -1)
    for at in near:
        if _is_heading(lines[at]) and not (
            lines[at].words.startswith("### ") and at > done and _names_die(lines[at - 1]) and not lines[at].after_blank
        ):
            return at
    if first - done <= 4:
        return done
    return next((at for at in near if lines[at].after_blank and not headings.is_heading(lines[at].words)), first - 1)


def _headed(name: str, lines: Sequence[_Text], hints: Hints) -> Draft:
    """A draft with the title, die and note that these lines give."""
    draft, notes = Draft(name), []
    for line in lines:
        words = _cell(line.words.lstrip("# ").replace("\\n", " ")).text.rstrip(":")
        die, rest = die_in(words) if _names_die(line) else (None, words)
        prose = len(words) > 90 or (words.endswith(".") and not words.endswith("..") and len(words.split()) > 3)
        opens_with_die = die and re.match(r"\(?\d*[dDW][\d%]", words)
        draft.die = die if opens_with_die or (die and not prose and not draft.die) else draft.die
        if (
            headings.only_a_roll(words)
            or headings.UNSPECIFIC.fullmatch(rest)
            or (not die and re.fullmatch(r"(?i)(roll|#) \w+", words))
        ):
            continue
        if not draft.title and (opens_with_die or not prose):
            draft.title = rest if opens_with_die or words.endswith(")") else words
        elif (opens_with_die or headings.is_heading(words)) and not prose:
            draft.columns = (rest,)
        else:
            notes.append(words)
    note = " ".join(notes)
    draft.note = note if len(note) <= 2 * LONGEST_NOTE else ""
    return draft


def _fill(draft: Draft, lines: Sequence[_Text], run: dict[int, Start], end: int) -> None:
    places = list(run)
    ranges, _ = read_column([start.typed for start in run.values()])
    for at, until, found in zip(places, [*places[1:], end], ranges, strict=True):
        words = _unwrapped([run[at].rest, *(line.words for line in lines[at + 1 : until])])
        draft.lines.append(Line(lines[at].number, (_cell(words),), tuple(found)))
    while _parted_columns(draft):
        pass


def _parted_columns(draft: Draft) -> bool:
    """A table printed in two columns is pasted as `1 Goblin 11 Orc`. Move the second under the first."""
    due, left, right = draft.lines[-1].ranges[-1].high + 1, [], []
    for line in draft.lines:
        text = line.cells[0].text
        opening = re.search(rf"(?<= )0?{due}(?!\d)", text) or (due == 100 and re.search(r"(?<= )00", text))
        if opening and (found := starts(text[opening.start() :])) and found[0].rest:
            left.append(line._replace(cells=(plain_cell(text[: opening.start()]),)))
            right.append(Line(line.number, (plain_cell(found[0].rest),), (found[0].span,)))
            due = found[0].span.high + 1
        else:
            left.append(line)
    columns = len({line.number for line in draft.lines})
    if len(right) < max(2, columns - 1) or (draft.die and due - 1 > draft.die.faces[-1]):
        return False
    draft.lines = left + right
    return True


def _unnumbered(name: str, lines: Sequence[_Text], hints: Hints, *, only_named: bool) -> list[Draft]:
    """Lists of one result a line, each under a heading or a line such as `d12 Builders`."""

    def opens(at: int) -> bool:
        line = lines[at]
        if _is_heading(line):
            return not (
                line.words.startswith("### ")
                and at
                and not line.after_blank
                and opens(at - 1)
                and not _is_heading(lines[at - 1])
            )
        if _BULLET.match(line.words) or not line.after_blank:
            return False
        die = _names_die(line) and re.match(r"1?[dDW][\d%]|.*\(\d*[dD]\d+\):?$|(?i:roll )", line.words)
        return bool(die and (at == 0 or not spaced)) or (line.words.endswith(":") and len(line.words) < 60)

    spaced = sum(line.after_blank for line in lines) > 0.7 * len(lines)
    edges = [0, *(at for at in range(1, len(lines)) if opens(at)), len(lines)] if lines else []
    marked = any(line.words.startswith("#") for line in lines[:1]) and any(_BULLET.match(t.words) for t in lines)
    found = []
    for start, end in itertools.pairwise(edges):
        part = lines[start:end]
        lone = len(part) > 2 and part[1].after_blank and not any(line.after_blank for line in part[2:])
        head = int(opens(start) or lone or headings.is_heading(part[0].words))
        head = int(hints.header) if hints.header is not None and start == 0 else head
        while (
            head and head < len(part) and (part[head].words.startswith("### ") or headings.is_heading(part[head].words))
        ):
            head += 1
        bullets = [at for at, line in enumerate(part) if _BULLET.match(line.words)]
        bulleted = len(bullets) > 1 and (bullets[0] <= head + 2 or marked)
        head = bullets[0] if bulleted else head
        draft = _headed(name, part[:head], hints)
        items = _bulleted(part[head:]) if bulleted else _items(part[head:], len(draft.die.faces) if draft.die else 0)
        draft.lines = [Line(item[0].number, (_cell(_unwrapped([line.words for line in item])),)) for item in items]
        prose = not bulleted and part[0].words.startswith("#") and all(item[0].after_blank for item in items)
        if len(items) > 1 and (draft.die or not (only_named or prose)):
            found.append(draft)
    return found


def _bulleted(lines: Sequence[_Text]) -> list[list[_Text]]:
    items: list[list[_Text]] = []
    for line in lines:
        if bullet := _BULLET.match(line.words):
            items.append([line._replace(words=line.words[bullet.end() :])])
        elif not line.after_blank:
            items[-1].append(line)
    return items


def _items(lines: Sequence[_Text], faces: int) -> list[list[_Text]]:
    """Lines gathered into results: by paragraph, by sentence, or one each, whichever fills the die."""

    def gathered(opening: Sequence[bool]) -> list[list[_Text]]:
        items: list[list[_Text]] = []
        for line, opens in zip(lines, opening, strict=True):
            if opens or not items:
                items.append([])
            items[-1].append(line)
        return items

    pairs = list(zip([*lines[:1], *lines], lines, strict=False))
    cut = [len(above.words) > _WRAPPED and not above.words.endswith(_SENTENCE_END) for above, _ in pairs]
    each = gathered([True] * len(lines))
    paragraphs = gathered([line.after_blank for line in lines])
    sentences = gathered([not was_cut for was_cut in cut])
    capitals = gathered([not (was_cut and line.words[0].islower()) for was_cut, line in zip(cut, lines, strict=True)])
    for items in (each, paragraphs, capitals, sentences):
        if len(items) == faces:
            return items
    if (
        len(paragraphs) > 1
        and all(len(line.words) > _WRAPPED for item in paragraphs for line in item[:-1])
        and len(paragraphs) * 4 >= len(lines)
        and len(paragraphs) > 2
    ):
        return paragraphs
    if sum(item[-1].words.endswith(_SENTENCE_END) for item in sentences) == len(sentences) > 1:
        return sentences
    return capitals if all(not item[0].words[0].islower() for item in capitals) else each
