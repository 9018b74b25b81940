"""The table: columns sized to their contents, and a header that repeats after each break."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from math import fsum
from typing import NamedTuple

from handbill.page.items import Item, Role
from handbill.typeset import marks
from handbill.typeset.box import Box, Frame, Placed, Setting, share_width
from handbill.typeset.stacks import Row, stacked
from handbill.typeset.theme import FINE, HAIR

_WORTH_STARTING = 50  # points of room, for the first part of a row


class TableRow(NamedTuple):
    cells: Sequence[Box]
    band: bool = False  # one cell across the table, which heads the rows below it


@dataclass(eq=False, repr=False)
class Table(Box):
    setting: Setting
    header: TableRow | None
    rows: Sequence[TableRow]
    columns: Sequence[str | float]
    gap: float
    pad: float
    stretch: float  # how much taller a row may grow
    valign: str = "top"
    ruled: bool = True
    continued: bool = False
    _spans: dict[int, tuple[float, float]] = field(default_factory=dict)  # kept by the rest, so columns stay put

    def _span_of(self, column: int) -> tuple[float, float]:
        if column not in self._spans:
            rows = [row for row in (self.header, *self.rows) if row and not row.band]
            spans = [row.cells[column].span() for row in rows] or [(0, 0)]
            self._spans[column] = max(least for least, _ in spans), max(most for _, most in spans)
        return self._spans[column]

    def span(self) -> tuple[float, float]:
        spans = [self._span_of(i) if isinstance(c, str) else (c, c) for i, c in enumerate(self.columns)]
        gaps = self.gap * (len(spans) - 1)
        return fsum(least for least, _ in spans) + gaps, fsum(most for _, most in spans) + gaps

    def _padded(self, cells: Frame, width: float, weight: float, stretch: float, role: Role = "row") -> Frame:
        def paint(x: float, y: float, height: float) -> list[Item]:
            line = [marks.rule(x, y + height, width, weight)] if self.ruled else []
            return [*cells.tagged(role).paint(x, y + (height - cells.height) / 2, cells.height), *line]

        return Frame(cells.height + 2 * self.pad, paint, 1 if stretch else 0, stretch, inserts=cells.inserts)

    def _is_tall(self, line: Row, width: float) -> bool:
        return line.whole(width).height > max(self.setting.page_room / 2, 4 * _WORTH_STARTING)

    def place(self, width: float, room: float) -> Placed:
        widths = share_width(self.columns, self._span_of, width - self.gap * (len(self.columns) - 1))
        head = []
        if self.header:
            cells = Row(self.setting, self.header.cells, widths, self.gap, "bottom").whole(width)
            cells = cells._replace(inserts=()) if self.continued else cells
            head.append(self._padded(cells, width, FINE, 0, "furniture" if self.continued else "row"))
            room -= head[0].height
        frames: list[Frame] = []
        left: list[TableRow] = []
        for index, row in enumerate(self.rows):
            line = Row(self.setting, row.cells, [width] if row.band else widths, self.gap, self.valign)
            frame, rest = line.place(width, room - 2 * self.pad)
            # A very tall row starts where it stands, rather than leave most of a page bare.
            parts = rest is not None and room > _WORTH_STARTING and self._is_tall(line, width)
            if parts:
                cornered = replace(line, setting=replace(self.setting, cornered=True))
                frame, rest = cornered.place(width, room - 2 * self.pad)
            if frame is None or (rest and frames and not parts):
                while index and self.rows[index - 1].band and not self.setting.cornered:
                    index -= 1
                frames, left = frames[:index], list(self.rows[index:])
                break
            frames.append(self._padded(frame, width, FINE if row.band else HAIR, self.stretch))
            room -= frames[-1].height
            if isinstance(rest, Row):
                left = [row._replace(cells=rest.boxes), *self.rows[index + 1 :]]
                break
        if (left and not frames) or (not self.rows and room < 0):
            return None, self
        table = stacked(head + frames, 0).tagged("table", continued=self.continued)
        return table._replace(grow=min(1, table.grow)), replace(self, rows=left, continued=True) if left else None
