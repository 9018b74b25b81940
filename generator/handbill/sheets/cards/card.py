"""A card, whichever deck it is from."""

from dataclasses import dataclass

from handbill.inputs.formats.blocks import Cell
from handbill.shared_rules.pictograms import Pictogram

PERKS, SPEECH, STACK, GEAR, OWN = "perks", "speech", "dice-stack", "gear", "own"
SCENES = ("rays", "hills", "town", "night", "shore", "vault")
PICTURE = Pictogram("ferret", "hound", "compass rose")


@dataclass(frozen=True)
class Card:
    kind: str  # its deck, which gives it its frame
    deck: str
    number: int
    name: str
    text: tuple[Cell, ...] = ()
    pictogram: str = ""
    scene: str = "rays"
    hatching: str = ""  # for a piece of gear, whose `pictogram` is one of the gear's drawings
    spot: str = ""  # the die that starts a stack on it
    example: str = ""
    meaning: str = ""  # of the example
    lines: tuple[str, ...] = ()
    tally: str = ""
    boxes: int = 0
    holder: str = ""
    roll: str = ""  # its place in the user's table
    back: str = ""  # words for its back, in place of its deck's name
