"""What `--tile` asks for: the page to lay out, and the small sheets to print it on."""

import re

from handbill.kit.options import Kind
from handbill.typeset.paper import LONGEST, Paper, local_paper, read_paper

MARGIN, OVERLAP = 30, 18  # of a tile, in points
_UNPRINTED = 68  # of the big page's width or height: its margins, which no tile needs
_SHEETS = re.compile(r"(\d{1,3}) ?[x×] ?(\d{1,3})")
TILE = Kind(
    "Spread the page over small sheets: a paper such as letter, or so many sheets of --paper, such as 2x2.",
    metavar="PAPER|2x2",
)


def _covered(tile: Paper, across: int, down: int) -> Paper:
    width, height = (
        count * (side - 2 * MARGIN - OVERLAP) + OVERLAP + _UNPRINTED - 0.01
        for count, side in ((across, tile.width), (down, tile.height))
    )
    if not 2 <= across * down <= 100 or min(across, down) < 1 or max(width, height) > LONGEST:
        raise ValueError(f"cannot spread it over {across}x{down} sheets. Give 2 to 100, under 100 inches a side.")
    return Paper(f"{across}x{down} sheets of {tile.name}", width, height)


def settled(typed: object, paper: Paper, chosen: bool) -> tuple[Paper, str]:
    """The paper and the tiling, spelt out so that they mean the same anywhere. `chosen`: the user named the paper."""
    if typed in (None, False):
        return paper, ""
    if sheets := _SHEETS.fullmatch(str(typed).strip().lower()):
        return paper, f"{sheets[1]}x{sheets[2]}"
    tile = read_paper(local_paper() if typed in (True, "") else str(typed))
    if typed in (True, "") and paper.width * paper.height < 1.1 * tile.width * tile.height:
        return paper, "2x2"
    return (tile, "2x2") if tile[1:] == paper[1:] or not chosen else (paper, tile.name)


def page_and_tile(tiling: str, paper: Paper) -> tuple[Paper, Paper | None]:
    if sheets := _SHEETS.fullmatch(tiling):
        return _covered(paper, int(sheets[1]), int(sheets[2])), paper
    return paper, read_paper(tiling) if tiling else None
