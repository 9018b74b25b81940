"""A town's drawing. Its plan is the same on any paper, and the country round it fills whatever plate it has."""

from handbill.sheets.town.art.view import drawn, size_of

__all__ = ["drawn", "size_of"]
