"""Rolling on tables: dice in a result are thrown, and `[another table]` is rolled on in its turn."""

import math
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from handbill.errors import quoted
from handbill.inputs.formats.blocks import Cell, Span, styled_cell
from handbill.inputs.secrecy import marks
from handbill.inputs.tables.roll_table import Entry, RollTable, joined
from handbill.kit.dice import Dice
from handbill.kit.dice.notation import LONGEST, shown, total, with_dice_rolled
from handbill.sheets.table.amounts import is_amount
from handbill.sheets.table.references import AS_WRITTEN, CHANGES, Order, Reference, Text, parsed, plain_words
from handbill.sheets.table.shelf import DEEPEST, SUM, THROW, Shelf, refused
from handbill.sheets.table.throwing import Thrower

AMOUNTS, ALL, NONE = "amounts", "all", "none"  # which dice are thrown when they have no brackets round them
# Past either of these, a table that has come round to itself takes its shortest way out.
DEEP_ENOUGH, ENOUGH_LOOKUPS = 20, 500
MOST_LOOKUPS = 2_000  # for one result
MOST_CHARACTERS = 20_000_000
_LOOKUP_COST = 20  # in characters, so that empty results count too
_MOST_TIMES, _TRIES = 100, 20

Words = list[Span]


class Result(NamedTuple):
    roll: int
    cells: tuple[Cell, ...]


class _Spot(NamedTuple):
    """Where some text stands."""

    table: RollTable
    heading: str
    dice: Dice
    path: tuple[str, ...]  # the tables that led to it, and its own
    before: str = ""
    after: str = ""


def _text(words: Words) -> str:
    return "".join(span.text for span in words)


def _sum(typed: str) -> int:
    terms = re.findall(r"[-+]?[^-+]+", typed.replace(" ", ""))
    return sum(math.prod(map(int, re.split("[*x]", term))) for term in terms)


def _tidied(cell: Cell) -> Cell:
    """`a(n)` and `(s)` follow the words that were rolled beside them."""

    def article(found: re.Match[str]) -> str:
        vowel = re.match(r"(?i)[aeio]|u(?!ni|s[eu]|[rt]i)|h(?:our|onest|onou?r|eir)|8|1[18]\b", found[2])
        return found[1] + "n" * bool(vowel)

    if "(n)" not in cell.text and "(s)" not in cell.text:
        return cell
    spans, start = [], 0
    for span in cell.lined():
        start += len(span.text)
        ahead = cell.text[start : start + 12]
        text = re.sub(r"\b([Aa])\(n\)(?= \W*(\w+))", article, span.text + "\0" + ahead).partition("\0")[0]
        text = re.sub(r"\b(\d+)( [^\d(]{1,40})\(s\)", lambda found: found[1] + found[2] + "s" * (found[1] != "1"), text)
        spans.append(span._replace(text=text))
    return styled_cell(spans)


class Roller:
    def __init__(self, shelf: Shelf, bare_dice: str) -> None:
        self._shelf, self._bare_dice = shelf, bare_dice
        self._throwers: dict[str, Thrower] = {}
        self._lookups = self._characters = self._asides = 0
        self._remembered: dict[str, Words] = {}  # within one result
        self._lasting: dict[str, Words] = {}
        self._dealt: dict[str, set[str]] = {}

    def results(self, table: RollTable, count: int, dice: Dice) -> tuple[Result, ...]:
        results = []
        for number in range(count):
            self._lookups, self._asides, self._remembered, self._dealt = 0, 0, {}, {}
            face, cells = self._result(table, dice.stream(marks.open_part(table.title) or table.title, number), ())
            results.append(Result(face, tuple(map(_tidied, cells))))
        return tuple(results)

    def _aside(self, dice: Dice) -> Dice:
        """Secrets have dice of their own, so that the players' results are the GM's without them."""
        self._asides += 1
        return dice.stream("secret", self._asides)

    def _levels_left(self, path: tuple[str, ...]) -> int:
        """For the last table on the path."""
        hurried = path[-1] in path[:-1] and (len(path) > DEEP_ENOUGH or self._lookups > ENOUGH_LOOKUPS)
        return self._shelf.least_levels.get(path[-1], 0) if hurried else DEEPEST + 1 - len(path)

    def _result(self, table: RollTable, dice: Dice, path: tuple[str, ...]) -> Result:
        self._lookups += 1
        if self._lookups > MOST_LOOKUPS or self._characters > MOST_CHARACTERS or len(path) > DEEPEST:
            raise refused(f"the references grow without bound at {quoted(table.title)}. Take out some, or roll fewer.")
        if table.title not in self._throwers:
            self._throwers[table.title] = Thrower(table)
        left = self._levels_left(path := (*path, table.title))
        face, rows = self._throwers[table.title].throw(dice, lambda row: self._shelf.levels_of_row(row) <= left)
        cells = self._row(table, rows[0], dice, path)
        for row in rows[1:]:
            more = self._row(table, row, dice, path)
            cells = [
                joined(styled_cell([*a.spans, Span(";" * bool(a.spans and b.spans))]), b)
                for a, b in zip(cells, more, strict=True)
            ]
        return Result(face, tuple(cells))

    def _row(self, table: RollTable, row: Entry, dice: Dice, path: tuple[str, ...]) -> list[Cell]:
        cells = []
        for heading, cell in zip(table.columns, row.cells, strict=True):
            secret_column, spans, start = marks.is_all_secret(heading), list[Span](), 0
            secrets = [found.span() for found in marks.MARKED.finditer(cell.text)]
            for span in cell.lined():
                self._characters += len(span.text) + _LOOKUP_COST
                for piece in filter(None, re.split("(?=⟦secret:)|(?<=⟧)", span.text)):
                    secret = secret_column or any(first <= start < last for first, last in secrets)
                    around = cell.text[:start][-LONGEST:], cell.text[(start := start + len(piece)) :][:LONGEST]
                    around = around if secret else (marks.MARKED.sub("", around[0]), marks.MARKED.sub("", around[1]))
                    spot = _Spot(table, heading, self._aside(dice) if secret else dice, path, *around)
                    words = self._resolved(parsed(piece), spot)
                    spans += (Span(text, bold or span.bold, italic or span.italic) for text, bold, italic in words)
            cells.append(styled_cell(spans))
        return cells

    def _resolved(self, text: Text, spot: _Spot, *, throwing: bool = True) -> Words:
        words: Words = []
        for at, piece in enumerate(text):
            before = (spot.before + _text(words[-9:]))[-LONGEST:]
            here = spot._replace(before=before, after="word" if text[at + 1 :] else spot.after)
            if isinstance(piece, Reference):
                words += self._referred(piece, here._replace(after=plain_words(text[at + 1 : at + 2]) or spot.after))
            else:
                words.append(Span(self._thrown(piece, here) if throwing else piece))
        return words

    def _thrown(self, text: str, spot: _Spot) -> str:
        def wanted(before: str, dice: str, after: str) -> bool:
            if self._bare_dice != AMOUNTS:
                return self._bare_dice == ALL
            return spot.table.bare_dice and is_amount(spot.heading, spot.before + before, dice, after + spot.after)

        return with_dice_rolled(text, spot.dice, wanted)

    def _referred(self, reference: Reference, spot: _Spot) -> Words:
        options = reference.options
        if reference.in_turn:
            if asked := re.fullmatch(r"(\S+)\?|!(\S+)", plain_words(options[0]) or ""):
                return (
                    self._resolved(options[1], spot)
                    if bool(asked[1]) == bool(self._recalled(asked[1] or asked[2]))
                    else []
                )
            tried = (self._resolved(one, spot) for one in options)
            return next((found for found in tried if _text(found).strip()), [])
        if len(options) > 1:
            left = self._levels_left(spot.path)
            return self._resolved(
                spot.dice.pick([one for one in options if self._shelf.levels(one) < left] or options), spot
            )
        inside = self._resolved(options[0], spot, throwing=False)
        order, table = self._shelf.read(_text(inside))
        if not (order.verbs or table) and plain_words(options[0]) is None and len(options[0]) == 1:
            return inside  # as in [[2d6]]
        words = self._obeyed(order, table, spot)
        if words is None:
            return [Span("["), *inside, Span("]")]
        for verb in (verb for verb in reversed(order.verbs) if verb in CHANGES):
            words = [Span(CHANGES[verb](_text(words)))]
        for memory in (self._remembered, self._lasting)[: 1 + ("global" in order.verbs)] if order.alias else ():
            memory[order.alias] = words
        return [] if {"save", "store"} & set(order.verbs) else words

    def _recalled(self, name: str) -> Words | None:
        return self._remembered.get(name, self._lasting.get(name))

    def _obeyed(self, order: Order, table: RollTable | None, spot: _Spot) -> Words | None:
        """Nothing, if it asks for nothing that is known."""
        verbs, subject, alias = order
        named = re.match("name for an? ", subject)  # one for the whole world, as a duke has
        if ("same" in verbs or named) and (known := self._recalled(subject)) is not None:
            return known
        if table:
            counts = (verb.removesuffix(" times") for verb in verbs if verb.endswith(" times"))
            times = next((self._number(count, spot.dice) or 0 for count in counts), 1)
            words = [
                span
                for n in range(min(times, _MOST_TIMES))
                for span in (Span(", " * bool(n)), *self._dealt_from(table, order, spot))
            ]
            for memory in (self._remembered, self._lasting)[: 1 + bool("global" in verbs or named)]:
                memory[subject] = words
            return words
        if not set(verbs).isdisjoint(AS_WRITTEN):
            return [Span(subject)]
        # A lone number in brackets is a footnote's, unless it is to be remembered.
        number = self._number(subject, spot.dice) if alias or not subject.isdecimal() else None
        return None if number is None else [Span(shown(number))]

    def _number(self, typed: str, dice: Dice) -> int | None:
        if len(typed) <= LONGEST and (throw := THROW.fullmatch(typed)):
            number = total(throw[1], dice)
            number = max(number, int(throw[2] or number))
            return min(number, int(throw[3] or number))
        return _sum(typed) if SUM.fullmatch(typed := typed.replace("−", "-")) else None

    def _dealt_from(self, table: RollTable, order: Order, spot: _Spot) -> Words:
        """`[with x]` and then `[and x]` give different results, while there are any."""
        secret = marks.is_all_secret(table.title)
        dice = self._aside(spot.dice) if secret else spot.dice
        dealt = self._dealt[table.title] = set() if "with" in order.verbs else self._dealt.get(table.title, set())
        for _ in range(_TRIES if "and" in order.verbs else 1):
            words = list(_run_together(table.columns, self._result(table, dice, spot.path).cells))
            if _text(words) not in dealt:
                break
        dealt.update([_text(words)] if {"with", "and"} & set(order.verbs) else ())
        return list(marks.marked_cell(styled_cell(words)).lined()) if secret else words


def _run_together(headings: Sequence[str], cells: Sequence[Cell]) -> Iterator[Span]:
    filled = [(heading, cell) for heading, cell in zip(headings, cells, strict=True) if cell.spans]
    for number, (heading, cell) in enumerate(filled):
        yield Span(", " if number else "")
        yield from (marks.marked_cell(cell) if marks.is_all_secret(heading) else cell).lined()


def as_printed(cell: Cell) -> Cell:
    """`[keep 1d6]` is only for rolling."""
    if "[keep " not in cell.text:
        return cell
    return styled_cell(span._replace(text=re.sub(r"\[keep ([^\[\]]+)\]", r"\1", span.text)) for span in cell.lined())
