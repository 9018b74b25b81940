"""Desert scenery: dunes, palms and the sun. Each stands on its origin, and is lit from the upper left."""

from typing import NamedTuple

from handbill.art.curves import polar
from handbill.art.scatter import Luck
from handbill.kit.geometry import paths

__all__ = ["dune", "rays", "ridge"]


class Dune(NamedTuple):
    """Path data. `body` is painted white, to hide what stands behind."""

    body: str
    skyline: str
    crest: str
    shade: str
    ripples: str
    grains: str


def _bezier(points: tuple[complex, complex, complex, complex], t: float) -> complex:
    a, b, c, d = points
    return (1 - t) ** 3 * a + 3 * t * (1 - t) ** 2 * b + 3 * t * t * (1 - t) * c + t**3 * d


def _curve(*points: complex) -> str:
    """A start and two or three more points: a quadratic or a cubic."""
    values = [value for z in points for value in (z.real, z.imag)]
    return paths.write([("M", tuple(values[:2])), ("Q" if len(points) == 3 else "C", tuple(values[2:]))])


def dune(wide: float, tall: float, luck: int) -> Dune:
    """A long windward slope, a crest that snakes toward the eye, and a slip face in shadow."""
    chance = Luck(luck)

    def at(across: float, up: float) -> complex:
        return complex(across * wide, -up * tall)

    x, swing = chance.between(-0.02, 0.1), chance.between(0.14, 0.26)
    peak = at(x, 1)
    windward = (at(-0.55, 0.12), at(-0.3, 0.25), at(x - 0.16, 0.95), peak)
    lee = (peak, at(x + 0.12, 0.85), at(0.28, 0.3), at(0.55, 0.14))
    crest = (peak, at(x + swing * 0.55, 0.62), at(x - swing, 0.5), at(x + chance.between(-0.04, 0.08), -0.08))
    skyline = _curve(*windward) + _curve(*lee).replace("M", "L")
    shade = []
    count = round(tall / 1.95)
    for i in range(1, count):
        t = i / count
        start = _bezier(crest, t)
        # Strokes run down the slip face, and thin out as it levels into the light.
        reach = (0.2 + 0.95 * t if t < 0.6 else 1.8 * (1.03 - t)) * chance.between(0.75, 1.1)
        foot = _bezier(lee, min(1, 0.3 + 1.1 * t))
        end = complex(start.real + (foot.real - start.real) * min(1, reach + 0.2), 0)
        end += 1j * (start.imag + (foot.imag + t * t * tall * 0.45 - start.imag) * min(1, reach + 0.3))
        shade.append(_curve(start, (start + end) / 2 + 1j * (end.imag - start.imag) * 0.22, end))
    ripples = []
    for t in (0.35, 0.55, 0.75)[: round(tall / 11)]:
        end = _bezier(crest, t) - chance.between(0.03, 0.06) * wide
        start = end + at(-chance.between(0.1, 0.2), -0.2 * (1.1 - t))
        ripples.append(_curve(start, (start + end) / 2 + at(0.01, -0.03), end))
    grains = []
    for _ in range(round(wide * 0.3)):
        spot = _bezier(crest, chance.between(0.55, 1)) + at(chance.between(0.02, 0.42), -chance.between(0.05, 0.22))
        grains.append(paths.through([(spot.real, spot.imag)]) + "h.05")
    body = skyline + f"V0H{-0.55 * wide:.1f}Z"
    return Dune(body, skyline, _curve(*crest), "".join(shade), "".join(ripples), "".join(grains))


def ridge(left: float, right: float, step: float, luck: int) -> list[tuple[float, float, int]]:
    """`(x, rise, which)` for a line of dunes, back to front. `rise` is from 0 to 1, and `which` picks one of three."""
    chance = Luck(luck)
    count = max(1, round((right - left) / step))
    spots = [
        (left + (right - left) * (i + chance.between(0.3, 0.7)) / count, (i + luck) % 2 * chance.between(0.6, 1), i)
        for i in range(count)
    ]
    return sorted(((x, rise, (i + luck) % 3) for x, rise, i in spots), key=lambda spot: -spot[1])


def rays(x: float, y: float, radius: float, reach: float) -> str:
    """Long and short strokes round a sun."""
    lengths = (1, 0.35, 0.62, 0.35) * 9
    return "".join(
        paths.through([polar(x, y, radius, 10 * i), polar(x, y, radius + reach * long, 10 * i)])
        for i, long in enumerate(lengths)
    )
