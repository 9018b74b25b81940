"""Workbooks from Excel and LibreOffice, with each cell as the spreadsheet shows it."""

import io
import re
from collections.abc import Iterable, Iterator

from handbill.inputs.formats.blocks import check_size, refusal
from handbill.inputs.formats.workbooks.worksheet import Worksheet
from handbill.inputs.user_files import MOST_BINARY

MOST_UNPACKED = 50_000_000
ZIP, OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_UNNAMED = re.compile(r"(sheet|tabelle|feuille?|hoja|foglio|blad|planilha|arkusz|лист) ?\d*", re.IGNORECASE)


def title_of(sheet: Worksheet) -> str:
    return "" if _UNNAMED.fullmatch(sheet.name) else sheet.name


def _listed(name: str, sheets: Iterable[Worksheet]) -> Iterator[Worksheet]:
    rows = 0
    for sheet in sheets:
        rows += len({row for row, _ in sheet.cells})
        check_size(name, rows)
        yield sheet


def members(name: str, content: bytes, with_pictures: bool = False) -> dict[str, bytes]:
    """What a zipped document holds."""
    import zlib
    from zipfile import BadZipFile, ZipFile

    try:
        with ZipFile(io.BytesIO(content)) as archive:
            # A member that is larger than it claims fails its checksum.
            wanted = [one for one in archive.infolist() if not re.search("(^|/)(media|Pictures)/", one.filename)]
            if sum(member.file_size for member in wanted) > MOST_UNPACKED:
                advice = "Copy the part that you want into a new file."
                raise refusal(name, f"it unpacks to over {MOST_UNPACKED // 1_000_000} MB. {advice}")
            pictures = [one for one in archive.infolist() if one not in wanted] if with_pictures else []
            if sum(member.file_size for member in pictures) > MOST_BINARY:
                raise refusal(name, f"its pictures come to over {MOST_BINARY // 1_000_000} MB. Compress them in Word.")
            wanted += pictures
            return {member.filename: archive.read(member) for member in wanted}
    except (BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError):
        raise refusal(name, "cannot open it. It may be damaged. Save it again, as xlsx, ods, docx or CSV.") from None


def read(name: str, content: bytes, inside: dict[str, bytes]) -> list[Worksheet]:
    """`inside` is its `members`, if it is zipped."""
    from handbill.errors import HandbillError

    try:
        if "xl/workbook.xml" in inside:
            from handbill.inputs.formats.workbooks import xlsx

            return list(_listed(name, xlsx.worksheets(name, content, inside)))
        if b"spreadsheet" in inside.get("mimetype", b""):
            from handbill.inputs.formats.workbooks import ods

            return list(_listed(name, ods.worksheets(name, inside)))
        if content.startswith(OLD_OFFICE):
            from handbill.inputs.formats.workbooks import xls

            return list(_listed(name, xls.worksheets(content)))
    except HandbillError:
        raise
    except Exception:  # the libraries raise whatever a damaged file trips them into
        advice = "It may be damaged, or have a password. Save it again as xlsx, ods, docx or CSV."
        raise refusal(name, f"cannot open it as a workbook. {advice}") from None
    raise refusal(name, "it is not a workbook or a Word file. Save it as xlsx, ods, docx or CSV.")
