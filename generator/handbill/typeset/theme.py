"""The house style's measures. A layout's lengths are points on Letter or A4, and the theme scales them."""

from typing import NamedTuple

from handbill.errors import LayoutError
from handbill.typeset.paper import Paper

SMALLEST_TYPE = 7.0
TYPE_SIZES = {"title": 29, "display": 14, "heading": 12.5, "hook": 12, "body": 10.5, "table": 9.5, "small": 8.5}
HAIR, FINE, MEDIUM, HEAVY = 0.35, 0.6, 1.0, 1.6


class Theme(NamedTuple):
    scale: float
    margin: float
    air: float = 1  # how much of each gap is kept
    accent: str = "black"  # the colour of headings and rules
    type_share: float = 1  # of each type size

    @classmethod
    def on(cls, paper: Paper) -> "Theme":
        short = min(paper.width, paper.height)
        if short < 510:
            return cls(9 / 10.5, 27 if short > 240 else 20)
        return cls(1, 36) if short < 700 else cls(short / 612, 36)

    @property
    def small(self) -> bool:
        return self.scale < 0.9

    @property
    def check(self) -> float:
        """The side of a tick box: 5 mm, or 3.5 mm on small paper."""
        return self.tally if self.small else 14 * self.scale

    @property
    def tally(self) -> float:
        """The side of a tick box in a long run: 3.5 mm."""
        return 10 * max(1, self.scale)

    @property
    def line(self) -> float:
        """From one writing line to the next: 7 mm."""
        return 20 * self.scale

    def size(self, size: str | float) -> float:
        """A type size in points, from its name or its size on Letter."""
        try:
            points = TYPE_SIZES.get(str(size)) or float(size)
        except ValueError:
            raise LayoutError(f"there is no type size '{size}'; use a number or {', '.join(TYPE_SIZES)}") from None
        return max(SMALLEST_TYPE, round(points * self.scale * self.type_share, 2))

    def tighter(self) -> list["Theme"]:
        """What to try, in order, to save a page. Small paper's type is as small as it may be already."""
        scale = self.scale if self.small else self.scale * 10 / 10.5
        return [self._replace(air=0.7), self._replace(scale=scale, air=0.5)]

    def smaller(self, least: float) -> list["Theme"]:
        """Likewise with ever smaller type, down to that share of its size."""
        return [self._replace(air=0.7, type_share=share / 100) for share in range(96, round(least * 100) - 4, -4)]
