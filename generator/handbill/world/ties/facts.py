"""The links between places, as plain data with their words filled in."""

from collections.abc import Mapping
from dataclasses import dataclass

from handbill.world.country import Place, Site

START = "start"  # in place of a name


@dataclass(frozen=True)
class Person:
    """One of a settlement's key."""

    name: str
    place: Place
    number: int


@dataclass(frozen=True)
class Wording:
    """What is written on a thread's prop."""

    kind: str
    has: str  # patron, holder or room
    words: str
    heading: str = ""
    signed: str = ""
    finish: str = ""
    reward: str = ""
    face: str = ""  # f or m, if it shows one


@dataclass(frozen=True)
class Thread:
    name: str
    patron: Person
    holder: Person
    site: Site
    someone: str
    story: str
    opening: str
    asks: str
    holds: str
    room: str
    ending: str
    rumour: str
    prop: Wording


@dataclass(frozen=True)
class Agent:
    person: Person
    does: str


@dataclass(frozen=True)
class Patrol:
    creature: str
    called: str  # if they only fight like it
    doing: str
    sign: str


@dataclass(frozen=True)
class Faction:
    id: str
    name: str
    emblem: str
    seat: Place
    site: Site
    rival: str
    leader: str
    title: str
    notice: str
    secret: str
    known: str
    goal: str
    quarrel: str
    offer: str
    house: str
    at_its_site: str
    agents: tuple[Agent, ...]
    clock: tuple[str, ...]
    patrol: Patrol
    rumours: tuple[tuple[str, str], ...]  # each with what is so instead, if it is false


@dataclass(frozen=True)
class Lead:
    """A rumour in a settlement, or a clue in a site."""

    text: str
    to: Place | Site
    truth: str = "true"
    though: str = ""  # what it has wrong
    notice: str = ""  # a job that leads there too
    can_be_posted: bool = True  # else it is in the words of the GM’s gazetteer


@dataclass(frozen=True)
class Ties:
    threads: tuple[Thread, ...]  # a campaign starts with the first
    factions: tuple[Faction, ...]
    leads: Mapping[str, tuple[Lead, ...]]  # by the id of the place or site that has them
    sources: Mapping[str, tuple[Place | Site, ...]]  # those that have them, by the id of where they lead

    def starting(self, typed: str) -> Thread | None:
        """The first thread, if what was typed is the word for it."""
        return self.threads[0] if self.threads and typed.casefold() == START else None
