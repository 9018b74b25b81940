"""What each print-on-demand shop asks of its files. See docs/recipes/publishing.md for where the figures come from."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, NamedTuple

from handbill.errors import Mistake
from handbill.export.pdf.inks import Inks, check_profile
from handbill.handout.print_options import Length
from handbill.inputs import user_files
from handbill.kit.options import Choice, Flag, Kind, SheetOptions

INCH = 72
BLEED = INCH / 8
STAPLED, GLUED = "stapled", "perfect"
_PAGES_TO_THE_INCH = 444


class Printer(NamedTuple):
    name: str
    quiet: float  # inches from every edge that text keeps clear of
    gutters: tuple[tuple[int, float], ...]  # the inches more at the binding, from so many pages
    ink_limit: int
    most_stapled: int
    fewest_glued: int
    cover_on_the_spine: float | None = None  # inches, if the printer publishes how its spines are worked out
    bleeds_at_the_binding: bool = True
    needs_a_blank_end: bool = False

    @property
    def margin(self) -> float:
        """A letter or a stroke may overhang its line by a point."""
        return self.quiet * INCH + 1

    def binding_for(self, pages: int) -> str:
        return STAPLED if pages <= self.most_stapled else GLUED

    def gutter_for(self, pages: int) -> float:
        return INCH * max(inches for fewest, inches in self.gutters if pages >= fewest)

    def spine_for(self, pages: int) -> float:
        return INCH * (pages / _PAGES_TO_THE_INCH + (self.cover_on_the_spine or 0.02))


PRINTERS = {
    "lulu": Printer("Lulu", 0.5, ((0, 0.2), (151, 0.5), (401, 0.625), (601, 0.75)), 240, 48, 32, 0.06),
    "drivethru": Printer("DriveThruRPG", 0.5, ((0, 0.125), (151, 0.375)), 240, 0, 18, None, False, True),
    "mixam": Printer("Mixam", 0.3, ((0, 0.125), (49, 0.25), (151, 0.5)), 240, 48, 32),
}


class _Profile(Kind):
    metavar = "FILE"

    def show(self, value: bytes) -> str:
        return ""

    def read(self, value: object) -> bytes:
        check_profile(content := user_files.current().read(str(value), user_files.MOST_BINARY))
        return content


@dataclass(frozen=True)
class Publishing(SheetOptions):
    printer: Annotated[str | None, Choice("Make the interior and the cover that this shop asks for.", *PRINTERS)] = None
    binding: Annotated[str | None, Choice("With --printer. [default: by the pages]", STAPLED, GLUED)] = None
    spine: Annotated[float, Length("With --printer, the spine’s width as the shop gives it.", 216, "5mm|0.2in")] = 0
    grey: Annotated[bool, Flag("With --printer, an interior in black ink alone.")] = False
    profile: Annotated[bytes, _Profile("With --printer, the shop’s CMYK profile, for colours.")] = b""
    previews: Annotated[bool, Flag("Also write the cover and some spreads as PNGs, for a shop’s page.")] = False

    def mistakes(self) -> Iterator[Mistake]:
        for name in ("binding", "spine", "grey", "profile"):
            if getattr(self, name) and not self.printer:
                yield Mistake(f"--{name}", f"that is for a printer’s files. Add --printer {'|'.join(PRINTERS)}.")
        if self.spine and self.binding == STAPLED:
            yield Mistake("--spine", "a stapled book has none. Drop it, or give --binding perfect.")

    def inks(self, is_inside: bool) -> Inks:
        return Inks(PRINTERS[str(self.printer)].ink_limit, self.grey and is_inside, self.profile)
