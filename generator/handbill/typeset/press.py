"""How a layout is to be set: on what paper, in which fonts and colour, and as what kind of page."""

from pathlib import Path
from typing import NamedTuple

from handbill.typeset.fonts import Fonts
from handbill.typeset.paper import Paper
from handbill.typeset.theme import Theme

_BARE_MARGIN = 3  # room for the outer half of a stroke


class Press(NamedTuple):
    paper: Paper
    fonts: Fonts
    accent: str = "black"
    layouts: Path | None = None  # a folder of the user's own, looked in first
    bare: bool = False  # the chart alone, to place in another program
    opening: Paper | None = None  # a larger page for the first section alone
    folded: bool = False  # whether that is two facing pages
    bound: bool = False  # in a pack, which numbers the pages itself
    alone: bool = True  # with no other sheet's pages, so that it can say "page 1 of 2"
    tiled: bool = False  # to be cut into pages, so that it can be of any size
    language: str = "en"
    bleed: float = 0
    quiet: float = 0  # how far from the edge a print shop wants everything kept
    gutter: float = 0  # more margin at the binding

    @property
    def theme(self) -> Theme:
        theme = Theme.on(self.paper)._replace(accent=self.accent)
        return theme._replace(margin=_BARE_MARGIN if self.bare else max(theme.margin, self.quiet))
