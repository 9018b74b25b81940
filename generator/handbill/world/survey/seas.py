"""Step 2: seas in the corners, their shores, and the capes and islands where a chain runs into them."""

from collections.abc import Sequence
from itertools import pairwise
from math import sqrt

import numpy as np

from handbill.kit.dice import Dice
from handbill.kit.geometry import lines
from handbill.kit.geometry.fields import Field, Patch
from handbill.kit.geometry.lines import Line
from handbill.world.record import CORNERS
from handbill.world.survey.ground import SEEN_FROM, Ground

_LEAST_ISLAND = 0.05  # square units
_LEAST_MAINLAND = 5
_CAPE_DEPTH = 1.0  # farther out than this, a chain is islands


def _open_sea(ground: Ground, reaches: dict[str, tuple[float, float]]) -> Field:
    """About how far each sample is inland of the plain, bulging shores."""
    grid = ground.grid
    inland = grid.filled(grid.width + grid.height)
    for corner, (across, down) in reaches.items():
        x = (grid.x if "w" in corner else grid.width - grid.x) / (across * grid.width)
        y = (grid.y if "n" in corner else grid.height - grid.y) / (down * grid.height)
        this = (np.sqrt(x * x + y * y) - 1) * sqrt(across * grid.width * down * grid.height)
        # Where two seas meet, the land between them is rounded off rather than left as a spike.
        overlap = np.maximum(1.2 - np.abs(inland - this), 0)
        inland = np.minimum(inland, this) - overlap * overlap / 4.8
    return inland


def _with_bays(ground: Ground, inland: Field, dice: Dice) -> Field:
    grid = ground.grid
    size = sqrt(ground.share)
    broad = grid.noise(dice.bytes, (3.6 * size, 1.25 * size), (1.7 * size, 0.8 * size))
    fine = grid.noise(dice.bytes, (0.9, 0.62), (0.44, 0.32), (0.22, 0.11), *([(1.7, 0.7)] if size > 1.5 else []))
    rough = (grid.noise(dice.bytes, (3.0, 1.0)) + 0.85).clip(0.25, 1.3)  # some stretches are calm
    # The shore must meet the frame where the dice said.
    freedom: Field = (grid.from_frame / (1.1 * size)).clip(0, 1)
    return np.asarray(inland + (broad + fine * rough) * freedom)


def _with_capes(ground: Ground, land: Field, dice: Dice) -> Field:
    grid = ground.grid
    ragged = grid.noise(dice.bytes, (0.55, 0.3), (0.25, 0.14))
    raised = land.copy()
    for part in (part for chain in ground.chains for part in chain.parts):
        for index, point in enumerate(lines.resampled(part, 0.3)):
            depth = -float(land[grid.cell(point)])
            if -0.7 < depth < _CAPE_DEPTH:
                radius = 0.62 - 0.25 * max(0, depth)
            elif depth > _CAPE_DEPTH + 0.45 and index % 4 == 0:
                radius = dice.between(0.24, 0.56)
                point = (point[0] + dice.between(-0.2, 0.2), point[1] + dice.between(-0.2, 0.2))
            else:
                continue
            rows, columns = grid.window([point], 1)
            dx, dy = grid.x[:, columns] - point[0], grid.y[rows] - point[1]
            hill = radius - np.sqrt(dx * dx + dy * dy) + ragged[rows, columns]
            raised[rows, columns] = np.maximum(raised[rows, columns], hill)
    return raised


def _coastlines(ground: Ground, land: Patch) -> list[Line]:
    """A mainland's shores, each from frame to frame."""
    ring, grid = land.rings[0], ground.grid
    shores: list[list[tuple[float, float]]] = [[]]
    for a, b in pairwise([*ring, ring[0]]):
        if (a[0] == b[0] and a[0] in (0, grid.width)) or (a[1] == b[1] and a[1] in (0, grid.height)):
            shores.append([])
        else:
            shores[-1] += [b] if shores[-1] else [a, b]
    if len(shores) > 1:
        shores[0] = shores.pop() + shores[0]
    found = []
    for shore in (shore for shore in map(Line.of, shores) if shore.long > 1.5):
        # A large region's long shore counts as several, or its rivers would be as few as a small one's.
        pieces = max(1, min(round(sqrt(ground.share)), round(shore.long / 14)))
        ends = [(len(shore) - 1) * piece // pieces for piece in range(pieces + 1)]
        found += [Line(shore[start : end + 1]) for start, end in pairwise(ends)]
    return found


def flood_seas(ground: Ground, dice: Dice, wet: Sequence[str] | None) -> None:
    reaches = {}
    for corner in CORNERS:
        own = dice.stream(corner)
        toss, across, down = own.d(2), 19 + own.d(41), 19 + own.d(41)
        rolls = f"d2 {toss}" if wet is None else "chosen"
        if toss == 1 if wet is None else corner in wet:
            reaches[corner] = across / 100, down / 100
        result = f"sea, reaching {across}% across and {down}% along the side" if corner in reaches else "dry"
        ground.note(f"{corner.upper()} corner", rolls, result)
    ground.tally.wet_corners = list(reaches)

    grid = ground.grid
    land = _with_capes(
        ground, _with_bays(ground, _open_sea(ground, reaches), dice.stream("shore")), dice.stream("capes")
    )
    corners = [(0 if "n" in corner else -1, 0 if "w" in corner else -1) for corner in reaches]
    seas = np.zeros(grid.shape, dtype=np.bool_)
    for water in grid.patches(-land):
        # A hollow cut off from the sea is dry, unless a cape has cut it off along the frame.
        if any(water.mask[corner] for corner in corners) or (
            water.area > 0.6 and (grid.from_frame[water.mask] == 0).any()
        ):
            seas |= water.mask
    land = np.where(seas, land, np.maximum(np.abs(land), 0.01))
    for patch in grid.patches(land, _LEAST_ISLAND):
        mainland = patch.area >= min(_LEAST_MAINLAND, grid.width * grid.height / 8)
        ground.add("land", land, [patch], "" if mainland else "island")
        ground.coastlines += _coastlines(ground, patch) if mainland else []
    ground.land = ground.within("land")
    for patch in grid.patches(-ground.land, _LEAST_ISLAND):
        ground.add("sea", -ground.land, [patch])
    ground.from_sea = grid.from_mask(ground.land <= 0, SEEN_FROM)
