"""Filled fields and the notes that print, made part of their pages. The rest are dropped."""

import re
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from typing import Any

import pikepdf
from pikepdf import Array, Dictionary, Name, Rectangle, Stream, String

from handbill.export.pdf.about import About
from handbill.export.pdf.foreign.layers import Layers
from handbill.export.pdf.foreign.opening import number, opened
from handbill.export.pdf.sides import Side
from handbill.export.pdf.writing import pdf
from handbill.inputs.formats.blocks import tidy
from handbill.page import items
from handbill.page.items import Page
from handbill.typeset.box import Setting
from handbill.typeset.fonts import Fonts
from handbill.typeset.theme import Theme
from handbill.typeset.words import ALIGN, Paragraph, Run

_HIDDEN, _PRINTS, _NO_VIEW = 2, 4, 32  # an annotation's flags
_MULTILINE, _PASSWORD = 1 << 12, 1 << 13  # a field's
_PAD, _SMALLEST = 2, 4


def _inherited(field: Any, key: str) -> Any:
    for _ in range(30):
        if not isinstance(field, Dictionary):
            break
        if key in field:
            return field[key]
        field = field.get("/Parent")
    return None


def _look(note: Any) -> Any:
    looks = note.get("/AP")
    return looks.get("/N") if isinstance(looks, Dictionary) else None


def _words(note: Any) -> str:
    """What a viewer would write in a field or a text box."""
    kind, value, flags = (_inherited(note, key) for key in ("/FT", "/V", "/Ff"))
    if note.get("/Subtype") == "/FreeText":
        return str(note.get("/Contents", ""))
    if kind == "/Btn":
        return "×" * (_look(note) is None and str(note.get("/AS", value or "/Off")) != "/Off")
    if kind not in ("/Tx", "/Ch") or int(number(flags)) & _PASSWORD:
        return ""
    labels = {str(pair[0]): str(pair[1]) for pair in _inherited(note, "/Opt") or () if isinstance(pair, Array)}
    chosen = (str(one) for one in (value if isinstance(value, Array) else [value]) if isinstance(one, String))
    return "\n".join(labels.get(one, one) for one in chosen)


def _typed_page(note: Any, words: str, fonts: Fonts) -> Page:
    box, turned = Rectangle(note.Rect), _turn(note) % 180
    width, height = (box.height, box.width) if turned else (box.width, box.height)
    asked = re.search(r"(\d*\.?\d+) +Tf", str(_inherited(note, "/DA")))
    lines = note.get("/Subtype") == "/FreeText" or int(number(_inherited(note, "/Ff"))) & _MULTILINE
    runs, room = [Run("\n".join(map(tidy, words.splitlines())), "text")], max(width - 2 * _PAD, 2 * _SMALLEST)
    size, align = min(float(asked[1] if asked else 0) or 12, room / 2), [*ALIGN][int(number(note.get("/Q"))) % 3]
    while True:
        frame = Paragraph(Setting(Theme(1, 0), fonts), runs, size, align, 1.12).whole(room)
        if frame.height <= height or size <= _SMALLEST:
            break
        size = max(_SMALLEST, size * 0.92)
    top = min(_PAD, max(0, height - frame.height)) if lines else (height - frame.height) / 2
    looks = note.get("/MK")
    bordered = isinstance(looks, Dictionary) and len(looks.get("/BC", ()))
    border = [items.Path.of(items.Rectangle(width, height), 0, 0, items.Style("none", "black"))] * bool(bordered)
    return Page(max(width, 3), max(height, 3), (*border, *frame.paint(_PAD, top, frame.height)))


def _turn(note: Any) -> int:
    looks = note.get("/MK")
    return int(number(looks.get("/R"))) % 360 if isinstance(looks, Dictionary) else 0


def _write_in(source: Any, notes: Sequence[Any], fonts: Fonts, files: ExitStack) -> None:
    """The library would redraw every field, on one line and in Latin-1."""
    typed = pdf([Side.of(_typed_page(note, _words(note), fonts)) for note in notes], fonts, About(""))
    for note, page in zip(notes, files.enter_context(opened(typed)).pages, strict=True):
        form = source.copy_foreign(page.as_form_xobject())
        form.Matrix = pikepdf.Matrix().rotated(_turn(note)).as_array()
        note.AP = Dictionary(N=form)


def _printed(source: Any, page: Any, layers: Layers) -> Iterator[Any]:
    notes = page.obj.get("/Annots")
    for note in (note for note in (notes if isinstance(notes, Array) else ()) if isinstance(note, Dictionary)):
        flags, kind = int(number(note.get("/F"))), note.get("/Subtype")
        if flags & (_HIDDEN | _NO_VIEW) or layers.hide(note.get("/OC")) or "/Rect" not in note:
            continue
        # A box that blacks something out must stay, or what is under it would print.
        if kind == "/Redact" or (kind == "/Square" and len(note.get("/IC", ())) in (1, 3, 4)):
            if kind == "/Redact" or _look(note) is None:
                fill = [str(level) for level in note.get("/IC", ())] or ["0"]
                box = f"{' '.join(fill)} {({3: 'rg', 4: 'k'}).get(len(fill), 'g')} 0 0 1 1 re f".encode()
                note.AP = Dictionary(N=source.make_stream(box, Subtype=Name.Form, BBox=[0, 0, 1, 1]))
            note.F = _PRINTS
            yield note
        elif flags & _PRINTS and kind not in ("/Text", "/Popup", "/FileAttachment", "/Link"):
            yield note


def flatten(source: Any, pages: Sequence[Any], fonts: Fonts, files: ExitStack) -> None:
    """`files` keeps open whatever is copied into `source`."""
    layers, form = Layers(source), source.Root.get("/AcroForm")
    stale = isinstance(form, Dictionary) and bool(form.get("/NeedAppearances"))
    kept = {page.obj.objgen: list(_printed(source, page, layers)) for page in pages}
    undrawn = [
        note
        for notes in kept.values()
        for note in notes
        if _words(note).strip()
        and (
            (stale and "/Contents" not in note)
            or not isinstance(look := _look(note), Stream)
            or not re.search(rb"T[jJ]|Do\b", look.read_bytes())
        )
    ]
    if undrawn:
        _write_in(source, undrawn, fonts, files)
    for page in source.pages:
        page.obj.Annots = Array(kept.get(page.obj.objgen, ()))
    if stale:
        form.NeedAppearances = False
    source.flatten_annotations("print")
