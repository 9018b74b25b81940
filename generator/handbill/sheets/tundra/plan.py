"""What fits on the tundra's pages: where the party goes, and where everything stands on the board."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from handbill.kit.geometry import Point
from handbill.plans.travel import roll_call
from handbill.sheets.tundra import art
from handbill.sheets.tundra.rules import Step, Tundra
from handbill.typeset.plate import Plate

__all__ = ["arrangement", "board", "called", "sledge"]

# Widths are in layout points.
HALF_COLUMN = 82  # of the one beside the board
NAME_BESIDE, GUIDE_BESIDE = 84, 96  # the widest that go in that column
NAME_IN_LIST = 80  # the widest in the GM's list of days


class Arrangement(NamedTuple):
    party_beside: bool  # in the column by the board, rather than across the page
    example: bool
    log_with_board: bool


class Placed(NamedTuple):
    x: float
    y: float
    scale: float


class Stop(NamedTuple):
    step: Step
    x: float
    y: float


class Move(NamedTuple):
    start: Point
    end: Point
    down: float  # how far its chevron is lowered, to clear the slab above


class Board(NamedTuple):
    """In real points. The stops and moves are `inset` from the left."""

    horizon: float
    drifts_end: float
    sea_top: float
    shore: tuple[float, float]  # its height at the left and at the right
    inset: float
    slabs: list[Stop]
    slab_width: float
    floes: list[Stop]
    floe_width: float
    depth: float  # about that of a slab or a floe
    moves: list[Move]
    igloo: Placed
    sledge: Point  # the right end of its runners
    bear: Placed | None
    hole: Point
    flukes: Placed


class Sledge(NamedTuple):
    length: float
    logs: list[Point]  # from the foot of its middle


class _Heights(NamedTuple):
    """Shares of the board's height."""

    horizon: float
    camp: float
    land: tuple[float, float]
    shore_rise: float
    water: tuple[float, float]
    hole: float
    depth: float


_SHORE = 0.555
_UPRIGHT = _Heights(0.17, 0.255, (0.315, 0.485), 0.012, (0.635, 0.835), 0.94, 0.088)
_SIDEWAYS = _Heights(0.2, 0.33, (0.4, 0.47), 0.03, (0.67, 0.76), 0.91, 0.14)


def arrangement(ruler: Plate, data: Tundra, small: bool, wide: bool) -> Arrangement:
    """The example is what gives way, to a long log or a large party."""
    two_abreast = roll_call(ruler, data.party, 0).cell_width <= HALF_COLUMN
    few = (
        len(data.party) <= (12 if two_abreast else 6)
        and ruler.widest(data.party) <= NAME_BESIDE * ruler.u
        and len(data.guides) <= 4
        and ruler.widest(data.guides, "caps") <= GUIDE_BESIDE * ruler.u
    )
    short_log, short_party = data.days <= 10, len(data.party) <= 6
    if small:
        log_first = short_log and not wide
        return Arrangement(party_beside=False, example=few and log_first, log_with_board=log_first)
    if wide:
        return Arrangement(party_beside=few and short_party and bool(data.party[0]), example=False, log_with_board=True)
    return Arrangement(party_beside=few, example=not few or (short_log and short_party), log_with_board=False)


def called(ruler: Plate, party: Sequence[str]) -> list[str]:
    """What the GM's list calls each traveller: their number, if a name would crowd it."""
    return [
        name if name and ruler.measure(name, size="table") <= NAME_IN_LIST * ruler.u else f"No. {number}"
        for number, name in enumerate(party, 1)
    ]


def sledge(p: Plate, loads: int) -> Sledge:
    """More than six logs are stacked two high."""
    u, size = p.u, p.theme.check
    across = loads if loads <= 6 else math.ceil(loads / 2)
    logs = [
        ((i % across - (across - 1) / 2) * (size + u), -16.5 * u - size * (0.5 + i // across * 1.05))
        for i in range(loads)
    ]
    return Sledge(max(across * (size + u), 56 * u) + 6 * u, logs)


def board(p: Plate, track: Sequence[Step], fuel: int) -> Board:
    """Chill with no risk lies on the land, and the rest on floes. A plate wider than it is high has one row of each."""
    u, upright = p.u, p.w <= p.h * 1.05
    rows, at = (2, _UPRIGHT) if upright else (1, _SIDEWAYS)
    safe, risky = [step for step in track if not step.frostbite_on], [step for step in track if step.frostbite_on]
    inner, scale = p.w - 10 * u, min(p.h / 520, 1.2 * u)
    land = art.descent(len(safe), rows, inner, p.h * at.land[0], p.h * at.land[1], -1 if upright else 1)
    water = art.descent(len(risky), rows, inner, p.h * at.water[0], p.h * at.water[1], -1)
    home = p.h * (at.camp - 0.012)
    short_row = upright and len(safe) % 2  # which leaves a gap for the bear
    return Board(
        horizon=p.h * at.horizon,
        drifts_end=p.h * (_SHORE - 0.035),
        sea_top=p.h * (_SHORE - 0.02),
        shore=(p.h * (_SHORE - at.shore_rise), p.h * (_SHORE + 0.006)),
        inset=5 * u,
        slabs=[Stop(step, *spot) for step, spot in zip(safe, land, strict=True)],
        slab_width=min(inner / math.ceil(len(safe) / rows) - 13 * u, 92 * u),
        floes=[Stop(step, *spot) for step, spot in zip(risky, water, strict=True)],
        floe_width=min(inner / (len(risky) / rows) - 15 * u, 125 * u),
        depth=p.h * at.depth,
        moves=[Move(a, b, 4 * u if abs(b[0] - a[0]) < 40 * u else 0) for a, b in pairwise(land + water)],
        igloo=Placed(p.w - 52 * scale, home, scale) if upright else Placed(48 * scale, home, scale * 1.2),
        sledge=(26 * u + sledge(p, fuel).length if upright else p.w - 16 * u, p.h * (at.camp + 0.012)),
        bear=Placed(p.w * 0.885, p.h * 0.375, min(scale * 0.95, p.w / 340)) if short_row else None,
        hole=(p.w * (0.6 if upright else 0.25), p.h * at.hole),
        flukes=Placed(p.w * (0.15 if upright else 0.8), p.h - 18 * u, u * 1.1),
    )
