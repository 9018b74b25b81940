"""Paths, styles and matrices as PDF's operators."""

from functools import lru_cache

from handbill.export.pdf.inks import Inks
from handbill.kit.geometry import paths
from handbill.kit.geometry.paths import short
from handbill.page.matrix import Matrix

_STEPS = {"M": "%.2f %.2f m", "L": "%.2f %.2f l", "C": "%.2f " * 6 + "c", "Z": "h"}
_SPACES = {1: "g", 3: "rg", 4: "k"}
CAPS = {"butt": "0 J", "round": "1 J", "square": "2 J"}
JOINS = {"miter": "0 j", "round": "1 j", "bevel": "2 j"}


@lru_cache(maxsize=2000)
def traced(data: str) -> str:
    return " ".join([_STEPS[kind] % values for kind, values in paths.read(data)])


@lru_cache(maxsize=256)
def fill_colour(name: str, inks: Inks | None) -> str:
    """In capitals it is the stroke's. Greys stay in DeviceGray, since an RGB black prints on four plates."""
    levels = bytes.fromhex({"black": "#000000", "white": "#ffffff"}.get(name, name)[1:])
    levels = levels[:1] if len(set(levels)) == 1 else inks.of_a_colour(levels) if inks else levels
    return " ".join([*(f"{level / 255:.3g}" for level in levels), _SPACES[len(levels)]])


def dashes(lengths: tuple[float, ...]) -> str:
    return f"[{' '.join(map(short, lengths))}] 0 d"


@lru_cache(maxsize=256)
def _factors(*factors: float) -> str:
    """PDF has no exponents. Adding 0 writes -0 as 0, since the cache takes one for the other."""
    return " ".join(f"{round(factor, 5) + 0:.5f}".rstrip("0").rstrip(".") for factor in factors)


def numbers_of(matrix: Matrix, places: int = 2) -> str:
    return f"{_factors(*matrix[:4])} {matrix.x:.{places}f} {matrix.y:.{places}f}"
