"""A 2d6 table for each terrain, with the weakest at its middle and three rows that are this world's own."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import cycle
from typing import NamedTuple

from handbill.kit.dice import Dice
from handbill.kit.geometry import Point, lines
from handbill.kit.tables import filled
from handbill.sheets.hexes.key import Encounter, Table
from handbill.sheets.hexes.tables import ENCOUNTERS
from handbill.world import nearby
from handbill.world.country import AT_SEA, Place, Site
from handbill.world.creatures import Creature, haunting, named_at
from handbill.world.hexes import Hex
from handbill.world.making import World
from handbill.world.surroundings import spoken
from handbill.world.ties.facts import Faction

_HAUNT, _PATROL, _FOLK = 4, 6, 8
_COMMONEST_FIRST = (7, 6, 8, 5, 9, 4, 10, 3, 11, 2, 12)
_FARTHEST_HAUNT = 3  # units from the terrain

Row = Mapping[str, str]


class _Met(NamedTuple):
    creature: Creature
    whence: str
    doing: str
    sign: str


def _gap(at: Point, spots: Sequence[Point]) -> float:
    return min(lines.distance(at, spot) for spot in spots)


def _own_rows(
    world: World, terrain: str, spots: Sequence[Point], rows: Mapping[str, Row], haunts: set[str]
) -> Iterator[tuple[int, _Met]]:
    """A site is added to `haunts` when its creature is met, so that it is in only one table."""
    first, now, afloat = world.first, world.country, terrain == "sea"

    def site_cost(site: Site) -> float:
        return _gap(site.at, spots) + (named_at(site) is None) + 99 * (site.id in haunts)

    def garrison_cost(place: Place) -> float:
        return _gap(place.at, spots) + {"village": 9, "town": 2}.get(place.kind, 0) + 99 * bool(place.ruined)

    def home_cost(place: Place) -> float:
        return _gap(place.at, spots) + 99 * (place.kind == "fort" or bool(place.ruined))

    sites = (
        [site for site in country.sites or () if (site.kind in AT_SEA) == afloat and not site.own_note]
        for country in (first, now)
    )
    site = nearby.best(next(sites), next(sites), site_cost)
    named = f"{spoken(site.name)} (site {site.number})" if site else "the old places"
    if site and site.id not in haunts and _gap(site.at, spots) < _FARTHEST_HAUNT:
        haunts.add(site.id)
        creature, sign = haunting(site)
        yield _HAUNT, _Met(creature, f" from {named}", rows["haunt"]["doing"], sign)
    for roll, table, key, cost in (
        (_PATROL, "patrol", "soldier", garrison_cost),
        (_FOLK, "folk", "traveller", home_cost),
    ):
        if (place := nearby.best(first.places, now.places, cost)) and not place.ruined:
            row = rows[table + "_afloat" * afloat]
            yield roll, _Met(Creature.called(key), f" from {place.name}", filled(row["doing"], site=named), row["sign"])


def _patrol(faction: Faction) -> _Met:
    patrol = faction.patrol
    creature = Creature.called(patrol.creature)
    creature = replace(creature, plural=f"{patrol.called} (as {creature.plural})") if patrol.called else creature
    return _Met(creature, f" of {spoken(faction.name)}", patrol.doing, patrol.sign)


def _danger(met: _Met) -> float:
    return int(met.creature.hit_dice) if met.creature.hit_dice.isdecimal() else 0.5


def _encounter(roll: int, met: _Met) -> Encounter:
    who = met.creature.counted(met.creature.number)
    return Encounter(roll, met.creature.key, who[0].upper() + who[1:] + met.whence, met.doing, met.sign)


def tables(world: World, factions: Sequence[Faction], hexes: Sequence[Hex], dice: Dice) -> Iterator[Table]:
    given = ENCOUNTERS.load()
    decks = {name: dice.stream("own", name).deck(rows) for name, rows in given["own"].items()}
    patrolling, haunts = list(factions), set[str]()
    for terrain, pool in given["encounters"].items():
        rows = {name: next(deck) for name, deck in decks.items()}
        if spots := [hex.at for hex in hexes if hex.terrain == terrain]:
            deck = cycle({row["creature"]: row for row in dice.stream(terrain).shuffled(pool)}.values())
            drawn = [
                _Met(Creature.called(row["creature"]), "", row["doing"], row["sign"])
                for row, _ in zip(deck, range(11), strict=False)
            ]
            met = dict(zip(_COMMONEST_FIRST, sorted(drawn, key=_danger), strict=True))
            met |= _own_rows(world, terrain, spots, rows, haunts)
            if terrain != "sea" and patrolling:
                patrolling.remove(faction := min(patrolling, key=lambda one: _gap(one.seat.at, spots)))
                met[_PATROL] = _patrol(faction)
            yield Table(terrain, tuple(_encounter(roll, met[roll]) for roll in sorted(met)))
