"""An atlas as linked entries of plain prose, for JSON and for notes."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from handbill.kit.book import Entry, Passage, finder
from handbill.sheets.atlas.gathered import Atlas, Lore, Start, Strand
from handbill.sheets.atlas.naming import by_spelling, named_in, towns_in
from handbill.sheets.dungeon.site import Dungeon
from handbill.sheets.town.settlement import Town
from handbill.world.ties.facts import Faction


def _passages(**some: str | Iterable[str]) -> tuple[Passage, ...]:
    found = ((name, tuple(filter(None, [lines] if isinstance(lines, str) else lines))) for name, lines in some.items())
    return tuple(Passage(name.replace("_", " ").strip().capitalize(), lines) for name, lines in found if lines)


def _town(id: str, town: Town) -> Iterator[Entry]:
    about = f"{town.kind.capitalize()} of {town.people:,}, known for {town.trade}."
    places = (f"{one.number}. {one.name}: {one.person or one.says}".rstrip(".") + "." for one in town.spots)
    passages, figures = (
        _passages(_=[about, town.talk], places=places),
        _passages(roads=(f"To {one.to}, {one.far}." for one in town.setting.roads)),
    )
    if trouble := town.trouble:
        passages += _passages(
            the_trouble=[*trouble.notes, trouble.hook, trouble.truth, trouble.answer],
            if_nobody_acts=trouble.clock,
            what_a_search_finds=(
                one.knows for spot, one in zip(town.spots, trouble.people, strict=True) if not spot.person
            ),
            further_afield=(
                f"{one.label}: {town.spots[one.number - 1].person + '. ' if one.number else ''}{one.words}"
                for one in trouble.ties
            ),
            rumours=(f"{one.text} ({one.verdict})" for one in trouble.rumours),
            in_the_street=trouble.street,
        )
        figures += _passages(in_a_fight=": ".join(trouble.foe))
    yield Entry(id, "settlement", town.name, passages, figures=figures, pictures=(id,))
    for at, spot in enumerate(town.spots):
        own = trouble.people[at] if trouble else None
        who = f"{spot.trade.capitalize()} at {spot.name}, in {town.name}."
        secret = (
            [own.notice and f"{own.notice[0].upper()}{own.notice[1:]}.", own.knows, own.wants and f"Wants {own.wants}."]
            if own
            else []
        )
        if spot.person:
            yield Entry(
                f"{id}-person-{spot.number}",
                "person",
                spot.person,
                _passages(_=[who, spot.says], in_private=secret),
                id,
            )


def _site(id: str, site: Dungeon) -> Iterator[Entry]:
    key = site.key
    assert key
    passages = _passages(
        _=[key.hook, key.was, key.now, key.beyond],
        rooms=(f"{one.number}. {one.name}. {replace(one, lock='').text}" for one in key.rooms),
        wandering=key.wandering,
        the_clock=key.clock,
    )
    figures = _passages(
        locked=(f"{one.number}: {one.lock}" for one in key.rooms if one.lock),
        creatures=(f"{one.name}: {one.figures}" for one in key.beings),
        where="; ".join(key.where),
    )
    yield Entry(id, "site", site.name, passages, figures=figures, pictures=(id,))
    for at, one in enumerate((one for one in key.beings if one.wants), 1):
        words = f"In {site.name}, {one.what} who wants {one.wants}."
        yield Entry(f"{id}-person-{at}", "person", one.name, _passages(_=words), id)


def _faction(id: str, one: Faction) -> Iterator[Entry]:
    agents = (f"{agent.person.name} of {agent.person.place.name}." for agent in one.agents)
    led = f"Led by {one.leader}, from {one.seat.name}."
    passages = _passages(
        _=[one.known, led], goal=one.goal, rival=one.quarrel, a_job=one.offer, agents=agents, clock=one.clock
    )
    yield Entry(id, "faction", one.name, passages)
    words = [f"{one.title} of {one.name}: {one.notice}.", one.secret]
    yield Entry(f"{id}-person", "person", one.leader, _passages(_=words), id)


def _thread(id: str, strand: Strand, props: tuple[str, ...]) -> Iterator[Entry]:
    one, site = strand.thread, ": ".join(filter(None, [strand.thread.site.name, strand.room]))
    ends = [
        f"{one.patron.name} of {one.patron.place.name} asks.",
        f"{one.holder.name} of {one.holder.place.name} can help.",
    ]
    yield Entry(
        id,
        "thread",
        one.name,
        _passages(_=one.story, its_ends=[*ends, f"{site}."], how_it_ends=one.ending),
        pictures=props,
    )
    if one.someone and strand.room:
        words = f"Part of {one.name}, which ends in {site}."
        yield Entry(f"{id}-person", "person", one.someone, _passages(_=words), f"site-{one.site.number}")


def _start(start: Start | None) -> list[str]:
    if not start:
        return []
    at = [f"The party is at {start.inn}, in {start.home}."] * bool(start.home)
    opening = [start.strand.thread.opening] if start.strand else []
    return [
        *at,
        *opening,
        f"The way to {start.site} is {start.way}, in hex {start.hex}.",
        *(f"Then there is {name}, {way}." for name, way in start.others),
    ]


def _of_the_lore(lore: Lore) -> Iterator[Entry]:
    for number, site in lore.sites.items():
        yield from _site(f"site-{number}", site)
    for at, faction in enumerate(lore.factions, 1):
        yield from _faction(f"faction-{at}", faction)
    for at, strand in enumerate(lore.strands, 1):
        props = (f"prop-{number}" for number, one in enumerate(lore.props, 1) if one.title == strand.thread.name)
        yield from _thread(f"thread-{at}", strand, tuple(props))
    for at, one in enumerate(lore.beyond, 1):
        yield Entry(f"beyond-{at}", "beyond", one.name, _passages(_=one.words))
    hexes = (
        " ".join([f"{hex.number}: {hex.words}", *(f"{one.name}. {one.words}".strip() for one in hex.standing)])
        + (f" {hex.find.words}" if hex.find else "")
        for hex in lore.hexes.hexes or ()
        if hex.is_keyed
    )
    yield Entry("hexes", "hexes", "Hex Key", _passages(_=hexes))
    tables = {
        one.terrain: [f"{row.roll}: {row.who}. {row.doing} {row.sign}" for row in one.rows]
        for one in lore.hexes.tables or ()
    }
    creatures = (f"{one.name} ({one.number}): {one.figures}" for one in lore.hexes.creatures or ())
    yield Entry("encounters", "encounters", "Encounters", _passages(**tables), figures=_passages(creatures=creatures))


def entries(atlas: Atlas) -> list[Entry]:
    lore = atlas.lore
    found = [
        Entry(
            "region",
            "region",
            atlas.name,
            _passages(_=(lore or atlas).land, start_here=_start(lore.start if lore else None)),
            pictures=("map",),
        )
    ]
    found += (entry for id, town in towns_in(atlas).items() for entry in _town(id, town))
    return [*found, *(_of_the_lore(lore) if lore else ())]


def links(atlas: Atlas, every: list[Entry]) -> list[tuple[str, str]]:
    """From each entry to whatever it names."""
    names = by_spelling([one for one in named_in(atlas) if not one.is_local])
    pattern, found = finder(names), list[tuple[str, str]]()
    for entry in every:
        found += ((entry.id, names[one[1]].anchor) for one in pattern.finditer(entry.text))
        found += [(entry.id, entry.within), (entry.within, entry.id)] * bool(entry.within)
    return [(start, end) for start, end in dict.fromkeys(found) if start != end]
