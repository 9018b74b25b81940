"""A sheet's built-in tables, written out to be edited and read back in their place."""

import copy
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from itertools import zip_longest
from typing import Any

from handbill.errors import HandbillError, Mistake, Mistakes, quoted, suggest
from handbill.inputs import user_files
from handbill.inputs.formats import grids_out
from handbill.inputs.formats.blocks import Block, Row, refusal
from handbill.inputs.secrecy import marks
from handbill.inputs.secrecy.rule import heads_a_secret
from handbill.kit.editable import AS_BUILT_IN, OPTIONS, Editable
from handbill.kit.options import Choice, Kind, Text
from handbill.kit.tables import Contents, TableFile
from handbill.sheets.catalog import AnySheet

_RANGE = re.compile(r"\d\s*(-|–|to|or)\s*\d")
_DIE = re.compile(r"d\d+|#|no\.?|roll", re.IGNORECASE)


@dataclass(frozen=True)
class _Table:
    rule: Editable
    path: tuple[str, ...]
    built_in: Contents  # the whole of its file

    @property
    def title(self) -> str:
        return ": ".join(re.sub("[-_]", " ", key) for key in (self.rule.under, *self.path) if key).capitalize()

    @property
    def rows(self) -> list[Any]:
        return list(reduce(lambda found, key: found[key], self.path, self.built_in))

    def _values(self, row: Any) -> list[Any]:
        if isinstance(row, dict):
            return [row.get(heading.lower()) for heading in self.rule.columns]
        return list(row) if isinstance(row, list | tuple) else [row]

    def kinds(self) -> list[Kind]:
        """A column that only steers the drawing takes the values that the built-in rows have."""
        siblings = [self._values(row) for table in _tables_of(self.rule, self.built_in) for row in table.rows]
        return [
            Choice("", *dict.fromkeys(row[at] for row in siblings if row[at])) if kind is AS_BUILT_IN else kind
            for at, kind in enumerate(self.rule.columns.values())
        ]

    def grid(self) -> list[list[str]]:
        kinds = self.kinds()
        rows = [
            ["" if value is None else kind.show(value) for kind, value in zip(kinds, self._values(row), strict=True)]
            for row in self.rows
        ]
        die = "#" if self.rule.file == OPTIONS else f"d{len(rows)}"
        return [[die, *self.rule.columns], *([str(number), *row] for number, row in enumerate(rows, 1))]

    def advice(self) -> str:
        count = len(self.rows)
        rows = (
            f"Keep exactly {count} rows."
            if self.rule.exact
            else f"Keep at least {self.rule.least} rows." * (self.rule.least > 1)
        )
        return f"{self.rule.note} {rows}".strip()

    def entry(self, values: list[Any]) -> Any:
        """Values in the shape that the built-in rows have."""
        if isinstance(self.rows[0], dict):
            return {
                heading.lower(): value
                for heading, value in zip(self.rule.columns, values, strict=True)
                if value is not None
            }
        return values if isinstance(self.rows[0], list | tuple) else values[0]


def _tables_of(rule: Editable, built_in: Contents) -> list[_Table]:
    paths: list[tuple[str, ...]] = [()]
    for step in rule.path.split("."):
        here = (reduce(lambda found, key: found[key], path, built_in) for path in paths)
        paths = [
            (*path, key)
            for path, found in zip(paths, here, strict=True)
            for key in (found if step == "*" else step.split("|"))
        ]
    return [_Table(rule, path, built_in) for path in paths]


def _built_in(sheet: AnySheet, file: TableFile) -> Contents:
    return vars(sheet.options()) if file == OPTIONS else file.built_in()


def _tables(sheet: AnySheet, where: str) -> list[_Table]:
    if not sheet.editable:
        way = "write it out with --format md, and give that back as FILE"
        raise HandbillError(Mistake(where, f"{sheet.name} has no separate tables: {way}."))
    return [table for rule in sheet.editable for table in _tables_of(rule, _built_in(sheet, rule.file))]


def written(sheet: AnySheet, format: str) -> bytes:
    tables = _tables(sheet, "")
    if format == "csv":
        return grids_out.as_csv([row for table in tables for row in ([table.title], *table.grid(), [])])
    parts = [
        f"Edit any of these tables, delete the rest if you like, and give this file to: handbill {sheet.name} --tables"
    ]
    for table in tables:
        grid = [[re.sub(r"\\{(\w+)}", r"{\1}", grids_out.literal(cell)) for cell in row] for row in table.grid()]
        parts += [f"## {table.title}", table.advice(), grids_out.markdown_table(grid)]
    return grids_out.as_markdown(parts)


@dataclass
class _Given:
    source: str
    title: str
    rows: list[Row] = field(default_factory=list)


def _titled(blocks: Iterable[Block], titles: Sequence[str]) -> Iterator[_Given]:
    """A spreadsheet may have several tables one below another, each under its title."""
    for block in blocks:
        given = _Given(block.source, block.title)
        for row, below in zip_longest(block.rows, block.rows[1:]):
            filled = [marks.unmarked(cell.text) for cell in row.cells if cell.text]
            heads = below and _DIE.fullmatch(below.cells[0].text)
            if len(filled) == 1 and (heads or filled[0].casefold() in titles):
                yield from [given] * bool(given.rows)
                given = _Given(block.source, filled[0])
            else:
                given.rows.append(row)
        yield given


def _given(path: str, titles: Sequence[str]) -> Iterator[_Given]:
    """A sheet's own table of secrets is headed as one. It is read whole, since only the GM's copy prints from it."""
    from handbill.inputs.formats import containers

    source, secret = containers.load(path), set(filter(heads_a_secret, titles))
    found = [one for one in _titled(containers.shared_blocks(source), titles) if one.title.casefold() not in secret]
    for one in _titled(containers.blocks(source.seen_by(players=False)), titles) if secret else ():
        rows = [Row(line, tuple(map(marks.unmarked_cell, cells))) for line, cells in one.rows]
        found += [replace(one, rows=rows)] * (one.title.casefold() in secret)
    if not found:
        raise refusal(source.name, "it holds no table. Start from the file that 'handbill tables SHEET' writes.")
    return iter(found)


def _entries(table: _Table, given: _Given, mistakes: Mistakes) -> list[Any]:
    header, *rows = given.rows or [Row(0, ())]
    headings = [cell.text.casefold() for cell in header.cells]
    known = [heading.casefold() for heading in table.rule.columns]
    strays = [
        text
        for at, text in enumerate(headings)
        if text not in known and not _DIE.fullmatch(text) and any(row.cells[at].text for row in given.rows)
    ]
    if strays or not {
        heading.casefold() for heading in table.rule.columns if heading not in table.rule.optional
    } <= set(headings):
        raise refusal(
            given.source, f"{table.title} needs a header of just these: {', '.join(table.rule.columns)}.", header.line
        )
    count = len(table.rows)
    if len(rows) < table.rule.least or (table.rule.exact and len(rows) != count):
        wanted = f"exactly {count}" if table.rule.exact else f"at least {table.rule.least}"
        raise refusal(
            given.source, f"{table.title} has {len(rows)} row{'s' * (len(rows) != 1)}. Give it {wanted}.", header.line
        )
    entries, kinds = [], table.kinds()
    for row in rows:
        where, cells = (
            f"{given.source}, line {row.line}",
            dict(zip(headings, (cell.text for cell in row.cells), strict=True)),
        )
        for roll in (text for heading, text in cells.items() if _DIE.fullmatch(heading) and _RANGE.search(text)):
            mistakes.append(
                Mistake(where, f"every row is as likely as another, so {quoted(roll)} cannot count. Repeat the row.")
            )
        values = []
        for heading, kind in zip(table.rule.columns, kinds, strict=True):
            text, value = cells.get(heading.casefold(), ""), None
            # A value that only steers the roll or the drawing must be the same in both editions.
            text = (
                marks.for_edition(text, user_files.current().for_players)
                if type(kind) is Text
                else marks.unmarked(text)
            )
            with mistakes.at(f"{where}, {heading}"):
                if not text and heading not in table.rule.optional:
                    raise ValueError("it is empty. Fill it in, or delete the row.")
                value = kind.read(text) if text else table.rule.optional[heading]
            values.append(value)
        entries.append(table.entry(values))
    return entries


def read(sheet: AnySheet, paths: Sequence[str | os.PathLike[str]]) -> dict[TableFile, Contents]:
    """The sheet's content files, with the tables in the user's files in place of the built-in ones.

    Under `OPTIONS` are only the options that those tables change.
    """
    tables = {table.title.casefold(): table for table in _tables(sheet, "--tables")}
    edited = {rule.file: copy.deepcopy(_built_in(sheet, rule.file)) for rule in sheet.editable}
    edited[OPTIONS] = {}
    mistakes, seen = Mistakes(), set()
    for given in (given for path in paths for given in _given(os.fspath(path), list(tables))):
        with mistakes.at(given.source):
            if (table := tables.get(given.title.casefold())) is None:
                remedy = suggest(given.title, (table.title for table in tables.values()))
                raise ValueError(f"{sheet.name} has no table with the title {quoted(given.title)}. {remedy}")
            if table.title in seen:
                raise ValueError(f"{table.title} is given twice. Keep one.")
            seen.add(table.title)
            faults, entries = len(mistakes), _entries(table, given, mistakes)
            if table.rule.file != OPTIONS:
                reduce(lambda found, key: found[key], table.path[:-1], edited[table.rule.file])[table.path[-1]] = (
                    entries
                )
            elif len(mistakes) == faults:
                name, kind, default = next(
                    option for option in sheet.options.declared() if option.name == table.path[0]
                )
                with mistakes.at(f"{given.source}, {table.title}"):
                    edited[OPTIONS] |= {name: value} if (value := kind.read(entries)) != default else {}
    mistakes.stop_if_any()
    return edited
