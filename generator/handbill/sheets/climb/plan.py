"""Where things stand on the mountain's board, and how the GM's notes are shared between pages."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from handbill.kit.geometry import Point
from handbill.sheets.climb.rules import Climb, Hour
from handbill.typeset.plate import Plate

__all__ = ["flags", "gm_pages", "odds_columns", "scene"]

_MOST_BESIDE_NOTES = 12  # hours that leave room for the notes on a small page
_OWN_COLUMNS = 5


class Scene(NamedTuple):
    top: float  # of the peak
    foot: float
    pine_height: float
    far_peaks: float | None  # the height that they stand at, if the sky has room for them under its words
    birds: Point
    cloud: Point


class Picture(NamedTuple):
    event: int  # its number on 2d6
    x: float
    y: float
    side: float


class Flag(NamedTuple):
    number: int
    x: float
    y: float
    box: float  # the side of its tick box
    picture: Picture | None


class GmPages(NamedTuple):
    notes_first: bool  # under the board, if the hours are overleaf
    pictures_in_table: bool


class OddsColumn(NamedTuple):
    events: str
    chance: Fraction


def scene(width: float, height: float, u: float, climb: Climb) -> Scene:
    """The GM's board has fewer words in its sky, and needs headroom for pictures over the flags."""
    keyed = bool(climb.ascent)
    top, foot = max((40 if keyed else 30) * u, height - width * 1.1), height - 2
    tall = foot - top
    least_height, horizon = (270, 0.62) if keyed else (350, 0.5)
    return Scene(
        top=top,
        foot=foot,
        pine_height=min(max(height * 0.052, 13 * u), 23 * u),
        far_peaks=foot - tall * horizon if height > least_height * u else None,
        birds=(width * 0.46, top + tall * 0.02 - 22 * u) if keyed else (width * 0.555, top + tall * 0.02),
        cloud=(width * 0.835, top + tall * 0.1),
    )


def flags(plate: Plate, stages: Sequence[Point], ascent: Sequence[Hour] | None) -> list[Flag]:
    """From the top down, so that each is drawn over the one behind it."""
    u, pitch = plate.u, plate.w * 0.7 / len(stages)
    box, side = max(plate.theme.tally, min(14 * u, pitch * 0.46)), min(34 * u, pitch * 0.9)
    placed = []
    for at, (x, y) in enumerate(stages):
        picture = None
        if ascent and (event := ascent[at].event):
            picture = Picture(event.number, max(side / 2, x - side * 0.55), y - box - 20 * u - side / 2, side)
        placed.append(Flag(at + 1, x, y, box, picture))
    return placed[::-1]


def gm_pages(hours: int, small: bool, wide: bool) -> GmPages:
    """On small paper the mountain, with its pictures, is on another page. The table repeats them if it has room."""
    full = wide or hours > _MOST_BESIDE_NOTES
    return GmPages(notes_first=full, pictures_in_table=small and not full)


def odds_columns(chances: Sequence[Fraction]) -> list[OddsColumn]:
    """The chance of no event, of one, and so on. The highest counts share a column."""
    columns = [OddsColumn(str(count or "none"), chance) for count, chance in enumerate(chances[:_OWN_COLUMNS])]
    if more := sum(chances[_OWN_COLUMNS:], Fraction(0)):
        columns.append(OddsColumn(f"{_OWN_COLUMNS}+", more))
    return columns
