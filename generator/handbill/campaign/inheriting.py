"""What an entry takes from the head and from other entries, so that a world is described once."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from handbill.campaign import dates
from handbill.campaign.keys import Head, SheetEntry
from handbill.kit.options import Declared, PlaceName
from handbill.sheets import catalog
from handbill.world.change_options import RENAMES
from handbill.world.entry_options import WITHHELD, OfItsPages
from handbill.world.options import CHANGES, DECIDING, LandOptions
from handbill.world.register import Register

Table = dict[str, Any]

FROM_THE_HEAD = {"party": "party", "coins": "coinage", "session": "session", "months": "months"}  # option: head's key
_DRAWING = ("grid", "cell")


def followed(sheet: str, tables: Sequence[Table]) -> Table:
    """That sheet's entry: the one with no id, else the first."""
    return min((table for table in tables if table.get("sheet") == sheet), key=lambda table: "id" in table, default={})


def _shared(declared: dict[str, Declared], name: str, table: Table) -> Table:
    """Two sheets may each have an option of one name that is not the same option."""
    alike = {
        one.key
        for one in catalog.find(name).options.declared()
        if one.key in declared and one.kind is declared[one.key].kind
    }
    return {declared[key].name: value for key, value in table.items() if key in alike}


def _is_elsewhere(own: Table, first: Table) -> bool:
    """Whether an entry has a seed or land that is not the first map's."""
    return any(own[key] != first.get(key) for key in {"seed", *DECIDING} & own.keys())


def _of_the_first_map(own: Table, first: Table) -> Table:
    reseeded = ("seed" in first and "seed" not in own) or (type(first.get("reroll")) is int and "reroll" not in own)
    world = {option.key for option in LandOptions.declared()} - {*_DRAWING}
    return (
        {}
        if own is first or reseeded or _is_elsewhere(own, first)
        else {key: first[key] for key in first if key in world}
    )


def _renames(*given: object) -> dict[str, str]:
    """Any that cannot be read is reported at its own entry."""
    found: dict[str, str] = {}
    for one in filter(None, given):
        with suppress(ValueError):
            found |= dict(RENAMES.read(one))
    return found


def _of_its_pages(kind: OfItsPages, head: Head, tables: Sequence[Table]) -> list[str]:
    """What the entries in the map's world say of their places. Of two that name one alike, the first counts."""
    own: dict[str, list[str]] = {}
    for table in tables:
        is_in_it = table.get("sheet") == kind.sheet and not _is_elsewhere(table, followed("map", tables))
        if is_in_it and table.keys() & kind.kinds.keys() - {WITHHELD}:
            said = kind.of_an_entry({WITHHELD: head.for_} | table)
            own.setdefault(str(table.get(kind.naming)).casefold(), list(said))
    return [one for said in own.values() for one in said]


def _inherited(sheet: catalog.AnySheet, head: Head, tables: Sequence[Table], own: Table) -> Table:
    """The options that an entry has unless it gives its own."""
    declared, first_map = {option.key: option for option in sheet.options.declared()}, followed("map", tables)
    found = {name: getattr(head, key) or None for name, key in FROM_THE_HEAD.items() if name in declared}
    if sheet.name == "map":
        found |= _of_the_first_map(own, first_map)
    for name in reversed(sheet.follows):
        found |= _shared(declared, name, followed(name, tables))
    if "rename" in declared and sheet.name != "map" and (renames := _renames(first_map.get("rename"))):
        found["rename"] = renames
    if sheet.follows and _is_elsewhere(own, first_map):
        found = {name: value for name, value in found.items() if name not in CHANGES}
    else:
        pages = ((name, kind) for name, kind, _ in declared.values() if isinstance(kind, OfItsPages))
        found |= {name: _of_its_pages(kind, head, tables) or None for name, kind in pages}
    if found.keys() & {"add", "move", "explored"}:
        mine = found | own
        if any(mine.get(key) != first_map.get(key) for key in _DRAWING):
            grid = "square" if first_map.get("grid") == "square" else "hex"
            found["numbering"] = first_map.get("numbering") or ":".join(
                map(str, filter(None, [grid, first_map.get("cell")]))
            )
    found |= dates.options_for(declared, head, followed("weather", tables), own)
    return {name: value for name, value in found.items() if not (name == "reroll" and type(value) is int)}


def _with_its_own(inherits: Table, own: Table, sheet: catalog.AnySheet, tables: Sequence[Table]) -> Table:
    """Its own options count for more, but its changes are added to the map's, and its names follow those."""
    options = inherits | own
    if inherits.get("rename") and own.get("rename") and _renames(own["rename"]):
        options["rename"] = _renames(inherits["rename"], own["rename"])
    for name, kind, _ in sheet.options.declared() if issubclass(sheet.options, LandOptions) else ():
        adds_up = (name in CHANGES and name != "rename") or isinstance(kind, OfItsPages)
        if adds_up and inherits.get(name) and own.get(name):
            with suppress(ValueError):  # whichever is at fault is reported at its own entry
                options[name] = list(dict.fromkeys([*kind.typed(inherits[name]), *kind.typed(own[name])]))
    register = Register.of_renames(list(_renames(followed("map", tables).get("rename")).items()))
    for name, kind, _ in sheet.options.declared():
        if isinstance(kind, PlaceName) and isinstance(options.get(name), str):
            options[name] = register.now(options[name])
    return options


def _seed_keys(name: str, tables: Sequence[Table]) -> SheetEntry:
    table = followed(name, tables)
    again = table.get("reroll")
    return SheetEntry(seed=str(table.get("seed", "")), reroll=again if type(again) is int else 0)


def seed_for(sheet: catalog.AnySheet, keys: SheetEntry, head: Head, tables: Sequence[Table]) -> str:
    """Nothing in it depends on where the entry stands. One that follows another is in that one's world."""
    keys = _seed_keys(sheet.follows[0], tables) if sheet.follows and not keys.seed else keys
    parts = [] if sheet.lasting or keys.seed else [keys.id or sheet.name, str(head.session)]
    return "/".join([keys.seed or head.seed or "-", *parts, *[f"again-{keys.reroll}"] * bool(keys.reroll)])


def options_for(sheet: catalog.AnySheet, keys: SheetEntry, head: Head, tables: Sequence[Table], given: Table) -> Table:
    """All of an entry's options, by their names in Python. `given` are its keys as they are written."""
    declared, options = (
        {option.key: option for option in sheet.options.declared()},
        _inherited(sheet, head, tables, given),
    )
    for name in (name for name in sheet.follows if f"{name}_seed" in declared and not keys.seed):
        options[f"{name}_seed"] = seed_for(catalog.find(name), _seed_keys(name, tables), head, tables)
    own = {
        declared[key].name: value
        for key, value in given.items()
        if key in declared and (key, type(value)) != ("reroll", int)
    }
    return _with_its_own(options, own, sheet, tables)


def followed_tables(sheet: catalog.AnySheet, keys: SheetEntry, tables: Sequence[Table]) -> list[str]:
    """A map's edited hooks and sites are those of its towns and dungeons too. Earlier revisions keep their own."""
    is_in_its_world = sheet.follows and not keys.seed and (keys.revision or sheet.unpinned_revision) == sheet.revision
    files = followed(sheet.follows[0], tables).get("tables", []) if is_in_its_world else []
    return list(map(str, files if isinstance(files, list) else [files]))
