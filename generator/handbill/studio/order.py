"""An order for one sheet: its answers, and which edition, page and format."""

from typing import NamedTuple

from handbill.errors import Mistakes
from handbill.handout.printable import DPI, PAGE, PRINTED
from handbill.inputs import user_files
from handbill.kit.options import Choice
from handbill.sheets import catalog
from handbill.studio import forms
from handbill.studio.answers import Answers, part
from handbill.studio.uploads import Upload


class Order(NamedTuple):
    """It is also the key under which its handout is remembered."""

    sheet: str
    answers: Answers
    edition: str | None = None
    fonts: tuple[Upload, ...] = ()  # the open campaign's, each under its path. Never a request's.
    followed_tables: tuple[Upload, ...] = ()  # its map's, likewise

    @classmethod
    def read(cls, sent: object) -> "Order":
        sheet = catalog.find(part(sent, "sheet", ""))
        answers = Answers.read(forms.of_sheet(sheet), part(sent, "values", {}))
        return cls(sheet.name, answers, part(sent, "for", "") or None)

    @property
    def form(self) -> forms.Form:
        return forms.of_sheet(catalog.find(self.sheet))

    def files(self) -> user_files.UserFiles:
        """All that it may read."""
        uploads = (upload for some in self.answers.uploads.values() for upload in some)
        return user_files.UserFiles(held=dict([*self.fonts, *self.followed_tables, *uploads]), closed=True)

    def words(self) -> list[str]:
        return [*self.answers.words(self.form), *(word for font in self.fonts for word in ("--font", font.name))]


class Output(NamedTuple):
    format: str = ""  # else the handout's usual one
    page: int = 1
    dpi: int | None = None

    @classmethod
    def read(cls, sent: object) -> "Output":
        mistakes, found = Mistakes(), {}
        for key, kind in {"format": Choice("", *PRINTED), "page": PAGE, "dpi": DPI}.items():
            with mistakes.at(f"--{key}"):
                if typed := part(sent, key, ""):
                    found[key] = kind.read(typed)
        mistakes.stop_if_any()
        return cls(**found)
