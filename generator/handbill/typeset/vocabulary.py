"""The closed vocabulary of layouts: each tag read into its box. See docs/reference/layouts.md."""

from collections.abc import Callable
from typing import get_args
from xml.etree.ElementTree import Element

from handbill.errors import LayoutError
from handbill.page.items import Role
from handbill.typeset.box import Box
from handbill.typeset.figures import Figure, Panel
from handbill.typeset.nodes import INLINE, Node
from handbill.typeset.pencil import Checks, Lines
from handbill.typeset.stacks import VALIGN, Fitted, Flow, Grid, Row, Stack
from handbill.typeset.structure import Linked, Tagged
from handbill.typeset.table import Table, TableRow
from handbill.typeset.words import ALIGN, Field, Heading

_ROLES: dict[str, Role] = {role: role for role in get_args(Role)}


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
    splits = node.word("splits", "yes", ("yes", "no", "freely"))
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
    holds_boxes = any(child.tag not in INLINE for child in node.element)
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


def _reader(tag: str) -> Callable[[Node], Box]:
    if tag in _READERS:
        return _READERS[tag]
    from handbill.typeset.book.vocabulary import READERS

    if tag not in READERS:
        raise LayoutError(f"there is no box <{tag}>; use one of {', '.join(_READERS | READERS)}")
    return READERS[tag]


def read_box(node: Node) -> Box:
    box = _reader(node.element.tag)(node)
    grow, give, keep = node.number("grow"), node.length("give") or None, node.word("keep", "", ("", "whole", "next"))
    marks, tall = [node.word(name) for name in ("anchor", "link", "term")], node.length("tall")
    role = node.word("role", "", ("", *_ROLES))
    node.word("bare", "", ("", "chart", "omit"))
    node.done()
    box = Linked(box, *marks) if any(marks) else box
    box = Tagged(box, _ROLES[role]) if role else box
    return Fitted(node.setting, box, grow, give, keep, tall) if grow is not None or give or keep or tall else box
