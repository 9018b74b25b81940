"""The facts that a town is made from, whether it is on a map or stands alone."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from handbill.errors import Mistakes, quoted
from handbill.kit.dice import Dice
from handbill.kit.geometry import Point, lines
from handbill.sheets.town.options import WATERS, Options
from handbill.sheets.town.settlement import Land, Road, Rumour, Setting, Tie, Water
from handbill.sheets.town.siting import setting_of
from handbill.sheets.town.tying import rumours_in, ties_in
from handbill.world import gazetteer
from handbill.world.country import PLACE_KINDS, Place
from handbill.world.locator import Locator, locator
from handbill.world.making import World
from handbill.world.names import Namer
from handbill.world.nearby import how_far
from handbill.world.register import Register
from handbill.world.surroundings import spoken
from handbill.world.tables import GAZETTEER
from handbill.world.ties.facts import Ties
from handbill.world.towns.people import kinds_before

_LEAST_PEOPLE = {"city": 5000, "town": 600, "village": 0}
_NAMED_AS = {"forest": "wood", "marsh": "marsh", "mountains": "hills"}


class Seat(NamedTuple):
    place: Place
    people: int
    trade: str
    hook: str  # as its table has it
    sources: Sequence[tuple[str, str]]  # the settings that a hook may be of, each with what it is `near`
    other: str
    refuge: str  # the nearest place that is no ruin
    setting: Setting
    where: str
    earlier: Sequence[str]  # the kinds of the places that were dealt to before it
    leads: Sequence[Rumour]
    called: Callable[[str], str]
    dice: Dice  # that all the map's places deal from
    ties: tuple[Tie, ...] = ()
    locators: tuple[Locator | None, Locator | None] = (None, None)  # the players', and the GM's


def of_the_map(world: World, ties: Ties, options: Options, dice: Dice) -> Seat:
    mistakes = Mistakes()
    places, called = {place.id: place for place in world.country.places}, world.register.called
    with mistakes.at("--place"):
        first = ties.starting(options.place)
        if (found := world.register.look_up(options.place) or (first and first.patron.place.id)) not in places:
            what = "has been removed" if found in world.removed else "is no settlement of this map"
            names = ", ".join(listing.name for listing in world.listings[:8]) or "none"
            remedy = world.register.guesses(options.place, places) or f"With this --seed and land it has {names}."
            raise ValueError(f"{quoted(options.place)} {what}. {remedy}")
    mistakes.stop_if_any()
    place, lot = places[str(found)], world.lots[str(found)]
    living = [one for one in places.values() if not one.ruined]
    listing = next(one for one in world.listings if one.at == place.at and one.name == place.name)
    return Seat(
        place,
        lot.people,
        lot.trade,
        lot.hook,
        [(one.setting, spoken(called(one.name))) for one in (lot.near, *lot.beside)],
        called(lot.other) or "the capital",
        min(living, key=lambda one: lines.distance(one.at, place.at)).name if living else "the capital",
        setting_of(place, world.country, options),
        f"{world.country.name}, {options.numbering_lattice.number_at(place.at)}: {listing.where}",
        kinds_before(place, world.first, world.country),
        list(rumours_in(place, ties, options)),
        called,
        dice,
        tuple(ties_in(place, ties, options)),
        (locator(world.known, place.at), locator(world.country, place.at)),
    )


def _rolled_setting(water: str, named: Callable[[str], str], options: Options, dice: Dice) -> Setting:
    turn = dice.below(8)

    def side(eighths: int) -> Point:
        return lines.settled(lines.HEADINGS[(turn + eighths) % 8])

    waters = []
    if water in ("sea", "estuary", "lake"):
        waters.append(
            Water("lake" if water == "lake" else "sea", named("lake" if water == "lake" else "gulf"), side(0))
        )
    if water in ("river", "estuary"):
        waters.append(Water("river", named("river"), side(2), (side(4), side(0))))
    kind = "marsh" if water == "marsh" else dice.pick(("", "forest", "mountains"))
    lands = [Land(kind, named(_NAMED_AS[kind]), side(3 + dice.below(3)), kind == "marsh")] if kind else []
    ways = dice.shuffled((2, 3, 5, 6) if waters else (0, 2, 3, 5, 6))[: 2 + dice.below(2 if waters else 3)]
    roads = (Road(named("town"), how_far(dice.between(1.5, 5), options), side(way)) for way in ways)
    return Setting(tuple(waters), tuple(lands), tuple(roads))


def standing_alone(options: Options, dice: Dice) -> Seat:
    namer, register = Namer(options.flavour, options.names), Register.of_renames(options.rename)
    by_size = next(kind for kind, least in _LEAST_PEOPLE.items() if (options.people or 1000) >= least)
    kind, own = options.kind or by_size, dice.stream("alone")
    first = namer.name("fort" if kind == "fort" else "town", dice.stream("name"))
    water = options.water or dice.stream("water").pick(WATERS[:5])
    setting = _rolled_setting(water, lambda what: register.now(namer.name(what, own)), options, own)
    beside = [(one.kind, spoken(one.name)) for one in setting.waters]
    beside += [(one.kind, spoken(one.name)) for one in setting.lands]
    sources = [(kind, "")] if kind in GAZETTEER.load()["hooks"] else [own.pick([*beside, *beside, ("open", "")])]
    trades = GAZETTEER.load()["trades"]["fort" if kind == "fort" else [*beside, ("open", "")][0][0]]
    hook, look = own.pick(GAZETTEER.load()["hooks"][sources[0][0]]), own.below(60) + PLACE_KINDS.index(kind)
    place = Place(kind, (0, 0), register.now(first), id=first, look=look)
    people, other = options.people or gazetteer.head_count(kind, own), setting.roads[0].to
    return Seat(place, people, own.pick(trades), hook, sources, other, other, setting, "", (), (), register.now, dice)
