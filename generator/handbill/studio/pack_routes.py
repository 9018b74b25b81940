"""The requests about the pack. Each brings the whole tray with it."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from flask import Blueprint, Response, jsonify, request

from handbill.campaign.inheriting import inherited
from handbill.campaign.keys import ENTRIES
from handbill.errors import HandbillError
from handbill.inputs import toml_file, user_files
from handbill.sheets import catalog
from handbill.studio import forms, notes, pack_jobs, shell
from handbill.studio.answers import part
from handbill.studio.campaign_file import CampaignFile, parse
from handbill.studio.drafts import Draft, draft, read_head, underscored, usual_for
from handbill.studio.pack_jobs import Binding
from handbill.studio.replies import ask, attachment, refusal
from handbill.studio.wording import plainly
from handbill.studio.workers import Worker
from handbill.typeset.paper import local_paper


def _row(at: int, table: dict[str, Any], head: dict[str, Any]) -> dict[str, Any]:
    kind = next((kind for kind in ENTRIES if kind in table), "text")
    values = {key: forms.shown(value) for key, value in table.items()}
    named = str(values.get(kind, "?"))
    return {
        "at": at,
        "kind": kind,
        "name": named if kind == "sheet" else user_files.name_of(named),
        "values": values,
    } | {
        "copies": values.get("copies", "1"),
        "for": values.get("for") or usual_for(table, head),
    }


def described(campaign: CampaignFile) -> dict[str, Any]:
    """What the tray starts from."""
    about = {"name": campaign.path.name, "whyNotSave": campaign.why_not_save(), "paper": local_paper()}
    try:
        opened = campaign.opened()
        values = underscored(parse(campaign.path.name, opened.content).values)
    except HandbillError as error:
        return about | {
            "version": "",
            "head": {},
            "rows": [],
            "inherited": {},
            "broken": list(map(str, error.mistakes)),
        }
    head = read_head(values)
    taken = {key: value for sheet in catalog.every_sheet() for key, value in inherited(sheet, head, [], {}).items()}
    return about | {
        "version": opened.version,
        "onDisk": opened.on_disk,
        "seed": head.seed,
        "for": str(values.get("for", "")),
        "head": {key: forms.shown(values[key]) for key in forms.HEAD if key in values},
        "inherited": {key: forms.shown(value) for key, value in taken.items() if value and opened.on_disk},
        "rows": [_row(at, underscored(table), values) for at, table in enumerate(values.get("entry", ()))],
    }


def pack_routes(campaign: CampaignFile, worker: Worker) -> Blueprint:
    routes = Blueprint("pack", __name__, url_prefix="/api/pack")

    def on_a_draft(view: Callable[[Draft, object], Response]) -> Callable[[], Response]:
        @wraps(view)
        def route() -> Response:
            drafted = draft(sent := request.get_json(), campaign)
            try:
                return view(drafted, sent)
            except HandbillError as error:
                return refusal(notes.on_a_pack(error.mistakes, toml_file.parse(drafted.name, drafted.content)))

        return routes.post(f"/{view.__name__}")(route)

    @routes.get("")
    def tray() -> Response:
        return jsonify(described(campaign))

    @on_a_draft
    def look(drafted: Draft, sent: object) -> Response:
        found = ask(worker, pack_jobs.look, drafted, binding := Binding.read(sent))
        warnings = notes.on_a_pack(found["warnings"], toml_file.parse(drafted.name, drafted.content))
        warnings += [{"entry": index, "text": text} for index, text in drafted.warnings]
        advice, command = list(map(plainly, found["advice"])), shell.line(binding.words(campaign.path))
        return jsonify(found | {"warnings": warnings, "advice": advice, "command": command})

    @on_a_draft
    def page(drafted: Draft, sent: object) -> Response:
        which = part(sent, "file", ""), part(sent, "page", 0)
        return Response(ask(worker, pack_jobs.picture, drafted, Binding.read(sent), *which), mimetype="image/png")

    @on_a_draft
    def download(drafted: Draft, sent: object) -> Response:
        return attachment(ask(worker, pack_jobs.download, drafted, Binding.read(sent), part(sent, "file", "")))

    @on_a_draft
    def entry(drafted: Draft, sent: object) -> Response:
        return jsonify(ask(worker, pack_jobs.values_of, drafted, part(sent, "row", 0)))

    @on_a_draft
    def save(drafted: Draft, sent: object) -> Response:
        ask(worker, pack_jobs.check, drafted)
        campaign.save(part(sent, "version", ""), drafted.content, dict(drafted.uploads))
        return jsonify(described(campaign))

    return routes
