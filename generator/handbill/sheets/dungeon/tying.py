"""What a site's page says of the rest of the world, and in which rooms."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from handbill.sheets.dungeon.casting import Cast
from handbill.sheets.dungeon.options import Options
from handbill.sheets.dungeon.site import Room
from handbill.world import nearby
from handbill.world.country import Site
from handbill.world.surroundings import in_a_list, spoken
from handbill.world.ties.facts import Ties


class Tied(NamedTuple):
    beyond: str = ""
    threads: Sequence[str] = ()
    clues: Sequence[str] = ()


def tied_to(site: Site, ties: Ties, options: Options) -> Tied:
    sources = ties.sources.get(site.id, ())
    talk, clues = ([spoken(one.name) for one in sources if isinstance(one, Site) == wanted] for wanted in (False, True))
    leads = [f"talk in {in_a_list(talk)}"] * bool(talk) + [f"what is found in {in_a_list(clues)}"] * bool(clues)
    beyond = [one.at_its_site for one in ties.factions if one.site.id == site.id]
    beyond += [f"A party may be led to {spoken(site.name)} by {', or by '.join(leads)}."] * bool(leads)
    return Tied(
        " ".join(beyond),
        [f"{one.name}: {one.room}" for one in ties.threads if one.site.id == site.id],
        [f"{one.text} ({nearby.way_to(site.at, one.to.at, options)})" for one in ties.leads.get(site.id, ())],
    )


def with_ties(rooms: dict[int, Room], cast: Cast, tied: Tied, hidden: int) -> dict[int, Room]:
    """A thread ends in the quietest room, far from the way in. Clues lie in the next, and none behind a secret."""

    def stir(plot: int) -> tuple[bool, ...]:
        part = cast.parts[plot]
        return plot == cast.roles["gate"], "who" in part, plot in cast.roles.values(), "danger" in part

    quiet, found = sorted(rooms.keys() - {hidden}, key=lambda plot: (stir(plot), -cast.numbers[plot])), dict(rooms)
    for at, words in enumerate((*tied.threads, *tied.clues)):
        plot = quiet[at % len(quiet)]
        found[plot] = replace(found[plot], ties=(*found[plot].ties, words))
    return found
