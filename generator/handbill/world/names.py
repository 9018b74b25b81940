"""Names: in one flavour or in the manner of the user's own list, never twice, and never rude."""

import codecs
import copy
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import TypeVar

from handbill.errors import HandbillError, Mistake
from handbill.kit.dice import Dice
from handbill.kit.geometry import lines
from handbill.kit.tables import TableFile
from handbill.world.country import Area, Chain, Country, Place, River, Site

NAME_TABLES = TableFile.beside(__file__, "names")
Named = TypeVar("Named", Area, Chain, Place, River, Site)

_VOWELS = "aeiouyаеёиоуыэюяіαεηιουω"
_WORD_ENDS = ("e", "y", "er", "en", "on", "ow")  # a vowel after these sounds like a stammer
_ONE_SOUND = re.compile("[cgpstwzkd]h|ck|ng|ll|ss|tt|dd|ff|rr|nn")
_MOUTHFUL = re.compile("[^aeiouy]{4}|[aeiouy]{4}")
_STUTTER = re.compile(r"(.)\1\1|(...)\2|hh|ww|yy|ii|aa|uu")
_LEAST_NAMED = {"land": 0.3, "sea": 1.5, "forest": 1.2, "wasteland": 2.5}  # square units


def _plain(word: str) -> str:
    return "".join(filter(str.isalpha, unicodedata.normalize("NFD", word.lower())))


@cache
def _screened(where: str) -> list[str]:
    return codecs.decode(NAME_TABLES.built_in()["screen"][where], "rot13").split()


def is_rude(name: str) -> bool:
    anywhere = any(map(_plain(name).__contains__, _screened("anywhere")))
    return anywhere or any(_plain(word) in _screened("alone") for word in name.split())


def _can_be_said(word: str) -> bool:
    letters = _plain(word)
    awkward = letters.isascii() and _MOUTHFUL.search(_ONE_SOUND.sub("c", letters))
    return not awkward and not _STUTTER.search(letters)


class _Flavour:
    """Words built from a beginning and an end."""

    def __init__(self, name: str) -> None:
        self.parts = {key: words.split() for key, words in NAME_TABLES.load()["flavours"][name].items()}

    def word(self, dice: Dice, ends: str, tries: int) -> tuple[str, ...]:
        """A word, then the parts of it that no other name should share while there are others left."""
        start = dice.pick(self.parts["starts"])
        middle = dice.pick(self.parts["middles"]) if tries > 150 else ""
        end = dice.pick(self.parts[ends]).strip("-")
        word = start + middle + end
        clumsy = start[-1] == end[0] or start[-1] == end[-1] or (end[0] in _VOWELS and start.endswith(_WORD_ENDS))
        return word if not clumsy and _can_be_said(word) else "", start, *[f"-{end}"] * (tries < 5)


class _Manner:
    """New words, each the start of one of the user's own and the end of another.

    They are joined where a vowel meets a consonant, so every cluster of letters is one that the list has.
    """

    def __init__(self, words: Sequence[str]) -> None:
        self.words = set(words)
        self.shortest, self.longest = min(4, *map(len, words)), max(map(len, words)) + 1
        self.cuts: dict[bool, list[tuple[str, str]]] = {True: [], False: []}  # by whether the end opens with a vowel
        for word in words:
            vowels = [_plain(char)[:1] in _VOWELS for char in word]
            for at in range(1, len(word) - 1):
                if not any(vowels) or (vowels[at] != vowels[at - 1] and any(vowels[:at])):
                    self.cuts[vowels[at]].append((word[:at], word[at:]))
        self.kinds = [cuts for cuts in self.cuts.values() if cuts] or [[(word[:1], word[1:]) for word in words]]

    def word(self, dice: Dice, ends: str, tries: int) -> tuple[str, ...]:
        cuts = dice.pick(self.kinds)
        (start, _), (middle, _), (_, end) = (dice.pick(cuts) for _ in range(3))
        # A short list runs out of words of two parts.
        new = start + (middle[-2:] if tries > 150 else "") + end
        fits = self.shortest <= len(new) <= self.longest + tries // 150 and _can_be_said(new)
        return new if fits and new not in self.words else "", new[:3]


class Namer:
    def __init__(self, flavour: str, words: Sequence[str]) -> None:
        self.maker = _Manner(words) if words else _Flavour(flavour)
        self.patterns = NAME_TABLES.load()["patterns"]
        self.lists = {key: words.split() for key, words in NAME_TABLES.load()["words"].items()}
        # Plain English names, such as The Grey Teeth, sit well only beside English ones.
        self.plain_english = not words and flavour == "english"
        self.taken: set[str] = set()

    def copy(self) -> "Namer":
        other = copy.copy(self)
        other.taken = set(self.taken)
        return other

    def name(self, kind: str, dice: Dice, in_english: bool = False) -> str:
        """A name for a kind of thing. What is already taken can only send it on to its next try."""
        english = in_english or self.plain_english
        patterns = [p for p in self.patterns[kind] if "{own}" in p or "{town}" in p or english]
        for tries in range(2000):
            pattern = dice.pick(patterns)
            word, *parts = self.maker.word(dice, "towns" if "{town}" in pattern else "ends", tries)
            picked = {key: dice.pick(self.lists[key]) for key in re.findall(r"{(\w+)}", pattern) if key in self.lists}
            own = "{own}" in pattern or "{town}" in pattern
            if own and not word:
                continue
            name: str = pattern.format(own=word.capitalize(), town=word.capitalize(), **picked)
            fresh = [*picked.values(), *(parts if own else []), *([pattern] if tries < 8 and " " in pattern else [])]
            echoes = {part.lower() for part in fresh} if tries < 60 else set()
            marks = {name.lower(), *([f"={word}"] if own and tries < 400 else [])}
            if not (marks | echoes) & self.taken and not is_rude(name):
                self.taken |= marks | echoes
                return name
        raise HandbillError(Mistake("--names", "the list is too short or too alike to name this map. Add more names."))


def _kind_of(thing: Area | Chain | Place | River | Site) -> str:
    """Which patterns name it, or nothing if it is too slight to have a name."""
    match thing:
        case Chain():
            long = max(map(lines.length, thing.parts))
            return "range" if long >= 3 else "hills" if long >= 1 else ""
        case River():
            return "stream" if thing.rank == "stream" else "river"
        case Area() if thing.size < _LEAST_NAMED.get(thing.kind, 0):
            return ""
        case Area(kind="land" | "wasteland"):
            return thing.character
        case Area(kind="sea"):
            return "sea" if thing.size >= 18 else "gulf"
        case Area(kind="forest"):
            return "forest" if thing.size >= 6 else "wood"
        case Place(kind="city" | "town" | "village"):
            return "town"
    return thing.kind


def named(country: Country, namer: Namer, dice: Dice) -> Country:
    """Names go in the order of the steps, so that rolling one step again renames nothing from an earlier one."""

    def name_all(things: Sequence[Named], group: str) -> tuple[Named, ...]:
        kinds = map(_kind_of, things)
        return tuple(
            replace(thing, name=namer.name(kind, dice.stream(group, number), group == "sites")) if kind else thing
            for number, (thing, kind) in enumerate(zip(things, kinds, strict=True))
        )

    name = namer.name("region", dice.stream("region"))
    chains = name_all(country.chains, "chains")
    areas = name_all(country.areas_of("land", "sea"), "seas")
    rivers = name_all(country.rivers, "rivers")
    for kind in ("lake", "marsh", "forest", "wasteland"):
        areas += name_all(country.areas_of(kind), kind)
    places, sites = name_all(country.places, "places"), name_all(country.sites or (), "sites")
    kinds, first_look = [place.kind for place in places], dice.stream("looks").below(60)
    places = tuple(
        replace(place, id=place.name, look=first_look + kinds[:at].count(place.kind)) for at, place in enumerate(places)
    )
    sites = tuple(replace(site, id=site.name) for site in sites)
    return replace(country, name=name, chains=chains, areas=areas, rivers=rivers, places=places, sites=sites)
