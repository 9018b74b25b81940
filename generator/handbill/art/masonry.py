"""Stone walls and arches."""

import math

from handbill.kit.geometry.paths import through

__all__ = ["courses", "voussoirs"]


def voussoirs(spring: float, half: float, rise: float, thick: float, count: int) -> str:
    """The joints between the stones of an arch that is centred on x = 0."""
    turns = ((math.cos(math.pi * i / count), math.sin(math.pi * i / count)) for i in range(1, count))
    return "".join(
        through([((half + out) * cos, spring - (rise + out) * sin) for out in (0, thick)]) for cos, sin in turns
    )


def courses(left: float, top: float, width: float, height: float, long: float, tall: float) -> str:
    """The joints of a wall whose stones are about `long` by `tall`. It tiles sideways."""
    rows, across = max(1, round(height / tall)), max(1, round(width / long))
    joints = []
    for row in range(rows):
        y = top + height * row / rows
        joints.append(through([(left, y), (left + width, y)]))
        for stone in range(across):
            x = left + width * (stone + 0.25 + row % 2 / 2) / across
            joints.append(through([(x, y), (x, y + height / rows)]))
    return "".join(joints)
