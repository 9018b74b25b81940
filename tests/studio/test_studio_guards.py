import socket
from pathlib import Path

import pytest

from handbill.sheets import catalog
from handbill.studio import forms, remembering
from handbill.studio.guards import MOST_REQUEST
from handbill.studio.uploads import MOST_BYTES, Upload
from serving import BASE, ONCE, PORT, ROAD, TOKEN, order, upload


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": f"elsewhere.example:{PORT}"},
        {"Host": f"127.0.0.1.elsewhere.example:{PORT}"},
        {"Host": f"127.0.0.1:{PORT + 1}"},
        {"Origin": "https://elsewhere.example"},
        {"Origin": f"http://127.0.0.1:{PORT + 1}"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_other_sites_are_refused(studio, headers):
    assert studio.get("/api/campaign", headers=headers).status_code == 403
    assert studio.post("campaign/change", studio.edit("add", sheet="locks"), headers=headers).status_code == 403
    assert not list(Path().iterdir())


def test_its_own_page_is_answered_and_may_load_nothing_else(studio):
    own = {"Host": f"localhost:{PORT}", "Origin": f"http://localhost:{PORT}", "Sec-Fetch-Site": "same-origin"}
    response = studio.get("/", headers=own)
    assert response.status_code == 200
    assert response.headers["X-Content-Type-Options"] == "nosniff"
    policy = response.headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy


def test_nothing_is_told_without_the_token(studio):
    stranger = studio.app.test_client()
    for rule in (rule for rule in studio.app.url_map.iter_rules() if rule.rule.startswith("/api/")):
        method, path = min(rule.methods - {"HEAD", "OPTIONS"}), rule.rule.replace("<sheet>", "swamp")
        assert stranger.open(f"{path}?token=guess", method=method, base_url=BASE, json={}).status_code == 403
    assert TOKEN not in str(stranger.get("/", base_url=BASE).headers)


def test_the_pass_that_opens_the_browser_is_good_once(studio):
    for status in (200, 403):
        browser = studio.app.test_client()
        browser.get(f"/?token={ONCE}", base_url=BASE)
        assert browser.get("/api/campaign", base_url=BASE).status_code == status


def test_the_token_lasts_and_is_private(home_of_its_own):
    assert remembering.token() == remembering.token()
    (kept,) = home_of_its_own.rglob("*.json")
    assert kept.stat().st_mode & 0o777 == 0o600


def test_a_plain_form_cannot_post(studio):
    assert studio.post("preview", None, data='{"sheet": "locks"}', content_type="text/plain").status_code == 415


def test_no_field_takes_a_path(studio):
    Path("mine.txt").write_text(ROAD)
    path, tried = str(Path("mine.txt").absolute()), 0
    for sheet in catalog.every_sheet():
        for key, option in forms.of_sheet(sheet).items():
            for value in (path, [path], [{"name": path}]) if option.kind.reads_files else ():
                (mistake,) = studio.mistakes("preview", order(sheet.name, **{key: value}))
                assert "reads no file by its name" in mistake["text"]
                tried += 1
    assert tried > 30
    for key in ("layouts", "theme", "fonts", "font", "output", "printing"):
        assert "no field" in studio.mistakes("preview", order("locks", **{key: path}))[0]["text"]
    for head in ({"cover": path}, {"fonts": path}, {"theme": path}):
        studio.mistakes("campaign/change", studio.edit("head", values=head))
    studio.change("write", words="Mine.")
    for key in ("text", "pdf", "tables"):
        studio.mistakes(
            "campaign/change", studio.edit("change", entry=studio.campaign["rows"][0]["key"], values={key: path})
        )
    studio.mistakes("campaign/open", {"path": path})
    for address in ("/static/..%2fapp.py", "/static/../app.py", "/fonts/..%2fREADME.md", "/api/tables/..%2fcatalog"):
        assert studio.get(address).status_code == 404


def test_an_upload_named_as_a_file_on_the_disk_is_still_the_upload(studio):
    Path("mine.txt").write_text("1. Private\n2. Words")
    svg = studio.ask("preview", order("table", files=[upload("mine.txt", ROAD)]))["svg"]
    assert "goose" in svg
    assert "Private" not in svg


@pytest.mark.parametrize(
    ("sent", "name"),
    [
        ("../../Loot of Ys.CSV", "Loot of Ys.csv"),
        ("C:\\notes\\run.bat", "run bat.txt"),
        ("-", "My table.txt"),
        ("--odds", "odds.txt"),
        ("NUL.md", "NUL table.md"),
        ("..", "My table.txt"),
        ("é" * 300 + "\0\n", "é" * 50 + ".txt"),
    ],
)
def test_an_upload_keeps_only_the_words_of_its_name(sent, name):
    assert Upload.read(upload(sent, "x"), ()).name == name


def test_uploads_are_capped(studio):
    (mistake,) = studio.mistakes("preview", order("table", files=[upload("big", b"x" * (MOST_BYTES + 1))]))
    assert (mistake["field"], "over 2 MB" in mistake["text"]) == ("files", True)
    assert "at most 12" in studio.mistakes("preview", order("table", files=[upload("a", ROAD)] * 13))[0]["text"]
    assert "16 MB" in studio.mistakes("preview", order("locks", title="x" * MOST_REQUEST), 413)[0]["text"]


@pytest.mark.parametrize("path", ["preview", "download", "thumbnail", "pack/look", "campaign/entry", "campaign/change"])
def test_nonsense_is_a_mistake_and_never_a_fault(studio, path):
    odd = [[], 7, {"sheet": ["locks"]}, {"sheet": "locks", "values": 3}, order("locks", types={"a": 1}), order("nope")]
    odd += [
        studio.edit(do) for do in ("", "_key", "__call__", "reply", "add", "change", "remove", "move", "world", "drop")
    ]
    odd += [studio.edit("add", **order("time", rare="=")), studio.edit("add", **order("locks", title="\ud800"))]
    odd += [studio.edit("world", change="add", name="x", to="y"), studio.edit("next_session", days="soon")]
    for body in odd:
        assert studio.post(path, body).status_code == 422, body
    assert not list(Path().iterdir())


def test_the_command_says_what_is_wrong_before_it_starts(run):
    assert "--port" in run.refusal("studio", "--port", "door")
    assert "name a campaign file" in run.refusal("studio", "notes.md")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "is not free" in run.refusal("studio", "--port", taken.getsockname()[1])
