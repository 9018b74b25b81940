"""Excel's old xls."""

import io
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import xlrd

from handbill.inputs.formats.blocks import Span, struck_out, styled_cell, tidy
from handbill.inputs.formats.workbooks.number_formats import shown
from handbill.inputs.formats.workbooks.worksheet import Merge, Worksheet


def _value(book: Any, cell: Any) -> object:
    if cell.ctype == xlrd.XL_CELL_DATE:
        return xlrd.xldate_as_datetime(cell.value, book.datemode)
    if cell.ctype == xlrd.XL_CELL_ERROR:
        return xlrd.error_text_from_code[cell.value]
    return bool(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value


def _styled(text: str, font: Any) -> list[Span]:
    span = Span(text, bool(font.bold), bool(font.italic))
    return struck_out([span]) if font.struck_out and text.strip() else [span]


def _worksheet(book: Any, sheet: Any) -> Worksheet:
    found = Worksheet(tidy(sheet.name), bool(sheet.visibility))
    found.merges = [Merge(top + 1, left + 1, bottom, right) for top, bottom, left, right in sheet.merged_cells]
    found.hidden_rows = {row + 1 for row, about in sheet.rowinfo_map.items() if about.hidden or not about.height}
    found.hidden_columns = {at + 1 for at, about in sheet.colinfo_map.items() if about.hidden or not about.width}
    for row in range(sheet.nrows):
        for column, cell in enumerate(sheet.row(row)):
            if (value := _value(book, cell)) == "":
                continue
            place, style = (row + 1, column + 1), book.xf_list[cell.xf_index]
            text = shown(value, book.format_map[style.format_key].format_str or "")
            ink = book.colour_map.get(book.font_list[style.font_index].colour_index) or (0, 0, 0)
            ground = book.colour_map.get(style.background.pattern_colour_index)
            if (not text and value != 0) or ink == (ground if style.background.fill_pattern == 1 else (255, 255, 255)):
                found.invisible.add(place)
                text = text or shown(value, "")
            if cell.ctype == xlrd.XL_CELL_ERROR:
                found.errors[place] = text
            runs = [(0, style.font_index), *sheet.rich_text_runlist_map.get((row, column), ()), (len(text), 0)]
            parts = ((text[start:end], book.font_list[font]) for (start, font), (end, _) in pairwise(runs))
            if (words := styled_cell(span for part, font in parts for span in _styled(part, font))).spans:
                found.cells[place] = words
    return found


def worksheets(content: bytes) -> Iterator[Worksheet]:
    book = xlrd.open_workbook(file_contents=content, formatting_info=True, ragged_rows=True, logfile=io.StringIO())
    for sheet in book.sheets():
        yield _worksheet(book, sheet)
