"""Changes to the world, which are all kept on the map's entry."""

from collections.abc import Iterator
from typing import Any

from handbill.campaign.inheriting import followed
from handbill.errors import HandbillError, Mistake, Mistakes, quoted
from handbill.kit.options import read_text
from handbill.sheets import catalog
from handbill.studio.answers import part
from handbill.studio.drafts import Draft, Table
from handbill.studio.forms import PLACES
from handbill.world.options import CHANGES, DECIDING, LandOptions
from handbill.world.register import key as spelt
from handbill.world.ties.facts import START

_KINDS = {option.key: option.kind for option in LandOptions.declared()}
_SIGNS = {"move": "@", "note": "="}


def _key_of_the_map(draft: Draft) -> str:
    first = followed("map", list(draft.entries.values()))
    return next((key for key, table in draft.entries.items() if table is first), "")


def _changed(what: str, was: Any, name: str, to: str, others: set[str]) -> Any:
    """`others` are all the names that it may go by. With nothing to change it `to`, it is as it was rolled."""
    if what == "rename":
        names = {old: new for old, new in was.items() if spelt(old) not in others}
        return names | ({name: to} if to and to != name else {})
    if what == "add":
        return [*was, f"{name}@{to}"]
    if sign := _SIGNS.get(what):
        kept = [
            one
            for one in was
            if spelt(one.rpartition(sign)[0] if sign == "@" else one.partition(sign)[0]) not in others
        ]
        return kept + [f"{name}{sign}{to}"] * bool(to)
    return [one for one in was if spelt(one) not in others] + [
        name.replace(",", "\\,") if name[0].isalpha() else name
    ] * bool(to)


def change(draft: Draft, sent: object) -> None:
    if (what := part(sent, "change", "")) not in CHANGES:
        raise HandbillError(Mistake("", f"there is no change called {quoted(what)}. Reload the page."))
    key = _key_of_the_map(draft) or draft.add({"sheet": "map", "revision": catalog.find("map").revision})
    kind, mistakes = _KINDS[what], Mistakes()
    with mistakes.at(f"--{what}"):
        name, to = read_text(part(sent, "name", "")), read_text(part(sent, "to", ""), 1000)
        if not name:
            raise ValueError("give it a name.")
        others = {spelt(read_text(one)) for one in (name, *part(sent, "also", []))}
        was = kind.typed(draft.entries[key].get(what) or [])
        draft.change(key, {what: kind.typed(_changed(what, was, name, to, others)) or None})
    mistakes.stop_if_any()


def rehoused(draft: Draft, key: str, was: Table) -> Iterator[str]:
    """When the map becomes other land, its followers can no longer be at the places that they named."""
    if key != _key_of_the_map(draft) or all(was.get(one) == draft.entries[key].get(one) for one in ("seed", *DECIDING)):
        return
    for other, table in draft.entries.items():
        named = {name for name in (*PLACES, *CHANGES) if table.get(name) not in (None, START)} - {"town"}
        sheet = table.get("sheet")
        follows = sheet == "map" or (
            sheet in (*catalog.names(), *catalog.books()) and "map" in catalog.find(sheet).follows
        )
        if named and other != key and follows and "seed" not in table:
            draft.change(other, {name: START if name in ("place", "site", "around") else None for name in named})
            yield f"{other.capitalize()} has moved to the new world."
