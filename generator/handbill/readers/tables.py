"""A user's file in, its roll tables out, with a warning for whatever is amiss in them."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePath
from typing import NamedTuple

from handbill.errors import Mistakes, quoted
from handbill.readers import delimited, foundry, grid, headings, hex_describe, markdown, pasted, roll20, workbook
from handbill.readers.blocks import Block, Source, refusal
from handbill.readers.containers import STANDARD_INPUT, text_of
from handbill.readers.numbering import settled
from handbill.readers.ranges import read_ranges, read_weight
from handbill.readers.roll_table import Draft, Hints, RollTable

MOST_TABLES = 2_000
_MOST_WARNINGS = 12  # for one table


class Reading(NamedTuple):
    tables: tuple[RollTable, ...]
    warnings: tuple[str, ...]  # each names its file and line


def read_tables(source: Source, hints: Hints | None = None) -> Reading:
    """Every table in the file, and at least one. Raises `HandbillError`."""
    hints = hints or Hints()
    found, warnings = read_drafts(source, hints)
    warnings += [f"{d.source}: {quoted(d.title)} has no results, so it is left out." for d in found if _is_empty(d)]
    drafts = [grid.with_descriptions(draft) for draft in found if not _is_empty(draft)]
    if not drafts:
        advice = "Give each result a line of its own, after its roll: 1-3 Goblins."
        raise refusal(source.name, f"found no roll table in it. {advice}")
    if len(drafts) > MOST_TABLES:
        raise refusal(source.name, f"it has over {MOST_TABLES:,} tables. Split it into smaller files.")
    tables, mistakes = [], Mistakes()
    for draft in drafts:
        draft.title = draft.title or title_for(source.name, draft, alone=len(drafts) == 1)
        with mistakes.at():
            table, faults = settled(draft, hints.die), draft.warnings[:_MOST_WARNINGS]
            if more := len(draft.warnings) - len(faults):
                faults.append(f"{draft.source}: {quoted(draft.title)} has {more} more faults. Mend these to see them.")
            tables.append(replace(table, warnings=tuple(faults)))
            warnings += faults
    mistakes.stop_if_any()
    return Reading(told_apart(tables, [draft.parent for draft in drafts]), tuple(warnings))


def _is_empty(draft: Draft) -> bool:
    return not any(cell.spans for line in draft.lines for cell in line.cells)


def read_drafts(source: Source, hints: Hints) -> tuple[list[Draft], list[str]]:
    """The file's tables as they were found, before their odds are settled; then warnings."""
    name = source.name
    if workbook.is_workbook(source.content):
        return _of_workbook(workbook.blocks(source), hints)
    text = text_of(source)
    if roll20.is_roll20(text):
        return roll20.drafts(name, text), []
    if foundry.is_json(text):
        return foundry.drafts(name, text), []
    if blocks := markdown.blocks(name, text):
        return _of_markdown(blocks, text, hints)
    if re.match(r"\s*(<!doctype|<html|<\?xml|<table|\{\\rtf)", text, re.IGNORECASE):
        raise refusal(name, "it is a web page or a document. Copy the table from it, and paste that into a text file.")
    if hex_describe.is_hex_describe(text):
        return hex_describe.drafts(name, text), []
    blocks = [block for block in delimited.blocks(name, text) if not _is_prose(block, text)]
    if blocks := blocks or delimited.aligned(name, text):
        return grid.drafts(blocks[0], hints), []
    return pasted.drafts(name, text, hints), []


def _is_prose(block: Block, text: str) -> bool:
    """Whether the separators are only the commas of sentences, in a list that was pasted."""
    firsts = [row.cells[0].text for row in block.rows[:200]]
    if pasted.is_numbered("\n".join(firsts)):
        return True
    if re.search(r"[,;](?![ \n]|\d{3}\b)|[\t|]", text[:20_000]):
        return False
    if all(cell.spans for cell in block.rows[0].cells) and any(
        headings.is_heading(c.text) for c in block.rows[0].cells
    ):
        return False
    ends = [(row.cells[0].text, row.cells[-1].text) for row in block.rows[:200]]
    return sum(any(read_ranges(text) or read_weight(text) for text in pair) for pair in ends) * 2 < len(ends)


def _passed_over(blocks: Sequence[Block]) -> list[str]:
    return [f"{b.source}, line {b.rows[0].line}: this table has no column of rolls, so it is left out." for b in blocks]


def _of_workbook(blocks: Sequence[Block], hints: Hints) -> tuple[list[Draft], list[str]]:
    found, passed = [], []
    for block in blocks:
        if len(block.rows[0].cells) > 1:
            drafts = grid.drafts(block, hints)
        else:
            lines = {row.line: row.cells[0].text for row in block.rows}
            text = "\n".join(lines.get(number, "") for number in range(1, max(lines) + 1))
            drafts = pasted.drafts(block.source, text, hints)
        for draft in drafts:
            draft.title = draft.title or block.title
        found += drafts
        passed += [] if drafts else [block]
    return found, _passed_over(passed)


def _of_markdown(blocks: Sequence[Block], text: str, hints: Hints) -> tuple[list[Draft], list[str]]:
    read = [grid.drafts(block, hints, lists=False) for block in blocks]
    figures = sum(any(char.isdigit() for cell in row.cells for char in cell.text) for row in blocks[0].rows)
    if len(blocks) == 1 and not read[0] and figures * 2 < len(blocks[0].rows):
        read = [grid.drafts(blocks[0], hints)]  # the file's only table, and all words: one row for each face
    # A list among the tables is one of them if its heading names a die.
    prose = "\n".join("" if "|" in line else line for line in text.split("\n"))
    lists = [draft for draft in pasted.drafts(blocks[0].source, prose, Hints(), lists=False) if draft.die]
    found = [draft for drafts in read for draft in drafts if draft.lines] + lists
    passed = [block for block, drafts in zip(blocks, read, strict=True) if not drafts]
    read_lines = {line.number for draft in lists for line in draft.lines}
    warnings = _passed_over(passed) + [
        f"{blocks[0].source}, line {run[0]}: this list is left out. To roll on it, add (d{len(run)}) to its heading."
        for run in markdown.lists(prose)
        if read_lines.isdisjoint(run)
    ]
    return sorted(found, key=lambda draft: min(line.number for line in draft.lines)), warnings


def title_for(name: str, draft: Draft, *, alone: bool) -> str:
    """For a table that has no title: its first heading, or the name of its file."""
    heading = next((column for column in draft.columns[:1] if not headings.UNSPECIFIC.fullmatch(column)), "")
    if name == STANDARD_INPUT or (heading and not alone):
        return heading or "Random Table"
    words = PurePath(name).stem.replace("_", " ")
    words = (words if " " in words else words.replace("-", " ")).strip() or name
    return words[0].upper() + words[1:]


def told_apart(tables: Sequence[RollTable], parents: Sequence[str]) -> tuple[RollTable, ...]:
    """Namesakes take their parents' headings, or failing that their first columns', or failing that numbers."""
    titles = [table.title for table in tables]
    firsts = [table.columns[0] for table in tables]
    for marks, form in ((parents, "{1}: {0}"), (firsts, "{0}: {1}")):
        shared, pairs = Counter(titles), Counter(zip(titles, marks, strict=True))
        titles = [
            form.format(title, mark) if mark and mark != title and pairs[title, mark] < shared[title] else title
            for title, mark in zip(titles, marks, strict=True)
        ]
    shared, seen, named = Counter(titles), Counter[str](), []
    for table, title in zip(tables, titles, strict=True):
        seen[title] += 1
        title = f"{title} {seen[title]}" if shared[title] > 1 else title
        named.append(
            table if title == table.title else replace(table, title=title, aliases=(*table.aliases, table.title))
        )
    return tuple(named)
