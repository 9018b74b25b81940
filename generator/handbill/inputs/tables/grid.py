"""The roll tables in a grid, whether it came from CSV, a workbook or Markdown."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

from handbill.errors import quoted
from handbill.inputs.formats import headings
from handbill.inputs.formats.blocks import Block, Cell, Row, Span, refusal, squared, styled_cell
from handbill.inputs.tables.die import die_for, die_in
from handbill.inputs.tables.grid_columns import NOTHING, Column, paired, roll_columns, weight_column
from handbill.inputs.tables.ranges import from_date, read_ranges, read_weight
from handbill.inputs.tables.roll_table import Draft, Hints, Line, joined

_FIGURE = re.compile(r"[-+−–×x]?[\d.,/%]+(?:d\d+(?:[-+]\d+)?)? ?(?:[^\W\d]{1,3}\.?)?|d\d+")


def drafts(block: Block, hints: Hints, *, lists: bool = True) -> list[Draft]:
    """With `lists` off, a grid that has no rolls, weights or die is no table, and nor is one of figures to look up."""
    return [draft for part in _stacked(block) for draft in _Grid(part, hints).drafts(lists)]


def _filled(row: Row) -> list[str]:
    return [cell.text for cell in row.cells if cell.spans]


def _is_number(text: str) -> bool:
    return bool(read_ranges(text) or from_date(text)) or read_weight(text) is not None


def _is_title(row: Row) -> bool:
    return len(filled := _filled(row)) == 1 and not _is_number(filled[0]) and bool(filled[0].strip("-–—"))


def _heads_the_heads(first: Row, second: Row) -> bool:
    """Whether the real header is the second row, under one that only groups its columns."""
    named = [t for t in _filled(second) if headings.only_a_roll(t) or headings.WEIGHT.fullmatch(t)]
    return (
        bool(named)
        and not any(map(_is_number, _filled(first) + _filled(second)))
        and not any(map(headings.names_a_roll, _filled(first)))
    )


def _stacked(block: Block) -> Iterator[Block]:
    """Tables one below another in a sheet, each under a header or a title of its own."""
    rows, starts = block.rows, [0]
    for at, row in enumerate(rows):
        if at < starts[-1] + 2 or at == len(rows) - 1 or len(filled := _filled(row)) < 2:
            continue
        below = rows[at + 1].cells
        header = not any(text.isdecimal() or _is_number(text) for text in filled) and any(
            headings.only_a_roll(cell.text) and read_ranges(under.text)
            for cell, under in zip(row.cells, below, strict=True)
            if len(cell.text) < 30
        )
        if header or (_is_title(rows[at - 1]) and re.match(r"0?1(?!\d)", filled[0]) and read_ranges(filled[0])):
            starts.append(at)
    title, carried = block.title, list[Row]()
    for start, end in pairwise([*starts, len(rows)]):
        part = list(rows[start:end])
        following = _filled(part.pop())[0] if end < len(rows) and _is_title(part[-1]) else ""
        carried += part[1:] if carried else part
        # A header that is only repeated, as at the top of a printed page, starts nothing new.
        if end < len(rows) and not following and rows[end].cells == carried[0].cells:
            first, then = (read_ranges(row.cells[0].text) for row in (carried[-1], rows[end + 1]))
            if first and then and then[0].low > first[0].low:
                continue
        yield block._replace(title=title, rows=squared(block.source, carried))
        block = block._replace(note="", parent=block.parent, headed=False)
        title, carried = following, []


class _Grid:
    def __init__(self, block: Block, hints: Hints) -> None:
        self.block, self.hints = block, hints
        self.doubt = ""
        if len(block.rows) > 2 and _heads_the_heads(*block.rows[:2]):
            self.block = block = block._replace(rows=block.rows[1:])
        self.headed = self._has_header() if hints.header is None else hints.header
        self.body = block.rows[self.headed :]
        self.columns = [
            Column(at, cell.text if self.headed else "", [row.cells[at].text for row in self.body])
            for at, cell in enumerate(block.rows[0].cells)
        ]

    def _has_header(self) -> bool:
        first, *rest = self.block.rows
        texts = [cell.text for cell in first.cells]
        if not rest:
            return not any(map(_is_number, texts))
        if headings.only_a_roll(texts[0]) and _is_number(rest[0].cells[0].text):
            return True
        for at, text in enumerate(texts):
            below = [row.cells[at].text for row in rest[:50] if not NOTHING.fullmatch(row.cells[at].text)]
            if below and sum(map(_is_number, below)) * 2 > len(below):
                return not _is_number(text)
        if self.block.headed or any(map(headings.is_heading, texts)):
            return True
        headed = bool(die_for(len(rest))) or not die_for(len(rest) + 1)
        self.doubt = f"this is taken for {'a header' if headed else 'a result'}, since no column holds rolls."
        self.doubt += f" If it is not, give --header {'no' if headed else 'yes'}."
        return headed

    def _draft(self, results: Sequence[Column]) -> Draft:
        block = self.block
        names = tuple(column.heading for column in results) if self.headed else ()
        return Draft(block.source, block.title, [], None, names, block.parent, block.note)

    def drafts(self, lists: bool) -> list[Draft]:
        if not self.body:
            return []
        if pair := paired(self.columns):
            self.columns = [pair[0] if c.at == pair[0].at else c for c in self.columns if c.at != pair[1]]
        numeric = [column for column in self.columns if column.numeric or column.weighs]
        rolls, weights = roll_columns(self.columns), weight_column(self.columns)
        if self.hints.numbers == "weights" and not weights:
            weights = next((column for column in [*rolls, *numeric] if column.weighs), None)
        if self.hints.numbers == "rolls":
            rolls, weights = rolls or [column for column in numeric if column.numeric][:1], None
        if weights and (not rolls or self.hints.numbers or (rolls[0].claim < 4 and self.headed)):
            return [self._weighted(weights, rolls)]
        if rolls and len(rolls) < len(self.columns) and not (self.headed and rolls[0].claim == 1):
            return self._rolled(rolls) if lists or self._is_for_rolling(rolls) else []
        bare = len(self.columns) == 2 and len(numeric) == 1 and numeric[0].weighs and not numeric[0].heading
        if lists and bare and not rolls:
            draft = self._weighted(numeric[0], [])
            what = "these numbers do not run on like a die’s faces, so they are taken for weights."
            draft.warn(f"{what} If they are rolls, give --numbers rolls.", self.body[0].line)
            return [draft]
        named = (self.headed and any(column.named for column in self.columns)) or die_in(self.block.title)[0]
        found = self._listed([c for c in self.columns if not c.is_index]) if lists or named else []
        return found if lists or not self._only_figures(self.columns[1:]) else []

    def _only_figures(self, columns: Sequence[Column]) -> bool:
        cells = [text for column in columns for text in column.filled]
        return sum(bool(_FIGURE.fullmatch(text)) for text in cells) > 0.8 * len(cells)

    def _is_for_rolling(self, rolls: Sequence[Column]) -> bool:
        """Among prose, numbers that count upward may only be looked up, as in a table of armour or of spell slots."""
        roll = rolls[0]
        if roll.claim > 4 or die_in(self.block.title)[0]:
            return roll.claim > 2
        if roll.claim < 3 or self._only_figures([column for column in self.columns if column not in rolls]):
            return False
        unnamed = headings.COUNT.fullmatch(roll.heading) or headings.UNSPECIFIC.fullmatch(roll.heading)
        return bool(unnamed or roll.has_ranges or die_for(len(roll.spans)))

    def _cells(self, row: Row, results: Sequence[Column]) -> tuple[Cell, ...]:
        return tuple(row.cells[column.at] for column in results)

    def _weighted(self, weights: Column, counts: Sequence[Column]) -> Draft:
        results = [column for column in self.columns if column is not weights and column not in counts]
        if not results:
            raise refusal(self.block.source, "it has weights but no results. Add a column of results.")
        draft = self._draft(results)
        draft.percent = weights.in_percent or bool(re.search("%|percent", weights.heading, re.IGNORECASE))
        for row, text in zip(self.body, weights.texts, strict=True):
            cells, weight = self._cells(row, results), read_weight(text)
            if row is self.body[-1] and re.fullmatch(r"((grand )?total|sum)?:?", cells[0].text, re.IGNORECASE):
                draft.warn("this row is taken for the total, and left out.", row.line)
                continue
            if weight is None and text:
                raise refusal(self.block.source, f"{quoted(text)} is not a weight. Give a number, 0 or more.", row.line)
            if weight is None:
                draft.warn(f"{quoted(cells[0].text)} has no weight, so it gets 1. Give it one.", row.line)
            draft.lines.append(Line(row.line, cells, weight=Fraction(1) if weight is None else weight))
        draft.percent &= weights.in_percent or sum(line.weight or 0 for line in draft.lines) > 2
        return draft

    def _listed(self, columns: Sequence[Column]) -> list[Draft]:
        """No rolls: one row for each face, or a list in each column if they are of different lengths."""
        lengths = [len(column.filled) for column in columns]
        apart = self.headed and len(columns) > 1 and all(column.heading for column in columns)
        ragged = len(set(lengths)) > 1 and all(
            len(c.filled) > 1 and all(c.texts[: len(c.filled)]) and not headings.REMARK.fullmatch(c.heading)
            for c in columns
        )
        found: list[Draft] = []
        for results in [[column] for column in columns] if apart and ragged else [list(columns)] * bool(columns):
            draft = self._draft(results)
            lines = (Line(row.line, self._cells(row, results)) for row in self.body)
            draft.lines = [line for line in lines if any(cell.spans for cell in line.cells)]
            draft.die = die_in(results[0].heading)[0]
            if len(results) < len(columns):
                draft.title, draft.parent = results[0].heading, draft.title
            if self.doubt and not found:
                draft.warn(self.doubt, self.block.rows[0].line)
            found.append(draft)
        return found

    def _rolled(self, rolls: Sequence[Column]) -> list[Draft]:
        others = [c for c in self.columns if c not in rolls and not (c.is_index and c.at == 0)]
        if not others:
            return []
        # Each roll column's results lie to its right, unless the grid ends on a roll column.
        places = [roll.at for roll in rolls]
        leftward = places[-1] > others[-1].at
        found: list[Draft] = []
        shared = any(b - a == 1 for a, b in pairwise(places)) or len(rolls) == 1
        for before, roll, after in zip(
            [-1, *places], rolls, [*places[1:], len(self.block.rows[0].cells)], strict=False
        ):
            start, end = (before, roll.at) if leftward else (roll.at if found else -1, after)
            results = others if shared else [column for column in others if start < column.at < end]
            draft = self._numbered(roll, results, sparse=len(rolls) > 1 and shared)
            if not draft.lines:
                continue
            if found and not shared and _carries_on(found[-1], draft):
                found[-1].lines += draft.lines
                found[-1].warnings += draft.warnings
                found[-1].note = draft.note if len(draft.note) > len(found[-1].note) else found[-1].note
            else:
                found.append(draft)
                if shared and len(rolls) > 1:
                    draft.title, draft.parent = die_in(roll.heading)[1] or roll.heading, draft.title
        for draft in found if len(found) > 1 and not shared else ():
            if draft.columns and not headings.UNSPECIFIC.fullmatch(draft.columns[0]):
                draft.title, draft.parent = draft.columns[0], draft.title
        return found

    def _numbered(self, roll: Column, results: Sequence[Column], sparse: bool) -> Draft:
        draft = replace(self._draft(results), die=die_in(roll.heading)[0])
        for row, ranges, text in zip(self.body, roll.ranges, roll.texts, strict=True):
            cells = self._cells(row, results)
            words = " ".join(filter(None, [text, *(cell.text for cell in cells)]))
            if ranges:
                draft.lines.append(Line(row.line, cells, tuple(ranges)))
            elif NOTHING.fullmatch(words.replace(" ", "")) or (sparse and not text):
                continue
            elif draft.lines and words == text and _was_cut(draft.lines[-1].cells[-1].text, text):
                *whole, cut = draft.lines[-1].cells
                draft.lines[-1] = draft.lines[-1]._replace(cells=(*whole, joined(cut, row.cells[roll.at])))
            elif draft.lines and not row.cells[roll.at].spans:
                draft.lines[-1] = draft.lines[-1]._replace(cells=tuple(map(joined, draft.lines[-1].cells, cells)))
                draft.warn(
                    "this row has no roll, so it is joined to the one above. Give it one to part them.", row.line
                )
            else:
                draft.note = f"{draft.note} {words}".strip()
                what = f"{quoted(text or words)} is not a roll, so its row is printed as a note."
                draft.warn(f"{what} If it is a result, give it a roll such as 4 or 5-8.", row.line)
        for at in roll.dates:
            low, high, *_ = roll.ranges[at][0]
            what = f"a spreadsheet turned a range into the date {roll.texts[at]}, which is read as {low}-{high}."
            draft.warn(f"{what} Format the column as text to keep ranges as typed.", self.body[at].line)
        return draft


def _was_cut(before: str, after: str) -> bool:
    """Whether a line is the rest of the one before, which was wrapped."""
    return after[0].islower() or (len(before) > 40 and before[-1] not in '.!?)”"')


def _carries_on(left: Draft, right: Draft) -> bool:
    """Whether two tables side by side are one, set in two columns: downward, or 1 and 2, then 3 and 4."""
    starts = {span.low for line in left.lines for span in line.ranges}
    if any(span.low in starts for line in right.lines for span in line.ranges) or right.die not in (None, left.die):
        return False
    if right.lines[0].ranges < left.lines[-1].ranges:
        left.lines, right.lines = sorted(left.lines + right.lines, key=lambda line: line.ranges), []
    return True


def with_descriptions(draft: Draft) -> Draft:
    """` ### ` starts a description, in files made for Foundry's table importer."""
    if not any(" ### " in line.cells[-1].text for line in draft.lines if line.cells):
        return draft
    return replace(
        draft, lines=[line._replace(cells=line.cells[:-1] + _parted(line.cells[-1])) for line in draft.lines]
    )


def _parted(cell: Cell) -> tuple[Cell, ...]:
    parts: list[list[Span]] = [[]]
    for span in cell.spans:
        name, mark, rest = span.text.partition("### ") if len(parts) == 1 else (span.text, "", "")
        parts[-1].append(span._replace(text=name))
        if mark:
            parts.append([span._replace(text=rest.replace("\\n", " "))])
    return tuple(map(styled_cell, parts))
