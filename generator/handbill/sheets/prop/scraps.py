"""The part of a country that a treasure map shows. It holds no site but its own."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from handbill.kit.geometry import Point, lines
from handbill.sheets.prop.things import Patch, Points, Scrap
from handbill.world.country import Country, Site

_NARROWEST, _SHAPE = 3.6, 1.1  # units across, and its height to its width
_EDGE = 0.22  # the share at each side that the cross and the start keep out of, since it may be torn away
_BEYOND = 0.6  # units kept round it, so that no cut edge shows
_FAR = 1000


def _corner(ends: tuple[float, float], shown: float, whole: float) -> float:
    """Within the map's frame, as far as that leaves both ends clear of the edge."""
    within = max(0, min(whole - shown, (ends[0] + ends[1] - shown) / 2))
    return max(max(ends) - shown * (1 - _EDGE), min(min(ends) - shown * _EDGE, within))


def scrap_of(country: Country, site: Site) -> Scrap:
    places = sorted(country.places, key=lambda place: lines.distance(place.at, site.at))
    (x, y), (from_x, from_y) = site.at, places[0].at if places else site.at
    wide = max(_NARROWEST, max(abs(x - from_x), abs(y - from_y) / _SHAPE) / (1 - 2 * _EDGE))
    tall = wide * _SHAPE
    left, top = _corner((x, from_x), wide, country.width), _corner((y, from_y), tall, country.height)

    def held(point: Point) -> Point:
        across, down = point[0] - left, point[1] - top
        return round(max(-_BEYOND, min(wide + _BEYOND, across)), 2), round(max(-_BEYOND, min(tall + _BEYOND, down)), 2)

    def is_shown(point: Point) -> bool:
        return -_BEYOND < point[0] - left < wide + _BEYOND and -_BEYOND < point[1] - top < tall + _BEYOND

    def run_on(value: float, side: float) -> float:
        """The frame is no shore, so what meets it carries on."""
        return -_FAR if value < 0.01 else _FAR if value > side - 0.01 else value

    def ring(points: lines.Line) -> Points:
        moved = (held((run_on(a, country.width), run_on(b, country.height))) for a, b in points)
        kept = [point for point, _ in groupby(moved)]
        kept = kept[:-1] if kept[0] == kept[-1] else kept  # else a corner there would be taken for part of a side
        trios = zip([*kept[-1:], *kept], kept, [*kept[1:], *kept[:1]], strict=False)
        return tuple(b for a, b, c in trios if not (a[0] == b[0] == c[0] or a[1] == b[1] == c[1]))

    def stretches(some: Iterable[lines.Line]) -> tuple[Points, ...]:
        runs = (run for line in some for run in lines.runs(lines.resampled(line, 0.06), is_shown))
        return tuple(tuple(map(held, run)) for run in runs if len(run) > 1)

    def patches() -> Iterator[Patch]:
        for area in country.areas_of("sea", "lake", "forest", "marsh", "wasteland"):
            for outline, *holes in (map(ring, polygon) for polygon in area.polygons):
                if len(outline) > 2:
                    yield Patch(area.kind, area.character, (outline, *(hole for hole in holes if len(hole) > 2)))

    return Scrap(
        size=(round(wide, 2), round(tall, 2)),
        patches=tuple(patches()),
        rivers=stretches(river.line for river in country.rivers),
        roads=stretches(road.line for road in country.roads),
        crests=stretches(line for chain in country.chains for line in (*(chain.crests or chain.parts), *chain.spurs)),
        places=tuple((place.kind, held(place.at)) for place in places if is_shown(place.at)),
        start=places[0].name if places else "",
        cross=held(site.at),
    )
