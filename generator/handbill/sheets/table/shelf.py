"""The tables that a result may refer to, and how soon each can come to an end."""

import math
import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from handbill.errors import HandbillError, Mistake, quoted
from handbill.inputs.secrecy import marks
from handbill.inputs.tables.roll_table import Entry, RollTable
from handbill.kit.dice.notation import DICE
from handbill.sheets.table.references import AS_WRITTEN, Order, Reference, Text, orders, parsed, plain_words

DEEPEST = 50
SUM = re.compile(r"-?\d{1,9}(?: ?[-+*x] ?\d{1,9}){0,9}")
THROW = re.compile(rf"({DICE.pattern})(?:\((-?\d+)?,(-?\d+)?\))?")  # perhaps with its least and its most
_MOST_WARNINGS = 12


def key(title: str) -> str:
    """A title without its capitals and punctuation."""
    return " ".join(re.findall(r"[^\W_]+", title.casefold())) or title


def refused(what: str) -> HandbillError:
    return HandbillError(Mistake("--roll", what))


def texts_of(row: Entry) -> Iterator[Text]:
    return (parsed(span.text) for cell in row.cells for span in cell.spans if "[" in span.text)


def _names(text: Text) -> Iterator[str]:
    """The words in each pair of brackets that is known before anything is rolled."""
    for piece in (piece for piece in text if isinstance(piece, Reference)):
        words = plain_words(piece.options[0]) if len(piece.options) == 1 else None
        yield from (name for option in piece.options for name in _names(option)) if words is None else [words]


class Shelf:
    def __init__(self, tables: Sequence[RollTable]) -> None:
        self._tables = tables
        self._exact = {table.title: table for table in reversed(tables)}
        self._named = {key(alias): table for table in reversed(tables) for alias in table.aliases}
        self._named |= {key(marks.open_part(table.title) or table.title): table for table in reversed(tables)}
        self._read: dict[str, tuple[Order, RollTable | None]] = {}

    def find(self, name: str) -> RollTable | None:
        return self._exact.get(name) or self._named.get(key(name))

    def read(self, words: str) -> tuple[Order, RollTable | None]:
        """A table's own name may open with a verb, and that reading comes first."""
        if words not in self._read:
            readings = list(orders(words))
            named = ((order, self.find(order.subject)) for order in readings if set(order.verbs).isdisjoint(AS_WRITTEN))
            self._read[words] = next((pair for pair in named if pair[1]), (readings[-1], None))
        return self._read[words]

    def _referred_to(self, table: RollTable) -> Iterator[RollTable]:
        names = (name for row in table.rows for text in texts_of(row) for name in _names(text))
        return filter(None, (self.read(name)[1] for name in names))

    def links(self, table: RollTable) -> bool:
        """Whether the table refers to any on the shelf."""
        return any(self._referred_to(table))

    def levels(self, text: Text, known: dict[str, int] | None = None) -> float:
        """The fewest tables deep that it can be finished in."""
        known, most = self.least_levels if known is None else known, 0.0
        for piece in (piece for piece in text if isinstance(piece, Reference)):
            words = plain_words(piece.options[0]) if len(piece.options) == 1 else None
            order, table = (None, None) if words is None else self.read(words)
            if order and table and "same" not in order.verbs:
                most = max(most, known.get(table.title, math.inf))
            else:
                most = max(most, (max if piece.in_turn else min)(self.levels(one, known) for one in piece.options))
        return most

    def levels_of_row(self, row: Entry, known: dict[str, int] | None = None) -> float:
        return 1 + max((self.levels(text, known) for text in texts_of(row)), default=0)

    @cached_property
    def least_levels(self) -> dict[str, int]:
        """By title, for each table that can end within `DEEPEST`."""
        known: dict[str, int] = {}
        waiting, callers = list(self._tables), dict[str, list[RollTable]]()
        for table in self._tables:
            for title in {other.title for other in self._referred_to(table)}:
                callers.setdefault(title, []).append(table)
        for level in range(1, DEEPEST + 1):
            ended = [
                t.title for t in waiting if any(self.levels_of_row(r, known) <= level for r in t.rows if not r.again)
            ]
            known |= dict.fromkeys(ended, level)
            above = {table.title: table for title in ended for table in callers.get(title, ())}
            waiting = [table for title, table in above.items() if title not in known]
        return known

    def _why_endless(self, table: RollTable) -> str:
        path = {table.title: table}
        while table.title not in self.least_levels and len(path) <= DEEPEST:
            table = next((one for one in self._referred_to(table) if one.title not in self.least_levels), table)
            if table.title in path and self.levels_of_row(table.rows[0]) == math.inf:
                circle = " → ".join(map(quoted, [*list(path)[list(path).index(table.title) :], table.title]))
                return f"the tables refer to each other in a cycle that cannot end: {circle}. Give one a plain result."
            if table.title in path:
                break
            path[table.title] = table
        return f"references from {quoted(next(iter(path)))} nest over {DEEPEST} deep. Take out some."

    def checked(self, tables: Sequence[RollTable]) -> list[str]:
        """Refuses tables that can never end, and warns of references that name no table."""
        for table in (table for table in tables if table.title not in self.least_levels):
            raise refused(self._why_endless(table))
        reached, waiting, unknown = {table.title for table in tables}, list(tables), dict[str, str]()
        for table in waiting:
            named = ((row.line, name) for row in table.rows for text in texts_of(row) for name in _names(text))
            for line, name in named:
                order, other = self.read(name)
                if other and other.title not in reached:
                    reached.add(other.title)
                    waiting.append(other)
                known = other or THROW.fullmatch(order.subject) or (order.alias and SUM.fullmatch(order.subject))
                if not known and not {"same", *AS_WRITTEN} & set(order.verbs) and not SUM.fullmatch(name):
                    unknown.setdefault(name, f"{table.source}, line {line}")
        remedy = "so it stays as written. Give its file too, or mend the name."
        said = [f"{place}: there is no table called {quoted(name)}, {remedy}" for name, place in unknown.items()]
        more = len(said) - _MOST_WARNINGS
        return said[:_MOST_WARNINGS] + [f"{more} more names in brackets are no table’s."] * (more > 0)
