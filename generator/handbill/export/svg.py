"""A page as an SVG document that stands alone. Its letters are outlines, since few programs load embedded fonts."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any
from xml.etree.ElementTree import Element

import svgwrite
from markupsafe import escape

from handbill.export import subset
from handbill.kit.geometry import paths
from handbill.kit.geometry.paths import short
from handbill.typeset.fonts import Face, Fonts, Letter
from handbill.typeset.pages import Page

_INKSCAPE = "http://www.inkscape.org/namespaces/inkscape"
# Most of a map is in these three forms, which are set aside as text rather than parsed and written again.
_STAMP = r'<use href="#[\w-]+" x="[-.\d]+" y="[-.\d]+"/>'
_STAMPS = re.compile(f"{_STAMP}(?:{_STAMP})*")
_SYMBOL = re.compile(r"<symbol [^>]+(?<!/)>(?:\s*<path [^>]+(?<=/)>)*\s*</symbol>")
_LONG_LINE = re.compile(r'<path d="(M[-. 0-9MZ]{400,})"')
_ASIDE = "data-handbill-aside"


@lru_cache(maxsize=5000)
def _outline(face: Face, glyph: int) -> str:
    return paths.write(face.outline(glyph))


def _tag(name: str, attributes: Mapping[str, str], inside: str = "") -> str:
    written = ""
    for key, value in attributes.items():
        if "&" in value or "<" in value or '"' in value:
            value = str(escape(value))
        if value and key[:5] != "data-":
            written += f' {key}="{value}"'
    return f"<{name}{written}>{inside}</{name}>" if inside else f"<{name}{written}/>"


def _as_a_group(symbol: Element, inside: str) -> str:
    """As a group in <defs> a symbol is not clipped to a viewport, which programs disagree about."""
    return _tag("g", subset.FIRST_STYLE | symbol.attrib, inside)


@lru_cache(maxsize=1000)
def _plain_symbol(text: str) -> str:
    (symbol,) = subset.parse(Page(0, 0, text))
    return _as_a_group(symbol, "".join(_tag(path.tag, path.attrib) for path in symbol))


class _Writer:
    """svgwrite makes the document. What is drawn is too much for a node each, so it is text."""

    def __init__(self, drawing: Any, fonts: Fonts) -> None:
        self.drawing, self.fonts = drawing, fonts
        self.glyphs: dict[tuple[Face, int], str] = {}
        self._texts: list[str] = []
        self._defined: list[str] = []
        self._aside: list[str] = []

    def _ticket(self, text: str) -> str:
        self._aside.append(text)
        return f'{_ASIDE}="{len(self._aside) - 1}"'

    def _lightened(self, page: Page) -> Page:
        rest = page.svg
        for whole in (_SYMBOL, _STAMPS):
            rest = whole.sub(lambda found: f"<g {self._ticket(found[0])}/>", rest)
        return page._replace(svg=_LONG_LINE.sub(lambda found: f"<path {self._ticket(found[1])}", rest))

    def _taken_back(self, element: Element) -> str:
        text = self._aside[int(element.attrib[_ASIDE])]
        if element.tag == "path":
            return _tag("path", {"d": text, **element.attrib})
        if text.startswith("<use"):
            return text.replace(" href=", " xlink:href=")
        self._defined.append(_plain_symbol(text))
        return ""

    def stand_in(self, node: Any, text: str) -> None:
        node.add(self.drawing.g(class_=str(len(self._texts))))
        self._texts.append(text)

    def copy(self, element: Element) -> str:
        tag, attributes = element.tag, element.attrib
        if tag == "text":
            return self.text(element)
        if _ASIDE in attributes:
            return self._taken_back(element)
        inside = "".join(map(self.copy, element)) if len(element) else ""
        if tag in ("symbol", "clipPath"):
            self._defined.append(_as_a_group(element, inside) if tag == "symbol" else _tag(tag, attributes, inside))
            return ""
        if "href" in attributes:
            attributes["xlink:href"] = attributes.pop("href")
        elif layer := attributes.get("data-layer"):
            attributes |= {"inkscape:groupmode": "layer", "inkscape:label": layer}
        return _tag(tag, attributes, inside)

    def glyph(self, face: Face, glyph: int) -> str:
        """The id of a glyph's outline, or nothing for a space."""
        if (face, glyph) not in self.glyphs:
            outline = _outline(face, glyph)
            name = self.glyphs[face, glyph] = f"glyph{len(self.glyphs)}" if outline else ""
            self._defined += [f'<path id="{name}" d="{outline}"/>'] if outline else []
        return self.glyphs[face, glyph]

    def _uses(self, letters: list[Letter]) -> str:
        pen, uses = 0.0, ""
        for _, face, glyphs, _ in letters:
            for glyph, advance, dx, dy in glyphs:
                if name := self.glyphs.get((face, glyph)) or self.glyph(face, glyph):
                    down = f' y="{round(-dy * 1000)}"' if dy else ""
                    uses += f'<use x="{round((pen + dx) * 1000)}"{down} xlink:href="#{name}"/>'
                pen += advance
        return uses

    def text(self, element: Element) -> str:
        kept = {name: value for name, value in element.attrib.items() if name in ("fill", "transform")}
        scale, lines = f"scale({float(element.attrib['font-size']) / 1000:g})", ""
        for x, y, degrees, letters in subset.stretches(element, self.fonts):
            turn = f" rotate({short(degrees)})" if degrees else ""
            lines += f'<g transform="translate({short(x)} {short(y)}){turn} {scale}">{self._uses(letters)}</g>'
        return _tag("g", {"aria-label": element.text or "", "stroke": "none", "fill-rule": "nonzero", **kept}, lines)

    def written(self, page: Page) -> str:
        self.stand_in(self.drawing, "".join(map(self.copy, subset.parse(self._lightened(page)))))
        self.stand_in(self.drawing.defs, "".join(self._defined))
        return re.sub(r'<g class="(\d+)" />', lambda found: self._texts[int(found[1])], self.drawing.tostring())


def svg(page: Page, fonts: Fonts, title: str) -> bytes:
    width, height = short(page.width), short(page.height)
    drawing = svgwrite.Drawing(size=(f"{width}pt", f"{height}pt"), viewBox=f"0 0 {width} {height}", debug=False)
    drawing.attribs.update({**subset.FIRST_STYLE, "xml:lang": "en", "xmlns:inkscape": _INKSCAPE})
    drawing.set_desc(title=title)
    drawing.add(drawing.rect(size=(width, height), fill="white", id="paper"))
    written = _Writer(drawing, fonts).written(page)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{written}\n'.encode()
