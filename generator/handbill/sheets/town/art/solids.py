"""Houses, towers and trees, each drawn once as a symbol: a true ground plan, with heights straight up."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from handbill.art.curves import polar
from handbill.art.scatter import Luck
from handbill.kit.geometry import Point, paths

Corner = tuple[float, float, float]  # along the ridge and across it, from -1 to 1, and the height


class Stroke(NamedTuple):
    d: str
    fill: str = "none"  # a colour of the palette
    width: float = 0.45


class Shape(NamedTuple):
    long: float  # along its ridge
    span: float
    eaves: float


class Roofs(NamedTuple):
    pitch: float  # of the span
    hip: float  # of the ridge, at each end


SHAPES = {"a": Shape(10, 7.8, 6), "b": Shape(12.6, 7.6, 4.8), "c": Shape(10, 7.4, 8.6), "d": Shape(8.6, 6.8, 3.8)}
ROOFS = {
    "english": Roofs(0.68, 0),
    "norse": Roofs(0.95, 0),
    "celtic": Roofs(0.75, 0.45),
    "latin": Roofs(0.3, 0.3),
    "slavic": Roofs(0.85, 0.25),
    "desert": Roofs(0, 0),
    "elvish": Roofs(1.15, 0.85),
}
_SIDES = ((1, 0), (0, 1), (-1, 0), (0, -1))
_STILTS = 3.6


class _House:
    def __init__(self, shape: Shape, angle: float, lift: float) -> None:
        self.shape, self.lift = shape, lift
        self.cos, self.sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))

    def at(self, along: float, across: float, up: float) -> Point:
        a, b = along * self.shape.long / 2, across * self.shape.span / 2
        return a * self.cos - b * self.sin, a * self.sin + b * self.cos - up - self.lift

    def path(self, corners: Sequence[Corner], closed: bool = True) -> str:
        return paths.through([self.at(*corner) for corner in corners], closed)

    def facing(self, side: tuple[int, int]) -> Point:
        return side[0] * self.cos - side[1] * self.sin, side[0] * self.sin + side[1] * self.cos

    def sides(self) -> list[tuple[int, int]]:
        """From the back."""
        return sorted(_SIDES, key=lambda side: self.facing(side)[1])

    @staticmethod
    def on(side: tuple[int, int], aside: float, up: float) -> Corner:
        return side[0] or aside, side[1] or aside, up

    def wall(self, side: tuple[int, int], top: Sequence[tuple[float, float]]) -> Stroke:
        return Stroke(
            self.path([self.on(side, -1, 0), *(self.on(side, *one) for one in top), self.on(side, 1, 0)]), "wall"
        )

    def openings(self) -> Iterator[Stroke]:
        front, eaves = self.sides()[-1], self.shape.eaves
        yield Stroke(self.path([self.on(front, -0.3, up) for up in (0.5, 2.2)], False), width=1.15)
        windows = [(0.45, 2.4), *[(aside, eaves - 1.7) for aside in (-0.4, 0.4) if eaves > 5.5]]
        dots = (self.path([self.on(front, aside, up), self.on(front, aside, up + 0.3)], False) for aside, up in windows)
        yield Stroke("".join(dots), width=0.95)

    def roof(self, roofs: Roofs, gap: float) -> Iterator[Stroke]:
        eaves, ridge = self.shape.eaves, 1 - roofs.hip
        top = eaves + self.shape.span * roofs.pitch
        shaded = max(((0, 1), (0, -1)), key=lambda side: sum(self.facing(side)))
        for side in self.sides():
            if side[1]:
                yield Stroke(
                    self.path([(-1, side[1], eaves), (1, side[1], eaves), (ridge, 0, top), (-ridge, 0, top)]), "tile"
                )
            elif roofs.hip or self.facing(side)[1] > 0.05:
                end = [(side[0], -1, eaves), (side[0], 1, eaves), (side[0] * ridge, 0, top)]
                yield Stroke(
                    self.path(end, bool(roofs.hip)) if roofs.hip else self.path([end[0], end[2], end[1]], False),
                    "tile" if roofs.hip else "wall",
                )
            if side == shaded:
                count = round(self.shape.long / gap)
                shares = (2 * at / count - 1 for at in range(1, count))
                yield Stroke(
                    "".join(self.path([(at, side[1], eaves), (at * ridge, 0, top)], False) for at in shares), width=0.34
                )


def house(shape: str, angle: float, flavour: str, on_stilts: bool, is_ruined: bool, gap: float) -> list[Stroke]:
    """`gap` is between the lines on its roof."""
    made, roofs = _House(SHAPES[shape], angle, _STILTS * on_stilts), ROOFS[flavour]
    eaves, corners = made.shape.eaves, ((-1, -1), (1, -1), (1, 1), (-1, 1))
    strokes = [
        Stroke("".join(made.path([(a, b, -_STILTS), (a, b, 0)], False) for a, b in corners), width=0.8)
    ] * on_stilts
    if is_ruined:
        luck = Luck(int(angle) * 7 + ord(shape))
        tops = ([(aside, eaves * luck.between(0.15, 1.1)) for aside in (-1, -0.4, 0.2, 1)] for _ in _SIDES)
        floor = Stroke(made.path([(a * 0.75, b * 0.7, 0) for a, b in corners]), "ink")
        return [*strokes, floor, *map(made.wall, made.sides(), tops)]
    strokes += [made.wall(side, [(-1, eaves), (1, eaves)]) for side in made.sides()[2:]]
    strokes += made.openings()
    if roofs.pitch:
        return [*strokes, *made.roof(roofs, gap)]
    strokes += [
        Stroke(made.path([(a * k, b * k, eaves) for a, b in corners]), "wall", wide)
        for k, wide in ((1, 0.5), (0.72, 0.42))
    ]
    return strokes + [Stroke(f"M-2.6 {-eaves - made.lift}a2.6 3.2 0 0 1 5.2 0q-2.6 1.6 -5.2 0Z", "tile")] * (
        shape == "c"
    )


def tower(style: str, has_a_roof: bool, is_ruined: bool) -> list[Stroke]:
    if style == "palisade":
        legs = Stroke("M-3 1V-9M3 1V-9M-3 0L3 -8M3 0L-3 -8", width=0.7)
        return (
            [legs] if is_ruined else [legs, Stroke("M-4 -9V-13H4V-9Z", "wall"), Stroke("M-5 -13L0 -18L5 -13Z", "roof")]
        )
    foot = "M-5 0a5 2.8 0 0 0 10 0" if style == "round" else "M-5 2.5H5"
    if is_ruined:
        return [Stroke(f"{foot}V-6l-2.5 -2l-1.5 1.5l-2 -5l-4 -1.5Z", "wall", 0.7), Stroke("M3.6 1V-6M2.3 1.6V-6")]
    body = [
        Stroke(f"{foot}V-14H-5Z", "wall", 0.7),
        Stroke("M3.8 1.4V-13M2.5 2V-13", width=0.45),
        Stroke("M-1.4 -4v-2.4", width=1.1),
    ]
    if has_a_roof:
        cap = "M-6.2 -13.5Q0 -9.5 6.2 -13.5L0 -26Z" if style == "round" else "M-6.2 -12H6.2L0 -23Z"
        return [*body, Stroke(cap, "roof")]
    lid = paths.ellipse(0, -15.5, 5.8, 3) if style == "round" else "M-5.8 -13V-18.5H5.8V-13Z"
    return [
        *body,
        Stroke(lid, "ink"),
        Stroke("M-5.8 -14.6v3.4q5.8 3.2 11.6 0v-3.4l-2 1.6v1l-2.4 .6v-1.4h-2.8v1.4l-2.4 -.6v-1Z", "wall"),
    ]


def plant(name: str, luck: Luck) -> list[Stroke]:
    if name == "pine":
        tall = luck.between(11, 15)
        side = [(0, -tall), (2.2, -tall * 0.62), (1.2, -tall * 0.62), (3.8, -2)]
        whole = [*side, *((-x, y) for x, y in side[:0:-1])]
        return [
            Stroke("M0 0V-3", width=0.9),
            Stroke(paths.through(whole, True), "leaf"),
            Stroke(paths.through([*side, (1, -2)], True), "ink", 0),
        ]
    if name == "palm":
        fronds = "".join(f"M1 -10q{x * 0.5} -4 {x} {y}" for x, y in ((-6, 2), (-4.5, -2), (0.5, -4), (5, -2), (6, 2.5)))
        return [Stroke("M0 0q-.6 -5 1 -10", width=0.9), Stroke(fronds, width=0.9)]
    radius = luck.between(4.2, 5.6) if name == "tree" else 2.7
    rim = [polar(0, -radius - 1.6, radius * luck.between(0.9, 1.05), 45 * at + 10) for at in range(8)]
    lobes = "".join(f"A{radius * 0.45:.1f} {radius * 0.45:.1f} 0 0 1 {x:.1f} {y:.1f}" for x, y in rim)
    shade = "".join(f"M{x * 0.8:.1f} {y * 0.85 - 1:.1f}l-1.3 1.1" for x, y in rim[:3] + rim[-1:])
    return [
        Stroke("M0 0V-3", width=0.9),
        Stroke(f"{paths.through(rim[-1:])}{lobes}Z", "leaf"),
        Stroke(shade, width=0.45),
    ]
