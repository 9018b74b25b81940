"""A side of paper, and the pages that are placed on it. Lengths are points from the top left corner."""

from typing import NamedTuple

from handbill.page.items import Item, Page


class Foreign(NamedTuple):
    """A page of someone else's PDF, with the size that it is to have."""

    file: bytes
    number: int  # from 0
    width: float
    height: float
    scale: float = 1
    paper: tuple[float, float] | None = None  # what it is centred on, once it has been scaled


class Placed(NamedTuple):
    page: Page | Foreign
    x: float = 0
    y: float = 0
    turned: bool = False  # upside down, in the same place


class Side(NamedTuple):
    width: float
    height: float
    placed: tuple[Placed, ...] = ()
    bookmark: str = ""
    bleed: float = 0
    border: float = 0  # from the paper's edge to the trim: the bleed, and room for any crop marks

    @classmethod
    def of(cls, page: Page | Foreign, bookmark: str = "") -> "Side":
        return cls(page.width, page.height, (Placed(page),), bookmark)

    def holding(self, other: "Side", x: float, y: float) -> "Side":
        moved = (placed._replace(x=placed.x + x, y=placed.y + y) for placed in other.placed)
        return self._replace(placed=(*self.placed, *moved))

    def marked(self, *marks: Item) -> "Side":
        return self.holding(Side.of(Page(self.width, self.height, marks)), 0, 0)

    def upside_down(self) -> "Side":
        turned = (
            Placed(page, self.width - x - page.width, self.height - y - page.height, not turned)
            for page, x, y, turned in self.placed
        )
        return self._replace(placed=tuple(turned))
