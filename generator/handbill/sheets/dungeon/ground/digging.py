"""Rooms that lie apart, with corridors between: halls and caves, a barrow, a sea cave, clearings, and rocks."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import combinations
from math import isqrt
from typing import NamedTuple

from handbill.kit.dice import Dice
from handbill.kit.geometry import Point, lines
from handbill.kit.geometry.lines import Line
from handbill.sheets.dungeon.ground import outlines
from handbill.sheets.dungeon.ground.clearance import Corridor, is_clear
from handbill.sheets.dungeon.ground.drafts import Draft, Joint, Wanted
from handbill.sheets.dungeon.ground.joining import Joined, Link, joined, steps_from
from handbill.sheets.dungeon.ground.plots import Border, Box, DoesNotWork, Plot, borders, cut
from handbill.sheets.dungeon.site import Door, Space, Way

_PLOT, _HEART = 62, 165  # squares
_LEAST_HEART = (12, 9)
_ROOMS_TO_A_LEVEL = 15
_APART = 4.5  # squares between two ways out of a room
_HEWN_FROM = 3  # slack at which a winding way that has no room is cut straight
_CUTS = 30  # tries at one level
_OUTSIDE = 2  # squares that a way in runs on past its level's edge
OPEN_AIR = ("nexus", "reef")


class _Opening(NamedTuple):
    border: Border
    along: int


def _edges(plot: Plot, size: tuple[int, int]) -> list[int]:
    """Which of its sides are its level's."""
    return [side for side, edge in enumerate((0, 0, *size)) if plot.box[side] == edge]


def _level(
    level: int, rooms: int, wanted: Wanted, is_last: bool, beside: int, dice: Dice
) -> tuple[tuple[int, int], list[Plot]]:
    uses = ["heart"] * is_last + ["room"] * (rooms - is_last) + ["junction"] * (rooms // 5)
    uses = dice.shuffled(uses + ["spare"] * (1 + rooms // 14))
    weights = [
        _HEART if use == "heart" else _PLOT + dice.below(30) - 10 if use == "room" else _PLOT - 20 for use in uses
    ]
    area = sum(weights) + wanted.slack * len(uses)
    wide = max(
        _LEAST_HEART[0], isqrt(area * (9 if beside > 1 else 21 if wanted.rooms <= _ROOMS_TO_A_LEVEL else 15) // 10)
    )
    size = wide, max(_LEAST_HEART[1], area // wide)
    plots = [Plot(level, box, use) for box, use in zip(cut((0, 0, *size), weights, 5, dice), uses, strict=True)]
    for left, top, right, bottom in (plot.box for plot in plots if plot.use == "heart"):
        if right - left < _LEAST_HEART[0] or bottom - top < _LEAST_HEART[1]:
            raise DoesNotWork
    return size, plots


def _some_level(level: int, rooms: int, wanted: Wanted, count: int, dice: Dice) -> tuple[tuple[int, int], list[Plot]]:
    for _ in range(_CUTS):
        with suppress(DoesNotWork):
            return _level(
                level, rooms, wanted, level == count - 1, count if wanted.rooms <= _ROOMS_TO_A_LEVEL else 1, dice
            )
    raise DoesNotWork


def _entrances(draft: Draft, count: int) -> list[int]:
    """The first far from the heart, and the second far from the first."""
    plots = draft.plots
    outer = [at for at, plot in enumerate(plots) if plot.use == "room" and _edges(plot, draft.sizes[plot.level])]
    heart = next(plot for plot in plots if plot.use == "heart")
    if not (first := [at for at in outer if plots[at].level == 0]):
        raise DoesNotWork
    gate = max(first, key=lambda at: lines.distance(plots[at].middle, heart.middle))
    others = sorted(
        (at for at in outer if at != gate),
        key=lambda at: (-plots[at].level, -lines.distance(plots[at].middle, plots[gate].middle)),
    )
    if len(others) < count - 1:
        raise DoesNotWork
    return [gate, *others[: count - 1]]


def _extent(low: int, high: int, needed: Sequence[int], least: int, dice: Dice) -> tuple[int, int]:
    """A room's two ends within its plot's, which take in the squares that are `needed`."""
    room = high - low - 2
    long = min(room, max(least, min(9, room) - dice.pick((0, 0, 1, 1, 2))))
    start = low + 1 + dice.below(room - long + 1)
    if needed:
        start = max(low + 1, min(high - 1 - long, (min(needed) + max(needed) + 1 - long) // 2))
    return max(low + 1, min([start, *(at - 1 for at in needed)])), min(
        high - 1, max([start + long, *(at + 2 for at in needed)])
    )


class _Digger:
    def __init__(self, draft: Draft, wanted: Wanted, dice: Dice) -> None:
        self.draft, self.wanted, self.dice, self.plots = draft, wanted, dice, draft.plots
        self.boxes: dict[int, Box] = {}
        self.corridors: list[Corridor] = []

    def _is_natural(self, plot: int) -> bool:
        """Built sites have a corner of caves, round their second way in."""
        if self.wanted.kind in (*OPEN_AIR, "lair"):
            return True
        here, back = self.plots[plot], self.plots[self.draft.entrances[-1]]
        near = here.level == back.level and lines.distance(here.middle, back.middle) < 10
        return near and len(self.draft.entrances) > 1 and here.use in ("room", "junction") and plot != self.draft.vault

    def _opening(self, border: Border, earlier: Collection[_Opening]) -> _Opening:
        """In line with the middle of one of its rooms, if that is clear of the others."""
        aim = self.dice.pick([self.plots[at].middle[1 - border.axis] for at in border.plots]) - 0.5
        taken = [one.border.point(one.along) for one in earlier if {*one.border.plots} & {*border.plots}]

        def cost(along: int) -> tuple[float, float]:
            return -min([_APART, *(lines.distance(border.point(along), at) for at in taken)]), abs(along - aim)

        return _Opening(border, min(border.span[1:-1] or border.span, key=cost))

    def _way_in(self, plot: int) -> _Opening:
        box, side = (
            self.plots[plot].box,
            self.dice.pick(_edges(self.plots[plot], self.draft.sizes[self.plots[plot].level])),
        )
        middle = (box[1 - side % 2] + box[3 - side % 2] - 1) // 2
        return _Opening(Border((plot, -1) if side > 1 else (-1, plot), side % 2, box[side], range(0)), middle)

    def dig(self, plot: int, openings: Sequence[_Opening], dice: Dice, hidden: bool = False) -> None:
        box, use = self.plots[plot].box, self.plots[plot].use
        own = [one for one in openings if plot in one.border.plots]
        least = 99 if use == "heart" else 3 if hidden else 4
        (left, right), (top, bottom) = (
            _extent(box[axis], box[axis + 2], [one.along for one in own if one.border.axis != axis], least, dice)
            for axis in (0, 1)
        )
        self.boxes[plot] = inner = left, top, right, bottom
        doors = [self._threshold(plot, one, 0) for one in own]
        if natural := self._is_natural(plot) and not (hidden and self.wanted.kind in ("dungeon", "barrow")):
            outline = outlines.cave(inner, 0.08 if self.wanted.kind == "nexus" else 0.2, dice)
        else:
            outline = outlines.hall(inner, doors, self.wanted.kind == "barrow" or use == "heart", dice)
        self.draft.spaces[plot] = Space(Line.of(outline), natural, hidden=hidden)

    def _threshold(self, plot: int, opening: _Opening, out: float) -> Point:
        border, is_first = opening.border, plot == opening.border.plots[0]
        edge = self.boxes[plot][border.axis + 2 * is_first]
        return border.point(opening.along, edge - border.at + (out if is_first else -out))

    def _end(self, plot: int, opening: _Opening) -> list[Point]:
        """From the opening to the middle of a room or a junction, or to the open air."""
        border, along = opening
        if plot < 0:
            return [border.point(along, _OUTSIDE if border.plots[1] < 0 else -_OUTSIDE)]
        if plot in self.boxes:
            box = self.boxes[plot]
            return [border.point(along, (box[border.axis] + box[border.axis + 2]) / 2 - border.at)]
        hub = int(self.plots[plot].middle[0]) + 0.5, int(self.plots[plot].middle[1]) + 0.5
        return [border.point(along, hub[border.axis] - border.at), hub]

    def _door(self, kind: str, plot: int, opening: _Opening) -> None:
        out = 0.9 if self.draft.spaces[plot].natural else 0.5
        door = Door(kind, self._threshold(plot, opening, out), opening.border.heading)
        self.draft.doors.append((self.plots[plot].level, door))

    def _built(self, opening: _Opening) -> list[int]:
        return [plot for plot in opening.border.plots if plot in self.boxes and not self.draft.spaces[plot].natural]

    def _course(self, opening: _Opening, hidden: bool) -> Corridor:
        ends = opening.border.plots
        natural = all(self._is_natural(plot) for plot in ends if plot >= 0) and not self._built(opening)
        line = Line.of(list(dict.fromkeys([*self._end(ends[0], opening)[::-1], *self._end(ends[1], opening)])))
        return Corridor(self.plots[max(ends)].level, ends, Way(line, natural, hidden))

    def _is_clear(self, corridor: Corridor) -> bool:
        rooms = {plot: room for plot, room in self.draft.spaces.items() if self.plots[plot].level == corridor.level}
        return is_clear(corridor, self.corridors, rooms)

    def corridor(self, opening: _Opening, kind: str, door_at: int | None = None) -> str:
        """It gives its kind, which it chooses if it is given none."""
        course, built = self._course(opening, kind == "secret"), self._built(opening)
        if self.wanted.slack >= _HEWN_FROM and not self._is_clear(course):
            course = course._replace(way=replace(course.way, natural=False))
        if not self._is_clear(course):
            raise DoesNotWork
        self.corridors.append(course)
        self.draft.ways.append((course.level, course.way))
        kind = kind or (self.dice.pick(("open", "door", "door")) if built else "open")
        if kind != "open" or (built and min(course.ends) >= 0):
            self._door(kind, self.dice.pick(built) if door_at is None else door_at, opening)
        return kind

    def _stair_spot(self, plot: int) -> Point:
        left, top, right, bottom = self.boxes[plot]
        level, outline = self.plots[plot].level, self.draft.spaces[plot].outline
        taken = self.draft.taken(level) or [(left, top)]
        spots = [(x + 0.5, y + 0.5) for x in range(left, right) for y in range(top, bottom)]
        roomy = [
            spot for spot in spots if lines.inside(spot, outline) and lines.gap_to(spot, [*outline, outline[0]]) > 0.45
        ]
        return max(roomy, key=lambda spot: min(lines.distance(spot, at) for at in taken))

    def join(self, ways: Joined) -> None:
        draft = self.draft
        ways_in, openings = list(map(self._way_in, draft.entrances)), dict[Link, _Opening]()
        for link, border in ((link, link.border) for link in ways.links if link.border):
            openings[link] = self._opening(border, [*ways_in, *openings.values()])
        for plot in (at for at, plot in enumerate(self.plots) if plot.use not in ("spare", "junction")):
            self.dig(plot, [*openings.values(), *ways_in], self.dice)
        kinds = {
            link: self.corridor(opening, *(("locked", ways.vault) if link == ways.lock else ("", None)))
            for link, opening in openings.items()
        }
        for opening in ways_in:
            self.corridor(opening, "open")
            border, outward = opening.border, 1 if opening.border.plots[1] < 0 else -1
            inward = (border.heading[0] * -outward, border.heading[1] * -outward)
            arrow = Door("in", border.point(opening.along, outward * (_OUTSIDE - 0.7)), inward)
            draft.doors.append((self.plots[max(border.plots)].level, arrow))
        draft.joints += _joints(kinds, self.plots)
        for a, b in (link.plots for link in ways.links if not link.border):
            draft.add_stairs((a, b), (self._stair_spot(a), self._stair_spot(b)))

    def _secret_openings(self, unused: Sequence[Link]) -> Iterator[_Opening]:
        """Where a straight corridor would meet the rooms as they already are."""
        for border in (link.border for link in unused if link.border):
            if all(self.plots[at].use != "junction" for at in border.plots):
                boxes, across = [self.boxes[at] for at in border.plots if at in self.boxes], 1 - border.axis
                fits = [at for at in border.span if all(box[across] < at < box[across + 2] - 1 for box in boxes)]
                yield from [_Opening(border, fits[len(fits) // 2])] if fits and boxes else []

    def hide(self, unused: Sequence[Link], dice: Dice) -> None:
        openings, draft = list(self._secret_openings(unused)), self.draft
        to_a_spare = [one for one in openings if not self.boxes.keys() >= {*one.border.plots}]
        short_cuts = [one for one in openings if one not in to_a_spare and self._is_clear(self._course(one, True))]
        pairs = [joint.plots for joint in draft.joints]
        saved = {one: steps_from(one.border.plots[0], pairs)[one.border.plots[1]] for one in short_cuts}
        short_cuts = sorted((one for one in short_cuts if saved[one] > 2), key=lambda one: -saved[one])
        if self.wanted.has_a_hidden_room and not to_a_spare:
            raise DoesNotWork
        for opening in to_a_spare[: self.wanted.has_a_hidden_room] + short_cuts[:1]:
            host, beyond = sorted(opening.border.plots, key=lambda at: at not in self.boxes)
            if beyond not in self.boxes:
                draft.hidden = beyond
                self.dig(beyond, [opening], dice, hidden=True)
            else:
                self._door("secret", beyond, opening)
            self.corridor(opening, "secret", host)
            draft.joints.append(Joint((host, beyond), "secret"))


def _joints(kinds: dict[Link, str], plots: Sequence[Plot]) -> Iterator[Joint]:
    """A junction joins each of its rooms to each of the others."""
    arms: dict[int, list[tuple[int, str]]] = {}
    for link, kind in kinds.items():
        room, other = sorted(link.plots, key=lambda at: plots[at].use == "junction")
        if plots[other].use == "junction":
            arms.setdefault(other, []).append((room, kind))
        else:
            yield Joint(link.plots, kind)
    for (a, first), (b, second) in (pair for some in arms.values() for pair in combinations(some, 2)):
        yield Joint((a, b), "door" if "door" in (first, second) else "open")


def dug(wanted: Wanted, dice: Dice) -> Draft:
    count = wanted.levels or 1 + (wanted.rooms - 1) // _ROOMS_TO_A_LEVEL
    made = [_some_level(at, rooms, wanted, count, dice) for at, rooms in enumerate(wanted.shared_out(count))]
    word = {"nexus": "Terrace", "reef": "Shelf"}.get(wanted.kind, "Level")
    names = [f"{word} {at + 1}" * (count > 1) for at in range(count)]
    draft = Draft(names, [size for size, _ in made], [plot for _, plots in made for plot in plots])
    plots = draft.plots
    draft.entrances = _entrances(draft, 1 + (wanted.rooms >= 7))
    plots[draft.entrances[0]] = plots[draft.entrances[0]]._replace(use="gate")
    rooms = [at for at, plot in enumerate(plots) if plot.use == "room"]
    stairs = [Link((a, b)) for a, b in combinations(rooms, 2) if plots[b].level == plots[a].level + 1]
    ways = joined(plots, [*(Link(one.plots, one) for one in borders(plots, 1)), *stairs], draft.entrances, wanted, dice)
    draft.vault = ways.vault
    digger = _Digger(draft, wanted, dice)
    digger.join(ways)
    digger.hide(ways.unused, dice.stream("hidden"))
    return draft
