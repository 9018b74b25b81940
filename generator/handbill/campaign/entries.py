"""What a campaign's entries hold once they are read: a rolled sheet, prose, or pages of a PDF."""

from pathlib import PurePath
from typing import TYPE_CHECKING, Any, NamedTuple

from handbill.campaign.keys import BOTH, AnyEntry, PdfEntry, SheetEntry
from handbill.campaign.texts import Text
from handbill.errors import HandbillError, Mistake, Mistakes
from handbill.handout.build import Rolled
from handbill.handout.recipe import Bundle
from handbill.inputs import user_files
from handbill.kit.sheet import GM, PLAYERS, PUBLIC
from handbill.typeset.fonts import Fonts

if TYPE_CHECKING:
    from handbill.export.pdf.foreign.taking import Taken

MOST_PAGES = 2_000


class Pdf(NamedTuple):
    keys: PdfEntry
    taken: "Taken"

    @classmethod
    def read(cls, keys: PdfEntry, fonts: Fonts, for_players: bool) -> "Pdf":
        from handbill.export.pdf.foreign.taking import take

        def chosen(count: int) -> list[int]:
            if (last := max((end or start for start, end in keys.pages), default=0)) > count:
                what = f"{user_files.name_of(keys.pdf[0])} has no page {last}. Choose from 1 to {count}."
                raise HandbillError(Mistake("--pages", what))
            indices = [index for start, end in keys.pages or [(1, None)] for index in range(count)[start - 1 : end]]
            if len(indices) > MOST_PAGES:
                raise ValueError(f"that makes {len(indices):,} pages. Choose {MOST_PAGES:,} or fewer.")
            return indices

        mistakes = Mistakes()
        with mistakes.at("--pdf"):
            if len(keys.pdf) != 1:
                raise ValueError("name one file, and give each of the others an entry of its own.")
            with mistakes.at(user_files.name_of(keys.pdf[0])):
                taken = take(
                    user_files.read(keys.pdf[0], user_files.MOST_BINARY), chosen, fonts, for_players=for_players
                )
        mistakes.stop_if_any()
        return cls(keys, taken)

    def for_the_public(self, fonts: Fonts) -> "Pdf":
        """Pages that were taken for the GM alone may still hold what cannot be seen."""
        from handbill.export.pdf.foreign.taking import take

        again = take(
            bytes(self.taken.file), lambda _: [page.number for page in self.taken.pages], fonts, for_players=True
        )
        return self._replace(
            taken=again._replace(ours=self.taken.ours, rasterised=again.rasterised | self.taken.rasterised)
        )

    def stored(self, bundle: Bundle) -> dict[str, Any]:
        name = bundle.add_extract(user_files.name_of(self.keys.pdf[0]), self.taken.file)
        return {"pdf": [name], "pages": None, **({"for": GM} if self.taken.gm else {})}


class Roll(NamedTuple):
    keys: SheetEntry
    rolled: Rolled
    files: tuple[str, ...] = ()  # the user's own, as they were named

    def stored(self, bundle: Bundle) -> dict[str, Any]:
        return self.rolled.stored(bundle)


class Entry(NamedTuple):
    where: str  # its file and line
    given: dict[str, Any]  # its own keys as they were written, without the sheet's options
    content: Roll | Text | Pdf
    whose: str  # `PLAYERS`, `GM` or `BOTH`
    withheld: str = ""  # what to tell a GM who may have meant the players to have it

    @property
    def shows_a_seed(self) -> bool:
        return isinstance(self.content, Pdf) and self.content.taken.gm

    @property
    def names(self) -> tuple[str, str, str]:
        """What it may be asked for by, best first."""
        if isinstance(content := self.content, Roll):
            own = content.rolled.sheet.name
        else:
            own = content.name if isinstance(content, Text) else PurePath(user_files.name_of(content.keys.pdf[0])).stem
        return self.keys.id or own, own, self.keys.title

    def is_in(self, edition: str) -> bool:
        """The public edition has the players' own handouts too."""
        if edition == PUBLIC:
            return (self.is_in(GM) or self.is_in(PLAYERS)) and not self.shows_a_seed
        return self.whose in (BOTH, edition) and bool(self.keys.copies or edition == GM)

    @property
    def keys(self) -> AnyEntry:
        return self.content.keys


def whose(content: Roll | Text | Pdf, usual: str) -> tuple[str, str]:
    """Whose packs it goes in, given the campaign's own `for`; and if that is not for want of asking, what to say."""
    asked, line = content.keys.for_, 'To share it, add this line to its entry: for = "both"'
    if isinstance(content, Roll):
        rolled, name = content.rolled, content.rolled.sheet.name
        if PLAYERS in rolled.editions and not rolled.sheet.handed_out:
            return asked or GM, f"{name} is for the GM only, until they find it. {line}" * (not asked)
        if PLAYERS in rolled.editions:
            return asked or usual or BOTH, f"{name} is for the GM only. {line}" * (not asked and usual == GM)
        if rolled.why_gm_only or PLAYERS not in rolled.sheet.on_request:
            why = rolled.why_gm_only or "it has no players’ edition"
            return GM, f"{name} is for the GM only: {why}." * (asked != GM)
        files = ", ".join(map(user_files.name_of, content.files)) or name
        return asked or GM, f"{files} is for the GM only. {line}" * (not asked)
    names = ", ".join(map(user_files.name_of, content.keys.text if isinstance(content, Text) else content.keys.pdf))
    if isinstance(content, Pdf) and content.taken.gm:
        remedy = "To share it, name its players’ edition instead."
        return GM, f"{names} is a GM’s copy, with its seed and secrets, so it is for the GM only. {remedy}" * (
            asked != GM
        )
    return asked or usual or GM, f"{names} is for the GM only. {line}" * (not asked and usual in ("", GM))
