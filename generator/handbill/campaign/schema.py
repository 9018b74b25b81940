"""The JSON Schema of a campaign file, which lets an editor complete and check it."""

from collections.abc import Iterable
from typing import Any

from handbill.campaign.keys import ENTRIES, AnyEntry, Head, SheetEntry
from handbill.kit.options import Declared
from handbill.sheets import catalog


def _properties(declared: Iterable[Declared]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for option in declared:
        schema = option.kind.schema()
        if option.key in found:  # the map's own `reroll` names a step, and the entry's is a number
            schema = {"anyOf": [schema, found[option.key]]}
        found[option.key] = found[option.key.replace("_", "-")] = {"description": option.kind.help, **schema}
    return found


def _entry(keys: type[AnyEntry], options: Iterable[Declared] = ()) -> dict[str, Any]:
    return {"properties": _properties([*keys.declared(), *options]), "additionalProperties": False}


def schema() -> dict[str, Any]:
    names = sorted([*catalog.names(), *catalog.books()])
    cases = [
        {"if": {"required": ["sheet"], "properties": {"sheet": {"const": sheet.name}}}}
        | {"then": _entry(SheetEntry, sheet.options.declared())}
        for sheet in map(catalog.find, names)
    ]
    cases += [{"if": {"required": [kind]}, "then": _entry(keys)} for kind, keys in ENTRIES.items() if kind != "sheet"]
    entry = {
        "type": "object",
        "properties": {"sheet": {"enum": names}},
        "oneOf": [{"required": [kind]} for kind in ENTRIES],
        "allOf": cases,
    }
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "A Handbill campaign",
        "type": "object",
        "required": ["format", "entry"],
        "properties": _properties(Head.declared()) | {"entry": {"type": "array", "minItems": 1, "items": entry}},
        "additionalProperties": False,
    }
