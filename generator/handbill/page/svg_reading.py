"""A figure's SVG as items. This is the one place that parses it, and whatever has no item is refused."""

import re
from collections.abc import Iterator
from functools import lru_cache
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from handbill.errors import LayoutError
from handbill.kit.geometry import paths
from handbill.page.items import (
    Anchor,
    Clip,
    Ellipse,
    Field,
    Group,
    Image,
    Item,
    Link,
    Path,
    Rectangle,
    Spot,
    Style,
    Symbol,
    Text,
    Use,
)
from handbill.page.matrix import UNMOVED, Matrix

_CHOICES = {
    "stroke-linecap": ("cap", ("butt", "round", "square")),
    "stroke-linejoin": ("join", ("miter", "round", "bevel")),
    "fill-rule": ("fill_rule", ("nonzero", "evenodd")),
}
_STYLES = {"fill", "stroke", "stroke-width", "stroke-dasharray", *_CHOICES}
_ANY_SHAPE = {*_STYLES, "transform", "clip-path", "id"}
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
_REACH = 60


def colour(name: str) -> str:
    if not re.fullmatch("black|white|none|#[0-9a-fA-F]{6}", name):
        raise LayoutError(f"figures cannot use the colour '{name}'; use black, white or #rrggbb")
    return name


@lru_cache(maxsize=1000)
def _restyled(style: Style, name: str, value: str) -> Style:
    match name:
        case "fill":
            return style._replace(fill=colour(value))
        case "stroke":
            return style._replace(stroke=colour(value))
        case "stroke-width":
            return style._replace(width=float(value))
        case "stroke-dasharray":
            return style._replace(dashes=tuple(map(float, paths.NUMBER.findall(value))))
    key, choices = _CHOICES[name]
    if value not in choices:
        raise LayoutError(f"figures cannot use {name}='{value}'; use {', '.join(choices)}")
    return style._replace(**{key: value})  # type: ignore[arg-type]


@lru_cache(maxsize=1000)
def _matrix(transform: str) -> Matrix:
    matrix = UNMOVED
    for kind, inside in _TRANSFORM.findall(transform):
        first, *rest = map(float, paths.NUMBER.findall(inside))
        if kind == "translate":
            matrix = matrix.of(Matrix(x=first, y=rest[0] if rest else 0))
        elif kind == "scale":
            matrix = matrix.of(Matrix(a=first, d=rest[0] if rest else first))
        elif kind == "rotate":
            x, y = rest or (0, 0)
            matrix = matrix.of(Matrix.turning(first, x, y)).of(Matrix(x=-x, y=-y))
        else:
            raise LayoutError(f"figures cannot use the transform '{kind}'; use translate, rotate or scale")
    return matrix


def _numbers(element: Element, *names: str) -> list[float]:
    return [float(element.get(name, 0)) for name in names]


def _shape(element: Element, style: Style) -> Path:
    match element.tag:
        case "path":
            return Path(element.get("d", ""), style)
        case "rect":
            x, y, *sizes = _numbers(element, "x", "y", "width", "height", "rx")
            return Path.of(Rectangle(*sizes), x, y, style)
        case "circle" | "ellipse":
            x, y, *radii = _numbers(element, "cx", "cy", *(("r", "r") if element.tag == "circle" else ("rx", "ry")))
            return Path.of(Ellipse(*radii), x, y, style)
        case "line":
            ends = _numbers(element, "x1", "y1"), _numbers(element, "x2", "y2")
            return Path(paths.through(ends), style._replace(fill="none"))
    raise LayoutError(f"<{element.tag}> is not a shape")


def _in_place(element: Element) -> str:
    data, _, x, y, _ = _shape(element, Style())
    steps = ((kind, tuple(v + (x, y)[at % 2] for at, v in enumerate(values))) for kind, values in paths.read(data))
    return paths.write(steps)


def _text(element: Element, style: Style) -> Text:
    xs, ys, turns = (list(map(float, element.get(name, "0").split())) for name in ("x", "y", "rotate"))
    spots = tuple(Spot(*spot) for spot in zip(xs, ys, turns, strict=True))
    font, size = element.attrib["font-family"], float(element.attrib["font-size"])
    return Text(element.text or "", spots, font, size, style.fill)


def _image(element: Element) -> Image:
    if not (address := element.get("href", "")).startswith(_PICTURES):
        raise LayoutError("an <image> must hold its own PNG or JPEG, as a data: address")
    return Image(address, *_numbers(element, "x", "y", "width", "height"))


def _name_in(reference: str) -> str:
    return reference.removeprefix("url(").removesuffix(")").removeprefix("#")


def _checked(element: Element, style: Style) -> tuple[Style, dict[str, str]]:
    """Its style, and its `data-` attributes."""
    if (allowed := _ELEMENTS.get(element.tag)) is None:
        raise LayoutError(f"figures cannot use <{element.tag}>; use {', '.join(_ELEMENTS)}")
    notes = {}
    for name, value in element.attrib.items():
        if name.startswith("data-"):
            notes[name.removeprefix("data-")] = value
        elif name not in allowed:
            raise LayoutError(f"figures cannot use '{name}' on <{element.tag}>")
        elif name in _STYLES:
            style = _restyled(style, name, value)
    return style, notes


def _drawn(element: Element, style: Style) -> tuple[Item, ...]:
    match element.tag:
        case "g":
            return _inside(element, style)
        case "text":
            return (_text(element, style),)
        case "image":
            return (_image(element),)
    return (_shape(element, style),)


def _items(element: Element, inherited: Style) -> Iterator[Item]:
    style, notes = _checked(element, inherited)
    name, matrix = element.get("id", ""), _matrix(element.get("transform", ""))
    if element.tag == "symbol":
        yield Symbol(name, _inside(element, Style()), int(notes.get("reach", _REACH)))
    elif element.tag == "clipPath":
        yield Clip(name, "".join(map(_in_place, element)))
    elif element.tag == "use":
        x, y = _numbers(element, "x", "y")
        yield Use(_name_in(element.get("href", "")), matrix.of(Matrix(x=x, y=y)))
    else:
        items = _drawn(element, style)
        if kind := notes.pop("field", ""):
            items = (Field(kind, items, int(notes.pop("slices", 1))),)
        if target := notes.pop("link", ""):
            items += (Link(target, _shape(element, style).box()),)
        if anchor := notes.pop("anchor", ""):
            items += (Anchor(anchor, *_shape(element, style).box()[:2]),)
        group = Group(items, matrix, _name_in(element.get("clip-path", "")), name, tuple(notes.items()))
        yield from items if group == Group(items) else [group]


def _inside(element: Element, style: Style) -> tuple[Item, ...]:
    return tuple(item for child in element for item in _items(child, style))


def read(svg: str) -> tuple[Item, ...]:
    try:
        return _inside(ElementTree.fromstring(f"<g>{svg}</g>"), Style())
    except ElementTree.ParseError as error:
        raise LayoutError(f"a figure is not well-formed SVG: {error}") from None
