"""How a sheet says which of its built-in tables a GM may edit, and what their rows must be like."""

from collections.abc import Mapping
from pathlib import Path
from types import MappingProxyType
from typing import NamedTuple

from handbill.kit.options import Kind, Text
from handbill.kit.tables import TableFile

WORDS = Text("")
AS_BUILT_IN = Kind("")  # one of the values that the built-in rows have in this column
OPTIONS = TableFile(Path())  # in place of a file, for a table that is the default of one of the sheet's options


class Editable(NamedTuple):
    file: TableFile  # or `OPTIONS`
    path: str  # keys with dots between; `*` is every key there, and `a|b` is both
    columns: Mapping[str, Kind] = MappingProxyType({"Entry": WORDS})  # a keyed row's keys are these, in lower case
    optional: Mapping[str, object] = MappingProxyType({})  # what an empty cell stands for; `None` leaves its key out
    least: int = 1
    exact: bool = False  # whether it must keep its number of rows, as for a die
    note: str = ""
    under: str = ""  # goes before its title, where several files have the same keys
