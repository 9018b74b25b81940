"""Steps 4 and 5: forests where there is water, and wasteland where there is neither."""

import numpy as np

from handbill.kit.dice import Dice
from handbill.kit.geometry import lines
from handbill.kit.geometry.fields import Field
from handbill.world.survey.ground import SEEN_FROM, Ground, spot

TREES = ("oak", "oak", "pine", "pine", "poplar", "thorn")
WASTES = ("dunes", "badlands", "moor", "barrens")
_WATERED = 2
_PARCHED = 3
_LEAST_WOOD = 0.3  # square units


def _from_water(ground: Ground) -> Field:
    return np.minimum(np.minimum(ground.from_sea, ground.from_river), ground.from_lake)


def plant_forests(ground: Ground, dice: Dice) -> None:
    grid, more = ground.grid, dice.d(2)
    count = ground.tally.forest_dice = ground.tally.mountain_dice + ground.dropped(more)
    ground.note("Dice to drop", f"d2 {more}", str(count))
    from_water = _from_water(ground)
    bumps = grid.noise(dice.stream("edges").bytes, (1.5, 0.26), (0.6, 0.12))
    room = np.minimum(ground.land, -ground.within("lake", "marsh"))
    for number in range(1, count + 1):
        own = dice.stream("forest", number)
        centre, across, trees = ground.drop(own), own.d(6), own.pick(TREES)
        circle = across / 2 * (1 + bumps) - grid.from_point(centre)
        shape = np.minimum(circle, room)
        if not (from_water[np.abs(circle) < 0.1] <= _WATERED).any():
            result = "too far from water"
        elif patches := grid.patches(shape, _LEAST_WOOD):
            ground.add("forest", shape, patches, trees)
            room = np.minimum(room, -circle)
            result = f"{trees} forest"
        else:
            result = "in the sea, or in another forest"
        ground.note(f"Forest {number}", f"d6 {across}", f"at {spot(centre)}: {result}")


def _cut_off(ground: Ground) -> Field:
    """Positive on land that chains and the frame wall off from all water."""
    between = np.minimum(ground.land, ground.from_chain - 0.15)
    watered = _from_water(ground) <= 0.2
    walled = ground.grid.filled(-SEEN_FROM)
    for patch in ground.grid.patches(between, 0.3):
        if not (patch.mask & watered).any():
            walled = np.where(patch.mask, between, walled)
    return walled


def lay_waste(ground: Ground, dice: Dice) -> None:
    grid, wooded = ground.grid, ground.within("forest")
    parched = np.minimum(grid.from_mask(wooded > 0, SEEN_FROM), ground.from_river) - _PARCHED
    shape = np.maximum(parched, _cut_off(ground))
    for room in (ground.land, -wooded, -ground.within("lake", "marsh")):
        shape = np.minimum(shape, room)
    characters = dice.deck(WASTES)
    for number, patch in enumerate(grid.patches(shape, 0.05), 1):
        character = next(characters)
        ground.add("wasteland", shape, [patch], character)
        where = spot(lines.settled(patch.rings[0][0]))
        ground.note(
            f"Wasteland {number}",
            f"d4 {WASTES.index(character) + 1}",
            f"{patch.area:.1f} square units of {character} by {where}",
        )
    if not ground.count("wasteland"):
        ground.note("Wasteland", "", "none")
