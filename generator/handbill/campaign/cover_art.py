"""The user's own art for a cover: a picture, or pages of a PDF."""

from typing import TYPE_CHECKING, NamedTuple

from handbill.campaign.texts import BLEEDS
from handbill.handout.recipe import Bundle
from handbill.inputs import user_files
from handbill.inputs.pictures import Picture, Room, read_picture
from handbill.typeset.fonts import Fonts
from handbill.typeset.paper import Paper

if TYPE_CHECKING:
    from handbill.export.pdf.foreign.taking import Taken


class CoverArt(NamedTuple):
    name: str
    picture: Picture | None = None
    pdf: "Taken | None" = None  # its first page, and its last if it has several

    @classmethod
    def read(cls, file: str, paper: Paper, fills: bool, fonts: Fonts) -> "CoverArt":
        """Raises `ValueError`, with the remedy."""
        name, content = user_files.name_of(file), user_files.current().read(file, user_files.MOST_BINARY)
        if b"%PDF" not in content[:1024]:
            whole = Room(paper.width + BLEEDS, paper.height + BLEEDS, filled=True)
            return cls(
                name, read_picture(name, content, whole if fills else Room(paper.width * 0.85, paper.height * 0.85))
            )
        from handbill.export.pdf.foreign.taking import take

        taken = take(content, lambda count: sorted({0, count - 1}), fonts, for_players=True)
        if taken.gm:
            raise ValueError(f"{name} is a GM’s copy, with its seed and secrets, and every edition has the cover.")
        return cls(name, pdf=taken)

    def stored(self, bundle: Bundle) -> str:
        if self.pdf:
            return bundle.add_extract(self.name, self.pdf.file)
        assert self.picture
        return bundle.add_picture(self.picture)
