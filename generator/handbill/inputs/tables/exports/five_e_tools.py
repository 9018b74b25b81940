"""5etools' tables, wherever they lie in a homebrew file."""

import re
from collections.abc import Iterator, Sequence
from html import escape
from typing import Any

from handbill.inputs.formats.blocks import Block, Cell, Row, check_size, plain_cell, squared
from handbill.inputs.formats.data_files import listed, records, said
from handbill.inputs.formats.markup import from_html

_TAG = re.compile(r"\{@(\w+) ?([^{}]*)\}")
_FORMS = {"b": "<b>{}</b>", "bold": "<b>{}</b>", "i": "<i>{}</i>", "italic": "<i>{}</i>", "note": "<i>{}</i>"}
_FORMS |= {"dc": "DC {}", "chance": "{} percent", "table": "[{}]", "h": "Hit: {}", "recharge": "(Recharge {})"}
# Which of a tag's parts is shown in place of its first. It is the third, unless it is here.
_SHOWN = dict.fromkeys(("dice", "damage", "autodice", "hit", "d20", "dc", "chance"), 1)
_SHOWN |= dict.fromkeys(("filter", "link", "book", "adventure", "5etools", "footnote", "area", "color", "table"), 0)
_SHOWN |= {"deity": 3, "card": 3, "quickref": 4}


def _tag(found: re.Match[str]) -> str:
    kind, parts = found[1], found[2].split("|")
    if instead := "".join(parts[at : at + 1]) if (at := _SHOWN.get(kind, 2)) else "":
        return instead
    signed = kind in ("hit", "d20") and parts[0].isdecimal()
    return "+" * signed + _FORMS.get(kind, "{}").format(parts[0])


def _markup(entry: object) -> str:
    if isinstance(entry, list):
        return "<br>".join(map(_markup, entry))
    if isinstance(entry, dict):
        if isinstance(roll := entry.get("roll"), dict):
            return "-".join(said(roll[end]) for end in ("exact", "min", "max") if end in roll)
        lead = f"<b>{_markup(entry['name'])}.</b> " if "name" in entry else ""
        return lead + _markup([entry[key] for key in ("entry", "entries", "items") if key in entry])
    text, count = escape(said(entry), quote=False), 1
    while count:
        text, count = _TAG.subn(_tag, text)
    return text


def _cell(entry: object) -> Cell:
    return from_html(_markup(entry))


def _grid(table: dict[str, Any]) -> list[list[Any]]:
    """With its header first. The lists of encounters and names have a shape of their own."""
    if "colLabels" in table or (table.get("type") == "table" and "rows" in table):
        rows = (row.get("row") if isinstance(row, dict) else row for row in listed(table.get("rows")))
        return [listed(table.get("colLabels")), *map(listed, rows)]
    results = [row for row in listed(table.get("table")) if isinstance(row, dict) and {"min", "result"} <= set(row)]
    rows_ = [[f"{row['min']}-{row.get('max', row['min']) or '00'}", row["result"]] for row in results]
    return [[table.get("diceExpression", "Roll"), "Result"], *rows_] if results else []


def blocks(name: str, documents: Sequence[Any]) -> Iterator[Block]:
    for table, parent in records(list(documents)):
        check_size(name, len(grid := _grid(table)))
        rows = [Row(line, tuple(map(_cell, cells))) for line, cells in enumerate(grid)]
        if kept := squared(name, rows):
            title = _cell(table.get("caption") or table.get("name") or table.get("option") or parent).text
            yield Block(name, title, kept, plain_cell(parent).text, headed=not kept[0].line)
