"""The requests about one sheet."""

from functools import lru_cache

from flask import Blueprint, Response, jsonify, request

from handbill.errors import HandbillError
from handbill.handout import edited_tables
from handbill.kit.dice.seeds import fresh_seed
from handbill.sheets import catalog
from handbill.studio import notes, sheet_jobs, world_jobs
from handbill.studio.answers import part
from handbill.studio.campaign_file import CampaignFile
from handbill.studio.following import in_the_campaign
from handbill.studio.order import Order, Output
from handbill.studio.replies import ask, attachment, refusal
from handbill.studio.uploads import Upload
from handbill.studio.wording import plainly
from handbill.studio.workers import Worker

_SEEDS = 12


def sheet_routes(campaign: CampaignFile, first: Worker, second: Worker) -> Blueprint:
    routes = Blueprint("sheets", __name__, url_prefix="/api")

    def ordered() -> Order:
        sent = request.get_json()
        return in_the_campaign(Order.read(sent), part(sent, "entry", ""), campaign.opened())

    @lru_cache(maxsize=200)
    def remembered(order: Order) -> bytes:
        # The first is kept for previews, and helps only when it has nothing to do.
        return ask(first if second.busy and not first.busy else second, sheet_jobs.thumbnail, order)

    @routes.post("/thumbnail")
    def thumbnail() -> Response:
        order = Order.read(request.get_json()) if part(request.get_json(), "alone", False) else ordered()
        png = remembered.__wrapped__(order) if order.answers.uploads else remembered(order)
        return Response(png, mimetype="image/png")

    @routes.post("/preview")
    def preview() -> Response:
        order, output = ordered(), Output.read(request.get_json())
        try:
            preview = ask(first, sheet_jobs.preview, order, output)
        except HandbillError as error:
            return refusal(notes.on_a_form(error.mistakes, order.answers))
        files = {key: [upload.name for upload in uploads] for key, uploads in order.answers.uploads.items()}
        notices = list(map(plainly, preview["notices"]))
        warnings = notes.on_a_form(preview["warnings"], order.answers)
        return jsonify(preview | {"warnings": warnings, "notices": notices, "files": files})

    @routes.post("/download")
    def download() -> Response:
        return attachment(ask(first, sheet_jobs.download, ordered(), Output.read(request.get_json())))

    @routes.post("/survey")
    def survey() -> Response:
        return jsonify(ask(first, world_jobs.survey, ordered()))

    @routes.get("/seeds")
    def seeds() -> Response:
        return jsonify([fresh_seed() for _ in range(_SEEDS)])

    @routes.get("/tables/<sheet>")
    def tables(sheet: str) -> Response:
        return jsonify(Upload(f"{sheet}-tables.md", ask(first, _tables, sheet)).as_json())

    return routes


def _tables(sheet: str) -> bytes:
    return edited_tables.written(catalog.find(sheet), "md")
