"""A file that was pasted or dropped. It arrives with each request that uses it, and is only ever held in memory."""

import base64
import re
import unicodedata
from collections.abc import Container
from itertools import count
from typing import NamedTuple

from handbill.inputs import user_files

MOST_BYTES = 2_000_000
MOST_FILES = 12
_SUFFIXES = ("txt", "csv", "tsv", "md", "json", "xlsx", "xls", "ods", "docx", "html", "yaml", "yml", "js")
_DEVICE = re.compile(r"(?i)con|prn|aux|nul|(com|lpt)\d")  # names that Windows keeps for itself


class Upload(NamedTuple):
    name: str
    content: bytes

    @classmethod
    def read(cls, sent: object, taken: Container[str]) -> "Upload":
        """`taken` holds the names that it must not have. Raises `ValueError`, with the remedy."""
        try:
            assert isinstance(sent, dict)
            name, content = str(sent["name"]), base64.b64decode(sent["content"], validate=True)
        except (AssertionError, KeyError, TypeError, ValueError):
            raise ValueError("the studio reads no file by its name. Paste it, or drop it here.") from None
        if len(content) > MOST_BYTES:
            raise ValueError(f"it is over {MOST_BYTES // 1_000_000} MB. Split it, or use the command line.")
        return cls(_plain_name(name, taken), content)

    def as_json(self) -> dict[str, str]:
        return {"name": self.name, "content": base64.b64encode(self.content).decode()}


def _plain_name(sent: str, taken: Container[str]) -> str:
    """A table may take its title from its file's name, so the words are kept. Nothing else is."""
    stem = user_files.name_of(unicodedata.normalize("NFC", sent))
    before, _, suffix = stem.rpartition(".")
    stem, suffix = (before, suffix.lower()) if suffix.lower() in _SUFFIXES else (stem, "txt")
    stem = " ".join(re.sub(r"[^\w'’-]", " ", stem).split())[:50].strip("- ") or "My table"
    stem += " table" * bool(_DEVICE.fullmatch(stem))
    names = (f"{stem}{f' {number}' * (number > 1)}.{suffix}" for number in count(1))
    return next(name for name in names if name not in taken)
