"""How the GM's pages are arranged: the gazetteer, the picture over it, and a page of maps to choose from."""

from collections.abc import Sequence
from typing import NamedTuple

from handbill.sheets.map.rolled import Map

__all__ = ["browsing", "gazetteer", "prospect"]

_A_PLACE = 1.4  # the room that a place's entry takes, in sites' entries
_UNSEEN = ("wreck", "reef", "lair")  # sites that cannot stand beside a path
_SIGN_RISE = {"city": 14, "town": 10, "village": 6.5, "fort": 10}  # from the ground to a sign's middle
_COPSE = ((-2.5, 5), (3, 4), (0, 0))  # across and up, from back to front


class Gazetteer(NamedTuple):
    sites_overleaf: bool
    place_size: str
    site_size: str
    place_kinds: list[str]  # for the pictures
    site_kinds: list[str]


class Browsing(NamedTuple):
    columns: int
    map_height: float


class Glyph(NamedTuple):
    symbol: str
    x: float
    y: float


class Stop(NamedTuple):
    """A sign by the road, and the trees between it and the next."""

    kind: str
    x: float
    y: float
    size: float
    trees: list[Glyph]


class Prospect(NamedTuple):
    scale: float
    ground: float
    step: float  # from one stop to the next
    hills: list[Glyph]
    stops: list[Stop]


def gazetteer(rolled: Map, page_width: float) -> Gazetteer:
    """On a small page the sites would run over, so they start the next, and each page has its picture."""
    places, sites, belt = rolled.gazetteer or (), rolled.country.sites or (), rolled.no_mans_land
    load = len(places) * _A_PLACE + len(sites)
    overleaf = page_width < 500 and load > 29 and len(places) <= 15 and len(sites) <= 22 and not belt
    roomy = load < 36 and len(places) <= 11 if overleaf else load < 26 and page_width > 500 and not belt
    site_kinds = list(dict.fromkeys(site.kind for site in sites if site.kind not in _UNSEEN))
    return Gazetteer(
        sites_overleaf=overleaf,
        place_size="body" if roomy else "table",
        site_size="body" if roomy or overleaf else "table",
        place_kinds=[place.kind for place in places if not place.ruined] or site_kinds,
        site_kinds=site_kinds,
    )


def browsing(count: int, height_to_width: float, page_width: float, page_height: float, gap: float) -> Browsing:
    """A grid that is about square, of maps that are neither too narrow to judge nor taller than the page."""
    columns = min(count, 2 if count <= 4 else 3 if count <= 9 else 4, int(page_width / 125) or 1)
    width = min((page_width + gap) / columns - gap, (page_height - 150) / height_to_width)
    return Browsing(columns, width * height_to_width)


def prospect(width: float, height: float, u: float, kinds: Sequence[str], road: bool) -> Prospect:
    """As many of the signs as fit, in real points. The first, which is the greatest, stands in the middle."""
    k = min((height - 4 * u) / 40, 2.3 * u)
    ground = (height + 40 * k) / 2 - 2 * u - 3 * k
    shown = kinds[: max(1, int(width / k / 38))]
    step, stops = width / len(shown), []
    for number, kind in enumerate([*reversed(shown[1::2]), *shown[::2]], 1):
        x, tree = step * (number - 0.5), "oak" if road and number % 3 else "pine"
        trees = [
            Glyph(f"{tree}{(number + at) % 3}", x + step / 2 + across * k, ground - (up + 1) * k)
            for at, (across, up) in enumerate(_COPSE, 1)
            if number < len(shown)
        ]
        size = k * (1.15 if kind in ("city", "town") else 1.3)
        stops.append(Stop(kind, x, ground - _SIGN_RISE.get(kind, 9) * k, size, trees))
    return Prospect(k, ground, step, _hills(width, ground, k, road), stops)


def _hills(width: float, ground: float, k: float, road: bool) -> list[Glyph]:
    peaks = (1, 2, 4) if road else (1, 2, 4, 5)  # of every seven
    gaps = max(1, int((width - 40 * k) / (19 * k)))
    return [
        Glyph(
            f"{'peak' if at % 7 in peaks else 'hill'}{at % 3}",
            x=20 * k + (width - 40 * k) * at / gaps,
            y=ground - (13 + at % 2 * 2) * k,
        )
        for at in range(gaps + 1)
    ]
