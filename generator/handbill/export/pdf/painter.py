"""The painter: a page's items as a PDF's content, marked for its tags."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import groupby

from handbill.export.letters import stretches
from handbill.export.pdf import operators
from handbill.export.pdf.document import Document, Object, dictionary
from handbill.export.pdf.fonts import EmbeddedFont
from handbill.export.pdf.images import Images
from handbill.export.pdf.inks import Inks
from handbill.export.pdf.marking import Element, FieldAt, LinkAt, Marker
from handbill.inputs.pictures import picture_at
from handbill.kit.geometry.paths import short
from handbill.page.items import Definitions, Field, Group, Image, Item, Link, Path, Symbol, Tag, Text, Use, walk
from handbill.page.matrix import UNMOVED, Box, Matrix
from handbill.typeset.fonts import Face, Fonts, Letter

_MITRE_LIMIT = "4 M"  # as in SVG
_WORD = re.compile(r"[^ ]+ ?| ")

Shown = tuple[tuple[EmbeddedFont, str], ...]


class Painter:
    """What all the pages of one document share, so that each font, picture and symbol is stored once."""

    def __init__(self, document: Document, fonts: Fonts, inks: Inks | None) -> None:
        self.document, self.fonts, self.inks, self.images = document, fonts, inks, Images(document, inks)
        self._embedded: dict[Face, EmbeddedFont] = {}
        self._forms: dict[tuple[tuple[Item, ...], Box], tuple[str, Object]] = {}
        self.word = cache(self._word)

    def _font(self, face: Face) -> EmbeddedFont:
        if face not in self._embedded:
            self._embedded[face] = EmbeddedFont(face, f"F{len(self._embedded) + 1}")
        return self._embedded[face]

    def shown(self, letters: Iterable[Letter], size: float) -> Shown:
        runs = ((self._font(face), run) for face, run in groupby(letters, lambda letter: letter.face))
        return tuple((font, font.codes(run, size)) for font, run in runs)

    def _word(self, word: str, font: str, size: float) -> Shown:
        return self.shown(self.fonts.shape(word, font), size)

    def form(self, items: tuple[Item, ...], box: Box, defined: Definitions) -> tuple[str, Object]:
        """Its name, and a reference to it."""
        if (items, box) not in self._forms:
            content = Content(self, items, defined)
            resources = dictionary(Font=self.document.fonts, XObject=dictionary(**content.uses))
            about = {"Type": "/XObject", "Subtype": "/Form", "BBox": "[{:g} {:g} {:g} {:g}]".format(*box)}
            stream = self.document.add_stream(content.text.encode("latin-1"), **about, Resources=resources)
            self._forms[items, box] = f"S{len(self._forms) + 1}", stream
        return self._forms[items, box]

    def finish(self) -> None:
        for font in self._embedded.values():
            font.add_to(self.document)


def _words_in(items: Iterable[Item]) -> str:
    texts = (item for item, _ in walk(items) if isinstance(item, Text))
    return " ".join(" ".join(text.words for text in texts).split())


def _ends_a_line(text: Text, following: Iterable[Item]) -> bool:
    """A reader needs a space there, unless the word goes on."""
    after = next((item for item, _ in walk(following) if isinstance(item, Text)), None)
    return bool(after and after.spots[0].x < text.spots[0].x + 1 and not text.words.endswith((" ", "-", "—")))


class Content:
    """One stream of operators: a page's, whose marks are numbered from `first_mark`, or a symbol's, which has none."""

    def __init__(self, painter: Painter, items: Sequence[Item], defined: Definitions, first_mark: int = -1) -> None:
        self._painter, self._defined = painter, defined
        self._lines = [_MITRE_LIMIT]
        self._marker = Marker(self._lines if first_mark >= 0 else [], first_mark)
        self._state: dict[str, str] = {}  # each setting's operator, as it now stands
        self._symbols: dict[str, tuple[str, Object]] = {}
        self._matrix, self._fields = UNMOVED, 0
        self.uses: dict[str, Object] = {}
        self._paint(items)
        self._marker.close()
        self.text = "\n".join(self._lines) + "\n"
        self.marked: Element = self._marker.root
        self.next_mark = self._marker.count

    def _paint(self, items: Sequence[Item], is_prose: bool = False) -> None:
        for index, item in enumerate(items):
            match item:
                case Path():
                    self._path(item)
                case Text():
                    self._text(item, is_prose and _ends_a_line(item, items[index + 1 : index + 6]))
                case Use(symbol, matrix):
                    self._place(*self._symbol(self._defined.symbols[symbol]), matrix)
                case Group():
                    self._group(item)
                case Tag():
                    self._tag(item)
                case Field():
                    self._marker.add(FieldAt(self._fields))
                    self._fields += 1
                    self._paint(item.items)
                case Link():
                    on_the_page = item._replace(box=self._matrix.box_round(item.box.corners))
                    self._marker.add(LinkAt(on_the_page, _words_in(items[:index])[-200:]))
                case Image():
                    self._image(item)

    def _tag(self, tag: Tag) -> None:
        lettered = _words_in(tag.items) if tag.role == "figure" else ""
        with self._marker.inside(tag, " ".join(filter(None, [tag.description, lettered]))):
            self._paint(tag.items, tag.role in ("paragraph", "heading"))

    def _set(self, **settings: str) -> None:
        self._lines += [operator for name, operator in settings.items() if self._state.get(name) != operator]
        self._state |= settings

    def _place(self, name: str, thing: Object, matrix: Matrix) -> None:
        self.uses[name] = thing
        self._marker.decoration()
        self._lines.append(f"q {operators.numbers_of(matrix)} cm /{name} Do Q")

    def _symbol(self, symbol: Symbol) -> tuple[str, Object]:
        if symbol.name not in self._symbols:
            box = Box(-symbol.reach, -symbol.reach, symbol.reach, symbol.reach)
            self._symbols[symbol.name] = self._painter.form(symbol.items, box, self._defined)
        return self._symbols[symbol.name]

    def _image(self, image: Image) -> None:
        address, x, y, width, height = image
        if (picture := picture_at(address)).drawn:
            form = self._painter.form(picture.drawn, Box(0, 0, picture.width, picture.height), self._defined)
            self._place(*form, Matrix(width / picture.width, 0, 0, height / picture.height, x, y))
        else:
            self._place(*self._painter.images.stored(picture), Matrix(width, 0, 0, -height, x, y + height))

    def _group(self, group: Group) -> None:
        outer = dict(self._state), self._matrix
        self._marker.close()
        self._lines.append("q" if group.matrix == UNMOVED else f"q {operators.numbers_of(group.matrix)} cm")
        self._matrix = self._matrix.of(group.matrix)
        if group.clip:
            self._lines.append(f"{operators.traced(self._defined.clips[group.clip].data)} W n")
        self._paint(group.items)
        self._marker.close()
        self._lines.append("Q")
        self._state, self._matrix = outer

    def _path(self, path: Path) -> None:
        style, traced, inks = path.style, operators.traced(path.data), self._painter.inks
        filled, stroked = style.fill != "none", style.stroke != "none"
        if not traced or not (filled or stroked):
            return
        self._marker.decoration()
        if filled:
            self._set(fill=operators.fill_colour(style.fill, inks))
        if stroked:
            self._set(
                stroke=operators.fill_colour(style.stroke, inks).upper(),
                width=f"{style.width:.3f} w",
                cap=operators.CAPS[style.cap],
                join=operators.JOINS[style.join],
                dashes=operators.dashes(style.dashes),
            )
        painted = f"{traced} {('B' if stroked else 'f') + '*' * (style.fill_rule == 'evenodd') if filled else 'S'}"
        self._lines.append(f"q 1 0 0 1 {path.x:.2f} {path.y:.2f} cm {painted} Q" if path.x or path.y else painted)

    def _line(self, text: Text, words: str) -> list[tuple[EmbeddedFont, str]]:
        gap = f"{short(-1000 * text.spacing / text.size / text.stretch)} " if text.spacing else ""
        shown: list[tuple[EmbeddedFont, str]] = []
        for word in _WORD.findall(words):
            shown += self._painter.word(word, text.font, text.size)
            if gap and word[-1] == " ":
                shown.append((shown[-1][0], gap))
        return shown

    def _show(self, text: Text, lines: Iterable[tuple[Matrix, Sequence[tuple[EmbeddedFont, str]]]]) -> None:
        parts = []
        for matrix, shown in lines:
            parts.append(f"{operators.numbers_of(matrix.of(Matrix(text.stretch, d=-1)))} Tm")  # letters' y runs up
            for font, run in groupby(shown, lambda part: part[0]):
                parts.append(f"/{font.name} {short(text.size)} Tf[{''.join([codes for _, codes in run])}]TJ")
        self._lines.append(f"BT {' '.join(parts).replace('> <', '').replace('[]TJ', ' ')} ET")

    def _text(self, text: Text, then_a_space: bool) -> None:
        if text.fill == "none" or not text.words:
            return
        self._marker.content()
        self._set(fill=operators.fill_colour(text.fill, self._painter.inks))
        if len(text.spots) > 1:
            curve = stretches(text, self._painter.fonts)
            shown = self._painter.shown
            self._show(text, ((Matrix.turning(at.degrees, at.x, at.y), shown(one, text.size)) for at, one in curve))
            return
        (x, y, degrees), words = text.spots[0], text.words[:-1] if text.divided else text.words + " " * then_a_space
        self._show(text, [(Matrix.turning(degrees, x, y), self._line(text, words))])
        if text.divided:  # a screen reader is not given the hyphen
            x += self._painter.fonts.width(words, text.font, text.size) * text.stretch + text.spacing * words.count(" ")
            self._marker.decoration()
            self._show(text, [(Matrix(x=x, y=y), self._line(text, "-"))])
