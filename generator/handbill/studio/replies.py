"""What the routes share: the workers that they hand jobs to, and the forms that replies take."""

import io
from collections.abc import Callable
from typing import Any

from flask import Response, jsonify, request, send_file

from handbill.studio.notes import Note
from handbill.studio.sheet_jobs import File
from handbill.studio.workers import Done, Worker


def ask(worker: Worker, job: Callable[..., Done], *args: Any) -> Done:
    """The job is dropped if the browser has stopped waiting for it."""
    return worker.do(job, *args, unwanted=request.environ.get("waitress.client_disconnected", lambda: False))


def refusal(mistakes: list[Note], status: int = 422) -> Response:
    response = jsonify(mistakes=mistakes)
    response.status_code = status
    return response


def attachment(file: File) -> Response:
    return send_file(io.BytesIO(file.content), as_attachment=True, download_name=file.name)
