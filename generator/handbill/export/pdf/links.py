"""A PDF's links and bookmarks."""

from collections.abc import Sequence
from urllib.parse import quote

from handbill.export.pdf.document import Document, Object, dictionary, string
from handbill.export.pdf.marking import LinkAt
from handbill.export.pdf.sides import Side
from handbill.page.items import Page, anchors_on
from handbill.page.matrix import UNMOVED, Matrix


class Links:
    """A link goes to the first anchor of its name. One whose anchor is not in the file is left out."""

    def __init__(self, document: Document, sides: Sequence[Side]) -> None:
        self._document, self._matrix = document, UNMOVED
        self._bookmarks: dict[int, list[tuple[str, str, int]]] = {}
        pages = {id(one.page): one.page for side in sides for one in side.placed if isinstance(one.page, Page)}
        self._anchors = {key: anchors_on(page) for key, page in pages.items()}
        self._unplaced = {anchor.name for anchors in self._anchors.values() for anchor in anchors}
        self._destinations = {str(number): f"page{number}" for number in range(1, len(sides) + 1)}
        self._destinations |= {name: f"anchor {name}" for name in self._unplaced}

    def start_side(self, side: Side, number: int) -> None:
        self._document.add_destination(f"page{number}")
        for index, (part, title, depth, y) in enumerate(side.bookmarks):
            top = side.height - (side.trim.top if side.trim else 0)
            self._document.add_destination(name := f"bookmark {number} {index}", () if y is None else (0, top - y))
            self._bookmarks.setdefault(part, []).append((title, name, depth))

    def finish(self) -> None:
        for bookmark in (bookmark for some in self._bookmarks.values() for bookmark in some):
            self._document.add_bookmark(*bookmark)

    def start_page(self, page: Page, matrix: Matrix) -> None:
        self._matrix = matrix
        for anchor in self._anchors[id(page)]:
            if anchor.name in self._unplaced:
                self._unplaced.remove(anchor.name)
                place = matrix.point(anchor.x, anchor.y)
                self._document.add_destination(self._destinations[anchor.name], place)

    def annotation(self, found: LinkAt) -> dict[str, Object] | None:
        """Its entries, for a link on the page that was last started."""
        link, words = found
        if link.is_to_the_web:
            leads = {"A": dictionary(S="/URI", URI=string(quote(link.target, safe="%/:?#[]@!$&'()*+,;=")))}
        elif link.target in self._destinations:
            leads = {"Dest": self._document.destination(self._destinations[link.target])}
        else:
            return None
        place = "[{:.2f} {:.2f} {:.2f} {:.2f}]".format(*self._matrix.box_round(link.box.corners))
        said = string(words or (f"Page {link.target}" if link.target.isdecimal() else "Link"))
        return {"Subtype": "/Link", "Rect": place, "Border": "[0 0 0]", "Contents": said, **leads}
