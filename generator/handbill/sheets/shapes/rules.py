"""Shapes: a duel of shape-shifters, on a wheel of creatures that are small at the rim and mighty in the middle."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from itertools import combinations, pairwise
from typing import Annotated

from handbill.errors import Mistake, Mistakes, quoted
from handbill.kit.dice import Dice
from handbill.kit.editable import AS_BUILT_IN, WORDS, Editable
from handbill.kit.options import NAME, Choice, Flag, Number, Several, SheetOptions
from handbill.kit.sheet import TABLE, Secret, Sheet
from handbill.sheets.shapes.bestiary import (
    COLUMNS,
    ELEMENT,
    NO_LIKENESS,
    NUMBERS,
    SCHOOLS,
    SEATS,
    TABLES,
    Bestiary,
    Creature,
    Moves,
    Rings,
    by_might,
    named,
    of_school,
)

# Each ring's seats, in sixteenths of a turn. They fill in this order, so the first of each ring is beside the next
# ring's first, and a thin wheel stays balanced.
BEARINGS = ((1, 9, 15, 7, 5, 13, 3, 11), (0, 8, 4, 12), (2, 10, 6, 14), (0,))
REACH = (1, 2, 8)  # how far round a line may slant on its way in from each ring
LEVELS = range(1, 11)


@dataclass(frozen=True)
class Options(SheetOptions):
    school: Annotated[str, Choice("Whose creatures fill the wheel.", *SCHOOLS, spellings={"all": "beasts"})] = "beasts"
    creatures: Annotated[
        tuple[str, ...], Several("Your own 4 to 17 creatures, the weakest first.", NAME, 0, sum(SEATS))
    ] = ()
    bestiary: Annotated[Rings, Bestiary(f"Your own creatures, from a list or a table of {', '.join(COLUMNS)}.")] = ()
    cursed: Annotated[bool, Flag("Add a cursed item, which forces a shift every round.")] = False
    wounds: Annotated[int, Number("The wounds that lose a duel.", 1, 6)] = 3

    def own(self) -> Rings:
        return by_might(list(map(named, self.creatures))) if self.creatures else self.bestiary

    def mistakes(self) -> Iterator[Mistake]:
        mistakes = Mistakes()
        with mistakes.at("--creatures"):
            if self.creatures and self.bestiary:
                raise ValueError("--bestiary gives the creatures too. Keep one or the other.")
            if "" in self.creatures:
                raise ValueError("one name is empty. Take out the spare comma.")
            self.own()
        yield from mistakes

    def warnings(self) -> Iterator[str]:
        own = [creature for ring in self.own() for creature in ring]
        if own and self.school != Options.school:
            yield "your own creatures fill the wheel, so --school changes nothing."
        if unlike := [quoted(creature.name) for creature in own if creature.silhouette == NO_LIKENESS]:
            yield (
                f"a paw print stands for {', '.join(unlike)}. "
                "To choose a silhouette, give --bestiary a table with the columns Name and Looks like."
            )


@dataclass(frozen=True)
class Shape:
    creature: Creature
    ring: int  # 0 is the rim
    bearing: int  # sixteenths of a turn, clockwise from the top
    number: int


@dataclass(frozen=True)
class Line:
    """Inward it takes the inner ring's number, and outward that of the ring you are in: one number serves both ways."""

    start: int  # places among the shapes; it runs clockwise or inward
    end: int
    number: int


@dataclass(frozen=True)
class Odds:
    level: int
    chances: tuple[Fraction, ...]  # of reaching each ring's number


@dataclass(frozen=True)
class Rival:
    name: str
    level: int
    way: str
    favourite: str


@dataclass(frozen=True)
class Wheel:
    school: str | None
    numbers: tuple[int, ...]
    shapes: tuple[Shape, ...]
    lines: tuple[Line, ...]
    wounds: int
    cursed_item: str | None
    least_level: int  # at which every shape can be reached, and left
    odds: tuple[Odds, ...]
    rivals: Secret[tuple[Rival, ...]]


def _shapes(rings: Rings, dice: Dice) -> Iterator[Shape]:
    for ring, pool in enumerate(rings):
        seated = zip(BEARINGS[ring], dice.stream("ring", ring).shuffled(pool), strict=False)
        for bearing, creature in sorted(seated, key=lambda seat: seat[0]):
            yield Shape(creature, ring, bearing, NUMBERS[ring])


def _with_breaths(shapes: Sequence[Shape], dice: Dice) -> tuple[Shape, ...]:
    """Whatever is resisted and not breathed goes to a shape with no breath: if possible, one that it suits."""
    seated = list(shapes)
    for element, suited in TABLES.load()["breaths"].items():
        creatures = [shape.creature for shape in seated]
        if any(it.resists == element for it in creatures) and all(it.breathes != element for it in creatures):
            free = [place for place, it in enumerate(creatures) if not it.breathes]
            if places := [place for place in free if creatures[place].name in suited] or free:
                place = dice.stream(element).pick(places)
                seated[place] = replace(seated[place], creature=replace(creatures[place], breathes=element))
    return tuple(seated)


def _every_line(shapes: Sequence[Shape]) -> Iterator[Line]:
    for ring, number in enumerate(NUMBERS):
        places = [place for place, shape in enumerate(shapes) if shape.ring == ring]
        yield from (Line(a, b, number) for a, b in pairwise(places + places[:1] * (len(places) > 2)))
    for (a, outer), (b, inner) in combinations(enumerate(shapes), 2):
        if inner.ring == outer.ring + 1 and abs((outer.bearing - inner.bearing + 8) % 16 - 8) <= REACH[outer.ring]:
            yield Line(a, b, inner.number)


def _all_joined(places: set[int], lines: Sequence[Line]) -> bool:
    """Whether these shapes can each be reached from the others, without passing through any more."""
    reached, ends = {min(places)}, [{line.start, line.end} for line in lines if {line.start, line.end} <= places]
    while more := [pair for pair in ends if len(pair & reached) == 1]:
        reached = reached.union(*more)
    return reached == places


def _lines(shapes: Sequence[Shape], dice: Dice) -> tuple[Line, ...]:
    """A third are rubbed out, but none that leaves a dead end, or makes anyone go deeper to get across a ring."""
    lines = list(_every_line(shapes))
    depths = [{place for place, shape in enumerate(shapes) if shape.number <= number} for number in NUMBERS]
    wanted = len(lines) - len(lines) // 3
    for line in dice.shuffled(lines):
        rest = [other for other in lines if other is not line]
        ends = [end for other in rest for end in (other.start, other.end)]
        sound = min(ends.count(line.start), ends.count(line.end)) >= 2
        if len(rest) >= wanted and sound and all(_all_joined(places, rest) for places in depths):
            lines = rest
    return tuple(lines)


def _chance(number: int, level: int) -> Fraction:
    return Fraction(sum(face + level >= number for face in range(1, 7)), 6)


def _rivals(shapes: Sequence[Shape], dice: Dice) -> Iterator[Rival]:
    words = TABLES.load()
    names, ways = (dice.stream(table).deck(words[table]) for table in ("rivals", "ways"))
    for ring, level in ((1, 2), (2, 4), (3, 6)):
        favourite = dice.stream("favourite", level).pick([shape for shape in shapes if shape.ring == ring])
        yield Rival(next(names), level, next(ways), favourite.creature.name)


def roll(options: Options, dice: Dice, *, breaths_for_all: bool = True) -> Wheel:
    own = options.own()
    shapes = tuple(_shapes(own or of_school(options.school), dice))
    if breaths_for_all and not own:
        shapes = _with_breaths(shapes, dice.stream("breaths"))
    lines = _lines(shapes, dice.stream("lines"))
    return Wheel(
        school=None if own else options.school,
        numbers=NUMBERS,
        shapes=shapes,
        lines=lines,
        wounds=options.wounds,
        cursed_item=dice.stream("curse").pick(TABLES.load()["cursed-items"]) if options.cursed else None,
        least_level=next(level for level in LEVELS if all(_chance(line.number, level) for line in lines)),
        odds=tuple(Odds(level, tuple(_chance(number, level) for number in NUMBERS)) for level in LEVELS),
        rivals=tuple(_rivals(shapes, dice.stream("rivals"))),
    )


SHEET = Sheet(
    name="shapes",
    title=lambda wheel: {"beasts": "Beast Shapes", "reptiles": "Reptile Shapes", "mythic": "Mythic Shapes"}.get(
        wheel.school or "", "Shapes"
    ),
    summary="A shape-shifters’ duel, on a wheel of beasts, reptiles, myths or your own creatures.",
    example="--seed taliesin --school mythic --cursed",
    credit="After a mechanic by Telecanter",
    use=TABLE,
    options=Options,
    roll=roll,
    earlier_rolls=(partial(roll, breaths_for_all=False),),
    lasting=True,
    editable=(
        Editable(TABLES, "rivals|ways|cursed-items"),
        Editable(
            TABLES,
            "|".join(SCHOOLS) + ".*",
            {
                "Name": WORDS,
                "Silhouette": AS_BUILT_IN,
                "Moves": Moves(""),
                "Breathes": ELEMENT,
                "Resists": ELEMENT,
            },
            optional={"Breathes": None, "Resists": None},
            note="The seed seats as many of these as the ring holds.",
        ),
    ),
)
