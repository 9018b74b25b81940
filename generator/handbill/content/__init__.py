"""Built-in tables and word lists. Their order is part of what a seed rolls."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import Any

Contents = dict[str, Any]

_edited: ContextVar[Mapping[str, Contents]] = ContextVar("edited")


@cache
def built_in(name: str) -> Contents:
    """The contents of `NAME.toml`, shared between callers: do not change them."""
    import tomllib

    return tomllib.loads((Path(__file__).parent / f"{name}.toml").read_text(encoding="utf-8"))


def load(name: str) -> Contents:
    """As `built_in`, but with any tables that the user has given in their place."""
    return _edited.get({}).get(name) or built_in(name)


@contextmanager
def edited(files: Mapping[str, Contents]) -> Iterator[None]:
    token = _edited.set(files)
    try:
        yield
    finally:
        _edited.reset(token)


def filled(text: str, **blanks: str) -> str:
    """A row with its `{blanks}` filled in. Other braces are the user's own text, and stay."""
    return re.sub(r"{(\w+)}", lambda blank: blanks.get(blank[1], blank[0]), text)
