"""A page as a picture, drawn from its own PDF so that the two cannot differ."""

import io
import math
import threading

import pypdfium2
import pypdfium2.raw
from PIL import ImageChops

from handbill.errors import HandbillError, Mistake

MOST_PIXELS = 150_000_000
_FINE_DPI, _FINE_PIXELS = 300, 20_000_000
ONE_AT_A_TIME = threading.Lock()  # PDFium is not safe across threads


def png(pdf: bytes, index: int, dpi: float) -> bytes:
    with ONE_AT_A_TIME, pypdfium2.PdfDocument(pdf) as document:
        page = document[index]
        # Rounded, where PDFium's helper would round up and add a blank row.
        width, height = (round(side * dpi / 72) for side in page.get_size())
        if width * height > MOST_PIXELS:
            most = int(dpi * (MOST_PIXELS / (width * height)) ** 0.5)
            raise HandbillError(
                Mistake("--dpi", f"{width} × {height} pixels is too big a picture. Try {most} or less.")
            )
        # PDFium draws no line thinner than a pixel, which blackens hatching. So draw it finer, and average down.
        finer = max(1, min(math.ceil(_FINE_DPI / dpi), math.isqrt(_FINE_PIXELS // (width * height))))
        width, height = width * finer, height * finer
        bitmap = pypdfium2.PdfBitmap.new_native(width, height, pypdfium2.raw.FPDFBitmap_BGR)
        bitmap.fill_rect((255, 255, 255, 255), 0, 0, width, height)
        pypdfium2.raw.FPDF_RenderPageBitmap(bitmap, page, 0, 0, width, height, 0, 0)
        picture = bitmap.to_pil().reduce(finer)
    red, _, blue = picture.split()
    if not ImageChops.difference(red, blue).getbbox():
        picture = red
    file = io.BytesIO()
    picture.save(file, "PNG", dpi=(dpi, dpi))
    return file.getvalue()
