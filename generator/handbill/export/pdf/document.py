"""The one adapter to reportlab. Only this module knows its private parts, and it changes none of its settings."""

import io
import zlib
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from reportlab.pdfbase import pdfdoc
from reportlab.pdfgen.canvas import Canvas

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
        about = {"Filter": "/FlateDecode", **entries, "Length": len(self._packed)}
        self._about = dictionary(**{key: value for key, value in about.items() if value is not None})

    def format(self, document: object) -> bytes:
        return b"%b\nstream\n%b\nendstream\n" % (self._about.format(document), self._packed)


class _Written(pdfdoc.PDFObject):
    """An object that is already in PDF's syntax."""

    def __init__(self, text: str) -> None:
        self._text = text

    def format(self, document: object) -> bytes:
        return self._text.encode("ascii")


class _Page(pdfdoc.PDFPage):
    """reportlab writes only the keys that it lists."""

    __NoDefault__ = [*pdfdoc.PDFPage.__NoDefault__, "StructParents", "Tabs"]  # noqa: RUF012 (reportlab's own)


class _Canvas(Canvas):
    def _make_preamble(self) -> None:
        """reportlab would start each page in Helvetica, which it does not embed."""
        self._preamble = ""


class Document:
    """Pages are added in order. Bookmarks, links and widgets belong to the next one that is added."""

    def __init__(self, version: tuple[int, int], about: Mapping[str, Object], language: str) -> None:
        self._file = io.BytesIO()
        self._canvas: Any = _Canvas(self._file, invariant=1, pdfVersion=version, lang=language)
        self._doc: Any = vars(self._canvas)["_doc"]
        self._streams: dict[str, Object] = {}
        # reportlab's own would say that it was made in 2000.
        self._doc.info = dictionary(**about)
        self._doc.info.digest = lambda signature: None

    def add(self, thing: Object) -> Object:
        """A reference to it."""
        return self._doc.Reference(thing)

    def add_stream(self, content: bytes, **entries: Object) -> Object:
        """With a `Filter` of its own it is packed already, and with `None` it is left unpacked."""
        return self.add(_Stream(content, entries))

    def add_written(self, text: str) -> Object:
        """Quicker than `add`, for the thousands of small objects that tags need."""
        return self.add(_Written(text))

    @property
    def next_number(self) -> int:
        """Objects are numbered in the order that they are added."""
        return int(self._doc.objectcounter) + 1

    def written_as(self, reference: Object) -> str:
        return str(reference.format(self._doc).decode())

    @property
    def fonts(self) -> Object:
        """The dictionary of fonts that every page has."""
        return self.add(self._doc.idToObject[pdfdoc.BasicFonts])

    def add_font(self, name: str, font: Object) -> None:
        self._doc.idToObject[pdfdoc.BasicFonts].dict[name] = self.add(font)

    def set_in_catalog(self, key: str, value: Object) -> None:
        catalog = self._doc.Catalog
        catalog.__NoDefault__ = list(dict.fromkeys([*catalog.__NoDefault__, key]))
        setattr(catalog, key, value)

    def prefer(self, key: str, value: str) -> None:
        self._canvas.setViewerPreference(key, value)

    def add_destination(self, name: str, at: Sequence[float] = ()) -> None:
        self._canvas.bookmarkPage(name, **({"fit": "XYZ", "left": at[0], "top": at[1]} if at else {}))

    def destination(self, name: str) -> Object:
        """It may be on a later page."""
        return self._canvas._bookmarkReference(name)

    def add_bookmark(self, title: str, destination: str, depth: int) -> None:
        self._canvas.addOutlineEntry(title, destination, depth, closed=depth > 0)
        self._canvas.showOutline()

    def add_annotation(self, **entries: Object) -> Object:
        annotation = self.add(dictionary(Type="/Annot", P=self._doc.thisPageRef(), **entries))
        self._canvas._annotationrefs.append(annotation)
        return annotation

    def add_page(
        self, size: tuple[float, float], streams: Sequence[str], uses: Mapping[str, Object], **entries: Object
    ) -> Object:
        """A stream that several pages have is stored once. Returns a reference to the page."""
        self._canvas.setPageSize(size)
        self._canvas.showPage()
        page = self._doc.Pages.pages[-1]
        page.__class__ = _Page
        for stream in streams:
            if stream not in self._streams:
                self._streams[stream] = self.add_stream(stream.encode("latin-1"))
        page.Contents = array(self._streams[stream] for stream in streams)
        page.XObjects = dictionary(**uses) if uses else None
        vars(page).update(entries, Trans=None)
        return self.add(page)

    def written(self) -> bytes:
        self._canvas.save()
        return self._file.getvalue()
