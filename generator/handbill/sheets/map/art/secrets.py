"""What the GM's map adds to the players'. It comes after the lettering, so every name is in one spot on both."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from handbill.kit.geometry import Point
from handbill.sheets.map.art import signs
from handbill.sheets.map.art.chart import Chart
from handbill.sheets.map.art.surface import Stamp, around, grown, holds
from handbill.sheets.map.rolled import Map
from handbill.typeset.fonts import Fonts

_REACH = 8  # nudges: far enough to get out from under a name


class _Mark(NamedTuple):
    symbol: str
    key: str
    at: Point
    revealed: bool = False


def _marks(rolled: Map) -> Iterator[_Mark]:
    yield from (_Mark(site.kind, str(site.number), site.at, site.revealed) for site in rolled.country.sites or ())
    loners = rolled.no_mans_land.loners if rolled.no_mans_land else ()
    yield from (_Mark("loner", letter, loner.at) for letter, loner in zip("ABC", loners, strict=False))


def _ruined(stamp: Stamp, g: float) -> Stamp:
    if stamp.symbol.startswith("plain-"):
        return stamp._replace(symbol="plain-ruined")
    return stamp._replace(symbol="ruined", share=min(1, (stamp.box[2] - stamp.box[0]) / g / signs.SIZES["ruined"][0]))


def _clear_of_furniture(chart: Chart, marks: Sequence[_Mark], inset: float) -> None:
    """The cartouche goes under the map if it would hide a site, and the compass elsewhere."""
    spots = [chart.surface.point(mark.at) for mark in marks]
    # A site may be hemmed in between the compass and the frame, and the compass is easily moved.
    covered = {name: grown(box, 6 * chart.g if name == "compass" else -2) for name, box in chart.furniture.items()}
    hiding = [name for name, box in covered.items() if any(holds(box, at) for at in spots)]
    if hiding:
        chart.withdraw(hiding)
    if "compass" in hiding:
        chart.place_compass(inset, [around(*at, 34 * chart.g, 24 * chart.g) for at in spots])


def add_secrets(chart: Chart, rolled: Map, fonts: Fonts, inset: float, printable: float) -> None:
    marks, places, boxes = list(_marks(rolled)), chart.country.places, []
    if rolled.no_mans_land:
        chart.places = [(at, _ruined(stamp, chart.g) if places[at].ruined else stamp) for at, stamp in chart.places]
    _clear_of_furniture(chart, marks, inset)
    revealed = {site.at: stamp for site, stamp in zip(chart.country.revealed, chart.revealed, strict=True)}
    for symbol, _, at, is_revealed in marks:
        stamp = revealed[at] if is_revealed else chart.stand(symbol, at, signs.SITE_SIZE, _REACH)
        chart.sites += [stamp] if stamp and not is_revealed else []
        boxes.append(stamp.box if stamp else around(*chart.surface.point(at), 0, 0))
    room = chart.off_the_fold(chart.solid.inset(printable))
    for mark, box in zip(marks, boxes, strict=True):
        chart.badges.append(badge := signs.badge(fonts, mark.key, box, max(9.6, 11 * chart.g), room, chart.busy))
        room.take(badge.box)
        chart.take(badge.box)
    if rolled.no_mans_land:
        chart.letter_realms(rolled.no_mans_land)
