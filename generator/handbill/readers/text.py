"""A text file, however an editor or a spreadsheet saved it."""

import codecs
import unicodedata
from pathlib import Path

from handbill.errors import quoted

MOST_BYTES = 20_000_000


def decoded(content: bytes) -> str:
    """UTF-8 or UTF-16, else Windows-1252, with plain line ends."""
    wide = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = content.decode("utf-16" if wide else "utf-8-sig")
    except UnicodeDecodeError:
        text = content.decode("cp1252", errors="replace")
    if "\0" in text:
        raise ValueError("it is not a text file. Save it as plain text, in UTF-8.")
    return unicodedata.normalize("NFC", text.replace("\r\n", "\n").replace("\r", "\n"))


def read_text_file(path: Path) -> str:
    try:
        with path.open("rb") as file:
            content = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise ValueError(f"cannot read {quoted(path)} ({error.strerror}). Check the file’s name and folder.") from None
    if len(content) > MOST_BYTES:
        raise ValueError(f"{quoted(path)} is over {MOST_BYTES // 1_000_000} MB. Give a smaller file.")
    return decoded(content)
