"""Pictograms: silhouettes from the two picture fonts, painted as outlines so that they never count as text."""

import unicodedata
from functools import cache

from handbill.errors import LayoutError
from handbill.folders import FONTS
from handbill.geometry import paths
from handbill.geometry.paths import Step
from handbill.typeset.fonts import house_face


@cache
def _rpg_names() -> dict[str, int]:
    rows = (FONTS / "RPGAwesome-names.txt").read_text(encoding="utf-8").splitlines()
    return {name: int(code, 16) for name, code in map(str.split, rows)}


def _outer_contours(steps: list[Step]) -> list[Step]:
    """An emoji is a line drawing. Without its holes it is a silhouette."""
    starts = [i for i, (kind, _) in enumerate(steps) if kind == "M"]
    contours = [steps[start:end] for start, end in zip(starts, [*starts[1:], len(steps)], strict=True)]
    areas = []
    for contour in contours:
        points = [values[-2:] for _, values in contour if values]
        areas.append(sum(a[0] * b[1] - a[1] * b[0] for a, b in zip(points, points[1:] + points[:1], strict=True)))
    outward = max(areas, key=abs)
    return [step for contour, area in zip(contours, areas, strict=True) if area * outward > 0 for step in contour]


@cache
def _outline(name: str) -> tuple[str, list[float], list[float]]:
    """Path data with blanks for its numbers, then its xs and ys, centred on the origin with a longer side of 1."""
    if name in _rpg_names():
        face = house_face("RPGAwesome")
        steps = face.outline(face.font.get_nominal_glyph(_rpg_names()[name]))
    else:
        face = house_face("NotoEmoji-Regular")
        try:
            steps = face.outline(face.font.get_nominal_glyph(ord(unicodedata.lookup(name.removesuffix(" outline")))))
        except (KeyError, TypeError):
            raise LayoutError(f"there is no pictogram '{name}'") from None
        if not name.endswith(" outline"):
            steps = _outer_contours(steps)
    steps = paths.cubic(steps)
    xs = [x for _, values in steps for x in values[::2]]
    ys = [y for _, values in steps for y in values[1::2]]
    across, down = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
    side = max(max(xs) - min(xs), max(ys) - min(ys))
    blanks = "".join(kind + " ".join(["%.2f"] * len(values)) for kind, values in steps)
    return blanks, [(x - across) / side for x in xs], [(y - down) / side for y in ys]


def pictogram(name: str, x: float, y: float, size: float, fill: str = "black", flip: bool = False) -> str:
    """A pictogram centred on a point, by its RPG Awesome name or an emoji's Unicode name."""
    across = -size if flip else size
    blanks, xs, ys = _outline(name)
    data = blanks % tuple(value for a, b in zip(xs, ys, strict=True) for value in (x + a * across, y + b * size))
    return f'<path d="{data}" fill="{fill}" stroke="none"/>'
