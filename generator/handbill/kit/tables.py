"""Built-in tables and word lists. Their order is part of what a seed rolls."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

Contents = dict[str, Any]


class TableFile(NamedTuple):
    path: Path

    @classmethod
    def beside(cls, module: str, name: str = "tables") -> "TableFile":
        return cls(Path(module).with_name(f"{name}.toml"))

    def built_in(self) -> Contents:
        """Shared between callers: do not change it."""
        return _parsed(self.path)

    def load(self) -> Contents:
        """With any tables that the user has given in place of the built-in ones."""
        return _edited.get({}).get(self) or self.built_in()


_edited: ContextVar[Mapping[TableFile, Contents]] = ContextVar("edited")


@cache
def _parsed(path: Path) -> Contents:
    import tomllib

    return tomllib.loads(path.read_text(encoding="utf-8"))


@contextmanager
def using_edited(files: Mapping[TableFile, Contents]) -> Iterator[None]:
    token = _edited.set(files)
    try:
        yield
    finally:
        _edited.reset(token)


def filled(text: str, **blanks: str) -> str:
    """A row with its `{blanks}` filled in. Other braces are the user's own text, and stay."""
    return re.sub(r"{(\w+)}", lambda blank: blanks.get(blank[1], blank[0]), text)
