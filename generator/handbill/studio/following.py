"""A sheet as an entry of the open campaign, with all that it takes from there spelt out, as a command would have it."""

from typing import Any

from handbill.campaign.inheriting import followed, followed_tables, options_for, seed_for
from handbill.campaign.keys import SheetEntry
from handbill.sheets import catalog
from handbill.studio import forms
from handbill.studio.answers import Answer, Answers
from handbill.studio.drafts import Draft, Table
from handbill.studio.entry_forms import answer_for, keys_for
from handbill.studio.order import Order
from handbill.studio.taking_in import Opened
from handbill.studio.uploads import Upload
from handbill.typeset.paper import local_paper
from handbill.world.options import CHANGES


def with_its_world(table: Table, draft: Draft) -> Table:
    """A second map shows the first one's world, even if that has a seed of its own."""
    first = followed("map", list(draft.entries.values())) if table["sheet"] == "map" and "id" in table else {}
    return {"seed": first.get("seed"), **table} if "seed" in first else table


def in_the_campaign(order: Order, entry: str, opened: Opened) -> Order:
    """`entry` is its key, if it is in the pack already."""
    draft, sheet, form, own = opened.draft(), catalog.find(order.sheet), order.form, dict(order.answers.given)
    head, was = draft.sound_head, draft.entries.get(entry, {})
    key = entry if was else draft.free_key(sheet.name)
    table: dict[str, Any] = {"sheet": sheet.name, "id": was.get("id") if was else key if key != sheet.name else None}
    table |= keys_for(own, form, {}, None)
    table = {name: value for name, value in table.items() if value is not None}
    table = table if was else with_its_world(table, draft)
    tables, again = list((draft.entries | {key: table}).values()), table.get("reroll")
    revision = table.get("revision", sheet.unpinned_revision if was else sheet.revision)
    keys = SheetEntry(
        str(table.get("id", "")),
        seed=str(table.get("seed", "")),
        reroll=again if type(again) is int else 0,
        revision=revision,
    )
    found: dict[str, Answer] = {"paper": head.paper or local_paper(), "revision": str(revision), **own}
    for name, value in options_for(sheet, keys, head, tables, table).items():
        if value not in (None, (), "") and ((name := name.rstrip("_")) not in own or name in CHANGES):
            found[name] = answer_for(form[name].kind, value, opened.files)
    found["seed"] = seed_for(sheet, keys, head, tables)
    if found["revision"] == str(sheet.revision):
        del found["revision"]

    def held(names: list[str]) -> tuple[Upload, ...]:
        return tuple(
            Upload(str(opened.path.parent / name.replace("\\", "/")), opened.files[name])
            for name in names
            if name in opened.files
        )

    answers = Answers(tuple((name, found[name]) for name in form if name in found and name != forms.AGAIN))
    return order._replace(
        answers=answers, fonts=held(list(head.fonts)), followed_tables=held(followed_tables(sheet, keys, tables))
    )
