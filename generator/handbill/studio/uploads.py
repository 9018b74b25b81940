"""A file that was pasted or dropped. Until it is in the campaign, it arrives with each request that uses it."""

import base64
import re
import unicodedata
from collections.abc import Container
from itertools import count
from typing import NamedTuple

from handbill.inputs import user_files

MOST_BYTES = 2_000_000
MOST_FILES = 12
_SUFFIXES = (
    "txt",
    "csv",
    "tsv",
    "md",
    "json",
    "xlsx",
    "xls",
    "ods",
    "docx",
    "html",
    "yaml",
    "yml",
    "js",
    "markdown",
    "htm",
    "png",
    "jpg",
    "jpeg",
)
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
        return cls(plain_name(name, taken), content)

    @property
    def suffix(self) -> str:
        return f".{self.name.rpartition('.')[2]}"

    def as_json(self) -> dict[str, str]:
        return {"name": self.name, "content": base64.b64encode(self.content).decode()}


def plain_name(sent: str, taken: Container[str] = (), suffix: str = "") -> str:
    """A table may take its title from its file's name, so the words are kept. Nothing else is.

    Its suffix must be one of a text or table's, or the one that is given.
    """
    stem = user_files.name_of(unicodedata.normalize("NFC", sent))
    before, _, own = stem.rpartition(".")
    stem, suffix = (before, own.lower()) if own.lower() in (*_SUFFIXES, suffix[1:] or "txt") else (stem, "txt")
    stem = " ".join(re.sub(r"[^\w'’-]", " ", stem).split())[:50].strip("- ") or "My table"
    stem += " table" * bool(_DEVICE.fullmatch(stem))
    names = (f"{stem}{f' {number}' * (number > 1)}.{suffix}" for number in count(1))
    return next(name for name in names if name not in taken)
