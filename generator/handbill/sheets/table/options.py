"""The user's files, and what to do with them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated

from handbill.errors import HandbillError, Mistake, Mistakes, quoted, suggest
from handbill.inputs.file_options import NO_FILES, Files, Paths
from handbill.inputs.formats.blocks import MOST_ROWS
from handbill.inputs.formats.containers import Source
from handbill.inputs.tables.die import Die, read_die
from handbill.inputs.tables.roll_table import Hints, RollTable
from handbill.kit.options import NAME, Choice, Flag, Kind, Number, SheetOptions, read_list
from handbill.kit.tables import TableFile
from handbill.sheets.table.rolling import ALL, AMOUNTS, NONE
from handbill.sheets.table.shelf import Shelf, key

TABLES = TableFile.beside(__file__)
MOST_ROLLS = 1_000
MOST_RESULTS = 50_000


class _Die(Kind):
    metavar = "DIE"

    def read(self, value: object) -> Die:
        typed = str(value).strip()
        return read_die(f"d{typed}" if typed.isdecimal() else typed)

    def show(self, value: Die | None) -> str:
        return value.name if value else ""


class _Titles(Kind):
    metavar = "TITLE"
    repeats = True

    def read(self, value: object) -> tuple[str, ...]:
        return tuple(filter(None, map(NAME.read, read_list(value))))

    def show(self, value: Sequence[str]) -> str:
        return ", ".join(value)


@dataclass(frozen=True)
class Chosen:
    shelf: Shelf  # every table, since a chosen one may refer to any other
    tables: tuple[RollTable, ...]
    warnings: tuple[str, ...]


@dataclass(frozen=True)
class Options(SheetOptions):
    files: Annotated[
        Files,
        Paths(
            "Your tables, as a workbook, CSV, Markdown, Word, HTML or text, or from Foundry, Roll20, Hex Describe, "
            "Perchance, Tracery, Inspiration Pad, 5etools or Datasworn. - is standard input."
        ),
    ] = NO_FILES
    example: Annotated[bool, Flag("Print a few built-in tables, to see how yours will look.")] = False
    only: Annotated[tuple[str, ...], _Titles("Keep only the table with this title. Give it again for more.")] = ()
    odds: Annotated[bool, Flag("Print each row’s exact chance.")] = False
    checkboxes: Annotated[bool, Flag("Give each row a box, to cross it off once it is used.")] = False
    roll: Annotated[int | None, Number("Roll this many results on each table, and list them.", 1, MOST_ROLLS)] = None
    dice: Annotated[
        str | None,
        Choice("Which dice in a result --roll throws: amounts leaves damage and hit dice.", AMOUNTS, ALL, NONE),
    ] = None
    die: Annotated[Die | None, _Die("The die to roll, such as d20, 2d6 or d66, if the table’s is misread.")] = None
    header: Annotated[str | None, Choice("Whether the first row is a header, if that is misread.", "yes", "no")] = None
    numbers: Annotated[
        str | None, Choice("What a column of plain numbers holds, if that is misread.", "rolls", "weights")
    ] = None

    @cached_property
    def chosen(self) -> Chosen:
        from handbill.inputs.tables.reading import read_tables, told_apart

        hints = Hints(self.die, None if self.header is None else self.header == "yes", self.numbers or "")
        examples = [Source("example", TABLES.load()["example"].encode())] if self.example else []
        tables: list[RollTable] = []
        warnings: list[str] = []
        mistakes = Mistakes()
        for source in (*self.files.sources, *examples):
            with mistakes.at():
                reading = read_tables(source, hints)
                tables += reading.tables
                warnings += reading.warnings
            if sum(len(table.rows) for table in tables) > 2 * MOST_ROWS:
                raise HandbillError(Mistake(source.name, f"the files have over {2 * MOST_ROWS:,} rows. Give fewer."))
        mistakes.stop_if_any()
        every = told_apart(tables, [table.source.rpartition(".")[0] for table in tables])
        withheld = any(source.for_players and source.has_secrets for source in self.files.sources)
        kept = _only(every, self.only, withheld) if self.only else every
        # What is amiss in a table that is not printed is of no interest.
        unwanted = {w for table in every for w in table.warnings} - {w for table in kept for w in table.warnings}
        shelf = Shelf(every)
        warnings = [warning for warning in warnings if warning not in unwanted]
        return Chosen(shelf, kept, (*warnings, *(shelf.checked(kept) if self.roll else ())))

    def mistakes(self) -> Iterator[Mistake]:
        if not (self.files.sources or self.example):
            yield Mistake("", "name a file of your tables, as in: handbill table loot.csv. Or try --example.")
        elif not self.chosen.tables:
            yield Mistake("", "every table is secret.")
        elif len(self.chosen.tables) * (self.roll or 0) > MOST_RESULTS:
            yield Mistake("--roll", f"that makes over {MOST_RESULTS:,} results. Roll fewer, or choose with --only.")

    def warnings(self) -> Iterator[str]:
        yield from self.chosen.warnings
        if self.dice and not self.roll:
            yield "--dice is for --roll, so it changes nothing."
        if self.odds and self.roll:
            yield "--roll lists results rather than rows, so --odds changes nothing."


def _only(tables: Sequence[RollTable], typed: Sequence[str], withheld: bool) -> tuple[RollTable, ...]:
    """If some are `withheld`, a title that is not here is one of those."""

    def matching(title: str) -> set[int]:
        wanted = key(title)
        exact = {at for at, table in enumerate(tables) if wanted in map(key, (table.title, *table.aliases))}
        return exact or {at for at, table in enumerate(tables) if f" {wanted} " in f" {key(table.title)} "}

    kept: set[int] = set()
    start = 0
    while start < len(typed):
        # Commas part the titles, but a title may have commas of its own.
        runs = ((end, matching(" ".join(typed[start:end]))) for end in range(min(len(typed), start + 6), start, -1))
        end, found = next(((end, found) for end, found in runs if found), (start + 1, set[int]()))
        if not found and not withheld:
            remedy = suggest(typed[start], [table.title for table in tables])
            raise HandbillError(Mistake("--only", f"there is no table called {quoted(typed[start])}. {remedy}"))
        kept, start = kept | found, end
    return tuple(tables[at] for at in sorted(kept))
