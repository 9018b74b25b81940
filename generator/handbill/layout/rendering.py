"""Jinja: a sheet's layout and its rolled data in, finished pages out."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from types import SimpleNamespace
from typing import TYPE_CHECKING, NamedTuple
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import jinja2
from markupsafe import Markup

from handbill.errors import HandbillError, LayoutError, Mistake, quoted
from handbill.inputs import user_files
from handbill.inputs.secrecy import marks
from handbill.layout import loading
from handbill.page.items import Page
from handbill.typeset.bare import in_a_text
from handbill.typeset.box import DoesNotFit, Setting
from handbill.typeset.figures import Drawing
from handbill.typeset.pages import paginate
from handbill.typeset.paper import Paper
from handbill.typeset.plate import Plate
from handbill.typeset.press import Press

if TYPE_CHECKING:
    from handbill.layout.mentions import Mentions


class TooSmall(HandbillError):
    """The paper cannot hold the sheet, for the reason in `why`."""

    why = ""

    @classmethod
    def on(cls, paper: Paper, why: str) -> "TooSmall":
        remedy = "Choose a larger paper, try it the other way up, or give it less to hold."
        refusal = cls(Mistake("--paper", f"this sheet does not fit on {paper.name}: {why}. {remedy}"))
        refusal.why = why
        return refusal


class Laid(NamedTuple):
    pages: list[Page]
    notices: list[str]  # what the layout has to tell the user
    pictogram: str  # these two are from its masthead, for a table of contents
    hook: str
    two_sided: bool  # whether its pages are fronts and backs


class Chart(NamedTuple):
    """A sheet whose chart a text places."""

    layout: str
    context: Mapping[str, object]
    is_tall: bool = False  # whether it wants most of a page


def _users_fault(error: Exception, folder: Path, layout: str) -> HandbillError:
    """Whatever goes wrong in the user's own layout, as a mistake at its line."""
    import traceback

    steps = [(step.filename, step.lineno) for step in traceback.extract_tb(error.__traceback__)]
    if isinstance(error, jinja2.TemplateSyntaxError):
        steps.append((error.filename or "", error.lineno))
    places = [
        f"{file}, line {line}" for file, line in steps if file.endswith(".j2") and Path(file).is_relative_to(folder)
    ]
    what = getattr(error, "message", None) or str(error)
    if isinstance(error, jinja2.TemplateNotFound):
        what = f"there is no layout {quoted(error.name)}"
    if what.startswith("unexpected char"):
        what = f"{what.rpartition(' at ')[0]}. Quotes inside braces must be straight ones"
    where = places[-1] if places else str(folder / f"{layout}.xml.j2")
    return HandbillError(Mistake(where, f"{what.rstrip('.')}. Mend the layout, or delete it to use the built-in one."))


def lay_out(layout: str, context: Mapping[str, object], press: Press, mentions: "Mentions | None" = None) -> Laid:
    if not (folder := press.layouts):
        return _set(loading.built_in(), layout, context, press, mentions)
    from handbill.export.pdf.writing import rehearse

    files = sorted(folder.rglob("*.j2"))
    user_files.current().paths.extend(files)
    try:
        laid = _set(
            loading.users(folder, tuple(file.lstat().st_mtime for file in files)), layout, context, press, mentions
        )
        rehearse(laid.pages, press.fonts)
    except HandbillError:
        raise
    except Exception as error:
        raise _users_fault(error, folder, layout) from None
    return laid


class _Job:
    """One layout's rendering, with the figures that it keeps for later and what it has to say."""

    def __init__(self, jinja: jinja2.Environment, press: Press) -> None:
        self._jinja, self._press = jinja, press
        self.notices: list[str] = []
        self.mastheads: list[tuple[str, str]] = []
        self.figures: list[Drawing] = []

    def _later(self, macro: Callable[..., str], *args: object, **named: object) -> int:
        """Keep a figure's macro, to call with its plate once the page is laid out."""
        self.figures.append(lambda plate: macro(plate, *args, **named))
        return len(self.figures) - 1

    def _notice(self, words: str) -> str:
        self.notices.append(" ".join(words.split()))
        return ""

    def _listed(self, pictogram: str, hook: str) -> str:
        self.mastheads.append((pictogram, str(hook)))
        return ""

    def _chart(self, chart: Chart, width: float, room: float, height: float = 0) -> Markup:
        """Its boxes, at most `room` high. Its symbols are renamed, since another chart may share the page."""
        height = min(room, height or (room if chart.is_tall else min(room * 0.8, width * 1.1)))
        first, scale = len(self.figures), self._press.theme.scale
        size = {"width": width, "height": height, "paper_width": width * scale, "paper_height": height * scale}
        sheet = self.rendered(chart.layout, chart.context, **size, bare=True)
        self.figures[first:] = [partial(_renamed, f"chart{first}-", figure) for figure in self.figures[first:]]
        return Markup(ElementTree.tostring(in_a_text(sheet, height, scale), encoding="unicode"))

    def rendered(self, layout: str, context: Mapping[str, object], **unusual: float) -> Element:
        press, paper, theme = self._press, self._press.paper, self._press.theme
        page = {
            "width": (paper.width - 2 * theme.margin - press.gutter) / theme.scale,
            "height": (paper.height - 2 * theme.margin) / theme.scale,
            "paper_width": paper.width,
            "paper_height": paper.height,
            "bleed": press.bleed / theme.scale,
            "margin": theme.margin / theme.scale,
            "bare": press.bare,
            "bound": press.bound,
            "tiled": press.tiled,
            "spread": press.folded,
        }
        given = {"page": SimpleNamespace(**page | unusual), "ruler": Plate(Setting(theme, press.fonts), 0, 0)}
        calls = {"later": self._later, "notice": self._notice, "listed": self._listed, "chart": self._chart}
        text = self._jinja.get_template(f"{layout}.xml.j2").render(**context, **given, **calls)
        try:
            return ElementTree.fromstring(marks.for_the_public(text) if context.get("public") else text)
        except ElementTree.ParseError as error:
            line, column = error.position
            near = text.split("\n")[line - 1][max(0, column - 25) : column + 25].strip()
            remedy = "Close every tag, use straight quotes in tags, and write & as &amp; and < as &lt;"
            raise LayoutError(f"it is not well-formed XML near {quoted(near)}. {remedy}") from None


def _renamed(prefix: str, figure: Drawing, plate: Plate) -> str:
    return re.sub(r' id="|href="#|"url\(#', rf"\g<0>{prefix}", str(figure(plate)))


def _set(
    jinja: jinja2.Environment, layout: str, context: Mapping[str, object], press: Press, mentions: "Mentions | None"
) -> Laid:
    job = _Job(jinja, press)
    try:
        sheet = job.rendered(layout, context)
        if mentions:
            mentions.mark(sheet)
        pages = paginate(sheet, press, job.figures)
    except DoesNotFit as why:
        raise TooSmall.on(press.paper, str(why)) from None
    pages = [mentions.linked(page, press.fonts) for page in pages] if mentions else pages
    return Laid(pages, job.notices, *next(iter(job.mastheads), ("", "")), sheet.get("sides") == "two")
