"""The hex key: what is in each hex of a seed's map, and what is met there."""

from typing import Any

from handbill.kit.dice import Dice
from handbill.kit.editable import AS_BUILT_IN, WORDS, Editable
from handbill.kit.sheet import GM, WILDS, Sheet, plain
from handbill.sheets.hexes.key import Key
from handbill.sheets.hexes.options import Options
from handbill.sheets.hexes.tables import ENCOUNTERS, FINDS


def roll(options: Options, dice: Dice) -> Key:
    from handbill.sheets.hexes.rolling import key_of  # it needs numpy, which --help must not wait for

    return key_of(options, dice)


def _as_json(key: Key) -> dict[str, Any]:
    data: dict[str, Any] = plain(key)
    for line in data.get("creatures", ()):
        line["line"] = f"{line['name']} ({line['number']}): {line.pop('figures')}"
    return data


SHEET = Sheet(
    name="hexes",
    title=lambda key: "Hex Key" if key.hexes else "Hex Log",
    summary="A key to each hex of a seed’s map, with finds, encounters and creatures, and a log for the players.",
    example="--seed winter --sea west --level 3 --stats ascending",
    credit="Set with Handbill",
    use=WILDS,
    lasting=True,
    follows=("map",),
    list_pages={GM: 6},
    options=Options,
    roll=roll,
    as_json=_as_json,
    editable=(
        Editable(
            FINDS,
            "*.*",
            note="{place} and {site} are the nearest, {treasure} is a sum, and {wolf} is some of that creature.",
        ),
        Editable(ENCOUNTERS, "encounters.*", {"Creature": AS_BUILT_IN, "Doing": WORDS, "Sign": WORDS}),
    ),
)
