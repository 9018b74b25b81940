"""The map as GeoJSON, in map units from the south-west corner, so that north is up in any viewer."""

from collections.abc import Sequence
from typing import Any

from handbill.kit.geometry import Point
from handbill.kit.sheet import plain
from handbill.sheets.map.rolled import Map
from handbill.world.country import Area, Country, Polygon

Json = dict[str, Any]


class _Features:
    def __init__(self, country: Country) -> None:
        self.height = country.height

    def position(self, point: Point) -> list[float]:
        return [point[0], round(self.height - point[1], 3)]

    def line(self, points: Sequence[Point]) -> list[list[float]]:
        return [self.position(point) for point in points]

    def rings(self, polygon: Polygon) -> list[list[list[float]]]:
        return [self.line([ring[0], *reversed(ring)]) for ring in polygon]

    def feature(self, shape: str, parts: Sequence[object], kind: str, **properties: object) -> Json:
        many = len(parts) > 1
        geometry = {"type": f"Multi{shape}" if many else shape, "coordinates": parts if many else parts[0]}
        stated = {key: value for key, value in properties.items() if value not in (None, "")}
        return {"type": "Feature", "properties": {"kind": kind, **stated}, "geometry": geometry}

    def area(self, area: Area) -> Json:
        rings = [self.rings(polygon) for polygon in area.polygons]
        return self.feature("Polygon", rings, area.kind, name=area.name, character=area.character)

    def point(self, at: Point, kind: str, **properties: object) -> Json:
        return self.feature("Point", [self.position(at)], kind, **properties)


def as_geojson(rolled: Map) -> Json:
    if rolled.glimpses:
        return {"maps": [{"seed": glimpse.seed, "name": glimpse.country.name} for glimpse in rolled.glimpses]}
    country, belt = rolled.country, rolled.no_mans_land
    make = _Features(country)
    features = [make.area(area) for area in country.areas if area.kind != "marsh"]
    for chain in country.chains:
        parts = [make.line(part) for part in chain.parts]
        features.append(make.feature("LineString", parts, "chain", name=chain.name, passes=make.line(chain.passes)))
    for river in country.rivers:
        about = {"name": river.name, "rank": river.rank, "tributary": river.tributary}
        features.append(make.feature("LineString", [make.line(river.line)], "river", **about))
    features += [make.feature("LineString", [make.line(r.line)], "road", highway=r.highway) for r in country.roads]
    features += [make.point(p.at, p.kind, name=p.name, ruined=p.ruined or None) for p in country.places]
    features += [make.point(marker.at, marker.kind, name=marker.name) for marker in country.markers]
    for s in country.revealed if country.sites is None else country.sites:
        about = {"name": s.name, "number": s.number or None, "site": s.kind, "note": s.note}
        features.append(make.point(s.at, "site", **about, revealed=s.revealed or None))
    secrets = (
        {key: plain(getattr(rolled, key)) for key in ("gazetteer", "travel", "tally", "log")} if rolled.whole else {}
    )
    for entry in secrets.get("gazetteer", ()):
        entry["at"] = make.position(entry["at"])
    if belt:
        secrets["no_mans_land"] = plain(belt) | {
            "edges": [make.line(edge) for edge in belt.edges],
            "loners": [{"at": make.position(loner.at), "note": loner.note} for loner in belt.loners],
        }
    return {
        "type": "FeatureCollection",
        "name": country.name,
        "bbox": [0, 0, country.width, country.height],
        "unit": str(rolled.look.unit),
        "features": features,
        "marshes": [make.area(area) for area in country.areas_of("marsh")],
        "bridges": make.line([bridge.at for bridge in country.bridges]),
        **secrets,
    }
