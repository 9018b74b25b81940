"""The drawing of props."""

from handbill.sheets.prop.art.faces import portrait
from handbill.sheets.prop.art.paper import cup_ring, flourish, folds, nail, planks, sheet, stains
from handbill.sheets.prop.art.seals import achievement, seal
from handbill.sheets.prop.art.treasure import chart

__all__ = [
    "achievement",
    "chart",
    "cup_ring",
    "flourish",
    "folds",
    "nail",
    "planks",
    "portrait",
    "seal",
    "sheet",
    "stains",
]
