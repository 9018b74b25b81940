"""A JSON or YAML file's values, as the players may see them and as the GM may."""

import re
from typing import Any

from handbill.inputs.secrecy import marks
from handbill.inputs.secrecy.rule import names_a_secret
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
    return isinstance(value, bool) or value in ("true", "false")


def _is_secret_record(value: object) -> bool:
    return isinstance(value, dict) and any(names_a_secret(k) and (v is True or v == "true") for k, v in value.items())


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


def view(value: Any, for_players: bool) -> Any:
    """What is under a key such as `gm_notes` is secret, as is a record with `secret: true`."""
    if isinstance(value, str):
        if (label := _LABELLED.match(value)) and names_a_secret(label[1]):
            return "" if for_players else f"text | {marks.marked(view(value[label.end() :], False))}"
        return views_of_cell(value)[not for_players]
    if isinstance(value, list):
        return [view(each, for_players) for each in value if not (for_players and _is_secret_record(each))]
    if not isinstance(value, dict):
        return value
    seen = {}
    for key, each in value.items():
        secret = (names_a_secret(key) and not _is_flag(each)) or _is_secret_record(each)
        name = views_of_cell(key)[not for_players]
        if not (for_players and (secret or (key and not name))):
            seen[name] = _all_marked(view(each, False)) if secret else view(each, for_players)
    return _columns_sifted(seen, for_players)
