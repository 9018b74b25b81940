"""Every sheet of one world, rolled as it would be alone, and what the book adds to them."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from handbill.errors import HandbillError, Mistake, Mistakes, quoted
from handbill.kit.cores import shared_out
from handbill.kit.dice import Dice
from handbill.kit.geometry import lines
from handbill.kit.sheet import GM, without_secrets
from handbill.sheets.atlas.choosing import Chosen, chosen
from handbill.sheets.atlas.describing import described
from handbill.sheets.atlas.gathered import Atlas, Handed, Lore, Start, Strand
from handbill.sheets.atlas.narrowing import narrowed
from handbill.sheets.atlas.options import DUNGEONS, TOWNS, Options
from handbill.sheets.dungeon import options as dungeons
from handbill.sheets.dungeon import rolling as delving
from handbill.sheets.dungeon.site import Dungeon
from handbill.sheets.hexes import options as hexes
from handbill.sheets.hexes.key import Key
from handbill.sheets.hexes.rolling import key_in
from handbill.sheets.map import options as maps
from handbill.sheets.map.rolling import map_of
from handbill.sheets.prop.making import board_of, of_a_thread
from handbill.sheets.town import options as towns
from handbill.sheets.town import seat
from handbill.sheets.town.rolling import town_of
from handbill.sheets.town.settlement import Town
from handbill.sheets.weather import rules as weather
from handbill.sheets.weather.options import Options as WeatherOptions
from handbill.world import nearby
from handbill.world.country import AT_SEA, Place, Site
from handbill.world.entry_options import WITHHELD
from handbill.world.locator import locator
from handbill.world.making import make_world
from handbill.world.register import key
from handbill.world.surroundings import spoken
from handbill.world.ties.facts import Thread
from handbill.world.ties.tying import ties_of

_HOURS_A_DAY = 8
_A_BOAT = 1.5  # units


@contextmanager
def _blamed(flag: str, name: str) -> Iterator[None]:
    """A page's own options are not the atlas's, so a mistake is put at the one that gave them."""
    try:
        yield
    except HandbillError as error:
        raise HandbillError(*(Mistake(flag, f"for {quoted(name)}, {one.what}") for one in error.mistakes)) from None


class _Gatherer:
    def __init__(self, options: Options, dice: Dice) -> None:
        self.options, self.dice, self.world = options, dice, make_world(options, dice.of_sheet("map"))
        self.ties = ties_of(self.world, options, options.coins, dice)
        self.lattice = options.of(maps.Options, numbering=None).numbering_lattice
        self.own: defaultdict[str, dict[str, Any]] = defaultdict(dict)  # the GM's options, by a place's or site's id
        for name, own in TOWNS.by_name(options.town).items():
            with _blamed("--town", name):
                self.own[self._seat(name).place.id] |= own
        for name, own in DUNGEONS.by_name(options.dungeon).items():
            with _blamed("--dungeon", name):
                self.own[self._chosen(name).site.id] |= own

    def _seat(self, name: str) -> seat.Seat:
        options = self.options.of(towns.Options, place=name)
        return seat.of_the_map(self.world, self.ties, options, self.dice.of_sheet("town"))

    def _chosen(self, name: str) -> delving.Chosen:
        return delving.of_the_map(self.world, self.ties, self.options.of(dungeons.Options, site=name))

    def _town(self, place: Place, own: Mapping[str, Any]) -> Town:
        options = self.options.of(towns.Options, place=place.name, **own)
        with _blamed("--town", place.name):
            return town_of(self._seat(place.name), options, self.dice.of_sheet("town"))

    def town(self, place: Place) -> Town:
        return self._town(place, {key: value for key, value in self.own[place.id].items() if key != WITHHELD})

    def for_the_guide(self, place: Place, town: Town) -> Town:
        own = self.own[place.id]
        is_withheld = own.get(WITHHELD) == GM and own.keys() - {WITHHELD, "variant"}
        return without_secrets(self._town(place, {"variant": own.get("variant", 0)}) if is_withheld else town)

    def dungeon(self, site: Site) -> Dungeon:
        options = self.options.of(dungeons.Options, site=str(site.number), **self.own[site.id])
        with _blamed("--dungeon", site.name):
            Mistakes(options.mistakes()).stop_if_any()
            return delving.dungeon_of(self._chosen(options.site), options, self.dice.of_sheet("dungeon"))

    def strand(self, thread: Thread, sites: Mapping[int, Dungeon]) -> Strand:
        keyed, home = sites[thread.site.number].key if thread.site.number in sites else None, thread.patron.place
        rooms = (one for one in (keyed.rooms if keyed else ()) if any(tie.endswith(thread.room) for tie in one.ties))
        ways = (
            nearby.way_to(home.at, end.at, self.options) * (end.id != home.id)
            for end in (thread.site, thread.holder.place)
        )
        return Strand(thread, next((f"room\xa0{one.number}, {one.name}" for one in rooms), ""), *ways)

    def start(self, choice: Chosen, town: Town | None, strands: Sequence[Strand], keyed: Key) -> Start | None:
        country, options = self.world.country, self.options
        at = choice.home.at if choice.home else (country.width / 2, country.height / 2)
        near = sorted(choice.sites, key=lambda site: _A_BOAT * (site.kind in AT_SEA) + lines.distance(site.at, at))
        if not (site := choice.thread.site if choice.thread else next(iter(near), None)):
            return None
        hex, km = self.lattice.number_at(site.at), lines.distance(at, site.at) * options.unit_length.km
        terrain = next(one.terrain for one in keyed.hexes or () if one.number == hex)
        return Start(
            home=town.name if town else "",
            inn=next((spoken(spot.name) for spot in town.spots if spot.role == "inn"), "") if town else "",
            talk=town.talk if town else "",
            strand=next((one for one in strands if one.thread is choice.thread), None),
            site=spoken(site.name),
            site_is=site.note,
            hex=hex,
            way=nearby.way_to(at, site.at, options),
            hours=max(1, round((1 + (site.kind not in AT_SEA)) * _HOURS_A_DAY * km / options.days_travel.km)),
            terrain="sea" if site.kind in AT_SEA else terrain,
            others=tuple((spoken(one.name), nearby.way_to(at, one.at, options)) for one in near if one.id != site.id)[
                :2
            ],
            locator=locator(country, at if town else site.at),
        )

    def props(self, choice: Chosen, strands: Sequence[Strand]) -> Iterator[Handed]:
        for strand in (one for one in strands if one.thread is choice.thread or not self.options.around):
            thread = strand.thread
            holder = {"patron": thread.patron, "holder": thread.holder}.get(thread.prop.has)
            lies = ", in ".join(filter(None, [f"It lies in {spoken(thread.site.name)}", strand.room]))
            where = f"{holder.name} of {holder.place.name} has it." if holder else f"{lies}."
            yield Handed(thread.name, where, of_a_thread(thread, self.world, self.dice))
        if choice.home and not choice.home.ruined and not (self.options.around and choice.thread):
            board = board_of(choice.home, self.world, self.ties, self.dice)
            yield Handed("The Notice Board", f"It hangs at the inn in {choice.home.name}.", board)


def _without_hooks(keyed: Key) -> Key:
    """What stands in a hex has a page of its own."""
    hexes = (
        replace(hex, standing=tuple(one if one.kind == "loner" else replace(one, words="") for one in hex.standing))
        for hex in keyed.hexes or ()
    )
    return replace(keyed, hexes=tuple(hexes))


def gathered(options: Options, dice: Dice) -> Atlas:
    gatherer = _Gatherer(options, dice)
    world, ties = gatherer.world, gatherer.ties
    choice = chosen(world, ties, options.around)
    every = sorted({one.id: one for one in (*choice.places, *choice.known)}.values(), key=lambda one: key(one.name))
    made = {place.id: gatherer.town(place) for place in every}
    in_order = sorted(choice.sites, key=lambda site: site.number)
    sites = dict(zip((site.number for site in in_order), shared_out(gatherer.dungeon, in_order, "Sites"), strict=True))
    strands = tuple(gatherer.strand(thread, sites) for thread in ties.threads)
    keyed = _without_hooks(key_in(world, ties, options.of(hexes.Options), dice.of_sheet("hexes")))
    start = gatherer.start(choice, made[choice.home.id] if choice.home else None, strands, keyed)
    skies = (Dice(options.weather_seed) if options.weather_seed else dice).of_sheet("weather")
    in_it, known = ({place.id for place in some} for some in (choice.places, choice.known))
    atlas = Atlas(
        name=world.country.name,
        around=choice.home.name if options.around and choice.home else "",
        map=map_of(world, options.of(maps.Options)),
        land=described(world.known, options),
        towns=tuple(gatherer.for_the_guide(place, made[place.id]) for place in every if place.id in known),
        lore=Lore(
            land=described(world.country, options),
            start=start,
            towns=tuple(town for id, town in made.items() if id in in_it),
            sites=sites,
            strands=strands,
            factions=ties.factions,
            hexes=keyed,
            props=tuple(gatherer.props(choice, strands)),
            weather=weather.roll(options.of(WeatherOptions, reveal=0, whole_year=True), skies),
        ),
    )
    return narrowed(atlas, world, choice, gatherer.lattice) if options.around else atlas
