"""Pictures of a book for a shop's page: its cover, and a few of its spreads."""

from collections.abc import Sequence

from handbill.errors import HandbillError, Mistake
from handbill.export.pdf.about import About
from handbill.export.pdf.sides import Side
from handbill.export.pdf.writing import pdf
from handbill.kit.sheet import GM
from handbill.page.items import Path, Style
from handbill.page.matrix import Box
from handbill.typeset.fonts import Fonts

_SPREADS, _HEIGHT = 4, 1400  # pixels


def check_edition(edition: str | None) -> None:
    if edition == GM:
        raise HandbillError(Mistake("--previews", "the GM’s pages show the seed. Give --for public, or --for players."))


def _spread(left: Side, right: Side) -> Side:
    side = Side(left.width + right.width, max(left.height, right.height))
    for page, x in ((left, 0), (right, left.width)):
        side = side.holding(page.clipped(Box(0, 0, page.width, page.height)), x, 0)
    return side.marked(Path(f"M{left.width} 0V{side.height}", Style("none", "#bbbbbb", 0.5)))


def previews(name: str, pages: Sequence[Side], fonts: Fonts) -> dict[str, bytes]:
    """The spreads are taken evenly from all but the last, which gives away the end."""
    from handbill.export.png import png

    pairs = [
        (left, right) for left, right in zip(pages[1::2], pages[2::2], strict=False) if left.placed and right.placed
    ]
    pairs = pairs[:-1] if len(pairs) > _SPREADS else pairs
    chosen = sorted({at * len(pairs) // _SPREADS for at in range(_SPREADS)}) if pairs else []
    shown = {"cover": pages[0]._replace(bookmarks=())} | {
        f"spread-{n}": _spread(*pairs[at]) for n, at in enumerate(chosen, 1)
    }
    made = pdf(list(shown.values()), fonts, About("Previews", linked=False))
    return {
        f"{name}-preview-{key}": png(made, at, _HEIGHT * 72 / side.height)
        for at, (key, side) in enumerate(shown.items())
    }
