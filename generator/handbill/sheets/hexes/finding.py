"""The small finds. They are dealt to the bare land, so that nothing which is added or moved changes another hex's."""

import re
from collections.abc import Iterator, Sequence

from handbill.kit.dice import Dice
from handbill.kit.geometry import lines
from handbill.kit.money import STANDARD
from handbill.kit.tables import filled
from handbill.sheets.hexes.key import Find
from handbill.sheets.hexes.options import Options
from handbill.sheets.hexes.tables import FINDS
from handbill.world import nearby
from handbill.world.country import AT_SEA
from handbill.world.creatures import Creature, treasure
from handbill.world.hexes import Hex
from handbill.world.making import World
from handbill.world.surroundings import spoken

_ONE_IN = 3


def _pile(table: str, dice: Dice) -> list[Find]:
    return dice.shuffled([Find(kind, row) for kind, rows in FINDS.load()[table].items() for row in rows])


def dealt(hexes: Sequence[Hex], dice: Dice) -> Iterator[tuple[Hex, Find]]:
    """None comes twice until its terrain's and the common ones have all been used."""
    piles = {table: _pile(table, dice.stream("pile", table)) for table in FINDS.load()}
    for hex in dice.stream("order").shuffled([hex for hex in hexes if hex.is_land]):
        if (own := dice.stream("hex", hex.number)).chance(1, _ONE_IN):
            tables = ["shore"] * bool(hex.shore and hex.shore.kind == "sea" and own.chance(2, 3))
            tables += [*["anywhere"] * own.chance(1, 6), hex.terrain, "anywhere"]
            if not any(piles[table] for table in tables):
                piles[hex.terrain] = _pile(hex.terrain, own)
            yield hex, next(piles[table] for table in tables if piles[table]).pop()


def creatures_in(find: Find) -> list[Creature]:
    return [Creature.called(key) for key in re.findall(r"{(\w+)}", find.words) if Creature.exists(key)]


def told(find: Find, hex: Hex, world: World, options: Options, dice: Dice) -> Find:
    first, now, afloat = world.first, world.country, hex.shore and hex.shore.kind == "sea"
    place = nearby.best(
        first.places, now.places, lambda one: lines.distance(one.at, hex.at) + 99 * (one.kind == "fort")
    )
    sites = ([site for site in country.sites or () if afloat or site.kind not in AT_SEA] for country in (first, now))
    site = nearby.nearest(next(sites), next(sites), hex.at)
    words = filled(
        find.words,
        place=place.name if place else "the nearest town",
        site=f"{spoken(site.name)} (site {site.number}, {nearby.bearing(hex.at, site.at)})"
        if site
        else "somewhere off the map",
        treasure=treasure(
            options.level, options.coins or STANDARD, dice.stream("treasure"), 10 if find.kind == "lair" else 4
        ),
        **{creature.key: creature.rolled(dice.stream(creature.key)) for creature in creatures_in(find)},
    )
    return Find(find.kind, words)
