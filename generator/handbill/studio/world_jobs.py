"""A worker's jobs on the world: what is on its map, to click or to choose from a list."""

from typing import Any

from handbill.inputs import user_files
from handbill.kit.dice import Dice
from handbill.studio.order import Order
from handbill.world.country import Marker, Place, Site
from handbill.world.making import make_world
from handbill.world.options import LandOptions


def survey(order: Order) -> dict[str, Any]:
    settings, land = order.answers.settings(order.form), {option.name for option in LandOptions.declared()}
    with user_files.using(order.files()):
        options = LandOptions.read({name: value for name, value in settings.items() if name in land})
    world = make_world(options, Dice(settings["seed"], "map"))
    explored, hooks = set(map(world.register.look_up, options.explored)), {one.at: one.hook for one in world.listings}
    lattice = options.numbering_lattice
    every: list[Place | Site | Marker] = [*world.country.places_and_sites, *world.country.markers]
    places = [
        {
            "id": one.id,
            "name": one.name,
            "kind": one.kind,
            "at": one.at,
            "hex": lattice.number_at(one.at),
            "number": one.number if isinstance(one, Site) else 0,
            "hook": one.note if isinstance(one, Site) else hooks.get(one.at, ""),
            "note": getattr(one, "own_note", ""),
            "revealed": isinstance(one, Site) and one.revealed,
            "explored": one.id in explored,
        }
        for one in every
    ]
    return {"name": world.country.name, "size": options.region, "places": places}
