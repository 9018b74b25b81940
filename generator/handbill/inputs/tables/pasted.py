"""Text pasted from a blog or a PDF, and Markdown's lists: numbered or not, and wrapped anywhere."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise

from handbill.inputs.formats import headings
from handbill.inputs.formats.blocks import plain_cell
from handbill.inputs.tables import pasted_lists
from handbill.inputs.tables.die import die_in
from handbill.inputs.tables.pasted_lines import Start, Text, cell, headed, lines_of, starts
from handbill.inputs.tables.ranges import follows, read_column
from handbill.inputs.tables.roll_table import Draft, Hints, Line

_LEFT_OUT = "the text that starts here is in no table, so it is left out. Number it to keep it."

Run = dict[int, Start]  # a table's rows, by their places among the lines


def is_numbered(text: str) -> bool:
    """Whether many lines open with rolls that follow one another, and then words."""
    lines = list(lines_of(text[:20_000]))
    spans = [line.starts[0].span for line in lines if line.starts and line.starts[0].rest]
    return sum(follows(a.high, b.low) for a, b in pairwise(spans)) >= max(1, len(lines) / 4)


def drafts(name: str, text: str, hints: Hints, *, lists: bool = True) -> list[Draft]:
    """With `lists` off, a list with no rolls is a table only if its heading names a die."""
    lines = list(lines_of(text))
    if {line.starts[0].typed + line.starts[0].mark for line in lines if line.starts} == {"1."}:
        # Markdown lets every item of a list be numbered 1.
        lines = [t._replace(words=f"- {t.starts[0].rest}", starts=()) if t.starts else t for t in lines]
    markdown = not lists or any(line.is_heading for line in lines)  # where prose is to be expected
    lines, apart = (lines, []) if markdown else pasted_lists.set_apart(name, lines)
    numbered = [at for at, line in enumerate(lines) if line.starts]
    found: list[Draft] = []
    done = place = 0
    while place < len(numbered):
        run = _run(lines, numbered, place)
        if not _is_table(run, lines, done):
            place += max(1, len(run) - 1)
            continue
        first, end = min(run), _end_of_last_row(lines, max(run))
        opening = _opening(lines, done, first)
        between = pasted_lists.drafts(name, lines[done:opening], Hints(), only_named=True)
        found += [*between, _filled(headed(name, lines[opening:first]), lines, run, end)]
        if opening > done and not (between or markdown):
            found[-1].warn(_LEFT_OUT, lines[done].number)
        done, place = end, bisect_left(numbered, end)
    last = pasted_lists.drafts(name, lines[done:], hints, only_named=bool(found) or not lists)
    if found and lines[done:] and not last and not markdown:
        found[-1].warn(_LEFT_OUT, lines[done].number)
    return sorted(found + last + apart, key=lambda draft: draft.lines[0].number)


def _run(lines: Sequence[Text], numbered: Sequence[int], place: int) -> Run:
    """The rows from this numbered line on, until the numbers start again."""
    run: Run = {}
    first = last = seen = numbered[place]
    past_heading = False
    for position in range(place, len(numbered)):
        index = numbered[position]
        line, ahead = lines[index], [lines[later] for later in numbered[position + 1 : position + 4]]
        start = _likeliest(line, run[last].mark if run else "", ahead)
        past_heading, seen = past_heading or any(between.is_heading for between in lines[seen:index]), index
        if run:
            low, opening, before = start.span.low, run[first].span, run[last].span
            due = follows(before.high, low)
            if (past_heading and not due) or (index - last > 200 and not due):
                break
            if _is_wrapped(start, run[last], lines[index - 1], line, ahead):
                continue
            again = (
                low <= max(opening.low, 1) and start.typed != "0" and (opening.low < before.low or low < opening.low)
            )
            if again or (len(run) == 1 and not due and not opening.low <= 1 < low and not before.low < before.high):
                break
        run[index], last, past_heading = start, index, False
    return run


def _is_table(run: Run, lines: Sequence[Text], done: int) -> bool:
    """Results in a list with no rolls may open with numbers too: 2 goblins, 3 orcs."""
    spans = [start.span for start in run.values()]
    steps = sum(follows(a.high, b.low) or a.low < b.low <= a.high for a, b in pairwise(spans))
    marked = all(start.mark for start in run.values()) or any(span.low < span.high for span in spans)
    close = max(run) - min(run) < len(run)
    sparse = len(run) * 2 <= len(lines) - done
    die = die_in(lines[min(run) - 1].words)[0] if min(run) > done else None
    if die and (spans[0].low, spans[-1].high) == (die.faces[0], die.faces[-1]) and steps == len(run) - 1:
        return True
    if len(run) < 2 or (not marked and (spans[0].low > 1 or len(run) < 3) and sparse and steps < 4):
        return False
    climbs = spans == sorted(spans) and (marked or (close and not sparse and spans[0].low == 1 and steps > 0))
    return steps * 2 >= len(run) - 1 or climbs


def _likeliest(line: Text, mark: str, ahead: Sequence[Text]) -> Start:
    """The reading that the next row follows on from, or else the one that is marked like the last."""
    options = line.starts if " " in line.starts[0].typed else line.starts[:1]
    lows = [start.span.low for later in ahead[:1] for start in later.starts]
    fitting = [start for start in options if any(follows(start.span.high, low) for low in lows)]
    alike = [start for start in options if mark and start.mark == mark]
    return (*fitting, *alike, *options)[0]


def _is_wrapped(start: Start, last: Start, above: Text, line: Text, ahead: Sequence[Text]) -> bool:
    """Whether a line only happens to open with a number, as `10 feet away` may."""
    lower_case = start.rest[:1].islower() and not last.rest[:1].islower()
    unlike = lower_case or start.mark != last.mark
    if follows(last.span.high, start.span.low):
        again = any(later.starts[0].span.low == start.span.low for later in ahead[:1])
        return unlike and (again or (lower_case and bool(last.mark) and not start.mark))
    if not last.rest and above.starts[:1] == (last,):
        return bool(start.rest)
    if lower_case and start.mark != last.mark:
        return True
    due_later = any(follows(last.span.high, later.starts[0].span.low) for later in ahead)
    cut = above.cut and not line.after_blank
    return (unlike or bool(start.rest) != bool(last.rest)) and (cut or (due_later and start.span.low > 1))


def _end_of_last_row(lines: Sequence[Text], last: int) -> int:
    """The last row runs on to a blank line, a heading, or the title of the next table."""
    end = last + 1 + (not lines[last].starts[0].rest and last + 1 < len(lines))
    while end < len(lines) and not lines[end].after_blank and not lines[end].is_heading:
        line, above = lines[end], lines[end - 1]
        words = line.starts[0].rest if line.starts and not line.starts[0].mark else line.words
        another_soon = any(t.starts and t.starts[0].span.low <= 3 for t in lines[end : end + 3])
        like_a_title = (line.names_die or not line.words[0].islower()) and not line.ends_a_sentence
        if another_soon and (like_a_title or line.starts) and not (above.cut and words[:1].islower()):
            break
        if line.asks or (line.names_die and not above.cut and (like_a_title or another_soon)):
            break
        end += 1
    return end


def _opening(lines: Sequence[Text], done: int, first: int) -> int:
    """Where the lines that introduce a table begin."""
    near = range(first - 1, max(done, first - 6) - 1, -1)
    for at in near:
        if lines[at].is_heading and not (at > done and lines[at].describes(lines[at - 1])):
            return at
    if first - done <= 4:
        return done
    return next((at for at in near if lines[at].after_blank and not headings.is_heading(lines[at].words)), first - 1)


def _filled(draft: Draft, lines: Sequence[Text], run: Run, end: int) -> Draft:
    ranges, _ = read_column([start.typed for start in run.values()])
    for (at, until), found in zip(pairwise([*run, end]), ranges, strict=True):
        pieces = [run[at].rest, *(line.words for line in lines[at + 1 : until])]
        draft.lines.append(Line(lines[at].number, (cell(pieces),), tuple(found)))
    rows = len(draft.lines)
    while _parted_columns(draft, rows):
        pass
    return draft


def _parted_columns(draft: Draft, rows: int) -> bool:
    """A table printed in two columns is pasted as `1 Goblin 11 Orc`. Move the second under the first."""
    due = draft.lines[-1].ranges[-1].high + 1
    left, right = draft.lines[:-rows], []
    for line in draft.lines[-rows:]:
        text = line.cells[0].text
        opening = re.search(rf"(?<= )(0?{due}|{'00' if due == 100 else due})(?!\d)", text) if " " in text else None
        if opening and (found := starts(text[opening.start() :])) and found[0].rest:
            left.append(line._replace(cells=(plain_cell(text[: opening.start()]),)))
            right.append(Line(line.number, (plain_cell(found[0].rest),), (found[0].span,)))
            due = found[0].span.high + 1
        elif not right:
            return False
        else:
            left.append(line)
    if len(right) < max(2, rows - 1) or (draft.die and due - 1 > draft.die.faces[-1]):
        return False
    draft.lines = left + right
    return True
