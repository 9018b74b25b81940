"""The Jinja environment for layouts that came from somewhere else. They can draw, and do nothing besides."""

from collections.abc import Callable
from fractions import Fraction
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import jinja2
from jinja2.exceptions import SecurityError
from jinja2.sandbox import SandboxedEnvironment

from handbill.folders import LAYOUTS
from handbill.inputs.user_files import UserFiles
from handbill.kit.options import Kind, SheetOptions
from handbill.layout import ejected
from handbill.migrations import layouts_1
from handbill.typeset.fonts import Fonts

_PLAIN = (str, int, float, list, tuple, dict, set, frozenset, range, Fraction, SimpleNamespace)
_OURS = (
    "sheets",
    "shared_rules",
    "world",
    "inputs",
    "kit.geometry",
    "kit.money",
    "kit.dice",
    "kit.sheet",
    "handout.own_sheets",
)
_OURS_TO_DRAW_WITH = ("art", "plans", "campaign.references", "typeset.book.languages", "typeset.plate", "typeset.theme")
_OPEN_MODULES = (*(f"handbill.{name}" for name in (*_OURS, *_OURS_TO_DRAW_WITH)), "jinja2.runtime", "jinja2.utils")
_LONGEST = 1_000_000


class Folder(jinja2.FileSystemLoader):
    """The user's layouts, and the built-in ones for any that they lack."""

    def __init__(self, folder: Path) -> None:
        super().__init__([folder, LAYOUTS], encoding="utf-8-sig")
        self._folder, self._format = folder.resolve(), ejected.format_of(folder)

    def get_source(self, environment: jinja2.Environment, template: str) -> tuple[str, str, Callable[[], bool]]:
        path = ejected.place_of(template, self._folder)
        if not path.resolve().is_relative_to(self._folder):  # a link must not put some private file on the page
            return jinja2.FileSystemLoader(LAYOUTS).get_source(environment, template)
        if path.is_file():
            source, file, fresh = super().get_source(environment, path.relative_to(self._folder).as_posix())
            return layouts_1.migrated(source) if self._format == 1 else source, file, fresh
        if parts := [self.get_source(environment, name) for name in layouts_1.successors(template)]:
            return "\n".join(source for source, _, _ in parts), *parts[-1][1:]
        return super().get_source(environment, template)


class Sandbox(SandboxedEnvironment):
    intercepted_binops = frozenset(["*", "**"])

    def is_safe_attribute(self, obj: Any, attr: str, value: Any) -> bool:
        """Jinja's own rule lets through any public method, and a path's or an array's can write files."""
        if not super().is_safe_attribute(obj, attr, value) or isinstance(obj, type | Kind | UserFiles):
            return False
        if isinstance(obj, SheetOptions):
            return not callable(value)
        if isinstance(obj, Fonts):
            return attr == "width"
        module = type(obj).__module__
        return (
            isinstance(obj, (*_PLAIN, jinja2.environment.TemplateModule))
            or module.startswith(_OPEN_MODULES)
            or (module, attr) == ("numpy", "tolist")
        )

    def call_binop(self, context: jinja2.runtime.Context, operator: str, left: Any, right: Any) -> Any:
        for some, times in ((left, right), (right, left)):
            repeated = isinstance(some, str | list | tuple) and isinstance(times, int) and len(some) * times > _LONGEST
            if repeated or (isinstance(some, int) and some.bit_length() > 4096) or (operator == "**" and right > 256):
                raise SecurityError("that makes something too big")
        return super().call_binop(context, operator, left, right)
