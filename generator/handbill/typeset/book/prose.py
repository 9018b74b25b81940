"""A book's paragraph: justified or ragged, shaped round what is beside it, and never split to leave one line."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from math import fsum
from typing import ClassVar, NamedTuple

from handbill.page.items import Item
from handbill.typeset import marks
from handbill.typeset.book import lines
from handbill.typeset.book.atoms import After, Atom, fitting, unbroken
from handbill.typeset.book.breaking import breaks
from handbill.typeset.box import SLACK, Box, Frame, Placed, Setting
from handbill.typeset.words import baseline

NARROWEST_JUSTIFIED = 13  # ems: narrower lines have too few spaces to share what is left
_UNBROKEN = 9  # ems: a longer word may be broken rather than widen its column
_WORTH_BREAKING_AGAIN = 700  # atoms
_CAP_HEIGHT = 0.65  # ems, in the house's fonts


class Inset(NamedTuple):
    left: float = 0
    right: float = 0


class _Broken(NamedTuple):
    atoms: list[Atom]
    ends: list[int]


@dataclass(eq=False, repr=False)
class Prose(Box):
    LEADING: ClassVar[float] = 1.22

    setting: Setting
    atoms: list[Atom]
    size: float
    step: float  # from one line to the next
    align: str = lines.JUSTIFIED
    insets: Sequence[Inset] = ()  # of its first lines
    hang: float = 0  # of all the others
    level: int = 0  # from 1, if it is a heading
    ruled: bool = False  # whether a hairline runs on from its last word
    initial: Atom | None = None  # a drop capital, beside the lines that are inset
    continued: bool = False
    _broken: dict[tuple[float, frozenset[int]], _Broken] = field(default_factory=dict, init=False)

    def __post_init__(self) -> None:
        self.holds_next = self.level > 0

    def span(self) -> tuple[float, float]:
        least, most = (
            max((fsum(a.width + a.gap for a in some) - some[-1].gap for some in unbroken(self.atoms, ends)), default=0)
            for ends in ((After.SPACE, After.OPENING, After.LINE_END), (After.LINE_END,))
        )
        return min(least + self.size / 3, _UNBROKEN * self.size), most + self.size / 3

    def _inset(self, line: int) -> Inset:
        return self.insets[line] if line < len(self.insets) else Inset(self.hang)

    def _aligned(self, width: float) -> str:
        narrow = self.align == lines.JUSTIFIED and width - self.hang < NARROWEST_JUSTIFIED * self.size
        return "left" if narrow else self.align

    def _lines(self, width: float, banned: frozenset[int] = frozenset()) -> _Broken:
        if (width, banned) not in self._broken:
            widths = [width - fsum(self._inset(line)) for line in range(len(self.insets) + 1)]
            atoms = fitting(self.atoms, min(widths), self.setting.fonts)
            ends = breaks(atoms, widths, self._aligned(width) == lines.JUSTIFIED, banned) if atoms else []
            self._broken[width, banned] = _Broken(atoms, ends)
        return self._broken[width, banned]

    def count_lines(self, width: float) -> int:
        return len(self._lines(width).ends)

    def beside(self, inset: Inset, count: int) -> "Prose":
        """With its first lines made shorter."""
        own = map(self._inset, range(max(count, len(self.insets))))
        more = [Inset(a + inset.left * (at < count), b + inset.right * (at < count)) for at, (a, b) in enumerate(own)]
        return replace(self, insets=more)

    def with_initial(self, font: str, fill: str, depth: int) -> "Prose":
        """Its first letter dropped through so many lines, with any quotation mark before it."""
        first, fonts = self.atoms[0], self.setting.fonts
        cut = next((at + 1 for at, letter in enumerate(first.text[:3]) if letter.isalpha()), 0)
        if not cut or not first.text[cut - 1].isupper():
            return self
        size = round(((depth - 1) * self.step + self.size * _CAP_HEIGHT) / _CAP_HEIGHT, 1)
        initial = first._replace(text=first.text[:cut], look=first.look._replace(font=font, size=size, fill=fill))
        left = first._replace(text=first.text[cut:], width=fonts.width(first.text[cut:], *first.look[:2]))
        wide = fonts.width(initial.text, font, size)
        insets = [Inset(wide + self.size * (0.3 if line else 0.05)) for line in range(depth)]
        return replace(self, atoms=[left, *self.atoms[1:]], initial=initial, insets=insets)

    def _share(self, count: int, room: float) -> int:
        """How many of its lines go in the room. Two stay together at each end, unless nothing else would fit."""
        fit = int(min(count, (room + SLACK) / self.step))
        together = 1 if self.setting.cornered else count if self.level else 2
        if fit < count:
            fit = min(fit, count - together)
        return fit if fit >= min(count, max(together, len(self.insets) * bool(self.initial))) else 0

    def _split(self, width: float, room: float) -> tuple[_Broken, int]:
        """A column should not end on a hyphen, so other breaks are tried."""
        banned = frozenset[int]()
        for _ in range(4 if len(self.atoms) < _WORTH_BREAKING_AGAIN else 0):
            atoms, ends = broken = self._lines(width, banned)
            share = self._share(len(ends), room)
            if not share or atoms[ends[share - 1] - 1].after is not After.HYPHEN:
                return broken, share
            banned |= {ends[share - 1] - 1}
        return self._lines(width), self._share(self.count_lines(width), room)

    def _rest(self, width: float, broken: _Broken, share: int) -> "Prose":
        """Its later lines keep their breaks, so a long paragraph takes no longer than several short ones."""
        start = broken.ends[share - 1]
        rest = replace(self, atoms=broken.atoms[start:], insets=self.insets[share:], initial=None, continued=True)
        rest._broken[width, frozenset()] = _Broken(rest.atoms, [end - start for end in broken.ends[share:]])
        return rest

    def _painted(self, rows: Sequence[Sequence[Atom]], x: float, y: float, width: float) -> list[Item]:
        drawn: list[Item] = []
        y, end = y + baseline(self.size, self.step), math.inf
        if initial := self.initial:
            left = self.insets[0].left - self.size * 0.05 - self.setting.fonts.width(initial.text, *initial.look[:2])
            down = (initial.look.size - self.size) * _CAP_HEIGHT
            drawn.append(marks.text(initial.text, x + left, y + down, *initial.look[:3]))
        for number, row in enumerate(rows):
            afresh = number and self.hang and rows[number - 1][-1].after is After.LINE_END
            left, right = self._inset(number)
            left -= self.hang * bool(afresh)  # a line that was typed apart hangs afresh
            wide = width - left - right
            items, end = lines.painted(row, self.setting.fonts, self._aligned(width), x + left, y, wide)
            drawn += items
            y += self.step
        if self.ruled and (long := x + width - end - self.size / 2) > self.size:
            drawn.append(marks.rule(x + width - long, y - self.step - self.size * 0.25, long))
        return drawn

    def place(self, width: float, room: float) -> Placed:
        broken, share = self._split(width, room)
        height = max(share, len(self.insets) * bool(self.initial)) * self.step
        if (broken.ends and not share) or height > room + SLACK:
            return None, self
        rows = [broken.atoms[start:end] for start, end in pairwise([0, *broken.ends[:share]])]
        inserts = tuple(atom.thing.insert for row in rows for atom in row if atom.thing and atom.thing.insert)
        frame = Frame(height, lambda x, y, _: self._painted(rows, x, y, width), inserts=inserts)
        rest = self._rest(width, broken, share) if share < len(broken.ends) else None
        return frame.tagged("heading" if self.level else "paragraph", self.level, self.continued), rest
