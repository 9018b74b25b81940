"""Things that the characters hold: a letter, a poster, a treasure map or a board of notices."""

from dataclasses import replace
from typing import Any

from handbill.kit.dice import Dice
from handbill.kit.sheet import GM, TABLE, Sheet, plain
from handbill.sheets.prop.options import Options
from handbill.sheets.prop.things import Prop


def roll(options: Options, dice: Dice) -> Prop:
    from handbill.sheets.prop.choosing import Chooser

    return Chooser(options, dice).prop()


def _as_json(prop: Prop) -> dict[str, Any]:
    return {name: value for name, value in plain(replace(prop, picture=None)).items() if value and name != "luck"}


SHEET = Sheet(
    name="prop",
    title=lambda prop: prop.title,
    summary="A sealed letter, a wanted poster, a treasure map or a board of notices, for the characters to hold.",
    example='--name "Silas Crake" --face m --reward "200 crowns" --words "For selling one bridge to three parishes."',
    credit="Set with Handbill",
    use=TABLE,
    lasting=True,
    follows=("map",),
    handed_out=False,
    list_pages={GM: 1},
    options=Options,
    roll=roll,
    as_json=_as_json,
)
