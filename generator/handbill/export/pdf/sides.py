"""A side of paper, and the pages that are placed on it. Lengths are points from the top left corner."""

from typing import NamedTuple

from handbill.page.items import Item, Page
from handbill.page.matrix import Box


class Foreign(NamedTuple):
    """A page of someone else's PDF, with the size that it is to have. What lies round that is its bleed."""

    file: bytes
    number: int  # from 0
    width: float
    height: float
    scale: float = 1
    paper: tuple[float, float] | None = None  # what it is centred on, once it has been scaled
    off_centre: float = 0  # how far right of the page's middle this part of it lies


class Placed(NamedTuple):
    page: Page | Foreign
    x: float = 0
    y: float = 0
    turned: bool = False  # upside down, in the same place
    folio: int = 0  # where it comes in reading order, if that is not the file's order
    clip: Box | None = None  # in its own coordinates


class Bookmark(NamedTuple):
    part: int  # those of one part stay together, even if another's pages come among its own
    title: str
    depth: int = 0
    y: float | None = None  # how far down its page it leads


class Side(NamedTuple):
    width: float
    height: float
    placed: tuple[Placed, ...] = ()
    bookmarks: tuple[Bookmark, ...] = ()
    bleed: float = 0
    trim: Box | None = None  # where a print shop cuts it

    @classmethod
    def of(cls, page: Page | Foreign) -> "Side":
        return cls(page.width, page.height, (Placed(page),))

    def holding(self, other: "Side", x: float, y: float) -> "Side":
        moved = (placed._replace(x=placed.x + x, y=placed.y + y) for placed in other.placed)
        return self._replace(placed=(*self.placed, *moved))

    def moved(self, across: float) -> "Side":
        return self._replace(placed=()).holding(self, across, 0)

    def clipped(self, box: Box) -> "Side":
        """Nothing that is on it now is drawn outside the box."""
        within = (
            one._replace(clip=Box(box.left - one.x, box.top - one.y, box.right - one.x, box.bottom - one.y))
            for one in self.placed
        )
        return self._replace(placed=tuple(within))

    def marked(self, *marks: Item) -> "Side":
        return self.holding(Side.of(Page(self.width, self.height, marks)), 0, 0)

    def upside_down(self) -> "Side":
        turned = (
            one._replace(
                x=self.width - one.x - one.page.width, y=self.height - one.y - one.page.height, turned=not one.turned
            )
            for one in self.placed
        )
        return self._replace(placed=tuple(turned))
