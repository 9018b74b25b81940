"""The closed vocabulary of layouts: each tag read into its box. Anything else is refused. See docs/layouts.md."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from xml.etree.ElementTree import Element

from handbill.errors import LayoutError
from handbill.page.items import Role
from handbill.page.svg_reading import colour
from handbill.typeset.box import Box, Setting
from handbill.typeset.figures import Described, Drawing, Figure, Panel
from handbill.typeset.pencil import Checks, Lines
from handbill.typeset.stacks import VALIGN, Fitted, Flow, Grid, Row, Stack
from handbill.typeset.structure import Linked, Tagged
from handbill.typeset.table import Table, TableRow
from handbill.typeset.words import ALIGN, LINE_BREAK, Field, Heading, Paragraph, Run

_STYLED = {
    "b": {"text": "bold", "italic": "bold-italic", "caps": "bold-caps"},
    "i": {"text": "italic", "italic": "text", "bold": "bold-italic", "caps": "italic", "bold-caps": "bold-italic"},
    "caps": {"text": "caps", "italic": "caps", "bold": "bold-caps", "bold-italic": "bold-caps"},
}
_INLINE = {*_STYLED, "br", "folio"}


class Node:
    """An element's attributes, taken one by one so that a misspelt one is noticed."""

    def __init__(self, element: Element, setting: Setting, figures: Sequence[Drawing]) -> None:
        self.element, self.setting, self.theme, self._figures = element, setting, setting.theme, figures
        self.unread = dict(element.attrib)

    def child(self, element: Element) -> "Node":
        return Node(element, self.setting, self._figures)

    def word(self, name: str, default: str = "", among: Collection[str] = ()) -> str:
        value = self.unread.pop(name, default)
        if among and value not in among:
            raise LayoutError(f"<{self.element.tag} {name}='{value}'>: use one of {', '.join(among)}")
        return value

    def number(self, name: str) -> float | None:
        value = self.word(name)
        return float(value) if value else None

    def length(self, name: str, default: float = 0) -> float:
        return float(self.word(name) or default) * self.theme.scale

    def gap(self, name: str, default: float) -> float:
        return self.length(name, default) * self.theme.air

    def counts(self, name: str) -> list[int]:
        return [int(count) for count in self.word(name, "2 1").split()]

    def widths(self, count: int) -> list[str | float]:
        typed = self.word("widths").split() or ["*"] * count
        if len(typed) != count:
            raise LayoutError(f"<{self.element.tag}> has {len(typed)} widths for {count} columns")
        return [width if width == "auto" or width.endswith("*") else float(width) * self.theme.scale for width in typed]

    def drawing(self) -> Described | None:
        key, description = self.word("draw"), " ".join(self.word("alt").split())
        return Described(self._figures[int(key)], description) if key else None

    def boxes(self) -> list[Box]:
        if "".join([self.element.text or "", *(child.tail or "" for child in self.element)]).strip():
            raise LayoutError(f"<{self.element.tag}> holds loose text; put it in a <paragraph>")
        return [_box(self.child(child)) for child in self.element]

    def stack(self) -> Stack:
        return Stack(self.setting, self.boxes(), self.gap("gap", 4), self.length("spread"))

    def paragraph(
        self, font: str = "text", size: str = "body", align: str = "left", fill: str = "black", level: int = 0
    ) -> Paragraph:
        least, fill = self.word("shrink"), self.word("fill", fill)
        return Paragraph(
            self.setting,
            list(self._runs(self.element, self.word("font", font))),
            self.theme.size(self.word("size", size)),
            self.word("align", align, ALIGN),
            self.number("leading") or Paragraph.leading,
            self.theme.size(least) if least else None,
            self.theme.accent if fill == "accent" else colour(fill),
            int(self.word("level", str(level))),
        )

    def words(self, name: str, font: str, size: str, align: str = "left") -> Paragraph | None:
        text = self.word(name)
        return Paragraph(self.setting, [Run(text, font)], self.theme.size(size), align) if text else None

    def _runs(self, element: Element, font: str) -> Iterator[Run]:
        yield Run(_one_line(element.text), font)
        for child in element:
            if child.tag not in _INLINE:
                raise LayoutError(f"<{child.tag}> cannot go inside <{element.tag}>")
            if child.tag in _STYLED:
                yield from self._runs(child, _STYLED[child.tag].get(font, font))
            else:
                yield Run(LINE_BREAK if child.tag == "br" else self.setting.folio, font)
            yield Run(_one_line(child.tail), font)

    def done(self) -> None:
        if self.unread:
            raise LayoutError(f"<{self.element.tag}> has no attribute {', '.join(self.unread)}")


def _one_line(text: str | None) -> str:
    return re.sub(r"[ \t\r\n]+", " ", text or "")


def _row(node: Node) -> Box:
    boxes = node.boxes()
    valign = node.word("valign", "top", VALIGN)
    return Row(node.setting, boxes, node.widths(len(boxes)), node.length("gap", 16), valign, node.length("min"))


def _grid(node: Node) -> Box:
    gaps = node.length("gap", 12), node.gap("row-gap", 6)
    valign, even = node.word("valign", "top", VALIGN), node.word("rows", "own", ("own", "even")) == "even"
    return Grid(node.setting, node.boxes(), node.counts("columns"), node.length("min"), *gaps, valign, even)


def _flow(node: Node) -> Box:
    inside = Stack(node.setting, node.boxes(), node.gap("row-gap", 4))
    return Flow(inside, node.counts("columns"), node.length("min"), node.length("gap", 16))


def _panel(node: Node) -> Box:
    pad = [float(side) * node.theme.scale for side in node.word("pad", "0").split()]
    top, right, bottom, left = (pad * 4)[:4] if len(pad) != 3 else (*pad, pad[1])
    splits = node.word("splits", "yes", ("yes", "no")) == "yes"
    return Panel(node.setting, node.stack(), node.drawing(), (top, right, bottom, left), splits)


def _figure(node: Node) -> Box:
    sizes = node.length("height"), node.length("width") or None, node.length("min")
    return Figure(node.setting, node.drawing(), *sizes, node.word("align", "centre", ALIGN), node.number("ratio"))


def _heading(node: Node) -> Box:
    return Heading(
        node.paragraph("bold-caps", "heading", fill="accent", level=2), node.words("note", "italic", "table")
    )


def _field(node: Node) -> Box:
    label_width = node.length("label-width") or None
    label = node.words("label", "caps", "table", "right" if label_width else "left")
    value = node.words("value", node.word("font", "text"), node.word("size", "body"))
    return Field(node.setting, label, value, label_width, node.length("height", 20))


def _checks(node: Node) -> Box:
    named = {"check": node.theme.check, "tally": node.theme.tally}
    typed = node.word("size", "check")
    size = named.get(typed) or float(typed) * node.theme.scale
    return Checks(
        int(node.word("count", "1")),
        node.word("shape", "box"),
        size,
        node.length("gap") or min(size * 0.18, 4 * node.theme.scale),
        int(node.word("group", "5")),
        int(node.word("across", "0")) or None,
        int(node.word("slices", "6")),
        node.word("align", "left", ALIGN),
    )


def _lines(node: Node) -> Box:
    return Lines(int(node.word("count", "1")), node.theme.line)


def _table(node: Node) -> Box:
    size = node.word("size", "table")
    count = max((len(row) for row in node.element), default=1)
    aligns = node.word("align").split() or ["left"] * count

    def cell(element: Element, font: str, align: str, role: Role) -> Box:
        if element.tag != "td":
            raise LayoutError(f"a table's row holds <td>, not <{element.tag}>")
        return Tagged(_cell(node.child(element), font, size, align), role)

    header, rows = None, []
    for row in node.element:
        if row.tag == "band":
            rows.append(TableRow([Tagged(_cell(node.child(row), "bold-caps", size, "left"), "header cell")], band=True))
        elif row.tag not in ("header", "tr") or len(row) != len(aligns):
            raise LayoutError(f"a table holds <header>, <tr> and <band>, with {len(aligns)} cells to a row")
        elif row.tag == "header":
            header = TableRow(
                [cell(td, "bold-caps", align, "header cell") for td, align in zip(row, aligns, strict=True)]
            )
        else:
            rows.append(TableRow([cell(td, "text", align, "cell") for td, align in zip(row, aligns, strict=True)]))
    measures = node.length("gap", 7), node.gap("pad", 2), node.length("stretch")
    ruled = node.word("rules", "rows", ("rows", "none")) == "rows"
    return Table(node.setting, header, rows, node.widths(count), *measures, node.word("valign", "top", VALIGN), ruled)


def _cell(node: Node, font: str, size: str, align: str) -> Box:
    holds_boxes = any(child.tag not in _INLINE for child in node.element)
    box = node.stack() if holds_boxes else node.paragraph(font, size, align)
    node.done()
    return box


_READERS: dict[str, Callable[[Node], Box]] = {
    "stack": Node.stack,
    "row": _row,
    "grid": _grid,
    "flow": _flow,
    "panel": _panel,
    "table": _table,
    "heading": _heading,
    "paragraph": Node.paragraph,
    "field": _field,
    "checks": _checks,
    "lines": _lines,
    "figure": _figure,
}


def _box(node: Node) -> Box:
    if node.element.tag not in _READERS:
        raise LayoutError(f"there is no box <{node.element.tag}>; use one of {', '.join(_READERS)}")
    box = _READERS[node.element.tag](node)
    grow, give, keep = node.number("grow"), node.length("give") or None, node.word("keep", "", ("", "whole", "next"))
    anchor, link = node.word("anchor"), node.word("link")
    node.word("bare", "", ("", "chart", "omit"))
    node.done()
    box = Linked(box, anchor, link) if anchor or link else box
    return Fitted(node.setting, box, grow, give, keep) if grow is not None or give or keep else box
