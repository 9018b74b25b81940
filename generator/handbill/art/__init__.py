"""Geometry that several sheets' figures share: sizes and shapes in, points and path data out.

A figure reaches a module with `drawing("hatching")`, and gets the names in its `__all__`. Nothing here decides
anything in a game, so it may use any arithmetic.
"""
