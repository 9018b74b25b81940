"""Props from a world's threads, places and sites. Dice may be any sheet's."""

from dataclasses import replace

from handbill.kit.dice import Dice
from handbill.kit.tables import TableFile
from handbill.sheets.prop.cipher import enciphered
from handbill.sheets.prop.likeness import arms_of, face_of
from handbill.sheets.prop.scraps import scrap_of
from handbill.sheets.prop.things import LETTER, NOTICES, POSTER, TREASURE, Prop, Slip
from handbill.world import nearby
from handbill.world.country import Place, Site
from handbill.world.making import World
from handbill.world.surroundings import spoken
from handbill.world.ties.facts import Lead, Thread, Ties

TABLES = TableFile.beside(__file__)
_SLIPS, _FEWEST_ADS, _FEWEST_RUMOURS = 8, 2, 2


def blank(kind: str, dice: Dice, *names: str) -> Prop:
    return Prop(kind, "", dice.of_sheet("prop").stream("pen", kind, *names).below(1 << 30))


def finished(draft: Prop, dice: Dice, cipher: bool = False) -> Prop:
    """With its title, and the arms that it bears."""
    if draft.kind == TREASURE:
        return replace(draft, title="A Treasure Map")
    arms = arms_of(draft.signed or str(draft.luck))
    if draft.kind == POSTER:
        title = f"A Poster of {draft.name}" if draft.name else "A Poster"
        return replace(draft, title=title, arms=None if draft.face or draft.picture else arms)
    letter = replace(draft, title="A Letter", arms=arms)
    return enciphered(letter, dice.of_sheet("prop")) if cipher else letter


def _whereabouts(site: Site, world: World) -> str:
    place = nearby.nearest(world.first.places, world.country.places, site.at)
    by = f", {nearby.bearing(place.at, site.at)} of {place.name}" if place else ""
    return f"{site.name} (site {site.number}){by}."


def draft_of(thread: Thread, world: World, dice: Dice) -> Prop:
    wording, person = thread.prop, {"patron": thread.patron, "holder": thread.holder}.get(thread.prop.has)
    has = f"{person.name}, at number {person.number} in {person.place.name}." if person else ""
    return replace(
        blank(wording.kind, dice, thread.name),
        heading=wording.heading,
        words=(wording.words,),
        signed=wording.signed,
        reward=wording.reward,
        name=thread.someone if wording.face else "",
        torn=wording.finish == "torn",
        stained=wording.finish == "stained",
        face=face_of(thread.someone, wording.face) if wording.face else None,
        scrap=scrap_of(world.country, thread.site) if wording.kind == TREASURE else None,
        facts=(
            ("Thread", f"{thread.name}."),
            ("Who has it", has or f"Nobody: it lies in {spoken(thread.site.name)}."),
            ("Leads to", _whereabouts(thread.site, world)),
            ("The truth", thread.story),
        ),
    )


def of_a_thread(thread: Thread, world: World, dice: Dice) -> Prop:
    return finished(draft_of(thread, world, dice), dice, thread.prop.kind == LETTER and thread.prop.finish == "cipher")


def draft_to(site: Site, world: World, dice: Dice) -> Prop:
    return replace(
        blank(TREASURE, dice, site.id),
        words=(dice.of_sheet("prop").stream("scrawl", site.id).pick(TABLES.load()["scrawls"]),),
        scrap=scrap_of(world.country, site),
        facts=(("Leads to", _whereabouts(site, world)), *[("What is there", site.note)] * bool(site.note)),
    )


def _verdict(lead: Lead) -> str:
    return f"{lead.truth.capitalize()}{f': {lead.though}'.rstrip('.') if lead.though else ''}."


def board_of(place: Place, world: World, ties: Ties, dice: Dice) -> Prop:
    dice, tables = dice.of_sheet("prop"), TABLES.load()
    own, leads = dice.stream("board", place.id), ties.leads.get(place.id, ())
    jobs, rumours = (own.stream(name).deck(tables[name]) for name in ("jobs", "rumours"))
    posted = [lead for lead in leads if lead.notice]
    # A job's own rumour gives the same news twice, so it goes up only on a board that is short of gossip.
    heard = [lead for lead in leads if lead.can_be_posted and not lead.notice]
    heard += posted[::-1][: max(0, _FEWEST_RUMOURS - len(heard))]
    told = [(Slip(next(jobs), lead.notice), f"A job. It leads to {spoken(lead.to.name)}.") for lead in posted]
    told += [(Slip(next(rumours), one.text), f"{_verdict(one)} It leads to {spoken(one.to.name)}.") for one in heard]
    # One pile for the world, so that neighbours' boards differ.
    pile, ids = dice.stream("ads").shuffled(tables["ads"]), [one.id for one in world.first.places]
    first = 5 * (ids.index(place.id) if place.id in ids else own.below(len(pile)))
    count = max(_FEWEST_ADS + len(told) % 2, _SLIPS - len(told))  # to fill the last row
    ads = (pile[(first + at) % len(pile)] for at in range(count))
    slips = own.stream("order").shuffled(
        [*(slip for slip, _ in told), *(Slip(ad["heading"], ad["words"]) for ad in ads)]
    )
    return replace(
        blank(NOTICES, dice, place.id),
        title=f"Notices at {place.name}",
        heading=place.name,
        slips=tuple(slips),
        facts=(
            *((slip.heading, f"“{slip.words}” {verdict}") for slip, verdict in told),
            ("The rest", "They lead nowhere, unless you want them to."),
        ),
    )
