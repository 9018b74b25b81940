"""Parts put in order between a cover, contents and credits, with their page numbers and bookmarks."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from handbill.campaign.parts import Part, Setter
from handbill.export.pdf.sides import Bookmark, Foreign, Side
from handbill.kit.sheet import GM
from handbill.page.items import Page
from handbill.typeset import marks
from handbill.typeset.paper import name_for
from handbill.version import __version__

_NUMBER_SIZE = 8


def paper_of(page: Page | Foreign) -> tuple[float, float]:
    return page.paper if isinstance(page, Foreign) and page.paper else (page.width, page.height)


class Leaf(NamedTuple):
    """One page of the finished pack."""

    page: Page | Foreign
    part: int  # which part it belongs to


class Bound(NamedTuple):
    parts: list[Part]
    leaves: list[Leaf | None]  # `None` is a blank page
    notices: list[str]

    def numbers(self, part: int) -> list[int]:
        return [number for number, leaf in enumerate(self.leaves, 1) if leaf and leaf.part == part]

    def listing(self, usual: str = "") -> Iterator[str]:
        """Each part's pages, and what there is to say about it. Paper other than the `usual` is mentioned."""
        for index in sorted(range(len(self.parts)), key=self.numbers):
            part = self.parts[index]
            papers = dict.fromkeys(name_for(*paper_of(page)) for page in part.pages if usual)
            notes = [f"{part.copies} copies"] * (part.copies > 1) + [f"on {one}" for one in papers if one != usual]
            notes += ["print these by themselves, on both sides"] * (part.two_sided and bool(usual))
            said = "; ".join(filter(None, [*notes, part.remark]))
            yield f"{page_range(self.numbers(index)):>7}  {part.title}" + f" ({said})" * bool(said)
            yield from (f"{'':9}{notice}" for notice in dict.fromkeys(part.notices))


def page_range(numbers: Sequence[int]) -> str:
    """As a print dialog takes it."""
    starts = [n for n in numbers if n - 1 not in numbers]
    ends = [n for n in numbers if n + 1 not in numbers]
    return ", ".join(f"{start}-{end}" if end > start else str(start) for start, end in zip(starts, ends, strict=True))


def _with_spread(bound: Bound, own: list[Leaf], backed: bool) -> None:
    """Put a part's first two pages at the centre, and the rest after them as far as there is room."""
    leaves, title = bound.leaves, bound.parts[own[0].part].title
    before = (len(leaves) + len(own)) // 2 - 1
    early = max(0, before - (len(leaves) - backed))
    at = before - early
    left, right = (leaves[at - 1], leaves[at]) if 0 < at < len(leaves) else (None, None)
    leaves[at:at] = [*own[2 : 2 + early], *own[:2], *own[2 + early :]]
    bound.notices.append(f"{title} takes the centre spread, pages {before + 1}-{before + 2}.")
    if left and right and left.part == right.part:
        bound.notices.append(f"That parts the pages of {bound.parts[left.part].title}. Reorder the entries to mend it.")


def _ordered(parts: list[Part], multiple: int) -> Bound:
    """Blank pages make the count a multiple, and a spread moves to the centre."""
    every = [Leaf(page, at) for at, part in enumerate(parts) for _ in range(part.copies) for page in part.pages]
    spread = [leaf for leaf in every if parts[leaf.part].spread]
    others = [leaf for leaf in every if not parts[leaf.part].spread]
    # The last page is the back cover, unless that would part it from the rest of its own sheet or story.
    backed = len(others) > 1 and (len(parts[others[-1].part].pages) == 1 or isinstance(others[-1].page, Foreign))
    blanks, end = -len(every) % multiple, len(others) - backed
    bound = Bound(parts, [*others[:end], *[None] * blanks, *others[end:]], [])
    if spread:
        _with_spread(bound, spread, backed)
    if blanks:
        added = page_range([number for number, leaf in enumerate(bound.leaves, 1) if not leaf])
        pages = f"{blanks} blank pages were added (pages" if blanks > 1 else "1 blank page was added (page"
        where = "before the back cover" if backed else "at the end"
        bound.notices.append(f"{pages} {added}) {where}, to make {len(bound.leaves)}.")
    return bound


def bind(setter: Setter, body: list[Part], shared: bool = False, multiple: int = 1) -> Bound:
    """With `shared`, it has a cover, contents and credits unless the campaign says otherwise."""
    head, title = setter.campaign.head, setter.campaign.head.title or "Handouts"
    cover, contents, credits = (
        shared if key is None else bool(key) for key in (head.cover, head.contents, head.credits)
    )
    emblem = head.cover if isinstance(head.cover, str) and not setter.campaign.cover else ""
    about: dict[str, object] = {
        "title": title,
        "subtitle": head.subtitle,
        "author": head.author,
        "notice": head.notice,
        "parts": body,
    }
    about |= {"picture": setter.campaign.cover, "emblem": emblem, "gm": setter.edition == GM, "version": __version__}
    framed = setter.press._replace(bound=False)
    front = [setter.set("cover", "Cover", about, framed)._replace(numbered=False)] if cover else []
    back = [setter.set("credits", "Credits", about, framed)._replace(numbered=False)] if credits else []
    if not contents:
        return _ordered([*front, *body, *back], multiple)
    # The contents move the pages that they list, so they are set until their own length holds.
    listing = Part("Contents", [Page(0, 0)])
    while True:
        bound = _ordered([*front, listing, *body, *back], multiple)
        rows = sorted((bound.numbers(at)[0], at, part) for at, part in enumerate(bound.parts) if at > len(front))
        guess, listing = listing, setter.set("contents", "Contents", about | {"rows": rows})
        if len(listing.pages) <= len(guess.pages):
            return _ordered([*front, listing, *body, *back], multiple)


def sides(setter: Setter, bound: Bound) -> list[Side]:
    press, made, seen = setter.press, [], set()
    for number, leaf in enumerate(bound.leaves, 1):
        if leaf is None:
            made.append(Side(press.paper.width, press.paper.height))
            continue
        page, part = leaf.page, bound.parts[leaf.part]
        side = Side.of(page)._replace(bookmarks=() if leaf.part in seen else (Bookmark(part.title),))
        seen.add(leaf.part)
        width, height = setter.panel[1:] if setter.panel else paper_of(page)
        if (width, height) != (page.width, page.height):
            side = Side(width, height, (), side.bookmarks).holding(
                side, (width - page.width) / 2, (height - page.height) / 2
            )
        if press.bound and part.numbered and isinstance(page, Page) and page.can_be_numbered:
            x = (side.width - press.fonts.width(str(number), "bold", _NUMBER_SIZE)) / 2
            y = side.height - max(19, page.margin - 11)
            side = side.marked(marks.text(str(number), x, y, "bold", _NUMBER_SIZE, press.accent))
        made.append(side)
    return made
