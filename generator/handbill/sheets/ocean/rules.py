"""The ocean: the crew's mood sours day by day, until it forks toward despair or mutiny."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated

from handbill.errors import Mistake
from handbill.kit.dice import Dice
from handbill.kit.editable import Editable
from handbill.kit.options import Choice, Number, Party, Several, SheetOptions
from handbill.kit.sheet import TRAVEL, Secret, Sheet
from handbill.kit.tables import TableFile
from handbill.shared_rules.travel import CREDIT, Guides, travellers

TABLES = TableFile.beside(__file__)
RESULTS = MUTTERING, GLOOM, INSOLENCE, THREATS, OMEN = ("muttering", "gloom", "insolence", "threats", "omen")
CHALLENGES = (GLOOM, INSOLENCE, THREATS)
FAIR = "fair"
BRANCHES = (("Gloom", "Madness", "Despair"), ("Anger", "Revolt", "Assault"))
Numbers = tuple[int, ...]


@dataclass(frozen=True)
class Options(SheetOptions):
    party: Party = ()
    guides: Guides = ()
    days: Annotated[int, Number("How many days the voyage lasts.", 1, 60)] = 30
    quiet_days: Annotated[int, Number("Uneventful sailing days before the clip goes on.", 1, 5)] = 2
    black_spots: Annotated[
        Numbers, Several("The squares with a black spot. The highest is the fork.", Number("", 1, 18), 1, 18)
    ] = (3, 6, 9, 12, 14)
    branch_squares: Annotated[int, Number("Squares in each branch. The last is the end.", 3, 7)] = 6
    branch_spots: Annotated[
        Numbers, Several("The squares of each branch with a black spot.", Number("", 1, 6), 0, 6)
    ] = (2, 4)
    faces: Annotated[
        tuple[str, ...], Several("What each face of the d6 brings.", Choice("", *RESULTS), 6, 6, metavar="RESULT,...")
    ] = (MUTTERING, *RESULTS)
    met: Annotated[
        Numbers, Several("How many challenges the party meets, for the GM’s odds.", Number("", 0, 12), 1, 4)
    ] = (0, 2, 4)

    @property
    def fork(self) -> int:
        return max(self.black_spots)

    @property
    def first_roll(self) -> int:
        """The earliest day on which the crew can be rolled for."""
        return self.quiet_days + min(self.black_spots)

    def mistakes(self) -> Iterator[Mistake]:
        if self.fork < 6:
            yield Mistake(
                "--black-spots", f"the highest is the fork, and {self.fork} is too soon. Add one from 6 to 18."
            )
        if (last := max(self.branch_spots, default=0)) >= self.branch_squares:
            remedy = f"Give squares below {self.branch_squares}, or raise --branch-squares."
            yield Mistake("--branch-spots", f"square {last} is not before the branch’s end. {remedy}")
        if not set(self.faces) & set(CHALLENGES):
            yield Mistake("--faces", "the clip could never leave a black spot. Include gloom, insolence or threats.")

    def warnings(self) -> Iterator[str]:
        if self.days < self.first_roll:
            yield f"The crew is first rolled for on day {self.first_roll}, after this voyage ends. See --days."


@dataclass(frozen=True)
class Square:
    number: int
    mood: str
    black: bool


@dataclass(frozen=True)
class Day:
    number: int
    face: int | None  # none until the clip can be on a black spot
    result: str
    scene: str


@dataclass(frozen=True)
class Reaching:
    mean_days: Fraction
    chance: Fraction  # by the voyage's last day


@dataclass(frozen=True)
class Odds:
    """For a party that meets its first `met` challenges and no more, starts with its quiet days, and never lands."""

    met: int
    fork: Reaching
    end: Reaching


@dataclass(frozen=True)
class Ocean:
    party: tuple[str, ...]
    guides: tuple[str, ...]
    length: int  # in days
    quiet_days: int
    track: tuple[Square, ...]
    branches: tuple[tuple[Square, ...], ...]  # gloom, then anger
    faces: dict[str, Numbers]
    odds: Secret[tuple[Odds, ...]]
    gloom_chance: Secret[Fraction]  # that the fork leads to gloom rather than anger
    days: Secret[tuple[Day, ...]]
    endings: Secret[dict[str, str]]


def _track(options: Options) -> tuple[Square, ...]:
    moods, before = TABLES.load()["moods"], options.fork - 1
    words = [*(moods[i * (len(moods) - 1) // (before - 1)] for i in range(before)), "The Fork"]
    return tuple(Square(number, word, number in options.black_spots) for number, word in enumerate(words, 1))


def _branch(stages: tuple[str, str, str], options: Options) -> tuple[Square, ...]:
    before = options.branch_squares - 1
    words = [stages[0]] * (before // 2) + [stages[1]] * (before - before // 2) + [stages[2]]
    return tuple(Square(number, word, number in options.branch_spots) for number, word in enumerate(words, 1))


def _reaching(goal: int, met: int, options: Options) -> Reaching:
    """The branches are alike, so the squares are counted straight on past the fork."""
    black = {*options.black_spots, *(options.fork + spot for spot in options.branch_spots)} & set(range(goal))
    challenges, omens = sum(face in CHALLENGES for face in options.faces), options.faces.count(OMEN)
    # By the clip's square, the challenges that the party will still meet, and whether an omen holds.
    ways = Counter({(1, met, False): 1})
    moves = options.days - options.quiet_days
    for _ in range(moves):
        today, ways = ways, Counter()
        for (square, left, blessed), count in today.items():
            if blessed or square == goal:
                ways[square, left, False] += 6 * count
            elif square not in black:
                ways[square + 1, left, False] += 6 * count
            else:
                ways[(square, left - 1, False) if left else (square + 1, 0, False)] += challenges * count
                ways[square, left, True] += omens * count
                ways[square, left, False] += (6 - challenges - omens) * count
    arrived = sum(count for (square, _, _), count in ways.items() if square == goal)
    days_a_challenge = Fraction(6 + omens, challenges)
    waiting = days_a_challenge * (len(black) + met) if black else Fraction(0)
    return Reaching(options.quiet_days + goal - 1 - len(black) + waiting, Fraction(arrived, ways.total()))


def _days(options: Options, dice: Dice) -> Iterator[Day]:
    scenes = {name: dice.stream("scenes", name).deck(rows) for name, rows in TABLES.load()["scenes"].items()}
    for number in range(1, options.days + 1):
        face = dice.stream("day", number).d(6) if number >= options.first_roll else None
        result = options.faces[face - 1] if face else FAIR
        yield Day(number, face, result, next(scenes[result]))


def roll(options: Options, dice: Dice) -> Ocean:
    goals = options.fork, options.fork + options.branch_squares
    return Ocean(
        party=travellers(options.party, blanks=6),
        guides=options.guides,
        length=options.days,
        quiet_days=options.quiet_days,
        track=_track(options),
        branches=tuple(_branch(stages, options) for stages in BRANCHES),
        faces={
            result: tuple(face for face, brings in enumerate(options.faces, 1) if brings == result)
            for result in options.faces
        },
        odds=tuple(Odds(met, *(_reaching(goal, met, options) for goal in goals)) for met in sorted(set(options.met))),
        gloom_chance=Fraction(options.faces.count(GLOOM), sum(face in CHALLENGES for face in options.faces)),
        days=tuple(_days(options, dice)),
        endings={end: dice.stream("ending", end).pick(rows) for end, rows in TABLES.load()["endings"].items()},
    )


SHEET = Sheet(
    name="ocean",
    title="The Ocean",
    summary="The crew’s mood, on a paper-clip track that forks toward despair or mutiny.",
    example="--seed doldrums --party Asha,Brannoc,Cyr,Dunya --days 24",
    credit=CREDIT,
    use=TRAVEL,
    options=Options,
    roll=roll,
    editable=(Editable(TABLES, "scenes.*"), Editable(TABLES, "endings.*")),
)
