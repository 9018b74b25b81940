"""The painter: a page's items as a PDF's content."""

from collections.abc import Iterable
from itertools import groupby

from handbill.export.letters import stretches
from handbill.export.pdf import operators
from handbill.export.pdf.document import Document, Object, dictionary
from handbill.export.pdf.fonts import EmbeddedFont
from handbill.export.pdf.images import Images
from handbill.page.items import Definitions, Field, Group, Image, Item, Page, Path, Symbol, Tag, Text, Use
from handbill.page.matrix import UNMOVED, Box, Matrix
from handbill.typeset.fonts import Face, Fonts

_OVERHANG = 36  # how far past its edges a page may bleed
_MITRE_LIMIT = "4 M"  # as in SVG
_UPRIGHT = Matrix(d=-1)  # letters are drawn with y running up


class Painter:
    """What all the pages of one document share, so that each font, picture and symbol is stored once."""

    def __init__(self, document: Document, fonts: Fonts) -> None:
        self.document, self.fonts, self.images = document, fonts, Images(document)
        self._embedded: dict[Face, EmbeddedFont] = {}
        self._forms: dict[tuple[tuple[Item, ...], Box], tuple[str, Object]] = {}

    def font(self, face: Face) -> EmbeddedFont:
        if face not in self._embedded:
            self._embedded[face] = EmbeddedFont(face, f"F{len(self._embedded) + 1}")
        return self._embedded[face]

    def form(self, items: tuple[Item, ...], box: Box, defined: Definitions) -> tuple[str, Object]:
        """Its name, and a reference to it."""
        if (items, box) not in self._forms:
            (content := Content(self, defined)).paint(items)
            resources = dictionary(Font=self.document.fonts, XObject=dictionary(**content.uses))
            about = {"Type": "/XObject", "Subtype": "/Form", "BBox": "[{:g} {:g} {:g} {:g}]".format(*box)}
            stream = self.document.add_stream(content.text.encode("latin-1"), **about, Resources=resources)
            self._forms[items, box] = f"S{len(self._forms) + 1}", stream
        return self._forms[items, box]

    def finish(self) -> None:
        for font in self._embedded.values():
            font.add_to(self.document)


class Content:
    """One stream of operators: a side's, or a form's."""

    def __init__(self, painter: Painter, defined: Definitions | None = None) -> None:
        self._painter, self._defined = painter, defined or Definitions({}, {})
        self._lines = [_MITRE_LIMIT]
        self._state: dict[str, str] = {}  # each setting's operator, as it now stands
        self._symbols: dict[str, tuple[str, Object]] = {}
        self.uses: dict[str, Object] = {}

    @property
    def text(self) -> str:
        return "\n".join(self._lines)

    def page(self, page: Page, matrix: Matrix, repeated: bool) -> None:
        """One that is repeated is stored only once."""
        self._defined, self._symbols = page.definitions(), {}
        outer = self._save(f"{operators.numbers_of(matrix, 4)} cm")
        if repeated:
            box = Box(-_OVERHANG, -_OVERHANG, page.width + _OVERHANG, page.height + _OVERHANG)
            self._place(*self._painter.form(page.items, box, self._defined), UNMOVED)
        else:
            self.paint(page.items)
        self._restore(outer)

    def paint(self, items: Iterable[Item]) -> None:
        for item in items:
            match item:
                case Path():
                    self._path(item)
                case Text():
                    self._text(item)
                case Use(symbol, matrix):
                    self._place(*self._symbol(self._defined.symbols[symbol]), matrix)
                case Group():
                    self._group(item)
                case Tag() | Field():
                    self.paint(item.items)
                case Image(address, x, y, width, height):
                    self._place(*self._painter.images.at(address), Matrix(width, 0, 0, -height, x, y + height))

    def _set(self, **settings: str) -> None:
        self._lines += [operator for name, operator in settings.items() if self._state.get(name) != operator]
        self._state |= settings

    def _place(self, name: str, thing: Object, matrix: Matrix) -> None:
        self.uses[name] = thing
        self._lines.append(f"q {operators.numbers_of(matrix)} cm /{name} Do Q")

    def _symbol(self, symbol: Symbol) -> tuple[str, Object]:
        if symbol.name not in self._symbols:
            box = Box(-symbol.reach, -symbol.reach, symbol.reach, symbol.reach)
            self._symbols[symbol.name] = self._painter.form(symbol.items, box, self._defined)
        return self._symbols[symbol.name]

    def _save(self, then: str) -> dict[str, str]:
        self._lines.append(f"q {then}")
        return dict(self._state)

    def _restore(self, outer: dict[str, str]) -> None:
        self._lines.append("Q")
        self._state = outer

    def _group(self, group: Group) -> None:
        outer = self._save("" if group.matrix == UNMOVED else f"{operators.numbers_of(group.matrix)} cm")
        if group.clip:
            self._lines.append(f"{operators.traced(self._defined.clips[group.clip].data)} W n")
        self.paint(group.items)
        self._restore(outer)

    def _path(self, path: Path) -> None:
        style, traced = path.style, operators.traced(path.data)
        filled, stroked = style.fill != "none", style.stroke != "none"
        if not traced or not (filled or stroked):
            return
        if filled:
            self._set(fill=operators.fill_colour(style.fill))
        if stroked:
            self._set(
                stroke=operators.fill_colour(style.stroke).upper(),
                width=f"{style.width:.3f} w",
                cap=operators.CAPS[style.cap],
                join=operators.JOINS[style.join],
                dashes=operators.dashes(style.dashes),
            )
        painted = f"{traced} {('B' if stroked else 'f') + '*' * (style.fill_rule == 'evenodd') if filled else 'S'}"
        self._lines.append(f"q 1 0 0 1 {path.x:.2f} {path.y:.2f} cm {painted} Q" if path.x or path.y else painted)

    def _text(self, text: Text) -> None:
        if text.fill == "none":
            return
        shown = []
        for (x, y, degrees), letters in stretches(text, self._painter.fonts):
            shown.append(f"{operators.numbers_of(Matrix.turning(degrees, x, y).of(_UPRIGHT))} Tm")
            for face, run in groupby(letters, lambda letter: letter.face):
                shown.append(self._painter.font(face).show(list(run), text.size))
        self._set(fill=operators.fill_colour(text.fill))
        self._lines.append(f"BT {' '.join(shown)} ET")
