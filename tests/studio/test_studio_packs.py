import tomllib
from pathlib import Path

import pytest
from PIL import Image

from handbill.campaign import reading
from reading import Printed
from serving import ROAD, Page, order, upload, words_of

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


def test_a_pack_is_what_build_and_zine_make_of_the_saved_file(studio, run):
    rows = [
        order("table", files=[upload("../Road", ROAD)]),
        {"order": order("locks"), "copies": "3"},
        order("locks", seed="b"),
    ]
    pack = studio.pack(*rows, head={"title": "Night One", "cover": True})
    wanted = {
        "output/players.pdf": {"for": "players", "file": "players"},
        "output/gm.pdf": {"for": "gm", "file": "gm", "values": {"author": "Me"}},
        "output/zine-gm.pdf": {"for": "gm", "file": "zine", "booklet": True, "values": {"duplex": "long"}},
    }
    got = {path: studio.ask("pack/download", pack | asked) for path, asked in wanted.items()}
    commands = [studio.ask("pack/look", pack | asked)["command"] for asked in wanted.values()]
    assert not list(Path().iterdir())

    studio.ask("pack/save", pack)
    table, first, second = tomllib.loads(Path("campaign.toml").read_text())["entry"]
    assert (first, second["id"]) == ({"sheet": "locks", "seed": "test", "revision": 1, "copies": 3}, "locks-2")
    (kept,) = map(Path, table["files"])
    assert (kept.parts[0], kept.name, kept.read_text(encoding="utf-8")) == ("campaign-files", "Road.txt", ROAD)
    for command in commands:
        assert run(*words_of(command)).code == 0
    assert got == {path: Path(path).read_bytes() for path in wanted}


def test_an_opened_campaign_prints_as_build_prints_it(opened, run):
    assert run("build", "game/ours.toml").code == 0
    for edition in ("players", "gm"):
        got = opened.ask("pack/download", opened.pack(0, 1) | {"for": edition, "file": edition})
        assert got == Path(f"game/output/{edition}.pdf").read_bytes()
    assert opened.ask("pack/page", opened.pack(0, 1) | {"file": "players", "page": 2}).startswith(b"\x89PNG")


def test_saving_keeps_comments_with_their_entries_and_all_else_as_written(opened):
    Path("game/ours.toml").chmod(0o600)
    opened.ask("pack/save", opened.pack(0, 1))
    assert saved() == CAMPAIGN
    opened.ask("pack/save", opened.pack(1, {"at": 0, "copies": "party"}, order("fads"), head={"title": "Salt"}))
    fads = '[[entry]]\nsheet = "fads"\nseed = "test"\nrevision = 1\n'
    locks = LOCKS.replace("copies = 2", 'copies = "party"')
    assert saved() == "\n".join([HEAD.replace("The Salt Crypt", "Salt"), NOTES, locks, fads, TAIL])
    assert Path("game/ours.toml").stat().st_mode & 0o777 == 0o600
    opened.ask("pack/save", opened.pack({"at": 0, "for": "gm"}))
    assert saved().endswith('# Read this aloud.\n[[entry]]\ntext = "notes/intro.md"\nfor = "gm"\n\n' + TAIL)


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
    opened.ask("pack/save", opened.pack({"at": 1, "copies": "2"}, 0))
    assert tomllib.loads(saved())["entry"] == [
        {"sheet": "time", "copies": 2, "spells": {"light": 6}},
        {"sheet": "locks"},
    ]
    assert "# mine" in saved()
    assert (b"\r\n" in Path("game/ours.toml").read_bytes()) == (b"\r\n" in written)


def test_the_pack_prints_what_was_previewed_whatever_the_campaign_would_lend(opened, run):
    rows = order("time", preroll=True), order("shop", coins="gp=10,sp=1"), order("swamp", party="Ada, Bran")
    opened.ask("pack/save", opened.pack(*rows))
    time, shop, swamp = (entry.content.rolled.edition("gm").data for entry in reading.read("game/ours.toml").entries)
    assert time == run.data("time", "--preroll", "--for", "gm")
    assert shop == run.data("shop", "--coins", "gp=10,sp=1", "--for", "gm")
    assert swamp == run.data("swamp", "--party", "Ada,Bran", "--for", "gm")
    assert "party" not in tomllib.loads(saved())["entry"][2]


def test_what_an_entry_cannot_refuse_is_warned_of(studio):
    pack = studio.pack(order("weather", year="1297"), order("journey", region="6x6"))
    (warning,) = studio.ask("pack/look", pack)["warnings"]
    assert (warning["entry"], "“Year”" in warning["text"]) == (1, True)


def test_an_entry_opens_as_it_prints_and_only_what_is_changed_is_rewritten(opened):
    values = opened.ask("pack/entry", opened.pack(0, 1, row=0))
    assert values == {"seed": "brine/again-2", "hit_points": "1, 2, 3, 4, 5, 6"}
    changed = {"at": 0, "order": order("locks", **values | {"hit_points": "9,9,9,9,9,9"}), "changed": ["hit_points"]}
    opened.ask("pack/save", opened.pack(changed, 1))
    assert saved() == CAMPAIGN.replace("1, 2, 3, 4, 5, 6", "9, 9, 9, 9, 9, 9")
    opened.ask("pack/save", opened.pack({"at": 0, "order": order("locks", seed="new"), "changed": ["seed"]}, 1))
    assert opened.ask("pack/entry", opened.pack(0, 1, row=0))["seed"] == "new"


def test_a_change_on_the_disk_is_read_and_never_overwritten(opened):
    before = opened.pack(1, 0)
    Path("game/ours.toml").write_text(CAMPAIGN + "# Later.\n", encoding="utf-8")
    opened.mistakes("pack/save", before, 409)
    assert saved().endswith("# Later.\n")
    opened.ask("pack/look", opened.pack(1))
    Path("game/notes/intro.md").write_text("# The Door\n\nIt is bolted now.\n")
    assert Printed(opened.ask("pack/download", opened.pack(1, file="players"))).says("bolted now")
    Path("game/ours.toml").write_text("format = 1\nseed = brine\n")
    assert "line 2" in opened.get("/api/pack").json["broken"][0]


def test_a_campaign_that_was_not_named_is_neither_read_nor_replaced(studio):
    pack = studio.pack(order("table", files=[upload("Road", ROAD)]))
    Path("campaign.toml").write_text(HEAD + LOCKS)
    assert studio.get("/api/pack").json["rows"] == []
    assert "handbill studio campaign.toml" in studio.mistakes("pack/save", pack)[0]["text"]
    assert [(path.name, path.read_text()) for path in Path().iterdir()] == [("campaign.toml", HEAD + LOCKS)]


def test_a_saved_table_that_was_edited_since_is_not_overwritten(studio):
    table = order("table", files=[upload("Road", ROAD)])
    studio.ask("pack/save", studio.pack(table))
    (kept,) = Path("campaign-files").rglob("*.txt")
    kept.write_text("1. Rain\n2. Sun\n")
    studio.ask("pack/save", studio.pack(0, table))
    assert sorted(path.read_text(encoding="utf-8") for path in Path("campaign-files").rglob("*.txt")) == [
        "1. Rain\n2. Sun\n",
        ROAD,
    ]


def test_a_mistake_is_put_beside_its_entry_and_nothing_is_saved(opened):
    pack = opened.pack(1, {"at": 0, "copies": "500"}, head={"paper": "napkin"})
    paper, copies = opened.mistakes("pack/save", pack)
    assert (paper["field"], copies["entry"]) == ("paper", 1)
    assert saved() == CAMPAIGN
