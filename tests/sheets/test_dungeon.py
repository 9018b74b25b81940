"""A dungeon can be walked as its key says, and its players' plan keeps its secrets."""

import base64
import io
import json
import re
from collections import Counter
from copy import deepcopy
from itertools import combinations
from pathlib import Path

import pytest
import shapely
from PIL import Image

import handbill
from handbill.sheets.dungeon.art.arranging import Placed
from handbill.sheets.dungeon.art.floors import Floors
from handbill.sheets.dungeon.ground.planning import BUILT
from handbill.sheets.dungeon.site import Door, Level, Space, Way
from handbill.world import premises
from handbill.world.country import SITE_KINDS
from making import built, campaign
from map_seeds import SEEDS
from reading import assert_printable

SIZES = [{}, {"rooms": 5}, {"rooms": 10}, {}, {"rooms": 14, "levels": 3}, {"rooms": 8}, {}, {"rooms": 27}]
CELL = 12


def rolled(seed="a", sheet="dungeon", edition="gm", **options):
    return handbill.make(sheet, seed=seed, edition=edition, printing=False, **options).data


def reached(start, passages, kinds):
    """Keys are picked up on the way."""
    found, before = {start}, None
    while found != before:
        before = set(found)
        for one in passages:
            if one["kind"] in kinds and {one["from"], one["to"]} & found and one["key"] in (None, *found):
                found |= {one["from"], one["to"]}
    return found


def floors_of(data):
    for level in data["levels"]:
        spaces = [
            Space(one["outline"], one["natural"], number=one["number"], hidden=one["hidden"]) for one in level["spaces"]
        ]
        ways, doors = [Way(**one) for one in level["ways"]], [Door(**one) for one in level["doors"]]
        yield Floors(Placed(Level("", level["size"], spaces, ways, doors, ()), 0, 0, CELL), data["kind"])


def drawn_joins(data):
    """Read from the floors as they are drawn: rooms that one corridor touches, or a gap in the wall between two."""
    joins, stairs = set(), {}
    for level, floors in zip(data["levels"], floors_of(data), strict=True):
        rooms = {space.number: shape for space, shape in floors.rooms}
        for a, b in combinations(rooms.values(), 2):
            assert (a & b).area < 1 and (data["kind"] in BUILT or a.distance(b) > 1)
        if data["kind"] in BUILT:
            walls = floors.sight_lines().buffer(1)
            gaps = (
                (pair, (rooms[pair[0]].buffer(0.1) & rooms[pair[1]].buffer(0.1)) - walls)
                for pair in combinations(rooms, 2)
            )
            joins |= {frozenset(pair) for pair, gap in gaps if gap.area > 1}
        else:
            for corridor in shapely.get_parts(floors.whole - shapely.union_all([*rooms.values()]).buffer(0.4)):
                ends = [number for number, shape in rooms.items() if shape.distance(corridor) < 0.8]
                joins |= set(map(frozenset, combinations(ends, 2)))
        for stair in level["stairs"]:
            (room,) = (
                n for n, shape in rooms.items() if shape.contains(shapely.Point(floors.placed.point(stair["at"])))
            )
            stairs.setdefault(stair["letter"], set()).add(room)
    return joins | set(map(frozenset, stairs.values()))


@pytest.mark.parametrize("kind", SITE_KINDS)
def test_it_can_be_walked_and_is_drawn_as_it_is_keyed(kind):
    for at, seed in enumerate(SEEDS):
        size = SIZES[at % len(SIZES)]
        data, count = rolled(seed, kind=kind, **size), size.get("rooms")
        count = count or min(12, max(10, len(data["rooms"])))
        numbers, passages = set(range(1, count + 1)), data["passages"]
        assert [room["number"] for room in data["rooms"]] == sorted(numbers), seed
        plain = [one for one in passages if one["kind"] != "secret"]
        for entrance in data["entrances"]:
            assert reached(entrance, passages, ("open", "door", "stairs", "locked", "secret")) == numbers, seed
        without_secrets = reached(1, plain, ("open", "door", "stairs", "locked"))
        assert len(numbers - without_secrets) == (count >= 9), seed
        (lock,) = (one for one in passages if one["kind"] == "locked")
        free = reached(1, plain, ("open", "door", "stairs"))
        assert lock["key"] in free and len(without_secrets - free) == 1, seed
        assert {room for one in data["beings"] if one["wants"] for room in one["rooms"]} <= free, seed
        if count >= 10:
            assert len(plain) - len(without_secrets) + 1 >= 2 and len(data["entrances"]) == 2 and plain != passages, (
                seed
            )
        assert drawn_joins(data) == {frozenset((one["from"], one["to"])) for one in passages}, seed
        words = " ".join(
            [data["was"], data["now"], *data["wandering"], *data["clock"], *(r["text"] for r in data["rooms"])]
        )
        cited = re.findall(
            r"(?:\(|\b(?:in|to|from|[Rr]oom) )(\d+)\b(?![-\xa0]| (?:ft|feet|in|years|days|rounds|turns))", words
        )
        assert "{" not in words and set(map(int, cited)) <= numbers, seed


def test_every_sight_goes_with_every_twist(monkeypatch):
    """Each is tried with several of the other side, and so with blanks at the start and in the middle of a sentence."""
    for kind in SITE_KINDS:
        for at, sight in enumerate(premises.sights(kind)):
            for twist in premises.twists(kind)[at :: len(premises.sights(kind))]:
                monkeypatch.setattr(premises, "premise_of", lambda *_, pair=(sight, twist): pair)
                data = rolled(kind=kind, rooms=8)
                words = [
                    data["was"],
                    data["now"],
                    *data["wandering"],
                    *data["clock"],
                    *(r["text"] for r in data["rooms"]),
                ]
                assert not re.search(
                    r"[{}]|\b(?i:(?:the|an?) the)\b|\.\.|^[a-z]|\. [a-z]", "\n".join(words), re.MULTILINE
                )
                assert sum(sight["thing"][4:] in room["text"] for room in data["rooms"]) >= 2


@pytest.mark.parametrize("seed", SEEDS[:2])
def test_each_site_of_a_map_comes_true_and_no_two_share_a_room(seed):
    sites = [one["properties"] for one in rolled(seed, "map")["features"] if one["properties"]["kind"] == "site"]
    dungeons = [rolled(seed, site=str(site["number"])) for site in sites]
    assert [(one["name"], one["hook"]) for one in dungeons] == [(site["name"], site["note"]) for site in sites]
    openings = Counter(
        (room["name"], re.sub(r"\d", "", room["text"])[:25]) for one in dungeons for room in one["rooms"]
    )
    assert max(openings.values()) == 1
    assert rolled(seed, site=sites[0]["name"].upper()) == dungeons[0]


@pytest.mark.sweep
@pytest.mark.parametrize("kind", SITE_KINDS)
@pytest.mark.parametrize(("paper", "pages"), [("letter", 1), ("a5", 2)])
def test_the_gms_is_one_page_or_a_facing_pair_with_every_word(run, kind, paper, pages):
    args = "dungeon", "--kind", kind, "--for", "gm", "--seed", paper
    printed, data = run.pdf(*args, "--paper", paper), run.data(*args)
    assert len(printed.pages) == pages and printed.ink(scale=4)[0] < 0.12
    assert all(printed.says(room["name"]) for room in data["rooms"]) and all(map(printed.says, data["wandering"]))
    assert_printable(printed, 18)


@pytest.mark.parametrize("kind", ["barrow", "ruin", "tower"])
def test_the_players_plan_is_the_same_whatever_is_hidden(run, monkeypatch, kind):
    from handbill.sheets.dungeon.ground import building, digging

    args = "dungeon", "--kind", kind
    before = [run.output(*args, "--format", format) for format in ("pdf", "json")]
    gm = run.data(*args, "--for", "gm")
    for maker in (digging._Digger, building._Builder):
        monkeypatch.setattr(maker, "hide", lambda self, *args, hide=maker.hide: hide(deepcopy(self), *args))
    assert len(run.data(*args, "--for", "gm")["rooms"]) == len(gm["rooms"]) - 1
    assert [run.output(*args, "--format", format) for format in ("pdf", "json")] == before
    assert not any(word in before[1].decode() for word in ('"secret"', '"locked"', '"danger"', gm["beings"][0]["name"]))


def test_forty_rooms_on_small_paper_take_more_pages(run):
    printed = run.pdf("dungeon", "--kind", "dungeon", "--rooms", 40, "--paper", "a5", "--for", "gm")
    rooms = run.data("dungeon", "--kind", "dungeon", "--rooms", 40, "--for", "gm")["rooms"]
    assert len(printed.pages) >= 6 and all(printed.says(room["name"]) for room in rooms)


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--site 99", "numbered from 1 to"),
        ("--site Nowhere", "is no site of this map"),
        ("--site 1 --kind ruin", "has its kind already"),
        ("--rooms 6 --levels 5", "will fill 3 at most"),
        ("--rooms 12 --room 13=Empty", "from 1 to 12"),
    ],
)
def test_what_cannot_be_is_refused(run, flags, words):
    assert words in run.refusal("dungeon", "--seed", "a", *flags.split())


def test_a_room_takes_the_gms_words_and_keeps_its_key(run):
    was = run.data("dungeon", "--for", "gm")
    (holder,) = (one["key"] for one in was["passages"] if one["key"])
    flags = "--room", f"{holder}=Cellar: <b>{{chief}}</b> & co."
    now = run.data("dungeon", "--for", "gm", *flags)
    assert [room["number"] for room in now["rooms"] if room not in was["rooms"]] == [holder]
    assert run.pdf("dungeon", "--for", "gm", *flags).says("<b>{chief}</b> & co.")
    assert now["rooms"][holder - 1]["name"] == "Cellar" and "The key to" in now["rooms"][holder - 1]["text"]
    assert run.output("dungeon", *flags) == run.output("dungeon")


def test_its_tables_can_be_edited(run):
    was, text = run.data("dungeon", "--for", "gm"), run.output("tables", "dungeon", seeded=False).decode()
    Path("own.md").write_text(text.replace(f"| {was['rooms'][0]['name']} ", "| Mud Room "), "utf-8")
    was["rooms"][0]["name"] = "Mud Room"
    assert run.data("dungeon", "--for", "gm", "--tables", "own.md") == was


def test_a_campaign_gives_it_its_world_locks_and_turns_and_keeps_it_from_the_players(run):
    site = run.data("dungeon", "--seed", "a", "--site", 2, "--sea", "west", "--for", "gm")
    world = f'sheet = "map"\nsea = "west"\nrename = {{ "{site["beings"][0]["name"]}" = "Mabel" }}'
    others = world, 'sheet = "locks"\ntypes = "Ant,Bee,Cat,Dog,Eel,Fox"', 'sheet = "time"\ncheck_every = 3'
    campaign(*others, 'sheet = "dungeon"\nsite = 2', seed="a")
    players, gm = built(run)
    assert gm.says(site["rooms"][0]["name"]) and gm.says("every third turn.") and gm.says("Mabel")
    assert re.search(r"(Ant|Bee|Cat|Dog|Eel|Fox)\)", gm.text) and not players.says("someone who came back")
    campaign(*others, 'sheet = "dungeon"\nsite = 2\nfor = "both"', seed="a")
    assert built(run)[0].says("someone who came back")


@pytest.mark.parametrize("kind", ["dungeon", "shrine"])
def test_a_tabletop_gets_walls_that_close_and_a_door_for_each_door(run, kind):
    args = "dungeon", "--kind", kind, "--px-per-cell", 20
    gm, players = (json.loads(run.output(*args, "--for", who, "--format", "uvtt")) for who in ("gm", "players"))
    size = gm["resolution"]["map_size"]
    assert Image.open(io.BytesIO(base64.b64decode(gm["image"]))).size == (size["x"] * 20, size["y"] * 20)
    doors = Counter(door["kind"] for level in run.data(*args, "--for", "gm")["levels"] for door in level["doors"])
    assert len(players["portals"]) == doors["door"] + doors["locked"] == len(gm["portals"]) - doors["secret"]
    walls = shapely.MultiLineString([[(at["x"], at["y"]) for at in line] for line in gm["line_of_sight"]])
    for portal in gm["portals"]:
        assert all(walls.distance(shapely.Point(at["x"], at["y"])) < 0.3 for at in portal["bounds"])
        assert walls.distance(shapely.Point(portal["position"]["x"], portal["position"]["y"])) > 0.3
