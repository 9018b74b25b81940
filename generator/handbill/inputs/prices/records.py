"""A price list in JSON or YAML, as grids: a list of records, records by group, or names with their prices."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Any

from handbill.inputs.formats import data_files
from handbill.inputs.formats.blocks import Block, Cell, Row, check_size, plain_cell, squared
from handbill.inputs.prices.headers import role_of
from handbill.inputs.prices.sums import SIGN, is_coin
from handbill.inputs.tables.exports.foundry import words_of

# Keys that only hold a list, and name no group.
_HOLDERS = {"item", "items", "data", "results", "rows", "list", "prices", "goods", "entries", "inventory", "groups"}
# What a program keeps for itself.
_PLUMBING = re.compile(r"[_$].*|id|uuid|index|slug|key|url|img|image|icon|flags|folder|sort|ownership|effects|pk")


def coin_declared(documents: Sequence[Any]) -> str:
    """The coin that a list gives for all its prices."""
    named = (one.get(key) for one in documents if isinstance(one, dict) for key in ("currency", "denomination"))
    return next((coin for coin in named if isinstance(coin, str) and re.fullmatch(rf"{SIGN}|[^\W\d_]+", coin)), "")


def blocks(name: str, documents: Sequence[Any]) -> list[Block]:
    """A row's `line` is its place in its list, since JSON keeps no line numbers."""
    whole = documents[0] if len(documents) == 1 else list(documents)
    if isinstance(whole, dict) and "handbill" in whole and isinstance(whole.get("items"), list):
        whole = [_our_own(item) for item in whole["items"] if isinstance(item, dict)]
    every = [record for record, _ in data_files.records(whole)]
    if any(map(_is_settings, every)) and not any(_has(record, "price", "coins") for record in every):
        return []
    found = list(_blocks(name, whole, ""))
    check_size(name, sum(len(block.rows) for block in found))
    return [block for block in found if block.rows]


def _is_settings(record: dict[str, Any]) -> bool:
    """No price is true or false."""
    return any(isinstance(value, bool) or value in ("true", "false") for value in record.values())


def _our_own(item: dict[str, Any]) -> dict[str, Any]:
    kept = {key: item.get(key) for key in ("name", "group", "price", "weight", "stock")}
    details = item.get("details")
    return kept | {"worn": "yes" if item.get("worn") else ""} | (details if isinstance(details, dict) else {})


def _fields(record: dict[str, Any]) -> dict[str, Any]:
    """Foundry keeps the price a level down, and a database's dump keeps the whole record there."""
    for inner in (record.get(key) for key in ("fields", "attributes", "node", "_source")):
        if isinstance(inner, dict) and any(role_of(key, None)[0] == "price" for key in inner):
            return inner
    inner = record.get("system", record.get("data"))
    if isinstance(inner, dict) and "price" in inner:
        outer = {key: record[key] for key in ("name", "type") if key in record}
        return outer | {key: inner[key] for key in ("price", "weight", "rarity") if key in inner}
    return record


def _has(record: object, *roles: str) -> bool:
    if not isinstance(record, dict):
        return False
    return any(role_of(key, None)[0] in roles and not _holds_goods(value) for key, value in _fields(record).items())


def _holds_goods(value: object) -> bool:
    if isinstance(value, dict):
        return not all(is_coin(key) or role_of(key, None)[0] or key in ("quantity", "amount", "per") for key in value)
    return isinstance(value, list) and any(isinstance(each, dict | list) for each in value)


def _blocks(source: str, value: object, title: str) -> Iterator[Block]:
    if isinstance(value, list):
        if value and all(isinstance(row, list) and not _holds_goods(row) for row in value):
            rows = (Row(at, tuple(plain_cell(_said(cell)) for cell in row)) for at, row in enumerate(value, 1))
            yield Block(source, title, squared(source, rows))
        elif any(_has(each, "price", "coins") for each in value):
            yield _grid(source, title, [each if isinstance(each, dict) else {"name": each} for each in value])
        else:
            for each in value:
                yield from _blocks(source, each, title)
    elif isinstance(value, dict):
        inner = {key: each for key, each in value.items() if isinstance(each, dict | list)}
        if _has(value, "price") and "name" in map(str.casefold, value):
            yield _grid(source, title, [value])
        elif any(_has(each, "price") for each in inner.values()):
            records = {key: each if isinstance(each, dict) else {"price": each} for key, each in value.items()}
            yield _grid(source, title, [r if _has(r, "name") else {"name": key} | r for key, r in records.items()])
        elif (
            not inner and not _has(value, "group") and not {"name", "version"} & set(value) and not _is_settings(value)
        ):
            yield _grid(source, title, [{"name": key, "price": each} for key, each in value.items()])
        else:
            labels = (each for key, each in value.items() if role_of(key, None)[0] in ("name", "group"))
            named = next((plain_cell(each).text for each in labels if isinstance(each, str)), title)
            for key, each in inner.items():
                if not key.startswith("_"):
                    yield from _blocks(source, each, named if key.casefold() in _HOLDERS else _label(key))


def _label(key: str) -> str:
    words = plain_cell(key.replace("_", " ")).text
    return words[:1].upper() + words[1:]


def _grid(source: str, title: str, records: list[dict[str, Any]]) -> Block:
    records = list(map(_fields, records))
    # A name alone would be taken for a heading.
    priced = [key for record in records[:200] for key in record if role_of(key, None)[0] == "price"][:1]
    records = [record | {key: "–" for key in priced if record.get(key) in (None, "")} for record in records]
    keys = list(dict.fromkeys(key for record in records for key in record if not _PLUMBING.fullmatch(key)))
    check_size(source, len(records), len(keys))
    rows = [Row(at, tuple(_cell(key, each.get(key)) for key in keys)) for at, each in enumerate(records, 1)]
    header = Row(0, tuple(plain_cell(_label(key)) for key in keys))
    return Block(source, title, squared(source, [header, *rows]), headed=True)


def _cell(key: str, value: object) -> Cell:
    """Virtual tabletops keep descriptions in HTML."""
    return (words_of if key.casefold().startswith("desc") else plain_cell)(_said(value))


def _said(value: object) -> str:
    """A value in words: `{"quantity": 5, "unit": "gp"}` and `{"gp": 5}` are both `5 gp`."""
    if isinstance(value, list):
        return ", ".join(filter(None, (_said(each) for each in value)))
    if isinstance(value, dict):
        if "name" in value and len(value) <= 3 and "url" in value:
            return _said(value["name"])
        said = {key: _said(each) for key, each in value.items() if not _PLUMBING.fullmatch(key)}
        if said and all(map(is_coin, said)):
            return " ".join(f"{count} {coin}" for coin, count in said.items() if count.strip("0")) or "0"
        units = [said.pop(key) for key in list(said) if key in ("unit", "units", "denomination", "currency", "coin")]
        per = f"per {count}" if (count := said.pop("per", "1")) != "1" else ""
        return " ".join(filter(None, [*said.values(), *units, per]))
    if isinstance(value, Decimal) and abs(value.adjusted()) < 20:
        # 1.125 is no thousand in JSON, and a fourth decimal says so.
        return re.sub(r"^([1-9]\d{0,2}\.\d{3})$", r"\g<1>0", f"{value.normalize():f}")
    return "" if value is None or value is False else "yes" if value is True else str(value)
