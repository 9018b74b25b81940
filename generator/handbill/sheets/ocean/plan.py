"""What fits in the ocean's frame, and where the ship lies in her picture."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from handbill.kit.geometry import Point
from handbill.sheets.ocean.art import Berth
from handbill.sheets.ocean.rules import Ocean
from handbill.typeset.plate import Plate

__all__ = ["branch_height", "faces_for", "names_overleaf", "port", "score_width", "seascape"]

# The widest names that go two abreast, in layout points.
NAME_TWO_ABREAST, GUIDE_TWO_ABREAST = 98, 138


class Port(NamedTuple):
    """In real points, as is the seascape."""

    label_top: float
    boxes: list[Point]
    box_size: float


class Seascape(NamedTuple):
    ship_scale: float
    weather_scale: float  # which shrinks less, so that waves and clouds stay legible
    busy: bool  # whether there is room for waves behind the ship
    water: float
    horizon: float
    stern: float
    sun: Point


def _two_abreast(ruler: Plate, party: Sequence[str]) -> bool:
    return ruler.widest(party) <= NAME_TWO_ABREAST * ruler.u


def score_width(ruler: Plate, party: Sequence[str]) -> int:
    """The least for a name and its three boxes."""
    return 195 if _two_abreast(ruler, party) else 300


def names_overleaf(ruler: Plate, data: Ocean, small: bool, wide: bool) -> bool:
    """Whether the party and the guides take more lines than the frame can hold."""
    party_abreast = 2 if _two_abreast(ruler, data.party) else 1
    guides_abreast = 2 if ruler.widest(data.guides, "caps") <= GUIDE_TWO_ABREAST * ruler.u else 1
    return small or len(data.party) / party_abreast + len(data.guides) / guides_abreast > (6 if wide else 12)


def branch_height(squares: int, page_height: float, small: bool, wide: bool) -> float:
    """The last square is a quarter deeper than the rest, and the track above must keep some room."""
    return min((squares + 0.25) * (38 if small else 34 if wide else 42), page_height - 175)


def faces_for(faces: Mapping[str, Sequence[int]], results: Iterable[str]) -> list[int]:
    """The faces of the d6 that bring any of these results, in order."""
    return sorted(face for result in results for face in faces.get(result, ()))


def port(p: Plate, berth: Berth, quiet_days: int) -> Port:
    """A box for each quiet day, three to a row, under their label."""
    rows, across = (quiet_days + 2) // 3, min(quiet_days, 3)
    middle = berth.y + berth.h / 2 - (rows - 1) * 6 * p.u
    size = p.theme.check if quiet_days < 3 else p.theme.tally
    boxes = [
        (berth.x + berth.w / 2 + (day % 3 - (across - 1) / 2) * (size + 2), middle + 12 * p.u + day // 3 * (size + 2))
        for day in range(quiet_days)
    ]
    return Port(middle - 22 * p.u, boxes, size)


def seascape(width: float, height: float) -> Seascape:
    """The ship is as large as fits. Of any spare height, some goes to the sea and the rest to the sky."""
    ship = min(width / 430, height / 296)
    weather = max(ship, min(0.75, height / 170))
    water = height - 30 * ship - min(50 * ship, (height - 296 * ship) * 0.3)
    return Seascape(
        ship_scale=ship,
        weather_scale=weather,
        busy=ship > 0.75,
        water=water,
        horizon=water - 34 * ship,
        stern=(width - 400 * ship) / 2 + 6 * ship,
        sun=(44 * weather + width * 0.02, 44 * weather),
    )
