"""An atlas cut down to a starter zine, with a line for whatever its pages speak of and it lacks."""

from collections.abc import Iterator
from dataclasses import replace

from handbill.kit.book import finder
from handbill.kit.geometry import Point, lines
from handbill.sheets.atlas.choosing import Chosen
from handbill.sheets.atlas.entries import entries
from handbill.sheets.atlas.gathered import Atlas, Beyond, Lore
from handbill.sheets.hexes.key import Key
from handbill.world.country import Site
from handbill.world.lattice import Lattice
from handbill.world.making import World
from handbill.world.surroundings import spoken

_HEXES = 10


def _hexes_round(keyed: Key, at: Point) -> Key:
    """The nearest few, with the encounters of their commonest terrain."""
    lattice = keyed.lattice
    keyed_hexes = (one for one in keyed.hexes or () if one.is_keyed)
    near = sorted(keyed_hexes, key=lambda one: lines.distance(at, lattice.point(*lattice.cell_numbered(one.number))))
    kept = sorted(near[:_HEXES], key=lambda one: one.number)
    terrains, finds = [one.terrain for one in kept], " ".join(one.find.words for one in kept if one.find).lower()
    tables = sorted(keyed.tables or (), key=lambda one: -terrains.count(one.terrain))[:1]
    met = {row.creature for table in tables for row in table.rows}
    creatures = (one for one in keyed.creatures or () if one.key in met or one.name.lower()[:-1] in finds)
    return replace(keyed, hexes=tuple(kept), tables=tuple(tables), creatures=tuple(creatures))


def _without_a_page(lore: Lore, world: World, choice: Chosen, lattice: Lattice) -> Iterator[Beyond]:
    threads = [strand.thread for strand in lore.strands]
    people = [person for one in threads for person in (one.patron, one.holder)]
    people += (agent.person for one in lore.factions for agent in one.agents)
    yield from (Beyond(one.name, f"Led by {one.leader}. {one.known}", (one.leader,)) for one in lore.factions)
    hooks = {one.at: one.hook for one in world.listings}
    for one in world.country.places_and_sites:
        hex = lattice.number_at(one.at)
        if isinstance(one, Site) and one not in choice.sites:
            own = tuple(thread.someone for thread in threads if thread.site.id == one.id and thread.someone)
            yield Beyond(one.name, f"Site\xa0{one.number}, {hex}. {one.own_note or one.sight}", own)
        elif not isinstance(one, Site) and one not in choice.places:
            own = tuple(dict.fromkeys(person.name for person in people if person.place.id == one.id))
            yield Beyond(
                one.name, f"{'ruined ' * bool(one.ruined)}{one.kind}, {hex}. ".capitalize() + hooks[one.at], own
            )


def narrowed(atlas: Atlas, world: World, choice: Chosen, lattice: Lattice) -> Atlas:
    assert atlas.lore and choice.home
    every = list(_without_a_page(atlas.lore, world, choice, lattice))
    strands = tuple(one for one in atlas.lore.strands if one.thread is choice.thread)
    lore = replace(atlas.lore, strands=strands, factions=(), hexes=_hexes_round(atlas.lore.hexes, choice.home.at))
    by_name = {spelt: one for one in every for name in (one.name, *one.people) for spelt in (name, spoken(name))}
    pattern, cited = finder(by_name), set[Beyond]()
    text = " ".join(one.text for one in entries(replace(atlas, lore=lore)))
    while more := {by_name[found[1]] for found in pattern.finditer(text)} - cited:
        cited, text = cited | more, " ".join(one.words for one in more)
    return replace(atlas, lore=replace(lore, beyond=tuple(one for one in every if one in cited)))
