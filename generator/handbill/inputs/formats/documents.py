"""A user's file, opened once. The content decides what kind it is, since suffixes lie."""

import json
import re
from collections.abc import Callable, Iterator
from pathlib import PurePath
from typing import Any, NamedTuple

from handbill.inputs.formats import data_files, delimited, markdown, workbooks
from handbill.inputs.formats.blocks import MOST_ROWS, Block, Row, check_size, refusal, titled
from handbill.inputs.formats.unknown_formats import unknown_format
from handbill.inputs.formats.workbooks.worksheet import Worksheet, address
from handbill.inputs.formats.written import KNOWN, written_text
from handbill.inputs.secrecy import cells, data, rule
from handbill.inputs.secrecy.text import views
from handbill.inputs.tables import generators

WORKBOOK, DATA, TEXT = "workbook", "data", "text"  # or the name of a generator's format
_MOST_ERRORS = 8


class View(NamedTuple):
    """What one edition may see. Which of the three it has depends on the kind of file."""

    text: str = ""
    blocks: tuple[Block, ...] = ()
    data: tuple[Any, ...] = ()


class Document(NamedTuple):
    kind: str
    players: View
    gm: View
    kept: Callable[[], tuple[str, bytes]]  # a name and contents for a recipe, without what is in neither copy
    title: str = ""
    warnings: tuple[str, ...] = ()


def _renamed(name: str, suffix: str) -> str:
    return PurePath(name).stem + suffix


def _errors(source: str, sheet: Worksheet) -> Iterator[str]:
    for place, shown in list(sheet.errors.items())[:_MOST_ERRORS]:
        what = f"it shows the error {shown}. Mend its formula."
        unsaved = (
            "its formula has no saved result, so it is read as empty. Open the file in a spreadsheet, and save it."
        )
        yield f"{source}, cell {address(place)}: {what if shown else unsaved}"
    if len(sheet.errors) > _MOST_ERRORS:
        yield f"{source}: {len(sheet.errors) - _MOST_ERRORS} more cells have errors or unsaved formulas."


def _workbook(name: str, sheets: list[Worksheet]) -> Document:
    from handbill.inputs.formats.workbooks import ods

    players, gm, warnings, kept = list[Block](), list[Block](), list[str](), list[tuple[str, list[Row]]]()
    for sheet in sheets:
        source = f"{name}, sheet {sheet.name}" if len(sheets) > 1 else name
        sheet.hidden |= len(sheets) > 1 and rule.names_a_secret(sheet.name)
        rows = sheet.rows(source)
        for view, shown in zip((players, gm), cells.views_of_rows(rows, typed=False), strict=True):
            view += [block] if (block := titled(source, shown, workbooks.title_of(sheet))).rows else []
        warnings += _errors(source, sheet)
        kept.append((sheet.name, rows))

    def stored() -> tuple[str, bytes]:
        return _renamed(name, ".ods"), ods.written((title, cells.without_unseen(rows)) for title, rows in kept)

    return Document(WORKBOOK, View(blocks=tuple(players)), View(blocks=tuple(gm)), stored, "", tuple(warnings))


def _data(name: str, content: bytes, documents: list[Any]) -> Document:
    def stored() -> tuple[str, bytes]:
        shown = data.without_unseen(documents)
        if shown == documents and not re.search(rb"(?m)(^|\s)(#|//) ", content):
            return name, content
        return name, json.dumps(shown[0] if len(shown) == 1 else shown, default=float, indent=1).encode()

    players, gm = (View(data=tuple(data.view(documents, shown))) for shown in (True, False))
    return Document(DATA, players, gm, stored)


def _csv(name: str, content: bytes, text: str, separator: str, rows: list[Row]) -> Document:
    """Each cell is a text of its own, so a comment that is not closed hides only the rest of that."""

    def written(shown: list[Row]) -> str:
        return text if shown == rows else delimited.written(shown, separator)

    def stored() -> tuple[str, bytes]:
        return name, content if (shown := written(cells.without_unseen(rows))) is text else shown.encode()

    players, gm = (View(written(shown)) for shown in cells.views_of_rows(rows, typed=True))
    return Document(TEXT, players, gm, stored)


def _columns_sifted(name: str, text: str, for_players: bool) -> str:
    """A grid that was typed or pasted may have secret columns too, whichever reader takes it."""
    if not rule.may_name_a_secret(text) or markdown.has_table(text):
        return text
    separator, rows = delimited.cut(name, text) or delimited.cut_at_gaps(text)
    shown = cells.views_of_rows(rows, typed=True)[not for_players]
    return text if shown == rows else delimited.written(shown, separator)


def _text(name: str, content: bytes | None, text: str, kind: str) -> Document:
    """`content` is the file's own bytes, unless it was turned into Markdown."""
    seen = views(text) if kind == TEXT else views(text, link=None)
    players, gm = seen.players, seen.whole
    if kind == TEXT:
        players, gm = _columns_sifted(name, players, True), _columns_sifted(name, gm, False)
    as_it_is = content if content and seen.shown == text else seen.shown.encode()
    kept = name if content else _renamed(name, ".md"), as_it_is
    warnings = tuple(f"{name}, line {line}: {what}" for line, what in seen.warnings)
    return Document(kind, View(players), View(gm), lambda: kept, seen.title, warnings)


def opened(name: str, content: bytes) -> Document:
    inside = workbooks.members(name, content) if content.startswith(workbooks.ZIP) else {}
    if content.startswith((workbooks.ZIP, workbooks.OLD_OFFICE)) and not any(n.startswith("word/") for n in inside):
        return _workbook(name, workbooks.read(name, content, inside))
    text, converted = written_text(name, content, inside)
    if fenced := re.fullmatch(r"(\s*)```(?!ad-|secret|spoiler|gm\b|dm\b)\w*(\n(?:(?!```).)*)```\s*", text, re.DOTALL):
        text = fenced[1] + fenced[2]  # copied from a chat or a forum
    if not text.strip():
        raise refusal(name, "it is empty. Check that it was saved.")
    kind = generators.format_of(text)
    if not kind and not converted and (documents := data_files.documents(name, text)) is not None:
        return _data(name, content, documents)
    if text.count("\n") > MOST_ROWS:
        check_size(name, sum(1 for line in text.split("\n") if line.strip(" \t,;")))
    if not kind and not converted:
        tabled = markdown.has_table(text)
        if other := unknown_format(name, text, tabled):
            raise refusal(name, f"it is {other}, a format that Handbill does not read. {KNOWN}")
        if not tabled and name.lower().endswith((".csv", ".tsv")) and (grid := delimited.cut(name, text)):
            return _csv(name, content, text, *grid)
    return _text(name, None if converted else content, text, kind or TEXT)
