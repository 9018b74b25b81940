"""A PDF's form fields, built by hand: reportlab's own are slow, and fail outside Latin-1.

A field draws nothing until it is filled in, so the page looks just as it does in print.
"""

from functools import cache

from handbill.export.pdf.document import Document, Object, array, dictionary, string
from handbill.export.pdf.fields import Widget, widgets
from handbill.export.pdf.fonts import described
from handbill.export.pdf.operators import traced
from handbill.export.pdf.tags import Structure
from handbill.kit.geometry import paths
from handbill.page.items import Page
from handbill.page.matrix import Matrix
from handbill.typeset.fonts import house_face

_PRINTS = 4  # an annotation's flag
_TYPED = bytes(range(32, 256)).decode("cp1252", "replace")
_MARKS = {"box": "1.2 w 1 J 2.2 2.2 m 7.8 7.8 l 2.2 7.8 m 7.8 2.2 l S", "": "", "drop": paths.ellipse(5, 3.6, 5, 3.6)}
_BLOT = paths.ellipse(5, 5, 4.8, 4.8)


class Form:
    def __init__(self, document: Document, structure: Structure) -> None:
        self.document, self._structure = document, structure
        self.added: list[Object] = []
        self._widgets, self._look = cache(widgets), cache(self._appearance)

    def _appearance(self, kind: str) -> Object:
        """Drawn on a square of ten, which a viewer stretches to the field."""
        mark = _MARKS.get(kind, _BLOT)
        content = f"{traced(mark)} f" if mark.startswith("M") else mark
        about = {"Subtype": "/Form", "BBox": "[0 0 10 10]", "Resources": "<<>>"}
        return self.document.add_stream(f"0 g 0 G {content}".encode(), **about)

    def _particulars(self, field: Widget) -> dict[str, object]:
        if field.kind == "text":
            size = min(11, round((field.box.bottom - field.box.top) * 0.75, 1))
            return {"FT": "/Tx", "DA": f"(/Pen {size} Tf 0 g)", "AP": dictionary(N=self._look(""))}
        states = dictionary(Yes=self._look(field.kind), Off=self._look(""))
        return {"FT": "/Btn", "V": "/Off", "AS": "/Off", "AP": dictionary(N=states)}

    def add(self, page: Page, matrix: Matrix, number: int) -> None:
        """Names hold the page's number, since fields of one name would all tick together."""
        for field in self._widgets(page):
            widget = self._structure.add_widget(
                field.field,
                Subtype="/Widget",
                TU=string(field.name),
                F=_PRINTS,
                T=f"(page{number}-{field.kind}{len(self.added) + 1})",
                Rect="[{:.2f} {:.2f} {:.2f} {:.2f}]".format(*matrix.box_round(field.box.corners)),
                **self._particulars(field),
            )
            self.added.append(widget)

    def finish(self) -> None:
        """What is typed is set in the house's italic, so that it stands apart from the print as writing does."""
        face = house_face("EBGaramond-MediumItalic")
        name, descriptor = described(self.document, face, set(), _TYPED)
        widths = (round(face.advance(face.font.get_nominal_glyph(ord(char)) or 0) * 1000) for char in _TYPED)
        pen = dictionary(
            Type="/Font",
            Subtype="/TrueType",
            BaseFont=name,
            Encoding="/WinAnsiEncoding",
            FirstChar=32,
            LastChar=255,
            Widths=array(widths),
            FontDescriptor=descriptor,
        )
        fonts = dictionary(Font=dictionary(Pen=self.document.add(pen)))
        self.document.set_in_catalog("AcroForm", dictionary(Fields=array(self.added), DR=fonts, DA="(/Pen 11 Tf 0 g)"))
