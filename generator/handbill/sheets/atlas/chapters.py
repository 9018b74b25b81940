"""An atlas in the order that it is bound."""

from collections.abc import Iterator
from functools import partial

from handbill.kit.book import Book, Chapter
from handbill.kit.sheet import GM, PLAYERS, without_secrets
from handbill.sheets.atlas.entries import entries
from handbill.sheets.atlas.gathered import Atlas, Lore
from handbill.sheets.atlas.naming import by_spelling, named_in, towns_in
from handbill.sheets.map.rules import SHEET as MAP
from handbill.sheets.weather.rules import SHEET as WEATHER
from handbill.world.surroundings import spoken

_OWN = "Set with Handbill"


def _own(name: str, title: str, data: object) -> Chapter:
    return Chapter(name, title, f"atlas/{name}", data, _OWN)


def _towns(atlas: Atlas, edition: str) -> Iterator[Chapter]:
    for anchor, town in towns_in(atlas).items():
        yield Chapter(anchor, town.name, f"town/{edition}", town, _OWN, "Settlements", faces=True)


def _places(atlas: Atlas, lore: Lore) -> Iterator[Chapter]:
    yield from _towns(atlas, GM)
    for number, site in lore.sites.items():
        yield Chapter(f"site-{number}", site.name, "dungeon/gm", site, _OWN, "Sites", faces=True)


def _props(lore: Lore) -> Iterator[Chapter]:
    for at, one in enumerate(lore.props, 1):
        yield Chapter(f"prop-{at}", one.title, "prop/players", without_secrets(one.prop), is_listed=False)


def _whole(atlas: Atlas, lore: Lore) -> Iterator[Chapter]:
    yield _own("situation", "Start Here", atlas)
    yield Chapter("map", atlas.name, "map/gm", atlas.map, MAP.credit)
    yield from [_own("factions", "Factions", lore.factions)] * bool(lore.factions)
    yield from [_own("threads", "Threads", lore)] * bool(lore.strands)
    yield from _places(atlas, lore)
    for name, title in (("hex-key", "Hex Key"), ("encounters", "Encounters"), ("creatures", "Creatures")):
        yield _own(name, title, lore.hexes)
    yield Chapter("weather", "The Year’s Weather", "weather/gm", lore.weather, WEATHER.credit)
    yield from [_own("props", "Props", lore.props)] * bool(lore.props)
    yield from _props(lore)


def _zine(atlas: Atlas, lore: Lore) -> Iterator[Chapter]:
    yield _own("situation", "Start Here", atlas)
    yield Chapter("map", atlas.name, "map/players", atlas.map, MAP.credit)
    yield from _places(atlas, lore)
    yield _own("nearby", "The Country Round", lore.hexes)
    yield _own("beyond", "Further Afield", lore)
    yield from _props(lore)


def _guide(atlas: Atlas) -> Iterator[Chapter]:
    yield _own("guide", "What Everybody Knows", atlas)
    yield Chapter("map", atlas.name, "map/players", atlas.map, MAP.credit)
    yield from _towns(atlas, PLAYERS)


def _cover(atlas: Atlas) -> Chapter:
    """The chief place, as the players know it."""
    if town := max(atlas.towns, key=lambda one: (one.name == atlas.around, one.people), default=None):
        return Chapter("", town.name, "town/players", town)
    return Chapter("", atlas.name, "map/players", without_secrets(atlas.map))


def book(atlas: Atlas) -> Book:
    lore, name = atlas.lore, spoken(atlas.name)
    chapters = _guide(atlas) if not lore else _zine(atlas, lore) if atlas.around else _whole(atlas, lore)
    return Book(
        title=f"Around {atlas.around}" if atlas.around else atlas.name,
        subtitle="A traveller’s guide"
        if not lore
        else f"First adventures in {name}"
        if atlas.around
        else "An atlas for adventure",
        cover=_cover(atlas),
        chapters=list(chapters),
        names=by_spelling(named_in(atlas)),
        filler=Chapter("", "Campaign Log" if lore else "Travels", "atlas/log", None, _OWN),
        notes=partial(entries, atlas),
        is_brief=bool(atlas.around),
    )
