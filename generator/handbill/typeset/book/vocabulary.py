"""The tags of a book's layouts, each read into its box. See docs/reference/layouts.md."""

from collections.abc import Callable, Iterator

from handbill.errors import LayoutError
from handbill.page import page_numbers
from handbill.page.items import Anchor
from handbill.page.svg_reading import colour
from handbill.typeset import marks
from handbill.typeset.book.atoms import Look, Run, Thing, atoms_of
from handbill.typeset.book.hanging import Beside, Labelled
from handbill.typeset.book.lines import JUSTIFIED
from handbill.typeset.book.prose import Inset, Prose
from handbill.typeset.book.story import Block, Story
from handbill.typeset.box import Box, Insert
from handbill.typeset.figures import drawn
from handbill.typeset.inserts import WholePage
from handbill.typeset.nodes import STYLED, Node, one_line
from handbill.typeset.stacks import Stack
from handbill.typeset.theme import SMALLEST_TYPE
from handbill.typeset.words import ALIGN

_RAISED = {"sup": 0.33, "sub": -0.15}  # ems
_LINED = {"u": "under", "s": "through"}
_MIDDLE = 0.29  # ems above the baseline
_DIGIT = "0123456789"


def _raised(look: Look, rise: float) -> Look:
    return look._replace(size=max(SMALLEST_TYPE, round(look.size * 0.7, 2)), rise=look.size * rise)


def _check(node: Node, look: Look) -> Thing:
    shape, slices, ticked = node.word("shape", "box"), int(node.word("slices", "6")), int(node.word("ticked", "0"))
    size, pad = node.length("size") or node.theme.tally, look.size * 0.09
    return Thing(
        size + 2 * pad,
        lambda x, y, wide: marks.ticked(shape, x + wide / 2, y - look.size * _MIDDLE, size, slices, ticked),
    )


def _blank(node: Node, look: Look) -> Thing:
    return Thing(
        node.length("width", 40), lambda x, y, wide: [marks.writing_line(x + 1, y + 1.5, wide - 2)], fills=True
    )


def _icon(node: Node, look: Look) -> Thing:
    figure, size = node.drawing(), node.length("size") or look.size
    wide = node.length("width") or size
    return Thing(wide, lambda x, y, _: drawn(figure, node.setting, x, y - look.size * _MIDDLE - size / 2, wide, size))


def _mark(node: Node, look: Look) -> Thing:
    names, listed = node.word("anchor").split(), (node.word("heading"), int(node.word("level", "0")), node.word("term"))
    anchors = [Anchor(name, 0, 0) for name in names] + [Anchor("", 0, 0, *listed)] * any(listed)
    return Thing(0, lambda x, y, _: [anchor._replace(x=x, y=y - 1.5 * look.size) for anchor in anchors])


def _slot(node: Node, look: Look) -> Thing:
    """A number in room for so many digits, so that changing it moves nothing."""
    fonts, number = node.setting.fonts, node.element.text or ""
    width = int(node.word("digits")) * max(fonts.width(digit, look.font, look.size) for digit in _DIGIT)
    spare = width - fonts.width(number, look.font, look.size)
    return Thing(width, lambda x, y, _: [marks.text(number, x + spare, y, look.font, look.size, look.fill)])


def _page(node: Node, look: Look) -> Thing:
    anchor, words = node.word("of"), (node.element.text or "#").replace("#", page_numbers.STAND_IN)
    return Thing(
        node.setting.fonts.width(words, look.font, look.size),
        lambda x, y, _: [page_numbers.awaited(anchor, marks.text(words, x, y, look.font, look.size, look.fill))],
    )


def _footnote(node: Node, look: Look) -> Iterator[Run]:
    """One that holds nothing only repeats a number."""
    number, size, indent = node.word("number"), node.theme.size(node.word("size", "small")), node.length("indent", 14)
    if boxes := node.boxes():
        label = _text_of([Run(number, Look("text", size))], node, size, size * Prose.LEADING, "right")
        note = Labelled(label, Stack(node.setting, boxes), indent, size * 0.4, "note")
        yield Run(Thing(0, lambda x, y, _: [], insert=Insert(note)), look)
    yield Run(number, _raised(look._replace(font="text", line="", link=""), _RAISED["sup"]))


_THINGS: dict[str, Callable[[Node, Look], Thing]] = {
    "check": _check,
    "blank": _blank,
    "icon": _icon,
    "mark": _mark,
    "slot": _slot,
    "page": _page,
}


def _inline(node: Node, look: Look) -> Iterator[Run]:
    match tag := node.element.tag:
        case "br":
            yield Run("\n", look)
        case "note":
            yield from _footnote(node, look)
        case "a":
            yield from _runs(node, look._replace(link=node.word("link")))
        case _ if tag in STYLED:
            yield from _runs(node, look._replace(font=STYLED[tag].get(look.font, look.font)))
        case _ if tag in _RAISED:
            yield from _runs(node, _raised(look, _RAISED[tag]))
        case _ if tag in _LINED:
            yield from _runs(node, look._replace(line=_LINED[tag]))
        case _ if tag in _THINGS:
            yield Run(_THINGS[tag](node, look), look)
        case _:
            raise LayoutError(f"<{tag}> cannot go inside <text>")
    node.done()


def _runs(node: Node, look: Look) -> Iterator[Run]:
    yield Run(one_line(node.element.text), look)
    for child in node.element:
        yield from _inline(node.child(child), look)
        yield Run(one_line(child.tail), look)


def _text_of(runs: list[Run], node: Node, size: float, step: float, align: str) -> Prose:
    language = node.setting.language * (align == JUSTIFIED)
    return Prose(node.setting, atoms_of(runs, node.setting.fonts, language), size, step, align)


def _text(node: Node) -> Box:
    size, fill = node.theme.size(node.word("size", "body")), node.word("fill", "black")
    look = Look(node.word("font", "text"), size, node.theme.accent if fill == "accent" else colour(fill))
    step = size * (node.number("leading") or Prose.LEADING)
    prose = _text_of(list(_runs(node, look)), node, size, step, node.word("align", "left", (*ALIGN, JUSTIFIED)))
    indent, prose.hang = node.length("indent"), node.length("hang")
    prose.insets = [Inset(indent)] * bool(indent or prose.hang)
    prose.level, prose.ruled = int(node.word("level", "0")), node.flag("ruled")
    prose.holds_next = prose.level > 0 or node.flag("leads-on")
    depth = int(node.word("initial", "0"))
    return prose.with_initial("caps", node.theme.accent, depth) if depth and prose.atoms else prose


def _item(node: Node) -> Box:
    label, *body = node.boxes()
    return Labelled(
        label, Stack(node.setting, body, node.gap("gap", 0)), node.length("indent", 14), node.length("pad", 3)
    )


def _beside(node: Node) -> Box:
    aside, *boxes = node.boxes()
    left = node.word("side", "left", ("left", "right")) == "left"
    return Beside(node.setting, aside, boxes, node.length("width"), left, node.length("gap", 8))


def _block(node: Node) -> Block:
    if node.element.tag == "break":
        return Block(None)
    if node.element.tag != "block":
        raise LayoutError(f"a <story> holds <block> and <break>, not <{node.element.tag}>")
    spaces, boxes = (node.gap("above", 0), node.gap("below", 0)), node.boxes()
    wishes = [node.flag(name) for name in ("wide", "floats", "whole", "on-grid")]
    node.done()
    return Block(boxes[0] if len(boxes) == 1 else Stack(node.setting, boxes), *spaces, *wishes)


def _story(node: Node) -> Box:
    blocks = [_block(node.child(child)) for child in node.element]
    step = node.theme.size(node.word("size", "body")) * (node.number("leading") or Prose.LEADING)
    return Story(node.setting, blocks, int(node.word("columns", "1")), node.length("gap", 16), step)


READERS: dict[str, Callable[[Node], Box]] = {
    "story": _story,
    "text": _text,
    "item": _item,
    "beside": _beside,
    "whole-page": lambda node: WholePage(node.stack()),
}
