"""Pictures as a PDF's images. Their data goes in as it is packed, and comes out again the same."""

import struct
import zlib
from typing import Any

from handbill.export.pdf.document import Document, Object
from handbill.export.pdf.inks import Inks
from handbill.inputs.pictures import Picture

_PNG = b"\x89PNG\r\n\x1a\n"


def _png_data(png: bytes) -> bytes:
    parts, at = [], len(_PNG)
    while at < len(png):
        length, kind = struct.unpack_from(">I4s", png, at)
        parts += [png[at + 8 : at + 8 + length]] * (kind == b"IDAT")
        at += length + 12
    return b"".join(parts)


class Images:
    """A document's pictures, each put there once."""

    def __init__(self, document: Document, inks: Inks | None) -> None:
        self._document, self._inks, self._stored = document, inks, dict[str, Object]()

    def _stream(self, picture: Picture) -> Object:
        about: dict[str, object] = {"Type": "/XObject", "Subtype": "/Image", "BitsPerComponent": 8}
        about |= {"Width": picture.width, "Height": picture.height}
        if self._inks and picture.coloured:
            space, samples = self._inks.of_a_picture(picture.content)
            return self._document.add_stream(samples, ColorSpace=space, **about)
        about["ColorSpace"] = "/DeviceRGB" if picture.coloured else "/DeviceGray"
        if not picture.content.startswith(_PNG):
            return self._document.add_stream(picture.content, Filter="/DCTDecode", **about)
        rows = f"<</Predictor 15 /Colors {3 if picture.coloured else 1} /Columns {picture.width}>>"
        return self._document.add_stream(_png_data(picture.content), Filter="/FlateDecode", DecodeParms=rows, **about)

    def stored(self, picture: Picture) -> tuple[str, Object]:
        """Its name, and a reference to it."""
        name = "P" + picture.address.partition(":")[2]
        if name not in self._stored:
            self._stored[name] = self._stream(picture)
        return name, self._stored[name]


def picture_in(image: Any) -> bytes:
    """The file that one of our images was made from, given as pikepdf has it."""
    data: bytes = image.read_raw_bytes()
    if image.Filter == "/DCTDecode":
        return data
    if "/DecodeParms" not in image:  # another program has packed it again
        data, row = image.read_bytes(), int(image.Width) * (3 if image.ColorSpace == "/DeviceRGB" else 1)
        data = zlib.compress(b"".join(b"\0" + data[at : at + row] for at in range(0, len(data), row)))
    header = struct.pack(">IIBBBBB", image.Width, image.Height, 8, 2 * (image.ColorSpace == "/DeviceRGB"), 0, 0, 0)
    chunks = (b"IHDR" + header, b"IDAT" + data, b"IEND")
    return _PNG + b"".join(struct.pack(">I", len(c) - 4) + c + struct.pack(">I", zlib.crc32(c)) for c in chunks)
