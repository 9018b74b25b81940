"""From a route on the map to its days: how far each goes, what it passes, and what the sky does."""

from collections.abc import Iterator, Sequence
from math import ceil

from handbill.errors import HandbillError, Mistake
from handbill.kit.dice import Dice
from handbill.kit.geometry import Point, lines
from handbill.kit.geometry.lines import Line
from handbill.shared_rules.beasts import BEASTS, OFF_ROAD
from handbill.sheets.journey.ends import End, choose_ends
from handbill.sheets.journey.games import game_for, set_up
from handbill.sheets.journey.landmarks import Landmarks
from handbill.sheets.journey.options import Options
from handbill.sheets.journey.route import Stretch, Ways
from handbill.sheets.journey.trip import Day, Journey, LateDay, Leg
from handbill.sheets.map.rolled import Map
from handbill.sheets.map.rolling import map_of
from handbill.sheets.weather.almanac import WEATHER_TABLES, almanac, outlook
from handbill.sheets.weather.days import Skies
from handbill.world.country import Place, Site
from handbill.world.lattice import Lattice
from handbill.world.making import make_world
from handbill.world.options import KM_IN_A_MILE

_BOAT_MILES = 24
_MOST_DAYS = 400
_LATE_DAYS = 4
_PUSH_ON = 0.1  # of a day: nobody camps so near the end


def _legs(stretches: Sequence[Stretch], rolled: Map, unit: float, pace: float, boat: float) -> Iterator[Leg]:
    named = {area.name for area in rolled.known.areas} | {chain.name for chain in rolled.known.chains}
    clock = 0.0
    for line, ground, by_road in stretches:
        way = "road" if by_road else "boat" if ground.afloat else "wilds"
        far = lines.length(line) * unit
        ends = clock + far / {"road": pace, "boat": boat, "wilds": pace / OFF_ROAD}[way]
        # Under an unexplored horizon, a scrap of a great forest does not give away its name.
        name = ground.name if ground.name in named or _unexplored(line, rolled) else ""
        yield Leg(
            way, ground.kind, name, ground.character, round(far, 2), Line.of(line), round(clock, 3), round(ends, 3)
        )
        clock = ends


def _unexplored(line: Sequence[Point], rolled: Map) -> bool:
    rings = rolled.horizon or ()
    return bool(rings) and any(sum(lines.inside(point, ring) for ring in rings) % 2 == 0 for point in line)


def _why_hidden(ends: Sequence[End], legs: Sequence[Leg], rolled: Map, lattice: Lattice) -> str:
    for end in ends:
        if isinstance(end, Site) and not end.revealed:
            return f"{end.name} is a secret site, and a players’ copy of this journey would give it away"
    known = {place.at for place in rolled.known.places}
    unknown = [at for leg in legs for at in leg.line if _unexplored([at], rolled)] if rolled.horizon else []
    unknown += [end.at for end in ends if isinstance(end, Place) and end.at not in known]
    if unknown:
        first = lattice.number_at(unknown[0])
        return f"the route runs into unexplored country at {first}, and a players’ copy of it would give that away"
    return ""


def _walked(leg: Leg, dawn: float, dusk: float) -> tuple[list[Point], float]:
    """The part of a leg that falls on a day, and its share of the whole."""
    first, last = (max(0, min(1, (time - leg.starts) / (leg.ends - leg.starts))) for time in (dawn, dusk))
    long = lines.length(leg.line)
    steps = max(1, round(long * (last - first) * 8))
    along = [long * (first + (last - first) * step / steps) for step in range(steps + 1)]
    return [point for point, _ in lines.stations(leg.line, along)], last - first


def _late(skies: Skies, after: int) -> Iterator[LateDay]:
    for count in range(after, after + _LATE_DAYS):
        date = skies.calendar.date(count)
        yield LateDay(skies.calendar.months[date.month][0], date.day, skies.on(count))


def plan(options: Options, dice: Dice, by_first_names: bool) -> Journey:
    world = make_world(options, dice.of_sheet("map"))
    rolled = map_of(world, options.of_the_map)
    skies = options.skies((Dice(options.weather_seed) if options.weather_seed else dice).of_sheet("weather"))
    ways = Ways(rolled.country)
    start, goal = ends = choose_ends(options, world, ways)
    measure = "km" if options.metric else options.unit_length.measure
    km = KM_IN_A_MILE if measure == "miles" else 1
    unit, boat = options.unit_length.km / km, round(_BOAT_MILES * KM_IN_A_MILE / km)
    pace = round(options.pace.km / km, 2) if options.pace else round(BEASTS[options.beast].daily[0] * KM_IN_A_MILE / km)
    stretches = (ways.straight if options.off_road else ways.easiest)(start.at, goal.at)
    legs = tuple(_legs(stretches, rolled, unit, pace, boat))
    length = max(1, ceil(legs[-1].ends - _PUSH_ON)) if legs else 0
    if length > _MOST_DAYS:
        remedy = "Choose a faster beast, a greater --pace or a nearer place."
        raise HandbillError(
            Mistake("--beast", f"the trip would take {length:,} days, of at most {_MOST_DAYS}. {remedy}")
        )

    first = options.first_of() + options.day - 1
    usual = outlook(skies, range(first, first + max(1, length)))
    own = dice.stream(*(end.id if by_first_names else end.name for end in ends), first)
    landmarks = Landmarks(rolled, ends)
    sights = {sky: own.stream("sights", sky).deck(rows) for sky, rows in WEATHER_TABLES.load()["sights"].items()}
    days = []
    for number in range(1, length + 1):
        dusk = number if number < length else legs[-1].ends
        today = [at for at, leg in enumerate(legs) if max(leg.starts, number - 1) < min(leg.ends, dusk)]
        walked = [_walked(legs[at], number - 1, dusk) for at in today]
        path = [point for points, _ in walked for point in points] or [goal.at]
        date, weather = skies.calendar.date(first + number - 1), skies.on(first + number - 1)
        passes, secrets = landmarks.along(path)
        games = (game_for(legs[at], skies.climate.code, usual.frozen) for at in today)
        hundredths = sum(round(100 * legs[at].distance * share) for at, (_, share) in zip(today, walked, strict=True))
        day = Day(
            number=number,
            month=skies.calendar.months[date.month][0],
            date=date.day,
            distance=hundredths / 100,
            legs=tuple(today),
            passes=passes,
            camp=lines.settled(path[-1]),
            lodging=landmarks.lodging(path[-1]),
            games=tuple(dict.fromkeys(filter(None, games))),
            weather=weather,
            sight=next(sights[weather.sky]),
            secrets=secrets,
        )
        days.append(day)

    played = dict.fromkeys(name for day in days for name in day.games)
    return Journey(
        start=start.name,
        goal=goal.name,
        start_kind=start.kind,
        goal_kind=goal.kind,
        ends=(start.at, goal.at),
        beast=options.beast,
        measure=measure,
        pace=pace,
        boat_pace=boat,
        distance=sum(round(100 * leg.distance) for leg in legs) / 100,
        party=options.party,
        legs=legs,
        days=tuple(days),
        late=tuple(_late(skies, first + length)),
        games=tuple(
            set_up(name, [day.number for day in days if name in day.games], options.party, own.stream(name))
            for name in played
        ),
        climate=almanac(skies, bool(options.figures)),
        outlook=usual,
        map=rolled,
        hidden=_why_hidden(ends, legs, rolled, options.numbering_lattice),
    )
