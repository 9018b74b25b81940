"""A page as an SVG document that stands alone. Its letters are outlines, since few programs load embedded fonts."""

import base64
import re
from functools import lru_cache

import svgwrite

from handbill.export.letters import stretches
from handbill.kit.geometry import paths
from handbill.kit.geometry.paths import short
from handbill.page.items import Field, Group, Image, Page, Text
from handbill.page.svg_writing import Writer, element
from handbill.typeset.fonts import Face, Fonts, Letter

_ROOT = {
    "stroke-linecap": "round",
    "stroke-linejoin": "round",
    "xml:lang": "en",
    "xmlns:inkscape": "http://www.inkscape.org/namespaces/inkscape",
}


@lru_cache(maxsize=5000)
def _outline(face: Face, glyph: int) -> str:
    return paths.write(face.outline(glyph))


class _Outlined(Writer):
    def __init__(self, fonts: Fonts) -> None:
        self.fonts = fonts
        self.glyphs: dict[tuple[Face, int], str] = {}
        self.defined: list[str] = []

    def definition(self, written: str) -> str:
        self.defined.append(written)
        return ""

    def of_a_group(self, group: Group) -> dict[str, str]:
        layer = dict(group.notes).get("layer", "")
        return super().of_a_group(group) | {"inkscape:groupmode": "layer" * bool(layer), "inkscape:label": layer}

    def field(self, field: Field) -> str:
        return self.written(field.items)

    def image(self, image: Image) -> str:
        from handbill.inputs.pictures import picture_at

        content, kind = (picture := picture_at(image.address)).content, picture.kind
        return super().image(image._replace(address=f"data:image/{kind};base64,{base64.b64encode(content).decode()}"))

    def _glyph(self, face: Face, glyph: int) -> str:
        """The id of a glyph's outline, or nothing for a space."""
        if (face, glyph) not in self.glyphs:
            outline = _outline(face, glyph)
            name = self.glyphs[face, glyph] = f"glyph{len(self.glyphs)}" if outline else ""
            self.defined += [element("path", {"id": name, "d": outline})] if outline else []
        return self.glyphs[face, glyph]

    def _uses(self, letters: list[Letter]) -> str:
        pen, uses = 0.0, ""
        for _, face, glyphs, _ in letters:
            for glyph, advance, dx, dy in glyphs:
                if name := self._glyph(face, glyph):
                    down = f' y="{round(-dy * 1000)}"' if dy else ""
                    uses += f'<use x="{round((pen + dx) * 1000)}"{down} xlink:href="#{name}"/>'
                pen += advance
        return uses

    def text(self, text: Text) -> str:
        lines, scale = "", f"{text.size * text.stretch / 1000:g} " * (text.stretch != 1) + f"{text.size / 1000:g}"
        for (x, y, degrees), letters in stretches(text, self.fonts):
            turn = f" rotate({short(degrees)})" if degrees else ""
            placed = f"translate({short(x)} {short(y)}){turn} scale({scale})"
            lines += element("g", {"transform": placed}, self._uses(letters))
        return element("g", {"aria-label": text.words, "fill": text.fill}, lines)


def svg(page: Page, fonts: Fonts, title: str) -> bytes:
    width, height = short(page.width), short(page.height)
    drawing = svgwrite.Drawing(size=(f"{width}pt", f"{height}pt"), viewBox=f"0 0 {width} {height}", debug=False)
    drawing.attribs.update(_ROOT)
    drawing.set_desc(title=title)
    drawing.add(drawing.rect(size=(width, height), fill="white", id="paper"))
    # svgwrite makes the document. What is drawn is too much for a node each, so it is put in as text.
    writer = _Outlined(fonts)
    parts = {"drawn": writer.written(page.items), "defined": "".join(writer.defined)}
    drawing.add(drawing.g(class_="drawn"))
    drawing.defs.add(drawing.g(class_="defined"))
    written = re.sub(r'<g class="(drawn|defined)" />', lambda found: parts[found[1]], drawing.tostring())
    return f'<?xml version="1.0" encoding="utf-8"?>\n{written}\n'.encode()
