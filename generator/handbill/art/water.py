"""Open water, as rows of ripples."""

from handbill.art.scatter import Luck

__all__ = ["water", "waves"]


def water(width: float, top: float, bottom: float, luck: int) -> str:
    """Broken level lines, which lie closer together as they go into the distance."""
    chance = Luck(luck)
    strokes = []
    y, gap = top, 2.6
    while y < bottom:
        x = chance.between(0, 4 * gap)
        while x < width - 6:
            long = min(chance.between(6, 36), width - x)
            strokes.append(f"M{x:.0f} {y + chance.between(-0.15, 0.15) * gap:.1f}h{long:.0f}")
            x += long + chance.between(1, 9) * gap
        y, gap = y + gap, min(8, gap * 1.2)
    return "".join(strokes)


def waves(x: float, y: float, width: float, length: float) -> str:
    """A line of cusped wavelets, each about `length` long."""
    count = max(1, round(width / length))
    return f"M{x:.1f} {y:.1f}" + f"q{width / count / 2:.2f} {length * 0.28:.2f} {width / count:.2f} 0" * count
