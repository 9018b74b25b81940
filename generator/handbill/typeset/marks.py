"""The small things that boxes and figures both draw: a line of type, a rule, and whatever a pencil ticks."""

import math

from handbill.errors import LayoutError
from handbill.kit.geometry import paths
from handbill.kit.geometry.paths import short
from handbill.page.items import Ellipse, Field, Item, Path, Rectangle, Spot, Style, Tag, Text
from handbill.typeset.theme import FINE, HAIR, MEDIUM

CHECK_SHAPES = ("box", "circle", "drop", "pie")
_DROP = [
    (0, -1),
    (0.2, -0.5, 0.72, -0.15, 0.72, 0.3),
    (0.72, 0.7, 0.4, 1, 0, 1),
    (-0.4, 1, -0.72, 0.7, -0.72, 0.3),
    (-0.72, -0.15, -0.2, -0.5, 0, -1),
]


def text(words: str, x: float, y: float, font: str, size: float, fill: str = "black") -> Text:
    """Type that starts at `x`, on the baseline `y`."""
    return Text(words, (Spot(x, y),), font, size, fill)


def rule(x: float, y: float, width: float, weight: float = HAIR) -> Path:
    return Path(f"M0 0h{short(width)}", Style("none", "black", weight), x, y)


def writing_line(x: float, y: float, width: float, name: str = "") -> Field:
    return Field("text", (rule(x, y, width),), name=name)


def _outline(shape: str, x: float, y: float, size: float, style: Style) -> Path:
    r = size / 2
    if shape == "box":
        return Path.of(Rectangle(size, size, size / 9), x - r, y - r, style)
    if shape == "drop":
        curves = zip("MCCCC", (tuple(v * r for v in values) for values in _DROP), strict=True)
        return Path(paths.write(curves) + "Z", style, x, y)
    if shape in ("circle", "pie"):
        return Path.of(Ellipse(r, r), x, y, style)
    raise LayoutError(f"there is no check shape '{shape}'; use one of {', '.join(CHECK_SHAPES)}")


def check(shape: str, x: float, y: float, size: float, slices: int = 6) -> Field:
    """Something to tick, centred on a point and `size` high."""
    outline = _outline(shape, x, y, size, Style("white", "black", MEDIUM if shape == "pie" else FINE))
    if shape != "pie":
        return Field(shape, (outline,))
    turns = [math.tau * i / slices for i in range(slices)]
    spokes = "".join(paths.through([(0, 0), (size / 2 * math.sin(a), -size / 2 * math.cos(a))]) for a in turns)
    return Field(shape, (outline, Path(spokes, Style("none", "black", HAIR), x, y)), slices)


def ticked(shape: str, x: float, y: float, size: float, slices: int, count: int) -> list[Item]:
    """As `check`, with a box ticked already or so many slices filled. One with nothing left to mark is no field."""
    field, r = check(shape, x, y, size, slices), size / 2
    if not count:
        return [field]
    if shape != "pie":
        tick = paths.through([(-0.55 * r, 0), (-0.15 * r, 0.5 * r), (0.6 * r, -0.55 * r)])
        return [Tag("figure", (*field.items, Path(tick, Style("none", "black", MEDIUM), x, y)), description="Ticked.")]
    turns = ([math.tau * (index + step / 8) / slices for step in range(9)] for index in range(count))
    wedges = (paths.through([(0, 0), *((r * math.sin(a), -r * math.cos(a)) for a in arc)], True) for arc in turns)
    filled = Path("".join(wedges), Style("black", "white", FINE), x, y)
    rim = _outline(shape, x, y, size, Style("none", "black", MEDIUM))
    return [field, Tag("figure", (filled, rim), description=f"{count} of {slices} filled.")]
