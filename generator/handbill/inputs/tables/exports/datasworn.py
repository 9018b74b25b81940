"""Ironsworn's and Starforged's oracles, as Datasworn keeps them in JSON or YAML."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from handbill.inputs.formats.blocks import check_size
from handbill.inputs.formats.data_files import listed, records, said
from handbill.inputs.formats.markup import from_markdown
from handbill.inputs.tables.die import read_die
from handbill.inputs.tables.exports.foundry import range_of
from handbill.inputs.tables.roll_table import Draft, Line

_TEXTS = ("text", "result", "text2", "text3", "detail", "summary", "description")


def _ends(row: object) -> list[Any] | None:
    """Earlier versions have them on the row itself. A row with no roll is there only for show."""
    roll = (row.get("roll") or row) if isinstance(row, dict) else None
    return [roll["min"], roll["max"]] if isinstance(roll, dict) and {"min", "max"} <= set(roll) else None


def drafts(name: str, documents: Sequence[Any]) -> Iterator[Draft]:
    for table, parent in records(list(documents)):
        rows = listed(table.get("rows", table.get("options", table.get("table"))))
        rolled = [(at, row, ranges) for at, row in enumerate(rows, 1) if (ranges := range_of(_ends(row) or ()))]
        keys = [key for key in _TEXTS if any(said(row.get(key)) for _, row, _ in rolled)]
        if not keys or "diceExpression" in table:
            continue
        check_size(name, len(rows))
        labels = table["column_labels"] if isinstance(table.get("column_labels"), dict) else {}
        draft = Draft(name, from_markdown(said(table.get("name")) or parent).text, parent=parent, unit="row")
        draft.columns = tuple(from_markdown(said(labels.get(key))).text for key in keys)
        draft.note = from_markdown(said(table.get("summary"))).text
        draft.lines = [
            Line(at, tuple(from_markdown(said(row.get(key))) for key in keys), ranges) for at, row, ranges in rolled
        ]
        with suppress(ValueError):
            draft.die = read_die(said(table.get("dice")))
        yield draft
