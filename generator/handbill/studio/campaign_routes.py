"""The requests that read, change and choose the campaign."""

import os
import re
from itertools import count
from pathlib import Path
from typing import Any

from flask import Blueprint, Response, jsonify, request
from platformdirs import user_documents_path

from handbill.campaign.starter import starter
from handbill.errors import HandbillError, Mistake, Mistakes
from handbill.export.files import write_all
from handbill.inputs import user_files
from handbill.kit.dice.seeds import fresh_seed
from handbill.kit.options import read_text
from handbill.studio import pack_jobs, remembering
from handbill.studio.answers import part
from handbill.studio.campaign_file import USUAL, CampaignFile
from handbill.studio.describing import described
from handbill.studio.drafts import Draft, files_in, parse
from handbill.studio.edits import Edit
from handbill.studio.entry_forms import values_of
from handbill.studio.taking_in import take_in
from handbill.studio.uploads import Upload, plain_name
from handbill.studio.workers import Worker
from handbill.typeset.paper import local_paper


def _listed(path: Path) -> dict[str, Any]:
    try:
        with user_files.using(user_files.UserFiles()):
            values = parse(path.name, user_files.read(path)).values
    except HandbillError:
        values = {}
    said = {"title": str(values.get("title") or path.parent.name), "session": str(values.get("session", 1))}
    return {key: user_files.legible(words) for key, words in (said | {"path": str(path)}).items()}


def campaign_routes(campaign: CampaignFile, worker: Worker) -> Blueprint:
    routes = Blueprint("campaign", __name__, url_prefix="/api/campaign")

    def changed(sent: object, dropped: bytes = b"") -> Response:
        edit, action = Edit(campaign.path, sent, dropped), part(sent, "do", "")
        if action == "next_session":
            worker.do(pack_jobs.keep_as_printed, campaign.opened())
        # Words are kept whatever is wrong with them, and the preview says what that is.
        checked = not (action == "write" and part(sent, "entry", ""))
        merged = part(sent, "version", "") != campaign.opened().version
        campaign.change(part(sent, "version", ""), part(sent, "label", ""), edit, part(sent, "prefer", ""), checked)
        return jsonify(edit.reply | {"campaign": described(campaign), "merged": merged})

    @routes.get("")
    def state() -> Response:
        return jsonify(described(campaign))

    @routes.post("/change")
    def change() -> Response:
        return changed(request.get_json())

    @routes.put("/drop")
    def drop() -> Response:
        request.max_content_length = user_files.MOST_BINARY
        return changed(request.args.to_dict() | {"do": "drop"}, request.get_data())

    @routes.post("/undo")
    def undo() -> Response:
        campaign.undo(part(request.get_json(), "prefer", ""), part(request.get_json(), "redo", False))
        return jsonify(campaign=described(campaign), said=[])

    @routes.post("/entry")
    def entry() -> Response:
        opened = campaign.opened()
        if not (table := opened.draft().entries.get(part(request.get_json(), "entry", ""))):
            raise HandbillError(Mistake("", "that is no longer in the pack."))
        texts = (Upload(name, opened.files.get(name, b"")).as_json() for name in files_in(table.get("text")))
        return jsonify(values=values_of(table, opened.files), texts=list(texts), version=opened.version)

    @routes.get("/recent")
    def recent() -> Response:
        return jsonify(list(map(_listed, remembering.recent())))

    @routes.post("/open")
    def open_() -> Response:
        """Only one that the studio has opened before."""
        wanted = part(request.get_json(), "path", "")
        if not (path := next((one for one in remembering.recent() if user_files.legible(str(one)) == wanted), None)):
            raise HandbillError(Mistake("", "that campaign is no longer there."))
        campaign.open(path)
        return jsonify(campaign=described(campaign), said=[])

    @routes.post("/new")
    def new() -> Response:
        """Here if this folder has none, and else in a folder of its own among the user's documents."""
        sent, mistakes = request.get_json(), Mistakes()
        with mistakes.at("--title"):
            title = read_text(part(sent, "title", "")) or "Our Campaign"
        mistakes.stop_if_any()
        path, name = campaign.path, plain_name(f"{title}.txt").removesuffix(".txt")
        if campaign.is_on_disk:
            folders = (user_documents_path() / "Handbill" / f"{name}{f' {n}' * (n > 1)}" for n in count(1))
            path = next(folder for folder in folders if not os.path.lexists(folder)) / USUAL
        draft = Draft(path.name, worker.do(starter, fresh_seed(), local_paper(), title), {})
        Edit(path, {"do": "head", "values": {key: part(sent, key, "") for key in ("party", "paper")}})(draft)
        content = re.sub(rb"\A#:schema .*\n", b"", draft.written())
        Mistakes(worker.do(take_in, path, content, {}).mistakes).stop_if_any()
        write_all({path: content})
        campaign.open(path)
        return jsonify(campaign=described(campaign), said=[])

    return routes
