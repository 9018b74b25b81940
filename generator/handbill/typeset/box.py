"""What every box shares: `place(width, room)` gives the frame that fits, and the rest."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import fsum
from typing import NamedTuple

from handbill.page.items import Item, Role, Tag
from handbill.typeset.fonts import Fonts
from handbill.typeset.theme import Theme

SLACK = 0.01  # lengths this close are equal


class DoesNotFit(Exception):
    """Nothing more can be wrapped, tightened or carried over. The text says what was too big."""


def check_room(side: str, needed: float, room: float) -> None:
    if needed > room + SLACK:
        raise DoesNotFit(f"a drawing needs {(needed - room) * 25.4 / 72 + 0.5:.0f} mm more {side}")


class Insert(NamedTuple):
    """What a box calls for, and its page must place: a footnote, or a picture for the whole of the next page."""

    box: "Box"
    whole_page: bool = False


class Frame(NamedTuple):
    """A placed box. It is painted last, at `(x, y, height)`, once it has had its share of the page's spare height."""

    height: float
    paint: Callable[[float, float, float], list[Item]]
    grow: float = 0  # its claim on spare height
    give: float = 0  # the most of it that it can use
    fills: bool = False  # whether it takes the whole height of its row
    inserts: tuple[Insert, ...] = ()

    def tagged(self, role: Role, level: int = 0, continued: bool = False) -> "Frame":
        return self._replace(paint=lambda *where: [Tag(role, tuple(self.paint(*where)), level, continued)])


Placed = tuple[Frame | None, "Box | None"]


@dataclass(eq=False, repr=False)
class Setting:
    """What the boxes of one section are set with."""

    theme: Theme
    fonts: Fonts
    folio: str = ""
    page_room: float = math.inf
    folded: bool = False
    language: str = "en"
    cornered: bool = False  # nothing fitted an empty page, so what would rather stay whole must split


class Box:
    holds_next = False  # a heading must not end a page

    def place(self, width: float, room: float) -> Placed:
        """With no frame, none of the box fits. With no rest, all of it does."""
        raise NotImplementedError

    def span(self) -> tuple[float, float]:
        """The least width that the box can take, and the width that it would like."""
        raise NotImplementedError

    def whole(self, width: float) -> Frame:
        frame, _ = self.place(width, math.inf)
        assert frame is not None
        return frame

    def if_room(self, frame: Frame, room: float) -> Placed:
        return (frame, None) if frame.height <= room + SLACK else (None, self)


def share_height(frames: Sequence[Frame], spare: float) -> list[float]:
    """Each frame's height once the spare is shared by their claims. What one cannot use goes to the others."""
    heights = [frame.height for frame in frames]
    growing = sorted((i for i, f in enumerate(frames) if f.grow), key=lambda i: frames[i].give / frames[i].grow)
    claims = fsum(frames[i].grow for i in growing)
    for i in growing:
        extra = min(frames[i].give, max(0, spare) * frames[i].grow / claims)
        heights[i] += extra
        spare, claims = spare - extra, claims - frames[i].grow
    return heights


def share_width(
    columns: Sequence[str | float], span_of: Callable[[int], tuple[float, float]], width: float
) -> list[float]:
    """Column widths. A column is a length, `auto` for what its contents would like, or a share of the rest: `2*`."""
    spans = [(c, c) if not isinstance(c, str) else span_of(i) for i, c in enumerate(columns)]
    shares = [float(c[:-1] or 1) if isinstance(c, str) and c.endswith("*") else 0 for c in columns]
    # A shared column is owed some width before `auto` ones have their fill, so that one long name cannot starve it.
    owed = width / len(columns)
    least = [low for low, _ in spans]
    wanted = [min(most, max(low, owed)) if share else most for (low, most), share in zip(spans, shares, strict=True)]
    if fsum(wanted) > width + SLACK:
        wanted = _squeezed(least, wanted, width)
        if fsum(least) > width:
            return wanted
    sharing = sorted((i for i, share in enumerate(shares) if share), key=lambda i: -spans[i][0] / shares[i])
    rest, claims = width - fsum(wanted) + fsum(wanted[i] for i in sharing), fsum(shares)
    for i in sharing:
        wanted[i] = max(spans[i][0], rest * shares[i] / claims)
        rest, claims = rest - wanted[i], claims - shares[i]
    return wanted


def _squeezed(least: Sequence[float], wanted: Sequence[float], width: float) -> list[float]:
    """Narrow the widest columns first, each down to its least. Past that, long words will have to break."""
    if fsum(least) > width:
        least, wanted = [0.0] * len(least), least
    low, high = 0.0, width
    for _ in range(30):
        cap = (low + high) / 2
        fits = fsum(max(a, min(b, cap)) for a, b in zip(least, wanted, strict=True)) <= width
        low, high = (cap, high) if fits else (low, cap)
    return [max(a, min(b, low)) for a, b in zip(least, wanted, strict=True)]


def column_count(allowed: Sequence[int], least: float, gap: float, width: float) -> int:
    """The first allowed number of columns that leaves each wide enough, or else the last."""
    return next((n for n in allowed if (width - gap * (n - 1)) / n >= least - SLACK), allowed[-1])
