"""A package for each sheet, with all of its Python.

`rules` holds its `SHEET`: options and dice in, frozen data out. `art` is its geometry, and `plan` works out what fits.
"""
