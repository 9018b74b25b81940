"""The part of SVG that pages are written in. Every exporter reads it through here, so all of them agree."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from handbill.errors import LayoutError
from handbill.kit.geometry import paths
from handbill.typeset.fonts import Fonts, Letter
from handbill.typeset.pages import Page

# How each page and each symbol starts. A symbol inherits nothing from where it is used.
FIRST_STYLE = {
    "fill": "black",
    "fill-rule": "nonzero",
    "stroke": "none",
    "stroke-width": "1",
    "stroke-linecap": "round",
    "stroke-linejoin": "round",
    "stroke-dasharray": "none",
}
_ANY_SHAPE = {*FIRST_STYLE, "transform", "clip-path", "id"}
_ELEMENTS = {
    "g": _ANY_SHAPE,
    "path": {"d", *_ANY_SHAPE},
    "rect": {"x", "y", "width", "height", "rx", *_ANY_SHAPE},
    "circle": {"cx", "cy", "r", *_ANY_SHAPE},
    "ellipse": {"cx", "cy", "rx", "ry", *_ANY_SHAPE},
    "line": {"x1", "y1", "x2", "y2", *_ANY_SHAPE},
    "text": {"x", "y", "rotate", "font-family", "font-size", "fill", "transform"},
    "use": {"href", "x", "y", "transform"},
    "image": {"href", "x", "y", "width", "height"},
    "symbol": {"id"},
    "clipPath": {"id"},
}
_TRANSFORM = re.compile(r"([a-zA-Z]+)\s*\(([^)]*)\)")

_PICTURES = ("data:image/png;base64,", "data:image/jpeg;base64,", "picture:")

Matrix = tuple[float, float, float, float, float, float]
Box = tuple[float, float, float, float]  # left, top, right, bottom
UNMOVED: Matrix = (1, 0, 0, 1, 0, 0)


def parse(page: Page) -> Element:
    """The page as a tree, refusing whatever an exporter would have to skip."""
    try:
        root = ElementTree.fromstring(f"<g>{page.svg}</g>")
    except ElementTree.ParseError as error:
        raise LayoutError(f"a figure is not well-formed SVG: {error}") from None
    for element in root.iter():
        if element.tag not in _ELEMENTS:
            raise LayoutError(f"figures cannot use <{element.tag}>; use {', '.join(_ELEMENTS)}")
        for name in element.attrib:
            if name not in _ELEMENTS[element.tag] and not name.startswith("data-"):
                raise LayoutError(f"figures cannot use '{name}' on <{element.tag}>")
        if element.tag == "image" and not element.get("href", "").startswith(_PICTURES):
            raise LayoutError("an <image> must hold its own PNG or JPEG, as a data: address")
    return root


def definitions(root: Element) -> dict[str, Element]:
    return {found.attrib["id"]: found for tag in ("symbol", "clipPath") for found in root.iter(tag)}


def referred_to(reference: str, defined: Mapping[str, Element]) -> Element:
    name = reference.removeprefix("url(").removesuffix(")").removeprefix("#")
    if name not in defined:
        raise LayoutError(f"a figure refers to '{name}', which its page does not define")
    return defined[name]


def reach(symbol: Element) -> int:
    """How far from its origin a symbol may draw."""
    return int(symbol.get("data-reach", 60))


def numbers(element: Element, *names: str) -> list[float]:
    return [float(element.get(name, 0)) for name in names]


def outline(element: Element) -> str:
    """Any shape as path data."""
    match element.tag:
        case "path":
            return element.get("d", "")
        case "rect":
            return paths.rounded_box(*numbers(element, "x", "y", "width", "height", "rx"))
        case "circle":
            return paths.ellipse(*numbers(element, "cx", "cy", "r", "r"))
        case "ellipse":
            return paths.ellipse(*numbers(element, "cx", "cy", "rx", "ry"))
        case "line":
            return paths.through([numbers(element, "x1", "y1"), numbers(element, "x2", "y2")])
    raise LayoutError(f"<{element.tag}> is not a shape")


def turned(degrees: float) -> tuple[float, float]:
    return math.cos(math.radians(degrees)), math.sin(math.radians(degrees))


def matrices(transform: str) -> Iterator[Matrix]:
    for kind, inside in _TRANSFORM.findall(transform):
        v = list(map(float, paths.NUMBER.findall(inside)))
        if kind == "translate":
            yield 1, 0, 0, 1, v[0], v[1] if len(v) > 1 else 0
        elif kind == "scale":
            yield v[0], 0, 0, v[-1], 0, 0
        elif kind == "rotate":
            (cos, sin), (x, y) = turned(v[0]), v[1:] or (0, 0)
            yield cos, sin, -sin, cos, x - x * cos + y * sin, y - x * sin - y * cos
        else:
            raise LayoutError(f"figures cannot use the transform '{kind}'; use translate, rotate or scale")


def within(outer: Matrix, element: Element) -> Matrix:
    """What takes the element's own coordinates to the page's, if `outer` does so for its parent's."""
    for a, b, c, d, x, y in matrices(element.get("transform", "")):
        p, q, r, s, _, _ = outer
        outer = (p * a + r * b, q * a + s * b, p * c + r * d, q * c + s * d, *moved(outer, x, y))
    return outer


def moved(matrix: Matrix, x: float, y: float) -> tuple[float, float]:
    a, b, c, d, across, down = matrix
    return a * x + c * y + across, b * x + d * y + down


def box_round(points: Iterable[Sequence[float]], matrix: Matrix) -> Box:
    xs, ys = zip(*(moved(matrix, *point) for point in points), strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def box_of(shape: Element, matrix: Matrix) -> Box:
    return box_round((point for line in paths.flatten(outline(shape), 4) for point in line), matrix)


def having(attribute: str, group: Element, matrix: Matrix = UNMOVED) -> Iterator[tuple[Element, Matrix]]:
    for child in group:
        if attribute in child.attrib:
            yield child, within(matrix, child)
        elif child.tag == "g":
            yield from having(attribute, child, within(matrix, child))


class Stretch(NamedTuple):
    """Letters on one straight baseline."""

    x: float
    y: float
    degrees: float
    letters: list[Letter]


def stretches(element: Element, fonts: Fonts) -> list[Stretch]:
    """A `<text>` as one stretch, or as one for each letter when `x`, `y` and `rotate` are lists."""
    letters = fonts.shape(element.text or "", element.attrib["font-family"])
    xs, ys, turns = ([float(v) for v in element.get(name, "0").split()] for name in ("x", "y", "rotate"))
    if len(xs) == 1:
        return [Stretch(xs[0], ys[0], turns[0], letters)]
    return [Stretch(x, y, turn, [letter]) for x, y, turn, letter in zip(xs, ys, turns, letters, strict=True)]
