"""Pictograms: silhouettes from the two picture fonts, painted as outlines so that they never count as text."""

import unicodedata
from functools import cache

from handbill.errors import LayoutError
from handbill.folders import FONTS
from handbill.kit.geometry import paths
from handbill.kit.geometry.paths import Step
from handbill.typeset.fonts import house_face

_SIDE = 200  # at one size, an outline is written once and painted from the same operators every time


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
def _outline(name: str) -> str:
    """Path data centred on the origin, with a longer side of `_SIDE`."""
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
    scale = _SIDE / max(max(xs) - min(xs), max(ys) - min(ys))
    blanks = "".join(kind + " ".join(["%.1f"] * len(values)) for kind, values in steps)
    return blanks % tuple(v for x, y in zip(xs, ys, strict=True) for v in ((x - across) * scale, (y - down) * scale))


def pictogram(name: str, x: float, y: float, size: float, fill: str = "black", flip: bool = False) -> str:
    """A pictogram centred on a point, by its RPG Awesome name or an emoji's Unicode name."""
    scale = size / _SIDE
    placed = f"translate({x:.2f} {y:.2f}) scale({-scale if flip else scale:.4f} {scale:.4f})"
    return f'<path d="{_outline(name)}" transform="{placed}" fill="{fill}" stroke="none"/>'


def is_pictogram(name: str) -> bool:
    try:
        return bool(_outline(name))
    except (LayoutError, ValueError):
        return False
