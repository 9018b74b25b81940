"""A user's drawing in SVG, as plain paths. One that has anything else is refused, rather than printed wrongly."""

import io
import math
import re
from collections.abc import Iterator
from typing import Any
from xml.etree import ElementTree

import svgelements

from handbill.page.items import Item, Path, Style
from handbill.page.svg_writing import Writer

_SIDE = 3000  # its longer side: fine enough for coordinates to be kept to two places
_MOST_SHAPES = 50_000
_EFFECTS = {
    "text": "lettering that is not turned to outlines",
    "flowRoot": "lettering that is not turned to outlines",
    "foreignObject": "lettering that is not turned to outlines",
    "image": "a photograph inside it",
    "clip-path": "a clipping path",
    "mask": "a mask",
    "filter": "a filter",
    "marker": "arrowheads",
    "marker-start": "arrowheads",
    "marker-mid": "arrowheads",
    "marker-end": "arrowheads",
}
_STEPS = {"Move": "M", "Line": "L", "QuadraticBezier": "Q", "CubicBezier": "C"}


class _Unprintable(ValueError):
    def __init__(self, what: str) -> None:
        super().__init__(f"this SVG has {what}, which Handbill cannot draw. Export it as a PNG, at 300 dpi or more.")


def _shapes_when_expanded(root: ElementTree.Element) -> int:
    """A few lines of `<use>` can stand for millions of shapes."""
    named, counted = {element.get("id"): element for element in root.iter()}, dict[ElementTree.Element, int]()

    def count(element: ElementTree.Element) -> int:
        if element not in counted:
            used = (named.get(value[1:]) for key, value in element.attrib.items() if key.endswith("href"))
            counted[element] = 1 + sum(count(child) for child in (*element, *used) if child is not None)
        return counted[element]

    return count(root)


def _colour(shape: Any, key: str) -> str:
    if "url(" in str(shape.values.get(key)):
        raise _Unprintable("a gradient or a pattern")
    colour = getattr(shape, key)
    opacity = 0 if colour is None or colour.value is None else colour.opacity * float(shape.values.get("opacity", 1))
    if 0 < opacity < 0.99:
        raise _Unprintable("see-through shapes")
    return str(colour.hexrgb) if opacity else "none"


def _data(shape: Any) -> Iterator[str]:
    (path := svgelements.Path(shape)).reify()
    path.approximate_arcs_with_cubics()
    for step in path:
        kind = _STEPS.get(type(step).__name__)
        points = [step.end] if kind in ("M", "L") else list(step)[1:]
        yield kind + " ".join(f"{x:.2f} {y:.2f}" for x, y in points) if kind else "Z"


def _path(shape: Any, scale: float) -> Path:
    shape *= svgelements.Matrix.scale(scale)
    given, grown = shape.values, math.sqrt(abs(shape.transform.determinant))
    dashes = tuple(round(float(n) * grown, 2) for n in re.findall(r"\d*\.?\d+", str(given.get("stroke-dasharray", ""))))
    style = Style(
        _colour(shape, "fill"),
        _colour(shape, "stroke") if shape.stroke_width else "none",
        float(f"{(shape.stroke_width or 0) * grown:.4g}"),
        given.get("stroke-linecap") if given.get("stroke-linecap") in ("round", "square") else "butt",
        given.get("stroke-linejoin") if given.get("stroke-linejoin") in ("round", "bevel") else "miter",
        dashes * any(dashes),
        "evenodd" if given.get("fill-rule") == "evenodd" else "nonzero",
    )
    return Path("".join(_data(shape)), style)


def _paths(svg: Any, scale: float) -> Iterator[Path]:
    for element in svg.elements():
        given = element.values
        if given.get("visibility") in ("hidden", "collapse"):
            continue
        for effect in (given.get("tag"), *(key for key in _EFFECTS if given.get(key) not in (None, "none"))):
            if effect in _EFFECTS:
                raise _Unprintable(_EFFECTS[effect])
        if isinstance(element, svgelements.Shape):
            yield _path(element, scale)


def read_svg(content: bytes) -> tuple[int, int, tuple[Item, ...], bytes]:
    """Its width, its height, its shapes, and those alone as an SVG. Raises `ValueError`, with the remedy."""
    try:
        if _shapes_when_expanded(ElementTree.fromstring(content)) > _MOST_SHAPES:
            raise _Unprintable(f"over {_MOST_SHAPES:,} shapes")
        svg = svgelements.SVG.parse(io.BytesIO(content), reify=False, on_error="raise")
        scale = _SIDE / max(svg.width, svg.height)
        width, height = (max(1, round(side * scale)) for side in (svg.width, svg.height))
        drawn = tuple(path for path in _paths(svg, scale) if path.data and path.style[:2] != ("none", "none"))
    except _Unprintable:
        raise
    except Exception:  # the library raises whatever a damaged file trips it into
        raise ValueError("it is not an SVG that can be read. Save it again as plain SVG, or as a PNG.") from None
    if not drawn:
        raise ValueError("nothing in this SVG can be seen. Check that it was saved, or export it as a PNG.")
    size = f'width="{width}" height="{height}" stroke-linecap="round" stroke-linejoin="round"'
    return (
        width,
        height,
        drawn,
        f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{Writer().written(drawn)}</svg>'.encode(),
    )
