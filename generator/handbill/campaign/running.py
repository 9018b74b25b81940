"""A bound book's pages as sides of paper, each moved from its binding, with its number, running head and bookmarks."""

from collections.abc import Iterator

from handbill.campaign.binding import Bound, paper_of
from handbill.campaign.parts import Part, Setter
from handbill.campaign.references import Heading
from handbill.export.pdf.sides import Bookmark, Side
from handbill.kit.sheet import GM
from handbill.page.items import Item, Page
from handbill.typeset import marks
from handbill.typeset.press import Press

GMS_COPY = "GM’s copy"
_SIZE = 8
_LONGEST_HEAD = 500  # letters: more than any page has room for
_DEEPEST_BOOKMARK = 3


def _shortened(words: str, press: Press, room: float) -> str:
    words = words[:_LONGEST_HEAD]
    while press.fonts.width(words, "caps", _SIZE) > room and len(words) > 2:
        words = (words.rpartition(" ")[0] or words[:-2]).rstrip(" ,:;") + "…"
    return words


def _head(words: str, page: Page, press: Press, left: float, right: float) -> Iterator[Item]:
    words = _shortened(words, press, (right - left) * 0.8)
    rule = (right - left - press.fonts.width(words, "caps", _SIZE)) / 2 - _SIZE
    yield marks.text(words, left + rule + _SIZE, page.head, "caps", _SIZE, press.accent)
    yield from (marks.rule(x, page.head - _SIZE * 0.27, rule) for x in (left, right - rule))


def _bookmarks(at: int, parts: list[Part], is_first: bool, headings: list[Heading]) -> tuple[Bookmark, ...]:
    part = parts[at]
    own = (Bookmark(at, one.words, one.depth, one.y) for one in headings if one.depth <= _DEEPEST_BOOKMARK)
    opens = part.group and not (at and parts[at - 1].group == part.group)
    first = [*[Bookmark(at, part.group)] * bool(opens), Bookmark(at, part.title, int(bool(part.group)))]
    return (*first * is_first, *own)


def sides(setter: Setter, bound: Bound, foot: str = "") -> list[Side]:
    """`foot` is said on every page that has a number, or would have. A sheet has its own, but prose has none."""
    press, made, chapters, facing = setter.press, [], dict[int, str](), setter.facing and len(bound.leaves) > 1
    headings: dict[int, list[Heading]] = {}
    for heading in (heading for some in bound.headings.values() for heading in some):
        headings.setdefault(heading.page, []).append(heading)
    for number, leaf in enumerate(bound.leaves, 1):
        if leaf is None:
            made.append(Side(press.paper.width, press.paper.height))
            continue
        page, part, is_left = leaf.page, bound.parts[leaf.part], number % 2 == 0
        width, height = setter.panel[1:] if setter.panel else paper_of(page)
        shift = page.gutter / 2 * (-1 if is_left else 1) if facing and isinstance(page, Page) else 0
        side = Side(
            width, height, (), _bookmarks(leaf.part, bound.parts, leaf.part not in chapters, headings.get(number, []))
        )
        side = side.holding(Side.of(page), (width - page.width) / 2 + shift, (height - page.height) / 2)
        tops = [heading for heading in headings.get(number, ()) if not heading.depth]
        chapter = tops[0].words if tops and tops[0].y < height / 4 else chapters.get(leaf.part, part.title)
        chapters[leaf.part] = tops[-1].words if tops else chapter
        if isinstance(page, Page) and part.numbered and page.can_be_numbered:
            left, right = (x + shift for x in (page.margin + page.gutter / 2, width - page.margin - page.gutter / 2))
            y, drawn = height - max(19, press.theme.margin - 11, press.quiet + 2.5), list[Item]()
            if page.head:
                drawn += _head((facing and is_left and setter.campaign.head.title) or chapter, page, press, left, right)
            spare = right - left - press.fonts.width(str(number), "bold", _SIZE)
            if press.bound and (len(bound.leaves) > 1 or not setter.alone):
                x = left + spare * ((not is_left) if facing else 0.5)
                drawn.append(marks.text(str(number), x, y, "bold", _SIZE, press.accent))
            if said := foot or GMS_COPY * (setter.edition == GM and part.references is not None):
                spare = right - left - press.fonts.width(said, "italic", _SIZE)
                x = left + spare * (0.5 if facing or not press.bound or setter.alone else 1)
                drawn.append(marks.text(said, x, y, "italic", _SIZE))
            side = side.marked(*drawn) if drawn else side
        made.append(side)
    return made
