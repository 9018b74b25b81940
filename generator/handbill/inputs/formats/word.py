"""A Word document as a web page, with only what Word would print."""

import io
import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement
from zipfile import ZipFile

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_TEXTS = re.compile(r"word/(document\d*|footnotes|endnotes)\.xml")
_SECRET_STYLE = re.compile(r"(?i)(?:secret|spoiler|gm\b|dm\b)")
_MARKED = "HandbillSecret"
_SHOWN = "HandbillShown"


def is_word(members: Mapping[str, bytes]) -> bool:
    return any(map(_TEXTS.fullmatch, members))


def _value(element: Element | None, path: str, usual: str = "") -> str | None:
    """Nothing if there is no such setting, and `usual` if it is given with no value."""
    found = None if element is None else element.find("/".join(_W + step for step in path.split("/")))
    return None if found is None else found.get(f"{_W}val", usual)


def _fill(element: Element | None, settings: str) -> str | None:
    shading = None if element is None else element.find(f"{_W}{settings}/{_W}shd")
    fill = "AUTO" if shading is None else shading.get(f"{_W}fill", "auto").upper()
    return None if fill == "AUTO" else fill


def _on_colour(root: Element) -> Iterator[Element]:
    """The paragraphs whose ground may not be white."""
    holders = [root] if root.find(f"{_W}background") is not None else list(root.iter(f"{_W}txbxContent"))
    holders += (cell for cell in root.iter(f"{_W}tc") if _fill(cell, "tcPr") not in (None, "FFFFFF"))
    holders += (row for table in root.iter(f"{_W}tbl") for row in table.findall(f"{_W}tr")[:1])
    return (paragraph for holder in holders for paragraph in holder.iter(f"{_W}p"))


def _mark_secret(run: Element) -> None:
    if (settings := run.find(f"{_W}rPr")) is None:
        run.insert(0, settings := Element(f"{_W}rPr"))
    settings[:] = [
        Element(f"{_W}rStyle", {f"{_W}val": _MARKED}),
        *(one for one in settings if one.tag != f"{_W}rStyle"),
    ]


class Shown(NamedTuple):
    """How Word shows a picture. The library passes on only its description, so all of this travels as that."""

    description: str = ""
    width: float = 0  # in points
    crop: tuple[float, ...] = ()  # the shares cut from its left, top, right and bottom

    @classmethod
    def read(cls, written: str) -> "Shown":
        return cls(*json.loads(written.removeprefix(_SHOWN))) if written.startswith(_SHOWN) else cls(written)

    @classmethod
    def of(cls, drawing: Element) -> "Shown":
        about, size, cut = (
            next(iter(drawing.findall(f".//{{*}}{tag}")), Element("")) for tag in ("docPr", "extent", "srcRect")
        )
        crop = tuple(max(0, int(cut.get(side, 0))) / 100_000 for side in "ltrb")
        return cls(about.get("descr", ""), int(size.get("cx", 0)) / 12_700, crop)


def _describe_pictures(root: Element) -> None:
    for drawing in root.iter(f"{_W}drawing"):
        for about in drawing.findall("./*/{*}docPr"):
            about.set("descr", _SHOWN + json.dumps(Shown.of(drawing)))
            if about.get("hidden") in ("1", "true"):
                drawing.clear()
    for old in (
        shape for shape in root.iter(f"{_W}pict") if any("crop" in key for one in shape.iter() for key in one.attrib)
    ):
        old.clear()  # rather than print what was cropped from it


class _Document:
    """The library prints hidden text, and starts every numbered list again at 1."""

    def __init__(self, members: Mapping[str, bytes]) -> None:
        styles, numbering = (
            ElementTree.fromstring(members.get(f"word/{part}.xml", b"<none/>")) for part in ("styles", "numbering")
        )
        self.styles = {style.get(f"{_W}styleId"): style for style in styles.iter(f"{_W}style")}
        kinds = {kind.get(f"{_W}abstractNumId"): kind for kind in numbering.iter(f"{_W}abstractNum")}
        self.lists = {one.get(f"{_W}numId"): (one, kinds.get(_value(one, "abstractNumId"))) for one in numbering}
        self.counts: dict[str, dict[int, int]] = {}

    def _setting(self, element: Element, style: str | None, path: str) -> str | None:
        found = _value(element, path, "1")
        for _ in range(20):
            if found is None and style in self.styles:
                found, style = _value(self.styles[style], path, "1"), _value(self.styles[style], "basedOn")
        return found

    def _is_hidden(self, run: Element, paragraph: Element) -> bool:
        return self._of_a_run(run, paragraph, "rPr/vanish") not in (None, "0", "false", "off")

    def _of_a_run(self, run: Element, paragraph: Element, path: str) -> str | None:
        styles = _value(run, "rPr/rStyle"), _value(paragraph, "pPr/pStyle")
        return next(filter(None, (self._setting(run, style, path) for style in styles)), None)

    def _is_secret(self, run: Element, paragraph: Element, on_white: bool) -> bool:
        """In a secret's style, or one made from it; or in the colour of its ground."""
        for style in (_value(run, "rPr/rStyle"), _value(paragraph, "pPr/pStyle")):
            for _ in range(20):
                if _SECRET_STYLE.match(_value(self.styles.get(style), "name") or ""):
                    return True
                style = _value(self.styles.get(style), "basedOn")
        ink = (self._of_a_run(run, paragraph, "rPr/color") or "auto").upper().replace("AUTO", "000000")
        if (marker := self._of_a_run(run, paragraph, "rPr/highlight")) not in (None, "none"):
            return ink == {"black": "000000", "white": "FFFFFF"}.get(str(marker))
        if (fill := _fill(run, "rPr") or _fill(paragraph, "pPr")) is not None:
            return ink == fill and self._of_a_run(run, paragraph, "rPr/color") is not None
        styled = _fill(self.styles.get(_value(paragraph, "pPr/pStyle")), "pPr")
        return ink == "FFFFFF" and on_white and styled is None

    def _number(self, paragraph: Element) -> int | None:
        style = _value(paragraph, "pPr/pStyle")
        name, level = (self._setting(paragraph, style, f"pPr/numPr/{part}") or "0" for part in ("numId", "ilvl"))
        own, kind = self.lists.get(name, (None, None))
        look = None if kind is None else kind.find(f"{_W}lvl[@{_W}ilvl='{int(level)}']")
        if own is None or not (_value(look, "numFmt") or "").startswith("decimal"):
            return None
        start = _value(own.find(f"{_W}lvlOverride[@{_W}ilvl='{int(level)}']"), "startOverride") or _value(look, "start")
        counts = {at: count for at, count in self.counts.get(name, {}).items() if at <= int(level)}
        counts[int(level)] = counts.get(int(level), int(start or 1) - 1) + 1
        self.counts[name] = counts
        return counts[int(level)]

    def as_printed(self, xml: bytes) -> bytes:
        root = ElementTree.fromstring(xml)
        _describe_pictures(root)
        coloured = set(_on_colour(root))
        for paragraph in list(root.iter(f"{_W}p")):
            for run in paragraph.iter(f"{_W}r"):
                if self._is_secret(run, paragraph, paragraph not in coloured) and not self._is_hidden(run, paragraph):
                    _mark_secret(run)
            hidden = [run for run in paragraph.iter(f"{_W}r") if self._is_hidden(run, paragraph)]
            for run in hidden:
                run.clear()
            gone = hidden and not "".join(paragraph.itertext())
            if not gone and (number := self._number(paragraph)) is not None:
                heading = "eading" in (_value(paragraph, "pPr/pStyle") or "")
                for settings in [] if heading else paragraph.findall(f"{_W}pPr"):
                    paragraph.remove(settings)
                paragraph.insert(heading, run := Element(f"{_W}r"))
                SubElement(run, f"{_W}t").text = f"{number}. "
        printed: bytes = ElementTree.tostring(root)
        return printed


def as_html(
    members: Mapping[str, bytes],
    more_styles: Iterable[str] = (),
    picture: Callable[[Any], dict[str, str]] | None = None,
) -> str:
    """Comments and deleted words are left out. So is each picture, unless `picture` gives its attributes."""
    import mammoth

    document, file = _Document(members), io.BytesIO()
    with ZipFile(file, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, document.as_printed(content) if _TEXTS.fullmatch(name) else content)
    styles = "\n".join(
        [
            *more_styles,
            "p[style-name='Title'] => h1:fresh",
            "p[style-name='Caption'] => h6:fresh",
            *(f"p[style-name^='{name}'] => div.secret > p:fresh" for name in ("Secret", "GM", "DM", "Spoiler")),
            f"r.{_MARKED} => span.secret",
        ]
    )
    convert: Any = mammoth.images.img_element(picture) if picture else lambda image: []
    converted = mammoth.convert_to_html(file, style_map=styles, convert_image=convert, include_embedded_style_map=False)
    return str(converted.value)
