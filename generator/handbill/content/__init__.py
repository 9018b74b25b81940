"""Built-in tables and word lists. Their order is part of what a seed rolls."""

from functools import cache
from pathlib import Path
from typing import Any


@cache
def load(name: str) -> dict[str, Any]:
    """The contents of `NAME.toml`, shared between callers: do not change them."""
    import tomllib

    return tomllib.loads((Path(__file__).parent / f"{name}.toml").read_text(encoding="utf-8"))
