"""Which levels share a page, and what a legend must explain."""

from collections.abc import Sequence
from typing import NamedTuple

from handbill.sheets.dungeon.ground.planning import BUILT
from handbill.sheets.dungeon.site import Being, Dungeon, Level, Room

__all__ = ["legend", "pages", "section"]

_ROOMS_TO_A_PAGE = 16
_DOORS = {"open": "arch", "door": "door", "locked": "locked", "secret": "secret"}
_SIGNS = {"danger": "danger", "key": "key", "loot": "treasure"}


class Page(NamedTuple):
    levels: list[Level]
    rooms: list[Room]
    beings: list[Being]
    is_crowded: bool  # so that its plan needs a page to itself


class Storey(NamedTuple):
    words: str  # its rooms, if it is drawn
    is_drawn: bool
    has_a_way_in: bool


def pages(dungeon: Dungeon) -> list[Page]:
    """In the order that the rooms are numbered. What is hidden has no say in it."""
    counts = [len(level.spaces) for level in dungeon.open_levels]
    share = sum(counts) / (1 + (sum(counts) - 1) // _ROOMS_TO_A_PAGE)
    groups: list[list[int]] = [[]]
    for at, count in enumerate(counts):
        held = sum(counts[one] for one in groups[-1])
        if held and (held + count > _ROOMS_TO_A_PAGE or held >= share):
            groups.append([])
        groups[-1].append(at)
    made = []
    for group in groups:
        rooms = [room for room in (dungeon.key.rooms if dungeon.key else ()) if room.level in group]
        numbers = {room.number for room in rooms}
        beings = [one for one in (dungeon.key.beings if dungeon.key else ()) if numbers & {*(one.rooms or [1])}]
        is_crowded = sum(counts[at] for at in group) > _ROOMS_TO_A_PAGE
        beings = list({(one.name, one.figures): one for one in beings}.values())  # a band may be of a common kind
        made.append(Page([dungeon.levels[at] for at in group], rooms, beings, is_crowded))
    return sorted(made, key=lambda page: [room.number for room in page.rooms[:1]])


def legend(kind_of_site: str, levels: Sequence[Level]) -> list[tuple[str, str]]:
    """Each sign that appears, with its words."""
    doors = {door.kind for level in levels for door in level.doors}
    signs = {sign for level in levels for space in level.spaces for sign in space.signs}
    stairs = {"outside" if one.outside else "down" if one.down else "up" for level in levels for one in level.stairs}
    found = [("in", "way in"), *((kind, words) for kind, words in _DOORS.items() if kind in doors)]
    hides = kind_of_site in BUILT and any(space.hidden for level in levels for space in level.spaces)
    found += [("hidden", "buried" if kind_of_site == "ruin" else "hidden")] * hides
    found += [("low", "crumbling, 10 ft high")] * (kind_of_site == "ruin" and any(not one.floor for one in levels))
    found += [("column", "column")] * (kind_of_site == "shrine" and any(not one.floor for one in levels))
    climbs = {"up": "up", "down": "down", "outside": "outside"}
    found += [(kind, words) for kind, words in climbs.items() if kind in stairs]
    return found + [(kind, words) for kind, words in _SIGNS.items() if kind in signs]


def section(dungeon: Dungeon) -> list[Storey]:
    """From the top."""
    drawn, storeys = {level.floor: level for level in dungeon.levels}, []
    for floor in range(dungeon.floors):
        numbers = sorted(space.number for space in drawn[floor].spaces if space.number) if floor in drawn else []
        way_in = floor in drawn and any(door.kind == "in" for door in drawn[floor].doors)
        storeys.append(Storey("–".join(dict.fromkeys(map(str, numbers[:1] + numbers[-1:]))), floor in drawn, way_in))
    return storeys
