"""From a world to its key: each hex's land in words, and what stands or lies in it."""

from collections.abc import Collection, Iterator, Mapping, Sequence

import numpy as np

from handbill.kit.dice import Dice
from handbill.kit.geometry import Point, lines
from handbill.sheets.hexes import finding, meeting
from handbill.sheets.hexes.key import Find, Key, KeyedHex, Line, Standing
from handbill.sheets.hexes.options import Options
from handbill.world.creatures import Creature
from handbill.world.hexes import Hex, hexes_of
from handbill.world.lattice import Lattice
from handbill.world.making import World, make_world
from handbill.world.surroundings import notable, spoken
from handbill.world.ties.facts import Ties
from handbill.world.ties.tying import ties_of

_HOURS_A_DAY = 8
_LOOKS = 10  # to a unit, along a road or a river
_A_CORNER = 2  # looks: a line with no more in a hex only clips it
_WOODS = {"oak": "Oak wood", "pine": "Pine wood", "poplar": "Poplar wood", "thorn": "Thorn wood"}


def _crossed(line: Sequence[Point], lattice: Lattice) -> list[int]:
    counts = np.bincount(lattice.cells_at(*np.array(lines.resampled(line, 1 / _LOOKS)).T))
    crossed: list[int] = np.flatnonzero(counts > _A_CORNER).tolist()
    return crossed


def _ways(world: World, lattice: Lattice, labelled: Collection[str]) -> dict[int, list[str]]:
    """The roads and rivers in each hex, by its index."""
    found: dict[int, list[str]] = {}
    for river in world.country.rivers:
        name = spoken(river.name) if river.name in labelled else "a stream" if river.rank == "stream" else "a river"
        for at in _crossed(river.line, lattice):
            found.setdefault(at, []).append(name)
    settled = {place.at for place in world.country.places}
    for road in sorted(world.country.roads, key=lambda road: not road.highway):
        ends = (lattice.index(lattice.number_at(end)) for end in (road.line[0], road.line[-1]) if end in settled)
        for at in (*_crossed(road.line, lattice), *ends):
            if "highway" not in found.setdefault(at, []):
                found[at].append("highway" if road.highway else "track")
    return found


def _words(hex: Hex, ways: Sequence[str], labelled: Collection[str]) -> str:
    """It gives only the names that the map is sure to show."""
    ground, wild = hex.ground, hex.terrain in ("forest", "wasteland")
    land = _WOODS.get(ground.character, ground.character) if wild else "wooded " * bool(hex.wood) + hex.terrain
    parts = [land.capitalize() + f" ({ground.name})" * (ground.name in labelled)]
    parts = [ground.name] if ground.name in labelled and not hex.is_land else parts
    if hex.shore and hex.is_land:
        parts.append("coast" if hex.shore.kind == "sea" else "lake shore")
    return ", ".join([*parts, *dict.fromkeys(ways)]) + "."


def _standing(world: World, lattice: Lattice) -> Iterator[tuple[str, Standing]]:
    looks = {place.at: place.look for place in world.country.places}
    for one in world.listings:
        what = f"Ruined; once a {one.kind}" if one.ruined else f"{one.kind.capitalize()} of {one.people:,}"
        standing = Standing("ruined" if one.ruined else one.kind, one.name, 0, f"{what}. {one.hook}", looks[one.at])
        yield lattice.number_at(one.at), standing
    for site in world.country.sites or ():
        yield lattice.number_at(site.at), Standing(site.kind, site.name, site.number, site.note)
    for marker in world.country.markers:
        yield lattice.number_at(marker.at), Standing(marker.kind, marker.name, 0, "")
    for letter, loner in zip("ABC", world.belt.loners if world.belt else (), strict=False):
        yield lattice.number_at(loner.at), Standing("loner", f"Loner {letter}", 0, loner.note)


def _lines(creatures: Mapping[str, Creature], stats: str) -> tuple[Line, ...]:
    return tuple(
        Line(one.key, one.name, one.number, one.figures(stats))
        for one in sorted(creatures.values(), key=lambda one: one.name)
    )


def key_of(options: Options, dice: Dice) -> Key:
    world = make_world(options, dice.of_sheet("map"))
    return key_in(world, ties_of(world, options, options.coins, dice), options, dice)


def key_in(world: World, ties: Ties, options: Options, dice: Dice) -> Key:
    lattice = Lattice.over(options.region, options.cell_units, options.grid != "square")
    hexes, labelled, standing = hexes_of(world.country, lattice), notable(world.country), dict[str, list[Standing]]()
    for number, one in _standing(world, lattice):
        standing.setdefault(number, []).append(one)
    empty = {
        number
        for number in (hex.number for hex in hexes)
        if all(one.kind == "label" for one in standing.get(number, ()))
    }
    dealt = {hex.number: find for hex, find in finding.dealt(hexes, dice.stream("finds")) if hex.number in empty}
    noted = {lattice.number_at(at): Find("note", words) for at, words in world.spot_notes}
    dealt = {number: find for number, find in dealt.items() if number not in noted}
    ways, keyed = _ways(world, lattice, labelled), []
    for at, hex in enumerate(hexes):
        find = dealt.get(hex.number)
        keyed.append(
            KeyedHex(
                number=hex.number,
                terrain=hex.terrain,
                character=(hex.wood or hex.ground).character,
                words=_words(hex, ways.get(at, ()), labelled),
                standing=tuple(standing.get(hex.number, ())),
                find=finding.told(find, hex, world, options, dice.stream("told", hex.number))
                if find
                else noted.get(hex.number),
            )
        )
    tables = tuple(meeting.tables(world, ties.factions, hexes, dice.stream("encounters")))
    creatures = {row.creature: Creature.called(row.creature) for table in tables for row in table.rows}
    creatures |= {one.key: one for find in dealt.values() for one in finding.creatures_in(find)}
    cell = options.cell or options.unit_length
    return Key(
        country=world.country.name,
        lattice=lattice,
        cell=str(cell),
        pace=str(options.days_travel),
        hours=max(1, round(_HOURS_A_DAY * cell.km / options.days_travel.km)),
        hexes=tuple(keyed),
        tables=tables,
        creatures=_lines(creatures, options.stats),
    )
