"""Where everything stands on the desert's board, and what fits beside the water."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from handbill.art.curves import smooth
from handbill.kit.geometry import Point
from handbill.sheets.desert.art import ridge
from handbill.sheets.desert.rules import Desert, Span, truth_of
from handbill.typeset.plate import Plate

__all__ = ["board", "guides_beside_water", "tally", "truth_of"]

# With the guides beside the water, the room in layout points for each name on one line.
_TRAVELLER_ROOM = 72
_GUIDE_ROOM = 112
_DROPS_IN_A_LINE = 30


class Scenery(NamedTuple):
    name: str  # a dune's symbol, or "bones"
    x: float
    y: float


class Stone(NamedTuple):
    day: int
    thirst: int
    x: float
    y: float


class Sight(NamedTuple):
    feature: str
    variant: int  # which of the landmarks
    x: float
    y: float
    path: str  # the dotted way to it


class Row(NamedTuple):
    stones: list[Stone]
    sights: list[Sight]


class Board(NamedTuple):
    scale: float  # of the features
    dune_width: float
    dune_height: float
    sun: tuple[float, float, float]  # x, y and radius
    sky: float  # its height
    scenery: list[Scenery]  # back to front
    trail: str
    rows: list[Row]  # one for each span
    onward: float  # where the words for the later days start


def guides_beside_water(ruler: Plate, desert: Desert) -> bool:
    return (
        len(desert.guides) <= 2
        and desert.water <= _DROPS_IN_A_LINE
        and ruler.widest(desert.party) <= _TRAVELLER_ROOM * ruler.u
        and ruler.widest(desert.guides, "caps") <= _GUIDE_ROOM * ruler.u
    )


class _Sands:
    """The board's measures. Each span has a band: its stones left of `split`, and a slot for each feature beyond."""

    def __init__(self, width: float, height: float, u: float) -> None:
        self.width, self.height, self.u = width, height, u
        self.sky = 14 * u + (height - 290 * u) * 0.12
        self.band = (height - self.sky - 24 * u) / 4
        self.split = max(width * 0.56, 218 * u)
        self.slot = (width - self.split) / 3
        self.scale = min(self.slot / 64, (self.band - 24 * u) / 44)
        self.tall = min(self.band * 0.46, self.split * 0.17)  # a dune
        self.wide = min(self.tall * 3.4, self.split * 0.46)
        self.first, self.pitch = self.split * 0.15, self.split * 0.285  # the stones

    def _foot(self, row: int) -> float:
        return self.sky + self.band * (row + 1)

    def horizon(self) -> Iterator[Scenery]:
        for x, rise, _ in ridge(self.split * 0.8, self.width + 10, self.wide * 0.5, 5):
            yield Scenery("far-dune", x, self.sky + self.band * 0.7 - self.tall * (0.72 + 0.18 * rise))

    def scenery(self, row: int, features: int) -> Iterator[Scenery]:
        u, band, split, slot, tall, wide = self.u, self.band, self.split, self.slot, self.tall, self.wide
        ground, empty = self._foot(row) - 26 * u, split + slot * features
        roomy = band - 44 * self.scale - 34 * u > tall * 0.9
        if not roomy:
            # Behind the features the dunes lie low, so that each shows against the sky.
            for x, rise, _ in ridge(split - 10 * u, empty, wide * 0.5, row):
                yield Scenery("far-dune", x, ground - 2 * u * rise)
        elif row:
            for x, rise, which in ridge(split + wide * 0.3, self.width + wide * 0.2, wide * 0.8, row):
                yield Scenery(f"dune{which}", x, ground - band + 40 * u + tall * (1 - 0.2 * rise))
        if empty < self.width - 1:
            for x, rise, which in ridge(empty + slot * 0.15, self.width + slot * 0.1, wide * 0.42, row + 1):
                yield Scenery(f"dune{which}", x, ground + 16 * u - tall * 0.4 * rise)
        if features == 2:
            yield Scenery("bones", empty + slot * 0.55, ground + 20 * u)
        behind_stones = ground - (band - 62 * u - tall * 0.45) * (1 if row else 0.3)
        for turn, gap in enumerate((2.3, 1.5, 0.5, -0.45), row + 1):
            x = self.first + self.pitch * gap - wide * 0.06
            yield Scenery(f"dune{turn % 3}", x, behind_stones - tall * 0.2 * (turn % 2))

    def trail(self, rows: int) -> Iterator[Point]:
        u, first, pitch = self.u, self.first, self.pitch
        for row in range(rows):
            y, back = self._foot(row) - 8 * u, row % 2
            if row == 0:
                yield 2 * u, y - 14 * u
            line = [
                (first - 6 * u, y - u),
                (first + pitch * 0.6, y - 7 * u),
                (first + pitch * 1.15, y + 2 * u),
                (first + pitch * 1.68, y - 6 * u),
                (first + pitch * 2 + 14 * u, y - u),
            ]
            yield from line[::-1] if back else line
            if row == rows - 1:
                yield from ((10 * u, y + 6 * u), (16 * u, self.height - 10 * u), (first + 6 * u, self.height - 7 * u))
            else:
                yield 9 * u if back else self.split - 20 * u, y + self.band * 0.17
                yield 8 * u if back else self.split - 17 * u, y + self.band * 0.7

    def stones(self, row: int, span: Span) -> list[Stone]:
        y, days = self._foot(row) - 8 * self.u, span.days[::-1] if row % 2 else span.days
        return [
            Stone(day, span.thirst, self.first + self.pitch * at, y - (12, 9, 12)[at] * self.u)
            for at, day in enumerate(days)
        ]

    def sights(self, row: int, span: Span) -> Iterator[Sight]:
        u, y = self.u, self._foot(row) - 8 * self.u
        for at, feature in enumerate(span.features):
            x = self.split + self.slot * (at + 0.5)
            gate = x - min(self.slot * 0.42, 32 * u)
            # The first leg forks from the trail, and each other from the gate before.
            if at == 0:
                start, level, sag = self.first + self.pitch * 2 + 36 * u, y - 6 * u, y - 2 * u
            else:
                start, level, sag = gate - self.slot - 8 * u, y - u, y + 7 * u
            leg = f"M{start} {level}Q{(start + gate) / 2} {sag} {gate - 8 * u} {y - u}"
            yield Sight(feature, row, x, y - 17 * u, f"{leg}q{5 * u} {-2 * u} {6 * u} {-15 * u}")


def board(plate: Plate, spans: Sequence[Span]) -> Board:
    """The trail winds down the left, a span to each bend. Each span's dotted path runs off right, so none cross."""
    u, sands = plate.u, _Sands(plate.w, plate.h, plate.u)
    radius = min(sands.sky * 0.3 + 6 * u, 20 * u)
    scenery = list(sands.horizon())
    for row, span in enumerate(spans):
        scenery += sands.scenery(row, len(span.features))
    return Board(
        scale=sands.scale,
        dune_width=sands.wide,
        dune_height=sands.tall,
        sun=(sands.first + sands.pitch * 0.56, radius * 2.1 + 2, radius),
        sky=sands.sky,
        scenery=scenery,
        trail=smooth(list(sands.trail(len(spans)))),
        rows=[Row(sands.stones(row, span), list(sands.sights(row, span))) for row, span in enumerate(spans)],
        onward=sands.first + 12 * u,
    )


def tally(plate: Plate, left: float) -> list[float]:
    """The middles of as many fives of boxes as fit between `left` and the plate's edge."""
    gap = 4 * plate.u
    step = plate.theme.tally + gap
    fives = int((plate.w - left) / (5 * step + gap))
    return [left + (i + 0.5) * step + i // 5 * gap for i in range(5 * fives)]
