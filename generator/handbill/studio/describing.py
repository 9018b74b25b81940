"""The open campaign, as its pages are told of it."""

from pathlib import PurePath
from typing import Any

from handbill.campaign.keys import BOTH
from handbill.errors import HandbillError
from handbill.inputs import user_files
from handbill.kit.sheet import GM, PLAYERS
from handbill.sheets import catalog
from handbill.studio import forms, notes
from handbill.studio.campaign_file import CampaignFile
from handbill.studio.drafts import Draft, Table, files_in, kind_of
from handbill.studio.entry_forms import form_of
from handbill.studio.wording import label
from handbill.typeset.paper import local_paper

_UNSAID = ("sheet", "text", "pdf", "title", "revision", "copies", "for", "id", "reroll")


def _usual_for(table: Table, head: Table) -> str:
    """Whose pack an entry goes in if it does not say."""
    if table.get("sheet") in catalog.names():
        sheet = catalog.find(table["sheet"])
        if PLAYERS not in sheet.editions or not sheet.handed_out:
            return GM
    return str(head.get("for") or (BOTH if "sheet" in table else GM))


def _row(key: str, table: Table, draft: Draft) -> dict[str, Any]:
    kind = kind_of(table)
    name = ", ".join(map(user_files.name_of, files_in(table.get(kind))))
    shown = {at: forms.shown(value) for at, value in table.items() if at not in _UNSAID and value}
    return {
        "key": key,
        "kind": kind,
        "name": name,
        "title": str(table.get("title") or (label(name) if kind == "sheet" else name)),
        "particulars": [label(at) if value is True else f"{label(at)}: {value}" for at, value in shown.items()],
        "where": {at: shown[at] for at in forms.PLACES if at in shown},
        "only": str(table.get("id") or PurePath(user_files.name_of(next(iter(files_in(table.get(kind))), ""))).stem),
        "fields": list(form_of(table)),
        "copies": str(table.get("copies", 1)),
        "for": str(table.get("for") or _usual_for(table, draft.head)),
    }


def described(campaign: CampaignFile) -> dict[str, Any]:
    opened = campaign.opened()
    about = {
        "version": opened.version,
        "path": user_files.legible(str(opened.path)),
        "onDisk": campaign.is_on_disk,
        "toUndo": campaign.done[-1].label if campaign.done else "",
        "toRedo": campaign.undone[-1].label if campaign.undone else "",
    }
    try:
        draft = opened.draft()
    except HandbillError as error:
        return about | {
            "head": {"paper": local_paper()},
            "art": {},
            "rows": [],
            "mistakes": [],
            "broken": list(map(str, error.mistakes)),
        }
    theme = theme if isinstance(theme := draft.head.get("theme"), dict) else {}
    head = {"paper": local_paper(), "session": 1, **draft.head, "accent": theme.get("accent")}
    art = {key: value for key, value in (draft.head | theme).items() if key in forms.ART and isinstance(value, str)}
    return about | {
        "head": {
            key: bool(head[key]) if key == "cover" else forms.shown(head[key])
            for key in forms.HEAD
            if head.get(key) is not None
        },
        "art": {key: user_files.name_of(value) for key, value in art.items()},
        "rows": [_row(key, table, draft) for key, table in draft.entries.items()],
        "mistakes": notes.on_a_campaign(opened.mistakes, draft),
    }
