"""Choose your columns: six dice, six columns, and a choice of which misfortune to keep."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import PurePath
from typing import TYPE_CHECKING, Annotated, NamedTuple

from handbill.errors import Mistake, Mistakes, quoted
from handbill.inputs.formats import grids_out
from handbill.inputs.formats.grids_out import literal
from handbill.inputs.secrecy import marks
from handbill.kit.dice import Dice
from handbill.kit.options import Choice, Kind, SheetOptions
from handbill.kit.sheet import PLAYERS, TABLE, Sheet
from handbill.kit.tables import TableFile
from handbill.shared_rules.six_dice import Column, Placed, Result, examples

if TYPE_CHECKING:
    from handbill.inputs.formats.blocks import Block, Row
    from handbill.inputs.tables.roll_table import RollTable

TABLES = TableFile.beside(__file__)
CHARTS = ("wild-magic", "monster-breeding", "conversation", "potion-making")
SIDES = (4, 6, 8, 10, 12, 20)
LONGEST_NAME = 24  # before a colon, to be a result's name
LONGEST_HEADING = 200
MOST_THROWS = 60  # for an example without a clash, which an edited chart may not have
HOOK = "Six dice, six columns. What will you give up?"
_SHAPE = "Give six headed columns, or six tables, of 4, 6, 8, 10, 12 and 20 results. --format csv writes one to copy."
_DIE = r"1?[dD](4|6|8|10|12|20)"
_DIE_IN_HEADING = re.compile(rf"\s*[(\[]{_DIE}[)\]]$|^{_DIE}\b[\s:.–—-]*|[\s:,–—-]+{_DIE}$")
_ROLL_HEADING = re.compile(rf"{_DIE}|rolls?|die|dice|rows?|face|no\.?|#|", re.IGNORECASE)
_ROLLS = re.compile(r"([0-9]{1,3})(?: ?[-–—] ?([0-9]{1,3}))?\.?")


class Written(NamedTuple):
    """A column as its author gave it."""

    heading: str
    results: tuple[str, ...]  # worst first


class OwnChart(NamedTuple):
    title: str
    when: str
    columns: tuple[Written, ...]
    warnings: tuple[str, ...] = ()


class _Found(NamedTuple):
    where: str
    heading: str
    rows: Sequence[tuple[int, int, str]]  # from, to, result

    @property
    def name(self) -> str:
        return _DIE_IN_HEADING.sub("", self.heading, count=1) or self.heading

    @property
    def die(self) -> int | None:
        named = _DIE_IN_HEADING.search(self.heading)
        return int(named[named.lastindex or 0]) if named else None

    @property
    def length(self) -> int:
        return sum(high - low + 1 for low, high, _ in self.rows)

    def written(self, sides: int) -> Written:
        name, spare = quoted(self.name), self.length - sides
        if not self.name or len(self.name) > LONGEST_HEADING:
            raise ValueError(
                f"the d{sides} column needs a name of 1 to {LONGEST_HEADING} characters. Put one above it."
            )
        if spare:
            remedy = f"Take out {spare}" if spare > 0 else f"Add {-spare} more"
            raise ValueError(f"{name} has {self.length} results, and the d{sides} column needs {sides}. {remedy}.")
        results = {face: text for low, high, text in self.rows for face in range(low, high + 1)}
        if missing := [str(face) for face in range(1, sides + 1) if not results.get(face)]:
            raise ValueError(f"{name} has no result for {', '.join(missing)}. Number its rows from 1 to {sides}.")
        return Written(self.name, tuple(results[face] for face in sorted(results)))


def _roll_columns(head: Sequence[str], body: Sequence["Row"]) -> list[int]:
    """A column of results may be all numbers too, so no more are taken for rolls than leaves six."""
    filled = [[marks.unmarked(row.cells[at].text) for row in body if row.cells[at].text] for at in range(len(head))]
    numbered = [at for at, cells in enumerate(filled) if cells and all(map(_ROLLS.fullmatch, cells))]
    headed = [at for at in numbered if _ROLL_HEADING.fullmatch(head[at])]
    return next((some for some in (headed, numbered, numbered[:1]) if len(head) - len(some) == len(SIDES)), headed)


def _of_grid(block: "Block", for_players: bool) -> list[_Found]:
    """Nothing, unless the block has more columns of results than one table would."""
    first, *body = block.rows
    head = [marks.for_edition(cell.text, for_players) for cell in first.cells]
    rolls = _roll_columns(head, body)
    found = []
    for at in (at for at in range(len(head)) if at not in rolls):
        by = max((column for column in rolls if column < at), default=rolls[0] if rolls else None)
        rows = []
        for place, row in enumerate((row for row in body if row.cells[at].text), 1):
            faces = _ROLLS.fullmatch(str(place) if by is None else marks.unmarked(row.cells[by].text) or "0")
            assert faces
            low, high = sorted((int(faces[1]), int(faces[2] or faces[1])))
            rows.append((low, high, marks.for_edition(row.cells[at].text, for_players)))
        found.append(_Found(f"{block.source}, line {first.line}", head[at], rows))
    return found if len(found) > len(SIDES) / 2 else []


def _of_table(table: "RollTable") -> _Found:
    rows = [(row.low, row.high, ": ".join(filter(None, (cell.text for cell in row.cells)))) for row in table.rows]
    return _Found(f"{table.source}, line {table.rows[0].line}", table.title, rows)


def _dealt(found: Sequence[_Found]) -> dict[int, _Found]:
    """The die that each column is meant for: the one it names, else the one that it fits, else the nearest left."""
    dealt: dict[int, _Found] = {}
    left = dict(enumerate(found))
    named = [(column.die, at) for at, column in enumerate(found)]
    fitting = [(column.length, at) for at, column in enumerate(found)]
    for sides, at in (*named, *(claim for claim in fitting if claim[0] == SIDES[claim[1]]), *fitting):
        if sides and sides in SIDES and sides not in dealt and at in left:
            dealt[sides] = left.pop(at)
    rest = sorted(left.values(), key=lambda column: column.length)
    return dealt | dict(zip([sides for sides in SIDES if sides not in dealt], rest, strict=True))


def _read_chart(paths: Sequence[str]) -> OwnChart:
    from handbill.inputs.formats import containers
    from handbill.inputs.tables import reading

    sources = [containers.load(path) for path in paths]
    title, when = "", ""
    found: list[_Found] = []
    warnings: list[str] = []
    for source in sources:
        blocks = containers.shared_blocks(source)
        if grids := [(block, columns) for block in blocks if (columns := _of_grid(block, source.for_players))]:
            title, when = grids[0][0].title, grids[0][0].note
            found += [column for _, columns in grids for column in columns]
            others = (block for block in blocks if all(block is not grid for grid, _ in grids))
            warnings += [
                f"{b.source}, line {b.rows[0].line}: this table is not the chart, so it is left out." for b in others
            ]
        else:
            read = reading.read_tables(source)
            title = blocks[0].parent if blocks else ""
            found += (_of_table(table) for table in read.tables if not marks.is_all_secret(table.title))
            warnings += read.warnings
    mistakes = Mistakes()
    if len(found) != len(SIDES):
        names = ", ".join(quoted(column.name) for column in found[:8]) + (" and more" if found[8:] else "")
        mistakes.append(Mistake(sources[0].name, f"a chart has 6 columns, not {len(found)} ({names}). {_SHAPE}"))
    mistakes.stop_if_any()
    written = []
    for sides, column in sorted(_dealt(found).items()):
        with mistakes.at(column.where):
            written.append(column.written(sides))
    mistakes.stop_if_any()
    if not title and len(sources) == 1 and paths[0] != "-":
        title = re.sub("[-_]+", " ", PurePath(sources[0].name).stem).strip().capitalize()
    return OwnChart(title[:LONGEST_HEADING] or "Choose Your Columns", when, tuple(written), tuple(warnings))


class ChartFiles(Kind):
    metavar = "[FILE]..."
    positional = True

    def read(self, value: object) -> OwnChart:
        if isinstance(value, OwnChart):
            return value
        paths = value if isinstance(value, list | tuple) else [value]
        if not 1 <= len(paths) <= len(SIDES):
            raise ValueError(f"found {len(paths)} files. Give one, or one for each of the six columns.")
        return _read_chart([str(path) for path in paths])

    def show(self, value: OwnChart | None) -> str:
        return value.title if value else ""


@dataclass(frozen=True)
class Options(SheetOptions):
    files: Annotated[
        OwnChart | None, ChartFiles("A chart of your own, as six headed columns or six tables, worst result first.")
    ] = None
    chart: Annotated[
        str | None,
        Choice(
            "The built-in chart: wild-magic, if you name none. With a FILE, the chart whose look it takes.",
            *CHARTS,
            spellings={"magic": CHARTS[0], "monsters": CHARTS[1], "potions": CHARTS[3]}
            | {name.replace("-", " "): name for name in CHARTS},
        ),
    ] = None

    def warnings(self) -> Iterator[str]:
        yield from self.files.warnings if self.files else ()


@dataclass(frozen=True)
class Chart:
    title: str
    look: str  # a built-in chart's name, or nothing
    hook: str
    when: str
    note: str
    columns: tuple[Column[Result], ...]
    example: tuple[Placed[Result], ...]


def _result(text: str) -> Result:
    name, _, detail = text.partition(": ")
    short = 0 < len(name) <= LONGEST_NAME and "⟦" not in name
    return Result(name, detail, "", "") if detail and short else Result("", text, "", "")


def _defeats_itself(example: Sequence[Placed[Result]], clashes: Sequence[Mapping[str, Sequence[str]]]) -> bool:
    results = {die.column: die.result.name for die in example}
    return any(all(results.get(column) in names for column, names in clash.items()) for clash in clashes)


def roll(options: Options, dice: Dice, *, avoiding_clashes: bool = True) -> Chart:
    charts, own = TABLES.load(), options.files
    if own:
        # A built-in chart that was written out and edited is known by its title.
        name = next((name for name in CHARTS if charts[name]["title"].casefold() == own.title.casefold()), "")
        words = charts.get(name, {})
    else:
        name = options.chart or CHARTS[0]
        words = charts[name]
        own = OwnChart(words["title"], words["when"], tuple(Written(*pair) for pair in words["columns"].items()))
    columns = tuple(Column(heading, tuple(map(_result, results))) for heading, results in own.columns)
    throws = examples(columns, dice.stream("wish").pick(columns[1:3]), dice.stream("example"))
    clashes = words.get("clashes", ()) if avoiding_clashes else ()
    for example in islice(throws, MOST_THROWS):
        if not _defeats_itself(example, clashes):
            break
    hook, note = words.get("hook", HOOK), words.get("note", "")
    return Chart(own.title, options.chart or name, hook, own.when, note, columns, example)


def _grid(chart: Chart) -> list[list[str]]:
    texts = [[f"{it.name}: {it.detail}" if it.name else it.detail for it in column.results] for column in chart.columns]
    rows = [[str(at + 1), *(column[at] if at < len(column) else "" for column in texts)] for at in range(SIDES[-1])]
    return [["Roll", *(f"{column.name} (d{column.sides})" for column in chart.columns)], *rows]


def as_csv(chart: Chart) -> bytes:
    above = [[words, *[""] * len(SIDES)] for words in (chart.title, chart.when) if words]
    return grids_out.as_csv([*above, *_grid(chart)])


def as_markdown(chart: Chart) -> bytes:
    table = grids_out.markdown_table([list(map(literal, row)) for row in _grid(chart)])
    return grids_out.as_markdown([f"# {literal(chart.title)}", literal(chart.when), table])


SHEET = Sheet(
    name="columns",
    title=lambda chart: chart.title,
    summary="Six dice on six columns: wild magic, monster breeding, conversation, potion making, or your own chart.",
    example="--chart potion-making --seed fizz",
    credit="After a mechanic by Telecanter",
    use=TABLE,
    options=Options,
    roll=roll,
    earlier_rolls=(partial(roll, avoiding_clashes=False),),
    editions=(PLAYERS,),
    writers={"csv": as_csv, "md": as_markdown},
)
