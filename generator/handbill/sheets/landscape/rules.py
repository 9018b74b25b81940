"""The landscape: a battlefield for a wandering encounter, as a chart to roll on or as a map rolled ready."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from typing import Annotated

from handbill.errors import Mistake
from handbill.kit.dice import Dice
from handbill.kit.options import Choice, Flag, Number, SheetOptions
from handbill.kit.sheet import WILDS, Secret, Sheet
from handbill.sheets.landscape.grounds import BEARINGS, GROUNDS, REACH, SIGHTED, Enemy, Ground, enemy

OBSTACLES = ("shrub", "shrub", "shrub", "rock", "rock", "pillar")  # by the face that a dropped d6 shows
PLOT = 7  # squares to the side of the patch that each handful of dice is dropped on
HANDFUL = 7
TO_HAND = 6  # battlefields rolled on the GM's chart
EXAMPLES = ((2, 4), (10, 3))
PICTURE = (21, 15)  # squares, for a virtual tabletop
LONGEST_PICTURE = 8000  # pixels


class _Bearing(Number):
    secret = True


_KEYS = {str(ground.number): ground.key for ground in GROUNDS}


@dataclass(frozen=True)
class Options(SheetOptions):
    battle_map: Annotated[bool, Flag("Roll one battlefield, and draw it on a one-inch grid.")] = False
    ground: Annotated[
        str | None, Choice("The battle map’s ground, by name or d12 number.", *_KEYS.values(), spellings=_KEYS)
    ] = None
    enemy: Annotated[int | None, _Bearing("The enemy’s bearing, clockwise from 1 at the top; 3 is ahead.", 1, 8)] = None
    obstacles: Annotated[int | None, Number("Dice dropped on each 7 × 7 squares: 7 unless you say.", 0, 24)] = None
    grid: Annotated[str | None, Choice("The grid’s lines: drawn on paper, and not on a PNG.", "square", "none")] = None
    px_per_cell: Annotated[int | None, Number("A bare PNG for a virtual tabletop, in whole squares.", 20, 400)] = None
    columns: Annotated[int | None, Number("Squares across that PNG: 21 unless you say.", 7, 2 * REACH + 1)] = None
    rows: Annotated[int | None, Number("Squares down that PNG: 15 unless you say.", 7, 2 * REACH + 1)] = None
    metric: Annotated[bool, Flag("Print metres, at 1.5 m for 5 ft.")] = False

    @property
    def mapped(self) -> bool:
        """Whatever only a battle map has asks for one."""
        return self.battle_map or {self.ground, self.enemy, self.obstacles, self.grid, self.px_per_cell} != {None}

    @property
    def squares(self) -> tuple[int, int]:
        return self.columns or PICTURE[0], self.rows or PICTURE[1]

    def mistakes(self) -> Iterator[Mistake]:
        if not self.px_per_cell and (self.columns or self.rows):
            remedy = "Add --px-per-cell, or for a larger printed field choose a larger --paper."
            yield Mistake("--columns" if self.columns else "--rows", f"it sets the size of a PNG. {remedy}")
        if (self.px_per_cell or 0) > (most := LONGEST_PICTURE // max(self.squares)):
            what = f"{max(self.squares)} squares of that size make too big a picture"
            yield Mistake("--px-per-cell", f"{what}. Give {most} or less, or fewer --columns and --rows.")


@dataclass(frozen=True)
class Obstacle:
    kind: str
    x: int
    y: int


@dataclass(frozen=True)
class Meeting:
    ground: Ground
    enemy: Enemy


@dataclass(frozen=True)
class Chart:
    grounds: tuple[Ground, ...]
    obstacles: tuple[str, ...]
    examples: tuple[Meeting, ...]
    to_hand: Secret[tuple[Meeting, ...]]


@dataclass(frozen=True)
class Picture:
    px_per_cell: int
    columns: int
    rows: int


@dataclass(frozen=True)
class BattleMap:
    """The whole field. A page shows as much of it as it has room for."""

    ground: Ground
    reach: int
    obstacles: tuple[Obstacle, ...]
    wrinkle: int  # which way the contours happen to wander
    grid: bool
    picture: Picture | None
    enemy: Secret[Enemy]


@dataclass(frozen=True)
class Landscape:
    metric: bool
    chart: Chart | None
    battle_map: BattleMap | None


def _meeting(dice: Dice, ground: str | None = None, bearing: int | None = None) -> Meeting:
    lie = next((each for each in GROUNDS if each.key == ground), None) or dice.stream("ground").pick(GROUNDS)
    return Meeting(lie, enemy(bearing or dice.stream("enemy").d(8), lie))


def _obstacles(handful: int, ground: Ground, dice: Dice) -> Iterator[Obstacle]:
    # Every bearing's square is kept clear, or the players could find the enemy by the gap.
    clear = {(0, 0), (1, 0), *((x * SIGHTED, y * SIGHTED) for x, y, _ in BEARINGS)}
    for left, top in product(range(-REACH, REACH, PLOT), repeat=2):
        drop = dice.stream("plot", left, top)
        rows = [y for y in range(top, top + PLOT) if not ground.has_cliff(y)]
        free = [square for square in product(range(left, left + PLOT), rows) if square not in clear]
        for _ in range(handful):
            yield Obstacle(drop.pick(OBSTACLES), *free.pop(drop.below(len(free))))


def _battle_map(options: Options, dice: Dice) -> BattleMap:
    meeting = _meeting(dice.stream("meeting", 1), options.ground, options.enemy)
    return BattleMap(
        ground=meeting.ground,
        reach=REACH,
        obstacles=tuple(_obstacles(HANDFUL if options.obstacles is None else options.obstacles, meeting.ground, dice)),
        wrinkle=dice.stream("wrinkle").below(1000),
        grid=options.grid == "square" if options.grid else not options.px_per_cell,
        picture=Picture(options.px_per_cell, *options.squares) if options.px_per_cell else None,
        enemy=meeting.enemy,
    )


def roll(options: Options, dice: Dice) -> Landscape:
    if options.mapped:
        return Landscape(options.metric, None, _battle_map(options, dice))
    examples = tuple(Meeting(GROUNDS[d12 - 1], enemy(d8, GROUNDS[d12 - 1])) for d12, d8 in EXAMPLES)
    to_hand = tuple(_meeting(dice.stream("meeting", number)) for number in range(1, TO_HAND + 1))
    return Landscape(options.metric, Chart(GROUNDS, OBSTACLES, examples, to_hand), None)


def _title(data: Landscape) -> str:
    return data.battle_map.ground.name if data.battle_map else "The Lie of the Land"


SHEET = Sheet(
    name="landscape",
    title=_title,
    summary="Ground for a wandering encounter: a chart of twelve, or a battle map on a one-inch grid.",
    example="--seed ambush --battle-map --ground down-steep-draw --paper tabloid",
    credit="After a mechanic by the author of the Kimatarthi campaign",
    use=WILDS,
    options=Options,
    roll=roll,
)
