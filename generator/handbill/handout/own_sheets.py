"""A sheet that a user made with no Python: a file of tables, and its layouts beside it."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from handbill.errors import HandbillError, Mistake, Mistakes, quoted, suggest
from handbill.inputs import toml_file, user_files
from handbill.kit.dice import Dice
from handbill.kit.options import Flag, Number, Party, Several, SheetOptions, Text
from handbill.kit.sheet import GM, OWN, PLAYERS, Secret, Sheet
from handbill.layout.ejected import ABOUT
from handbill.sheets import catalog

_FORMAT = 1


@dataclass(frozen=True)
class _Table(SheetOptions):
    rows: Annotated[tuple[str, ...], Several("", Text(""), 1, 1000)] = ()
    draw: Annotated[int, Number("", 0, 1000)] = 1
    secret: Annotated[bool, Flag("")] = False


@dataclass(frozen=True)
class _Options(SheetOptions):
    party: Party = ()


@dataclass(frozen=True)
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
    toml = toml_file.parse(path.name, user_files.read(path.resolve()))
    toml_file.check_format(toml, _FORMAT, "sheet")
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
        layouts=f"{path.stem}-",
    )


def find(name: str, folder: Path) -> catalog.AnySheet:
    own = {path.stem: path for path in folder.glob("*.toml") if path.name != ABOUT}
    return _new_sheet(own[name]) if name in own and name not in catalog.names() else catalog.find(name)
