import http.client
import os
import threading
import tomllib
from contextlib import suppress
from itertools import count
from pathlib import Path

import pytest
from PIL import Image

from handbill.campaign import reading
from handbill.inputs import toml_file
from handbill.sheets import catalog
from handbill.studio import shortcuts
from handbill.studio.workers import Worker
from serving import ROAD, Page, asked, started, upload, words_of

HEAD = """\
# Our game, on Thursdays.
format = 1
title = "The Salt Crypt"  # working title
seed = "brine"
session = 4
paper = "a4"
party = ["Ada", "Bran"]
coinage = "crown=240, shilling=12, penny=1"
"""
LOCKS = """\
# They met these in the cellar.
[[entry]]
sheet = "locks"
hit-points = [1, 2, 3, 4, 5, 6]  # soft
copies = 2  # one spare
reroll = 2
"""
NOTES = '# Read this aloud.\n[[entry]]\ntext = “notes/intro.md”\nfor = "both"\n'
TAIL = '[theme]\naccent = "red"  # for the cover\n\n# To do: the drowned bell.\n'
CAMPAIGN = "\n".join([HEAD, LOCKS, NOTES, TAIL])


@pytest.fixture
def opened(workers, run):
    Path("game/notes").mkdir(parents=True)
    Image.new("L", (40, 30)).save("game/notes/door.png")
    Path("game/notes/intro.md").write_text("# The Door\n\nIt is ajar.\n\n![A door](door.png)\n")
    Path("game/ours.toml").write_text(CAMPAIGN, encoding="utf-8")
    return Page(workers, "game/ours.toml")


def saved():
    return Path("game/ours.toml").read_text(encoding="utf-8")


def rewrite(old, new):
    assert old in saved()
    Path("game/ours.toml").write_text(saved().replace(old, new), encoding="utf-8")


def entries():
    return tomllib.loads(Path("campaign.toml").read_text(encoding="utf-8"))["entry"]


def test_every_download_is_what_its_command_makes(run, monkeypatch, request):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1")  # a print shop's files are dated
    request.addfinalizer((worker := Worker()).stop)
    studio = Page([worker] * 3)
    studio.change("add", sheet="table", values={"files": [upload("../Road", ROAD)]})
    studio.change("add", sheet="locks", values={})
    studio.change("add", sheet="locks", values={"again": "3"})
    studio.change("head", values={"title": "Night One", "cover": True, "accent": "red"})
    table, first, second = entries()
    assert (first, second["id"], second["reroll"]) == ({"sheet": "locks", "revision": 1}, "locks-2", 3)
    assert Path(*table["files"]).read_text(encoding="utf-8") == ROAD
    for wanted in (
        {"for": "players"},
        {"for": "gm", "values": {"author": "Me"}},
        {"for": "gm", "binding": "booklet", "values": {"duplex": "long"}},
        {"for": "public", "binding": "shop"},
        {"atlas": {"values": {"around": "start", "region": "6x6"}}, "binding": "booklet"},
    ):
        found = studio.ask("pack/look", wanted)
        got = {one["name"]: studio.ask("pack/download", wanted | {"file": one["name"]}) for one in found["files"]}
        assert got and run(*words_of(found["command"]), "-o", "made/").code == 0
        assert got == {name: Path("made", name).read_bytes() for name in got}


def test_an_opened_campaign_prints_as_build_prints_it(opened, run):
    assert run("build", "game/ours.toml", "-o", "made").code == 0
    for edition in ("players", "gm"):
        assert (
            opened.ask("pack/download", {"for": edition, "file": f"{edition}.pdf"})
            == Path(f"made/{edition}.pdf").read_bytes()
        )
    assert opened.ask("pack/page", {"file": "players.pdf", "page": 2}).startswith(b"\x89PNG")


def test_comments_stay_with_their_entries_and_all_else_as_written(opened):
    Path("game/ours.toml").chmod(0o600)
    opened.change("move", entry="locks", by=1)
    opened.change("change", entry="locks", values={"copies": "party"})
    opened.change("add", sheet="swamp", values={})
    opened.change("head", values={"title": "Salt", "accent": "blue"})
    swamp = f'[[entry]]\nsheet = "swamp"\nrevision = {catalog.find("swamp").revision}\n'
    locks = LOCKS.replace("copies = 2", 'copies = "party"')
    assert saved() == "\n".join(
        [HEAD.replace("The Salt Crypt", "Salt"), NOTES, locks, swamp, TAIL.replace("red", "blue")]
    )
    assert Path("game/ours.toml").stat().st_mode & 0o777 == 0o600
    for _ in range(4):
        opened.ask("campaign/undo", {})
    assert saved() == CAMPAIGN
    opened.ask("campaign/undo", {"redo": True})
    assert saved().index("Read this aloud") < saved().index("in the cellar")


@pytest.mark.parametrize(
    "written",
    [
        b'\xef\xbb\xbfformat = 1\r\nseed = "a" # mine\r\n[[entry]]\r\nsheet = "locks"\r\n'
        b'[[entry]]\r\nsheet = "time"\r\n[entry.spells]\r\nlight = 6',
        b'format = 1\nseed = "a" # mine\nentry = [{sheet = "locks"}, {sheet = "time", spells = {light = 6}}]\n',
    ],
)
def test_other_ways_of_writing_a_campaign_survive(opened, written):
    Path("game/ours.toml").write_bytes(written)
    opened.change("change", entry="time", values={"copies": "2"})
    opened.change("move", entry="time", by=-1)
    assert tomllib.loads(saved())["entry"] == [
        {"sheet": "time", "copies": 2, "spells": {"light": 6}},
        {"sheet": "locks"},
    ]
    assert "# mine" in saved()
    assert (b"\r\n" in Path("game/ours.toml").read_bytes()) == (b"\r\n" in written)


@pytest.mark.parametrize("name", ["time", "shop", "weather", "journey", "town", "map", "locks"])
def test_the_pack_prints_what_was_previewed(opened, run, name):
    opened.change("head", values={"date": "3 May 1297"})
    opened.change("add", sheet="map", values={"seed": "land", "region": "6x7", "note": "1=Rats, and more rats."})
    opened.change("add", sheet="weather", values={"again": "5", "climate": "Oslo"})
    values = {"place": "start"} if name == "town" else {}
    command = opened.ask("preview", {"sheet": name, "values": values, "for": "gm"})["command"]
    key = opened.change("add", sheet=name, values=values)["entry"]
    values = opened.ask("campaign/entry", {"entry": key})["values"]
    assert opened.ask("preview", {"sheet": name, "values": values, "for": "gm", "entry": key})["command"] == command
    assert reading.read("game/ours.toml").entries[-1].content.rolled.edition("gm").data == run.data(
        *words_of(command)[:-2]
    )


def test_a_change_made_to_an_older_version_is_merged_and_so_is_its_undoing(opened):
    stale = opened.edit("change", entry="locks", values={"for": "gm"})
    rewrite("# To do", "# Later.\n# To do")
    opened.change("add", sheet="swamp", values={})
    opened.change("change", entry="locks", values={"family": "Goblin"})
    opened.ask("campaign/change", stale)
    locks, _, swamp = toml_file.parse("ours.toml", saved().encode()).values["entry"]
    assert (locks["for"], locks["family"], swamp["sheet"]) == ("gm", "Goblin", "swamp") and "# Later." in saved()
    rewrite("session = 4", "session = 5")
    opened.ask("campaign/undo", {})
    assert 'for = "gm"' not in saved() and "session = 5" in saved() and "Goblin" in saved()


@pytest.mark.parametrize(("prefer", "kept"), [("mine", "copies = 3"), ("theirs", "copies = 9")])
def test_a_true_conflict_is_asked_about(opened, prefer, kept):
    stale = opened.edit("change", entry="locks", values={"copies": "3", "family": "Goblin"})
    rewrite("copies = 2", "copies = 9")
    refused = opened.post("campaign/change", stale)
    assert (refused.status_code, refused.json["conflicts"]) == (
        409,
        [{"what": "Locks: Copies", "mine": "3", "theirs": "9"}],
    )
    assert "Goblin" not in saved()
    opened.ask("campaign/change", stale | {"prefer": prefer})
    assert kept in saved() and "Goblin" in saved()


def test_prose_is_merged_line_by_line(opened):
    note = Path("game/notes/intro.md")
    was = note.read_text()
    stale = opened.edit("write", entry="notes/intro.md", words=was.replace("ajar", "shut"))
    note.write_text(was.replace("# The Door", "# The Gate"))
    opened.ask("campaign/change", stale)
    assert note.read_text() == was.replace("ajar", "shut").replace("# The Door", "# The Gate")
    clash = opened.post("campaign/change", stale | {"words": was.replace("ajar", "gone")})
    assert clash.json["conflicts"] == [{"what": "intro.md, line 3", "mine": "It is gone.\n", "theirs": "It is shut.\n"}]


def test_two_tabs_can_each_change_the_world(opened):
    opened.change("add", sheet="map", values={})
    first, second = opened.ask("survey", {"sheet": "map"})["places"][:2]
    edits = [
        opened.edit("world", change=what, name=one["id"], to=f"New{one['id']}")
        for one in (first, second)
        for what in ("rename", "explored")
    ]
    for edit in edits:
        opened.ask("campaign/change", edit)
    now = opened.ask("survey", {"sheet": "map"})["places"][:2]
    assert [(one["name"], one["explored"]) for one in now] == [(f"New{one['id']}", True) for one in (first, second)]


def test_a_change_that_would_not_build_is_refused_and_a_broken_file_is_left_alone(opened):
    (mistake,) = opened.mistakes("campaign/change", opened.edit("change", entry="locks", values={"copies": "500"}))
    assert (mistake["entry"], mistake["field"], saved()) == ("locks", "copies", CAMPAIGN)
    Path("game/ours.toml").write_text("format = 1\nseed = brine\n")
    assert "line 2" in opened.campaign["broken"][0]
    opened.mistakes("campaign/change", opened.edit("add", sheet="locks", values={}))
    assert saved() == "format = 1\nseed = brine\n"


def test_a_file_from_outside_its_folder_is_copied_and_the_copy_is_named(opened):
    Path("loot.txt").write_text(ROAD, encoding="utf-8")
    rewrite("[theme]", '[[entry]]\nsheet = "table"\nfiles = "../loot.txt"\n\n[theme]')
    said = opened.change("change", entry="table", values={"files": [upload("loot.txt", "1. Rain\n2. Sun")]})["said"]
    assert said == ["Kept as ours-files/loot.txt."] and Path("loot.txt").read_text(encoding="utf-8") == ROAD


def test_a_dropped_pdf_is_the_gms_and_dropping_it_again_replaces_it(opened, run):
    for name in ("swamp", "desert"):
        assert opened.drop("Old map.pdf", run.output(name)).status_code == 200
    assert [(row["name"], row["for"]) for row in opened.campaign["rows"][2:]] == [("Old map.pdf", "gm")]
    assert Path("game/ours-files/Old map.pdf").read_bytes() == run.output("desert")
    for name, content, said in (("run.bat", b"x", "ends in .pdf"), ("a.md", b"", "empty"), ("a.pdf", b"junk", "PDF")):
        assert said in opened.drop(name, content).json["mistakes"][0]["text"]
    assert [path.name for path in Path("game/ours-files").iterdir()] == ["Old map.pdf"]


@pytest.mark.parametrize("delay", [0.05, 0.4, 0.9])
@pytest.mark.sweep
def test_killing_the_server_leaves_a_campaign_that_builds(opened, run, delay):
    with started("game", "ours.toml") as running:
        version = asked(running, "campaign")["version"]
        killer = threading.Timer(delay, running.process.kill)
        killer.start()
        with suppress(OSError, http.client.HTTPException):
            for number in count():
                edit = {"do": "add", "sheet": "table", "values": {"files": [upload(f"t{number}", ROAD)]}}
                version = asked(running, "campaign/change", edit | {"version": version})["campaign"]["version"]
        killer.join()
    assert run("build", "game/ours.toml").code == 0


@pytest.mark.parametrize("platform", ["linux", "darwin", "win32"])
def test_a_launcher_quotes_its_program(platform):
    name, content = shortcuts.launcher(platform, "/my $tools/100%/python")
    wanted = {
        "linux": 'Exec="/my \\\\$tools/100%%/python" -m',
        "darwin": "'/my $tools/100%/python' -m",
        "win32": '"/my $tools/100%%/python" -m',
    }
    assert name.startswith("Handbill.") and wanted[platform] in content.decode()


def test_the_shortcut_goes_on_the_desktop_and_spares_another_file(run, home_of_its_own):
    assert run("shortcut").code == run("shortcut").code == 0
    (launcher,) = (home_of_its_own / "desktop_dir").iterdir()
    assert os.access(launcher, os.X_OK) and "studio --recent" in launcher.read_text()
    launcher.write_text("Mine.")
    assert "--force" in run.refusal("shortcut")
    assert b"'handbill studio'" in b" ".join(run().out.split())
