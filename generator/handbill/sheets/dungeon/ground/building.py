"""Rooms that share their walls: a ruin, a shrine, a tower's floors and a wreck's decks."""

from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise

from handbill.kit.dice import Dice
from handbill.kit.geometry import Point, lines
from handbill.kit.geometry.lines import Line
from handbill.sheets.dungeon.ground import frames, outlines
from handbill.sheets.dungeon.ground.drafts import Draft, Joint, Wanted
from handbill.sheets.dungeon.ground.joining import Link, joined
from handbill.sheets.dungeon.ground.plots import Border, DoesNotWork, Plot, borders, within
from handbill.sheets.dungeon.site import Door, Space, Way

_FRAMES = {"tower": frames.tower, "wreck": frames.wreck, "ruin": frames.ruin, "shrine": frames.shrine}
_STACKED = ("tower", "wreck")
_WAYS_IN = {"shrine": ((-1, 0),), "tower": ((-1, 0), (0, 1)), "wreck": ((0, 1), (0, -1))}  # the best sides first
_ANY_FLOOR = 10  # slack, until which a tower's hidden room must stand on the ground
_LEAST_ROOM, _LEAST_HEART = 13, 62  # squares
_APART = 2.4  # from stairs to any other stairs or door


def _area(outline: Sequence[Point]) -> float:
    twice = 0.0
    for a, b in pairwise([*outline, outline[0]]):
        twice += a[0] * b[1] - a[1] * b[0]
    return abs(twice) / 2


class _Builder:
    def __init__(self, draft: Draft, shapes: list[list[Point]], wanted: Wanted, dice: Dice) -> None:
        self.draft, self.plots, self.shapes, self.wanted, self.dice = draft, draft.plots, shapes, wanted, dice

    def holds(self, plot: int, at: Point, clear: float = 0) -> bool:
        steps = ((-clear, 0), (clear, 0), (0, -clear), (0, clear)) if clear else ((0, 0),)
        return all(lines.inside((at[0] + a, at[1] + b), self.shapes[plot]) for a, b in steps)

    def fitted(self, border: Border) -> Border | None:
        """With only that part of it where a door has floor on both sides."""
        (a, b), span = border.plots, border.span
        fits = [
            at
            for at in span
            if all(self.holds(plot, border.point(at, 0.72 * side), 0.7) for plot, side in ((a, -1), (b, 1)))
            and all(
                self.holds(plot, border.point(at + jamb, 0.02 * side))
                for plot, side in ((a, -1), (b, 1))
                for jamb in (-0.7, 0.7)
            )
        ]
        return border._replace(span=range(fits[0], fits[-1] + 1)) if fits else None

    def _opening(self, level: int, kind: str, at: Point, heading: Point) -> None:
        line = Line.of([lines.moved(at, heading, -0.7), lines.moved(at, heading, 0.7)])
        self.draft.ways.append((level, Way(line, hidden=kind == "secret")))
        self.draft.doors.append((level, Door(kind, at, heading)))

    def door(self, border: Border, kind: str, plots: tuple[int, int]) -> None:
        level, span = self.plots[plots[0]].level, border.span
        is_axial = self.wanted.kind == "shrine" and kind != "secret"
        spots = [span[len(span) // 2]] if is_axial else self.dice.stream("door", *plots).shuffled(span)
        taken = self.draft.taken(level)
        along = max(spots, key=lambda at: min([_APART, *(lines.distance(border.point(at), one) for one in taken)]))
        self._opening(level, kind, border.point(along), border.heading)
        self.draft.joints.append(Joint(plots, kind))

    def outer_walls(self, plot: int) -> Iterator[tuple[Point, Point]]:
        """Spots on its walls that have open ground outside, each with the way out."""
        ring, level = self.shapes[plot], self.plots[plot].level
        is_a_tower = self.wanted.kind == "tower"  # whose floors have their names above them
        others = [one for at, one in enumerate(self.plots) if one.level == level and at != plot]
        (left, top, right, bottom), (x, y) = self.plots[plot].box, self.plots[plot].middle
        for start, out in (((x, y), out) for out in lines.HEADINGS[::2] if out[1] >= 0 or not is_a_tower):
            start = (int(start[0] - 0.01) + 0.5, int(start[1] - 0.01) + 0.5)
            far = lines.moved(start, out, right - left + bottom - top)
            at = next(filter(None, (lines.crossing(start, far, *side) for side in pairwise([*ring, ring[0]]))), None)
            if at and self.holds(plot, lines.moved(at, out, -1), 0.7):
                way_out = [lines.moved(at, out, step / 2, side) for step in range(1, 60) for side in (-0.8, 0.8)]
                if not any(
                    a < px < c and b < py < d
                    for a, b, c, d in (one.box for one in others)
                    for px, py in way_out[: 8 if is_a_tower else None]
                ):
                    yield at, out

    def entrances(self) -> list[int]:
        plots, kind, last = self.plots, self.wanted.kind, len(self.draft.names) - 1
        levels = (
            (last, last // 2)
            if self.wanted.from_the_top
            else (0, {"tower": (last + 1) // 2, "wreck": last}.get(kind, 0))
        )
        heart, found = next(plot for plot in plots if plot.use == "heart"), list[int]()
        for level in levels[: 1 + (self.wanted.rooms >= 7)]:
            away = plots[found[0]].middle if found else heart.middle
            choices = [
                at
                for at, plot in enumerate(plots)
                if plot.use in ("room", "gate") and at not in found and any(self.outer_walls(at))
            ]
            if not choices:
                raise DoesNotWork
            found.append(
                min(
                    choices,
                    key=lambda at: (
                        plots[at].use != "gate",
                        abs(plots[at].level - level),
                        -lines.distance(plots[at].middle, away),
                    ),
                )
            )
        if plots[found[0]].level != levels[0]:
            raise DoesNotWork
        return found

    def way_in(self, plot: int) -> None:
        level, walls = self.plots[plot].level, list(self.outer_walls(plot))
        sides = ([wall for wall in walls if wall[1] == out] for out in _WAYS_IN.get(self.wanted.kind, ()))
        at, out = self.dice.pick(next(filter(None, sides), walls))
        self.draft.ways.append((level, Way(Line.of([lines.moved(at, out, -0.7), lines.moved(at, out, 0.7)]))))
        self.draft.doors.append((level, Door("in", lines.moved(at, out, 1.1), (-out[0], -out[1]))))

    def stair_spots(self, plots: Sequence[int]) -> list[Point]:
        """In all of these rooms, clear of whatever is there, and out of the way first."""
        boxes = [self.plots[plot].box for plot in plots]
        xs, ys = (range(max(box[axis] for box in boxes), min(box[axis + 2] for box in boxes)) for axis in (0, 1))
        taken = [at for plot in plots for at in self.draft.taken(self.plots[plot].level)]
        spots = [
            spot
            for spot in ((x + 0.5, y + 0.5) for x in xs for y in ys)
            if all(lines.distance(spot, at) >= _APART for at in taken)
            and all(self.holds(plot, spot, 1.15) for plot in plots)
        ]
        return sorted(spots, key=lambda spot: -min(lines.distance(spot, self.plots[plot].middle) for plot in plots))

    def stairs(self, plots: tuple[int, int], outside: bool) -> None:
        spots = [self.stair_spots(plots if self.wanted.kind in _STACKED else [plot]) for plot in plots]
        if not all(spots):
            raise DoesNotWork
        self.draft.add_stairs(plots, (spots[0][0], spots[1][0]), outside)

    def _against(self, host: int, box: Sequence[float], radii: Sequence[float]) -> list[Point]:
        """A turret's inner side follows the curve of the tower."""
        outline = outlines.rounded(box, radii)
        if self.wanted.kind != "tower":
            return outline
        left, top, right, bottom = box
        shapes = (
            shape for plot, shape in zip(self.plots, self.shapes, strict=True) if plot.level == self.plots[host].level
        )
        edge: dict[float, float] = {}
        for x, y in (point for shape in shapes for point in within(shape, (left - 2.6, top, right, bottom))):
            edge[round(y, 6)] = max(x, edge.get(round(y, 6), 0))
        at = outline.index((left, bottom))
        return [*outline[:at], *((edge[y], y) for y in sorted(edge, reverse=True)), *outline[at + 2 :]]

    def _annexes(self) -> Iterator[tuple[int, Plot, list[Point], Point]]:
        """Where a hollow buttress or a false stern could go: its host, its plot, its outline and its door."""
        for host, plot in self.dice.stream("annex").shuffled(list(enumerate(self.plots))):
            if self.wanted.kind == "tower" and plot.level and self.wanted.slack < _ANY_FLOOR:
                continue
            wanted = (1.0, 0.0) if self.wanted.kind == "tower" else (-1.0, 0.0)
            for at, _ in (wall for wall in self.outer_walls(host) if wall[1] == wanted):
                (x, y), wide = at, self.draft.sizes[plot.level][0]
                box = (x, y - 2.2, x + 5, y + 2.2) if self.wanted.kind == "tower" else (x - 5, y - 2.3, x, y + 2.3)
                is_free = all(lines.distance(at, one) > 2 for one in self.draft.taken(plot.level))
                is_square_on = abs(y - self.draft.sizes[plot.level][1] / 2) < self.draft.sizes[plot.level][1] / 4
                if box[0] >= 0 and box[2] <= wide and is_square_on and host != self.draft.vault and is_free:
                    radii = (2.2, 0, 0, 2.2) if self.wanted.kind == "tower" else (0, 0.8, 0.8, 0)
                    yield host, plot._replace(use="spare"), self._against(host, box, radii), at

    def hide(self, unused: Sequence[Link]) -> None:
        draft, spares = self.draft, {at for at, plot in enumerate(self.plots) if plot.use == "spare"}
        walls = [link.border for link in unused if link.border and not spares >= {*link.plots}]
        for border in [wall for wall in walls if not spares & {*wall.plots}][:1]:
            self.door(border, "secret", border.plots)
        if not self.wanted.has_a_hidden_room:
            return
        if shared := next((wall for wall in walls if spares & {*wall.plots}), None):
            host, draft.hidden = sorted(shared.plots, key=lambda at: at in spares)
            self.door(shared, "secret", (host, draft.hidden))
        elif annex := next(self._annexes(), None) if self.wanted.kind in _STACKED else None:
            host, plot, outline, at = annex
            draft.hidden = len(self.plots)
            self.plots.append(plot)
            self.shapes.append(outline)
            self._opening(plot.level, "secret", at, (1.0, 0.0))
            draft.joints.append(Joint((host, draft.hidden), "secret"))
        else:
            raise DoesNotWork
        draft.spaces[draft.hidden] = Space(Line.of(self.shapes[draft.hidden]), hidden=True)


def built(wanted: Wanted, dice: Dice) -> Draft:
    made = _FRAMES[wanted.kind](wanted, dice)
    plots, shapes = [plot for one in made for plot in one.plots], [shape for one in made for shape in one.outlines]
    for plot, shape in zip(plots, shapes, strict=True):
        left, top, right, bottom = plot.box
        cramped = plot.use == "heart" and (right - left < 9 or bottom - top < 7 or _area(shape) < _LEAST_HEART)
        if len(shape) < 3 or _area(shape) < _LEAST_ROOM or cramped:
            raise DoesNotWork
    draft = Draft([one.name for one in made], [one.size for one in made], plots, upward=wanted.kind == "tower")
    builder = _Builder(draft, shapes, wanted, dice)
    draft.entrances = builder.entrances()
    plots[draft.entrances[0]] = plots[draft.entrances[0]]._replace(use="gate")
    walls = [Link(one.plots, one) for one in map(builder.fitted, borders(plots, 0)) if one]
    stairs = [
        Link((a, b))
        for a, b in combinations(range(len(plots)), 2)
        if plots[b].level == plots[a].level + 1
        and (wanted.kind not in _STACKED or len(builder.stair_spots((a, b))) > 3)
    ]
    ways = joined(plots, walls + stairs, draft.entrances, wanted, dice)
    draft.vault = ways.vault
    draft.spaces = {at: Space(Line.of(shapes[at])) for at, plot in enumerate(plots) if plot.use != "spare"}
    for entrance in draft.entrances:
        builder.way_in(entrance)
    climbs = [link.plots for link in ways.links if not link.border]
    outer = climbs[-1] if wanted.kind == "tower" and len(climbs) >= len(made) else None
    for pair in sorted(climbs, key=lambda pair: (pair != outer, pair)):
        builder.stairs(pair, outside=pair == outer)
    for link in ways.links:
        if link.border:
            kinds = ("open", "open", "door") if wanted.kind == "ruin" else ("open", "door", "door")
            builder.door(link.border, "locked" if link == ways.lock else dice.pick(kinds), link.plots)
    builder.hide(ways.unused)
    return draft
