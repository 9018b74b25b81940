"""A folder of layouts in format 1, read as one in format 2. Nothing in the folder is changed."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

_CALL = re.compile(r"""\bdrawing\(\s*(["'])(\w+)\1\s*\)""")
_REWORDED = {
    "data.articles": "plain_articles(data.articles)",
    "data.short": 'plan("book").is_short(data.articles, ruler)',
    "figures.vignette": "figures.vignette | default(no_drawing)",
    # A public edition has no seed either, and must not be called the players'.
    "{% elif not page.bound %}": '{% elif edition == "players" and not page.bound %}',
}


def _plain_articles(articles: Any) -> Any:
    from handbill.migrations import prose_1

    return prose_1.migrated(articles)


NAMES: dict[str, Any] = {"plain_articles": _plain_articles, "no_drawing": lambda *given: ""}


@cache
def _moves() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def successors(name: str) -> list[str]:
    """The templates that now hold what this one did, if it is one that moved."""
    return list(_moves()["templates"].get(name, ()))


def predecessor(name: str) -> str:
    return next((old for old, new in _moves()["templates"].items() if name in new), name)


def migrated(source: str) -> str:
    """A template that takes its drawing functions from where they now are. Every line keeps its number."""

    def call(found: re.Match[str]) -> str:
        if names := _moves()["names"].get(found[2]):
            return f"namespace({', '.join(f'{name}={module}.{name}' for name, module in names.items())})"
        return str(_moves()["modules"].get(found[2], found[0]))

    for old, new in _REWORDED.items():
        source = source.replace(old, new)
    return _CALL.sub(call, source)
