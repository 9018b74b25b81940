"""No-man's land: a belt that two realms have emptied, right across the map."""

from dataclasses import replace

from handbill.kit.dice import Dice
from handbill.kit.geometry import Point, lines
from handbill.kit.geometry.lines import Line
from handbill.world.country import Country
from handbill.world.names import Namer
from handbill.world.notes import Loner, NoMansLand
from handbill.world.options import BELT_KM, Distance
from handbill.world.survey.ground import Ground
from handbill.world.survey.settlements import firm_ground
from handbill.world.tables import SITES

_LONERS = 3


def _middle(country: Country, long: int, depth: float, axis: int) -> float:
    """Where the belt leaves the fairest share of places to each realm, and some to ruin."""

    def fairness(middle: float) -> tuple[int, int, float]:
        offsets = [(place.at[axis] - middle) / (depth / 2) for place in country.places]
        counts = sum(x < -1 for x in offsets), sum(abs(x) <= 1 for x in offsets), sum(x > 1 for x in offsets)
        return sum(map(bool, counts)), min(counts), -abs(middle - long / 2)

    return max((long / 2 + (long - depth) * step / 16 for step in range(-3, 4)), key=fairness)


def empty_a_belt(
    ground: Ground, country: Country, unit: Distance, namer: Namer, dice: Dice
) -> tuple[Country, NoMansLand]:
    axis = 1 if country.height >= country.width else 0
    long, across = (country.height, country.width) if axis else (country.width, country.height)
    depth = BELT_KM / unit.km
    middle = _middle(country, long, depth, axis)

    def point(along: float, deep: float) -> Point:
        return (along, deep) if axis else (deep, along)

    # An edge wanders only outward, so the belt is nowhere too shallow.
    knots = max(3, across // 2)
    first, second = (
        Line.of(
            lines.smoothed(
                [
                    point(across * i / knots, middle + side * (depth / 2 + dice.between(0, long / 22)))
                    for i in range(knots + 1)
                ],
                3,
            )
        )
        for side in (-1, 1)
    )
    belt = [*first, *reversed(second)]
    places = tuple(replace(place, ruined=lines.inside(place.at, belt)) for place in country.places)

    tables = SITES.load()["no_mans_land"]
    realms = namer.name("realm", dice.stream("realm", 1)), namer.name("realm", dice.stream("realm", 2))
    free = firm_ground(ground, 0.25)
    for at in (*(place.at for place in places), *(site.at for site in country.sites or ())):
        free &= ground.grid.from_point(at) >= 0.75
    loners = []
    for number, note in enumerate(dice.stream("loners").shuffled(tables["loners"])[:_LONERS]):
        near = point(across * (number + dice.between(0.2, 0.8)) / _LONERS, middle + depth * dice.between(-0.3, 0.3))
        if (home := ground.grid.nearest(free, near, across)) and lines.inside(home, belt):
            loners.append(Loner(home, note))
            free &= ground.grid.from_point(home) >= 0.75
    encounters = tuple(tables["encounters"])  # the realms' names go in once they are settled
    deep = Distance(round(depth * unit.amount), unit.measure)
    return replace(country, places=places), NoMansLand(realms, (first, second), str(deep), tuple(loners), encounters)


def ruined_by(belt: NoMansLand, country: Country, first: Country) -> Country:
    """A place that is moved into the belt is ruined too. One that the GM adds there is not."""
    ring, rolled = [*belt.edges[0], *reversed(belt.edges[1])], {place.id for place in first.places}
    places = (replace(one, ruined=one.id in rolled and lines.inside(one.at, ring)) for one in country.places)
    return replace(country, places=tuple(places))
