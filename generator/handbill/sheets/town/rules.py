"""A settlement's plan, people and trouble: a place of the map, or one that stands alone."""

from typing import Any

from handbill.kit.dice import Dice
from handbill.kit.editable import WORDS, Editable
from handbill.kit.options import Choice, Kind
from handbill.kit.sheet import GM, TOWN, Sheet, plain
from handbill.sheets.town.options import Options
from handbill.sheets.town.settlement import Town
from handbill.world.towns import ROLES, STOCK, TROUBLES

_PEOPLE: dict[str, Kind] = {"Says": WORDS, "Knows": WORDS}
_RUMOURS: dict[str, Kind] = {"Text": WORDS, "Truth": Choice("", "true", "half true", "false"), "Though": WORDS}
_EXTRAS = "castle|mill|star_tower|lighthouse|warehouse|gaol|bathhouse|playhouse|counting_house|college|abbey|stables"


def roll(options: Options, dice: Dice) -> Town:
    from handbill.sheets.town.rolling import settled

    return settled(options, dice)


def _as_json(town: Town) -> dict[str, Any]:
    about = {name: getattr(town, name) for name in ("name", "kind", "people", "trade", "talk")} | {
        "form": town.look.form,
        "waters": [water.name for water in town.setting.waters],
        "roads": plain(town.setting.roads),
        "places": plain(town.spots),
    }
    told = {
        name: value for name, value in (plain(town.trouble) or {}).items() if name not in ("talk", "spots", "locator")
    }
    return about | ({"trouble": told} if told else {})


SHEET = Sheet(
    name="town",
    title=lambda town: town.name,
    summary="A bird’s-eye plan of a settlement on a seed’s map, with its people, and its trouble for the GM.",
    example="--seed winter --kind town --water estuary",
    credit="Set with Handbill",
    use=TOWN,
    lasting=True,
    follows=("map",),
    list_pages={GM: 1},
    options=Options,
    roll=roll,
    as_json=_as_json,
    editable=(
        *(
            table
            for name, file in TROUBLES.items()
            for table in (
                Editable(
                    file, "troubles.*.people", _PEOPLE, exact=True, note=f"In order: {', '.join(ROLES)}.", under=name
                ),
                Editable(file, "troubles.*.rumours", _RUMOURS, {"Though": None}, exact=True, under=name),
                Editable(file, "troubles.*.clock|street", exact=True, under=name),
            )
        ),
        Editable(STOCK, "places.*.names"),
        Editable(STOCK, f"places.{_EXTRAS}.people", _PEOPLE),
        Editable(STOCK, "street.*"),
        Editable(STOCK, "lists.*"),
    ),
)
