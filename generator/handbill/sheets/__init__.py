"""The game rules: options and dice in, frozen data out.

A module or package here that holds a `SHEET` is a sheet. One whose name starts with `_` is shared by several.
"""
