"""Jinja: a sheet's layout and its rolled data in, finished pages out."""

from collections.abc import Callable, Mapping
from pathlib import Path
from types import SimpleNamespace
from typing import NamedTuple
from xml.etree import ElementTree

import jinja2

from handbill.errors import HandbillError, LayoutError, Mistake, quoted
from handbill.inputs import user_files
from handbill.layout import loading
from handbill.page.items import Page
from handbill.typeset.box import DoesNotFit, Setting
from handbill.typeset.figures import Drawing
from handbill.typeset.pages import paginate
from handbill.typeset.paper import Paper
from handbill.typeset.plate import Plate
from handbill.typeset.press import Press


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


def lay_out(layout: str, context: Mapping[str, object], press: Press) -> Laid:
    if not (folder := press.layouts):
        return _set(loading.built_in(), layout, context, press)
    from handbill.export.pdf.writing import rehearse

    files = sorted(folder.rglob("*.j2"))
    user_files.current().paths.extend(files)
    try:
        laid = _set(loading.users(folder, tuple(file.lstat().st_mtime for file in files)), layout, context, press)
        rehearse(laid.pages, press.fonts)
    except HandbillError:
        raise
    except Exception as error:
        raise _users_fault(error, folder, layout) from None
    return laid


def _set(jinja: jinja2.Environment, layout: str, context: Mapping[str, object], press: Press) -> Laid:
    notices: list[str] = []
    mastheads: list[tuple[str, str]] = []
    figures: list[Drawing] = []

    def later(macro: Callable[..., str], *args: object, **named: object) -> int:
        """Keep a figure's macro, to call with its plate once the page is laid out."""
        figures.append(lambda plate: macro(plate, *args, **named))
        return len(figures) - 1

    def notice(words: str) -> str:
        notices.append(" ".join(words.split()))
        return ""

    def listed(pictogram: str, hook: str) -> str:
        mastheads.append((pictogram, str(hook)))
        return ""

    paper, theme = press.paper, press.theme
    width, height = ((side - 2 * theme.margin) / theme.scale for side in (paper.width, paper.height))
    page = SimpleNamespace(width=width, height=height, paper_width=paper.width, paper_height=paper.height)
    page.bare, page.bound, page.spread = press.bare, press.bound, press.folded
    ruler = Plate(Setting(theme, press.fonts), 0, 0)
    try:
        template = jinja.get_template(f"{layout}.xml.j2")
        text = template.render(**context, page=page, ruler=ruler, later=later, notice=notice, listed=listed)
        sheet = ElementTree.fromstring(text)
        pictogram, hook = next(iter(mastheads), ("", ""))
        return Laid(paginate(sheet, press, figures), notices, pictogram, hook, sheet.get("sides") == "two")
    except ElementTree.ParseError as error:
        line, column = error.position
        near = text.split("\n")[line - 1][max(0, column - 25) : column + 25].strip()
        remedy = "Close every tag, use straight quotes in tags, and write & as &amp; and < as &lt;"
        raise LayoutError(f"it is not well-formed XML near {quoted(near)}. {remedy}") from None
    except DoesNotFit as why:
        raise TooSmall.on(paper, str(why)) from None
