"""The arrow that shows which way a side is heading."""

import math

from handbill.kit.geometry.paths import through

__all__ = ["arrow"]


def arrow(x: float, y: float, to_x: float, to_y: float, weight: float) -> str:
    """An outline to fill, with a shaft `weight` wide and a barbed head."""
    long = math.hypot(to_x - x, to_y - y)
    a, b, head = (to_x - x) / long * weight, (to_y - y) / long * weight, long / weight - 3.6
    side = [(0, 0.5), (head, 0.5), (head - 0.7, 1.9)]
    corners = [*side, (head + 3.6, 0), *((on, -aside) for on, aside in reversed(side))]
    return through([(x + on * a - aside * b, y + on * b + aside * a) for on, aside in corners], closed=True)
