"""Parts put in order between a cover, contents, index and credits, with every page reference settled."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import count
from typing import NamedTuple

from handbill.campaign import references
from handbill.campaign.covers import Covers, about_the_book, covers
from handbill.campaign.parts import Part, Setter
from handbill.campaign.references import Heading, Place
from handbill.export.pdf.sides import Foreign
from handbill.inputs.prose import targets
from handbill.page.items import Anchor, Page, anchors_on
from handbill.page.page_numbers import with_numbers
from handbill.typeset.book.languages import customs_of
from handbill.typeset.fonts import Fonts
from handbill.typeset.paper import name_for

_FREE_TRIES = 5  # after so many, page references are given a fixed width, so that they cannot move the text


def paper_of(page: Page | Foreign) -> tuple[float, float]:
    return page.paper if isinstance(page, Foreign) and page.paper else (page.width, page.height)


class Leaf(NamedTuple):
    """One page of the finished pack."""

    page: Page | Foreign
    part: int  # which part it belongs to


class Order(NamedTuple):
    shared: bool = False  # whether it has a cover, contents and credits unless the campaign says otherwise
    multiple: int = 1  # that blank pages make its count up to
    covered: bool = True  # whether its covers are among its pages
    blank_end: bool = False


class Bound(NamedTuple):
    parts: list[Part]
    leaves: list[Leaf | None]  # `None` is a blank page
    notices: list[str]
    headings: Mapping[int, list[Heading]] = {}  # by their part

    @property
    def warnings(self) -> list[str]:
        return [warning for part in self.parts if part.references for warning in part.references.missing]

    def numbers(self, part: int) -> list[int]:
        return [number for number, leaf in enumerate(self.leaves, 1) if leaf and leaf.part == part]

    def listing(self, usual: str = "") -> Iterator[str]:
        """Each part's pages, and what there is to say about it. Paper other than the `usual` is mentioned."""
        for index in sorted(range(len(self.parts)), key=self.numbers):
            part = self.parts[index]
            if part.group:
                if not index or self.parts[index - 1].group != part.group:
                    pages = [
                        n for at, one in enumerate(self.parts) if one.group == part.group for n in self.numbers(at)
                    ]
                    yield f"{page_range(pages):>7}  {part.group}"
                continue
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
    if left and right and left.part == right.part and not bound.parts[left.part].references:
        bound.notices.append(f"That parts the pages of {bound.parts[left.part].title}. Reorder the entries to mend it.")


def _ordered(parts: list[Part], order: Order) -> Bound:
    """Blank pages make the count a multiple, and a spread moves to the centre."""
    every = list[Leaf]()
    for at, part in enumerate(parts):
        every += [Leaf(part.filler, at - 1)] if part.filler and every and len(every) % 2 == 0 else []
        every += (Leaf(page, at) for _ in range(part.copies) for page in part.pages)
    spread = [leaf for leaf in every if parts[leaf.part].spread]
    others = [leaf for leaf in every if not parts[leaf.part].spread]
    # The last page is the back cover, unless that would part it from the rest of its own sheet or story.
    backed = len(others) > 1 and (len(parts[others[-1].part].pages) == 1 or isinstance(others[-1].page, Foreign))
    backed = backed and order.covered
    blanks, end = -(len(every) + order.blank_end) % order.multiple + order.blank_end, len(others) - backed
    bound = Bound(parts, [*others[:end], *[None] * blanks, *others[end:]], [])
    if spread:
        _with_spread(bound, spread, backed)
    if blanks:
        added = page_range([number for number, leaf in enumerate(bound.leaves, 1) if not leaf])
        pages = f"{blanks} blank pages were added (pages" if blanks > 1 else "1 blank page was added (page"
        where = "before the back cover" if backed else "at the end"
        bound.notices.append(f"{pages} {added}) {where}, to make {len(bound.leaves)}.")
    return bound


def _anchors(bound: Bound) -> dict[int, list[tuple[int, Anchor]]]:
    """Each part's, with their pages. Of several copies, only the first counts."""
    found, seen = dict[int, list[tuple[int, Anchor]]](), set[int]()
    for number, leaf in enumerate(bound.leaves, 1):
        if leaf and id(leaf.page) not in seen:
            seen.add(id(leaf.page))
            own = anchors_on(leaf.page) if isinstance(leaf.page, Page) else ()
            found.setdefault(leaf.part, []).extend((number, anchor) for anchor in own)
    return found


def _places(bound: Bound, anchors: Mapping[int, list[tuple[int, Anchor]]]) -> dict[str, Place]:
    """The first of each name. A heading comes before an entry that is named alike."""
    places: dict[str, Place] = {}
    for page, anchor in sorted((found for some in anchors.values() for found in some), key=lambda found: found[0]):
        places.setdefault(anchor.name, Place(anchor.name, page * (len(bound.leaves) > 1)))
    for at, part in enumerate(bound.parts):
        for page in bound.numbers(at)[:1]:
            names = (key for name in filter(None, (*part.names, part.title)) for key in targets.of_a_heading("", name))
            places = dict.fromkeys(names, Place(str(page), page)) | places
    return places


def _refreshed(part: Part, places: Mapping[str, Place], digits: int) -> Part:
    if not (part.references and part.again) or part.references.holds_for(places, digits):
        return part
    return part.again(places, digits)._replace(copies=part.copies)


class _List:
    """The contents or the index, which moves the pages that it lists. It never grows shorter, so that ends."""

    def __init__(self, setter: Setter, layout: str, title: str, about: dict[str, object]) -> None:
        self._set, self._about = partial(setter.set, layout, title), about
        self._listed: object = None
        self.parts: list[Part] = []

    def update(self, listed: object, **data: object) -> bool:
        """Whether it had to be set again."""
        if listed == self._listed or not listed:
            return False
        part, self._listed = self._set(self._about | data), listed
        short = len(self.parts[0].pages) - len(part.pages) if self.parts else 0
        self.parts = [part._replace(pages=[*part.pages, *[Page(part.pages[0].width, part.pages[0].height)] * short])]
        return True


def _with_page_numbers(bound: Bound, places: Mapping[str, Place], fonts: Fonts) -> Bound:
    def numbered(leaf: Leaf | None) -> Leaf | None:
        if not (leaf and bound.parts[leaf.part].of_a_book and isinstance(leaf.page, Page)):
            return leaf
        return leaf._replace(page=with_numbers(leaf.page, lambda anchor: places[anchor].page, fonts.width))

    return bound._replace(leaves=list(map(numbered, bound.leaves)))


def bind(setter: Setter, body: list[Part], order: Order) -> Bound:
    head, about, words = setter.campaign.head, about_the_book(setter, body), customs_of(setter.campaign.head.language)
    book = next((part.of_a_book for part in body if part.of_a_book), None)
    usual = not book.is_brief if book else order.shared
    has_contents, has_credits = (usual if key is None else key for key in (head.contents, head.credits))
    has_an_index = head.index and not (book and book.is_brief)
    front, back, _ = (
        covers(setter, body, front=order.shared or bool(book), back=False) if order.covered else Covers([], [])
    )
    framed = setter.press._replace(bound=False)
    credits = [setter.set("credits", "Credits", about, framed)._replace(numbered=False)] if has_credits else []
    contents, index = (
        _List(setter, *named, about) for named in (("contents", words.for_contents), ("index", words.for_index))
    )
    digits = 0
    for tries in count():
        bound = _ordered([*front, *contents.parts, *body, *index.parts, *credits, *back], order)
        anchors, first = _anchors(bound), len(front) + len(contents.parts)
        headings = {at: list(references.outline(some)) for at, some in anchors.items()}
        places, digits = _places(bound, anchors), max(digits, len(str(len(bound.leaves))) * (tries >= _FREE_TRIES))
        was, body = body, [_refreshed(part, places, digits) for part in body]
        changed = [one is not other for one, other in zip(was, body, strict=True)]
        listed = range(first, len(bound.parts) - len(back)) if has_contents else ()
        rows = sorted((bound.numbers(at)[0], at, bound.parts[at]) for at in listed if bound.parts[at].is_listed)
        lines = [(number, part.title, [one[:3] for one in headings.get(at, ())]) for number, at, part in rows]
        terms = references.index(found for some in anchors.values() for found in some) if has_an_index else []
        changed += [contents.update(lines, rows=rows, headings=headings), index.update(terms, letters=terms)]
        if not any(changed):
            break
    return _with_page_numbers(bound._replace(headings=headings), places, setter.press.fonts)
