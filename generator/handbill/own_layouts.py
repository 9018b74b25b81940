"""A folder of the user's own layouts: copied out to edit, and perhaps with new sheets in it."""

import os
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Annotated, Any

from handbill import catalog, desk, toml_file
from handbill.dice import Dice
from handbill.errors import HandbillError, Mistake, Mistakes, quoted, suggest
from handbill.folders import LAYOUTS
from handbill.frozen import frozen
from handbill.options import Flag, Number, Party, Several, SheetOptions, Text
from handbill.sheets._sheet import GM, OWN, PLAYERS, Secret, Sheet

FORMAT = 1
ABOUT = "layouts.toml"
_REFERENCE = re.compile(r'"([\w/-]+\.(?:xml|svg)\.j2)"')


def read_folder(typed: desk.File) -> Path:
    folder = Path(typed)
    if not os.path.isdir(folder):  # noqa: PTH112 (never raises)
        raise ValueError(f"there is no folder {quoted(folder)}. Make one with: handbill eject SHEET")
    if (folder / ABOUT).is_file():
        toml_file.check_format(toml_file.parse(ABOUT, desk.Desk().read(folder / ABOUT)), FORMAT, "folder of layouts")
    return folder.resolve()


def tables_in(folder: Path, sheet: str) -> list[Path]:
    return [path for suffix in ("md", "csv") if (path := folder / f"{sheet}-tables.{suffix}").is_file()]


def layouts_of(names: Iterable[str]) -> dict[str, bytes]:
    """These layouts and all that they draw on, so that a later Handbill changes nothing about them."""
    found: dict[str, bytes] = {ABOUT: f"# The version of the layouts in this folder.\nformat = {FORMAT}\n".encode()}
    wanted = [f"{name}.xml.j2" for name in names]
    while wanted:
        if (file := wanted.pop()) not in found:
            found[file] = (LAYOUTS / file).read_bytes()
            wanted += _REFERENCE.findall(found[file].decode())
    return found


@frozen
class _Table(SheetOptions):
    rows: Annotated[tuple[str, ...], Several("", Text(""), 1, 1000)] = ()
    draw: Annotated[int, Number("", 0, 1000)] = 1
    secret: Annotated[bool, Flag("")] = False


@frozen
class _Options(SheetOptions):
    party: Party = ()


@frozen
class Drawn:
    party: tuple[str, ...]
    tables: Mapping[str, tuple[str, ...]]
    drawn: Mapping[str, tuple[str, ...]]
    secrets: Secret[Mapping[str, tuple[str, ...]]]


def _tables(toml: toml_file.Toml, mistakes: Mistakes) -> dict[str, _Table]:
    tables = {}
    for name, given in toml.values.items():
        if name in ("format", "title", "summary", "credit"):
            continue
        try:
            if not isinstance(given, dict):
                known = suggest(name, ("title", "summary", "credit"))
                raise HandbillError(Mistake("", f"{quoted(name)} is not a [table]. {known}"))
            table = tables[name] = _Table.read(given)
            if table.draw > len(table.rows):
                raise HandbillError(Mistake("--draw", f"cannot draw {table.draw} of {len(table.rows)} rows. Add rows."))
        except HandbillError as error:
            mistakes.extend(Mistake(toml.where(name, where[2:]), what) for where, what in error.mistakes)
    return tables


def _new_sheet(path: Path) -> catalog.AnySheet:
    toml = toml_file.parse(path.name, desk.read(path.resolve()))
    toml_file.check_format(toml, FORMAT, "sheet")
    mistakes, words = Mistakes(toml.mistakes), {"title": path.stem.capitalize(), "summary": "", "credit": ""}
    tables = _tables(toml, mistakes)
    for key in words:
        with mistakes.at(toml.where(key)):
            words[key] = Text("").read(toml.values.get(key, words[key]))
    editions = tuple(name for name in (PLAYERS, GM) if path.with_name(f"{path.stem}-{name}.xml.j2").is_file())
    if not editions:
        mistakes.append(Mistake(path.name, f"it has no layout. Write {path.stem}-players.xml.j2 beside it."))
    mistakes.stop_if_any()

    def roll(options: _Options, dice: Dice) -> Any:
        drawn = {name: tuple(dice.stream(name).shuffled(table.rows)[: table.draw]) for name, table in tables.items()}
        known = [name for name, table in tables.items() if not table.secret]
        secrets = {name: rows for name, rows in drawn.items() if name not in known}
        return Drawn(options.party, {n: tables[n].rows for n in known}, {n: drawn[n] for n in known}, secrets)

    return Sheet(
        name=path.stem,
        title=words["title"],
        summary=words["summary"],
        credit=words["credit"],
        example=f"--layouts {path.parent.name}",
        use=OWN,
        options=_Options,
        roll=roll,
        editions=editions,
    )


def find(name: str, folder: Path) -> catalog.AnySheet:
    own = {path.stem: path for path in folder.glob("*.toml") if path.name != ABOUT}
    return _new_sheet(own[name]) if name in own and name not in catalog.names() else catalog.find(name)
