"""Every sheet there is. A sheet is found by having a `rules.py` in a package here."""

import importlib
from pathlib import Path
from typing import Any

from handbill.errors import HandbillError, Mistake, quoted, suggest
from handbill.kit.sheet import Sheet

AnySheet = Sheet[Any, Any]


def names() -> list[str]:
    return sorted(rules.parent.name for rules in Path(__file__).parent.glob("*/rules.py"))


def find(name: str) -> AnySheet:
    if name not in names():
        raise HandbillError(Mistake("", f"there is no sheet called {quoted(name)}. {suggest(name, names())}"))
    sheet: AnySheet = importlib.import_module(f"handbill.sheets.{name}.rules").SHEET
    return sheet


def every_sheet() -> list[AnySheet]:
    return [find(name) for name in names()]
