"""A worker's jobs on a drafted pack. Each sees only the files that the draft holds."""

from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from handbill.campaign import reading
from handbill.campaign.entries import Roll
from handbill.campaign.packs import packs
from handbill.campaign.printout import Printout
from handbill.campaign.zines import zine
from handbill.errors import HandbillError, Mistake, Mistakes
from handbill.handout import build
from handbill.handout.recipe import Bundle
from handbill.inputs import toml_file, user_files
from handbill.kit.sheet import PLAYERS
from handbill.studio import forms
from handbill.studio.answers import Answers, part
from handbill.studio.drafts import Draft
from handbill.studio.sheet_jobs import File
from handbill.studio.uploads import Upload

_PICTURE = 620  # pixels, on the longer side


class Binding(NamedTuple):
    """Which of a pack's printouts is wanted."""

    booklet: bool
    edition: str
    answers: Answers

    @classmethod
    def read(cls, sent: object) -> "Binding":
        booklet, mistakes = part(sent, "booklet", False), Mistakes()
        with mistakes.at("--for"):
            edition = build.EDITION.read(part(sent, "for", PLAYERS))
        mistakes.stop_if_any()
        return cls(booklet, edition, Answers.read(forms.BOOKLET if booklet else forms.PACK, part(sent, "values", {})))

    @property
    def form(self) -> forms.Form:
        return forms.BOOKLET if self.booklet else forms.PACK

    def words(self, file: Path) -> list[str]:
        named = f"./{file}" if str(file).startswith("-") else str(file)
        return ["zine" if self.booklet else "build", named, "--for", self.edition, *self.answers.words(self.form)]


@lru_cache(maxsize=1)
def _campaign(draft: Draft) -> reading.Campaign:
    held = dict((*draft.held, *draft.uploads))
    with user_files.using(user_files.UserFiles(Path(), held, closed=True)):
        return reading.from_toml(toml_file.parse(draft.name, draft.content))


@lru_cache(maxsize=3)
def _printout(draft: Draft, binding: Binding) -> Printout:
    settings = binding.answers.settings(binding.form)
    if binding.booklet:
        return zine(_campaign(draft), binding.edition, settings)
    return packs(_campaign(draft), binding.edition, settings.pop("share", False), settings)


def _sizes(pdf: bytes) -> list[tuple[float, float]]:
    import pypdfium2

    with pypdfium2.PdfDocument(pdf) as document:
        return [document.get_page_size(index) for index in range(len(document))]


def check(draft: Draft) -> None:
    _campaign(draft)


def look(draft: Draft, binding: Binding) -> dict[str, Any]:
    printout = _printout(draft, binding)
    return {
        "files": [{"name": name, "pages": _sizes(pdf)} for name, pdf in printout.files.items()],
        "advice": [line for lines in printout.advice.values() for line in lines] + list(printout.notices),
        "warnings": printout.warnings,
    }


def download(draft: Draft, binding: Binding, name: str) -> File:
    printout = _printout(draft, binding)
    if name not in printout.files:
        raise HandbillError(Mistake("", "this pack has no such file. Reload the page."))
    return File(printout.file_name(f"{name}.pdf"), printout.files[name])


def picture(draft: Draft, binding: Binding, name: str, index: int) -> bytes:
    from handbill.export.png import png

    sizes = _sizes(pdf := download(draft, binding, name).content)
    if not 0 <= index < len(sizes):
        raise HandbillError(Mistake("", "this pack has no such page. Reload the page."))
    return png(pdf, index, _PICTURE * 72 / max(sizes[index]))


def values_of(draft: Draft, index: int) -> dict[str, Any]:
    """An entry as a sheet's form holds it, with all that it takes from its campaign spelt out."""
    entries = _campaign(draft).entries
    if not 0 <= index < len(entries) or not isinstance(roll := entries[index].content, Roll):
        raise HandbillError(Mistake("", "only a sheet can be opened."))
    bundle = Bundle(dict((*draft.held, *draft.uploads)))
    stored = roll.stored(bundle) | {"seed": roll.rolled.seed, "paper": roll.keys.paper}
    values: dict[str, Any] = {}
    for key, (name, kind, _) in forms.of_sheet(roll.rolled.sheet).items():
        if (value := stored.get(name)) is None:
            continue
        if not kind.reads_files:
            values[key] = forms.shown(value)
            continue
        names = value if isinstance(value, list) else [value]
        if all(name in bundle.files for name in names):
            values[key] = [Upload(user_files.name_of(name), bundle.files[name]).as_json() for name in names]
        else:  # the words themselves, in place of a file of them
            values[key] = [Upload(f"{key}.txt", "\n".join(names).encode()).as_json()]
    return values
