"""The outer shapes of sites that are built, each cut into plots that share their walls."""

from math import isqrt
from typing import NamedTuple

from handbill.kit.dice import Dice
from handbill.kit.geometry import Point
from handbill.sheets.dungeon.ground import outlines
from handbill.sheets.dungeon.ground.drafts import Wanted
from handbill.sheets.dungeon.ground.plots import Box, DoesNotWork, Plot, cut, within

_ROOMS_TO_A_LEVEL = 15
_ORDINALS = "Ground First Second Third Fourth Fifth Sixth Seventh Eighth Ninth Tenth".split()  # noqa: SIM905
_DECKS = {1: ["Deck"], 2: ["Upper deck", "Hold"], 3: ["Upper deck", "Lower deck", "Hold"]}


class Frame(NamedTuple):
    name: str
    size: tuple[int, int]
    plots: list[Plot]
    outlines: list[list[Point]]


def _in_one(name: str, size: tuple[int, int], outline: list[Point], plots: list[Plot]) -> Frame:
    return Frame(name, size, plots, [within(outline, plot.box) for plot in plots])


def _weights(uses: list[str], dice: Dice) -> list[int]:
    return [26 if use == "heart" else 8 + dice.below(6) for use in uses]


def _lower(level: int, top: str) -> str:
    return top if not level else "Undercroft" if level == 1 else f"Undercroft {level}"


def tower(wanted: Wanted, dice: Dice) -> list[Frame]:
    """The heart has a floor to itself. A floor is wider if it must hold more than three rooms."""
    count = wanted.levels or 1 + min(wanted.rooms // 2, max(6, (wanted.rooms + 1) // 3))
    shares = wanted._replace(rooms=wanted.rooms - 1).shared_out(max(1, count - 1))
    shares = [1, *shares] if wanted.from_the_top else [*shares, 1]
    side = 7 + 2 * isqrt(max(shares) * 2 - 1) + 2 * (max(shares) > 3) + 2 * (max(shares) > 8) + 2 + wanted.slack // 8
    box, frames = (1, 1, side + 1, side + 1), []
    outline = dice.pick(
        [outlines.rounded(box, [side / 2] * 4)] * 3 + [outlines.bevelled(box, side * 0.28), outlines.bevelled(box, 1.5)]
    )
    for level, rooms in enumerate(shares):
        is_heart = level == (0 if wanted.from_the_top else len(shares) - 1)
        uses = ["heart"] if is_heart else ["room"] * rooms
        boxes = cut(box, _weights(uses, dice), 4, dice)
        turned = [(b, a, d, c) for a, b, c, d in boxes] if level % 2 else boxes
        name = f"{_ORDINALS[level]} floor" if level < len(_ORDINALS) else f"Floor {level}"
        frames.append(
            _in_one(name, (side + 6, side + 2), outline, [Plot(level, *one) for one in zip(turned, uses, strict=True)])
        )
    return frames


def _hull(box: Box) -> list[Point]:
    left, top, right, bottom = box
    half, middle = (bottom - top) / 2, (top + bottom) / 2
    bow = [(right - 8 + 8 * t / 8, half * (1 - t * t / 64)) for t in range(9)]
    side = [(left, half * 0.66), (left + 2, half * 0.85), (left + 5, half * 0.96), (left + 9, half), *bow]
    return [*((x, middle - y) for x, y in side), *((x, middle + y) for x, y in side[-2::-1])]


def wreck(wanted: Wanted, dice: Dice) -> list[Frame]:
    """Each deck is shorter than the one above, and the heart is on one of the lower."""
    count = wanted.levels or (2 if wanted.rooms < 14 else 3 if wanted.rooms < 22 else 4)
    shares, heart = wanted.shared_out(count), min(count - 1, 1 + dice.below(max(1, count - 1)))
    shares[heart], shares[-1] = shares[-1], shares[heart]
    beam = 9 if max(shares) <= 4 else 11
    long = 14 + max(shares) * (64 if beam == 9 else 48) // 10 + wanted.slack // 2
    names = _DECKS.get(count) or ["Upper deck", *(f"Deck {at}" for at in range(2, count)), "Hold"]
    frames = []
    for level, rooms in enumerate(shares):
        uses = dice.shuffled(["heart"] * (level == heart) + ["room"] * (rooms - (level == heart)))
        weights = _weights(uses, dice)
        weights[-1] += 4  # the bow narrows
        box = 5 * (level == count - 1), 0, long - min(level, 2), beam
        plots = [Plot(level, *one) for one in zip(cut(box, weights, 5, dice), uses, strict=True)]
        frames.append(_in_one(names[level], (long, beam), _hull(box), plots))
    return frames


def _levels(wanted: Wanted) -> list[int]:
    return wanted.shared_out(wanted.levels or 1 + (wanted.rooms - 1) // _ROOMS_TO_A_LEVEL)


def _turreted(plot: Plot, plots: list[Plot], dice: Dice) -> list[Point]:
    """It may be round at those corners that touch no other room."""
    left, top, right, bottom = plot.box
    others = [one.box for one in plots if one != plot and one.use != "spare"]
    radius = min(right - left, bottom - top, 7) / 2 * dice.pick((0, 1, 1))
    spots = (right, bottom), (left, bottom), (left, top), (right, top)
    free = (not any(a - 1 <= x <= c + 1 and b - 1 <= y <= d + 1 for a, b, c, d in others) for x, y in spots)
    return outlines.rounded(plot.box, [radius * one * (plot.use != "spare") for one in free])


def ruin(wanted: Wanted, dice: Dice) -> list[Frame]:
    """Buildings that grew against each other, with bare ground where some have gone."""
    frames, shares = [], _levels(wanted)
    for level, rooms in enumerate(shares):
        is_last = level == len(shares) - 1
        uses = dice.shuffled(["heart"] * is_last + ["room"] * (rooms - is_last) + ["spare"] * (1 + rooms // 5))
        weights = _weights(uses, dice)
        area = sum(weights) * 9 // 2 + wanted.slack * len(uses)
        wide = max(11, isqrt(area * (15 if wanted.rooms > _ROOMS_TO_A_LEVEL else 21 if len(shares) == 1 else 9) // 10))
        size, plots = (wide, max(8, area // wide)), []
        for box, use in zip(cut((0, 0, *size), weights, 4, dice), uses, strict=True):
            sides = list(box)
            for side, edge in enumerate((0, 0, *size)):
                spare = sides[side % 2 + 2] - sides[side % 2] - 5
                if box[side] == edge and use != "heart" and spare > 0:
                    sides[side] += dice.below(min(3, spare) + 1) * (1 if side < 2 else -1)
            plots.append(Plot(level, (sides[0], sides[1], sides[2], sides[3]), use))
        name = _lower(level, "Ground") * (len(shares) > 1)
        frames.append(Frame(name, size, plots, [_turreted(plot, plots, dice) for plot in plots]))
    return frames


def shrine(wanted: Wanted, dice: Dice) -> list[Frame]:
    """Porch, nave and sanctuary on one line, with chapels to either side that mirror each other."""
    frames, shares = [], _levels(wanted)
    for level, rooms in enumerate(shares):
        is_last = level == len(shares) - 1
        axial = min(rooms, max(2, (rooms + 2) // 4))
        pairs = (rooms - axial + 1) // 2
        lengths = [5, *(8 + dice.below(4) for _ in range(axial - 2)), 14 if is_last else 9][-axial:]
        widths = [5 + dice.below(2) for _ in range(pairs + 1)]
        if axial < 2:
            raise DoesNotWork
        lengths[-2] += max(0, sum(widths) + 6 - sum(lengths))
        plots, shapes, x, apse = [], [], 0, dice.pick((4.5, 4.5, 2.5, 0))
        for at, long in enumerate(lengths):
            inset = int(at == 0 and lengths[0] < 7)
            box = x, 6 + inset, x + long, 15 - inset
            use = "heart" if is_last and at == axial - 1 else "gate" if not (at or level) else "room"
            plots.append(Plot(level, box, use))
            shapes.append(outlines.rounded(box, (apse, 0, 0, apse) if at == axial - 1 else (0, 0, 0, 0)))
            x += long
        x, left = max(1, min(lengths[0], sum(lengths) - 5 - sum(widths))), rooms - axial
        for wide in widths:
            deep, radius = 4 + dice.below(3), dice.pick((0, 0, wide / 2))
            for box, radii in (
                ((x, 6 - deep, x + wide, 6), (0, 0, 1, 1)),
                ((x, 15, x + wide, 15 + deep), (1, 1, 0, 0)),
            ):
                plots.append(Plot(level, box, "room" if left > 0 else "spare"))
                shapes.append(outlines.rounded(box, [min(radius, deep - 2) * one for one in radii]))
                left -= 1
            x += wide
        frames.append(Frame(_lower(level, "Ground") * (len(shares) > 1), (sum(lengths), 21), plots, shapes))
    return frames
