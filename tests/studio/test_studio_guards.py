import socket
from pathlib import Path

import pytest

from handbill.sheets import catalog
from handbill.studio import forms
from handbill.studio.guards import MOST_REQUEST
from handbill.studio.uploads import MOST_BYTES, Upload
from serving import PORT, ROAD, order, upload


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
    assert studio.get("/api/pack", headers=headers).status_code == 403
    assert studio.post("pack/save", studio.pack(order("locks")), headers=headers).status_code == 403
    assert not list(Path().iterdir())


def test_its_own_page_is_answered_and_may_load_nothing_else(studio):
    own = {"Host": f"localhost:{PORT}", "Origin": f"http://localhost:{PORT}", "Sec-Fetch-Site": "same-origin"}
    response = studio.get("/", headers=own)
    assert response.status_code == 200
    assert response.headers["X-Content-Type-Options"] == "nosniff"
    policy = response.headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy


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
        studio.mistakes("pack/save", studio.pack(order("locks"), head=head))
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


@pytest.mark.parametrize("path", ["preview", "download", "thumbnail", "pack/look", "pack/entry", "pack/save"])
def test_nonsense_is_a_mistake_and_never_a_fault(studio, path):
    odd = [[], 7, {"sheet": ["locks"]}, {"sheet": "locks", "values": 3}, order("locks", types={"a": 1}), order("nope")]
    odd += [
        studio.pack(row)
        for row in (5, {"at": "x"}, {"order": 1}, order("time", rare="="), order("locks", title="\ud800"))
    ]
    odd += [
        studio.pack(),
        studio.pack({"order": order("locks"), "copies": "\ud800"}),
        studio.pack({"order": order("locks"), "for": '\0"\n'}),
    ]
    for body in odd:
        assert studio.post(path, body).status_code in (409, 422), body
    assert not list(Path().iterdir())


def test_the_command_says_what_is_wrong_before_it_starts(run):
    assert "--port" in run.refusal("studio", "--port", "door")
    assert "name a campaign file" in run.refusal("studio", "notes.md")
    Path("broken.toml").write_text("format = 1\ntitle = The Crypt\n")
    assert "broken.toml, line 2" in run.refusal("studio", "broken.toml")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "is not free" in run.refusal("studio", "--port", taken.getsockname()[1])
