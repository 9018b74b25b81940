"""Where each rumour is heard and each clue lies, so that every site has two leads."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from handbill.kit.geometry import lines
from handbill.kit.tables import filled
from handbill.world import premises
from handbill.world.country import Country, Place, Site
from handbill.world.making import World
from handbill.world.surroundings import spoken
from handbill.world.ties.casting import Cast
from handbill.world.ties.facts import Faction, Lead, Thread
from handbill.world.ties.tables import LEADS, Written
from handbill.world.ties.telling import Teller

_RUMOURS, _CLUES = 4, 2  # to a settlement, and to a site
_EARSHOT, _A_CLUE = 7, 3  # units: how far talk carries, and how much further a site with no clue yet is worth
_NOTES = (
    "Directions to {site}, in a dead man’s boot.",
    "A map on a shirt tail, with a cross on {site}.",
    "Chalked on a stone: “Nothing here. Trying {site}.”",
    "A list of stores for six, headed “For {site}”.",
    "A letter that begs someone not to go to {site}, and says where it is.",
)

Key = tuple[str, str]  # what sort of lead it is, and the id of what it tells of


class _Wanted(NamedTuple):
    key: Key
    to: Place | Site
    not_in: Sequence[str] = ()


def _talk(country: Country, threads: Sequence[Cast], factions: Sequence[Cast]) -> Iterator[_Wanted]:
    """What matters most comes first, since a settlement has room for only so much."""
    sites = country.sites or ()
    yield from (_Wanted((("true", "half")[site.number % 2], site.id), site) for site in sites)
    for written, _, parts in threads:
        yield _Wanted(("thread", written["name"]), parts[0].place, [part.place.id for part in parts])
    for sort in ("faction", "slander"):
        yield from (_Wanted((sort, written["name"]), parts[0].place) for written, _, parts in factions)
    yield from (_Wanted((("half", "true")[site.number % 2], site.id), site) for site in sites)
    yield from (_Wanted(("word", place.id), place, [place.id]) for place in country.places if not place.ruined)


class _Dealer:
    def __init__(self, country: Country, kept: Mapping[Key, str], wanted: Sequence[_Wanted]) -> None:
        there = {one.id for one in country.places_and_sites}
        self.hosts = {one.key: kept[one.key] for one in wanted if kept.get(one.key) in there}
        self.loads, self.about = Counter(self.hosts.values()), dict[str, set[str]]()
        for (_, about), host in self.hosts.items():
            self.about.setdefault(about, set()).add(host)

    def deal(self, wanted: _Wanted, among: Sequence[Place | Site], cost: Callable[[float, int], float | None]) -> None:
        """`cost` is by how far a host is and how many it has, and is `None` for one that will not do."""
        if wanted.key in self.hosts:
            return
        taken = self.about.setdefault(wanted.key[1], set())
        costs = (
            (cost(lines.distance(one.at, wanted.to.at), self.loads[one.id]), one.id)
            for one in among
            if one.id not in taken and one.id not in wanted.not_in
        )
        if best := min(((far, host) for far, host in costs if far is not None), default=None):
            self.hosts[wanted.key] = best[1]
            self.loads[best[1]] += 1
            taken.add(best[1])


def dealt(
    country: Country, threads: Sequence[Cast], factions: Sequence[Cast], kept: Mapping[Key, str] | None = None
) -> dict[Key, str]:
    """Each lead's host. Those that are `kept` from before the GM's changes stay where they were, if they can."""
    sites, talk = country.sites or (), list(_talk(country, threads, factions))
    clues = [_Wanted((sort, site.id), site, [site.id]) for sort in ("clue", "note") for site in sites]
    dealer = _Dealer(country, kept or {}, [*talk, *clues])
    known = {about for _, about in kept or ()}
    for wanted in talk:
        is_added = kept is not None and isinstance(wanted.to, Site) and wanted.key[1] not in known
        most = _RUMOURS + 2 * is_added
        dealer.deal(wanted, country.places, lambda far, load: far if load < most and far < _EARSHOT else None)  # noqa: B023 (called at once)
    for wanted in clues:
        if wanted.key[0] == "clue" or len(dealer.about[wanted.key[1]]) < 2:
            dealer.deal(wanted, sites, lambda far, load: far + _A_CLUE * load + 99 * (load >= _CLUES))
    return dealer.hosts


def _writing(site: Site) -> Written:
    """A sight of the GM's own has only its own words."""
    sights = premises.FILES[site.kind].load()["sights"].items()
    name = next((name for name, one in sights if one["sight"] == site.sight and not site.own_note), None)
    return LEADS.load()[site.kind][name] if name else {}


def _to_a_site(sort: str, site: Site, teller: Teller) -> Lead:
    told = {key: teller.told(text, {"site": spoken(site.name)}, site.id) for key, text in _writing(site).items()}
    name = spoken(site.name)
    if sort == "note" or (sort == "clue" and not told):
        return Lead(filled(_NOTES[(site.number + (sort == "clue")) % len(_NOTES)], site=name), site)
    if not told:
        return Lead(f"Of {name}: {site.note}", site, can_be_posted=False)
    truth = ("half true", told["though"]) if sort == "half" else ("true", "")
    return Lead(told[sort], site, *truth, told["notice"])


def told(
    hosts: Mapping[Key, str], world: World, threads: Sequence[Thread], factions: Sequence[Faction], teller: Teller
) -> Iterator[tuple[str, Lead]]:
    """Each with its host's id."""
    sites, places = ({one.id: one for one in some} for some in (world.country.sites or (), world.country.places))
    hooks = {one.name: re.split(r"(?<=[.!?]) ", one.hook)[0] for one in world.listings}
    of_threads, of_factions = {one.name: one for one in threads}, {one.id: one for one in factions}
    for (sort, about), host in hosts.items():
        if sort == "thread":
            yield host, Lead(of_threads[about].rumour, of_threads[about].patron.place)
        elif sort in ("faction", "slander"):
            text, instead = of_factions[about].rumours[sort == "slander"]
            yield host, Lead(text, of_factions[about].seat, "false" if instead else "true", instead)
        elif sort == "word":
            yield (
                host,
                Lead(
                    f"Word from {places[about].name}: {hooks[places[about].name]}", places[about], can_be_posted=False
                ),
            )
        elif isinstance(site := sites[about], Site):
            yield host, _to_a_site(sort, site, teller)
