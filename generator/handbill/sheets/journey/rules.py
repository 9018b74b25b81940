"""A journey across a seed's map, as one pack: the route, its days and their weather, and the games for its wilds."""

import re
from typing import Any

from handbill.kit.dice import Dice
from handbill.kit.editable import Editable
from handbill.kit.sheet import GM, PLAYERS, WILDS, Enclosure, Sheet, plain
from handbill.sheets.journey.games import MOST_GAMES, sheet_called
from handbill.sheets.journey.options import Options
from handbill.sheets.journey.trip import Journey
from handbill.sheets.map.geojson import as_geojson
from handbill.sheets.weather.almanac import WEATHER_TABLES


def roll(options: Options, dice: Dice) -> Journey:
    from handbill.sheets.journey.rolling import plan  # it needs numpy, which --help must not wait for

    return plan(options, dice)


def _title(journey: Journey) -> str:
    goal = re.sub("^The ", "the ", journey.goal)
    return f"{journey.start} to {goal}" if journey.days else f"At {goal}"


def _as_json(journey: Journey) -> dict[str, Any]:
    """Points are counted from the south-west, as in the map's own GeoJSON."""
    height = journey.map.known.height

    def turned(point: list[float]) -> list[float]:
        return [point[0], round(height - point[1], 3)]

    data: dict[str, Any] = plain(journey)
    return data | {
        "ends": [*map(turned, data["ends"])],
        "legs": [leg | {"line": [*map(turned, leg["line"])]} for leg in data["legs"]],
        "days": [day | {"camp": turned(day["camp"])} for day in data["days"]],
        "map": as_geojson(journey.map),
    }


SHEET = Sheet(
    name="journey",
    title=_title,
    summary="A trip across a seed’s map as one pack: the route, its days and weather, and a game for each wilderness.",
    example="--seed a --from Swancombe --to Penbury --off-road --beast mule --month October",
    credit="After mechanics by Aeons & Augauries and the Kimatarthi campaign",
    use=WILDS,
    lasting=True,
    follows=("map", "weather"),
    spreads=True,
    list_pages=dict.fromkeys((PLAYERS, GM), 1 + MOST_GAMES),
    options=Options,
    roll=roll,
    enclosures=lambda journey: [Enclosure(sheet_called(game.sheet), game.rolled) for game in journey.games],
    gm_only=lambda journey: journey.hidden or "",
    as_json=_as_json,
    editable=(Editable(WEATHER_TABLES, "effects.*", exact=True), Editable(WEATHER_TABLES, "sights.*")),
)
