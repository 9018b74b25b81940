"""A market stall's striped awning."""

from typing import NamedTuple

from handbill.kit.geometry.paths import short

__all__ = ["awning"]


class Awning(NamedTuple):
    outline: str
    stripes: str  # every other one, to fill


def awning(x: float, y: float, width: float, height: float, stripe: float) -> Awning:
    """A scalloped awning that spreads towards the viewer. An odd count of stripes makes its two ends alike."""
    count = int(width / stripe) // 2 * 2 + 1
    inset, wide = height * 0.22, width / count
    sag = min(wide * 0.45, height * 0.25)
    fold, hem = short(y + height * 0.85 - sag), short(y + height - sag)
    tops = [f"{short(x + inset + (width - 2 * inset) * i / count)} {short(y)}" for i in range(count + 1)]
    lows = [short(x + wide * i) for i in range(count + 1)]

    def cloth(first: int, last: int) -> str:
        scallops = "".join(f"A{short(wide / 2)} {short(sag)} 0 0 0 {low} {hem}" for low in lows[first + 1 : last + 1])
        return f"M{tops[first]}L{lows[first]} {fold}V{hem}{scallops}V{fold}L{tops[last]}Z"

    stripes = "".join(cloth(i, i + 1) for i in range(1, count, 2))
    return Awning(cloth(0, count), stripes)
