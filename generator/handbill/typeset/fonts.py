"""Typefaces, and text shaped into kerned glyphs. Measuring and every export use the same shaping."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import groupby
from math import fsum
from typing import Any, NamedTuple

import uharfbuzz as hb

from handbill.errors import HandbillError, LayoutError, Mistake, quoted
from handbill.folders import FONTS
from handbill.kit.geometry.paths import Step

HOUSE_FONTS = {
    "text": "EBGaramond-Medium",
    "italic": "EBGaramond-MediumItalic",
    "bold": "EBGaramond-Bold",
    "bold-italic": "EBGaramond-BoldItalic",
    "caps": "AlegreyaSC-Medium",
    "bold-caps": "AlegreyaSC-Bold",
    "hand": "Fondamento-Regular",
    "poster": "IMFellEnglishSC-Regular",
    "blackletter": "PirataOne-Regular",
}
# Ligatures would blur what is copied out. Lining figures read better in boxes and tables.
_FEATURES = {"kern": True, "lnum": True, "liga": False, "clig": False, "calt": False}
_RIGHT_TO_LEFT = ("R", "AL", "AN", "RLE", "RLO", "RLI")
_MOST_KEPT = 20_000  # measured texts
_WORD = re.compile(r" |[^ ]+")


class Face:
    """One font file. Its measures are in ems."""

    def __init__(self, content: bytes) -> None:
        self.source: Any = hb.Face(hb.Blob(content))
        self.font: Any = hb.Font(self.source)
        self.em: int = self.source.upem
        self._content, self._known = content, set[str]()

    def __reduce__(self) -> tuple[object, ...]:
        return users_face, (self._content,)

    def has(self, text: str) -> bool:
        if self._known.issuperset(text):
            return True
        self._known.update(c for c in set(text) - self._known if self.font.get_nominal_glyph(ord(c)) or _invisible(c))
        return self._known.issuperset(text)

    def advance(self, glyph: int) -> float:
        return float(self.font.get_glyph_h_advance(glyph) / self.em)

    def outline(self, glyph: int) -> list[Step]:
        """A glyph's contours in thousandths of an em, y running down."""
        pen = _Pen(1000 / self.em)
        self.font.draw_glyph_with_pen(glyph, pen)
        return pen.steps


class _Pen:
    """Takes down an outline, under the method names that HarfBuzz calls."""

    def __init__(self, scale: float) -> None:
        self.scale = scale
        self.steps: list[Step] = []

    def _scaled(self, points: Sequence[Sequence[float]]) -> tuple[float, ...]:
        return tuple(value for x, y in points for value in (x * self.scale, -y * self.scale))

    def moveTo(self, *points: Sequence[float]) -> None:
        self.steps.append(("M", self._scaled(points)))

    def lineTo(self, *points: Sequence[float]) -> None:
        self.steps.append(("L", self._scaled(points)))

    def curveTo(self, *points: Sequence[float]) -> None:
        self.steps.append(("C", self._scaled(points)))

    def qCurveTo(self, *points: Sequence[float]) -> None:
        self.steps.append(("Q", self._scaled(points)))

    def closePath(self) -> None:
        self.steps.append(("Z", ()))


class Glyph(NamedTuple):
    id: int
    advance: float
    dx: float
    dy: float


class Letter(NamedTuple):
    """The least piece of text that can be placed alone: mostly one character and one glyph."""

    text: str
    face: Face
    glyphs: tuple[Glyph, ...]
    advance: float


@cache
def house_face(name: str) -> Face:
    return Face((FONTS / f"{name}.ttf").read_bytes())


@lru_cache(maxsize=16)
def users_face(content: bytes) -> Face:
    face = Face(content)
    tables = set(face.source.table_tags) if face.source.glyph_count else set()
    if not tables & {"glyf", "CFF "} or tables & {"CBDT", "sbix", "COLR"}:
        raise ValueError("it is not a plain outline font. Give a .ttf, .otf or .ttc file of one colour.")
    return face


def _invisible(char: str) -> bool:
    """Joiners and variation selectors steer their neighbours, and need no glyph."""
    return char in "\u00ad\u200b\u200c\u200d\u200e\u2060\ufeff" or "\ufe00" <= char <= "\ufe0f"


def clusters(word: str) -> list[str]:
    """Characters with their accents, which must share a font and a line."""
    if word.isascii():
        return list(word)
    found: list[str] = []
    for char in word:
        if found and (unicodedata.category(char).startswith("M") or _invisible(char)):
            found[-1] += char
        else:
            found.append(char)
    return found


def _named(char: str) -> str:
    return f"U+{ord(char):04X} {unicodedata.name(char, '(no name)')}"


@lru_cache(maxsize=20_000)
def _simple(text: str, face: Face, glyph: int, position: tuple[int, int, int, int]) -> Letter:
    dx, dy, advance, _ = (length / face.em for length in position)
    return Letter(text, face, (Glyph(glyph, advance, dx, dy),), advance)


@lru_cache(maxsize=20_000)
def _shaped(text: str, face: Face) -> tuple[Letter, ...]:
    buffer = hb.Buffer()
    buffer.add_codepoints(list(map(ord, text)))
    buffer.guess_segment_properties()
    buffer.language = "en"  # else the machine's locale would choose the glyphs
    buffer.flags = hb.BufferFlags.REMOVE_DEFAULT_IGNORABLES
    hb.shape(face.font, buffer, _FEATURES)
    shaped = list(zip(buffer.glyph_infos, buffer.glyph_positions, strict=True))
    if [info.cluster for info, _ in shaped] == list(range(len(text))):
        return tuple([_simple(text[info.cluster], face, info.codepoint, at.position) for info, at in shaped])
    found: dict[int, list[Glyph]] = {}
    for info, at in shaped:
        glyph = Glyph(info.codepoint, at.x_advance / face.em, at.x_offset / face.em, at.y_offset / face.em)
        found.setdefault(info.cluster, []).append(glyph)
    ends = [*found, len(text)][1:]
    return tuple(
        Letter(text[start:end], face, tuple(glyphs), fsum(glyph.advance for glyph in glyphs))
        for (start, glyphs), end in zip(found.items(), ends, strict=True)
    )


class Fonts:
    """A theme's fonts, the house fonts, then the user's own for what those lack, then the fallbacks."""

    def __init__(self, extra: Sequence[Face] = (), themed: Mapping[str, Face] | None = None) -> None:
        self._extra, self._themed = extra, themed or {}
        self._widths: dict[tuple[str, str], float] = {}
        self._words: dict[tuple[str, str], tuple[tuple[Letter, ...], float]] = {}

    def __reduce__(self) -> tuple[object, ...]:
        """For another process, which measures afresh."""
        return (Fonts, (self._extra, self._themed)) if self._extra or self._themed else (house_fonts, ())

    def _faces(self, font: str) -> Iterator[Face]:
        yield self.first(font)
        yield house_face(HOUSE_FONTS[font])
        yield house_face(HOUSE_FONTS["bold" if "bold" in font else "text"])
        yield from self._extra
        yield house_face("DejaVuSans")
        yield house_face("NotoEmoji-Regular")

    def first(self, font: str) -> Face:
        if font not in HOUSE_FONTS:
            raise LayoutError(f"there is no font '{font}'; use one of {', '.join(HOUSE_FONTS)}")
        return self._themed.get(font) or house_face(HOUSE_FONTS[font])

    def _face_for(self, text: str, font: str) -> Face | None:
        return next((face for face in self._faces(font) if face.has(text)), None)

    def check(self, text: str, font: str = "text") -> None:
        """Raise `ValueError` for text that would print blank or backwards."""
        if text.isascii():
            return
        if backwards := [char for char in text if unicodedata.bidirectional(char) in _RIGHT_TO_LEFT]:
            raise ValueError(
                f"{_named(backwards[0])} runs right to left, which Handbill cannot set, even with --font FILE. "
                "Spell it in a left-to-right script, or leave it blank for the pen."
            )
        if missing := [char for char in dict.fromkeys(text) if not self._face_for(char, font)]:
            more = f" and {len(missing) - 5} more" if len(missing) > 5 else ""
            names = ", ".join(map(_named, missing[:5])) + more
            raise ValueError(f"no font here has {names}. Add a font that does with --font FILE.")

    def _runs(self, word: str, font: str) -> Iterator[tuple[Face, str]]:
        first = self.first(font)
        pieces = [word] if first.has(word) else clusters(word)
        for piece in pieces:
            for part in [piece] if self._face_for(piece, font) else piece:
                yield self._face_for(part, font) or first, part

    def _word(self, word: str, font: str) -> tuple[tuple[Letter, ...], float]:
        if known := self._words.get((word, font)):
            return known
        if word.isascii() and (first := self.first(font)).has(word):
            letters = _shaped(word, first)
        else:
            try:
                self.check(word, font)
            except ValueError as error:
                raise HandbillError(Mistake(quoted(word), str(error))) from None
            runs = groupby(self._runs(word, font), key=lambda run: run[0])
            letters = tuple(x for face, run in runs for x in _shaped("".join(part for _, part in run), face))
        known = self._words[word, font] = letters, fsum([letter.advance for letter in letters])
        return known

    def shape(self, text: str, font: str) -> list[Letter]:
        """Words are shaped one by one, so a line is exactly as wide as its words measured apart."""
        return [letter for word in _WORD.findall(text) for letter in self._word(word, font)[0]]

    def width(self, text: str, font: str, size: float) -> float:
        if (ems := self._widths.get((text, font))) is None:
            ems = self._widths[text, font] = fsum([self._word(word, font)[1] for word in _WORD.findall(text)])
        return size * ems


_house = Fonts()


def house_fonts() -> Fonts:
    """Shared, so that a studio or a campaign need not measure a sheet's rules again for each roll."""
    global _house
    if len(_house._widths) + len(_house._words) > _MOST_KEPT:
        _house = Fonts()
    return _house
