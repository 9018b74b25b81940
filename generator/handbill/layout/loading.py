"""Jinja's environments: one for the built-in layouts, and a sandbox for a folder of the user's own."""

import pickle
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import jinja2

from handbill.folders import LAYOUTS
from handbill.layout import names
from handbill.version import __version__

_SETTINGS: dict[str, Any] = {
    "autoescape": True,
    "undefined": jinja2.StrictUndefined,
    "trim_blocks": True,
    "lstrip_blocks": True,
}


class _Compiled(jinja2.FileSystemBytecodeCache):
    """Compiling a layout takes longer than setting it. The cache is a convenience, and never a reason to fail."""

    def load_bytecode(self, bucket: jinja2.bccache.Bucket) -> None:
        with suppress(OSError, EOFError, ValueError, pickle.UnpicklingError):
            super().load_bytecode(bucket)

    def dump_bytecode(self, bucket: jinja2.bccache.Bucket) -> None:
        with suppress(OSError):
            super().dump_bytecode(bucket)


def _equipped(jinja: jinja2.Environment) -> jinja2.Environment:
    jinja.globals.update(names.FUNCTIONS)
    jinja.filters.update(names.FILTERS)
    return jinja


@cache
def built_in() -> jinja2.Environment:
    try:
        compiled = _Compiled(pattern=f"handbill-{__version__}-jinja-{jinja2.__version__}-%s.cache")
    except (OSError, RuntimeError):
        compiled = None
    return _equipped(jinja2.Environment(loader=jinja2.FileSystemLoader(LAYOUTS), bytecode_cache=compiled, **_SETTINGS))


@lru_cache(maxsize=1)
def users(folder: Path, saved: tuple[float, ...]) -> jinja2.Environment:
    """`saved` starts it afresh when any layout changes, since a template keeps those that it imports."""
    from handbill.layout.sandbox import Folder, Sandbox
    from handbill.migrations import layouts_1

    sandbox = _equipped(Sandbox(loader=Folder(folder), **_SETTINGS))
    sandbox.globals.update(layouts_1.NAMES)
    return sandbox
