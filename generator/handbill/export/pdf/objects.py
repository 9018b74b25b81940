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
        """With a `Filter` of its own, it is packed already."""
        self._packed = content if "Filter" in named else zlib.compress(content, 4)
        about = {"Filter": "/FlateDecode", **named, "Length": len(self._packed)}
        self._about = "".join(f"/{name} {value} " for name, value in about.items())

    def format(self, document: object) -> bytes:
        return b"<<%b>>\nstream\n%b\nendstream\n" % (self._about.encode(), self._packed)
