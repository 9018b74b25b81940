"""Excel's xlsx."""

import io
import re
import warnings
from collections.abc import Iterator
from typing import Any

import openpyxl
from openpyxl.cell.rich_text import CellRichText
from openpyxl.utils import column_index_from_string, range_boundaries
from openpyxl.worksheet.cell_range import CellRange

from handbill.inputs.formats.blocks import Cell, Span, struck_out, styled_cell, tidy
from handbill.inputs.formats.workbooks.number_formats import shown
from handbill.inputs.formats.workbooks.worksheet import MOST_CELLS, Merge, Worksheet, too_wide

_FILLED = re.compile(rb"""<(?:\w+:)?c\s[^<>]*?\br=["']([A-Z]{1,3})(\d{1,12})["'][^<>]*(?<!/)>""")
_AREAS = re.compile(rb"""<(?:\w+:)?(?:mergeCell|hyperlink)\s[^<>]*?\bref=["']([A-Z\d:]+)""")
_WHITE, _BLACK = ("theme", 0), ("theme", 1)
_SAME = {("rgb", "FFFFFF"): _WHITE, ("indexed", 9): _WHITE, ("rgb", "000000"): _BLACK, ("indexed", 8): _BLACK}


def _check_spread(name: str, xml: bytes) -> None:
    """The library makes an object for each cell of a merged area, however large."""
    filled = [(int(row), column_index_from_string(letters.decode())) for letters, row in _FILLED.findall(xml)]
    areas = ([edge or MOST_CELLS for edge in range_boundaries(area.decode())] for area in _AREAS.findall(xml))
    merged = sum((right - left + 1) * (bottom - top + 1) for left, top, right, bottom in areas)
    if merged > MOST_CELLS or (filled and max(filled)[0] * max(column for _, column in filled) > MOST_CELLS):
        raise too_wide(name)


def _opened(content: bytes, *, values: bool) -> Any:
    with warnings.catch_warnings(action="ignore"):  # of the features that it would lose on saving
        return openpyxl.load_workbook(io.BytesIO(content), data_only=values, rich_text=values, keep_links=False)


def _colour(colour: Any) -> object:
    if colour is None:
        return _BLACK
    named = (colour.type, colour.value[-6:] if colour.type == "rgb" else colour.value)
    return (named, colour.tint) if colour.tint else _SAME.get(named, named)


def _may_be_filled(cell: Any, sheet: Any) -> bool:
    """A table's style or a condition may colour a cell that has no fill of its own."""
    tables = ((CellRange(table.ref), table.tableStyleInfo) for table in sheet.tables.values())
    if any(cell.coordinate in area and (cell.row == area.min_row or "Dark" in str(style)) for area, style in tables):
        return True
    rules = (rule for area in sheet.conditional_formatting if cell.coordinate in area.sqref for rule in area.rules)
    return any(rule.dxf is None or rule.dxf.fill for rule in rules)


def _is_invisible(cell: Any, sheet: Any) -> bool:
    if (pattern := getattr(cell.fill, "patternType", "gradient")) == "solid":
        return _colour(cell.font.color) == _colour(cell.fill.fgColor)
    return not pattern and _colour(cell.font.color) == _WHITE and not _may_be_filled(cell, sheet)


def _words(cell: Any, text: str) -> Cell:
    spans = []
    for part in cell.value if isinstance(cell.value, CellRichText) else [text]:
        font = getattr(part, "font", cell.font)
        span = Span(str(part), bool(font.b), bool(font.i))
        spans += struck_out([span]) if font.strike and span.text.strip() else [span]
    return styled_cell(spans)


def _worksheet(sheet: Any, formulas: Any) -> Worksheet:
    found = Worksheet(tidy(sheet.title), sheet.sheet_state != "visible")
    found.merges = [Merge(area.min_row, area.min_col, area.max_row, area.max_col) for area in sheet.merged_cells.ranges]
    rows = sheet.row_dimensions.items()
    found.hidden_rows = {row for row, about in rows if about.hidden or (about.height is not None and about.height < 2)}
    for about in sheet.column_dimensions.values():
        if about.hidden or about.width < 0.2:
            found.hidden_columns.update(range(about.min, min(about.max, 16_384) + 1))
    # The public way to its cells would make every empty one between them.
    for place, cell in sheet._cells.items():
        if cell.data_type == "e":
            found.errors[place] = str(cell.value)
        if cell.value is None:
            # A formula whose result is empty text has been worked out, and says so.
            if formulas and cell.data_type == "n" and formulas.cell(*place).data_type == "f":
                found.errors[place] = ""
            continue
        text = shown(cell.value, cell.number_format)
        if (not text and cell.value != 0) or (cell.has_style and _is_invisible(cell, sheet)):
            found.invisible.add(place)
            text = text or shown(cell.value, "")
        if (words := _words(cell, text)).spans:
            found.cells[place] = words
    return found


def worksheets(name: str, content: bytes, members: dict[str, bytes]) -> Iterator[Worksheet]:
    sheets = [xml for member, xml in members.items() if re.match(r"xl/(?!calcChain).*\.xml$", member)]
    for xml in sheets:
        _check_spread(name, xml)
    unsaved = any(re.search(rb"(?:</(?:\w+:)?f>|<(?:\w+:)?f [^<>]*/>)\s*(?!<(?:\w+:)?v>[^<])", xml) for xml in sheets)
    formulas = _opened(content, values=False) if unsaved else None
    for sheet in _opened(content, values=True).worksheets:
        yield _worksheet(sheet, formulas and formulas[sheet.title])
