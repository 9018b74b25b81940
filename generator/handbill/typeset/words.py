"""Boxes of text: the paragraph, the heading and the fill-in field."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from math import fsum
from typing import NamedTuple

from handbill.page.items import Item, Role
from handbill.typeset import marks
from handbill.typeset.box import SLACK, Box, DoesNotFit, Frame, Placed, Setting
from handbill.typeset.fonts import Fonts, clusters
from handbill.typeset.theme import SMALLEST_TYPE

ALIGN = {"left": 0.0, "centre": 0.5, "right": 1.0}
LINE_BREAK = "\n"
_PIECE = re.compile(r"\n| |[^ \n]+?(?:(?<=\w)[-—](?=[^\W\d])|(?=[ \n])|$)")
_UNBROKEN = 9  # ems: a longer word may be broken rather than widen its column
_NUMBER = re.compile(r"[-+−]?\d[\d.,/–]{0,7}%?")
_LEAST_WHOLE = 0.7  # type shrinks this far rather than break a word


class Run(NamedTuple):
    text: str
    font: str


def _words(runs: Sequence[Run]) -> Iterator[list[Run]]:
    """Words, spaces and line breaks. A word may change font part way, as in `<b>2</b>,`."""
    word: list[Run] = []
    for run in runs:
        for piece in _PIECE.findall(run.text):
            if word and (piece in " \n" or word[-1].text[-1] in " \n-—"):
                yield word
                word = []
            word.append(Run(piece, run.font))
    if word:
        yield word


def measure(fonts: Fonts, runs: Sequence[Run], size: float) -> float:
    if len(runs) == 1:
        return fonts.width(*runs[0], size)
    return fsum(fonts.width(run.text, run.font, size) for run in runs)


def _lone_line(runs: Sequence[Run]) -> Run | None:
    """Most of a long table's cells are one run with no break, which need not be taken apart to be measured."""
    if len(runs) != 1 or LINE_BREAK in runs[0].text or "  " in runs[0].text:
        return None
    return Run(text, runs[0].font) if (text := runs[0].text.strip(" ")) else None


def wrap(fonts: Fonts, runs: Sequence[Run], size: float, width: float) -> list[list[Run]]:
    """Lines no wider than `width`. A word too long for any line starts one, and is broken between letters."""
    if (lone := _lone_line(runs)) and fonts.width(*lone, size) + size / 20 <= width:
        return [[lone]]
    lines: list[list[Run]] = [[]]
    space: list[Run] = []
    used = 0.0
    for word in _words(runs):
        if word[0].text == LINE_BREAK:
            lines.append([])
            space, used = [], 0
        elif word[0].text == " ":
            space = word if lines[-1] else []
        else:
            needs = measure(fonts, word, size)
            too_long = needs > width + SLACK
            if too_long and lines[-1]:
                lines.append([])
                space, used = [], 0
            for part in [[Run(c, run.font)] for run in word for c in clusters(run.text)] if too_long else [word]:
                needs = measure(fonts, part, size) if too_long else needs
                before = measure(fonts, space, size)
                if needs > width + SLACK:
                    raise DoesNotFit(f"a column is too narrow for '{''.join(run.text for run in word)[:40]}'")
                if used + before + needs > width + SLACK:
                    lines.append([])
                    space, used, before = [], 0, 0
                lines[-1] += space + part
                used += before + needs
                space = []
    return [[Run("".join(r.text for r in rs), font) for font, rs in groupby(line, lambda r: r.font)] for line in lines]


@dataclass(eq=False, repr=False)
class Paragraph(Box):
    setting: Setting
    runs: Sequence[Run]
    size: float
    align: str = "left"
    leading: float = 1.22
    least_size: float | None = None  # shrink as far as this to stay on one line
    fill: str = "black"
    level: int = 0  # from 1, if it is a heading
    continued: bool = False

    def __post_init__(self) -> None:
        self._wrapped: dict[float, tuple[float, list[list[Run]]]] = {}  # a flow places it often at one width

    def span(self) -> tuple[float, float]:
        return self._span

    @cached_property
    def _span(self) -> tuple[float, float]:
        fonts = self.setting.fonts
        if (lone := _lone_line(self.runs)) and "-" not in lone.text and "—" not in lone.text:
            words = [fonts.width(word, lone.font, self.size) for word in lone.text.split(" ")]
            lines = [fonts.width(*lone, self.size)]
        else:
            words, lines, space = [], [0.0], 0.0
            for word in _words(self.runs):
                if word[0].text == LINE_BREAK:
                    lines.append(0)
                elif word[0].text == " ":
                    space = measure(fonts, word, self.size)
                else:
                    words.append(measure(fonts, word, self.size))
                    lines[-1], space = lines[-1] + words[-1] + (space if lines[-1] else 0), 0
        most = max(lines) + self.size / 20  # kerning across a hyphen is measured apart
        return min(max(words, default=0), _UNBROKEN * (self.least_size or self.size)), most

    def _size_and_lines(self, width: float) -> tuple[float, list[list[Run]]]:
        fonts, size = self.setting.fonts, self.size
        if self.least_size and self.span()[1] > width:
            size = max(self.least_size, math.floor(size * width / self.span()[1] * 10) / 10)
        lines = wrap(fonts, self.runs, size, width)
        # Only a word that fills a line alone can have been broken.
        if all(any(" " in run.text for run in line) for line in lines[:-1]):
            return size, lines
        words = {"".join(run.text for run in word): measure(fonts, word, 1) for word in _words(self.runs)}
        if broken := {word: ems for word, ems in words.items() if word.strip() and ems * size > width + SLACK}:
            whole = math.floor(width / max(broken.values()) * 10) / 10
            if whole >= max(SMALLEST_TYPE, size * _LEAST_WHOLE):
                return whole, wrap(fonts, self.runs, whole, width)
            if number := next(filter(_NUMBER.fullmatch, broken), None):  # it would read as two
                raise DoesNotFit(f"a column is too narrow for '{number}'")
        return size, lines

    def place(self, width: float, room: float) -> Placed:
        return self.place_from(0, width, room)

    def set_at(self, width: float) -> tuple[float, list[list[Run]]]:
        if width not in self._wrapped:
            self._wrapped[width] = self._size_and_lines(width)
        return self._wrapped[width]

    def place_from(self, start: int, width: float, room: float) -> Placed:
        fonts, (size, every) = self.setting.fonts, self.set_at(width)
        step, count, rest = size * self.leading, len(every) - start, None
        if count * step > room + SLACK:
            # Two lines stay together at each end, unless nothing else would fit.
            together = 1 if self.setting.cornered else 2
            count = min(int((room + SLACK) // step), count - together)
            if count < together:
                return None, _Rest(self, width, start) if start else self
            rest = _Rest(self, width, start + count)
        lines = every[start : start + count]

        def paint(x: float, y: float, height: float) -> list[Item]:
            drawn: list[Item] = []
            for number, line in enumerate(lines):
                left = x + (width - measure(fonts, line, size)) * ALIGN[self.align]
                for run in line:
                    drawn.append(
                        marks.text(run.text, left, y + baseline(size, step) + number * step, run.font, size, self.fill)
                    )
                    left += fonts.width(run.text, run.font, size)
            return drawn

        role: Role = "heading" if self.level else "paragraph"
        return Frame(len(lines) * step, paint).tagged(role, self.level, self.continued or start > 0), rest


@dataclass(eq=False, repr=False)
class _Rest(Box):
    """A paragraph's later lines. They are not broken again, so a long one takes no longer than several short ones."""

    paragraph: Paragraph
    width: float
    start: int

    def _alone(self) -> Paragraph:
        size, lines = self.paragraph.set_at(self.width)
        carried = [run for line in lines[self.start :] for run in (*line, Run(LINE_BREAK, "text"))][:-1]
        return replace(self.paragraph, runs=carried, size=size, least_size=None, continued=True)

    def span(self) -> tuple[float, float]:
        return self._alone().span()

    def place(self, width: float, room: float) -> Placed:
        return (
            self.paragraph.place_from(self.start, width, room)
            if width == self.width
            else self._alone().place(width, room)
        )


def baseline(size: float, step: float) -> float:
    """How far below a line's top its baseline lies, so that the letters look centred."""
    return step / 2 + size * 0.29


@dataclass(eq=False, repr=False)
class Heading(Box):
    """Small capitals, then a hairline to the edge, then perhaps a note in italics."""

    words: Paragraph
    note: Paragraph | None = None
    holds_next = True

    def span(self) -> tuple[float, float]:
        return self.words.span()

    def place(self, width: float, room: float) -> Placed:
        size = self.words.size
        words = self.words.whole(width)
        start, end, height = self.words.span()[1] + size / 2, width, words.height
        note, note_left, note_top = None, 0.0, 0.0
        if self.note:
            wide = self.note.span()[1]
            if start + wide + size <= width:
                note, note_left, end = self.note.whole(wide), width - wide, width - wide - size / 2
                note_top = baseline(size, height) - baseline(self.note.size, note.height)
            else:
                note, note_top = self.note.whole(width), height
                height += note.height

        def paint(x: float, y: float, _: float) -> list[Item]:
            line = [marks.rule(x + start, y + words.height / 2 + size * 0.04, end - start)] if end > start else []
            noted = note.paint(x + note_left, y + note_top, 0) if note else []
            return [*words.paint(x, y, words.height), *line, *noted]

        return self.if_room(Frame(height, paint), room)


@dataclass(eq=False, repr=False)
class Field(Box):
    """A label and a line to write on. A value that is known is printed on the line."""

    setting: Setting
    label: Paragraph | None
    value: Paragraph | None
    label_width: float | None
    height: float

    def _indent(self) -> float:
        return (self.label_width or self.label.span()[1]) + self.label.size / 2 if self.label else 0

    def span(self) -> tuple[float, float]:
        line = self.setting.theme.line
        least, most = self.value.span() if self.value else (0, 0)
        return min(self._indent(), 3 * line) + max(line, least), self._indent() + max(3 * line, most)

    def place(self, width: float, room: float) -> Placed:
        indent = min(self._indent(), width * 0.65)
        label = self.label.whole(indent - self.label.size / 2 + SLACK) if self.label else None
        value = self.value.whole(width - indent) if self.value else None
        height = max([self.height] + [frame.height + 1 for frame in (label, value) if frame])

        def paint(x: float, y: float, _: float) -> list[Item]:
            drawn = label.paint(x, y + height - label.height + 1, 0) if label else []
            if value:
                drawn += value.paint(x + indent, y + height - value.height - 0.5, 0)
            name = "".join(run.text for run in self.label.runs) if self.label else ""
            line = x + indent, y + height - 0.5, width - indent
            return [*drawn, marks.rule(*line) if value else marks.writing_line(*line, name)]

        return self.if_room(Frame(height, paint), room)
