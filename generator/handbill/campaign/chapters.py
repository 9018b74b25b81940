"""A book's chapters, each laid out by itself, so that they can be shared among the cores."""

from collections.abc import Mapping

from handbill.handout.edition import Handout
from handbill.kit.book import Book, Chapter, Named
from handbill.kit.cores import shared_out
from handbill.kit.sheet import PLAYERS
from handbill.layout.mentions import Mentions
from handbill.layout.rendering import Chart, Laid, lay_out
from handbill.page.items import Anchor
from handbill.typeset.press import Press

_Job = tuple[Chapter, Mapping[str, object], Mapping[str, Named], Press]


def _given(chapter: Chapter) -> dict[str, object]:
    return {"data": chapter.data, "title": chapter.title, "credit": chapter.credit}


def _laid(job: _Job) -> Laid:
    chapter, edition, names, press = job
    laid = lay_out(chapter.layout, {**edition, **_given(chapter)}, press, Mentions(names, chapter.anchor))
    term = next((one.term for one in names.values() if one.anchor == chapter.anchor), "")
    first = laid.pages[0]._replace(items=(Anchor(chapter.anchor, 0, 0, level=1, term=term), *laid.pages[0].items))
    return laid._replace(pages=[first if chapter.anchor else laid.pages[0], *laid.pages[1:]])


def laid_out(book: Book, handout: Handout, press: Press) -> list[Laid]:
    """Its filler comes last. What is not listed is a thing to hand over, and so has no page references."""
    edition = handout.layout()[1]
    jobs = [(one, edition, book.names if one.is_listed else {}, press) for one in (*book.chapters, book.filler)]
    return shared_out(_laid, jobs, book.title)


def cover_of(book: Book) -> Chart:
    return Chart(book.cover.layout, _given(book.cover) | {"edition": PLAYERS, "seed": None, "public": False}, True)
