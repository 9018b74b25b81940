"""The requests for what the campaign prints: its packs, its zine and its atlas."""

from collections.abc import Callable
from functools import wraps

from flask import Blueprint, Response, jsonify, request

from handbill.errors import HandbillError
from handbill.studio import notes, pack_jobs, shell
from handbill.studio.answers import part
from handbill.studio.campaign_file import CampaignFile
from handbill.studio.following import in_the_campaign
from handbill.studio.order import Order
from handbill.studio.pack_jobs import Wanted
from handbill.studio.replies import ask, attachment, refusal
from handbill.studio.wording import plainly
from handbill.studio.workers import Worker


def pack_routes(campaign: CampaignFile, worker: Worker) -> Blueprint:
    routes = Blueprint("pack", __name__, url_prefix="/api/pack")

    def printing(view: Callable[[Wanted, object], Response]) -> Callable[[], Response]:
        @wraps(view)
        def route() -> Response:
            opened = campaign.opened()
            wanted = Wanted.read(sent := request.get_json(), opened)
            if atlas := part(sent, "atlas", {}):
                order = in_the_campaign(Order.read(atlas | {"sheet": "atlas"}), part(atlas, "entry", ""), opened)
                wanted = wanted._replace(version=None, atlas=order)
            try:
                return view(wanted, sent)
            except HandbillError as error:
                return refusal(notes.on_a_campaign(error.mistakes, opened.draft()))

        return routes.post(f"/{view.__name__}")(route)

    @printing
    def look(wanted: Wanted, sent: object) -> Response:
        found = ask(worker, pack_jobs.look, wanted)
        warnings, advice = (
            notes.on_a_campaign(found["warnings"], campaign.opened().draft()),
            map(plainly, found["advice"]),
        )
        return jsonify(found | {"warnings": warnings, "advice": list(advice), "command": shell.line(wanted.words())})

    @printing
    def page(wanted: Wanted, sent: object) -> Response:
        which = part(sent, "file", ""), part(sent, "page", 0), part(sent, "closer", False)
        return Response(ask(worker, pack_jobs.picture, wanted, *which), mimetype="image/png")

    @printing
    def download(wanted: Wanted, sent: object) -> Response:
        return attachment(ask(worker, pack_jobs.download, wanted, part(sent, "file", "")))

    @routes.get("/progress")
    def progress() -> Response:
        return jsonify(worker.progress)

    return routes
