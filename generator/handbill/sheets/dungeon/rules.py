"""A one-page dungeon: a secret site of the map, or one that stands alone."""

from typing import Any

from handbill.kit.dice import Dice
from handbill.kit.sheet import DUNGEON, GM, Sheet, plain
from handbill.sheets.dungeon.editing import EDITABLE
from handbill.sheets.dungeon.options import Options
from handbill.sheets.dungeon.site import Dungeon


def roll(options: Options, dice: Dice) -> Dungeon:
    from handbill.sheets.dungeon.rolling import delved

    return delved(options, dice)


def _as_json(dungeon: Dungeon) -> dict[str, Any]:
    about = {"name": dungeon.name, "kind": dungeon.kind, "feet": dungeon.feet, "levels": plain(dungeon.levels)}
    if not (key := dungeon.key):
        return about
    told = {
        name: plain(getattr(key, name))
        for name in ("hook", "was", "now", "beyond", "beings", "wandering", "clock", "entrances")
    }
    return (
        about
        | told
        | {
            "rooms": [{"number": room.number, "name": room.name, "text": room.text} for room in key.rooms],
            "passages": [
                {"from": one.rooms[0], "to": one.rooms[1], "kind": one.kind, "key": one.key} for one in key.passages
            ],
        }
    )


SHEET = Sheet(
    name="dungeon",
    title=lambda dungeon: dungeon.name,
    summary="A secret site of a seed’s map as a one-page dungeon, with a plan for the players to find.",
    example="--seed winter --site 3 --level 2",
    credit="Set with Handbill",
    use=DUNGEON,
    lasting=True,
    handed_out=False,
    follows=("map", "locks", "time"),
    list_pages={GM: 0},
    options=Options,
    roll=roll,
    as_json=_as_json,
    editable=EDITABLE,
    picture_writers={"uvtt": "handbill.sheets.dungeon.uvtt"},
)
