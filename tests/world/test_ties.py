"""Every lead ends somewhere real, the far end knows of it, and a change to the world disturbs no other."""

import re
from collections import Counter
from functools import cache
from itertools import combinations

import pytest

import handbill
from handbill.kit.dice import Dice
from handbill.world.making import make_world
from handbill.world.options import LandOptions
from handbill.world.ties.tying import ties_of
from map_seeds import SEEDS

SOME_SEEDS = SEEDS[: max(4, len(SEEDS) // 4)]


def rolled(sheet, seed="a", **options):
    return handbill.make(sheet, seed=seed, edition="gm", printing=False, **options).data


@cache
def atlas(seed):
    return rolled("atlas", seed)


def ties(seed="a", **changes):
    options, dice = LandOptions.read(changes), Dice(seed, "map")
    return ties_of(make_world(options, dice), options, None, dice)


def sentences(entry):
    return {one for one in re.split(r"(?<=[.!?])”?\s+|\n", entry["text"]) if one}


@pytest.mark.parametrize("seed", SOME_SEEDS)
def test_links_resolve_and_sites_have_two_leads_and_nothing_is_said_twice(seed):
    entries, links = {one["id"]: one for one in atlas(seed)["entries"]}, atlas(seed)["links"]
    assert len(entries) == len(atlas(seed)["entries"])
    assert {end for link in links for end in link.values()} <= entries.keys()
    leads = Counter(link["to"] for link in links if entries[link["from"]]["kind"] in ("settlement", "site"))
    assert all(leads[id] >= 2 for id, one in entries.items() if one["kind"] == "site")
    assert max(Counter(one["name"] for one in entries.values() if one["kind"] == "person").values()) == 1
    said = Counter(one for entry in entries.values() for one in sentences(entry) if len(one.split()) >= 7)
    assert [one for one, count in said.items() if count > 1] == []
    assert not re.search(r"[{}]|\b(?i:the the)\b", " ".join(one["text"] for one in entries.values()))


def test_two_books_share_at_most_a_quarter_of_their_sentences():
    books = [set().union(*map(sentences, atlas(seed)["entries"])) for seed in SOME_SEEDS]
    shares = sorted(2 * len(a & b) / (len(a) + len(b)) for a, b in combinations(books, 2))
    assert shares[len(shares) * 95 // 100] <= 0.25


@pytest.mark.parametrize("seed", SOME_SEEDS[:2])
def test_every_end_of_a_thread_says_so_when_it_is_printed_alone(seed):
    found, text = ties(seed), {one["name"]: one["text"] for one in atlas(seed)["entries"]}
    assert 6 <= len(found.threads) <= 10 and 3 <= len(found.factions) <= 5
    for thread in found.threads:
        assert len({thread.patron.place.id, thread.holder.place.id, thread.site.id}) == 3
        (room,) = (one for one in rolled("dungeon", seed, site=thread.site.name)["rooms"] if thread.room in one["text"])
        assert (
            f"room\xa0{room['number']}, {room['name']}" in text[thread.name] and thread.room in text[thread.site.name]
        )
        for person, words in ((thread.patron, thread.asks), (thread.holder, thread.holds)):
            town = rolled("town", seed, place=person.place.name)
            assert town["places"][person.number - 1]["person"] == person.name
            assert (person.number, words) in [(one["number"], one["words"]) for one in town["trouble"]["ties"]]
            assert all(one["text"] in text[town["name"]] for one in town["trouble"]["rumours"])
    for faction in found.factions:
        assert faction.house in text[faction.seat.name] and faction.at_its_site in text[faction.site.name]
        assert faction.rival in {one.name for one in found.factions} - {faction.name}
        assert all(agent.does in text[agent.person.place.name] for agent in faction.agents)


def test_a_new_name_is_followed_everywhere():
    thread, faction = ties().threads[0], ties().factions[0]
    old = [thread.patron.name, thread.holder.place.name, thread.site.name, faction.name, faction.leader]
    new = ["Ada {site}", "Newtown", "Zed Pit", "The Club", "Boss"]
    book = rolled("atlas", rename={name.lower(): now for name, now in zip(old, new, strict=True)})
    text = " ".join(one["name"] + one["text"] for one in book["entries"])
    assert [name for name in old if re.search(rf"{name.removeprefix('The ')}\b", text)] == []
    assert set(new) <= {one["name"] for one in book["entries"]}


def test_what_is_removed_is_spoken_of_nowhere_and_other_threads_stay():
    first, *others = ties().threads
    gone = [first.holder.place.name, first.site.name]
    text = " ".join(one["text"] for one in rolled("atlas", remove=gone)["entries"])
    assert not any(name.removeprefix("The ") in text for name in gone)
    apart = [one for one in others if gone[0] not in (one.patron.place.name, one.holder.place.name)]
    assert {one.story for one in apart} <= {one.story for one in ties(remove=gone).threads}


def test_an_added_site_has_two_leads_and_moves_no_other():
    home = ties().threads[0].patron.place.name
    before, after = ties(), ties(add=[f"tower:Rat Spire@near {home}"])
    assert len(after.sources["Rat Spire"]) >= 2 and after.threads == before.threads
    assert all({*before.leads[host]} <= {*after.leads[host]} for host in before.leads)


def test_a_notice_board_has_none_of_the_gms_own_words():
    site = ties().threads[0].site
    notes = {"note": [f"{site.name}=The duke is a rat."]}
    for host in (one for one in ties(**notes).sources[site.id] if not hasattr(one, "number")):
        board = handbill.make("prop", seed="a", kind="notices", place=host.name, **notes).data
        assert "rat." in str(rolled("town", place=host.name, **notes)) and not re.search(
            "is a rat|Word from", str(board)
        )
