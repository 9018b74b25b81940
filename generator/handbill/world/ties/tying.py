"""All of a world's links, as every sheet that prints one gets them."""

from handbill.kit.dice import Dice
from handbill.kit.money import STANDARD, Coinage
from handbill.world.country import Place, Site
from handbill.world.making import World
from handbill.world.options import LandOptions
from handbill.world.ties import leads
from handbill.world.ties.casting import Caster
from handbill.world.ties.facts import Lead, Ties
from handbill.world.ties.telling import Teller


def ties_of(world: World, options: LandOptions, coins: Coinage | None, dice: Dice) -> Ties:
    """`dice` may be any sheet's."""
    dice, caster = dice.of_sheet("atlas"), Caster(world.first)
    first = list(caster.threads(dice.stream("threads"))), list(caster.factions(dice.stream("factions")))
    in_threads, in_factions = (list(caster.mended(casts, world.country)) for casts in first)
    # By the first casting, so that dropping one renames nobody.
    serials = {cast.written["name"]: serial for casts in first for serial, cast in enumerate(casts)}
    teller = Teller(world, options.flavour, options.level, coins or STANDARD, dice)
    threads = tuple(teller.thread(cast, serials[cast.written["name"]]) for cast in in_threads)
    factions = tuple(
        teller.faction(cast, in_factions[at - 1] if len(in_factions) > 1 else None, serials[cast.written["name"]])
        for at, cast in enumerate(in_factions)
    )
    hosts = leads.dealt(world.country, in_threads, in_factions, leads.dealt(world.first, *first))
    by_id = {one.id: one for one in world.country.places_and_sites}
    held, sources = dict[str, tuple[Lead, ...]](), dict[str, tuple[Place | Site, ...]]()
    for host, lead in leads.told(hosts, world, threads, factions, teller):
        held[host] = (*held.get(host, ()), lead)
        sources[lead.to.id] = (*sources.get(lead.to.id, ()), by_id[host])
    return Ties(threads, factions, held, sources)
