"""What a GM can change about the map."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

from handbill.errors import Mistake
from handbill.kit.options import Choice, Flag, Number
from handbill.world.options import CHANGES, LandOptions


@dataclass(frozen=True)
class Options(LandOptions):
    log: Annotated[bool, Flag("Add the log of every roll to the GM’s edition.")] = False
    style: Annotated[
        str, Choice("Ink for printers, colour for screens.", "ink", "colour", spellings={"color": "colour"})
    ] = "ink"
    bare: Annotated[bool, Flag("The map alone, with no frame or margin, as large as fits --paper.")] = False
    px_per_cell: Annotated[int | None, Number("A bare PNG for a virtual tabletop, in whole cells.", 20, 400)] = None
    browse: Annotated[int | None, Number("Print this many small maps with their seeds, to choose from.", 1, 48)] = None

    def for_gm_only(self) -> str:
        return "--browse prints seeds, which give away every secret" if self.browse else ""

    def mistakes(self) -> Iterator[Mistake]:
        yield from super().mistakes()
        if self.browse:
            for name in ("bare", "px_per_cell", *CHANGES, "log"):
                if getattr(self, name):
                    yield Mistake("--browse", f"it cannot go with --{name.replace('_', '-')}. Choose a seed first.")
        if self.log and (self.bare or self.px_per_cell):
            yield Mistake("--log", "a bare map has no pages for it. Drop one or the other.")
