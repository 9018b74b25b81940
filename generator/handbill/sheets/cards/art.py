"""Frames for cards, and the scenes that their pictograms stand in. Each is drawn from its own top left corner."""

import math
from functools import lru_cache
from typing import NamedTuple

from handbill.art.curves import polar, smooth
from handbill.art.hatching import hatch
from handbill.art.scatter import Luck, scatter
from handbill.kit.geometry import paths

__all__ = ["cornered", "rays", "rosette", "scene"]


class Scene(NamedTuple):
    """Back to front, so that each hides what is behind it."""

    sky: str  # hairlines
    stars: str  # to be filled
    land: tuple[tuple[str, str], ...]  # each outline, and its hairlines


def cornered(style: str, x: float, y: float, w: float, h: float, r: float) -> str:
    """A rectangle with its corners `scooped`, `rounded`, `cut` or `stepped` by `r`."""
    data = f"M{x + r} {y}"
    corners = ((x + w, y, 1, 0), (x + w, y + h, 0, 1), (x, y + h, -1, 0), (x, y, 0, -1))
    for cx, cy, right, down in corners:
        start, end = f"{cx - right * r} {cy - down * r}", f"{cx - down * r} {cy + right * r}"
        ways = {
            "scooped": f"A{r} {r} 0 0 0 ",
            "rounded": f"A{r} {r} 0 0 1 ",
            "cut": "L",
            "stepped": f"L{cx - (right + down) * r} {cy + (right - down) * r}L",
        }
        data += f"L{start}{ways[style]}{end}"
    return data + "Z"


def rays(x: float, y: float, inner: float, outer: float, gap: float = 5) -> str:
    """Long rays with shorter ones between, which start about `gap` apart."""
    count = round(math.tau * inner / gap / 2) * 2
    spokes = ((360 * n / count, outer if n % 2 == 0 else min(outer, inner * 1.45)) for n in range(count))
    return "".join(paths.through([polar(x, y, inner, turn), polar(x, y, reach, turn)]) for turn, reach in spokes)


def rosette(x: float, y: float, across: float, down: float, loops: int) -> str:
    """Engine-turned loops in an oval, as on a banknote."""
    waves = []
    for phase in range(4):
        turns = (math.tau * step / (loops * 6) for step in range(loops * 6))
        swings = ((turn, 0.86 + 0.14 * math.cos(loops * turn + phase * math.pi / 2)) for turn in turns)
        waves.append(
            smooth([(x + across * r * math.sin(t), y + down * r * math.cos(t)) for t, r in swings], closed=True)
        )
    return "".join(waves)


def _star(x: float, y: float, r: float) -> str:
    return paths.through([polar(x, y, r * (0.3 if n % 2 else 1), 45 * n) for n in range(8)], closed=True)


def _peak(x: float, base: float, wide: float, tall: float) -> tuple[str, str]:
    top, left, right = (x, base - tall), (x - wide, base), (x + wide, base)
    shoulder = (x + wide * 0.4, base - tall * 0.5)
    outline = paths.through(
        [left, (x - wide * 0.45, base - tall * 0.62), (x - wide * 0.3, base - tall * 0.58), top, shoulder, right], True
    )
    ridge = [top, (x - wide * 0.08, base - tall * 0.6), (x + wide * 0.14, base - tall * 0.38), (x, base)]
    return outline, paths.through(ridge) + hatch(paths.through([*ridge, right, shoulder], True), 2, 55)


def _house(x: float, base: float, wide: float, tall: float, pitch: float) -> tuple[str, str]:
    eaves = base - tall
    roof = paths.through([(x - 1, eaves), (x + wide / 2, eaves - pitch), (x + wide + 1, eaves)], True)
    panes = (
        paths.rounded_box(x + wide * at - 1, y, 2, 3.5)
        for at in (0.3, 0.7)
        for y in range(int(eaves + 4), int(base - 5), 9)
    )
    return paths.rounded_box(x, eaves, wide, tall) + roof, hatch(roof, 1.8, 0) + "".join(panes)


def _masonry(w: float, h: float) -> str:
    courses = range(int(h // 9) + 1)
    joints = (f"M{x + n % 2 * 10} {n * 9}v9" for n in courses for x in range(4, int(w), 20))
    return "".join(f"M0 {n * 9}H{w}" for n in courses) + "".join(joints)


@lru_cache(maxsize=200)
def scene(name: str, w: float, h: float, ground: float, x: float, y: float, r: float) -> Scene:
    """What lies round a clear disc at `(x, y)`, above the `ground`."""
    chance, rise = Luck(7), min(ground, w * 0.6)
    sky, stars = rays(x, y, r + 3, math.hypot(w, h), 5 if name == "rays" else 7), ""
    land: list[tuple[str, str]] = []
    if name == "hills":
        land = [
            _peak(w * at, ground, w * 0.15, rise * tall)
            for at, tall in ((0.06, 0.6), (0.93, 0.66), (0.17, 0.34), (0.83, 0.3))
        ]
    elif name == "town":
        plots = ((1, 0.42, 0.3), (13, 0.24, 0.16), (24, 0.14, 0.12))
        land = [
            _house(left, ground, 12, rise * tall * (1.15 if left > x else 1), rise * pitch)
            for at, tall, pitch in plots
            for left in (at, w - at - 12)
        ]
    elif name == "night":
        clear = [(x - r * 0.85, y - r * 0.85, r * 1.7, r * 1.7)]
        spots = [(a, b, chance.between(2, 4.2)) for a, b in scatter(w, ground, (15, 15), clear, tries=70)]
        sky = hatch(
            paths.rounded_box(0, 0, w, ground), 3.6, 0, [paths.ellipse(a, b, c + 3, c + 1) for a, b, c in spots]
        )
        stars = "".join(_star(*spot) for spot in spots)
    elif name == "shore":
        top = ground - rise * 0.22
        swells = (
            f"M{-(n % 2) * 5} {top + 3 + n * 4.5:.1f}" + "q5 3.5 10 0" * int(w / 10 + 2)
            for n in range(int((ground - top) / 4.5))
        )
        land = [(paths.rounded_box(-2, top, w + 4, ground - top), "".join(swells))]
    elif name == "vault":
        stones = (paths.through([polar(x, y, r, turn), polar(x, y, r + 9, turn)]) for turn in range(0, 360, 15))
        sky, land = _masonry(w, ground), [(paths.ellipse(x, y, r + 9, r + 9), "".join(stones))]
    return Scene(sky, stars, tuple(land))
