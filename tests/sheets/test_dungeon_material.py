"""The dungeons' writing keeps to docs/reference/dungeon-material.md."""

import re
import tomllib
from collections import Counter
from pathlib import Path

import pytest

from handbill.world import tables
from handbill.world.country import SITE_KINDS

FOLDER = Path(tables.__file__).with_name("premises")
FILES = [*SITE_KINDS, "twists_land", "twists_sea", "common_land", "common_sea"]
CREATURES = tables.CREATURES.built_in()["creatures"]
BLANKS = {"chief", "leader", "thing", "boon", "gate", "camp", "guard", "heart", "vault", "purse", "sum", "hoard"}
MOST_WORDS = {"heart": 50, "camp": 44, "guard": 40, "spare": 29, "hidden": 26}
BUILT = re.compile(r"(?i)\b(walls?|ceilings?|roof|doors?|doorway|corridor|chamber|stairs?)\b")
PLACED = re.compile(r"(?i)\b(north|south|east|west)(ern|ward)?\b|\bnext room\b")


def read(name):
    return tomllib.loads((FOLDER / f"{name}.toml").read_text("utf-8"))


def count(*texts):
    return sum(len(text.split()) for text in texts)


def line_faults(text, most, blanks=()):
    yield from [f"over {most} words: {text}"] * (count(text) > most)
    yield from (f"no blank {{{one}}}: {text}" for one in set(re.findall(r"{(\w+)}", text)) - {*BLANKS, *blanks})
    yield from [f"straight quotes, dashes or a bearing: {text}"] * bool(
        re.search("['\"—]|--", text) or PLACED.search(text)
    )


def sentence_faults(text, most, blanks=()):
    yield from line_faults(text, most, blanks)
    yield from [f"not a sentence: {text}"] * (not re.fullmatch(r"[A-Z“{0-9].*[.!?]”?", text))


def room_faults(room, role, blanks, anywhere=False):
    furnishings, name = read("furnishings")["furnishings"], room["name"]
    texts = [room[key] for key in ("see", "more", "danger", "loot") if key in room]
    blanks = {*blanks, room.get("who")}
    yield from (
        f"{name}: no key {key}"
        for key in room.keys() - {"role", "name", "see", "more", "danger", "loot", "key", "who", "label", "draw"}
    )
    yield from (fault for text in texts for fault in sentence_faults(text, 40, blanks))
    words = count(name, room.get("key", ""), *texts)
    yield from [f"{name}: {words} words"] * (
        words > MOST_WORDS.get(role, 35) or count(name) > 3 or count(room["see"]) > 14
    )
    yield from [f"{name}: only what is seen"] * (len(texts) < 2)
    yield from [f"{name}: it speaks of a building"] * bool(anywhere and BUILT.search(" ".join(texts)))
    yield from [f"{name}: who?"] * (
        room.get("who", "chief") not in {"chief", "leader", *CREATURES, *blanks & {"minions", "band"}}
    )
    yield from [f"{name}: draw one or two things"] * (
        len(room.get("draw", ())) not in ((0,) if role == "heart" else (1, 2))
    )
    for drawn in room.get("draw", ()):
        named = drawn in furnishings and re.search(
            rf"(?i)\b({furnishings[drawn].replace(' ', '|')})(e?s)?\b", room["see"]
        )
        yield from [f"{name}: {drawn} is not a furnishing that `see` names"] * (not named)


def being_faults(being, named):
    needs = {"name", "what", "like", "wants"} if named else {"name", "plural", "count", "like"}
    if not needs <= being.keys() <= needs | {"hd", "armour", "attack", "power"} or being["like"] not in CREATURES:
        yield f"{being} needs {needs}, and to be like a creature"
        return
    yield from line_faults(being.get("power", ""), 10)
    yield from [*line_faults(being["wants"], 13), *line_faults(being["what"], 5)] if named else ()
    yield from [f"{being['name']}: count or name"] * (
        count(being["name"]) > 2 if named else not 2 <= being["count"] <= 12
    )


def sight_faults(sight):
    rooms = {room["role"]: room for room in sight["rooms"]}
    yield from [f"{sight['sight']}: roles"] * (list(rooms) != ["heart", "guard", "vault", "trap", "clue"])
    yield from (fault for role, room in rooms.items() for fault in room_faults(room, role, {"minions"}))
    yield from [*being_faults(sight["chief"], True), *being_faults(sight["minions"], False)]
    yield from sentence_faults(sight["was"], 26)
    for key, length, most in (("ways", 2, 10), ("wandering", 2, 11), ("clock", 4, 12)):
        yield from [f"{sight['sight']}: {length} {key}"] * (len(sight[key]) != length)
        yield from (fault for text in sight[key] for fault in sentence_faults(text, most))
    heart, guard = rooms["heart"], rooms["guard"]
    sound = heart["who"] == "chief" and "{thing}" in heart["more"] and "{chief}" in heart["see"] + heart["more"]
    sound &= guard["who"] == "minions" and guard["key"].endswith(" key") and "{minions}" in guard["see"] + guard["more"]
    sound &= "loot" in rooms["vault"] and "danger" in rooms["trap"] and sight["thing"].startswith("the ")
    yield from [f"{sight['sight']}: a room lacks what its role needs"] * (
        not sound or count(sight["thing"]) > 4 or count(sight["boon"]) > 9
    )


def twist_faults(twist):
    rooms, blanks = {room["role"]: room for room in twist["rooms"]}, {"band"} & twist.keys()
    yield from [f"{twist['twist']}: roles"] * (list(rooms) != ["gate", "camp", "third"])
    yield from (fault for role, room in rooms.items() for fault in room_faults(room, role, blanks, anywhere=True))
    yield from [*being_faults(twist["leader"], True), *(being_faults(twist["band"], False) if blanks else ())]
    yield from sentence_faults(twist["now"], 22, blanks)
    yield from (fault for text in twist["wandering"] for fault in sentence_faults(text, 11))
    camp = rooms["camp"]
    sound = camp["who"] == "leader" and "{thing}" in camp["more"] and "{leader}" in camp["see"] + camp["more"]
    yield from [f"{twist['twist']}: its camp lacks something"] * (not sound or len(twist["wandering"]) != 2)


def spare_faults(material, name):
    is_common = name.startswith("common")
    for key, needs in (("met", "who"), ("perilous", "danger"), ("quiet", "more"), *[("hidden", "loot")] * is_common):
        rooms = material["spare"][key]
        least = {"common_land": 20, "common_sea": 14}[name] if key == "hidden" else 24 if is_common else 5
        yield from [f"fewer than {least} {key}"] * (len(rooms) < least)
        yield from (f"{room['name']}: no {needs}" for room in rooms if needs not in room)
        yield from (
            fault
            for room in rooms
            for fault in room_faults(room, "hidden" if key == "hidden" else "spare", (), is_common)
        )
    for key in () if is_common else ("tells", "wandering"):
        yield from [f"fewer than 12 {key}"] * (len(material["spare"][key]) < 12)
        yield from (fault for text in material["spare"][key] for fault in sentence_faults(text, 10))


@pytest.mark.parametrize("name", FILES)
def test_it_is_whole_and_in_form(name):
    material, sites = read(name), tables.SITES.built_in()
    if name.startswith("twists"):
        twists = material["twists"].values()
        assert [fault for twist in twists for fault in twist_faults(twist)] == []
        assert sorted(twist["twist"] for twist in twists) == sorted(sites["twists"][name.partition("_")[2]])
        return
    sights = material.get("sights", {}).values()
    assert [fault for sight in sights for fault in sight_faults(sight)] + list(spare_faults(material, name)) == []
    assert sorted(sight["sight"] for sight in sights) == sorted(sites["sights"].get(name, ()))


def test_no_two_beings_share_a_name_and_no_two_rooms_a_sentence():
    every = [read(name) for name in FILES]
    premises = [one for material in every for key in ("sights", "twists") for one in material.get(key, {}).values()]
    names = Counter(one[key]["name"] for one in premises for key in ("chief", "leader") if key in one)
    rooms = [room for one in premises for room in one["rooms"]]
    rooms += [
        room
        for material in every
        for some in material.get("spare", {}).values()
        for room in some
        if isinstance(room, dict)
    ]
    sentences = Counter(room[key] for room in rooms for key in ("see", "more") if key in room)
    assert [words for words, times in (names + sentences).items() if times > 1] == []
