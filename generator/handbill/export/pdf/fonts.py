"""Subset fonts embedded glyph by glyph.

reportlab's own fonts neither kern nor read OpenType outlines, and take longer to load than a page takes to lay out.
So HarfBuzz cuts the subset, and it goes into reportlab's document as a composite font that keeps the glyph numbers.
"""

import hashlib
import re
from collections.abc import Iterable
from functools import cache

import uharfbuzz as hb

from handbill.export.pdf.document import Document, Object, array, dictionary
from handbill.kit.geometry.paths import short
from handbill.typeset.fonts import Face, Letter

_UNUSED_TABLES = (b"GSUB", b"GPOS", b"GDEF", b"MATH", b"STAT", b"kern", b"vhea", b"vmtx")
_TO_UNICODE = """/CIDInit /ProcSet findresource begin 12 dict begin begincmap
/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def
/CMapName /Adobe-Identity-UCS def /CMapType 2 def
1 begincodespacerange <0000> <FFFF> endcodespacerange
%s
endcmap CMapName currentdict /CMap defineresource pop end end"""


def _utf16(text: str) -> str:
    return text.encode("utf-16-be").hex()


def _subset(face: Face, glyphs: set[int], characters: set[int]) -> bytes:
    request = hb.SubsetInput()
    request.glyph_set.update(hb.Set(glyphs))
    request.unicode_set.update(hb.Set(characters))
    request.drop_table_tag_set.update(hb.Set({int.from_bytes(tag, "big") for tag in _UNUSED_TABLES}))
    flags = hb.SubsetFlags
    request.flags = flags.RETAIN_GIDS | flags.NO_HINTING | flags.NO_LAYOUT_CLOSURE | flags.CFF_IDENTITY_CHARSET
    request.pin_all_axes_to_default(face.source)
    return bytes(hb.subset(face.source, request).blob.data)


def described(document: Document, face: Face, glyphs: set[int], characters: str = "") -> tuple[str, Object]:
    """Embed these glyphs, or the glyphs for these characters, and return the subset's name and descriptor."""
    program = _subset(face, glyphs, set(map(ord, characters)))
    tag = "".join(chr(65 + byte % 26) for byte in hashlib.sha256(program).digest()[:6])
    name = f"/{tag}+" + re.sub(r"[^A-Za-z0-9-]", "", face.source.get_name(6) or "Font")
    if "glyf" in face.source.table_tags:
        file = {"FontFile2": document.add_stream(program, Length1=len(program))}
    else:
        # The outlines alone, since PDF/X-1a is older than embedded OpenType.
        outlines = bytes(hb.Face(hb.Blob(program)).reference_table("CFF ").data)
        file = {"FontFile3": document.add_stream(outlines, Subtype="/CIDFontType0C")}
    extents = face.font.get_font_extents("ltr")
    ascent, descent = (round(1000 * reach / face.em) for reach in (extents.ascender, extents.descender))
    descriptor = dictionary(
        Type="/FontDescriptor",
        FontName=name,
        Flags=32 if characters else 4,
        FontBBox=f"[-500 {descent} 2000 {ascent}]",
        ItalicAngle=0,
        Ascent=ascent,
        Descent=descent,
        CapHeight=660,
        StemV=80,
        **file,
    )
    return name, document.add(descriptor)


class EmbeddedFont:
    def __init__(self, face: Face, name: str) -> None:
        self.face, self.name = face, name
        self._texts: dict[int, str] = {}  # what each glyph copies out as
        self._parts: dict[int, str] = {}  # and those that are only ever part of a letter
        self._used: set[int] = set()
        self._letter = cache(self._show_letter)

    def _width(self, glyph: int) -> float:
        return round(self.face.advance(glyph) * 1000, 2)

    def _show_letter(self, letter: Letter, size: float) -> str:
        codes = ""
        for glyph in letter.glyphs:
            self._used.add(glyph.id)
            before, after = -glyph.dx * 1000, self._width(glyph.id) - (glyph.advance - glyph.dx) * 1000
            code = f"{short(before) if before else ''}<{glyph.id:04x}>{short(after) if abs(after) > 0.1 else ''} "
            codes += f"]TJ {short(glyph.dy * size)} Ts[{code}]TJ 0 Ts[" if glyph.dy else code
        text = letter.text.replace("\u00a0", " ")
        if len(letter.glyphs) == 1 and self._texts.setdefault(letter.glyphs[0].id, text) == text:
            return codes
        self._parts |= dict.fromkeys((glyph.id for glyph in letter.glyphs), text)
        return f"]TJ/Span<</ActualText<feff{_utf16(text)}>>>BDC[{codes}]TJ EMC["

    def codes(self, letters: Iterable[Letter], size: float) -> str:
        """What goes between the brackets of a `TJ` to show these letters, kerned."""
        return "".join([self._letter(letter, size) for letter in letters]).replace("> <", "")

    def _to_unicode(self) -> bytes:
        rows = [f"<{glyph:04x}><{_utf16(text)}>" for glyph, text in sorted((self._parts | self._texts).items())]
        blocks = (rows[start : start + 100] for start in range(0, len(rows), 100))
        return (_TO_UNICODE % "\n".join(f"{len(b)} beginbfchar\n{' '.join(b)}\nendbfchar" for b in blocks)).encode()

    def add_to(self, document: Document) -> None:
        """Embed the font, once every page is painted."""
        name, descriptor = described(document, self.face, self._used)
        true_type = "glyf" in self.face.source.table_tags
        glyphs = dictionary(
            Type="/Font",
            Subtype="/CIDFontType2" if true_type else "/CIDFontType0",
            BaseFont=name,
            CIDSystemInfo="<</Registry(Adobe)/Ordering(Identity)/Supplement 0>>",
            FontDescriptor=descriptor,
            W=f"[{' '.join(f'{glyph}[{short(self._width(glyph))}]' for glyph in sorted(self._used))}]",
            **({"CIDToGIDMap": "/Identity"} if true_type else {}),
        )
        font = dictionary(
            Type="/Font",
            Subtype="/Type0",
            BaseFont=name,
            Encoding="/Identity-H",
            DescendantFonts=array([document.add(glyphs)]),
            ToUnicode=document.add_stream(self._to_unicode()),
        )
        document.add_font(self.name, font)
