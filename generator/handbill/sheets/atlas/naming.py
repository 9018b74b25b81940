"""The anchor of everything in an atlas that has a name."""

from collections.abc import Iterator

from handbill.kit.book import Named
from handbill.sheets.atlas.gathered import Atlas, Lore
from handbill.sheets.town.settlement import Town
from handbill.world.surroundings import spoken


def towns_in(atlas: Atlas) -> dict[str, Town]:
    return {f"settlement-{at}": town for at, town in enumerate(atlas.lore.towns if atlas.lore else atlas.towns, 1)}


def _of_the_lore(lore: Lore) -> Iterator[Named]:
    for number, site in lore.sites.items():
        home = f"site-{number}"
        yield Named(site.name, home, home)
        chiefs = (one.name for one in (site.key.beings if site.key else ()) if one.wants)
        yield from (Named(name, f"{home}-person-{at}", home, is_local=True) for at, name in enumerate(chiefs, 1))
    for at, strand in enumerate(lore.strands, 1):
        thread = strand.thread
        yield Named(thread.name, f"thread-{at}", f"thread-{at}")
        if thread.someone and strand.room:
            yield Named(thread.someone, f"thread-{at}-person", f"site-{thread.site.number}")
    for at, faction in enumerate(lore.factions, 1):
        yield Named(faction.name, f"faction-{at}", f"faction-{at}")
        yield Named(faction.leader, f"faction-{at}-person", f"faction-{at}")
    for at, one in enumerate(lore.beyond, 1):
        yield from (Named(name, f"beyond-{at}", f"beyond-{at}") for name in (one.name, *one.people))


def named_in(atlas: Atlas) -> list[Named]:
    found = []
    for home, town in towns_in(atlas).items():
        found.append(Named(town.name, home, home))
        found += (Named(one.person, f"{home}-person-{one.number}", home) for one in town.spots if one.person)
    return [*found, *(_of_the_lore(atlas.lore) if atlas.lore else ())]


def by_spelling(named: list[Named]) -> dict[str, Named]:
    """A name may open a sentence, or stand in the middle of one. Of two that are alike, the first counts."""
    found: dict[str, Named] = {}
    for one in named:
        for spelling in (one.term, *[spoken(one.term)] * one.term.startswith("The ")):
            found.setdefault(spelling, one)
    return found
