"""The small things that boxes and figures both draw: a line of type, a rule, and whatever a pencil ticks."""

import math

from markupsafe import escape

from handbill.errors import LayoutError
from handbill.kit.geometry import paths
from handbill.kit.geometry.paths import short
from handbill.typeset.theme import FINE, HAIR, MEDIUM

CHECK_SHAPES = ("box", "circle", "drop", "pie")
_DROP = [
    (0, -1),
    (0.2, -0.5, 0.72, -0.15, 0.72, 0.3),
    (0.72, 0.7, 0.4, 1, 0, 1),
    (-0.4, 1, -0.72, 0.7, -0.72, 0.3),
    (-0.72, -0.15, -0.2, -0.5, 0, -1),
]


def text(words: str, x: float, y: float, font: str, size: float, fill: str = "black") -> str:
    """Type that starts at `x`, on the baseline `y`."""
    return (
        f'<text x="{short(x)}" y="{short(y)}" font-family="{font}" font-size="{short(size)}" fill="{fill}">'
        f"{escape(words)}</text>"
    )


def rule(x: float, y: float, width: float, weight: float = HAIR) -> str:
    return f'<path d="M{short(x)} {short(y)}h{short(width)}" fill="none" stroke="black" stroke-width="{weight}"/>'


def writing_line(x: float, y: float, width: float) -> str:
    return f'<g data-field="text">{rule(x, y, width)}</g>'


def check(shape: str, x: float, y: float, size: float, slices: int = 6) -> str:
    """Something to tick, centred on a point and `size` high."""
    r = size / 2
    pen = f'fill="white" stroke="black" stroke-width="{FINE}" data-field="{shape}"'
    if shape == "box":
        corner = f'x="{short(x - r)}" y="{short(y - r)}" rx="{short(size / 9)}"'
        return f'<rect {corner} width="{short(size)}" height="{short(size)}" {pen}/>'
    if shape == "drop":
        placed = [tuple((y if i % 2 else x) + v * r for i, v in enumerate(values)) for values in _DROP]
        return f'<path d="{paths.write(zip("MCCCC", placed, strict=True))}Z" {pen}/>'
    disc = f'cx="{short(x)}" cy="{short(y)}" r="{short(r)}"'
    if shape == "circle":
        return f"<circle {disc} {pen}/>"
    if shape == "pie":
        turns = [math.tau * i / slices for i in range(slices)]
        spokes = "".join(paths.through([(x, y), (x + r * math.sin(a), y - r * math.cos(a))]) for a in turns)
        return (
            f'<g {pen} data-slices="{slices}"><circle {disc} stroke-width="{MEDIUM}"/>'
            f'<path d="{spokes}" fill="none" stroke-width="{HAIR}"/></g>'
        )
    raise LayoutError(f"there is no check shape '{shape}'; use one of {', '.join(CHECK_SHAPES)}")
