"""Step 3: rivers, rolled upstream from their mouths, with their lakes and marshes."""

from dataclasses import dataclass, field
from functools import cached_property
from math import sqrt

import numpy as np
from numpy.typing import NDArray

from handbill.kit.dice import Dice
from handbill.kit.geometry import Point, lines
from handbill.kit.geometry.fields import Field, Mask, axes
from handbill.kit.geometry.lines import Line
from handbill.world.country import RANKS, River
from handbill.world.survey.ground import SEEN_FROM, Ground, spot

# By rank: the parts that a coastline is cut into, a mouth's chance in 6 on each, and how far off its chain must be.
_MOUTHS = ((2, 4, 5.0), (4, 3, 3.5), (8, 2, 2.0))
_SHORT_OF_MOUNTAINS = 1
_ELBOW_ROOM = 0.55  # from other water, so that there is room to meander
_SHORTEST = 0.45


@dataclass
class _Course:
    """A river as straight reaches, before it meanders."""

    points: list[Point]
    heading: Point
    rolls: list[str] = field(default_factory=list)
    forks: list[tuple[Point, Point]] = field(default_factory=list)
    ending: str = "ends"
    lake: bool = False


def _doubling_back(x: Field, y: Field) -> Mask:
    """For each leg of a line, the earlier legs that it may cross, since their boxes overlap."""
    near = np.tri(len(x) - 1, k=-2, dtype=np.bool_)
    for axis in (x, y):
        before = np.minimum(axis[:-1], axis[1:])[:, None] <= np.maximum(axis[:-1], axis[1:])
        near &= before & before.T
    return near


class _Rivers:
    def __init__(self, ground: Ground, dice: Dice) -> None:
        self.ground, self.grid = ground, ground.grid
        self.crossings = lines.Crossings()
        self.ridges = [part for chain in ground.chains for part in chain.parts]
        peaks = [point for ridge in self.ridges for point in lines.resampled(ridge, 0.25)]
        self.peaks = np.array(peaks, dtype=np.float64).reshape(-1, 2)
        self.dice, self.from_lake = dice, self.grid.filled(SEEN_FROM)

    @cached_property
    def ragged(self) -> Field:
        return self.grid.noise(self.dice.stream("shores").bytes, (0.7, 0.45), (0.3, 0.2))

    def _roomy(self, x: Field, y: Field, travelled: Field) -> Mask:
        """Clear of water and mountains. Near its start a river is bound to be near the water that it joins."""
        ground, at = self.ground, self.grid.samples(x, y)
        room = np.minimum(_ELBOW_ROOM, travelled * 0.5 - 0.12)
        dry = np.minimum(ground.from_river.take(at), self.from_lake.take(at)) >= room
        inland = (travelled <= 0.15) | (ground.from_sea.take(at) >= np.maximum(room * 0.8, 0.1))
        return np.asarray(dry & inland & (ground.from_chain.take(at) >= _SHORT_OF_MOUNTAINS + 0.05))

    def _open(self, x: Field, y: Field, travelled: Field) -> Mask:
        """Whether a river may run here."""
        framed = (x >= 0) & (x <= self.grid.width) & (y >= 0) & (y <= self.grid.height)
        ashore = (travelled == 0) | (self.grid.between(self.ground.land, x, y) > 0)
        return np.asarray(framed & ashore & self._roomy(x, y, travelled))

    def _open_line(self, line: list[Point], travelled: float) -> list[Point]:
        """As much of a line as is open."""
        points = lines.resampled(line, 0.1)
        x, y = axes(points)
        clear = self._open(x, y, travelled + np.arange(len(points)) * (lines.length(line) / (len(points) - 1)))
        return points if clear.all() else points[: int(clear.argmin())]

    def halfway(self, mouth: Point, at_least: float) -> Point | None:
        """Halfway to the nearest point on a chain that is far enough off, by a clear line."""
        dx, dy = self.peaks[:, 0] - mouth[0], self.peaks[:, 1] - mouth[1]
        far = np.sqrt(dx * dx + dy * dy)
        order = np.argsort(far, kind="stable")
        order = order[far[order] >= at_least]
        steps = int(at_least * 10)
        shares = np.arange(steps + 1)[:, None] / (2 * steps)

        def steps_to(peaks: NDArray[np.intp], share: Field) -> tuple[Field, Field, Field]:
            return mouth[0] + dx[peaks] * share, mouth[1] + dy[peaks] * share, far[peaks] * share

        # A rough look rules out most lines, and one of the nearest that are left usually serves.
        hopeful = order[self._roomy(*steps_to(order, shares[::-3])).all(axis=0)]
        for start in range(0, len(hopeful), 24):
            peaks = hopeful[start : start + 24]
            for peak in peaks[self._open(*steps_to(peaks, shares)).all(axis=0)]:
                return mouth[0] + float(dx[peak]) / 2, mouth[1] + float(dy[peak]) / 2
        return None

    def first_reach(self, mouth: Point, end: Point, dice: Dice) -> list[Point]:
        """The long first reach, with what bends there is room for."""
        straight, heading = lines.resampled([mouth, end], 0.9), lines.towards(mouth, end)
        side = dice.pick((-1, 1))
        bends = [
            dice.between(-0.15, 0.6) * side * (1 if index % 4 < 2 else -1) for index in range(1, len(straight) - 1)
        ]
        for share in (1, -1, 0.5, -0.5):
            bent = [lines.moved(p, heading, 0, bend * share) for p, bend in zip(straight[1:], bends, strict=False)]
            if self._open_line([mouth, *bent, end], 0)[-1:] == [end]:
                return [mouth, *bent, end]
        return [mouth, end]

    def _go_on(self, course: _Course, dice: Dice) -> bool:
        halves = dice.d(3)
        course.rolls.append(f"d3 {halves}")
        start = course.points[-1]
        end = lines.moved(start, course.heading, halves / 2)
        reached = self._open_line([start, end], lines.length(course.points))
        if len(course.points) > 2 and lines.gap_to(end, course.points[:-1]) < _ELBOW_ROOM:
            course.ending, course.lake = "turns back on itself", True
            return False
        course.points += reached[1:][-1:]
        if reached[-1:] != [end]:
            course.ending = "stops short of mountains, water or the frame"
        return reached[-1:] == [end]

    def roll_on(self, course: _Course, dice: Dice, great: bool) -> None:
        turning = 0
        while len(course.points) > 1 or self._go_on(course, dice):
            roll = dice.d(6)
            course.rolls.append(f"d6 {roll}")
            if roll >= 5:
                course.lake = great and roll == 6
                return
            if roll <= 2:
                eighths = dice.pick((-2, -1, 1, 2))
                course.rolls.append(f"{45 * abs(eighths)}° {'right' if eighths > 0 else 'left'}")
                if roll == 1:
                    course.forks.append((course.points[-1], lines.turned(course.heading, eighths)))
                else:
                    course.heading, turning = lines.turned(course.heading, eighths), turning + eighths
            if not self._go_on(course, dice):
                return
            if abs(turning) >= 4:
                course.ending, course.lake = "turns back on itself", True
                return

    def _sound_part(self, line: Line) -> Line:
        """The line up to where it would first cross water or come within a unit of mountains."""
        ground, (x, y) = self.ground, axes(line)
        at = self.grid.samples(x, y)
        hilly, by_river = (
            ground.from_chain.take(at) < _SHORT_OF_MOUNTAINS + 0.1,
            ground.from_river.take(at) < _ELBOW_ROOM,
        )
        at_sea, in_lake = self.grid.between(ground.land, x, y) <= 0, self.from_lake.take(at) == 0
        outside = (x < 0) | (x > self.grid.width) | (y < 0) | (y > self.grid.height)
        loops = _doubling_back(x, y)
        doubtful = (hilly | by_river | at_sea | in_lake | outside)[1:] | loops.any(axis=1)
        for leg in np.flatnonzero(doubtful).tolist():
            end, (a, b) = leg + 1, line[leg : leg + 2]
            high = hilly[end] and any(lines.gap_to(b, ridge) < _SHORT_OF_MOUNTAINS for ridge in self.ridges)
            wet = (at_sea[end] and lines.distance(line[0], b) > 0.08) or in_lake[end]
            met = self.crossings.met(a, b) if by_river[end] else []
            met += filter(None, (lines.crossing(a, b, line[old], line[old + 1]) for old in loops[leg].nonzero()[0]))
            if high or wet or outside[end] or any(lines.distance(point, a) > 1e-6 for point in met):
                return Line(line[:end])
        return line

    def _meandered(self, points: list[Point], dice: Dice, size: float) -> Line:
        plain = lines.smoothed(points, 1)
        long, at = lines.length(plain), [0.0]
        while (ahead := at[-1] + dice.between(0.17, 0.42) * size) < long - 0.12:
            at.append(ahead)
        side = dice.pick((-1, 1))
        swings = []
        for far, (point, heading) in zip(at[1:], lines.stations(plain, at[1:]), strict=True):
            side = side if dice.chance(1, 6) else -side
            swing = side * dice.between(0.04, 0.2) * size * min(1, far / 0.7)
            swings.append((point, heading, dice.between(-0.5, 0.5) * swing, swing))
        tries = (
            [
                points[0],
                *(lines.moved(p, way, ahead * share, aside * share) for p, way, ahead, aside in swings),
                points[-1],
            ]
            for share in (1, 0.5, 0)
        )
        best = Line()
        for whole in (Line.of(lines.smoothed(knots, 2)) for knots in tries):
            best = max(best, self._sound_part(whole), key=len)
            if len(best) >= len(whole) - 4:
                break
        return best

    def _lake(self, line: Line, dice: Dice) -> bool:
        ground, radius = self.ground, dice.between(0.42, 0.68)
        centre = lines.moved(line[-1], lines.towards(line[-min(5, len(line))], line[-1]), radius * 0.55)
        shape = radius * (1 + self.ragged) - self.grid.from_point(centre)
        own_course = self.grid.from_lines([line[: max(0, len(line) - 12) : 3]], 1)
        for far in (ground.from_sea - 0.15, ground.from_river, own_course, self.from_lake, ground.from_chain - 0.2):
            shape = np.minimum(shape, far - 0.25 - np.abs(self.ragged) * 0.5)
        held = [patch for patch in self.grid.patches(shape, 0.12) if lines.inside(line[-1], patch.rings[0])]
        if held:
            ground.add("lake", shape, held)
            self.from_lake = np.minimum(self.from_lake, self.grid.from_mask(held[0].mask, 1))
        return bool(held)

    def lay(self, name: str, course: _Course, dice: Dice, rank: str, from_sea: float) -> bool:
        """Roll a river to its end and put it on the map, then its branches."""
        self.roll_on(course, dice, great=rank == RANKS[0])
        size = (1.2, 1, 0.8)[RANKS.index(rank)]
        line = self._meandered(course.points, dice.stream("meanders"), size) if len(course.points) > 1 else Line()
        if (long := lines.length(line)) < _SHORTEST:
            self.ground.note(name, ", ".join(course.rolls), "no room: dropped")
            return False
        lake = course.lake and self._lake(line, dice.stream("lake"))
        rising = " in a lake" if lake else ", with no room for its lake" if course.lake else ""
        self.ground.note(name, ", ".join(course.rolls), f"{long:.1f} units; {course.ending}{rising}")
        self.ground.rivers.append(River(line, rank, from_sea > 0, round(from_sea, 2), from_lake=lake))
        self.crossings.add(line)
        plain = lines.resampled(line, 0.25)
        self.ground.from_river = np.minimum(self.ground.from_river, self.grid.from_lines([plain], SEEN_FROM))
        for number, (fork, heading) in enumerate(course.forks, 1):
            index = min(range(1, len(line)), key=lambda i: lines.distance(line[i], fork))
            lesser = RANKS[min(2, RANKS.index(rank) + 1)]
            upstream = from_sea + lines.length(line[: index + 1])
            branch = _Course([line[index]], heading)
            self.lay(f"{name}, branch {number}", branch, dice.stream("branch", number), lesser, upstream)
        return True

    def marsh(self, river: River, dice: Dice) -> None:
        roll = dice.d(6)
        found = "marsh" if roll <= 2 and self._flood(river, dice) else "none"
        self.ground.note(f"Marsh by the mouth at {spot(river.line[0])}", f"d6 {roll}", found)

    def _flood(self, river: River, dice: Dice) -> bool:
        (point, heading), *_ = lines.stations(river.line, [min(lines.length(river.line), dice.between(0.5, 1.8))])
        centre = lines.moved(point, heading, 0, dice.pick((-0.5, 0.5)))
        shape = dice.between(0.9, 1.35) * (1 + self.ragged * 0.7) - self.grid.from_point(centre)
        for far in (self.ground.land, self.ground.from_chain - 0.9, -self.ground.within("lake", "marsh")):
            shape = np.minimum(shape, far)
        if patches := self.grid.patches(shape, 0.9)[:1]:
            self.ground.add("marsh", shape, patches)
        return bool(patches)


def run_rivers(ground: Ground, dice: Dice) -> None:
    rivers = _Rivers(ground, dice)
    ground.mouths = [[] for _ in ground.coastlines]
    ground.tally.mouths_rolled = [0 for _ in ground.coastlines]
    # On a larger region rivers aim farther, or they would never reach its heart. On a smaller one they aim nearer.
    size = sqrt(ground.share)
    for rank, (parts, chance, at_least) in zip(RANKS, _MOUTHS, strict=True):
        for coast, line in enumerate(ground.coastlines):
            long = lines.length(line)
            for part in range(parts):
                own, name = dice.stream(rank, coast, part), f"Coast {coast + 1}, part {part + 1} of {parts}"
                roll, along = own.d(6), long * (part + own.between(0.1, 0.9)) / parts
                if roll > chance:
                    ground.note(name, f"d6 {roll}", "no mouth")
                    continue
                ground.tally.mouths_rolled[coast] += 1
                mouth = lines.settled(lines.stations(line, [along])[0][0])
                found = f"a {rank}’s mouth at {spot(mouth)}"
                if any(lines.distance(mouth, river.line[0]) < 1 for river in ground.rivers if not river.tributary):
                    ground.note(name, f"d6 {roll}", f"{found}, within a unit of another: dropped")
                elif not (end := rivers.halfway(mouth, at_least * size)):
                    ground.note(name, f"d6 {roll}", f"{found}, with no chain to aim at: dropped")
                else:
                    ground.note(name, f"d6 {roll}", found)
                    course = _Course(rivers.first_reach(mouth, end, own.stream("bends")), lines.towards(mouth, end))
                    if rivers.lay(f"Its {rank}", course, own, rank, 0):
                        ground.mouths[coast].append(along)
    ground.from_lake = ground.grid.from_mask(ground.within("lake") > 0, SEEN_FROM)
    for number, river in enumerate(ground.rivers):
        if river.rank != "stream" and not river.tributary:
            rivers.marsh(river, dice.stream("marsh", number))
