"""How a zine is folded and printed, and the sizes of sheet and page that follow from that."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

from handbill.errors import Mistake
from handbill.kit.options import Choice, Flag, Number, SheetOptions
from handbill.typeset.paper import Paper, name_for, read_paper

BOOKLET, NEWSLETTER, MINI, NONE = FOLDS = ("booklet", "newsletter", "mini", "none")
_FAMILIES = (("half-letter", "letter", "tabloid"), ("a5", "a4", "a3"))


@dataclass(frozen=True)
class Folding(SheetOptions):
    fold: Annotated[
        str,
        Choice(
            "A stapled booklet on Letter or A4; a newsletter on 11x17 or A3; eight panels from one sheet; or none.",
            *FOLDS,
        ),
    ] = BOOKLET
    up: Annotated[str, Choice("With --fold none, this many handouts on a sheet, to cut apart.", "1", "2", "4")] = "1"
    duplex: Annotated[
        str | None,
        Choice(
            "The edge that your printer flips on, or manual. A fold is short unless you say.", "short", "long", "manual"
        ),
    ] = None
    signature: Annotated[
        int | None, Number("For sewing: fold it in gatherings of this many pages, such as 16.", 4, 64)
    ] = None
    reverse: Annotated[bool, Flag("With --duplex manual, put the backs in the opposite order.")] = False
    print_shop: Annotated[bool, Flag("Single pages in reading order, for a shop to fold. --bleed implies it.")] = False

    @property
    def stapled(self) -> bool:
        return self.fold in (BOOKLET, NEWSLETTER)

    @property
    def multiple(self) -> int:
        return 4 if self.stapled else 8 if self.fold == MINI else 1

    def gatherings(self, count: int) -> list[slice]:
        """The pages that are folded together. The last may be thinner."""
        size = self.signature or count
        return [slice(start, min(count, start + size)) for start in range(0, count, size)]

    @property
    def edge(self) -> str:
        return self.duplex or ("short" if self.stapled else "")

    def mistakes(self) -> Iterator[Mistake]:
        if self.up != "1" and self.fold != NONE:
            yield Mistake("--up", "that is for handouts to cut apart. Add --fold none.")
        if self.duplex and self.fold == MINI:
            yield Mistake("--duplex", "a mini zine is printed on one side. Drop --duplex.")
        if self.signature and (self.signature % 4 or not self.stapled or self.print_shop):
            remedy = "A folded sheet has four pages, so give 8, 12, 16 or so on."
            yield Mistake(
                "--signature", remedy if self.signature % 4 else "that is for a booklet that you print. Drop it."
            )
        if self.reverse and self.duplex != "manual":
            yield Mistake("--reverse", "it reorders a separate file of backs. Add --duplex manual.")

    def sizes(self, paper: Paper, trimmed: bool = False) -> tuple[Paper, Paper]:
        """The printer's sheet and the zine's page. Any paper of the Letter or the A family stands for its family.

        A shop's pages are `trimmed`, so there any other size is the page's own.
        """
        family = next((names for names in _FAMILIES if paper.name in names), None)
        if (self.fold == NONE and self.up == "1") or (trimmed and not family):
            return paper, paper
        if family and (self.fold == NEWSLETTER or paper.name == family[0]):
            paper = read_paper(family[2 if self.fold == NEWSLETTER else 1])
        short, long = sorted(paper[1:])
        if self.up == "4":
            return Paper(paper.name, short, long), _panel(short / 2, long / 2)
        page = _panel(long / 4, short / 2) if self.fold == MINI else _panel(long / 2, short)
        return Paper(paper.name, long, short), page


def _panel(width: float, height: float) -> Paper:
    name = name_for(width, height)
    named = not name[0].isdigit() and (width < height)
    return read_paper(name) if named else Paper(name, width, height)
