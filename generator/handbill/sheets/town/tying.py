"""What a settlement's page says of the rest of the world."""

from collections.abc import Iterator

from handbill.sheets.town.options import Options
from handbill.sheets.town.settlement import Rumour, Tie
from handbill.world import nearby
from handbill.world.country import Place, Site
from handbill.world.ties.facts import Ties


def _way(place: Place, to: Place | Site, options: Options) -> str:
    name = f"site\xa0{to.number}" if isinstance(to, Site) else to.name
    return "here" if to.id == place.id else f"{name}, {nearby.way_to(place.at, to.at, options)}"


def rumours_in(place: Place, ties: Ties, options: Options) -> Iterator[Rumour]:
    for lead in ties.leads.get(place.id, ()):
        yield Rumour.judged(lead.text, lead.truth, lead.though, _way(place, lead.to, options))


def ties_in(place: Place, ties: Ties, options: Options) -> Iterator[Tie]:
    for thread in ties.threads:
        for one, other, words in (
            (thread.patron, thread.holder, thread.asks),
            (thread.holder, thread.patron, thread.holds),
        ):
            if one.place.id == place.id:
                ends = (_way(place, end, options) for end in (thread.site, other.place) if end.id != place.id)
                yield Tie(thread.name, one.number, words, "; ".join(ends))
    for faction in ties.factions:
        yield from [Tie("A faction’s seat", 0, faction.house)] * (faction.seat.id == place.id)
        agents = (one for one in faction.agents if one.person.place.id == place.id)
        yield from (Tie("An agent", one.person.number, one.does) for one in agents)
