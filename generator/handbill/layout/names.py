"""The functions and filters that every layout is given. See docs/reference/layouts.md."""

import importlib
import math
from collections.abc import Callable
from fractions import Fraction
from functools import cache
from types import SimpleNamespace
from typing import Any

from handbill.sheets import catalog

_MOST_DRAWN = 2000
_drawn: dict[tuple[object, str], str] = {}


@cache
def _offered(module: str) -> SimpleNamespace:
    """A module loads only when a layout asks for it, and gives only the names in its `__all__`."""
    loaded = importlib.import_module(f"handbill.{module}")
    return SimpleNamespace(**{name: getattr(loaded, name) for name in loaded.__all__})


@cache
def _found(kind: str, shared: str, name: str) -> SimpleNamespace:
    """`NAME` or `NAME.inner` is a sheet's own module of that kind. Any other is in the `shared` package."""
    sheet, dot, inner = name.partition(".")
    return _offered(f"sheets.{sheet}.{kind}{dot}{inner}" if sheet in catalog.names() else f"{shared}.{name}")


def _drawing(name: str) -> SimpleNamespace:
    return _found("art", "art", name)


def _plan(name: str) -> SimpleNamespace:
    return _found("plan", "plans", name)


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


FUNCTIONS: dict[str, Any] = {"drawing": _drawing, "plan": _plan, "once": _once}
FUNCTIONS |= {"zip": zip, "min": min, "max": max, "ceil": math.ceil, "sqrt": math.sqrt}
FILTERS: dict[str, Any] = {"percent": _percent, "counted": _counted}
