"""The lie of a range: its crest, bent within the ground that the survey gave it, and the spurs off that."""

from dataclasses import replace

from handbill.kit.dice import Dice
from handbill.kit.geometry import Point, lines
from handbill.kit.geometry.lines import Line
from handbill.world.country import Chain

_STRAYS = 0.75  # units from the survey's line to a bend's corner, which is then cut
_FARTHEST = 1.25  # that a spur's tip may be
_STEP = 0.2


def _crest(part: Line, dice: Dice) -> Line:
    long, side = lines.length(part), dice.pick((-1, 1))
    knots = max(2, round(long / 1.9))
    along = [long * (at + dice.between(-0.25, 0.25) * (0 < at < knots)) / knots for at in range(knots + 1)]
    bent = []
    for (point, heading), far in zip(lines.stations(part, along), along, strict=True):
        share = 1 if 0 < far < long else 0.6
        side *= dice.pick((-1, -1, -1, -1, 1))
        bent.append(lines.moved(point, heading, 0, side * dice.between(0.6, 1) * _STRAYS * min(1, long / 4) * share))
    return Line.of(lines.resampled(lines.smoothed(bent, 2), _STEP))


def _spur(root: Point, heading: Point, side: int, dice: Dice) -> Line:
    lean, long = dice.between(-0.6, 0.6), dice.between(0.95, 1.3)
    reaches = ((0, 0), (0.15, 0.4), (0.5, 0.75), (1, 1))
    bent = [lines.moved(root, heading, lean * ahead, side * long * out) for ahead, out in reaches]
    return Line.of(lines.resampled(lines.smoothed(bent, 1), _STEP))


def shaped(chain: Chain, dice: Dice) -> Chain:
    crests, spurs = [_crest(part, dice) for part in chain.parts], []
    for crest in crests:
        along, side = dice.between(0.5, 1.2), dice.pick((-1, 1))
        while along < lines.length(crest) - 0.4:
            (root, heading), *_ = lines.stations(crest, [along])
            if all(lines.distance(root, at) > 0.7 for at in chain.passes):
                # From the outside of a bend it would stray too far, so it goes back across the survey's line.
                ways = [_spur(root, heading, way, dice) for way in (side, -side)]
                spurs += [way for way in ways if min(lines.gap_to(way[-1], part) for part in chain.parts) < _FARTHEST][
                    :1
                ]
            along, side = along + dice.between(0.9, 1.7), -side
    return replace(chain, crests=tuple(crests), spurs=tuple(spurs))
