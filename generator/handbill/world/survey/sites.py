"""Step 7: special features. They are the GM's secret, and change nothing else on the map."""

from handbill.kit.dice import Dice
from handbill.world.country import AT_SEA, ON_LAND, Site
from handbill.world.survey.ground import Ground, spot
from handbill.world.survey.settlements import firm_ground

_APART = 0.75


def hide_sites(ground: Ground, dice: Dice) -> None:
    grid = ground.grid
    count = ground.tally.site_dice = ground.tally.mountain_dice + ground.tally.forest_dice
    ground.note("Dice to drop", "", str(count))
    at_sea = (grid.from_mask(ground.land > 0, 1) >= 0.35) & (grid.from_frame >= 0.5)
    free = firm_ground(ground, 0.25) | at_sea
    for place in ground.places:
        grid.clear_round(place.at, _APART, free)
    found = []
    for number in range(1, count + 1):
        own = dice.stream("site", number)
        fell, face = ground.drop(own), own.d(6)
        # A die that lands on a shore, a river or a roof rolls off it.
        at = grid.nearest(free, fell, 1) or grid.nearest(free, fell, grid.width + grid.height)
        if at:
            kind = (AT_SEA if at_sea[grid.cell(at)] else ON_LAND)[face - 1]
            found.append((at, kind))
            grid.clear_round(at, _APART, free)
        ground.note(f"Die {number}", f"d6 {face}", f"a {kind} at {spot(at)}" if at else "no room left")
    # Numbered from north to south, so that each is easy to find.
    found.sort(key=lambda site: (site[0][1], site[0][0]))
    ground.sites = [Site(number, kind, at) for number, (at, kind) in enumerate(found, 1)]
