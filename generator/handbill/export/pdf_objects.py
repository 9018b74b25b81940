"""Dictionaries and streams for reportlab's document."""

import zlib
from typing import Any

from reportlab.pdfbase import pdfdoc


def entries(**named: object) -> Any:
    return pdfdoc.PDFDictionary(named)


class PackedStream(pdfdoc.PDFObject):
    """Its entries are written as they are given. A map has scores of these, and reportlab's own are slow to write."""

    __RefOnly__ = 1

    def __init__(self, content: bytes, **named: object) -> None:
        packed = zlib.compress(content, 4)
        about = "".join(f"/{name} {value} " for name, value in named.items())
        self._written = f"<<{about}/Filter /FlateDecode /Length {len(packed)}>>\nstream\n".encode() + packed

    def format(self, document: object) -> bytes:
        return self._written + b"\nendstream\n"
