"""What lies round a place on the map, and on which side."""

from collections.abc import Iterator, Sequence

from handbill.kit.geometry import Point, lines
from handbill.sheets.town.settlement import Land, Road, Setting, Water
from handbill.world.country import Country, Place, River
from handbill.world.nearby import how_far
from handbill.world.options import LandOptions
from handbill.world.roads import ways_by_road
from handbill.world.surroundings import Neighbour, Surroundings

_THROUGH, _REACH, _LEAVING = 0.4, 0.9, 0.45  # units


def _nearest(at: Point, some: Sequence[Sequence[Point]]) -> Point:
    return min((point for line in some for point in line), key=lambda point: lines.distance(at, point))


def _side(at: Point, other: Point) -> Point:
    return lines.settled(lines.towards(at, other)) if at != other else (1.0, 0.0)


def _river(at: Point, river: River) -> Water:
    line = lines.resampled(river.line, 0.1)
    nearest = line.index(_nearest(at, [line]))
    ends = (line[max(0, min(len(line) - 1, nearest + round(way * _REACH * 10)))] for way in (1, -1))
    is_close = lines.distance(at, line[nearest]) < _THROUGH
    return Water(river.rank, river.name, _side(at, line[nearest]), tuple(_side(at, end) for end in ends), is_close)


def _seen(at: Point, one: Neighbour, country: Country) -> Water | Land:
    if one.setting == "river":
        return _river(at, next(river for river in country.rivers if river.name == one.name))
    if one.setting == "mountains":
        parts = (part for chain in country.chains if chain.name == one.name for part in chain.parts)
        return Land(one.setting, one.name, _side(at, _nearest(at, [lines.resampled(part, 0.3) for part in parts])))
    areas = country.areas_of(one.setting)
    areas = [area for area in areas if area.name == one.name] or areas
    edges = [_nearest(at, [ring for polygon in area.polygons for ring in polygon]) for area in areas]
    area, edge = min(zip(areas, edges, strict=True), key=lambda pair: lines.distance(at, pair[1]))
    if one.setting in ("sea", "lake"):
        return Water(one.setting, one.name, _side(at, edge))
    return Land(
        one.setting, one.name if one.name == area.name else "", _side(at, edge), one.how == "in", area.character
    )


def _roads(place: Place, country: Country, options: LandOptions) -> Iterator[Road]:
    """Each says the nearest place that it is the best way to, or failing that the nearest to its far end."""
    ways = ways_by_road(country.roads, place.at)
    others = [other for other in country.places if other.at in ways and other.id != place.id]
    for number, road in enumerate(country.roads):
        if others and place.at in (road.line[0], road.line[-1]):
            line = road.line if road.line[0] == place.at else road.line[::-1]
            rest = [one for at, one in enumerate(country.roads) if at != number]
            onward = ways_by_road(rest, line[-1])
            far, name = min(((onward[one.at][0], one.name) for one in others if one.at in onward), default=(0, ""))
            ((along, _),) = lines.stations(line, [min(_LEAVING, road.line.long)])
            yield from [Road(name, how_far(far + road.line.long, options), _side(place.at, along))] * bool(name)


def setting_of(place: Place, country: Country, options: LandOptions) -> Setting:
    seen = [_seen(place.at, one, country) for one in dict.fromkeys(Surroundings(country).of(place.at))]
    waters, lands = [one for one in seen if isinstance(one, Water)], [one for one in seen if isinstance(one, Land)]
    return Setting(tuple(waters), tuple(lands), tuple(_roads(place, country, options)))
