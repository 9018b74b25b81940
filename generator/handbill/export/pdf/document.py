"""The one adapter to reportlab. Only this module knows its private parts, and it changes none of its settings."""

import io
import zlib
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from reportlab.pdfbase import pdfdoc
from reportlab.pdfgen.canvas import Canvas

from handbill.page.matrix import Box

# One of reportlab's objects. In a dictionary, a plain `str` is written as it stands.
Object = Any


def dictionary(**entries: Object) -> Object:
    return pdfdoc.PDFDictionary(entries)


def array(items: Iterable[Object]) -> Object:
    return pdfdoc.PDFArray(list(items))


def string(text: str) -> Object:
    return pdfdoc.PDFString(text)


class _Stream(pdfdoc.PDFObject):
    """reportlab's own are packed as its global settings say, which by default adds a quarter."""

    __RefOnly__ = 1

    def __init__(self, content: bytes, entries: Mapping[str, Object]) -> None:
        self._packed = content if "Filter" in entries else zlib.compress(content, 4)
        self._about = dictionary(**{"Filter": "/FlateDecode", **entries, "Length": len(self._packed)})

    def format(self, document: object) -> bytes:
        return b"%b\nstream\n%b\nendstream\n" % (self._about.format(document), self._packed)


class _Canvas(Canvas):
    def _make_preamble(self) -> None:
        """reportlab would start each page in Helvetica, which it does not embed."""
        self._preamble = ""


class Document:
    """Pages are added in order. Bookmarks, links and widgets belong to the next one that is added."""

    def __init__(self, version: tuple[int, int], about: Mapping[str, str]) -> None:
        self._file = io.BytesIO()
        self._canvas: Any = _Canvas(self._file, invariant=1, pdfVersion=version, lang="en")
        self._doc: Any = vars(self._canvas)["_doc"]
        # It has no date, since the same command must give the same bytes, and reportlab would say 2000.
        self._doc.info = dictionary(**{key: string(words) for key, words in about.items()})
        self._doc.info.digest = lambda signature: None

    def add(self, thing: Object) -> Object:
        """A reference to it."""
        return self._doc.Reference(thing)

    def add_stream(self, content: bytes, **entries: Object) -> Object:
        """With a `Filter` of its own, it is packed already."""
        return self.add(_Stream(content, entries))

    @property
    def fonts(self) -> Object:
        """The dictionary of fonts that every page has."""
        return self.add(self._doc.idToObject[pdfdoc.BasicFonts])

    def add_font(self, name: str, font: Object) -> None:
        self._doc.idToObject[pdfdoc.BasicFonts].dict[name] = self.add(font)

    def set_in_catalog(self, key: str, value: Object) -> None:
        setattr(self._doc.Catalog, key, value)

    def prefer(self, key: str, value: str) -> None:
        self._canvas.setViewerPreference(key, value)

    def add_destination(self, name: str, at: Sequence[float] = ()) -> None:
        self._canvas.bookmarkPage(name, **({"fit": "XYZ", "left": at[0], "top": at[1]} if at else {}))

    def add_bookmark(self, title: str, destination: str) -> None:
        self._canvas.addOutlineEntry(title, destination)
        self._canvas.showOutline()

    def add_link(self, destination: str, box: Box) -> None:
        self._canvas.linkAbsolute("", destination, tuple(box), Border="[0 0 0]")

    def add_annotation(self, **entries: Object) -> Object:
        annotation = self.add(dictionary(Type="/Annot", P=self._doc.thisPageRef(), **entries))
        self._canvas._annotationrefs.append(annotation)
        return annotation

    def add_page(
        self, size: tuple[float, float], content: str, uses: Mapping[str, Object], trim: float, bleed: float
    ) -> None:
        """`trim` is how far in from the edge the paper is cut, and `bleed` how far past that it is printed."""
        self._canvas.setPageSize(size)
        for set_box, inset in ((self._canvas.setTrimBox, trim), (self._canvas.setBleedBox, trim - bleed)):
            set_box((inset, inset, size[0] - inset, size[1] - inset) if trim else None)
        self._canvas.showPage()
        page = self._doc.Pages.pages[-1]
        page.Contents = _Stream(content.encode("latin-1"), {})
        page.XObjects = dictionary(**uses) if uses else None

    def written(self) -> bytes:
        self._canvas.save()
        return self._file.getvalue()
