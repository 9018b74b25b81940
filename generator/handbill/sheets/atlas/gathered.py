"""All that an atlas is bound from."""

from collections.abc import Mapping
from dataclasses import dataclass

from handbill.kit.sheet import Secret
from handbill.sheets.dungeon.site import Dungeon
from handbill.sheets.hexes.key import Key
from handbill.sheets.map.rolled import Map
from handbill.sheets.prop.things import Prop
from handbill.sheets.town.settlement import Town
from handbill.sheets.weather.rules import Forecast
from handbill.world.locator import Locator
from handbill.world.ties.facts import Faction, Thread


@dataclass(frozen=True)
class Strand:
    """A thread, with what its site's page adds to it."""

    thread: Thread
    room: str  # its number and name, if the site is in the book
    to_the_site: str  # from its patron's, as in "10 miles east"
    to_the_holder: str


@dataclass(frozen=True)
class Start:
    """Where the first evening is played."""

    home: str  # if there is any settlement
    inn: str
    talk: str
    strand: Strand | None
    site: str
    site_is: str  # its note
    hex: str
    way: str
    hours: int
    terrain: str
    others: tuple[tuple[str, str], ...]  # the next nearest sites, and the way to each
    locator: Locator


@dataclass(frozen=True)
class Handed:
    """A prop, and when to hand it over."""

    title: str
    where: str
    prop: Prop


@dataclass(frozen=True)
class Beyond:
    """Something that a starter zine speaks of, and has no page for."""

    name: str
    words: str
    people: tuple[str, ...] = ()


@dataclass(frozen=True)
class Lore:
    """The GM's book."""

    land: str
    start: Start | None
    towns: tuple[Town, ...]
    sites: Mapping[int, Dungeon]  # by their numbers
    strands: tuple[Strand, ...]
    factions: tuple[Faction, ...]
    hexes: Key
    props: tuple[Handed, ...]
    weather: Forecast
    beyond: tuple[Beyond, ...] = ()


@dataclass(frozen=True)
class Atlas:
    name: str
    around: str
    map: Map
    land: str  # as far as it is known
    towns: tuple[Town, ...]  # likewise
    lore: Secret[Lore]
