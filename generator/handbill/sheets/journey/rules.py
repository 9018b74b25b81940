"""A journey across a seed's map, as one pack: the route, its days and their weather, and the games for its wilds."""

import re
from dataclasses import replace
from functools import partial
from typing import Any

from handbill.kit.dice import Dice
from handbill.kit.editable import Editable
from handbill.kit.sheet import GM, PLAYERS, WILDS, Enclosure, Sheet, plain
from handbill.sheets.journey.games import MOST_GAMES, sheet_called
from handbill.sheets.journey.options import Options
from handbill.sheets.journey.trip import Boards, Journey
from handbill.sheets.map.geojson import as_geojson
from handbill.sheets.weather.almanac import WEATHER_TABLES


def roll(options: Options, dice: Dice, by_first_names: bool = True) -> Journey:
    """Rolled by the names that its ends first had, it stays the same through a rename."""
    from handbill.sheets.journey.rolling import plan  # it needs numpy, which --help must not wait for

    return plan(options, dice, by_first_names)


def _title(journey: Journey | Boards) -> str:
    if isinstance(journey, Boards):
        return "Travel Games"
    goal = re.sub("^The ", "the ", journey.goal)
    return f"{journey.start} to {goal}" if journey.days else f"At {goal}"


def _as_json(journey: Journey | Boards) -> dict[str, Any]:
    """Points are counted from the south-west, as in the map's own GeoJSON."""
    if isinstance(journey, Boards):
        return {
            "games": [
                {"sheet": game.sheet, "title": game.title, "rolled": plain(game.rolled)} for game in journey.games
            ]
        }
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
    earlier_rolls=(partial(roll, by_first_names=False),),
    unpinned_revision=2,
    enclosures=lambda journey: [Enclosure(sheet_called(game.sheet), game.rolled) for game in journey.games],
    gm_only=lambda journey: journey.hidden or "",
    remainder=lambda journey: (
        Boards(tuple(replace(game, days=()) for game in journey.games)) if journey.games else None
    ),
    as_json=_as_json,
    editable=(Editable(WEATHER_TABLES, "effects.*", exact=True), Editable(WEATHER_TABLES, "sights.*")),
)
