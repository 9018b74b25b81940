"""The web application: one page, the house fonts, and the routes that the page calls."""

from collections.abc import Sequence
from pathlib import Path

from flask import Flask, Response, abort, jsonify, render_template, request, send_file
from markupsafe import Markup
from werkzeug.exceptions import HTTPException

from handbill.errors import HandbillError
from handbill.folders import FONTS
from handbill.kit.sheet import USES
from handbill.sheets import catalog
from handbill.studio import forms, notes, shell, uploads
from handbill.studio.campaign_file import CampaignFile, Unsound
from handbill.studio.campaign_routes import campaign_routes
from handbill.studio.guards import guard
from handbill.studio.merging import Conflicting
from handbill.studio.pack_routes import pack_routes
from handbill.studio.replies import refusal
from handbill.studio.sheet_routes import sheet_routes
from handbill.studio.workers import Unwanted, Worker
from handbill.typeset.fonts import HOUSE_FONTS
from handbill.typeset.pictograms import pictogram
from handbill.world.country import LABEL, PLACE_KINDS, SITE_KINDS

_PICTOGRAMS = {"house": "scroll-unfurled", "die": "perspective-dice-five", "pack": "book", "quill": "quill-ink"}
# Windows keeps these in its registry, often wrongly, and a browser will not run a script that is called plain text.
_TYPES = {".js": "text/javascript", ".css": "text/css"}
_A_DAY = 86_400


def _explain_faults(app: Flask) -> None:
    @app.errorhandler(HandbillError)
    def mistaken(error: HandbillError) -> Response:
        return refusal(notes.on_a_form(error.mistakes))

    @app.errorhandler(Unsound)
    def unsound(error: Unsound) -> Response:
        return refusal(error.notes)

    @app.errorhandler(Conflicting)
    def conflicting(error: Conflicting) -> tuple[Response, int]:
        return jsonify(mistakes=[], conflicts=[one._asdict() for one in error.conflicts]), 409

    @app.errorhandler(Unwanted)
    def unwanted(_: Unwanted) -> Response:
        return refusal([], 400)

    @app.errorhandler(HTTPException)
    def refused(error: HTTPException) -> Response:
        text = {
            413: f"That is over {(request.max_content_length or 0) // 1_000_000} MB. Use fewer or smaller files.",
            500: "Handbill has a fault here. The window that the studio was started from has the details.",
        }.get(error.code or 500, error.description)
        return refusal([{"text": text}], error.code or 500)


def create_app(port: int, campaign: CampaignFile, workers: Sequence[Worker], token: str, passes: list[str]) -> Flask:
    """The `workers` are for previews, for changes and thumbnails, and for whole packs."""
    app, (first, second, third) = Flask(__name__, static_folder=None), workers
    app.json.sort_keys = False  # type: ignore[attr-defined]
    guard(app, port, token, passes)
    _explain_faults(app)
    app.register_blueprint(sheet_routes(campaign, first, second))
    app.register_blueprint(campaign_routes(campaign, second))
    app.register_blueprint(pack_routes(campaign, third))

    pictograms = {name: Markup(pictogram(shape, 50, 50, 100, "currentColor")) for name, shape in _PICTOGRAMS.items()}
    static = {path.name: path for path in (Path(__file__).parent / "static").iterdir() if path.suffix in _TYPES}
    declared = {
        "uses": USES,
        "sheets": list(map(forms.describe, catalog.every_sheet())),
        "atlas": forms.describe(catalog.find("atlas")),
        "head": forms.fields(forms.HEAD),
        "own": {kind: forms.fields(form) for kind, form in forms.OWN.items()},
        "bindings": {binding: forms.fields(form) for binding, form in forms.BINDINGS.items()},
        "art": forms.ART,
        "kinds": {"Settlements": PLACE_KINDS, "Secret sites": SITE_KINDS, "Words on the map": [LABEL]},
        "mostBytes": uploads.MOST_BYTES,
        "shell": "Command Prompt" if shell.WINDOWS else "a terminal",
    }

    @app.get("/")
    @app.get("/<any(campaigns, sheets, world, pack, atlas, writing):name>")
    @app.get("/sheet/<name>")
    def page(name: str = "") -> str:
        return render_template("studio.html", pictograms=pictograms)

    @app.get("/api/declared")
    def declarations() -> Response:
        return jsonify(declared)

    @app.get("/static/<name>")
    def static_file(name: str) -> Response:
        path = static.get(name) or abort(404)
        return send_file(path, _TYPES[path.suffix])

    @app.get("/fonts/<name>")
    def font(name: str) -> Response:
        return send_file(FONTS / f"{HOUSE_FONTS.get(name) or abort(404)}.ttf", "font/ttf", max_age=_A_DAY)

    return app
