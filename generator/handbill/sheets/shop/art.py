"""The outlines of a market street: gables, brickwork, awnings and cobbles, as path data."""

from handbill.art.scatter import Luck
from handbill.kit.geometry import paths
from handbill.kit.geometry.paths import short

__all__ = ["bricks", "cobbles", "gable"]

# The left half of each gable, from the eaves (0, 0) to the ridge (0.5, 1). Four numbers make a curve.
_GABLES: tuple[tuple[tuple[float, ...], ...], ...] = (
    ((0.5, 1.08),),
    ((0, 0.3), (0.08, 0.3), (0.08, 0.56), (0.16, 0.56), (0.16, 0.82), (0.3, 0.82), (0.3, 1), (0.5, 1)),
    ((0, 0.12), (0, 0.6, 0.28, 0.76), (0.45, 0.86, 0.5, 1.02)),
    ((0, 0.14), (0.15, 0.16, 0.15, 0.55), (0.15, 0.72), (0.11, 0.72), (0.11, 0.78), (0.5, 1.04)),
    ((0, 0.2), (0.07, 0.2), (0.13, 0.3, 0.13, 0.52), (0.15, 0.98, 0.5, 1)),
    ((0.04, 0), (0.04, 0.7), (0, 0.78), (0, 1), (0.14, 1), (0.14, 0.9), (0.28, 0.9), (0.28, 1), (0.43, 1), (0.43, 0.9)),
)


def gable(style: int, x: float, eaves: float, width: float, height: float) -> str:
    """Pointed, stepped, ogee, necked, bell-shaped or battlemented."""
    half = [(0.0, 0.0), *_GABLES[style]]
    steps: list[paths.Step] = [("M", (x, eaves))]

    def draw(values: tuple[float, ...], mirrored: bool) -> None:
        across = [x + width * (1 - v if mirrored else v) for v in values[::2]]
        points = [(a, eaves - height * up) for a, up in zip(across, values[1::2], strict=True)]
        if len(points) == 1:
            steps.append(("L", points[0]))
        else:
            start, (bend, end) = steps[-1][1][-2:], points
            pulled = [(a + 2 * b) / 3 for tip in (start, end) for a, b in zip(tip, bend, strict=True)]
            steps.append(("C", (*pulled, *end)))

    for step in half[1:]:
        draw(step, mirrored=False)
    draw(half[-1][-2:], mirrored=True)
    for step, before in zip(half[:0:-1], half[-2::-1], strict=True):
        draw((*step[:-2], *before[-2:]), mirrored=True)
    return paths.write(steps) + "Z"


def bricks(x: float, y: float, width: float, height: float, course: float) -> str:
    """Courses up from the bottom of a rectangle, with staggered joints. Clip them to the wall."""
    strokes = []
    for row in range(int(height / course) + 1):
        level = short(y + height - row * course)
        strokes.append(f"M{short(x)} {level}h{short(width)}")
        joints = (x + (i + row % 2 / 2) * 2.2 * course for i in range(int(width / 2.2 / course) + 1))
        strokes += [f"M{short(joint)} {level}v{short(-course)}" for joint in joints]
    return "".join(strokes)


def cobbles(y: float, width: float, size: float) -> str:
    """Two broken courses of stones under the level `y`."""
    luck, stones = Luck(4), []
    for row in (1, 2):
        x = luck.between(0, size)
        while x + (wide := size * luck.between(1.6, 2.8)) < width:
            if luck.fraction() < 1.25 - row * 0.35:
                stones.append(
                    f"M{short(x)} {short(y + row * size)}q{short(wide / 2)} {short(-size * 1.3)} {short(wide)} 0"
                )
            x += wide + size * 0.35
    return "".join(stones)
