"""The map's drawing: a surveyed country and a plate in, everything placed and ready for its figure out."""

from handbill.sheets.map.art.glyphs import strokes
from handbill.sheets.map.art.linework import stamped, tint
from handbill.sheets.map.art.overlay import bare_size
from handbill.sheets.map.art.page import compose, glimpse

__all__ = ["bare_size", "compose", "glimpse", "stamped", "strokes", "tint"]
