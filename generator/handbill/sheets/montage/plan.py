"""How a journey's legs are shared out across the page, and where things stand on its road and its tower."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from handbill.sheets.montage.rules import Montage
from handbill.typeset.plate import Plate

__all__ = ["gm_legs", "road", "roadside", "tower"]

# In layout points, as the players' layout sets them.
_NAMES, _LONG_NAMES = 76, 110  # the column of travellers
_GAP = 5  # before each banner
_BANNER_PAD = 8
_WIDEST_PITCH = 90  # a word that needs more than this shrinks instead
_STRETCH = 104  # a stretch's height, with no travellers, and one line for each leg's name
_LINE, _FURTHER_LINE = 18, 10  # a traveller's height, and what each further line of any name adds


class Road(NamedTuple):
    lead: float  # the width of the travellers' names
    gap: float
    stretches: int
    height: float  # about the least that they take together


class GmLegs(NamedTuple):
    columns: int
    roomy: bool
    view_width: float


class Roadside(NamedTuple):
    ground: float
    horizon: float | None  # the foot of the far country, if there is sky for it
    views: list[float]  # the left edge of each
    view_scale: float
    walkers: list[float]
    walker_scale: float


class Tower(NamedTuple):
    left: float
    width: float
    crown: float  # the height left for the dragon
    band: float  # the height of a caption
    storey: float
    sills: list[float]  # the top of each caption, from the ground up
    ladder: float  # its middle
    rung_pitch: float
    beside: float  # the width for scenery on each side, or 0 if there is too little


def _widest_word(ruler: Plate, names: Iterable[str], size: str) -> float:
    return ruler.widest((word for name in names for word in name.split()), "text", size) / ruler.u


def _further_lines(ruler: Plate, words: str, width: float, size: str) -> int:
    if not words:
        return 0
    lines = ruler.height_of(words, width * ruler.u, "text", size) / ruler.height_of("x", math.inf, "text", size)
    return round(lines) - 1


def _road(ruler: Plate, journey: Montage, width: float, lead: float) -> Road:
    """The fewest stretches of road, `width` wide, whose banners hold their rings and their names' longest word."""
    word = _widest_word(ruler, (leg.name for leg in journey.legs), "table")
    least = max(40 + 14 * journey.rounds, min(_GAP + _BANNER_PAD + word + 1, _WIDEST_PITCH))
    stretches = math.ceil(len(journey.legs) / max((width - lead) // least, 1))

    pitch = max((width - lead) / math.ceil(len(journey.legs) / stretches), least)
    heads = max(_further_lines(ruler, leg.name, pitch - _GAP - _BANNER_PAD, "table") for leg in journey.legs)
    names = sum(_further_lines(ruler, name, lead, "body") for name in journey.party)
    each = _STRETCH + len(journey.party) * _LINE + (heads + names) * _FURTHER_LINE
    return Road(lead, _GAP, stretches, stretches * each)


def road(ruler: Plate, journey: Montage, width: float) -> Road:
    """Long names get a wider column, unless that costs a stretch of road and they can wrap instead."""
    usual = _road(ruler, journey, width, _NAMES)
    if ruler.widest(journey.party) / ruler.u <= _NAMES:
        return usual
    wider = _road(ruler, journey, width, _LONG_NAMES)
    wraps = _widest_word(ruler, journey.party, "body") <= _NAMES
    return usual if wraps and usual.stretches < wider.stretches and usual.height < wider.height else wider


def gm_legs(count: int, width: float, small: bool, wide: bool) -> GmLegs:
    few = count <= 4 and not small
    if width > 500 and count > (1 if wide else 6):
        return GmLegs(columns=2, roomy=False, view_width=84 if few else 62)
    return GmLegs(columns=1, roomy=few, view_width=104 if few else 76)


def roadside(width: float, height: float, u: float, legs: int, lead: float, gap: float) -> Roadside:
    """Travellers take the first `lead` of the width. Views, drawn 80 wide and about 72 high, share the rest."""
    ground, start = height - 7 * u, lead * u
    pitch = (width - start) / max(legs, 1)
    scale, walker_scale = min(pitch / 82, (ground - 1) / 74, 1.7 * u), min(1.05 * u, ground / 42)
    sky = ground - 72 * scale
    middles = (start + (at + 0.5) * pitch + gap * u / 2 for at in range(legs))
    return Roadside(
        ground=ground,
        horizon=sky if lead and sky > 30 * u else None,
        views=[min(middle - 40 * scale, width - 80 * scale - 0.5) for middle in middles],
        view_scale=scale,
        walkers=[start - (13 + 23 * at) * walker_scale for at in range(min(int(start / 23 / walker_scale), 5))],
        walker_scale=walker_scale,
    )


def tower(width: float, height: float, u: float, threats: int) -> Tower:
    """The last threat is on the roof, and each of the others has a storey."""
    wide = min(width - 30 * u, height * 0.33)
    left, crown, band = (width - wide + 28 * u) / 2, min(wide * 0.84, height * 0.18), 33 * u
    storey = (height - 1 - crown - band - 6 * u) / (threats - 1)
    spare = left - 30 * u
    return Tower(
        left=left,
        width=wide,
        crown=crown,
        band=band,
        storey=storey,
        sills=[height - 1 - at * storey - band for at in range(threats)],
        ladder=left - 15 * u,
        rung_pitch=storey / round(storey / 13 / u),
        beside=spare if spare > 50 * u else 0,
    )
