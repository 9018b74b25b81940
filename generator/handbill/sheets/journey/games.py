"""The travel game for each wild terrain, set up for the days that a journey spends in it."""

from collections.abc import Sequence
from importlib import import_module
from typing import Any

from handbill.kit.dice import Dice
from handbill.kit.options import Number
from handbill.kit.sheet import Sheet
from handbill.sheets.journey.trip import Game, Leg

MOST_GAMES = 5  # one each for forest, wasteland, marsh, chain and sea


def sheet_called(name: str) -> Sheet[Any, Any]:
    sheet: Sheet[Any, Any] = import_module(f"handbill.sheets.{name}.rules").SHEET
    return sheet


def game_for(leg: Leg, climate: str, frozen: bool) -> str:
    """Nothing for a road, open country or a lake."""
    cold = frozen or climate[0] == "E" or (climate[0] == "D" and climate[2] in "cd")
    games = {
        "forest": "jungle" if climate[0] == "A" else "forest",
        "wasteland": "tundra" if cold else "desert",
        "marsh": "swamp",
        "chain": "mountain",
        "sea": "ocean",
    }
    return "" if leg.way == "road" else games.get(leg.ground, "")


def set_up(name: str, days: Sequence[int], party: Sequence[str], dice: Dice) -> Game:
    sheet = sheet_called(name)
    kinds = {option.name: option.kind for option in sheet.options.declared()}
    given: dict[str, object] = {"party": party}
    if isinstance(length := kinds.get("days"), Number):
        given["days"] = min(len(days), length.high)
    rolled = sheet.roll(sheet.options.read(given), dice)
    return Game(name, sheet.title_of(rolled), tuple(days), rolled)
