"""From a site, or from nothing, to its plan and its key."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from handbill.errors import HandbillError, Mistake, Mistakes, quoted
from handbill.kit.dice import Dice
from handbill.sheets.dungeon.casting import Cast, cast
from handbill.sheets.dungeon.ground.drafts import Draft, Wanted
from handbill.sheets.dungeon.ground.planning import drafted
from handbill.sheets.dungeon.keying import Keyer, Premise
from handbill.sheets.dungeon.options import USUAL_ROOMS, Options
from handbill.sheets.dungeon.site import Dungeon, Key, Level, Passage, Room, Space
from handbill.sheets.dungeon.tying import Tied, tied_to, with_ties
from handbill.world import nearby, premises
from handbill.world.country import SITE_KINDS, Site
from handbill.world.locator import Locator, locator
from handbill.world.register import Register
from handbill.world.ties.facts import Ties

if TYPE_CHECKING:
    from handbill.world.making import World

_HIDES_A_ROOM = 9  # rooms, from which one of them is behind a secret door
_ORDINALS = "First Second Third Fourth Fifth Sixth Seventh Eighth Ninth".split()  # noqa: SIM905
_TURNS = {1: "every turn", 2: "every second turn", 3: "every third turn"}


class Chosen(NamedTuple):
    site: Site
    earlier: Sequence[Site]
    where: tuple[str, ...]
    called: Callable[[str], str]
    tied: Tied = Tied()
    locator: Locator | None = None


def of_the_map(world: "World", ties: Ties, options: Options) -> Chosen:
    mistakes = Mistakes()
    sites = {site.id: site for site in world.country.sites or ()}
    with mistakes.at("--site"):
        first = ties.starting(options.site)
        if (found := world.register.look_up(options.site) or (first and first.site.id)) not in sites:
            what = "has been removed" if found in world.removed else "is no site of this map"
            last = max((site.number for site in sites.values()), default=0)
            remedy = world.register.guesses(options.site, sites) or "Give the same --seed and options as for the map."
            raise ValueError(f"{quoted(options.site)} {what}. Its sites are numbered from 1 to {last}. {remedy}")
    mistakes.stop_if_any()
    site = sites[str(found)]
    rolled = world.first.sites or ()
    earlier = [
        one
        for one in (*rolled, *(one for one in sites.values() if one.number > len(rolled)))
        if one.number < site.number
    ]
    place = nearby.nearest(world.first.places, world.country.places, site.at)
    by = f"{nearby.bearing(place.at, site.at)} of {place.name}" if place else "in the wilds"
    where = f"{world.country.name}, site {site.number}", f"{options.numbering_lattice.number_at(site.at)}, {by}"
    return Chosen(
        site, earlier, where, world.register.called, tied_to(site, ties, options), locator(world.country, site.at)
    )


def _standing_alone(options: Options, dice: Dice) -> Chosen:
    from handbill.world.names import Namer

    kind, register = options.kind or dice.stream("kind").pick(SITE_KINDS), Register.of_renames(options.rename)
    sight, twist = dice.stream("sight").pick(premises.sights(kind)), dice.stream("twist").pick(premises.twists(kind))
    name = Namer(options.flavour, options.names).name(kind, dice.stream("name"), in_english=True)
    return Chosen(Site(0, kind, (0, 0), register.now(name), name, sight["sight"], twist["twist"]), (), (), register.now)


def _floors(draft: Draft, floors: int) -> Iterator[tuple[str, int]]:
    """Each level's name, and its place in the section from the top. Of many floors, only some are keyed."""
    last = len(draft.names) - 1
    for at, name in enumerate(draft.names):
        floor = last - at if draft.upward else at * (floors - 1) // max(1, last)
        yield f"{_ORDINALS[floor]} floor" if last + 1 < floors <= len(_ORDINALS) else name, floor


def _levels(draft: Draft, spaces: dict[int, Space], floors: int, is_open: bool) -> tuple[Level, ...]:
    """The open ones have no trace of what is hidden, and their locks do not show."""
    levels = []
    for at, (name, floor) in enumerate(_floors(draft, floors)):
        own = tuple(space for plot, space in spaces.items() if draft.plots[plot].level == at)
        ways = tuple(way for level, way in draft.ways if level == at and not (is_open and way.hidden))
        doors = tuple(door for level, door in draft.doors if level == at and not (is_open and door.kind == "secret"))
        if is_open:
            doors = tuple(replace(door, kind="door") if door.kind == "locked" else door for door in doors)
        stairs = tuple(stair for level, stair in draft.stairs if level == at)
        levels.append(Level(name, draft.sizes[at], own, ways, doors, stairs, floor))
    return tuple(levels)


def _open_spaces(draft: Draft, parts: Cast, showpiece: str) -> dict[int, Space]:
    """With what was built there, but nothing of those who have come since, and nothing that is a trap."""
    spaces = {}
    for plot, space in draft.spaces.items():
        part, lasting = parts.parts[plot], plot in parts.lasting
        shown = showpiece * (plot == parts.roles["heart"])
        spaces[plot] = replace(space, showpiece=shown, furnishings=tuple(part.get("draw", ())) * lasting)
    return {plot: space for plot, space in spaces.items() if not space.hidden}


def _keyed_spaces(keyer: Keyer, rooms: dict[int, Room], showpiece: str) -> dict[int, Space]:
    spaces = {}
    for plot, space in keyer.draft.spaces.items():
        part, room = keyer.cast.parts[plot], rooms[plot]
        spaces[plot] = replace(
            space,
            showpiece=showpiece * (plot == keyer.cast.roles["heart"]),
            furnishings=tuple(part.get("draw", ())) * bool(room.see),
            number=room.number,
            occupant=keyer.occupant(part) * bool(room.see),
            signs=tuple(sign for sign in ("danger", "key", "loot") if getattr(room, sign)),
        )
    return spaces


def _check(options: Options) -> str:
    every, (hits, sides) = 2 if options.check_every is None else options.check_every, options.chance
    return f"{hits} in {sides}, {_TURNS.get(every, f'every {every} turns')}." if every else "When you like."


def _how_many_rooms(options: Options, dice: Dice) -> int:
    count = options.rooms or (max(USUAL_ROOMS) if options.levels else dice.stream("rooms").pick(USUAL_ROOMS))
    for number, _ in options.room:
        if not (number.isdecimal() and 1 <= int(number) <= count):
            raise HandbillError(
                Mistake("--room", f"there is no room {quoted(number)}. Give a number from 1 to {count}.")
            )
    return count


def delved(options: Options, dice: Dice) -> Dungeon:
    if not options.site:
        return dungeon_of(_standing_alone(options, dice.stream("alone", options.variant)), options, dice)
    # These need numpy, which one that stands alone does not.
    from handbill.world.making import make_world
    from handbill.world.ties.tying import ties_of

    world = make_world(options, dice.of_sheet("map"))
    return dungeon_of(of_the_map(world, ties_of(world, options, options.coins, dice), options), options, dice)


def dungeon_of(chosen: Chosen, options: Options, dice: Dice) -> Dungeon:
    (site, earlier, where, called, tied, _), alone = chosen, dice.stream("alone", options.variant)
    own = dice.stream("site", site.id, options.variant) if options.site else alone
    sight, twist = premises.premise_of(site, own)
    share = premises.share_of(site, earlier, dice.stream("spare") if options.site else alone)
    count = _how_many_rooms(options, own)
    hides, floors = count >= _HIDES_A_ROOM, sight.get("floors", 0)
    levels = options.levels or (2 if floors and count <= 30 else None)
    levels = levels and max(levels, 2 if site.kind == "tower" else 1)
    draft = drafted(
        Wanted(site.kind, count - hides, levels, hides, sight.get("top", False)), own.stream("plan", site.kind)
    )
    parts, floors = cast(draft, sight, twist, share, own.stream("cast")), max(floors, len(draft.names))
    keyer = Keyer(Premise(site.kind, sight, twist, share, called), draft, parts, options, own)
    rooms, numbers = (
        {plot: keyer.room(plot) for plot in sorted(parts.numbers, key=parts.numbers.__getitem__)},
        parts.numbers,
    )
    key = Key(
        hook=site.note,
        where=where,
        was=keyer.said(sight["was"]),
        now=keyer.said(twist["now"]),
        beings=tuple(keyer.everyone()),
        rooms=tuple(with_ties(rooms, parts, tied, draft.hidden).values()),
        beyond=tied.beyond,
        locator=chosen.locator,
        passages=tuple(
            Passage((numbers[a], numbers[b]), kind, numbers[parts.roles["guard"]] if kind == "locked" else None)
            for (a, b), kind in draft.joints
        ),
        entrances=tuple(numbers[plot] for plot in draft.entrances),
        wandering=tuple(map(keyer.said, (*twist["wandering"], *sight["wandering"], *share.wandering))),
        check=_check(options),
        clock=tuple(map(keyer.said, sight["clock"])),
        levels=_levels(draft, _keyed_spaces(keyer, rooms, sight["showpiece"]), floors, is_open=False),
    )
    return Dungeon(
        name=site.name,
        kind=site.kind,
        feet=10 if site.kind == "reef" else 5,
        floors=floors,
        lies=sight.get("lies", "aground"),
        has_a_consort=sight.get("consort", False),
        flourish=own.stream("flourish").below(1 << 30),
        px_per_cell=options.px_per_cell,
        open_levels=_levels(draft, _open_spaces(draft, parts, sight["showpiece"]), floors, is_open=True),
        key=key,
    )
