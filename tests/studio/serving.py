"""The studio as a user starts it, and as its page calls it."""

import base64
import json
import os
import re
import shlex
import signal
import socket
import subprocess
import sys
import urllib.request
from contextlib import contextmanager
from typing import NamedTuple

from handbill.studio.app import create_app
from handbill.studio.campaign_file import CampaignFile, path_for

PORT = 8123  # only ever named in headers: a test client opens no socket
BASE, TOKEN, ONCE = f"http://127.0.0.1:{PORT}", "the-token", "the-pass"
ROAD = "d6\tMet on the road\n1\tA pedlar\n2\tTwo monks\n3\tA goose\n4\tA knight asleep\n6\tThe duke’s hounds\n"


def upload(name, content):
    return {
        "name": name,
        "content": base64.b64encode(content.encode() if isinstance(content, str) else content).decode(),
    }


def order(sheet, **values):
    return {"sheet": sheet, "values": {"seed": "test", **values}}


def words_of(command):
    handbill, *words = shlex.split(command)
    assert handbill == "handbill"
    return words


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Running(NamedTuple):
    address: str
    token: str
    process: subprocess.Popen


@contextmanager
def started(folder, *args, port=None):
    """The real command, and the address that it prints."""
    command = [sys.executable, "-m", "handbill", "studio", "--no-browser", "--port", str(port or free_port()), *args]
    settings = {**os.environ, "LC_ALL": "C.UTF-8"}
    with subprocess.Popen(command, cwd=folder, env=settings, stderr=subprocess.PIPE, text=True) as process:
        try:
            said = process.stderr.readline()
            found = re.search(r"(http://127\.0\.0\.1:\d+)/\?token=(\w+)", said)
            assert found, said
            yield Running(*found.groups(), process)
        finally:
            process.send_signal(signal.SIGINT)
            try:
                rest = process.communicate(timeout=30)[1]
            finally:
                process.kill()
    assert "Traceback" not in rest, rest


def asked(running, path, body=None):
    """Of a studio that is really listening."""
    headers = {"Content-Type": "application/json", "Authorization": f"token {running.token}"}
    request = urllib.request.Request(f"{running.address}/api/{path}", body and json.dumps(body).encode(), headers)
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as reply:
        return json.load(reply)


class Page:
    """Calls the application as its own page does."""

    def __init__(self, workers, named=None):
        self.app = create_app(PORT, CampaignFile(path_for(named), workers[0], TOKEN), workers, TOKEN, [ONCE])
        self.client = self.app.test_client()
        self.get(f"/?token={TOKEN}")

    def get(self, path, **settings):
        return self.client.get(path, base_url=BASE, buffered=True, **settings)

    def post(self, path, body, **settings):
        return self.client.post(f"/api/{path}", json=body, base_url=BASE, buffered=True, **settings)

    def ask(self, path, body):
        response = self.post(path, body)
        assert response.status_code == 200, response.text
        return response.json if response.is_json else response.data

    def mistakes(self, path, body, status=422):
        response = self.post(path, body)
        assert response.status_code == status, response.text[:300]
        return response.json["mistakes"]

    @property
    def campaign(self):
        return self.get("/api/campaign").json

    def edit(self, do, **rest):
        return {"do": do, "label": f"{do} {rest}", "version": self.campaign["version"], **rest}

    def change(self, do, **rest):
        return self.ask("campaign/change", self.edit(do, **rest))

    def drop(self, name, content, use="entry"):
        query = {"name": name, "as": use, "version": self.campaign["version"], "label": name}
        return self.client.put("/api/campaign/drop", data=content, query_string=query, base_url=BASE, buffered=True)
