"""Workbooks from Excel and LibreOffice: a block for each sheet."""

import datetime
import io
import re
from typing import TYPE_CHECKING

from handbill.readers.blocks import Block, Row, Source, check_size, plain_cell, refusal, tidy, titled

if TYPE_CHECKING:
    from zipfile import ZipFile

MOST_UNPACKED = 50_000_000
# The library fills in the whole rectangle around a sheet's cells, so one far-off cell can exhaust memory.
MOST_CELLS = 2_000_000
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_UNNAMED = re.compile(r"(sheet|tabelle|feuille?|hoja|foglio|blad|planilha|arkusz|лист) ?\d*", re.IGNORECASE)


def is_workbook(content: bytes) -> bool:
    return content.startswith((_ZIP, _OLD_EXCEL))


def blocks(source: Source) -> list[Block]:
    import zlib
    from xml.etree.ElementTree import ParseError
    from zipfile import BadZipFile, ZipFile

    from python_calamine import CalamineError, CalamineWorkbook

    found: list[Block] = []
    try:
        if source.content.startswith(_ZIP):
            with ZipFile(io.BytesIO(source.content)) as archive:
                _check_unpacked(source.name, archive)
        with CalamineWorkbook.from_filelike(io.BytesIO(source.content)) as book:
            for name in book.sheet_names:
                sheet = book.get_sheet_by_name(name)
                where = f"{source.name}, sheet {tidy(name)}" if len(book.sheet_names) > 1 else source.name
                rows = [
                    Row(line, tuple(plain_cell(_typed(value)) for value in values))
                    for line, values in enumerate(sheet.to_python(), (sheet.start or (0, 0))[0] + 1)
                    if any(value != "" for value in values)
                ]
                found.append(titled(where, rows, "" if _UNNAMED.fullmatch(name) else tidy(name)))
                check_size(source.name, sum(len(block.rows) for block in found))
    except (CalamineError, BadZipFile, ParseError, zlib.error, EOFError, RuntimeError, ValueError, OSError):
        advice = "It may be damaged, or have a password. Save it again as xlsx, ods or CSV."
        raise refusal(source.name, f"cannot open it as a workbook. {advice}") from None
    return [block for block in found if block.rows]


def _typed(value: object) -> str:
    """A cell as it would be typed. A date is written like 2024-01-03."""
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return value.date().isoformat()
    return str(value)


def _check_unpacked(name: str, archive: "ZipFile") -> None:
    if not {"xl/workbook.xml", "content.xml"} & set(archive.namelist()):
        raise refusal(name, "it is not a workbook. Copy the table into a spreadsheet or a text file.")
    if sum(member.file_size for member in archive.infolist()) > MOST_UNPACKED:
        advice = "Copy the sheets that you want into a new workbook."
        raise refusal(name, f"it unpacks to over {MOST_UNPACKED // 1_000_000} MB. {advice}")
    for member in archive.infolist():
        # A member that is larger than it claims fails its checksum here.
        with archive.open(member) as file:
            xml = file.read(MOST_UNPACKED)
        if (_ods_cells(xml) if member.filename == "content.xml" else _xlsx_cells(xml)) > MOST_CELLS:
            advice = "Delete any stray cells far below or beside the table."
            raise refusal(name, f"a sheet spreads over more than {MOST_CELLS:,} cells. {advice}")


def _xlsx_cells(xml: bytes) -> int:
    """The size of the rectangle from A1 that holds a sheet's filled cells."""
    rows = columns = 0
    for cell in re.finditer(rb"""<(?:\w+:)?c\s[^<>]*?\br=["']([A-Z]{1,7})(\d{1,12})["'][^<>]*(?<!/)>""", xml):
        rows = max(rows, int(cell[2]))
        columns = max(columns, sum((letter - 64) * 26**place for place, letter in enumerate(cell[1][::-1])))
    return rows * columns


def _ods_cells(xml: bytes) -> int:
    """The same for all of a file's sheets, where one element may stand for a million rows."""
    from xml.etree.ElementTree import iterparse

    table = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
    total = row = rows = columns = 0
    for _, element in iterparse(io.BytesIO(xml)):
        if element.tag == f"{table}table-row":
            row += int(element.get(f"{table}number-rows-repeated", 1))
            column = 0
            for cell in element:
                column += int(cell.get(f"{table}number-columns-repeated", 1))
                if len(cell) or any(key.endswith("}value-type") for key in cell.attrib):
                    rows, columns = row, max(columns, column)
            element.clear()
        elif element.tag == f"{table}table":
            total, row, rows, columns = total + rows * columns, 0, 0, 0
    return total
