"""The twelve grounds and eight bearings. The party stands at (0, 0) and heads for +x; +y is on its right hand.

Distances are in squares and heights in feet.
"""

from dataclasses import dataclass
from itertools import pairwise

STEP = 5  # feet from one contour to the next, and across a square
REACH = 24  # squares of field on every side of the party's
SIGHTED = 3  # squares out, where the enemy's ground is judged

Section = tuple[tuple[float, float], ...]


@dataclass(frozen=True)
class Ground:
    number: int  # on the d12
    key: str
    name: str
    lie: str
    climb: float = 0  # feet gained for each square ahead
    section: Section = ((-50, 0), (50, 0))  # (y, height), from the party's left to its right
    sheer: bool = False  # whether its banks are cliffs
    bed: float | None = None  # the y of a dry watercourse

    def height(self, x: float, y: float) -> float:
        (a, low), (b, high) = next(pair for pair in pairwise(self.section) if y <= pair[1][0])
        return self.climb * x + low + (high - low) * (y - a) / (b - a)

    def has_cliff(self, row: int) -> bool:
        return self.sheer and self.height(0, row - 0.3) != self.height(0, row + 0.3)


def _mirrored(*right: tuple[float, float]) -> Section:
    return (*((-y, height) for y, height in reversed(right)), *right)


def _draw(side: float) -> Section:
    return (-50, 50 * side), (0, 0), (50, 50 * side)


_CREST = _mirrored((0.45, 0), (5.45, -25), (13.45, -45), (50, -45))
_FOOT = ((-50, 0), (-15.5, 0), (-8.5, 30), (-6.4, 30), (-0.4, 0), (50, 0))
_BRINK = ((-50, 0), (0.8, 0), (1.3, -15), (3.5, -15), (4, 0), (50, 0))
_BED = _mirrored((1.6, 0), (2.1, 15), (50, 15))

GROUNDS = (
    Ground(1, "flat", "Flat ground", "Level all round."),
    Ground(2, "ridge-top", "Along a ridge’s top", "It falls away on both sides.", section=_CREST),
    Ground(3, "ridge-foot", "Along a ridge’s foot", "It rises on your left.", section=_FOOT),
    Ground(4, "up-slope", "Up a slope", "It rises ahead of you.", 3),
    Ground(5, "down-slope", "Down a slope", "It falls ahead of you.", -3),
    Ground(6, "across-slope", "Across a slope", "Uphill is on your left.", section=((-50, 150), (50, -150))),
    Ground(7, "up-draw", "Up a gradual draw", "A fold that rises gently ahead.", 1.5, _draw(3), bed=0),
    Ground(8, "down-draw", "Down a gradual draw", "A fold that falls gently ahead.", -1.5, _draw(3), bed=0),
    Ground(9, "up-steep-draw", "Up a steep draw", "A cleft that climbs fast.", 3.5, _draw(5.5), bed=0),
    Ground(10, "down-steep-draw", "Down a steep draw", "A cleft that drops fast.", -3.5, _draw(5.5), bed=0),
    Ground(11, "wadi-top", "Along a wadi’s top", "A dry gorge on your right.", 0, _BRINK, sheer=True, bed=2.35),
    Ground(12, "in-wadi", "In a wadi", "A dry bed between sheer banks.", 0, _BED, sheer=True, bed=0),
)

# Clockwise from twelve o'clock, as on the d8.
BEARINGS = (
    (0, -1, "on your left"),
    (1, -1, "ahead on your left"),
    (1, 0, "dead ahead"),
    (1, 1, "ahead on your right"),
    (0, 1, "on your right"),
    (-1, 1, "behind on your right"),
    (-1, 0, "dead behind"),
    (-1, -1, "behind on your left"),
)


@dataclass(frozen=True)
class Enemy:
    number: int  # on the d8
    x: int
    y: int
    where: str
    level: str


def enemy(number: int, ground: Ground) -> Enemy:
    x, y, where = BEARINGS[number - 1]
    rise = ground.height(x * SIGHTED, y * SIGHTED)
    level = "level with you" if abs(rise) < STEP / 2 else "above you" if rise > 0 else "below you"
    return Enemy(number, x * SIGHTED, y * SIGHTED, where, level)
