"""The arms and the face that go with a name, whatever the seed."""

from handbill.kit.dice import Dice
from handbill.sheets.prop.things import Arms, Face

_DIVISIONS = ("chief", "base", "bordure", "flanks", "chevron", "indented", "quarters", "bend")
_TINCTURES = ("azure", "gules", "vert", "purpure", "sable", "or")
_CHARGES = (
    *("wolf-head", "lion", "dragon", "tower", "key", "anchor", "raven", "crown", "acorn", "axe", "fish", "sun"),
    *("crossed-swords", "leaf", "clover", "seagull", "snake", "hourglass", "castle-emblem", "trident"),
)


def _dice(name: str, what: str) -> Dice:
    """What follows a comma is a title or an address, and no part of the name."""
    return Dice(" ".join(name.partition(",")[0].casefold().split()), what)


def arms_of(name: str) -> Arms:
    dice = _dice(name, "arms")
    return Arms(dice.pick(_DIVISIONS), dice.pick(_TINCTURES), dice.pick(_CHARGES))


def face_of(name: str, sex: str = "") -> Face:
    dice = _dice(name, "face")
    luck, either = dice.below(1 << 30), dice.pick("fm")
    return Face(sex or either, luck)
