"""The regional map: a country made by dropping dice, with its roads, names and gazetteer."""

from handbill.kit.dice import Dice
from handbill.kit.editable import Editable
from handbill.kit.sheet import GM, WILDS, Sheet
from handbill.sheets.map.geojson import as_geojson
from handbill.sheets.map.options import Options
from handbill.sheets.map.rolled import Map
from handbill.world.tables import GAZETTEER, SITES


def roll(options: Options, dice: Dice) -> Map:
    from handbill.sheets.map.rolling import roll_map  # it needs numpy, which --help must not wait for

    return roll_map(options, dice)


SHEET = Sheet(
    name="map",
    prints_seeds=lambda rolled: bool(rolled.glimpses),
    title=lambda rolled: "Maps to Choose From" if rolled.glimpses else rolled.country.name,
    summary="A regional map rolled with dice, with a gazetteer and secret sites for the GM.",
    example="--seed winter --sea west --flavour norse --grid hex",
    credit="After a mechanic by the Aeons & Augauries blog",
    use=WILDS,
    lasting=True,
    spreads=True,
    list_pages={GM: 1},
    options=Options,
    roll=roll,
    as_json=as_geojson,
    editable=(
        Editable(GAZETTEER, "trades.*"),
        Editable(
            GAZETTEER,
            "hooks.*",
            note="{near} is what the place stands by, and {other} is the nearest settlement.",
        ),
        Editable(GAZETTEER, "rumours.*", note="A who and a what make a hook when the others run out."),
        Editable(SITES, "sights|twists.*"),
        Editable(SITES, "no_mans_land.loners"),
        Editable(SITES, "no_mans_land.encounters", exact=True, note="{first} and {second} are the realms."),
    ),
)
