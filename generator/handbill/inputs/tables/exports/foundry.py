"""Foundry VTT's RollTable, from version 9 on: one table, a list of them, or a compendium of one a line."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

from handbill.errors import quoted
from handbill.inputs.formats.blocks import Cell, check_size, plain_cell, refusal
from handbill.inputs.formats.data_files import listed, records, said
from handbill.inputs.formats.markup import from_html
from handbill.inputs.tables.die import MOST_FACES, read_die
from handbill.inputs.tables.ranges import Range, read_weight
from handbill.inputs.tables.roll_table import Draft, Line

_INSIDE = r"((?:[^\[\]]|\[(?:[^\[\]]|\[[^\[\]]*+\])*+\])*+)"
_LINK = re.compile(rf"(?:@|&amp;|&)(\w+)\[{_INSIDE}\](?:\{{([^{{}}]*)\}})?")
_ROLL = re.compile(rf"\[\[(?:/(\w+) ?)?{_INSIDE}\]\](?:\{{([^{{}}]*)\}})?")
_ID = re.compile(r"[A-Za-z0-9]{16}")
_THINGS = {"Actor": "creature", "Item": "item", "RollTable": "table", "Scene": "scene", "Macro": "macro"}
_SETTING = r"\b(?:average|format|passive|extended|hideDC|inline|caption|cite)\b(?:=\w+)?|\b\w+=(?=\S)"


def drafts(name: str, documents: Sequence[Any]) -> list[Draft]:
    lists = (one for one in documents if isinstance(one, list) and one and all(isinstance(item, str) for item in one))
    tables = [*({"results": results} for results in lists), *(table for table, _ in records(list(documents)))]
    tables = [table for table in tables if any(map(_is_result, _results(table)))]
    names = {said(table.get("_id")): said(table.get("name")) for table in tables}
    return [_draft(name, table, names) for table in tables]


def _results(table: dict[str, Any]) -> list[Any]:
    """`entries` is the table importer's word, and `rows` is Handbill's own."""
    found = (table.get(key) for key in ("results", "entries", "rows"))
    return next((results for results in found if isinstance(results, list)), [])


def _is_result(result: object) -> bool:
    if not isinstance(result, dict):
        return isinstance(result, str)
    return not _results(result) and bool({"range", "weight", "text", "cells"} & set(result))


def _check(words: str, kind: str) -> str:
    """`dex 15` and `type:reflex|dc:20`, as the D&D and Pathfinder systems write them."""
    parts = [part for part in re.split(r"[| ]+", re.sub(_SETTING + r"|\b(?:type|dc):", "", words)) if ":" not in part]
    numbers, names = [f"DC {p}" for p in parts if p.isdecimal()], [p.capitalize() for p in parts if p.isalpha()]
    return " ".join([*numbers, *names, "save" if {"Reflex", "Will", "Fortitude"} & set(names) else kind])


def _damage(formula: str, kind: str) -> str:
    return " ".join([*re.sub(rf"{_SETTING}|[\[\](),]", " ", formula.partition("|")[0]).split(), kind])


def _link(match: re.Match[str], names: dict[str, str]) -> str:
    kind, target, label = match.groups()
    address = re.split(r"[|\[# ]", target)[0].split(".") if "." in target or _ID.fullmatch(target) else [target]
    if "RollTable" in kind + target and (title := names.get(address[-1]) or label):
        return f"[{title}]"
    if label:
        return label
    if kind in ("Check", "Damage"):
        return _check(target, "check") if kind == "Check" else _damage(target, "damage")
    if kind == "Template":
        return " ".join(reversed(re.sub(r"distance:(\d+)", r"\1-foot", target).replace("type:", "").split("|")[:2]))
    words = target.rpartition(".")[2].partition("|")[0].rpartition("=")[2]
    if _ID.fullmatch(address[-1]) or (kind in ("UUID", "Embed") and not address[-1][:1].isupper()):
        return "a linked " + next((_THINGS[part] for part in (*address[::-1], kind) if part in _THINGS), "page")
    return f"[{words}]" if "RollTable" in kind + target else words


def _roll(match: re.Match[str]) -> str:
    command, formula, label = match.groups()
    if label:
        return label
    if command in ("check", "save", "skill", "tool", "concentration"):
        return _check(formula, "save" if command in ("save", "concentration") else "check")
    if command in ("damage", "heal", "healing"):
        return _damage(formula.replace("healing", ""), "damage" if command == "damage" else "healing")
    formula = re.sub(rf"#.*|\[[^\[\]]*\]|{_SETTING}|^lookup @\S*", "", formula).strip()
    return f"{formula} to hit" if command == "attack" else formula


def words_of(value: object, names: dict[str, str] | None = None) -> Cell:
    """Its HTML, links and inline rolls, as the words that Foundry would show."""
    return from_html(_ROLL.sub(_roll, _LINK.sub(lambda link: _link(link, names or {}), said(value))))


def _cells(result: dict[str, Any], names: dict[str, str]) -> tuple[Cell, ...]:
    if isinstance(result.get("cells"), list):
        return tuple(plain_cell(str(cell)) for cell in result["cells"]) or (Cell(()),)
    written = (words_of(result.get(key), names) for key in ("name", "text", "description"))
    cells = list({cell.text: cell for cell in written if cell.spans}.values()) or [Cell(())]
    if any("RollTable" in str(result.get(key)) for key in ("collection", "documentCollection", "documentUuid")):
        cells[0] = plain_cell(f"[{cells[0].text}]")
    return tuple(cells)


def range_of(ends: Sequence[object]) -> tuple[Range, ...]:
    if all(re.fullmatch(r"-?\d{1,9}(\.0)?", str(end)) for end in ends) and 1 <= len(ends) <= 2:
        low, high = int(float(str(ends[0]))), int(float(str(ends[-1])))
        return (Range(low, high),) if -MOST_FACES <= low <= high else ()
    return ()


def _lines(draft: Draft, table: dict[str, Any], names: dict[str, str]) -> Iterator[Line]:
    results = [result if isinstance(result, dict) else {"text": result} for result in _results(table)]
    check_size(draft.source, len(results))
    ends = [listed(result.get("range", [result.get("low"), result.get("high")])) for result in results]
    ranged = any(range_of(pair) or any(pair) for pair in ends)
    for number, (result, pair) in enumerate(zip(results, ends, strict=True), 1):
        if ranged and not range_of(pair):
            what = f"in {quoted(draft.title)}, {quoted(result.get('range'))} is not a range. Give one such as [1, 4]."
            raise refusal(draft.place(number), what)
        weight: Fraction | None = None if ranged else read_weight(str(result.get("weight")))
        yield Line(number, _cells(result, names), range_of(pair), weight, table.get("replacement") in (False, "false"))


def _draft(name: str, table: dict[str, Any], names: dict[str, str]) -> Draft:
    title = words_of(table.get("name") or table.get("title")).text
    note = words_of(table.get("description") or table.get("note"), names).text
    draft = Draft(name, title, note=note, unit="result", together="results" in table)
    draft.lines = sorted(_lines(draft, table, names), key=lambda line: line.ranges)
    if formula := table.get("formula") or table.get("die"):
        try:
            # What follows an @ is a character's own modifier.
            draft.die = read_die(re.sub(r" ?[-+] ?@[\w.]+", "", str(formula)))
        except ValueError:
            what = f"the formula {quoted(formula)} is not plain dice, so the die is taken from the rows."
            draft.warn(f"{what} If that is wrong, give --die.", 1)
    return draft
