"""A dungeon's drawing: its levels and a plate in, everything placed and ready for its figure out."""

from handbill.sheets.dungeon.art.arranging import on_a_grid
from handbill.sheets.dungeon.art.plan import drawn

__all__ = ["drawn", "on_a_grid"]
