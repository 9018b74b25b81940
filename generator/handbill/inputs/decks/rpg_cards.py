"""The decks that rpg-cards saves. Each line of a card is an element's name and its parts, with bars between."""

from collections.abc import Iterator, Sequence
from typing import Any

from handbill.inputs.formats.blocks import check_size, plain_cell
from handbill.inputs.formats.data_files import listed, records, said
from handbill.inputs.formats.markup import from_html
from handbill.inputs.tables.roll_table import Draft, Line

_ABILITIES = ("STR", "DEX", "CON", "INT", "WIS", "CHA")
_UNWORDED = {"rule", "ruler", "fill", "picture", "icon", "disabled", "table_end", "p2e_rule", "p2e_ruler"}
_FORMS = {"subtitle": "<i>{}</i>", "section": "<b>{}</b>", "table_header": "<b>{}</b>", "bullet": "• {}"}


def _markup(line: str) -> str:
    kind, *parts = (part.strip() for part in line.split("|"))
    if kind in _UNWORDED:
        return ""
    if kind in ("property", "description") and parts:
        return f"<b>{parts[0].rstrip(':.')}:</b> {' '.join(parts[1:])}"
    if kind == "dndstats":
        return ", ".join(f"<b>{name}</b> {score}" for name, score in zip(_ABILITIES, parts, strict=False))
    if kind == "boxes":
        return "☐ " * min(int(parts[0]), 40) if parts and parts[0].isdecimal() and len(parts[0]) < 5 else ""
    return _FORMS.get(kind, "{}").format(", ".join(filter(None, parts))) if parts else kind * (" " in kind)


def drafts(name: str, documents: Sequence[Any]) -> Iterator[Draft]:
    cards = [card for card, _ in records(list(documents)) if "title" in card and isinstance(card.get("contents"), list)]
    check_size(name, len(cards))
    draft = Draft(name, columns=("Name", "Text", "Copies"), unit="card")
    for number, card in enumerate(cards, 1):
        text = "<br>".join(_markup(said(line)) for line in listed(card["contents"]))
        cells = from_html(said(card["title"])), from_html(text), plain_cell(said(card.get("count")))
        draft.lines.append(Line(number, cells))
    yield from [draft] * bool(cards)
