"""The map's drawing: a surveyed country and a plate in, everything placed and ready for its figure out."""

from handbill.drawing.map.glyphs import strokes
from handbill.drawing.map.linework import stamped, tint
from handbill.drawing.map.overlay import bare_size
from handbill.drawing.map.page import compose, glimpse

__all__ = ["bare_size", "compose", "glimpse", "stamped", "strokes", "tint"]
