"""Step 1: mountain chains."""

from itertools import pairwise

from handbill.kit.dice import Dice
from handbill.kit.geometry import Point, lines
from handbill.kit.geometry.lines import HEADINGS, WINDS, Line
from handbill.world.country import Chain
from handbill.world.survey.ground import SEEN_FROM, Ground, spot

_UNITS_TO_A_PASS = 4


def _course(start: Point, dice: Dice) -> tuple[list[Point], list[str], str]:
    """A chain as if nothing were in its way, its rolls, and the way that it sets out."""
    long, heading = dice.d(6), dice.d(8) - 1
    points, rolls, wind = [start], [f"d6 {long}", f"d8 {heading + 1}"], WINDS[heading]
    while True:
        points.append(lines.moved(points[-1], HEADINGS[heading % 8], long))
        turn = dice.d(8)
        rolls.append(f"d8 {turn}")
        if turn >= 5:
            return points, rolls, wind
        heading += {1: -1, 2: 1}.get(turn, 0)
        long = dice.d(3)
        rolls.append(f"d3 {long}")


def _until_met(points: list[Point], others: lines.Crossings) -> list[Point]:
    for index, (a, b) in enumerate(pairwise(points)):
        if met := others.met(a, b):
            return [*points[: index + 1], min(met, key=lambda point: lines.distance(a, point))]
    return points


def _in_frame(points: list[Point], ground: Ground) -> tuple[Line, ...]:
    wide, high = ground.grid.width, ground.grid.height
    sides = list(pairwise([(0.0, 0.0), (wide, 0.0), (wide, high), (0.0, high), (0.0, 0.0)]))
    cut = [points[0]]
    for a, b in pairwise(points):
        edges = [point for side in sides if (point := lines.crossing(a, b, *side))]
        cut += [*sorted(edges, key=lambda point: lines.distance(a, point)), b]
    return tuple(lines.runs(Line.of(cut), ground.grid.holds))


def _passes(parts: tuple[Line, ...], dice: Dice) -> tuple[Point, ...]:
    found = []
    for part in parts:
        long = lines.length(part)
        count = int(long / _UNITS_TO_A_PASS)
        at = [long * (index + dice.between(0.3, 0.7)) / count for index in range(count)]
        found += [lines.settled(point) for point, _ in lines.stations(part, at)]
    return tuple(found)


def raise_mountains(ground: Ground, dice: Dice) -> None:
    rolled = dice.roll("1d6+2")
    count = ground.tally.mountain_dice = ground.dropped(rolled)
    ground.note("Dice to drop", f"d6+2 {rolled}", str(count))
    others = lines.Crossings()
    for number in range(1, count + 1):
        own = dice.stream("chain", number)
        course, rolls, wind = _course(ground.drop(own), own)
        ground.tally.chain_segments.append(len(course) - 1)
        points = _until_met(course, others)
        others.add(points)
        end = "" if points is course else ", and meets another"
        ground.note(
            f"Chain {number}", ", ".join(rolls), f"{lines.length(points):.1f} units {wind} from {spot(points[0])}{end}"
        )
        if parts := _in_frame(points, ground):
            ground.chains.append(Chain(parts, _passes(parts, own)))
    ground.from_chain = ground.grid.from_lines((part for chain in ground.chains for part in chain.parts), SEEN_FROM)
