"""Items as SVG's elements. A figure's plate gives its marks this way, and the SVG exporter builds on it."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from markupsafe import escape

from handbill.kit.geometry.paths import short
from handbill.page.items import Clip, Ellipse, Field, Group, Image, Item, Path, Rectangle, Style, Symbol, Tag, Text, Use
from handbill.page.matrix import Matrix

_USUAL = Style()


def element(name: str, attributes: Mapping[str, str], inside: str = "") -> str:
    """An attribute that is empty is left out."""
    written = "".join(f' {key}="{escape(value)}"' for key, value in attributes.items() if value)
    return f"<{name}{written}>{inside}</{name}>" if inside else f"<{name}{written}/>"


def transform(matrix: Matrix) -> str:
    if matrix[:4] != (1, 0, 0, 1):
        return f"matrix({' '.join(f'{factor:.5g}' for factor in matrix[:4])} {short(matrix.x)} {short(matrix.y)})"
    return f"translate({short(matrix.x)} {short(matrix.y)})" if matrix.x or matrix.y else ""


@lru_cache(maxsize=1000)
def _attributes(style: Style) -> dict[str, str]:
    said = {"fill": style.fill, "fill-rule": style.fill_rule * (style.fill_rule != _USUAL.fill_rule)}
    if style.stroke == "none":
        return said
    return said | {
        "stroke": style.stroke,
        "stroke-width": f"{style.width:.4g}",
        "stroke-linecap": style.cap * (style.cap != _USUAL.cap),
        "stroke-linejoin": style.join * (style.join != _USUAL.join),
        "stroke-dasharray": " ".join(map(short, style.dashes)),
    }


def _lengths(**lengths: float) -> dict[str, str]:
    return {name: short(length) for name, length in lengths.items()}


def _shape(path: Path) -> tuple[str, dict[str, str]]:
    match path.shape:
        case Rectangle(width, height, radius):
            return "rect", _lengths(x=path.x, y=path.y, width=width, height=height, **{"rx": radius} if radius else {})
        case Ellipse(across, down) if across == down:
            return "circle", _lengths(cx=path.x, cy=path.y, r=across)
        case Ellipse(across, down):
            return "ellipse", _lengths(cx=path.x, cy=path.y, rx=across, ry=down)
    return "path", {"d": path.data, "transform": transform(Matrix(x=path.x, y=path.y))}


class Writer:
    def written(self, items: Iterable[Item]) -> str:
        return "".join(map(self._one, items))

    def _one(self, item: Item) -> str:
        match item:
            case Path():
                name, sizes = _shape(item)
                return element(name, sizes | _attributes(item.style))
            case Text():
                return self.text(item)
            case Use(symbol, Matrix(1, 0, 0, 1, x, y)):
                return element("use", {"xlink:href": f"#{symbol}", **_lengths(x=x, y=y)})
            case Use(symbol, matrix):
                return element("use", {"xlink:href": f"#{symbol}", "transform": transform(matrix)})
            case Group():
                return element("g", self.of_a_group(item), self.written(item.items))
            case Tag():
                return self.written(item.items)
            case Field():
                return self.field(item)
            case Image():
                return self.image(item)
            case Symbol(name, items):
                # As a group it is not clipped to a viewport, which programs disagree about.
                return self.definition(element("g", {"id": name}, self.written(items)))
            case Clip(name, data):
                return self.definition(element("clipPath", {"id": name}, element("path", {"d": data})))
        return ""

    def of_a_group(self, group: Group) -> dict[str, str]:
        clip = f"url(#{group.clip})" if group.clip else ""
        return {"id": group.name, "transform": transform(group.matrix), "clip-path": clip}

    def text(self, text: Text) -> str:
        x, y, turn = (" ".join(map(short, values)) for values in zip(*text.spots, strict=True))
        type_ = {"font-family": text.font, "font-size": short(text.size), "fill": text.fill}
        return element("text", {"x": x, "y": y, "rotate": turn * (turn != "0"), **type_}, str(escape(text.words)))

    def field(self, field: Field) -> str:
        return element("g", {"data-field": field.kind, "data-slices": str(field.slices)}, self.written(field.items))

    def image(self, image: Image) -> str:
        place = _lengths(x=image.x, y=image.y, width=image.width, height=image.height)
        return element("image", {"xlink:href": image.address, **place})

    def definition(self, written: str) -> str:
        return f"<defs>{written}</defs>"
