"""A book's outside: its front, its back, and for a printer its spine."""

from typing import NamedTuple

from handbill.campaign.cover_art import CoverArt
from handbill.campaign.parts import Part, Setter
from handbill.export.pdf.sides import Foreign
from handbill.kit.sheet import GM
from handbill.typeset.paper import Paper
from handbill.version import __version__

_MOST_UNMARKED_BLEED = 28  # points on each side, in a PDF that has no TrimBox to say so
_NEARLY_ITS_SHAPE = 1.1


class Covers(NamedTuple):
    front: list[Part]  # each has one, or none
    back: list[Part]
    spine: Foreign | None = None  # from the user's own, if that wraps round


def about_the_book(setter: Setter, body: list[Part]) -> dict[str, object]:
    """What the layouts of a book's own pages are given."""
    head, art = setter.campaign.head, setter.campaign.covers.get("cover")
    said = {key: getattr(head, key) for key in ("subtitle", "author", "notice", "blurb")}
    book = next((part.of_a_book for part in body if part.of_a_book), None)
    return said | {
        "title": head.title or (book.title if book else "Handouts"),
        "subtitle": head.subtitle or (book.subtitle if book else ""),
        "chart": book and book.cover,
        "parts": [one for part in body for one in (part, *part.placed)],
        "picture": art and art.picture,
        "fills": head.cover_fills or not head.cover_title,
        "titled": head.cover_title,
        "emblem": next((one for one in (head.cover, head.back_cover) if isinstance(one, str) and "." not in one), ""),
        "gm": setter.edition == GM,
        "version": __version__,
    }


def _fitted(page: Foreign, paper: Paper) -> tuple[list[Foreign], float]:
    """The page at the paper's size, or if it wraps round, its front, back and spine. Also the bleed that it has."""
    spare, wraps = (page.height - paper.height) / 2, page.width / page.height > 1.6 * paper.width / paper.height
    across = (page.width - paper.width) / 2
    bleeds = -1 < spare < _MOST_UNMARKED_BLEED and (wraps or -1 < across < spare + 2)
    scales = sorted([paper.height / page.height, paper.width / page.width * (1 + wraps)])
    scale = 1 if bleeds else paper.height / page.height if wraps else scales[scales[1] < scales[0] * _NEARLY_ITS_SHAPE]
    one, bleed = page._replace(width=paper.width, height=paper.height, scale=scale), max(0, spare) * bleeds
    if not wraps:
        return [one], bleed
    spine = max(0, page.width * scale - 2 * bleed - 2 * paper.width)
    front, back = (one._replace(off_centre=way * (spine + paper.width) / 2) for way in (1, -1))
    return [front, back, one._replace(width=spine)], bleed


def _of_a_pdf(art: CoverArt, setter: Setter) -> tuple[list[Part], Foreign | None]:
    assert art.pdf
    press, notices = setter.press, list(art.pdf.notices(art.name))
    fitted = [_fitted(page, press.paper) for page in art.pdf.pages]
    pages, bleed = fitted[0] if len(fitted[0][0]) > 1 else ([pages[0] for pages, _ in fitted], fitted[0][1])
    if pages[0].scale != 1:
        notices.append(f"{art.name} is scaled to {pages[0].scale:.0%} to fit {press.paper.name}.")
    if bleed + art.pdf.bleed * pages[0].scale < press.bleed - 1:
        notices.append(
            f"{art.name} has too little bleed, so a white edge may show. Export it with {press.bleed / 72:.3g} in."
        )
    parts = [
        Part(title, [page], notices, numbered=False)
        for title, page in zip(("Cover", "Back cover"), pages, strict=False)
    ]
    return [parts[0], *(part._replace(notices=()) for part in parts[1:])], pages[2] if len(pages) > 2 else None


def covers(setter: Setter, body: list[Part], front: bool, back: bool) -> Covers:
    """`front` and `back` say whether it has each when the campaign does not."""
    head, own, about = setter.campaign.head, setter.campaign.covers, about_the_book(setter, body)
    press = setter.press._replace(bound=False, gutter=0)
    fronts, backs, spine = list[Part](), list[Part](), None
    if (art := own.get("cover")) and art.pdf:
        parts, spine = _of_a_pdf(art, setter)
        fronts, backs = parts[:1], parts[1:] * (head.back_cover is None and not head.blurb)
    elif front if head.cover is None else head.cover:
        fronts = [setter.set("cover", "Cover", about, press)._replace(numbered=False)]
    if (art := own.get("back_cover")) and art.pdf:
        backs = [_of_a_pdf(art, setter)[0][-1]._replace(title="Back cover")]
    elif not backs and ((back or head.blurb) if head.back_cover is None else head.back_cover):
        emblem = head.back_cover if isinstance(head.back_cover, str) and not art else about["emblem"]
        about |= {"picture": art and art.picture, "emblem": emblem}
        backs = [setter.set("back", "Back cover", about, press)._replace(numbered=False)]
    return Covers(fronts, backs, spine)
