"""A PDF's form fields, built by hand: reportlab's own are slow, and fail outside Latin-1.

A field draws nothing until it is filled in, so the page looks just as it does in print.
"""

from functools import cache
from typing import Any

from reportlab.pdfbase import pdfdoc
from reportlab.pdfgen.canvas import Canvas

from handbill.export import subset
from handbill.export.pdf.fields import Field, fields
from handbill.export.pdf.fonts import described
from handbill.export.pdf.objects import PackedStream, entries
from handbill.export.pdf.operators import operators
from handbill.kit.geometry import paths
from handbill.typeset.fonts import house_face
from handbill.typeset.pages import Page

_PRINTS = 4  # an annotation's flag
_TYPED = bytes(range(32, 256)).decode("cp1252", "replace")
_MARKS = {"box": "1.2 w 1 J 2.2 2.2 m 7.8 7.8 l 2.2 7.8 m 7.8 2.2 l S", "": "", "drop": paths.ellipse(5, 3.6, 5, 3.6)}
_BLOT = paths.ellipse(5, 5, 4.8, 4.8)


class Form:
    def __init__(self, canvas: Canvas) -> None:
        self.canvas: Any = canvas
        self.document: Any = vars(canvas)["_doc"]
        self.widgets: list[Any] = []
        self._fields, self._look = cache(fields), cache(self._appearance)

    def _appearance(self, kind: str) -> Any:
        """Drawn on a square of ten, which a viewer stretches to the field."""
        mark = _MARKS.get(kind, _BLOT)
        content = f"{operators(mark)} f" if mark.startswith("M") else mark
        stream = PackedStream(f"0 g 0 G {content}".encode(), Subtype="/Form", BBox="[0 0 10 10]", Resources="<<>>")
        return self.document.Reference(stream)

    def _particulars(self, field: Field) -> dict[str, object]:
        if field.kind == "text":
            size = min(11, round((field.box[3] - field.box[1]) * 0.75, 1))
            return {"FT": "/Tx", "DA": f"(/Pen {size} Tf 0 g)", "AP": entries(N=self._look(""))}
        states = entries(Yes=self._look(field.kind), Off=self._look(""))
        return {"FT": "/Btn", "V": "/Off", "AS": "/Off", "AP": entries(N=states)}

    def add(self, page: Page, matrix: subset.Matrix, number: int) -> None:
        """Names hold the page's number, since fields of one name would all tick together."""
        for field in self._fields(page):
            corners = subset.box_round([field.box[:2], field.box[2:]], matrix)
            widget = entries(
                Type="/Annot",
                Subtype="/Widget",
                F=_PRINTS,
                T=f"(page{number}-{field.kind}{len(self.widgets) + 1})",
                Rect="[{:.2f} {:.2f} {:.2f} {:.2f}]".format(*corners),
                P=self.document.thisPageRef(),
                **self._particulars(field),
            )
            self.widgets.append(self.document.Reference(widget))
            self.canvas._annotationrefs.append(self.widgets[-1])

    def finish(self) -> None:
        """What is typed is set in the house's italic, so that it stands apart from the print as writing does."""
        face = house_face("EBGaramond-MediumItalic")
        name, descriptor = described(self.document, face, set(), _TYPED)
        widths = (round(face.advance(face.font.get_nominal_glyph(ord(char)) or 0) * 1000) for char in _TYPED)
        pen = entries(
            Type="/Font",
            Subtype="/TrueType",
            BaseFont=name,
            Encoding="/WinAnsiEncoding",
            FirstChar=32,
            LastChar=255,
            Widths=pdfdoc.PDFArray(list(widths)),
            FontDescriptor=descriptor,
        )
        fonts = entries(Font=entries(Pen=self.document.Reference(pen)))
        self.document.Catalog.AcroForm = entries(Fields=pdfdoc.PDFArray(self.widgets), DR=fonts, DA="(/Pen 11 Tf 0 g)")
