"""Things that taper as they wind: boughs, trails, serpents and legs."""

import math
from collections.abc import Sequence

from handbill.art.curves import along, smooth
from handbill.art.scatter import Luck
from handbill.kit.geometry import Point

__all__ = ["grain", "limb", "spine"]

Joint = Sequence[float]  # x, y and girth


def _side(joints: Sequence[Joint], share: float) -> list[Point]:
    """Points beside the joints: a `share` of 1 is on the right edge, and -1 on the left."""
    points = []
    for i, (x, y, girth) in enumerate(joints):
        before, after = joints[max(0, i - 1)], joints[min(len(joints) - 1, i + 1)]
        dx, dy = after[0] - before[0], after[1] - before[1]
        aside = share * girth / 2 / math.hypot(dx, dy)
        points.append((x - dy * aside, y + dx * aside))
    return points


def spine(joints: Sequence[Joint]) -> str:
    return smooth(_side(joints, 0))


def limb(joints: Sequence[Joint]) -> str:
    """The outline of a curve through `(x, y, girth)` joints."""
    return smooth(_side(joints, 1)) + "L" + smooth(_side(joints, -1)[::-1])[1:] + "Z"


def grain(joints: Sequence[Joint], shares: Sequence[float], step: float, luck: int = 0) -> str:
    """Broken lines down a limb's length, as of bark or ruts."""
    chance = Luck(luck)
    strokes = []
    for share in shares:
        pen = "M"
        for x, y, _ in along(smooth(_side(joints, share)), step):
            strokes.append(f"{pen}{x + chance.between(-0.5, 0.5):.1f} {y + chance.between(-0.5, 0.5):.1f}")
            pen = "M" if pen == "L" and chance.fraction() < 0.3 else "L"
    return "".join(strokes)
