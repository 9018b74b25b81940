"""Beasts of burden, by a nineteenth-century army's figures: miles and pounds, each from its least to its most."""

from fractions import Fraction
from typing import NamedTuple

from handbill.kit.options import Choice

KM_IN_A_MILE = Fraction(1609344, 10**6)
KG_IN_A_POUND = Fraction(45359237, 10**8)
OFF_ROAD = 2  # times as long as by road, as the map's gazetteer has it


class Beast(NamedTuple):
    mph: Fraction
    pack: tuple[int, int]
    draught: tuple[int, int]
    daily: tuple[int, int]


BEASTS = {
    "camel": Beast(Fraction("2.5"), (300, 600), (1000, 1000), (20, 20)),
    "elephant": Beast(Fraction("3.5"), (800, 1200), (8000, 8000), (15, 20)),
    "horse": Beast(Fraction(4), (250, 400), (350, 350), (15, 16)),
    "human": Beast(Fraction("2.5"), (40, 80), (120, 150), (4, 8)),
    "mule": Beast(Fraction(4), (150, 300), (500, 500), (15, 16)),
    "ox": Beast(Fraction("2.2"), (160, 200), (300, 500), (4, 6)),
    "reindeer": Beast(Fraction(18), (300, 300), (300, 300), (50, 100)),
}
_SPELLINGS = {"oxen": "ox", "porter": "human", "porters": "human", "foot": "human", "sleigh": "reindeer"}


def beast_choice(help: str) -> Choice:
    return Choice(help, *BEASTS, spellings=_SPELLINGS | {f"{name}s": name for name in BEASTS})
