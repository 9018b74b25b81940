"""The painter: walks each page's SVG onto a reportlab canvas."""

import hashlib
from collections.abc import Callable, Mapping
from functools import lru_cache
from itertools import groupby
from xml.etree.ElementTree import Element

from reportlab.pdfgen.canvas import Canvas

from handbill.errors import LayoutError
from handbill.export import subset
from handbill.export.pdf.fonts import EmbeddedFont
from handbill.export.pdf.objects import PackedStream
from handbill.export.pdf.operators import operators
from handbill.kit.geometry import paths
from handbill.kit.geometry.paths import short
from handbill.typeset.fonts import Face, Fonts
from handbill.typeset.pages import Page

Style = Mapping[str, str]

_CAPS = {"butt": 0, "round": 1, "square": 2}
_ORIGINS = {"rect": ("x", "y"), "circle": ("cx", "cy")}
_SIZES = {"rect": ("width", "height", "rx"), "circle": ("r",)}
_JOINS = {"miter": 0, "round": 1, "bevel": 2}
_OVERHANG = 36  # how far past its edges a page may bleed


def _colour(name: str, stroke: bool) -> str:
    """Greys stay in DeviceGray, since an RGB black prints on four plates."""
    code = {"black": "#000000", "white": "#ffffff"}.get(name, name)
    if len(code) != 7 or code[0] != "#":
        raise LayoutError(f"figures cannot use the colour '{name}'; use black, white or #rrggbb")
    red, green, blue = (f"{level / 255:.3g}" for level in bytes.fromhex(code[1:]))
    operator = f"{red} g" if red == green == blue else f"{red} {green} {blue} rg"
    return operator.upper() if stroke else operator


@lru_cache(maxsize=256)
def _set(name: str, value: str) -> str:
    match name:
        case "fill" | "stroke" if value != "none":
            return _colour(value, name == "stroke")
        case "stroke-width":
            return f"{float(value):.3f} w"
        case "stroke-linecap":
            return f"{_CAPS[value]} J"
        case "stroke-linejoin":
            return f"{_JOINS[value]} j"
        case "stroke-dasharray":
            return f"[{' '.join(short(float(dash)) for dash in paths.NUMBER.findall(value))}] 0 d"
    return ""


_AFRESH = " ".join(["4 M", *(_set(name, value) for name, value in subset.FIRST_STYLE.items())])


def _traced(element: Element) -> str:
    return operators(subset.outline(element))


@lru_cache(maxsize=256)
def _traced_at_origin(tag: str, *sizes: str) -> str:
    """A page has hundreds of tick boxes and few sizes of them, so each size is traced once."""
    return _traced(Element(tag, dict(zip(_SIZES[tag], sizes, strict=True))))


@lru_cache(maxsize=256)
def _turn(*factors: float) -> str:
    """Adding 0 writes -0 as 0, since the cache takes one for the other."""
    return " ".join([f"{round(factor, 4) + 0:g}" for factor in factors])


def _matrix(matrix: subset.Matrix) -> str:
    a, b, c, d, x, y = matrix
    return f"{_turn(a, b, c, d)} {x:.2f} {y:.2f}"


def _moves(element: Element) -> list[str]:
    transform = element.get("transform")
    return [f"{_matrix(matrix)} cm" for matrix in subset.matrices(transform)] if transform else []


class Painter:
    def __init__(self, canvas: Canvas, fonts: Fonts) -> None:
        self.canvas, self.fonts = canvas, fonts
        self.put: Callable[[str], None] = canvas.addLiteral
        self.embedded: dict[Face, EmbeddedFont] = {}
        self.defined: dict[str, Element] = {}
        self.forms: dict[Element, str] = {}

    def page(self, page: Page, repeated: bool) -> None:
        """Paint a page where the canvas is, with y running down. One that is repeated is stored only once."""
        name = hashlib.sha256(page.svg.encode()).hexdigest()[:16] if repeated else ""
        if not (repeated and self.canvas.hasForm(name)):
            root = subset.parse(page)
            self.defined = subset.definitions(root)
            if repeated:
                self.canvas.beginForm(name, -_OVERHANG, -_OVERHANG, page.width + _OVERHANG, page.height + _OVERHANG)
            self.afresh(root)
            if repeated:
                self.canvas.endForm()
        if repeated:
            self.canvas.doForm(name)

    def afresh(self, group: Element) -> None:
        self.put(_AFRESH)
        for child in group:
            self.paint(child, subset.FIRST_STYLE)

    def paint(self, element: Element, inherited: Style) -> None:
        if element.tag in ("symbol", "clipPath"):
            return
        if element.tag == "use":
            self.use(element)
            return
        own = {name: value for name, value in element.attrib.items() if inherited.get(name, value) != value}
        style = {**inherited, **own} if own else inherited
        changes = _moves(element)
        if clip := element.get("clip-path"):
            changes.append(" ".join(map(_traced, subset.referred_to(clip, self.defined))) + " W n")
        changes += filter(None, map(_set, own, own.values()))
        if changes:
            self.put("q " + " ".join(changes))
        if element.tag == "g":
            for child in element:
                self.paint(child, style)
        elif element.tag == "text":
            self.text(element)
        elif element.tag == "image":
            self.picture(element)
        else:
            self.shape(element, style)
        if changes:
            self.put("Q")

    def use(self, element: Element) -> None:
        name = self.form(subset.referred_to(element.attrib["href"], self.defined))
        x, y = float(element.get("x", 0)), float(element.get("y", 0))
        self.put(" ".join(["q", *_moves(element), f"1 0 0 1 {x:.2f} {y:.2f} cm"]))
        self.canvas.doForm(name)
        self.put("Q")

    def shape(self, element: Element, style: Style) -> None:
        stroked = style["stroke"] != "none"
        if style["fill"] == "none" or element.tag == "line":
            operator = "S" if stroked else "n"
        else:
            operator = ("B" if stroked else "f") + ("*" if style["fill-rule"] == "evenodd" else "")
        if element.tag in _ORIGINS:
            traced = _traced_at_origin(element.tag, *[element.get(name, "0") for name in _SIZES[element.tag]])
            x, y = subset.numbers(element, *_ORIGINS[element.tag])
            self.put(f"q 1 0 0 1 {x:.2f} {y:.2f} cm {traced} {operator} Q")
        elif traced := _traced(element):
            self.put(f"{traced} {operator}")

    def picture(self, element: Element) -> None:
        from handbill.export.pdf.images import stored
        from handbill.inputs.pictures import picture_at

        x, y, width, height = subset.numbers(element, "x", "y", "width", "height")
        name, _ = stored(vars(self.canvas)["_doc"], picture_at(element.attrib["href"]))
        self.put(f"q {width:.2f} 0 0 {-height:.2f} {x:.2f} {y + height:.2f} cm")
        self.canvas.doForm(name)
        self.put("Q")

    def text(self, element: Element) -> None:
        size = float(element.attrib["font-size"])
        shown = []
        for x, y, degrees, letters in subset.stretches(element, self.fonts):
            cos, sin = subset.turned(degrees)
            shown.append(f"{_matrix((cos, sin, sin, -cos, x, y))} Tm")
            for face, run in groupby(letters, lambda letter: letter.face):
                if face not in self.embedded:
                    self.embedded[face] = EmbeddedFont(face, f"F{len(self.embedded) + 1}")
                shown.append(self.embedded[face].show(list(run), size))
        self.put(f"BT {' '.join(shown)} ET")

    def form(self, symbol: Element) -> str:
        """A symbol is stored once, under a name made from what it draws, however many pages use it."""
        if symbol not in self.forms:
            drawn = [(part.tag, part.attrib, part.text, len(part)) for child in symbol for part in child.iter()]
            name = self.forms[symbol] = hashlib.sha256(repr(drawn).encode()).hexdigest()[:12]
            if not self.canvas.hasForm(name):
                self.store(name, symbol)
        return self.forms[symbol]

    def store(self, name: str, symbol: Element) -> None:
        reach = subset.reach(symbol)
        if any(part.tag in ("text", "use", "image") for part in symbol.iter()):
            self.canvas.beginForm(name, -reach, -reach, reach, reach)
            self.afresh(symbol)
            self.canvas.endForm()
            return
        # Plain shapes need no resources, and reportlab would take longer to list them than the shapes take to paint.
        drawn: list[str] = []
        self.put = drawn.append
        self.afresh(symbol)
        self.put = self.canvas.addLiteral
        about = {"Subtype": "/Form", "BBox": f"[{-reach} {-reach} {reach} {reach}]", "Resources": "<<>>"}
        vars(self.canvas)["_doc"].addForm(name, PackedStream("\n".join(drawn).encode(), Type="/XObject", **about))
