"""The GM's own random tables, set for print, or rolled on."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from handbill.inputs.formats.blocks import Cell
from handbill.inputs.tables.roll_table import RollTable
from handbill.kit.dice import Dice
from handbill.kit.sheet import GM, OWN, PLAYERS, Sheet
from handbill.sheets.table import listing, writing
from handbill.sheets.table.options import Options
from handbill.sheets.table.rolling import ALL, AMOUNTS, Result, Roller
from handbill.sheets.table.shelf import Shelf


@dataclass(frozen=True)
class Tables:
    tables: tuple[RollTable, ...]
    results: tuple[tuple[Result, ...], ...]  # for each table, with --roll
    listings: tuple[listing.Listing, ...]  # what is printed: the results if there are any, else the tables
    odds: bool
    checkboxes: bool
    linked: bool = False  # whether a printed row refers to another table


def roll(options: Options, dice: Dice, bare_dice: str = AMOUNTS) -> Tables:
    tables = options.chosen.tables
    if not options.roll:
        linked = any(map(Shelf(tables).links, tables))
        return Tables(tables, (), tuple(map(listing.of_table, tables)), options.odds, options.checkboxes, linked)
    roller = Roller(options.chosen.shelf, options.dice or bare_dice)
    results = tuple(roller.results(table, options.roll, dice) for table in tables)
    return Tables(tables, results, tuple(map(listing.of_results, tables, results)), False, options.checkboxes)


def _texts(table: RollTable, cells: Sequence[Cell]) -> list[str]:
    return [cell.text for cell in writing.each_marked(table.title, table.columns, cells)]


def _as_json(data: Tables) -> dict[str, Any]:
    tables = [
        {
            "title": table.title,
            "die": table.die.name,
            "note": table.note,
            "columns": list(table.columns),
            "rows": [
                {"low": row.low, "high": row.high, "cells": _texts(table, row.cells)}
                | ({"chance": str(table.chance(row))} if data.odds else {})
                for row in table.rows
            ],
        }
        for table in data.tables
    ]
    rolls = [
        {"table": table.title, "roll": result.roll, "cells": _texts(table, result.cells)}
        for table, results in zip(data.tables, data.results, strict=False)
        for result in results
    ]
    return {"tables": tables} | ({"rolls": rolls} if rolls else {})


SHEET = Sheet(
    name="table",
    title=lambda data: data.tables[0].title if len(data.tables) == 1 else "Random Tables",
    summary="Your own random tables, read from the files that you keep them in, and set for print or rolled on.",
    example="--example --odds --checkboxes",
    credit="Set with Handbill",
    use=OWN,
    options=Options,
    roll=roll,
    earlier_rolls=(partial(roll, bare_dice=ALL),),
    unpinned_revision=2,  # it throws the same dice, and only leaves damage as it was written
    editions=(GM,),
    on_request=(PLAYERS,),
    as_json=_as_json,
    writers={
        "csv": lambda data: writing.as_csv(data.listings, data.odds),
        "md": lambda data: writing.as_markdown(data.listings, data.odds),
    },
    sample_flags=("example",),
)
