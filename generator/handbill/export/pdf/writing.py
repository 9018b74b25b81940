"""Sides of paper bound into one tagged PDF, with its bookmarks, links and attachments."""

from collections.abc import Sequence

from handbill.export.pdf import operators
from handbill.export.pdf.about import About, started
from handbill.export.pdf.attached import Attached
from handbill.export.pdf.document import Document, Object, array, dictionary, string
from handbill.export.pdf.images import Images
from handbill.export.pdf.links import Links
from handbill.export.pdf.painter import Content, Painter
from handbill.export.pdf.seal import sealed
from handbill.export.pdf.sides import Foreign, Placed, Side
from handbill.export.pdf.tags import Structure
from handbill.page.items import Page
from handbill.page.matrix import Box, Matrix
from handbill.typeset.fonts import Fonts


def _attach(document: Document, images: Images, attached: Attached) -> None:
    stream = document.add_stream(attached.content, Type="/EmbeddedFile", Subtype="/application#2Fjson")
    label, pictures = string(attached.name), [images.stored(picture)[1] for picture in attached.pictures]
    more = {"HandbillPictures": array(pictures)} if pictures else {}
    file = document.add(dictionary(Type="/Filespec", F=label, UF=label, EF=dictionary(F=stream), **more))
    document.set_in_catalog("Names", dictionary(EmbeddedFiles=dictionary(Names=array([label, file]))))


def _matrix(placed: Placed, side: Side) -> Matrix:
    """What takes a page to its place on the side, whose y runs up."""
    page, x, top = placed.page, placed.x, side.height - placed.y
    return Matrix(-1, 0, 0, 1, x + page.width, top - page.height) if placed.turned else Matrix(1, 0, 0, -1, x, top)


def _opening(matrix: Matrix, clip: Box | None) -> str:
    cut = (
        f" {clip.left:.3f} {clip.top:.3f} {clip.right - clip.left:.3f} {clip.bottom - clip.top:.3f} re W n"
        if clip
        else ""
    )
    return f"q {operators.numbers_of(matrix, 4)} cm{cut}\n"


def _boxes(side: Side) -> dict[str, str]:
    if not side.trim:
        return {}
    (left, top, right, bottom), boxes = side.trim, {}
    for name, spare in (("TrimBox", 0), ("BleedBox", side.bleed)):
        low = max(0, left - spare), max(0, side.height - bottom - spare)
        high = min(side.width, right + spare), min(side.height, side.height - top + spare)
        boxes[name] = "[{:.4f} {:.4f} {:.4f} {:.4f}]".format(*low, *high)
    return boxes


class _Binder:
    def __init__(self, document: Document, sides: Sequence[Side], fonts: Fonts, about: About) -> None:
        self.document, self.painter = document, Painter(document, fonts, about.inks)
        self.links = links = Links(document, sides) if about.linked else None
        self.structure = Structure(document, links.annotation if links else lambda link: None)
        self.form = None
        if about.fillable:
            from handbill.export.pdf.form import Form

            self.form = Form(document, self.structure)
        self._painted: dict[tuple[int, int], Content] = {}  # so that copies of a page are painted and stored once

    def _content(self, page: Page, first_mark: int) -> Content:
        if (key := (id(page), first_mark)) not in self._painted:
            self._painted[key] = Content(self.painter, page.items, page.definitions(), first_mark)
        return self._painted[key]

    def add(self, side: Side, number: int) -> None:
        streams, uses, marks = [""], dict[str, Object](), 0
        if self.links:
            self.links.start_side(side, number)
        for placed in side.placed:
            if isinstance(page := placed.page, Page):
                matrix, content = _matrix(placed, side), self._content(page, marks)
                streams[-1] += _opening(matrix, placed.clip)
                streams += [content.text, "Q\n"]
                uses, marks = uses | content.uses, content.next_mark
                if self.links:
                    self.links.start_page(page, matrix)
                if self.form:
                    self.form.add(page, matrix, number)
                self.structure.add_page(content.marked, placed.folio)
        entries = {"StructParents": self.structure.side_key, "Tabs": "/S", **_boxes(side)}
        self.structure.end_side(self.document.add_page((side.width, side.height), streams, uses, **entries))

    def finish(self) -> None:
        self.painter.finish()
        if self.links:
            self.links.finish()
        if self.form:
            self.form.finish()
        self.structure.finish()


def pdf(sides: Sequence[Side], fonts: Fonts, about: About) -> bytes:
    all_ours = not any(isinstance(placed.page, Foreign) for side in sides for placed in side.placed)
    binder = _Binder(document := started(about, all_ours), sides, fonts, about)
    for number, side in enumerate(sides, 1):
        binder.add(side, number)
    binder.finish()
    if about.attached:
        _attach(document, binder.painter.images, about.attached)
    name, _, _, extracts = about.attached or Attached("", b"")
    if all_ours and not extracts:
        return sealed(document.written())
    from handbill.export.pdf.foreign.placing import laid_under

    return sealed(laid_under(document.written(), sides, name, extracts))


def rehearse(pages: Sequence[Page], fonts: Fonts) -> None:
    """Paint the pages and throw them away, so that a fault in a figure is found while its layout is known."""
    pdf([Side.of(page) for page in pages], fonts, About("", fillable=True, linked=False))
