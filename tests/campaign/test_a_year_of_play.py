"""One campaign file, played from and changed over several sessions."""

import re
from pathlib import Path

import pytest

from making import built, campaign, numbered, opened

SEED = "heron-lantern-brine-abbey-thorn"
CALENDAR = 'months = "Thaw=20,Reaping=25,Frost"\n'


def session(number, date, world, trip):
    entries = (
        f'sheet = "map"\ngrid = "hex"\nunexplored = true\n{world}',
        f'sheet = "journey"\n{trip}',
        "hexes",
        "weather",
    )
    others = 'sheet = "shop"\ntown = "Alderfield"', 'sheet = "time"\nlocation = "Alderfield"', "locks"
    campaign(*entries, *others, head=f'session = {number}\ndate = "{date}"\npaper = "a4"\n{CALENDAR}', seed=SEED)


def sellers(run, *flags):
    return run.data("shop", "--for", "gm", *flags)["sellers"]


def test_three_sessions(run):
    home = 'add = ["village:Oakby@0610"]\n'
    session(1, "3 Thaw 1297", home + 'explored = ["Oakby", "Alderfield"]', 'from = "Oakby"\nto = "Alderfield"')
    players, gm = built(run)
    assert players.says("Oakby to Alderfield") and players.says("Thaw 3") and not players.says("Eldminster")
    assert players.says("3 Thaw 1297") and not players.says("Giant’s Delving") and gm.says("Oakby. (0610)")
    first = sellers(run, "--seed", f"{SEED}/shop/1", "--town", "Alderfield")
    assert all(gm.says(one["name"]) and gm.says(one["secret"]) for one in first)

    home += f'rename = {{ Alderfield = "Kingsport", "{first[0]["name"]}" = "Old Peg" }}\n'
    explored = 'explored = ["Oakby", "Alderfield", "Eldminster"]\n'
    session(2, "Reaping 12th, 1297", home + explored, 'from = "Alderfield"\nto = 5\noff_road = true')
    result = run("build", "--changed")
    players, gm, fresh = (opened(f"output/{name}.pdf") for name in ("players", "gm", "players-changed"))
    assert "Alderfield" not in players.text + gm.text and all(
        map(fresh.says, ["Kingsport", "Eldminster", "Reaping 1297"])
    )
    assert gm.says("Old Peg") and all(gm.says(one["name"]) and gm.says(one["secret"]) for one in first[1:])
    assert (
        gm.says("Kingsport to the Giant’s Delving") and gm.says("Reaping 12") and "Delving" not in players.everything()
    )
    assert "the players get only the boards of its games" in result.err and "Travel Games" in result.err
    assert players.says("Hex Log") and not fresh.says("Hex Log") and 0 < len(fresh.pages) < len(players.pages)

    home += 'reveal = ["The Giant’s Delving"]\nmove = { Wenwick = "near Oakby" }\nremove = ["Holmcombe"]\n'
    session(3, "1297-2-12", home + explored, 'from = "0811"\nto = 5')
    said = run("build", "--changed").err
    players, fresh = opened("output/players.pdf"), opened("output/players-changed.pdf")
    assert fresh.says("Hex 0811 to the Giant’s Delving") and fresh.says("Wenwick")
    assert "nine floors" not in players.text and "Holmcombe" not in opened("output/gm.pdf").text
    assert re.search(rf"players-changed.pdf: {len(fresh.pages)} of the {len(players.pages)} pages of players.pdf", said)
    assert re.search(r"\n +1  The Duchy of Redcote", said) and "Lock" not in re.split(r"\w+-changed", said)[1]
    assert run("reprint", "output/gm.pdf", "-o", "-").out == Path("output/gm.pdf").read_bytes()

    assert run("build", "--changed").err.count("has changed since the last build") == 2
    assert sorted(path.name for path in Path("output").iterdir()) == ["gm.pdf", "players.pdf"]


def test_sellers_last_and_differ_by_town_while_the_rumours_move_on(run):
    one, two, other = (
        run.data("shop", "--for", "gm", "--seed", f"w/shop/{evening}", "--town", town)
        for evening, town in ((1, "Ash"), (2, "ash"), (1, "Elm"))
    )
    assert one["sellers"] == two["sellers"] != other["sellers"] and one["rumours"] != two["rumours"]
    assert sellers(run, "--seed", "w/shop/1", "--revision", 1) != sellers(run, "--seed", "w/shop/2", "--revision", 1)


def test_a_page_that_has_only_moved_has_not_changed_but_one_more_copy_has(run):
    numbered(2, name="mine.pdf")
    mine = 'pdf = "mine.pdf"\nfor = "both"'
    campaign("locks", mine)
    assert "which has no last build here" in run("build", "--changed").err
    campaign("overland", 'sheet = "locks"\ncopies = 2', mine)
    numbered(3, name="mine.pdf")
    run("build", "--changed")
    assert [text.split()[0] for text in opened("output/players-changed.pdf").texts] == [
        opened("output/players.pdf").texts[at].split()[0] for at in (0, 2, 5)
    ]


def test_one_entry_is_made_alone_in_the_campaigns_world_and_the_packs_are_left(run):
    campaign(
        'sheet = "map"\nrename = "Shepton=Newmarket"',
        'sheet = "journey"\nid = "North Road"\nto = "Shepton"',
        "locks",
        head="cover = true\ncontents = true",
        seed=SEED,
    )
    whole = [pack.content for pack in built(run)]
    assert run("build", "--only", "north road").code == 0
    alone = opened("output/north-road-gm.pdf")
    assert "to Newmarket" in " ".join(alone.texts[0].split()) and len(alone.pages) == 2
    assert whole == [opened(f"output/{name}.pdf").content for name in ("players", "gm")]
    assert run("reprint", "output/north-road-gm.pdf", "-o", "-").out == alone.content
    assert "Did you mean 'locks'?" in run.refusal("build", "--only", "lock")


def test_a_second_map_and_the_hex_key_are_of_the_same_world_whatever_their_grid(run):
    world = 'sheet = "map"\nsea = "west"\ngrid = "hex"\nadd = "village:Oakby@0908"'
    campaign(
        world,
        'sheet = "map"\nid = "squares"\ngrid = "square"\ncell = "3mi"',
        "hexes",
        'sheet = "map"\nid = "other"\nsea = "east"',
    )
    _, gm = built(run, "--for", "gm")
    entries = re.findall(r"Oakby\. \(\d+\) (.*?\.)", " ".join(gm.text.split()))
    assert len(entries) == 2 and entries[0] == entries[1] and gm.says("Oakby 0908")


@pytest.mark.parametrize(
    ("head", "world", "said"),
    [
        ('date = "31 Thaw"', "", "line 3: Thaw ends on day 20"),
        ('date = "3 Thor 12"', "", "the calendar has no month 'Thor'"),
        ('date = "soon"', "", 'a year: "12 Thaw 1297"'),
        ("", 'reveal = "Nowhere"', "line 8: reveal: nothing on this map is called 'Nowhere'"),
    ],
)
def test_a_mistake_is_told_once_at_its_own_line(run, head, world, said):
    campaign(f'sheet = "map"\n{world}', "journey", "hexes", "weather", head=f"{head}\n{CALENDAR}")
    assert (refusal := run.refusal("build")).count("campaign.toml") == 1 and said in refusal


def test_an_entrys_own_changes_are_added_to_the_maps(run):
    first = 'sheet = "map"\nadd = "village:Oakby@0610"\nreveal = [5]\nrename = "Oakby=Home"'
    campaign(first, 'sheet = "map"\nid = "wall"\nadd = "fort:Newby@0504"\nreveal = 3', seed=SEED)
    assert run("build", "--only", "wall").code == 0
    assert all(map(opened("output/wall-players.pdf").says, ["Home", "Newby", "Giant’s Delving", "Smith’s Needle"]))
    assert run("reprint", "output/wall-gm.pdf", "-o", "-").out == Path("output/wall-gm.pdf").read_bytes()


def test_an_entry_with_a_month_of_its_own_keeps_it_and_the_weathers_reveal_is_not_the_maps(run):
    campaign("map", 'sheet = "weather"\nreveal = 3', 'sheet = "journey"\nmonth = "May"', head="date = 1297-03-12")
    _, gm = built(run, "--for", "gm")
    assert gm.says("March 1297") and gm.says("May 1")
    assert built(run, "--date", "2 June 1298")[1].says("June 1298")
