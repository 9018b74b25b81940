"""The studio on a port of this machine alone."""

import logging
import secrets
import socket
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import waitress

from handbill.errors import HandbillError, Mistake
from handbill.inputs import user_files
from handbill.studio import remembering
from handbill.studio.app import create_app
from handbill.studio.campaign_file import CampaignFile
from handbill.studio.guards import MOST_REQUEST
from handbill.studio.workers import Worker

_LOOPBACK = "127.0.0.1"
USUAL_PORT = 8297


class Studio(NamedTuple):
    address: str  # with the token
    first_visit: str  # with a pass that is good once
    campaign: CampaignFile
    run: Callable[[], None]  # until it is interrupted


def _listening(port: int | None) -> socket.socket:
    """The usual port if it is free, so that bookmarks work."""
    for tried in [port] if port else [USUAL_PORT, 0]:
        with suppress(OSError):
            return socket.create_server((_LOOPBACK, tried))
    raise HandbillError(Mistake("--port", f"{port} is not free. Leave --port out for one that is."))


@contextmanager
def studio(path: Path, port: int | None = None) -> Iterator[Studio]:
    with ExitStack() as closing:
        listener = closing.enter_context(_listening(port))
        port, workers = listener.getsockname()[1], (Worker(), Worker(), Worker())
        token, once = remembering.token(), secrets.token_hex(24)
        campaign = CampaignFile(path, workers[1], token)
        for worker in workers:
            closing.callback(worker.stop)
            worker.start()
        campaign.opened()
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a queue of thumbnails is nothing to warn of
        server = waitress.create_server(
            create_app(port, campaign, workers, token, [once]),
            sockets=[listener],
            threads=8,
            max_request_body_size=user_files.MOST_BINARY
            + MOST_REQUEST,  # below this, the application says what is wrong
            inbuf_overflow=2 * MOST_REQUEST,  # so that most uploads and downloads stay out of temporary files
            outbuf_overflow=2 * MOST_REQUEST,
            channel_request_lookahead=1,  # to notice a browser that has stopped waiting
        )
        address = f"http://{_LOOPBACK}:{port}/?token="
        yield Studio(address + token, address + once, campaign, server.run)
