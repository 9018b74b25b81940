"""Jinja: a sheet's layout and its rolled data in, finished pages out."""

import importlib
import marshal
import math
import pickle
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cache, lru_cache
from pathlib import Path
from types import SimpleNamespace
from typing import Any, NamedTuple
from xml.etree import ElementTree

import jinja2

from handbill import desk
from handbill.errors import HandbillError, LayoutError, Mistake, quoted
from handbill.folders import LAYOUTS
from handbill.typeset.box import DoesNotFit, Setting
from handbill.typeset.figures import Drawing
from handbill.typeset.pages import Page, paginate
from handbill.typeset.paper import Paper
from handbill.typeset.plate import Plate
from handbill.typeset.press import Press
from handbill.version import __version__

_MOST_DRAWN = 2000
_drawn: dict[tuple[object, str], str] = {}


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


@cache
def _drawing(name: str) -> SimpleNamespace:
    """What a module of `handbill.drawing` offers to figures. It loads only when a figure asks for it."""
    module = importlib.import_module(f"handbill.drawing.{name}")
    return SimpleNamespace(**{offered: getattr(module, offered) for offered in module.__all__})


def _percent(chance: Fraction | float, places: int = 0) -> str:
    """Never rounded to a certainty that it is not."""
    text = f"{float(chance) * 100:.{places}f}"
    if 0 < chance < 1 and float(text) in (0, 100):
        return f"under {10**-places:.{places}f}%" if chance < 0.5 else f"over {100 - 10**-places:.{places}f}%"
    return f"{text}%"


def _counted(count: float, one: str, many: str = "") -> str:
    return f"{count}\u00a0{one if count == 1 else many or one + 's'}"


def _once(key: object, macro: Callable[..., str], *args: object) -> str:
    """What a macro draws, kept for whoever next gives it this key: in the studio, the next preview."""
    filed = macro, repr(key)  # 1 and 1.0 are equal, but are not written alike
    if (drawn := _drawn.get(filed)) is None:
        if len(_drawn) > _MOST_DRAWN:
            _drawn.clear()
        drawn = _drawn[filed] = macro(*args)
    return drawn


class _Compiled(jinja2.FileSystemBytecodeCache):
    """Compiling a layout takes longer than setting it. The cache is a convenience, and never a reason to fail."""

    def load_bytecode(self, bucket: jinja2.bccache.Bucket) -> None:
        """Jinja would read the file a few bytes at a time."""
        heading = jinja2.bccache.bc_magic + pickle.dumps(bucket.checksum, 2)
        try:
            saved = Path(self.directory, self.pattern % bucket.key).read_bytes()
            if saved.startswith(heading):
                bucket.code = marshal.loads(saved[len(heading) :])
        except (OSError, EOFError, ValueError, TypeError):
            bucket.reset()

    def dump_bytecode(self, bucket: jinja2.bccache.Bucket) -> None:
        try:
            super().dump_bytecode(bucket)
        except OSError:
            return


_SETTINGS: dict[str, Any] = {
    "autoescape": True,
    "undefined": jinja2.StrictUndefined,
    "trim_blocks": True,
    "lstrip_blocks": True,
}


def _equipped(jinja: jinja2.Environment) -> jinja2.Environment:
    jinja.globals.update(drawing=_drawing, once=_once, zip=zip, min=min, max=max, ceil=math.ceil, sqrt=math.sqrt)
    jinja.filters.update(percent=_percent, counted=_counted)
    return jinja


@cache
def environment() -> jinja2.Environment:
    try:
        compiled = _Compiled(pattern=f"handbill-{__version__}-jinja-{jinja2.__version__}-%s.cache")
    except (OSError, RuntimeError):
        compiled = None
    return _equipped(jinja2.Environment(loader=jinja2.FileSystemLoader(LAYOUTS), bytecode_cache=compiled, **_SETTINGS))


@lru_cache(maxsize=1)
def _sandbox(folder: Path, saved: tuple[float, ...]) -> jinja2.Environment:
    """`saved` starts it afresh when any layout changes, since a template keeps those that it imports."""
    from handbill.sandbox import Sandbox

    return _equipped(Sandbox(folder, **_SETTINGS))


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
        return _set(environment(), layout, context, press)
    from handbill.export.pdf import rehearse

    files = sorted(folder.rglob("*.j2"))
    desk.current().paths.extend(files)
    try:
        laid = _set(_sandbox(folder, tuple(file.lstat().st_mtime for file in files)), layout, context, press)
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
