"""The signs on a dial's rim, and the country behind the wilderness's dials."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from handbill.art.curves import polar, smooth
from handbill.art.scatter import Luck
from handbill.kit.geometry import Point
from handbill.kit.geometry.paths import through
from handbill.sheets.time.clock import Pie

__all__ = ["peak", "scenery", "signs"]

_COUNTRIES = (("hill", "oak"), ("peak", "pine"), ("hill", "pine"), ("peak", "oak"))


class Placed(NamedTuple):
    name: str  # of its symbol
    x: float
    y: float
    scale: float = 1


class Distance(NamedTuple):
    """What is seen between two dials, back to front."""

    sky: Placed | None
    keep: Point | None
    heights: list[Placed]


class Verge(NamedTuple):
    trees: list[Placed]
    tufts: list[Point]


class Scenery(NamedTuple):
    land: str
    distances: list[Distance]
    road: str  # path data
    verges: list[Verge]


def signs(pie: Pie, x: float, y: float, r: float, start: float, sky: Sequence[str] | None) -> list[Placed]:
    """Reminders on a rim of radius `r`, and monsters in their slices. Only noon and midnight share a slice's rim."""
    placed = []
    for index, part in enumerate(pie.slices):
        middle = start + part.number * 60 - 30
        names = ["rest"] * part.rest + ["check"] * part.check
        if sky and sky[index] and (not names or part.number in (2, 5)):
            names.insert(0, sky[index])
        apart = 24 if len(names) < 3 else 19
        for n, name in enumerate(names):
            placed.append(Placed(name, *polar(x, y, r * 0.835, middle + (n - (len(names) - 1) / 2) * apart)))
        if part.monster:
            placed.append(Placed("monster", *polar(x, y, r * 0.43, middle)))
    return placed


def scenery(
    days: Sequence[Pie],
    across: int,
    leg: int,
    width: float,
    horizon: float,
    ground: float,
    r: float,
    tall: float,
    u: float,
) -> Scenery:
    """One stage's country, about `across` dials of radius `r` on the horizon. Each leg of the journey has its own."""
    luck, wide = Luck(days[0].number), width / across
    land, tree = _COUNTRIES[leg % len(_COUNTRIES)]

    def distance(gap: int) -> Distance:
        side, sky, keep = luck.pick((-1, 1)), None, None
        if 0 < gap < across or land == "hill":
            x = min(max(wide * (gap + side * 0.17), 22 * u), width - 22 * u)
            y = max(11 * u, horizon - r - luck.between(-3, 5) * u)
            sky = Placed("birds" if (gap + leg) % 2 else "cloud", x, y)
        if land == "hill" and gap == 1 + leg // 2 % 2 * 2 and gap < across:
            keep = wide * gap, horizon - tall * 0.34
        heights = [
            Placed(f"{land}{size}", wide * (gap + side * shift + luck.between(-0.03, 0.03)), horizon)
            for size, shift in ((1, -0.13), (luck.pick((0, 0, 1)), 0.02), (2, 0.15))
        ]
        return Distance(sky, keep, heights)

    def bends() -> Iterator[Point]:
        for n in range(-1, across * 4 + 2):
            yield wide * n / 4, horizon + r * 0.62 + r * (0.12, -0.02, -0.2, 0.16)[n % 4] + luck.between(-2, 2) * u

    def verge(gap: int) -> Verge:
        clear = wide / 2 - r - 5 * u if gap <= len(days) else wide / 3
        count, trees = int(clear / (5 if u > 0.9 else 7.5)), []
        for n in range(count):
            x, y = wide * gap + clear * (n * 0.618 % 1 * 2 - 1), horizon + r * (0.06 + 0.3 * n / count)
            trees.append(Placed(tree, x, y, luck.between(0.8, 1.1)))
        tufts = [(wide * (gap + shift), ground - luck.between(0.5, 3) * u) for shift in (-0.27, -0.12, 0.02)]
        return Verge(trees, tufts)

    gaps = range(across + 1)
    return Scenery(land, [distance(gap) for gap in gaps], smooth(list(bends())), [verge(gap) for gap in gaps])


def peak(half: float, height: float, luck: int) -> tuple[str, str, str]:
    """A mountain that stands on the origin: its outline, its ridge, and the face that is in shadow."""
    chance = Luck(luck)

    def slope(reach: float, rough: float) -> list[tuple[float, float]]:
        steps = ((0.2, rough), (0.36, -rough), (0.55, rough), (0.76, -rough))
        jogs = [(reach * down**1.15 + jog * chance.between(0.4, 1), height * (down - 1)) for down, jog in steps]
        return [(0, -height), *jogs, (reach, 0)]

    left, ridge, right = slope(-half, half * 0.06), slope(half * 0.2, -half * 0.12), slope(half, half * 0.06)
    return through(left[::-1] + right[1:]), through(ridge[:-1]), through(ridge + right[::-1], closed=True)
