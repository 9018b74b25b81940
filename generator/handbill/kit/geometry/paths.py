"""SVG path data: read into moves, lines and cubic curves, flattened to points, and written back."""

import math
import re
from collections.abc import Iterable, Sequence
from functools import cache

from handbill.errors import LayoutError
from handbill.kit.geometry import Point

# An absolute command (M, L, C or Z) and its coordinates.
Step = tuple[str, tuple[float, ...]]

NUMBER = re.compile(r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?")
_COMMAND = re.compile(r"([A-DF-Za-df-z])([^A-DF-Za-df-z]*)")
_ARITY = {"M": 2, "L": 2, "H": 1, "V": 1, "C": 6, "S": 4, "Q": 4, "T": 2, "A": 7, "Z": 0}
_AFTER_A_MOVE = {"M": "L", "m": "l"}


def short(number: float) -> str:
    """A number to a hundredth of a point, which is finer than any printer."""
    text = f"{number:.2f}"
    if text[-1] != "0":
        return text
    return text[:-1] if text[-2] != "0" else "0" if text == "-0.00" else text[:-3]


def _commands(data: str) -> list[tuple[str, list[float]]]:
    found: list[tuple[str, list[float]]] = []
    for letter, rest in _COMMAND.findall(data):
        try:
            numbers = list(map(float, rest.split()))
        except ValueError:
            numbers = list(map(float, NUMBER.findall(rest)))  # with commas, or run together
        arity = _ARITY.get(letter.upper(), -1)
        if len(numbers) == arity:
            found.append((letter, numbers))
        elif arity < 1 or not numbers or len(numbers) % arity:
            raise LayoutError(f"cannot read the path command '{letter}{rest}'")
        else:
            then = _AFTER_A_MOVE.get(letter, letter)
            found += [(then if at else letter, numbers[at : at + arity]) for at in range(0, len(numbers), arity)]
    return found


def read(data: str) -> list[Step]:
    steps: list[Step] = []
    x = y = 0.0
    start = handle = (0.0, 0.0)
    previous = "M"
    for letter, v in _commands(data):
        kind = letter.upper()
        dx, dy = (0.0, 0.0) if letter == kind else (x, y)
        if kind == "Z":
            steps.append(("Z", ()))
            (x, y), previous = start, kind
            continue
        if kind in "HV":
            kind, v = "L", [v[0] + dx, y] if kind == "H" else [x, v[0] + dy]
        elif kind == "A":
            v[5:] = v[5] + dx, v[6] + dy
        elif dx or dy:
            v = [value + (dy if i % 2 else dx) for i, value in enumerate(v)]
        if kind in "ST":
            kind = "C" if kind == "S" else "Q"
            v = [2 * x - handle[0], 2 * y - handle[1], *v] if previous == kind else [x, y, *v]
        if kind == "A":
            steps += _arc((x, y), v)
        elif kind == "Q":
            steps.append(_raised((x, y), v))
        else:
            steps.append((kind, tuple(v)))
        if kind in "CQ":
            handle = (v[-4], v[-3])
        x, y, previous = v[-2], v[-1], kind
        if kind == "M":
            start = (x, y)
    return steps


def _raised(start: Sequence[float], v: Sequence[float]) -> Step:
    """A quadratic curve as a cubic one."""
    x, y = 2 * v[0], 2 * v[1]
    return "C", ((start[0] + x) / 3, (start[1] + y) / 3, (v[2] + x) / 3, (v[3] + y) / 3, v[2], v[3])


def cubic(steps: Sequence[Step]) -> list[Step]:
    return [_raised(steps[i - 1][1][-2:], v) if kind == "Q" else (kind, v) for i, (kind, v) in enumerate(steps)]


def _arc(start: Point, values: Sequence[float]) -> list[Step]:
    """An elliptical arc as cubic curves of at most a quarter turn each."""
    rx, ry, tilt, large, sweep, x, y = values
    if not rx or not ry or start == (x, y):
        return [("L", (x, y))]
    turn = complex(math.cos(math.radians(tilt)), math.sin(math.radians(tilt)))
    half = complex(start[0] - x, start[1] - y) / 2 / turn
    half = complex(half.real / rx, half.imag / ry)  # now on a circle of radius 1
    if abs(half) > 1:
        rx, ry, half = rx * abs(half), ry * abs(half), half / abs(half)
    centre = -1j * half / abs(half) * math.sqrt(max(0.0, 1 - abs(half) ** 2)) * (-1 if large == sweep else 1)
    first, last = half - centre, -half - centre
    angle = math.atan2((last / first).imag, (last / first).real) % math.tau - (0 if sweep else math.tau)
    pieces = max(1, math.ceil(abs(angle) / (math.pi / 2) - 1e-6))
    step = complex(math.cos(angle / pieces), math.sin(angle / pieces))
    reach = 4j / 3 * math.tan(angle / pieces / 4)
    middle = complex(start[0] + x, start[1] + y) / 2
    steps: list[Step] = []
    for _ in range(pieces):
        after = first * step
        on_circle = centre + first * (1 + reach), centre + after * (1 - reach), centre + after
        a, b, c = [complex(p.real * rx, p.imag * ry) * turn + middle for p in on_circle]
        steps.append(("C", (a.real, a.imag, b.real, b.imag, c.real, c.imag)))
        first = after
    return steps


@cache
def _blend(pieces: int) -> list[tuple[float, float, float, float]]:
    """How much each of a curve's four points counts, at each step along it."""
    shares = (i / pieces for i in range(1, pieces + 1))
    return [((1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3) for t in shares]


def flatten(data: str, pieces: int = 8) -> list[list[Point]]:
    """The points of each of a path's strokes."""
    strokes: list[list[Point]] = []
    blend = _blend(pieces)
    for kind, v in read(data):
        if kind == "M":
            strokes.append([(v[0], v[1])])
        elif kind == "L":
            strokes[-1].append((v[0], v[1]))
        elif kind == "Z":
            strokes[-1].append(strokes[-1][0])
        else:
            x, y = strokes[-1][-1]
            x1, y1, x2, y2, x3, y3 = v
            strokes[-1] += [
                (a * x + b * x1 + c * x2 + d * x3, a * y + b * y1 + c * y2 + d * y3) for a, b, c, d in blend
            ]
    return strokes


def write(steps: Iterable[Step]) -> str:
    return "".join(kind + " ".join(map(short, values)) for kind, values in steps)


def through(points: Iterable[Sequence[float]], closed: bool = False) -> str:
    """Path data for straight lines through the points."""
    data = " ".join([f"{short(x)} {short(y)}" for x, y in points])
    return f"M{data}{'Z' if closed else ''}" if data else ""


def rounded_box(x: float, y: float, width: float, height: float, radius: float = 0) -> str:
    r = min(radius, width / 2, height / 2)
    if not r:
        return f"M{x} {y}h{width}v{height}h{-width}Z"
    across, down, turn = width - 2 * r, height - 2 * r, f"a{r} {r} 0 0 1"
    return (
        f"M{x + r} {y}h{across}{turn} {r} {r}v{down}{turn} {-r} {r}h{-across}{turn} {-r} {-r}v{-down}{turn} {r} {-r}Z"
    )


def ellipse(x: float, y: float, across: float, down: float) -> str:
    turn = f"A{across} {down} 0 0 1"
    return f"M{x - across} {y}{turn} {x + across} {y}{turn} {x - across} {y}Z"
