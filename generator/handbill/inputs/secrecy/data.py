"""A JSON or YAML file's values, as the players may see them and as the GM may."""

import re
from collections.abc import Iterator
from typing import Any

from handbill.inputs.secrecy import marks
from handbill.inputs.secrecy.rule import NO, YES, heads_a_secret, names_a_secret
from handbill.inputs.secrecy.text import shown_of_cell, views_of_cell

_LABELLED = re.compile(r"\s*(?:property|description) *\|([^|]*)\|")  # a line of a card from rpg-cards
_LABELS = ("colLabels", "column_labels", "columns")


def without_unseen(value: Any) -> Any:
    """With its secrets as they were typed, to be read again."""
    if isinstance(value, dict):
        return {without_unseen(key): without_unseen(each) for key, each in value.items()}
    if isinstance(value, list):
        return list(map(without_unseen, value))
    return shown_of_cell(value) if isinstance(value, str) else value


def _all_marked(value: Any) -> Any:
    if isinstance(value, list):
        return list(map(_all_marked, value))
    return marks.marked(value) if isinstance(value, str) else value


def _is_flag(value: object) -> bool:
    return isinstance(value, int | str) and value != "" and bool(YES.fullmatch(str(value)) or NO.fullmatch(str(value)))


def _is_secret_record(value: object) -> bool:
    """One that is flagged so, or a creature's trait that is named so."""
    if not isinstance(value, dict):
        return False
    flagged = any(_is_flag(v) and YES.fullmatch(str(v)) and names_a_secret(k) for k, v in value.items())
    return flagged or (value.keys() == {"name", "desc"} and heads_a_secret(str(value["name"])))


def _without(row: Any, places: set[Any]) -> Any:
    """A row is a list of cells, a record of them, or a record that holds such a list."""
    if isinstance(row, list):
        return [cell for at, cell in enumerate(row) if at not in places]
    if isinstance(row, dict):
        return {
            key: _without(v, places) if key in ("row", "cells") else v for key, v in row.items() if key not in places
        }
    return row


def _columns_sifted(table: dict[str, Any], for_players: bool) -> dict[str, Any]:
    for key in (
        key for key in _LABELS if isinstance(table.get(key), list | dict) and isinstance(table.get("rows"), list)
    ):
        labels = dict(enumerate(table[key])) if isinstance(table[key], list) else table[key]
        secret = {at for at, label in labels.items() if names_a_secret(str(label))}
        if for_players:
            return table | {key: _without(table[key], secret), "rows": [_without(row, secret) for row in table["rows"]]}
        labels = {at: _all_marked(label) if at in secret else label for at, label in labels.items()}
        return table | {key: list(labels.values()) if isinstance(table[key], list) else labels}
    return table


def _with_sections_marked(lines: list[Any]) -> Iterator[Any]:
    """On a card from rpg-cards, a section such as "GM notes" runs to the next."""
    secret = False
    for line in lines:
        kind, _, words = line.partition("|") if isinstance(line, str) else ("", "", "")
        secret = heads_a_secret(words.strip()) if kind.strip() == "section" else secret
        yield f"text | {marks.marked(words.replace('|', ' ').strip())}" if secret and words else line


def _as_identified(item: dict[str, Any]) -> dict[str, Any]:
    """Foundry shows the players another name and description for an item that they have not identified."""
    system = item.get("system")
    if not isinstance(system, dict) or not isinstance(item.get("name"), str):
        return item
    about = system.get("identification") if isinstance(system.get("identification"), dict) else system
    if system.get("identified") is not False and not (about and about.get("status") == "unidentified"):
        return item
    alias = about.get("unidentified") if about else None
    name = alias.get("name") if isinstance(alias, dict) else None
    known = {key: each for key, each in system.items() if key not in ("rarity", "description", "traits")}
    return item | {"name": f"{name or 'Unidentified item'} {marks.marked(item['name'])}", "system": known}


def view(value: Any, for_players: bool) -> Any:
    """What is under a key such as `gm_notes` is secret, as is a record with `secret: true`."""
    if isinstance(value, str):
        if (label := _LABELLED.match(value)) and names_a_secret(label[1]):
            return "" if for_players else f"text | {marks.marked(view(value[label.end() :], False))}"
        return views_of_cell(value)[not for_players]
    if isinstance(value, list):
        return [
            view(each, for_players)
            for each in _with_sections_marked(value)
            if not (for_players and _is_secret_record(each))
        ]
    if not isinstance(value, dict):
        return value
    seen = {}
    for key, each in _as_identified(value).items():
        secret = (names_a_secret(key) and not _is_flag(each)) or _is_secret_record(each)
        name = views_of_cell(key)[not for_players]
        if not (for_players and (secret or (key and not name))):
            seen[name] = _all_marked(view(each, False)) if secret else view(each, for_players)
    return _columns_sifted(seen, for_players)
