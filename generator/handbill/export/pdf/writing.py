"""Sides of paper bound into one PDF, with its bookmarks, links and attachments. Its fonts are embedded once."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from handbill.export.pdf.attached import Attached
from handbill.export.pdf.document import Document, array, dictionary, string
from handbill.export.pdf.images import Images
from handbill.export.pdf.painter import Content, Painter
from handbill.export.pdf.seal import sealed
from handbill.export.pdf.sides import Foreign, Side
from handbill.page.items import Anchor, Link, Page, walk
from handbill.page.matrix import Matrix
from handbill.typeset.fonts import Fonts
from handbill.version import __version__


class About(NamedTuple):
    title: str
    subject: str = ""
    author: str = ""
    attached: Attached | None = None
    fillable: bool = False
    linked: bool = True  # pages that are imposed have nothing to link to
    duplex: str = ""  # "short" or "long": the edge that the print dialog should offer to flip on


def _attach(document: Document, images: Images, attached: Attached) -> None:
    stream = document.add_stream(attached.content, Type="/EmbeddedFile", Subtype="/application#2Fjson")
    label, pictures = string(attached.name), [images.stored(picture)[1] for picture in attached.pictures]
    more = {"HandbillPictures": array(pictures)} if pictures else {}
    file = document.add(dictionary(Type="/Filespec", F=label, UF=label, EF=dictionary(F=stream), **more))
    document.set_in_catalog("Names", dictionary(EmbeddedFiles=dictionary(Names=array([label, file]))))


def _titled(about: About) -> Document:
    said = {"Title": about.title, "Subject": about.subject, "Author": about.author}
    document = Document((1, 7 if about.duplex else 6), said | {"Creator": f"Handbill {__version__}"})
    document.prefer("DisplayDocTitle", "true")
    document.prefer("PrintScaling", "None")
    if about.duplex:
        document.prefer("Duplex", f"DuplexFlip{about.duplex.title()}Edge")
    return document


def _own_pages(side: Side) -> Iterator[tuple[Page, Matrix]]:
    """Each with what takes it to its place on the side, whose y runs up."""
    for page, x, y, turned in side.placed:
        if isinstance(page, Page):
            top = side.height - y
            yield (
                page,
                Matrix(-1, 0, 0, 1, x + page.width, top - page.height) if turned else Matrix(1, 0, 0, -1, x, top),
            )


class _Links:
    """A link goes to the first anchor of its name. One whose anchor is not in the file is left out."""

    def __init__(self, document: Document, sides: Sequence[Side]) -> None:
        self._document = document
        pages = {id(page): page for side in sides for page, _ in _own_pages(side)}.values()
        self._unplaced = {item.name for page in pages for item, _ in walk(page.items) if isinstance(item, Anchor)}
        self._destinations = {str(number): f"page{number}" for number in range(1, len(sides) + 1)}
        self._destinations |= {name: f"anchor {name}" for name in self._unplaced}

    def add(self, page: Page, matrix: Matrix) -> None:
        for item, placed in walk(page.items, matrix):
            if isinstance(item, Anchor) and item.name in self._unplaced:
                self._unplaced.remove(item.name)
                self._document.add_destination(self._destinations[item.name], placed.point(item.x, item.y))
            elif isinstance(item, Link) and item.target in self._destinations:
                self._document.add_link(self._destinations[item.target], placed.box_round(item.box.corners))


def pdf(sides: Sequence[Side], fonts: Fonts, about: About) -> bytes:
    document = _titled(about)
    painter, form = Painter(document, fonts), None
    if about.fillable:
        from handbill.export.pdf.form import Form

        form = Form(document)
    links = _Links(document, sides) if about.linked else None
    uses = Counter(placed.page for side in sides for placed in side.placed)
    for number, side in enumerate(sides, 1):
        document.add_destination(f"page{number}")
        if side.bookmark:
            document.add_bookmark(side.bookmark, f"page{number}")
        content = Content(painter)
        for page, matrix in _own_pages(side):
            content.page(page, matrix, repeated=uses[page] > 1)
            if links:
                links.add(page, matrix)
            if form:
                form.add(page, matrix, number)
        document.add_page((side.width, side.height), content.text, content.uses, side.border, side.bleed)
    painter.finish()
    if form:
        form.finish()
    if about.attached:
        _attach(document, painter.images, about.attached)
    name, _, _, extracts = about.attached or Attached("", b"")
    if not extracts and not any(isinstance(page, Foreign) for page in uses):
        return sealed(document.written())
    from handbill.export.pdf.foreign.placing import laid_under

    return sealed(laid_under(document.written(), sides, name, extracts))


def rehearse(pages: Sequence[Page], fonts: Fonts) -> None:
    """Paint the pages and throw them away, so that a fault in a figure is found while its layout is known."""
    pdf([Side.of(page) for page in pages], fonts, About("", fillable=True, linked=False))
