"""A worker's jobs on the campaign's file, which call what the commands call."""

from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from handbill.campaign import changed, jobs
from handbill.campaign.printout import Printout
from handbill.errors import HandbillError, Mistake, Mistakes
from handbill.handout import build
from handbill.inputs import user_files
from handbill.kit.options import Choice
from handbill.kit.sheet import GM, PLAYERS
from handbill.studio import forms
from handbill.studio.answers import Answers, part
from handbill.studio.order import Order
from handbill.studio.sheet_jobs import File
from handbill.studio.taking_in import Opened, stamp

_PICTURE, _CLOSER = 620, 1700  # pixels, on the longer side
LOOSE, CHANGED, BOOKLET, SHOP = forms.BINDINGS


class Wanted(NamedTuple):
    """Which printout. It is also the key under which that is remembered."""

    path: Path
    version: object
    binding: str
    edition: str
    answers: Answers
    only: str = ""  # one entry's name
    atlas: Order | None = None

    @classmethod
    def read(cls, sent: object, opened: Opened) -> "Wanted":
        mistakes = Mistakes()
        with mistakes.at():
            edition = build.EDITION.read(part(sent, "for", PLAYERS))
            binding = Choice("", *forms.BINDINGS).read(part(sent, "binding", LOOSE))
        mistakes.stop_if_any()
        answers = Answers.read(forms.BINDINGS[binding], part(sent, "values", {}))
        last_built = stamp(opened.path.parent / "output") if binding == CHANGED else None
        return cls(opened.path, (opened.version, last_built), binding, edition, answers, part(sent, "only", ""))

    @property
    def output(self) -> Path:
        return self.path.parent / "output"

    @property
    def settings(self) -> dict[str, Any]:
        usual = {SHOP: {"printer": forms.USUAL_PRINTER}, BOOKLET: {"fold": "booklet"} if self.atlas else {}}
        return usual.get(self.binding, {}) | self.answers.settings(forms.BINDINGS[self.binding])

    def words(self) -> list[str]:
        """The command that makes the same."""
        own = Answers(tuple(self.settings.items())).words(forms.BINDINGS[self.binding])
        if self.atlas:
            return ["atlas", *self.atlas.words(), "--for", self.edition, *own]
        flags = ["--changed"] * (self.binding == CHANGED) + ["--only", self.only] * bool(self.only)
        return ["zine" if self.binding == BOOKLET else "build", str(self.path), "--for", self.edition, *flags, *own]


@lru_cache(maxsize=3)
def _printout(wanted: Wanted) -> Printout:
    if order := wanted.atlas:
        with user_files.using(order.files()):
            settings = order.answers.settings(order.form) | {"fonts": [font.name for font in order.fonts]}
            return jobs.make_atlas(edition=wanted.edition, **settings | wanted.settings)
    with user_files.using(user_files.UserFiles()):
        if wanted.binding == BOOKLET:
            return jobs.make_zine(wanted.path, edition=wanted.edition, **wanted.settings)
        made = jobs.make_packs(
            wanted.path, edition=wanted.edition, only=[wanted.only] * bool(wanted.only), **wanted.settings
        )
        return made.with_changes(wanted.output) if wanted.binding == CHANGED else made


def _files(wanted: Wanted) -> dict[str, bytes]:
    files = _printout(wanted).by_file_name
    return {name: pdf for name, pdf in files.items() if wanted.binding != CHANGED or changed.SUFFIX in name}


def _sizes(pdf: bytes) -> list[tuple[float, float]]:
    import pypdfium2

    with pypdfium2.PdfDocument(pdf) as document:
        return [document.get_page_size(index) for index in range(len(document))]


def look(wanted: Wanted) -> dict[str, Any]:
    printout, files = _printout(wanted), _files(wanted)
    advice = [
        line for name, lines in printout.advice.items() if printout.file_name(f"{name}.pdf") in files for line in lines
    ]
    return {
        "files": [{"name": name, "pages": _sizes(pdf)} for name, pdf in files.items()],
        "advice": advice
        + [line for line in printout.notices if wanted.binding == CHANGED and line.startswith("No page")],
        "warnings": printout.warnings,
    }


def _file(wanted: Wanted, name: str) -> bytes:
    if name not in (files := _files(wanted)):
        raise HandbillError(Mistake("", "there is no such file now. Reload the page."))
    return files[name]


def download(wanted: Wanted, name: str) -> File:
    """A pack is also kept where `build` keeps it, so that next week's can be compared with it."""
    file = File(name, _file(wanted, name))
    if wanted.binding in (LOOSE, CHANGED) and not (wanted.atlas or wanted.only or wanted.answers.given):
        with suppress(HandbillError):
            _printout(wanted).save(wanted.output)
    return file


def keep_as_printed(opened: Opened) -> None:
    """If a pack has never been downloaded, this session's is what the next is compared with."""
    for edition in (PLAYERS, GM):
        wanted = Wanted(opened.path, (opened.version, None), LOOSE, edition, Answers())
        if not any(wanted.output.glob(f"*{edition}.pdf")):
            with suppress(HandbillError):
                _printout(wanted).save(wanted.output)


def picture(wanted: Wanted, name: str, index: int, closer: bool) -> bytes:
    from handbill.export.png import png

    if not 0 <= index < len(sizes := _sizes(pdf := _file(wanted, name))):
        raise HandbillError(Mistake("", "there is no such page now. Reload the page."))
    return png(pdf, index, (_CLOSER if closer else _PICTURE) * 72 / max(sizes[index]))
