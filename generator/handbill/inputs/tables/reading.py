"""A user's file in, its roll tables out, with a warning for whatever is amiss in them."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import PurePath
from typing import NamedTuple

from handbill.errors import HandbillError, Mistakes, quoted
from handbill.inputs.decks import rpg_cards
from handbill.inputs.formats import delimited, headings, markdown
from handbill.inputs.formats.blocks import Block, refusal
from handbill.inputs.formats.containers import STANDARD_INPUT, Source
from handbill.inputs.formats.documents import DATA, TEXT, WORKBOOK
from handbill.inputs.formats.written import KNOWN
from handbill.inputs.secrecy import marks
from handbill.inputs.tables import generators, grid, pasted, secret_rows
from handbill.inputs.tables.exports import datasworn, five_e_tools, foundry, tracery
from handbill.inputs.tables.numbering import settled
from handbill.inputs.tables.ranges import read_ranges, read_weight
from handbill.inputs.tables.roll_table import Draft, Hints, RollTable

MOST_TABLES = 10_000
_MOST_WARNINGS = 12  # for one table


class Reading(NamedTuple):
    tables: tuple[RollTable, ...]
    warnings: tuple[str, ...]  # each names its file and line


def read_tables(source: Source, hints: Hints | None = None) -> Reading:
    """Every table in the file: at least one, unless all are kept from the players. Raises `HandbillError`."""
    hints = hints or Hints()
    found, warnings = for_edition(source, lambda seen: read_drafts(seen, hints), secret_rows.for_players)
    warnings += [f"{d.source}: {quoted(d.title)} has no results, so it is left out." for d in found if _is_empty(d)]
    drafts = [grid.with_descriptions(draft) for draft in found if not _is_empty(draft)]
    if not drafts and source.for_players and source.has_secrets:
        return Reading((), ())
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
            if draft.secret:
                table = replace(table, title=marks.marked(table.title), aliases=(marks.unmarked(table.title),))
            tables.append(replace(table, warnings=tuple(faults)))
            warnings += faults
    mistakes.stop_if_any()
    return Reading(told_apart(tables, [draft.parent for draft in drafts]), tuple(warnings))


def _is_empty(draft: Draft) -> bool:
    return not any(cell.spans for line in draft.lines for cell in line.cells)


def for_edition(
    source: Source,
    read: Callable[[Source], tuple[list[Draft], list[str]]],
    for_players: Callable[[Sequence[Draft], Sequence[Draft]], list[Draft]],
) -> tuple[list[Draft], list[str]]:
    """What `read` finds: with marks on its secrets for the GM, or as `for_players` makes it of both readings."""
    wholes, warnings = read(source.seen_by(players=False))
    if not source.has_secrets:
        return wholes, warnings
    try:
        shown, _ = read(source.seen_by(players=True))
    except HandbillError:
        shown = []
    return (for_players if source.for_players else secret_rows.for_gm)(wholes, shown), warnings


def read_drafts(source: Source, hints: Hints) -> tuple[list[Draft], list[str]]:
    """The tables in one view of the file, before their odds are settled; then warnings."""
    name, document, text = source.name, source.document, source.view.text
    if document.kind == WORKBOOK:
        return _of_workbook(source.view.blocks, hints)
    if document.kind == DATA:
        return _of_data(source, hints)
    if document.kind != TEXT:
        return generators.drafts(document.kind, name, text), []
    if blocks := markdown.blocks(name, text, document.title):
        return _of_markdown(blocks, text, hints)
    found = _of_lists_and_grids(name, text, hints) or _of_text(name, text, hints)
    return [replace(draft, title=draft.title or document.title) for draft in found], []


def _of_data(source: Source, hints: Hints) -> tuple[list[Draft], list[str]]:
    name, data = source.name, source.view.data
    if blocks := list(five_e_tools.blocks(name, data)):
        read = [grid.drafts(block, hints, lists=len(blocks) == 1) for block in blocks]
        passed = [block for block, drafts in zip(blocks, read, strict=True) if not drafts]
        warnings = [f"{name}: {quoted(block.title)} has no column of rolls, so it is left out." for block in passed]
        return [replace(draft, unit="row") for drafts in read for draft in drafts], warnings
    found = (
        list(datasworn.drafts(name, data))
        or list(rpg_cards.drafts(name, data))
        or foundry.drafts(name, data)
        or list(tracery.drafts(name, data))
    )
    if not found:
        raise refusal(name, f"it is JSON or YAML in a format that Handbill does not read. {KNOWN}")
    return found, []


def _of_text(name: str, text: str, hints: Hints) -> list[Draft]:
    blocks = [block for block in delimited.blocks(name, text) if not _is_prose(block, text)]
    if blocks := blocks or delimited.aligned(name, text):
        return grid.drafts(blocks[0], hints)
    return pasted.drafts(name, text, hints)


def _of_lists_and_grids(name: str, text: str, hints: Hints) -> list[Draft]:
    """A page that was pasted may have both. Each is read by itself, on the lines where it stood."""
    paragraphs = list(re.finditer(r"(?m)(?:^[^\S\n]*+\S.*\n?)+", text)) if "\t" in text else []
    grids = [one for one in paragraphs if len(re.findall(r"(?m)^.*\S\t+\S", one[0])) > max(2, one[0].count("\n") / 2)]
    if not 0 < len(grids) <= 100 or not any("\t" not in one[0] and pasted.is_numbered(one[0]) for one in paragraphs):
        return []
    found, rest = [], text
    for one in reversed(grids):
        found += _of_text(name, "\n" * text.count("\n", 0, one.start()) + one[0], hints)
        rest = rest[: one.start()] + "\n" * one[0].count("\n") + rest[one.end() :]
    found += pasted.drafts(name, rest, hints)
    return sorted((draft for draft in found if draft.lines), key=lambda draft: draft.lines[0].number)


def _is_prose(block: Block, text: str) -> bool:
    """Whether the separators are only the commas of sentences, in a list that was pasted."""
    firsts = [row.cells[0].text for row in block.rows[:200]]
    if any(marks.is_all_secret(cell.text) for cell in block.rows[0].cells[1:]):
        return False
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
    for extras, form in ((parents, "{1}: {0}"), (firsts, "{0}: {1}")):
        shared, pairs = Counter(titles), Counter(zip(titles, extras, strict=True))
        titles = [
            form.format(title, mark) if mark and mark != title and pairs[title, mark] < shared[title] else title
            for title, mark in zip(titles, extras, strict=True)
        ]
    shared, seen, named = Counter(titles), Counter[str](), []
    for table, title in zip(tables, titles, strict=True):
        seen[title] += 1
        title = f"{title} {seen[title]}" if shared[title] > 1 else title
        named.append(
            table if title == table.title else replace(table, title=title, aliases=(*table.aliases, table.title))
        )
    return tuple(named)
