"""Sides of paper bound into one PDF, with its bookmarks, links and attachments. Its fonts are embedded once."""

import io
from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from reportlab import rl_config
from reportlab.pdfbase import pdfdoc
from reportlab.pdfgen.canvas import Canvas

from handbill.export import subset
from handbill.export.pdf.attached import Attached
from handbill.export.pdf.objects import PackedStream, entries
from handbill.export.pdf.painter import Painter
from handbill.export.pdf.seal import sealed
from handbill.export.pdf.sides import Foreign, Side
from handbill.typeset.fonts import Fonts
from handbill.typeset.pages import Page
from handbill.version import __version__


class About(NamedTuple):
    title: str
    subject: str = ""
    author: str = ""
    attached: Attached | None = None
    fillable: bool = False
    linked: bool = True  # pages that are imposed have nothing to link to
    duplex: str = ""  # "short" or "long": the edge that the print dialog should offer to flip on


class _Canvas(Canvas):
    def _make_preamble(self) -> None:
        """reportlab would start each page in Helvetica, which it does not embed."""
        self._preamble = ""

    def showPage(self) -> None:
        """reportlab would pack the page a little tighter, in twice the time."""
        super().showPage()
        page = vars(self)["_doc"].Pages.pages[-1]
        page.Contents = PackedStream(page.stream.encode("latin-1"))


def _attach(document: Any, attached: Attached) -> None:
    stream = document.Reference(PackedStream(attached.content, Type="/EmbeddedFile", Subtype="/application#2Fjson"))
    label, more = pdfdoc.PDFString(attached.name), {}
    if attached.pictures:
        from handbill.export.pdf.images import stored

        more["HandbillPictures"] = pdfdoc.PDFArray([stored(document, picture)[1] for picture in attached.pictures])
    file = document.Reference(entries(Type="/Filespec", F=label, UF=label, EF=entries(F=stream), **more))
    document.Catalog.Names = entries(EmbeddedFiles=entries(Names=pdfdoc.PDFArray([label, file])))


def _link(canvas: Canvas, page: Page, matrix: subset.Matrix) -> None:
    for shape, placed in subset.having("data-link", subset.parse(page), matrix):
        canvas.linkAbsolute("", f"page{shape.attrib['data-link']}", subset.box_of(shape, placed), Border="[0 0 0]")


def _boxes(canvas: Any, side: Side) -> None:
    canvas.setPageSize((side.width, side.height))
    for set_box, inset in ((canvas.setTrimBox, side.border), (canvas.setBleedBox, side.border - side.bleed)):
        set_box((inset, inset, side.width - inset, side.height - inset) if side.border else None)


def _titled(file: io.BytesIO, about: About) -> Canvas:
    rl_config.useA85 = 0  # it would add a sixth to every file
    canvas = _Canvas(file, invariant=1, pageCompression=1, pdfVersion=(1, 7 if about.duplex else 6), lang="en")
    # It has no date, since the same command must give the same bytes, and reportlab would say 2000.
    said = {
        "Title": about.title,
        "Subject": about.subject,
        "Author": about.author,
        "Creator": f"Handbill {__version__}",
    }
    info = entries(**{key: pdfdoc.PDFString(words) for key, words in said.items()})
    info.digest = lambda signature: None
    vars(canvas)["_doc"].info = info
    canvas.setViewerPreference("DisplayDocTitle", "true")
    canvas.setViewerPreference("PrintScaling", "None")
    if about.duplex:
        canvas.setViewerPreference("Duplex", f"DuplexFlip{about.duplex.title()}Edge")
    return canvas


def pdf(sides: Sequence[Side], fonts: Fonts, about: About) -> bytes:
    file = io.BytesIO()
    canvas = _titled(file, about)
    document: Any = vars(canvas)["_doc"]
    painter, form = Painter(canvas, fonts), None
    if about.fillable:
        from handbill.export.pdf.form import Form

        form = Form(canvas)
    uses = Counter(placed.page for side in sides for placed in side.placed)
    for number, side in enumerate(sides, 1):
        _boxes(canvas, side)
        canvas.bookmarkPage(f"page{number}")
        if side.bookmark:
            canvas.addOutlineEntry(side.bookmark, f"page{number}")
            canvas.showOutline()
        for page, x, y, turned in side.placed:
            if isinstance(page, Foreign):
                continue
            top = side.height - y
            matrix = (-1, 0, 0, 1, x + page.width, top - page.height) if turned else (1, 0, 0, -1, x, top)
            canvas.addLiteral("q {} {} {} {} {:.4f} {:.4f} cm".format(*matrix))
            painter.page(page, repeated=uses[page] > 1)
            canvas.addLiteral("Q")
            if about.linked and " data-link=" in page.svg:
                _link(canvas, page, matrix)
            if form:
                form.add(page, matrix, number)
        canvas.showPage()
    for font in painter.embedded.values():
        font.add_to(document)
    if form:
        form.finish()
    if about.attached:
        _attach(document, about.attached)
    canvas.save()
    name, _, _, extracts = about.attached or Attached("", b"")
    if not extracts and not any(isinstance(page, Foreign) for page in uses):
        return sealed(file.getvalue())
    from handbill.export.pdf.foreign.placing import laid_under

    return sealed(laid_under(file.getvalue(), sides, name, extracts))


def rehearse(pages: Sequence[Page], fonts: Fonts) -> None:
    """Paint the pages and throw them away, so that a fault in a figure is found while its layout is known."""
    pdf([Side.of(page) for page in pages], fonts, About("", fillable=True, linked=False))
