"""SVG path data as PDF's operators. Coasts, hatching and stipple are most of a page's numbers, and take short cuts."""

import re
from functools import lru_cache

from handbill.kit.geometry import paths

_OPERATORS = {"M": "m", "L": "l", "C": "c", "Z": "h"}
_FORMATS = {"M": "%.2f %.2f m", "L": "%.2f %.2f l", "C": "%.2f " * 6 + "c", "Z": "h"}
_NUMBER = r"-?(?:[0-9]++\.?+[0-9]*+|\.[0-9]++)"
_PAIR = f"{_NUMBER} {_NUMBER}"
_ONLY_HATCHING = re.compile(f"(?:M{_PAIR} {_PAIR})++")
_ONLY_LINES = re.compile(f"(?:M{_PAIR}(?: {_PAIR})*+Z?)++")
_ONLY_CURVES = re.compile(f"(?:[ML]{_PAIR}|C{_PAIR} {_PAIR} {_PAIR}|Z)++")
_CUP = re.compile(f"M({_NUMBER}) ({_NUMBER})q({_PAIR} {_PAIR})(?=M|$)")
_STEP = re.compile(r"([MLCZ])([^MLCZ]*)")
_TICK = re.compile(f"M({_NUMBER}) ({_NUMBER})(?:h({_NUMBER})|v({_NUMBER})|l({_NUMBER}) ({_NUMBER}))(?=M|$)")


def _lines(stroke: str) -> str:
    numbers = tuple(stroke.removesuffix("Z").split())
    return ("%s %s m " + "%s %s l " * (len(numbers) // 2 - 1)) % numbers + "h " * (stroke[-1] == "Z")


def _tick(x: str, y: str, across: str, down: str, right: str, lower: str) -> str:
    """A dot, or one short stroke."""
    if across:
        return f"{x} {y} m {float(x) + float(across):.2f} {y} l "
    return f"{x} {y} m {float(x) + float(right or 0):.2f} {float(y) + float(down or lower):.2f} l "


def _cup(left: str, top: str, curve: str) -> str:
    """One quadratic curve, as a leaf or a wave is drawn."""
    x, y, (a, b, right, lower) = float(left), float(top), map(float, curve.split())
    handles = x + 2 * a / 3, y + 2 * b / 3, x + (2 * a + right) / 3, y + (2 * b + lower) / 3
    return f"{left} {top} m {_FORMATS['C'] % (*handles, x + right, y + lower)} "


@lru_cache(maxsize=2000)
def operators(data: str) -> str:
    if _ONLY_HATCHING.fullmatch(data):
        return "%s %s m %s %s l " * data.count("M") % tuple(data.replace("M", " ").split())
    if _ONLY_LINES.fullmatch(data):
        return "".join(map(_lines, data[1:].split("M")))
    if _ONLY_CURVES.fullmatch(data):
        return " ".join([f"{values} {_OPERATORS[kind]}" for kind, values in _STEP.findall(data)])
    if ticks := _TICK.findall(data):
        # The order of a path's strokes makes no difference to what is painted.
        return "".join([_tick(*tick) for tick in ticks]) + operators(_TICK.sub("", data))
    if cups := _CUP.findall(data):
        return "".join([_cup(*cup) for cup in cups]) + operators(_CUP.sub("", data))
    steps = paths.read(data)
    return " ".join([_FORMATS[kind] for kind, _ in steps]) % tuple([value for _, values in steps for value in values])
